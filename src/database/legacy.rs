//! What the commands still call.

use std::path::Path;

use anyhow::Result;

use super::{Database, DatabaseNote, DatabaseValue, Position, Query};
use crate::files::DatabaseFile;
use crate::records::{GameTree, Hints};
use crate::{Game, Point, Report, Rule};

#[allow(dead_code)]
impl Database {
    pub(crate) fn open(path: &Path, hints: Hints) -> Result<Self> {
        let mut database = DatabaseFile::open(path, &hints)?.into_database();
        database.legacy_path = path.into();
        Ok(database)
    }

    pub(crate) fn has_changes(&self) -> bool {
        !self.is_empty()
    }

    pub(crate) fn save(&mut self) -> Result<()> {
        let mut file = DatabaseFile::open(&self.legacy_path, &Hints::default())?;
        file.edit()?.merge(self)?;
        Ok(file.save()?)
    }

    pub(crate) fn export(mut self, path: &Path, is_plain: bool) -> Result<()> {
        self.set_compressed(!is_plain);
        self.set_encoding(&Hints::default())?;
        Ok(DatabaseFile::replace(path, &self)?)
    }

    pub(crate) fn import(&mut self, tree: &GameTree, rule: Rule) -> Result<usize> {
        let count = |note: &DatabaseNote| {
            if let DatabaseNote::LeftOut { positions } = note {
                *positions
            } else {
                0
            }
        };
        Ok(self.add_tree(tree, rule)?.iter().map(count).sum())
    }

    pub(crate) fn verdict(&self, position: &Position) -> Option<DatabaseValue> {
        self.value(position)
    }

    pub(crate) fn known_move(&self, game: &Game, _: &[Point]) -> Option<Report> {
        self.consult(game, &Query::default()).answer().cloned()
    }
}
