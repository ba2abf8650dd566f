//! The loss and the gradient on a batch of games.

use super::blocks::{Block, Blocks};
use super::floats::{add_scaled, dot};
use super::heads::{Activations, Outputs};
use super::loss::Loss;
use super::points::Points;
use super::rows::Rows;
use crate::engine::eval::features::bearing;
use crate::engine::eval::layout::{self, PARAMETERS, RECENCY, WIDTH};
use crate::engine::eval::{Kernels, UpdateStack, with_best_kernels};
use crate::engine::threats::Position;
use crate::rules::{Game, Point, Rule};
use crate::train::game_record::GameRecord;
use crate::train::targets::{Target, Targets};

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
    pub(super) rows: Rows,
}

impl Learner {
    pub fn new() -> Self {
        Self {
            gradient: vec![0.0; PARAMETERS],
            rows: Rows::new(),
        }
    }

    /// The loss on `games`, which are all of this `rule`.
    pub fn run(&mut self, parameters: &[f32], rule: Rule, games: &[GameRecord], targets: Targets, mode: Mode) -> Loss {
        let mut loss = Loss::default();
        let mut blocks = Blocks::default();
        with_best_kernels!(kernels => {
            for record in games {
                let game = Game::from_moves(rule, record.size, &record.main.stones).expect("shards are checked");
                let mut position = Position::new(&game);
                let mut points = Points::new(&mut self.rows, parameters, rule, record.size);
                let mut updates = kernels.run(#[inline(always)] || UpdateStack::start(&position, &mut points));
                targets.walk(record, &mut position, &mut |position, target| kernels.run(#[inline(always)] || {
                    updates.follow(position, &mut points);
                    let block = blocks.get(layout::head(rule, record.size, position.mover()), parameters);
                    learn(block, &mut points, position, target, mode, &mut loss);
                }));
                kernels.run(#[inline(always)] || points.finish());
            }
            kernels.run(#[inline(always)] || self.rows.unfold(rule, &mut self.gradient));
        });
        blocks.unfold(&mut self.gradient);
        loss
    }
}

/// The dense layers' work, and the logits of the moves that the search would generate.
#[inline(always)]
pub(super) fn forward(block: &Block, points: &Points, position: &Position) -> (Activations, Vec<(Point, f32)>) {
    let activations = Activations::forward(block, position.mover(), points.pooled());
    let candidates = match position.defences() {
        Some(defences) => defences.points,
        None => position.near_points(),
    };
    let mut logits: Vec<_> = candidates.iter().map(|point| (point, 0.0)).collect();
    for (point, logit) in &mut logits {
        let [last, before] = recency(position, *point);
        *logit = dot(&points.channels(*point), &activations.outputs.query) + block.values[last] + block.values[before];
    }
    (activations, logits)
}

/// Adds one position to the `loss`, and in learning to the gradients.
#[inline(always)]
fn learn(block: &mut Block, points: &mut Points, position: &Position, target: &Target, mode: Mode, loss: &mut Loss) {
    let (activations, mut logits) = forward(block, points, position);
    let outputs = &activations.outputs;
    let [downside, upside] = loss.of_risk(outputs, target);
    let mut errors = Outputs {
        value: loss.of_value(outputs.value, target.value),
        draw: loss.of_draw(outputs.draw, target),
        downside,
        upside,
        query: [0.0; WIDTH],
    };
    loss.of_policy(&mut logits, target.best);
    if mode == Mode::Measure {
        return;
    }
    for (point, error) in logits {
        add_scaled(&mut errors.query, error, &points.channels(point));
        let mut of_point = [0.0; WIDTH];
        add_scaled(&mut of_point, error, &outputs.query);
        points.back(point, of_point);
        for index in recency(position, point) {
            block.gradient[index] += error;
        }
    }
    points.back_pooled(&activations.back(block, &errors));
}

/// The parameters of a block that a move's bearings to the last two stones select.
#[inline(always)]
fn recency(position: &Position, point: Point) -> [usize; 2] {
    let [last, before] = position.recent();
    [RECENCY[0] + bearing(point, last), RECENCY[1] + bearing(point, before)]
}
