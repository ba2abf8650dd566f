//! Carries out the commands, one after another.

use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use anyhow::{Result, anyhow};

use super::command::Command;
use super::gomocup::Command::{End, Stop};
use super::inbox::Inbox;
use super::session::Session;
use super::{gomocup, yixin};

/// Yixin-Board sends all the commands of one button within this time.
const BURST: Duration = Duration::from_millis(100);

/// Serves until END, a signal, or the end of the input or the output. Fails if the database cannot be saved then.
///
/// The `complaint` waits for the first search, where every manager allows a message.
pub fn serve(mut session: Session, inbox: &Inbox, mut complaint: Option<String>) -> Result<()> {
    while let Some(message) = inbox.next(|news| session.ponder(news)) {
        let (command, ticket) = (message.command, message.ticket);
        session.settings.is_yixin = ticket.is_yixin;
        session.begin_command(message.arrival, ticket.stop.clone());
        if let Some(complaint) = complaint.take_if(|_| command.starts_a_search()) {
            session.sink.message(complaint);
        }
        let may_be_replaced = ticket.is_yixin && command.starts_a_search();
        let answer = match command {
            Command::Gomocup(End) => break,
            Command::Gomocup(command) => gomocup::answer(&mut session, command),
            Command::Yixin(command) => yixin::answer(&mut session, command),
            Command::Malformed(cause) => Err(anyhow!(cause)),
        };
        let is_unwanted = may_be_replaced && ticket.stop.load(SeqCst) && is_replaced(&session, inbox);
        // First, since the manager may ask again the moment it has the answer.
        drop(ticket);
        if !is_unwanted || answer.is_err() {
            session.sink.answer(answer);
        }
        session.store();
        if session.sink.is_closed {
            inbox.close();
        }
    }
    let saved = session.database.close(&mut session.sink);
    if let Err(error) = &saved {
        session.sink.complain(error);
        // No save in the background may be cut short by the exit.
        session.database.shared.lock().file = None;
    }
    saved
}

/// Whether Yixin-Board has cut the latest search short to analyse the same position in another way.
///
/// It then expects one move for both searches. After a new game or an undo, by contrast, it waits
/// for the old search's move, and discards that.
fn is_replaced(session: &Session, inbox: &Inbox) -> bool {
    let coming = inbox.peek_until(BURST, |command| {
        command.starts_a_search() || *command == Command::Gomocup(Stop)
    });
    let board = coming.iter().rev().find_map(|command| match command {
        Command::Yixin(yixin::Command::Board(stones)) => Some(stones),
        _ => None,
    });
    matches!(coming.last(), Some(Command::Yixin(command)) if command.is_analysis())
        && board.is_some_and(|stones| stones.iter().map(|stone| &stone.0).eq(session.searched()))
}
