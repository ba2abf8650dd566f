//! What each `yx` command does.

use std::fmt::Write;

use anyhow::Result;

use super::command::Command;
use super::{database, soosyrv};
use crate::protocol::session::{Goal, Session};
use crate::records::database::DatabaseError;
use crate::{Engine, Point, Swap2};

/// The GUI offers tables of up to two to this power, in KiB.
const LARGEST_HASH: u32 = 22;

/// Carries out a command, and returns the line that answers it, if it has one.
pub fn answer(session: &mut Session, command: Command) -> Result<Option<String>> {
    let analyse = |session: &mut Session, goal| session.think(session.stones()?.for_the_mover(), goal).map(Some);
    match command {
        Command::Best(lines) => return analyse(session, Goal::Lines(lines)),
        Command::BalanceOne(target) => return analyse(session, Goal::BalanceOne(target)),
        Command::BalanceTwo(target) => return analyse(session, Goal::BalanceTwo(target)),
        Command::ShowForbid => return forbidden(session).map(Some),
        Command::Soosyrv(step, moves) => return soosyrv::answer(session, step, &moves).map(Some),
        Command::Swap2Propose => return swap2(session, Vec::new()).map(Some),
        Command::Swap2Choose => {
            let moves = session.stones()?.game(&session.settings).stones().to_vec();
            return swap2(session, moves).map(Some);
        }
        Command::ShowInfo => {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            session
                .sink
                .message(format_args!("INFO MAX_THREAD_NUM {}", cores.min(Engine::MAX_THREADS)));
            session.sink.message(format_args!("INFO MAX_HASH_SIZE {LARGEST_HASH}"));
        }
        Command::Board(stones) => session.set_stones(session.stones()?.replaced_by(stones)?),
        Command::Database(command) => {
            // An ERROR is for commands that the GUI waits on.
            if let Err(error) = database::run(session, command) {
                session.sink.complain(&error);
                if error.downcast_ref() == Some(&DatabaseError::UnknownEncoding) {
                    session
                        .sink
                        .message("Name the encoding in FIVEFOLD_ENCODING, or use fivefold convert.");
                }
            }
        }
        Command::HashClear => session.engine.clear_hash(),
        Command::Block(points) => {
            session.blocked.retain(|point| !points.contains(point));
            session.blocked.extend(points);
        }
        Command::Unblock(points) => session.blocked.retain(|point| !points.contains(point)),
        Command::BlockReset => session.blocked.clear(),
    }
    Ok(None)
}

fn forbidden(session: &Session) -> Result<String> {
    let game = session.stones()?.for_the_mover().game(&session.settings);
    let mut line = String::from("FORBID ");
    for point in game.size().points().filter(|&point| game.is_forbidden(point)) {
        write!(line, "{:02}{:02}", point.x(), point.y())?;
    }
    Ok(line + ".")
}

fn swap2(session: &mut Session, moves: Vec<Point>) -> Result<String> {
    let count = moves.len();
    let question = if count == 3 { "SWAP1" } else { "SWAP2" };
    Ok(match session.swap2(moves)? {
        Swap2::TakeBlack => format!("MESSAGE SWAP2 {question} YES"),
        Swap2::TakeWhite(_) => format!("MESSAGE SWAP2 {question} NO"),
        Swap2::Offer(added) => {
            let line = |(number, point): (_, Point)| format!("MESSAGE SWAP2 MOVE{number} {} {}", point.x(), point.y());
            (count + 1..).zip(added).map(line).collect::<Vec<_>>().join("\n")
        }
    })
}
