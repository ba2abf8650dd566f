//! The pieces of work that the prover hands to a thread.

use super::and_or::{Attack, cost_of, estimate};
use super::line::Line;
use super::pool::Work;
use super::proof_cache::{Answer, Hit};
use super::worker::{Found, Miss, Win, Worker};
use crate::engine::search::Score;
use crate::engine::threats::PointSet;
use crate::rules::{Point, Symmetry};

/// The nodes of the first visit to a position of the attacker's: for the solver, and then for a score.
const FIRST_SOLVE_NODES: u64 = 5_000;
const FIRST_SEARCH_NODES: u64 = 400;
/// The nodes of a search for an attack: for each unit of the position's cost, and the least and the most.
const SEARCH_PER_COST: f64 = 10.0;
const LEAST_SEARCH: u64 = 4_000;
const LONGEST_SEARCH: u64 = 6_000_000;
/// A search of this many nodes is followed by a sequential halving of as many, between this many moves.
const LEAST_HALVING_NODES: u64 = 60_000;
const HALVING_MOVES: usize = 8;
/// In a hard position the halving gets more: one node at this score, and e times as many for each step below it.
/// There a slow win scores as well as a quick one until each is searched at length, and may take ten times the work.
const HALVING_SCORE: f64 = 2_420.0;
const HALVING_STEP: f64 = 105.0;
/// A cached attack is taken if a search of these nodes gives it this score.
const TRIAL_NODES: u64 = 1_000;
const CONVINCING: i32 = 2_200;
/// From this score on, the solver gets a second try, with these nodes.
const PROMISING: i32 = 3_000;
const SECOND_SOLVE_NODES: u64 = 30_000;
/// How many cached attacks are tried, and how many replies one may leave open to be taken without a search.
const MOST_CACHED_ATTACKS: usize = 3;
const MOST_OPEN: usize = 1;
/// What a reply is expected to cost if the attack is a threat.
const COST_OF_A_LEAF: f64 = 3.0;
/// The nodes of the search that judges an attack which threatens nothing, as if the defender passed.
const NODES_AFTER_A_PASS: u64 = 3_000;
/// The search for a further attack gets this number of nodes for each unit of effort on the position so far.
const NODES_PER_EFFORT: f64 = 500.0;
/// A stone's nearness falls with the square of its distance, from this on the point itself.
const NEARNESS_SCALE: usize = 10_000;

/// What a thread has found out about a node.
pub(super) enum Finding {
    Win(Box<Win>),
    /// A first visit has found no win by threats.
    FirstVisit(Found, Miss),
    /// The next attack, and whether the solver has had its second try.
    Attack(Found, bool),
    /// A first visit has found that a cached attack leaves little to prove.
    CachedAttack(Found, Box<Expansion>),
    Expansion(Box<Expansion>),
}

/// The children of an AND node: the defender's replies to an attack.
#[derive(Default)]
pub(super) struct Expansion {
    /// Whether the defender makes five.
    pub has_five: bool,
    /// The replies that no known leaf beats, with the chance that each is the best.
    pub replies: Vec<(Point, f64)>,
    /// The length of the longest of those leaves.
    pub plies: u32,
    /// What even a useless reply is expected to cost.
    pub least_cost: f64,
}

/// The first visit to a position of the attacker's.
pub(super) fn first_visit(line: Line) -> Work<Finding> {
    Box::new(move |worker| {
        let hits = worker.cache.probe(&line, line.mover());
        if let Some(win) = worker.simulate(&line, line.mover(), &hits) {
            return Finding::Win(Box::new(win));
        }
        let miss = match worker.solve(&line, line.mover(), FIRST_SOLVE_NODES) {
            Ok(win) => return Finding::Win(Box::new(win)),
            Err(miss) => miss,
        };
        if let Some((point, expansion)) = try_cached_attacks(worker, &line, &hits) {
            return Finding::CachedAttack(Found::of(point, Score::estimate(PROMISING), 0), Box::new(expansion));
        }
        Finding::FirstVisit(worker.search(&line.game(), &[], FIRST_SEARCH_NODES), miss)
    })
}

/// The search for the best attack that is not `listed`. The more there is at stake, the longer it is.
pub(super) fn widen(line: Line, listed: Vec<Point>, attack: &Attack, effort: f64) -> Work<Finding> {
    let is_solver_done = attack.is_solver_done;
    Box::new(move |worker| {
        let game = line.game();
        let score_of = |found: &Found| found.best.map_or(0, |(_, score)| estimate(score));
        let mut known = known_attacks(&line, &worker.cache.probe(&line, line.mover()));
        let taken = line.symmetries().all(listed.iter().copied());
        known.retain(|&point| !taken.contains(point));
        known.truncate(MOST_CACHED_ATTACKS);
        if !known.is_empty()
            && let Some(found) = worker.search_among(&game, &known, TRIAL_NODES)
            && score_of(&found) >= CONVINCING
        {
            return Finding::Attack(found, false);
        }
        let found = best_attack(worker, &line, &listed, effort);
        let is_promising = score_of(&found) >= PROMISING;
        if is_promising
            && !is_solver_done
            && let Ok(win) = worker.solve(&line, line.mover(), SECOND_SOLVE_NODES)
        {
            return Finding::Win(Box::new(win));
        }
        if let Some((point, _)) = found.best.filter(|(_, score)| *score > Score::DRAW) {
            worker
                .cache
                .store(&line, line.mover(), Symmetry::IDENTITY, Answer::Attack(point));
        }
        Finding::Attack(found, is_promising)
    })
}

/// Lists the replies of an AND node.
pub(super) fn expand(line: Line) -> Work<Finding> {
    Box::new(move |worker| Finding::Expansion(Box::new(list_replies(worker, &line))))
}

/// The legal attacks of the `hits`. Those come first whose positions differ from this one farthest away.
fn known_attacks(line: &Line, hits: &[Hit]) -> Vec<Point> {
    let attacker = line.mover();
    let mut attacks = Vec::new();
    for hit in hits {
        let Answer::Attack(turned) = hit.entry.answer else {
            continue;
        };
        let nearness = |stone: Point| {
            let square = stone.x().abs_diff(turned.x()).pow(2) + stone.y().abs_diff(turned.y()).pow(2);
            NEARNESS_SCALE / (1 + square)
        };
        let difference = hit.intruders(line, attacker).map(nearness).sum::<usize>();
        attacks.push((difference, hit.first_move(line)));
    }
    attacks.sort_by_key(|&(difference, _)| difference);
    line.symmetries().dedup(&mut attacks, |&(_, point)| point);
    let game = line.game();
    let points = attacks.into_iter().map(|(_, point)| point);
    points.filter(|&point| game.check(point).is_ok()).collect()
}

/// A cached attack, if the known leaves beat all but a few replies to it.
fn try_cached_attacks(worker: &mut Worker, line: &Line, hits: &[Hit]) -> Option<(Point, Expansion)> {
    let mut best = None;
    let mut most_open = MOST_OPEN;
    for point in known_attacks(line, hits).into_iter().take(MOST_CACHED_ATTACKS) {
        let attacked = line.with(point);
        let hits = worker.cache.probe(&attacked, line.mover());
        let Some(threat) = worker.simulate(&attacked, line.mover(), &hits) else {
            continue;
        };
        let Some(expansion) = Expansion::of(worker, &attacked, &hits, Some(&threat), most_open) else {
            continue;
        };
        let open = expansion.replies.len();
        best = Some((point, expansion));
        if open == 0 {
            break;
        }
        most_open = open - 1;
    }
    best
}

/// The searches grow until they are in proportion to what the attack is expected to cost. Those for a further
/// attack end at the `effort` on the position so far.
fn best_attack(worker: &mut Worker, line: &Line, listed: &[Point], effort: f64) -> Found {
    let game = line.game();
    if line.moves.is_empty()
        && listed.is_empty()
        && let Some(found) = worker.search_among(&game, &[line.size.centre()], LEAST_HALVING_NODES)
    {
        return found;
    }
    let most = match listed {
        [] => LONGEST_SEARCH,
        _ => ((NODES_PER_EFFORT * effort) as u64).clamp(LEAST_HALVING_NODES, LONGEST_SEARCH),
    };
    let mut nodes = LEAST_SEARCH;
    let mut found = worker.search(&game, listed, nodes);
    while let Some((point, score)) = found
        .best
        .filter(|&(_, score)| !score.is_forced() && score > Score::DRAW)
    {
        let wanted = most.min((SEARCH_PER_COST * cost_of(estimate(score))) as u64);
        if worker.allowance.left() < nodes {
            break;
        } else if wanted >= 2 * nodes {
            nodes = wanted.min(4 * nodes);
            found = worker.search(&game, listed, nodes);
        } else {
            let hard = ((HALVING_SCORE - f64::from(estimate(score))) / HALVING_STEP).exp() as u64;
            let nodes = nodes.max(hard.min(most).min(worker.allowance.left()));
            let rival = (nodes >= LEAST_HALVING_NODES)
                .then(|| sequential_halving(worker, line, listed, point, nodes))
                .flatten();
            return rival
                .filter(|rival| rival.best.is_some_and(|best| best.1 > score))
                .unwrap_or(found);
        }
    }
    found
}

/// Searches each of the likeliest attacks alone, then the better half of them for longer, and so on.
///
/// One search of all the moves is content with any high score, and prunes a narrow win that starts modestly.
fn sequential_halving(
    worker: &mut Worker,
    line: &Line,
    listed: &[Point],
    favourite: Point,
    nodes: u64,
) -> Option<Found> {
    let game = line.game();
    let mut points = worker.likeliest(&game, listed);
    points.insert(0, favourite);
    line.symmetries().dedup(&mut points, |&point| point);
    points.truncate(HALVING_MOVES);
    let rounds = u64::from(points.len().ilog2()).max(1);
    loop {
        let mut results = Vec::new();
        for &point in &points {
            let found = worker.search_among(&game, &[point], nodes / rounds / points.len() as u64)?;
            results.extend(found.best.map(|(_, score)| (score, point, found.depth)));
        }
        if worker.is_spent() {
            return None;
        }
        results.sort_by_key(|&(score, ..)| std::cmp::Reverse(score));
        let &(score, point, depth) = results.first()?;
        if score.is_win() || points.len() < 4 {
            return (!score.is_loss()).then(|| Found::of(point, score, depth));
        }
        points = results
            .iter()
            .take(points.len() / 2)
            .map(|&(_, point, _)| point)
            .collect();
    }
}

fn list_replies(worker: &mut Worker, line: &Line) -> Expansion {
    let attacker = !line.mover();
    let hits = worker.cache.probe(line, attacker);
    let threat = worker.threat(line, &hits);
    let Some(mut expansion) = Expansion::of(worker, line, &hits, threat.as_ref(), usize::MAX) else {
        return Expansion {
            has_five: true,
            ..Expansion::default()
        };
    };
    if threat.is_none()
        && let Some((_, score)) = worker.search(&line.game_for(attacker), &[], NODES_AFTER_A_PASS).best
    {
        expansion.least_cost = cost_of(estimate(score));
    }
    expansion
}

impl Expansion {
    /// `None` if the defender makes five, or more than `most_open` replies are left.
    fn of(worker: &mut Worker, line: &Line, hits: &[Hit], threat: Option<&Win>, most_open: usize) -> Option<Self> {
        let (game, symmetries) = (line.game(), line.symmetries());
        let mut points: Vec<_> = game.legal_moves().collect();
        if points.iter().any(|&point| game.board().wins(point, game.mover())) {
            return None;
        }
        let mut beaten = threat.map_or_else(PointSet::default, |threat| symmetries.all(threat.covered.iter()));
        let mut plies = threat.map_or(0, |threat| threat.length);
        points.retain(|&point| !beaten.contains(point));
        symmetries.dedup(&mut points, |&point| point);
        let mut replies = Vec::new();
        // The win against a strong reply beats the most others.
        for (point, chance) in worker.rank(&game, &points) {
            if beaten.contains(point) {
                continue;
            }
            if let Some(win) = worker.simulate(&line.with(point), !line.mover(), hits) {
                beaten |= &symmetries.all(win.covered.iter());
                plies = plies.max(win.length);
            } else if replies.len() < most_open {
                replies.push((point, chance));
            } else {
                return None;
            }
        }
        replies.retain(|&(point, _)| !beaten.contains(point));
        Some(Self {
            has_five: false,
            replies,
            plies,
            least_cost: COST_OF_A_LEAF,
        })
    }
}
