//! The program `pbrain-fivefold`, which speaks the Gomocup protocol as `protocol/README.md`
//! describes it.

mod bench;
mod command;
mod input;
mod logging;
mod options;
mod output;
mod parser;
mod session;
mod settings;
mod stones;
mod yixin;

use std::io;

use anyhow::Result;

use options::{Action, Options};
use session::Session;

/// Runs the program.
///
/// # Errors
/// If the weights asked for cannot be used.
pub fn main() -> Result<()> {
    let options = Options::from_arguments(std::env::args_os());
    logging::start(options.log.as_deref(), options.log_file.as_deref());
    let engine = options.engine()?;
    match options.action {
        Some(Action::Bench { nodes }) => bench::run(engine, nodes, &mut io::stdout())?,
        None => Session::new(engine, options.quiet).run(&input::Inbox::listen(io::stdin())),
    }
    Ok(())
}
