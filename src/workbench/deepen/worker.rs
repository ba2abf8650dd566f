//! A worker: what one thread can find out about one position.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::allowance::Allowance;
use super::line::Line;
use super::memory::hash_bytes;
use super::proof_cache::{Answer, Hit, ProofCache};
use super::settings::Settings;
use crate::engine::proof::{Proof, Zone};
use crate::engine::search::{Report, Score};
use crate::engine::solver::{Leaf, Method};
use crate::engine::threats::{PointSet, Position, StaticResult};
use crate::engine::{Engine, Level, Limits, Request, Symmetries};
use crate::rules::{Color, Game, Point, Rule, Symmetry};

/// The most nodes for the leaf that an attack threatens.
const THREAT_NODES: u64 = 50_000;
/// How many cached wins are simulated for one position, and what each of their attacks counts as.
const MOST_SIMULATIONS: usize = 4;
const NODES_PER_ATTACK: u64 = 10;

pub(super) struct Worker {
    engine: Engine,
    pub cache: Arc<ProofCache>,
    stop: Arc<AtomicBool>,
    pub allowance: Arc<Allowance>,
    nodes: u64,
}

/// A win by threats (VCT) that the rules have confirmed.
pub(super) struct Win {
    pub point: Point,
    /// The most moves of both sides to the five.
    pub length: u32,
    /// The defender's moves, in the place of its last move or pass, that lose in the same way.
    pub covered: PointSet,
}

impl Win {
    /// The win of a `leaf` whose points, and those of its `zone`, are the line's turned by each of the `symmetries`.
    fn new(line: &Line, attacker: Color, leaf: &Leaf, zone: &Zone, symmetries: &[Symmetry]) -> Self {
        let mut covered = PointSet::default();
        // Only in freestyle is the defender never better off without the stone that it has just played.
        if line.rule == Rule::Freestyle || attacker != line.mover() {
            for symmetry in symmetries {
                let is_harmless = |&point: &Point| !zone.relevant.contains(symmetry.apply(line.size, point));
                covered.extend(line.size.points().filter(is_harmless));
            }
        }
        Self {
            point: symmetries[0].inverse().apply(line.size, leaf.point),
            length: leaf.length as u32,
            covered: covered - &line.moves.iter().copied().collect(),
        }
    }
}

/// The solver has found no [`Win`].
pub(super) struct Miss {
    /// Whether it has run out of nodes before it had tried all that it can.
    pub is_cut_short: bool,
}

/// The best of the moves that a search was left.
#[derive(Default)]
pub(super) struct Found {
    /// `None` if those all lose statically. A loss here is that of the position.
    pub best: Option<(Point, Score)>,
    pub depth: u32,
    /// Other moves that it has proved to lose.
    pub losses: Vec<(Point, Score)>,
    /// The most moves of both sides that the moves which lose statically hold out for.
    pub plies: u32,
}

impl Found {
    pub fn of(point: Point, score: Score, depth: u32) -> Self {
        Self {
            best: Some((point, score)),
            depth,
            ..Self::default()
        }
    }
}

impl Worker {
    pub fn new(settings: &Settings, cache: Arc<ProofCache>, stop: Arc<AtomicBool>, allowance: Arc<Allowance>) -> Self {
        let mut engine = Engine::with_weights(Level::Max, settings.weights.clone());
        engine.set_hash_size(Some(hash_bytes(settings)));
        Self {
            engine,
            cache,
            stop,
            allowance,
            nodes: 0,
        }
    }

    /// Whether the job has no nodes left, so that a search would be cut short.
    pub fn is_spent(&self) -> bool {
        self.allowance.left() == 0
    }

    fn spend(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.allowance.spend(nodes);
    }

    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }

    /// Simulation: one of the `hits` that still wins, by the rules, for `attacker` if it moves next.
    pub fn simulate(&mut self, line: &Line, attacker: Color, hits: &[Hit]) -> Option<Win> {
        if self.is_spent() {
            return None;
        }
        let mut fitting = Vec::new();
        for hit in hits {
            let Answer::Leaf(leaf) = &hit.entry.answer else {
                continue;
            };
            let intruders = || hit.intruders(line, attacker);
            if !intruders().any(|point| leaf.zone.needed.contains(point)) {
                let doubts = intruders().filter(|&point| leaf.zone.relevant.contains(point)).count();
                fitting.push((doubts, leaf, hit.symmetry));
            }
        }
        fitting.sort_by_key(|&(doubts, leaf, _)| (doubts, leaf.attacks.len()));
        fitting
            .into_iter()
            .take(MOST_SIMULATIONS)
            .find_map(|(_, leaf, symmetry)| {
                self.spend(NODES_PER_ATTACK * leaf.attacks.len() as u64);
                let zone = Zone::of(&line.turned(symmetry).game_for(attacker), &leaf.attacks)?;
                Some(Win::new(line, attacker, leaf, &zone, &[symmetry]))
            })
    }

    /// The solver's win by threats for `attacker` if it moves next. The result depends on neither the orientation
    /// of the line nor the order of its moves.
    pub fn solve(&mut self, line: &Line, attacker: Color, most_nodes: u64) -> Result<Win, Miss> {
        let (_, symmetries) = line.position().canonical();
        let game = standard_form(line, symmetries[0], attacker);
        let search = self.allowance.grant(most_nodes, |granted| {
            // Drawing up the proof may take more than was granted for finding it.
            let last_node = granted.saturating_add(self.allowance.left());
            let must_stop = |nodes| nodes >= last_node || self.stop.load(Relaxed);
            self.engine.find_leaf(&game, granted, &must_stop)
        });
        self.spend(search.nodes);
        let is_cut_short = search.is_cut_short;
        let leaf = search.leaf.ok_or(Miss { is_cut_short })?;
        let win = Win::new(line, attacker, &leaf, &leaf.zone, &symmetries);
        // In another position the move of a five may be the start of something longer.
        if leaf.length > 1 {
            let answer = Answer::Leaf(Box::new(leaf));
            self.cache.store(line, attacker, symmetries[0], answer);
        }
        Ok(win)
    }

    /// The win that the side which has just moved threatens: one of its `hits`, or else the solver's.
    pub fn threat(&mut self, line: &Line, hits: &[Hit]) -> Option<Win> {
        let attacker = !line.mover();
        self.simulate(line, attacker, hits)
            .or_else(|| self.solve(line, attacker, THREAT_NODES).ok())
    }

    /// The first move of a win that the solver finds and the plain check confirms. It is one of the `avoided`
    /// moves only if no other is found to win.
    pub fn checked_win(&mut self, game: &Game, method: Method, avoided: &[Point], nodes: u64) -> Option<Point> {
        let request = Request::new(game, &Limits::default().nodes(nodes));
        let request = request.excluding(avoided).stop_on(&self.stop);
        let solver = self.engine.solver(&request, method).ok()?;
        let mut point = solver.win().proof().map(Proof::first_move);
        if point.is_some_and(|point| avoided.contains(&point)) {
            let other = solver.first_moves().into_iter().find(|(_, own)| own.proof().is_some());
            point = other.map(|(point, _)| point).or(point);
        }
        self.spend(solver.nodes());
        point
    }

    /// The `points`, each with its chance by the policy, the likeliest first.
    pub fn rank(&self, game: &Game, points: &[Point]) -> Vec<(Point, f64)> {
        let mut ranked: Vec<_> = points.iter().copied().zip(self.engine.policy(game, points)).collect();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        ranked
    }

    /// The moves that do not lose statically and are not symmetric to those `listed`, the likeliest first.
    pub fn likeliest(&self, game: &Game, listed: &[Point]) -> Vec<Point> {
        let (mut candidates, _) = playable(game, listed);
        candidates &= &game.stones().iter().copied().collect::<PointSet>().surroundings();
        let points: Vec<_> = game.legal_moves().filter(|&point| candidates.contains(point)).collect();
        self.rank(game, &points).into_iter().map(|(point, _)| point).collect()
    }

    /// A search of these legal moves alone.
    pub fn search_among(&mut self, game: &Game, points: &[Point], nodes: u64) -> Option<Found> {
        let others: Vec<_> = game.legal_moves().filter(|other| !points.contains(other)).collect();
        let report = self.analyse(game, &others, false, nodes)?;
        Some(Found::of(report.best(), report.score(), report.depth))
    }

    /// Searches the moves that are not `listed`, and are not symmetric to those.
    pub fn search(&mut self, game: &Game, listed: &[Point], nodes: u64) -> Found {
        let (candidates, plies) = playable(game, listed);
        let mut found = Found {
            plies,
            ..Found::default()
        };
        let mut excluded = Vec::new();
        if !listed.is_empty() {
            if !game.legal_moves().any(|point| candidates.contains(point)) {
                return found;
            }
            excluded.extend(game.legal_moves().filter(|&point| !candidates.contains(point)));
        }
        if let Some(report) = self.analyse(game, &excluded, true, nodes) {
            found.best = Some((report.best(), report.score()));
            found.depth = report.depth;
            found.losses = report.losses;
        }
        found
    }

    fn analyse(&mut self, game: &Game, excluded: &[Point], is_distinct: bool, nodes: u64) -> Option<Report> {
        let report = self.allowance.grant(nodes, |granted| {
            let request = Request::new(game, &Limits::default().nodes(granted));
            let request = request.excluding(excluded).distinct(is_distinct).stop_on(&self.stop);
            self.engine.analyse(&request, |_| ()).ok()
        })?;
        self.spend(report.nodes);
        Some(report)
    }
}

/// The points that do not lose statically and are not symmetric to those `listed`, and how long the
/// ones that lose hold out.
fn playable(game: &Game, listed: &[Point]) -> (PointSet, u32) {
    let position = Position::new(game);
    let (points, plies) = match (position.static_result(), position.defences()) {
        (StaticResult::Forced(blocks), _) => (blocks.into_iter().flatten().collect(), 2),
        (StaticResult::Open, Some(defences)) => (defences.points, defences.plies as u32),
        _ => (position.empty_points(), 0),
    };
    (points - &Symmetries::of(game).all(listed.iter().copied()), plies)
}

/// The stones of a line, turned by `symmetry`, with the attacker to move. The network looks at the last two
/// stones, so those nearest the middle of the attacker's come last.
fn standard_form(line: &Line, symmetry: Symmetry, attacker: Color) -> Game {
    let turned = line.turned(symmetry);
    let remoteness = |point: Point| -> usize {
        let distance = |stone: Point| point.x().abs_diff(stone.x()).pow(2) + point.y().abs_diff(stone.y()).pow(2);
        turned.stones(attacker).map(distance).sum()
    };
    let mut stones = Vec::new();
    for color in Color::BOTH {
        let mut side: Vec<_> = turned.stones(color).collect();
        side.sort_by_cached_key(|&point| (remoteness(point), point.index()));
        for (rank, point) in side.into_iter().enumerate() {
            stones.push((2 * rank + usize::from(color == attacker), point, color));
        }
    }
    stones.sort_by_key(|&(age, ..)| Reverse(age));
    let stones = stones.into_iter().map(|(_, point, color)| (point, Some(color)));
    Game::set_up(line.rule, line.size, stones, attacker).expect("its moves are on empty points")
}
