//! Drawing up the proof of a win that the search has found.
//!
//! The search looks only at the likely defences, and may forget what it has solved. This tries
//! every reply, and searches again where it must.

use std::collections::HashMap;

use super::graph::Cost;
use super::pns::{Dfpn, Status};
use super::table::Fact;
use super::vcf::VcfResult;
use crate::eval::Evaluator;
use crate::proof::{Attack, Reply};
use crate::rules::Point;
use crate::threats::Threat;

/// A proof that leads to more positions than this is given up.
const MOST_POSITIONS: usize = 400_000;
/// The most rounds of the search for the fours that beat most replies.
const ROUNDS: u32 = 7;

#[derive(Default)]
pub(super) struct Draft {
    /// Each after those that it leads to.
    pub attacks: Vec<Attack>,
    by_content: HashMap<Attack, usize>,
    by_position: HashMap<u64, usize>,
}

impl Draft {
    fn add(&mut self, attack: Attack) -> usize {
        *self.by_content.entry(attack).or_insert_with_key(|attack| {
            self.attacks.push(attack.clone());
            self.attacks.len() - 1
        })
    }
}

impl<E: Evaluator> Dfpn<'_, E> {
    /// The index of the attack that wins here. `None` if there is none, or the solver has stopped.
    pub fn prove(&mut self, draft: &mut Draft) -> Option<usize> {
        let key = self.worker.key();
        self.worker.stopped |= draft.by_position.len() > MOST_POSITIONS;
        while !draft.by_position.contains_key(&key) && !self.worker.stopped {
            let Status::Known(Fact::Won(point)) = self.attack(Cost::INFINITY, 1.0) else {
                break;
            };
            if let Some(index) = self.prove_move(point, draft) {
                draft.by_position.insert(key, index);
            } else if !self.worker.stopped {
                self.worker.solved.forget(key);
                self.graph.clear();
            }
        }
        draft.by_position.get(&key).copied()
    }

    pub fn prove_move(&mut self, point: Point, draft: &mut Draft) -> Option<usize> {
        if self.worker.position.threats(point)[self.worker.attacker] == Threat::Five {
            return Some(draft.add(Attack {
                point,
                replies: Vec::new(),
                otherwise: Vec::new(),
            }));
        }
        self.after_attack(point, |solver| {
            let attack = solver.beat_every_reply(point, draft);
            if attack.is_none() && !solver.worker.stopped {
                solver.worker.solved.set(solver.worker.key(), Fact::Refuted);
            }
            attack.map(|attack| draft.add(attack))
        })
    }

    fn beat_every_reply(&mut self, point: Point, draft: &mut Draft) -> Option<Attack> {
        let position = &self.worker.position;
        let all: Vec<Reply> = match self.worker.blocks() {
            Some(blocks) => blocks.into_iter().flatten().map(Some).collect(),
            None => [None]
                .into_iter()
                .chain(
                    position
                        .empty_points()
                        .iter()
                        .filter(|&point| position.is_legal(point))
                        .map(Some),
                )
                .collect(),
        };
        let otherwise = all.first().map(|&reply| self.series_after(reply)).unwrap_or_default();
        let mut replies = Vec::new();
        for reply in all {
            self.worker.play(reply);
            let answer = (!self.worker.wins_by(&otherwise)).then(|| self.prove(draft));
            self.worker.undo(reply);
            if let Some(answer) = answer {
                replies.push((reply, answer?));
            }
        }
        Some(Attack {
            point,
            replies,
            otherwise,
        })
    }

    /// A series of fours that wins after `reply`, or an empty one.
    fn series_after(&mut self, reply: Reply) -> Vec<Point> {
        // After a block there need be none, so only a threat's is looked for at length.
        let rounds = if reply.is_some() { 2 } else { ROUNDS };
        self.worker.after(reply, |worker| {
            match (0..rounds)
                .map(|round| worker.vcf(round))
                .find(|vcf| !matches!(vcf, VcfResult::Unknown))
            {
                Some(VcfResult::Found(series)) if worker.wins_by(&series) => worker.trimmed(series),
                _ => Vec::new(),
            }
        })
    }
}
