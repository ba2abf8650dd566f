//! The pieces of work that the prover hands to a thread.

use super::analyst::{Analyst, Found, LEAF_NODES, Miss, Win};
use super::goal::{Attack, cost_of, estimate};
use super::line::Line;
use super::pool::Work;
use crate::rules::{Game, Point};
use crate::search::Score;

/// The nodes of the first look at a position of the attacker's: for the solver, and then for a score.
const FIRST_SOLVE: u64 = 10_000;
const FIRST_SEARCH: u64 = 4_000;
/// The nodes of a search for an attack: for each unit of the position's cost, and the least and the most.
const SEARCH_PER_COST: f64 = 10.0;
const SEARCH_NODES: [f64; 2] = [15_000.0, 2_000_000.0];
/// A proof grows steeply with its length. A win of `SHORT_WIN` moves of both sides is worth the least search for a
/// shorter one, and each `PLIES_PER_NAT` more is worth e times that.
const SHORT_WIN: f64 = 19.0;
const PLIES_PER_NAT: f64 = 5.0;
/// From this score on, the solver gets all the nodes of a leaf.
const PROMISING: i32 = 3_000;
/// What a reply is expected to cost if the attack is a threat.
const COST_OF_A_LEAF: f64 = 3.0;
/// The nodes of the search that judges an attack which is none.
const NODES_AFTER_A_PASS: u64 = 10_000;

/// What a thread has found out about a goal.
pub(super) enum Finding {
    Win(Box<Win>),
    /// A first look has found no win by threats.
    Glance(Found, Miss),
    /// The next attack, and whether the solver has tried in earnest.
    Attack(Found, bool),
    Survey(Box<Survey>),
}

/// The defender's replies to an attack.
#[derive(Default)]
pub(super) struct Survey {
    /// Whether the defender makes five.
    pub has_five: bool,
    /// The replies that the attack's own threat does not beat, with the chance that each is the best.
    pub replies: Vec<(Point, f64)>,
    /// The length of that threat.
    pub plies: u32,
    /// What even a useless reply is expected to cost.
    pub least_cost: f64,
}

/// The first look at a position of the attacker's.
pub(super) fn glance(line: Line) -> Work<Finding> {
    Box::new(move |analyst| match analyst.win(&line, FIRST_SOLVE) {
        Ok(win) => Finding::Win(Box::new(win)),
        Err(miss) => Finding::Glance(analyst.search(&line.game(), &[], FIRST_SEARCH), miss),
    })
}

/// The search for the best attack that is not `listed`. The more there is at stake, the longer it is.
pub(super) fn widen(line: Line, listed: Vec<Point>, precedent: Option<Point>, attack: &Attack) -> Work<Finding> {
    let is_solver_done = attack.is_solver_done;
    Box::new(move |analyst| {
        let game = line.game();
        let confirmed = precedent.and_then(|point| analyst.confirm(&game, point, search_nodes(0.0)));
        let found = confirmed.unwrap_or_else(|| best_attack(analyst, &game, &listed));
        let is_promising = found.best.is_some_and(|(_, score)| estimate(score) >= PROMISING);
        if is_promising
            && !is_solver_done
            && let Ok(win) = analyst.win(&line, LEAF_NODES)
        {
            return Finding::Win(Box::new(win));
        }
        Finding::Attack(found, is_promising)
    })
}

pub(super) fn survey(line: Line) -> Work<Finding> {
    Box::new(move |analyst| Finding::Survey(Box::new(list_replies(analyst, &line))))
}

fn search_nodes(wanted: f64) -> u64 {
    wanted.clamp(SEARCH_NODES[0], SEARCH_NODES[1]) as u64
}

fn best_attack(analyst: &mut Analyst, game: &Game, listed: &[Point]) -> Found {
    // A won position looks easier with each search, and then needs no longer one.
    let mut nodes = search_nodes(0.0);
    let mut found = analyst.search(game, listed, nodes);
    while let Some((_, score)) = found.best.filter(|(_, score)| !score.is_forced()) {
        let wanted = search_nodes(SEARCH_PER_COST * cost_of(estimate(score)));
        if wanted < 2 * nodes || score <= Score::DRAW {
            break;
        }
        nodes = wanted.min(4 * nodes);
        found = analyst.search(game, listed, nodes);
    }
    let plies = found.best.and_then(|(_, score)| score.forced_in());
    let excess = plies.map_or(0.0, f64::from) - SHORT_WIN;
    if excess <= 0.0 {
        return found;
    }
    let nodes = search_nodes(SEARCH_NODES[0] * (excess / PLIES_PER_NAT).exp());
    let again = analyst.search_lines(game, listed, nodes, 2);
    let score = |found: &Found| found.best.map(|(_, score)| score);
    if score(&again) > score(&found) { again } else { found }
}

fn list_replies(analyst: &mut Analyst, line: &Line) -> Survey {
    let game = line.game();
    let mut survey = Survey::default();
    let mut replies: Vec<_> = game.legal_moves().collect();
    if replies.iter().any(|&point| game.board().wins(point, game.mover())) {
        survey.has_five = true;
        return survey;
    }
    survey.least_cost = COST_OF_A_LEAF;
    if let Some(threat) = analyst.threat(line) {
        replies.retain(|&point| !threat.covered.contains(point));
        survey.plies = threat.length;
    } else if let Ok(passed) = game.pass()
        && let Some((_, score)) = analyst.search(&passed, &[], NODES_AFTER_A_PASS).best
    {
        survey.least_cost = cost_of(estimate(score));
    }
    line.twins().dedup(&mut replies, |&point| point);
    let chances = analyst.policy(&game, &replies);
    survey.replies = replies.into_iter().zip(chances).collect();
    survey
}
