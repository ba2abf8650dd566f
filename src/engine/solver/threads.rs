//! One task put to several threads, which share only what they have solved.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::extract::Draft;
use super::graph::{Cost, Graph};
use super::method::{Method, Solution};
use super::moves::Guide;
use super::pns::{Dfpn, Status};
use super::table::{Fact, ProofTable};
use super::worker::{CheckIn, Signal, Worker};
use crate::engine::eval::Evaluator;
use crate::engine::proof::{Checker, Flaw, Proof};
use crate::engine::threats::{Position, Threat};
use crate::rules::{GRID, Game, Point};
use crate::support::slices::{Poller, UNWATCHED, checkpoint, run_to_end, with_deep_stack, with_helpers};

/// How far each thread trusts the policy.
const TRUST: [f64; 4] = [1.0, 0.6, 1.5, 0.35];
/// How many replies of a proof are checked from one poll to the next.
const REPLIES_BETWEEN_POLLS: u32 = 32;

#[derive(Clone, Copy)]
pub(crate) struct SolveTask<'a> {
    pub game: &'a Game,
    pub method: Method,
    /// The only first move to consider, which must be legal.
    pub first: Option<Point>,
    /// The most moves of both sides that the win may take.
    pub most_plies: Option<usize>,
    pub solved: &'a ProofTable,
    pub threads: usize,
    /// For the unsolved positions of all threads together.
    pub bytes: usize,
    /// Counts the nodes of all threads.
    pub nodes: &'a AtomicU64,
    /// The count at which it gives up.
    pub last_node: u64,
    /// Ends the check of a proof, which no limit does.
    pub stop: &'a AtomicBool,
}

/// `is_spent` is given the nodes in all, and says whether to give up.
pub(crate) async fn solve<E: Evaluator>(
    task: &SolveTask<'_>,
    evaluator: impl Fn(&Position) -> E + Sync,
    is_spent: &(dyn Fn(u64) -> bool + Sync),
    poll: Poller<'_>,
) -> Solution {
    let signal = |nodes, poll: Poller| {
        let total = task.nodes.fetch_add(nodes, Relaxed) + nodes;
        let is_slice_over = poll(total);
        if total >= task.last_node || is_spent(total) {
            Signal::Stop
        } else if is_slice_over {
            Signal::Pause
        } else {
            Signal::GoOn
        }
    };
    let work = async {
        if task.threads > 1 {
            task.search_together(&evaluator, &signal, poll).await;
        }
        task.prove(&evaluator, &|nodes| signal(nodes, poll)).await
    };
    let solution = with_deep_stack(work).await;
    let Solution::Win(proof) = &solution else {
        return solution;
    };
    match with_deep_stack(task.check(proof, poll)).await {
        Ok(true) => solution,
        Ok(false) => Solution::Unknown,
        Err(flaw) => {
            log::warn!("a proof was dropped: {flaw}");
            Solution::Unknown
        }
    }
}

impl SolveTask<'_> {
    /// Searches on all threads until one has the answer, which it leaves in the table.
    async fn search_together<E: Evaluator>(
        &self,
        evaluator: &(impl Fn(&Position) -> E + Sync),
        signal: &(impl Fn(u64, Poller) -> Signal + Sync),
        poll: Poller<'_>,
    ) {
        let is_answered = AtomicBool::new(false);
        let dismissed = AtomicBool::new(false);
        let check_in = |nodes, poll: Poller| {
            let signal = signal(nodes, poll);
            if is_answered.load(Relaxed) || dismissed.load(Relaxed) {
                Signal::Stop
            } else {
                signal
            }
        };
        let help = |thread| {
            let check_in = |nodes| check_in(nodes, UNWATCHED);
            if let Status::Known(_) = run_to_end(self.search(&mut self.solver(thread, evaluator, &check_in))) {
                is_answered.store(true, Relaxed);
            }
        };
        let lead = async {
            let check_in = |nodes| check_in(nodes, poll);
            self.search(&mut self.solver(0, evaluator, &check_in)).await;
        };
        with_helpers(lead, self.threads, &dismissed, help).await;
    }

    /// Searches on this thread, and draws up a proof that has yet to be checked.
    async fn prove<E: Evaluator>(&self, evaluator: impl Fn(&Position) -> E, check_in: CheckIn<'_>) -> Solution {
        let mut solver = self.solver(0, evaluator, check_in);
        let mut draft = Draft::default();
        let root = match (self.search(&mut solver).await, self.first) {
            (Status::Known(Fact::Won(_)), Some(point)) => solver.prove_move(point, &mut draft).await,
            (Status::Known(Fact::Won(_)), None) => solver.prove(&mut draft).await,
            (Status::Known(Fact::Refuted), _) => return Solution::None,
            (Status::Open(_) | Status::Stopped, _) => return Solution::Unknown,
        };
        match root {
            Some(root) => Solution::Win(Box::new(draft.to_proof(self.game, root))),
            None if solver.worker.stopped => Solution::Unknown,
            None => Solution::None,
        }
    }

    /// Whether the check of `proof` got to its end before a stop.
    async fn check(&self, proof: &Proof, poll: Poller<'_>) -> Result<bool, Flaw> {
        let mut checker = Checker::new(proof)?;
        while !checker.check_replies(REPLIES_BETWEEN_POLLS)? {
            checkpoint(poll, self.nodes.load(Relaxed)).await;
            if self.stop.load(Relaxed) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// It is boxed to keep the futures that hold it small.
    fn solver<'a, E: Evaluator>(
        &'a self,
        thread: usize,
        evaluator: impl Fn(&Position) -> E,
        check_in: CheckIn<'a>,
    ) -> Box<Dfpn<'a, E>> {
        let position = Position::new(self.game);
        let guide = Guide {
            evaluator: evaluator(&position),
            trust: TRUST[thread % TRUST.len()] + 0.03 * (thread / TRUST.len()) as f64,
            killers: Box::new([None; GRID]),
        };
        let most_moves = self.most_plies.map_or(GRID, |plies| plies.div_ceil(2));
        let worker = Worker::new(
            guide.evaluator.kernels(),
            position,
            self.method,
            most_moves,
            self.solved,
            check_in,
        );
        Box::new(Dfpn {
            worker,
            guide,
            graph: Graph::new(self.bytes / self.threads),
            last_threat: None,
        })
    }

    async fn search<E: Evaluator>(&self, solver: &mut Dfpn<'_, E>) -> Status {
        let Some(point) = self.first else {
            return solver.settle().await;
        };
        if solver.worker.position.threats(point)[solver.worker.attacker] == Threat::Five {
            return Status::Known(Fact::Won(point));
        }
        let threat_before = solver.play_attack(point);
        let mut status = Status::Open(1.0);
        let mut visits = 0;
        while let Status::Open(cost) = status {
            status = solver
                .in_slices(|solver| solver.defend(Cost::INFINITY, cost, visits))
                .await;
            visits += 1;
        }
        solver.undo_attack(point, threat_before);
        status
    }
}
