//! The `.rif` of renju.net: XML with tables of players, rules and tournaments, and then the games.
//! It is read as a stream, since the real one is large.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{BufReader, Read, Take};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use quick_xml::events::{BytesStart, Event};

use super::details::{iso_date, rule_named};
use super::encoding::Encoding;
use super::error::{ErrorKind, RecordError, Result};
use super::format::Format;
use super::tree::GameTree;
use crate::rules::{Color, Error, Outcome, Rule, Size, parse_moves};
use crate::support::text::with_line_feeds;

/// The most bytes in one piece of XML and in all the tables, and the deepest nesting.
const LONGEST_PIECE: u64 = 1 << 20;
const LARGEST_TABLES: u64 = 128 << 20;
const DEEPEST: usize = 32;

type Attributes = HashMap<String, String>;
type Xml<R> = quick_xml::Reader<Take<BufReader<DecodeReaderBytes<R, Vec<u8>>>>>;

pub(super) struct RifParser<R> {
    xml: Xml<R>,
    /// The elements around the reader's place.
    open: Vec<String>,
    /// The items of the tables, by their kind and id, and the bytes that they take.
    items: HashMap<(String, String), Item>,
    table_bytes: u64,
    game: Game,
}

/// A player, a rule, an opening or a tournament.
struct Item {
    name: String,
    date: String,
}

#[derive(Default)]
struct Game {
    attributes: Attributes,
    moves: String,
    comment: String,
    /// The byte that it starts at.
    start: u64,
}

impl<R: Read> RifParser<R> {
    pub fn new(input: R, encoding: Encoding) -> Self {
        let mut decoder = DecodeReaderBytesBuilder::new();
        let text = decoder.encoding(Some(encoding.table)).bom_override(true).build(input);
        let mut xml = quick_xml::Reader::from_reader(BufReader::new(text).take(0));
        xml.config_mut().expand_empty_elements = true;
        Self {
            xml,
            open: Vec::new(),
            items: HashMap::new(),
            table_bytes: 0,
            game: Game::default(),
        }
    }

    pub fn advance(&mut self) -> Result<bool> {
        let mut buffer = Vec::new();
        loop {
            let place = self.xml.buffer_position();
            if let Some(is_a_game) = self.step(&mut buffer, place).map_err(|error| error.at_byte(place))? {
                return Ok(is_a_game);
            }
        }
    }

    /// Reads one piece of XML. True at the end of a game, and false at that of the file.
    fn step(&mut self, buffer: &mut Vec<u8>, place: u64) -> Result<Option<bool>> {
        buffer.clear();
        self.xml.get_mut().set_limit(LONGEST_PIECE);
        let event = self.xml.read_event_into(buffer);
        if self.xml.get_ref().limit() == 0 {
            return Err(ErrorKind::TooLarge(LONGEST_PIECE).into());
        }
        match event.map_err(damage)? {
            Event::Start(tag) => self.enter(&tag, place)?,
            Event::End(_) => return Ok((self.open.pop().as_deref() == Some("game")).then_some(true)),
            Event::Eof if self.open.is_empty() => return Ok(Some(false)),
            Event::Eof => return Err(ErrorKind::CutShort.into()),
            Event::Text(text) => self.add_text(&text.decode().map_err(damage)?)?,
            Event::CData(text) => self.add_text(&text.decode().map_err(damage)?)?,
            Event::GeneralRef(name) => self.add_text(&unescaped(&format!("&{};", name.decode().map_err(damage)?)))?,
            _ => {}
        }
        Ok(None)
    }

    fn enter(&mut self, tag: &BytesStart, place: u64) -> Result<()> {
        let kind = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
        if self.open.len() == DEEPEST || self.open.is_empty() && kind != "database" {
            return Err(ErrorKind::NotInFormat(Format::Rif).into());
        }
        let mut attributes = Attributes::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(damage)?;
            let value = unescaped(&String::from_utf8_lossy(&attribute.value));
            attributes.insert(String::from_utf8_lossy(attribute.key.as_ref()).into(), value);
        }
        if kind == "game" {
            self.game = Game {
                attributes,
                start: place,
                ..Game::default()
            };
        } else if ["player", "rule", "opening", "tournament"].contains(&kind.as_str()) {
            self.add_item(&kind, attributes)?;
        }
        self.open.push(kind);
        Ok(())
    }

    fn add_item(&mut self, kind: &str, mut attributes: Attributes) -> Result<()> {
        let Some(id) = attributes.remove("id") else {
            return Ok(());
        };
        let names: Vec<_> = ["name", "surname"]
            .iter()
            .filter_map(|key| attributes.remove(*key))
            .collect();
        let date = ["start", "year"].iter().find_map(|key| iso_date(attributes.get(*key)?));
        let item = Item {
            name: names.join(" "),
            date: date.unwrap_or_default(),
        };
        self.table_bytes += (256 + id.len() + item.name.len()) as u64;
        if self.table_bytes > LARGEST_TABLES {
            return Err(ErrorKind::TooLarge(LARGEST_TABLES).into());
        }
        self.items.insert((kind.into(), id), item);
        Ok(())
    }

    fn add_text(&mut self, piece: &str) -> Result<()> {
        let text = match &self.open[..] {
            [.., game, part] if game == "game" && part == "move" => &mut self.game.moves,
            [.., game, part] if game == "game" && part == "info" => &mut self.game.comment,
            _ => return Ok(()),
        };
        text.push_str(piece);
        if text.len() as u64 > LONGEST_PIECE {
            return Err(ErrorKind::TooLarge(LONGEST_PIECE).into());
        }
        Ok(())
    }

    pub fn build(&self) -> Result<GameTree> {
        let game = &self.game;
        let own = |key: &str| game.attributes.get(key).map_or("", String::as_str);
        let item = |kind: &str, key: &str| self.items.get(&(kind.into(), own(key).into()));
        let named = |kind, key| item(kind, key).map_or("", |item| &item.name);
        let rule = named("rule", "rule");
        let mut tree = GameTree::new(rule_named(rule), Size::default());
        let is_gomoku = rule.to_lowercase().contains("gomoku");
        tree.likely_rule = Some(if is_gomoku { Rule::Standard } else { Rule::Renju });
        let placed = |error| RecordError::from(error).at_byte(game.start);
        let moves = parse_moves(&game.moves).map_err(placed)?;
        if let Some(&point) = moves.iter().find(|&&point| !tree.size.contains(point)) {
            return Err(placed(Error::OffBoard(point)));
        }
        tree.add_line(moves.into_iter().map(Some));
        let details = [
            ("ID", own("id")),
            ("EV", named("tournament", "tournament")),
            ("DT", item("tournament", "tournament").map_or("", |item| &item.date)),
            ("RO", own("round")),
            ("RU", rule),
            ("ON", named("opening", "opening")),
            ("PB", named("player", "black")),
            ("PW", named("player", "white")),
            ("ALT", own("alt")),
            ("SWAP", own("swap")),
            ("BTIME", own("btime")),
            ("WTIME", own("wtime")),
        ];
        for (name, value) in details {
            tree.put_detail(name, value);
            tree.is_text_damaged |= value.contains(char::REPLACEMENT_CHARACTER);
        }
        tree.put_outcome(match own("bresult") {
            "1" | "1.0" => Some(Outcome::Win(Color::Black)),
            "0.5" => Some(Outcome::Draw),
            "0" | "0.0" => Some(Outcome::Win(Color::White)),
            _ => None,
        });
        tree.is_text_damaged |= game.comment.contains(char::REPLACEMENT_CHARACTER);
        tree.node_mut(GameTree::ROOT)
            .set_comment(with_line_feeds(&game.comment).trim());
        Ok(tree)
    }
}

fn damage(error: impl Display) -> ErrorKind {
    ErrorKind::Input(error.to_string())
}

/// An entity that XML does not know stays as it is.
fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.into(), Into::into)
}
