//! What each command does.

use anyhow::Result;

use super::command::Command;
use crate::protocol::session::{Goal, Session, list, wire};
use crate::records::diagram::Diagram;
use crate::support::text::printable;
use crate::{Color, Outcome, Swap2};

const HELP: &str = "\
A point is x,y, counted from zero: 7,8 is h9.
START n           New game on n by n points
RECTSTART w,h     New game on w by h points
RESTART           New game on the same board
BEGIN             The engine moves first
TURN x,y          Your move, which the engine answers with its own
BOARD             Lines of x,y,1 for the engine's stones and x,y,2 for yours, then DONE: it moves
SWAP2BOARD        Lines of x,y for 0, 3 or 5 stones, then DONE: it chooses in swap2
TAKEBACK x,y      Remove a stone
PLAY x,y          Make this move for the engine
INFO key value    Set rule, timeout_turn, level, max_node, thread_num and so on
STOP              Move now
RESULT            none, black, white or draw
SHOW              Draw the board
ABOUT             Name and version
HELP              This list
END               Exit";

/// Carries out a command, and returns the line that answers it, if it has one.
pub fn answer(session: &mut Session, command: Command) -> Result<Option<String>> {
    Ok(Some(match command {
        Command::Start(size) => {
            session.start(size);
            "OK".into()
        }
        Command::Restart => return answer(session, Command::Start(session.stones()?.size())),
        Command::Begin => session.think(session.stones()?, Goal::Move)?,
        Command::Turn(point) => session.think(session.stones()?.after_turn(point)?, Goal::Move)?,
        Command::Board(stones) => session.think(session.stones()?.replaced_by(stones)?, Goal::Move)?,
        Command::Swap2Board(moves) => swap2_answer(session.swap2(moves)?),
        Command::Takeback(point) => {
            session.set_stones(session.stones()?.without(point)?);
            "OK".into()
        }
        Command::Play(point) => session.play(session.stones()?, &[point])?,
        Command::About => about(session),
        Command::Result => match session.stones()?.outcome(&session.settings) {
            None => "RESULT none",
            Some(Outcome::Win(Color::Black)) => "RESULT black",
            Some(Outcome::Win(Color::White)) => "RESULT white",
            Some(Outcome::Draw) => "RESULT draw",
        }
        .into(),
        Command::Unknown(word) => format!("UNKNOWN '{word}' is not a command"),
        Command::Show => {
            let game = session.stones()?.for_the_mover().game(&session.settings);
            session.sink.message(Diagram::new(&game));
            return Ok(None);
        }
        Command::Help => {
            session.sink.message(HELP);
            return Ok(None);
        }
        Command::Info(key, value) => {
            session.set(key, &value);
            return Ok(None);
        }
        Command::Stop | Command::End => {
            session.stop_pondering();
            return Ok(None);
        }
    }))
}

/// The line that tells a choice in swap2.
pub fn swap2_answer(choice: Swap2) -> String {
    match choice {
        Swap2::Offer(added) => list(&added, wire),
        Swap2::TakeBlack => "SWAP".into(),
        Swap2::TakeWhite(point) => wire(point),
    }
}

fn about(session: &Session) -> String {
    let (author, country) = &session.entrant;
    let fields = [
        ("name", Some("Fivefold")),
        ("version", Some(env!("CARGO_PKG_VERSION"))),
        ("author", author.as_deref().or(Some("The Fivefold maintainers"))),
        ("country", country.as_deref()),
    ];
    // The protocol has no way to escape a quote.
    let field =
        |(key, value): (&str, Option<&str>)| Some(format!(r#"{key}="{}""#, printable(value?).replace('"', "'")));
    fields.into_iter().filter_map(field).collect::<Vec<_>>().join(", ")
}
