//! The Smart Game Format, as gomoku programs write it.
//!
//! They stray too far from the standard for a general parser: any `GM`, several moves in one
//! node, repeated properties, and comments in encodings other than the one declared.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, DraftMove, rule_named};
use super::record::Record;
use crate::rules::{Color, Outcome, Point, Size};
use crate::text::excerpt;

/// How the files that we write begin.
pub const SIGNATURE: &str = "(;FF[4]GM[4]CA[UTF-8]AP[Fivefold:";

/// One value of a property.
struct Property {
    name: String,
    value: String,
    line: usize,
}

/// The main line of each game in the file.
pub(super) fn read(text: &[u8]) -> Result<Vec<Result<Draft>>> {
    let drafts = |double_bytes| Ok(main_lines(text, double_bytes)?.iter().map(|game| draft(game)).collect::<Vec<_>>());
    if str::from_utf8(text).is_ok() {
        return drafts(false);
    }
    // In GBK, Big5 and Shift JIS, the second byte of a character can look like `]` or `\`. Reading
    // a file the wrong way breaks it or swallows moves, so the way that finds more moves is right.
    let moves = |drafts: &Result<Vec<Result<Draft>>>| {
        drafts.as_ref().ok().map(|drafts| drafts.iter().flatten().map(|draft| 1 + draft.moves.len()).sum::<usize>())
    };
    let (single, double) = (drafts(false), drafts(true));
    if moves(&double) > moves(&single) { double } else { single }
}

fn main_lines(text: &[u8], double_bytes: bool) -> Result<Vec<Vec<Property>>> {
    let mut games: Vec<Vec<Property>> = Vec::new();
    let (mut at, mut line, mut depth) = (0, 1, 0usize);
    // The main line ends at a game's first closing bracket.
    let mut is_main = false;
    let (mut name, mut name_is_used) = (String::new(), true);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b'\n' => line += 1,
            b'(' if depth == 0 && text[at..].trim_ascii_start().starts_with(b";") => {
                games.push(Vec::new());
                (depth, is_main) = (1, true);
            }
            _ if depth == 0 || byte.is_ascii_whitespace() => {}
            b'(' | b')' | b';' => {
                ensure!(name_is_used, "line {line}: the property {} has no value", excerpt(&name));
                name.clear();
                depth = depth + usize::from(byte == b'(') - usize::from(byte == b')');
                is_main &= byte != b')';
            }
            b'[' => {
                ensure!(!name.is_empty(), "line {line}: a value has no property");
                let length = value_length(&text[at..], double_bytes)
                    .with_context(|| format!("line {line}: a value has no closing ]"))?;
                let value = String::from_utf8_lossy(&text[at..at + length]);
                if let Some(game) = games.last_mut().filter(|_| is_main) {
                    game.push(Property { name: short_name(&name), value: value.trim().to_owned(), line });
                }
                (at, line, name_is_used) = (at + length + 1, line + value.matches('\n').count(), true);
            }
            _ if byte.is_ascii_alphabetic() && (name_is_used || name.len() < 40) => {
                if std::mem::take(&mut name_is_used) {
                    name.clear();
                }
                name.push(byte.into());
            }
            _ => bail!("line {line}: '{}' does not belong here", byte.escape_ascii()),
        }
    }
    ensure!(depth == 0, "line {line}: the file ends inside a game");
    ensure!(!games.is_empty(), "line 1: no game starts with '(;'");
    Ok(games)
}

/// Old files spell `AB` as `AddBlack`, and careless ones as `ab`.
fn short_name(name: &str) -> String {
    let capitals: String = name.chars().filter(char::is_ascii_uppercase).collect();
    if name.len() <= 2 { name.to_ascii_uppercase() } else { capitals }
}

fn value_length(text: &[u8], double_bytes: bool) -> Option<usize> {
    let mut at = 0;
    loop {
        at += match *text.get(at)? {
            b']' => return Some(at),
            b'\\' => 2,
            0x81.. if double_bytes => 2,
            _ => 1,
        };
    }
}

fn draft(properties: &[Property]) -> Result<Draft> {
    let mut draft = Draft::default();
    for property in properties {
        add(&mut draft, property).with_context(|| format!("line {}", property.line))?;
    }
    Ok(draft)
}

fn add(draft: &mut Draft, Property { name, value, line }: &Property) -> Result<()> {
    let color = |name: &str| if name.ends_with(['B', 'b']) { Color::Black } else { Color::White };
    match name.as_str() {
        "SZ" => draft.size = Some(value.parse()?),
        "RU" => draft.rule = rule_named(value),
        "PL" if draft.moves.is_empty() => draft.first = Some(color(value)),
        "AB" | "AW" | "AE" => {
            ensure!(draft.moves.is_empty() && name != "AE", "{name} changes the board in the middle of the game");
            let (from, to) = value.split_once(':').unwrap_or((value, value));
            let (from, to) = (point(from)?, point(to)?);
            let points = (from.y()..=to.y()).flat_map(|y| (from.x()..=to.x()).filter_map(move |x| Point::new(x, y)));
            draft.set_up.extend(points.map(|point| (point, color(name))));
            ensure!(draft.set_up.len() <= Size::MAX_AREA, "more stones are set up than a board holds");
        }
        "B" | "W" => {
            ensure!(!value.is_empty(), "{} passes, which the rules do not allow", color(name));
            let first = *draft.first.get_or_insert(color(name));
            ensure!(draft.moves.len().is_multiple_of(2) == (color(name) == first), "{} moves out of turn", color(name));
            draft.moves.push(DraftMove { point: point(value)?, time: Duration::ZERO, line: Some(*line) });
        }
        "C" => {
            if let (Some(last), Some(Ok(time))) =
                (draft.moves.last_mut(), value.strip_suffix("ms").map(str::parse::<u32>))
            {
                last.time = Duration::from_millis(time.into());
            }
        }
        _ => {}
    }
    Ok(())
}

fn point(text: &str) -> Result<Point> {
    let coordinate = |letter: &u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
    let read = || match text.as_bytes() {
        [x, y] => Point::new(coordinate(x)?, coordinate(y)?),
        _ => None,
    };
    read().with_context(|| format!("'{}' is not a point such as hh", excerpt(text)))
}

pub fn write(record: &Record, players: [&str; 2]) -> String {
    let (game, size) = (&record.game, record.game.size());
    let letter = |color| ['B', 'W'][color];
    let stone = |point: Point| {
        let [x, y] = [point.x(), point.y()].map(|at| char::from(b'a' + at as u8));
        format!("{}[{x}{y}]", game.stone(point).map_or('E', letter))
    };
    let [black, white] = players.map(|name| name.replace('\\', "\\\\").replace(']', "\\]"));
    let sides = if size.width() == size.height() {
        size.width().to_string()
    } else {
        format!("{}:{}", size.width(), size.height())
    };
    let result = match game.outcome() {
        Some(Outcome::Win(color)) => format!("RE[{}+]", letter(color)),
        Some(Outcome::Draw) => "RE[0]".into(),
        None => String::new(),
    };
    let (version, rule) = (env!("CARGO_PKG_VERSION"), game.rule());
    let mut text = format!("{SIGNATURE}{version}]SZ[{sides}]RU[{rule}]PB[{black}]PW[{white}]{result}");
    text.extend(game.set_up_stones().iter().flat_map(|&point| ["A".into(), stone(point)]));
    if game.moves().is_empty() && game.mover() == Color::White {
        text.push_str("PL[W]");
    }
    for (&point, time) in game.moves().iter().zip(&record.times) {
        let _ = write!(text, "\n;{}C[{}ms]", stone(point), time.as_millis());
    }
    text + ")\n"
}
