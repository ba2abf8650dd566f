//! Telling the formats apart, and what each can hold.

use anyhow::{Result, ensure};

use super::decode::{Hints, declared};
use super::picker::Picker;
use super::tree::{GameTree, NodeId};
use super::{pasted, psq, renlib, sgf, small};
use crate::rules::Game;
use crate::text::with_line_feeds;

/// Why a record could not be read, or is no legal game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RecordError(String);

impl GameTree {
    /// The games in a file of SGF, `.psq`, `.lib` or `.sav`, or in pasted text. Text is UTF-8, unless
    /// the file declares another encoding.
    ///
    /// # Errors
    /// With the place and the cause, if the file is damaged.
    pub fn read(bytes: &[u8]) -> Result<Vec<Self>, RecordError> {
        let mut trees = Vec::new();
        let mut take = |tree| {
            trees.push(tree);
            Ok(())
        };
        read_each(bytes, "", &mut Picker::new(Hints::default(), None, &mut take))
            .map_err(|error| RecordError(format!("{error:#}")))?;
        Ok(trees)
    }

    /// The game at a node, under the tree's rule or else the first that allows it. The stones up to
    /// a pass or a change of the board become its set-up.
    ///
    /// # Errors
    /// If a move on the way is not legal.
    pub fn game_at(&self, id: NodeId) -> Result<Game, RecordError> {
        self.replay(id)
            .map(|replay| replay.game)
            .map_err(|error| RecordError(format!("{error:#}")))
    }
}

/// The content tells the format. The `extension` is needed only for those that have no header.
pub(crate) fn read_each(bytes: &[u8], extension: &str, picker: &mut Picker) -> Result<()> {
    let is_plain_text = || {
        // A .pos starts with the number of its moves, which may look like a blank.
        let is_counted = bytes
            .first()
            .is_some_and(|&count| count <= b' ' && usize::from(count) + 1 == bytes.len());
        !is_counted
            && bytes
                .iter()
                .all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace())
            || encoding_rs::Encoding::for_bom(bytes).is_some()
    };
    if renlib::has_header(bytes) || extension == "lib" {
        return picker.offer(|picker| renlib::read(bytes, &picker.hints));
    } else if extension == "pos" && !(is_plain_text() && bytes.iter().any(u8::is_ascii_digit)) {
        return picker.offer(|_| small::read_pos(bytes));
    }
    let (text, is_damaged) = picker.hints.decode(bytes, declared(bytes, b"CA["));
    let text = with_line_feeds(&text);
    picker.is_text_damaged = is_damaged;
    ensure!(!text.trim().is_empty(), "the file is empty");
    if psq::is_psq(&text) {
        picker.offer(|_| psq::read(&text))
    } else if extension == "rec" && !text.starts_with("(;") {
        picker.offer(|picker| psq::read_rec(&text, picker.blank()))
    } else if text
        .lines()
        .any(|line| line.split('#').next().is_some_and(|code| code.contains('(')) && !line.starts_with('['))
    {
        sgf::read(&text, picker)
    } else if small::is_sav(&text) {
        picker.offer(|_| small::read_sav(&text))
    } else {
        pasted::read(&text, picker)
    }
}
