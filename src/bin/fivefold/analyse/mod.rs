//! `fivefold analyse`: the best moves in a position, for people and for scripts.

mod fifth_moves;
mod lines;
mod outputs;
mod review;
mod searcher;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::limits;
use super::messages::{state, tell};
use super::record_files::SaveOptions;
use super::source::{Search, Source, Style, Subject};
use fivefold::diagram::{Diagram, chart};
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{DatabaseFile, load_weights};
use fivefold::opening::OpeningRule;
use fivefold::review::{Review, ReviewedMove};
use fivefold::{Engine, FifthMoves, Level, Limits, Point, Request};
use outputs::Outputs;
use searcher::Searcher;

const EXAMPLES: &str = "\
Examples:
  fivefold analyse h8i9g7 --lines 3
  fivefold analyse h8i9g7 --only i7,g9 --depth 12
  fivefold analyse h8h9h6i10 --opening soosyrv-8
  fivefold analyse game.psq --move 20 --rule renju
  fivefold analyse game.sgf --game --save review.html
  printf 'h8\\nh8i9\\n' | fivefold analyse - --nodes 100000 --concurrency 2 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    #[command(flatten)]
    source: Source,
    /// Review the whole game
    #[arg(long, conflicts_with = "lines")]
    game: bool,
    /// Begin the review at this move
    #[arg(long, value_name = "N", requires = "game", value_parser = clap::value_parser!(u16).range(1..))]
    from_move: Option<u16>,
    /// Write the lines or the review to this new file: a record with comments and variations, an .svg picture, or an .html page of the review
    #[arg(long, value_name = "FILE")]
    save: Vec<PathBuf>,
    #[command(flatten)]
    output: SaveOptions,
    /// Time for a position [default: 1000; with --game, 25,000 nodes instead]
    #[arg(long, value_name = "MS")]
    turn_ms: Option<u64>,
    /// Nodes for a position, which makes the result repeatable
    #[arg(long)]
    nodes: Option<u64>,
    /// Depth for a position, in plies, which also makes the result repeatable
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// How many of the best moves to show [default: 1, or all those of --only]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    lines: Option<u16>,
    /// Search only these moves, as i7,g9
    #[arg(long, value_name = "MOVES", value_delimiter = ',', conflicts_with_all = ["game", "opening", "distinct"])]
    only: Vec<Point>,
    /// Show only one of any moves that a symmetry of the position makes alike
    #[arg(long, conflicts_with = "game")]
    distinct: bool,
    /// After four moves, show the fifth moves and whether to swap: soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "RULE", conflicts_with_all = ["game", "lines"])]
    opening: Option<OpeningRule>,
    /// Threads to search with
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// Positions or games to work on at once, each with its own threads. The answers keep their order [default: 1, or the number of cores with --player]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    concurrency: Option<u16>,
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

impl Options {
    fn style(&self) -> Style {
        self.source.style(self.json)
    }

    /// A line's own limits come before the command's.
    fn limits(&self, own: &Search) -> Limits {
        let limits = limits::of(own.turn_ms.or(self.turn_ms), own.nodes.or(self.nodes));
        match own.depth.or(self.depth) {
            Some(depth) => limits.depth(depth),
            None => limits,
        }
    }

    /// Asks for the lines of the moves that are named, or else for the best.
    fn choose_moves<'a>(&self, request: Request<'a>, own: &Search) -> Result<Request<'a>> {
        let only = own.only.as_ref().unwrap_or(&self.only);
        let lines = own.lines.or(self.lines).map(usize::from);
        if only.is_empty() {
            return Ok(request.lines(lines.unwrap_or(1)).distinct(self.distinct));
        }
        let game = request.game();
        for &point in only {
            game.check(point).context("a named move cannot be played")?;
        }
        let others: Vec<_> = game.legal_moves().filter(|point| !only.contains(point)).collect();
        Ok(request.lines(lines.unwrap_or(only.len())).excluding(&others))
    }
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        options.save.is_empty() || !options.source.is_several(),
        "--save takes one game, so it cannot go with - or several files, unless --game --player sums them up"
    );
    ensure!(
        !options.game || options.style() != Style::OneLine,
        "--game prints many lines: with -, add --json"
    );
    let outputs = Outputs::new(&options.save, options.output.encoding)?;
    ensure!(
        options.game || !outputs.has_pages(),
        "a page of HTML shows a review: add --game, or save an .svg"
    );
    let weights = load_weights(options.weights.as_deref())?;
    let engine = || {
        Engine::new(Level::Max)
            .threads(options.threads.into())
            .weights(weights.clone())
    };
    let mut database = None;
    if let Some(path) = &options.database {
        database = Some(DatabaseFile::open(path, &options.source.record.read_options())?);
    }
    let halt = interrupt::watch()?;
    let searcher = Searcher::new(database);
    let analyst = Analyst {
        options,
        searcher: &searcher,
        outputs: Mutex::new(outputs),
        halt: &halt,
    };
    let answered = searcher.saving_meanwhile(|| {
        let answer = |engine: &mut Engine, mut subject| analyst.answer(engine, &mut subject);
        let concurrency = options.concurrency.unwrap_or(1).into();
        options
            .source
            .answer_at_once(&halt, options.style(), concurrency, engine, answer)
    });
    // Lost work is worse news than a bad line of input or a closed pipe.
    let stored = searcher.save();
    match (stored, analyst.outputs().finish()) {
        (Err(first), Err(second)) => {
            tell(&format!("error: {first}"));
            return Err(second);
        }
        (stored, saved) => stored.and(saved)?,
    }
    answered?;
    ensure!(!halt.load(Relaxed), Interrupted);
    Ok(())
}

struct Analyst<'a> {
    options: &'a Options,
    searcher: &'a Searcher,
    outputs: Mutex<Outputs>,
    halt: &'a AtomicBool,
}

impl Analyst<'_> {
    fn outputs(&self) -> MutexGuard<'_, Outputs> {
        self.outputs.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn answer(&self, engine: &mut Engine, subject: &mut Subject) -> Result<String> {
        let chooses_moves = subject.search.only.is_some() || subject.search.lines.is_some();
        ensure!(
            !chooses_moves || !self.options.game && self.options.opening.is_none(),
            "'only' and 'lines' cannot go with --game or --opening"
        );
        self.outputs().check(&subject.tree)?;
        subject.notes.extend(self.searcher.note_on(&subject.game));
        // An answer must not depend on the ones before it.
        engine.clear_hash();
        let (mut fields, text) = if self.options.game {
            self.review(engine, subject)?
        } else {
            self.analyse(engine, subject)?
        };
        if self.halt.load(Relaxed) {
            fields["interrupted"] = json!(true);
        }
        Ok(match self.options.style() {
            Style::Json => subject.json(fields),
            Style::OneLine if text.is_empty() => state(&subject.game),
            Style::OneLine => text,
            Style::Page => subject.page(Diagram::new(&subject.game), &text),
        })
    }

    /// The best lines, as JSON and as text.
    fn analyse(&self, engine: &mut Engine, subject: &mut Subject) -> Result<(Value, String)> {
        let mut fifths = None;
        if let Some(rule) = self.options.opening {
            subject.notes.extend(fifth_moves::under_renju(&mut subject.game));
            let search = FifthMoves::new(rule, &subject.game);
            fifths = Some((rule, search.with_context(|| format!("--opening {rule} does not fit"))?));
        }
        let mut report = None;
        if subject.game.outcome().is_none() {
            let request = Request::new(&subject.game, &self.options.limits(&subject.search)).stop_on(self.halt);
            let request = match &fifths {
                Some((_, search)) => request
                    .lines(search.lines())
                    .excluding(search.excluded())
                    .distinct(self.options.distinct),
                None => self.options.choose_moves(request, &subject.search)?,
            };
            report = Some(self.searcher.search(engine, &request)?);
        }
        if self.halt.load(Relaxed) {
            subject.notes.push("The search was interrupted.".into());
        }
        if let Some(report) = &report {
            lines::annotate(subject, report);
        }
        let picture = || lines::diagram(&subject.game, report.as_ref()).svg();
        let notes = self.outputs().save(&subject.tree, picture);
        subject.notes.extend(notes);
        let mut text = match &report {
            Some(report) if self.options.style() == Style::OneLine => lines::one_line(report),
            Some(report) => lines::table(report),
            None => String::new(),
        };
        let mut fields = lines::to_json(report.as_ref());
        if let (Some((rule, search)), Some(report)) = (&fifths, &report) {
            let advice = search.advice(report);
            fields["opening"] = fifth_moves::to_json(*rule, search, &advice);
            let sentences = fifth_moves::sentences(*rule, search, &advice);
            text = match self.options.style() {
                Style::OneLine => format!("{text}; {}", sentences.join(" ")),
                _ => format!("{text}\n\n{}", sentences.join("\n")),
            };
        }
        Ok((fields, text))
    }

    /// The review, as JSON and as text.
    fn review(&self, engine: &mut Engine, subject: &mut Subject) -> Result<(Value, String)> {
        let mut review = Review::of_record(&subject.tree, &subject.game);
        if let Some(first) = self.options.from_move.map(usize::from) {
            let count = subject.game.moves().len();
            ensure!(first <= count, "--from-move {first}: the game has {count} moves");
            review = review.from_move(first);
        }
        let bar = ProgressBar::new(review.jobs_left() as u64);
        while let Some(request) = review.next_request(&self.options.limits(&subject.search)) {
            let report = self.searcher.search(engine, &request.stop_on(self.halt))?;
            // A search that was cut short would misjudge its move.
            if self.halt.load(Relaxed) {
                subject.notes.push(review::interruption(&review));
                subject.notes.extend(self.outputs().drop_pictures());
                break;
            }
            review.accept(report);
            bar.set_position(review.moves().len() as u64);
        }
        bar.finish_and_clear();
        self.outputs().save_pages(|| review::to_html(&review, subject));
        review.annotate(&mut subject.tree, &subject.path, ToString::to_string);
        let chances: Vec<_> = review.moves().iter().map(ReviewedMove::black_chance).collect();
        let notes = self.outputs().save(&subject.tree, || chart(&chances));
        subject.notes.extend(notes);
        Ok((review::to_json(&review), review::to_text(&review)))
    }
}
