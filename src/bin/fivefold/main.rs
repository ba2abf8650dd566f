//! The program `fivefold`: front ends for people and scripts.

mod advice;
mod analyse;
mod arena;
mod board;
mod collection;
mod convert;
mod deepen;
mod diagram;
mod drill;
mod explore;
mod input;
mod limits;
mod long_job;
mod messages;
mod notation;
mod openings;
mod parsers;
mod play;
mod proof_file;
mod pupil;
mod puzzles;
mod record_files;
mod solve;
mod source;
mod study;
mod verify;
mod window;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use fivefold::files::interrupt::Interrupted;
use fivefold::text::printable_lines;

const EXAMPLES: &str = "\
Examples:
  fivefold play                                     Play Black against the club level
  fivefold analyse h8i9g7 --lines 3                 Show the three best moves
  fivefold solve game.sgf --move 20                 Prove a forced win
  fivefold explore games/ --at h8h9h6               See what was played in a position
  fivefold puzzles games/ --solve                   Solve the wins that are in those games
  fivefold match pbrain-fivefold ./pbrain-other     Play two engines against each other
  fivefold openings --rule renju --count 50         Make balanced openings";

/// Gomoku, renju and caro at the terminal
#[derive(Parser)]
#[command(name = "fivefold", version, after_help = EXAMPLES)]
enum Command {
    /// Play a game
    Play(play::Options),
    /// Work on a game or a library at a board, with analysis
    Study(Box<study::Options>),
    /// Find the best moves in a position, or review a game
    #[command(alias = "analyze")]
    Analyse(analyse::Options),
    /// Prove a forced win, or that there is none
    Solve(solve::Options),
    /// Search a collection of games by position, player, pattern or comment
    Explore(Box<explore::Options>),
    /// Find puzzles in games, print them, or solve them
    Puzzles(puzzles::Options),
    /// Learn the lines of a library or a database, by spaced repetition
    Drill(drill::Options),
    /// Draw any move or variation, as text or SVG
    Diagram(diagram::Options),
    /// Prepare or prove an opening unattended, into a database
    Deepen(deepen::Options),
    /// Check a proof, or the win that a database or a library claims, by the rules alone
    Verify(verify::Options),
    /// Convert or merge records, libraries and databases
    Convert(convert::Options),
    /// Play Gomocup engines against each other
    Match(arena::Options),
    /// Generate balanced openings
    Openings(openings::Options),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(fivefold completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run(Command::try_parse().unwrap_or_else(|error| exit_with(&error))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) if error.is::<Interrupted>() => ExitCode::from(130),
        Err(error) => {
            let message = format!("{:#}", record_files::with_flags(error));
            let _ = writeln!(io::stderr(), "error: {}", printable_lines(&message));
            ExitCode::FAILURE
        }
    }
}

/// Prints help or a mistake in the arguments. A wildcard may have put any file's name among those.
fn exit_with(error: &clap::Error) -> ! {
    let has_controls = std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control));
    if has_controls && error.use_stderr() {
        let _ = write!(io::stderr(), "{}", printable_lines(&error.render().to_string()));
        std::process::exit(error.exit_code());
    }
    error.exit()
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(options) => play::run(&options),
        Command::Study(options) => study::run(&options),
        Command::Analyse(options) => analyse::run(&options),
        Command::Solve(options) => solve::run(&options),
        Command::Explore(options) => explore::run(&options),
        Command::Puzzles(options) => puzzles::run(&options),
        Command::Drill(options) => drill::run(&options),
        Command::Diagram(options) => diagram::run(&options),
        Command::Deepen(options) => deepen::run(&options),
        Command::Verify(options) => verify::run(&options),
        Command::Convert(options) => convert::run(&options),
        Command::Match(options) => arena::run(&options),
        Command::Openings(options) => openings::run(&options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "fivefold", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
    }
}
