//! `fivefold openings`: balanced openings for a match.

use std::io::{self, Write};

use anyhow::Result;

use crate::notation::names;
use fivefold::arena::Generator;
use fivefold::{Game, Point, Rule, Size};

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
    let mut generator = Generator::new(options.rule, options.size, options.nodes, seed);
    let print = |game| Ok(writeln!(io::stdout(), "{}", options.format.line(&game))?);
    generator.generate_all(options.count.into(), fivefold::threads(options.threads), print)
}

impl Style {
    fn line(self, game: &Game) -> String {
        let centre = game.size().centre();
        let offset = |point: &Point| {
            let x = point.x() as isize - centre.x() as isize;
            let y = point.y() as isize - centre.y() as isize;
            format!("{x},{y}")
        };
        match self {
            Self::Offsets => game.moves().iter().map(offset).collect::<Vec<_>>().join(", "),
            Self::Pos => names(game.moves()).concat(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_is_written_in_either_notation() {
        let moves = fivefold::parse_moves("h8i7a15").unwrap();
        let game = Game::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap();
        assert_eq!(Style::Offsets.line(&game), "0,0, 1,-1, -7,7");
        assert_eq!(Style::Pos.line(&game), "h8i7a15");
    }
}
