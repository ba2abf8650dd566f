//! Elo and the sequential test, from pairs of games.
//!
//! The two games of an opening are not independent: a lopsided opening gives each engine one win.
//! So the unit is the pair, with its five possible results (the "pentanomial" model).

use std::fmt;

use super::rating::{Elo, Z_95};

/// How many pairs of games gave the first engine 0, 0.5, 1, 1.5 and 2 points.
///
/// The two games of a pair are played from one opening, with each colour once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pairs(pub [u64; 5]);

/// The score for each game of those pairs.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl Pairs {
    /// The number of pairs.
    #[must_use]
    pub fn count(self) -> u64 {
        self.0.iter().sum()
    }

    /// The first engine's share of the points. `None` before the first pair.
    pub(crate) fn score(self) -> Option<f64> {
        (self.count() > 0).then(|| self.average(|score| score))
    }

    /// How much stronger the first engine is, which is infinite after a clean sweep. `None` before
    /// the first pair.
    #[must_use]
    pub fn elo(self) -> Option<Elo> {
        let mean = self.score()?;
        let count = self.count() as f64;
        let interval = if self.0.contains(&self.count()) {
            // With no variance to go by, any other result may still have this much probability.
            let unseen = 1.0 - 0.025f64.powf(1.0 / count);
            [mean * (1.0 - unseen), mean + (1.0 - mean) * unseen]
        } else {
            let variance = self.average(|score| (score - mean).powi(2));
            let margin = Z_95 * (variance / count).sqrt();
            [mean - margin, mean + margin]
        };
        Some(Elo {
            estimate: elo_of(mean),
            interval: interval.map(elo_of),
        })
    }

    fn average(self, of: impl Fn(f64) -> f64) -> f64 {
        let sum: f64 = self.0.iter().zip(SCORES).map(|(&n, score)| n as f64 * of(score)).sum();
        sum / self.count() as f64
    }

    /// The log-likelihood, up to a constant, of the likeliest distribution that has this Elo.
    fn log_likelihood(self, elo: f64) -> f64 {
        let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        // A result not seen yet must stay possible.
        let counts = self.0.map(|n| (n as f64).max(1e-3));
        let terms = || counts.into_iter().zip(SCORES.map(|score| score - mean));
        // That distribution is proportional to n / (1 + tilt x gap), for the tilt that gives it the mean.
        let mut low = -1.0 / (1.0 - mean);
        let mut high = 1.0 / mean;
        for _ in 0..60 {
            let tilt = f64::midpoint(low, high);
            let excess: f64 = terms().map(|(n, gap)| n * gap / (1.0 + tilt * gap)).sum();
            if excess > 0.0 {
                low = tilt;
            } else {
                high = tilt;
            }
        }
        let tilt = f64::midpoint(low, high);
        -terms().map(|(n, gap)| n * (tilt * gap).ln_1p()).sum::<f64>()
    }
}

/// A generalised sequential probability ratio test between two Elo differences, with a 5% chance
/// of either error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt([f64; 2]);

/// The answer of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The smaller difference.
    H0,
    /// The greater difference.
    H1,
}

impl Sprt {
    /// The ratio that ends the test, either way: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_438_979;

    /// `None` unless both are from -1000 to 1000, and `elo0` is the smaller.
    #[must_use]
    pub fn new(elo0: f64, elo1: f64) -> Option<Self> {
        (-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0).then_some(Self([elo0, elo1]))
    }

    /// The two differences, the smaller first.
    #[must_use]
    pub fn elos(self) -> [f64; 2] {
        self.0
    }

    /// The log-likelihood ratio in favour of the greater difference.
    #[must_use]
    pub fn ratio(self, pairs: Pairs) -> f64 {
        pairs.log_likelihood(self.0[1]) - pairs.log_likelihood(self.0[0])
    }

    /// The hypothesis accepted, once there is one.
    #[must_use]
    pub fn verdict(self, pairs: Pairs) -> Option<Hypothesis> {
        match self.ratio(pairs) {
            ratio if ratio >= Self::BOUND => Some(Hypothesis::H1),
            ratio if ratio <= -Self::BOUND => Some(Hypothesis::H0),
            _ => None,
        }
    }
}

impl fmt::Display for Hypothesis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::H0 => "H0",
            Self::H1 => "H1",
        })
    }
}

/// The expected values come from SciPy: `stats.norm` for the intervals, and a constrained
/// maximisation of the multinomial likelihood for the ratios.
#[cfg(test)]
#[allow(clippy::doc_markdown)]
mod tests {
    use super::*;

    #[test]
    fn elo_and_its_interval() {
        let Elo { estimate, interval } = Pairs([10, 25, 80, 45, 20]).elo().unwrap();
        for (got, expected) in [estimate, interval[0], interval[1]]
            .into_iter()
            .zip([38.764, 13.154, 64.801])
        {
            assert!((got - expected).abs() < 0.01, "{got}");
        }
        assert!(Pairs::default().elo().is_none());
    }

    #[test]
    fn equal_pairs_do_not_make_the_result_certain() {
        let [low, high] = Pairs([0, 0, 10, 0, 0]).elo().unwrap().interval;
        assert!(low < -100.0 && high > 100.0);
        assert!(Pairs([0, 0, 0, 0, 10]).elo().unwrap().interval[0].is_finite());
        assert_eq!(Sprt::new(0.0, 10.0).unwrap().verdict(Pairs([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn likelihood_ratios() {
        for (pairs, bounds, expected, verdict) in [
            ([10, 25, 80, 45, 20], [0.0, 10.0], 1.8855, None),
            ([120, 400, 1000, 480, 160], [0.0, 5.0], 4.0104, Some(Hypothesis::H1)),
            ([90, 60, 300, 50, 50], [-5.0, 5.0], -4.2628, Some(Hypothesis::H0)),
        ] {
            assert!((Sprt(bounds).ratio(Pairs(pairs)) - expected).abs() < 0.002, "{pairs:?}");
            assert_eq!(Sprt(bounds).verdict(Pairs(pairs)), verdict);
        }
    }
}
