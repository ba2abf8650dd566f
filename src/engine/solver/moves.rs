//! The moves of a position, and what the network expects each to cost.

use super::graph::{Cost, Edge};
use super::method::Method;
use crate::engine::eval::{Candidate, Evaluator};
use crate::engine::threats::{PointSet, Position, Threat};
use crate::rules::{Color, GRID, Point};

/// A position of this value is expected to take little work, and each `VALUE_PER_NAT` less e times as much.
const EASY_VALUE: f64 = 900.0;
const VALUE_PER_NAT: f64 = 500.0;
/// The powers of a move's odds against that are its first cost, and that weigh on all below it.
const FIRST_EXPONENT: f64 = 0.7;
const LASTING_EXPONENT: f64 = 0.35;
/// Each move weighs this many nats on all below it, which keeps the search from wandering.
const NATS_PER_MOVE: f64 = 0.6;
/// Composers look for the move that nobody would think of, so none costs more than this.
const GREATEST_POLICY_COST: f64 = 7.0;
/// What the least likely defence is expected to cost.
const CHEAPEST_DEFENCE: Cost = 0.5;
/// How many of the attacker's moves are listed at first. Each later batch doubles their number.
const FIRST_BATCH: usize = 8;
/// A killer keeps this share of its policy cost, less a bonus.
const KILLER_SHARE: f64 = 0.2;
const KILLER_BONUS: f64 = 0.5;
/// The policy cost that is added to a move that builds nothing, and to one that builds a closed three.
const IDLE_PENALTY: f64 = 1.0;
const CLOSED_THREE_PENALTY: f64 = 0.7;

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
        let mut moves: Vec<_> = (self
            .policy_costs(position, useful)
            .into_iter()
            .filter(|&(point, _)| !listed.contains(point) && position.is_legal(point)))
        // The policy knows good moves, not threats.
        .map(|(point, policy_cost)| match position.threats(point)[us] {
            _ if Some(point) == killer => (point, policy_cost * KILLER_SHARE - KILLER_BONUS),
            Threat::None | Threat::Four => (point, policy_cost + IDLE_PENALTY),
            Threat::ClosedThree | Threat::ClosedThrees => (point, policy_cost + CLOSED_THREE_PENALTY),
            _ => (point, policy_cost),
        })
        .collect();
        let count = edges.len().max(FIRST_BATCH);
        let difficulty = self.difficulty(position, us);
        // Fours branch so little that length is no sign of being lost.
        let toll = if method == Method::Fours { 0.0 } else { NATS_PER_MOVE };
        let edge = |step, policy_cost: f64| {
            let policy_cost = self.trust * policy_cost.min(GREATEST_POLICY_COST);
            let visits = 0;
            Edge {
                step,
                cost: difficulty * (FIRST_EXPONENT * policy_cost).exp(),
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
        let difficulty = self.difficulty(position, !position.mover());
        let edge = |(point, policy_cost): (Point, f64)| Edge {
            step: Some(point),
            cost: CHEAPEST_DEFENCE + difficulty * (-policy_cost).exp(),
            weight: 1.0,
            visits: 0,
        };
        self.policy_costs(position, points.into_iter())
            .into_iter()
            .map(edge)
            .collect()
    }
}
