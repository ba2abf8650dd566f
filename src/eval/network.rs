//! The learned evaluation, in integers. `docs/network.md` explains its design.

use super::accumulator::{Accumulator, Region};
use super::evaluator::{Candidate, Evaluator, VALUE_SCALE};
use super::layout::{BOARD_DIVISOR, DENSE_SCALE, HIDDEN, HIDDEN_CEILING, PARAMETER_SCALE, WIDTH, turned};
use super::parameters::{Arranged, Parameters};
use super::simd::{Kernels, logit};
use super::trail::Trail;
use crate::rules::{GRID, Point};
use crate::threats::Position;

const HIDDEN_BOUNDS: [i16; 2] = [0, HIDDEN_CEILING];

pub(crate) struct Network<'a, K> {
    kernels: K,
    weights: &'a Arranged,
    accumulator: Accumulator<'a, K>,
    trail: Trail,
}

impl<'a, K: Kernels> Network<'a, K> {
    pub fn new(kernels: K, weights: &'a Parameters, position: &Position) -> Self {
        let weights = weights.arranged(position.board().rule());
        let mut accumulator = Accumulator::new(kernels, &weights.rows, position.board().size());
        let trail = kernels.run(
            #[inline(always)]
            || Trail::start(position, &mut accumulator),
        );
        Self {
            kernels,
            weights,
            accumulator,
            trail,
        }
    }

    fn context(&mut self, position: &Position) -> [i16; HIDDEN] {
        self.kernels.run(
            #[inline(always)]
            || self.compute_context(position),
        )
    }

    #[inline(always)]
    fn compute_context(&mut self, position: &Position) -> [i16; HIDDEN] {
        self.trail.follow(position, &mut self.accumulator);
        let (kernels, mover) = (self.kernels, position.mover());
        let weights = self.weights;
        let frame = self.accumulator.frames.last_mut().expect("the root has a frame");
        if let Some(context) = frame.context {
            return context;
        }
        let (mut board, mut all_locals) = ([0; WIDTH], [0; HIDDEN]);
        for (&version, biases) in frame.regions.iter().zip(&weights.region_biases) {
            let Region { channels, locals } = &mut self.accumulator.regions[usize::from(version)];
            let local = match &mut locals[mover] {
                Some(local) => local,
                unknown => {
                    unknown.insert(kernels.dense(&weights.region, biases, &turned(&channels.0, mover), HIDDEN_BOUNDS))
                }
            };
            for i in 0..HIDDEN {
                all_locals[i] += local[i];
            }
            for (sum, part) in board.iter_mut().zip(&channels.0) {
                *sum += (part + BOARD_DIVISOR / 2) >> BOARD_DIVISOR.ilog2();
            }
        }
        let mut inputs = [0; WIDTH + HIDDEN];
        inputs[..WIDTH].copy_from_slice(&turned(&board, mover));
        inputs[WIDTH..].copy_from_slice(&all_locals);
        *frame
            .context
            .insert(kernels.dense(&weights.context.0, &weights.context.1[mover], &inputs, HIDDEN_BOUNDS))
    }

    #[inline(always)]
    fn rank_eight(&self, eight: &mut [Candidate; 8], query: &[i16; WIDTH], recent: [Option<Point>; 2]) {
        let recency = &self.weights.recency;

        let bonus = |point: Point, age: usize| {
            recency[age][recent[age].map_or(0, |stone| point.index().wrapping_sub(stone.index()) % GRID)]
        };

        let mut sums = [self.accumulator.sum(eight[0].point); 8];
        for i in 1..8 {
            sums[i] = self.accumulator.sum(eight[i].point);
        }
        let mut logits = self.kernels.dots(sums, query);
        for product in &mut logits {
            *product = logit(*product);
        }
        for (candidate, logit) in eight.iter_mut().zip(logits) {
            candidate.logit += logit as i16 + bonus(candidate.point, 0) + bonus(candidate.point, 1);
        }
    }
}

impl<K: Kernels> Evaluator for Network<'_, K> {
    type Kernels = K;

    fn kernels(&self) -> K {
        self.kernels
    }

    fn value(&mut self, position: &Position) -> i32 {
        self.kernels.run(
            #[inline(always)]
            || {
                let context = self.context(position);
                let (Arranged { judgement, value, .. }, mover) = (self.weights, position.mover());
                let judgement = self
                    .kernels
                    .dense(&judgement.0, &judgement.1[mover], &context, HIDDEN_BOUNDS);
                let mut sum = value.1[mover];
                for (&input, &weight) in judgement.iter().zip(&value.0) {
                    sum = sum.wrapping_add(i32::from(input) * i32::from(weight));
                }
                sum / (DENSE_SCALE * PARAMETER_SCALE / VALUE_SCALE)
            },
        )
    }

    fn rank(&mut self, position: &Position, candidates: &mut [Candidate]) {
        self.kernels.run(
            #[inline(always)]
            || {
                let context = self.context(position);
                let (Arranged { policy, .. }, mover) = (self.weights, position.mover());
                let query = turned(
                    &self
                        .kernels
                        .dense(&policy.0, &policy.1[mover], &context, [i16::MIN, i16::MAX]),
                    mover,
                );
                let (eights, rest) = candidates.as_chunks_mut();
                for eight in eights {
                    self.rank_eight(eight, &query, position.recent());
                }
                if let Some(&filler) = rest.first() {
                    let mut eight = [filler; 8];
                    eight[..rest.len()].copy_from_slice(rest);
                    self.rank_eight(&mut eight, &query, position.recent());
                    rest.copy_from_slice(&eight[..rest.len()]);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::IteratorRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::eval::layout::PARAMETERS;
    use crate::eval::simd::Portable;
    use crate::random::Random;
    use crate::rules::testing::random_games;
    use crate::rules::{Game, Size};

    fn random_weights(rng: &mut Random, largest: i16) -> Parameters {
        Parameters::new((0..PARAMETERS).map(|_| rng.random_range(-largest..=largest)).collect())
    }

    fn outputs(network: &mut impl Evaluator, position: &Position, points: &[Point]) -> (i32, Vec<i16>) {
        let mut candidates: Vec<_> = points.iter().map(|&point| Candidate { point, logit: 0 }).collect();
        network.rank(position, &mut candidates);
        (
            network.value(position),
            candidates.iter().map(|candidate| candidate.logit).collect(),
        )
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
        agrees_with_portable_code(Portable);
        #[cfg(target_arch = "x86_64")]
        {
            crate::eval::simd::Avx2::detect()
                .into_iter()
                .for_each(agrees_with_portable_code);
            crate::eval::simd::Avx512::detect()
                .into_iter()
                .for_each(agrees_with_portable_code);
        }
    }

    fn agrees_with_portable_code(kernels: impl Kernels) {
        let mut rng = Random::seed_from_u64(5);
        for largest in [600, i16::MAX] {
            let weights = random_weights(&mut rng, largest);
            for game in random_games(5, 25).take(15) {
                let mut position = Position::new(&game);
                let mut network = Network::new(kernels, &weights, &position);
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
                        let mut portable = Network::new(Portable, &weights, &fresh);
                        assert_eq!(
                            outputs(&mut network, &position, &points),
                            outputs(&mut portable, &fresh, &turned)
                        );
                    }
                }
            }
        }
    }
}
