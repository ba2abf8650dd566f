//! The results of a match so far.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::BuildHasher;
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
    /// Its points in the openings that have been played with both colours, without the repeated pairs.
    pub pairs: Pairs,
    /// The pairs in which one colour won both games. They tell nothing.
    pub same_color_pairs: u64,
    /// The games that the engines' scores ended.
    pub adjudicated: u64,
    /// The losses, draws and wins in the pairs that repeat an earlier one.
    repeated: [u64; 3],
}

/// One engine's part in a game of a pair.
#[derive(Clone, Copy, Debug)]
struct Leg {
    half_points: usize,
    winner: Option<Color>,
    is_adjudicated: bool,
    /// Of the engines, the moves and the result.
    fingerprint: u64,
}

impl Tally {
    /// The number of games.
    #[must_use]
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// One for a win, and a half for a draw.
    #[must_use]
    #[doc(hidden)]
    pub fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Its share of the points, or 0 before the first game.
    #[must_use]
    pub fn score(&self) -> f64 {
        self.points() / self.games().max(1) as f64
    }

    /// The pairs that repeat an earlier one move for move. They count in the score, and are no evidence.
    #[must_use]
    #[doc(hidden)]
    pub fn repeated_pairs(&self) -> u64 {
        self.repeated.iter().sum::<u64>() / 2
    }

    /// `partner` is the pair's other game, if that has been played.
    fn add(&mut self, game: Leg, partner: Option<Leg>, is_repeated: bool) {
        match game.half_points {
            0 => self.losses += 1,
            1 => self.draws += 1,
            _ => self.wins += 1,
        }
        self.adjudicated += u64::from(game.is_adjudicated);
        let Some(partner) = partner else { return };
        if is_repeated {
            self.repeated[game.half_points] += 1;
            self.repeated[partner.half_points] += 1;
            return;
        }
        self.pairs.0[partner.half_points + game.half_points] += 1;
        if game.winner.is_some() && game.winner == partner.winner {
            self.same_color_pairs += 1;
        }
    }
}

/// How one engine has done in all its games.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    /// Its results against all the others together.
    pub total: Tally,
    /// How many of its losses were forfeits, by kind.
    pub forfeits: BTreeMap<FaultKind, u64>,
    /// The most bytes that it held in any game, where that can be measured.
    pub peak_memory: Option<u64>,
    time: Duration,
    answers: u64,
}

impl Standing {
    /// The mean time of its answers.
    #[must_use]
    pub fn time_per_move(&self) -> Duration {
        let nanos = self.time.as_nanos() / u128::from(self.answers.max(1));
        Duration::from_nanos(nanos.try_into().unwrap_or(u64::MAX))
    }
}

/// The results of a match so far. An engine is named by its index.
#[derive(Clone, Debug)]
pub struct Standings {
    engines: Vec<Standing>,
    pairings: Vec<[usize; 2]>,
    /// By engine and opponent.
    tallies: HashMap<[usize; 2], Tally>,
    /// By pair and engine, the first game of each pair that has had only one.
    unpaired: HashMap<(u64, usize), Leg>,
    /// Each engine with the fingerprints of the games of each of its pairs.
    known_pairs: HashSet<(usize, [u64; 2])>,
}

impl Standings {
    pub(super) fn new(engines: usize, pairings: Vec<[usize; 2]>) -> Self {
        Self {
            engines: vec![Standing::default(); engines],
            pairings,
            tallies: HashMap::new(),
            unpaired: HashMap::new(),
            known_pairs: HashSet::new(),
        }
    }

    pub(super) fn add(&mut self, played: &Played) {
        let facts = (played.engines, played.game.moves(), played.winner);
        let fingerprint = self.known_pairs.hasher().hash_one(facts);
        for color in Color::BOTH {
            let engine = played.engines[color];
            let half_points = match played.winner {
                Some(winner) if winner == color => 2,
                Some(_) => 0,
                None => 1,
            };
            let game = Leg {
                half_points,
                winner: played.winner,
                is_adjudicated: played.is_adjudicated,
                fingerprint,
            };
            let key = (played.number / 2, engine);
            let partner = self.unpaired.remove(&key);
            let mut is_repeated = false;
            if let Some(partner) = partner {
                let mut pair = [fingerprint, partner.fingerprint];
                pair.sort_unstable();
                is_repeated = !self.known_pairs.insert((engine, pair));
            } else {
                self.unpaired.insert(key, game);
            }
            let tally = self.tallies.entry([engine, played.engines[!color]]).or_default();
            tally.add(game, partner, is_repeated);

            let standing = &mut self.engines[engine];
            standing.total.add(game, partner, is_repeated);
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

    /// One for each engine, in their order.
    #[must_use]
    #[doc(hidden)]
    pub fn engines(&self) -> &[Standing] {
        &self.engines
    }

    /// Every two engines that meet.
    #[must_use]
    #[doc(hidden)]
    pub fn pairings(&self) -> &[[usize; 2]] {
        &self.pairings
    }

    /// The results of `engine` against `opponent`, which are empty if they have not met.
    #[must_use]
    pub fn tally(&self, engine: usize, opponent: usize) -> Tally {
        self.tallies.get(&[engine, opponent]).copied().unwrap_or_default()
    }

    /// Each engine's rating by [`fit_ratings`], around a mean of zero, without the repeated pairs. An engine
    /// without a game has none, and neither has any if they are too many to fit.
    #[must_use]
    #[doc(hidden)]
    pub fn ratings(&self) -> Vec<Option<Elo>> {
        let mut results = Vec::new();
        for &[a, b] in &self.pairings {
            let tally = self.tally(a, b);
            let [losses, draws, wins] = tally.repeated;
            results.push(HeadToHead::new(
                [a, b],
                tally.wins - wins,
                tally.draws - draws,
                tally.losses - losses,
            ));
        }
        let count = self.engines.len();
        fit_ratings(&vec![None; count], &results).unwrap_or_else(|_| vec![None; count])
    }
}
