//! A file's text, and the parts of it that do not decode.

use super::encoding::Encoding;
use super::error::Place;
use super::format::Format;
use super::note::Note;
use super::spelling::{Text, decode_with_stand_ins, stood_for, without_stand_ins};
use super::tree::GameTree;
use super::warning::Warning;

/// How many bad texts get a warning of their own, and how many moves such a warning may list.
const MOST_NAMED: usize = 10;
const MOST_MOVES: usize = 1000;

/// The text with a line feed for each line end, and whether it has stand-ins for bad bytes.
pub(super) fn decode(mut bytes: Vec<u8>, encoding: Encoding) -> (String, bool) {
    if encoding.table == encoding_rs::UTF_8 {
        match String::from_utf8(bytes) {
            Ok(text) => return (tidy(text), false),
            Err(error) => bytes = error.into_bytes(),
        }
    }
    match encoding.decode(&bytes) {
        Some(text) => (tidy(text.into_owned()), false),
        None => (tidy(decode_with_stand_ins(&bytes, encoding)), true),
    }
}

/// Takes off a byte-order mark, and the mark with which DOS ends a file.
fn tidy(mut text: String) -> String {
    text.truncate(text.trim_end_matches(['\x1a', '\0']).len());
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    if !text.contains('\r') {
        return text;
    }
    if !text.contains('\n') {
        return text.replace('\r', "\n");
    }
    text.retain(|letter| letter != '\r');
    text
}

/// Gives each text that has stand-ins a face to show, and keeps them behind it.
pub(super) fn keep_bad_bytes(tree: &mut GameTree, source: (Format, Encoding)) {
    let notes = tree.noted_nodes_mut().iter_mut().flat_map(|node| &mut node.notes);
    for text in notes.filter_map(Note::text_mut) {
        if text.contains(|letter| stood_for(letter).is_some()) {
            *text = Text::spelt(without_stand_ins(text), text.to_string(), source);
        }
    }
}

/// Whether a game of a file with bad bytes has none of its own. In an unknown encoding, a text beyond ASCII may
/// decode by chance.
pub(super) fn is_unharmed(tree: &GameTree, is_encoding_known: bool) -> bool {
    let notes = tree.nodes().flat_map(|id| &tree.node(id).notes);
    let is_good = |text: &Text| text.is_ascii() || is_encoding_known && !text.contains(char::REPLACEMENT_CHARACTER);
    notes.filter_map(Note::text).all(is_good)
}

/// Adds warnings that say where the bad texts are.
pub(super) fn point_out_bad_texts(tree: &mut GameTree, encoding: Encoding) {
    let is_bad = |text: &&Text| text.contains(char::REPLACEMENT_CHARACTER);
    let mut warnings = Vec::new();
    let mut unnamed = 0;
    for id in tree.nodes() {
        let node = tree.node(id);
        for _ in node.notes.iter().filter_map(Note::text).filter(is_bad) {
            if warnings.len() == MOST_NAMED {
                unnamed += 1;
                continue;
            }
            let line = tree.ancestry(id).filter_map(|id| tree.node(id).step().point());
            let mut moves: Vec<_> = line.take(MOST_MOVES).collect();
            moves.reverse();
            let place = Place {
                line: (node.line > 0).then_some(node.line),
                ..Place::default()
            };
            warnings.push(Warning::BadText { encoding, place, moves });
        }
    }
    if unnamed > 0 {
        warnings.push(Warning::MoreBadTexts(unnamed));
    }
    tree.warnings.append(&mut warnings);
}
