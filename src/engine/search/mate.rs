//! The mate search: a search that asks only whether a forced win can be proved.
//!
//! Once a position looks won, the main search spends its nodes on raising the score, and cuts off every node that
//! looks good enough. Here a good value is never an answer. It only lets a line go on, and the worse the value, the
//! more depth a line must have left. What is proved goes into the tables, where the main search finds it.
//!
//! The constants are set for the fewest nodes to a proof, on won positions from self-play. Games hardly feel them.

use super::Score;
use super::depth::Depth;
use super::picker::MovePicker;
use super::tt::{Bound, Entry};
use super::worker::{DEEPEST_PLY, Worker};
use crate::engine::eval::{Evaluator, Risk, centilog};
use crate::engine::threats::{Blocks, Key, StaticResult};
use crate::rules::Point;

/// The least score, either way, at which it is tried.
const LEAST_LEAD: i32 = 400;
/// Its nodes as a percentage of the main search's: one for this much lead beyond the least, and at most.
const LEAD_PER_PERCENT: i32 = 2;
const GREATEST_PERCENT: i32 = 300;
/// What the depth grows by when an attempt fails.
const ITERATION: Depth = 75;

/// An attack costs this depth, and these percentages of its policy cost and of the logarithm of its number.
const ATTACK: Depth = 62;
const POLICY_PERCENT: i32 = 60;
const LATE_ATTACK_PERCENT: i32 = 30;
/// What an attack costs on top if every reply must be beaten: one that threatens a VCF, and any other.
const VCF_THREAT: Depth = 185;
const QUIET_ATTACK: Depth = 380;
/// What the attacker's four gives back, and what the defender's costs.
const OWN_FOUR: Depth = 30;
const COUNTER_FOUR: Depth = 42;
/// Each is a value, and the depth that a line needs for each hundred that it lies below that.
const DEPTHS_NEEDED: [(i32, Depth); 2] = [(1_790, 21), (370, 58)];
/// The percentage of the value's upside that counts towards it.
const UPSIDE_PERCENT: i32 = 72;
/// Most defences fall quickly, so each is first tried at this depth, which then grows by the step.
const FIRST_TRY: Depth = 165;
const RETRY_STEP: Depth = 140;
/// With much already proved, a late defence gets more depth: this percentage of the logarithm of its number.
const LATE_DEFENCE_PERCENT: i32 = 50;
const HISTORY_BONUS: i32 = 55;

/// Who is to move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Attacker,
    Defender,
}

/// How far the mate search of one root has come.
#[derive(Default)]
pub(super) struct MateSearch {
    depth: Depth,
    /// Those that it has had so far.
    nodes: u64,
}

impl MateSearch {
    /// Gives it its share of the nodes for a root that has this `score`, or less if the worker stops.
    pub fn catch_up<E: Evaluator>(&mut self, worker: &mut Worker<E>, score: Score) {
        let Some(lead) = score.value() else { return };
        let percent = ((lead.abs() - LEAST_LEAD) / LEAD_PER_PERCENT).clamp(0, GREATEST_PERCENT) as u64;
        let start = worker.nodes();
        let due = ((start - self.nodes) * percent / 100).saturating_sub(self.nodes);
        let mut attempt = Attempt {
            worker,
            last_node: start + due,
        };
        while !attempt.is_over() && self.depth < Entry::DEEPEST {
            let proof = if lead > 0 {
                attempt.attack(self.depth)
            } else {
                attempt.defend(self.depth)
            };
            if proof.is_some() || attempt.is_over() {
                break;
            }
            self.depth += ITERATION;
        }
        self.nodes += worker.nodes() - start;
    }
}

/// A stretch of the mate search. Its scores are the mover's, and always proofs.
struct Attempt<'w, 'a, E> {
    worker: &'w mut Worker<'a, E>,
    last_node: u64,
}

impl<E: Evaluator> Attempt<'_, '_, E> {
    fn is_over(&self) -> bool {
        self.worker.stopped || self.worker.nodes() >= self.last_node
    }

    /// The mover's win, if one is found within `depth`.
    fn attack(&mut self, depth: Depth) -> Option<Score> {
        let ply = self.worker.ply();
        match self.worker.position.static_result() {
            StaticResult::Win { plies, .. } => return Some(Score::win_in(ply + plies)),
            StaticResult::Draw => return None,
            StaticResult::Forced(blocks) => {
                let mut blocks = blocks.into_iter().flatten();
                return blocks.find_map(|block| self.try_attack(block, depth - COUNTER_FOUR));
            }
            StaticResult::Open => {}
        }
        let known = self.worker.probe();
        if let Some(proof) = known.filter(Entry::is_proof) {
            return Some(proof.score).filter(|score| score.is_win());
        } else if ply >= DEEPEST_PLY
            || self
                .failure(Side::Attacker)
                .is_some_and(|failure| failure.depth >= depth)
        {
            return None;
        }
        let mut entry = known.unwrap_or_else(|| self.worker.evaluate());
        if entry.awaits_vcf() {
            if let Some(win) = self.worker.horizon_vcf() {
                return Some(win);
            }
            entry.bound = Bound::Exact;
            self.worker.store(entry);
        }
        let needed = depth_needed(guess(entry) + UPSIDE_PERCENT * entry.risk.upside / 100);
        if depth <= needed {
            return None;
        }
        let Some((point, win)) = self.try_attacks(entry.best, depth, needed) else {
            self.note_failure(Side::Attacker, depth, None);
            return None;
        };
        self.store_proof(entry, Some(point), win, depth);
        let Worker {
            moves,
            params,
            position,
            ..
        } = &mut *self.worker;
        moves
            .history
            .update(params, position, point, std::iter::empty(), HISTORY_BONUS);
        Some(win)
    }

    /// Tries the `first` move, and then those that leave more than the depth `needed`.
    fn try_attacks(&mut self, first: Option<Point>, depth: Depth, needed: Depth) -> Option<(Point, Score)> {
        let only = self.worker.position.defences().map(|defences| defences.points);
        let mut picker = MovePicker::new(&self.worker.moves, first, only);
        let mut found = None;
        let mut number = 1;
        while found.is_none()
            && !self.is_over()
            && let Some(pick) = self.worker.next_pick(&mut picker, false)
        {
            let cost = ATTACK + (POLICY_PERCENT * pick.policy_cost + LATE_ATTACK_PERCENT * centilog(number)) / 100;
            if number > 1 && depth - cost <= needed + needed / 4 {
                break;
            }
            found = self.try_attack(pick.point, depth - cost).map(|win| (pick.point, win));
            number += 1;
        }
        picker.finish(&mut self.worker.moves);
        found
    }

    fn try_attack(&mut self, point: Point, depth: Depth) -> Option<Score> {
        self.worker.play(point);
        let loss = self.defend(depth);
        self.worker.position.undo();
        let win = -loss?;
        self.worker.record_any_win(point, win);
        Some(win)
    }

    /// The mover's loss, if every defence is beaten within `depth`.
    fn defend(&mut self, depth: Depth) -> Option<Score> {
        match self.worker.position.static_result() {
            StaticResult::Win { .. } | StaticResult::Draw => return None,
            StaticResult::Forced(blocks) => return self.try_blocks(blocks, depth + OWN_FOUR),
            StaticResult::Open => {}
        }
        let known = self.worker.probe();
        if let Some(proof) = known.filter(Entry::is_proof) {
            return Some(proof.score).filter(|score| score.is_loss());
        }
        let failure = self.failure(Side::Defender);
        if failure.is_some_and(|failure| failure.depth >= depth) {
            return None;
        }
        let defences = self.worker.position.defences();
        let left = match defences {
            Some(_) => depth,
            None if depth >= VCF_THREAT && self.faces_a_vcf() => depth - VCF_THREAT,
            None => depth - QUIET_ATTACK,
        };
        if left < 0 {
            return None;
        }
        let entry = known.unwrap_or_else(|| self.worker.evaluate());
        if known.is_none() {
            self.worker.store(entry);
        }
        if left < depth_needed(-guess(entry)) {
            return None;
        }

        // The moves that are never generated lose, as does having no legal move.
        let mut slowest = Score::loss_in(self.worker.ply() + defences.as_ref().map_or(2, |d| d.plies));
        let last_held = failure.and_then(|failure| failure.best);
        let mut picker = MovePicker::new(&self.worker.moves, last_held.or(entry.best), defences.map(|d| d.points));
        let mut holding = None;
        let mut number = 1;
        while holding.is_none()
            && let Some(pick) = self.worker.next_pick(&mut picker, true)
        {
            let most = left + LATE_DEFENCE_PERCENT * centilog(number) / 100;
            let first = if Some(pick.point) == last_held { most } else { FIRST_TRY };
            match self.try_defence(pick.point, first, most) {
                Some(loss) => slowest = slowest.max(loss),
                None => holding = Some(pick.point),
            }
            number += 1;
        }
        picker.finish(&mut self.worker.moves);
        if holding.is_some() {
            self.note_failure(Side::Defender, depth, holding);
            return None;
        }
        self.store_proof(entry, None, slowest, depth);
        Some(slowest)
    }

    fn try_blocks(&mut self, blocks: Blocks, depth: Depth) -> Option<Score> {
        let mut slowest = Score::loss_in(self.worker.ply() + 2);
        for block in blocks.into_iter().flatten() {
            slowest = slowest.max(self.try_defence(block, depth, depth)?);
        }
        Some(slowest)
    }

    /// The loss after a defence, by attacks from the `first` depth up to the `most`.
    fn try_defence(&mut self, point: Point, first: Depth, most: Depth) -> Option<Score> {
        self.worker.play(point);
        let mut depth = first.min(most);
        let mut win = self.attack(depth);
        while win.is_none() && depth < most && !self.is_over() {
            depth = most.min(depth + RETRY_STEP);
            win = self.attack(depth);
        }
        self.worker.position.undo();
        win.map(|win| -win)
    }

    /// Whether the opponent would win by fours after a pass.
    fn faces_a_vcf(&mut self) -> bool {
        self.worker.position.pass();
        let is_won = self.worker.position.static_result() != StaticResult::Open || self.worker.horizon_vcf().is_some();
        self.worker.position.pass();
        is_won
    }

    fn store_proof(&self, entry: Entry, best: Option<Point>, score: Score, depth: Depth) {
        debug_assert!(score.is_forced());
        let bound = if score.is_win() { Bound::Lower } else { Bound::Upper };
        self.worker.store(Entry {
            best,
            score,
            bound,
            depth,
            ..entry
        });
    }

    /// Failures share the transposition table, under keys of their own.
    fn failure_key(&self, mover: Side) -> Key {
        Key(self.worker.position.key().0 ^ Key::salt(mover as usize))
    }

    /// The depth at which the win was last missed here, and the defence that held.
    fn failure(&self, mover: Side) -> Option<Entry> {
        self.worker.shared.tables.tt.probe(self.failure_key(mover), 0)
    }

    fn note_failure(&self, mover: Side, depth: Depth, best: Option<Point>) {
        if !self.is_over() {
            let blank = Entry::unsearched(Score::DRAW, Risk::default());
            let tt = self.worker.shared.tables.tt;
            tt.store(self.failure_key(mover), 0, Entry { best, depth, ..blank });
        }
    }
}

/// The mover's value, as far as the main search has improved on it.
fn guess(entry: Entry) -> i32 {
    entry.improves_on(entry.value).unwrap_or(entry.value).above(Score::DRAW)
}

/// The depth that a line must have left to go on, if the attacker has this `value`.
fn depth_needed(value: i32) -> Depth {
    let part = |(mark, depth): (i32, Depth)| (mark - value).max(0) * depth / 100;
    DEPTHS_NEEDED.into_iter().map(part).sum()
}
