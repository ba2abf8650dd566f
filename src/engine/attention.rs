//! What a lower level notices. That follows from the stones and the last two moves, and never from chance.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::engine::threats::{PointSet, Position, StaticResult, Threat};
use crate::rules::five_tuple::{OPPOSING, OWN, can_win};
use crate::rules::{Cell, Color, Direction, GRID, Game, Point};

/// The effort to notice a row of none to four stones. A stone catches the eye, but a two does not look like much.
const FOR_STONES: [u32; 5] = [0, 0, 12, 6, 0];
/// What adds to that: each gap in the row, a diagonal, and each step from the row to the last stone of its owner
/// and of the other side.
const PER_GAP: u32 = 4;
const FOR_A_DIAGONAL: u32 = 4;
const PER_STEP_FROM_OWNER: u32 = 3;
const PER_STEP_FROM_OTHER: u32 = 1;
/// Moves are as good as each other if they differ by less than a window with one stone.
const LATITUDE: u32 = OWN[1] - OWN[0] - 1;

/// The stones of one side in a window that it can still fill.
struct Row {
    owner: Color,
    direction: Direction,
    /// In their order along the line. There is at least one.
    stones: Vec<Point>,
}

impl Row {
    /// The row in the five points from `first` on.
    fn in_window(game: &Game, first: Point, direction: Direction) -> Option<Self> {
        let cell = |i| game.board().cell(first.step(direction, i));
        let owner = Color::BOTH
            .into_iter()
            .find(|&color| (0..5).all(|i| cell(i) == color.into() || cell(i) == Cell::Empty))?;
        let offsets = (0..5).filter(|&i| cell(i) != Cell::Empty);
        let stones: Vec<Point> = offsets.map(|i| first.step(direction, i)).collect();
        let is_alive = (1..5).contains(&stones.len()) && can_win(game.board(), owner, [cell(-1), cell(5)]);
        is_alive.then_some(Self {
            owner,
            direction,
            stones,
        })
    }

    /// How many of its stones count for a player with this much `attention`: all, or one if it sees stones there
    /// but no row, or none.
    fn stones_noticed(&self, last_stones: [Option<Point>; 2], attention: u32) -> usize {
        let steps_to = |last: Option<Point>| {
            let nearest = last.and_then(|last| self.stones.iter().map(|&stone| steps(stone, last)).min());
            nearest.unwrap_or(0)
        };
        let to_look = PER_STEP_FROM_OWNER * steps_to(last_stones[self.owner])
            + PER_STEP_FROM_OTHER * steps_to(last_stones[!self.owner]);
        let count = self.stones.len();
        let gaps = steps(self.stones[0], self.stones[count - 1]) + 1 - count as u32;
        let is_diagonal = matches!(self.direction, Direction::Diagonal | Direction::Antidiagonal);
        let to_read = FOR_STONES[count] + PER_GAP * gaps + FOR_A_DIAGONAL * u32::from(is_diagonal);
        if to_look + to_read <= attention {
            count
        } else {
            usize::from(to_look <= attention)
        }
    }
}

/// The distance in a king's moves.
fn steps(a: Point, b: Point) -> u32 {
    a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y())) as u32
}

/// The five-tuple scorer's choice among the legal `moves`, from only those rows that it notices.
pub(super) fn glance(game: &Game, moves: &[Point], attention: u32, rng: &mut impl Rng) -> Option<Point> {
    let board = game.board();
    let last_stone = |color: Color| game.stones().iter().rfind(|&&stone| board.cell(stone) == color.into());
    let last_stones = Color::BOTH.map(|color| last_stone(color).copied());
    let mut scores = [0; GRID];
    for first in game.size().points() {
        for direction in Direction::ALL {
            let window = [0, 1, 2, 3, 4].map(|i| first.step(direction, i));
            let worth = if window.iter().all(|&point| board.is_empty(point)) {
                OWN[0]
            } else if let Some(row) = Row::in_window(game, first, direction) {
                let worths = if row.owner == game.mover() { OWN } else { OPPOSING };
                worths[row.stones_noticed(last_stones, attention)]
            } else {
                continue;
            };
            for point in window {
                scores[point.index()] += worth;
            }
        }
    }
    let score = |point: Point| scores[point.index()];
    let best = moves.iter().map(|&point| score(point)).max()?;
    let mut good = moves.to_vec();
    good.retain(|&point| score(point) + LATITUDE >= best);
    good.choose(rng).copied()
}

/// The points that a level which searches looks at: those whose squared distance from one of the last two stones is
/// within `field`, a plain win, and the answers to a four or an open three.
pub(super) fn points_in_view(position: &Position, field: usize) -> PointSet {
    let is_near =
        |point: Point, last: Point| point.x().abs_diff(last.x()).pow(2) + point.y().abs_diff(last.y()).pow(2) <= field;
    let is_in_view = |&point: &Point| position.recent().into_iter().flatten().any(|last| is_near(point, last));
    let mut points: PointSet = position.empty_points().iter().filter(is_in_view).collect();
    let them = !position.mover();
    match position.static_result() {
        StaticResult::Win { point, .. } => points.insert(point),
        StaticResult::Forced(blocks) => {
            points.extend(blocks.into_iter().flatten());
            points |= position.points(them, Threat::Five);
        }
        StaticResult::Open if position.has(them, Threat::OpenFour) => {
            points |= position.points(them, Threat::OpenFour);
            if let Some(defences) = position.defences() {
                points |= &defences.points;
            }
        }
        StaticResult::Open | StaticResult::Draw => {}
    }
    points
}
