//! RenLib's `.lib`: a tree of moves on 15 x 15, in pre-order, with rows counted from the top.
//!
//! A node is a byte for its point and a byte of flags, and then any extension, comment and board
//! text. A board text is shown on its node's point in the parent's position.

use anyhow::{Context, Result, ensure};

use super::decode::Hints;
use super::note::Note;
use super::tree::{GameTree, NodeId, Origin, Step};
use crate::rules::{Color, Point, Rule, Size};
use crate::text::with_line_feeds;

/// The largest file: over a hundred million positions.
pub(crate) const LARGEST_MIB: u64 = 256;

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER: usize = 20;
/// The oldest files have no header, and start with this point.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const OPENS_HERE: u8 = 0x04;
const IS_NO_MOVE: u8 = 0x02;
const HAS_EXTENSION: u8 = 0x01;
/// The private property of SGF that stands for [`OPENS_HERE`].
pub(super) const OPENING: &str = "OH";
/// Divides a comment's title from its longer part.
const DIVIDER: char = '\x08';

pub(super) fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

pub(crate) fn read(bytes: &[u8], hints: &Hints) -> Result<GameTree> {
    ensure!(
        has_header(bytes) || bytes.first() == Some(&CENTRE),
        "it is not a RenLib library"
    );
    let mut rest = if has_header(bytes) {
        bytes.get(HEADER..).context("its header is cut short")?
    } else {
        bytes
    };
    let mut tree = GameTree::new(None, Size::default());
    tree.likely_rule = Some(Rule::Renju);
    tree.origin = Origin::Library;
    tree.reserve(bytes.len() / 2);
    let (mut parent, mut forks, mut is_first) = (Some((GameTree::ROOT, Color::Black)), Vec::new(), true);
    // Real files end without their last flags, or with a stray byte.
    while let Some(&[place, flags]) = rest.split_off(..2) {
        let at = bytes.len() - rest.len() - 2;
        let (above, color) = parent.with_context(|| format!("it goes on after its tree, at byte {at}"))?;
        let (row, column) = (usize::from(place >> 4), usize::from(place & 15));
        ensure!(place == 0 || column > 0 && row < 15, "byte {at} is no point");
        let point = (place != 0).then(|| Point::at(column - 1, 14 - row));
        let [comment, label] = texts(&mut rest, flags)
            .with_context(|| format!("the node at byte {at} is cut short"))?
            .map(|bytes| {
                let (text, is_damaged) = hints.decode(&bytes, None);
                tree.is_text_damaged |= is_damaged;
                with_line_feeds(&text).replace(DIVIDER, "\n")
            });
        let comment = if flags & HAS_OLD_COMMENT == 0 {
            comment
        } else {
            comment.chars().map(swedish).collect()
        };
        if let Some(point) = point.filter(|_| !label.is_empty()) {
            tree.node_mut(above).add(Note::Label(point, label.into()));
        }
        let is_root = std::mem::take(&mut is_first) && point.is_none();
        let is_only_a_label = flags & (IS_NO_MOVE | IS_LEAF) == IS_NO_MOVE | IS_LEAF && comment.is_empty();
        let id = if is_root || is_only_a_label {
            above
        } else {
            tree.add_child(above, Step::of(color, point))
        };
        if !is_only_a_label || is_root {
            let node = tree.node_mut(id);
            node.set_comment(&comment);
            if flags & IS_MARKED != 0 {
                node.add(Note::Mark);
            }
            if flags & OPENS_HERE != 0 {
                node.set_property(OPENING, "1");
            }
        }
        forks.extend((flags & HAS_SIBLING != 0).then_some((above, color)));
        parent = if flags & IS_LEAF == 0 {
            Some((id, if is_root { color } else { !color }))
        } else {
            forks.pop()
        };
    }
    Ok(tree)
}

/// A node's comment and board text. `None` if they are cut short.
fn texts(rest: &mut &[u8], flags: u8) -> Option<[Vec<u8>; 2]> {
    let has_label = flags & HAS_EXTENSION != 0 && rest.split_off(..2)?[1] & 1 != 0;
    // A string is padded to an even length.
    let mut string = |is_last: fn(&u8) -> bool| {
        let last = rest.iter().position(is_last)?;
        Some(rest.split_off(..last + 2 - last % 2)?[..=last].to_vec())
    };
    let ends_in_zero = |mut bytes: Vec<u8>| bytes.pop().map(|_| bytes);
    let comment = match flags {
        _ if flags & HAS_OLD_COMMENT != 0 => string(|byte| !byte.is_ascii())?
            .iter()
            .map(|byte| byte & 0x7f)
            .collect(),
        _ if flags & HAS_COMMENT != 0 => ends_in_zero(string(|&byte| byte == 0)?)?,
        _ => Vec::new(),
    };
    Some([
        comment,
        if has_label {
            ends_in_zero(string(|&byte| byte == 0)?)?
        } else {
            Vec::new()
        },
    ])
}

/// Old comments are in the Swedish variant of ASCII.
fn swedish(letter: char) -> char {
    "}{|][\\"
        .chars()
        .zip("åäöÅÄÖ".chars())
        .find(|pair| pair.0 == letter)
        .map_or(letter, |pair| pair.1)
}

/// Writes version 3.4, with its text in UTF-8. The tree's moves must alternate from Black's.
pub(crate) fn write(tree: &GameTree) -> Result<Vec<u8>> {
    ensure!(tree.size == Size::default(), "a .lib holds only games on 15x15");
    let mut bytes = [MAGIC, &[3, 4], &[0xff; 10]].concat();
    // What is still to be written, last first.
    let mut pending = vec![Entry {
        id: Some(GameTree::ROOT),
        point: None,
        label: String::new(),
        has_sibling: false,
        depth: 0,
    }];
    while let Some(Entry {
        id,
        point,
        label,
        has_sibling,
        depth,
    }) = pending.pop()
    {
        let children = id
            .map(|id| entries_below(tree, id, depth + 1))
            .transpose()?
            .unwrap_or_default();
        let node = id.map(|id| tree.node(id));
        let comment = node.map_or("", |node| node.comment());
        let flags = [
            (HAS_SIBLING, has_sibling),
            (IS_LEAF, children.is_empty()),
            (IS_MARKED, node.is_some_and(|node| node.notes.contains(&Note::Mark))),
            (HAS_COMMENT, !comment.is_empty()),
            (OPENS_HERE, node.is_some_and(|node| node.property(OPENING).is_some())),
            (IS_NO_MOVE, id.is_none()),
            (HAS_EXTENSION, !label.is_empty()),
        ];
        bytes.push(point.map_or(0, |point| (16 * (14 - point.y()) + point.x() + 1) as u8));
        bytes.push(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0).sum());
        bytes.extend(if label.is_empty() { &[][..] } else { &[0, 1] });
        let comment = comment
            .replace(DIVIDER, " ")
            .replacen('\n', &DIVIDER.to_string(), 1)
            .replace('\n', "\r\n");
        for text in [comment, label].into_iter().filter(|text| !text.is_empty()) {
            bytes.extend(
                text.replace('\0', " ")
                    .bytes()
                    .chain([0, 0].into_iter().skip(text.len() % 2)),
            );
        }
        pending.extend(children.into_iter().rev());
    }
    Ok(bytes)
}

struct Entry {
    /// `None` if it only holds a board text.
    id: Option<NodeId>,
    point: Option<Point>,
    label: String,
    has_sibling: bool,
    /// The number of moves up to and with its own.
    depth: usize,
}

fn entries_below(tree: &GameTree, id: NodeId, depth: usize) -> Result<Vec<Entry>> {
    let mut labels: std::collections::BTreeMap<_, _> = tree
        .node(id)
        .labels()
        .map(|(point, text)| (point.index(), text))
        .collect();
    let (mut entries, mut children) = (Vec::new(), tree.children(id).collect::<Vec<_>>());
    children.reverse();
    while let Some(child) = children.pop() {
        let node = tree.node(child);
        let Some(color) = node.step().color() else {
            // A node without a move has no place here, so its children move up.
            children.extend(tree.children(child).collect::<Vec<_>>().into_iter().rev());
            continue;
        };
        ensure!(
            color == Color::BOTH[(depth + 1) % 2],
            "a .lib cannot hold a move out of turn"
        );
        let point = node.step().point();
        ensure!(
            point.is_none_or(|point| tree.size.contains(point)),
            "a .lib cannot hold a move off the board"
        );
        let tag = node.notes.iter().find_map(|note| {
            if let Note::Verdict(verdict) = note {
                Some(verdict.board_text(depth))
            } else {
                None
            }
        });
        let label = point
            .and_then(|point| labels.remove(&point.index()))
            .map(String::from)
            .or(tag)
            .unwrap_or_default();
        entries.push(Entry {
            id: Some(child),
            point,
            label,
            has_sibling: true,
            depth,
        });
    }
    let holder = |(index, text): (usize, &str)| Entry {
        id: None,
        point: Some(Point::from_index(index)),
        label: text.into(),
        has_sibling: true,
        depth,
    };
    entries.extend(
        labels
            .into_iter()
            .map(holder)
            .filter(|entry| entry.point.is_some_and(|point| tree.size.contains(point))),
    );
    if let Some(last) = entries.last_mut() {
        last.has_sibling = false;
    }
    Ok(entries)
}
