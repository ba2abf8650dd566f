//! What a lower level notices. That follows from the stones and the last two moves, and never from chance.

use std::cmp::Reverse;

use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::engine::threats::{PointSet, Position, StaticResult, Threat};
use crate::rules::five_tuple::{OPPOSING, OWN, can_win};
use crate::rules::{Cell, Color, Direction, GRID, Game, Point};

/// The effort to notice a row of one to four stones.
const FOR_STONES: [u32; 4] = [15, 13, 6, 0];
/// What adds to that: each gap in the row, a diagonal, and each step from the row to the last stone of its owner
/// and of the other side.
const PER_GAP: u32 = 5;
const FOR_A_DIAGONAL: u32 = 3;
const PER_STEP_FROM_OWNER: u32 = 3;
const PER_STEP_FROM_OTHER: u32 = 1;
/// What a point loses for each step from the last stones, so that a level that notices no row plays beside them.
/// Moves that differ by less are as good as each other.
const COST_OF_A_STEP: i64 = 10;

/// The stones of one side in a window that it can still fill.
struct Row {
    owner: Color,
    direction: Direction,
    /// One to four, in their order along the line.
    stones: Vec<Point>,
}

impl Row {
    /// The row in the five points from `first` on.
    fn in_window(game: &Game, first: Point, direction: Direction) -> Option<Self> {
        let cell = |i| game.board().cell(first.step(direction, i));
        let can_fill = |color: Color| (0..5).all(|i| cell(i) == color.into() || cell(i) == Cell::Empty);
        let owner = Color::BOTH.into_iter().find(|&color| can_fill(color))?;
        let offsets = (0..5).filter(|&i| cell(i) != Cell::Empty);
        let stones: Vec<Point> = offsets.map(|i| first.step(direction, i)).collect();
        let is_alive = (1..5).contains(&stones.len()) && can_win(game.board(), owner, [cell(-1), cell(5)]);
        is_alive.then_some(Self {
            owner,
            direction,
            stones,
        })
    }

    /// The attention that it takes to notice the row, given each side's last stone.
    fn effort(&self, last_stones: [Option<Point>; 2]) -> u32 {
        let steps_from = |color: Color| {
            let nearest = last_stones[color].and_then(|last| steps_to_nearest(last, &self.stones));
            nearest.unwrap_or(0)
        };
        let count = self.stones.len();
        let gaps = steps(self.stones[0], self.stones[count - 1]) + 1 - count as u32;
        let is_diagonal = matches!(self.direction, Direction::Diagonal | Direction::Antidiagonal);
        FOR_STONES[count - 1]
            + PER_GAP * gaps
            + FOR_A_DIAGONAL * u32::from(is_diagonal)
            + PER_STEP_FROM_OWNER * steps_from(self.owner)
            + PER_STEP_FROM_OTHER * steps_from(!self.owner)
    }
}

/// The distance in a king's moves.
fn steps(a: Point, b: Point) -> u32 {
    a.x().abs_diff(b.x()).max(a.y().abs_diff(b.y())) as u32
}

fn steps_to_nearest(point: Point, stones: &[Point]) -> Option<u32> {
    stones.iter().map(|&stone| steps(point, stone)).min()
}

/// The five-tuple score of each point, from only those rows that a player with this much `attention` notices.
fn scores(game: &Game, attention: u32) -> [i64; GRID] {
    let is_of = |stone: Point, color: Color| game.board().cell(stone) == color.into();
    let last_stones = Color::BOTH.map(|color| game.stones().iter().copied().rfind(|&stone| is_of(stone, color)));
    let mut focus: Vec<Point> = last_stones.into_iter().flatten().collect();
    if focus.is_empty() {
        focus.push(game.size().centre());
    }
    let mut scores = [0; GRID];
    for point in game.size().points() {
        scores[point.index()] -= COST_OF_A_STEP * i64::from(steps_to_nearest(point, &focus).unwrap_or(0));
        let rows = Direction::ALL.map(|direction| Row::in_window(game, point, direction));
        for row in rows.iter().flatten().filter(|row| row.effort(last_stones) <= attention) {
            let worths = if row.owner == game.mover() { OWN } else { OPPOSING };
            for i in 0..5 {
                scores[point.step(row.direction, i).index()] += i64::from(worths[row.stones.len()]);
            }
        }
    }
    scores
}

/// One of the legal `moves` that look best to a player with this much `attention`.
pub(super) fn glance(game: &Game, moves: &[Point], attention: u32, rng: &mut impl Rng) -> Option<Point> {
    let scores = scores(game, attention);
    let best = moves.iter().map(|point| scores[point.index()]).max()?;
    let mut good = moves.to_vec();
    good.retain(|point| best - scores[point.index()] < COST_OF_A_STEP);
    good.choose(rng).copied()
}

/// The `count` of the `moves` that look best at a glance over the whole board.
pub(super) fn candidates(game: &Game, moves: &[Point], count: usize, rng: &mut impl Rng) -> PointSet {
    let mut moves = moves.to_vec();
    if count < moves.len() {
        let scores = scores(game, u32::MAX);
        moves.shuffle(rng);
        moves.sort_by_key(|point| Reverse(scores[point.index()]));
    }
    moves.into_iter().take(count).collect()
}

/// The moves that every level that searches looks at: a plain win, and the answers to a four or an open three.
pub(super) fn plain_moves(position: &Position) -> PointSet {
    let mut points = PointSet::default();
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
