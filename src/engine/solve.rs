//! The solver's face: is there a forced win, and how does it go?

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Engine, Request};
use crate::eval::{Network, Tuples, with_best_kernels};
use crate::proof::Proof;
use crate::rules::{Error, Game, Point};
use crate::solver::{self, Method, ProofTable, Solution, SolveTask};

/// When several moves are to be solved, each gets so many nodes at first, and then ever more.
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
        // A long win by fours is found far sooner without the other moves in the way.
        let nodes = self
            .request
            .budget
            .nodes
            .map_or(NODES_FOR_FOURS, |nodes| NODES_FOR_FOURS.min(nodes / 2));
        match self.ask(self.request.game, Method::Fours, None, None, nodes) {
            win @ Solution::Win(_) => win,
            _ => self.ask(self.request.game, self.method, None, None, u64::MAX),
        }
    }

    /// Whether it has one that takes fewer moves than `proof` can.
    #[must_use]
    pub fn shorter_win(&self, proof: &Proof) -> Solution {
        proof.length().checked_sub(2).map_or(Solution::None, |plies| {
            self.ask(self.request.game, self.method, None, Some(plies), u64::MAX)
        })
    }

    /// For each legal move, whether a forced win starts with it.
    #[must_use]
    pub fn first_moves(&self) -> Vec<(Point, Solution)> {
        self.for_each_move(|point, nodes| self.ask(self.request.game, self.method, Some(point), None, nodes))
    }

    /// For each legal move, whether the opponent has a forced win after it.
    #[must_use]
    pub fn replies(&self) -> Vec<(Point, Solution)> {
        self.for_each_move(|point, nodes| {
            let mut game = self.request.game.clone();
            if game.play(point).is_ok() && game.outcome().is_none() {
                self.ask(&game, self.method, None, None, nodes)
            } else {
                Solution::None
            }
        })
    }

    /// Goes round the moves that are still unknown, so that a hard one does not starve the others.
    fn for_each_move(&self, ask: impl Fn(Point, u64) -> Solution) -> Vec<(Point, Solution)> {
        let mut moves: Vec<_> = self
            .request
            .moves()
            .into_iter()
            .map(|point| (point, Solution::Unknown))
            .collect();
        for nodes in std::iter::successors(Some(FIRST_NODES), |nodes| nodes.checked_mul(GROWTH)) {
            for (point, solution) in &mut moves {
                if *solution == Solution::Unknown && !self.is_spent(self.nodes()) {
                    *solution = ask(*point, nodes);
                }
            }
        }
        moves
    }

    fn is_spent(&self, nodes: u64) -> bool {
        self.request.stop.load(Relaxed) || self.request.budget.is_spent(nodes)
    }

    fn ask(
        &self,
        game: &Game,
        method: Method,
        first: Option<Point>,
        most_plies: Option<usize>,
        most_nodes: u64,
    ) -> Solution {
        let last_node = self.nodes().saturating_add(most_nodes);
        let is_spent = &|nodes| nodes >= last_node || self.is_spent(nodes);
        let Self {
            ref solved,
            bytes,
            ref nodes,
            ..
        } = *self;
        let threads = self.engine.memory.affordable_threads(self.engine.threads);
        let most_plies = most_plies
            .into_iter()
            .chain(self.request.budget.depth.map(|depth| depth as usize))
            .min();
        let question = SolveTask {
            game,
            method,
            first,
            most_plies,
            solved,
            threads,
            bytes,
            nodes,
            is_spent,
        };
        match &self.engine.weights.network {
            None => solver::solve(&question, Tuples::new),
            Some(parameters) => {
                with_best_kernels!(kernels => solver::solve(&question, |root| Network::new(kernels, parameters, root)))
            }
        }
    }
}
