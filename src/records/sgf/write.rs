//! Writing SGF, as version 4 of its standard has it.

use std::collections::BTreeMap;

use super::names::{AREAS, letters, rectangle};
use super::read::time_in_comment;
use crate::records::details::rule_named;
use crate::records::encoding::Encoding;
use crate::records::error::Result;
use crate::records::format::Format;
use crate::records::node::Node;
use crate::records::note::{Note, escaped};
use crate::records::output::Output;
use crate::records::psq::STATUS;
use crate::records::tree::{GameTree, NodeId, Origin};
use crate::records::warning::{SetUpCause, Warning};
use crate::rules::{Error, Size};

/// The values of a node by their property, since none may come twice.
type Properties<'a> = BTreeMap<&'a str, Vec<u8>>;

impl GameTree {
    /// The whole tree as SGF, unchecked: text that could not be decoded has replacement characters in
    /// it. A [`Writer`](crate::records::Writer) refuses such a tree.
    ///
    /// # Panics
    /// If memory does not suffice for the text.
    #[must_use]
    pub fn to_sgf(&self) -> String {
        let mut output = Output::new(Format::Sgf, Encoding::UTF_8);
        output.is_a_file = false;
        write_tree(self, &mut output).expect("UTF-8 has every character");
        String::from_utf8(output.bytes).expect("no bad bytes are kept")
    }
}

pub fn write(tree: &GameTree, output: &mut Output) -> Result<()> {
    for node in tree.nodes().map(|id| tree.node(id)) {
        let mut points = node
            .step()
            .point()
            .into_iter()
            .chain(node.labels().map(|(point, _)| point));
        if let Some(point) = points.find(|&point| !tree.size.contains(point)) {
            return Err(Error::OffBoard(point).into());
        }
    }
    write_tree(tree, output)
}

fn write_tree(tree: &GameTree, output: &mut Output) -> Result<()> {
    let width = tree.size.width();
    let height = tree.size.height();
    let sides = if width == height {
        width.to_string()
    } else {
        format!("{width}:{height}")
    };
    let version = env!("CARGO_PKG_VERSION");
    output.push(format!(
        "(;FF[4]GM[4]CA[{}]AP[Fivefold:{version}]SZ[{sides}]",
        output.encoding
    ))?;
    let is_a_fork = |id| {
        tree.parent(id)
            .is_some_and(|parent| tree.children(parent).nth(1).is_some())
    };
    for id in tree.nodes() {
        if id != GameTree::ROOT {
            output.push(if is_a_fork(id) { "\n(;" } else { "\n;" })?;
        }
        write_node(tree, id, output)?;
        if tree.children(id).next().is_some() {
            continue;
        }
        // A leaf closes each variation that it is the end of.
        for id in tree.ancestry(id) {
            if is_a_fork(id) {
                output.push(")")?;
            }
            if tree.next_sibling(id).is_some() {
                break;
            }
        }
    }
    output.push(")\n")
}

fn write_node(tree: &GameTree, id: NodeId, output: &mut Output) -> Result<()> {
    let node = tree.node(id);
    if let Some(color) = node.step().color() {
        output.push(["B[", "W["][color])?;
        if let Some(point) = node.step().point() {
            output.push(letters(point, tree.size))?;
        }
        output.push("]")?;
    }
    let mut properties = properties_of(node, tree.size, output)?;
    if id == GameTree::ROOT {
        if let Some(name) = rule_name(tree) {
            properties.insert(
                "RU",
                output.encode(&name.into(), |name| format!("[{}]", escaped(name)))?,
            );
        }
        if needs_status(tree) {
            properties.entry(STATUS).or_insert(b"[0]".into());
        }
    }
    for (name, values) in properties {
        output.push(name)?;
        output.push(values)?;
    }
    Ok(())
}

fn properties_of<'a>(node: &'a Node, size: Size, output: &mut Output) -> Result<Properties<'a>> {
    let mut properties = Properties::new();
    let is_commented = !node.comment().is_empty();
    for note in &node.notes {
        let (name, mut value) = match note {
            Note::Comment(text) => ("C", output.encode(text, comment_value)?),
            Note::Label(point, text) => {
                let point = letters(*point, size);
                (
                    "LB",
                    output.encode(text, |text| format!("[{point}:{}]", escaped(text)))?,
                )
            }
            Note::Property(text) => {
                let name = text.split('[').next().unwrap_or_default();
                (name, output.encode(text, |text| text[name.len()..].into())?)
            }
            Note::Area(filling, corners) => {
                let name = AREAS.iter().find(|area| area.1 == *filling).map_or("", |area| area.0);
                (name, format!("[{}]", rectangle(*corners, size)).into())
            }
            Note::Mark => ("HO", "[1]".into()),
            Note::Time(time) if is_commented => ("MS", format!("[{}]", time.as_millis()).into()),
            Note::Time(time) => ("C", format!("[{}ms]", time.as_millis()).into()),
            Note::Player(color) => ("PL", ["[B]", "[W]"][*color].into()),
            Note::Verdict(verdict) => {
                let fields = [verdict.label.into(), verdict.value, verdict.depth, verdict.bound.into()];
                (
                    "DB",
                    format!("[{}]", fields.map(|field| field.to_string()).join(":")).into(),
                )
            }
        };
        properties.entry(name).or_default().append(&mut value);
    }
    Ok(properties)
}

/// An escape, which every reader drops, keeps a comment such as `250ms` from being taken for a time.
fn comment_value(text: &str) -> String {
    if time_in_comment(text).is_some() {
        format!("[{}]", text.replace('m', "\\m"))
    } else {
        format!("[{}]", escaped(text))
    }
}

/// What to write for the rule, unless the record's own word will do. That may say more, such as the
/// opening rule.
fn rule_name(tree: &GameTree) -> Option<String> {
    let rule = tree.known_rule()?;
    let Some(own) = tree.detail("RU").filter(|own| !own.is_empty()) else {
        return Some(rule.to_string());
    };
    match rule_named(&own) {
        Some(named) if named == rule => None,
        Some(_) => Some(rule.to_string()),
        None => Some(format!("{rule}: {own}")),
    }
}

/// Whether the main line is legal only as a tournament's game, which a status marks it as.
fn needs_status(tree: &GameTree) -> bool {
    let is_irregular = |warning: &Warning| {
        matches!(
            warning,
            Warning::IllegalLastMove(Error::Occupied(_)) | Warning::TakenAsSetUp(SetUpCause::Five)
        )
    };
    tree.origin == Origin::Tournament
        && tree
            .replay_main_line()
            .is_ok_and(|replay| replay.warnings().iter().any(is_irregular))
}
