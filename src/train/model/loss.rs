//! The cross-entropies of the value, the policy, the draw share and the risk.

use std::fmt;
use std::iter::Sum;
use std::ops::AddAssign;

use super::heads::Outputs;
use crate::rules::Point;
use crate::train::targets::Target;

/// The weights of the other losses beside the value's.
pub const POLICY_WEIGHT: f32 = 0.05;
pub const DRAW_WEIGHT: f32 = 0.05;
pub const RISK_WEIGHT: f32 = 0.1;

/// How far below the value's logit a search's result counts for the downside, and how far above for the upside.
const FAR_BELOW: f32 = 0.85;
const FAR_ABOVE: f32 = 1.25;
/// The logits of how often each happens in a search's leaves, from which the risk counts.
const USUAL_DOWNSIDE: f32 = -2.5;
const USUAL_UPSIDE: f32 = -1.6;

/// Losses in nats, summed over positions.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
    pub draw: f64,
    pub risk: f64,
    /// The squared errors in the chance of winning.
    squares: f64,
    pub positions: u64,
    /// How many of the positions had a move to learn, and in how many the policy ranked it first.
    moves: u64,
    hits: u64,
}

fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn cross_entropy(logit: f32, target: f32) -> f64 {
    f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit)
}

impl Loss {
    /// The root mean square of the error in the chance of winning.
    pub fn value_error(&self) -> f64 {
        (self.squares / self.positions.max(1) as f64).sqrt()
    }

    /// The share of the moves to learn that the policy ranked first.
    pub fn hit_rate(&self) -> f64 {
        self.hits as f64 / self.moves.max(1) as f64
    }

    /// Adds the loss of a value's `logit`, and returns its gradient.
    pub fn of_value(&mut self, logit: f32, target: f32) -> f32 {
        let error = sigmoid(logit) - target;
        self.positions += 1;
        self.value += cross_entropy(logit, target);
        self.squares += f64::from(error * error);
        error
    }

    /// Adds the losses of the downside and the upside, and returns their gradients.
    pub fn of_risk(&mut self, outputs: &Outputs, target: &Target) -> [f32; 2] {
        let Some(searched) = target.as_leaf else {
            return [0.0; 2];
        };
        let fell = searched < sigmoid(outputs.value - FAR_BELOW);
        let rose = searched > sigmoid(outputs.value + FAR_ABOVE);
        [
            (outputs.downside + USUAL_DOWNSIDE, fell),
            (outputs.upside + USUAL_UPSIDE, rose),
        ]
        .map(|(logit, happened)| {
            self.risk += cross_entropy(logit, f32::from(happened));
            RISK_WEIGHT * (sigmoid(logit) - f32::from(happened))
        })
    }

    /// Adds the loss of a draw share's `logit`, and returns its gradient.
    pub fn of_draw(&mut self, logit: f32, target: &Target) -> f32 {
        /// Keeps the logarithms finite.
        const SLACK: f32 = 1e-4;
        let Some(is_drawn) = target.is_drawn else { return 0.0 };
        let share = sigmoid(logit);
        if is_drawn {
            self.draw -= f64::from((share + SLACK).ln());
            return DRAW_WEIGHT * (share - 1.0);
        }
        let draw_chance = share * 2.0 * target.value.min(1.0 - target.value);
        let decisive = 1.0 - draw_chance + SLACK;
        self.draw -= f64::from(decisive.ln());
        DRAW_WEIGHT * draw_chance * (1.0 - share) / decisive
    }

    /// Adds the loss of the `logits` of the candidates, and turns them into their gradients.
    pub fn of_policy(&mut self, logits: &mut Vec<(Point, f32)>, best: Option<Point>) {
        let Some(best) = logits.iter().position(|candidate| Some(candidate.0) == best) else {
            return logits.clear();
        };
        let top = logits.iter().map(|candidate| candidate.1).fold(f32::MIN, f32::max);
        let shortfall = top - logits[best].1;
        let mut total = 0.0;
        for (_, logit) in logits.iter_mut() {
            // The cut keeps the gradients clear of denormal numbers, which are slow.
            *logit = if *logit > top - 20.0 { (*logit - top).exp() } else { 0.0 };
            total += *logit;
        }
        for (_, logit) in logits.iter_mut() {
            *logit *= POLICY_WEIGHT / total;
        }
        logits[best].1 -= POLICY_WEIGHT;
        self.moves += 1;
        self.hits += u64::from(shortfall <= 0.0);
        self.policy += f64::from(total.ln() + shortfall);
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
        self.positions += other.positions;
        self.draw += other.draw;
        self.risk += other.risk;
        self.squares += other.squares;
        self.moves += other.moves;
        self.hits += other.hits;
    }
}

impl Sum for Loss {
    fn sum<I: Iterator<Item = Self>>(losses: I) -> Self {
        let mut total = Self::default();
        losses.for_each(|loss| total += loss);
        total
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.positions == 0 {
            return f.write_str("no samples");
        }
        let value = self.value / self.positions as f64;
        let policy = self.policy / self.moves.max(1) as f64;
        write!(f, "value loss {value:.4}, policy loss {policy:.4}")
    }
}
