//! Sifting the positions of a game for puzzles.
//!
//! Short searches go through the game and point out the wins. The solver then has to refute every
//! other first move, beginning with the likeliest, since most wins can start in several ways.

use std::collections::{HashSet, VecDeque};
use std::ops::ControlFlow;

use super::finder::{Finder, lines_of};
use super::grade::{Grade, ranked_moves};
use super::puzzle::Puzzle;
use crate::engine::Request;
use crate::engine::search::Report;
use crate::engine::solver::{Method, Solution};
use crate::engine::threats::Position;
use crate::rules::{Game, Point};

// Each count of nodes is for an effort of 1.
/// The first search of a position.
const SCAN_NODES: u64 = 400;
/// The chance after that search at which a position gets a second one.
const PROMISING: f64 = 0.7;
const SEARCH_NODES: u64 = 4_000;
/// The search of a position whose mover wins at its next turn.
const LONG_SEARCH_NODES: u64 = 30_000;
/// The search for another win than the solution.
const SECOND_WIN_NODES: u64 = 10_000;
/// The likeliest other moves, which the solver refutes one by one.
const RIVALS: usize = 8;
const RIVAL_NODES: u64 = 40_000;
/// For the solver to refute all remaining moves at once.
const OTHERS_NODES: u64 = 200_000;
/// For the solver to prove the win and shorten it.
const PROOF_NODES: u64 = 1_000_000;

/// The positions that are tried beside a game that has no puzzle, and the defences that lead to them
/// after each attack.
const VARIATIONS: usize = 64;
const DEFENCES: usize = 3;

/// No win starts from fewer stones.
const FEWEST_STONES: usize = 5;

type Poll<'a> = &'a mut dyn FnMut() -> ControlFlow<()>;

/// A win that a search has seen.
struct Win {
    position: Game,
    first: Point,
    /// The winner's moves.
    length: usize,
}

impl Finder {
    pub(super) fn find_dyn(&mut self, game: &Game, source: &str, poll: Poll) -> Vec<Puzzle> {
        let wins = self.wins_in(game, poll);
        let mut puzzles = Vec::<Puzzle>::new();
        // For each side, the move at which it would go on with the win of its last puzzle.
        let mut sequel = [None; 2];
        for win in &wins {
            let mover = win.position.mover();
            let index = win.position.moves().len();
            if sequel[mover] == Some(index) {
                sequel[mover] = Some(index + 2);
                continue;
            }
            let has_begun = |earlier: &Puzzle| earlier.game.mover() == mover && earlier.solution().contains(&win.first);
            if !puzzles.iter().any(has_begun)
                && poll().is_continue()
                && let Some(mut puzzle) = self.puzzle_at(win, game.moves().get(index).copied())
            {
                sequel[mover] = puzzle.missed_by.is_none().then_some(index + 2);
                puzzle.source = Some(format!("{source}move {}", index + 1));
                puzzles.push(puzzle);
            }
        }
        if puzzles.is_empty()
            && self.has_variations
            && let Some((mut puzzle, moves)) = self.puzzle_in_variations(wins, poll)
        {
            let shared = moves.iter().zip(game.moves()).take_while(|(a, b)| a == b).count();
            puzzle.source = Some(format!("{source}a variation from move {}", shared + 1));
            puzzles.push(puzzle);
        }
        puzzles
    }

    /// The wins that short searches see in `game`, in the order of play. It goes backwards, so that
    /// what happened later is known earlier.
    fn wins_in(&mut self, game: &Game, poll: Poll) -> Vec<Win> {
        self.engine.clear_hash();
        let mut wins = Vec::new();
        let mut wins_next = [false; 2];
        let mut position = game.clone();
        while position.stones().len() >= FEWEST_STONES && poll().is_continue() {
            let mut win = None;
            if wins_next[position.mover()] {
                win = self.win_at(&position, LONG_SEARCH_NODES);
            } else if let Some(scan) = self.search(&position, &[], SCAN_NODES)
                && scan.score().win_chance() >= PROMISING
            {
                win = self.win_at(&position, SEARCH_NODES);
            }
            wins_next[position.mover()] = win.is_some();
            wins.extend(win);
            if position.undo().is_none() {
                break;
            }
        }
        wins.reverse();
        wins
    }

    /// The nearest puzzle that better defences against these `wins` lead to, with the moves to it.
    fn puzzle_in_variations(&mut self, wins: Vec<Win>, poll: Poll) -> Option<(Puzzle, Vec<Point>)> {
        let key = |game: &Game| Position::new(game).key();
        let mut seen: HashSet<_> = wins.iter().map(|win| key(&win.position)).collect();
        let most = seen.len() + VARIATIONS * self.effort as usize;
        let mut waiting = VecDeque::from(wins);
        while let Some(earlier) = waiting
            .pop_front()
            .filter(|_| seen.len() < most && poll().is_continue())
        {
            let mut attacked = earlier.position;
            if earlier.length <= *self.lengths.start() || attacked.play(earlier.first).is_err() {
                continue;
            }
            let request = Request::new(&attacked, &self.nodes(SEARCH_NODES)).lines(DEFENCES);
            for defence in self.engine.analyse(&request, |_| ()).ok()?.lines {
                let mut position = attacked.clone();
                if position.play(defence.moves[0]).is_err() || !seen.insert(key(&position)) {
                    continue;
                }
                let Some(win) = self.win_at(&position, SEARCH_NODES) else {
                    continue;
                };
                if let Some(puzzle) = self.puzzle_at(&win, None) {
                    return Some((puzzle, position.moves().to_vec()));
                }
                waiting.push_back(win);
            }
        }
        None
    }

    fn win_at(&mut self, position: &Game, nodes: u64) -> Option<Win> {
        let report = self.search(position, &[], nodes)?;
        let plies = usize::try_from(report.score().forced_in()?).ok()?;
        Some(Win {
            position: position.clone(),
            first: report.best(),
            length: plies.div_ceil(2),
        })
    }

    fn puzzle_at(&mut self, win: &Win, played: Option<Point>) -> Option<Puzzle> {
        let position = &win.position;
        let first = win.first;
        let is_too_short = win.length < *self.lengths.start();
        let is_a_block = position.board().wins(first, !position.mover());
        if is_too_short || is_a_block || self.search(position, &[first], SECOND_WIN_NODES)?.score().is_win() {
            return None;
        }
        let missed_by = played.filter(|&played| played != first);
        if missed_by.is_some_and(|played| self.still_wins(position, played)) {
            return None;
        }
        let mut puzzle = Puzzle::new(position);
        let game = &puzzle.game;
        if !self.are_others_refuted(game, first) {
            return None;
        }
        let (method, proof) = self.simplest_win(game, PROOF_NODES)?;
        puzzle.lines = lines_of(&proof);
        if proof.first_move() != first || !self.lengths.contains(&puzzle.length()) {
            return None;
        }
        debug_assert_eq!(puzzle.solution().first(), Some(&first));
        puzzle.is_proven = true;
        puzzle.method = Some(method);
        puzzle.grade = Some(Grade::of(&self.weights, &puzzle.game, puzzle.solution()));
        puzzle.missed_by = missed_by;
        Some(puzzle)
    }

    /// Whether the move of the game wins too, as a quiet one may.
    fn still_wins(&mut self, position: &Game, played: Point) -> bool {
        let mut after = position.clone();
        let report = after
            .play(played)
            .ok()
            .and_then(|()| self.search(&after, &[], 4 * SECOND_WIN_NODES));
        report.is_none_or(|report| report.score().is_loss())
    }

    fn are_others_refuted(&self, game: &Game, first: Point) -> bool {
        let ranked = ranked_moves(&self.weights, game)
            .into_iter()
            .map(|candidate| candidate.point);
        let others: Vec<_> = ranked.filter(|&point| point != first).collect();
        let (rivals, rest) = others.split_at(RIVALS.min(others.len()));
        rivals
            .iter()
            .all(|&rival| self.are_refuted(game, &[rival], RIVAL_NODES))
            && (rest.is_empty() || self.are_refuted(game, rest, OTHERS_NODES))
    }

    /// Whether it is proved that none of these `moves` starts a win by threats.
    fn are_refuted(&self, game: &Game, moves: &[Point], nodes: u64) -> bool {
        let excluded: Vec<_> = game.legal_moves().filter(|point| !moves.contains(point)).collect();
        let request = Request::new(game, &self.nodes(nodes)).excluding(&excluded);
        let solver = self.engine.solver(&request, Method::Threats);
        solver.is_ok_and(|solver| solver.first_moves().iter().all(|(_, result)| *result == Solution::None))
    }

    /// `None` if the game is over.
    pub(super) fn search(&mut self, game: &Game, excluded: &[Point], nodes: u64) -> Option<Report> {
        let request = Request::new(game, &self.nodes(nodes)).excluding(excluded);
        self.engine.analyse(&request, |_| ()).ok()
    }
}
