//! The state of one searching thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::correction::Correction;
use super::make_move::play;
use super::picker::{MovePicker, MoveStack, Pick};
use super::tt::Entry;
use super::vcf::{Scope, Vcf};
use super::{Params, Score, Tables, Task};
use crate::engine::eval::Evaluator;
use crate::engine::threats::Position;
use crate::rules::Point;
use crate::support::slices::{Poller, pause};

/// Beyond this many moves from the root, a search only evaluates.
pub(super) const DEEPEST_PLY: usize = 120;

/// What the threads of one search have in common.
pub(super) struct Shared<'a> {
    pub task: &'a Task<'a>,
    pub tables: Tables<'a>,
    pub nodes: AtomicU64,
    /// Tells the helpers that the leading thread is done, or has paused.
    pub dismissed: AtomicBool,
}

pub(super) struct Worker<'a, E> {
    pub shared: &'a Shared<'a>,
    pub params: Params,
    pub position: Position,
    pub evaluator: E,
    pub moves: MoveStack,
    pub correction: Correction,
    /// The value of each position on the current line. One that faces a four has that of two plies before.
    pub values: Vec<Option<Score>>,
    /// The longest line so far.
    pub seldepth: usize,
    /// False until there is a move to show for the search.
    pub may_stop: bool,
    /// Once set, every score on the way back to the root is meaningless.
    pub stopped: bool,
    /// Whether it has stopped only until the next slice.
    is_paused: bool,
    /// The nodes that it must still search before it may pause again.
    owed: u64,
    poll: Poller<'a>,
    /// Its nodes that have been added to the shared count, and those not yet added.
    counted: u64,
    uncounted: u64,
}

impl<'a, E: Evaluator> Worker<'a, E> {
    const NODES_BETWEEN_CHECKS: u64 = 128;

    pub fn new(shared: &'a Shared<'a>, evaluator: E, position: Position, poll: Poller<'a>) -> Self {
        let moves = MoveStack::new();
        Self {
            shared,
            params: shared.task.params,
            values: vec![None; position.vacancies() + 2],
            position,
            evaluator,
            moves,
            correction: Correction::new(),
            seldepth: 0,
            may_stop: false,
            stopped: false,
            is_paused: false,
            owed: 0,
            poll,
            counted: 0,
            uncounted: 0,
        }
    }

    pub fn ply(&self) -> usize {
        self.position.steps().len()
    }

    /// Those that this thread has searched.
    pub fn nodes(&self) -> u64 {
        self.counted + self.uncounted
    }

    /// What the transposition table knows of the position.
    pub fn probe(&self) -> Option<Entry> {
        self.shared.tables.tt.probe(self.position.key(), self.ply())
    }

    pub fn store(&self, entry: Entry) {
        self.shared.tables.tt.store(self.position.key(), self.ply(), entry);
    }

    /// The entry for a position that the table does not know.
    pub fn evaluate(&mut self) -> Entry {
        let value = Score::estimate(self.evaluator.value(&self.position));
        Entry::unsearched(value, self.evaluator.risk(&self.position))
    }

    /// The next move of a node, as [`MovePicker::next`] gives it.
    pub fn next_pick(&mut self, picker: &mut MovePicker, is_losing: bool) -> Option<Pick> {
        let pick = picker.next(
            &self.params,
            &mut self.moves,
            &self.position,
            &mut self.evaluator,
            is_losing,
        );
        // Making a move takes less time than fetching its entry does.
        if let Some(later) = picker.peek() {
            self.shared.tables.tt.prefetch(self.position.key_after(later));
        }
        pick
    }

    /// Plays a move, which is what counts as a node.
    pub fn play(&mut self, point: Point) {
        self.shared.tables.tt.prefetch(self.position.key_after(point));
        play(self.evaluator.kernels(), &mut self.position, point);
        self.seldepth = self.seldepth.max(self.ply());
        self.uncounted += 1;
        if self.uncounted >= Self::NODES_BETWEEN_CHECKS {
            self.look_up();
        }
    }

    /// Checks in, and starts to unwind if the slice is over.
    #[cold]
    fn look_up(&mut self) {
        self.owed = self.owed.saturating_sub(self.uncounted);
        let is_slice_over = (self.poll)(self.check_in());
        if is_slice_over && self.owed == 0 && !self.stopped {
            self.is_paused = true;
            self.stopped = true;
        }
    }

    /// If it has stopped for a pause, waits for the next slice and returns true. `earlier_pauses`
    /// have cut the same move short.
    pub async fn resume(&mut self, earlier_pauses: u64) -> bool {
        if !self.is_paused {
            return false;
        }
        pause().await;
        self.is_paused = false;
        self.stopped = false;
        // The way back to where it stopped may be longer than a slice, so the least slice slowly grows.
        self.owed = Self::NODES_BETWEEN_CHECKS * earlier_pauses.isqrt();
        self.check_in();
        !self.stopped
    }

    /// Adds to the shared count of nodes, returns it, and notices if the search must stop.
    pub fn check_in(&mut self) -> u64 {
        let Shared {
            task, nodes, dismissed, ..
        } = self.shared;
        self.counted += self.uncounted;
        let total = nodes.fetch_add(self.uncounted, Relaxed) + std::mem::take(&mut self.uncounted);
        self.stopped |=
            self.may_stop && (dismissed.load(Relaxed) || task.stop.load(Relaxed) || task.budget.is_spent(total));
        total
    }

    /// The mover's win by continuous fours (VCF), if the short search that each leaf gets finds one.
    pub fn horizon_vcf(&mut self) -> Option<Score> {
        self.vcf(Scope::Building, self.params.horizon_nodes as u64)
    }

    /// The mover's VCF, if one is found within `most_nodes`. A long search polls, but cannot pause.
    pub fn vcf(&mut self, scope: Scope, most_nodes: u64) -> Option<Score> {
        let poll = |nodes| (self.poll)(self.shared.nodes.load(Relaxed) + self.uncounted + nodes);
        let mut vcf = Vcf::new(self.evaluator.kernels(), Some(&self.shared.tables), scope, most_nodes);
        vcf.poll = &poll;
        let win = vcf.run(&mut self.position);
        self.uncounted += vcf.nodes;
        win
    }

    /// Keeps `point` as the mover's win, if `score` is one.
    pub fn record_any_win(&self, point: Point, score: Score) {
        if score.is_win() {
            self.shared
                .tables
                .wins
                .record(self.position.key(), self.ply(), point, score);
        }
    }
}
