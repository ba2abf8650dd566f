//! The results of a match so far.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use super::fault::FaultKind;
use super::played::Played;
use super::rating::{Elo, HeadToHead, fit_ratings};
use super::statistics::Pairs;
use crate::Color;

/// One engine's results against another, or against all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The games that it won.
    pub wins: u64,
    /// The games that were drawn.
    pub draws: u64,
    /// The games that it lost.
    pub losses: u64,
    /// Its points in the openings that have been played with both colours.
    pub pairs: Pairs,
    /// The pairs in which one colour won both games. They tell nothing.
    pub same_color_pairs: u64,
}

impl Tally {
    /// The number of games.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    #[must_use]
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Its share of the points, or 0 before the first game.
    #[must_use]
    pub fn score(&self) -> f64 {
        self.points() / self.games().max(1) as f64
    }

    /// `partner` has the half points and the winner of the pair's other game, if that has been played.
    fn add(&mut self, half_points: usize, winner: Option<Color>, partner: Option<(usize, Option<Color>)>) {
        match half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
        if let Some((earlier_half_points, earlier_winner)) = partner {
            self.pairs.0[earlier_half_points + half_points] += 1;
            if winner.is_some() && winner == earlier_winner {
                self.same_color_pairs += 1;
            }
        }
    }
}

/// How one engine has done in all its games.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    total: Tally,
    forfeits: BTreeMap<FaultKind, u64>,
    time: Duration,
    answers: u64,
    peak_memory: Option<u64>,
}

impl Standing {
    /// Its results against all the others together.
    #[must_use]
    pub fn total(&self) -> Tally {
        self.total
    }

    /// How many of its losses were forfeits, by kind.
    #[must_use]
    pub fn forfeits(&self) -> &BTreeMap<FaultKind, u64> {
        &self.forfeits
    }

    /// The mean time of its answers.
    #[must_use]
    pub fn time_per_move(&self) -> Duration {
        let nanos = self.time.as_nanos() / u128::from(self.answers.max(1));
        Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
    }

    /// The most bytes that it held in any game, where that can be measured.
    #[must_use]
    pub fn peak_memory(&self) -> Option<u64> {
        self.peak_memory
    }
}

/// The results of a match so far. An engine is named by its index among the entrants.
#[derive(Clone, Debug)]
pub struct Standings {
    engines: Vec<Standing>,
    pairings: Vec<[usize; 2]>,
    /// By engine and opponent.
    tallies: HashMap<[usize; 2], Tally>,
    /// By pair and engine, the half points and the winner in each pair that has had only one game.
    unpaired: HashMap<(u64, usize), (usize, Option<Color>)>,
}

impl Standings {
    pub(super) fn new(engines: usize, pairings: Vec<[usize; 2]>) -> Self {
        Self {
            engines: vec![Standing::default(); engines],
            pairings,
            tallies: HashMap::new(),
            unpaired: HashMap::new(),
        }
    }

    pub(super) fn add(&mut self, played: &Played) {
        for color in Color::BOTH {
            let engine = played.engines[color];
            let half_points = match played.winner {
                Some(winner) if winner == color => 2,
                Some(_) => 0,
                None => 1,
            };
            let key = (played.number / 2, engine);
            let partner = self.unpaired.remove(&key);
            if partner.is_none() {
                self.unpaired.insert(key, (half_points, played.winner));
            }
            let tally = self.tallies.entry([engine, played.engines[!color]]).or_default();
            tally.add(half_points, played.winner, partner);

            let standing = &mut self.engines[engine];
            standing.total.add(half_points, played.winner, partner);
            if let Some(fault) = &played.forfeit
                && half_points == 0
            {
                *standing.forfeits.entry(fault.kind()).or_default() += 1;
            }
            let effort = played.effort[color];
            standing.time = standing.time.saturating_add(effort.time);
            standing.answers += u64::from(effort.answers);
            standing.peak_memory = standing.peak_memory.max(effort.memory);
        }
    }

    /// The number of games that have been played.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.engines.iter().map(|engine| engine.total.games()).sum::<u64>() / 2
    }

    /// One for each entrant, in their order.
    #[must_use]
    pub fn engines(&self) -> &[Standing] {
        &self.engines
    }

    /// Every two engines that meet.
    #[must_use]
    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    /// The results of `engine` against `opponent`, which are empty if they have not met.
    #[must_use]
    pub fn tally(&self, engine: usize, opponent: usize) -> Tally {
        self.tallies.get(&[engine, opponent]).copied().unwrap_or_default()
    }

    /// Each engine's rating by [`fit_ratings`], around a mean of zero. An engine without a game has
    /// none, and neither has any if they are too many to fit.
    #[must_use]
    pub fn ratings(&self) -> Vec<Option<Elo>> {
        let mut results = Vec::new();
        for &[a, b] in &self.pairings {
            let tally = self.tally(a, b);
            results.push(HeadToHead::new([a, b], tally.wins, tally.draws, tally.losses));
        }
        let count = self.engines.len();
        fit_ratings(&vec![None; count], &results).unwrap_or_else(|_| vec![None; count])
    }
}
