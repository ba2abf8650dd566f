//! What each format has no place for.

use super::format::Format::{self, Db, Lib, Pos, Psq, Sav, Sgf, Txt};
use super::note::Note;
use super::tree::{GameTree, NodeId, Origin};
use super::warning::Omission;
use super::{pasted, psq, renlib};
use crate::rules::Size;

impl Format {
    /// What of the tree a file of this format would leave out.
    #[must_use]
    #[doc(hidden)]
    pub fn omissions(self, tree: &GameTree) -> Vec<Omission> {
        let mut omissions = Vec::new();
        if self == Sgf {
            return omissions;
        }
        let mut needs = |omission, formats: &[Self]| {
            if !formats.contains(&self) && !omissions.contains(&omission) {
                omissions.push(omission);
            }
        };
        if tree.known_rule().is_some_and(|rule| rule != self.usual_rule())
            && !(self == Lib && renlib::stated_rule(tree).is_some())
        {
            needs(Omission::Rule, &[Psq, Db]);
        }
        if self == Txt && tree.size != Size::default() && !pasted::needs_size(tree) {
            needs(Omission::Size, &[]);
        }
        if matches!(self, Pos | Sav | Txt) && impossible_last_move(tree).is_some() {
            needs(Omission::ImpossibleMove, &[]);
        }
        for id in tree.nodes() {
            if tree.next_sibling(id).is_some() {
                needs(Omission::Variations, &[Lib, Db]);
            }
            let node = tree.node(id);
            let is_between_moves = node.step().color().is_none() && id != GameTree::ROOT;
            for note in &node.notes {
                if let Some((omission, formats)) = self.place_for(note, is_between_moves) {
                    needs(omission, formats);
                }
            }
        }
        omissions
    }

    /// What a note counts as, and the formats besides SGF that hold it.
    fn place_for(self, note: &Note, is_between_moves: bool) -> Option<(Omission, &'static [Self])> {
        let is_named = |names: &[&str]| names.iter().any(|name| note.raw_value(name).is_some());
        Some(match note {
            Note::Comment(_) | Note::Label(..) | Note::Mark if is_between_moves => (Omission::NotesBetweenMoves, &[]),
            Note::Comment(_) => (Omission::Comments, &[Lib, Db]),
            Note::Label(..) => (Omission::BoardTexts, &[Lib, Db]),
            Note::Mark => (Omission::Marks, &[Lib]),
            Note::Area(..) if !note.changes_stones() => (Omission::Shapes, &[]),
            // A set-up cannot be left out: it is refused.
            Note::Area(..) | Note::Player(_) => return None,
            Note::Time(_) => (Omission::Times, &[Psq]),
            Note::Verdict(_) if self == Lib => (Omission::VerdictValues, &[]),
            Note::Verdict(_) => (Omission::Verdicts, &[Db]),
            _ if is_named(&["PB", "PW", psq::STATUS, psq::REPORT]) => (Omission::Names, &[Psq]),
            _ if is_named(&["RE"]) => (Omission::Result, &[Psq]),
            _ if is_named(&[renlib::OPENING, renlib::NO_MOVE]) => (Omission::Marks, &[Lib]),
            _ if is_named(&["RU"]) => return None,
            Note::Property(_) => (Omission::Details, &[]),
        })
    }
}

/// The end of a tournament's game that was lost by a move on a taken point.
pub(super) fn impossible_last_move(tree: &GameTree) -> Option<NodeId> {
    if tree.origin != Origin::Tournament {
        return None;
    }
    let last = tree.main_line().last()?;
    let point = tree.node(last).step().point()?;
    let mut earlier = tree.ancestry(last).skip(1);
    earlier
        .any(|id| tree.node(id).step().point() == Some(point))
        .then_some(last)
}
