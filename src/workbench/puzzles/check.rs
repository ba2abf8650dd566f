//! Checking the lines that a record gives for a puzzle's solution.

use std::collections::HashMap;

use super::puzzle::after;
use crate::engine::search::Report;
use crate::engine::solver::{Method, Solution};
use crate::engine::{Answer, Job, Limits};
use crate::rules::{Game, Outcome, Point};

/// The nodes of the search for a way to punish a move that starts no win by threats.
const SEARCH_NODES: u64 = 200_000;

/// What the engine says to a job about a puzzle.
#[derive(Clone, Debug)]
pub enum Reply {
    /// The solver's answer.
    Solver(Answer),
    /// A search's report.
    Search(Report),
}

/// Goes through the lines in their order, until each of the attacker's moves in one of them is shown to win.
#[derive(Clone, Debug)]
pub(super) struct Check {
    game: Game,
    lines: Vec<Vec<Point>>,
    /// By the moves up to and with the attacker's.
    findings: HashMap<Vec<Point>, Finding>,
    /// The line that is being checked. Those before it have no proof.
    index: usize,
    /// Whether the solver has failed on the current move, which is left to a search.
    is_searching: bool,
}

/// What is known of a move, or of a line by its worst move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Fails,
    /// It may be a quiet win, which the solver does not look for.
    Unclear,
    Wins,
}

impl Check {
    /// Each of the `lines` must be legal in `game`.
    pub fn new(game: &Game, lines: Vec<Vec<Point>>) -> Self {
        let mut check = Self {
            game: game.clone(),
            lines,
            findings: HashMap::new(),
            index: 0,
            is_searching: false,
        };
        debug_assert!(check.lines.iter().all(|line| after(game, line).moves().ends_with(line)));
        check.advance();
        check
    }

    pub fn is_done(&self) -> bool {
        self.question().is_none()
    }

    /// Whether it has found a line that wins.
    pub fn is_proven(&self) -> bool {
        self.index < self.lines.len() && self.is_done()
    }

    /// The lines that are not shown to fail, with the one that is shown to win first.
    pub fn into_lines(mut self) -> Vec<Vec<Point>> {
        let mut lines = std::mem::take(&mut self.lines);
        if let Some(checked) = lines.get_mut(..=self.index) {
            checked.rotate_right(1);
        }
        lines.retain(|line| self.worst(line) != Finding::Fails);
        lines
    }

    pub fn next_job(&self, limits: &Limits) -> Option<Job<Reply>> {
        let game = after(&self.game, self.question()?);
        if self.is_searching {
            Some(Job::analyse(game, limits.nodes(SEARCH_NODES)).map(Reply::Search))
        } else {
            prove_last_move(game, limits)
        }
    }

    /// Takes the answer to [`Check::next_job`]. It ignores one of another kind.
    pub fn accept(&mut self, answer: &Reply) {
        let Some(moves) = self.question().map(<[_]>::to_vec) else {
            return;
        };
        let finding = match answer {
            Reply::Solver(Answer::FirstMoves(solutions)) if !self.is_searching => {
                if !matches!(solution_of(solutions, moves.last()), Some(Solution::Win(_))) {
                    self.is_searching = true;
                    return;
                }
                Finding::Wins
            }
            Reply::Search(report) if self.is_searching => match report.score() {
                score if score.is_win() => Finding::Fails,
                score if score.is_loss() => Finding::Wins,
                _ => Finding::Unclear,
            },
            _ => return,
        };
        self.is_searching = false;
        self.findings.insert(moves, finding);
        self.advance();
    }

    /// Goes on to the next move that needs the engine, or to a line that wins.
    fn advance(&mut self) {
        let win = Outcome::Win(self.game.mover());
        while let Some(line) = self.lines.get(self.index) {
            if let Some(outcome) = after(&self.game, line).outcome() {
                let finding = if outcome == win { Finding::Wins } else { Finding::Fails };
                let last_attack = attacks(line).last().unwrap_or_default();
                self.findings.insert(last_attack.to_vec(), finding);
            }
            match self.worst(line) {
                Finding::Wins => return,
                Finding::Unclear if !self.is_done() => return,
                Finding::Unclear | Finding::Fails => self.index += 1,
            }
        }
    }

    /// The moves up to the attacker's first of which nothing is known yet.
    fn question(&self) -> Option<&[Point]> {
        attacks(self.lines.get(self.index)?).find(|&moves| !self.findings.contains_key(moves))
    }

    fn worst(&self, line: &[Point]) -> Finding {
        let findings = attacks(line).filter_map(|moves| self.findings.get(moves));
        findings.min().copied().unwrap_or(Finding::Wins)
    }
}

/// The starts of `line` that end with a move of the attacker.
fn attacks(line: &[Point]) -> impl Iterator<Item = &[Point]> {
    (1..=line.len()).step_by(2).map(|length| &line[..length])
}

/// Asks whether the last move of `game` starts a win by threats.
pub(super) fn prove_last_move(mut game: Game, limits: &Limits) -> Option<Job<Reply>> {
    let played = game.undo()?;
    let others: Vec<_> = game.legal_moves().filter(|&point| point != played).collect();
    let job = Job::first_moves(game, Method::Threats, *limits);
    Some(job.with(move |request| request.excluding(&others)).map(Reply::Solver))
}

/// What the answer to [`prove_last_move`] says of the move that was `played`.
pub(super) fn solution_of<'a>(solutions: &'a [(Point, Solution)], played: Option<&Point>) -> Option<&'a Solution> {
    solutions.iter().find(|one| Some(&one.0) == played).map(|one| &one.1)
}
