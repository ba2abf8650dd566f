//! `fivefold puzzles`: finding forced wins in games, saving and printing them, and solving them.

mod choice;
mod gather;
mod listing;
mod plain;
mod screen;
mod session;
mod sources;

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::{Context, Result, bail, ensure};

use crate::messages::{counted, tell};
use crate::parsers::rows_parser;
use crate::record_files::{RecordOptions, check_new, extension, is_html};
use crate::{limits, pupil};
use choice::Choice;
use fivefold::diagram::Rows;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{self, load_weights};
use fivefold::puzzles::{Finder, Puzzle, Sheet};
use fivefold::records::{Format, Writer};
use fivefold::{Engine, Level, Runner};
use gather::{Harvest, Plan};
use session::Session;
use sources::Sources;

const EXAMPLES: &str = "\
Examples:
  fivefold puzzles games/ --save puzzles.sgf                       Find the puzzles in your games
  fivefold puzzles pupil/ --player Anna --missed --save sheet.html  The wins that Anna missed or allowed
  fivefold puzzles --self-play --rule renju --count 24 --save sheet.html
  fivefold puzzles puzzles.sgf --grade 1-2 --save easy.html        A sheet to print
  fivefold puzzles puzzles.sgf --solve                             Solve them one by one";

/// How many are looked for if nothing else would end the search, or if somebody waits to solve them.
const USUAL_COUNT: usize = 20;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[expect(clippy::struct_excessive_bools, reason = "each is a flag of its own")]
pub struct Options {
    /// Files and folders of games or puzzles, moves, a set-up such as h8i8/g7/white, or - for stdin
    #[arg(value_name = "GAMES|PUZZLES", required_unless_present = "self_play")]
    paths: Vec<PathBuf>,
    /// Look in fresh games of the engine against itself
    #[arg(long, conflicts_with = "paths")]
    self_play: bool,
    /// The same seed gives the same games [default: random]
    #[arg(long, requires = "self_play")]
    seed: Option<u64>,
    /// Write the puzzles to this new file: an .sgf, or an .html to print. It can be given several times
    #[arg(long, value_name = "FILE")]
    save: Vec<PathBuf>,
    /// The heading of the page [default: Puzzles, with the player's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Set the puzzles one by one
    #[arg(long)]
    solve: bool,
    /// Begin with this puzzle
    #[arg(long, value_name = "N", default_value_t = 1, requires = "solve", value_parser = clap::value_parser!(u32).range(1..))]
    number: u32,
    /// Solve line by line instead of on a full screen
    #[arg(long, requires = "solve")]
    plain: bool,
    /// The most time for judging a move
    #[arg(long, value_name = "MS", default_value_t = 3000)]
    turn_ms: u64,
    /// Take unfinished records for puzzles, and not for games to look in, as --solve does
    #[arg(long)]
    composed: bool,
    /// Take the position after this many moves of each record for the puzzle
    #[arg(long = "move", value_name = "N", conflicts_with = "self_play")]
    moves: Option<usize>,
    #[command(flatten)]
    record: RecordOptions,
    /// How hard to look: 2 takes about twice as long, and finds more and harder puzzles
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    effort: u32,
    /// Games to look in at once [default: the number of cores]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Another network
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Where row 1 is drawn
    #[arg(long, default_value = "bottom", value_parser = rows_parser())]
    rows: Rows,
    /// Print JSON, one line for each puzzle
    #[arg(long, conflicts_with = "solve")]
    json: bool,
    #[command(flatten)]
    choice: Choice,
}

pub fn run(options: &Options) -> Result<()> {
    for path in &options.save {
        let is_known = is_html(path) || extension(path) == "sgf";
        ensure!(is_known, "{} does not end in .sgf or .html", path.display());
        check_new(path)?;
    }
    let is_stdin = options.paths.iter().any(|path| path == Path::new("-"));
    ensure!(
        !(options.solve && is_stdin),
        "--solve reads your moves, so it cannot go with -"
    );
    let is_plain = options.plain || !io::stdin().is_terminal() || !io::stdout().is_terminal();
    // While it waits for a line of stdin, Ctrl-C has to end it as usual.
    let halt = if is_stdin || options.solve && is_plain {
        Arc::default()
    } else {
        interrupt::watch()?
    };
    let puzzles = options.gather(&halt)?;
    let saved: Vec<_> = options.save.iter().map(|path| options.save(path, &puzzles)).collect();
    saved.into_iter().collect::<Result<()>>()?;
    if !options.solve {
        options.print(&puzzles)?;
    }
    ensure!(!halt.load(Relaxed), Interrupted);
    if !options.solve {
        return Ok(());
    }

    let index = options.number as usize - 1;
    let count = puzzles.len();
    ensure!(index < count, "there is no puzzle {}: there are {count}", index + 1);
    let runner = Runner::new(Engine::new(Level::Max).weights(load_weights(options.weights.as_deref())?))?;
    let mut session = Session::new(puzzles, index, runner, limits::of(Some(options.turn_ms), None));
    if is_plain {
        plain::run(&mut session, options.rows)?;
    } else {
        screen::run(&mut session, options.rows)?;
    }
    Ok(writeln!(io::stdout(), "{}", session.summary())?)
}

impl Options {
    fn gather(&self, halt: &AtomicBool) -> Result<Vec<Puzzle>> {
        let weights = load_weights(self.weights.as_deref())?;
        let finder = || {
            let mut finder = Finder::new(weights.clone()).effort(self.effort);
            if self.choice.played {
                finder = finder.only_played();
            }
            match self.choice.length.clone() {
                Some(lengths) => finder.lengths(lengths),
                None => finder,
            }
        };
        let count = self.choice.count.map(NonZeroUsize::get);
        let plan = Plan {
            finder: &finder,
            fits: &|puzzle| self.choice.fits(puzzle),
            most: count.unwrap_or(usize::MAX),
            most_found: count.unwrap_or(if self.self_play || self.solve {
                USUAL_COUNT
            } else {
                usize::MAX
            }),
            // Solving needs no answer beforehand, which might take seconds for each puzzle.
            completes: !self.solve || !self.save.is_empty() || self.choice.needs_solutions(),
            wants_missed: self.choice.missed,
            threads: fivefold::threads(self.threads),
        };
        let read_options = self.record.read_options();
        let sources = if self.self_play {
            sources::self_play(read_options, self.seed.unwrap_or_else(rand::random))
        } else if !self.choice.player.is_empty() {
            sources::of_pupil(pupil::read(&self.paths, &self.choice.player, read_options)?.0.games)
        } else {
            let sources = Sources {
                read_options,
                moves: self.moves,
                are_composed: self.composed || self.solve && !self.choice.missed,
            };
            sources.read(&self.paths)
        };
        let Harvest {
            mut puzzles,
            games,
            excused,
            ..
        } = plan.gather(sources, halt);
        if excused > 0 {
            let mistakes = counted(excused, "mistake");
            tell(&format!(
                "No puzzle comes of {mistakes}: on a closer look the move wins too, or nothing defends."
            ));
        }
        ensure!(!puzzles.is_empty() || !halt.load(Relaxed), Interrupted);
        match games {
            _ if !puzzles.is_empty() => {}
            0 => bail!("there are no such puzzles, and no games to look in"),
            _ => bail!("found no puzzle in {}: --effort looks harder", counted(games, "game")),
        }
        if self.choice.sort {
            puzzles.sort_by_key(|puzzle| (puzzle.grade(), puzzle.length()));
        }
        if !self.solve {
            tell(&listing::overview(&puzzles, games));
        }
        Ok(puzzles)
    }

    fn save(&self, path: &Path, puzzles: &[Puzzle]) -> Result<()> {
        let bytes = if is_html(path) {
            let for_player = self.choice.player.first().map(|name| format!("Puzzles for {name}"));
            let title = self.title.as_deref().or(for_player.as_deref()).unwrap_or("Puzzles");
            Sheet::new(puzzles, title, self.rows).html().into_bytes()
        } else {
            let mut writer = Writer::new(Format::Sgf);
            let added = puzzles.iter().try_for_each(|puzzle| writer.add(&puzzle.to_tree()));
            let written = added.and_then(|()| writer.finish());
            written
                .with_context(|| format!("cannot write {}", path.display()))?
                .bytes
        };
        Ok(files::create(path, &bytes)?)
    }

    /// Lists the puzzles, unless they have gone to a file and no JSON is wanted.
    fn print(&self, puzzles: &[Puzzle]) -> Result<()> {
        let mut out = io::stdout().lock();
        for (number, puzzle) in (1..).zip(puzzles) {
            if self.json {
                writeln!(out, "{}", listing::to_json(puzzle))?;
            } else if self.save.is_empty() {
                writeln!(out, "{number}. {}", listing::entry(puzzle))?;
            }
        }
        Ok(())
    }
}
