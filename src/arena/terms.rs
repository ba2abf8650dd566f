//! What must be the same for a match to go on.

use std::collections::{BTreeMap, BTreeSet};

use super::engine_config::EngineConfig;
use super::error::Change;
use super::settings::{Openings, Settings};
use super::sprt::Sprt;
use crate::rules::opening::OpeningRule;

/// Everything that bears on the result. The keys and the values are part of the journal's format, so a setting that an
/// earlier release lacked has a key only if it is used.
pub type Terms = BTreeMap<String, String>;

const GAMES: &str = "--games";

pub fn of(engines: &[EngineConfig], settings: &Settings) -> Terms {
    let mut terms = Terms::new();
    let mut set = |name: &str, value: String| terms.insert(format!("--{name}"), value);
    set("games", (2 * settings.rounds()).to_string());
    set("rule", settings.rule.to_string());
    set("size", settings.size.to_string());
    set("gauntlet", settings.gauntlet.to_string());
    set("strict-memory", settings.strict_memory.to_string());
    set("tolerance-ms", settings.tolerance.as_millis().to_string());
    set("draw-after", or_none(settings.draw_after));
    set("seed", or_none(settings.seed));
    let elos = settings.sprt.map(Sprt::elos);
    set("sprt", or_none(elos.map(|[elo0, elo1]| format!("{elo0},{elo1}"))));
    let errors = settings.sprt.map_or([Sprt::USUAL_ERROR; 2], Sprt::errors);
    for (name, error) in ["alpha", "beta"].into_iter().zip(errors) {
        if error.total_cmp(&Sprt::USUAL_ERROR).is_ne() {
            set(name, error.to_string());
        }
    }
    if let Some(rule) = settings.adjudicate_win {
        set("adjudicate-win", rule.to_string());
    }
    if let Some(rule) = settings.adjudicate_draw {
        set("adjudicate-draw", rule.to_string());
    }
    set("swap2", false.to_string());
    set("openings", "none".into());
    match &settings.openings {
        Openings::Generated => None,
        Openings::Book(book) => set("openings", format!("a file with the checksum {:08x}", book.checksum)),
        Openings::Rule(OpeningRule::Swap2) => set("swap2", true.to_string()),
        Openings::Rule(rule) => set("opening", rule.to_string()),
    };
    for (number, config) in (1..).zip(engines) {
        let engine = format!("engine {number}");
        for (key, value) in config.all_info(settings.rule) {
            terms.insert(format!("{engine}'s {key}"), value);
        }
        terms.insert(engine, format!("{} = {}", config.name, config.program));
    }
    terms
}

/// What keeps a match from going on. Its length and the names of its engines may change.
pub fn changes(before: &Terms, now: &Terms) -> Vec<Change> {
    let [before, now] = [before, now].map(with_swap2_as_opening);
    let keys: BTreeSet<_> = before.keys().chain(now.keys()).collect();
    let change = |key: &String| Change {
        key: key.clone(),
        was: before.get(key).cloned(),
        is: now.get(key).cloned(),
    };
    keys.into_iter()
        .map(change)
        .filter(|change| change.was != change.is && change.key != GAMES && !is_renaming(change))
        .collect()
}

pub fn have_same_length(before: &Terms, now: &Terms) -> bool {
    before.get(GAMES) == now.get(GAMES)
}

/// An engine's value is `NAME = PROGRAM`.
fn is_renaming(change: &Change) -> bool {
    let number = change.key.strip_prefix("engine ");
    let [was, is] = [&change.was, &change.is].map(|value| Some(value.as_ref()?.split_once(" = ")?.1));
    number.is_some_and(|number| number.parse::<usize>().is_ok()) && was == is
}

/// A journal has a key of its own for swap2, which to the user is an opening rule like any other.
fn with_swap2_as_opening(terms: &Terms) -> Terms {
    let mut terms = terms.clone();
    if terms.remove("--swap2").is_some_and(|value| value == "true") {
        terms.insert("--opening".into(), OpeningRule::Swap2.to_string());
    }
    terms
}

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_or_from_swap2_is_one_of_the_opening_rule() {
        let under = |openings| {
            of(
                &[],
                &Settings {
                    openings,
                    ..Settings::default()
                },
            )
        };
        let swap2 = under(Openings::Rule(OpeningRule::Swap2));
        assert_eq!(swap2["--swap2"], "true");
        for (openings, expected) in [
            (Openings::Generated, "opening: was swap2, is not there"),
            (Openings::Rule(OpeningRule::Pro), "opening: was swap2, is pro"),
        ] {
            let lines: Vec<_> = changes(&swap2, &under(openings))
                .iter()
                .map(Change::to_string)
                .collect();
            assert_eq!(lines, [expected]);
        }
    }
}
