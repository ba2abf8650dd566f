//! Drawing up the proof of a win that the search has found.
//!
//! The search looks only at the likely defences, and may forget what it has solved. This tries
//! every reply, and searches again where it must.

use std::collections::HashMap;

use super::pns::{Dfpn, Status};
use super::table::Fact;
use super::vcf::VcfResult;
use crate::engine::eval::Evaluator;
use crate::engine::proof::{Attack, Proof, Reply};
use crate::engine::threats::Threat;
use crate::rules::{Game, Point};

/// A proof that leads to more positions than this is given up.
const MOST_POSITIONS: usize = 400_000;
/// The most rounds of the search for the fours that beat most replies.
const ROUNDS: u32 = 7;

#[derive(Default)]
pub(super) struct Draft {
    /// Each after those that it leads to.
    attacks: Vec<Attack>,
    by_content: HashMap<Attack, usize>,
    by_position: HashMap<u64, usize>,
    /// Whether only the likely defences against a threat are tried, which leaves the rest to the check.
    is_hasty: bool,
}

impl Draft {
    pub fn hasty() -> Self {
        Self {
            is_hasty: true,
            ..Self::default()
        }
    }

    fn add(&mut self, attack: Attack) -> usize {
        *self.by_content.entry(attack).or_insert_with_key(|attack| {
            self.attacks.push(attack.clone());
            self.attacks.len() - 1
        })
    }

    /// The attacks that `root` leads to, numbered from it in the order in which they are reached.
    pub fn to_proof(&self, game: &Game, root: usize) -> Proof {
        let mut attacks = vec![self.attacks[root].clone()];
        let mut numbers = vec![None; self.attacks.len()];
        let mut done = 0;
        while done < attacks.len() {
            let mut replies = std::mem::take(&mut attacks[done].replies);
            for (_, next) in &mut replies {
                *next = *numbers[*next].get_or_insert_with(|| {
                    attacks.push(self.attacks[*next].clone());
                    attacks.len() - 1
                });
            }
            attacks[done].replies = replies;
            done += 1;
        }
        Proof {
            game: game.clone(),
            attacks,
        }
    }
}

impl<E: Evaluator> Dfpn<'_, E> {
    /// The index of the attack that wins here. `None` if there is none, or the solver has stopped.
    pub async fn prove(&mut self, draft: &mut Draft) -> Option<usize> {
        let key = self.worker.key();
        self.worker.resume().await;
        self.worker.stopped |= draft.by_position.len() > MOST_POSITIONS;
        while !draft.by_position.contains_key(&key) && !self.worker.stopped {
            let Status::Known(Fact::Won(point)) = self.settle().await else {
                break;
            };
            if let Some(index) = self.prove_move(point, draft).await {
                draft.by_position.insert(key, index);
            } else if !self.worker.stopped {
                self.worker.solved.forget(key);
                self.graph.clear();
            }
        }
        draft.by_position.get(&key).copied()
    }

    pub async fn prove_move(&mut self, point: Point, draft: &mut Draft) -> Option<usize> {
        if self.worker.position.threats(point)[self.worker.attacker] == Threat::Five {
            return Some(draft.add(Attack {
                point,
                replies: Vec::new(),
                otherwise: Vec::new(),
            }));
        }
        let threat_before = self.play_attack(point);
        let attack = self.beat_every_reply(point, draft).await;
        if attack.is_none() && !self.worker.stopped {
            self.worker.solved.set(self.worker.key(), Fact::Refuted);
        }
        self.undo_attack(point, threat_before);
        attack.map(|attack| draft.add(attack))
    }

    async fn beat_every_reply(&mut self, point: Point, draft: &mut Draft) -> Option<Attack> {
        let blocks = self.worker.blocks();
        let otherwise = match blocks.map(|blocks| blocks.into_iter().flatten().next()) {
            Some(None) => Vec::new(),
            first_block => self.series_after(first_block.flatten()).await,
        };
        let all = if draft.is_hasty && blocks.is_none() && !otherwise.is_empty() {
            self.worker.defences_against(&otherwise).into_iter().map(Some).collect()
        } else {
            self.every_reply()
        };
        let mut replies = Vec::new();
        for reply in all {
            self.worker.play(reply);
            if self.worker.wins_by(&otherwise) {
                self.worker.undo(reply);
                self.worker.resume().await;
            } else {
                let answer = Box::pin(self.prove(draft)).await;
                self.worker.undo(reply);
                // The defender may not pass. A proof answers that too where it can, for rules that allow it.
                if answer.is_some() || reply.is_some() || self.worker.stopped {
                    replies.push((reply, answer?));
                }
            }
        }
        Some(Attack {
            point,
            replies,
            otherwise,
        })
    }

    /// The blocks of a four, or else a pass and every legal move.
    fn every_reply(&self) -> Vec<Reply> {
        if let Some(blocks) = self.worker.blocks() {
            return blocks.into_iter().flatten().map(Some).collect();
        }
        let position = &self.worker.position;
        let mut replies = vec![None];
        replies.extend(
            position
                .empty_points()
                .iter()
                .filter(|&point| position.is_legal(point))
                .map(Some),
        );
        replies
    }

    /// A series of fours that wins after `reply`, or an empty one.
    async fn series_after(&mut self, reply: Reply) -> Vec<Point> {
        // After a block there need be none, so only a threat's is looked for at length.
        let rounds = if reply.is_some() { 2 } else { ROUNDS };
        let worker = &mut self.worker;
        worker.play(reply);
        let mut round = 0;
        let series = loop {
            let result = worker.vcf(round);
            let has_paused = worker.resume().await;
            match result {
                VcfResult::Stopped if has_paused => {}
                VcfResult::Unknown if round + 1 < rounds => round += 1,
                VcfResult::Found(series) if worker.wins_by(&series) => break worker.trimmed(series),
                _ => break Vec::new(),
            }
        };
        worker.undo(reply);
        worker.resume().await;
        series
    }
}
