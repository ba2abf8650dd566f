//! What to search.

use std::sync::atomic::AtomicBool;

use super::{Budget, Params};
use crate::rules::{Game, Point};

#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub game: &'a Game,
    /// The moves to choose from: legal, and at least one.
    pub moves: &'a [Point],
    /// Whether those are all the legal moves. If not, their losing does not prove a loss.
    pub has_every_move: bool,
    /// How many of the best moves get a line and an exact score.
    pub lines: usize,
    /// Whether the score is of no interest, so that a forced move needs no search.
    pub only_move_matters: bool,
    pub budget: Budget,
    pub params: Params,
    pub threads: usize,
    /// Ends the search from outside.
    pub stop: &'a AtomicBool,
}
