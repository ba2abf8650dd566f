//! Putting a tree under another rule. A verdict belongs to the rule that it was found under.

use super::database_value::{DatabaseValue, Verdict};
use super::node::Node;
use super::note::Note;
use super::tree::{GameTree, Origin};
use super::warning::{Warning, tell};
use crate::rules::Rule;

impl DatabaseValue {
    /// Whether it is a person's mark, which holds under any rule, and no result or score.
    pub(crate) fn is_a_mark(self) -> bool {
        matches!(
            self.verdict(),
            Some(Verdict::Play | Verdict::Banned | Verdict::Other(_))
        )
    }
}

/// Whether a part of a board text gives a result or a score, as `W25` does. Outside a library, a lone `W` or `L`
/// is only a letter.
pub(crate) fn is_a_verdict(part: &str, is_in_a_library: bool) -> bool {
    (is_in_a_library || part.len() > 1) && DatabaseValue::of_board_text(part, 0).is_some()
}

impl Node {
    /// Removes its verdicts and scores, also from its board texts, and says whether it had any.
    pub(crate) fn drop_verdicts(&mut self, is_in_a_library: bool) -> bool {
        let mut has_dropped = false;
        if self.verdict().is_some_and(|value| !value.is_a_mark()) {
            self.set_verdict(None);
            has_dropped = true;
        }
        let labels: Vec<_> = self.labels().map(|(point, text)| (point, text.to_owned())).collect();
        for (point, text) in labels {
            let parts = text.split('/').filter(|part| !is_a_verdict(part, is_in_a_library));
            let rest = parts.collect::<Vec<_>>().join("/");
            if rest != text {
                self.set_label(point, &rest);
                has_dropped = true;
            }
        }
        has_dropped
    }
}

impl GameTree {
    /// Puts it under this rule. If it has stated another, its verdicts and scores go, and a warning tells of that.
    pub fn set_rule(&mut self, rule: Rule) {
        let Some(former) = self.rule.replace(rule).filter(|&former| former != rule) else {
            return;
        };
        let is_in_a_library = self.origin == Origin::Library;
        let mut has_dropped = false;
        for node in self.noted_nodes_mut() {
            has_dropped |= node.drop_verdicts(is_in_a_library);
        }
        if has_dropped {
            tell(&mut self.warnings, Warning::VerdictsOfAnotherRule(former));
        }
    }

    /// A copy under this rule, if it has verdicts and states another.
    pub(crate) fn copy_under(&self, rule: Rule) -> Option<Self> {
        let is_foreign = self.rule.is_some_and(|own| own != rule) && self.has_verdicts();
        let mut copy = is_foreign.then(|| self.clone())?;
        copy.set_rule(rule);
        Some(copy)
    }

    /// Whether it has verdicts or scores, also as board texts.
    #[must_use]
    #[doc(hidden)]
    pub fn has_verdicts(&self) -> bool {
        let is_one = |note: &Note| match note {
            Note::Verdict(value) => !value.is_a_mark(),
            Note::Label(_, text) => text
                .split('/')
                .any(|part| is_a_verdict(part, self.origin == Origin::Library)),
            _ => false,
        };
        self.nodes().any(|id| self.node(id).notes.iter().any(is_one))
    }
}
