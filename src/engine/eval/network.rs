//! The learned evaluation, in integers. `docs/network.md` explains its design.

use super::accumulator::{Accumulator, Region};
use super::evaluator::{Candidate, Evaluator, Risk, VALUE_SCALE};
use super::head::{Biased, Head, Output};
use super::layout::{self, BOARD_DIVISOR, HIDDEN, HIDDEN_CEILING, WIDTH, turned};
use super::parameters::Parameters;
use super::simd::{Kernels, logit};
use super::update_stack::UpdateStack;
use crate::engine::threats::Position;
use crate::rules::{Color, GRID, Point};

const HIDDEN_BOUNDS: [i16; 2] = [0, HIDDEN_CEILING];
const NO_BOUNDS: [i16; 2] = [i16::MIN, i16::MAX];

pub(crate) struct Network<'a, K> {
    kernels: K,
    /// For each side to move.
    heads: [&'a Head; 2],
    knows_draws: bool,
    accumulator: Accumulator<'a, K>,
    updates: UpdateStack,
}

impl<'a, K: Kernels> Network<'a, K> {
    pub fn new(kernels: K, weights: &'a Parameters, position: &Position) -> Self {
        let rule = position.board().rule();
        let size = position.board().size();
        let mut accumulator = Accumulator::new(kernels, weights.rows(rule), size);
        let updates = kernels.run(
            #[inline(always)]
            || UpdateStack::start(position, &mut accumulator),
        );
        let heads = Color::BOTH.map(|mover| weights.head(layout::head(rule, size, mover)));
        Self {
            kernels,
            heads,
            knows_draws: weights.knows_draws,
            accumulator,
            updates,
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
        self.updates.follow(position, &mut self.accumulator);
        let kernels = self.kernels;
        let mover = position.mover();
        let head = self.heads[mover];
        let (frame, regions) = self.accumulator.current();
        if frame.has_context {
            return frame.context.0;
        }
        let mut stale = 0u32;
        for (index, &version) in frame.regions.iter().enumerate() {
            stale |= u32::from(!regions[usize::from(version)].has_locals[mover]) << index;
        }
        while stale != 0 {
            let index = stale.trailing_zeros() as usize;
            let region = &mut regions[usize::from(frame.regions[index])];
            let inputs = turned(&region.channels.0, mover);
            region.locals[mover].0 = kernels.dense(&head.region, &head.region_biases[index], &inputs, HIDDEN_BOUNDS);
            region.has_locals[mover] = true;
            stale &= stale - 1;
        }
        let mut board = [0; WIDTH];
        let mut all_locals = [0; HIDDEN];
        for &version in &frame.regions {
            let Region { channels, locals, .. } = &regions[usize::from(version)];
            for (sum, part) in all_locals.iter_mut().zip(&locals[mover].0) {
                *sum += part;
            }
            for (sum, part) in board.iter_mut().zip(&channels.0) {
                *sum += (part + BOARD_DIVISOR / 2) >> BOARD_DIVISOR.ilog2();
            }
        }
        let mut inputs = [0; WIDTH + HIDDEN];
        inputs[..WIDTH].copy_from_slice(&turned(&board, mover));
        inputs[WIDTH..].copy_from_slice(&all_locals);
        frame.context.0 = dense(kernels, &head.context, &inputs, HIDDEN_BOUNDS);
        frame.has_context = true;
        frame.context.0
    }

    #[inline(always)]
    fn rank_eight(&self, eight: &mut [Candidate; 8], query: &[i16; WIDTH], recency: [Recency; 2]) {
        let mut sums = [self.accumulator.sum(eight[0].point); 8];
        for i in 1..8 {
            sums[i] = self.accumulator.sum(eight[i].point);
        }
        let products = self.kernels.dots(sums, query);
        let mut logits = [0; 8];
        for i in 0..8 {
            logits[i] = logit(products[i]) as i16;
        }
        // This keeps the loop above in vectors, although the one below cannot be.
        let logits = std::hint::black_box(logits);
        for (candidate, logit) in eight.iter_mut().zip(logits) {
            candidate.logit += logit + recency[0].bonus(candidate.point) + recency[1].bonus(candidate.point);
        }
    }
}

/// What a move's logit gains from where it lies from one recent stone.
#[derive(Clone, Copy)]
struct Recency<'a> {
    bonuses: &'a [i16; GRID],
    stone: usize,
    /// Zero if there is no such stone, so that all points are alike.
    mask: usize,
}

impl<'a> Recency<'a> {
    #[inline(always)]
    fn new(bonuses: &'a [i16; GRID], stone: Option<Point>) -> Self {
        Self {
            bonuses,
            stone: stone.map_or(0, Point::index),
            mask: stone.map_or(0, |_| GRID - 1),
        }
    }

    #[inline(always)]
    fn bonus(self, point: Point) -> i16 {
        self.bonuses[point.index().wrapping_sub(self.stone) & self.mask]
    }
}

#[inline(always)]
fn dense<const PAIRS: usize, const OUT: usize>(
    kernels: impl Kernels,
    layer: &Biased<PAIRS, OUT>,
    inputs: &[i16],
    bounds: [i16; 2],
) -> [i16; OUT] {
    kernels.dense(&layer.weights, &layer.biases, inputs, bounds)
}

#[inline(always)]
fn side_of_risk(logit: i32) -> i32 {
    let steps = logit / (Output::SCALE / 100 * Risk::STEP);
    (steps * Risk::STEP).clamp(-Risk::GREATEST, Risk::GREATEST)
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
                let head = self.heads[position.mover()];
                let judgement = dense(self.kernels, &head.judgement, &context, HIDDEN_BOUNDS);
                head.value.logit(&judgement) / (Output::SCALE / VALUE_SCALE)
            },
        )
    }

    fn risk(&mut self, position: &Position) -> Risk {
        self.kernels.run(
            #[inline(always)]
            || {
                let context = self.context(position);
                let head = self.heads[position.mover()];
                Risk {
                    downside: side_of_risk(head.downside.logit(&context)),
                    upside: side_of_risk(head.upside.logit(&context)),
                }
            },
        )
    }

    fn draw_share(&mut self, position: &Position) -> Option<f64> {
        if !self.knows_draws {
            return None;
        }
        let context = self.context(position);
        let logit = f64::from(self.heads[position.mover()].draw.logit(&context)) / f64::from(Output::SCALE);
        Some(1.0 / (1.0 + (-logit).exp()))
    }

    fn rank(&mut self, position: &Position, candidates: &mut [Candidate]) {
        self.kernels.run(
            #[inline(always)]
            || {
                let context = self.context(position);
                let mover = position.mover();
                let head = self.heads[mover];
                let query = turned(&dense(self.kernels, &head.policy, &context, NO_BOUNDS), mover);
                let [last, before] = position.recent();
                let recency = [
                    Recency::new(&head.recency[0], last),
                    Recency::new(&head.recency[1], before),
                ];
                let (eights, rest) = candidates.as_chunks_mut();
                for eight in eights {
                    self.rank_eight(eight, &query, recency);
                }
                if let Some(&filler) = rest.first() {
                    let mut eight = [filler; 8];
                    eight[..rest.len()].copy_from_slice(rest);
                    self.rank_eight(&mut eight, &query, recency);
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
    use crate::engine::eval::layout::PARAMETERS;
    use crate::engine::eval::simd::Portable;
    use crate::engine::eval::{format_1, parameters};
    use crate::rules::testing::random_games;
    use crate::rules::{Game, Rule, Size, parse_moves};
    use crate::support::random::Random;

    fn random_weights(rng: &mut Random, largest: i16) -> Parameters {
        Parameters::new((0..PARAMETERS).map(|_| rng.random_range(-largest..=largest)).collect())
    }

    fn outputs(network: &mut impl Evaluator, position: &Position, points: &[Point]) -> (i32, Vec<i16>) {
        let logits = network.logits(position, points.iter().copied());
        (network.value(position), logits.iter().map(|c| c.logit).collect())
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

    /// The outputs are those of release 0.2.0 for the same file.
    #[test]
    fn weights_of_format_1_evaluate_as_they_did() {
        let list: Vec<i16> = (0..format_1::PARAMETERS as u64)
            .map(|i| (i * i % 1_009) as i16 - 480)
            .collect();
        let weights = Parameters::decode(&parameters::encode(1, &list)).unwrap();
        let points = parse_moves("h8i9g7j8f9").unwrap();
        let mut found = Vec::new();
        for (rule, side, stones) in [
            (Rule::Freestyle, 20, 3),
            (Rule::Renju, 15, 3),
            (Rule::Renju, 15, 4),
            (Rule::Caro, 15, 4),
        ] {
            let game = Game::from_moves(rule, Size::square(side).unwrap(), &points[..stones]).unwrap();
            let position = Position::new(&game);
            let mut network = Network::new(Portable, &weights, &position);
            assert_eq!(network.draw_share(&position), None);
            assert_eq!(network.risk(&position), Risk::default());
            let (value, logits) = outputs(&mut network, &position, &points[4..]);
            found.push((value, logits[0]));
        }
        assert_eq!(found, [(19, 102), (8, 22), (31, 65), (4, 90)]);
    }

    #[test]
    fn incremental_vector_code_equals_fresh_portable_code_on_the_turned_board() {
        agrees_with_portable_code(Portable);
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        agrees_with_portable_code(crate::engine::eval::simd::Neon);
        #[cfg(target_arch = "x86_64")]
        {
            crate::engine::eval::simd::Avx2::detect()
                .into_iter()
                .for_each(agrees_with_portable_code);
            crate::engine::eval::simd::Avx512::detect()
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
