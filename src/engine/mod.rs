//! The library's face: a request in, reports and a move out.

mod balance;
mod choice;
mod level;
mod limits;
mod memory;
mod opening;
mod player;
mod request;
mod solve;
mod swap2;
mod weights;

pub use choice::Choice;
pub use level::Level;
pub use limits::Limits;
pub use player::Engine;
pub use request::Request;
pub use solve::Solver;
pub use swap2::Swap2;
pub use weights::Weights;
