//! The gate: a sequential test (SPRT) of one network against another. It plays at a fixed number of nodes, and so
//! needs no idle machine.

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;

use super::game_pair::{self, Side};
use super::leagues::GATED;
use crate::arena::{Hypothesis, Pairs, Sprt};
use crate::support::parallel;
use crate::support::random;
use crate::{Limits, Weights, files};

/// The test tells a network that gains the second of these Elo from one that gains the first.
const HYPOTHESES: [f64; 2] = [0.0, 15.0];

#[derive(clap::Args)]
pub struct Options {
    /// The new network
    #[arg(value_name = "WEIGHTS")]
    new: PathBuf,
    /// The network to beat [default: the built-in one]
    #[arg(long, value_name = "WEIGHTS")]
    against: Option<PathBuf>,
    #[command(flatten)]
    gate: Gate,
    /// Decides the openings
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games to play at once [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Gate {
    /// The most games in each league, if the test does not end sooner
    #[arg(long, default_value_t = 2_500, value_parser = clap::value_parser!(u32).range(1..))]
    pub match_games: u32,
    /// Nodes to search for each move of the match
    #[arg(long, default_value_t = 5_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub match_nodes: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let new = files::load_weights(Some(&options.new))?;
    let old = files::load_weights(options.against.as_deref())?;
    let threads = parallel::threads(options.threads);
    println!("{}", options.gate.play(&new, &old, options.seed, threads)?);
    Ok(())
}

impl Gate {
    /// Plays `new` against `old` until the test ends or the games run out. Each pair of games has an opening of
    /// its own, which the `seed` decides. The number of `threads` does not change the result.
    pub fn play(self, new: &Weights, old: &Weights, seed: u64, threads: usize) -> Result<Results> {
        let [new, old] = [new, old].map(|weights| Side { weights, params: None });
        let limits = Limits::default().nodes(self.match_nodes);
        let play_each_league = |(): &mut (), number: u64| -> Result<Vec<i32>> {
            let mut rng = random::stream([seed, number, 0]);
            let mut leads = Vec::new();
            for league in GATED {
                let opening = game_pair::opening(league.rule, league.size(), self.match_nodes, &mut rng)?;
                leads.push(game_pair::play(&opening, &new, &old, &limits)?);
            }
            Ok(leads)
        };
        let most_pairs = u64::from(self.match_games.div_ceil(2));
        let bar = ProgressBar::new(most_pairs);
        let mut results = Results::default();
        parallel::map_in_order(
            threads,
            0..most_pairs,
            || (),
            play_each_league,
            |pairs| {
                while results.verdict().is_none()
                    && let Some(leads) = pairs.next()
                {
                    results.add(&leads?);
                    bar.inc(1);
                }
                anyhow::Ok(())
            },
        )?;
        bar.finish_and_clear();
        Ok(results)
    }
}

/// The new network's results in each of the [`GATED`] leagues.
#[derive(Clone, Copy, Default)]
pub struct Results(pub [Pairs; GATED.len()]);

impl Results {
    /// Takes in a pair of games in each league, as its wins less its losses.
    fn add(&mut self, leads: &[i32]) {
        for (pairs, lead) in self.0.iter_mut().zip(leads) {
            pairs.0[(lead + 2) as usize] += 1;
        }
    }

    pub fn together(self) -> Pairs {
        Pairs(std::array::from_fn(|kind| {
            self.0.iter().map(|pairs| pairs.0[kind]).sum()
        }))
    }

    fn verdict(self) -> Option<Hypothesis> {
        Sprt::new(HYPOTHESES[0], HYPOTHESES[1])?.verdict(self.together())
    }

    /// Whether the test has shown a gain in the leagues together, and none of them is clearly lost.
    pub fn is_passed(self) -> bool {
        let is_clearly_lost = |pairs: &Pairs| pairs.elo().is_some_and(|elo| elo.interval[1] < 0.0);
        self.verdict() == Some(Hypothesis::H1) && !self.0.iter().any(is_clearly_lost)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (league, pairs) in GATED.iter().zip(self.0) {
            writeln!(f, "{league}: {}", summary(pairs))?;
        }
        writeln!(f, "together: {}", summary(self.together()))?;
        f.write_str(match self.verdict() {
            _ if self.is_passed() => "passed: the new network is stronger",
            Some(Hypothesis::H1) => "failed: the new network gains in one league, and loses in another",
            Some(Hypothesis::H0) => "failed: the new network gains little or nothing",
            None => "undecided: the games ran out before the test could tell",
        })
    }
}

fn summary(pairs: Pairs) -> String {
    let (Some(score), Some(elo)) = (pairs.score(), pairs.elo()) else {
        return "no games".into();
    };
    let [low, high] = elo.interval;
    format!(
        "{:.1}% of {} games, {:+.0} Elo [{low:+.0}, {high:+.0}]",
        100.0 * score,
        2 * pairs.count(),
        elo.estimate
    )
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::support::random::Random;

    #[test]
    fn a_gain_in_one_league_does_not_excuse_a_clear_loss_in_another() {
        let gain = Pairs([50, 0, 200, 0, 250]);
        assert!(Results([gain, Pairs([130, 0, 250, 0, 120])]).is_passed());
        assert!(!Results([gain, Pairs([160, 0, 240, 0, 100])]).is_passed());
    }

    #[test]
    fn an_equal_network_seldom_passes_and_a_better_one_mostly_does() {
        let mut rng = Random::seed_from_u64(1);
        let mut passes = |chance: f64| {
            let mut results = Results::default();
            while results.verdict().is_none() && results.0[0].count() < 1_250 {
                for _ in 0..10 {
                    let mut game = || if rng.random_bool(chance) { 1 } else { -1 };
                    results.add(&[game() + game(), game() + game()]);
                }
            }
            results.is_passed()
        };
        assert!((0..100).filter(|_| passes(0.5)).count() <= 9);
        assert!((0..100).filter(|_| passes(0.53)).count() >= 90);
    }
}
