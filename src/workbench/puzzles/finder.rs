//! The finder's settings, and what it can be asked.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use rand::{RngExt, SeedableRng};

use super::check::Check;
use super::grade::Grade;
use super::puzzle::{Goal, Puzzle};
use crate::engine::proof::Proof;
use crate::engine::solver::Method;
use crate::engine::{Engine, Job, Level, Limits, Request, Weights};
use crate::records::{GameTree, RecordError, Warning};
use crate::rules::{Game, Point, Rule, Size, random_opening};
use crate::support::random::Random;

/// The solver's nodes for a puzzle that somebody has composed, which is known to be worth the time.
const COMPOSED: u64 = 5_000_000;

/// The most defences to the first move that get a variation.
const MOST_VARIATIONS: usize = 12;
const SELF_PLAY_NODES: u64 = 1_000;

/// Finds positions in which one move, and no other, starts a win by threats. It works on the caller's
/// thread, and what it finds in a game depends on nothing but its settings.
pub struct Finder {
    pub(super) engine: Engine,
    pub(super) weights: Weights,
    pub(super) effort: u64,
    pub(super) lengths: RangeInclusive<usize>,
    pub(super) has_variations: bool,
}

impl Finder {
    /// A finder that searches and grades with these weights.
    #[must_use]
    pub fn new(weights: Weights) -> Self {
        Self {
            engine: Engine::new(Level::Max).weights(weights.clone()),
            weights,
            effort: 1,
            lengths: 3..=15,
            has_variations: true,
        }
    }

    /// Multiplies the nodes of every step, which finds more puzzles and harder ones. The default is 1.
    #[must_use]
    #[doc(hidden)]
    pub fn effort(mut self, effort: u32) -> Self {
        self.effort = effort.max(1).into();
        self
    }

    /// Keeps the wins that take the winner this many moves, with the five. The default is 3 to 15.
    #[must_use]
    #[doc(hidden)]
    pub fn lengths(self, lengths: RangeInclusive<usize>) -> Self {
        Self { lengths, ..self }
    }

    /// Keeps only positions that were on the board. Otherwise a game without such a puzzle may give
    /// one from a variation, in which the loser defends differently.
    #[must_use]
    #[doc(hidden)]
    pub fn only_played(mut self) -> Self {
        self.has_variations = false;
        self
    }

    /// The puzzles of `game`, in the order of play. Of one combination it gives only the earliest.
    ///
    /// It calls `poll` before each position, and once that breaks it returns what it has.
    pub fn find(&mut self, game: &Game, mut poll: impl FnMut() -> ControlFlow<()>) -> Vec<Puzzle> {
        self.find_dyn(game, "", &mut poll)
    }

    /// The puzzles of a record's main line. Its players, event and date become their source.
    ///
    /// # Errors
    /// If that line cannot be played.
    pub fn find_in_record(
        &mut self,
        tree: &GameTree,
        mut poll: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Vec<Puzzle>, RecordError> {
        Ok(self.find_dyn(tree.replay_main_line()?.game(), &source_of(tree), &mut poll))
    }

    /// A fresh game to look for puzzles in: quick moves after a random opening, which `seed` decides.
    #[doc(hidden)]
    pub fn self_play(&mut self, rule: Rule, size: Size, seed: u64) -> Game {
        let mut rng = Random::seed_from_u64(seed);
        let stones = rng.random_range(3..=6);
        let mut game = random_opening(rule, size, stones, &mut rng);
        self.engine.clear_hash();
        let limits = Limits::default().nodes(SELF_PLAY_NODES);
        while let Ok(report) = self.engine.analyse(&Request::new(&game, &limits), |_| ()) {
            if game.play(report.best()).is_err() {
                break;
            }
        }
        game
    }

    /// Checks a composed puzzle's solution, and gives it the solution and the grade that it lacks.
    /// Returns whether it then has a solution, which need not be the only one.
    ///
    /// A line that loses is dropped. One that is neither proved nor refuted stays the solution only if the
    /// solver finds none.
    #[doc(hidden)]
    pub fn complete(&mut self, puzzle: &mut Puzzle) -> bool {
        if puzzle.goal == Goal::Defend {
            if !puzzle.is_proven || puzzle.grade.is_none() {
                self.engine.clear_hash();
                self.work_out_defence(puzzle, 1);
            }
            return !puzzle.solution().is_empty();
        }
        let claimed = puzzle.solution().to_vec();
        let mut others = Vec::new();
        if !puzzle.is_proven {
            others = std::mem::take(&mut puzzle.others);
            self.check(puzzle);
        }
        if puzzle.solution() != claimed {
            puzzle.method = None;
        }
        if !puzzle.is_proven
            && let Some((method, proof)) = self.simplest_win(&puzzle.game, COMPOSED)
        {
            puzzle.lines.splice(..0, lines_of(&proof));
            puzzle.method = Some(method);
            puzzle.is_proven = true;
        }
        others.retain(|point| Some(point) != puzzle.solution().first());
        let wins = self.wins_among(puzzle, &others);
        others.retain(|&point| wins.iter().any(|proof| proof.first_move() == point));
        puzzle.others.extend(others);
        let is_solved = !puzzle.solution().is_empty();
        debug_assert!(is_solved || !puzzle.is_proven, "a proved puzzle has a solution");
        if puzzle.grade.is_none() || puzzle.solution() != claimed {
            puzzle.grade = is_solved.then(|| Grade::of(&self.weights, &puzzle.game, puzzle.solution()));
        }
        is_solved
    }

    fn check(&mut self, puzzle: &mut Puzzle) {
        let mut check = Check::new(&puzzle.game, std::mem::take(&mut puzzle.lines));
        // The result must not depend on the puzzles before it.
        self.engine.clear_hash();
        while let Some(job) = check.next_job(&self.nodes(COMPOSED))
            && let Ok(answer) = self.engine.run(&job, |_| ControlFlow::Continue(()))
        {
            check.accept(&answer);
        }
        puzzle.is_proven = check.is_proven();
        puzzle.lines = check.into_lines();
    }

    /// The shortest win by fours, or else by threats.
    pub(super) fn simplest_win(&mut self, game: &Game, nodes: u64) -> Option<(Method, Proof)> {
        let limits = self.nodes(nodes);
        [Method::Fours, Method::Threats].into_iter().find_map(|method| {
            let job = Job::shortest_win(game.clone(), method, limits);
            let answer = self.engine.run(&job, |_| ControlFlow::Continue(())).ok()?;
            Some((method, answer.proof()?.clone()))
        })
    }

    pub(super) fn nodes(&self, nodes: u64) -> Limits {
        Limits::default().nodes(nodes * self.effort)
    }
}

impl fmt::Debug for Finder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Finder")
            .field("effort", &self.effort)
            .field("lengths", &self.lengths)
            .finish_non_exhaustive()
    }
}

/// A record's players, event and date, each with a comma after it.
pub(super) fn source_of(tree: &GameTree) -> String {
    // Text that cannot be decoded must not be written into a puzzle.
    if tree.warnings().contains(&Warning::Undecodable) {
        return String::new();
    }
    let heading = tree.heading();
    let players = heading.names().map(|names| names.join(" - "));
    let details = [players, heading.event, heading.date].into_iter().flatten();
    details.map(|detail| detail + ", ").collect()
}

/// The main line, and a line for each other defence to the first move.
pub(super) fn lines_of(proof: &Proof) -> Vec<Vec<Point>> {
    let main_line = proof.main_line();
    let main_defence = main_line.get(1).copied();
    let mut lines = vec![main_line];
    let others = proof
        .defences()
        .into_iter()
        .filter(|defence| Some(defence.point) != main_defence);
    for defence in others.take(MOST_VARIATIONS) {
        lines.push([vec![proof.first_move(), defence.point], defence.line].concat());
    }
    lines
}
