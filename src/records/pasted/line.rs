//! One line of moves, or one set-up.

use super::stated::Stated;
use crate::records::error::{ErrorKind, Expected, RecordError, Result};
use crate::records::tree::GameTree;
use crate::rules::{Error, Point, Size, parse_moves};
use crate::support::text::excerpt;

/// The most moves and passes of a game, and the most bytes that they can take.
pub(super) const MOST_MOVES: usize = 2 * Size::MAX_AREA;
pub(super) const LONGEST_GAME: usize = 16 * MOST_MOVES;
/// The set-up that stands for a game without moves.
pub(super) const EMPTY_BOARD: &str = "//black";

/// The text with ASCII for the full-width characters of Chinese and Japanese keyboards.
pub fn narrow(text: &str) -> String {
    let narrowed = |letter| match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(letter) - 0xfee0) as u8),
        '\u{3000}' => ' ',
        '。' => '.',
        '−' | '–' | '—' => '-',
        _ => letter,
    };
    let text: String = text.chars().map(narrowed).collect();
    if !text.contains('、') {
        return text;
    }
    // That comma divides moves, as in `h8、i9`, and also follows a move's number, as in `1、h8`.
    let mut pieces = text.split('、').peekable();
    let mut plain = String::new();
    while let Some(piece) = pieces.next() {
        plain.push_str(piece);
        if let Some(next) = pieces.peek() {
            let word = piece.rsplit([' ', '\t', ',', ';']).next().unwrap_or(piece);
            let is_a_number = word.parse::<u16>().is_ok() && next.trim_start().starts_with(char::is_alphabetic);
            plain.push(if is_a_number { '.' } else { ',' });
        }
    }
    plain
}

/// A line without its comment, which a `#` starts unless it is part of a link or a tag.
pub(crate) fn content(line: &str) -> String {
    // Enough is kept of an overlong line to show that it is one.
    let line = line.trim();
    let line = &line[..line.floor_char_boundary(4 * LONGEST_GAME)];
    if line.starts_with('[') {
        return line.into();
    }
    // A spreadsheet quotes its cells and fills an empty row with dividers, and a chat fences what is pasted.
    let line = narrow(line).replace('"', "");
    if line.starts_with("```") || line.chars().all(|letter| ",; \t".contains(letter)) {
        return String::new();
    }
    moves_in_link(&line).unwrap_or(without_comment(&line)).trim().into()
}

/// The moves in a link to gomocalc, as in `gomocalc.com/#/h8i9`, or to PlayOK, as in `playok.com/p/?g=gm+h8i9`.
fn moves_in_link(line: &str) -> Option<&str> {
    if let Some((address, moves)) = line.split_once("#/")
        && address.contains("gomocalc")
    {
        return Some(moves);
    }
    let (_, game) = without_comment(line).split_once("?g=gm")?;
    let mut gaps = ["+", " ", "%20", "%2B", "%2b"].into_iter();
    gaps.find_map(|gap| game.strip_prefix(gap))?.split('&').next()
}

/// What a spreadsheet shows in place of a number is left in, so that the line is refused and not cut short.
fn without_comment(line: &str) -> &str {
    const ERROR_CELLS: [&str; 7] = ["DIV/0!", "N/A", "NAME?", "NULL!", "NUM!", "REF!", "VALUE!"];
    match line.split_once('#') {
        Some((moves, comment)) if !ERROR_CELLS.iter().any(|cell| comment.starts_with(cell)) => moves,
        _ => line,
    }
}

/// The moves of one line, where `None` is a pass.
///
/// The line is pos notation such as `h8i9 g7`, whose moves may also be divided by `,`, `;` or `-`, with
/// `--` for a pass. Or it is points such as `7,7 8,8`, or Gomocup's offsets from the centre of a board of
/// this `size`, such as `0,0, 1,-1`.
///
/// # Errors
/// With the word that is no move.
pub fn parse_line(line: &str, size: Size) -> Result<Vec<Option<Point>>, RecordError> {
    let line = narrow(line);
    if begins_points(&line) {
        points(&line, size)
    } else {
        parse_opening(&line, size)
    }
}

/// The moves of a line in which numbers can only be offsets, as in a book of openings.
pub(crate) fn parse_opening(line: &str, size: Size) -> Result<Vec<Option<Point>>> {
    if line.len() > LONGEST_GAME {
        return Err(ErrorKind::TooLong(MOST_MOVES).into());
    }
    let line = narrow(line);
    if line.contains("://") {
        return Err(RecordError::unexpected(&line, Expected::Link));
    }
    if is_numbers(&line) {
        return offsets(&line, size);
    }
    let moves = pos_notation(&line)?;
    if moves.is_empty() && !line.trim().is_empty() {
        return Err(Error::BadPoint(excerpt(line.trim())).into());
    }
    Ok(moves)
}

pub(super) fn is_numbers(line: &str) -> bool {
    !line.contains(char::is_alphabetic) && line.contains(|letter: char| letter.is_ascii_digit())
}

/// The line's points, if it is one pair of numbers or several as the protocol writes them. Offsets have a
/// comma between pairs, or a minus.
pub(super) fn numbered_points(line: &str) -> Option<Vec<Point>> {
    if line.len() > LONGEST_GAME || !is_numbers(line) {
        return None;
    }
    let words = |dividers: &[char]| line.split(dividers).filter(|word| !word.is_empty()).collect::<Vec<_>>();
    if let [x, y] = words(&[',', ';', ' ', '\t'])[..] {
        return Some(vec![Point::new(x.parse().ok()?, y.parse().ok()?)?]);
    }
    words(&[';', ' ', '\t']).iter().map(|pair| pair.parse().ok()).collect()
}

/// Whether numbers that begin with this line can be points. Games begin at the offset `0,0`, and not at `a1`.
pub(super) fn begins_points(line: &str) -> bool {
    numbered_points(line).is_some_and(|points| points.first() != Some(&Point::at(0, 0)))
}

/// The moves of a line in which numbers are points.
pub(super) fn points(line: &str, size: Size) -> Result<Vec<Option<Point>>> {
    let Some(points) = numbered_points(line) else {
        return parse_opening(line, size);
    };
    let centre = size.centre();
    // Several pairs that begin near a corner would begin nearer the centre as offsets.
    if let [first, _, ..] = points[..]
        && 2 * first.x() < centre.x()
        && 2 * first.y() < centre.y()
    {
        return Err(ErrorKind::PointsOrOffsets(excerpt(line)).into());
    }
    Ok(points.into_iter().map(Some).collect())
}

pub(super) fn pos_notation(line: &str) -> Result<Vec<Option<Point>>> {
    let mut moves = Vec::new();
    for (index, stretch) in line.split("--").enumerate() {
        if index > 0 {
            moves.push(None);
        }
        moves.extend(parse_moves(&stretch.replace(['-', ';'], " "))?.into_iter().map(Some));
    }
    Ok(moves)
}

fn offsets(line: &str, size: Size) -> Result<Vec<Option<Point>>> {
    let is_divider = |letter: char| letter == ',' || letter == ';' || letter.is_whitespace();
    let words: Vec<_> = line.split(is_divider).filter(|word| !word.is_empty()).collect();
    let point = |pair: &[&str]| size.offset(size.centre(), pair[0].parse().ok()?, pair.get(1)?.parse().ok()?);
    let mut moves = Vec::new();
    for pair in words.chunks(2) {
        let refusal = || RecordError::unexpected(&pair.join(","), Expected::Offset);
        moves.push(Some(point(pair).ok_or_else(refusal)?));
    }
    Ok(moves)
}

/// Whether the main line could not be read back without its size: it leaves the usual board, or is empty.
pub fn needs_size(tree: &GameTree) -> bool {
    let steps = || tree.main_line().map(|id| tree.node(id).step());
    let is_outside = |point| !Size::default().contains(point);
    steps().all(|step| step.color().is_none()) || steps().any(|step| step.point().is_some_and(is_outside))
}

pub fn write(moves: &[Option<Point>], size: Option<Size>) -> Result<String> {
    if moves.len() > MOST_MOVES {
        return Err(ErrorKind::TooLong(MOST_MOVES).into());
    }
    let names: String = moves
        .iter()
        .map(|step| step.map_or("--".into(), |point| point.to_string()))
        .collect();
    let line = if moves.is_empty() { EMPTY_BOARD } else { &names };
    let stated = Stated { rule: None, size };
    Ok(format!("{line} {stated}").trim_end().to_owned() + "\n")
}
