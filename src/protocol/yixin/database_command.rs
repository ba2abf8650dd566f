//! Yixin-Board's commands for the database.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use crate::Point;
use crate::protocol::lines::{InputLine, Lines, point, split_word};
use crate::records::database::{Filter, Scope};
use crate::support::text::excerpt;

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
    QueryValue,
    SetComment(String),
    SetLabel(Point, String),
    /// A mask of which to set, and then the label, the value and the depth.
    SetValue([i16; 4]),
    Delete,
    DeleteBelow(Filter, Scope),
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
    pub fn read(name: &str, line: &InputLine, lines: &mut Lines) -> Result<Option<Self>> {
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
            "querydatabaseone" => Ok(PositionCommand::QueryValue),
            "edittextdatabase" => Ok(PositionCommand::SetComment(lines.quoted())),
            "editlabeldatabase" => line.rest().and_then(set_label),
            "edittvddatabase" => line.rest().and_then(set_value),
            "deletedatabaseone" => Ok(PositionCommand::Delete),
            "deletedatabaseall" => line.rest().and_then(delete_below),
            _ => return Ok(None),
        };
        // The block belongs to the command even if its first line is bad.
        Ok(Some(Self::At(lines.block(point)?, command?)))
    }
}

fn set_label(arguments: &str) -> Result<PositionCommand> {
    let (place, text) = split_word(arguments);
    let word = text.split_whitespace().next().unwrap_or_default();
    Ok(PositionCommand::SetLabel(point(&place)?, word.into()))
}

fn set_value(arguments: &str) -> Result<PositionCommand> {
    let numbers: Option<Vec<i16>> = arguments.split_whitespace().map(|word| word.parse().ok()).collect();
    let four = numbers.and_then(|numbers| numbers.try_into().ok());
    Ok(PositionCommand::SetValue(
        four.context("a verdict is four whole numbers")?,
    ))
}

fn delete_below(arguments: &str) -> Result<PositionCommand> {
    let (word, number) = split_word(arguments);
    let (name, scope) = match word.strip_suffix("recursive") {
        Some(name) => (name, Scope::Descendants),
        None => (&word[..], Scope::Children),
    };
    let filter = match name {
        "" => Filter::All,
        "w" => Filter::Wins,
        "l" => Filter::Losses,
        "wl" => Filter::Decided,
        "nonwl" => Filter::Undecided,
        "wlnostep" => Filter::WithoutDistance,
        "wlinstep" => {
            let most: i32 = number.parse().context("wlinstep needs a number")?;
            Filter::Within(most.max(0) as u32)
        }
        _ => bail!("'{}' is not a filter", excerpt(&word)),
    };
    Ok(PositionCommand::DeleteBelow(filter, scope))
}
