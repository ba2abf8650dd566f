//! Working out a puzzle from a player's mistake: the simplest win, and the other moves that solve it.

use std::ops::ControlFlow;

use super::finder::{Finder, lines_of};
use super::grade::Grade;
use super::parry::{Parry, Verdict};
use super::puzzle::{Goal, Puzzle, after};
use crate::engine::Request;
use crate::engine::proof::Proof;
use crate::engine::search::Report;
use crate::engine::solver::Method;
use crate::rules::{Game, Point};

// Each count of nodes is for an effort of 1.
/// To prove a win and shorten it.
const PROOF_NODES: u64 = 200_000;
/// For the solver to try all first moves.
const FIRST_MOVES_NODES: u64 = 200_000;
/// The search for the next defence to try, and for a quiet win against it.
const SEARCH_NODES: u64 = 20_000;
/// For the solver to beat one defence.
const DEFENCE_NODES: u64 = 200_000;

/// The most moves that are tried as defences in one position.
const MOST_TRIES: usize = 8;
/// The most fours that may come before a defence.
const MOST_DELAYS: usize = 3;

/// A defence, after any fours and blocks that prepare it.
struct Defence {
    line: Vec<Point>,
    is_proven: bool,
}

impl Finder {
    /// Gives the puzzle of a mistake its simplest solution, its other solutions and its grade. Returns false
    /// if the move was no mistake after all, as it wins too or as nothing defends.
    #[doc(hidden)]
    pub fn work_out(&mut self, puzzle: &mut Puzzle) -> bool {
        // The result must not depend on the puzzles before it.
        self.engine.clear_hash();
        match puzzle.goal {
            Goal::Win => self.work_out_win(puzzle),
            Goal::Defend => self.work_out_defence(puzzle, MOST_TRIES),
        }
    }

    fn work_out_win(&mut self, puzzle: &mut Puzzle) -> bool {
        if let Some((method, proof)) = self.simplest_win(&puzzle.game, PROOF_NODES) {
            puzzle.lines = lines_of(&proof);
            puzzle.method = Some(method);
            puzzle.is_proven = true;
        }
        let mut others: Vec<_> = puzzle.game.legal_moves().collect();
        others.retain(|point| Some(point) != puzzle.solution().first());
        // Where a five can be made, nothing else will do.
        if puzzle.length() == 1 {
            others.retain(|&point| puzzle.game.board().wins(point, puzzle.game.mover()));
        }
        for proof in self.wins_among(puzzle, &others) {
            if Some(proof.first_move()) == puzzle.missed_by {
                return false;
            }
            puzzle.others.push(proof.first_move());
            puzzle.lines.push(proof.main_line());
        }
        puzzle.grade = Some(Grade::of(&self.weights, &puzzle.game, puzzle.solution()));
        puzzle.solution().first() != puzzle.missed_by.as_ref()
    }

    /// The wins by the puzzle's method that begin with one of these `moves`, the shortest first.
    pub(super) fn wins_among(&self, puzzle: &Puzzle, moves: &[Point]) -> Vec<Proof> {
        if moves.is_empty() {
            return Vec::new();
        }
        let method = match puzzle.method {
            Some(Method::Fours) => Method::Fours,
            _ => Method::Threats,
        };
        let game = &puzzle.game;
        let excluded: Vec<_> = game.legal_moves().filter(|point| !moves.contains(point)).collect();
        let request = Request::new(game, &self.nodes(FIRST_MOVES_NODES)).excluding(&excluded);
        let solver = self.engine.solver(&request, method);
        let solutions = solver.map(|solver| solver.first_moves()).unwrap_or_default();
        let mut proofs: Vec<_> = solutions.iter().filter_map(|one| one.1.proof().cloned()).collect();
        proofs.sort_by_cached_key(Proof::length);
        proofs
    }

    /// Checks the puzzle's defences, and looks for others until `wanted` hold.
    pub(super) fn work_out_defence(&mut self, puzzle: &mut Puzzle, wanted: usize) -> bool {
        let as_played = after(&puzzle.game, puzzle.missed_by.as_slice());
        if puzzle.missed_by.is_some() {
            self.work_out_punishment(puzzle, &as_played);
        }
        // The solver would pass a wrong move if it cannot find the win, so then only the search's choice is taken.
        let is_solver_blind = puzzle.method == Some(Method::Any);
        let claimed: Vec<_> = puzzle.solutions().collect();
        let wanted = if is_solver_blind { 1 } else { wanted };
        let mut defences = self.defences(&puzzle.game, &claimed, wanted, MOST_DELAYS);
        defences.retain(|one| Some(one.line[0]) != puzzle.missed_by);
        defences.sort_by_key(|one| !one.is_proven);
        puzzle.is_proven = !is_solver_blind && defences.first().is_some_and(|one| one.is_proven);
        // Only what is proved is listed beside the first.
        let mut is_first = true;
        defences.retain(|one| std::mem::take(&mut is_first) || one.is_proven && !is_solver_blind);
        puzzle.others = defences.iter().skip(1).map(|one| one.line[0]).collect();
        puzzle.lines = defences.into_iter().map(|one| one.line).collect();
        let is_solved = !puzzle.lines.is_empty();
        // To defend, one has to see the win.
        puzzle.grade = is_solved.then(|| Grade::of(&self.weights, &as_played, &puzzle.punishment));
        is_solved
    }

    /// Finds the simplest win after the move that was played. Failing one, a record's claim needs a search's proof.
    fn work_out_punishment(&mut self, puzzle: &mut Puzzle, as_played: &Game) {
        if let Some((method, proof)) = self.simplest_win(as_played, PROOF_NODES) {
            puzzle.punishment = proof.main_line();
            puzzle.method = Some(method);
            return;
        }
        let is_won = |report: Report| report.score().is_win();
        if !puzzle.is_proven && !self.search(as_played, &[], PROOF_NODES).is_some_and(is_won) {
            puzzle.punishment.clear();
        }
        puzzle.method = Some(Method::Any);
    }

    /// Tries the `claimed` moves, and then a search's best. A four that only delays counts if nothing else holds.
    fn defences(&mut self, game: &Game, claimed: &[Point], wanted: usize, delays: usize) -> Vec<Defence> {
        let mut defences = Vec::new();
        let mut fours = Vec::new();
        let mut tried = Vec::new();
        while tried.len() < MOST_TRIES {
            let point = match claimed.get(tried.len()) {
                Some(&point) => point,
                None if defences.len() >= wanted => break,
                None => match self.search(game, &tried, SEARCH_NODES) {
                    Some(report) if !report.score().is_loss() && !tried.contains(&report.best()) => report.best(),
                    _ => break,
                },
            };
            tried.push(point);
            match self.parry(&after(game, &[point])) {
                Some(Verdict::Holds { is_proven }) => defences.push(Defence {
                    line: vec![point],
                    is_proven,
                }),
                Some(Verdict::Delays(block)) => fours.push([point, block]),
                Some(Verdict::Loses(_)) | None => {}
            }
        }
        for four in fours {
            if defences.is_empty()
                && delays > 0
                && let Some(mut defence) = self.defences(&after(game, &four), &[], 1, delays - 1).pop()
            {
                defence.line.splice(..0, four);
                defences.push(defence);
            }
        }
        defences
    }

    fn parry(&mut self, game: &Game) -> Option<Verdict> {
        let mut parry = Parry::new(game, SEARCH_NODES * self.effort);
        while let Some(job) = parry.next_job(&self.nodes(DEFENCE_NODES)) {
            parry.accept(&self.engine.run(&job, |_| ControlFlow::Continue(())).ok()?);
        }
        parry.verdict().cloned()
    }
}
