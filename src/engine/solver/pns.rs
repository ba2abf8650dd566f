//! Proof-number search, depth first with thresholds (df-pn).
//!
//! The attacker's cost is that of its cheapest move, and the defender's is the sum over its moves.
//! The network supplies the costs of the leaves. There are no disproof numbers: the defence that
//! looks hardest to beat is tried first, being the likeliest to hold.

use super::graph::{Cost, Edge, Graph};
use super::method::Method;
use super::moves::Guide;
use super::table::Fact;
use super::vcf::VcfResult;
use super::worker::Worker;
use crate::engine::eval::Evaluator;
use crate::engine::threats::{StaticResult, Threat};
use crate::rules::Point;

/// Costs stop growing here, well short of overflow.
const DEAREST: Cost = 1e100;
/// The factor by which a move gets dearer each time that a search finds no threat in it, and once it
/// is known to have none.
const DOUBTFUL_THREAT: Cost = 300.0;
const QUIET_MOVE: Cost = 1e6;
/// Going on this far past the second best move saves much going to and fro: df-pn's 1 + epsilon.
const PERSISTENCE: Cost = 1.6;

#[derive(Clone, Copy)]
pub(super) enum Status {
    Known(Fact),
    Open(Cost),
    /// No cost has been revised on the way back, so the same call finds the place where it stopped.
    Stopped,
}

const REFUTED: Status = Status::Known(Fact::Refuted);

pub(super) struct Dfpn<'a, E: Evaluator> {
    pub worker: Worker<'a, E::Kernels>,
    pub guide: Guide<E>,
    pub graph: Graph,
    /// The attacker's last move that was not a forced block.
    pub last_threat: Option<Point>,
}

impl<E: Evaluator> Dfpn<'_, E> {
    /// Runs a `search`, and runs it again after each pause that cuts it short.
    pub async fn in_slices(&mut self, search: impl Fn(&mut Self) -> Status) -> Status {
        loop {
            let status = search(self);
            let has_paused = self.worker.resume().await;
            if !has_paused || !matches!(status, Status::Stopped) {
                return status;
            }
        }
    }

    /// Works on the attacker's position until it is solved, or the solver stops.
    pub async fn settle(&mut self) -> Status {
        self.in_slices(|solver| solver.attack(Cost::INFINITY, 1.0)).await
    }

    /// Works on the attacker's position (an OR node) until it is solved or costs more than `threshold`.
    /// `estimate` is what it was thought to cost.
    fn attack(&mut self, threshold: Cost, estimate: Cost) -> Status {
        debug_assert_eq!(self.worker.position.mover(), self.worker.attacker);
        let key = self.worker.key();
        if let Some(fact) = self.worker.solved.get(key) {
            return Status::Known(fact);
        }
        let status = match self.graph.take(key).map_or_else(|| self.open_attack(estimate), Ok) {
            Ok(mut edges) => {
                let status = self.try_attacks(&mut edges, threshold);
                self.keep(key, status, edges)
            }
            Err(fact) => self.keep(key, Status::Known(fact), Vec::new()),
        };
        if let (Status::Known(Fact::Won(point)), Some(threat), false) = (status, self.last_threat, self.is_in_check()) {
            self.guide.killers[threat.index()] = Some(point);
        }
        status
    }

    /// Works on the defender's position (an AND node), which has had `visits` before, until it is solved or costs
    /// more than `threshold`.
    pub fn defend(&mut self, threshold: Cost, estimate: Cost, visits: u16) -> Status {
        debug_assert_ne!(self.worker.position.mover(), self.worker.attacker);
        let key = self.worker.key();
        if let Some(fact) = self.worker.solved.get(key) {
            return Status::Known(fact);
        }
        match self
            .graph
            .take(key)
            .map_or_else(|| self.open_defence(estimate, visits), Ok)
        {
            Ok(mut edges) => {
                let status = self.try_defences(&mut edges, threshold);
                self.keep(key, status, edges)
            }
            Err(status @ (Status::Open(_) | Status::Stopped)) => status,
            Err(status) => self.keep(key, status, Vec::new()),
        }
    }

    fn keep(&mut self, key: u64, status: Status, edges: Vec<Edge>) -> Status {
        debug_assert_eq!(key, self.worker.key(), "every move below a node is undone");
        match status {
            Status::Known(fact) => self.worker.solved.set(key, fact),
            Status::Open(_) | Status::Stopped => self.graph.put(key, edges),
        }
        status
    }

    /// Whether the attacker faces a four.
    fn is_in_check(&self) -> bool {
        self.worker.position.has(!self.worker.attacker, Threat::Five)
    }

    /// The first edges of a new position of the attacker's, unless it is solved by a VCF or a count of moves.
    fn open_attack(&mut self, estimate: Cost) -> Result<Vec<Edge>, Fact> {
        let worker = &mut self.worker;
        match worker.vcf(0) {
            VcfResult::Found(series) => {
                let five = || worker.position.points(worker.attacker, Threat::Five).iter().next();
                return Err(series.first().copied().or_else(five).map_or(Fact::Refuted, Fact::Won));
            }
            VcfResult::None if worker.method == Method::Fours => return Err(Fact::Refuted),
            _ if worker.moves_left < 2 => return Err(Fact::Refuted),
            _ => {}
        }
        if self.is_in_check() {
            return Ok(forced(self.worker.position.blocks().into_iter().flatten(), estimate));
        }
        let mut edges = Vec::new();
        self.guide
            .list_attacks(&self.worker.position, self.worker.method, self.last_threat, &mut edges);
        Ok(edges)
    }

    /// The first edges of a new position of the defender's. Whether the last move was a threat may take several
    /// visits to find out, each dearer than the one before.
    fn open_defence(&mut self, estimate: Cost, visits: u16) -> Result<Vec<Edge>, Status> {
        let worker = &mut self.worker;
        if worker.moves_left == 0 {
            return Err(REFUTED);
        } else if let Some(blocks) = worker.blocks() {
            return Ok(forced(blocks.into_iter().flatten(), estimate));
        } else if worker.method == Method::Fours || worker.position.static_result() != StaticResult::Open {
            return Err(REFUTED);
        }
        // Most threats are an open three or a four-three, whose defences need no search.
        let position = &worker.position;
        if let Some(defences) = position
            .defences()
            .filter(|defences| defences.plies <= 2 * worker.moves_left)
        {
            let legal = defences.points.iter().filter(|&point| position.is_legal(point));
            return Ok(self.guide.list_defences(position, legal.collect()));
        }
        let later = |factor: Cost| Err(Status::Open(estimate * factor));
        match worker.after(None, |worker| worker.vcf(visits.into())) {
            VcfResult::Found(series) => {
                let series = worker.after(None, |worker| worker.trimmed(series));
                let defences = worker.defences_against(&series);
                Ok(self.guide.list_defences(&worker.position, defences))
            }
            VcfResult::Stopped => Err(Status::Stopped),
            VcfResult::Unknown => later(DOUBTFUL_THREAT),
            VcfResult::None if worker.method == Method::Threats => Err(REFUTED),
            VcfResult::None if estimate < QUIET_MOVE => later(QUIET_MOVE),
            VcfResult::None => {
                let position = &worker.position;
                let empty = position.empty_points();
                // A full board is a draw, but a defender with only forbidden points left has lost.
                if empty.is_empty() {
                    return Err(REFUTED);
                }
                let legal = empty.iter().filter(|&point| position.is_legal(point)).collect();
                Ok(self.guide.list_defences(position, legal))
            }
        }
    }

    fn try_attacks(&mut self, edges: &mut Vec<Edge>, threshold: Cost) -> Status {
        loop {
            let mut best = 0;
            let mut cost = Cost::INFINITY;
            let mut second = Cost::INFINITY;
            for (index, edge) in edges.iter().enumerate() {
                second = second.min(cost.max(edge.cost));
                if edge.cost < cost {
                    best = index;
                    cost = edge.cost;
                }
            }
            if cost.is_infinite() {
                return REFUTED;
            } else if cost > threshold {
                return Status::Open(cost);
            } else if self.worker.stopped {
                return Status::Stopped;
            }
            let Edge {
                step, weight, visits, ..
            } = edges[best];
            let Some(point) = step else {
                edges.swap_remove(best);
                self.guide
                    .list_attacks(&self.worker.position, self.worker.method, self.last_threat, edges);
                continue;
            };
            let limit = threshold.min(second * PERSISTENCE);
            let weight = Cost::from(weight);
            let threat_before = self.play_attack(point);
            let status = self.defend(limit / weight, cost / weight, visits);
            self.undo_attack(point, threat_before);
            match status {
                Status::Known(Fact::Won(_)) => return Status::Known(Fact::Won(point)),
                Status::Known(Fact::Refuted) => edges[best].cost = Cost::INFINITY,
                Status::Open(new) => edges[best].revise(new * weight),
                Status::Stopped => return Status::Stopped,
            }
        }
    }

    fn try_defences(&mut self, edges: &mut Vec<Edge>, threshold: Cost) -> Status {
        loop {
            let cost: Cost = edges.iter().map(|edge| edge.cost).sum();
            let Some(hardest) = (0..edges.len()).max_by_key(|&index| edges[index].cost.to_bits()) else {
                return Status::Known(Fact::Won(Point::default()));
            };
            if cost > threshold {
                return Status::Open(cost);
            } else if self.worker.stopped {
                return Status::Stopped;
            }
            let Edge { step, cost: own, .. } = edges[hardest];
            self.worker.play(step);
            let status = self.attack(own + (threshold - cost), own);
            self.worker.undo(step);
            match status {
                Status::Known(Fact::Won(_)) => drop(edges.swap_remove(hardest)),
                Status::Known(Fact::Refuted) => return REFUTED,
                Status::Open(new) => edges[hardest].revise(new),
                Status::Stopped => return Status::Stopped,
            }
        }
    }

    /// Plays the attacker's move, and returns its last threat before that.
    pub fn play_attack(&mut self, point: Point) -> Option<Point> {
        let threat_before = self.last_threat;
        if !self.is_in_check() {
            self.last_threat = Some(point);
        }
        self.worker.play(Some(point));
        threat_before
    }

    pub fn undo_attack(&mut self, point: Point, threat_before: Option<Point>) {
        self.worker.undo(Some(point));
        self.last_threat = threat_before;
    }
}

impl Edge {
    /// After the first visit a cost only rises, so that rounding cannot make the search stand still.
    fn revise(&mut self, cost: Cost) {
        debug_assert!(cost >= 0.0, "defences are ordered by the bits of their costs");
        self.cost = if self.visits == 0 {
            cost
        } else {
            cost.max(self.cost * 1.01)
        }
        .min(DEAREST);
        self.visits = self.visits.saturating_add(1);
    }
}

/// Blocks of a four, which leave the cost as it was.
fn forced(blocks: impl Iterator<Item = Point>, estimate: Cost) -> Vec<Edge> {
    blocks
        .map(|block| Edge {
            step: Some(block),
            cost: estimate,
            weight: 1.0,
            visits: 0,
        })
        .collect()
}
