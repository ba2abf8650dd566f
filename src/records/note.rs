//! What a node of a tree can carry besides its move.

use std::time::Duration;

use crate::rules::{Color, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Comment(Box<str>),
    /// A board text, shown on this point in the node's position.
    Label(Point, Box<str>),
    /// What is on a rectangle of points, given by its lowest and its highest corner.
    Area(Filling, [Point; 2]),
    /// The move is marked as worth a look.
    Mark,
    Time(Duration),
    /// Who moves next. `None` if the record says something else than a colour.
    Player(Option<Color>),
    Verdict(Verdict),
    /// Any other property as SGF writes it, such as `PB[Anna]`. The game's details are these.
    Property(Box<str>),
}

impl Note {
    /// If it is the property of this `name`, all that follows its first `[`.
    pub(super) fn raw_value(&self, name: &str) -> Option<&str> {
        if let Self::Property(text) = self {
            text.strip_prefix(name)?.strip_prefix('[')
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filling {
    Stones(Color),
    Empty,
    Triangles,
    Squares,
    Circles,
    Crosses,
}

/// What analysis has found of a move, as Rapfi's database keeps it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdict {
    /// For the side that has just moved: a letter such as `w` or `l`, -1 for none, and 0 if nothing
    /// at all is known.
    pub label: i8,
    /// For the side to move.
    pub value: i16,
    pub depth: i16,
    /// 0 for none, 1 for an upper bound, 2 for a lower and 3 for an exact value.
    pub bound: u8,
}

impl Verdict {
    pub const NO_LABEL: i8 = -1;
    pub const EXACT: u8 = 3;
    /// The value of a five on the board. Each move that it is away takes one off.
    pub const FIVE: i16 = 30_000;
    const LONGEST_WIN: i32 = 500;

    /// The label in lower case, if it is a character.
    pub fn letter(self) -> Option<char> {
        u8::try_from(self.label)
            .ok()
            .filter(u8::is_ascii_graphic)
            .map(|byte| byte.to_ascii_lowercase().into())
    }

    /// If the move wins or loses, how many more moves it takes to the five, where that is known.
    pub fn distance(self) -> Option<i32> {
        let value = match self.letter()? {
            'w' => -i32::from(self.value),
            'l' => self.value.into(),
            _ => return None,
        };
        Some(i32::from(Self::FIVE) - value).filter(|distance| (0..Self::LONGEST_WIN).contains(distance))
    }

    /// The same as a library's board text for the move of this `number`. There, as in `W25`, the
    /// count of a win runs from the start of the game.
    pub fn board_text(self, number: usize) -> String {
        let letter = self.letter().unwrap_or_default().to_ascii_uppercase();
        match letter {
            'W' | 'L' => format!(
                "{letter}{}",
                self.distance()
                    .map(|distance| (distance + number as i32).to_string())
                    .unwrap_or_default()
            ),
            _ => self.tag(),
        }
    }

    /// What such a text says, as Rapfi reads it: `W` or `a` wins, `L` or `c` loses, and `v` or `m`
    /// gives a value.
    pub fn of_board_text(text: &str, number: usize) -> Option<Self> {
        let (letter, digits) = text.split_at_checked(1)?;
        let count = if digits.is_empty() {
            None
        } else {
            Some(digits.parse::<i16>().ok()?)
        };
        let distance = count
            .map(|count| i32::from(count) - number as i32)
            .filter(|distance| (0..Self::LONGEST_WIN).contains(distance));
        let five = distance.map_or(0, |distance| Self::FIVE - distance as i16);
        let (label, value) = match (letter, count) {
            ("W", _) | ("a", None) => (b'w' as i8, -five),
            ("L", _) | ("c", None) => (b'l' as i8, five),
            ("v", Some(value)) => (Self::NO_LABEL, value.saturating_neg()),
            ("m", Some(value)) => (Self::NO_LABEL, value),
            _ => return None,
        };
        Some(Self {
            label,
            value,
            depth: 0,
            bound: if count.is_some() { Self::EXACT } else { 0 },
        })
    }

    /// What a board shows on the move, such as `w11` or `59%`.
    pub fn tag(self) -> String {
        let shown = char::from(self.label as u8);
        match self.letter() {
            Some('w' | 'l') => {
                format!(
                    "{shown}{}",
                    self.distance()
                        .map_or("*".into(), |distance| (distance + 1).to_string())
                )
            }
            Some(_) => shown.into(),
            None if self.label == Self::NO_LABEL && self.bound == Self::EXACT => {
                format!(
                    "{}%",
                    ((100.0 / (1.0 + (f64::from(self.value) / 200.0).exp())) as u32).min(99)
                )
            }
            None => String::new(),
        }
    }
}

/// Text as an SGF value has it.
pub(super) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// The text of the SGF value that starts here, just after its `[`.
pub(super) fn unescaped(value: &str) -> String {
    let (mut text, mut characters) = (String::new(), value.chars());
    while let Some(character) = characters.next().filter(|&character| character != ']') {
        // An escaped line break is none.
        text.extend(if character == '\\' {
            characters.next().filter(|&next| next != '\n')
        } else {
            Some(character)
        });
    }
    text
}
