//! What one thread can find out about one position.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::line::Line;
use super::settings::Settings;
use crate::engine::{Engine, Level, Limits, Request, Twins};
use crate::rules::{Color, Game, Point, Rule, Symmetry};
use crate::search::Score;
use crate::solver::{Leaf, Method};
use crate::threats::{PointSet, Position, StaticResult};

/// The most nodes that the prover spends on finding a leaf, and so all that an audit needs to find it again.
pub(super) const LEAF_NODES: u64 = 50_000;
const LARGEST_HASH: u64 = 32 << 20;

pub(super) struct Analyst {
    engine: Engine,
    stop: Arc<AtomicBool>,
    nodes: u64,
}

/// A win by threats that the rules have confirmed.
pub(super) struct Win {
    pub point: Point,
    /// The most moves of both sides to the five.
    pub length: u32,
    /// The defender's moves, in the place of its last move or pass, that lose in the same way.
    pub covered: PointSet,
}

/// Why no [`Win`] was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Miss {
    None,
    OutOfNodes,
}

/// The best of the moves that a search was left.
pub(super) struct Found {
    /// `None` if those all lose at a glance. A loss here is that of the position.
    pub best: Option<(Point, Score)>,
    pub depth: u32,
    /// Other moves that it has proved to lose.
    pub losses: Vec<(Point, Score)>,
    /// The most moves of both sides that the moves which lose at a glance hold out for.
    pub plies: u32,
}

impl Analyst {
    pub fn new(settings: &Settings, stop: Arc<AtomicBool>) -> Self {
        let mut engine = Engine::new(Level::Max).weights(settings.weights.clone());
        engine.set_hash_size(Some(Self::hash_size(settings)));
        Self { engine, stop, nodes: 0 }
    }

    /// The tables of all threads take up to a quarter of the memory.
    pub fn hash_size(settings: &Settings) -> u64 {
        LARGEST_HASH.min(settings.memory / 4 / settings.threads as u64)
    }

    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }

    /// A win by threats of the side to move.
    pub fn win(&mut self, line: &Line, most_nodes: u64) -> Result<Win, Miss> {
        let mut win = self.leaf(line, line.mover(), most_nodes)?;
        // Only in freestyle is the defender never better off without one of its stones.
        if line.rule != Rule::Freestyle {
            win.covered = PointSet::default();
        }
        Ok(win)
    }

    /// The win by threats that the side to move faces if it passes.
    pub fn threat(&mut self, line: &Line) -> Option<Win> {
        self.leaf(line, !line.mover(), LEAF_NODES).ok()
    }

    /// The result depends on neither the orientation of the line nor the order of its moves.
    fn leaf(&mut self, line: &Line, attacker: Color, most_nodes: u64) -> Result<Win, Miss> {
        let (_, symmetries) = line.position().canonical();
        let game = standard_form(line, symmetries[0], attacker);
        let search = self.engine.find_leaf(&game, most_nodes, &|| self.stop.load(Relaxed));
        self.nodes += search.nodes;
        let miss = if search.is_cut_short {
            Miss::OutOfNodes
        } else {
            Miss::None
        };
        let Leaf { point, length, zone } = search.leaf.ok_or(miss)?;
        let mut covered = PointSet::default();
        for harmless in game.board().empty_points().filter(|&point| !zone.contains(point)) {
            covered.extend(
                symmetries
                    .iter()
                    .map(|symmetry| symmetry.inverse().apply(line.size, harmless)),
            );
        }
        Ok(Win {
            point: symmetries[0].inverse().apply(line.size, point),
            length: length as u32,
            covered,
        })
    }

    /// Whether the solver finds a win of any kind, which the rules confirm.
    pub fn solves(&mut self, game: &Game, nodes: u64) -> bool {
        let request = Request::new(game, &Limits::default().nodes(nodes)).stop_on(&self.stop);
        let Ok(solver) = self.engine.solver(&request, Method::Any) else {
            return false;
        };
        let is_won = solver.win().proof().is_some();
        self.nodes += solver.nodes();
        is_won
    }

    pub fn policy(&self, game: &Game, points: &[Point]) -> Vec<f64> {
        self.engine.policy(game, points)
    }

    /// A search of this move alone, if it proves that the move wins.
    pub fn confirm(&mut self, game: &Game, point: Point, nodes: u64) -> Option<Found> {
        game.check(point).ok()?;
        let others: Vec<_> = game.legal_moves().filter(|&other| other != point).collect();
        let request = Request::new(game, &Limits::default().nodes(nodes));
        let report = self
            .engine
            .analyse(&request.excluding(&others).stop_on(&self.stop), |_| ())
            .ok()?;
        self.nodes += report.nodes;
        report.score().is_win().then(|| Found {
            best: Some((point, report.score())),
            depth: report.depth,
            losses: Vec::new(),
            plies: 0,
        })
    }

    /// Searches the moves that are not `listed`, and are no twins of those.
    pub fn search(&mut self, game: &Game, listed: &[Point], nodes: u64) -> Found {
        self.search_lines(game, listed, nodes, 1)
    }

    /// The same with more lines. It then goes on after a win, and so may find a shorter one.
    pub fn search_lines(&mut self, game: &Game, listed: &[Point], nodes: u64, lines: usize) -> Found {
        let (mut candidates, plies) = playable(game);
        candidates = candidates - &Twins::of(game).all(listed.iter().copied());
        let mut found = Found {
            best: None,
            depth: 0,
            losses: Vec::new(),
            plies,
        };
        let mut excluded = Vec::new();
        if !listed.is_empty() || lines > 1 {
            if !game.legal_moves().any(|point| candidates.contains(point)) {
                return found;
            }
            excluded.extend(game.legal_moves().filter(|&point| !candidates.contains(point)));
        }
        let request = Request::new(game, &Limits::default().nodes(nodes)).lines(lines);
        let request = request.excluding(&excluded).distinct(true).stop_on(&self.stop);
        if let Ok(report) = self.engine.analyse(&request, |_| ()) {
            self.nodes += report.nodes;
            found.best = Some((report.best(), report.score()));
            found.depth = report.depth;
            found.losses = report.losses;
        }
        found
    }
}

/// The points that do not lose at a glance, and how long the others hold out.
fn playable(game: &Game) -> (PointSet, u32) {
    let position = Position::new(game);
    match (position.static_result(), position.defences()) {
        (StaticResult::Forced(blocks), _) => (blocks.into_iter().flatten().collect(), 2),
        (StaticResult::Open, Some(defences)) => (defences.points, defences.plies as u32),
        _ => (position.empty_points(), 0),
    }
}

/// The stones of a line, turned by `symmetry`, with the attacker to move. The network looks at the last two
/// stones, so those nearest the middle of the attacker's come last.
fn standard_form(line: &Line, symmetry: Symmetry, attacker: Color) -> Game {
    let mut sides: [Vec<Point>; 2] = Default::default();
    for (index, &point) in line.moves.iter().enumerate() {
        sides[index % 2].push(symmetry.apply(line.size, point));
    }
    let remoteness = |point: Point| -> usize {
        let distance = |stone: &Point| point.x().abs_diff(stone.x()).pow(2) + point.y().abs_diff(stone.y()).pow(2);
        sides[attacker].iter().map(distance).sum()
    };
    let mut stones = Vec::new();
    for color in Color::BOTH {
        let mut side = sides[color].clone();
        side.sort_by_cached_key(|&point| (remoteness(point), point.index()));
        for (rank, point) in side.into_iter().enumerate() {
            stones.push((2 * rank + usize::from(color == attacker), point, color));
        }
    }
    stones.sort_by_key(|&(age, ..)| Reverse(age));
    let stones = stones.into_iter().map(|(_, point, color)| (point, Some(color)));
    Game::set_up(line.rule, line.size, stones, attacker).expect("its moves are on empty points")
}
