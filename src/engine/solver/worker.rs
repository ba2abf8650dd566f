//! The position that one thread of the solver works on, and what it may still spend.

use super::method::Method;
use super::table::ProofTable;
use crate::engine::eval::Kernels;
use crate::engine::threats::{Key, Position};
use crate::rules::{Color, Point};
use crate::support::slices::pause;

const NODES_BETWEEN_CHECKS: u64 = 512;

/// What a thread is to do next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Signal {
    GoOn,
    Pause,
    Stop,
}

/// Takes a thread's nodes since it was last called.
pub(super) type CheckIn<'a> = &'a dyn Fn(u64) -> Signal;

pub(super) struct Worker<'a, K> {
    kernels: K,
    pub position: Position,
    pub attacker: Color,
    pub method: Method,
    /// How many more moves the attacker may make, its five included.
    pub moves_left: usize,
    pub solved: &'a ProofTable,
    /// Keeps the facts of one task apart from those of another.
    salt: u64,
    pub nodes: u64,
    check_in: CheckIn<'a>,
    /// Once set, the search unwinds.
    pub stopped: bool,
    /// Whether it has stopped only until the next slice.
    pub is_paused: bool,
    /// The key of a search for a VCF that a pause cut short, and the nodes that it had left.
    pub paused_vcf: Option<(u64, u64)>,
}

impl<'a, K: Kernels> Worker<'a, K> {
    pub fn new(
        kernels: K,
        position: Position,
        method: Method,
        most_moves: usize,
        solved: &'a ProofTable,
        check_in: CheckIn<'a>,
    ) -> Self {
        let attacker = position.mover();
        let salt = Key::salt(most_moves << 3 | (method as usize) << 1 | attacker as usize);
        Self {
            kernels,
            position,
            attacker,
            method,
            moves_left: most_moves,
            solved,
            salt,
            nodes: 0,
            check_in,
            stopped: false,
            is_paused: false,
            paused_vcf: None,
        }
    }

    pub fn key(&self) -> u64 {
        self.position.key().0 ^ self.salt
    }

    /// Plays a move, or for the defender a pass, and undoes it after the `job`.
    #[inline]
    pub fn after<T>(&mut self, step: Option<Point>, job: impl FnOnce(&mut Self) -> T) -> T {
        self.play(step);
        let result = job(self);
        self.undo(step);
        result
    }

    pub fn play(&mut self, step: Option<Point>) {
        let Some(point) = step else { return self.position.pass() };
        self.moves_left -= usize::from(self.position.mover() == self.attacker);
        self.kernels.run(
            #[inline(always)]
            || self.position.play(point),
        );
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_BETWEEN_CHECKS) {
            self.look_up();
        }
    }

    #[cold]
    fn look_up(&mut self) {
        let signal = (self.check_in)(NODES_BETWEEN_CHECKS);
        if !self.stopped {
            self.stopped = signal != Signal::GoOn;
            self.is_paused = signal == Signal::Pause;
        }
    }

    /// If it has stopped for a pause, waits for the next slice and returns true.
    pub async fn resume(&mut self) -> bool {
        if !self.is_paused {
            return false;
        }
        pause().await;
        self.is_paused = false;
        self.stopped = (self.check_in)(0) == Signal::Stop;
        true
    }

    pub fn undo(&mut self, step: Option<Point>) {
        if step.is_none() {
            return self.position.pass();
        }
        self.position.undo();
        self.moves_left += usize::from(self.position.mover() == self.attacker);
    }
}

impl<K> Drop for Worker<'_, K> {
    /// Reports the nodes that have not been yet.
    fn drop(&mut self) {
        (self.check_in)(self.nodes % NODES_BETWEEN_CHECKS);
    }
}
