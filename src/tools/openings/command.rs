//! `fivefold openings`.

use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use anyhow::Result;

use super::file::Notation;
use super::generator::{Generator, USUAL_NODES};
use crate::{Rule, Size};

const EXAMPLES: &str = "\
Examples:
  fivefold openings --rule renju --count 200 > renju.txt
  fivefold openings --size 20 --format pos --seed 7";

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
    #[arg(long, default_value_t = 3 * USUAL_NODES)]
    nodes: u64,
    /// How to write them
    #[arg(long, default_value = "offsets")]
    format: Notation,
    /// The same seed gives the same openings [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(options: &Options) -> Result<()> {
    let mut generator = Generator::new(
        options.rule,
        options.size,
        options.nodes,
        options.seed.unwrap_or_else(rand::random),
    );
    for number in 0..options.count.into() {
        let Some(game) = generator.generate(number, &AtomicBool::new(false))? else {
            break;
        };
        writeln!(io::stdout(), "{}", options.format.line(&game))?;
    }
    Ok(())
}
