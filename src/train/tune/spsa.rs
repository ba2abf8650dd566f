//! Simultaneous perturbation stochastic approximation (SPSA).
//!
//! Each trial moves every value a step up or down at random, and plays that against its mirror
//! image. The values then drift towards the winner.

use rand::RngExt;
use serde::{Deserialize, Serialize};

use crate::support::random::Random;

/// The trials after which the rate has fallen to a half. That suits steps that cost some 3 Elo each.
const HALF_LIFE: f64 = 600.0;

/// One constant being tuned.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Axis {
    pub name: String,
    pub start: i32,
    pub range: [i32; 2],
    pub step: i32,
    pub value: f64,
    /// The sum of the results, seen from the side that had the higher value.
    pub lead: f64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Spsa {
    pub axes: Vec<Axis>,
    /// The share of a step by which a result of one moves a value, at the start.
    pub rate: f64,
    pub trials: u64,
    /// The sum of the squares of the results.
    pub squares: f64,
}

/// The values of two sides, and for each axis 1 if the first side's is higher and -1 if not.
pub struct Trial {
    pub sides: [Vec<i32>; 2],
    signs: Vec<f64>,
}

impl Axis {
    fn within_range(&self, value: f64) -> f64 {
        value.clamp(self.range[0].into(), self.range[1].into())
    }
}

impl Spsa {
    pub fn trial(&self, rng: &mut Random) -> Trial {
        let signs: Vec<f64> = self
            .axes
            .iter()
            .map(|_| if rng.random() { 1.0 } else { -1.0 })
            .collect();
        let side = |side: f64| {
            let value =
                |(axis, sign): (&Axis, &f64)| axis.within_range(axis.value + side * sign * f64::from(axis.step));
            self.axes
                .iter()
                .zip(&signs)
                .map(|pair| value(pair).round() as i32)
                .collect()
        };
        Trial {
            sides: [side(1.0), side(-1.0)],
            signs,
        }
    }

    /// Takes in a trial's `result`: the first side's wins less its losses.
    pub fn learn(&mut self, trial: &Trial, result: f64) {
        let rate = self.rate / (1.0 + self.trials as f64 / HALF_LIFE);
        for (axis, sign) in self.axes.iter_mut().zip(&trial.signs) {
            axis.value = axis.within_range(axis.value + rate * result * sign * f64::from(axis.step));
            axis.lead += result * sign;
        }
        self.trials += 1;
        self.squares += result * result;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn it_finds_the_optimum_of_a_noisy_function() {
        // The last optimum lies outside the range.
        let (optima, steps) = ([30.0, -200.0, 7.0, 900.0], [10, 50, 3, 100]);
        let axis = |step| Axis {
            name: String::new(),
            start: 0,
            range: [-500, 500],
            step,
            value: 0.0,
            lead: 0.0,
        };
        let mut spsa = Spsa {
            axes: steps.map(axis).to_vec(),
            rate: 0.03,
            trials: 0,
            squares: 0.0,
        };
        let elo = |values: &[i32]| -> f64 {
            (0..4)
                .map(|i| -4.0 * ((f64::from(values[i]) - optima[i]) / f64::from(steps[i])).powi(2))
                .sum()
        };
        let mut rng = Random::seed_from_u64(3);
        for _ in 0..10_000 {
            let trial = spsa.trial(&mut rng);
            let chance = 1.0 / (1.0 + 10f64.powf((elo(&trial.sides[1]) - elo(&trial.sides[0])) / 400.0));
            let result = (0..2).map(|_| if rng.random_bool(chance) { 1.0 } else { -1.0 }).sum();
            spsa.learn(&trial, result);
        }
        for (axis, optimum) in spsa.axes.iter().zip(optima) {
            assert!(
                (axis.value - axis.within_range(optimum)).abs() < 0.5 * f64::from(axis.step),
                "{axis:?}"
            );
        }
    }
}
