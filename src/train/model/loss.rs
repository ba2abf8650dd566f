//! The cross-entropies of the value and the policy.

use std::fmt;
use std::ops::AddAssign;

use crate::rules::Point;

/// The weight of the policy's loss beside the value's.
pub const POLICY_WEIGHT: f32 = 0.3;

/// Losses in nats, summed over positions.
#[derive(Clone, Copy, Default)]
pub struct Loss {
    pub value: f64,
    pub policy: f64,
    pub positions: u64,
    /// How many of the positions had a move to learn.
    moves: u64,
}

impl Loss {
    /// Adds the loss of a value's `logit`, and returns its gradient.
    pub fn of_value(&mut self, logit: f32, target: f32) -> f32 {
        self.positions += 1;
        self.value += f64::from(logit.max(0.0) + (-logit.abs()).exp().ln_1p() - target * logit);
        1.0 / (1.0 + (-logit).exp()) - target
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
        self.policy += f64::from(total.ln() + shortfall);
    }
}

impl AddAssign for Loss {
    fn add_assign(&mut self, other: Self) {
        self.value += other.value;
        self.policy += other.policy;
        self.positions += other.positions;
        self.moves += other.moves;
    }
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.positions == 0 {
            return f.write_str("no samples");
        }
        let (value, policy) = (
            self.value / self.positions as f64,
            self.policy / self.moves.max(1) as f64,
        );
        write!(f, "value loss {value:.4}, policy loss {policy:.4}")
    }
}
