//! The command line and the environment.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::FalseyValueParser;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

use crate::files::{self, DatabaseFile};
use crate::records::Encoding;
use crate::support::text::excerpt;
use crate::{Engine, Level};

const EXAMPLES: &str = "\
Examples:
  printf 'START 15\\nTURN 7,7\\n' | pbrain-fivefold     Answer a move at the centre
  pbrain-fivefold --level 7 --quiet                   Play weaker, and print only moves
  pbrain-fivefold bench                               Measure the speed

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
    /// Use the proofs in this .db, and store what each search finds there
    #[arg(long, env = "FIVEFOLD_DATABASE", value_name = "FILE")]
    pub database: Option<PathBuf>,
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
        let command = Self::command()
            .mut_args(|argument| {
                if is_blank(&argument) {
                    argument.env(None)
                } else {
                    argument
                }
            })
            .args(strays())
            .mut_subcommand("bench", |bench| bench.args(strays()));
        let matches = command.get_matches();
        let mut options = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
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

    /// Names the arguments and the variable that it has passed over, if there are any.
    pub fn complaint(&self) -> Option<String> {
        let mut ignored = Vec::new();
        if !self.ignored.is_empty() {
            ignored.push(format!("unknown arguments: {}", self.ignored.join(" ")));
        }
        if !cfg!(feature = "tune") && std::env::var_os("FIVEFOLD_TUNE").is_some_and(|value| !value.is_empty()) {
            ignored.push("FIVEFOLD_TUNE, which needs a build with the feature tune".into());
        }
        (!ignored.is_empty()).then(|| format!("ignored {}", ignored.join(", and ")))
    }

    pub fn engine(&self) -> Result<Engine> {
        let weights = files::load_weights(self.weights.as_deref())?;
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
