//! Renju's forbidden points.

use std::fmt;

use super::cell::Run;
use super::{Cell, Color, Direction, GRID, Point};

/// The three things that renju forbids Black to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum FoulKind {
    /// Six or more in a row.
    Overline,
    /// Two or more fours at once.
    DoubleFour,
    /// Two or more open threes at once.
    DoubleThree,
}

/// Why a point is forbidden. It prints as `a double three (g8 h8 i8 and h7 h8 h9)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Foul {
    kind: FoulKind,
    lines: Vec<Vec<Point>>,
}

impl Foul {
    /// Of several kinds at once, the first of overline, double four and double three.
    #[must_use]
    pub fn kind(&self) -> FoulKind {
        self.kind
    }

    /// The stones of each overline, four or three, in order, with the forbidden point among them.
    #[must_use]
    pub fn lines(&self) -> &[Vec<Point>] {
        &self.lines
    }
}

impl fmt::Display for FoulKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double four",
            Self::DoubleThree => "double three",
        })
    }
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let article = if self.kind == FoulKind::Overline { "an" } else { "a" };
        let names = |line: &Vec<Point>| line.iter().map(Point::to_string).collect::<Vec<_>>().join(" ");
        let lines: Vec<_> = self.lines.iter().map(names).collect();
        write!(f, "{article} {} ({})", self.kind, lines.join(" and "))
    }
}

/// Whether renju forbids the empty `point` among `cells` to Black.
pub(super) fn is_foul(cells: &[Cell; GRID], point: Point) -> bool {
    has_enough_stones(cells, point) && Trial::new(cells, point).is_foul()
}

/// Why renju forbids the empty `point` among `cells` to Black, if it does.
pub(super) fn explain(cells: &[Cell; GRID], point: Point) -> Option<Foul> {
    let trial = Trial::new(cells, point);
    if trial.makes_five() {
        return None;
    }
    for (kind, fewest) in [
        (FoulKind::Overline, 1),
        (FoulKind::DoubleFour, 2),
        (FoulKind::DoubleThree, 2),
    ] {
        let lines: Vec<_> = Direction::ALL
            .into_iter()
            .flat_map(|direction| trial.lines(kind, direction))
            .collect();
        if lines.len() >= fewest {
            return Some(Foul { kind, lines });
        }
    }
    None
}

/// A quick test that most points fail: a foul needs two black stones nearby in each of two lines,
/// or four in one.
fn has_enough_stones(cells: &[Cell; GRID], point: Point) -> bool {
    let mut pairs = 0;
    for direction in Direction::ALL {
        let is_black = |&distance: &i32| cells[point.step(direction, distance).index()] == Cell::Black;
        pairs += (-4..5).filter(is_black).count() / 2;
    }
    pairs >= 2
}

/// The board with a black stone supposed on `point`, on top of those supposed earlier.
struct Trial<'a> {
    cells: &'a [Cell; GRID],
    point: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl<'a> Trial<'a> {
    fn new(cells: &'a [Cell; GRID], point: Point) -> Self {
        Self {
            cells,
            point,
            earlier: None,
        }
    }

    fn cell(&self, point: Point) -> Cell {
        match self.earlier {
            _ if point == self.point => Cell::Black,
            Some(earlier) => earlier.cell(point),
            None => self.cells[point.index()],
        }
    }

    fn run(&self, direction: Direction) -> Run {
        Run::through(|point| self.cell(point), self.point, direction, Color::Black)
    }

    /// The trials that add a stone to either end of the row.
    fn extensions(&self, direction: Direction) -> impl Iterator<Item = Trial<'_>> {
        (self.run(direction).ends.into_iter())
            .map(move |end| self.point.step(direction, end))
            .filter(|&point| self.cell(point) == Cell::Empty)
            .map(|point| Trial {
                cells: self.cells,
                point,
                earlier: Some(self),
            })
    }

    /// The number of points that turn the row into exactly five.
    fn completions(&self, direction: Direction) -> usize {
        self.extensions(direction)
            .filter(|next| next.run(direction).len() == 5)
            .count()
    }

    /// `. X X X X .`
    fn is_straight_four(&self, direction: Direction) -> bool {
        self.run(direction).len() == 4 && self.completions(direction) == 2
    }

    /// Two fours can share a line, as in `X . X X X . X`, but a straight four counts once.
    fn fours(&self, direction: Direction) -> usize {
        if self.is_straight_four(direction) {
            1
        } else {
            self.completions(direction)
        }
    }

    fn makes_five(&self) -> bool {
        Direction::ALL
            .into_iter()
            .any(|direction| self.run(direction).len() == 5)
    }

    /// A three is real only if Black may go on to make it a straight four, which recurses.
    fn is_real_three(&self, direction: Direction) -> bool {
        self.extensions(direction)
            .any(|next| next.is_legal_straight_four(direction))
    }

    fn is_legal_straight_four(&self, direction: Direction) -> bool {
        self.is_straight_four(direction) && !self.makes_five() && !self.is_foul()
    }

    /// The stones of each row along `direction` that counts towards a foul of this `kind`.
    fn lines(&self, kind: FoulKind, direction: Direction) -> Vec<Vec<Point>> {
        // A four or a three is the longer row that it can become, without the stone added.
        let without_its_stone = |next: Trial| {
            let row = next.run(direction).points(next.point, direction);
            row.filter(|&point| point != next.point).collect()
        };
        let run = self.run(direction);
        match kind {
            FoulKind::Overline if run.len() > 5 => vec![run.points(self.point, direction).collect()],
            FoulKind::Overline => Vec::new(),
            FoulKind::DoubleFour => {
                let fives = self.extensions(direction).filter(|next| next.run(direction).len() == 5);
                fives.take(self.fours(direction)).map(without_its_stone).collect()
            }
            FoulKind::DoubleThree => {
                let fours = self
                    .extensions(direction)
                    .filter(|next| next.is_legal_straight_four(direction));
                fours.take(1).map(without_its_stone).collect()
            }
        }
    }

    fn is_foul(&self) -> bool {
        if self.makes_five() {
            return false;
        }
        let all = || Direction::ALL.into_iter();
        all().any(|direction| self.run(direction).len() > 5)
            || all().map(|direction| self.fours(direction)).sum::<usize>() > 1
            || all()
                .filter(|&direction| self.is_real_three(direction))
                .nth(1)
                .is_some()
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{diagram, random_games};
    use crate::rules::{Color, Rule};

    #[test]
    fn a_foul_names_its_kind_and_lines() {
        let reason = |picture| {
            let (game, marked) = diagram(Rule::Renju, Color::Black, picture);
            game.foul(marked[0]).unwrap().to_string()
        };
        assert_eq!(reason(". X X X * X X ."), "an overline (b1 c1 d1 e1 f1 g1)");
        assert_eq!(reason("X . X * X . X"), "a double four (a1 c1 d1 e1 and c1 d1 e1 g1)");
        let threes = ". . . . . .
                      . * X . X .
                      . X . . . .
                      . X . . . .";
        assert_eq!(reason(threes), "a double three (b2 c2 e2 and b2 b3 b4)");
    }

    #[test]
    fn the_quick_test_and_the_explanation_agree() {
        let mut fouls = 0;
        for game in random_games(7, 15).take(200) {
            for point in game.board().empty_points() {
                let is_foul = game.board().is_foul(point);
                assert_eq!(game.board().foul(point).is_some(), is_foul, "{point} in {game:?}");
                fouls += usize::from(is_foul);
            }
        }
        assert!(fouls > 100);
    }

    fn is_foul(picture: &str) -> bool {
        let (game, marked) = diagram(Rule::Renju, Color::Black, picture);
        game.is_forbidden(marked[0])
    }

    #[test]
    fn overlines_and_two_fours_in_a_line_are_fouls() {
        assert!(is_foul(". X X X * X X ."));
        assert!(is_foul(". X . X * X . X ."));
        assert!(is_foul(". X X . * X . X X ."));
        assert!(!is_foul(". X X * X ."));
    }

    #[test]
    fn two_threes_are_a_foul_unless_one_is_blocked() {
        let picture = ". . . . . . .
                       . . . . . . .
                       . . . X . . .
                       . ? X * X . .
                       . . . X . . .";
        assert!(is_foul(&picture.replace('?', ".")));
        assert!(!is_foul(&picture.replace('?', "O")));
    }

    #[test]
    fn a_five_beats_any_foul() {
        assert!(!is_foul(
            ". . . X . . .
             . . . X . . .
             X X X * X X .
             . . . X . . .
             . . . X . . ."
        ));
    }

    #[test]
    fn a_three_is_false_if_its_straight_four_would_be_a_foul() {
        // The row needs the gap beside the star, where the stones below would make a second four.
        let picture = ". . . . . . .
                       . . . . X . .
                       . . . . X . .
                       . . X . * X .
                       . . . . . . .
                       . . . X . . .
                       . . . X . . .
                       . . . ? . . .";
        assert!(!is_foul(&picture.replace('?', "X")));
        assert!(is_foul(&picture.replace('?', "O")));
    }
}
