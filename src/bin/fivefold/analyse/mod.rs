//! `fivefold analyse`: the best moves in a position, for people and for scripts.

mod fifth_moves;
mod lines;
mod outputs;
mod review;
mod searcher;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::limits;
use super::messages::{state, tell};
use super::record_files::SaveOptions;
use super::source::{Source, Style, Subject};
use fivefold::diagram::{Diagram, chart};
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{DatabaseFile, load_weights};
use fivefold::opening::OpeningRule;
use fivefold::review::{Review, ReviewedMove};
use fivefold::{Engine, FifthMoves, Level, Limits, Request};
use outputs::Outputs;
use searcher::Searcher;

const EXAMPLES: &str = "\
Examples:
  fivefold analyse h8i9g7 --lines 3
  fivefold analyse h8h9h6i10 --opening soosyrv-8
  fivefold analyse game.psq --move 20 --rule renju
  fivefold analyse game.sgf --game --save review.html
  printf 'h8\\nh8i9\\n' | fivefold analyse - --nodes 100000 --json";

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
    /// How many of the best moves to show
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
    lines: u16,
    /// Show only one of any moves that a symmetry of the position makes alike
    #[arg(long, conflicts_with = "game")]
    distinct: bool,
    /// After four moves, show the fifth moves and whether to swap: soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "RULE", conflicts_with_all = ["game", "lines"])]
    opening: Option<OpeningRule>,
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

impl Options {
    fn style(&self) -> Style {
        self.source.style(self.json)
    }

    fn limits(&self) -> Limits {
        if self.game && self.turn_ms.is_none() && self.nodes.is_none() {
            Limits::default()
        } else {
            limits::of(self.turn_ms, self.nodes)
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(
        options.save.is_empty() || !options.source.is_stdin(),
        "--save takes one game, so it cannot go with -"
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
    let engine = Engine::new(Level::Max).threads(options.threads.into()).weights(weights);
    let mut database = None;
    if let Some(path) = &options.database {
        database = Some(DatabaseFile::open(path, &options.source.record.read_options())?);
    }
    let halt = interrupt::watch()?;
    let searcher = Searcher::new(database);
    let mut analyst = Analyst {
        options,
        engine,
        searcher: &searcher,
        outputs,
        halt: &halt,
    };
    let answered = searcher.saving_meanwhile(|| {
        let answer = |mut subject| analyst.answer(&mut subject);
        options.source.answer_until(&halt, options.style(), answer)
    });
    // Lost work is worse news than a bad line of input or a closed pipe.
    let stored = searcher.save();
    match (stored, analyst.outputs.finish()) {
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
    engine: Engine,
    searcher: &'a Searcher,
    outputs: Outputs,
    halt: &'a AtomicBool,
}

impl Analyst<'_> {
    fn answer(&mut self, subject: &mut Subject) -> Result<String> {
        self.outputs.check(&subject.tree)?;
        subject.notes.extend(self.searcher.note_on(&subject.game));
        // An answer must not depend on the ones before it.
        self.engine.clear_hash();
        let (mut fields, text) = if self.options.game {
            self.review(subject)?
        } else {
            self.analyse(subject)?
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
    fn analyse(&mut self, subject: &mut Subject) -> Result<(Value, String)> {
        let mut fifths = None;
        if let Some(rule) = self.options.opening {
            subject.notes.extend(fifth_moves::under_renju(&mut subject.game));
            let search = FifthMoves::new(rule, &subject.game);
            fifths = Some((rule, search.with_context(|| format!("--opening {rule} does not fit"))?));
        }
        let mut report = None;
        if subject.game.outcome().is_none() {
            let request = Request::new(&subject.game, &self.options.limits())
                .stop_on(self.halt)
                .distinct(self.options.distinct);
            let request = match &fifths {
                Some((_, search)) => request.lines(search.lines()).excluding(search.excluded()),
                None => request.lines(self.options.lines.into()),
            };
            report = Some(self.searcher.search(&mut self.engine, &request)?);
        }
        if self.halt.load(Relaxed) {
            subject.notes.push("The search was interrupted.".into());
        }
        if let Some(report) = &report {
            lines::annotate(subject, report);
        }
        let picture = || lines::diagram(&subject.game, report.as_ref()).svg();
        let notes = self.outputs.save(&subject.tree, picture);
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
    fn review(&mut self, subject: &mut Subject) -> Result<(Value, String)> {
        let mut review = Review::of_record(&subject.tree, &subject.game);
        if let Some(first) = self.options.from_move.map(usize::from) {
            let count = subject.game.moves().len();
            ensure!(first <= count, "--from-move {first}: the game has {count} moves");
            review = review.from_move(first);
        }
        let bar = ProgressBar::new(review.jobs_left() as u64);
        while let Some(request) = review.next_request(&self.options.limits()) {
            let report = self.searcher.search(&mut self.engine, &request.stop_on(self.halt))?;
            // A search that was cut short would misjudge its move.
            if self.halt.load(Relaxed) {
                subject.notes.push(review::interruption(&review));
                subject.notes.extend(self.outputs.drop_pictures());
                break;
            }
            review.accept(report);
            bar.set_position(review.moves().len() as u64);
        }
        bar.finish_and_clear();
        self.outputs.save_pages(|| review::to_html(&review, subject));
        review.annotate(&mut subject.tree, &subject.path, ToString::to_string);
        let chances: Vec<_> = review.moves().iter().map(ReviewedMove::black_chance).collect();
        let notes = self.outputs.save(&subject.tree, || chart(&chances));
        subject.notes.extend(notes);
        Ok((review::to_json(&review), review::to_text(&review)))
    }
}
