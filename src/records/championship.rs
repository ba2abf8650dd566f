//! The records of the Chinese Computer Games Championship, on 15 x 15 with forbidden moves:
//!
//! ```text
//! {[C5][first team][second team][result][date and place][event];B(H,8);W(I,9)}
//! ```

use std::ops::Range;

use super::details::iso_date;
use super::encoding::Encoding;
use super::error::{ErrorKind, Expected, RecordError, Result};
use super::format::Format;
use super::node::Step;
use super::pasted::narrow;
use super::tree::GameTree;
use crate::rules::{Color, Outcome, Point, Rule, Size};

const MOST_MOVES: usize = 1000;

pub(super) fn is_championship(bytes: &[u8]) -> bool {
    let inside = bytes
        .trim_ascii_start()
        .strip_prefix(b"{")
        .map(<[u8]>::trim_ascii_start);
    inside
        .and_then(|inside| inside.get(..4))
        .is_some_and(|code| code.eq_ignore_ascii_case(b"[C5]"))
}

/// The championship's records are in GBK where they are not in UTF-8.
pub(super) fn encoding(bytes: &[u8]) -> Option<Encoding> {
    let is_gbk = is_championship(bytes) && str::from_utf8(bytes).is_err();
    "gbk".parse().ok().filter(|_| is_gbk)
}

pub(super) struct ChampionshipParser {
    text: String,
    /// The current game with its braces, and the line that it starts on.
    game: Range<usize>,
    line: u32,
}

impl ChampionshipParser {
    pub fn new(text: String) -> Self {
        Self {
            text,
            game: 0..0,
            line: 1,
        }
    }

    pub fn advance(&mut self) -> Result<bool> {
        let Some(gap) = self.text[self.game.end..].find('{') else {
            return Ok(false);
        };
        let start = self.game.end + gap;
        self.line += self.text[self.game.start..start].matches('\n').count() as u32;
        let (_, moves) = brackets(&self.text[start + 1..]);
        let length = moves
            .find('}')
            .ok_or_else(|| RecordError::from(ErrorKind::CutShort).at_line(self.line))?;
        self.game = start..self.text.len() - moves.len() + length + 1;
        Ok(true)
    }

    pub fn build(&self) -> Result<GameTree> {
        let (fields, moves) = brackets(&self.text[self.game.start + 1..self.game.end - 1]);
        let mut tree = GameTree::new(None, Size::default());
        tree.likely_rule = Some(Rule::Renju);
        add_details(&mut tree, &fields);
        let mut at = GameTree::ROOT;
        let moves = narrow(moves);
        for (number, word) in (1..).zip(moves.split(';').map(str::trim).filter(|word| !word.is_empty())) {
            let step = step(word, tree.size).ok_or_else(|| {
                let error = RecordError::unexpected(word, Expected::Point(Format::Txt));
                error.at_line(self.line).at_move(number)
            })?;
            if number > MOST_MOVES {
                return Err(RecordError::from(ErrorKind::TooLong(MOST_MOVES)).at_line(self.line));
            }
            at = tree.add_child(at, step);
        }
        Ok(tree)
    }
}

/// What the leading brackets hold, and the rest.
fn brackets(mut text: &str) -> (Vec<&str>, &str) {
    let mut fields = Vec::new();
    while let Some((field, rest)) = text
        .trim_start()
        .strip_prefix('[')
        .and_then(|text| text.split_once(']'))
    {
        if fields.len() < 6 {
            fields.push(field.trim());
        }
        text = rest;
    }
    (fields, text)
}

fn add_details(tree: &mut GameTree, fields: &[&str]) {
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    tree.put_detail("PB", field(1));
    tree.put_detail("PW", field(2));
    match field(3) {
        "先手胜" => tree.put_outcome(Some(Outcome::Win(Color::Black))),
        "后手胜" => tree.put_outcome(Some(Outcome::Win(Color::White))),
        "和棋" | "平局" | "draw" => tree.put_outcome(Some(Outcome::Draw)),
        other => tree.put_detail("GC", other),
    }
    let (first_word, place) = field(4).split_once(' ').unwrap_or((field(4), ""));
    if let Some(date) = iso_date(first_word) {
        tree.put_detail("DT", &date);
        tree.put_detail("PC", place.trim());
    } else {
        tree.put_detail("PC", field(4));
    }
    tree.put_detail("EV", field(5));
}

/// A move such as `B(H,8)`, which some programs follow with a rating such as `MARK[1]`.
fn step(word: &str, size: Size) -> Option<Step> {
    let (color, rest) = word.split_once('(')?;
    let (point, rating) = rest.split_once(')')?;
    let color = match color.trim() {
        "B" | "b" => Color::Black,
        "W" | "w" => Color::White,
        _ => return None,
    };
    let (column, row) = point.split_once(',')?;
    let point: Point = format!("{}{}", column.trim(), row.trim()).parse().ok()?;
    (size.contains(point) && !rating.contains('(')).then_some(Step::Move(color, point))
}
