//! Merging records and databases into trees.

use anyhow::{Result, ensure};

use super::inputs::Inputs;
use super::notes::Notes;
use fivefold::database::{Conflicts, Database};
use fivefold::records::{ErrorKind, Format, GameTree, ReadOptions, Reader, RecordError, Union, Warning, Writer};

/// A tree for each rule, board and set-up, and one for each game.
pub fn into_trees(inputs: &Inputs, notes: &mut Notes) -> Result<Vec<GameTree>> {
    let database = inputs.databases(notes)?;
    let mut conflicts = Conflicts::of(&database);
    let mut union = Union::default();
    for tree in inputs.records() {
        let tree = tree?;
        notes.tell(tree.warnings());
        if let (None, Some(rule)) = (tree.rule, tree.known_rule()) {
            notes.tell(&[Warning::RuleAssumed(rule)]);
        }
        notes.note(conflicts.add_tree(&tree, tree.played_rule()));
        union.add(tree);
    }
    let (trees, warnings) = union.finish();
    notes.tell(&warnings);
    with_database(inputs, &database, trees)
}

/// Merges the records in the `writer` of a library. If there are databases, it returns the trees that have those on
/// the records' lines, and leaves the writer empty for them.
pub fn into_library(inputs: &Inputs, writer: &mut Writer, notes: &mut Notes) -> Result<Vec<GameTree>> {
    let database = inputs.databases(notes)?;
    let mut conflicts = Conflicts::of(&database);
    let mut rule = inputs.read_options.rule;
    if rule.is_none() {
        let rules = database.rules();
        if let [first, second, ..] = rules[..] {
            return Err(RecordError::from(ErrorKind::DifferentRules(first, second)).into());
        }
        rule = rules.first().copied();
    }
    let mut has_records = false;
    for tree in inputs.records() {
        let tree = tree?;
        if let (Some(rule), Some(own)) = (rule, tree.known_rule()) {
            ensure!(own == rule, RecordError::from(ErrorKind::DifferentRules(rule, own)));
        }
        notes.tell(tree.warnings());
        let lines_rule = rule.or(tree.known_rule()).unwrap_or(Format::Lib.usual_rule());
        notes.note(conflicts.add_tree(&tree, lines_rule));
        writer.add(&tree).map_err(|error| inputs.unwritable(error))?;
        has_records = true;
    }
    if database.is_empty() {
        return Ok(Vec::new());
    }
    let mut trees = Vec::new();
    if has_records {
        // The records are read back as one tree, so that they are never all in memory.
        let written = std::mem::replace(writer, Writer::new(Format::Lib)).finish();
        let written = written.map_err(|error| inputs.unwritable(error))?;
        notes.tell_of_output(&written.warnings);
        *writer = Writer::new(Format::Lib).encoding(written.encoding);
        let mut read_options = ReadOptions::default();
        read_options.rule = rule;
        read_options.encoding = Some(written.encoding);
        trees.push(Reader::new(&written.bytes[..], "", read_options)?.pick(0)?.tree);
    }
    with_database(inputs, &database, trees)
}

fn with_database(inputs: &Inputs, database: &Database, mut trees: Vec<GameTree>) -> Result<Vec<GameTree>> {
    if database.is_empty() {
        return Ok(trees);
    }
    database.add_to_trees(&mut trees, &inputs.export);
    trees.into_iter().map(|tree| inputs.shortened(tree)).collect()
}
