//! Renju's forbidden points.

use super::cell::Run;
use super::{Cell, Color, Direction, GRID, Point};

/// Whether renju forbids the empty `point` among `cells` to Black.
pub(super) fn is_foul(cells: &[Cell; GRID], point: Point) -> bool {
    Trial {
        cells,
        point,
        earlier: None,
    }
    .is_foul()
}

/// The board with a black stone supposed on `point`, on top of those supposed earlier.
struct Trial<'a> {
    cells: &'a [Cell; GRID],
    point: Point,
    earlier: Option<&'a Trial<'a>>,
}

impl Trial<'_> {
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
            .any(|next| next.is_straight_four(direction) && !next.makes_five() && !next.is_foul())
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
    use crate::rules::testing::diagram;
    use crate::rules::{Color, Rule};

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
