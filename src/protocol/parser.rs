//! Turns lines into commands, in bounded memory.

use anyhow::{Context, Result, bail};

use super::command::{Command, Owner};
use super::yixin;
use crate::rules::{Error, Point, Size};
use crate::text::{LONGEST_LINE, tidy};

/// What the lines after a command's first are.
pub enum Body {
    /// Points up to `DONE`, from which this makes the command.
    Points(fn(&[String]) -> Result<Command>),
    /// Any points and a `DONE`, to be ignored.
    IgnoredBlock,
    /// One line, to be ignored.
    IgnoredLine,
}

/// What a command's first line turns out to be.
pub enum Opening {
    Whole(Command),
    Continued(Body),
}

#[derive(Default)]
pub struct Parser {
    body: Option<Body>,
    lines: Vec<String>,
    /// Why the block being read will be refused.
    fault: Option<String>,
}

impl Parser {
    /// Takes the next line, or its first bytes if it is too long. Returns a command once whole.
    pub fn feed(&mut self, bytes: &[u8]) -> Option<Command> {
        let line = tidy(bytes);
        let too_long = (bytes.len() > LONGEST_LINE).then(|| format!("a line is longer than {LONGEST_LINE} bytes"));
        let (word, rest) = split_word(&line);
        if line.is_empty() && too_long.is_none() {
            return None;
        }
        // An unsupported command may or may not have a block.
        let is_outside =
            |body: &Body| matches!(body, Body::IgnoredBlock) && word != "done" && line.starts_with(char::is_alphabetic);
        let Some(body) = self.body.take().filter(|body| !is_outside(body)) else {
            return match too_long {
                Some(_) if word == "info" => None,
                Some(fault) => Some(Command::Malformed(fault)),
                None => self.open(&word, rest),
            };
        };
        match body {
            _ if line.eq_ignore_ascii_case("end") => Some(Command::End),
            Body::IgnoredLine => None,
            Body::IgnoredBlock if word == "done" => None,
            Body::Points(finish) if word == "done" => {
                let lines = std::mem::take(&mut self.lines);
                Some(
                    self.fault
                        .take()
                        .map_or_else(|| finish(&lines).unwrap_or_else(|error| malformed(&error)), Command::Malformed),
                )
            }
            Body::IgnoredBlock | Body::Points(_) => {
                if matches!(body, Body::Points(_)) && self.fault.is_none() {
                    let too_many = self.lines.len() == Size::MAX_AREA;
                    self.fault =
                        too_long.or_else(|| too_many.then(|| format!("a block has over {} lines", Size::MAX_AREA)));
                    self.lines.push(line);
                }
                self.body = Some(body);
                None
            }
        }
    }

    /// The end of the input, which may have cut a block short.
    pub fn finish(self) -> Option<Command> {
        matches!(self.body, Some(Body::Points(_))).then(|| Command::Malformed("the input ended before DONE".into()))
    }

    fn open(&mut self, word: &str, rest: &str) -> Option<Command> {
        match opening(word, rest) {
            Ok(Opening::Whole(command)) => return Some(command),
            Err(error) => return Some(malformed(&error)),
            Ok(Opening::Continued(body)) => self.body = Some(body),
        }
        None
    }
}

fn malformed(error: &anyhow::Error) -> Command {
    Command::Malformed(format!("{error:#}"))
}

/// The first word in lower case, and the rest.
fn split_word(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_lowercase(), rest.trim())
}

fn opening(word: &str, rest: &str) -> Result<Opening> {
    Ok(Opening::Whole(match word {
        "start" | "rectstart" => Command::Start(rest.parse()?),
        "restart" => Command::Restart,
        "begin" => Command::Begin,
        "turn" => Command::Turn(point(rest)?),
        "takeback" => Command::Takeback(point(rest)?),
        "play" => Command::Play(point(rest)?),
        "board" => return Ok(Opening::Continued(Body::Points(|lines| stones(lines).map(Command::Board)))),
        "swap2board" => return Ok(Opening::Continued(Body::Points(|lines| points(lines).map(Command::Swap2Board)))),
        "info" => {
            let (key, value) = split_word(rest);
            Command::Info(key, value.to_owned())
        }
        "about" => Command::About,
        "stop" | "yxstop" => Command::Stop,
        "end" => Command::End,
        _ if word.starts_with("yx") => return yixin::opening(word, rest),
        _ => Command::Unknown(Error::excerpt(word)),
    }))
}

fn point(text: &str) -> Result<Point> {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    match text.split_once(',') {
        Some((x, y)) if is_number(x) && is_number(y) => {
            text.parse().ok().with_context(|| format!("{} is off the board", Error::excerpt(text)))
        }
        _ => bail!("'{}' is not a point such as 7,7", Error::excerpt(text)),
    }
}

pub fn points(lines: &[String]) -> Result<Vec<Point>> {
    lines.iter().map(|line| point(line)).collect()
}

pub fn stones(lines: &[String]) -> Result<Vec<(Point, Owner)>> {
    let stone = |line: &String| {
        let (place, field) = line.rsplit_once(',').filter(|(place, _)| place.contains(',')).unwrap_or_default();
        let owner = match field.trim() {
            "1" => Owner::Engine,
            "2" => Owner::Opponent,
            "3" => Owner::Nobody,
            _ => bail!("'{}' is not a stone such as 7,7,1, whose last field is 1, 2 or 3", Error::excerpt(line)),
        };
        Ok((point(place)?, owner))
    };
    lines.iter().map(stone).collect()
}
