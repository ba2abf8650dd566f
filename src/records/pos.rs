//! RenLib's `.pos`: a byte for the count, and then `15 * row + column` for each move, with rows
//! counted from the top.

use super::error::{ErrorKind, Result};
use super::format::Format;
use super::tree::GameTree;
use crate::rules::{Point, Rule, Size};

/// This and any byte above the last point.
const PASS: u8 = 0xf0;

pub(super) fn read(bytes: &[u8]) -> Result<GameTree> {
    let (&count, moves) = bytes.split_first().ok_or(ErrorKind::Empty)?;
    let (stated, found) = (usize::from(count), moves.len());
    if found != stated {
        return Err(ErrorKind::MoveCount { stated, found }.into());
    }
    let point = |&byte: &u8| (byte < 225).then(|| Point::at(usize::from(byte % 15), usize::from(14 - byte / 15)));
    let mut tree = GameTree::new(None, Size::default());
    tree.likely_rule = Some(Rule::Renju);
    tree.add_line(moves.iter().map(point));
    Ok(tree)
}

pub(super) fn write(size: Size, moves: &[Option<Point>]) -> Result<Vec<u8>> {
    if size != Size::default() {
        return Err(ErrorKind::NoOtherBoard(Format::Pos).into());
    }
    let count = u8::try_from(moves.len()).map_err(|_| ErrorKind::TooLong(u8::MAX.into()))?;
    let mut bytes = vec![count];
    for step in moves {
        bytes.push(step.map_or(PASS, |point| (15 * (14 - point.y()) + point.x()) as u8));
    }
    Ok(bytes)
}
