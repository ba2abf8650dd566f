//! What a move does, and whether it loses at once. Neither takes a search.

use std::cmp::Reverse;
use std::fmt;

use super::oversight::Oversight;
use super::tactic::{Tactic, TacticKind, fives, with_stone};
use super::words::Row;
use crate::rules::{Board, Color, Game, Point};

/// What a move stops, makes and threatens. It prints as a sentence.
///
/// ```
/// use fivefold::review::Explanation;
/// use fivefold::{Game, Rule, Size, parse_moves};
///
/// let game = Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves("h8a1i8a3j8")?)?;
/// let hint = Explanation::of(&game, "k8".parse()?).unwrap();
/// assert_eq!(hint.to_string(), "k8 stops Black's open three, h8 to j8.");
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The colour of its stone.
    pub color: Color,
    /// The move itself.
    pub point: Point,
    /// The strongest thing that the opponent could have made and now cannot. That is a five if it blocks a four, and
    /// an open four if it stops an open three.
    pub stops: Option<Tactic>,
    /// What it makes.
    pub makes: Option<Tactic>,
    /// The strongest thing that its player could make next: a combination, or else a three or four with this stone.
    pub threatens: Option<Tactic>,
}

impl Explanation {
    /// Of the side to move playing `point`, if that is legal.
    #[must_use]
    pub fn of(game: &Game, point: Point) -> Option<Self> {
        game.check(point).ok()?;
        let color = game.mover();
        let before = game.board();
        let mut explanation = Self {
            color,
            point,
            stops: None,
            makes: Tactic::of(before, point, color),
            threatens: None,
        };
        if before.wins(point, color) {
            return Some(explanation);
        }
        let after = with_stone(before, point, color);
        let left = Tactic::all(&after, !color);
        let is_stopped = |threat: &Tactic| !threat.stands_on(&after) && !left.iter().any(|one| one.is_like(threat));
        explanation.stops = Tactic::all(before, !color).into_iter().find(is_stopped);
        let is_news = |next: &Tactic| next.kind.is_combination() || next.stones.contains(&point);
        let distance = |next: &Tactic| {
            next.point
                .x()
                .abs_diff(point.x())
                .max(next.point.y().abs_diff(point.y()))
        };
        let plans = Tactic::all(&after, color).into_iter().filter(is_news);
        explanation.threatens = plans.min_by_key(|next| {
            let is_plain = !next.kind.is_combination();
            (
                Reverse(next.kind),
                !next.stones.contains(&point),
                is_plain.then(|| distance(next)),
            )
        });
        Some(explanation)
    }

    /// Of the last move of `game`, if it has one.
    #[must_use]
    pub fn of_last_move(game: &Game) -> Option<Self> {
        let mut before = game.clone();
        let point = before.undo()?;
        Self::of(&before, point)
    }

    /// The stones to mark beside the move's own.
    #[must_use]
    pub fn stones(&self) -> Vec<Point> {
        let own = self.makes.as_ref().or(self.threatens.as_ref());
        let stones = self.stops.iter().chain(own).flat_map(|tactic| &tactic.stones);
        stones.copied().filter(|&stone| stone != self.point).collect()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let opponent = !self.color;
        let stops = self.stops.as_ref().map(|threat| match threat.kind {
            TacticKind::Five => format!("blocks {opponent}'s four, {}", Row(&threat.stones)),
            TacticKind::OpenFour => format!("stops {opponent}'s open three, {}", Row(&threat.stones)),
            _ => format!("keeps {opponent} from making {threat}"),
        });
        let own = match (&self.makes, &self.threatens) {
            (Some(made), next) => Some(what_it_makes(made, next.as_ref())),
            (None, Some(next)) if !next.stones.contains(&self.point) => {
                let deed = stops.as_deref().unwrap_or("makes no new threat");
                return write!(f, "{} {deed}. {} still threatens {next}.", self.point, self.color);
            }
            (None, Some(next)) if next.kind.is_combination() => Some(format!("threatens {next}")),
            (None, Some(next)) => Some(format!("prepares {next}")),
            (None, None) => None,
        };
        let point = self.point;
        match (stops, own) {
            (Some(stops), Some(own)) => write!(f, "{point} {stops}. It also {own}."),
            (Some(one), None) | (None, Some(one)) => write!(f, "{point} {one}."),
            (None, None) => write!(f, "{point} is a quiet move: it makes no threat, and stops none."),
        }
    }
}

fn what_it_makes(made: &Tactic, next: Option<&Tactic>) -> String {
    let kind = made.kind;
    match (kind, &made.fives[..], next) {
        (TacticKind::Trap, [five], _) => format!("makes a four that Black may not block, since {five} is forbidden"),
        (TacticKind::OpenFour | TacticKind::DoubleFour, [first, second, ..], _) => {
            format!("makes {kind}, and threatens five at both {first} and {second}")
        }
        (_, _, Some(next)) => format!("makes {kind}, and threatens {next}"),
        _ => format!("makes {kind}"),
    }
}

/// Why a move loses at once. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Danger {
    /// The move that loses.
    pub point: Point,
    /// The opponent's answer: a five, or an open four, a double four or a trap.
    pub reply: Tactic,
}

impl Danger {
    /// The danger of the side to move playing `point`. There is none if every other move loses as soon.
    #[must_use]
    pub fn of(game: &Game, point: Point) -> Option<Self> {
        game.check(point).ok()?;
        let board = game.board();
        let color = game.mover();
        let reply = winning_reply(board, point, color)?;
        // A four of one's own only puts the loss off.
        let escapes = |other| {
            let after = with_stone(board, other, color);
            let wins = Tactic::of(board, other, color).is_some_and(|own| own.kind.is_decisive());
            (wins || !reply.stands_on(&after)) && winning_reply(board, other, color).is_none()
        };
        let is_avoidable = Oversight::of(game, point).is_some() || game.legal_moves().any(escapes);
        is_avoidable.then_some(Self { point, reply })
    }
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { point, reply } = self;
        let opponent = reply.color;
        let row = Row(&reply.stones);
        write!(f, "{point} loses at once: {opponent} ")?;
        match reply.kind {
            TacticKind::Five => write!(f, "has a four, {row}, and would make five."),
            TacticKind::OpenFour => write!(f, "has an open three, {row}, and would make an open four."),
            _ => write!(f, "would make {reply}."),
        }
    }
}

/// The move that wins for the opponent after `color` plays `point`, if it is plain to see.
fn winning_reply(board: &Board, point: Point, color: Color) -> Option<Tactic> {
    if board.wins(point, color) {
        return None;
    }
    let after = with_stone(board, point, color);
    let strongest = Tactic::all(&after, !color).into_iter().next()?;
    let must_block = fives(&after, color).next().is_some();
    (strongest.kind == TacticKind::Five || strongest.kind.is_decisive() && !must_block).then_some(strongest)
}
