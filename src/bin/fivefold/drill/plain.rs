//! Drilling line by line, for pipes and simple terminals.

use std::io::{self, Write};

use anyhow::Result;

use super::session::{COMMANDS, Command, Session};
use crate::notation::names;
use fivefold::diagram::{Diagram, Rows};
use fivefold::drill::Status;
use fivefold::text::{printable, read_line, tidy};

pub fn run(session: &mut Session, rows: Rows) -> Result<()> {
    let mut out = io::stdout();
    writeln!(out, "{COMMANDS}")?;
    let mut is_new_line = true;
    while !session.has_quit {
        let status = session.drill.status();
        let game = session.drill.game();
        if let Some(complaint) = &session.complaint {
            writeln!(out, "{}", printable(complaint))?;
        } else {
            for line in session.notice().iter().chain(&session.comments()) {
                writeln!(out, "{line}")?;
            }
            if status == Status::Asking {
                if std::mem::take(&mut is_new_line) {
                    writeln!(
                        out,
                        "\nA new line ({}). {}",
                        session.counts(),
                        names(game.moves()).join(" ")
                    )?;
                }
                writeln!(out, "{}", Diagram::new(game).rows(rows).numbered_from(1))?;
                writeln!(out, "Your move as {}.", session.side)?;
            }
        }
        let command = match status {
            Status::Finished => return Ok(writeln!(out, "--all asks every position all the same.")?),
            Status::LineDone => {
                writeln!(out, "The line is done.")?;
                Ok(Command::Next)
            }
            Status::Asking | Status::Stopped(_) => {
                let mut lines = std::iter::from_fn(|| read_line(&mut io::stdin().lock())).map(|line| tidy(&line));
                let Some(line) = lines.find(|line| !line.is_empty()) else {
                    break;
                };
                line.parse()
            }
        };
        is_new_line |= status == Status::LineDone || matches!(command, Ok(Command::All));
        if let Err(error) = command.and_then(|command| session.obey(command)) {
            session.complaint = Some(format!("{error:#}"));
        }
    }
    Ok(())
}
