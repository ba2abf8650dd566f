//! The command line, the environment and the settings file, of which the first that has an option counts.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::FalseyValueParser;
use clap::parser::ValueSource;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

use super::settings_file::SettingsFile;
use crate::files::{self, DatabaseFile};
use crate::records::{Encoding, ReadOptions};
use crate::support::text::{excerpt, printable};
use crate::workbench::book::Book;
use crate::{Engine, Level, Rule};

const EXAMPLES: &str = "\
Examples:
  printf 'START 15\\nTURN 7,7\\n' | pbrain-fivefold     Answer a move at the centre
  pbrain-fivefold --level 7 --quiet                   Play weaker, and print only moves
  pbrain-fivefold --book mine.lib --ponder            Play prepared lines, and think in the opponent's time
  pbrain-fivefold bench                               Measure the speed

Options can also stand in pbrain-fivefold.ini beside the program, as lines such as `threads = 4`.
Arguments that it does not know are ignored, since GUIs pass their own. A MESSAGE before the first move names them.";

/// A gomoku, renju and caro engine that speaks the Gomocup protocol on stdin and stdout
#[derive(Parser)]
#[command(name = "pbrain-fivefold", version, after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    pub action: Option<Action>,
    /// How strongly to play: 1 to 20, or beginner, five-tuple, club, expert or max
    #[arg(long, env = "FIVEFOLD_LEVEL", default_value_t)]
    level: Level,
    /// Threads to search with
    #[arg(long, env = "FIVEFOLD_THREADS", global = true, default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Engine::MAX_THREADS as i64))]
    threads: u16,
    /// Makes random choices repeatable
    #[arg(long, env = "FIVEFOLD_SEED")]
    seed: Option<u64>,
    /// Another network, or `none` for the hand-set scores
    #[arg(long, env = "FIVEFOLD_WEIGHTS", global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Play at once from this library or database, which is only read
    #[arg(long, env = "FIVEFOLD_BOOK", value_name = "FILE")]
    book: Option<PathBuf>,
    /// The rule of the book [default: that of the file, or renju for a .lib that states none]
    #[arg(long, env = "FIVEFOLD_BOOK_RULE", value_name = "RULE")]
    book_rule: Option<Rule>,
    /// Think during the opponent's turn
    #[arg(long, env = "FIVEFOLD_PONDER", value_parser = FalseyValueParser::new())]
    pub ponder: bool,
    /// The entrant that ABOUT names
    #[arg(long, env = "FIVEFOLD_AUTHOR", value_name = "NAME")]
    pub author: Option<String>,
    /// The entrant's country, for ABOUT
    #[arg(long, env = "FIVEFOLD_COUNTRY", value_name = "NAME")]
    pub country: Option<String>,
    /// Use the proofs in this .db, and store what each search finds there
    #[arg(long, env = "FIVEFOLD_DATABASE", value_name = "FILE")]
    database: Option<PathBuf>,
    /// Save the database this often, if it has changed
    #[arg(long, env = "FIVEFOLD_AUTOSAVE", value_name = "SECONDS")]
    #[arg(default_value_t = DatabaseFile::AUTOSAVE_INTERVAL.as_secs())]
    pub autosave: u64,
    /// The encoding of databases and libraries that do not say theirs, such as gbk or cp932
    #[arg(long, env = "FIVEFOLD_ENCODING", value_name = "NAME")]
    pub encoding: Option<Encoding>,
    /// Do not report the search before each move
    #[arg(long, env = "FIVEFOLD_QUIET", value_parser = FalseyValueParser::new())]
    pub quiet: bool,
    /// Finish every search that is asked for: only STOP interrupts one
    #[arg(long, env = "FIVEFOLD_SCRIPT", value_parser = FalseyValueParser::new())]
    pub script: bool,
    /// What to log: off, warn, or info for the whole dialogue
    #[arg(long, env = "FIVEFOLD_LOG", value_name = "LEVEL")]
    pub log: Option<String>,
    /// Append the log to this file
    #[arg(long, env = "FIVEFOLD_LOG_FILE", value_name = "FILE")]
    pub log_file: Option<PathBuf>,
    /// The arguments that it does not know.
    #[arg(skip)]
    ignored: Vec<String>,
    /// The options that come from the settings file, and what of that cannot be used.
    #[arg(skip)]
    from_file: Vec<clap::Id>,
    #[arg(skip)]
    file_complaints: Vec<String>,
}

#[derive(clap::Subcommand, Clone, Copy)]
pub enum Action {
    /// Search built-in positions of each rule, and print the node count and the speed
    Bench {
        /// Search each position for this many nodes, rather than to a fixed depth
        #[arg(long)]
        nodes: Option<u64>,
    },
}

impl Options {
    /// Passes over the arguments that it does not know. A bad value for a known one ends the program.
    pub fn from_command_line() -> Self {
        // Blanking a variable is a common way to turn it off.
        let is_blank = |argument: &Arg| {
            argument
                .get_env()
                .and_then(std::env::var_os)
                .is_some_and(|value| value.is_empty())
        };
        let mut command = Self::command()
            .mut_args(|argument| {
                if is_blank(&argument) {
                    argument.env(None)
                } else {
                    argument
                }
            })
            .args(strays())
            .mut_subcommand("bench", |bench| bench.args(strays()));
        // The bench is the same for everybody.
        let file = match command.clone().get_matches().subcommand() {
            Some(_) => SettingsFile::default(),
            None => SettingsFile::of_this_program(&command),
        };
        for (id, value) in &file.values {
            command = command.mut_arg(id, |option| option.default_value(value.clone()));
        }
        let matches = command.get_matches();
        let mut options = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let is_in_force = |id: &clap::Id| matches.value_source(id.as_str()) == Some(ValueSource::DefaultValue);
        options.from_file = file.values.into_iter().map(|(id, _)| id).filter(is_in_force).collect();
        options.file_complaints = file.complaints;
        for matches in [Some(&matches), matches.subcommand_matches("bench")]
            .into_iter()
            .flatten()
        {
            let words = strays().filter_map(|stray| matches.get_one::<OsString>(stray.get_id().as_str()));
            options
                .ignored
                .extend(words.map(|word| excerpt(&word.to_string_lossy())));
        }
        options
    }

    /// Names the arguments, the variable and the settings that it has passed over, if there are any.
    pub fn complaint(&self) -> Option<String> {
        let mut ignored = Vec::new();
        if !self.ignored.is_empty() {
            ignored.push(format!("unknown arguments: {}", self.ignored.join(" ")));
        }
        if !cfg!(feature = "tune") && std::env::var_os("FIVEFOLD_TUNE").is_some_and(|value| !value.is_empty()) {
            ignored.push("FIVEFOLD_TUNE, which needs a build with the feature tune".into());
        }
        let mut lines = Vec::from_iter((!ignored.is_empty()).then(|| format!("ignored {}", ignored.join(", and "))));
        // qpiskvork takes a message with an equals sign for the answer to ABOUT.
        lines.extend(
            self.file_complaints
                .iter()
                .map(|line| printable(line).replace('=', " ")),
        );
        (!lines.is_empty()).then(|| lines.join("\n"))
    }

    pub fn book(&mut self) -> Result<Option<Book>> {
        let mut read_options = ReadOptions::of_encoding(self.encoding);
        read_options.rule = self.book_rule;
        let opened = self.book.as_deref().map(|path| files::open_book(path, read_options));
        let Some((book, warnings)) = self.excused("book", opened.transpose())? else {
            return Ok(None);
        };
        for warning in warnings {
            log::warn!("the book: {warning}");
        }
        Ok(Some(book))
    }

    pub fn database(&mut self) -> Result<Option<DatabaseFile>> {
        let read_options = ReadOptions::of_encoding(self.encoding);
        let opened = self
            .database
            .as_deref()
            .map(|path| DatabaseFile::open(path, &read_options));
        self.excused("database", opened.transpose())
    }

    /// A file that the settings file names is done without if it cannot be used, since no manager shows why an
    /// engine has ended.
    fn excused<T: Default>(&mut self, id: &str, opened: Result<T, impl Into<anyhow::Error>>) -> Result<T> {
        match opened.map_err(Into::into) {
            Err(error) if self.from_file.iter().any(|own| own == id) => {
                self.file_complaints
                    .push(format!("ignored the setting {id}: {error:#}"));
                Ok(T::default())
            }
            opened => opened,
        }
    }

    pub fn engine(&mut self) -> Result<Engine> {
        let weights = self.excused("weights", files::load_weights(self.weights.as_deref()))?;
        let engine = Engine::new(self.level).threads(self.threads.into()).weights(weights);
        Ok(if let Some(seed) = self.seed {
            engine.seed(seed)
        } else {
            engine
        })
    }
}

/// A place for each unknown argument. One list for them all would swallow the known ones that follow.
fn strays() -> impl Iterator<Item = Arg> {
    let stray = |number| Arg::new(format!("stray {number}")).value_parser(clap::value_parser!(OsString));
    (0..std::env::args_os().len()).map(move |number| stray(number).allow_hyphen_values(true).hide(true))
}
