//! Finding the puzzles in a game.
//!
//! Short searches go through the game and point out the wins. The solver then has to refute every
//! other first move, beginning with the likeliest, since most wins can start in several ways.

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use rand::{RngExt, SeedableRng};

use super::grade::{Grade, ranked_moves};
use super::puzzle::Puzzle;
use crate::engine::{Answer, Engine, Job, Level, Limits, Request, Weights};
use crate::proof::Proof;
use crate::random::Random;
use crate::records::{GameTree, RecordError};
use crate::rules::{Color, Game, Point, Rule, Size, random_opening};
use crate::search::{Pv, Report};
use crate::solver::{Method, Solution};

/// The nodes of each step at an effort of 1: a first look at a position, a second one if the mover
/// has at least the `PROMISING` chance, and a search for another win.
const GLANCE: u64 = 200;
const LOOK: u64 = 2_000;
const SECOND_WIN: u64 = 5_000;
const PROMISING: f64 = 0.7;
/// The same for the solver: to refute each of the `RIVALS` likeliest other moves, to refute the rest,
/// and to prove the win and shorten it.
const RIVAL: u64 = 20_000;
const OTHERS: u64 = 100_000;
const PROOF: u64 = 300_000;
const RIVALS: usize = 8;
/// For a puzzle that somebody has composed, which is known to be worth the time.
const COMPOSED: u64 = 5_000_000;

/// No win starts from fewer stones.
const FEWEST_STONES: usize = 5;
/// The most defences to the first move that get a variation.
const MOST_VARIATIONS: usize = 12;
const SELF_PLAY_NODES: u64 = 1_000;

/// Finds positions in which one move, and no other, starts a win by threats. It works on the caller's
/// thread, and what it finds in a game depends on nothing but its settings.
pub struct Finder {
    engine: Engine,
    weights: Weights,
    effort: u64,
    lengths: RangeInclusive<usize>,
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
        }
    }

    /// Multiplies the nodes of every step, which finds more puzzles and harder ones. The default is 1.
    #[must_use]
    pub fn effort(mut self, effort: u32) -> Self {
        self.effort = effort.max(1).into();
        self
    }

    /// Keeps the wins that take the winner this many moves, with the five. The default is 3 to 15.
    #[must_use]
    pub fn lengths(self, lengths: RangeInclusive<usize>) -> Self {
        Self { lengths, ..self }
    }

    /// The puzzles of `game`, in the order of play. Of one combination it gives only the earliest.
    ///
    /// It calls `poll` before each position, and once that breaks it returns what it has.
    pub fn find(&mut self, game: &Game, mut poll: impl FnMut() -> ControlFlow<()>) -> Vec<Puzzle> {
        self.find_dyn(game, "", &mut poll)
    }

    /// The same for the main line of a record, whose players, event and date become the puzzles' source.
    ///
    /// # Errors
    /// If that line cannot be played.
    pub fn find_in_record(
        &mut self,
        tree: &GameTree,
        mut poll: impl FnMut() -> ControlFlow<()>,
    ) -> Result<Vec<Puzzle>, RecordError> {
        let names = Color::BOTH.map(|color| tree.player(color));
        let is_named = names != [None, None];
        let players = is_named.then(|| names.map(|name| name.unwrap_or("?".into())).join(" - "));
        let details = [players, tree.event(), tree.date()].into_iter().flatten();
        let source: String = details.map(|detail| detail + ", ").collect();
        Ok(self.find_dyn(tree.replay_main_line()?.game(), &source, &mut poll))
    }

    /// A fresh game to look for puzzles in: quick moves after a random opening, which `seed` decides.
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

    /// Gives a composed puzzle the solution and the grade that it lacks. Returns whether it then has
    /// a solution, which need not be the only one.
    pub fn complete(&mut self, puzzle: &mut Puzzle) -> bool {
        if puzzle.solution().is_empty() {
            let by_fours = self.shortest_win(&puzzle.game, Method::Fours, self.nodes(COMPOSED));
            let method = if by_fours.is_some() {
                Method::Fours
            } else {
                Method::Threats
            };
            let Some(proof) = by_fours.or_else(|| self.shortest_win(&puzzle.game, method, self.nodes(COMPOSED))) else {
                return false;
            };
            puzzle.method = Some(method);
            puzzle.lines = lines_of(&proof);
        }
        if puzzle.grade.is_none() {
            puzzle.grade = Some(Grade::of(&self.weights, &puzzle.game, puzzle.solution()));
        }
        true
    }

    fn find_dyn(&mut self, game: &Game, source: &str, poll: &mut dyn FnMut() -> ControlFlow<()>) -> Vec<Puzzle> {
        let wins = self.wins_in(game, poll);
        let mut position = game.clone();
        while position.undo().is_some() {}
        let mut puzzles = Vec::<Puzzle>::new();
        // For each side, whether it is still carrying out the win of its last puzzle.
        let mut is_winning = [false; 2];
        for (index, win) in wins.iter().enumerate() {
            let mover = position.mover();
            let played = game.moves().get(index).copied();
            is_winning[mover] &= win.is_some();
            if let Some(win) = win.as_ref().filter(|_| !is_winning[mover]) {
                if poll().is_break() {
                    break;
                }
                let has_begun =
                    |earlier: &Puzzle| earlier.game.mover() == mover && earlier.solution().contains(&win.moves[0]);
                if !puzzles.iter().any(has_begun)
                    && let Some(mut puzzle) = self.puzzle_at(&position, win, played)
                {
                    is_winning[mover] = puzzle.missed_by.is_none();
                    puzzle.source = Some(format!("{source}move {}", index + 1));
                    puzzles.push(puzzle);
                }
            }
            if played.is_none_or(|point| position.play(point).is_err()) {
                break;
            }
        }
        puzzles
    }

    /// For each position of `game`, the win that a short search sees. It goes backwards, so that what
    /// happened later is known earlier.
    fn wins_in(&mut self, game: &Game, poll: &mut dyn FnMut() -> ControlFlow<()>) -> Vec<Option<Pv>> {
        self.engine.clear_hash();
        let mut wins = vec![None; game.moves().len() + 1];
        let mut position = game.clone();
        while position.stones().len() >= FEWEST_STONES && poll().is_continue() {
            let glance = self.search(&position, &[], GLANCE);
            if glance.is_some_and(|report| report.score().win_chance() >= PROMISING) {
                let look = self
                    .search(&position, &[], LOOK)
                    .filter(|report| report.score().is_win());
                wins[position.moves().len()] = look.map(|mut report| report.lines.swap_remove(0));
            }
            if position.undo().is_none() {
                break;
            }
        }
        wins
    }

    fn puzzle_at(&mut self, position: &Game, win: &Pv, played: Option<Point>) -> Option<Puzzle> {
        let first = win.moves[0];
        let is_too_short = win.score.forced_in()? < 2 * (*self.lengths.start()).min(999) as i32 - 1;
        let is_a_block = position.board().wins(first, !position.mover());
        if is_too_short || is_a_block || self.search(position, &[first], SECOND_WIN)?.score().is_win() {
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
        let (method, proof) = self.simplest_win(game)?;
        puzzle.lines = lines_of(&proof);
        if proof.first_move() != first || !self.lengths.contains(&puzzle.length()) {
            return None;
        }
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
            .and_then(|()| self.search(&after, &[], 4 * SECOND_WIN));
        report.is_none_or(|report| report.score().is_loss())
    }

    fn are_others_refuted(&self, game: &Game, first: Point) -> bool {
        let ranked = ranked_moves(&self.weights, game)
            .into_iter()
            .map(|candidate| candidate.point);
        let others: Vec<_> = ranked.filter(|&point| point != first).collect();
        let (rivals, rest) = others.split_at(RIVALS.min(others.len()));
        rivals.iter().all(|&rival| self.are_refuted(game, &[rival], RIVAL))
            && (rest.is_empty() || self.are_refuted(game, rest, OTHERS))
    }

    /// Whether it is proved that none of these `moves` starts a win by threats.
    fn are_refuted(&self, game: &Game, moves: &[Point], nodes: u64) -> bool {
        let excluded: Vec<_> = game.legal_moves().filter(|point| !moves.contains(point)).collect();
        let request = Request::new(game, &self.nodes(nodes)).excluding(&excluded);
        let solver = self.engine.solver(&request, Method::Threats);
        solver.is_ok_and(|solver| solver.first_moves().iter().all(|(_, result)| *result == Solution::None))
    }

    /// The shortest win by fours, or else by threats.
    fn simplest_win(&mut self, game: &Game) -> Option<(Method, Proof)> {
        let limits = self.nodes(PROOF);
        let by = |method| Some((method, self.shortest_win(game, method, limits)?));
        [Method::Fours, Method::Threats].into_iter().find_map(by)
    }

    fn shortest_win(&mut self, game: &Game, method: Method, limits: Limits) -> Option<Proof> {
        let job = Job::shortest_win(game.clone(), method, limits);
        match self.engine.run(&job, |_| ControlFlow::Continue(())) {
            Ok(Answer::ShortestWin {
                solution: Solution::Win(proof),
                ..
            }) => Some(*proof),
            _ => None,
        }
    }

    /// `None` if the game is over.
    fn search(&mut self, game: &Game, excluded: &[Point], nodes: u64) -> Option<Report> {
        let request = Request::new(game, &self.nodes(nodes)).excluding(excluded);
        self.engine.analyse(&request, |_| ()).ok()
    }

    fn nodes(&self, nodes: u64) -> Limits {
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

/// The main line, and a line for each other defence to the first move.
fn lines_of(proof: &Proof) -> Vec<Vec<Point>> {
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
