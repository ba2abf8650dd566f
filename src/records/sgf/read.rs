//! Reading SGF.

use std::borrow::Cow;
use std::time::Duration;

use super::lexer::{Lexer, Token, begins_a_game};
use super::mover::settle_movers;
use super::names::{AREAS, point};
use crate::records::database_value::DatabaseValue;
use crate::records::details::rule_named;
use crate::records::error::{Expected, RecordError, Result};
use crate::records::node::{Node, Step};
use crate::records::note::{Filling, Note, unescaped};
use crate::records::psq::STATUS;
use crate::records::tree::{GameTree, NodeId, Origin};
use crate::rules::{Color, Point, Size};

/// The one release that counted its rows from the other side.
const UPSIDE_DOWN: &str = "Fivefold:0.1.0";
/// Starts the `AP` of our own files, in which a set-up changes the side to move only by `PL`.
const OURS: &str = "Fivefold:";

pub struct SgfParser {
    text: String,
    size: Size,
    is_damaged: bool,
    /// Where the current game ends, and on which line.
    end: usize,
    end_line: u32,
    current: Survey,
    has_other_text: bool,
    /// Whether a game has been damaged so that its end is unknown. The later ones then end where another begins.
    has_lost_an_end: bool,
}

/// What a first look at a game finds. The size decides what a point means, and may come after one.
#[derive(Default)]
struct Survey {
    start: usize,
    line: u32,
    size: Option<(String, u32)>,
    is_upside_down: bool,
    is_ours: bool,
    nodes: usize,
    /// Why it has no end.
    fault: Option<RecordError>,
}

impl Survey {
    /// Goes through the game to its end.
    fn take(&mut self, lexer: &mut Lexer) -> Result<()> {
        while let Some(token) = lexer.next()? {
            match token {
                Token::Node => self.nodes += 1,
                Token::Value(name, value) => match &*short(name) {
                    "SZ" if self.size.is_none() => self.size = Some((value.into(), lexer.line)),
                    "AP" => {
                        self.is_upside_down |= value == UPSIDE_DOWN;
                        self.is_ours |= value.starts_with(OURS);
                    }
                    _ => {}
                },
                Token::Open | Token::Close => {}
            }
        }
        Ok(())
    }
}

impl SgfParser {
    /// The games are on a board of this `size`, unless they name their own.
    pub fn new(text: String, size: Size, is_damaged: bool) -> Self {
        Self {
            text,
            size,
            is_damaged,
            end: 0,
            end_line: 1,
            current: Survey::default(),
            has_other_text: false,
            has_lost_an_end: false,
        }
    }

    /// Whether there have been words before, between or after the games that can be read.
    pub fn has_other_text(&self) -> bool {
        self.has_other_text || self.has_lost_an_end
    }

    /// The current game as it stands in the file, with its brackets.
    pub fn source(&self) -> &str {
        &self.text[self.current.start.saturating_sub(1)..self.end]
    }

    pub fn advance(&mut self) -> Result<bool> {
        let rest = &self.text[self.end..];
        let mut brackets = rest.match_indices('(').map(|(at, _)| at);
        let bracket = brackets.find(|at| rest[at + 1..].trim_start().starts_with(';'));
        let gap = &rest[..bracket.unwrap_or(rest.len())];
        self.has_other_text |= gap.contains(char::is_alphanumeric);
        let Some(bracket) = bracket else {
            if self.end == 0 {
                return Err(RecordError::unexpected(rest.trim(), Expected::Game).at_line(1));
            }
            return Ok(false);
        };
        let mut survey = Survey {
            start: self.end + bracket + 1,
            line: self.end_line + gap.matches('\n').count() as u32,
            ..Survey::default()
        };
        let onwards = &self.text[survey.start..];
        let bounded = self.has_lost_an_end.then(|| before_the_next_game(onwards));
        let text = bounded.flatten().unwrap_or(onwards);
        let mut lexer = Lexer::new(text, survey.line, self.is_damaged);
        if let Err(error) = survey.take(&mut lexer) {
            let Some(game) = before_the_next_game(onwards) else {
                return Err(error);
            };
            self.has_lost_an_end = true;
            self.end = survey.start + game.len();
            self.end_line = survey.line + game.matches('\n').count() as u32;
            let line = error.place.line.map_or(self.end_line, |line| line.min(self.end_line));
            survey.fault = Some(error.at_line(line));
        } else {
            self.end = survey.start + text.len() - lexer.rest.len();
            self.end_line = lexer.line;
        }
        self.current = survey;
        Ok(true)
    }

    pub fn build(&self) -> Result<GameTree> {
        let survey = &self.current;
        if let Some(fault) = &survey.fault {
            return Err(fault.clone());
        }
        let mut tree = GameTree::new(None, self.size);
        if let Some((size, line)) = &survey.size {
            tree.size = size
                .trim()
                .parse()
                .map_err(|error| RecordError::from(error).at_line(*line))?;
        }
        tree.reserve(survey.nodes, 0)?;
        let builder = Builder {
            tree,
            at: None,
            is_first: true,
            is_upside_down: survey.is_upside_down,
            states_movers: survey.is_ours,
        };
        builder.build(Lexer::new(&self.text[survey.start..], survey.line, self.is_damaged))
    }
}

/// The text up to the next line that plainly begins a game, if there is one.
fn before_the_next_game(text: &str) -> Option<&str> {
    let mut starts = text.match_indices("\n(;").map(|(at, _)| at);
    let end = starts.find(|&at| begins_a_game(&text[at + 1..]))?;
    Some(&text[..end])
}

/// Old files spell `AB` as `AddBlack`, and careless ones as `ab`.
fn short(name: &str) -> Cow<'_, str> {
    if !name.contains(|letter: char| letter.is_ascii_lowercase()) {
        return name.into();
    }
    let capitals = name.replace(|letter: char| letter.is_ascii_lowercase(), "");
    if name.len() <= 2 || capitals.is_empty() {
        name.to_ascii_uppercase().into()
    } else {
        capitals.into()
    }
}

struct Builder {
    tree: GameTree,
    /// The latest node, once there is one.
    at: Option<NodeId>,
    /// Whether the node of SGF being read is the game's first.
    is_first: bool,
    is_upside_down: bool,
    /// Whether the record says so wherever a set-up changes the side to move.
    states_movers: bool,
}

impl Builder {
    fn build(mut self, mut lexer: Lexer) -> Result<GameTree> {
        let mut forks = Vec::new();
        while let Some(token) = lexer.next()? {
            match token {
                Token::Open => forks.push(self.at),
                Token::Close => self.at = forks.pop().flatten(),
                Token::Node => {
                    self.is_first = self.at.is_none();
                    self.at = Some(match self.at {
                        Some(parent) => self.tree.add_child(parent, Step::None),
                        None => GameTree::ROOT,
                    });
                }
                Token::Value(name, value) => {
                    let line = lexer.line;
                    self.add(&short(name), value, line)
                        .map_err(|error| error.at_line(line))?;
                }
            }
        }
        self.tree.noted_nodes_mut().iter_mut().for_each(join_comments);
        if !self.states_movers && self.tree.noted_nodes_mut().iter().any(Node::changes_stones) {
            settle_movers(&mut self.tree);
        }
        if self.tree.detail(STATUS).is_some() {
            self.tree.origin = Origin::Tournament;
        }
        Ok(self.tree)
    }

    fn add(&mut self, name: &str, raw: &str, line: u32) -> Result<()> {
        let at = self.at.unwrap_or(GameTree::ROOT);
        let text = unescaped(raw);
        let value = text.trim();
        let known = match name {
            "B" => return self.add_move(at, Color::Black, value, line),
            "W" => return self.add_move(at, Color::White, value, line),
            "QPR" => return self.add_stones(value, line),
            "QSLW" => return self.add_choice("stay", value, line),
            "QSLB" => return self.add_choice("swap", value, line),
            "FF" | "GM" | "CA" | "SZ" | "AP" => return Ok(()),
            "C" if text.is_empty() => return Ok(()),
            "C" => Some(time_in_comment(raw).unwrap_or_else(|| Note::Comment(text.as_str().into()))),
            "MS" => time(value),
            "HO" if value == "1" => Some(Note::Mark),
            "PL" if player(value).is_none() => {
                self.states_movers = false;
                return Ok(());
            }
            "PL" => player(value).map(Note::Player),
            "LB" => self.label(&text),
            "DB" => verdict(value),
            _ => self.area(name, value)?,
        };
        if name == "RU" {
            self.tree.rule = rule_named(value);
        }
        let is_about_the_move = matches!(
            known,
            Some(Note::Comment(_) | Note::Label(..) | Note::Time(_) | Note::Mark)
        );
        let id = if self.is_first && !is_about_the_move {
            GameTree::ROOT
        } else {
            at
        };
        match known {
            Some(Note::Mark) => self.tree.mark(id),
            Some(note) => self.tree.node_mut(id).add(note),
            None => self.tree.node_mut(id).add(property(name, raw)),
        }
        Ok(())
    }

    fn add_move(&mut self, mut at: NodeId, color: Color, value: &str, line: u32) -> Result<()> {
        let size = self.tree.size;
        let is_pass = value.is_empty() || value == "tt" && size.width().max(size.height()) < 20;
        let point = if is_pass { None } else { Some(self.point(value)?) };
        if at == GameTree::ROOT || self.tree.node(at).step() != Step::None {
            at = self.tree.add_child(at, Step::None);
        }
        self.tree.set_step(at, Step::of(color, point));
        self.tree.set_line(at, line);
        self.at = Some(at);
        Ok(())
    }

    /// Adds stones of Gomoku Quest's opening, as in `hh,ig,jj`. Their colours alternate.
    fn add_stones(&mut self, points: &str, line: u32) -> Result<()> {
        for point in points.split(',').map(str::trim).filter(|point| !point.is_empty()) {
            let at = self.at.unwrap_or(GameTree::ROOT);
            let last = self.tree.ancestry(at).find_map(|id| self.tree.node(id).step().color());
            self.add_move(at, last.map_or(Color::Black, |last| !last), point, line)?;
        }
        Ok(())
    }

    /// Notes the choice of colour after Gomoku Quest's three stones, and adds the move that comes with it.
    fn add_choice(&mut self, choice: &str, points: &str, line: u32) -> Result<()> {
        if self.tree.detail("ON").is_none() {
            let stones = self.tree.main_line().filter_map(|id| self.tree.node(id).step().point());
            if let [first, second, third] = stones.take(4).collect::<Vec<_>>()[..] {
                self.tree
                    .put_detail("ON", &format!("{first} {second} {third} {choice}"));
            }
        }
        self.add_stones(points, line)
    }

    fn label(&self, text: &str) -> Option<Note> {
        let (point, label) = text.split_once(':')?;
        Some(Note::Label(self.point(point.trim()).ok()?, label.into()))
    }

    fn area(&self, name: &str, value: &str) -> Result<Option<Note>> {
        let Some(&(_, filling)) = AREAS.iter().find(|area| area.0 == name && !value.is_empty()) else {
            return Ok(None);
        };
        let (a, b) = value.split_once(':').unwrap_or((value, value));
        match (self.point(a), self.point(b)) {
            (Ok(a), Ok(b)) => Ok(Some(Note::Area(filling, Point::corners(a, b)))),
            // A sign that makes no sense does no harm.
            _ if matches!(filling, Filling::Shapes(_)) => Ok(None),
            (Err(error), _) | (_, Err(error)) => Err(error),
        }
    }

    fn point(&self, text: &str) -> Result<Point> {
        let size = self.tree.size;
        let point = point(text, size)?;
        Ok(if self.is_upside_down {
            size.flipped(point)
        } else {
            point
        })
    }
}

fn join_comments(node: &mut Node) {
    let comments = node.notes.iter().filter(|note| matches!(note, Note::Comment(_)));
    if comments.clone().count() > 1 {
        let parts: Vec<&str> = comments.filter_map(Note::text).map(|text| &**text).collect();
        node.set_comment(&parts.join("\n"));
    }
}

fn time(milliseconds: &str) -> Option<Note> {
    Some(Note::Time(Duration::from_millis(
        milliseconds.parse::<u32>().ok()?.into(),
    )))
}

/// The time in a comment such as `250ms`, if writing it gives the same comment. With an escape in it, it is only words.
pub(super) fn time_in_comment(raw: &str) -> Option<Note> {
    let digits = raw.trim().strip_suffix("ms")?;
    time(digits).filter(|_| digits == "0" || !digits.starts_with(['0', '+']))
}

fn player(text: &str) -> Option<Color> {
    match text.to_lowercase().as_str() {
        "b" | "black" | "1" => Some(Color::Black),
        "w" | "white" | "2" => Some(Color::White),
        _ => None,
    }
}

fn verdict(text: &str) -> Option<Note> {
    let mut fields = text.splitn(4, ':');
    Some(Note::Verdict(DatabaseValue {
        label: fields.next()?.parse().ok()?,
        value: fields.next()?.parse().ok()?,
        depth: fields
            .next()?
            .parse()
            .ok()
            .filter(|depth| (-8192..8192).contains(depth))?,
        bound: fields.next()?.parse().ok().filter(|&bound| bound < 4)?,
    }))
}

/// A value keeps its own escapes, unless bad text has made it end where no other reader would end it.
fn property(name: &str, raw: &str) -> Note {
    if raw.ends_with('\\') || raw.contains(']') {
        Note::property(name, &unescaped(raw))
    } else {
        Note::Property(format!("{name}[{raw}]").into())
    }
}
