//! What `convert` reads: moves, one file, or several files and folders.

use std::ffi::{OsStr, OsString};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Error, Result, ensure};

use super::notes::Notes;
use crate::notation::names;
use crate::source;
use fivefold::database::{Database, Export, branch_of};
use fivefold::files::{self, DatabaseFile, FileError, FileErrorKind, Games};
use fivefold::records::{ErrorKind, GameTree, ReadOptions, Reader, RecordError, Warning};

pub type Trees<'a> = Box<dyn Iterator<Item = Result<GameTree>> + 'a>;

/// The inputs, and what is wanted of them.
pub struct Inputs {
    /// At least one.
    pub paths: Vec<PathBuf>,
    pub output: PathBuf,
    pub read_options: ReadOptions,
    pub export: Export,
    /// Which game of one input, from zero.
    pub index: Option<usize>,
    /// How many moves of each main line.
    pub moves: Option<usize>,
}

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

impl Inputs {
    pub fn are_several(&self) -> bool {
        self.paths.len() > 1
    }

    /// The inputs that are databases, as one.
    pub fn databases(&self, notes: &mut Notes) -> Result<Database> {
        let paths: Vec<_> = self.paths.iter().filter(|path| is_database(path)).collect();
        let mut all = Database::new();
        for &path in &paths {
            let database = DatabaseFile::open(path, &self.read_options)?.into_database();
            notes.note(database.notes());
            if paths.len() == 1 {
                all = database;
            } else {
                let refused = |error| FileError::new(path, FileErrorKind::Database(error));
                notes.note(all.merge(&database).map_err(refused)?);
            }
        }
        Ok(all)
    }

    /// The games of the other inputs, each file opened when its turn comes.
    pub fn records(&self) -> Trees<'_> {
        let paths = self.paths.iter().filter(|path| !is_database(path));
        self.wanted(Box::new(paths.flat_map(|path| {
            match games_in(path, None, self.read_options) {
                Ok(trees) => trees,
                Err(error) => Box::new([Err(error)].into_iter()),
            }
        })))
    }

    /// All the games, each on its own. An output that `holds_one` gets the first, unless another is named.
    pub fn games(&self, holds_one: bool, notes: &mut Notes) -> Result<Trees<'_>> {
        ensure!(
            !(self.are_several() && holds_one),
            "{} holds one game, so it cannot take several files",
            self.output.display()
        );
        let index = self.index.or((holds_one && self.export.from.is_none()).then_some(0));
        let games = if self.are_several() || is_database(&self.paths[0]) {
            let mut trees = Vec::new();
            self.databases(notes)?.add_to_trees(&mut trees, &self.export);
            if let Some(index) = index {
                let (number, count) = (index + 1, trees.len());
                ensure!(
                    index < count,
                    self.unwritable(ErrorKind::NoSuchGame { number, count }.into())
                );
                trees = vec![trees.swap_remove(index)];
                if count > 1 {
                    notes.tell(&[Warning::OneOfSeveral { number, count }]);
                }
            }
            Box::new(trees.into_iter().map(|tree| self.shortened(tree)).chain(self.records()))
        } else {
            self.wanted(games_in(&self.paths[0], index, self.read_options)?)
        };
        let mut games = games.take(if holds_one { 1 } else { usize::MAX }).peekable();
        if self.export.from.is_some() && games.peek().is_none() {
            return Err(self.unwritable(ErrorKind::NoSuchGame { number: 1, count: 0 }.into()));
        }
        Ok(Box::new(games))
    }

    /// The tree without what follows the wanted moves of its main line.
    pub fn shortened(&self, mut tree: GameTree) -> Result<GameTree> {
        if self.moves.is_none() {
            return Ok(tree);
        }
        let replay = source::replay(&tree, self.moves)?;
        let end = replay.path().last().copied().unwrap_or(GameTree::ROOT);
        let later: Vec<_> = tree.children(end).collect();
        if !later.is_empty() {
            tree.set_detail("RE", "")?;
        }
        for id in later {
            tree.remove(id);
        }
        Ok(tree)
    }

    /// The error for games that the output cannot take, or that are not there.
    pub fn unwritable(&self, error: RecordError) -> Error {
        match (error.kind(), &self.export.from) {
            (ErrorKind::NoSuchGame { count: 0, .. }, Some(moves)) => {
                Error::msg(format!("no input has the position after {}", names(moves).concat()))
            }
            (ErrorKind::NoSuchGame { .. }, _) => FileError::new(&self.paths[0], FileErrorKind::Record(error)).into(),
            _ => FileError::new(&self.output, FileErrorKind::Unwritable(error)).into(),
        }
    }

    /// The wanted branch and moves of each tree that has them.
    fn wanted<'a>(&'a self, trees: Trees<'a>) -> Trees<'a> {
        let branch = |tree: GameTree| match &self.export.from {
            Some(moves) => branch_of(&tree, moves),
            None => Some(tree),
        };
        let branches = trees.filter_map(move |tree| tree.map(branch).transpose());
        Box::new(branches.map(|tree| self.shortened(tree?)))
    }
}

/// The games of a record, or only that of this `index`.
fn games_in(input: &Path, index: Option<usize>, read_options: ReadOptions) -> Result<Trees<'static>> {
    Ok(if input == Path::new("-") {
        let reader = Reader::new(io::stdin(), "", read_options)?;
        match index {
            Some(index) => Box::new([Ok(reader.pick(index)?.tree)].into_iter()),
            None => Box::new(reader.map(|tree| Ok(tree?))),
        }
    } else if source::is_file(input, read_options) {
        let games = Games::open(input, read_options)?;
        match index {
            Some(index) => Box::new([Ok(games.pick(index)?.tree)].into_iter()),
            None => Box::new(games.map(|tree| Ok(tree?))),
        }
    } else {
        let (_, tree) = source::open(input, read_options, index.unwrap_or(0))?;
        // A record is converted as it is, but a slip in typing is pointed out.
        tree.replay_main_line()?;
        Box::new([Ok(tree)].into_iter())
    })
}
