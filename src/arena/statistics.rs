//! Elo and its interval, from pairs of games.
//!
//! The two games of an opening are not independent: a lopsided opening gives each engine one win.
//! So the unit is the pair, with its five possible results (the "pentanomial" model).

use super::rating::{Elo, Z_95};

/// How many pairs of games gave the first engine 0, 0.5, 1, 1.5 and 2 points.
///
/// The two games of a pair are played from one opening, with each colour once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

/// The score for each game of those pairs.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// Each end of an interval is found as if this much of a pair had gone wholly its way, since a result that has not been
/// seen may still be likely. For mere wins and losses, Jeffreys's interval adds as much, and Clopper and Pearson's one.
const UNSEEN_PAIR: f64 = 0.5;

impl Pairs {
    /// The number of pairs.
    #[must_use]
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The first engine's share of the points. `None` before the first pair.
    pub(crate) fn score(self) -> Option<f64> {
        (self.count() > 0).then(|| self.sample().mean())
    }

    /// How much stronger the first engine is, which is infinite after a clean sweep. A better result never lowers
    /// either end of the interval. `None` before the first pair.
    #[must_use]
    pub fn elo(self) -> Option<Elo> {
        let score = self.score()?;
        let mut opponents = self.sample();
        opponents.0.reverse();
        Some(Elo {
            estimate: elo_of(score),
            interval: [elo_of(self.sample().lowest_mean()), -elo_of(opponents.lowest_mean())],
        })
    }

    /// The log-likelihood, up to a constant, of the likeliest distribution that has this Elo.
    pub(super) fn log_likelihood(self, elo: f64) -> f64 {
        let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        // A result not seen yet must stay possible.
        let sample = Sample(self.sample().0.map(|count| count.max(1e-3)));
        let tilt = sample.tilt(mean);
        -sample.sum(|score| (tilt * (score - mean)).ln_1p())
    }

    fn sample(self) -> Sample {
        Sample(self.0.map(|count| count as f64))
    }
}

fn elo_of(score: f64) -> f64 {
    400.0 * (score / (1.0 - score)).log10()
}

/// Counts of pairs that need not be whole.
#[derive(Clone, Copy)]
struct Sample([f64; 5]);

impl Sample {
    fn sum(self, of: impl Fn(f64) -> f64) -> f64 {
        let seen = self.0.into_iter().zip(SCORES).filter(|&(count, _)| count > 0.0);
        seen.map(|(count, score)| count * of(score)).sum()
    }

    fn mean(self) -> f64 {
        self.sum(|score| score) / self.sum(|_| 1.0)
    }

    /// The likeliest distribution with this `mean` is proportional to count / (1 + tilt x (score - mean)).
    fn tilt(self, mean: f64) -> f64 {
        bisect([-1.0 / (1.0 - mean), 1.0 / mean], |tilt| {
            self.sum(|score| (score - mean) / (1.0 + tilt * (score - mean))) > 0.0
        })
    }

    /// The lower end of the 95% interval: the 2.5% quantile of the mean, if the chances of the five results have the
    /// Dirichlet distribution of their counts.
    fn lowest_mean(mut self) -> f64 {
        self.0[0] += UNSEEN_PAIR;
        if self.mean() == 0.0 {
            return 0.0;
        }
        bisect([0.0, self.mean()], |mean| self.deviations_above(mean) > Z_95)
    }

    /// How far the sample lies above `mean`, as a standard normal deviate. This is the saddlepoint approximation r*,
    /// which unlike the normal one holds for a few pairs and for skewed ones.
    fn deviations_above(self, mean: f64) -> f64 {
        let tilt = self.tilt(mean);
        let root = (2.0 * self.sum(|score| (tilt * (score - mean)).ln_1p())).sqrt();
        let information = self.sum(|score| ((score - mean) / (1.0 + tilt * (score - mean))).powi(2));
        root + (tilt * information.sqrt() / root).ln() / root
    }
}

/// The number in a range below which `is_too_low` holds.
fn bisect([mut low, mut high]: [f64; 2], is_too_low: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..40 {
        let middle = f64::midpoint(low, high);
        if is_too_low(middle) {
            low = middle;
        } else {
            high = middle;
        }
    }
    f64::midpoint(low, high)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::support::random::Random;

    fn interval(pairs: [u64; 5]) -> [f64; 2] {
        Pairs(pairs).elo().unwrap().interval
    }

    #[test]
    fn with_many_pairs_the_interval_is_the_normal_one() {
        let Elo { estimate, interval } = Pairs([1000, 2500, 8000, 4500, 2000]).elo().unwrap();
        // The mean is 5/9, and its standard error 0.001856.
        for (got, expected) in [(estimate, 38.76), (interval[0], 36.21), (interval[1], 41.33)] {
            assert!((got - expected).abs() < 0.05, "{got}");
        }
        assert!(Pairs::default().elo().is_none());
    }

    #[test]
    fn equal_pairs_do_not_make_the_result_certain() {
        let [low, high] = interval([0, 0, 10, 0, 0]);
        assert!(low < -50.0 && high > 50.0);
    }

    #[test]
    fn ten_to_none_says_more_than_nine_to_one() {
        let [sweep, one_loss] = [interval([0, 0, 0, 0, 5]), interval([0, 0, 1, 0, 4])];
        assert!(sweep[0] > one_loss[0] && sweep[0] > 0.0 && sweep[0] < 100.0);
        assert!(sweep[1].is_infinite() && one_loss[1].is_finite());
    }

    #[test]
    fn a_better_result_raises_both_ends() {
        let mut rng = Random::seed_from_u64(1);
        for count in [1, 2, 3, 5, 10, 30, 100] {
            for _ in 0..3 {
                // From a clean loss to a clean sweep, by half a point at a time.
                let mut pairs = [count, 0, 0, 0, 0];
                let mut before = interval(pairs);
                while pairs[4] < count {
                    let kind = rng.random_range(0..4);
                    if pairs[kind] > 0 {
                        pairs[kind] -= 1;
                        pairs[kind + 1] += 1;
                        let Elo { estimate, interval } = Pairs(pairs).elo().unwrap();
                        assert!(interval[0] > before[0] && interval[1] > before[1], "{pairs:?}");
                        assert!(interval[0] < estimate && estimate <= interval[1], "{pairs:?}");
                        before = interval;
                    }
                }
            }
        }
    }

    #[test]
    fn the_interval_holds_the_true_difference_at_any_score() {
        const MATCHES: usize = 2_000;
        let mut rng = Random::seed_from_u64(1);
        let mut known = HashMap::new();
        for count in [2, 5, 10, 30] {
            for score in [0.5, 0.65, 0.8, 0.9, 0.97] {
                for draws in [0.0, 0.8 * (1.0 - score)] {
                    let mut half_points = || match rng.random::<f64>() {
                        luck if luck < draws => 1,
                        luck if luck < score + draws / 2.0 => 2,
                        _ => 0,
                    };
                    let mut held = 0;
                    for _ in 0..MATCHES {
                        let mut pairs = [0; 5];
                        for _ in 0..count {
                            pairs[half_points() + half_points()] += 1;
                        }
                        let [low, high] = *known.entry(pairs).or_insert_with(|| interval(pairs));
                        held += usize::from((low..=high).contains(&elo_of(score)));
                    }
                    // 95%, less two standard errors of this count.
                    assert!(100 * held >= 94 * MATCHES, "{held}: {count} pairs at {score}");
                }
            }
        }
    }
}
