//! A collection of games, and what it says about a position.

use fivefold::Game;
use fivefold::explore::{Collection, Query, Tally};
use fivefold::records::ErrorKind;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::message::{Message, Result, send};
use crate::saving::Typed;
use crate::source::{Heading, Source};
use crate::study::Study;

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
#[serde(rename_all = "camelCase")]
pub struct Explored {
    /// How many games the collection has.
    searched: usize,
    total: Results,
    moves: Vec<(String, Results)>,
    /// The latest of those that reach the position, with their ids.
    games: Vec<(usize, Heading)>,
    /// The boards of other sizes that it has games on, each with a rule of theirs.
    other_boards: Vec<Typed>,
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

    /// It lists this many games at `most`.
    pub fn explore(&self, study: &Study, player: &str, most: usize) -> Result<Ts<Explored>> {
        let mut query = Query::new().at(study.game());
        if !player.trim().is_empty() {
            query = query.player(player);
        }
        let found = self.collection.search(&query);
        let listed = found.games.iter().take(most);
        let mut other_boards = Vec::new();
        for size in self.collection.sizes() {
            let mut games = (0..).map_while(|id| self.collection.get(id));
            if size != study.game().size()
                && let Some(game) = games.find(|game| game.size() == size)
            {
                other_boards.push(Typed::of(&Game::new(game.rule(), size))?);
            }
        }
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
            other_boards,
        })
    }

    /// The game of this `id` at the position of `study`, and turned as that is.
    pub fn open(&self, id: usize, study: &Study) -> Result<Study> {
        let found = self.collection.search(&Query::new().at(study.game()));
        let hit = found.games.iter().find(|hit| hit.id == id);
        let (hit, entry) = hit.zip(self.collection.get(id)).ok_or(ErrorKind::NoSuchNode)?;
        let mut tree = self.sources[entry.source()].pick(entry.index())?.0;
        let node = entry.node_in(&tree, hit.stones);
        tree.turn(hit.symmetry)?;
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
