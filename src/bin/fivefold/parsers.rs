//! Readers of the values that the options of several commands take.

use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use fivefold::diagram::Rows;
use fivefold::opening::OpeningRule;

/// Reads `--rows`, and lists its values in help and completions.
pub fn rows_parser() -> impl TypedValueParser<Value = Rows> {
    PossibleValuesParser::new(["bottom", "top"]).try_map(|name| name.parse::<Rows>())
}

/// Reads `--opening`, and lists its values in help and completions.
pub fn opening_rule_parser() -> impl TypedValueParser<Value = OpeningRule> {
    let names = OpeningRule::ALL.iter().map(|rule| rule.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<OpeningRule>())
}

/// Reads `3`, `2-4` or `2..4`. An end that is left out is the `least` or the `most`.
pub fn range<T: FromStr + Ord + Copy>(text: &str, least: T, most: T) -> Option<RangeInclusive<T>> {
    let (first, last) = text.split_once("..").or(text.split_once('-')).unwrap_or((text, text));
    let end = |text: &str, open_end| match text.trim() {
        "" => Some(open_end),
        digits => digits.parse().ok(),
    };
    let (first, last) = (end(first, least)?, end(last, most)?);
    (least <= first && first <= last).then_some(first..=last)
}

#[cfg(test)]
mod tests {
    use super::range;

    #[test]
    fn a_range_may_be_one_number_or_open_at_an_end() {
        for (text, expected) in [
            ("3", 3..=3),
            ("2-4", 2..=4),
            ("2..4", 2..=4),
            ("3-", 3..=9),
            ("-3", 1..=3),
        ] {
            assert_eq!(range(text, 1, 9), Some(expected), "{text}");
        }
        for text in ["0", "4-2", "2-x", "1-2-3"] {
            assert_eq!(range(text, 1, 9), None, "{text}");
        }
    }
}
