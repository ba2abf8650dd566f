//! A proof as the variations of a record.

use std::collections::HashSet;

use super::tree::Proof;
use super::trial::Trial;
use crate::records::{DatabaseValue, GameTree, NodeId, Step};

impl Proof {
    /// Adds all of it below the node `at`, which must have its position, with the main line first and a
    /// verdict on each attack and each defence. A position that another order of moves has reached
    /// before is not followed again.
    pub fn add_to(&self, tree: &mut GameTree, at: NodeId) {
        tree.extend(at, self.game.mover(), self.main_line().into_iter().map(Some));
        let mut writer = Writer {
            proof: self,
            lengths: self.lengths(),
            tree,
            trial: Trial::new(&self.game),
            seen: HashSet::new(),
        };
        writer.add_attack(at, 0);
    }
}

struct Writer<'a> {
    proof: &'a Proof,
    lengths: Vec<usize>,
    tree: &'a mut GameTree,
    trial: Trial,
    seen: HashSet<Vec<u16>>,
}

impl Writer<'_> {
    fn add_attack(&mut self, at: NodeId, index: usize) {
        let attack = &self.proof.attacks[index];
        let attacker = self.trial.attacker;
        if !self.seen.insert(self.trial.added_stones()) {
            return;
        }
        if attack.replies.is_empty() {
            let line = self.proof.line_from(self.trial.clone(), index, &self.lengths);
            let rest = line[self.trial.line.len()..].iter().copied().map(Some);
            self.tree.extend(at, attacker, rest);
        }
        let attacked = self.tree.child_with(at, Step::Move(attacker, attack.point));
        let win = DatabaseValue::win(self.lengths[index] as u32 - 1);
        self.tree.node_mut(attacked).set_verdict(Some(win));
        self.trial.play(Some(attack.point));
        for &(reply, next) in &attack.replies {
            let Some(point) = reply else { continue };
            let defended = self.tree.child_with(attacked, Step::Move(!attacker, point));
            let loss = DatabaseValue::loss(self.lengths[next] as u32);
            self.tree.node_mut(defended).set_verdict(Some(loss));
            self.trial.play(reply);
            self.add_attack(defended, next);
            self.trial.undo();
        }
        self.trial.undo();
    }
}
