//! Piskvork's `.psq`: a header, then `x,y,milliseconds` for each move, counted from one.
//!
//! The format has no place for the rule. We add a last line, `Fivefold 1, rule renju`, where the
//! number is the version of that line; Piskvork ignores it. A match adds another, `Fivefold 1, reports`, with
//! a word such as `-35/12` for each move: the score and the depth, where the engine told them.

use std::fmt::Write;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::draft::{Draft, DraftMove, rule_named};
use super::record::Record;
use crate::rules::{Color, Point};
use crate::text::{excerpt, tidy};

const HEADER: &str = "piskvorky";
pub const RULE_LINE: &str = "fivefold 1, rule";

/// How a game ended, by the numbers that Piskvork writes.
#[derive(Clone, Copy)]
pub enum Status {
    Normal = 0,
    Timeout = 15,
    Error = -2,
}

pub fn reports_line(reports: &[String]) -> String {
    format!("Fivefold 1, reports {}\r\n", reports.join(" "))
}

pub fn is_psq(text: &[u8]) -> bool {
    text.trim_ascii().get(..HEADER.len()).is_some_and(|start| start.eq_ignore_ascii_case(HEADER.as_bytes()))
}

pub(super) fn read(text: &[u8]) -> Result<Draft> {
    let lines = text.split(|&byte| byte == b'\n').map(|line| tidy(line).to_lowercase());
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    let (number, header) = lines.next().context("the file is empty")?;
    let size = header.trim_start_matches(HEADER).split(',').next().unwrap_or_default().replace(char::is_whitespace, "");
    let mut draft = Draft { size: Some(size.parse().with_context(|| format!("line {number}"))?), ..Draft::default() };
    // The first line after the moves.
    let mut trailer: Option<(usize, String)> = None;
    for (number, line) in lines {
        let fields: Vec<&str> = line.trim_end_matches(',').split(',').map(str::trim).collect();
        let is_number = |field: &str| field.parse::<i64>().is_ok();
        let refusal =
            |number: usize, line: &str| format!("line {number}: '{}' is not a move such as 8,8,120", excerpt(line));
        match fields[..] {
            // Gomocup ends with a round and the name of the league.
            [round, league] if trailer.is_some() && is_number(round) && !is_number(league) => {
                draft.likely_rule = rule_named(league);
            }
            [x, ..] if line.contains(',') && is_number(x) => {
                if let Some((number, line)) = trailer {
                    bail!(refusal(number, &line));
                }
                let (point, time) = read_move(&fields).with_context(|| refusal(number, &line))?;
                draft.moves.push(DraftMove { point, time, line: Some(number) });
            }
            _ => {
                ensure!(!line.starts_with(HEADER), "line {number}: a second game starts, and a .psq holds only one");
                let is_garbled = trailer.is_none() && !is_number(&line) && !line.contains(char::is_alphabetic);
                ensure!(!is_garbled, refusal(number, &line));
                if let Some(name) = line.strip_prefix(RULE_LINE) {
                    draft.rule = Some(name.parse().with_context(|| format!("line {number}"))?);
                }
                trailer.get_or_insert((number, line));
            }
        }
    }
    Ok(draft)
}

fn read_move(fields: &[&str]) -> Option<(Point, Duration)> {
    let (x, y, time) = match fields {
        [x, y] => (x, y, 0),
        [x, y, time] => (x, y, time.parse::<i32>().ok()?),
        _ => return None,
    };
    let coordinate = |field: &str| field.parse::<usize>().ok()?.checked_sub(1);
    Some((Point::new(coordinate(x)?, coordinate(y)?)?, Duration::from_millis(time.max(0) as u64)))
}

pub fn write(record: &Record, players: [&str; 2], status: Status) -> Result<String> {
    let game = &record.game;
    let starts_empty = game.stones() == game.moves()
        && game.moves().first().map_or(Some(game.mover()), |&first| game.stone(first)) == Some(Color::Black);
    ensure!(starts_empty, "a .psq cannot hold a set-up position: save it as .sgf");
    let mut text = format!("Piskvorky {}, 11:11, 0\r\n", game.size());
    for (point, time) in game.moves().iter().zip(&record.times) {
        write!(text, "{},{},{}\r\n", point.x() + 1, point.y() + 1, time.as_millis().min(i32::MAX as u128))?;
    }
    for name in players {
        // Whatever a name is, it must not read as a move or a header.
        let name = name.replace([',', '\r', '\n'], " ");
        let is_safe = name.starts_with(char::is_alphabetic) && !is_psq(name.as_bytes());
        write!(text, "{}{name}\r\n", if is_safe { "" } else { "player " })?;
    }
    write!(text, "{}\r\nFivefold 1, rule {}\r\n", status as i8, game.rule())?;
    Ok(text)
}
