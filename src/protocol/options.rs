//! The command line and the environment.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::builder::FalseyValueParser;
use clap::error::ErrorKind;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

use crate::engine::{Engine, Evaluation, Level, MAX_THREADS};

const EXAMPLES: &str = "\
Examples:
  printf 'START 15\\nTURN 7,7\\n' | pbrain-fivefold     Answer a move at the centre
  pbrain-fivefold --level club --quiet                Play weaker, and print only moves
  pbrain-fivefold bench                               Measure the speed

Arguments that it does not know are ignored, since GUIs pass their own.";

/// A gomoku, renju and caro engine that speaks the Gomocup protocol on stdin and stdout
#[derive(Parser)]
#[command(name = "pbrain-fivefold", version, after_help = EXAMPLES)]
pub struct Options {
    #[command(subcommand)]
    pub action: Option<Action>,
    /// How strongly to play: beginner, five-tuple, club, expert or max
    #[arg(long, env = "FIVEFOLD_LEVEL", default_value_t)]
    level: Level,
    /// Threads to search with
    #[arg(long, env = "FIVEFOLD_THREADS", global = true, default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS as i64))]
    threads: u16,
    /// Makes random choices repeatable
    #[arg(long, env = "FIVEFOLD_SEED")]
    seed: Option<u64>,
    /// Another network, or `none` for the hand-set scores
    #[arg(long, env = "FIVEFOLD_WEIGHTS", global = true, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Do not report the search before each move
    #[arg(long, env = "FIVEFOLD_QUIET", value_parser = FalseyValueParser::new())]
    pub quiet: bool,
    /// What to log: off, warn, or info for the whole dialogue
    #[arg(long, env = "FIVEFOLD_LOG", value_name = "LEVEL")]
    pub log: Option<String>,
    /// Append the log to this file
    #[arg(long, env = "FIVEFOLD_LOG_FILE", value_name = "FILE")]
    pub log_file: Option<PathBuf>,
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
    /// Drops the arguments that it does not know. A bad value for a known one ends the program.
    pub fn from_arguments(arguments: impl IntoIterator<Item = OsString>) -> Self {
        // Blanking a variable is a common way to turn it off.
        let is_blank =
            |argument: &Arg| argument.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
        let command =
            Self::command().mut_args(|argument| if is_blank(&argument) { argument.env(None) } else { argument });
        let mut arguments: Vec<_> = arguments.into_iter().collect();
        let is_unknown = |arguments: &[OsString]| {
            let kind = command.clone().try_get_matches_from(arguments).err().map(|error| error.kind());
            matches!(kind, Some(ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand))
        };
        while let Some(end) = (2..=arguments.len()).find(|&end| is_unknown(&arguments[..end])) {
            arguments.remove(end - 1);
        }
        Self::from_arg_matches(&command.get_matches_from(arguments)).unwrap_or_else(|error| error.exit())
    }

    pub fn engine(&self) -> Result<Engine> {
        let mut engine = Engine::new(self.level).threads(self.threads.into());
        engine.evaluation = Evaluation::from_option(self.weights.as_deref())?;
        Ok(if let Some(seed) = self.seed { engine.seed(seed) } else { engine })
    }
}
