//! Yixin-Board's commands for the database.

use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::Point;
use crate::database::Filter;
use crate::protocol::lines::{Line, Lines, point, split_word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DatabaseCommand {
    /// About the position after these moves.
    At(Vec<Point>, PositionCommand),
    With(PathBuf, Transfer),
    Open(PathBuf),
    Save,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PositionCommand {
    QueryMoves,
    QueryMovesAndComment,
    QueryComment,
    QueryVerdict,
    SetComment(String),
    SetLabel(Point, String),
    /// A mask of which to set, and then the label, the value and the depth.
    SetVerdict([i16; 4]),
    Delete,
    DeleteBelow(Filter),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transfer {
    ImportLibrary,
    Merge,
    Split,
    ExportLibrary,
    ExportText,
    ExportAllText,
}

impl DatabaseCommand {
    /// `None` if `name` is not that of one.
    pub fn read(name: &str, line: &Line, lines: &mut Lines) -> Result<Option<Self>> {
        let mut with_path = |transfer| Ok(Some(Self::With(lines.path()?, transfer)));
        let command = match name {
            "savedatabase" => return Ok(Some(Self::Save)),
            "setdatabase" => return Ok(Some(Self::Open(lines.path()?))),
            "libtodb" => return with_path(Transfer::ImportLibrary),
            "dbmerge" => return with_path(Transfer::Merge),
            "dbsplit" => return with_path(Transfer::Split),
            "dbtolib" => return with_path(Transfer::ExportLibrary),
            "dbtotxt" => return with_path(Transfer::ExportText),
            "dbtotxtall" => return with_path(Transfer::ExportAllText),
            "querydatabaseall" => Ok(PositionCommand::QueryMoves),
            "querydatabaseallt" => Ok(PositionCommand::QueryMovesAndComment),
            "querydatabasetext" => Ok(PositionCommand::QueryComment),
            "querydatabaseone" => Ok(PositionCommand::QueryVerdict),
            "edittextdatabase" => Ok(PositionCommand::SetComment(lines.quoted())),
            "editlabeldatabase" => line.rest().map(split_word).and_then(|(place, text)| {
                Ok(PositionCommand::SetLabel(
                    point(&place)?,
                    text.split_whitespace().take(1).collect(),
                ))
            }),
            "edittvddatabase" => line.rest().and_then(|rest| {
                let numbers = rest
                    .split_whitespace()
                    .map(|word| word.parse().ok())
                    .collect::<Option<Vec<i16>>>();
                Ok(PositionCommand::SetVerdict(
                    numbers
                        .and_then(|numbers| numbers.try_into().ok())
                        .context("a verdict is four whole numbers")?,
                ))
            }),
            "deletedatabaseone" => Ok(PositionCommand::Delete),
            "deletedatabaseall" => line.rest().and_then(str::parse).map(PositionCommand::DeleteBelow),
            _ => return Ok(None),
        };
        // The block belongs to the command even if its first line is bad.
        Ok(Some(Self::At(lines.block(point)?, command?)))
    }

    /// About how many bytes it takes up, beyond its own size.
    pub fn heap_size(&self) -> usize {
        match self {
            Self::At(moves, PositionCommand::SetComment(text) | PositionCommand::SetLabel(_, text)) => {
                size_of_val(&moves[..]) + text.len()
            }
            Self::At(moves, _) => size_of_val(&moves[..]),
            Self::With(path, _) | Self::Open(path) => path.capacity(),
            Self::Save => 0,
        }
    }
}
