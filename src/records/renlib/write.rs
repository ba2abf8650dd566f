//! Writing a library, as version 3.4.

use std::collections::{BTreeMap, VecDeque};

use super::layout::{
    DIVIDER, HAS_COMMENT, HAS_EXTENSION, HAS_SIBLING, IS_LEAF, IS_MARKED, IS_NO_MOVE, MAGIC, NO_MOVE, OPENING,
    OPENS_HERE,
};
use super::rule::{stated_rule, with_rule};
use crate::records::database_value::{DatabaseValue, Source, Verdict};
use crate::records::error::{ErrorKind, Result};
use crate::records::format::Format;
use crate::records::node::Node;
use crate::records::note::Note;
use crate::records::output::Output;
use crate::records::spelling::Text;
use crate::records::tree::{GameTree, NodeId};
use crate::rules::{Color, Error, Point, Rule, Size};

/// A node of the file.
struct OutputNode {
    /// `None` if it only holds a board text.
    id: Option<NodeId>,
    point: Option<Point>,
    label: Option<Text>,
    has_sibling: bool,
    /// The number of moves up to and with its own.
    depth: usize,
}

/// The tree's moves must alternate from Black's.
pub fn write(tree: &GameTree, output: &mut Output) -> Result<()> {
    if tree.size != Size::default() {
        return Err(ErrorKind::NoOtherBoard(Format::Lib).into());
    }
    if output.encoding.is_utf_16() {
        return Err(ErrorKind::UnfitEncoding(Format::Lib, output.encoding).into());
    }
    output.push([MAGIC, &[3, 4], &[0xff; 10]].concat())?;
    // The first entry takes it.
    let mut rule = stated_rule(tree);
    // What is still to be written, last first.
    let mut pending = vec![OutputNode {
        id: Some(GameTree::ROOT),
        point: None,
        label: None,
        has_sibling: false,
        depth: 0,
    }];
    while let Some(entry) = pending.pop() {
        let start = pending.len();
        if let Some(id) = entry.id {
            add_entries_below(tree, id, entry.depth + 1, &mut pending)?;
        }
        pending[start..].reverse();
        if let Some(last) = pending.get_mut(start) {
            last.has_sibling = false;
        }
        let node = entry.id.map(|id| tree.node(id));
        write_entry(&entry, node, rule.take(), pending.len() == start, output)?;
    }
    Ok(())
}

fn write_entry(
    entry: &OutputNode,
    node: Option<&Node>,
    rule: Option<Rule>,
    is_leaf: bool,
    output: &mut Output,
) -> Result<()> {
    let comment = node.and_then(Node::comment_text);
    let stated = rule.map(|rule| with_rule(comment, rule));
    let comment = stated.as_ref().or(comment);
    let has = |name| node.is_some_and(|node| node.property(name).is_some());
    let flags = [
        (HAS_SIBLING, entry.has_sibling),
        (IS_LEAF, is_leaf),
        (IS_MARKED, node.is_some_and(Node::is_marked)),
        (HAS_COMMENT, comment.is_some()),
        (OPENS_HERE, has(OPENING)),
        (IS_NO_MOVE, node.is_none() || has(NO_MOVE)),
        (HAS_EXTENSION, entry.label.is_some()),
    ];
    let place = entry.point.map_or(0, |point| 16 * (14 - point.y()) + point.x() + 1);
    output.push([place as u8, flags.iter().filter(|flag| flag.1).map(|flag| flag.0).sum()])?;
    if entry.label.is_some() {
        output.push([0, 1])?;
    }
    if let Some(comment) = comment {
        write_text(comment, output, |text| match text.split_once('\n') {
            Some((title, rest)) => format!("{title}{DIVIDER}{}", rest.replace('\n', "\r\n")),
            None => text.into(),
        })?;
    }
    if let Some(label) = &entry.label {
        write_text(label, output, str::to_owned)?;
    }
    Ok(())
}

/// A text ends in a zero, or in two if that makes its length even.
fn write_text(text: &Text, output: &mut Output, form: impl Fn(&str) -> String) -> Result<()> {
    let mut bytes = output.encode(text, |text| form(&text.replace(['\0', DIVIDER], " ")))?;
    bytes.resize((bytes.len() + 2) & !1, 0);
    output.push(bytes)
}

fn add_entries_below(tree: &GameTree, id: NodeId, depth: usize, entries: &mut Vec<OutputNode>) -> Result<()> {
    let mut labels = BTreeMap::<usize, VecDeque<&Text>>::new();
    for note in &tree.node(id).notes {
        if let Note::Label(point, text) = note
            && tree.size.contains(*point)
            && !text.is_empty()
        {
            labels.entry(point.index()).or_default().push_back(text);
        }
    }
    let mut add = |id, point, label| {
        entries.push(OutputNode {
            id,
            point,
            label,
            has_sibling: true,
            depth,
        });
    };
    let mut children: VecDeque<_> = tree.children(id).collect();
    while let Some(child) = children.pop_front() {
        let node = tree.node(child);
        let Some(color) = node.step().color() else {
            // A node without a move has no place here, so its children move up.
            let below: Vec<_> = tree.children(child).collect();
            below.into_iter().rev().for_each(|id| children.push_front(id));
            continue;
        };
        if color != Color::BOTH[(depth + 1) % 2] {
            return Err(ErrorKind::NoMoveOutOfTurn(Format::Lib).into());
        }
        let point = node.step().point();
        if let Some(point) = point.filter(|&point| !tree.size.contains(point)) {
            return Err(Error::OffBoard(point).into());
        }
        let label = point.and_then(|point| labels.get_mut(&point.index())?.pop_front());
        add(Some(child), point, board_text(label, node.verdict(), depth));
    }
    for (index, texts) in labels {
        for text in texts {
            add(None, Some(Point::from_index(index)), Some(text.clone()));
        }
    }
    Ok(())
}

/// The one text of the move of this `number`, from its `label` and its `value`. A win or a loss stands beside the
/// label, as in `W25/A`. Any other value is shown only in the place of no label, or of an older chance.
fn board_text(label: Option<&Text>, value: Option<DatabaseValue>, number: usize) -> Option<Text> {
    let tag = value.map(|value| (value, value.board_text(number)));
    let Some((value, tag)) = tag.filter(|(_, tag)| !tag.is_empty()) else {
        return label.cloned();
    };
    let is_a_chance = |text: &str| {
        text.strip_suffix('%')
            .is_some_and(|number| number.parse::<u8>().is_ok())
    };
    let Some(label) = label.filter(|label| !is_a_chance(label)) else {
        return Some(tag.into());
    };
    let verdict_of = |text: &str| DatabaseValue::of_board_text(text, number).and_then(DatabaseValue::verdict);
    let is_decided = matches!(value.verdict(), Some(Verdict::Win | Verdict::Loss));
    // The first verdict of a text counts, so a claim goes behind one that is there.
    let goes_behind = verdict_of(label).is_some() && value.source() == Some(Source::Claim);
    let shown = if goes_behind { usize::MAX } else { 1 };
    if !is_decided
        || label
            .split('/')
            .take(shown)
            .any(|part| verdict_of(part) == value.verdict())
    {
        Some(label.clone())
    } else if goes_behind {
        Some(label.joined(&[tag.into()], "/"))
    } else {
        Some(Text::from(tag).joined(std::slice::from_ref(label), "/"))
    }
}
