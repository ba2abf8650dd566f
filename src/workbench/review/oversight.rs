//! The mistakes that need no search to be seen.

use super::tactic::{Tactic, TacticKind, fives, with_stone};
use crate::rules::{Board, Color, Game, Point};

/// A five, a four or an open three that a move leaves on the board.
#[derive(Clone, Debug)]
pub(super) struct Oversight {
    /// The mover's own five, or the opponent's five or open four.
    pub tactic: Tactic,
    /// The moves that would have attended to it. Never empty.
    pub remedies: Vec<Point>,
}

impl Oversight {
    /// What the mover overlooks with the legal move `played`. A threat counts only if there was a remedy.
    pub fn of(game: &Game, played: Point) -> Option<Self> {
        let board = game.board();
        let color = game.mover();
        if board.wins(played, color) {
            return None;
        }
        if let Some(five) = fives(board, color).next() {
            return Some(Self {
                tactic: Tactic::of(board, five, color)?,
                remedies: fives(board, color).collect(),
            });
        }

        let after = with_stone(board, played, color);
        let faces_a_four = fives(board, !color).next().is_some();
        // A four puts off the answer to a three.
        if !faces_a_four && fives(&after, color).next().is_some() {
            return None;
        }
        let kind = if faces_a_four {
            TacticKind::Five
        } else {
            TacticKind::OpenFour
        };
        let threats = Tactic::all_of_kind(board, !color, kind);
        let tactic = threats.iter().find(|threat| threat.stands_on(&after))?.clone();
        let mut remedies = Vec::new();
        if !faces_a_four {
            let wins = Tactic::all(board, color)
                .into_iter()
                .filter(|own| own.kind.is_decisive());
            remedies.extend(wins.map(|own| own.point));
        }
        remedies.extend(defences(board, color, &threats));
        (!remedies.is_empty()).then_some(Self { tactic, remedies })
    }
}

/// The moves of `color` that stop all these `threats`, which are of one kind, and leave no other of that kind.
fn defences<'a>(board: &'a Board, color: Color, threats: &'a [Tactic]) -> impl Iterator<Item = Point> + 'a {
    board.legal_points(color).filter(move |&point| {
        let after = with_stone(board, point, color);
        !threats.iter().any(|threat| threat.stands_on(&after))
            && Tactic::all_of_kind(&after, !color, threats[0].kind).is_empty()
    })
}
