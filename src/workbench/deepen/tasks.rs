//! The pieces of work that the prover hands to a thread.

use super::analyst::{Analyst, Found, LEAF_NODES, Miss, Win};
use super::goal::{Attack, cost_of, estimate};
use super::line::Line;
use super::pool::Work;
use super::repertoire::{Answer, Likeness};
use crate::engine::search::Score;
use crate::engine::threats::PointSet;
use crate::rules::Point;

/// The nodes of the first look at a position of the attacker's: for the solver before any attack is imitated, for the
/// solver after that, and then for a score.
const QUICK_SOLVE: u64 = 500;
const FIRST_SOLVE: u64 = 40_000;
const FIRST_SEARCH: u64 = 4_000;
/// The nodes of a search for an attack: for each unit of the position's cost, and the least and the most.
const SEARCH_PER_COST: f64 = 50.0;
const LEAST_SEARCH: u64 = 15_000;
const LONGEST_SEARCH: u64 = 4_000_000;
/// A search of this many nodes is followed by a contest of as many, between this many moves.
const LEAST_CONTEST: u64 = 100_000;
const ENTRANTS: usize = 8;
/// The attack of a precedent is taken if a search of these nodes gives it this score.
const TRIAL_NODES: u64 = 5_000;
const CONVINCING: i32 = 2_000;
/// From this score on, the solver gets all the nodes of a leaf.
const PROMISING: i32 = 3_000;
/// How many attacks of precedents are tried, and how many replies one may leave open to be taken without a search.
const MOST_IMITATIONS: usize = 3;
const MOST_OPEN: usize = 2;
/// What a reply is expected to cost if the attack is a threat.
const COST_OF_A_LEAF: f64 = 3.0;
/// The nodes of the search that judges an attack which is none.
const NODES_AFTER_A_PASS: u64 = 10_000;
/// The search for a further attack gets this number of nodes for each unit of effort on the position so far.
const NODES_PER_EFFORT: f64 = 500.0;
/// A stone's nearness falls with the square of its distance, from this on the point itself.
const NEARNESS_SCALE: usize = 10_000;

/// What a thread has found out about a goal.
pub(super) enum Finding {
    Win(Box<Win>),
    /// A first look has found no win by threats.
    Glance(Found, Miss),
    /// The next attack, and whether the solver has tried in earnest.
    Attack(Found, bool),
    /// A first look has found that the attack of a precedent leaves little to prove.
    Imitation(Found, Box<Survey>),
    Survey(Box<Survey>),
}

/// The defender's replies to an attack.
#[derive(Default)]
pub(super) struct Survey {
    /// Whether the defender makes five.
    pub has_five: bool,
    /// The replies that no known leaf beats, with the chance that each is the best.
    pub replies: Vec<(Point, f64)>,
    /// The length of the longest of those leaves.
    pub plies: u32,
    /// What even a useless reply is expected to cost.
    pub least_cost: f64,
}

/// The first look at a position of the attacker's.
pub(super) fn glance(line: Line) -> Work<Finding> {
    Box::new(move |analyst| {
        let precedents = analyst.precedents(&line, line.mover());
        if let Some(win) = analyst.recall(&line, line.mover(), &precedents) {
            return Finding::Win(Box::new(win));
        }
        if let Ok(win) = analyst.solve(&line, line.mover(), QUICK_SOLVE) {
            return Finding::Win(Box::new(win));
        }
        if let Some((point, survey)) = imitate(analyst, &line, &precedents) {
            return Finding::Imitation(Found::of(point, Score::estimate(PROMISING), 0), Box::new(survey));
        }
        match analyst.solve(&line, line.mover(), FIRST_SOLVE) {
            Ok(win) => Finding::Win(Box::new(win)),
            Err(miss) => Finding::Glance(analyst.search(&line.game(), &[], FIRST_SEARCH), miss),
        }
    })
}

/// The search for the best attack that is not `listed`. The more there is at stake, the longer it is.
pub(super) fn widen(line: Line, listed: Vec<Point>, attack: &Attack, effort: f64) -> Work<Finding> {
    let is_solver_done = attack.is_solver_done;
    Box::new(move |analyst| {
        let game = line.game();
        let score_of = |found: &Found| found.best.map_or(0, |(_, score)| estimate(score));
        let mut known = known_attacks(&line, &analyst.precedents(&line, line.mover()));
        let twins = line.twins().all(listed.iter().copied());
        known.retain(|&point| !twins.contains(point));
        known.truncate(MOST_IMITATIONS);
        if !known.is_empty()
            && let Some(found) = analyst.search_among(&game, &known, TRIAL_NODES)
            && score_of(&found) >= CONVINCING
        {
            return Finding::Attack(found, false);
        }
        let found = best_attack(analyst, &line, &listed, effort);
        let is_promising = score_of(&found) >= PROMISING;
        if is_promising
            && !is_solver_done
            && let Ok(win) = analyst.solve(&line, line.mover(), LEAF_NODES)
        {
            return Finding::Win(Box::new(win));
        }
        if let Some((point, _)) = found.best.filter(|(_, score)| *score > Score::DRAW) {
            analyst.remember(&line, point);
        }
        Finding::Attack(found, is_promising)
    })
}

pub(super) fn survey(line: Line) -> Work<Finding> {
    Box::new(move |analyst| Finding::Survey(Box::new(list_replies(analyst, &line))))
}

/// The legal attacks of the `precedents`. Those come first whose positions differ from this one farthest away.
fn known_attacks(line: &Line, precedents: &[Likeness]) -> Vec<Point> {
    let attacker = line.mover();
    let mut attacks = Vec::new();
    for likeness in precedents {
        let Answer::Attack(turned) = likeness.precedent.answer else {
            continue;
        };
        let nearness = |stone: Point| {
            let square = stone.x().abs_diff(turned.x()).pow(2) + stone.y().abs_diff(turned.y()).pow(2);
            NEARNESS_SCALE / (1 + square)
        };
        let difference = likeness.intruders(line, attacker).map(nearness).sum::<usize>();
        attacks.push((difference, likeness.first_move(line)));
    }
    attacks.sort_by_key(|&(difference, _)| difference);
    line.twins().dedup(&mut attacks, |&(_, point)| point);
    let game = line.game();
    let points = attacks.into_iter().map(|(_, point)| point);
    points.filter(|&point| game.check(point).is_ok()).collect()
}

/// The attack of a precedent, if the known leaves beat all but a few replies to it.
fn imitate(analyst: &mut Analyst, line: &Line, precedents: &[Likeness]) -> Option<(Point, Survey)> {
    let mut best = None;
    let mut most_open = MOST_OPEN;
    for point in known_attacks(line, precedents).into_iter().take(MOST_IMITATIONS) {
        let attacked = line.with(point);
        let precedents = analyst.precedents(&attacked, line.mover());
        let Some(threat) = analyst.recall(&attacked, line.mover(), &precedents) else {
            continue;
        };
        let Some(survey) = Survey::of(analyst, &attacked, &precedents, Some(&threat), most_open) else {
            continue;
        };
        let open = survey.replies.len();
        best = Some((point, survey));
        if open == 0 {
            break;
        }
        most_open = open - 1;
    }
    best
}

/// The searches grow until they are in proportion to what the attack is expected to cost. Those for a further
/// attack end at the `effort` on the position so far.
fn best_attack(analyst: &mut Analyst, line: &Line, listed: &[Point], effort: f64) -> Found {
    let game = line.game();
    let most = match listed {
        [] => LONGEST_SEARCH,
        _ => ((NODES_PER_EFFORT * effort) as u64).clamp(LEAST_CONTEST, LONGEST_SEARCH),
    };
    let mut nodes = LEAST_SEARCH;
    let mut found = analyst.search(&game, listed, nodes);
    while let Some((point, score)) = found
        .best
        .filter(|&(_, score)| !score.is_forced() && score > Score::DRAW)
    {
        let wanted = most.min((SEARCH_PER_COST * cost_of(estimate(score))) as u64);
        if analyst.allowance.left() < nodes {
            break;
        } else if wanted >= 2 * nodes {
            nodes = wanted.min(4 * nodes);
            found = analyst.search(&game, listed, nodes);
        } else {
            let rival = (nodes >= LEAST_CONTEST)
                .then(|| contest(analyst, line, listed, point, nodes))
                .flatten();
            return rival
                .filter(|rival| rival.best.is_some_and(|best| best.1 > score))
                .unwrap_or(found);
        }
    }
    found
}

/// Searches each of the likeliest attacks alone, and then the better half of them for longer, until one is left.
///
/// One search of all the moves is content with any high score, and prunes a narrow win that starts modestly.
fn contest(analyst: &mut Analyst, line: &Line, listed: &[Point], favourite: Point, nodes: u64) -> Option<Found> {
    let game = line.game();
    let mut points = analyst.likeliest(&game, listed);
    points.insert(0, favourite);
    line.twins().dedup(&mut points, |&point| point);
    points.truncate(ENTRANTS);
    let rounds = u64::from(points.len().ilog2()).max(1);
    loop {
        let mut results = Vec::new();
        for &point in &points {
            let found = analyst.search_among(&game, &[point], nodes / rounds / points.len() as u64)?;
            results.extend(found.best.map(|(_, score)| (score, point, found.depth)));
        }
        if analyst.is_spent() {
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

fn list_replies(analyst: &mut Analyst, line: &Line) -> Survey {
    let attacker = !line.mover();
    let precedents = analyst.precedents(line, attacker);
    let threat = analyst.threat(line, &precedents);
    let Some(mut survey) = Survey::of(analyst, line, &precedents, threat.as_ref(), usize::MAX) else {
        return Survey {
            has_five: true,
            ..Survey::default()
        };
    };
    if threat.is_none()
        && let Some((_, score)) = analyst.search(&line.game_for(attacker), &[], NODES_AFTER_A_PASS).best
    {
        survey.least_cost = cost_of(estimate(score));
    }
    survey
}

impl Survey {
    /// `None` if the defender makes five, or more than `most_open` replies are left.
    fn of(
        analyst: &mut Analyst,
        line: &Line,
        precedents: &[Likeness],
        threat: Option<&Win>,
        most_open: usize,
    ) -> Option<Self> {
        let (game, twins) = (line.game(), line.twins());
        let mut points: Vec<_> = game.legal_moves().collect();
        if points.iter().any(|&point| game.board().wins(point, game.mover())) {
            return None;
        }
        let mut beaten = threat.map_or_else(PointSet::default, |threat| twins.all(threat.covered.iter()));
        let mut plies = threat.map_or(0, |threat| threat.length);
        points.retain(|&point| !beaten.contains(point));
        twins.dedup(&mut points, |&point| point);
        let mut replies = Vec::new();
        // The win against a strong reply beats the most others.
        for (point, chance) in analyst.rank(&game, &points) {
            if beaten.contains(point) {
                continue;
            }
            if let Some(win) = analyst.recall(&line.with(point), !line.mover(), precedents) {
                beaten |= &twins.all(win.covered.iter());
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
