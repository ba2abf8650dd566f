//! What each command for the database does. While none is open, only opening one does anything.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::database_command::{DatabaseCommand, PositionCommand, Transfer};
use crate::database::{Database, Placement};
use crate::files;
use crate::protocol::session::{Session, Sink};
use crate::records::{GameTree, Hints, Verdict, renlib};
use crate::text::printable;

/// The bits of the mask that says which parts of a verdict to set.
const SETS_LABEL: i16 = 1;
const SETS_VALUE: i16 = 2;
const SETS_DEPTH: i16 = 4;

pub fn run(session: &mut Session, command: DatabaseCommand) -> Result<()> {
    let (rule, board) = (session.settings.rule, session.stones());
    let (moves, command) = match command {
        DatabaseCommand::Save => return session.shelf.save(&mut session.sink),
        DatabaseCommand::Open(path) => return session.shelf.open(&path, &mut session.sink),
        DatabaseCommand::With(path, kind) => {
            let position = board
                .ok()
                .and_then(|board| Placement::of(&board.for_the_mover().game(&session.settings)));
            let Some(database) = &mut session.shelf.database else {
                return Ok(());
            };
            let outcome = transfer(database, kind, &path, rule, position.as_ref())?;
            session.sink.message(outcome);
            return Ok(());
        }
        DatabaseCommand::At(moves, command) => (moves, command),
    };
    let Some((database, board)) = session.shelf.database.as_mut().zip(board.ok()) else {
        return Ok(());
    };
    let position = Placement::after(rule, board.size(), &moves);
    act(
        database,
        &position.context("the database has no place for this rule, board or position")?,
        command,
        &mut session.sink,
    )
}

fn act(database: &mut Database, position: &Placement, command: PositionCommand, sink: &mut Sink) -> Result<()> {
    match command {
        PositionCommand::QueryMoves | PositionCommand::QueryMovesAndComment => {
            tell_moves(database, position, sink);
            if command == PositionCommand::QueryMovesAndComment {
                tell_comment(database, position, sink);
            }
            if position.count() > 0 {
                database.touch(position);
            }
        }
        PositionCommand::QueryComment => tell_comment(database, position, sink),
        PositionCommand::QueryVerdict => tell_verdict(database, position, sink),
        PositionCommand::SetComment(text) => database.set_comment(position, &text)?,
        PositionCommand::SetLabel(point, text) => {
            let child = position.with(point).context("a board text needs an empty point")?;
            database.set_label(position, point, &text)?;
            if !text.is_empty() {
                database.touch(&child);
            }
        }
        PositionCommand::SetVerdict([mask, label, value, depth]) => {
            let old = database.verdict(position);
            let (mut verdict, is_set) = (old.unwrap_or_default(), |bit| old.is_none() || mask & bit != 0);
            let label = u8::try_from(label).map_or(
                Verdict::NO_LABEL,
                |code| if b"WLDX".contains(&code) { code.to_ascii_lowercase() } else { code } as i8,
            );
            verdict.label = if is_set(SETS_LABEL) || verdict.label == 0 {
                label
            } else {
                verdict.label
            };
            verdict.value = if is_set(SETS_VALUE) { value } else { verdict.value };
            if is_set(SETS_DEPTH) {
                (verdict.depth, verdict.bound) = (depth.clamp(-8192, 8191), Verdict::EXACT);
            }
            database.set_verdict(position, verdict);
            tell_verdict(database, position, sink);
        }
        PositionCommand::Delete => database.delete(position)?,
        PositionCommand::DeleteBelow(filter) => {
            sink.message(format_args!(
                "Deleted {} records",
                database.delete_below(position, filter)?
            ));
            tell_moves(database, position, sink);
        }
    }
    Ok(())
}

fn tell_moves(database: &Database, position: &Placement, sink: &mut Sink) {
    let (labels, game) = (database.labels(position), position.game());
    sink.message("DATABASE REFRESH");
    for (point, child) in position.children().filter(|&(point, _)| !game.is_forbidden(point)) {
        let (verdict, label) = (database.verdict(&child), labels.iter().find(|label| label.0 == point));
        if verdict.is_some() || label.is_some() {
            let Verdict {
                value, depth, bound, ..
            } = verdict.unwrap_or_default();
            // Up to four letters in one number; -1 is a plain marker.
            let tag = verdict
                .unwrap_or_default()
                .tag()
                .bytes()
                .take(4)
                .map(i32::from)
                .reduce(|tag, letter| tag << 8 | letter)
                .unwrap_or(-1);
            let (is_commented, label) = (
                u8::from(!database.comment(&child).is_empty()),
                label
                    .map(|label| format!(" {}", printable(&label.1)))
                    .unwrap_or_default(),
            );
            sink.message(format_args!(
                "DATABASE {} {} {tag} {value} {depth} {bound} {is_commented}{label}",
                point.x(),
                point.y()
            ));
        }
    }
    sink.message("DATABASE DONE");
}

fn tell_comment(database: &Database, position: &Placement, sink: &mut Sink) {
    let lines: Vec<_> = database
        .comment(position)
        .lines()
        .map(|line| printable(line).replace('\\', "\\\\").replace('"', "\\\""))
        .collect();
    sink.say(format_args!("MESSAGE DATABASE TEXT \"{}\"", lines.join("\n")));
}

fn tell_verdict(database: &Database, position: &Placement, sink: &mut Sink) {
    let verdict @ Verdict {
        label,
        value,
        depth,
        bound,
    } = database.verdict(position).unwrap_or_default();
    sink.message(format!("DATABASE ONE {label} {value} {depth} {bound} {}", verdict.tag()).trim_end());
}

/// Returns what to tell the user. `position` is the one on the board.
fn transfer(
    database: &mut Database,
    kind: Transfer,
    path: &Path,
    rule: crate::Rule,
    position: Option<&Placement>,
) -> Result<String> {
    let (before, position) = (
        database.len(),
        position.context("the database has no place for this rule, board or position"),
    );
    let is_import = matches!(kind, Transfer::ImportLibrary | Transfer::Merge);
    ensure!(!is_import || !database.is_read_only, "the database is read-only");
    ensure!(!is_import || path.is_file(), "there is no file {}", path.display());
    ensure!(
        is_import || kind == Transfer::Split || !path.exists(),
        "{} exists, and is not replaced",
        path.display()
    );
    ensure!(
        is_import || !database.is_text_damaged(),
        "the database has text that does not decode: convert it with --encoding"
    );
    match kind {
        Transfer::ImportLibrary => {
            let tree = renlib::read(&files::read(path, renlib::LARGEST_MIB)?, &Hints::default())?;
            ensure!(
                !tree.is_text_damaged,
                "its text is not UTF-8: use fivefold convert with --encoding, and merge that"
            );
            let mut imported = Database::default();
            imported.import(&tree, rule)?;
            database.merge(&imported)?;
        }
        Transfer::Merge => database.merge(&Database::open(path, Hints::default())?)?,
        Transfer::Split => {
            let mut target = Database::open(path, Hints::default())?;
            target.merge(&database.around(position?))?;
            target.save()?;
        }
        Transfer::ExportLibrary => {
            let tree = database
                .around(position?)
                .to_trees()
                .pop()
                .unwrap_or_else(|| GameTree::new(None, crate::Size::default()));
            files::replace(path, &renlib::write(&tree)?)?;
        }
        Transfer::ExportText => files::replace(path, database.to_csv(Some(position?)).as_bytes())?,
        Transfer::ExportAllText => files::replace(path, database.to_csv(None).as_bytes())?,
    }
    Ok(if is_import {
        format!("Added {} records", database.len() - before)
    } else {
        format!("Wrote {}", printable(&path.display().to_string()))
    })
}
