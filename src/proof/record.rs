//! A proof as the variations and verdicts of a record.

use std::collections::HashSet;

use super::tree::Proof;
use super::trial::Trial;
use crate::records::{DatabaseValue, GameTree, NodeId, Source};
use crate::rules::Point;

impl Proof {
    /// Adds all of it below the node `at`, which must have its position, with the main line first and a
    /// verdict on each attack and each defence. A position that another order of moves has reached
    /// before is not followed again.
    pub fn add_to(&self, tree: &mut GameTree, at: NodeId) {
        tree.extend(at, self.game.mover(), self.main_line().into_iter().map(Some));
        let attacker = self.game.mover();
        let lengths = self.lengths();
        self.walk(&mut |trial, index| {
            if self.attacks[index].replies.is_empty() {
                let line = self.line_from(trial.clone(), index, &lengths);
                tree.extend(at, attacker, line.into_iter().map(Some));
            } else {
                tree.extend(at, attacker, trial.line.iter().copied());
            }
        });
        self.for_each_verdict(|line, value| {
            if !line.is_empty() {
                let (id, _) = tree.extend(at, attacker, line.iter().copied().map(Some));
                tree.node_mut(id).set_verdict(Some(value));
            }
        });
    }

    /// Calls `visit` with the moves to each position that it proves, and the value of that position.
    pub(crate) fn for_each_verdict(&self, mut visit: impl FnMut(&[Point], DatabaseValue)) {
        let lengths = self.lengths();
        self.walk(&mut |trial, index| {
            let mut line: Vec<_> = trial.line.iter().flatten().copied().collect();
            let length = lengths[index] as u32;
            visit(&line, DatabaseValue::loss(length).with_source(Source::Proof));
            line.push(self.attacks[index].point);
            visit(&line, DatabaseValue::win(length - 1).with_source(Source::Proof));
        });
    }

    /// Calls `visit` once with each position of the attacker's, and the index of its attack there.
    fn walk(&self, visit: &mut dyn FnMut(&Trial, usize)) {
        self.walk_from(&mut Trial::new(&self.game), 0, &mut HashSet::new(), visit);
    }

    fn walk_from(
        &self,
        trial: &mut Trial,
        index: usize,
        seen: &mut HashSet<Vec<u16>>,
        visit: &mut dyn FnMut(&Trial, usize),
    ) {
        if !seen.insert(trial.added_stones()) {
            return;
        }
        visit(trial, index);
        let attack = &self.attacks[index];
        if trial.board.wins(attack.point, trial.attacker) {
            return;
        }
        trial.play(Some(attack.point));
        // A file may list more, but the check has followed only these.
        for point in trial.defences() {
            if let Some(&(reply, next)) = attack.replies.iter().find(|listed| listed.0 == Some(point)) {
                trial.play(reply);
                self.walk_from(trial, next, seen, visit);
                trial.undo();
            }
        }
        trial.undo();
    }
}
