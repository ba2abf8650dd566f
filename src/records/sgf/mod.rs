//! The Smart Game Format, as gomoku programs write it.
//!
//! They stray too far from the standard for a general parser: any `GM`, several moves in one node,
//! repeated properties, and names that start with a digit. Rows count from the top.
//!
//! Private properties hold what SGF has no place for. `MS` is a move's milliseconds, which are
//! its comment, as in `C[250ms]`, if it has no other. `DB` is a database's verdict, as
//! `label:value:depth:bound` in numbers. `RP` is an engine's report on its move, `PS` the status in a
//! `.psq`, `OH` RenLib's mark on the position that a library opens at, and `NM` its mark on a node
//! that is no move. Gomoku Quest's `QPR`, `QSLW` and `QSLB` are read as the moves of an opening.

mod lexer;
mod mover;
mod names;
mod read;
mod write;

pub(super) use names::{letters, point, rectangle};
pub(super) use read::SgfParser;
pub(super) use write::write;
