//! `fivefold diagram`: a picture of any move or variation, as text or as SVG.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use crate::messages::tell;
use crate::record_files::{check_new, extension};
use crate::source::{Source, Style, Subject};
use fivefold::diagram::Diagram;
use fivefold::records::{Shape, parse_line};
use fivefold::{GameTree, NodeId, Point, files, parse_moves};

const EXAMPLES: &str = "\
Examples:
  fivefold diagram game.sgf --numbers --save game.svg             The whole game
  fivefold diagram game.sgf --move 30 --from 21 --crop auto       Moves 21 to 30
  fivefold diagram game.sgf --move 12 --variation 2               The second way on from there
  fivefold diagram h8i9g7 --line f6g9 --mark h8 --label i7=A      A line of your own, with signs";

/// The lines that `--crop auto` leaves around the stones.
const MARGIN: usize = 2;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of its own")]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Follow a variation from that move to its end: which way to take at each fork, as 2 or 2.1.3
    #[arg(long, value_name = "N.N", value_delimiter = '.', value_parser = clap::value_parser!(u32).range(1..))]
    variation: Vec<u32>,
    /// Stop after this many moves of the variation
    #[arg(long, value_name = "N", requires = "variation")]
    length: Option<usize>,
    /// Go on with these moves, whether or not the record has them
    #[arg(long, value_name = "MOVES")]
    line: Option<String>,
    /// Number all moves [default: only those of --variation and --line, from 1]
    #[arg(long, group = "numbering")]
    numbers: bool,
    /// Number the moves from this one on
    #[arg(long, value_name = "N", group = "numbering", value_parser = clap::value_parser!(u32).range(1..))]
    from: Option<u32>,
    /// Number no move
    #[arg(long, group = "numbering")]
    no_numbers: bool,
    /// Put a triangle on some points, or a square, a circle or a cross, as h8 or h8i9=circle
    #[arg(long, value_name = "POINTS[=SHAPE]", value_parser = parse_mark)]
    mark: Vec<(Vec<Point>, Shape)>,
    /// Put a text on a point, as h8=A. Without a text it removes the record's own
    #[arg(long, value_name = "POINT=TEXT", value_parser = parse_label)]
    label: Vec<(Point, String)>,
    /// Show a part of the board: two corners as e5:k11, auto for the stones, or auto:N for N lines around them
    #[arg(long, value_name = "PART", value_parser = parse_crop)]
    crop: Option<Crop>,
    /// Write this below the board
    #[arg(long, value_name = "TEXT")]
    caption: Vec<String>,
    /// Write the record's comment below the board
    #[arg(long)]
    comment: bool,
    /// Mark neither the last move, the winning row nor forbidden points
    #[arg(long)]
    bare: bool,
    /// Print SVG instead of text
    #[arg(long, conflicts_with = "save")]
    svg: bool,
    /// Write it to this new .svg or .txt instead of printing it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Crop {
    Corners(Point, Point),
    Margin(usize),
}

pub fn run(options: &Options) -> Result<()> {
    let Some(path) = &options.save else {
        return options.source.answer_each(Style::Page, |subject| {
            let diagram = options.diagram(subject)?;
            Ok(if options.svg {
                diagram.svg().trim_end().into()
            } else {
                diagram.to_string()
            })
        });
    };
    ensure!(
        !options.source.is_several(),
        "--save takes one position, so it cannot go with - or several files"
    );
    check_new(path)?;
    let diagram = options.diagram(options.source.read()?)?;
    let contents = match extension(path).as_str() {
        "svg" => diagram.svg(),
        "txt" => format!("{diagram}\n"),
        _ => bail!("{} does not end in .svg or .txt", path.display()),
    };
    Ok(files::create(path, contents.as_bytes())?)
}

impl Options {
    fn diagram(&self, mut subject: Subject) -> Result<Diagram> {
        for note in &subject.notes {
            tell(note);
        }
        let start = subject.path.last().copied().unwrap_or(GameTree::ROOT);
        let tree = &mut subject.tree;
        // A part of the game might else be taken to have another rule than the whole.
        tree.rule = tree.known_rule();
        let end = self.end_of_line(tree, start)?;
        let mut diagram = Diagram::of_node(tree, end)?.rows(subject.rows);
        if self.numbers || self.from.is_some() {
            diagram = diagram.numbered_from(self.from.unwrap_or(1) as usize);
        } else if !self.no_numbers {
            let added = tree.ancestry(end).take_while(|&id| id != start);
            diagram = diagram.numbering(added.filter(|&id| is_a_move(tree, id)).count());
        }
        let on_board = |point| {
            ensure!(tree.size.contains(point), fivefold::Error::OffBoard(point));
            Ok(point)
        };
        for (points, shape) in &self.mark {
            for &point in points {
                diagram = diagram.mark(on_board(point)?, *shape);
            }
        }
        for (point, text) in &self.label {
            diagram = diagram.label(on_board(*point)?, text);
        }
        match self.crop {
            Some(Crop::Corners(corner, opposite)) => diagram = diagram.crop(on_board(corner)?, on_board(opposite)?),
            Some(Crop::Margin(margin)) => diagram = diagram.crop_to_stones(margin),
            None => {}
        }
        for caption in &self.caption {
            diagram = diagram.caption(caption);
        }
        if self.comment {
            diagram = diagram.caption(tree.node(end).comment());
        }
        Ok(if self.bare { diagram.bare() } else { diagram })
    }

    /// Where `--variation` and then `--line` lead from the node `start`.
    fn end_of_line(&self, tree: &mut GameTree, start: NodeId) -> Result<NodeId> {
        let mut end = start;
        if !self.variation.is_empty() {
            let line = follow(tree, start, &self.variation)?;
            let mut moves = line.iter().filter(|&&id| is_a_move(tree, id));
            let last = match self.length {
                Some(0) => Some(&start),
                Some(length) => moves.nth(length - 1),
                None => line.last(),
            };
            end = *last.context("--length is more than the variation has")?;
        }
        if let Some(text) = &self.line {
            let moves = parse_line(text, tree.size).context("cannot read --line")?;
            let mut game = tree.position_at(end)?;
            let mover = game.mover();
            for step in &moves {
                match *step {
                    Some(point) => game.play(point).context("cannot play --line")?,
                    None => game = game.pass()?,
                }
            }
            end = tree.extend(end, mover, moves).0;
        }
        Ok(end)
    }
}

fn is_a_move(tree: &GameTree, id: NodeId) -> bool {
    tree.node(id).step().point().is_some()
}

/// The nodes after `start`, which take these `ways` at the forks, and the first way at any later ones.
fn follow(tree: &GameTree, start: NodeId, ways: &[u32]) -> Result<Vec<NodeId>> {
    let mut ways = ways.iter().map(|&way| way as usize);
    let mut line = Vec::new();
    loop {
        let children: Vec<_> = tree.children(*line.last().unwrap_or(&start)).collect();
        let count = children.len();
        let way = if count > 1 { ways.next().unwrap_or(1) } else { 1 };
        match children.get(way - 1) {
            Some(&child) => line.push(child),
            None if count > 0 => bail!("there is no variation {way}: that fork has {count}"),
            None => break,
        }
    }
    ensure!(
        !line.is_empty() && ways.all(|way| way == 1),
        "the record has no such variation from there: --move says where to start, and 0 is the beginning"
    );
    Ok(line)
}

fn parse_mark(text: &str) -> Result<(Vec<Point>, Shape)> {
    let (points, name) = text.split_once(['=', ':']).unwrap_or((text, "triangle"));
    let shape = match name.trim().to_lowercase().as_str() {
        "triangle" => Shape::Triangle,
        "square" => Shape::Square,
        "circle" => Shape::Circle,
        "cross" => Shape::Cross,
        _ => bail!("a shape is triangle, square, circle or cross"),
    };
    Ok((parse_moves(points)?, shape))
}

fn parse_label(text: &str) -> Result<(Point, String)> {
    let (point, label) = text
        .split_once(['=', ':'])
        .context("give a point and a text, as h8=A")?;
    Ok((point.parse()?, label.into()))
}

fn parse_crop(text: &str) -> Result<Crop> {
    match text.split_once([':', '-']) {
        None if text == "auto" => Ok(Crop::Margin(MARGIN)),
        Some(("auto", margin)) => Ok(Crop::Margin(margin.parse()?)),
        Some((corner, opposite)) => Ok(Crop::Corners(corner.parse()?, opposite.parse()?)),
        None => bail!("give two corners as e5:k11, or auto"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fivefold::records::ReadOptions;

    #[test]
    fn a_variation_counts_only_forks_and_ends_on_first_ways() {
        let sgf = "(;B[hh](;W[aa])(;W[bb];B[cc](;W[dd])(;W[ee])))";
        let tree = GameTree::from_text(sgf, ReadOptions::default()).unwrap();
        let end = |ways: &[u32]| {
            let line = follow(&tree, GameTree::ROOT, ways).ok()?;
            Some(tree.node(*line.last()?).step().point()?.to_string())
        };
        assert_eq!(end(&[2]).as_deref(), Some("d12"));
        assert_eq!(end(&[2, 2]).as_deref(), Some("e11"));
        assert_eq!(end(&[3]), None);
        assert_eq!(end(&[1, 2]), None);
    }
}
