//! What must be the same for a match to go on.

use std::collections::{BTreeMap, BTreeSet};

use super::engine_config::EngineConfig;
use super::error::Change;
use super::settings::{Openings, Settings};
use super::statistics::Sprt;
use crate::rules::opening::OpeningRule;

/// Everything that bears on the result. The keys and the values are part of the journal's format.
pub type Terms = BTreeMap<String, String>;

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

pub fn changes(before: &Terms, now: &Terms) -> Vec<Change> {
    let keys: BTreeSet<_> = before.keys().chain(now.keys()).collect();
    let change = |key: &String| Change {
        key: key.clone(),
        was: before.get(key).cloned(),
        is: now.get(key).cloned(),
    };
    keys.into_iter()
        .map(change)
        .filter(|change| change.was != change.is)
        .collect()
}

fn or_none(value: Option<impl ToString>) -> String {
    value.map_or("none".into(), |value| value.to_string())
}
