//! Visiting each position of a proof once.

use std::collections::HashSet;

use super::tree::Proof;
use super::trial::Trial;
use crate::rules::Point;

impl Proof {
    /// Calls `visit` with the moves to each position of the attacker's. Where no reply is listed there, the
    /// moves go on to the five.
    pub(crate) fn for_each_line(&self, mut visit: impl FnMut(Vec<Option<Point>>)) {
        let lengths = self.lengths();
        self.walk(&mut |trial, index| {
            if self.attacks[index].replies.is_empty() {
                visit(
                    self.line_from(trial.clone(), index, &lengths)
                        .into_iter()
                        .map(Some)
                        .collect(),
                );
            } else {
                visit(trial.line.clone());
            }
        });
    }

    /// Calls `visit` with the moves to each position of the attacker's, its attack there, and the length of the win.
    pub(crate) fn for_each_attack(&self, mut visit: impl FnMut(Vec<Point>, Point, u32)) {
        let lengths = self.lengths();
        self.walk(&mut |trial, index| {
            let line = trial.line.iter().flatten().copied().collect();
            visit(line, self.attacks[index].point, lengths[index] as u32);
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
