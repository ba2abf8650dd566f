//! One task put to several threads, which share only what they have solved.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

use super::extract::Draft;
use super::graph::{Cost, Graph};
use super::method::{Method, Solution};
use super::moves::Guide;
use super::pns::{Dfpn, Status};
use super::table::{Fact, ProofTable};
use super::worker::Worker;
use crate::eval::Evaluator;
use crate::proof::{Attack, Proof};
use crate::rules::{GRID, Game, Point};
use crate::threats::{Position, Threat};

/// How far each thread trusts the policy.
const TRUST: [f64; 4] = [1.0, 0.6, 1.5, 0.35];
/// A line can fill the board, and each of its moves takes several frames.
const STACK: usize = 8 << 20;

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
    /// Whether to give up, after so many nodes in all.
    pub is_spent: &'a (dyn Fn(u64) -> bool + Sync),
}

pub(crate) fn solve<E: Evaluator>(task: &SolveTask, evaluator: impl Fn(&Position) -> E + Sync) -> Solution {
    let is_answered = AtomicBool::new(false);
    let is_spent = |nodes| (task.is_spent)(task.nodes.fetch_add(nodes, Relaxed) + nodes);
    let may_rest = |nodes| is_spent(nodes) | is_answered.load(Relaxed);
    let help = |thread| {
        let mut solver = task.solver(thread, &evaluator, &may_rest);
        task.search(&mut solver);
        is_answered.store(true, Relaxed);
    };
    if task.threads > 1 {
        thread::scope(|scope| {
            for thread in 1..task.threads {
                // If the system refuses a thread, the others do the work.
                let _ = thread::Builder::new()
                    .stack_size(STACK)
                    .spawn_scoped(scope, move || help(thread));
            }
            help(0);
        });
    }
    let mut solver = task.solver(0, &evaluator, &is_spent);
    let mut draft = Draft::default();
    let root = match (task.search(&mut solver), task.first) {
        (Status::Known(Fact::Won(_)), Some(point)) => solver.prove_move(point, &mut draft),
        (Status::Known(Fact::Won(_)), None) => solver.prove(&mut draft),
        (Status::Known(Fact::Refuted), _) => return Solution::None,
        (Status::Open(_), _) => return Solution::Unknown,
    };
    match root.map(|root| proof_of(task.game, &draft.attacks, root)) {
        Some(proof)
            if proof
                .verify()
                .inspect_err(|flaw| log::warn!("a proof was dropped: {flaw}"))
                .is_ok() =>
        {
            Solution::Win(Box::new(proof))
        }
        None if !solver.worker.stopped => Solution::None,
        _ => Solution::Unknown,
    }
}

impl SolveTask<'_> {
    fn solver<'a, E: Evaluator>(
        &'a self,
        thread: usize,
        evaluator: impl Fn(&Position) -> E,
        check_in: &'a dyn Fn(u64) -> bool,
    ) -> Dfpn<'a, E> {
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
        Dfpn {
            worker,
            guide,
            graph: Graph::new(self.bytes / self.threads),
            last_threat: None,
        }
    }

    fn search<E: Evaluator>(&self, solver: &mut Dfpn<E>) -> Status {
        let Some(point) = self.first else {
            return solver.attack(Cost::INFINITY, 1.0);
        };
        if solver.worker.position.threats(point)[solver.worker.attacker] == Threat::Five {
            return Status::Known(Fact::Won(point));
        }
        solver.after_attack(point, |solver| {
            let (mut status, mut visits) = (Status::Open(1.0), 0);
            while let (Status::Open(cost), false) = (status, solver.worker.stopped) {
                (status, visits) = (solver.defend(Cost::INFINITY, cost, visits), visits + 1);
            }
            status
        })
    }
}

/// The attacks that `root` leads to, numbered from it in the order in which they are reached.
fn proof_of(game: &Game, all: &[Attack], root: usize) -> Proof {
    let (mut attacks, mut numbers) = (vec![all[root].clone()], vec![None; all.len()]);
    let mut done = 0;
    while done < attacks.len() {
        let mut replies = std::mem::take(&mut attacks[done].replies);
        for (_, next) in &mut replies {
            *next = *numbers[*next].get_or_insert_with(|| {
                attacks.push(all[*next].clone());
                attacks.len() - 1
            });
        }
        attacks[done].replies = replies;
        done += 1;
    }
    Proof {
        game: game.clone(),
        attacks,
    }
}
