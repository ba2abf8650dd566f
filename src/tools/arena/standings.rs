//! The results so far, as text and as JSON.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::fault::FaultKind;
use super::played::Played;
use crate::Color;
use crate::arena::{Elo, Pairs, Sprt};

/// One engine's results against another.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// Losses, draws and wins.
    games: [u64; 3],
    pairs: Pairs,
    /// The pairs in which one colour won both games.
    lopsided: u64,
}

impl Tally {
    fn played(self) -> u64 {
        self.games.iter().sum()
    }

    fn points(self) -> f64 {
        self.games[2] as f64 + self.games[1] as f64 / 2.0
    }

    fn share(self) -> f64 {
        self.points() / self.played().max(1) as f64
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [losses, draws, wins] = self.games;
        write!(f, "+{wins} ={draws} -{losses}, {:.1}%", 100.0 * self.share())?;
        self.pairs.elo().map_or(
            Ok(()),
            |Elo {
                 estimate,
                 interval: [low, high],
             }| { write!(f, ", Elo {estimate:+.0} [{low:+.0}, {high:+.0}]") },
        )
    }
}

struct Standing {
    name: String,
    /// Against each engine.
    tallies: Vec<Tally>,
    forfeits: BTreeMap<FaultKind, u64>,
    time: Duration,
    moves: u64,
    /// The most that it held in any game, in bytes.
    memory: Option<u64>,
}

impl Standing {
    fn total(&self) -> Tally {
        let games = std::array::from_fn(|result| self.tallies.iter().map(|tally| tally.games[result]).sum());
        Tally {
            games,
            ..Tally::default()
        }
    }

    fn ms_a_move(&self) -> f64 {
        1000.0 * self.time.as_secs_f64() / self.moves.max(1) as f64
    }
}

pub struct Standings {
    rows: Vec<Standing>,
    pairings: Vec<[usize; 2]>,
    sprt: Option<Sprt>,
    /// Each engine's half points, and the winning colour, in each pair that has had only one game.
    unpaired: HashMap<(u64, usize), (usize, Option<Color>)>,
}

impl Standings {
    pub fn new(names: Vec<String>, pairings: Vec<[usize; 2]>, sprt: Option<Sprt>) -> Self {
        let tallies = vec![Tally::default(); names.len()];
        let row = |name| Standing {
            name,
            tallies: tallies.clone(),
            forfeits: BTreeMap::new(),
            time: Duration::ZERO,
            moves: 0,
            memory: None,
        };
        Self {
            rows: names.into_iter().map(row).collect(),
            pairings,
            sprt,
            unpaired: HashMap::new(),
        }
    }

    pub fn add(&mut self, game: &Played) {
        for color in Color::BOTH {
            let half_points = game.winner().map_or(1, |winner| 2 * usize::from(winner == color));
            let (key, row) = (
                (game.number / 2, game.engines[color]),
                &mut self.rows[game.engines[color]],
            );
            let tally = &mut row.tallies[game.engines[!color]];
            tally.games[half_points] += 1;
            if let Some((earlier, winner)) = self.unpaired.remove(&key) {
                tally.pairs.0[earlier + half_points] += 1;
                tally.lopsided += u64::from(winner.is_some() && winner == game.winner());
            } else {
                self.unpaired.insert(key, (half_points, game.winner()));
            }
            if let Some(fault) = game.forfeit.as_ref().filter(|_| half_points == 0) {
                *row.forfeits.entry(fault.kind).or_default() += 1;
            }
            row.time = row.time.saturating_add(game.effort[color].time);
            row.moves += u64::from(game.effort[color].answers);
            row.memory = row.memory.max(game.effort[color].memory);
        }
    }

    /// In how many pairs one colour won both games, and how many pairs there are.
    fn lopsided_pairs(&self) -> [u64; 2] {
        let tallies = || self.pairings.iter().map(|&[a, b]| self.rows[a].tallies[b]);
        [
            tallies().map(|tally| tally.lopsided).sum(),
            tallies().flat_map(|tally| tally.pairs.0).sum(),
        ]
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let [lopsided, pairs] = self.lopsided_pairs();
        let warning = format!(
            "warning: the same colour won both games in {lopsided} of {pairs} pairs; such openings tell nothing"
        );
        (2 * lopsided > pairs).then_some(warning).into_iter()
    }

    pub fn games(&self) -> u64 {
        self.rows.iter().map(|row| row.total().played()).sum::<u64>() / 2
    }

    /// An engine's share of the points in its games.
    pub fn share(&self, engine: usize) -> f64 {
        self.rows[engine].total().share()
    }

    fn headline(&self) -> Tally {
        self.rows[0].tallies[1]
    }

    /// Whether the sequential test has its answer.
    pub fn is_settled(&self) -> bool {
        self.sprt
            .is_some_and(|sprt| sprt.verdict(self.headline().pairs).is_some())
    }

    /// The state of the match in a few words.
    pub fn brief(&self) -> String {
        match self.sprt {
            Some(sprt) => format!("{}, LLR {:.2}", self.headline(), sprt.ratio(self.headline().pairs)),
            None if self.rows.len() == 2 => self.headline().to_string(),
            None => self
                .rows
                .iter()
                .map(|row| row.total().points().to_string())
                .collect::<Vec<_>>()
                .join(" : "),
        }
    }

    pub fn to_json(&self, is_interrupted: bool) -> Value {
        let engine = |row: &Standing| {
            let (points, games) = (row.total().points(), row.total().played());
            json!({ "name": row.name, "points": points, "games": games, "forfeits": row.forfeits, "ms_per_move": row.ms_a_move(), "peak_memory": row.memory })
        };
        let pairing = |[a, b]: [usize; 2]| {
            let tally = self.rows[a].tallies[b];
            let ([losses, draws, wins], elo) = (tally.games, tally.pairs.elo());
            json!({
                "engines": [a, b], "wins": wins, "draws": draws, "losses": losses, "score": tally.share(),
                "pairs": tally.pairs.0, "same_colour_pairs": tally.lopsided,
                "elo": elo.map(|elo| elo.estimate), "elo_interval": elo.map(|elo| elo.interval),
            })
        };
        let pairs = self.headline().pairs;
        json!({
            "version": 1,
            "games": self.games(),
            "interrupted": is_interrupted,
            "engines": self.rows.iter().map(engine).collect::<Vec<_>>(),
            "pairings": self.pairings.iter().copied().map(pairing).collect::<Vec<_>>(),
            "sprt": self.sprt.map(|sprt| json!({ "elo": sprt.elos(), "llr": sprt.ratio(pairs), "accepted": sprt.verdict(pairs).map(|h| h.to_string()) })),
        })
    }

    fn cross_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut order: Vec<usize> = (0..self.rows.len()).collect();
        order.sort_by(|&a, &b| self.rows[b].total().points().total_cmp(&self.rows[a].total().points()));
        let width = self.rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
        write!(f, "   {:width$} {:>7}", "", "points")?;
        (1..=order.len()).try_for_each(|rank| write!(f, " {rank:>6}"))?;
        for (rank, &engine) in (1..).zip(&order) {
            let row = &self.rows[engine];
            write!(f, "\n{rank:>2} {:width$} {:>7.1}", row.name, row.total().points())?;
            for &other in &order {
                if row.tallies[other].played() == 0 {
                    write!(f, " {:>6}", "-")
                } else {
                    write!(f, " {:>6.1}", row.tallies[other].points())
                }?;
            }
        }
        f.write_str("\n\n")
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.len() > 2 {
            self.cross_table(f)?;
        }
        for [a, b] in self.pairings.iter().copied() {
            let tally = self.rows[a].tallies[b];
            write!(
                f,
                "{} against {}: {tally}, pairs {:?}",
                self.rows[a].name, self.rows[b].name, tally.pairs.0
            )?;
            f.write_str("\n")?;
        }
        if let Some(sprt) = self.sprt {
            let [low, high] = sprt.elos();
            let pairs = self.headline().pairs;
            let verdict = sprt
                .verdict(pairs)
                .map_or("undecided".into(), |hypothesis| format!("{hypothesis} accepted"));
            writeln!(
                f,
                "SPRT {low},{high}: LLR {:.2} of +-{:.2}, {verdict}",
                sprt.ratio(pairs),
                Sprt::BOUND
            )?;
        }
        let [lopsided, pairs] = self.lopsided_pairs();
        writeln!(f, "The same colour won both games in {lopsided} of {pairs} pairs")?;
        let peak = |row: &Standing| Some(format!("{} {} MiB", row.name, row.memory?.div_ceil(1 << 20)));
        let peaks: Vec<_> = self.rows.iter().filter_map(peak).collect();
        if !peaks.is_empty() {
            writeln!(f, "Peak memory: {}", peaks.join(", "))?;
        }
        let lines = self.rows.iter().map(|row| {
            let kinds: Vec<_> = row
                .forfeits
                .iter()
                .map(|(kind, count)| format!("{count} {kind}"))
                .collect();
            let forfeits = if kinds.is_empty() {
                "none".into()
            } else {
                kinds.join(", ")
            };
            format!("{}: {:.0} ms a move, forfeits: {forfeits}", row.name, row.ms_a_move())
        });
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
