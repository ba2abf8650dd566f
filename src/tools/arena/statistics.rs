//! Elo and the sequential test, from pairs of games.
//!
//! The two games of an opening are not independent: a lopsided opening gives each engine one win.
//! So the unit is the pair, with its five possible results (the "pentanomial" model).

use std::str::FromStr;

use anyhow::{Context, Result};

/// How many pairs gave the first engine 0, 0.5, 1, 1.5 and 2 points.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pairs(pub [u64; 5]);

/// The score for each game of those pairs.
const SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// A logistic Elo difference with its 95% interval. A clean sweep is infinite.
#[derive(Clone, Copy, Debug)]
pub struct Elo {
    pub estimate: f64,
    pub interval: [f64; 2],
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

impl Pairs {
    /// `None` before the first pair.
    pub fn elo(self) -> Option<Elo> {
        let count = Some(self.0.iter().sum::<u64>()).filter(|&count| count > 0)? as f64;
        let average = |of: &dyn Fn(f64) -> f64| {
            self.0
                .iter()
                .zip(SCORES)
                .map(|(&n, score)| n as f64 * of(score))
                .sum::<f64>()
                / count
        };
        let mean = average(&|score| score);
        let interval = if self.0.iter().filter(|&&n| n > 0).count() == 1 {
            // With no variance to go by, any other result may still have this much probability.
            let unseen = 1.0 - 0.025f64.powf(1.0 / count);
            [mean * (1.0 - unseen), mean + (1.0 - mean) * unseen]
        } else {
            let margin = 1.959_964 * (average(&|score| (score - mean).powi(2)) / count).sqrt();
            [mean - margin, mean + margin]
        };
        Some(Elo {
            estimate: elo_of(mean),
            interval: interval.map(elo_of),
        })
    }

    /// The log-likelihood, up to a constant, of the likeliest distribution that has this Elo.
    fn log_likelihood(self, elo: f64) -> f64 {
        let mean = 1.0 / (1.0 + 10f64.powf(-elo / 400.0));
        // A result not seen yet must stay possible.
        let terms = || {
            self.0
                .iter()
                .zip(SCORES)
                .map(|(&n, score)| ((n as f64).max(1e-3), score - mean))
        };
        // That distribution is proportional to n / (1 + tilt x gap), for the tilt that gives it the mean.
        let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..60 {
            let tilt = f64::midpoint(low, high);
            let excess: f64 = terms().map(|(n, gap)| n * gap / (1.0 + tilt * gap)).sum();
            *if excess > 0.0 { &mut low } else { &mut high } = tilt;
        }
        -terms()
            .map(|(n, gap)| n * (f64::midpoint(low, high) * gap).ln_1p())
            .sum::<f64>()
    }
}

/// A generalised sequential probability ratio test between two Elo differences, with a 5% chance
/// of either error.
#[derive(Clone, Copy, Debug)]
pub struct Sprt(pub [f64; 2]);

impl Sprt {
    /// ln(0.95 / 0.05)
    pub const BOUND: f64 = 2.944_438_979;

    /// The log-likelihood ratio in favour of the greater difference.
    pub fn ratio(self, pairs: Pairs) -> f64 {
        pairs.log_likelihood(self.0[1]) - pairs.log_likelihood(self.0[0])
    }

    /// The hypothesis accepted, once there is one.
    pub fn verdict(self, pairs: Pairs) -> Option<&'static str> {
        let ratio = self.ratio(pairs);
        (ratio.abs() >= Self::BOUND).then_some(if ratio > 0.0 { "H1" } else { "H0" })
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
        let bounds = text
            .split_once(',')
            .and_then(|(low, high)| Some([number(low)?, number(high)?]));
        bounds
            .filter(|[low, high]| low < high)
            .map(Self)
            .context("give two numbers from -1000 to 1000, the smaller first")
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
        assert_eq!(Sprt([0.0, 10.0]).verdict(Pairs([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn likelihood_ratios() {
        for (pairs, bounds, expected, verdict) in [
            ([10, 25, 80, 45, 20], [0.0, 10.0], 1.8855, None),
            ([120, 400, 1000, 480, 160], [0.0, 5.0], 4.0104, Some("H1")),
            ([90, 60, 300, 50, 50], [-5.0, 5.0], -4.2628, Some("H0")),
        ] {
            assert!((Sprt(bounds).ratio(Pairs(pairs)) - expected).abs() < 0.002, "{pairs:?}");
            assert_eq!(Sprt(bounds).verdict(Pairs(pairs)), verdict);
        }
    }
}
