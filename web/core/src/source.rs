//! What the user has opened, dropped or pasted, and the games in it.

use fivefold::database::Database;
use fivefold::records::{self, ErrorKind, Format, ReadOptions, Reader, Stated, Warning};
use fivefold::{Color, GameTree};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::score_line;
use crate::message::{Message, Result, send_all};

/// The longest sample of a text, in characters.
const SAMPLE: usize = 120;

/// The user's choices for reading a record. `null` leaves one to what the record states.
#[derive(Deserialize, Tsify)]
pub struct Reading {
    rule: Option<String>,
    size: Option<String>,
    encoding: Option<String>,
}

/// One game in a list.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Heading {
    pub title: Option<String>,
    pub players: [Option<String>; 2],
    pub event: Option<String>,
    pub date: Option<String>,
    pub score_line: Option<&'static str>,
    pub moves: usize,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Listed {
    Game(Heading),
    Fault(Message),
}

#[wasm_bindgen]
#[derive(Clone)]
pub struct Source {
    bytes: std::rc::Rc<Vec<u8>>,
    /// `None` for pasted text.
    name: Option<String>,
    read_options: ReadOptions,
}

#[wasm_bindgen]
impl Source {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, name: Option<String>) -> Self {
        Self {
            bytes: bytes.into(),
            name,
            read_options: ReadOptions::default(),
        }
    }

    #[wasm_bindgen(js_name = readAs)]
    pub fn read_as(&mut self, reading: Ts<Reading>) -> Result<()> {
        let Reading { rule, size, encoding } = reading.to_rust()?;
        self.read_options.rule = rule.as_deref().map(str::parse).transpose()?;
        self.read_options.size = size.as_deref().map(str::parse).transpose()?;
        self.read_options.encoding = encoding
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(Message::english)?;
        Ok(())
    }

    /// Whether it is pasted moves that state neither their rule nor their board.
    #[wasm_bindgen(js_name = isPastedMoves)]
    pub fn is_pasted_moves(&self) -> bool {
        let is_silent = |line| Stated::in_line(line) == Ok(Stated::default());
        self.name.is_none()
            && self.format() == Format::Txt
            && String::from_utf8_lossy(&self.bytes).lines().all(is_silent)
    }

    /// How many games it has, damaged ones too.
    pub fn count(&self) -> Result<usize> {
        Ok(self.games()?.count())
    }

    /// Its first games, with the cause in the place of any that cannot be read.
    pub fn list(&self, most: usize) -> Result<Vec<Ts<Listed>>> {
        send_all(self.games()?.take(most).map(|game| match game {
            Ok(tree) => Listed::Game(tree.heading().into()),
            Err(error) => Listed::Fault(error.into()),
        }))
    }

    /// Some of its text that is not ASCII, by which the user can tell whether the encoding is right.
    pub fn sample(&self) -> Result<String> {
        for tree in self.games()?.flatten() {
            let names = Color::BOTH.into_iter().filter_map(|color| tree.player(color));
            let notes = tree.nodes().map(|id| tree.node(id)).flat_map(|node| {
                let labels = node.labels().map(|(_, text)| text);
                labels.chain([node.comment()]).map(str::to_owned)
            });
            if let Some(text) = notes.chain(names).chain(tree.event()).find(|text| !text.is_ascii()) {
                return Ok(text.chars().take(SAMPLE).collect());
            }
        }
        Ok(String::new())
    }
}

impl Source {
    /// The game of this `index`, and how many there are. Text that does not decode is refused, so that the
    /// user is asked for the encoding.
    pub fn pick(&self, index: usize) -> Result<(GameTree, usize)> {
        let (tree, count) = match self.games()?.pick(index) {
            Ok(picked) => (picked.tree, picked.count),
            // The damage may be to a later game.
            Err(error) => (self.games()?.nth(index).ok_or(error)??, self.count()?),
        };
        Ok((decoded(tree)?, count))
    }

    pub fn games(&self) -> Result<Reader<'_>> {
        if self.format() == Format::Db {
            let database = Database::from_bytes(&self.bytes, &self.read_options)?;
            if database.is_encoding_unknown() {
                return Err(ErrorKind::Undecodable.into());
            }
            return Ok(Reader::of_database(&database, self.read_options.rule));
        }
        Ok(match &self.name {
            Some(name) => Reader::new(&self.bytes[..], name, self.read_options)?,
            None => Reader::typed(&String::from_utf8_lossy(&self.bytes), self.read_options)?,
        })
    }

    pub fn format(&self) -> Format {
        // Telling one kind of text from another decodes all of it, and the start is enough here.
        let start = &self.bytes[..self.bytes.len().min(1 << 12)];
        Format::detect(start, self.name.as_deref().unwrap_or_default())
    }
}

pub fn decoded(tree: GameTree) -> Result<GameTree> {
    if tree.warnings().contains(&Warning::Undecodable) {
        return Err(ErrorKind::Undecodable.into());
    }
    Ok(tree)
}

/// A game that the browser has kept.
pub fn read_kept(sgf: &str) -> Result<GameTree> {
    Ok(Reader::new(sgf.as_bytes(), "", ReadOptions::default())?.pick(0)?.tree)
}

impl From<records::Heading> for Heading {
    fn from(heading: records::Heading) -> Self {
        Self {
            title: heading.title,
            players: heading.players,
            event: heading.event,
            date: heading.date,
            score_line: heading.outcome.map(score_line),
            moves: heading.moves,
        }
    }
}
