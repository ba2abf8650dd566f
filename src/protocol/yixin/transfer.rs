//! Taking other files into the database, and writing parts of it to others.

use std::path::Path;

use anyhow::{Result, ensure};

use super::database_command::Transfer;
use crate::files::{self, DatabaseFile, Games};
use crate::records::database::{Database, DatabaseError, Export, Position};
use crate::records::{Format, GameTree, ReadOptions, Writer};
use crate::support::text::printable;
use crate::{Color, Rule};

/// The most notes that are shown after an import.
const MOST_NOTES: usize = 10;

/// Returns what to tell the user. `position` is the one on the board.
pub fn transfer(
    file: &mut DatabaseFile,
    kind: Transfer,
    path: &Path,
    read_options: &ReadOptions,
    rule: Rule,
    position: Result<Position>,
) -> Result<Vec<String>> {
    let database = file.database();
    let mut messages = Vec::new();
    match kind {
        Transfer::ImportLibrary => {
            return import(file, path, |database| {
                import_library(database, path, read_options, rule)
            });
        }
        Transfer::Merge => return import(file, path, |database| merge(database, path, read_options)),
        Transfer::Split => {
            let mut target = DatabaseFile::open(path, read_options)?;
            target.edit()?.merge(&database.around(&position?))?;
            target.save()?;
        }
        Transfer::ExportLibrary => export(database, path, || {
            let position = position?;
            let mut line = GameTree::new(Some(position.rule()), position.size());
            let stone = |index: usize| Some(position.stones(Color::BOTH[index % 2])[index / 2]);
            line.add_line((0..position.stone_count()).map(stone));
            let mut trees = vec![line];
            database.around(&position).add_to_trees(&mut trees, &Export::default());
            messages.extend(trees[0].warnings().iter().map(ToString::to_string));
            let mut writer = Writer::new(Format::Lib).encoding(read_options.encoding);
            writer.add(&trees[0])?;
            Ok(writer.finish()?.bytes)
        })?,
        Transfer::ExportText => export(database, path, || {
            let position = position?;
            Ok(database.to_csv(Some((position.rule(), position.size()))).into())
        })?,
        Transfer::ExportAllText => export(database, path, || Ok(database.to_csv(None).into()))?,
    }
    messages.push(format!("Wrote {}", printable(&path.display().to_string())));
    Ok(messages)
}

fn import(
    file: &mut DatabaseFile,
    path: &Path,
    add: impl FnOnce(&mut Database) -> Result<Vec<String>>,
) -> Result<Vec<String>> {
    let database = file.edit()?;
    ensure!(path.is_file(), "there is no file {}", path.display());
    let before = database.len();
    let notes = add(database)?;
    let mut messages: Vec<_> = notes.iter().take(MOST_NOTES).map(|note| printable(note)).collect();
    if notes.len() > MOST_NOTES {
        messages.push(format!("There are {} more such notes.", notes.len() - MOST_NOTES));
    }
    messages.push(format!("Added {} records", database.len() - before));
    Ok(messages)
}

fn import_library(database: &mut Database, path: &Path, read_options: &ReadOptions, rule: Rule) -> Result<Vec<String>> {
    let tree = Games::open(path, *read_options)?.pick(0)?.tree;
    let mut notes: Vec<_> = tree.warnings().iter().map(ToString::to_string).collect();
    notes.extend(database.add_tree(&tree, rule)?.iter().map(ToString::to_string));
    Ok(notes)
}

fn merge(database: &mut Database, path: &Path, read_options: &ReadOptions) -> Result<Vec<String>> {
    let other = DatabaseFile::open(path, read_options)?;
    let mut notes = other.database().notes();
    notes.extend(database.merge(other.database())?);
    Ok(notes.iter().map(ToString::to_string).collect())
}

fn export(database: &Database, path: &Path, contents: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    ensure!(!path.exists(), "{} exists, and is not replaced", path.display());
    ensure!(!database.is_encoding_unknown(), DatabaseError::UnknownEncoding);
    Ok(files::create(path, &contents()?)?)
}
