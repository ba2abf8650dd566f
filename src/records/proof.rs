//! A proof as the variations and verdicts of a record.

use super::{DatabaseValue, GameTree, NodeId, Source};
use crate::engine::proof::Proof;
use crate::rules::Point;

impl Proof {
    /// Adds all of it below the node `at`, which must have its position, with the main line first and a
    /// verdict on each attack and each defence. A position that another order of moves has reached
    /// before is not followed again.
    pub fn add_to(&self, tree: &mut GameTree, at: NodeId) {
        tree.extend(at, self.game.mover(), self.main_line().into_iter().map(Some));
        let attacker = self.game.mover();
        self.for_each_line(|line| {
            tree.extend(at, attacker, line);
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
        self.for_each_attack(|mut line, point, length| {
            visit(&line, DatabaseValue::loss(length).with_source(Source::Proof));
            line.push(point);
            visit(&line, DatabaseValue::win(length - 1).with_source(Source::Proof));
        });
    }
}
