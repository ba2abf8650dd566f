//! The network in floating point, with its gradient.

use std::array;
use std::ops::AddAssign;

use super::sample::Sample;
use crate::eval::features::{REGION_KINDS, REGIONS, ROWS};
use crate::eval::layout::{
    self, CONTEXT, HIDDEN, JUDGEMENT, Layer, POLICY, RECENCY, REGION, VALUE, VIEW, WIDTH, turned,
};
use crate::eval::{Kernels, with_best_kernels};
use crate::rules::{Color, Rule};

const ROW_SCALE: f32 = layout::ROW_SCALE as f32;
const CHANNEL_CEILING: f32 = layout::CHANNEL_CEILING as f32 / ROW_SCALE;
const HIDDEN_CEILING: f32 = layout::HIDDEN_CEILING as f32 / layout::DENSE_SCALE as f32;
const REGION_SHARE: f32 = ROW_SCALE / layout::DENSE_SCALE as f32;
const BOARD_SHARE: f32 = 1.0 / layout::BOARD_DIVISOR as f32;
/// The weight of the policy's loss beside the value's.
const POLICY_WEIGHT: f32 = 0.3;

type Channels = [f32; WIDTH];

/// Channels that take no more cache lines than they must.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned(Channels);

/// Losses in nats, summed over samples.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
    pub samples: u64,
    pub moves: u64,
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
        self.samples += other.samples;
        self.moves += other.moves;
    }
}

/// What the dense layers made of one sample.
struct Pass {
    regions: [Channels; REGIONS],
    locals: [[f32; HIDDEN]; REGIONS],
    summary: [f32; WIDTH + HIDDEN],
    context: [f32; HIDDEN],
    judgement: [f32; HIDDEN],
    value: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Measure,
    /// Also adds to the gradient.
    Learn,
}

/// One thread's working memory.
pub struct Learner {
    /// The sum of the gradients since it was last cleared.
    pub gradient: Vec<f32>,
    /// Whether rows are rounded as the engine rounds them. The gradient ignores the rounding.
    rounds: bool,
    /// The rows that the batch uses, in the order of first use, with their values and gradients.
    used: Vec<u16>,
    slots: Vec<Option<u16>>,
    rows: Vec<Aligned>,
    row_gradients: Vec<Aligned>,
    /// For each spot of the current sample.
    channels: Vec<Channels>,
    logits: Vec<f32>,
}

impl Learner {
    pub fn new() -> Self {
        Self {
            gradient: vec![0.0; layout::PARAMETERS],
            rounds: true,
            used: Vec::new(),
            slots: vec![None; ROWS],
            rows: Vec::new(),
            row_gradients: Vec::new(),
            channels: Vec::new(),
            logits: Vec::new(),
        }
    }

    /// The loss on samples of one rule.
    pub fn run(&mut self, parameters: &[f32], rule: Rule, batch: &[Sample], mode: Mode) -> Loss {
        with_best_kernels!(kernels => kernels.run(
            #[inline(always)]
            || {
                let mut loss = Loss::default();
                self.fold_rows(parameters, rule, batch);
                for sample in batch {
                    let role = layout::role(rule, sample.mover);
                    let (pass, query) = self.forward(parameters, role, sample);
                    let value_error = self.measure(sample, pass.value, &mut loss);
                    if mode == Mode::Learn {
                        let regions = self.back_through_heads(parameters, role, sample, &pass, value_error);
                        self.back_to_rows(sample, &regions, &query);
                    }
                }
                if mode == Mode::Learn {
                    self.unfold_gradients(rule);
                }
                loss
            },
        ))
    }

    #[inline(always)]
    fn fold_rows(&mut self, parameters: &[f32], rule: Rule, batch: &[Sample]) {
        for row in self.used.drain(..) {
            self.slots[usize::from(row)] = None;
        }
        self.rows.clear();
        for &row in batch.iter().flat_map(|sample| &sample.rows) {
            if self.slots[usize::from(row)].is_none() {
                self.slots[usize::from(row)] = Some(self.used.len() as u16);
                self.used.push(row);
            }
        }
        for &row in &self.used {
            let mut folded = [0.0; WIDTH];
            for (viewer, half) in Color::BOTH.into_iter().zip(folded.as_chunks_mut::<VIEW>().0) {
                for vector in layout::vectors(row, rule, viewer) {
                    add_scaled(half, 1.0, part(parameters, vector * VIEW));
                }
            }
            if self.rounds {
                for value in &mut folded {
                    *value = ((*value * ROW_SCALE + 0.5).floor() / ROW_SCALE).clamp(-CHANNEL_CEILING, CHANNEL_CEILING);
                }
            }
            self.rows.push(Aligned(folded));
        }
        self.row_gradients.clear();
        self.row_gradients.resize(self.used.len(), Aligned([0.0; WIDTH]));
    }

    #[inline(always)]
    fn unfold_gradients(&mut self, rule: Rule) {
        for ((&row, Aligned(values)), Aligned(gradient)) in
            self.used.iter().zip(&self.rows).zip(&mut self.row_gradients)
        {
            for (gradient, &value) in gradient.iter_mut().zip(values) {
                // A row at its limit is not pushed further out.
                let is_stuck = value.abs() >= CHANNEL_CEILING && value * *gradient < 0.0;
                *gradient = if is_stuck { 0.0 } else { *gradient };
            }
            for (viewer, half) in Color::BOTH.into_iter().zip(gradient.as_chunks::<VIEW>().0) {
                for vector in layout::vectors(row, rule, viewer) {
                    add_scaled(part_mut(&mut self.gradient, vector * VIEW), 1.0, half);
                }
            }
        }
    }

    /// Where the sample's `index`th row lies in `table`. The tables are too large for the fast
    /// caches, so this also sends for a row that comes later.
    #[inline(always)]
    fn slot(&self, sample: &Sample, index: usize, table: &[Aligned]) -> usize {
        let slot = |row: u16| self.slots[usize::from(row)].map_or(0, usize::from);
        if let Some(&later) = sample.rows.get(index + 8) {
            table[slot(later)].0.iter().step_by(16).for_each(crate::prefetch::prefetch);
        }
        slot(sample.rows[index])
    }

    /// Fills in the spots' channels and logits. Returns the rest, and the policy's query.
    #[inline(always)]
    fn forward(&mut self, parameters: &[f32], role: usize, sample: &Sample) -> (Pass, Channels) {
        let mut regions = [[0.0; WIDTH]; REGIONS];
        let mut rows = 0..sample.rows.len();
        self.channels.clear();
        for spot in &sample.spots {
            let mut sum = [0.0; WIDTH];
            for index in rows.by_ref().take(spot.rows.into()) {
                add_scaled(&mut sum, 1.0, &self.rows[self.slot(sample, index, &self.rows)].0);
            }
            let channels = clipped_relu(sum, CHANNEL_CEILING);
            add_scaled(&mut regions[usize::from(spot.region)], REGION_SHARE, &channels);
            self.channels.push(channels);
        }

        let mut locals = [[0.0; HIDDEN]; REGIONS];
        let mut summary = [0.0; WIDTH + HIDDEN];
        for ((region, local), kind) in regions.iter_mut().zip(&mut locals).zip(REGION_KINDS) {
            *region = turned(region, sample.mover);
            *local = clipped_relu(dense(parameters, REGION, kind, region), HIDDEN_CEILING);
            add_scaled(part_mut(&mut summary, 0), BOARD_SHARE, region);
            add_scaled(part_mut(&mut summary, WIDTH), 1.0, local);
        }
        let context = clipped_relu(dense(parameters, CONTEXT, role, &summary), HIDDEN_CEILING);
        let judgement = clipped_relu(dense(parameters, JUDGEMENT, role, &context), HIDDEN_CEILING);
        let [value] = dense(parameters, VALUE, role, &judgement);

        let query = turned(&dense(parameters, POLICY, role, &context), sample.mover);
        self.logits.clear();
        for (spot, channels) in sample.spots.iter().zip(&self.channels) {
            self.logits.push(match spot.bearings {
                Some([a, b]) => {
                    dot(channels, &query)
                        + parameters[RECENCY[0] + usize::from(a)]
                        + parameters[RECENCY[1] + usize::from(b)]
                }
                None => f32::NEG_INFINITY,
            });
        }
        (Pass { regions, locals, summary, context, judgement, value }, query)
    }

    /// Adds the sample's cross-entropies to `loss`. Returns the gradient of the value, and turns
    /// the logits into their gradients.
    #[inline(always)]
    fn measure(&mut self, sample: &Sample, value: f32, loss: &mut Loss) -> f32 {
        loss.samples += 1;
        loss.value += f64::from(value.max(0.0) + (-value.abs()).exp().ln_1p() - sample.value * value);
        if sample.policy.is_empty() {
            self.logits.fill(0.0);
        } else {
            let top = self.logits.iter().copied().fold(f32::MIN, f32::max);
            let shortfall: f32 = sample.policy.iter().map(|&(spot, share)| share * (top - self.logits[spot])).sum();
            // The cut keeps the gradients clear of denormal numbers, which are slow.
            self.logits
                .iter_mut()
                .for_each(|logit| *logit = if *logit > top - 20.0 { (*logit - top).exp() } else { 0.0 });
            let total: f32 = self.logits.iter().sum();
            self.logits.iter_mut().for_each(|logit| *logit *= POLICY_WEIGHT / total);
            sample.policy.iter().for_each(|&(spot, share)| self.logits[spot] -= POLICY_WEIGHT * share);
            loss.moves += 1;
            loss.policy += f64::from(total.ln() + shortfall);
        }
        1.0 / (1.0 + (-value).exp()) - sample.value
    }

    /// Returns the gradient of a channel of any point in each region, with Black's view first.
    #[inline(always)]
    fn back_through_heads(
        &mut self,
        parameters: &[f32],
        role: usize,
        sample: &Sample,
        pass: &Pass,
        value: f32,
    ) -> [Channels; REGIONS] {
        let gradient = &mut self.gradient[..];
        let mut query = [0.0; WIDTH];
        for ((spot, channels), &error) in sample.spots.iter().zip(&self.channels).zip(&self.logits) {
            if let Some([a, b]) = spot.bearings {
                add_scaled(&mut query, error, channels);
                gradient[RECENCY[0] + usize::from(a)] += error;
                gradient[RECENCY[1] + usize::from(b)] += error;
            }
        }
        let judgement = back(parameters, gradient, VALUE, role, &pass.judgement, &[value]);
        let judgement = clipped_relu_back(judgement, &pass.judgement, HIDDEN_CEILING);
        let mut context = back(parameters, gradient, JUDGEMENT, role, &pass.context, &judgement);
        add_scaled(
            &mut context,
            1.0,
            &back(parameters, gradient, POLICY, role, &pass.context, &turned(&query, sample.mover)),
        );
        let summary = back(
            parameters,
            gradient,
            CONTEXT,
            role,
            &pass.summary,
            &clipped_relu_back(context, &pass.context, HIDDEN_CEILING),
        );
        let mut regions = [[0.0; WIDTH]; REGIONS];
        for (r, result) in regions.iter_mut().enumerate() {
            let local = clipped_relu_back(*part(&summary, WIDTH), &pass.locals[r], HIDDEN_CEILING);
            let mut region = back(parameters, gradient, REGION, REGION_KINDS[r], &pass.regions[r], &local);
            add_scaled(&mut region, BOARD_SHARE, part(&summary, 0));
            add_scaled(result, REGION_SHARE, &turned(&region, sample.mover));
        }
        regions
    }

    #[inline(always)]
    fn back_to_rows(&mut self, sample: &Sample, regions: &[Channels; REGIONS], query: &Channels) {
        let mut rows = 0..sample.rows.len();
        for (index, spot) in sample.spots.iter().enumerate() {
            let mut error = regions[usize::from(spot.region)];
            add_scaled(&mut error, self.logits[index], query);
            let error = clipped_relu_back(error, &self.channels[index], CHANNEL_CEILING);
            for index in rows.by_ref().take(spot.rows.into()) {
                let slot = self.slot(sample, index, &self.row_gradients);
                add_scaled(&mut self.row_gradients[slot].0, 1.0, &error);
            }
        }
    }
}

#[inline(always)]
fn part<const N: usize>(numbers: &[f32], start: usize) -> &[f32; N] {
    numbers[start..].first_chunk().expect("the layout keeps every part in bounds")
}

#[inline(always)]
fn part_mut<const N: usize>(numbers: &mut [f32], start: usize) -> &mut [f32; N] {
    numbers[start..].first_chunk_mut().expect("the layout keeps every part in bounds")
}

#[inline(always)]
fn add_scaled<const N: usize>(sum: &mut [f32; N], scale: f32, vector: &[f32; N]) {
    let vector = *vector;
    for i in 0..N {
        sum[i] += scale * vector[i];
    }
}

#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    // The compiler may not reorder a sum, so it is split into lanes by hand.
    let mut lanes = [0.0; 8];
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    for (a, b) in a.iter().zip(b) {
        for i in 0..8 {
            lanes[i] += a[i] * b[i];
        }
    }
    lanes[0] += a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f32>();
    let half: [f32; 4] = array::from_fn(|i| lanes[i] + lanes[i + 4]);
    (half[0] + half[2]) + (half[1] + half[3])
}

#[inline(always)]
fn clipped_relu<const N: usize>(mut sums: [f32; N], ceiling: f32) -> [f32; N] {
    for sum in &mut sums {
        *sum = sum.clamp(0.0, ceiling);
    }
    sums
}

/// The gradient before [`clipped_relu`], from the gradient after it and its outputs.
#[inline(always)]
fn clipped_relu_back<const N: usize>(mut errors: [f32; N], outputs: &[f32; N], ceiling: f32) -> [f32; N] {
    for i in 0..N {
        errors[i] = if outputs[i] > 0.0 && outputs[i] < ceiling { errors[i] } else { 0.0 };
    }
    errors
}

#[inline(always)]
fn dense<const IN: usize, const OUT: usize>(
    parameters: &[f32],
    layer: Layer<IN, OUT>,
    set: usize,
    inputs: &[f32; IN],
) -> [f32; OUT] {
    let mut outputs = *part(parameters, layer.biases(set));
    for (&input, weights) in inputs.iter().zip(parameters[layer.weights(0)..].as_chunks().0) {
        add_scaled(&mut outputs, input, weights);
    }
    outputs
}

/// Adds the layer's own gradient, and returns that of its inputs.
#[inline(always)]
fn back<const IN: usize, const OUT: usize>(
    parameters: &[f32],
    gradient: &mut [f32],
    layer: Layer<IN, OUT>,
    set: usize,
    inputs: &[f32; IN],
    errors: &[f32; OUT],
) -> [f32; IN] {
    add_scaled(part_mut(gradient, layer.biases(set)), 1.0, errors);
    let mut result = [0.0; IN];
    for i in 0..IN {
        add_scaled(part_mut(gradient, layer.weights(i)), inputs[i], errors);
        result[i] = dot(part(parameters, layer.weights(i)), errors);
    }
    result
}

#[cfg(test)]
mod tests;
