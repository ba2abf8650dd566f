//! What each command for the database does. While none is open, only opening one does anything.

use anyhow::{Context, Result};

use super::database_command::{DatabaseCommand, PositionCommand};
use super::transfer::transfer;
use crate::files::DatabaseFile;
use crate::protocol::session::Session;
use crate::records::database::{Database, DatabaseValue, Position, Source};
use crate::support::text::printable;

/// The bits of the mask that says which parts of a value to set.
const SETS_LABEL: i16 = 1;
const SETS_VALUE: i16 = 2;
const SETS_DEPTH: i16 = 4;
/// The tag that paints a marker without a text.
const PLAIN_MARKER: i32 = -1;
const NO_PLACE: &str = "the database has no place for this rule, board or position";

pub fn run(session: &mut Session, command: DatabaseCommand) -> Result<()> {
    let rule = session.settings.rule;
    let board = session.stones().ok();
    let messages = match command {
        DatabaseCommand::Save => return session.database.save(&mut session.sink),
        DatabaseCommand::Open(path) => return session.database.open(&path, &mut session.sink),
        DatabaseCommand::With(path, kind) => {
            let Some(file) = &mut session.database.shared.lock().file else {
                return Ok(());
            };
            let position = board.and_then(|board| Position::of(&board.for_the_mover().game(&session.settings)));
            let read_options = &session.database.read_options;
            transfer(file, kind, &path, read_options, rule, position.context(NO_PLACE))?
        }
        DatabaseCommand::At(moves, command) => {
            let (Some(file), Some(board)) = (&mut session.database.shared.lock().file, board) else {
                return Ok(());
            };
            let position = Position::after(rule, board.size(), &moves).context(NO_PLACE)?;
            act(file, &position, command)?
        }
    };
    for message in messages {
        // A comment's further lines go without a prefix.
        session.sink.say(format_args!("MESSAGE {message}"));
    }
    Ok(())
}

/// Returns the messages of the answer.
fn act(file: &mut DatabaseFile, position: &Position, command: PositionCommand) -> Result<Vec<String>> {
    let mut messages = Vec::new();
    match command {
        PositionCommand::QueryMoves | PositionCommand::QueryMovesAndComment => {
            messages = move_rows(file.database(), position);
            if command == PositionCommand::QueryMovesAndComment {
                messages.push(comment_row(file.database(), position));
            }
            if let Ok(database) = file.edit()
                && position.stone_count() > 0
            {
                database.insert(position);
            }
        }
        PositionCommand::QueryComment => messages.push(comment_row(file.database(), position)),
        PositionCommand::QueryValue => messages.push(value_row(file.database(), position)),
        PositionCommand::SetComment(text) => file.edit()?.set_comment(position, &text)?,
        PositionCommand::SetLabel(point, text) => {
            let child = position.with(point).context("a board text needs an empty point")?;
            let database = file.edit()?;
            database.set_label(position, point, &text)?;
            if !text.is_empty() {
                database.insert(&child);
            }
        }
        PositionCommand::SetValue(numbers) => {
            let database = file.edit()?;
            database.claim(position, edited(database.value(position), numbers))?;
            messages.push(value_row(database, position));
        }
        PositionCommand::Delete => file.edit()?.delete(position),
        PositionCommand::DeleteBelow(filter, scope) => {
            let count = file.edit()?.delete_below(position, filter, scope);
            messages.push(format!("Deleted {count} records"));
            messages.extend(move_rows(file.database(), position));
        }
    }
    Ok(messages)
}

/// The value with the parts that `mask` picks replaced. A new record takes them all.
fn edited(old: Option<DatabaseValue>, [mask, label, value, depth]: [i16; 4]) -> DatabaseValue {
    let is_set = |bit| old.is_none() || mask & bit != 0;
    let mut new = old.unwrap_or_default().with_source(Source::Claim);
    if is_set(SETS_LABEL) || new.label == 0 {
        new.label = match u8::try_from(label) {
            Ok(code @ (b'W' | b'L' | b'D' | b'X')) => code.to_ascii_lowercase() as i8,
            Ok(code) => code as i8,
            Err(_) => DatabaseValue::NO_LABEL,
        };
    }
    if is_set(SETS_VALUE) {
        new.value = value;
    }
    if is_set(SETS_DEPTH) {
        new = new.with_depth(depth.into());
        new.bound = DatabaseValue::EXACT;
    }
    new
}

/// A row for each legal move that is stored or has a board text.
fn move_rows(database: &Database, position: &Position) -> Vec<String> {
    let labels = database.labels(position);
    let mut rows = vec!["DATABASE REFRESH".to_owned()];
    for point in position.game().legal_moves() {
        let label = labels.iter().find(|label| label.0 == point);
        let entry = position.with(point).and_then(|child| database.entry(&child));
        if entry.is_none() && label.is_none() {
            continue;
        }
        let entry = entry.unwrap_or_default();
        let x = point.x();
        let y = point.y();
        let tag = packed(&entry.value.tag());
        let DatabaseValue {
            value, depth, bound, ..
        } = entry.value;
        let is_commented = u8::from(!entry.comment.is_empty());
        let mut row = format!("DATABASE {x} {y} {tag} {value} {depth} {bound} {is_commented}");
        if let Some((_, label)) = label {
            row.push(' ');
            row.push_str(&printable(label));
        }
        rows.push(row);
    }
    rows.push("DATABASE DONE".into());
    rows
}

/// Up to four letters in one number, the first highest.
fn packed(tag: &str) -> i32 {
    let letters = tag.bytes().take(4).map(i32::from);
    letters
        .reduce(|number, letter| number << 8 | letter)
        .unwrap_or(PLAIN_MARKER)
}

fn comment_row(database: &Database, position: &Position) -> String {
    let escaped = |line| printable(line).replace('\\', "\\\\").replace('"', "\\\"");
    let comment = database.comment(position);
    let lines: Vec<_> = comment.lines().map(escaped).collect();
    format!("DATABASE TEXT \"{}\"", lines.join("\n"))
}

fn value_row(database: &Database, position: &Position) -> String {
    let stored = database.value(position).unwrap_or_default();
    let DatabaseValue {
        label,
        value,
        depth,
        bound,
    } = stored;
    let row = format!("DATABASE ONE {label} {value} {depth} {bound} {}", stored.tag());
    row.trim_end().into()
}
