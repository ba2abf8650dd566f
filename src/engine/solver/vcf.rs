//! Series of fours (VCF): finding one that wins, and the replies that break it.
//!
//! The search has a VCF of its own, which is built for speed and may miss a win. This one is exact, since a proof
//! needs the whole series and a disproof must have tried every four.

use super::table::Fact;
use super::worker::Worker;
use crate::engine::eval::Kernels;
use crate::engine::threats::{Blocks, PointSet, Threat};
use crate::rules::Point;

/// Marks the facts that say that there is no VCF.
const NO_VCF: u64 = 0x243f_6a88_85a3_08d3;

/// The nodes of the first round of a search.
const FIRST_ROUND_NODES: u64 = 24;
/// The rounds before this one are too short to be worth a pause.
const FIRST_LONG_ROUND: u32 = 3;

pub(super) enum VcfResult {
    /// The fours, without the five that ends them.
    Found(Vec<Point>),
    None,
    /// There may be one that this search did not reach.
    Unknown,
    /// The worker stopped before the search had had its nodes.
    Stopped,
}

/// One search for a VCF.
struct VcfSearch {
    /// It tries no more fours once the worker has had this many nodes.
    last_node: u64,
    /// Whether it tries only fours in line with the one before, and no bare four that leads to nothing.
    is_narrow: bool,
    /// Whether it is long enough to be cut short by a pause.
    may_pause: bool,
    is_cut_short: bool,
    /// How often it has left a four out.
    omissions: u64,
    /// The winning fours, last first.
    series: Vec<Point>,
}

impl<K: Kernels> Worker<'_, K> {
    /// Looks for the attacker's VCF. The first `round` is short, and each later one has six
    /// times the nodes.
    pub fn vcf(&mut self, round: u32) -> VcfResult {
        debug_assert_eq!(self.position.mover(), self.attacker);
        let most_nodes = match self.paused_vcf.take() {
            Some((key, nodes_left)) if key == self.key() => nodes_left,
            _ => FIRST_ROUND_NODES.saturating_mul(6u64.saturating_pow(round)),
        };
        let last_node = self.nodes.saturating_add(most_nodes);
        let mut search = VcfSearch {
            last_node,
            is_narrow: round == 0,
            may_pause: round >= FIRST_LONG_ROUND,
            is_cut_short: false,
            omissions: 0,
            series: Vec::new(),
        };
        if self.search(&mut search, None) {
            search.series.reverse();
            VcfResult::Found(search.series)
        } else if search.is_cut_short {
            self.paused_vcf = Some((self.key(), last_node.saturating_sub(self.nodes)));
            VcfResult::Stopped
        } else if search.omissions == 0 {
            VcfResult::None
        } else {
            VcfResult::Unknown
        }
    }

    fn search(&mut self, search: &mut VcfSearch, last: Option<Point>) -> bool {
        let us = self.attacker;
        if self.position.has(us, Threat::Five) || self.moves_left < 2 {
            return self.position.has(us, Threat::Five) && self.moves_left > 0;
        } else if self.position.has(!us, Threat::Five) {
            return self
                .position
                .blocks()
                .into_iter()
                .flatten()
                .any(|block| self.try_four(search, block));
        }
        let key = self.key() ^ NO_VCF;
        let omissions = search.omissions;
        if !Threat::FOURS.iter().any(|&threat| self.position.has(us, threat)) || self.solved.get(key).is_some() {
            return false;
        }
        // In renju even a bare four wins if its block is forbidden.
        let must_prepare = search.is_narrow && !self.position.board().rule().has_fouls(!us);
        for in_line in [true, false] {
            for threat in Threat::FOURS {
                if !self.position.has(us, threat) {
                    continue;
                }
                let points = *self.position.points(us, threat);
                let is_near = |point| threat == Threat::OpenFour || last.is_none_or(|last| last.is_in_line_with(point));
                for point in points.iter().filter(|&point| is_near(point) == in_line) {
                    if !in_line && search.is_narrow {
                        search.omissions += 1;
                        return false;
                    }
                    let is_idle = must_prepare && threat == Threat::Four && !self.position.prepares_a_four(point);
                    if is_idle {
                        search.omissions += 1;
                    } else if self.try_four(search, point) {
                        return true;
                    }
                }
            }
        }
        if search.omissions == omissions {
            self.solved.set(key, Fact::Refuted);
        }
        false
    }

    fn try_four(&mut self, search: &mut VcfSearch, point: Point) -> bool {
        if !self.is_legal_four(point) {
            return false;
        }
        let is_spent = self.nodes >= search.last_node;
        if is_spent || self.stopped && (search.may_pause || !self.is_paused) {
            search.is_cut_short |= !is_spent;
            search.omissions += 1;
            return false;
        }
        let length = search.series.len();
        let wins = self.after(Some(point), |worker| {
            // Where caro has two blocks, the series follows the first.
            worker.blocks().is_some_and(|blocks| {
                blocks.into_iter().flatten().rev().all(|block| {
                    search.series.truncate(length);
                    worker.after(Some(block), |worker| worker.search(search, Some(point)))
                })
            })
        });
        if wins {
            search.series.push(point);
        } else {
            search.series.truncate(length);
        }
        wins
    }

    fn is_legal_four(&self, point: Point) -> bool {
        self.position.threats(point)[self.attacker].is_four() && self.position.is_legal(point)
    }

    /// The defender's blocks, if it faces a four and has no five of its own.
    pub fn blocks(&self) -> Option<Blocks> {
        let is_forced =
            self.position.has(self.attacker, Threat::Five) && !self.position.has(!self.attacker, Threat::Five);
        is_forced.then(|| self.position.blocks())
    }

    /// Whether the attacker wins by playing these fours until it can make five.
    pub fn wins_by(&mut self, series: &[Point]) -> bool {
        if self.position.has(self.attacker, Threat::Five) {
            return self.moves_left > 0;
        }
        let Some((&four, rest)) = series
            .split_first()
            .filter(|&(&four, _)| self.moves_left > 1 && self.is_legal_four(four))
        else {
            return false;
        };
        self.after(Some(four), |worker| {
            worker.blocks().is_some_and(|blocks| {
                blocks
                    .into_iter()
                    .flatten()
                    .all(|block| worker.after(Some(block), |worker| worker.wins_by(rest)))
            })
        })
    }

    /// The series without the fours that it does not need.
    pub fn trimmed(&mut self, mut series: Vec<Point>) -> Vec<Point> {
        for index in (0..series.len().saturating_sub(1)).rev() {
            let four = series.remove(index);
            if !self.wins_by(&series) {
                series.insert(index, four);
            }
        }
        series
    }

    /// The defender's moves that break a series which would win after a pass.
    ///
    /// In renju a far-off stone can change what is forbidden. Such a defence is missed here, and
    /// found when the proof is drawn up.
    pub fn defences_against(&mut self, series: &[Point]) -> Vec<Point> {
        let mut zone = self.position.fours(!self.attacker);
        self.after(None, |worker| worker.add_to_zone(series, &mut zone));
        let breaks = |&point: &Point| {
            self.position.is_legal(point)
                && (series.contains(&point) || !self.after(Some(point), |worker| worker.wins_by(series)))
        };
        zone.iter().filter(breaks).collect()
    }

    fn add_to_zone(&mut self, series: &[Point], zone: &mut PointSet) {
        let Some((&four, rest)) = series.split_first().filter(|&(&four, _)| self.is_legal_four(four)) else {
            return;
        };
        let attacker = self.attacker;
        let rule = self.position.board().rule();
        zone.insert(four);
        if rule.is_caro() {
            zone.extend(self.position.star(four));
        }
        self.after(Some(four), |worker| {
            for five in worker.position.points(attacker, Threat::Five).iter() {
                zone.insert(five);
                if rule.is_caro() || !worker.position.is_legal(five) {
                    zone.extend(worker.position.star(five));
                } else if !rest.is_empty() {
                    zone.extend(worker.position.supports(five, !attacker));
                }
            }
            for block in worker.blocks().into_iter().flatten().flatten() {
                worker.after(Some(block), |worker| worker.add_to_zone(rest, zone));
            }
        });
    }
}
