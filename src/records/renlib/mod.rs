//! RenLib's `.lib`: a tree of moves on 15 x 15, in pre-order, with rows counted from the top.
//!
//! A node is a byte for its point and a byte of flags, and then any extension, comment and board
//! text. A board text is shown on its node's point in the parent's position.

mod layout;
mod read;
mod rule;
mod write;

pub(super) use layout::{NO_MOVE, OPENING, has_header};
pub(super) use read::read;
pub(super) use rule::stated_rule;
pub(super) use write::write;
