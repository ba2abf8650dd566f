//! What a proof consists of.

use crate::rules::{Game, Point};

/// A move of the defender; `None` is a pass.
pub(crate) type Reply = Option<Point>;

/// One move of the attacker, and how each reply loses.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Attack {
    pub point: Point,
    /// With the index of the attack that answers each.
    pub replies: Vec<(Reply, usize)>,
    /// The fours that win after any other reply.
    pub otherwise: Vec<Point>,
}

/// How the side to move wins against every defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub(crate) game: Game,
    /// The first is played first. There is at least one, and several replies may lead to the same.
    pub(crate) attacks: Vec<Attack>,
}

impl Proof {
    /// The position that it wins.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The move that begins the win.
    #[must_use]
    pub fn first_move(&self) -> Point {
        self.attacks[0].point
    }

    /// The number of its nodes, each of which is a move of the winner.
    #[must_use]
    pub fn size(&self) -> usize {
        self.attacks.len()
    }
}
