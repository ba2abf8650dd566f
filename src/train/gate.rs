//! A match between two networks at a fixed number of nodes, which needs no idle machine.

use std::path::PathBuf;

use anyhow::Result;
use indicatif::ProgressBar;

use super::duel::{Side, play_pair};
use super::leagues::{self, League};
use super::threads;
use crate::arena::Pairs;
use crate::{Limits, Weights, files};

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
    /// Games to play at once [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Clone, Copy, clap::Args)]
pub struct Gate {
    /// Games of the match, in each league
    #[arg(long, default_value_t = 1_000, value_parser = clap::value_parser!(u32).range(1..))]
    pub match_games: u32,
    /// Nodes to search for each move of the match
    #[arg(long, default_value_t = 5_000, value_parser = clap::value_parser!(u64).range(1..))]
    pub match_nodes: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let new = files::load_weights(Some(&options.new))?;
    let old = files::load_weights(options.against.as_deref())?;
    let mut results = Vec::new();
    for league in leagues::JUDGED {
        let pairs = options.gate.play(league, &new, &old, threads::count(options.threads))?;
        println!("{league}: {}", summary(pairs));
        results.push(pairs);
    }
    println!("together: {}", summary(together(&results)));
    Ok(())
}

impl Gate {
    /// The results of `new` against `old`, from the league's book.
    pub fn play(self, league: League, new: &Weights, old: &Weights, threads: usize) -> Result<Pairs> {
        let book = league.book()?;
        let openings = book.openings();
        let [new, old] = [new, old].map(|weights| Side { weights, params: None });
        let count = self.match_games.div_ceil(2) as usize;
        let bar = ProgressBar::new(count as u64);
        let shares = threads::in_parallel(0..threads, |thread| {
            let mut pairs = Pairs::default();
            for number in (thread..count).step_by(threads) {
                // The same nodes would repeat a game, so each pass through the book has an eighth more.
                let pass = (number / openings.len()) as u64;
                let nodes = self.match_nodes.saturating_add(pass * (self.match_nodes / 8));
                let opening = &openings[number % openings.len()];
                let lead = play_pair(opening, &new, &old, &Limits::default().nodes(nodes))?;
                pairs.0[(lead + 2) as usize] += 1;
                bar.inc(1);
            }
            Ok(pairs)
        });
        bar.finish_and_clear();
        Ok(together(&shares.into_iter().collect::<Result<Vec<_>>>()?))
    }
}

pub fn together(results: &[Pairs]) -> Pairs {
    Pairs(std::array::from_fn(|kind| {
        results.iter().map(|pairs| pairs.0[kind]).sum()
    }))
}

/// Whether the new network won the leagues together, and clearly lost none.
pub fn is_passed(results: &[Pairs]) -> bool {
    let is_clearly_lost = |pairs: &Pairs| pairs.elo().is_some_and(|elo| elo.interval[1] < 0.0);
    together(results).score().is_some_and(|score| score > 0.5) && !results.iter().any(is_clearly_lost)
}

pub fn summary(pairs: Pairs) -> String {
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
    use super::*;

    #[test]
    fn a_gain_in_one_league_does_not_excuse_a_clear_loss_in_another() {
        let gain = Pairs([10, 0, 40, 0, 50]);
        assert!(is_passed(&[gain, Pairs([26, 0, 50, 0, 24])]));
        assert!(!is_passed(&[gain, Pairs([40, 0, 45, 0, 15])]));
        assert!(!is_passed(&[Pairs([25, 0, 50, 0, 25]); 2]));
    }
}
