//! The solver's face: is there a forced win, and how does it go?

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::thinking::Thinking;
use super::weights::with_evaluator;
use super::{Engine, Request};
use crate::engine::proof::Proof;
use crate::engine::solver::{self, Method, ProofTable, Solution, SolveTask};
use crate::rules::{Error, Point};
use crate::support::slices::{Poller, UNWATCHED, checkpoint, run_to_end};

/// When several moves are to be solved, each gets `FIRST_NODES` at first, and then ever more.
const FIRST_NODES: u64 = 5_000;
const GROWTH: u64 = 5;
/// The most that is spent on fours alone before other moves are tried.
const NODES_FOR_FOURS: u64 = 2_000_000;

/// The solver's answer to one of its four questions.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use fivefold::{Engine, Game, Job, Level, Limits, Method, Rule, Size, parse_moves};
///
/// let game = Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves("h8a1i8a3g6a9g7o1")?)?;
/// let job = Job::solve(game, Method::Threats, Limits::default().nodes(100_000));
/// let answer = Engine::new(Level::Max).run(&job, |_| ControlFlow::Continue(()))?;
/// let proof = answer.proof().expect("Black has a VCT");
/// assert_eq!(proof.main_line()[0], proof.first_move());
/// # Ok::<(), fivefold::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Whether the side to move has a forced win.
    Win(Solution),
    /// The shortest forced win that was found.
    ShortestWin {
        /// The win, if there is one.
        solution: Solution,
        /// Whether there is a win, and a shorter one has been ruled out.
        is_certain: bool,
    },
    /// For each legal move, whether a forced win starts with it.
    FirstMoves(Vec<(Point, Solution)>),
    /// For each legal move, whether the opponent has a forced win after it. The moves with
    /// [`Solution::None`] defend.
    Replies(Vec<(Point, Solution)>),
}

impl Answer {
    /// The proof that the side to move wins, or the shortest of several.
    #[must_use]
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Win(solution) | Self::ShortestWin { solution, .. } => solution.proof(),
            Self::FirstMoves(moves) => {
                let proofs = moves.iter().filter_map(|(_, solution)| solution.proof());
                proofs.min_by_key(|proof| proof.length())
            }
            Self::Replies(_) => None,
        }
    }
}

/// The solver at work on one position. The limits of its request hold for all that it is asked.
pub struct Solver<'a> {
    engine: &'a Engine,
    request: Request<'a>,
    method: Method,
    solved: ProofTable,
    bytes: usize,
    nodes: AtomicU64,
    poll: Poller<'a>,
}

impl Engine {
    /// A solver that takes the engine's threads, and no more memory than its table would have. Excluded moves are
    /// only left out of the lists of first moves and of replies.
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
            poll: UNWATCHED,
        })
    }
}

impl Thinking<'_> {
    pub fn solver<'a>(&'a self, request: &Request<'a>, method: Method) -> Result<Solver<'a>, Error> {
        let solver = self.engine.solver(request, method)?;
        Ok(Solver {
            poll: self.poll,
            ..solver
        })
    }
}

impl Solver<'_> {
    /// The moves tried so far.
    #[must_use]
    #[doc(hidden)]
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// Whether the side to move has a forced win.
    #[must_use]
    pub fn win(&self) -> Solution {
        run_to_end(self.find_win())
    }

    /// For each legal move, whether a forced win starts with it.
    #[must_use]
    pub fn first_moves(&self) -> Vec<(Point, Solution)> {
        run_to_end(self.find_first_moves())
    }

    /// For each legal move, whether the opponent has a forced win after it.
    #[must_use]
    pub fn replies(&self) -> Vec<(Point, Solution)> {
        run_to_end(self.find_replies())
    }

    /// Whether the side to move has a win that takes fewer moves than `proof` can.
    #[must_use]
    #[doc(hidden)]
    pub fn shorter_win(&self, proof: &Proof) -> Solution {
        run_to_end(self.find_shorter_win(proof))
    }

    pub(super) async fn find_win(&self) -> Solution {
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
        match self.solve(by_fours).await {
            win @ Solution::Win(_) => win,
            _ => self.solve(self.task(u64::MAX)).await,
        }
    }

    async fn find_shorter_win(&self, proof: &Proof) -> Solution {
        let Some(plies) = proof.length().checked_sub(2) else {
            return Solution::None;
        };
        let mut task = self.task(u64::MAX);
        task.most_plies = Some(plies.min(task.most_plies.unwrap_or(plies)));
        self.solve(task).await
    }

    /// The shortest win that it finds, and whether a shorter one has been ruled out.
    pub(super) async fn find_shortest_win(&self) -> Answer {
        let mut solution = self.find_win().await;
        let mut is_certain = false;
        while let Solution::Win(proof) = &solution {
            let shorter = self.find_shorter_win(proof).await;
            if shorter.proof().is_none() {
                is_certain = shorter == Solution::None;
                break;
            }
            solution = shorter;
        }
        Answer::ShortestWin { solution, is_certain }
    }

    pub(super) async fn find_first_moves(&self) -> Vec<(Point, Solution)> {
        let solve = async |point, most_nodes| {
            let task = SolveTask {
                first: Some(point),
                ..self.task(most_nodes)
            };
            self.solve(task).await
        };
        self.for_each_move(solve).await
    }

    pub(super) async fn find_replies(&self) -> Vec<(Point, Solution)> {
        let solve = async |point, most_nodes| {
            let mut game = self.request.game.clone();
            if game.play(point).is_err() || game.outcome().is_some() {
                return Solution::None;
            }
            let task = SolveTask {
                game: &game,
                ..self.task(most_nodes)
            };
            self.solve(task).await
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
                if *solution == Solution::Unknown && !self.request.is_spent(self.nodes()) {
                    *solution = solve(*point, most_nodes).await;
                }
            }
        }
        moves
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

    async fn solve(&self, task: SolveTask<'_>) -> Solution {
        let request = &self.request;
        let is_spent = &|nodes| request.is_spent(nodes);
        let solution = with_evaluator!(self.engine.weights, evaluator => {
            solver::solve(&task, evaluator, is_spent, self.poll).await
        });
        checkpoint(self.poll, self.nodes()).await;
        solution
    }
}
