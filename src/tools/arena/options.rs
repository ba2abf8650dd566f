//! The command line of a match.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::entrant::{Allowance, Entrant, LONGEST, Setting};
use super::league::{self, League};
use crate::arena::Sprt;
use crate::{Rule, Size};

const EXAMPLES: &str = "\
Examples:
  fivefold match pbrain-fivefold 'pbrain-fivefold --level expert' --games 20
  fivefold match ./new ./old --nodes 20000 --games 10000 --sprt 0,10 --concurrency 2
  fivefold match ./a ./b ./c --rule renju --openings renju.txt --save games
  fivefold match ./a ./b ./c --gauntlet --league renju --time-factor 0.1 --save games --resume
  fivefold match ./a ./a --set 2:threads=2 --set 2:name=two --match-ms 10000 --increment-ms 100";

#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of its own")]
pub struct Options {
    /// The command line of each engine; more than two play a round robin
    #[arg(required = true, num_args = 2.., value_name = "ENGINE")]
    pub engines: Vec<String>,
    /// Games for each pair of engines, rounded up to an even number
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pub games: u32,
    /// freestyle, standard, renju, caro or caro-overline, or a Gomocup code [default: freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x9 [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// A Gomocup league's rule, board and times: fastgame, freestyle15, freestyle20, standard, renju or caro, each also with -final
    #[arg(long, value_name = "NAME")]
    league: Option<League>,
    /// Multiply the league's times by this
    #[arg(long, default_value_t = 1.0, value_name = "FACTOR", requires = "league")]
    time_factor: f64,
    /// Play the first engine against each of the others, and no more
    #[arg(long)]
    pub gauntlet: bool,
    /// Time for a move [default: 200, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    pub turn_ms: Option<u64>,
    /// Time for a game
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=LONGEST))]
    pub match_ms: Option<u64>,
    /// Time added to the clock after each move
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    increment_ms: Option<u64>,
    /// Nodes for a move, for engines that know INFO max_node
    #[allow(clippy::doc_markdown)]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// The memory that each engine is told to keep to; 0 for no limit
    #[arg(long, value_name = "MIB", default_value_t = league::MEMORY, value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    memory_mb: u64,
    /// Forfeit an engine that passes its memory (Linux only)
    #[arg(long)]
    pub strict_memory: bool,
    /// Set name, dir, turn-ms, match-ms, increment-ms, nodes, depth, threads, memory-mb or info.KEY, for engine N or all
    #[arg(long, value_name = "[N:]KEY=VALUE")]
    set: Vec<Setting>,
    /// Give the second engine this many times the time and nodes
    #[arg(long, default_value_t = 1.0, value_name = "FACTOR")]
    pub odds: f64,
    /// How late a move may be before it loses
    #[arg(long, default_value_t = 300, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    pub tolerance_ms: u64,
    /// Call a game drawn once it has this many stones
    #[arg(long, value_name = "STONES")]
    pub draw_after: Option<usize>,
    /// Games to play at once
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// One opening a line, as Gomocup offsets or in pos notation [default: generated]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Let the engines open by swap2
    #[arg(long, conflicts_with = "openings")]
    pub swap2: bool,
    /// Decides the openings and their order [default: random]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Stop once the first engine is shown to be ELO0 or ELO1 stronger than the second
    #[arg(long, value_name = "ELO0,ELO1", value_parser = sprt, allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Write each game to this folder as a .psq
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
    /// Go on with the match in that folder, if it has been begun
    #[arg(long, requires = "save")]
    pub resume: bool,
    /// Append the dialogue with each engine to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
}

fn sprt(text: &str) -> Result<Sprt, &'static str> {
    let parse = || {
        let (elo0, elo1) = text.split_once(',')?;
        Sprt::new(elo0.trim().parse().ok()?, elo1.trim().parse().ok()?)
    };
    parse().ok_or("give two numbers from -1000 to 1000, the smaller first")
}

impl Options {
    pub fn rule(&self) -> Rule {
        self.rule.or(self.league.map(|league| league.rule)).unwrap_or_default()
    }

    pub fn size(&self) -> Size {
        self.size.or(self.league.map(|league| league.size)).unwrap_or_default()
    }

    /// How many openings each two engines play, with both colours.
    pub fn rounds(&self) -> u64 {
        self.games.div_ceil(2).into()
    }

    /// Every two engines that meet.
    pub fn pairings(&self) -> Vec<[usize; 2]> {
        let count = self.engines.len();
        (0..if self.gauntlet { 1 } else { count })
            .flat_map(|a| (a + 1..count).map(move |b| [a, b]))
            .collect()
    }

    /// The engines, each with a name of its own, if the options make sense together.
    pub fn entrants(&self) -> Result<Vec<Entrant>> {
        let count = self.engines.len();
        for (flag, factor) in [("--odds", self.odds), ("--time-factor", self.time_factor)] {
            ensure!((0.001..=1000.0).contains(&factor), "{flag} must be from 0.001 to 1000");
        }
        ensure!(self.sprt.is_none() || count == 2, "--sprt compares exactly two engines");
        ensure!(
            !self.strict_memory || cfg!(target_os = "linux"),
            "--strict-memory needs Linux, where memory is measured"
        );
        if let Some(number) = self
            .set
            .iter()
            .filter_map(|setting| setting.engine)
            .find(|number| !(1..=count).contains(number))
        {
            bail!("--set names engine {number}, and they are numbered 1 to {count}");
        }
        let mut entrants: Vec<Entrant> = Vec::new();
        for (number, command) in (1..).zip(&self.engines) {
            // An engine's own settings come last, and so override those for all.
            let of = |engine| self.set.iter().filter(move |setting| setting.engine == engine);
            let settings: Vec<_> = of(None).chain(of(Some(number))).collect();
            let mut entrant = Entrant::new(
                command,
                self.allowance(),
                if number == 2 { self.odds } else { 1.0 },
                &settings,
            )?;
            if entrants.iter().any(|other| other.name == entrant.name) {
                entrant.name = format!("{} #{number}", entrant.name);
            }
            ensure!(
                entrant.increment().is_zero() || entrant.clock().is_some(),
                "an increment needs --match-ms"
            );
            entrants.push(entrant);
        }
        Ok(entrants)
    }

    fn allowance(&self) -> Allowance {
        let times = |league: League| Allowance {
            turn_ms: Some(league.turn_ms),
            match_ms: Some(league.match_ms),
            ..Allowance::default()
        };
        let league = self.league.map(times).unwrap_or_default().scaled(self.time_factor);
        let (turn_ms, match_ms) = (self.turn_ms.or(league.turn_ms), self.match_ms.or(league.match_ms));
        Allowance {
            turn_ms,
            match_ms,
            increment_ms: self.increment_ms,
            nodes: self.nodes,
            memory_mb: self.memory_mb,
            ..league
        }
    }
}
