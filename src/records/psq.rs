//! Piskvork's `.psq`: a header, then `x,y,milliseconds` for each move, counted from one. Its `.rec`
//! has the two names for a header, and counts from zero.
//!
//! The format has no place for the rule. We add a last line, `Fivefold 1, rule renju`, where the
//! number is the version of that line; Piskvork ignores it. A match adds another, `Fivefold 1,
//! reports`, with a word such as `-35/12` for each move: the score and the depth, where the engine
//! told them.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::decode::rule_named;
use super::note::Note;
use super::tree::{GameTree, NodeId, Origin, Step};
use crate::rules::{Color, Point};
use crate::text::excerpt;

const HEADER: &str = "piskvorky";
const RULE_LINE: &str = "fivefold 1, rule";
const REPORTS_LINE: &str = "fivefold 1, reports";
/// What Piskvork calls a person.
const PERSON: &str = "homo-1";
/// The private properties of SGF that hold a move's report, and the number for how a game ended: 0
/// normally, 15 on time and -2 by an error.
pub(crate) const REPORT: &str = "RP";
pub(crate) const STATUS: &str = "PS";
/// No game has more moves, even if dead stones are played on again.
const MOST_MOVES: usize = 10_000;

pub(super) fn is_psq(text: &str) -> bool {
    text.trim_start()
        .get(..HEADER.len())
        .is_some_and(|start| start.eq_ignore_ascii_case(HEADER))
}

/// Whether it is one that Fivefold wrote.
#[cfg(feature = "tools")]
pub(crate) fn is_ours(text: &str) -> bool {
    is_psq(text) && text.to_lowercase().contains(RULE_LINE)
}

fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

pub(super) fn read(text: &str) -> Result<GameTree> {
    let mut lines = lines(text);
    let (number, header) = lines.next().context("the file is empty")?;
    let size = header[HEADER.len()..]
        .split(',')
        .next()
        .unwrap_or_default()
        .replace(char::is_whitespace, "")
        .to_lowercase();
    read_moves(
        GameTree::new(None, size.parse().with_context(|| format!("line {number}"))?),
        lines,
        1,
    )
}

pub(super) fn read_rec(text: &str, mut tree: GameTree) -> Result<GameTree> {
    let mut lines = lines(text);
    for key in ["PB", "PW"] {
        name(&mut tree, key, lines.next().context("a .rec starts with two names")?.1);
    }
    read_moves(tree, lines, 0)
}

fn name(tree: &mut GameTree, key: &str, name: &str) {
    tree.node_mut(GameTree::ROOT)
        .set_property(key, if name == PERSON { "human" } else { name });
}

fn read_moves<'a>(mut tree: GameTree, lines: impl Iterator<Item = (u32, &'a str)>, origin: i64) -> Result<GameTree> {
    tree.origin = Origin::Tournament;
    let (mut nodes, mut names) = (Vec::<NodeId>::new(), ["PB", "PW"].into_iter());
    // The first line after the moves.
    let mut trailer: Option<(u32, &str)> = None;
    let refusal = |number: u32, line: &str| format!("line {number}: '{}' is not a move such as 8,8,120", excerpt(line));
    for (number, line) in lines {
        let (fields, lower): (Vec<&str>, _) = (
            line.trim_end_matches(',').splitn(5, ',').map(str::trim).collect(),
            line.to_lowercase(),
        );
        let is_number = |field: &str| field.parse::<i64>().is_ok();
        match fields[..] {
            // Gomocup ends with a round and the name of the league.
            [round, league] if trailer.is_some() && is_number(round) && !is_number(league) => {
                tree.likely_rule = rule_named(league);
                tree.node_mut(GameTree::ROOT).set_property("EV", league);
                tree.node_mut(GameTree::ROOT).set_property("RO", round);
            }
            [x, _, ..] if is_number(x) => {
                if let Some((number, line)) = trailer {
                    bail!(refusal(number, line));
                }
                ensure!(
                    nodes.len() < MOST_MOVES,
                    "line {number}: a game has over {MOST_MOVES} moves"
                );
                let (point, time) = read_move(&fields, origin).with_context(|| refusal(number, line))?;
                let Some(point) = point.filter(|&point| tree.size.contains(point)) else {
                    tree.remarks.push(format!(
                        "The last move, {}, is off the board and loses. It is left out.",
                        excerpt(line)
                    ));
                    trailer = Some((number, line));
                    continue;
                };
                let id = tree.add_child(
                    nodes.last().copied().unwrap_or(GameTree::ROOT),
                    Step::Move(Color::BOTH[nodes.len() % 2], point),
                );
                tree.node_mut(id).add(Note::Time(time));
                tree.node_mut(id).line = number;
                nodes.push(id);
            }
            _ => {
                ensure!(
                    !lower.starts_with(HEADER),
                    "line {number}: a second game starts, and a .psq holds only one"
                );
                ensure!(
                    trailer.is_some() || is_number(line) || line.contains(char::is_alphabetic),
                    refusal(number, line)
                );
                if let Some(rule) = lower.strip_prefix(RULE_LINE) {
                    tree.rule = Some(rule.parse().with_context(|| format!("line {number}"))?);
                } else if lower.starts_with(REPORTS_LINE) {
                    let reports = nodes
                        .iter()
                        .zip(line.split_whitespace().skip(3))
                        .filter(|(_, report)| *report != "/");
                    reports.for_each(|(&id, report)| tree.node_mut(id).set_property(REPORT, report));
                } else if is_number(line) {
                    tree.node_mut(GameTree::ROOT)
                        .set_property(STATUS, if line == "0" { "" } else { line });
                } else if let Some(key) = names.next().filter(|_| origin == 1) {
                    name(&mut tree, key, line);
                }
                trailer.get_or_insert((number, line));
            }
        }
    }
    Ok(tree)
}

/// The point, unless it is on no board, and the time.
fn read_move(fields: &[&str], origin: i64) -> Option<(Option<Point>, Duration)> {
    let (x, y, time) = match fields {
        [x, y] => (x, y, 0),
        [x, y, time] => (x, y, time.parse::<i32>().ok()?),
        _ => return None,
    };
    let [x, y] =
        [x.parse::<i32>().ok()?, y.parse::<i32>().ok()?].map(|at| usize::try_from(i64::from(at) - origin).ok());
    Some((
        x.zip(y).and_then(|(x, y)| Point::new(x, y)),
        Duration::from_millis(time.max(0) as u64),
    ))
}

/// The `moves`, each with its node.
#[cfg(feature = "tools")]
pub(super) fn write(tree: &GameTree, moves: &[(NodeId, Point)]) -> String {
    let names = [("PB", "Black"), ("PW", "White")].map(|(key, unknown)| {
        tree.detail(key)
            .filter(|name| !name.trim().is_empty())
            .unwrap_or(unknown.into())
    });
    let [black, white] = names.each_ref().map(|name| if name == "human" { 0 } else { 11 });
    let mut lines = vec![format!("Piskvorky {}, {black}:{white}, 0", tree.size)];
    for &(id, point) in moves {
        let time = tree
            .node(id)
            .time()
            .unwrap_or_default()
            .as_millis()
            .min(i32::MAX as u128);
        lines.push(format!("{},{},{time}", point.x() + 1, point.y() + 1));
    }
    for name in names {
        // Whatever a name is, it must not read as a move or as any other line.
        let name = crate::text::printable(&name).replace(',', " ");
        let is_safe = name.starts_with(char::is_alphabetic) && !is_psq(&name);
        lines.push(if name == "human" {
            PERSON.into()
        } else {
            format!("{}{name}", if is_safe { "" } else { "player " })
        });
    }
    lines.push(
        tree.detail(STATUS)
            .and_then(|status| status.parse::<i32>().ok())
            .unwrap_or(0)
            .to_string(),
    );
    lines.extend(tree.rule.map(|rule| format!("Fivefold 1, rule {rule}")));
    let report = |&(id, _): &(NodeId, Point)| {
        tree.node(id)
            .property(REPORT)
            .filter(|word| !word.is_empty() && word.chars().all(|c| c.is_ascii_graphic()))
    };
    if moves.iter().any(|played| report(played).is_some()) {
        lines.push(format!(
            "Fivefold 1, reports {}",
            moves
                .iter()
                .map(|played| report(played).unwrap_or("/".into()))
                .collect::<Vec<_>>()
                .join(" ")
        ));
    }
    lines.join("\r\n") + "\r\n"
}
