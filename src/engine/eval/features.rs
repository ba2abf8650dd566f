//! The inputs of the evaluation, shared by the engine and the trainer.
//!
//! Each point has five features: the nine-point window around it in each direction, and the pair
//! of threats that the two colours would make on it. A feature is the number of a row in a table.

use std::sync::LazyLock;

use crate::engine::threats::{HALF_LINES, Line, Position, Threat, half_line_numbers};
use crate::rules::{Cell, Direction, GRID, Point, Size};

/// How far a window reaches from its centre.
pub const REACH: i32 = 4;
pub const HALVES: usize = HALF_LINES[REACH as usize];
/// Mirror images share a row, so the two halves form an unordered pair.
const PAIRS: usize = HALVES * (HALVES + 1) / 2;

/// The rows of the windows come first, then those of the threats.
pub const WINDOW_ROWS: usize = 3 * PAIRS;
pub const ROWS: usize = WINDOW_ROWS + Threat::COUNT * Threat::COUNT;
/// The row for no threats, which holds zeros, as do the rows of windows without a stone.
pub const BLANK: u16 = WINDOW_ROWS as u16;

/// The row of every window, by the codes of its nine cells.
pub struct WindowRows(Box<[u16; 1 << 18]>);

impl WindowRows {
    pub fn get() -> &'static Self {
        static ROWS: LazyLock<WindowRows> = LazyLock::new(|| {
            let [behind, ahead] = half_line_numbers::<256>();
            let mut rows = Vec::with_capacity(1 << 18);
            for (second, centre) in ahead
                .into_iter()
                .flat_map(|half| (0..4).map(move |centre| (half, centre)))
            {
                // A wall in the centre is never asked for.
                rows.extend(behind.map(|first| row_of(centre % 3, [first.into(), second.into()])));
            }
            WindowRows(rows.try_into().expect("the lengths agree"))
        });
        &ROWS
    }

    /// The row of the window around the playable point at `offset`.
    pub fn at(&self, line: Line, offset: i32) -> u16 {
        self.0[line.cells(offset - REACH, 2 * REACH + 1)]
    }
}

/// The row of a window, from the code of its centre and the numbers of its halves.
pub fn row_of(centre: usize, [a, b]: [usize; 2]) -> u16 {
    let low = a.min(b);
    let high = a.max(b);
    (centre * PAIRS + high * (high + 1) / 2 + low) as u16
}

pub fn threat_row([black, white]: [Threat; 2]) -> u16 {
    (WINDOW_ROWS + black as usize * Threat::COUNT + white as usize) as u16
}

/// The five rows of a playable point.
pub fn rows_of(position: &Position, point: Point) -> [u16; 5] {
    let rows = WindowRows::get();
    let [a, b, c, d] = Direction::ALL.map(|direction| rows.at(position.line(point, direction), 0));
    [a, b, c, d, threat_row(position.threats(point))]
}

/// The centre and the numbers of the two halves of every window, in the order of their rows.
pub fn windows() -> impl Iterator<Item = (Cell, [usize; 2])> {
    let pairs = || (0..HALVES).flat_map(|high| (0..=high).map(move |low| [high, low]));
    [Cell::Empty, Cell::Black, Cell::White]
        .into_iter()
        .flat_map(move |centre| pairs().map(move |pair| (centre, pair)))
}

/// The board is cut into thirds along each axis.
pub const REGIONS: usize = 9;
/// Whether each region is a corner (0), an edge (1) or the centre (2).
pub const REGION_KINDS: [usize; REGIONS] = [0, 1, 0, 1, 2, 1, 0, 1, 0];

/// The region of each point, by its index. The outer thirds are equal, so that mirroring changes no value.
pub fn regions(size: Size) -> [u8; GRID] {
    let third = |at: usize, side: usize| u8::from(at >= (side + 1) / 3) + u8::from(at >= side - (side + 1) / 3);
    let mut regions = [0; GRID];
    for point in size.points() {
        regions[point.index()] = 3 * third(point.y(), size.height()) + third(point.x(), size.width());
    }
    regions
}

/// The number of ways in which a point can lie relative to a recent stone.
pub const BEARINGS: usize = 36;

/// How `point` lies relative to a recent stone, whichever way the board is turned. All points
/// five or more steps away are alike.
pub fn bearing(point: Point, stone: Option<Point>) -> usize {
    static BY_DIFFERENCE: [u8; GRID] = {
        let mut table = [30; GRID];
        let mut i = 0usize;
        while i < 81 {
            let dx = (i % 9).abs_diff(4);
            let dy = (i / 9).abs_diff(4);
            let class = if dx > dy { 6 * dx + dy } else { 6 * dy + dx };
            table[Point::at(i % 9, i / 9).index().wrapping_sub(Point::at(4, 4).index()) % GRID] = class as u8;
            i += 1;
        }
        table
    };
    stone.map_or(0, |stone| {
        BY_DIFFERENCE[point.index().wrapping_sub(stone.index()) % GRID].into()
    })
}
