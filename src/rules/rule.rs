//! What makes a row win.

use std::fmt;
use std::str::FromStr;

use super::{Color, Error};
use crate::support::text::excerpt;

/// A set of rules. It reads from its name or its Gomocup code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rule {
    /// `freestyle`, code 0: five or more in a row win.
    #[default]
    Freestyle,
    /// `standard`, code 1: exactly five win.
    Standard,
    /// `renju`, code 4: Black needs exactly five and may not make an overline, two fours or two
    /// threes. White wins with five or more.
    Renju,
    /// `caro-overline`, code 8: as [`Rule::Caro`], but six or more always win.
    CaroOverline,
    /// `caro`, code 9: exactly five win, unless opposing stones stand at both ends.
    Caro,
}

impl Rule {
    pub(crate) const ALL: [Self; 5] = [
        Self::Freestyle,
        Self::Standard,
        Self::Renju,
        Self::CaroOverline,
        Self::Caro,
    ];

    /// Every rule.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter()
    }

    /// The value of Gomocup's `INFO rule`.
    #[must_use]
    pub fn code(self) -> u8 {
        [0, 1, 4, 8, 9][self as usize]
    }

    /// The rule with this [code](Rule::code), if any.
    #[must_use]
    pub fn from_code(code: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.code() == code)
    }

    fn name(self) -> &'static str {
        ["freestyle", "standard", "renju", "caro-overline", "caro"][self as usize]
    }

    /// Whether `color` has forbidden points.
    pub(crate) fn has_fouls(self, color: Color) -> bool {
        self == Self::Renju && color == Color::Black
    }

    /// Whether six or more in a row fail to win for `color`.
    pub(crate) fn needs_exactly_five(self, color: Color) -> bool {
        matches!(self, Self::Standard | Self::Caro) || self.has_fouls(color)
    }

    /// Whether a five between two opposing stones fails to win.
    pub(crate) fn is_caro(self) -> bool {
        matches!(self, Self::Caro | Self::CaroOverline)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        Self::ALL
            .into_iter()
            .find(|rule| rule.name().eq_ignore_ascii_case(text) || text.parse() == Ok(rule.code()))
            .ok_or_else(|| Error::BadRule(excerpt(text)))
    }
}
