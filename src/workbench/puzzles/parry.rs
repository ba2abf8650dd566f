//! Judging whether a move defends.

use super::check::Reply;
use super::puzzle::{after, faces_a_four};
use crate::engine::solver::{Method, Solution};
use crate::engine::{Answer, Job, Limits};
use crate::rules::{Game, Point};

/// Asks whether the opponent has a forced win after the last move of a game.
#[derive(Clone, Debug)]
pub(super) struct Parry {
    game: Game,
    search_nodes: u64,
    step: Step,
    /// Whether the solver has ruled out every win by threats that it was asked for.
    is_proven: bool,
}

/// What a move does against the opponent's win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// No win is found after it. If it is proven, there is none by threats.
    Holds { is_proven: bool },
    /// It is a four, and the threat still stands after this block.
    Delays(Point),
    /// The opponent wins by this line.
    Loses(Vec<Point>),
}

#[derive(Clone, Debug)]
enum Step {
    Solving,
    /// The solver has found no win, but a quiet move may begin one.
    Searching,
    /// Asks whether the opponent would win if the player passed after this block.
    Passing(Point),
    Done(Verdict),
}

impl Parry {
    pub fn new(game: &Game, search_nodes: u64) -> Self {
        // No move ends the game in the opponent's favour.
        let step = match game.outcome() {
            Some(_) => Step::Done(Verdict::Holds { is_proven: true }),
            None => Step::Solving,
        };
        Self {
            game: game.clone(),
            search_nodes,
            step,
            is_proven: true,
        }
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        match &self.step {
            Step::Done(verdict) => Some(verdict),
            _ => None,
        }
    }

    pub fn next_job(&self, limits: &Limits) -> Option<Job<Reply>> {
        let solve = |game| Job::solve(game, Method::Threats, *limits).map(Reply::Solver);
        match self.step {
            Step::Solving => Some(solve(self.game.clone())),
            Step::Searching => {
                Some(Job::analyse(self.game.clone(), limits.nodes(self.search_nodes)).map(Reply::Search))
            }
            Step::Passing(block) => after(&self.game, &[block]).pass().ok().map(solve),
            Step::Done(_) => None,
        }
    }

    /// Takes the answer to [`Parry::next_job`]. It ignores one of another kind.
    pub fn accept(&mut self, answer: &Reply) {
        self.step = match (&self.step, answer) {
            (Step::Solving, Reply::Solver(Answer::Win(Solution::Win(proof)))) => {
                Step::Done(Verdict::Loses(proof.main_line()))
            }
            (Step::Solving, Reply::Solver(Answer::Win(solution))) => {
                self.is_proven = *solution == Solution::None;
                Step::Searching
            }
            (Step::Searching, Reply::Search(report)) => {
                let goes_on = after(&self.game, &[report.best()]).outcome().is_none();
                if report.score().is_win() {
                    Step::Done(Verdict::Loses(report.lines[0].moves.clone()))
                } else if faces_a_four(&self.game) && goes_on && !report.score().is_loss() {
                    Step::Passing(report.best())
                } else {
                    self.is_proven |= report.score().is_loss();
                    self.holds()
                }
            }
            (&Step::Passing(block), Reply::Solver(Answer::Win(solution))) => match solution {
                Solution::Win(_) => Step::Done(Verdict::Delays(block)),
                Solution::None | Solution::Unknown => self.holds(),
            },
            _ => return,
        };
    }

    fn holds(&self) -> Step {
        let is_proven = self.is_proven;
        Step::Done(Verdict::Holds { is_proven })
    }
}
