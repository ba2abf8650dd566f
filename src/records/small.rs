//! Two formats that hold nothing but one line of moves, with rows counted from the top.
//!
//! RenLib's `.pos` is a byte for the count, and then `15 * row + column` for each move. Yixin-Board's
//! `.sav` is text: the size twice, the count, and then `row column` for each move.

use anyhow::{Context, Result, ensure};

use super::tree::GameTree;
use crate::rules::{Point, Rule, Size};
use crate::text::excerpt;

/// This and any byte above the last point.
#[cfg(feature = "tools")]
const PASS: u8 = 0xf0;

pub(super) fn read_pos(bytes: &[u8]) -> Result<GameTree> {
    let (&count, moves) = bytes.split_first().context("the file is empty")?;
    ensure!(
        moves.len() == usize::from(count),
        "it should have {count} moves, and has {}",
        moves.len()
    );
    let mut tree = GameTree::new(None, Size::default());
    tree.likely_rule = Some(Rule::Renju);
    tree.add_line(
        moves
            .iter()
            .map(|&byte| (byte < 225).then(|| Point::at(usize::from(byte % 15), usize::from(14 - byte / 15)))),
    );
    Ok(tree)
}

#[cfg(feature = "tools")]
pub(super) fn write_pos(size: Size, moves: &[Option<Point>]) -> Result<Vec<u8>> {
    ensure!(
        size == Size::default() && moves.len() < 256,
        "a .pos holds only up to 255 moves on 15x15"
    );
    let byte = |step: &Option<Point>| step.map_or(PASS, |point| (15 * (14 - point.y()) + point.x()) as u8);
    Ok([moves.len() as u8].into_iter().chain(moves.iter().map(byte)).collect())
}

pub(super) fn is_sav(text: &str) -> bool {
    text.split_whitespace()
        .take(3)
        .filter(|word| word.parse::<u32>().is_ok())
        .count()
        == 3
}

pub(super) fn read_sav(text: &str) -> Result<GameTree> {
    let mut words = (1..)
        .zip(text.lines())
        .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
    let mut number = || {
        let (line, word): (u32, _) = words.next().context("it has fewer moves than it says")?;
        word.parse::<usize>()
            .ok()
            .with_context(|| format!("line {line}: '{}' is not a number", excerpt(word)))
    };
    let (height, width, count) = (number()?, number()?, number()?);
    let mut tree = GameTree::new(None, Size::new(width, height)?);
    ensure!(count <= tree.size.area(), "it has more moves than points");
    let point = |index| {
        let (row, column) = (number()?, number()?);
        ensure!(row < height && column < width, "move {index} is off the board");
        Ok(Some(Point::at(column, height - 1 - row)))
    };
    tree.add_line((1..=count).map(point).collect::<Result<Vec<_>>>()?);
    ensure!(words.next().is_none(), "it has more moves than it says");
    Ok(tree)
}

#[cfg(feature = "tools")]
pub(super) fn write_sav(size: Size, moves: &[Point]) -> String {
    let head = [size.height(), size.width(), moves.len()].map(|number| format!("{number}\n"));
    head.into_iter()
        .chain(
            moves
                .iter()
                .map(|&point| format!("{} {}\n", size.flipped(point).y(), point.x())),
        )
        .collect()
}
