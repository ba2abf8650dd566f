//! The sequential test that ends a match once it has an answer.

use std::fmt;

use super::statistics::Pairs;

/// The leads in Elo that a result is weighed against, to see whether it shows any.
const LEADS: [f64; 5] = [25.0, 50.0, 100.0, 200.0, 400.0];
/// Between equal engines, a likelihood ratio ever gets this high in at most 2.5% of matches.
const CONVINCING_RATIO: f64 = 40.0;

/// A generalised sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    elos: [f64; 2],
    alpha: f64,
    beta: f64,
}

/// The answer of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The smaller difference.
    H0,
    /// The greater difference.
    H1,
}

impl Sprt {
    /// The chance of either error, unless others are given.
    pub const USUAL_ERROR: f64 = 0.05;

    /// `None` unless both are from -1000 to 1000, and `elo0` is the smaller.
    #[must_use]
    pub fn new(elo0: f64, elo1: f64) -> Option<Self> {
        (-1000.0 <= elo0 && elo0 < elo1 && elo1 <= 1000.0).then_some(Self {
            elos: [elo0, elo1],
            alpha: Self::USUAL_ERROR,
            beta: Self::USUAL_ERROR,
        })
    }

    /// With the chance `alpha` of accepting H1 when H0 is true, and `beta` of the opposite. `None` unless both are
    /// above 0 and below 0.5.
    #[must_use]
    pub fn with_errors(self, alpha: f64, beta: f64) -> Option<Self> {
        let is_sensible = |chance: f64| 0.0 < chance && chance < 0.5;
        (is_sensible(alpha) && is_sensible(beta)).then_some(Self { alpha, beta, ..self })
    }

    /// The two differences, the smaller first.
    #[must_use]
    pub fn elos(self) -> [f64; 2] {
        self.elos
    }

    /// Alpha and beta.
    #[must_use]
    pub fn errors(self) -> [f64; 2] {
        [self.alpha, self.beta]
    }

    /// The ratios at which it accepts H0 and H1.
    #[must_use]
    pub fn bounds(self) -> [f64; 2] {
        let Self { alpha, beta, .. } = self;
        [(beta / (1.0 - alpha)).ln(), ((1.0 - beta) / alpha).ln()]
    }

    /// The log-likelihood ratio in favour of the greater difference.
    #[must_use]
    pub fn ratio(self, pairs: Pairs) -> f64 {
        pairs.log_likelihood(self.elos[1]) - pairs.log_likelihood(self.elos[0])
    }

    /// The hypothesis accepted, once there is one.
    #[must_use]
    pub fn verdict(self, pairs: Pairs) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        match self.ratio(pairs) {
            ratio if ratio >= upper => Some(Hypothesis::H1),
            ratio if ratio <= lower => Some(Hypothesis::H0),
            _ => None,
        }
    }

    /// Which of the two engines is shown to be the stronger, if either is.
    pub(super) fn stronger(self, pairs: Pairs) -> Option<usize> {
        // To accept one hypothesis is to reject the other, with all that lies beyond it.
        match self.verdict(pairs) {
            Some(Hypothesis::H1) if self.elos[0] >= 0.0 => Some(0),
            Some(Hypothesis::H0) if self.elos[1] <= 0.0 => Some(1),
            _ if shows_lead(pairs, 1.0) => Some(0),
            _ if shows_lead(pairs, -1.0) => Some(1),
            _ => None,
        }
    }
}

/// Whether the difference has this `sign`. Unlike the 95% interval, this holds wherever a test has stopped.
fn shows_lead(pairs: Pairs, sign: f64) -> bool {
    let equal = pairs.log_likelihood(0.0);
    let ratios = LEADS.map(|lead| (pairs.log_likelihood(sign * lead) - equal).exp());
    ratios.iter().sum::<f64>() / LEADS.len() as f64 >= CONVINCING_RATIO
}

impl fmt::Display for Hypothesis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::H0 => "H0",
            Self::H1 => "H1",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values come from a constrained maximisation of the multinomial likelihood in `SciPy`.
    #[test]
    fn likelihood_ratios() {
        for (pairs, [elo0, elo1], expected, verdict) in [
            ([10, 25, 80, 45, 20], [0.0, 10.0], 1.8855, None),
            ([120, 400, 1000, 480, 160], [0.0, 5.0], 4.0104, Some(Hypothesis::H1)),
            ([90, 60, 300, 50, 50], [-5.0, 5.0], -4.2628, Some(Hypothesis::H0)),
        ] {
            let sprt = Sprt::new(elo0, elo1).unwrap();
            assert!((sprt.ratio(Pairs(pairs)) - expected).abs() < 0.002, "{pairs:?}");
            assert_eq!(sprt.verdict(Pairs(pairs)), verdict);
        }
    }

    #[test]
    fn a_short_sweep_decides_nothing() {
        assert_eq!(Sprt::new(0.0, 10.0).unwrap().verdict(Pairs([0, 0, 0, 0, 3])), None);
    }

    #[test]
    fn h0_shows_the_second_engine_stronger_only_if_it_is_far_ahead() {
        let sprt = Sprt::new(0.0, 10.0).unwrap();
        for (pairs, stronger) in [([500, 0, 900, 0, 465], None), ([100, 0, 50, 0, 5], Some(1))] {
            assert_eq!(sprt.verdict(Pairs(pairs)), Some(Hypothesis::H0));
            assert_eq!(sprt.stronger(Pairs(pairs)), stronger);
        }
    }

    #[test]
    fn alpha_guards_h1_and_beta_guards_h0() {
        let sprt = Sprt::new(0.0, 10.0).unwrap();
        let [lower, upper] = sprt.with_errors(0.01, 0.2).unwrap().bounds();
        assert!((lower + 1.599).abs() < 0.001 && (upper - 4.382).abs() < 0.001);
        for bad in [0.0, 0.5, -0.1, f64::NAN] {
            assert_eq!([sprt.with_errors(bad, 0.1), sprt.with_errors(0.1, bad)], [None; 2]);
        }
    }
}
