//! The solver's face: is there a forced win, and how does it go?

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Engine, Request};
use crate::engine::eval::{Network, Tuples, with_best_kernels};
use crate::engine::proof::Proof;
use crate::engine::solver::{self, Method, ProofTable, Solution, SolveTask};
use crate::rules::{Error, Point};
use crate::support::slices::{Poller, UNWATCHED, checkpoint, run_to_end};

/// When several moves are to be solved, each gets `FIRST_NODES` at first, and then ever more.
const FIRST_NODES: u64 = 5_000;
const GROWTH: u64 = 5;
/// The most that is spent on fours alone before other moves are tried.
const NODES_FOR_FOURS: u64 = 2_000_000;

/// A request to the solver.
///
/// ```
/// use fivefold::{Engine, Game, Level, Limits, Method, Request, Rule, Size, Solution};
///
/// let moves = ["h8", "a1", "i8", "a3", "g6", "a9", "g7", "o1"].map(|name| name.parse().unwrap());
/// let game = Game::from_moves(Rule::Freestyle, Size::default(), &moves)?;
/// let (engine, limits) = (Engine::new(Level::Max), Limits::default().nodes(100_000));
/// let solver = engine.solver(&Request::new(&game, &limits), Method::Threats)?;
/// let Solution::Win(proof) = solver.win() else { panic!() };
/// assert_eq!(proof.main_line()[0], proof.first_move());
/// # Ok::<(), fivefold::Error>(())
/// ```
pub struct Solver<'a> {
    engine: &'a Engine,
    request: Request<'a>,
    method: Method,
    solved: ProofTable,
    bytes: usize,
    nodes: AtomicU64,
}

impl Engine {
    /// A solver for the position of `request`, whose limits and stop hold for all that it is asked.
    /// A limit of depth bounds the length of a win. Excluded moves are only left out of the lists of
    /// [`Solver::first_moves`] and [`Solver::replies`].
    ///
    /// It takes the engine's threads, and no more memory than its table would have.
    ///
    /// # Errors
    /// If the game is over.
    pub fn solver<'a>(&'a self, request: &Request<'a>, method: Method) -> Result<Solver<'a>, Error> {
        if request.game.outcome().is_some() || request.game.board().five().is_some() {
            return Err(Error::GameOver);
        }
        let [facts, bytes] = self.memory.for_solver(&request.budget, self.threads);
        Ok(Solver {
            engine: self,
            request: *request,
            method,
            solved: ProofTable::new(facts),
            bytes,
            nodes: AtomicU64::new(0),
        })
    }
}

impl Solver<'_> {
    /// The moves tried so far. Another thread may ask while it works.
    #[must_use]
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether the side to move has a forced win.
    #[must_use]
    pub fn win(&self) -> Solution {
        run_to_end(self.find_win(UNWATCHED))
    }

    /// Whether it has one that takes fewer moves than `proof` can.
    #[must_use]
    pub fn shorter_win(&self, proof: &Proof) -> Solution {
        run_to_end(self.find_shorter_win(proof, UNWATCHED))
    }

    /// For each legal move, whether a forced win starts with it.
    #[must_use]
    pub fn first_moves(&self) -> Vec<(Point, Solution)> {
        run_to_end(self.find_first_moves(UNWATCHED))
    }

    /// For each legal move, whether the opponent has a forced win after it.
    #[must_use]
    pub fn replies(&self) -> Vec<(Point, Solution)> {
        run_to_end(self.find_replies(UNWATCHED))
    }

    pub(super) async fn find_win(&self, poll: Poller<'_>) -> Solution {
        // A long win by fours is found far sooner without the other moves in the way.
        let most_nodes = self
            .request
            .budget
            .nodes
            .map_or(NODES_FOR_FOURS, |nodes| NODES_FOR_FOURS.min(nodes / 2));
        let by_fours = SolveTask {
            method: Method::Fours,
            ..self.task(most_nodes)
        };
        match self.solve(by_fours, poll).await {
            win @ Solution::Win(_) => win,
            _ => self.solve(self.task(u64::MAX), poll).await,
        }
    }

    async fn find_shorter_win(&self, proof: &Proof, poll: Poller<'_>) -> Solution {
        let Some(plies) = proof.length().checked_sub(2) else {
            return Solution::None;
        };
        let mut task = self.task(u64::MAX);
        task.most_plies = Some(plies.min(task.most_plies.unwrap_or(plies)));
        self.solve(task, poll).await
    }

    /// The shortest win that it finds, and whether a shorter one has been ruled out.
    pub(super) async fn find_shortest_win(&self, poll: Poller<'_>) -> (Solution, bool) {
        let mut best = self.find_win(poll).await;
        while let Solution::Win(proof) = &best {
            match self.find_shorter_win(proof, poll).await {
                shorter @ Solution::Win(_) => best = shorter,
                Solution::None => return (best, true),
                Solution::Unknown => break,
            }
        }
        (best, false)
    }

    pub(super) async fn find_first_moves(&self, poll: Poller<'_>) -> Vec<(Point, Solution)> {
        let solve = async |point, most_nodes| {
            let task = SolveTask {
                first: Some(point),
                ..self.task(most_nodes)
            };
            self.solve(task, poll).await
        };
        self.for_each_move(solve).await
    }

    pub(super) async fn find_replies(&self, poll: Poller<'_>) -> Vec<(Point, Solution)> {
        let solve = async |point, most_nodes| {
            let mut game = self.request.game.clone();
            if game.play(point).is_err() || game.outcome().is_some() {
                return Solution::None;
            }
            self.solve(
                SolveTask {
                    game: &game,
                    ..self.task(most_nodes)
                },
                poll,
            )
            .await
        };
        self.for_each_move(solve).await
    }

    /// Goes round the moves that are still unknown, so that a hard one does not starve the others.
    async fn for_each_move(&self, solve: impl AsyncFn(Point, u64) -> Solution) -> Vec<(Point, Solution)> {
        let mut moves: Vec<_> = self
            .request
            .moves()
            .into_iter()
            .map(|point| (point, Solution::Unknown))
            .collect();
        for most_nodes in std::iter::successors(Some(FIRST_NODES), |nodes| nodes.checked_mul(GROWTH)) {
            for (point, solution) in &mut moves {
                if *solution == Solution::Unknown && !self.is_spent(self.nodes()) {
                    *solution = solve(*point, most_nodes).await;
                }
            }
        }
        moves
    }

    fn is_spent(&self, nodes: u64) -> bool {
        self.request.stop.load(Relaxed) || self.request.budget.is_spent(nodes)
    }

    /// The task of finding any win within `most_nodes` more.
    fn task(&self, most_nodes: u64) -> SolveTask<'_> {
        SolveTask {
            game: self.request.game,
            method: self.method,
            first: None,
            most_plies: self.request.budget.depth.map(|depth| depth as usize),
            solved: &self.solved,
            threads: self.engine.memory.affordable_threads(self.engine.threads),
            bytes: self.bytes,
            nodes: &self.nodes,
            last_node: self.nodes().saturating_add(most_nodes),
            stop: self.request.stop,
        }
    }

    async fn solve(&self, task: SolveTask<'_>, poll: Poller<'_>) -> Solution {
        let is_spent = &|nodes| self.is_spent(nodes);
        let solution = match &self.engine.weights.network {
            None => solver::solve(&task, Tuples::new, is_spent, poll).await,
            Some(parameters) => with_best_kernels!(kernels => {
                solver::solve(&task, |root| Network::new(kernels, parameters, root), is_spent, poll).await
            }),
        };
        checkpoint(poll, self.nodes()).await;
        solution
    }
}
