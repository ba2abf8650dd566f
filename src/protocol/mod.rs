//! The program `pbrain-fivefold`, which speaks the Gomocup protocol as `protocol/README.md`
//! describes it.

mod bench;
mod command;
mod gomocup;
mod inbox;
mod interrupts;
mod lines;
mod logging;
mod options;
mod serve;
mod session;
#[cfg(test)]
mod tests;
mod yixin;

use std::io::{self, Write};

use anyhow::Result;

use crate::database::Database;
use crate::records::Hints;
use inbox::Inbox;
use interrupts::Interrupts;
use options::{Action, Options};
use session::{Session, Sink};

/// Runs the program.
///
/// # Errors
/// If the weights or the database asked for cannot be used.
pub fn main() -> Result<()> {
    let options = Options::from_command_line();
    logging::start(options.log.as_deref(), options.log_file.as_deref());
    let engine = options.engine()?;
    if let Some(Action::Bench { nodes }) = options.action {
        return bench::run(engine, nodes, &mut io::stdout());
    }
    let database = options
        .database
        .as_deref()
        .map(|path| Database::open(path, Hints::default()))
        .transpose()?;
    let mut interrupts = Interrupts::new(options.script);
    interrupts.has_database = database.is_some();
    let inbox = Inbox::listen(io::stdin(), interrupts);
    let mut session = Session::new(engine, Sink::new(send));
    if let Some(database) = database {
        session.shelf.adopt(database, &mut session.sink);
    }
    session.settings.is_quiet = options.quiet;
    serve::serve(session, &inbox);
    Ok(())
}

/// Sends one line in one write.
fn send(line: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{line}\n").as_bytes())?;
    out.flush()
}
