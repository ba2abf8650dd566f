//! The moves of a position, and what the network expects each to cost.
//!
//! The constants are set for the least time to a proof, on the positions that `deepen --prove` gives the solver. The
//! composers' puzzles keep them from trusting the policy further.

use super::graph::{Cost, Edge};
use super::method::Method;
use crate::engine::eval::{Candidate, Evaluator};
use crate::engine::threats::{PointSet, Position, Threat};
use crate::rules::{Color, GRID, Point};

/// A position of this value is expected to take little work, and each `VALUE_PER_NAT` less e times as much.
const EASY_VALUE: f64 = 1_700.0;
const VALUE_PER_NAT: f64 = 350.0;
/// A move's odds against are its first cost, and this power of them weighs on all below it.
const LASTING_EXPONENT: f64 = 0.25;
/// Each move weighs this many nats on all below it, which keeps the search from wandering.
const NATS_PER_MOVE: f64 = 0.45;
/// Composers look for the move that nobody would think of, so none costs more than this.
const GREATEST_POLICY_COST: f64 = 6.5;
/// The power of a defence's odds against by which it is expected to be easier to beat.
const DEFENCE_EXPONENT: f64 = 0.35;
/// How many of the attacker's moves are listed at first. Each later batch doubles their number.
const FIRST_BATCH: usize = 8;
/// What a killer gains in policy cost, and what a move loses that is not in line with the last threat.
const KILLER_BONUS: f64 = 1.5;
const DETOUR_PENALTY: f64 = 1.7;

/// The policy cost that is added to a move that makes this `threat`. The policy knows good moves, not forcing ones.
fn penalty(threat: Threat) -> f64 {
    match threat {
        Threat::None => 3.3,
        Threat::ClosedThree => 2.7,
        Threat::ClosedThrees => 1.6,
        Threat::Four | Threat::FourPlus => 0.6,
        _ => 0.0,
    }
}

/// What guides one thread.
pub(super) struct Guide<E> {
    pub evaluator: E,
    /// How far it trusts the policy. Threads differ in this, so that they go different ways.
    pub trust: f64,
    /// The move that last won after each move of the attacker. A defender's four seldom changes it.
    pub killers: Box<[Option<Point>; GRID]>,
}

impl<E: Evaluator> Guide<E> {
    /// The cost of a proof, as far as the value tells.
    fn difficulty(&mut self, position: &Position, attacker: Color) -> Cost {
        let value = f64::from(self.evaluator.value(position)) * if position.mover() == attacker { 1.0 } else { -1.0 };
        1.0 + ((EASY_VALUE - value.max(-1000.0)) / VALUE_PER_NAT).exp()
    }

    /// Each point, with the logarithm of how much less likely it is than the likeliest.
    fn policy_costs(&mut self, position: &Position, points: impl Iterator<Item = Point>) -> Vec<(Point, f64)> {
        let candidates = self.evaluator.logits(position, points);
        let top = candidates.iter().map(|candidate| candidate.logit).max().unwrap_or(0);
        candidates
            .into_iter()
            .map(move |Candidate { point, logit }| (point, f64::from(top.abs_diff(logit)) / 100.0))
            .collect()
    }

    /// Adds the attacker's next best moves to `edges`, and an edge for the rest if there are more.
    pub fn list_attacks(
        &mut self,
        position: &Position,
        method: Method,
        last_threat: Option<Point>,
        edges: &mut Vec<Edge>,
    ) {
        let us = position.mover();
        let points = match (method, position.defences()) {
            (Method::Fours, _) => position.fours(us),
            (_, Some(defences)) => defences.points,
            (_, None) => position.empty_points(),
        };
        // Without a four in hand, only a move that prepares one can be a threat.
        let needs_a_three =
            method == Method::Threats && position.fours(us).is_empty() && !position.has(us, Threat::Foul);
        let listed: PointSet = edges.iter().filter_map(|edge| edge.step).collect();
        let killer = last_threat.and_then(|point| self.killers[point.index()]);
        let useful = points
            .iter()
            .filter(|&point| !needs_a_three || position.threats(point)[us] != Threat::None);
        let mut moves = self.policy_costs(position, useful);
        moves.retain(|&(point, _)| !listed.contains(point) && position.is_legal(point));
        for (point, policy_cost) in &mut moves {
            *policy_cost += if Some(*point) == killer {
                -KILLER_BONUS
            } else {
                penalty(position.threats(*point)[us])
            };
            if last_threat.is_some_and(|last| !last.is_in_line_with(*point)) {
                *policy_cost += DETOUR_PENALTY;
            }
        }
        let count = edges.len().max(FIRST_BATCH);
        let difficulty = self.difficulty(position, us);
        // Fours branch so little that length is no sign of being lost.
        let toll = if method == Method::Fours { 0.0 } else { NATS_PER_MOVE };
        let edge = |step, policy_cost: f64| {
            let policy_cost = self.trust * policy_cost.min(GREATEST_POLICY_COST);
            let visits = 0;
            Edge {
                step,
                cost: difficulty * policy_cost.exp(),
                weight: (LASTING_EXPONENT * policy_cost + toll).exp() as f32,
                visits,
            }
        };
        if moves.len() > count {
            let rest = moves.select_nth_unstable_by(count, |a, b| a.1.total_cmp(&b.1)).1;
            edges.push(edge(None, rest.1));
        }
        edges.extend(
            moves
                .iter()
                .take(count)
                .map(|&(point, policy_cost)| edge(Some(point), policy_cost)),
        );
    }

    /// The edges of these defences. A likely one is expected to be hard to beat.
    pub fn list_defences(&mut self, position: &Position, points: Vec<Point>) -> Vec<Edge> {
        if points.is_empty() {
            return Vec::new();
        }
        let difficulty = self.difficulty(position, !position.mover());
        let edge = |(point, policy_cost): (Point, f64)| Edge {
            step: Some(point),
            cost: difficulty * (-DEFENCE_EXPONENT * policy_cost).exp(),
            weight: 1.0,
            visits: 0,
        };
        self.policy_costs(position, points.into_iter())
            .into_iter()
            .map(edge)
            .collect()
    }
}
