//! The positions that `fivefold deepen` starts from.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::record_files::warning_text;
use crate::source;
use fivefold::Game;
use fivefold::database::{Database, Position};
use fivefold::deepen::{DeepenError, Settings, line_ends};
use fivefold::files::Games;
use fivefold::records::{GameTree, ReadOptions, Reader, Warning};
use fivefold::text::printable;

const MOST_NOTES: usize = 20;

/// The positions that `text` names: that after a number of `moves`, or else the end of every line. A record's lines,
/// comments and verdicts go into the database.
pub fn read(
    text: &str,
    moves: Option<usize>,
    read_options: ReadOptions,
    database: &mut Database,
    settings: &Settings,
) -> Result<Vec<Position>> {
    let one = |tree: &GameTree| Ok(vec![position_of(&source::replay(tree, moves)?.into_game())?]);
    if text == "-" {
        let reader = Reader::new(io::stdin(), "", read_options).context("stdin")?;
        if moves.is_some() {
            return one(&reader.pick(0).context("stdin")?.tree);
        }
        return read_all(reader.map(|tree| tree.context("stdin")), "stdin", database, settings);
    }
    if moves.is_some() || !source::is_file(Path::new(text), read_options) {
        return one(&source::open(text, read_options, 0)?.1);
    }
    let games = Games::open(Path::new(text), read_options)?;
    read_all(games.map(|tree| Ok(tree?)), text, database, settings)
}

fn read_all(
    trees: impl Iterator<Item = Result<GameTree>>,
    name: &str,
    database: &mut Database,
    settings: &Settings,
) -> Result<Vec<Position>> {
    let mut starts = Vec::new();
    let mut notes = Vec::new();
    for tree in trees {
        let tree = tree?;
        let rule = tree.played_rule();
        settings.check_memory(database.len() + starts.len(), tree.nodes().count())?;
        notes.extend(tree.warnings().iter().map(warning_text));
        if tree.rule.is_none() {
            notes.push(warning_text(&Warning::RuleAssumed(rule)));
        }
        if !tree.has_set_up() {
            let added = database.add_tree(&tree, rule).with_context(|| name.to_owned())?;
            notes.extend(added.iter().map(ToString::to_string));
        }
        for game in line_ends(&tree, rule).with_context(|| name.to_owned())? {
            starts.push(position_of(&game)?);
        }
        notes.dedup();
        notes.truncate(MOST_NOTES);
    }
    for note in &notes {
        writeln!(io::stderr(), "{}", printable(note))?;
    }
    ensure!(!starts.is_empty(), "{name} holds no game");
    Ok(starts)
}

/// It takes a small part of the memory of a game.
fn position_of(game: &Game) -> Result<Position, DeepenError> {
    Position::of(game).ok_or(DeepenError::Unsupported)
}
