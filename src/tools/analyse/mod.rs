//! `fivefold analyse`: the best moves in a position, for people and for scripts.

mod review;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::source::{Source, Style, Subject};
use super::words::names;
use super::{limits, record_files, svg};
use crate::database::Database;
use crate::rules::Diagram;
use crate::{Engine, Game, Level, Pv, Report, Request, files, weights_option};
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
    #[command(flatten)]
    source: Source,
    /// Review the whole game
    #[arg(long, conflicts_with = "lines")]
    game: bool,
    /// Write the review to this new file: a record with comments and variations, or a chart if it is an .svg
    #[arg(long, value_name = "FILE", requires = "game")]
    save: Vec<PathBuf>,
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
    /// Use the proofs in this .db, and store what is found there
    #[arg(long, value_name = "FILE")]
    database: Option<PathBuf>,
    /// Print JSON, on one line
    #[arg(long)]
    json: bool,
}

struct Analyst<'a> {
    options: &'a Options,
    engine: Engine,
    database: Option<Database>,
}

pub fn run(options: &Options) -> Result<()> {
    for path in &options.save {
        ensure!(!path.exists(), "{} exists: save under another name", path.display());
        ensure!(
            !options.source.is_stdin(),
            "--save takes one game, so it cannot go with -"
        );
        if record_files::extension(path) != "svg" {
            record_files::format_of(path)?;
        }
    }
    let weights = weights_option::load(options.weights.as_deref())?;
    let database = options
        .database
        .as_deref()
        .map(|path| Database::open(path, options.source.record.hints()))
        .transpose()?;
    let mut analyst = Analyst {
        options,
        database,
        engine: Engine::new(Level::Max).threads(options.threads.into()).weights(weights),
    };
    let style = if options.json {
        Style::Json
    } else {
        options.source.style()
    };
    ensure!(
        !options.game || style != Style::OneLine,
        "--game prints many lines: with -, add --json"
    );
    let answered = options
        .source
        .answer_each(style, |mut subject| analyst.answer(&mut subject, style));
    analyst
        .database
        .filter(Database::has_changes)
        .map_or(Ok(()), |mut database| database.save())
        .and(answered)
}

impl Analyst<'_> {
    fn answer(&mut self, subject: &mut Subject, style: Style) -> Result<String> {
        // An answer must not depend on the ones before it.
        self.engine.clear_hash();
        let (fields, text) = if self.options.game {
            for format in self.options.save.iter().flat_map(|path| record_files::format_of(path)) {
                format.check(&subject.tree)?;
            }
            let bar = ProgressBar::new(subject.game.moves().len() as u64 + 1);
            let review = Review::new(&subject.game, |position| self.search(position).inspect(|_| bar.inc(1)));
            bar.finish_and_clear();
            review.annotate(&mut subject.tree, &subject.path);
            for path in &self.options.save {
                if record_files::extension(path) == "svg" {
                    files::replace(path, svg::chart(&review.chances()).as_bytes())?;
                } else if let left_out @ [_, ..] = &record_files::save(path, &subject.tree)?[..] {
                    subject
                        .notes
                        .push(format!("{} leaves out {}.", path.display(), left_out.join(", ")));
                }
            }
            (review.to_json(), review.to_string())
        } else {
            let report = self.search(&subject.game);
            (
                position_json(report.as_ref()),
                report.map(|report| position_text(&report, style)).unwrap_or_default(),
            )
        };
        Ok(match style {
            Style::Json => subject.json(fields),
            Style::OneLine if text.is_empty() => subject.state(),
            Style::OneLine => text,
            Style::Page => subject.page(Diagram::new(&subject.game), &text),
        })
    }

    /// `None` if the game is over.
    fn search(&mut self, game: &Game) -> Option<Report> {
        let Options {
            turn_ms,
            nodes,
            lines,
            game: is_review,
            ..
        } = *self.options;
        let turn_ms = turn_ms.or((is_review && nodes.is_none()).then_some(200));
        let limits = limits::of(turn_ms, nodes);
        if game.outcome().is_some() {
            return None;
        }
        let database = self.database.as_ref().filter(|_| lines == 1);
        if let Some(report) = database.and_then(|database| database.known_move(game, &[])) {
            return Some(report);
        }
        let report = self
            .engine
            .analyse(&Request::new(game, &limits).lines(lines.into()), |_| ())
            .ok()?;
        if let Some(database) = &mut self.database {
            database.remember(game, &report, &[]);
        }
        Some(report)
    }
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

fn position_text(report: &Report, style: Style) -> String {
    let lines = report.lines.iter().map(|Pv { score, moves }| {
        let (chance, line) = (100.0 * score.win_chance(), names(moves).join(" "));
        let result = match score.forced_in() {
            Some(plies @ 1..) => format!("wins within {plies}: "),
            Some(plies) => format!("loses within {}: ", -plies),
            None => String::new(),
        };
        if style == Style::OneLine {
            format!("{} {score} {chance:.0}% {line}", moves[0])
        } else {
            format!("{:<4} {score:>6} {chance:>6.0}%  {result}{line}", moves[0])
        }
    });
    let lines: Vec<_> = lines.collect();
    if style == Style::OneLine {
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
