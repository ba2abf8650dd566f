//! What `convert` reads: moves, one file, or several files and folders.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::source;
use fivefold::database::{Database, branch_of};
use fivefold::files::{self, DatabaseFile, FileError, FileErrorKind, Games};
use fivefold::records::{GameTree, Hints, Reader};
use fivefold::study::DatabaseStudy;
use fivefold::{Color, Point};

pub type Trees = Box<dyn Iterator<Item = Result<GameTree>>>;

/// The files that `words` name, with those in folders. If they are moves, they are one input.
pub fn list(words: &[PathBuf], output: &Path) -> Result<Vec<PathBuf>> {
    let is_one = words.len() == 1 && !words[0].is_dir();
    if is_one || !words.iter().any(|word| word.exists()) {
        let words: Vec<&OsStr> = words.iter().map(|word| word.as_os_str()).collect();
        let joined: OsString = words.join(OsStr::new(" "));
        return Ok(vec![joined.into()]);
    }
    let mut inputs = files::records_in(words).into_iter().collect::<Result<Vec<_>, _>>()?;
    // An output that lies in one of the folders is an input only if it is named as one.
    if !words.iter().any(|word| files::is_same_file(word, output)) {
        inputs.retain(|input| !files::is_same_file(input, output));
    }
    ensure!(!inputs.is_empty(), "there is no record in {}", words[0].display());
    Ok(inputs)
}

pub fn is_database(path: &Path) -> bool {
    path.is_file() && files::is_database(path)
}

/// All these databases as one, and what their reading and merging have to tell.
pub fn merged(paths: &[&PathBuf], hints: &Hints) -> Result<(Database, Vec<String>)> {
    let mut all = Database::new();
    let mut notes = Vec::new();
    for &path in paths {
        let database = DatabaseFile::open(path, hints)?.into_database();
        notes.extend(database.notes());
        if paths.len() == 1 {
            all = database;
        } else {
            let refused = |error| FileError::new(path, FileErrorKind::Database(error));
            notes.extend(all.merge(&database).map_err(refused)?);
        }
    }
    Ok((all, notes.iter().map(ToString::to_string).collect()))
}

/// A tree for each rule and board of a database: all of it, or the branch after the moves of `from`.
pub fn trees_of(database: &Database, from: Option<&[Point]>, hints: Hints) -> Vec<GameTree> {
    let mut trees = Vec::new();
    match from {
        None => trees = database.to_trees(),
        Some(moves) => {
            for (rule, size) in DatabaseStudy::boards(database) {
                trees.extend(database.branch(rule, size, moves));
            }
        }
    }
    if trees.iter().any(|tree| tree.rule == hints.rule) {
        trees.retain(|tree| tree.rule == hints.rule);
    }
    for tree in &mut trees {
        tree.rule = hints.rule.or(tree.rule);
    }
    trees
}

/// The games of one input, or only that of this `index`, and the notes on a database.
pub fn games(input: &Path, index: Option<usize>, hints: Hints) -> Result<(Trees, Vec<String>)> {
    let mut notes = Vec::new();
    let trees: Trees = if input == Path::new("-") {
        let reader = Reader::new(io::stdin(), "", hints)?;
        match index {
            Some(index) => Box::new([Ok(reader.pick(index)?.tree)].into_iter()),
            None => Box::new(reader.map(|tree| Ok(tree?))),
        }
    } else if source::is_file(input, hints) {
        let games = Games::open(input, hints)?;
        notes.extend(games.database_notes().iter().map(ToString::to_string));
        match index {
            Some(index) => Box::new([Ok(games.pick(index)?.tree)].into_iter()),
            None => Box::new(games.map(|tree| Ok(tree?))),
        }
    } else {
        let (_, tree) = source::open(input, hints, index.unwrap_or(0))?;
        // A record is converted as it is, but a slip in typing is pointed out.
        tree.replay_main_line()?;
        Box::new([Ok(tree)].into_iter())
    };
    Ok((trees, notes))
}

/// The games of several records, each opened when its turn comes.
pub fn games_of_all(paths: Vec<PathBuf>, hints: Hints) -> Trees {
    Box::new(paths.into_iter().flat_map(move |path| match games(&path, None, hints) {
        Ok((trees, _)) => trees,
        Err(error) => Box::new([Err(error)].into_iter()),
    }))
}

/// The branch after `moves` of each tree that has it.
pub fn branches(trees: Trees, moves: Vec<Point>) -> Trees {
    Box::new(trees.filter_map(move |tree| tree.map(|tree| branch_of(&tree, &moves)).transpose()))
}

/// Merges the trees of one rule and board. A game between named players stays a game of its own.
pub fn united(trees: Vec<GameTree>) -> Vec<GameTree> {
    let is_game = |tree: &GameTree| tree.player(Color::Black).or(tree.player(Color::White)).is_some();
    let (mut libraries, mut games): (Vec<GameTree>, _) = (Vec::new(), Vec::new());
    for tree in trees {
        if is_game(&tree) {
            games.push(tree);
            continue;
        }
        let rule = tree.known_rule();
        let mut alike = libraries.iter_mut().filter(|library| library.known_rule() == rule);
        if !alike.any(|library| library.merge(&tree).is_ok()) {
            libraries.push(tree);
        }
    }
    libraries.append(&mut games);
    libraries
}
