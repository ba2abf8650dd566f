//! What a file says of a game, and the legal game that is made of it.

use std::time::Duration;

use anyhow::{Context, Result};

use super::record::Record;
use crate::rules::parse_moves;
use crate::{Color, Error, Game, Point, Rule, Size};

/// A record, and what its reader had to assume or leave out.
#[derive(Debug)]
pub struct Reading {
    pub record: Record,
    pub notes: Vec<String>,
}

/// What the user has said about a record.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    /// Overrides the record's rule.
    pub rule: Option<Rule>,
    /// For a record without a size.
    pub size: Option<Size>,
    /// Which game of several, from zero.
    pub index: usize,
}

/// A game as a file states it, not yet checked against any rule.
#[derive(Debug, Default)]
pub struct Draft {
    pub size: Option<Size>,
    pub rule: Option<Rule>,
    /// A rule that the file only suggests.
    pub likely_rule: Option<Rule>,
    pub set_up: Vec<(Point, Color)>,
    /// Who moves first, if not Black.
    pub first: Option<Color>,
    pub moves: Vec<DraftMove>,
    /// Whether it was typed or piped in, rather than read from a file.
    pub is_question: bool,
}

#[derive(Debug)]
pub struct DraftMove {
    pub point: Point,
    pub time: Duration,
    /// The line of the file.
    pub line: Option<usize>,
}

/// The rule that a word such as `Renju` or `Soosyrv-8` suggests.
pub fn rule_named(name: &str) -> Option<Rule> {
    const RENJU: [&str; 7] = ["renju", "rif", "soosyrv", "yamaguchi", "taraguchi", "sakata", "tarannikov"];
    let name = name.trim().to_lowercase();
    let within = || Rule::ALL.into_iter().find(|rule| name.starts_with(&rule.to_string()));
    name.parse().ok().or_else(within).or_else(|| RENJU.iter().any(|word| name.starts_with(word)).then_some(Rule::Renju))
}

impl Draft {
    pub fn of_pos(text: &str, line: Option<usize>) -> Result<Self, Error> {
        let moves = parse_moves(text)?.into_iter().map(|point| DraftMove { point, time: Duration::ZERO, line });
        Ok(Self { moves: moves.collect(), ..Self::default() })
    }

    /// Replays the game under its rule or, failing one, the first under which it is legal.
    pub fn settle(&self, hints: Hints) -> Result<Reading> {
        let size = self.size.or(hints.size).unwrap_or_default();
        if let Some(rule) = hints.rule.or(self.rule) {
            return self.replay(rule, size);
        }
        let likely = self.likely_rule.unwrap_or_default();
        let mut reading = self
            .replay(likely, size)
            .or_else(|error| Rule::ALL.into_iter().find_map(|rule| self.replay(rule, size).ok()).ok_or(error))?;
        let rule = reading.record.game.rule();
        reading.notes.push(format!("The file does not state its rule: {rule} is assumed. --rule sets another."));
        Ok(reading)
    }

    fn replay(&self, rule: Rule, size: Size) -> Result<Reading> {
        let stones = self.set_up.iter().map(|&(point, color)| (point, Some(color)));
        let game = Game::set_up(rule, size, stones, self.first.unwrap_or(Color::Black)).context("in the set-up")?;
        let (mut record, mut notes) = (Record::new(game), Vec::new());
        for (number, &DraftMove { point, time, line }) in (1..).zip(&self.moves) {
            match record.play(point, time) {
                // A recorded game may have ended in a foul; a position that is asked about may not.
                Err(Error::Forbidden(_)) if number == self.moves.len() && !self.is_question => {
                    notes.push(format!("The last move, {point}, is forbidden and loses. It is left out."));
                }
                result => result.with_context(|| {
                    format!("{}move {number}", line.map(|line| format!("line {line}, ")).unwrap_or_default())
                })?,
            }
        }
        Ok(Reading { record, notes })
    }
}
