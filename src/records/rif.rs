//! The `.rif` of renju.net: XML with tables of players, rules and tournaments, and then the games.
//! It is read as a stream, since the real one is large.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::{BytesStart, Event};

use super::decode::{declared, rule_named};
use super::picker::Picker;
use super::tree::GameTree;
use crate::rules::{Rule, Size, parse_moves};
use crate::text::with_line_feeds;

/// The most bytes in one piece of XML and in all the tables, and the deepest nesting.
const LONGEST_PIECE: u64 = 1 << 20;
const LARGEST_TABLES: usize = 128 << 20;
const DEEPEST: usize = 32;

type Attributes = HashMap<String, String>;

#[derive(Default)]
struct Archive {
    /// The name of each item of the tables, by its kind and id, and the bytes that they take.
    names: HashMap<(String, String), String>,
    bytes: usize,
    /// The game being read, with its moves and its comment.
    game: Option<(Attributes, [String; 2])>,
}

pub(crate) fn read(mut input: impl BufRead, picker: &mut Picker) -> Result<()> {
    let head = input.fill_buf()?;
    let encoding = picker
        .hints
        .encoding
        .or_else(|| declared(&head[..head.len().min(100)], b"encoding="))
        .unwrap_or(encoding_rs::UTF_8);
    let text = DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding))
        .bom_override(true)
        .build(input);
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(text).take(0));
    reader.config_mut().expand_empty_elements = true;
    let (mut archive, mut open, mut buffer) = (Archive::default(), Vec::<String>::new(), Vec::new());
    loop {
        buffer.clear();
        reader.get_mut().set_limit(LONGEST_PIECE);
        let place = reader.buffer_position();
        let event = reader.read_event_into(&mut buffer);
        ensure!(
            reader.get_ref().limit() > 0,
            "at byte {place}: a piece of XML is longer than {LONGEST_PIECE} bytes"
        );
        let piece = match event.with_context(|| format!("at byte {place}"))? {
            Event::Start(tag) => {
                let name = String::from_utf8_lossy(tag.name().as_ref()).into_owned();
                ensure!(
                    open.len() < DEEPEST && (name == "database" || !open.is_empty()),
                    "it is not a database of renju.net"
                );
                archive.open(&name, &tag).with_context(|| format!("at byte {place}"))?;
                open.push(name);
                continue;
            }
            Event::End(_) => {
                if let Some((attributes, texts)) =
                    archive.game.take_if(|_| open.last().is_some_and(|name| name == "game"))
                {
                    picker.offer(|_| {
                        archive
                            .tree(&attributes, &texts)
                            .with_context(|| format!("the game at byte {place}"))
                    })?;
                }
                open.pop();
                continue;
            }
            Event::Eof => break,
            Event::Text(text) => text.decode()?.into_owned(),
            Event::CData(text) => text.decode()?.into_owned(),
            Event::GeneralRef(name) => unescaped(&format!("&{};", name.decode()?)),
            _ => continue,
        };
        let part = ["move", "info"]
            .iter()
            .position(|part| open.last().is_some_and(|name| name == part));
        if let Some(((_, texts), part)) = archive.game.as_mut().zip(part) {
            texts[part].push_str(&piece);
            ensure!(
                texts[part].len() as u64 <= LONGEST_PIECE,
                "at byte {place}: a game is longer than {LONGEST_PIECE} bytes"
            );
        }
    }
    ensure!(open.is_empty(), "the file ends inside its XML");
    Ok(())
}

/// An entity that XML does not know stays as it is.
fn unescaped(text: &str) -> String {
    quick_xml::escape::unescape(text).map_or_else(|_| text.into(), Into::into)
}

impl Archive {
    fn open(&mut self, kind: &str, tag: &BytesStart) -> Result<()> {
        let mut attributes = Attributes::new();
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute?;
            attributes.insert(
                String::from_utf8_lossy(attribute.key.as_ref()).into(),
                unescaped(&String::from_utf8_lossy(&attribute.value)),
            );
        }
        if kind == "game" {
            self.game = Some((attributes, Default::default()));
        } else if let Some(id) = attributes
            .remove("id")
            .filter(|_| ["player", "rule", "opening", "tournament"].contains(&kind))
        {
            let name = ["name", "surname"]
                .iter()
                .filter_map(|key| attributes.remove(*key))
                .collect::<Vec<_>>()
                .join(" ");
            self.bytes += 256 + id.len() + name.len();
            ensure!(
                self.bytes <= LARGEST_TABLES,
                "its tables take over {} MiB",
                LARGEST_TABLES >> 20
            );
            self.names.insert((kind.into(), id), name);
        }
        Ok(())
    }

    fn tree(&self, attributes: &Attributes, [moves, comment]: &[String; 2]) -> Result<GameTree> {
        let own = |key: &str| attributes.get(key).map_or("", String::as_str);
        let named = |kind: &str, key: &str| {
            self.names
                .get(&(kind.into(), own(key).into()))
                .map_or("", String::as_str)
        };
        let result = [("1", "B+"), ("0.5", "0"), ("0", "W+")]
            .into_iter()
            .find(|result| result.0 == own("bresult"))
            .map_or("", |result| result.1);
        let rule = named("rule", "rule");
        let mut tree = GameTree::new(rule_named(rule), Size::default());
        tree.likely_rule = Some(if rule.to_lowercase().contains("gomoku") {
            Rule::Standard
        } else {
            Rule::Renju
        });
        let moves = parse_moves(moves)?;
        ensure!(
            moves.iter().all(|&point| tree.size.contains(point)),
            "a move is off the board"
        );
        tree.add_line(moves.into_iter().map(Some));
        let details = [
            ("GN", own("id")),
            ("EV", named("tournament", "tournament")),
            ("RO", own("round")),
            ("RU", rule),
            ("ON", named("opening", "opening")),
            ("PB", named("player", "black")),
            ("PW", named("player", "white")),
            ("RE", result),
            ("ALT", own("alt")),
            ("SWAP", own("swap")),
            ("BTIME", own("btime")),
            ("WTIME", own("wtime")),
        ];
        tree.is_text_damaged = details
            .iter()
            .map(|detail| detail.1)
            .chain([comment.as_str()])
            .any(|text| text.contains(char::REPLACEMENT_CHARACTER));
        let root = tree.node_mut(GameTree::ROOT);
        for (name, value) in details {
            root.set_property(name, value);
        }
        root.set_comment(with_line_feeds(comment).trim());
        Ok(tree)
    }
}
