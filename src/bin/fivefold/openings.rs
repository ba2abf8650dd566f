//! `fivefold openings`: balanced openings for a match.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread;

use anyhow::Result;

use fivefold::arena::Generator;
use fivefold::arena::Notation;
use fivefold::{Rule, Size};

const EXAMPLES: &str = "\
Examples:
  fivefold openings --rule renju --count 200 > renju.txt
  fivefold openings --size 20 --format pos --seed 7";

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    /// Gomocup's offsets from the centre: 0,0, 1,-1
    Offsets,
    /// Pos notation: h8i7
    Pos,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// freestyle, standard, renju, caro or caro-overline, or a Gomocup code
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board, as 15 or 20x9
    #[arg(long, default_value_t)]
    size: Size,
    /// How many to print
    #[arg(long, default_value_t = 100)]
    count: u32,
    /// Nodes to balance each with; the last search that confirms it gets five times as many
    #[arg(long, default_value_t = 3 * Generator::USUAL_NODES)]
    nodes: u64,
    /// How to write them
    #[arg(long, default_value = "offsets")]
    format: Style,
    /// The same seed gives the same openings [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// Openings to work on at once [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn run(options: &Options) -> Result<()> {
    let seed = options.seed.unwrap_or_else(rand::random);
    let threads = match options.threads {
        Some(threads) => usize::from(threads).try_into()?,
        None => thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
    };
    let notation = match options.format {
        Style::Offsets => Notation::Offsets,
        Style::Pos => Notation::Pos,
    };
    let mut generator = Generator::new(options.rule, options.size, options.nodes, seed);
    let flow = generator.generate_all(options.count.into(), threads, |game| {
        match writeln!(io::stdout(), "{}", notation.line(&game)) {
            Ok(()) => ControlFlow::Continue(()),
            Err(error) => ControlFlow::Break(error),
        }
    })?;
    match flow {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(error) => Err(error.into()),
    }
}
