//! Advice under an opening rule, with a database behind it, in words and as a page to print.

mod page;
mod stored;
mod words;

pub use crate::engine::advice::{Advice, Advisor, Candidate, Decision, PLAYABLE, Row, Value};
pub use page::page;
pub use stored::{recall, store};
pub use words::{Wording, percent};
