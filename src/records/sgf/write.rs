//! Writing SGF, as version 4 of its standard has it.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::names::AREAS;
use crate::records::decode::rule_named;
use crate::records::note::{Note, Verdict, escaped};
use crate::records::tree::{GameTree, NodeId};
use crate::rules::Point;

impl GameTree {
    /// The whole tree as SGF. Text that could not be decoded has replacement characters in it.
    #[must_use]
    pub fn to_sgf(&self) -> String {
        let (width, height) = (self.size.width(), self.size.height());
        let sides = if width == height {
            width.to_string()
        } else {
            format!("{width}:{height}")
        };
        let mut text = format!(
            "(;FF[4]GM[4]CA[UTF-8]AP[Fivefold:{}]SZ[{sides}]",
            env!("CARGO_PKG_VERSION")
        );
        let is_a_fork = |id| {
            self.parent(id)
                .is_some_and(|parent| self.children(parent).nth(1).is_some())
        };
        for id in self.nodes() {
            if id != Self::ROOT {
                text.push_str(if is_a_fork(id) { "\n(;" } else { "\n;" });
            }
            self.write_node(id, &mut text);
            // A leaf closes each variation that it is the end of.
            for id in self.ancestry(id).take_while(|_| self.children(id).next().is_none()) {
                text.extend(is_a_fork(id).then_some(')'));
                if self.next_sibling(id).is_some() {
                    break;
                }
            }
        }
        text + ")\n"
    }

    fn write_node(&self, id: NodeId, text: &mut String) {
        let node = self.node(id);
        if let Some(color) = node.step().color() {
            let _ = write!(
                text,
                "{}[{}]",
                ['B', 'W'][color],
                node.step().point().map(|point| self.letters(point)).unwrap_or_default()
            );
        }
        // No property may come twice in a node.
        let mut properties = BTreeMap::<&str, String>::new();
        let is_commented = !node.comment().is_empty();
        for note in &node.notes {
            let (name, value) = match note {
                Note::Comment(_) => continue,
                Note::Property(raw) => {
                    let (name, values) = raw.split_at(raw.find('[').unwrap_or(0));
                    (name, values.into())
                }
                Note::Label(point, label) => ("LB", format!("[{}:{}]", self.letters(*point), escaped(label))),
                Note::Area(filling, [low, high]) => {
                    let corners =
                        [Point::at(low.x(), high.y()), Point::at(high.x(), low.y())].map(|corner| self.letters(corner));
                    let name = AREAS.iter().find(|area| area.1 == *filling).map_or("", |area| area.0);
                    (name, format!("[{}]", corners[..=usize::from(low != high)].join(":")))
                }
                Note::Mark => ("HO", "[1]".into()),
                Note::Time(time) => (if is_commented { "MS" } else { "C" }, format!("[{}]", time.as_millis())),
                Note::Player(Some(color)) => ("PL", ["[B]", "[W]"][*color].into()),
                Note::Player(None) => ("PL", "[?]".into()),
                Note::Verdict(Verdict {
                    label,
                    value,
                    depth,
                    bound,
                }) => ("DB", format!("[{label}:{value}:{depth}:{bound}]")),
            };
            properties.entry(name).or_default().push_str(&value);
        }
        properties
            .entry("C")
            .and_modify(|times| *times = times.replace(']', "ms]"));
        properties.extend(is_commented.then(|| ("C", format!("[{}]", escaped(node.comment())))));
        if let Some(rule) = self.rule.filter(|_| id == Self::ROOT) {
            // The record's own word for the rule may say more, such as the opening rule.
            let name = match self
                .detail("RU")
                .filter(|own| !own.is_empty())
                .map(|own| (rule_named(&own), own))
            {
                Some((Some(named), own)) if named == rule => own,
                Some((None, own)) => format!("{rule}: {own}"),
                _ => rule.to_string(),
            };
            properties.insert("RU", format!("[{}]", escaped(&name)));
        }
        text.extend(properties.into_iter().flat_map(|(name, values)| [name.into(), values]));
    }

    fn letters(&self, point: Point) -> String {
        let point = self.size.flipped(point);
        [point.x(), point.y()]
            .into_iter()
            .map(|at| char::from(b'a' + at as u8))
            .collect()
    }
}
