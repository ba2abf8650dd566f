//! Solving line by line, for pipes and simple terminals.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;

use super::session::{COMMANDS, Command, Session};
use fivefold::diagram::{Diagram, Rows};
use fivefold::puzzles::Status;
use fivefold::text::{printable, read_line, tidy};

pub fn run(session: &mut Session, rows: Rows) -> Result<()> {
    let mut out = io::stdout();
    writeln!(out, "{COMMANDS}")?;
    let mut heading = String::new();
    let mut board = String::new();
    while !session.has_quit {
        while session.is_thinking() {
            session.tick(Duration::from_secs(1))?;
        }
        if heading != session.heading() {
            heading = session.heading();
            let puzzle = session.puzzle();
            writeln!(out, "\n{heading}\n{} ({})", puzzle.full_task(), puzzle.game().rule())?;
            for line in puzzle.comment().lines() {
                writeln!(out, "{}", printable(line))?;
            }
            board.clear();
        }
        let picture = Diagram::new(&session.shown()).rows(rows).numbered_from(1).to_string();
        if board != picture {
            board = picture;
            writeln!(out, "{board}")?;
        }
        for line in [session.notice.clone()].iter().chain(&session.story()) {
            if !line.is_empty() {
                writeln!(out, "{}", printable(line))?;
            }
        }
        if session.is_done() {
            session.obey(Command::Next)?;
            continue;
        }
        if session.attempt.status() == Status::Failed {
            writeln!(out, "Try another move in its place, or type answer or next.")?;
        }
        let mut lines = std::iter::from_fn(|| read_line(&mut io::stdin().lock())).map(|line| tidy(&line));
        let Some(line) = lines.find(|line| !line.is_empty()) else {
            break;
        };
        if let Err(error) = line.parse().and_then(|command| session.obey(command)) {
            session.notice = error.to_string();
        }
    }
    Ok(())
}
