//! `fivefold analyse`: the best moves in a position, for people and for scripts.

mod review;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};

use super::records::{self, Hints, Reading};
use crate::rules::{Diagram, parse_moves};
use crate::text::{LONGEST_LINE, excerpt, read_line, tidy};
use crate::{Color, Engine, Game, Level, Limits, Outcome, Point, Pv, Report, Request, Rule, Size, weights_option};
use review::Review;

const EXAMPLES: &str = "\
Examples:
  fivefold analyse h8i9g7 --lines 3
  fivefold analyse game.psq --move 20 --rule renju
  fivefold analyse game.sgf --game
  printf 'h8\\nh8i9\\n' | fivefold analyse - --nodes 100000 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Moves such as h8i9g7, a .psq or .sgf file, or - for one position a line from stdin
    #[arg(required = true, value_name = "POSITION|FILE")]
    source: Vec<String>,
    /// Take the position after this many moves
    #[arg(long = "move", value_name = "N")]
    moves: Option<usize>,
    /// Review the whole game
    #[arg(long, conflicts_with = "lines")]
    game: bool,
    /// Which game of a file that holds several
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    /// freestyle, standard, renju, caro or caro-overline [default: the file's, or freestyle]
    #[arg(long)]
    rule: Option<Rule>,
    /// The board, as 15 or 20x9, if the source does not say [default: 15]
    #[arg(long)]
    size: Option<Size>,
    /// Time for a position [default: 1000, or 200 with --game]
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// Nodes for a position, which makes the result repeatable
    #[arg(long)]
    nodes: Option<u64>,
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// Another network
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Print JSON, on one line
    #[arg(long)]
    json: bool,
}

const JSON_VERSION: u32 = 1;

/// How an answer in words is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Page,
    OneLine,
}

struct Analyst<'a> {
    options: &'a Options,
    engine: Engine,
}

pub fn run(options: &Options) -> Result<()> {
    let weights = weights_option::load(options.weights.as_deref())?;
    let mut analyst =
        Analyst { options, engine: Engine::new(Level::Max).threads(options.threads.into()).weights(weights) };
    let hints = Hints { rule: options.rule, size: options.size, index: options.number as usize - 1 };
    let source = options.source.join(" ");
    if source == "-" {
        ensure!(!options.game || options.json, "--game prints many lines: with -, add --json");
        return analyst.serve(hints);
    }
    let is_file = Path::new(&source).is_file() || source.contains(['.', '/', '\\']);
    if !is_file {
        parse_moves(&source)
            .with_context(|| format!("'{}' is neither a file nor moves such as h8i9", excerpt(&source)))?;
    }
    let reading = if is_file { records::open(Path::new(&source), hints) } else { records::from_pos(&source, hints) }?;
    Ok(writeln!(io::stdout(), "{}", analyst.answer(reading, Layout::Page)?)?)
}

impl Analyst<'_> {
    /// Answers each line of stdin with one line, whether it is good or bad.
    fn serve(&mut self, hints: Hints) -> Result<()> {
        let mut failures = 0;
        while let Some(line) = read_line(&mut io::stdin().lock()) {
            let mut answer = || {
                ensure!(line.len() <= LONGEST_LINE, "the line is longer than {LONGEST_LINE} bytes");
                // An answer must not depend on the lines before it.
                self.engine.clear_hash();
                self.answer(records::from_pos(&tidy(&line), hints)?, Layout::OneLine)
            };
            let answer = answer().unwrap_or_else(|error| {
                failures += 1;
                if self.options.json {
                    json!({ "version": JSON_VERSION, "error": format!("{error:#}") }).to_string()
                } else {
                    format!("error: {error:#}")
                }
            });
            writeln!(io::stdout(), "{answer}")?;
        }
        ensure!(failures == 0, "{failures} of the lines could not be read");
        Ok(())
    }

    fn answer(&mut self, Reading { record, notes }: Reading, layout: Layout) -> Result<String> {
        let mut game = record.game;
        let length = game.moves().len();
        let surplus = length.checked_sub(self.options.moves.unwrap_or(length));
        for _ in 0..surplus.with_context(|| format!("--move is too large: the game has {length} moves"))? {
            game.undo();
        }
        let (mut fields, text) = if self.options.game {
            let review = Review::new(&game, |position| self.search(position));
            (review.to_json(), review.to_string())
        } else {
            let report = self.search(&game);
            (position_json(report.as_ref()), report.map(|report| position_text(&report, layout)).unwrap_or_default())
        };
        let state = game.outcome().map_or_else(|| format!("{} to move", game.mover()), |outcome| outcome.to_string());
        if self.options.json {
            fields["version"] = json!(JSON_VERSION);
            fields["rule"] = json!(game.rule().to_string());
            fields["size"] = json!([game.size().width(), game.size().height()]);
            fields["position"] = json!(game.moves().iter().map(Point::to_string).collect::<String>());
            let set_up = |color| {
                game.set_up_stones()
                    .iter()
                    .filter(|&&point| game.stone(point) == Some(color))
                    .map(Point::to_string)
                    .collect::<Vec<_>>()
            };
            fields["set_up"] = json!({ "black": set_up(Color::Black), "white": set_up(Color::White) });
            let name = |color: Color| color.to_string().to_lowercase();
            fields["mover"] = json!(name(game.mover()));
            fields["outcome"] = json!(game.outcome().map(|outcome| match outcome {
                Outcome::Win(color) => name(color),
                Outcome::Draw => "draw".into(),
            }));
            fields["notes"] = json!(notes);
            Ok(fields.to_string())
        } else if layout == Layout::OneLine {
            Ok(if text.is_empty() { state } else { text })
        } else {
            let heading = format!(
                "{}\n\n{}, {}, after {} moves: {state}",
                Diagram(&game),
                game.rule(),
                game.size(),
                game.moves().len()
            );
            Ok([heading]
                .into_iter()
                .chain(notes)
                .chain([String::new(), text])
                .collect::<Vec<_>>()
                .join("\n")
                .trim_end()
                .to_owned())
        }
    }

    /// `None` if the game is over.
    fn search(&mut self, game: &Game) -> Option<Report> {
        let Options { turn_ms, nodes, lines, game: is_review, .. } = *self.options;
        let turn_ms = turn_ms.or((is_review && nodes.is_none()).then_some(200));
        let limits = turn_ms.map_or_else(Limits::default, |ms| Limits::default().turn(Duration::from_millis(ms)));
        let limits = nodes.map_or(limits, |nodes| limits.nodes(nodes));
        game.outcome()
            .is_none()
            .then(|| self.engine.analyse(&Request::new(game, &limits).lines(lines.into()), |_| ()).ok())?
    }
}

fn names(moves: &[Point]) -> Vec<String> {
    moves.iter().map(Point::to_string).collect()
}

fn position_json(report: Option<&Report>) -> Value {
    let line = |Pv { score, moves }: &Pv| {
        json!({
            "move": moves[0].to_string(),
            "score": score.value(),
            "win_chance": score.win_chance(),
            "forced_in": score.forced_in(),
            "pv": names(moves),
        })
    };
    json!({
        "depth": report.map(|report| report.depth),
        "nodes": report.map(|report| report.nodes),
        "lines": report.iter().flat_map(|report| &report.lines).map(line).collect::<Vec<_>>(),
    })
}

fn position_text(report: &Report, layout: Layout) -> String {
    let lines = report.lines.iter().map(|Pv { score, moves }| {
        let (chance, line) = (100.0 * score.win_chance(), names(moves).join(" "));
        let result = match score.forced_in() {
            Some(plies @ 1..) => format!("wins within {plies}: "),
            Some(plies) => format!("loses within {}: ", -plies),
            None => String::new(),
        };
        if layout == Layout::OneLine {
            format!("{} {score} {chance:.0}% {line}", moves[0])
        } else {
            format!("{:<4} {score:>6} {chance:>6.0}%  {result}{line}", moves[0])
        }
    });
    let lines: Vec<_> = lines.collect();
    if layout == Layout::OneLine {
        return lines.join("; ");
    }
    format!(
        "move  score  chance  line\n{}\n\ndepth {}, {} nodes, {} ms",
        lines.join("\n"),
        report.depth,
        report.nodes,
        report.elapsed.as_millis()
    )
}
