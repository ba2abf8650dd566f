//! The loss and the gradient on a batch of games.

use super::floats::{add_scaled, dot};
use super::heads::Heads;
use super::loss::Loss;
use super::points::Points;
use super::rows::Rows;
use crate::eval::features::bearing;
use crate::eval::layout::{PARAMETERS, RECENCY, WIDTH};
use crate::eval::{Kernels, Trail, with_best_kernels};
use crate::rules::{Game, Point, Rule};
use crate::threats::Position;
use crate::train::episode::Episode;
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
    pub fn run(&mut self, parameters: &[f32], rule: Rule, games: &[Episode], targets: Targets, mode: Mode) -> Loss {
        let mut loss = Loss::default();
        with_best_kernels!(kernels => {
            for episode in games {
                let game = Game::from_moves(rule, episode.size, &episode.main.stones).expect("shards are checked");
                let mut position = Position::new(&game);
                let mut points = Points::new(&mut self.rows, parameters, rule, episode.size);
                let mut trail = kernels.run(#[inline(always)] || Trail::start(&position, &mut points));
                targets.walk(episode, &mut position, &mut |position, target| kernels.run(#[inline(always)] || {
                    trail.follow(position, &mut points);
                    let gradient = (mode == Mode::Learn).then_some(&mut self.gradient[..]);
                    learn(parameters, gradient, &mut points, position, target, &mut loss);
                }));
                kernels.run(#[inline(always)] || {
                    trail.follow(&position, &mut points);
                    points.finish(&position);
                });
            }
            kernels.run(#[inline(always)] || self.rows.unfold(rule, &mut self.gradient));
        });
        loss
    }
}

/// The dense layers' outputs, and the logits of the moves that the search would generate.
#[inline(always)]
pub(super) fn forward(parameters: &[f32], points: &Points, position: &Position) -> (Heads, Vec<(Point, f32)>) {
    let heads = Heads::forward(parameters, position.board().rule(), position.mover(), &points.pooled());
    let candidates = position
        .defences()
        .map_or_else(|| position.near_points(), |defences| defences.points);
    let mut logits = Vec::new();
    candidates.extend_with(&mut logits, |point| (point, 0.0));
    for (point, logit) in &mut logits {
        let [last, before] = recency(position, *point);
        *logit = dot(&points.channels(*point), &heads.query) + parameters[last] + parameters[before];
    }
    (heads, logits)
}

/// Adds one position to the `loss`, and to the `gradient` if there is one.
#[inline(always)]
fn learn(
    parameters: &[f32],
    gradient: Option<&mut [f32]>,
    points: &mut Points,
    position: &Position,
    target: &Target,
    loss: &mut Loss,
) {
    let (heads, mut logits) = forward(parameters, points, position);
    let value = loss.of_value(heads.value, target.value);
    loss.of_policy(&mut logits, target.best);
    let Some(gradient) = gradient else { return };
    let mut query = [0.0; WIDTH];
    for (point, error) in logits {
        add_scaled(&mut query, error, &points.channels(point));
        let mut errors = [0.0; WIDTH];
        add_scaled(&mut errors, error, &heads.query);
        points.back(point, errors);
        for index in recency(position, point) {
            gradient[index] += error;
        }
    }
    points.back_pooled(&heads.back(parameters, gradient, value, &query));
}

/// The parameters that a move's bearings to the last two stones select.
#[inline(always)]
fn recency(position: &Position, point: Point) -> [usize; 2] {
    let [last, before] = position.recent();
    [RECENCY[0] + bearing(point, last), RECENCY[1] + bearing(point, before)]
}
