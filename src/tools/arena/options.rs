//! The command line of a match.

use std::path::PathBuf;
use std::time::Duration;

use super::referee::Allowance;
use super::statistics::Sprt;
use crate::{Rule, Size};

const EXAMPLES: &str = "\
Examples:
  fivefold match pbrain-fivefold 'pbrain-fivefold --level expert' --games 20
  fivefold match ./new ./old --nodes 20000 --games 10000 --sprt 0,10 --concurrency 2
  fivefold match ./a ./b ./c --rule renju --openings renju.txt --save games";

/// The longest time that an option takes, in milliseconds: the protocol's own limit.
const LONGEST: u64 = i32::MAX as u64;

#[derive(clap::Parser)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// The command line of each engine; more than two play a round robin
    #[arg(required = true, num_args = 2.., value_name = "ENGINE")]
    pub engines: Vec<String>,
    /// Games for each pair of engines, rounded up to an even number
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    pub games: u32,
    /// freestyle, standard, renju, caro or caro-overline, or a Gomocup code
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// The board, as 15 or 20x9
    #[arg(long, default_value_t)]
    pub size: Size,
    /// Time for a move [default: 200, if there is no other limit]
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(..=LONGEST))]
    pub turn_ms: Option<u64>,
    /// Time for a game
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=LONGEST))]
    pub match_ms: Option<u64>,
    /// Nodes for a move, for engines that know INFO max_node
    #[allow(clippy::doc_markdown)]
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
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
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// Write each game to this folder as a .psq
    #[arg(long, value_name = "DIR")]
    pub save: Option<PathBuf>,
}

impl Options {
    pub fn allowance(&self, engine: usize) -> Allowance {
        let scale = |amount: u64| if engine == 1 { (amount as f64 * self.odds) as u64 } else { amount };
        let time = |ms| Duration::from_millis(scale(ms).min(LONGEST));
        // With only a limit of nodes, a minute is what tells a hang.
        let turn = self.turn_ms.or(self.match_ms).unwrap_or(if self.nodes.is_some() { 60_000 } else { 200 });
        Allowance {
            turn: time(turn),
            game: self.match_ms.map(time),
            nodes: self.nodes.map(|nodes| scale(nodes).max(1)),
        }
    }
}
