//! What one stone makes, found by the plain rules: the fours and threes that explanations speak of.

use std::fmt;

use crate::rules::{Board, Cell, Color, Direction, Point};

/// The kinds of [`Tactic`], weakest first. It prints as `an open three`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum TacticKind {
    /// A four that one stone blocks.
    Four,
    /// Three stones that one more makes an open four.
    OpenThree,
    /// Two open threes.
    DoubleThree,
    /// A four and an open three.
    FourThree,
    /// White's four in renju, which Black could block only on a forbidden point.
    Trap,
    /// Two fours.
    DoubleFour,
    /// Four in a row that can become five at either end.
    OpenFour,
    /// A winning row.
    Five,
}

/// What a stone on one point makes, or would make. It prints as `a four-three at j9`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tactic {
    /// What it makes.
    pub kind: TacticKind,
    /// The colour of the stone.
    pub color: Color,
    /// Where the stone goes.
    pub point: Point,
    /// The other stones of its rows. Each row runs from one end to the other.
    pub stones: Vec<Point>,
    /// The points on which its fours would then become five. A trap's is the forbidden point.
    pub fives: Vec<Point>,
}

impl TacticKind {
    /// `four`, `open-three`, `double-three`, `four-three`, `trap`, `double-four`, `open-four` or `five`.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Four => "four",
            Self::OpenThree => "open-three",
            Self::DoubleThree => "double-three",
            Self::FourThree => "four-three",
            Self::Trap => "trap",
            Self::DoubleFour => "double-four",
            Self::OpenFour => "open-four",
            Self::Five => "five",
        }
    }

    /// Whether it makes two threats, or one that cannot be blocked.
    #[must_use]
    #[doc(hidden)]
    pub fn is_combination(self) -> bool {
        self >= Self::DoubleThree
    }

    /// Whether only a five can answer it.
    pub(super) fn is_decisive(self) -> bool {
        self >= Self::Trap
    }
}

impl fmt::Display for TacticKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Four => "a four",
            Self::OpenThree => "an open three",
            Self::DoubleThree => "a double three",
            Self::FourThree => "a four-three",
            Self::Trap => "a trap",
            Self::DoubleFour => "a double four",
            Self::OpenFour => "an open four",
            Self::Five => "five",
        })
    }
}

impl fmt::Display for Tactic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.kind, self.point)?;
        if let (TacticKind::Trap, [forbidden]) = (self.kind, &self.fives[..]) {
            write!(f, " (a four that Black may not block, since {forbidden} is forbidden)")?;
        }
        Ok(())
    }
}

impl Tactic {
    /// What a stone of `color` on `point` would make, if it is legal and makes anything.
    pub(super) fn of(board: &Board, point: Point, color: Color) -> Option<Self> {
        let directions = Direction::ALL.into_iter();
        let mut directions = directions
            .filter(|&direction| has_company(board, point, direction, color))
            .peekable();
        if directions.peek().is_none() || !board.is_legal(point, color) {
            return None;
        }
        let tactic = |kind, mut stones: Vec<Point>, fives| {
            stones.retain(|&stone| stone != point);
            Some(Self {
                kind,
                color,
                point,
                stones,
                fives,
            })
        };
        if let Some(row) = board.winning_row(point, color) {
            return tactic(TacticKind::Five, row, Vec::new());
        }

        let board = &with_stone(board, point, color);
        let mut stones = Vec::new();
        let mut fives = Vec::new();
        let mut fours = 0;
        let mut threes = 0;
        for direction in directions {
            let completions = completions(board, point, direction, color);
            if is_open_four(board, point, direction, color) {
                return tactic(TacticKind::OpenFour, board.row(point, direction, color), completions);
            }
            let count = completions
                .len()
                .min(1 + usize::from(has_two_fives(board, point, direction, color)));
            let mut rows: Vec<_> = (completions[..count].iter())
                .map(|&five| row_short_of(board, five, direction, color))
                .collect();
            fours += rows.len();
            if rows.is_empty() {
                rows.extend(open_three(board, point, direction, color));
                threes += rows.len();
            }
            for stone in rows.concat() {
                if !stones.contains(&stone) {
                    stones.push(stone);
                }
            }
            fives.extend(completions);
        }
        let kind = match (fours, threes) {
            (2.., _) => TacticKind::DoubleFour,
            (1, _) if !board.is_legal(fives[0], !color) => TacticKind::Trap,
            (1, 1..) => TacticKind::FourThree,
            (1, _) => TacticKind::Four,
            (_, 2..) => TacticKind::DoubleThree,
            (_, 1) => TacticKind::OpenThree,
            _ => return None,
        };
        tactic(kind, stones, fives)
    }

    /// All that `color` could make with its next stone, strongest first.
    pub(super) fn all(board: &Board, color: Color) -> Vec<Self> {
        let mut all: Vec<_> = (board.empty_points())
            .filter_map(|point| Self::of(board, point, color))
            .collect();
        all.sort_by_key(|tactic| std::cmp::Reverse(tactic.kind));
        all
    }

    /// Those of one `kind` that `color` could make with its next stone.
    pub(super) fn all_of_kind(board: &Board, color: Color, kind: TacticKind) -> Vec<Self> {
        let mut all = Self::all(board, color);
        all.retain(|tactic| tactic.kind == kind);
        all
    }

    /// Whether it can still be made on `board`, or something stronger on its point.
    pub(super) fn stands_on(&self, board: &Board) -> bool {
        Self::of(board, self.point, self.color).is_some_and(|now| now.kind >= self.kind)
    }

    /// Whether the two make the same of the same stones, as the two ends of an open three do.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.stones == other.stones
    }
}

/// The board after one more stone.
pub(super) fn with_stone(board: &Board, point: Point, color: Color) -> Board {
    let mut next = board.clone();
    next.set(point, color.into());
    next
}

/// The points on which `color` would make five.
pub(super) fn fives(board: &Board, color: Color) -> impl Iterator<Item = Point> {
    board.empty_points().filter(move |&point| board.wins(point, color))
}

/// A quick test that most lines fail: a three needs two more stones nearby.
fn has_company(board: &Board, point: Point, direction: Direction, color: Color) -> bool {
    let is_own = |&distance: &i32| board.cell(point.step(direction, distance)) == Cell::from(color);
    (-4..=4).filter(is_own).count() >= 2
}

/// The points that make five of the row through `point`.
fn completions(board: &Board, point: Point, direction: Direction, color: Color) -> Vec<Point> {
    let ends = board.ends_of_row(point, direction, color).into_iter();
    ends.filter(|&end| board.is_empty(end) && board.wins_along(end, direction, color))
        .collect()
}

/// The stones of the row that a stone on the empty `gap` would be part of.
fn row_short_of(board: &Board, gap: Point, direction: Direction, color: Color) -> Vec<Point> {
    let mut row = board.row(gap, direction, color);
    row.retain(|&stone| stone != gap);
    row
}

/// `. X X X X .`
fn is_open_four(board: &Board, point: Point, direction: Direction, color: Color) -> bool {
    has_two_fives(board, point, direction, color) && board.row(point, direction, color).len() == 4
}

/// Whether a block at either end of the row leaves a five at the other. In caro it may enclose that five.
fn has_two_fives(board: &Board, point: Point, direction: Direction, color: Color) -> bool {
    let [first, second] = completions(board, point, direction, color)[..] else {
        return false;
    };
    let wins_after = |block, five| with_stone(board, block, !color).wins_along(five, direction, color);
    wins_after(first, second) && wins_after(second, first)
}

/// The stones of the open three through `point`, if a legal move makes that row an open four.
fn open_three(board: &Board, point: Point, direction: Direction, color: Color) -> Option<Vec<Point>> {
    let opens = |&end: &Point| {
        board.is_legal(end, color) && is_open_four(&with_stone(board, end, color), end, direction, color)
    };
    let end = board.ends_of_row(point, direction, color).into_iter().find(opens)?;
    Some(row_short_of(board, end, direction, color))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rule;
    use crate::rules::testing::diagram;

    fn kind(rule: Rule, color: Color, picture: &str) -> Option<TacticKind> {
        let (game, marked) = diagram(rule, color, picture);
        Tactic::of(game.board(), marked[0], color).map(|tactic| tactic.kind)
    }

    #[test]
    fn a_row_is_named_by_its_rule() {
        for (rule, row, expected) in [
            (Rule::Freestyle, ". X * X . .", Some(TacticKind::OpenThree)),
            (Rule::Freestyle, ". X . * X .", Some(TacticKind::OpenThree)),
            (Rule::Freestyle, "O . X * X . O", None),
            (Rule::Freestyle, "O X X * X .", Some(TacticKind::Four)),
            (Rule::Freestyle, ". X X * X .", Some(TacticKind::OpenFour)),
            (Rule::Freestyle, "X . X * X . X", Some(TacticKind::DoubleFour)),
            (Rule::Renju, "X . X * X . X", None),
            (Rule::Standard, "X . X X * X .", Some(TacticKind::Four)),
            (Rule::Caro, "O . X X * X . O", Some(TacticKind::Four)),
            (Rule::Caro, "O X . X * X . X", Some(TacticKind::Four)),
            (Rule::Standard, "X X X * X X", None),
        ] {
            assert_eq!(kind(rule, Color::Black, row), expected, "{rule}: {row}");
        }
    }

    #[test]
    fn a_four_is_a_trap_only_where_its_block_is_forbidden() {
        let picture = ". . . . O . . .
                       . . . . O . . .
                       . . . . O . . .
                       . . . . * . . .
                       . X X X . X X .";
        assert_eq!(kind(Rule::Renju, Color::White, picture), Some(TacticKind::Trap));
        assert_eq!(kind(Rule::Standard, Color::White, picture), Some(TacticKind::Four));
    }
}
