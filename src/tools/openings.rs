//! Balanced openings: making them, and reading and writing their files.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::engine::{Engine, Level, Request, scatter};
use crate::files;
use crate::rules::{Error, Game, Point, Rule, Size, parse_moves};
use crate::search::Budget;
use crate::text::tidy;

/// An opening is balanced if the mover's chance is within this of a half.
const IMBALANCE: f64 = 0.06;
pub const USUAL_NODES: u64 = 40_000;
/// After so many failures in a row, the board is taken to have no more.
const MOST_FAILURES: usize = 2_000;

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
    /// Nodes to spend on balancing each
    #[arg(long, default_value_t = 5 * USUAL_NODES)]
    nodes: u64,
    /// How to write them
    #[arg(long, default_value = "offsets")]
    format: Format,
    /// The same seed gives the same openings [default: random]
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Gomocup's offsets from the centre: 0,0, 1,-1
    Offsets,
    /// Pos notation: h8i7
    Pos,
}

pub fn run(options: &Options) -> Result<()> {
    let mut generator =
        Generator::new(options.rule, options.size, options.nodes, options.seed.unwrap_or_else(rand::random));
    let centre = options.size.centre();
    let offset =
        |p: &Point| format!("{},{}", p.x() as isize - centre.x() as isize, p.y() as isize - centre.y() as isize);
    for _ in 0..options.count {
        let game = generator.generate()?;
        let line = match options.format {
            Format::Offsets => game.moves().iter().map(offset).collect::<Vec<_>>().join(", "),
            Format::Pos => game.moves().iter().map(Point::to_string).collect(),
        };
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

/// Strews some stones, then lets the engine add the one that best evens the game.
pub struct Generator {
    rule: Rule,
    size: Size,
    nodes: u64,
    engine: Engine,
    rng: StdRng,
    seen: HashSet<Vec<[usize; 3]>>,
}

impl Generator {
    pub fn new(rule: Rule, size: Size, nodes: u64, seed: u64) -> Self {
        Self {
            rule,
            size,
            nodes,
            engine: Engine::new(Level::Max).seed(seed),
            rng: StdRng::seed_from_u64(!seed),
            seen: HashSet::new(),
        }
    }

    /// An opening that is unlike the earlier ones, however the board is turned.
    pub fn generate(&mut self) -> Result<Game> {
        for _ in 0..MOST_FAILURES {
            let mut game = scatter(self.rule, self.size, self.rng.random_range(2..=7), &mut self.rng);
            let share = Budget::of_nodes(self.nodes / 2);
            let Some(last) = self.engine.balance_one(&Request::new(&game, share), 0) else { continue };
            game.play(last.moves[0])?;
            // The closest of many noisy scores flatters, so a search of its own has the last word.
            let report = self.engine.analyse(&Request::new(&game, share), &mut |_| ());
            let is_balanced = report.is_some_and(|report| (report.score().win_chance() - 0.5).abs() <= IMBALANCE);
            if is_balanced && game.outcome().is_none() && self.seen.insert(canonical(&game)) {
                return Ok(game);
            }
        }
        bail!("found only {} different balanced openings", self.seen.len())
    }
}

/// The stones in the one orientation that all their mirror images share.
fn canonical(game: &Game) -> Vec<[usize; 3]> {
    let (width, height) = (game.size().width(), game.size().height());
    let image = |symmetry: usize| {
        let turn = |(index, point): (usize, &Point)| {
            let x = if symmetry & 1 == 0 { point.x() } else { width - 1 - point.x() };
            let y = if symmetry & 2 == 0 { point.y() } else { height - 1 - point.y() };
            if symmetry & 4 == 0 { [x, y, index % 2] } else { [y, x, index % 2] }
        };
        let mut stones: Vec<_> = game.moves().iter().enumerate().map(turn).collect();
        stones.sort_unstable();
        stones
    };
    (1..if width == height { 8 } else { 4 }).map(image).fold(image(0), Ord::min)
}

/// Reads one opening a line, as offsets or in pos notation. `#` starts a comment.
pub fn read(path: &Path, rule: Rule, size: Size) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for (number, line) in (1..).zip(files::read_text(path)?.split(|&byte| byte == b'\n')) {
        let line = tidy(line.split(|&byte| byte == b'#').next().unwrap_or_default());
        if !line.is_empty() {
            games.push(parse(&line, rule, size).with_context(|| format!("{}, line {number}", path.display()))?);
        }
    }
    ensure!(!games.is_empty(), "{} holds no openings", path.display());
    Ok(games)
}

fn parse(line: &str, rule: Rule, size: Size) -> Result<Game> {
    let moves = if line.starts_with(|c: char| c.is_alphabetic()) {
        parse_moves(line)?
    } else {
        let words = line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
        let number =
            |word: &str| word.parse().ok().with_context(|| format!("'{}' is not an offset", Error::excerpt(word)));
        let numbers = words.map(number).collect::<Result<Vec<isize>>>()?;
        let (pairs, []) = numbers.as_chunks() else { bail!("the last offset lacks its second number") };
        let point = |&[dx, dy]: &[isize; 2]| {
            size.offset(size.centre(), dx, dy).with_context(|| format!("{dx},{dy} is off the board"))
        };
        pairs.iter().map(point).collect::<Result<_>>()?
    };
    let game = Game::from_moves(rule, size, &moves)?;
    ensure!(game.outcome().is_none(), Error::GameOver);
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opening(line: &str) -> Result<Game> {
        parse(line, Rule::Freestyle, Size::default())
    }

    #[test]
    fn both_notations_give_the_same_game() {
        assert_eq!(opening("0,0, 1,-1, -7,7").unwrap(), opening("H8 i7a15").unwrap());
        for (line, cause) in
            [("0,0, 1", "second number"), ("0,8", "off the board"), ("0,0, 0,0", "occupied"), ("0;0", "not an offset")]
        {
            assert!(opening(line).unwrap_err().to_string().contains(cause), "{line}");
        }
    }

    #[test]
    fn mirror_images_and_other_move_orders_are_alike_but_other_colours_are_not() {
        let form = |line| canonical(&opening(line).unwrap());
        assert_eq!(form("a2c1d5"), form("k4o3n1"));
        assert_ne!(form("a2c1d5"), form("c1a2d5"));
    }
}
