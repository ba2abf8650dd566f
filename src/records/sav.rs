//! Yixin-Board's `.sav`, which is text: the size twice, the count, and then `row column` for each
//! move, with rows counted from the top.

use super::error::{ErrorKind, Expected, RecordError, Result};
use super::format::Format;
use super::tree::GameTree;
use crate::rules::{Point, Size};

const SHORTEST_SIDE: usize = 5;
const MOST_MOVES: usize = 10_000;

/// It starts with three numbers, as offsets from the centre may too. Those start with small ones.
pub(super) fn is_sav(text: &str) -> bool {
    let mut numbers = text.split_whitespace().map(str::parse::<usize>);
    matches!(
        [numbers.next(), numbers.next(), numbers.next()],
        [Some(Ok(SHORTEST_SIDE..)), Some(Ok(SHORTEST_SIDE..)), Some(Ok(_))]
    )
}

pub(super) fn read(text: &str) -> Result<GameTree> {
    let mut numbers = Vec::<usize>::new();
    for (line, words) in (1..).zip(text.lines()) {
        for word in words.split_whitespace() {
            let refusal = |_| RecordError::unexpected(word, Expected::Number).at_line(line);
            numbers.push(word.parse().map_err(refusal)?);
            if numbers.len() > 3 + 2 * MOST_MOVES {
                return Err(ErrorKind::TooLong(MOST_MOVES).into());
            }
        }
    }
    let &[height, width, stated, ref coordinates @ ..] = &numbers[..] else {
        return Err(ErrorKind::CutShort.into());
    };
    let mut tree = GameTree::new(None, Size::new(width, height)?);
    let (pairs, odd) = coordinates.as_chunks();
    let found = pairs.len();
    if found != stated {
        return Err(ErrorKind::MoveCount { stated, found }.into());
    }
    if !odd.is_empty() {
        return Err(ErrorKind::CutShort.into());
    }
    let mut moves = Vec::new();
    for &[row, column] in pairs {
        if row >= height || column >= width {
            let error = RecordError::unexpected(&format!("{row} {column}"), Expected::Point(Format::Sav));
            return Err(error.at_move(moves.len() + 1));
        }
        moves.push(Some(Point::at(column, height - 1 - row)));
    }
    tree.add_line(moves);
    Ok(tree)
}

pub(super) fn write(size: Size, moves: &[Point]) -> String {
    let mut lines = [size.height(), size.width(), moves.len()]
        .map(|number| number.to_string())
        .to_vec();
    for &point in moves {
        lines.push(format!("{} {}", size.flipped(point).y(), point.x()));
    }
    lines.join("\n") + "\n"
}
