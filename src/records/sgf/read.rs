//! Reading SGF.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::lexer::{Lexer, Token};
use super::names::AREAS;
use crate::records::decode::rule_named;
use crate::records::note::{Note, Verdict, unescaped};
use crate::records::picker::Picker;
use crate::records::tree::{GameTree, NodeId, Step};
use crate::rules::{Color, Point};
use crate::text::excerpt;

/// The most nodes and values in one game, which bounds its memory.
const MOST_PARTS: usize = 6_000_000;
/// The one release that counted its rows from the other side.
const UPSIDE_DOWN: &str = "Fivefold:0.1.0";

pub fn read(text: &str, picker: &mut Picker) -> Result<()> {
    let mut lexer = Lexer::new(text, picker.is_text_damaged);
    while lexer.enter_game() {
        let start = lexer.clone();
        // The size decides what a point means, and may come after one.
        let (mut size, mut is_upside_down, mut parts) = (None, false, 0);
        while let Some(token) = lexer.next()? {
            parts += 1;
            if let Token::Value(name, value) = token {
                size = size.or(is_named(name, "SZ").then_some((value, lexer.line)));
                is_upside_down |= is_named(name, "AP") && value == UPSIDE_DOWN;
            }
        }
        picker.offer(|picker| {
            ensure!(
                parts <= MOST_PARTS,
                "line {}: a game has over {MOST_PARTS} nodes and values",
                start.line
            );
            let mut tree = picker.blank();
            if let Some((value, line)) = size {
                tree.size = value.trim().parse().with_context(|| format!("line {line}"))?;
            }
            Builder {
                tree,
                at: None,
                is_first: true,
                is_upside_down,
            }
            .build(start)
        })?;
    }
    ensure!(picker.count > 0, "line 1: no game starts with '(;'");
    Ok(())
}

/// Old files spell `AB` as `AddBlack`, and careless ones as `ab`.
fn short(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(move |letter| name.len() <= 2 || !letter.is_ascii_lowercase())
        .map(|letter| letter.to_ascii_uppercase())
}

fn is_named(name: &str, wanted: &str) -> bool {
    short(name).eq(wanted.chars())
}

struct Builder {
    tree: GameTree,
    /// The latest node, once there is one.
    at: Option<NodeId>,
    /// Whether the node of SGF being read is the game's first.
    is_first: bool,
    is_upside_down: bool,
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
                    self.at = Some(
                        self.at
                            .map_or(GameTree::ROOT, |parent| self.tree.add_child(parent, Step::None)),
                    );
                }
                Token::Value(name, value) => {
                    let short: String = short(name).collect();
                    let name = if short.is_empty() {
                        name.to_ascii_uppercase()
                    } else {
                        short
                    };
                    self.add(&name, value, lexer.line)
                        .with_context(|| format!("line {}", lexer.line))?;
                }
            }
        }
        for id in self.tree.nodes().collect::<Vec<_>>() {
            let node = self.tree.node_mut(id);
            let parts = node.notes.iter().filter_map(|note| {
                if let Note::Comment(part) = note {
                    Some(&**part)
                } else {
                    None
                }
            });
            if let parts @ [_, _, ..] = &parts.collect::<Vec<_>>()[..] {
                node.set_comment(&parts.join("\n"));
            }
        }
        Ok(self.tree)
    }

    fn add(&mut self, name: &str, raw: &str, line: u32) -> Result<()> {
        let (at, text) = (self.at.unwrap_or(GameTree::ROOT), unescaped(raw));
        let value = text.trim();
        let milliseconds = |digits: &str| Some(Note::Time(Duration::from_millis(digits.parse::<u32>().ok()?.into())));
        let known = match name {
            "B" | "W" => return self.add_move(at, if name == "B" { Color::Black } else { Color::White }, value, line),
            "FF" | "GM" | "CA" | "SZ" | "AP" => return Ok(()),
            "C" if text.is_empty() => return Ok(()),
            "C" => value
                .strip_suffix("ms")
                .filter(|digits| *digits == "0" || !digits.starts_with(['0', '+']))
                .and_then(milliseconds)
                .or_else(|| Some(Note::Comment(text.as_str().into()))),
            "MS" => milliseconds(value),
            "HO" if value == "1" => Some(Note::Mark),
            "PL" => Some(Note::Player(match value.to_lowercase().as_str() {
                "b" | "black" | "1" => Some(Color::Black),
                "w" | "white" | "2" => Some(Color::White),
                _ => None,
            })),
            "LB" => text
                .split_once(':')
                .and_then(|(point, label)| Some(Note::Label(self.point(point.trim()).ok()?, label.into()))),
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
        let node = self.tree.node_mut(if self.is_first && !is_about_the_move {
            GameTree::ROOT
        } else {
            at
        });
        node.add(known.unwrap_or_else(|| Note::Property(format!("{name}[{raw}]").into())));
        Ok(())
    }

    fn add_move(&mut self, mut at: NodeId, color: Color, value: &str, line: u32) -> Result<()> {
        let is_pass = value.is_empty() || value == "tt" && self.tree.size.width().max(self.tree.size.height()) < 20;
        let step = Step::of(color, (!is_pass).then(|| self.point(value)).transpose()?);
        if at == GameTree::ROOT || self.tree.node(at).step() != Step::None {
            at = self.tree.add_child(at, step);
        }
        let node = self.tree.node_mut(at);
        (node.step, node.line, self.at) = (step, line, Some(at));
        Ok(())
    }

    fn area(&self, name: &str, value: &str) -> Result<Option<Note>> {
        let Some(&(_, filling)) = AREAS.iter().find(|area| area.0 == name && !value.is_empty()) else {
            return Ok(None);
        };
        let (a, b) = value.split_once(':').unwrap_or((value, value));
        match self.point(a).and_then(|a| Ok((a, self.point(b)?))) {
            Ok((a, b)) => Ok(Some(Note::Area(filling, Point::corners(a, b)))),
            // A mark that makes no sense does no harm.
            Err(error) => {
                if name.starts_with('A') {
                    Err(error)
                } else {
                    Ok(None)
                }
            }
        }
    }

    fn point(&self, text: &str) -> Result<Point> {
        let coordinate = |letter: &u8| letter.to_ascii_lowercase().checked_sub(b'a').map(usize::from);
        let read = || {
            if let [x, y] = text.as_bytes() {
                Point::new(coordinate(x)?, coordinate(y)?)
            } else {
                None
            }
        };
        let point = read().with_context(|| format!("'{}' is not a point such as hh", excerpt(text)))?;
        ensure!(self.tree.size.contains(point), "{text} is off the board");
        Ok(if self.is_upside_down {
            point
        } else {
            self.tree.size.flipped(point)
        })
    }
}

fn verdict(text: &str) -> Option<Note> {
    let [label, value, depth, bound] = text.splitn(4, ':').collect::<Vec<_>>()[..] else {
        return None;
    };
    let (depth, bound) = (
        depth.parse().ok().filter(|depth| (-8192..8192).contains(depth))?,
        bound.parse().ok().filter(|&bound| bound < 4)?,
    );
    Some(Note::Verdict(Verdict {
        label: label.parse().ok()?,
        value: value.parse().ok()?,
        depth,
        bound,
    }))
}
