//! The learned evaluation, in integers. `docs/network.md` explains its design.

use super::features::{REGIONS, bearing, region};
use super::layout::{BOARD_DIVISOR, DENSE_SCALE, HIDDEN, HIDDEN_CEILING, PARAMETER_SCALE, WIDTH};
use super::parameters::Arranged;
use super::simd::{Channels, Kernels, Place, PointSums};
use super::trail::{Change, Sums, Trail};
use super::{Candidate, Evaluator, Parameters, VALUE_SCALE};
use crate::rules::GRID;
use crate::threats::Position;

const HIDDEN_BOUNDS: [i16; 2] = [0, HIDDEN_CEILING];

/// What is kept for each position on the current line, so that undoing a move only drops it.
#[derive(Clone)]
struct Frame {
    regions: [Channels; REGIONS],
    /// The summary of the board that both value and policy read, once computed.
    context: Option<[i16; HIDDEN]>,
}

struct Accumulator<'a> {
    kernels: Kernels,
    points: PointSums<'a>,
    /// Never empty.
    frames: Vec<Frame>,
}

impl Sums for Accumulator<'_> {
    fn apply(&mut self, changes: &[Change]) {
        let top = self.frames.len();
        self.frames.extend_from_within(top - 1..);
        let frame = &mut self.frames[top];
        frame.context = None;
        self.kernels.apply(&mut self.points, &mut frame.regions, changes);
    }

    fn revert(&mut self, changes: &[Change]) {
        self.frames.truncate(self.frames.len() - 1);
        self.kernels.revert(&mut self.points, changes);
    }
}

pub(crate) struct Network<'a> {
    weights: &'a Arranged,
    accumulator: Accumulator<'a>,
    trail: Trail,
}

impl<'a> Network<'a> {
    pub fn new(weights: &'a Parameters, position: &Position) -> Self {
        Self::with_kernels(weights, position, Kernels::best())
    }

    fn with_kernels(weights: &'a Parameters, position: &Position, kernels: Kernels) -> Self {
        let (weights, size) = (weights.arranged(position.board().rule()), position.board().size());
        let mut places = [Place::default(); GRID];
        for (slot, point) in (0..).zip(size.points()) {
            places[point.index()] = Place { slot, region: region(size, point) as u8 };
        }
        let points = PointSums { rows: &weights.rows, places, sums: vec![Channels::ZERO; size.area()] };
        let frames = vec![Frame { regions: [Channels::ZERO; REGIONS], context: None }];
        let mut accumulator = Accumulator { kernels, points, frames };
        Self { weights, trail: Trail::start(position, &mut accumulator), accumulator }
    }

    fn context(&mut self, position: &Position) -> [i16; HIDDEN] {
        self.trail.follow(position, &mut self.accumulator);
        let (heads, kernels) = (&self.weights.heads[position.mover()], self.accumulator.kernels);
        let Frame { regions, context } = self.accumulator.frames.last_mut().expect("the root has a frame");
        *context.get_or_insert_with(|| {
            let mut inputs = [0; WIDTH + HIDDEN];
            let (board, locals) = inputs.split_at_mut(WIDTH);
            for (region, biases) in regions.iter().zip(&heads.region_biases) {
                let local = kernels.dense(&heads.region, biases, &region.0, HIDDEN_BOUNDS);
                locals.iter_mut().zip(local).for_each(|(sum, part)| *sum += part);
                let share = |part: i16| (part + BOARD_DIVISOR / 2) >> BOARD_DIVISOR.ilog2();
                board.iter_mut().zip(&region.0).for_each(|(sum, &part)| *sum += share(part));
            }
            kernels.dense(&heads.context.0, &heads.context.1, &inputs, HIDDEN_BOUNDS)
        })
    }
}

impl Evaluator for Network<'_> {
    fn value(&mut self, position: &Position) -> i32 {
        let context = self.context(position);
        let heads = &self.weights.heads[position.mover()];
        let judgement = self.accumulator.kernels.dense(&heads.judgement.0, &heads.judgement.1, &context, HIDDEN_BOUNDS);
        let products = judgement.into_iter().zip(heads.value.0).map(|(x, weight)| i32::from(x) * i32::from(weight));
        products.fold(heads.value.1, i32::wrapping_add) / (DENSE_SCALE * PARAMETER_SCALE / VALUE_SCALE)
    }

    fn rank(&mut self, position: &Position, candidates: &mut [Candidate]) {
        let context = self.context(position);
        let Accumulator { kernels, points, .. } = &self.accumulator;
        let (policy, biases) = &self.weights.heads[position.mover()].policy;
        let query = kernels.dense(policy, biases, &context, [i16::MIN, i16::MAX]);
        kernels.rank(points, &query, candidates);
        for (stone, bonus) in position.recent().into_iter().zip(&self.weights.recency) {
            for Candidate { point, logit } in &mut *candidates {
                *logit += bonus[bearing(*point, stone)];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::random::Random;
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::eval::layout::PARAMETERS;
    use crate::rules::testing::random_games;
    use crate::rules::{Game, Point, Size};

    fn random_weights(rng: &mut Random, largest: i16) -> Parameters {
        Parameters::new((0..PARAMETERS).map(|_| rng.random_range(-largest..=largest)).collect())
    }

    fn outputs(network: &mut Network, position: &Position, points: &[Point]) -> (i32, Vec<i16>) {
        let mut candidates: Vec<_> = points.iter().map(|&point| Candidate { point, logit: 0 }).collect();
        network.rank(position, &mut candidates);
        (network.value(position), candidates.iter().map(|candidate| candidate.logit).collect())
    }

    /// The position as a game of its own, with every point moved by `turn`.
    fn rebuilt(position: &Position, size: Size, turn: impl Fn(Point) -> Point) -> Position {
        let board = position.board();
        let [last, before] = position.recent();
        let mut taken: Vec<_> = board.size().points().filter(|&point| !board.is_empty(point)).collect();
        taken.sort_by_key(|&point| (Some(point) == last, Some(point) == before));
        let stones = taken.into_iter().map(|point| (turn(point), board.cell(point).color()));
        Position::new(&Game::set_up(board.rule(), size, stones, position.mover()).unwrap())
    }

    #[test]
    fn incremental_vector_code_equals_fresh_portable_code_on_the_turned_board() {
        let mut rng = Random::seed_from_u64(5);
        for largest in [600, i16::MAX] {
            let weights = random_weights(&mut rng, largest);
            for game in random_games(5, 25).take(15) {
                let mut position = Position::new(&game);
                let mut network = Network::new(&weights, &position);
                let size = Size::new(game.size().height(), game.size().width()).unwrap();
                let turn = |point: Point| Point::new(size.width() - 1 - point.y(), point.x()).unwrap();
                for _ in 0..20 {
                    if !position.steps().is_empty() && rng.random_bool(0.4) {
                        position.undo();
                    } else {
                        position.play(position.board().empty_points().choose(&mut rng).unwrap());
                    }
                    if rng.random_bool(0.5) {
                        let points: Vec<_> = position.board().empty_points().collect();
                        let turned: Vec<_> = points.iter().copied().map(turn).collect();
                        let fresh = rebuilt(&position, size, turn);
                        let mut portable = Network::with_kernels(&weights, &fresh, Kernels::PORTABLE);
                        assert_eq!(outputs(&mut network, &position, &points), outputs(&mut portable, &fresh, &turned));
                    }
                }
            }
        }
    }
}
