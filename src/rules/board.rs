//! Stones on a grid, and the rows that they make.

use std::fmt;

use super::cell::Run;
use super::{Cell, Color, Direction, Foul, GRID, Point, Rule, Size, foul};

/// A position without a history or a side to move.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Board {
    rule: Rule,
    size: Size,
    cells: [Cell; GRID],
}

impl Board {
    pub fn new(rule: Rule, size: Size) -> Self {
        let mut board = Self {
            rule,
            size,
            cells: [Cell::Wall; GRID],
        };
        let mut row = [Cell::Wall; 32];
        row[..size.width()].fill(Cell::Empty);
        board.cells.as_chunks_mut().0[..size.height()].fill(row);
        board
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cell(&self, point: Point) -> Cell {
        self.cells[point.index()]
    }

    pub fn set(&mut self, point: Point, cell: Cell) {
        debug_assert!(self.size.contains(point));
        self.cells[point.index()] = cell;
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.cell(point) == Cell::Empty
    }

    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        (0..self.size.height()).flat_map(|y| points_of_row(y, self.columns_with(Cell::Empty, y)))
    }

    pub fn neutral_points(&self) -> impl Iterator<Item = Point> {
        let on_board = (1 << self.size.width()) - 1;
        (0..self.size.height()).flat_map(move |y| points_of_row(y, on_board & self.columns_with(Cell::Wall, y)))
    }

    /// A bit for each column of the grid that has this `cell` in row `y`.
    #[inline]
    fn columns_with(&self, cell: Cell, y: usize) -> u32 {
        let row: &[Cell; 32] = &self.cells.as_chunks().0[y];
        let bytes = row.map(|own| u8::from(own == cell));
        // The product gathers the lowest bits of eight bytes in its highest byte.
        let gather = |eight: [u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        u32::from_le_bytes(std::array::from_fn(|i| gather(bytes.as_chunks().0[i])))
    }

    pub fn is_legal(&self, point: Point, color: Color) -> bool {
        self.is_empty(point) && !(self.rule.has_fouls(color) && self.is_foul(point))
    }

    /// Whether renju forbids the empty `point` to Black, whatever the board's own rule.
    pub fn is_foul(&self, point: Point) -> bool {
        foul::is_foul(&self.cells, point)
    }

    /// Why renju forbids the empty `point` to Black, if it does.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        foul::explain(&self.cells, point)
    }

    pub fn legal_points(&self, color: Color) -> impl Iterator<Item = Point> {
        let has_fouls = self.rule.has_fouls(color);
        self.empty_points()
            .filter(move |&point| !(has_fouls && self.is_foul(point)))
    }

    /// Adds the [legal points](Self::legal_points) to `list`, a row at a time, which spares a check of its room for each.
    pub fn list_legal_points(&self, color: Color, list: &mut Vec<Point>) {
        if self.rule.has_fouls(color) {
            return list.extend(self.legal_points(color));
        }
        for y in 0..self.size.height() {
            let mut columns = self.columns_with(Cell::Empty, y);
            list.extend((0..columns.count_ones()).map(|_| take_first(&mut columns, y)));
        }
    }

    /// Whether a stone of `color` on `point` completes a winning row.
    pub fn wins(&self, point: Point, color: Color) -> bool {
        Direction::ALL
            .into_iter()
            .any(|direction| self.wins_along(point, direction, color))
    }

    pub fn wins_along(&self, point: Point, direction: Direction, color: Color) -> bool {
        let run = Run::through(|p| self.cell(p), point, direction, color);
        let opposed = |end| self.cell(point.step(direction, end)) == (!color).into();
        match run.len() {
            ..5 => false,
            5 => !(self.rule.is_caro() && run.ends.into_iter().all(opposed)),
            _ => !self.rule.needs_exactly_five(color),
        }
    }

    /// The points of the winning row that a stone of `color` on `point` completes.
    pub fn winning_row(&self, point: Point, color: Color) -> Option<Vec<Point>> {
        let direction = Direction::ALL
            .into_iter()
            .find(|&direction| self.wins_along(point, direction, color))?;
        Some(self.row(point, direction, color))
    }

    /// The unbroken row that a stone of `color` on `point` is part of, from one end to the other.
    pub fn row(&self, point: Point, direction: Direction, color: Color) -> Vec<Point> {
        let run = Run::through(|p| self.cell(p), point, direction, color);
        run.points(point, direction).collect()
    }

    /// The two points just beyond the unbroken row that a stone of `color` on `point` is part of.
    pub fn ends_of_row(&self, point: Point, direction: Direction, color: Color) -> [Point; 2] {
        Run::through(|p| self.cell(p), point, direction, color)
            .ends
            .map(|end| point.step(direction, end))
    }

    /// The colour of a winning row that is on the board, if there is one.
    pub fn five(&self) -> Option<Color> {
        self.size
            .points()
            .find_map(|point| self.cell(point).color().filter(|&color| self.wins(point, color)))
    }
}

/// The points of row `y` that have a bit in `columns`.
#[inline]
fn points_of_row(y: usize, mut columns: u32) -> impl Iterator<Item = Point> {
    std::iter::from_fn(move || (columns != 0).then(|| take_first(&mut columns, y)))
}

/// Takes the lowest bit out of `columns`, and gives its point in row `y`.
#[inline]
fn take_first(columns: &mut u32, y: usize) -> Point {
    let x = columns.trailing_zeros();
    *columns &= *columns - 1;
    Point::at(x as usize, y)
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.rule)?;
        for point in self.size.points() {
            let gap = if point.x() == 0 { '\n' } else { ' ' };
            write!(f, "{gap}{}", ['.', 'X', 'O', '#'][self.cell(point) as usize])?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::diagram;

    /// The codes of the rules under which Black wins on the starred point.
    fn winning_rules(row: &str) -> Vec<u8> {
        let wins = |rule: &Rule| {
            let (game, marked) = diagram(*rule, Color::Black, row);
            game.board().wins(marked[0], Color::Black)
        };
        Rule::ALL.into_iter().filter(wins).map(Rule::code).collect()
    }

    #[test]
    fn each_rule_has_its_own_idea_of_a_winning_row() {
        assert_eq!(winning_rules(". X X * X X ."), [0, 1, 4, 8, 9]);
        assert_eq!(winning_rules(". X X * X X X ."), [0, 8]);
        assert_eq!(winning_rules("O X X * X X O"), [0, 1, 4]);
        assert_eq!(winning_rules("O X X * X X X O"), [0, 8]);
        assert_eq!(winning_rules(". X X * X . X"), [0; 0]);
    }

    #[test]
    fn edges_and_neutral_points_break_rows_but_do_not_enclose_them() {
        assert_eq!(winning_rules("X X * X X O"), [0, 1, 4, 8, 9]);
        assert_eq!(winning_rules("# X X * X X O"), [0, 1, 4, 8, 9]);
        assert_eq!(winning_rules("X X * # X X"), [0; 0]);
    }
}
