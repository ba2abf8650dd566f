//! Piskvork's `.psq`: a header, then `x,y,milliseconds` for each move, counted from one, the two
//! names and a status. Its `.rec` has the names for a header, and counts from zero.
//!
//! For what the format has no place for we add last lines, which Piskvork ignores. The number in
//! them is their version.
//!
//! ```text
//! Fivefold 1, rule renju
//! Fivefold 1, result W+R        as SGF has it
//! Fivefold 1, black 5stone      a name that would not read as one on its own line; also `white`
//! Fivefold 1, reports -35/12 /  for each move the score and the depth, where the engine told them
//! ```

use std::time::Duration;

use super::details::rule_named;
use super::error::{ErrorKind, Expected, RecordError, Result};
use super::format::Format;
use super::node::Step;
use super::note::{Note, unescaped};
use super::output::Output;
use super::tree::{GameTree, NodeId, Origin};
use super::warning::Warning;
use crate::rules::{Color, Outcome, Point, Size};
use crate::support::text::{excerpt, printable};

const HEADER: &str = "piskvorky";
const OUR_LINE: &str = "Fivefold 1, ";
/// What Piskvork calls a person.
const PERSON: &str = "homo-1";
/// Piskvork's board, unless it is set otherwise.
const USUAL_SIDE: usize = 20;
/// The private properties of SGF that hold a move's report, and the number for how a game ended: 0
/// normally, 15 on time and -2 by an error.
pub(crate) const REPORT: &str = "RP";
pub(crate) const STATUS: &str = "PS";
/// No game has more moves, even if dead stones are played on again.
const MOST_MOVES: usize = 10_000;

pub(super) fn is_psq(text: &str) -> bool {
    after(text.trim_start(), HEADER).is_some()
}

/// What follows a `start` in any case.
fn after<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(start.len())?;
    head.eq_ignore_ascii_case(start).then_some(rest)
}

fn lines(text: &str) -> impl Iterator<Item = (u32, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty())
}

fn is_number(field: &str) -> bool {
    field.parse::<i64>().is_ok()
}

/// Reads a file of this `name`.
pub(super) fn read(text: &str, name: &str) -> Result<GameTree> {
    let mut lines = lines(text);
    let (number, header) = lines.next().ok_or(ErrorKind::Empty)?;
    let size = header[HEADER.len()..].split(',').next().unwrap_or_default();
    let size = size.replace(char::is_whitespace, "").to_lowercase();
    let size = size.parse().map_err(|error| RecordError::from(error).at_line(number))?;
    let mut draft = Draft::new(size, Format::Psq);
    for (number, line) in lines {
        draft.add(number, line)?;
    }
    if let Some(code) = draft.league_code {
        add_gomocup_result(&mut draft.tree, code, name);
    }
    Ok(draft.tree)
}

pub(super) fn read_rec(text: &str, size: Option<Size>) -> Result<GameTree> {
    let usual = Size::square(USUAL_SIDE)?;
    let mut draft = Draft::new(size.unwrap_or(usual), Format::Rec);
    if size.is_none() {
        draft.tree.warnings.push(Warning::SizeAssumed(usual));
    }
    let mut lines = lines(text);
    for _ in Color::BOTH {
        draft.add_name(lines.next().ok_or(ErrorKind::CutShort)?.1);
    }
    for (number, line) in lines {
        draft.add(number, line)?;
    }
    Ok(draft.tree)
}

/// Gomocup's `code` is 0 for a draw, and else counts from the end of an opening of unknown length.
/// So the winner comes from the file's name, `ROUND_A_B_RESULT.psq`, or failing that from the board.
fn add_gomocup_result(tree: &mut GameTree, code: i64, name: &str) {
    let stem = name.rsplit(['/', '\\']).next().and_then(|name| name.split('.').next());
    let fields: Vec<_> = stem.unwrap_or_default().split('_').collect();
    let mut outcome = None;
    if let [round, _, _, result] = fields[..]
        && fields.iter().all(|field| is_number(field))
    {
        tree.put_detail("RO", round);
        outcome = match result {
            "0" => Some(Outcome::Draw),
            "1" => Some(Outcome::Win(Color::Black)),
            "2" => Some(Outcome::Win(Color::White)),
            _ => None,
        };
    }
    if code == 0 {
        outcome.get_or_insert(Outcome::Draw);
    }
    let on_the_board = || {
        let replay = tree.replay_main_line().ok()?;
        let is_lost = |warning: &Warning| matches!(warning, Warning::IllegalLastMove(_) | Warning::LastMoveOffBoard(_));
        if replay.warnings().iter().any(is_lost) {
            return Some(Outcome::Win(!replay.game().mover()));
        }
        replay.game().outcome()
    };
    tree.put_outcome(outcome.or_else(on_the_board));
}

/// A game as it is being read.
struct Draft<'a> {
    tree: GameTree,
    format: Format,
    moves: Vec<NodeId>,
    names: usize,
    /// The first line after the moves, with its number.
    trailer: Option<(u32, &'a str)>,
    /// The number before the league, in Gomocup's last line.
    league_code: Option<i64>,
}

impl<'a> Draft<'a> {
    fn new(size: Size, format: Format) -> Self {
        let mut tree = GameTree::new(None, size);
        tree.origin = Origin::Tournament;
        Self {
            tree,
            format,
            moves: Vec::new(),
            names: 0,
            trailer: None,
            league_code: None,
        }
    }

    fn refusal(&self, number: u32, line: &str) -> RecordError {
        RecordError::unexpected(line, Expected::Point(self.format)).at_line(number)
    }

    fn add(&mut self, number: u32, line: &'a str) -> Result<()> {
        let fields: Vec<_> = line.trim_end_matches(',').splitn(5, ',').map(str::trim).collect();
        match fields[..] {
            [code, league] if self.trailer.is_some() && is_number(code) && !is_number(league) => {
                self.tree.likely_rule = rule_named(league);
                self.tree.put_detail("EV", league);
                self.league_code = code.parse().ok();
                return Ok(());
            }
            [x, _, ..] if is_number(x) => return self.add_move(number, line, &fields),
            [status] if is_number(status) => self.tree.put_detail(STATUS, if status == "0" { "" } else { status }),
            _ if is_psq(line) => return Err(RecordError::from(ErrorKind::SecondGame(self.format)).at_line(number)),
            _ if self.trailer.is_none() && !line.contains(char::is_alphabetic) => {
                return Err(self.refusal(number, line));
            }
            _ => match after(line, OUR_LINE) {
                Some(rest) => self.add_ours(rest).map_err(|error| error.at_line(number))?,
                None => self.add_name(line),
            },
        }
        self.trailer.get_or_insert((number, line));
        Ok(())
    }

    fn add_move(&mut self, number: u32, line: &'a str, fields: &[&str]) -> Result<()> {
        // What looked like the end of the moves was a damaged one.
        if let Some((number, line)) = self.trailer {
            return Err(self.refusal(number, line));
        }
        if self.moves.len() == MOST_MOVES {
            return Err(RecordError::from(ErrorKind::TooLong(MOST_MOVES)).at_line(number));
        }
        let origin = i64::from(self.format == Format::Psq);
        let (point, time) = read_move(fields, origin).ok_or_else(|| self.refusal(number, line))?;
        let Some(point) = point.filter(|&point| self.tree.size.contains(point)) else {
            self.tree.warnings.push(Warning::LastMoveOffBoard(excerpt(line)));
            self.trailer = Some((number, line));
            return Ok(());
        };
        let parent = self.moves.last().copied().unwrap_or(GameTree::ROOT);
        let id = self
            .tree
            .add_child(parent, Step::Move(Color::BOTH[self.moves.len() % 2], point));
        self.tree.node_mut(id).set_time(Some(time));
        self.tree.set_line(id, number);
        self.moves.push(id);
        Ok(())
    }

    fn add_name(&mut self, name: &str) {
        if let Some(key) = ["PB", "PW"].get(self.names) {
            self.tree.put_detail(key, if name == PERSON { "human" } else { name });
            self.names += 1;
        }
    }

    fn add_ours(&mut self, line: &str) -> Result<()> {
        let (key, value) = line.split_once(' ').unwrap_or((line, ""));
        match key.to_ascii_lowercase().as_str() {
            "rule" => self.tree.rule = Some(value.to_lowercase().parse()?),
            "result" => self.tree.put_detail("RE", value),
            "black" => self.tree.put_detail("PB", value),
            "white" => self.tree.put_detail("PW", value),
            "reports" => {
                for (&id, report) in self.moves.iter().zip(value.split_whitespace()) {
                    if report != "/" {
                        self.tree.node_mut(id).set_property(REPORT, report);
                    }
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The point, unless it is on no board, and the time.
fn read_move(fields: &[&str], origin: i64) -> Option<(Option<Point>, Duration)> {
    let (x, y, time) = match fields {
        [x, y] => (x, y, 0),
        [x, y, time] => (x, y, time.parse::<i32>().ok()?),
        _ => return None,
    };
    let coordinate = |at: i32| usize::try_from(i64::from(at) - origin).ok();
    let x = coordinate(x.parse().ok()?);
    let y = coordinate(y.parse().ok()?);
    let point = x.zip(y).and_then(|(x, y)| Point::new(x, y));
    Some((point, Duration::from_millis(time.max(0) as u64)))
}

/// Writes the `moves`, each with its node.
pub(super) fn write(tree: &GameTree, moves: &[(NodeId, Point)], output: &mut Output) -> Result<()> {
    if moves.len() > MOST_MOVES {
        return Err(ErrorKind::TooLong(MOST_MOVES).into());
    }
    let names = Color::BOTH.map(|color| tree.player(color).unwrap_or_default());
    let [black, white] = names.each_ref().map(|name| if name == "human" { 0 } else { 11 });
    output.push(format!("Piskvorky {}, {black}:{white}, 0\r\n", tree.size))?;
    for &(id, point) in moves {
        let time = tree
            .node(id)
            .time()
            .unwrap_or_default()
            .as_millis()
            .min(i32::MAX as u128);
        output.push(format!("{},{},{time}\r\n", point.x() + 1, point.y() + 1))?;
    }
    let mut odd_names = Vec::new();
    for (color, name) in Color::BOTH.into_iter().zip(&names) {
        let key = ["PB", "PW"][color];
        if name.trim().is_empty() {
            output.push(format!("{color}\r\n"))?;
        } else if name == "human" {
            output.push(format!("{PERSON}\r\n"))?;
        } else if name.starts_with(char::is_alphabetic) && !is_psq(name) && after(name, OUR_LINE).is_none() {
            write_detail(tree, key, "", output)?;
        } else {
            // Whatever a name is, it must not read as a move or as any other line.
            write_detail(tree, key, "player ", output)?;
            odd_names.push((key, color.name()));
        }
    }
    let status = tree.detail(STATUS).and_then(|status| status.parse::<i32>().ok());
    output.push(format!("{}\r\n", status.unwrap_or(0)))?;
    if let Some(rule) = tree.known_rule() {
        output.push(format!("{OUR_LINE}rule {rule}\r\n"))?;
    }
    for (key, word) in [("RE", "result")].into_iter().chain(odd_names) {
        write_detail(tree, key, &format!("{OUR_LINE}{word} "), output)?;
    }
    write_reports(tree, moves, output)
}

/// Writes a line of a `prefix` and a detail, if the tree has that.
fn write_detail(tree: &GameTree, key: &str, prefix: &str, output: &mut Output) -> Result<()> {
    let notes = &tree.node(GameTree::ROOT).notes;
    let Some(text) = notes
        .iter()
        .find(|note| note.raw_value(key).is_some())
        .and_then(Note::text)
    else {
        return Ok(());
    };
    let line = output.encode(text, |raw| {
        format!("{prefix}{}\r\n", printable(&unescaped(&raw[key.len() + 1..])))
    })?;
    output.push(line)
}

fn write_reports(tree: &GameTree, moves: &[(NodeId, Point)], output: &mut Output) -> Result<()> {
    let is_a_word = |report: &String| !report.is_empty() && report.chars().all(|letter| letter.is_ascii_graphic());
    let mut reports = Vec::new();
    for &(id, _) in moves {
        reports.push(tree.node(id).property(REPORT).filter(is_a_word).unwrap_or("/".into()));
    }
    if reports.iter().all(|report| report == "/") {
        return Ok(());
    }
    output.push(format!("{OUR_LINE}reports {}\r\n", reports.join(" ")))
}
