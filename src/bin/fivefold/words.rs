//! Colours and points as the commands read and print them.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use fivefold::diagram::Rows;
use fivefold::opening::OpeningRule;
use fivefold::{Color, Outcome, Point};

/// Reads `--rows`, and lists its values in help and completions.
pub fn rows_parser() -> impl TypedValueParser<Value = Rows> {
    PossibleValuesParser::new(["bottom", "top"]).try_map(|name| name.parse::<Rows>())
}

/// The same for `--opening`.
pub fn opening_rule_parser() -> impl TypedValueParser<Value = OpeningRule> {
    let names = OpeningRule::ALL.iter().map(|rule| rule.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<OpeningRule>())
}

pub fn color_name(color: Color) -> String {
    color.to_string().to_lowercase()
}

pub fn outcome_name(outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(color) => color_name(color),
        Outcome::Draw => "draw".into(),
    }
}

pub fn names<'a>(points: impl IntoIterator<Item = &'a Point>) -> Vec<String> {
    points.into_iter().map(Point::to_string).collect()
}
