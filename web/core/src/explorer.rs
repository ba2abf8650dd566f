//! A collection of games, and what it says about a position.

use fivefold::explore::{Collection, Query, Tally};
use fivefold::records::ErrorKind;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::message::{Message, Result, send};
use crate::source::{Heading, Source};
use crate::study::Study;

const MOST_GAMES: usize = 30;

#[wasm_bindgen]
#[derive(Default)]
pub struct Explorer {
    collection: Collection,
    sources: Vec<Source>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Added {
    skipped: usize,
    first_fault: Option<Message>,
}

#[derive(Serialize, Tsify)]
pub struct Explored {
    /// How many games the collection has.
    searched: usize,
    total: Results,
    moves: Vec<(String, Results)>,
    /// The latest of those that reach the position, with their ids.
    games: Vec<(usize, Heading)>,
}

#[derive(Serialize, Tsify)]
pub struct Results {
    games: usize,
    black: usize,
    draws: usize,
    white: usize,
}

#[wasm_bindgen]
impl Explorer {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A game that cannot be read or played is skipped.
    pub fn add(&mut self, source: &Source) -> Result<Ts<Added>> {
        let mut skipped = 0;
        let mut first_fault = None;
        for (index, game) in source.games()?.enumerate() {
            if let Err(error) = game.and_then(|tree| self.collection.add(&tree, self.sources.len(), index)) {
                skipped += match error.kind() {
                    ErrorKind::LinesLeftOut(lines) => lines.count + usize::from(lines.is_cut_short),
                    _ => 1,
                };
                first_fault.get_or_insert(error.into());
            }
        }
        self.sources.push(source.clone());
        send(Added { skipped, first_fault })
    }

    pub fn explore(&self, study: &Study, player: &str) -> Result<Ts<Explored>> {
        let mut query = Query::new().at(study.game());
        if !player.trim().is_empty() {
            query = query.player(player);
        }
        let found = self.collection.search(&query);
        let listed = found.games.iter().take(MOST_GAMES);
        send(Explored {
            searched: self.collection.len(),
            total: found.total.into(),
            moves: found
                .moves
                .iter()
                .map(|next| (next.point.to_string(), next.tally.into()))
                .collect(),
            games: listed
                .filter_map(|hit| Some((hit.id, self.collection.get(hit.id)?.heading().into())))
                .collect(),
        })
    }

    /// The game of this `id` at the position of `study`, and turned as that is.
    pub fn open(&self, id: usize, study: &Study) -> Result<Study> {
        let found = self.collection.search(&Query::new().at(study.game()));
        let hit = found.games.iter().find(|hit| hit.id == id);
        let (hit, entry) = hit.zip(self.collection.get(id)).ok_or(ErrorKind::NoSuchNode)?;
        let mut tree = self.sources[entry.source()].pick(entry.index())?.0;
        let node = entry.node_in(&tree, hit.stones);
        tree.transform(|point| hit.symmetry.apply(entry.size(), point))?;
        Study::at(tree, node)
    }
}

impl From<Tally> for Results {
    fn from(tally: Tally) -> Self {
        Self {
            games: tally.games,
            black: tally.black,
            draws: tally.draws,
            white: tally.white,
        }
    }
}
