//! The rule of a library. The format has no field for it, and is taken for renju. So a library with verdicts of
//! another rule names that in the last line of its first comment, as `# rule freestyle`.

use crate::records::note::Note;
use crate::records::pasted::Stated;
use crate::records::spelling::Text;
use crate::records::tree::GameTree;
use crate::rules::Rule;

/// The rule that a library of this tree names.
pub fn stated_rule(tree: &GameTree) -> Option<Rule> {
    tree.known_rule()
        .filter(|&rule| rule != Rule::Renju && tree.has_verdicts())
}

/// The first comment, with that line.
pub(super) fn with_rule(comment: Option<&Text>, rule: Rule) -> Text {
    let line = Text::from(line(rule));
    comment.map_or(line.clone(), |comment| comment.joined(&[line], "\n"))
}

/// Takes that line out of the first comment, and gives the tree its rule.
pub(super) fn read_rule(tree: &mut GameTree) {
    let comment = tree.node(GameTree::ROOT).comment();
    let (above, last) = comment.rsplit_once('\n').unwrap_or(("", comment));
    let Some(rule) = Rule::all().find(|&rule| rule != Rule::Renju && last == line(rule)) else {
        return;
    };
    let length = comment.len() - above.len();
    tree.node_mut(GameTree::ROOT).notes.retain_mut(|note| {
        let Note::Comment(text) = note else { return true };
        *text = text.shortened(length);
        !text.is_empty()
    });
    tree.rule = Some(rule);
}

fn line(rule: Rule) -> String {
    let stated = Stated {
        rule: Some(rule),
        size: None,
    };
    stated.to_string()
}
