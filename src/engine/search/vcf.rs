//! Wins by continuous fours (VCF), in which every answer of the defender is forced.
//!
//! This search is built for speed and may miss a win. The solver has an exact one of its own.

use std::collections::HashSet;

use super::make_move::play;
use super::tt::Entry;
use super::{Score, Tables};
use crate::engine::eval::Kernels;
use crate::engine::threats::{Key, Position, StaticResult, Threat};
use crate::rules::Point;
use crate::support::slices::{Poller, UNWATCHED};

const NODES_BETWEEN_POLLS: u64 = 1024;

/// Which fours the attacker tries.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scope {
    /// Those in line with its last four that also build a second line, or prepare another four.
    /// Cheap enough for each leaf.
    Building,
    /// Those in line with its last four.
    Connected,
    All,
}

/// Whether the search finds the mover's win at its horizon, and so has no need of the value.
#[cfg(feature = "train")]
pub(crate) fn is_won_at_horizon(position: &mut Position) -> bool {
    let nodes = super::Params::of(position.board().rule()).horizon_nodes as u64;
    Vcf::new(crate::engine::eval::simd::Portable, None, Scope::Building, nodes)
        .run(position)
        .is_some()
}

pub(super) struct Vcf<'a, K> {
    kernels: K,
    tables: Option<&'a Tables<'a>>,
    scope: Scope,
    most_nodes: u64,
    /// The count of nodes at which it next polls, or ends.
    next_check: u64,
    pub poll: Poller<'a>,
    pub nodes: u64,
    /// Fours can be played in many orders; the wider scopes remember where that led nowhere.
    failed: Option<HashSet<Key>>,
}

impl<'a, K: Kernels> Vcf<'a, K> {
    pub fn new(kernels: K, tables: Option<&'a Tables<'a>>, scope: Scope, most_nodes: u64) -> Self {
        Self {
            kernels,
            tables,
            scope,
            most_nodes,
            next_check: most_nodes.min(NODES_BETWEEN_POLLS),
            poll: UNWATCHED,
            nodes: 0,
            failed: (scope != Scope::Building).then(HashSet::new),
        }
    }

    /// Polls unless its nodes are spent, which it returns.
    fn is_spent(&mut self) -> bool {
        if self.nodes >= self.most_nodes {
            return true;
        }
        (self.poll)(self.nodes);
        self.next_check = self.most_nodes.min(self.nodes + NODES_BETWEEN_POLLS);
        false
    }

    /// The mover's win, if it finds one. The winning moves are left in the tables, if it has any.
    pub fn run(&mut self, position: &mut Position) -> Option<Score> {
        self.try_fours(position, None)
    }

    fn attack(&mut self, position: &mut Position, last: Point) -> Option<Score> {
        match position.static_result() {
            StaticResult::Win { plies, .. } => Some(Score::win_in(position.steps().len() + plies)),
            StaticResult::Draw => None,
            // The defender's block made a four: we go on only if blocking that makes one too.
            StaticResult::Forced(blocks) => blocks.into_iter().flatten().find_map(|block| {
                position.threats(block)[position.mover()]
                    .is_four()
                    .then(|| self.try_four(position, block))?
            }),
            StaticResult::Open => {
                if self
                    .failed
                    .as_mut()
                    .is_some_and(|failed| !failed.insert(position.key()))
                {
                    return None;
                }
                let win = self.try_fours(position, Some(last));
                if let (Some(_), Some(failed)) = (win, &mut self.failed) {
                    failed.remove(&position.key());
                }
                win
            }
        }
    }

    fn try_fours(&mut self, position: &mut Position, last: Option<Point>) -> Option<Score> {
        let us = position.mover();
        // In renju even a bare four wins if its block is forbidden.
        let may_trap = position.board().rule().has_fouls(!us)
            && [Threat::DoubleThree, Threat::Foul, Threat::SuspectFour]
                .iter()
                .any(|&t| position.has(!us, t));
        let passes: &[bool] = if self.scope == Scope::All {
            &[true, false]
        } else {
            &[true]
        };
        for &connected in passes {
            for threat in Threat::FOURS {
                if !position.has(us, threat) {
                    continue;
                }
                let must_prepare = threat == Threat::Four && self.scope == Scope::Building && !may_trap;
                let points = *position.points(us, threat);
                for point in points
                    .iter()
                    .filter(|&p| last.is_none_or(|last| last.is_in_line_with(p)) == connected)
                {
                    if must_prepare && !position.prepares_a_four(point) {
                        continue;
                    }
                    if let Some(win) = self.try_four(position, point) {
                        return Some(win);
                    }
                }
            }
        }
        None
    }

    fn try_four(&mut self, position: &mut Position, point: Point) -> Option<Score> {
        if self.nodes >= self.next_check && self.is_spent() || !position.is_legal(point) {
            return None;
        }
        let key = position.key();
        let ply = position.steps().len();
        self.nodes += 1;
        play(self.kernels, position, point);
        let win = self.defend(position, point);
        position.undo();
        let score = win?;
        if let Some(Tables { tt, wins }) = self.tables {
            tt.store(key, ply, Entry::win(point, score, 0));
            wins.record(key, ply, point, score);
        }
        win
    }

    /// The attacker's slowest win against the blocks of `four`, if it wins against them all.
    fn defend(&mut self, position: &mut Position, four: Point) -> Option<Score> {
        let StaticResult::Forced(blocks) = position.static_result() else {
            return None;
        };
        let unblocked = Score::win_in(position.steps().len() + 2);
        blocks.into_iter().flatten().try_fold(unblocked, |slowest, block| {
            self.nodes += 1;
            play(self.kernels, position, block);
            let win = self.attack(position, four);
            position.undo();
            Some(slowest.min(win?))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::eval::simd::Portable;
    use crate::rules::testing::diagram;
    use crate::rules::{Color, Rule};

    #[test]
    fn the_horizon_tries_a_bare_four_only_if_it_prepares_another() {
        let rows = ".
            .
            O X X X * .
            . . O
            . . . . * X X X O";
        let (game, fours) = diagram(Rule::Freestyle, Color::Black, &format!("{rows}\n. . . . X"));
        let mut position = Position::new(&game);
        let all = position.fours(Color::Black);
        let preparing: Vec<_> = all.iter().filter(|&p| position.prepares_a_four(p)).collect();
        assert_eq!(preparing, fours);
        let mut vcf = Vcf::new(Portable, None, Scope::Building, 50);
        assert_eq!(vcf.run(&mut position), Some(Score::win_in(7)));

        let mut position = Position::new(&diagram(Rule::Freestyle, Color::Black, rows).0);
        let mut vcf = Vcf::new(Portable, None, Scope::Building, 50);
        assert_eq!((vcf.run(&mut position), vcf.nodes), (None, 0));
    }
}
