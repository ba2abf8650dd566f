//! Reading a library.

use std::collections::HashMap;

use super::layout::{
    CENTRE, DIVIDER, HAS_COMMENT, HAS_EXTENSION, HAS_OLD_COMMENT, HAS_SIBLING, HEADER, IS_LEAF, IS_MARKED, IS_NO_MOVE,
    NO_MOVE, OPENING, OPENS_HERE, has_header,
};
use super::rule::read_rule;
use crate::records::encoding::Encoding;
use crate::records::error::{ErrorKind, Expected, RecordError, Result};
use crate::records::format::Format;
use crate::records::node::Step;
use crate::records::note::Note;
use crate::records::spelling::{Text, decode_with_stand_ins, stand_in, without_stand_ins};
use crate::records::tree::{GameTree, NodeId, Origin};
use crate::records::warning::Warning;
use crate::rules::{Color, Point, Rule, Size};
use crate::support::text::with_line_feeds;

/// A node as the file has it.
struct RawNode<'a> {
    place: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

pub fn read(bytes: &[u8], encoding: Encoding) -> Result<GameTree> {
    let body = if has_header(bytes) {
        bytes.get(HEADER..).ok_or(ErrorKind::CutShort)?
    } else if bytes.first() == Some(&CENTRE) {
        bytes
    } else {
        return Err(ErrorKind::NotInFormat(Format::Lib).into());
    };
    let mut tree = GameTree::new(None, Size::default());
    tree.likely_rule = Some(Rule::Renju);
    tree.origin = Origin::Library;
    make_room(&mut tree, body)?;
    let mut builder = Builder {
        tree,
        encoding,
        parent: Some((GameTree::ROOT, Color::Black)),
        forks: Vec::new(),
        known: HashMap::new(),
    };
    let mut rest = body;
    let mut has_a_whole_line = false;
    // Real files end with a stray byte.
    while rest.len() >= 2 {
        let at = (bytes.len() - rest.len()) as u64;
        let is_first = rest.len() == body.len();
        let node = next_node(&mut rest).ok_or_else(|| RecordError::from(ErrorKind::CutShort).at_byte(at))?;
        builder.add(&node, is_first).map_err(|error| error.at_byte(at))?;
        has_a_whole_line |= node.flags & IS_LEAF != 0;
    }
    // RenLib saves one line without the flag of its end.
    if builder.parent.is_some() && (has_a_whole_line || !builder.forks.is_empty()) {
        builder.tree.warnings.push(Warning::CutShort);
    }
    read_rule(&mut builder.tree);
    Ok(builder.tree)
}

/// Reserves exactly what the tree will hold, since growing by doubling would waste memory on a large library.
fn make_room(tree: &mut GameTree, mut body: &[u8]) -> Result<()> {
    let mut nodes = 0;
    let mut noted = 0;
    while let Some(node) = next_node(&mut body) {
        nodes += 1;
        noted += usize::from(node.flags & (OPENS_HERE | IS_NO_MOVE) != 0);
        noted += usize::from(!node.comment.is_empty()) + usize::from(!node.label.is_empty());
    }
    tree.reserve(nodes, noted.min(nodes))
}

/// `None` if it is cut short.
fn next_node<'a>(rest: &mut &'a [u8]) -> Option<RawNode<'a>> {
    let &[place, flags] = rest.split_off(..2)? else {
        return None;
    };
    let has_label = flags & HAS_EXTENSION != 0 && rest.split_off(..2)?[1] & 1 != 0;
    let comment = if flags & HAS_OLD_COMMENT != 0 {
        next_string(rest, |byte| !byte.is_ascii())?
    } else if flags & HAS_COMMENT != 0 {
        next_text(rest)?
    } else {
        &[]
    };
    let label = if has_label { next_text(rest)? } else { &[] };
    Some(RawNode {
        place,
        flags,
        comment,
        label,
    })
}

/// The bytes up to and with the last one. They are padded to an even length.
fn next_string<'a>(rest: &mut &'a [u8], is_last: fn(&u8) -> bool) -> Option<&'a [u8]> {
    let last = rest.iter().position(is_last)?;
    Some(&rest.split_off(..last + 2 - last % 2)?[..=last])
}

/// The bytes before a zero.
fn next_text<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    next_string(rest, |&byte| byte == 0)?.strip_suffix(&[0])
}

/// Texts of up to this many bytes, such as `W25`, come again and again.
const SHORT: usize = 4;
const MOST_KNOWN: usize = 1 << 16;

struct Builder<'a> {
    tree: GameTree,
    encoding: Encoding,
    /// The parent of the next node, and who moves there. `None` once the tree is complete.
    parent: Option<(NodeId, Color)>,
    /// The parents that have more children to come.
    forks: Vec<(NodeId, Color)>,
    known: HashMap<&'a [u8], Text>,
}

impl<'a> Builder<'a> {
    fn add(&mut self, node: &RawNode<'a>, is_first: bool) -> Result<()> {
        let (parent, color) = self.parent.ok_or(ErrorKind::SecondGame(Format::Lib))?;
        let point = point_of(node.place)?;
        if let Some(point) = point.filter(|_| !node.label.is_empty()) {
            let label = self.text(node.label);
            self.tree.node_mut(parent).add(Note::Label(point, label));
        }
        let has = |flag: u8| node.flags & flag != 0;
        let is_only_a_label =
            has(IS_NO_MOVE) && has(IS_LEAF) && !has(IS_MARKED | OPENS_HERE) && node.comment.is_empty();
        let mut below = (parent, color);
        if is_first && point.is_none() {
            self.add_notes(parent, node);
        } else if !is_only_a_label {
            let id = self.tree.add_child(parent, Step::of(color, point));
            self.add_notes(id, node);
            below = (id, !color);
        }
        if has(HAS_SIBLING) {
            self.forks.push((parent, color));
        }
        self.parent = if has(IS_LEAF) { self.forks.pop() } else { Some(below) };
        Ok(())
    }

    fn add_notes(&mut self, id: NodeId, node: &RawNode<'a>) {
        if node.flags & HAS_OLD_COMMENT != 0 {
            let text: String = node.comment.iter().map(|&byte| swedish(byte & 0x7f)).collect();
            self.tree.node_mut(id).set_comment(&with_plain_lines(&text));
        } else if !node.comment.is_empty() {
            let comment = self.text(node.comment);
            self.tree.node_mut(id).add(Note::Comment(comment));
        }
        if node.flags & IS_MARKED != 0 {
            self.tree.mark(id);
        }
        if node.flags & OPENS_HERE != 0 {
            self.tree.node_mut(id).set_property(OPENING, "1");
        }
        if node.flags & IS_NO_MOVE != 0 && id != GameTree::ROOT {
            self.tree.node_mut(id).set_property(NO_MOVE, "1");
        }
    }

    fn text(&mut self, bytes: &'a [u8]) -> Text {
        if bytes.len() > SHORT {
            return self.decode(bytes);
        }
        if let Some(text) = self.known.get(bytes) {
            return text.clone();
        }
        let text = self.decode(bytes);
        if self.known.len() < MOST_KNOWN {
            self.known.insert(bytes, text.clone());
        }
        text
    }

    fn decode(&mut self, bytes: &[u8]) -> Text {
        let shown = match self.encoding.decode(bytes) {
            Some(text) if self.encoding.encode(&text).is_ok_and(|again| again == bytes) => {
                return with_plain_lines(&text).into();
            }
            // Some characters have two codes, or one that is read and never written.
            Some(text) => text.into_owned(),
            None => {
                self.tree.is_text_damaged = true;
                without_stand_ins(&decode_with_stand_ins(bytes, self.encoding))
            }
        };
        let kept = |&byte: &u8| if byte.is_ascii() { byte.into() } else { stand_in(byte) };
        let original = with_plain_lines(&bytes.iter().map(kept).collect::<String>());
        Text::spelt(with_plain_lines(&shown), original, (Format::Lib, self.encoding))
    }
}

/// `None` for a pass or the root.
fn point_of(place: u8) -> Result<Option<Point>> {
    match (usize::from(place >> 4), usize::from(place & 15)) {
        (0, 0) => Ok(None),
        (row @ ..15, column @ 1..) => Ok(Some(Point::at(column - 1, 14 - row))),
        _ => Err(RecordError::unexpected(
            &format!("{place:#04x}"),
            Expected::Point(Format::Lib),
        )),
    }
}

fn with_plain_lines(text: &str) -> String {
    with_line_feeds(text).replace(DIVIDER, "\n")
}

/// Old comments are in the Swedish variant of ASCII.
fn swedish(byte: u8) -> char {
    match byte {
        b'}' => 'å',
        b'{' => 'ä',
        b'|' => 'ö',
        b']' => 'Å',
        b'[' => 'Ä',
        b'\\' => 'Ö',
        _ => byte.into(),
    }
}
