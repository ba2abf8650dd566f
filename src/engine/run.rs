//! Running a job on the caller's thread.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::job::{Answer, Goal, Job, Progress};
use super::{Engine, Request};
use crate::rules::Error;
use crate::search::Report;
use crate::solver::Solution;

impl Engine {
    /// Does a job. Once `poll` breaks, it soon gives its best answer so far.
    ///
    /// # Errors
    /// If the game or the opening is over.
    pub fn run(&mut self, job: &Job, poll: impl FnMut(Progress) -> ControlFlow<()>) -> Result<Answer, Error> {
        self.run_until(job, &AtomicBool::new(false), poll)
    }

    pub(super) fn run_until(
        &mut self,
        job: &Job,
        stop: &AtomicBool,
        mut poll: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Answer, Error> {
        let request = &Request::new(&job.game, &job.limits)
            .lines(job.lines)
            .excluding(&job.excluded)
            .stop_on(stop);
        let on_report = |report: &Report| {
            let progress = Progress {
                nodes: report.nodes,
                elapsed: report.elapsed,
                report: Some(report.clone()),
            };
            stop.fetch_or(poll(progress).is_break(), Relaxed);
        };
        let level = self.level;
        self.level = job.level.unwrap_or(level);
        let answer = match job.goal {
            Goal::Move => self.choose_with(request, on_report).map(Answer::Move),
            Goal::Analysis => self.analyse(request, on_report).map(Answer::Analysis),
            Goal::Opening(ref opening) => self.open(opening, request).map(Answer::Actions),
            Goal::BalanceOne(target) => self.balance_one(request, target).map(Answer::Balanced),
            Goal::BalanceTwo(target) => self.balance_two(request, target).map(Answer::Balanced),
            Goal::Win(method) => self.solver(request, method).map(|solver| Answer::Win(solver.win())),
            Goal::ShortestWin(method) => self.solver(request, method).map(|solver| {
                let (mut solution, mut is_certain) = (solver.win(), false);
                while let Solution::Win(proof) = &solution {
                    match solver.shorter_win(proof) {
                        shorter @ Solution::Win(_) => solution = shorter,
                        last => {
                            is_certain = last == Solution::None;
                            break;
                        }
                    }
                }
                Answer::ShortestWin { solution, is_certain }
            }),
            Goal::FirstMoves(method) => self
                .solver(request, method)
                .map(|solver| Answer::FirstMoves(solver.first_moves())),
            Goal::Replies(method) => self
                .solver(request, method)
                .map(|solver| Answer::Replies(solver.replies())),
        };
        self.level = level;
        answer
    }
}
