//! Colours and points as the commands read and print them.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use fivefold::Point;
use fivefold::diagram::Rows;
use fivefold::opening::OpeningRule;

/// Reads `--rows`, and lists its values in help and completions.
pub fn rows_parser() -> impl TypedValueParser<Value = Rows> {
    PossibleValuesParser::new(["bottom", "top"]).try_map(|name| name.parse::<Rows>())
}

/// The same for `--opening`.
pub fn opening_rule_parser() -> impl TypedValueParser<Value = OpeningRule> {
    let names = OpeningRule::ALL.iter().map(|rule| rule.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<OpeningRule>())
}

pub fn names<'a>(points: impl IntoIterator<Item = &'a Point>) -> Vec<String> {
    points.into_iter().map(Point::to_string).collect()
}
