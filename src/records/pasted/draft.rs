//! A pasted game as it is being read, with PlayOK's tags and choices of colour.
//!
//! At PlayOK the columns, the tags `Black` and `White` and the result all belong to the seats: `Black`
//! is whoever began, with whichever colour they went on to play.

use super::line::{LONGEST_GAME, MOST_MOVES, pos_notation};
use super::stated::Stated;
use crate::records::details::iso_date;
use crate::records::error::{ErrorKind, RecordError, Result};
use crate::records::node::Step;
use crate::records::tree::GameTree;
use crate::rules::{Color, Error, Outcome, Point, Size};

/// PlayOK's tags, and the names of those details in SGF if the first seat has Black, and if not.
const TAGS: [(&str, [&str; 2]); 8] = [
    ("Event", ["EV", "EV"]),
    ("Site", ["PC", "PC"]),
    ("Date", ["DT", "DT"]),
    ("Round", ["RO", "RO"]),
    ("Black", ["PB", "PW"]),
    ("White", ["PW", "PB"]),
    ("BlackElo", ["BR", "WR"]),
    ("WhiteElo", ["WR", "BR"]),
];
/// The results if the first seat has Black.
const RESULTS: [(&str, Option<Outcome>); 5] = [
    ("1-0", Some(Outcome::Win(Color::Black))),
    ("0-1", Some(Outcome::Win(Color::White))),
    ("1/2-1/2", Some(Outcome::Draw)),
    ("½-½", Some(Outcome::Draw)),
    ("*", None),
];

#[derive(Default)]
pub(super) struct Draft {
    /// Each with its line. `None` is a pass.
    moves: Vec<(Option<Point>, u32)>,
    details: [Option<String>; TAGS.len()],
    outcome: Option<Outcome>,
    pub stated: Stated,
    /// Whether it has got as far as its moves or its result.
    pub has_begun: bool,
    /// The turns so far, with those that a choice or its filler took.
    turns: usize,
    /// Whether the last word chose a colour.
    has_chosen: bool,
    /// Whether the second seat has Black.
    is_swapped: bool,
    /// The number of stones at the latest choice.
    chosen_at: usize,
    /// The latest number of a move.
    number: u16,
}

impl Draft {
    pub fn add(&mut self, moves: &[Option<Point>], line: u32) -> Result<()> {
        self.has_begun = true;
        self.moves.extend(moves.iter().map(|&step| (step, line)));
        self.turns += moves.len();
        if self.moves.len() > MOST_MOVES {
            return Err(ErrorKind::TooLong(MOST_MOVES).into());
        }
        Ok(())
    }

    /// Takes a line such as `[Black "Anna"]`. False if it is none.
    pub fn add_tag(&mut self, line: &str) -> bool {
        let inside = line.strip_prefix('[').and_then(|line| line.strip_suffix(']'));
        let Some((tag, value)) = inside.and_then(|inside| inside.trim().split_once(char::is_whitespace)) else {
            return false;
        };
        let value = value.trim().trim_matches(['"', '“', '”']);
        match tag.to_ascii_lowercase().as_str() {
            _ if ["?", "-"].contains(&value) => {}
            "gametype" => self.stated.size = value.split(',').nth(1).and_then(|side| side.trim().parse().ok()),
            "result" => self.outcome = result_of(value).flatten(),
            _ => {
                if let Some(index) = TAGS.iter().position(|known| known.0.eq_ignore_ascii_case(tag)) {
                    let date = iso_date(value).filter(|_| TAGS[index].0 == "Date");
                    self.details[index] = Some(date.unwrap_or(value.into()));
                }
            }
        }
        true
    }

    pub fn add_numbered(&mut self, line: &str, number: u32) -> Result<()> {
        for word in line.split(|letter: char| letter.is_whitespace() || letter == ',' || letter == ';') {
            let (next, word) = split_number(word).unwrap_or((self.number, word));
            if next < self.number {
                return Err(ErrorKind::NumberOutOfOrder {
                    next,
                    last: self.number,
                }
                .into());
            }
            self.number = next;
            if word.is_empty() || word == "-" {
                continue;
            }
            self.has_begun = true;
            let had_chosen = std::mem::take(&mut self.has_chosen);
            if let Some(outcome) = result_of(word) {
                self.outcome = outcome.or(self.outcome);
            } else if let Some(choice) = ["black", "white", "swap"]
                .iter()
                .find(|choice| choice.eq_ignore_ascii_case(word))
            {
                self.choose(choice);
            } else if word == "--" && had_chosen {
                self.turns += 1;
            } else if word.len() > LONGEST_GAME {
                return Err(ErrorKind::TooLong(MOST_MOVES).into());
            } else {
                self.add(&pos_notation(word)?, number)?;
            }
        }
        Ok(())
    }

    /// A `--` beside a choice, before or after it, only fills a turn.
    fn choose(&mut self, choice: &str) {
        self.moves.pop_if(|last| last.0.is_none());
        // In swap2 the second seat chooses after three stones, and the first after five.
        let is_second_seat = match self.moves.len() {
            3 => true,
            5 => false,
            _ => self.turns % 2 == 1,
        };
        self.is_swapped = match choice {
            "black" => is_second_seat,
            "white" => !is_second_seat,
            _ => !self.is_swapped,
        };
        self.chosen_at = self.moves.len();
        self.turns += 1;
        self.has_chosen = true;
    }

    /// What the players did under swap2, in the words of an opening's actions.
    fn opening(&self) -> Option<String> {
        let stones = self.moves[..self.chosen_at.min(self.moves.len())].iter();
        let mut words: Vec<_> = stones.map(|step| Some(step.0?.to_string())).collect::<Option<_>>()?;
        match words.len() {
            3 => {}
            5 => words.insert(3, "add".into()),
            _ => return None,
        }
        words.push(if self.is_swapped { "swap" } else { "stay" }.into());
        Some(words.join(" "))
    }

    /// The game, on a board of the `usual` size unless it has named its own.
    pub fn to_tree(&self, usual: Size) -> Result<GameTree> {
        let mut tree = GameTree::new(self.stated.rule, self.stated.size.unwrap_or(usual));
        let mut at = GameTree::ROOT;
        for (index, &(point, line)) in self.moves.iter().enumerate() {
            if let Some(point) = point.filter(|&point| !tree.size.contains(point)) {
                return Err(RecordError::from(Error::OffBoard(point)).at_move(index + 1));
            }
            at = tree.add_child(at, Step::of(Color::BOTH[index % 2], point));
            tree.set_line(at, line);
        }
        for ((_, names), value) in TAGS.iter().zip(&self.details) {
            if let Some(value) = value {
                tree.put_detail(names[usize::from(self.is_swapped)], value);
            }
        }
        tree.put_detail("ON", &self.opening().unwrap_or_default());
        tree.put_outcome(match self.outcome {
            Some(Outcome::Win(color)) if self.is_swapped => Some(Outcome::Win(!color)),
            outcome => outcome,
        });
        Ok(tree)
    }
}

/// `None` if the word is no result, and `Some(None)` for a game that has not ended.
#[expect(clippy::option_option, reason = "the table is looked up like any other")]
fn result_of(word: &str) -> Option<Option<Outcome>> {
    RESULTS.iter().find(|result| result.0 == word).map(|result| result.1)
}

/// The `12.`, `12)` or `(12)` of a word that starts with a move's number, and what follows it.
pub(super) fn split_number(word: &str) -> Option<(u16, &str)> {
    let (number, rest) = word.trim_start_matches('(').split_once(['.', ')'])?;
    Some((number.parse().ok()?, rest.trim_start_matches(['.', ')'])))
}
