//! What a record says about its game: players, event, date, result and rule.

use super::error::{Expected, RecordError};
use super::tree::GameTree;
use crate::rules::{Color, Outcome, Rule};

/// The properties of SGF that mean something else than a detail.
const NO_DETAILS: [&str; 21] = [
    "B", "W", "C", "AB", "AW", "AE", "PL", "LB", "TR", "SQ", "CR", "MA", "HO", "MS", "DB", "FF", "GM", "CA", "SZ",
    "AP", "RU",
];

impl GameTree {
    /// A detail of the game by its name in SGF, such as `PB` for Black's name or `DT` for the date.
    #[must_use]
    pub fn detail(&self, name: &str) -> Option<String> {
        self.node(Self::ROOT).property(name)
    }

    /// Replaces a detail. An empty value removes it.
    ///
    /// # Errors
    /// If the name is not of capital letters, or is one that SGF has for moves, notes, the board or the rule.
    pub fn set_detail(&mut self, name: &str, value: &str) -> Result<(), RecordError> {
        let is_a_name = (1..=40).contains(&name.len()) && name.bytes().all(|letter| letter.is_ascii_uppercase());
        if !is_a_name || NO_DETAILS.contains(&name) {
            return Err(RecordError::unexpected(name, Expected::Detail));
        }
        self.put_detail(name, value);
        Ok(())
    }

    /// The name of whoever had that colour.
    #[must_use]
    pub fn player(&self, color: Color) -> Option<String> {
        self.detail(["PB", "PW"][color])
    }

    /// The tournament or league.
    #[must_use]
    #[doc(hidden)]
    pub fn event(&self) -> Option<String> {
        self.detail("EV")
    }

    /// When it was played, as in `2024-03-09` or `2024`. Of SGF it is whatever the record says, and
    /// of RIF the start of the tournament.
    #[must_use]
    #[doc(hidden)]
    pub fn date(&self) -> Option<String> {
        self.detail("DT")
    }

    /// The result that the record states, whatever the board shows.
    #[must_use]
    pub fn outcome(&self) -> Option<Outcome> {
        let result = self.detail("RE")?.trim().to_ascii_lowercase();
        match result.split('+').next()? {
            "b" | "black" | "1-0" => Some(Outcome::Win(Color::Black)),
            "w" | "white" | "0-1" => Some(Outcome::Win(Color::White)),
            "0" | "draw" | "jigo" | "1/2-1/2" => Some(Outcome::Draw),
            _ => None,
        }
    }

    pub(super) fn put_detail(&mut self, name: &str, value: &str) {
        self.node_mut(Self::ROOT).set_property(name, value);
    }

    /// States a result, if there is one.
    #[doc(hidden)]
    pub fn put_outcome(&mut self, outcome: Option<Outcome>) {
        if let Some(outcome) = outcome {
            self.put_detail("RE", result_text(outcome));
        }
    }
}

/// A result as SGF writes it.
pub(super) fn result_text(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(color) => ["B+", "W+"][color],
        Outcome::Draw => "0",
    }
}

/// A date such as `2024.3.9` or `2024.??.??` as SGF writes it. `None` if it does not start with a year.
pub(super) fn iso_date(text: &str) -> Option<String> {
    let mut parts = text.trim().split(['.', '/', '-']);
    let year = parts
        .next()
        .filter(|year| year.len() == 4 && year.parse::<u16>().is_ok_and(|year| year > 0))?;
    let mut date = vec![year.to_owned()];
    for part in parts.take_while(|part| !["??", "00"].contains(part)) {
        date.push(format!("{:02}", part.parse::<u8>().ok()?));
    }
    (date.len() <= 3).then(|| date.join("-"))
}

/// The rule that a word such as `Renju` or `Soosyrv-8` suggests.
pub(super) fn rule_named(name: &str) -> Option<Rule> {
    const RENJU: [&str; 7] = [
        "renju",
        "rif",
        "soosyrv",
        "yamaguchi",
        "taraguchi",
        "sakata",
        "tarannikov",
    ];
    let name = name.trim().to_lowercase();
    if let Ok(rule) = name.parse() {
        return Some(rule);
    }
    if RENJU.iter().any(|word| name.starts_with(word)) {
        return Some(Rule::Renju);
    }
    let fitting = Rule::ALL.into_iter().filter(|rule| name.starts_with(&rule.to_string()));
    fitting.max_by_key(|rule| rule.to_string().len())
}
