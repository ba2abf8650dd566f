//! The program `pbrain-fivefold`, which speaks the Gomocup protocol as `protocol/README.md`
//! describes it.

mod command;
mod custom_player;
mod gomocup;
mod inbox;
mod interrupts;
mod lines;
mod logging;
mod options;
mod safeguard;
mod serve;
mod session;
mod settings_file;
#[cfg(test)]
mod tests;
mod yixin;

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use crate::records::ReadOptions;
pub use custom_player::serve_player;
use inbox::Inbox;
use interrupts::Interrupts;
use options::{Action, Options};
use session::{Session, Sink};

/// Runs the program.
///
/// # Errors
/// If the weights, the book or the database asked for cannot be used, or the database cannot be saved at the end.
pub fn main() -> Result<()> {
    let mut options = Options::from_command_line();
    logging::start(options.log.as_deref(), options.log_file.as_deref());
    let engine = options.engine()?;
    if let Some(Action::Bench { nodes }) = options.action {
        if let Some(complaint) = options.complaint() {
            writeln!(io::stderr(), "{complaint}")?;
        }
        return crate::engine::bench::run(engine, nodes, &mut io::stdout());
    }
    let read_options = ReadOptions::of_encoding(options.encoding);
    let file = options.database()?;
    let book = options.book()?;
    let mut interrupts = Interrupts::new(options.script);
    interrupts.has_database = file.is_some();
    let inbox = Inbox::listen(io::stdin(), interrupts);
    let mut session = Session::new(engine, Sink::new(send));
    session.settings.is_quiet = options.quiet;
    session.settings.ponders = options.ponder;
    session.entrant = (options.author.take(), options.country.take());
    if let Some(book) = book {
        session.set_book(book);
    }
    session.database.read_options = read_options;
    session.database.autosave_interval = Some(Duration::from_secs(options.autosave));
    let guarded = inbox.clone();
    session.database.on_first_open = Some(Box::new(|shared| safeguard::start(shared, guarded)));
    if let Some(file) = file {
        session.database.adopt(file, &mut session.sink);
    }
    serve::serve(session, &inbox, options.complaint())?;
    if inbox.is_interrupted() {
        std::process::exit(safeguard::INTERRUPTED);
    }
    Ok(())
}

/// Sends one line in one write.
fn send(line: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{line}\n").as_bytes())?;
    out.flush()
}
