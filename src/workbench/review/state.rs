//! A review in progress.

use std::ops::ControlFlow;

use super::opening_stones::opening_stones;
use super::reviewed_move::{LostWin, ReviewedMove};
use crate::engine::search::{Report, Score};
use crate::engine::{Engine, Job, Limits};
use crate::records::{GameTree, NodeId};
use crate::rules::{Error, Game, Outcome, Point};

/// Judges a game's moves from the last to the first, so that what happened later is known earlier.
#[derive(Clone, Debug)]
pub struct Review {
    /// The position that is to be searched next.
    position: Game,
    wanted: Wanted,
    opening_stones: usize,
    moves: Vec<ReviewedMove>,
}

/// What the next report is for.
#[derive(Clone, Copy, Debug)]
enum Wanted {
    /// The score of a game that has not ended.
    LastPosition,
    /// The best move, to compare with this move and its score.
    Alternative(Point, Score),
    Nothing,
}

impl Review {
    /// A review of all the moves of `game`, with nothing judged yet.
    #[must_use]
    pub fn new(game: &Game) -> Self {
        let mut review = Self {
            position: game.clone(),
            wanted: Wanted::LastPosition,
            opening_stones: 0,
            moves: Vec::new(),
        };
        match game.outcome() {
            Some(Outcome::Win(winner)) if winner == game.mover() => review.step_back(Score::win_in(0)),
            Some(Outcome::Win(_)) => review.step_back(Score::loss_in(0)),
            Some(Outcome::Draw) => review.step_back(Score::DRAW),
            None if game.moves().is_empty() || game.legal_moves().next().is_none() => review.step_back(Score::DRAW),
            None => {}
        }
        review
    }

    /// The review of a game that was replayed from `tree`, which may tell of an opening rule.
    #[must_use]
    pub fn of_record(tree: &GameTree, game: &Game) -> Self {
        Self::new(game).after_opening(opening_stones(tree, game))
    }

    /// Blames nobody for the first `stones` moves, which were placed under an opening rule or taken
    /// from a book. Call it before the first job.
    #[must_use]
    pub fn after_opening(mut self, stones: usize) -> Self {
        self.opening_stones = stones;
        self
    }

    /// The analysis that it needs next, or `None` once every move is judged. It gives the same job
    /// until a report is accepted.
    #[must_use]
    pub fn next_job(&self, limits: &Limits) -> Option<Job<Report>> {
        (self.jobs_left() > 0).then(|| Job::analyse(self.position.clone(), *limits))
    }

    /// Takes the report that answers [`Review::next_job`]. If there is no job, it does nothing.
    pub fn accept(&mut self, report: Report) {
        match self.wanted {
            Wanted::LastPosition => self.step_back(report.score()),
            Wanted::Alternative(played, score) => {
                let reviewed = self.judge(played, score, report);
                self.step_back(reviewed.best_score);
                self.insert(reviewed);
            }
            Wanted::Nothing => {}
        }
    }

    /// Does all the jobs that are left on this thread, each within `limits`.
    ///
    /// # Errors
    /// If the engine refuses a position. What was judged until then is kept.
    pub fn finish(&mut self, engine: &mut Engine, limits: &Limits) -> Result<(), Error> {
        while let Some(job) = self.next_job(limits) {
            self.accept(engine.run(&job, |_| ControlFlow::Continue(()))?);
        }
        Ok(())
    }

    /// The number of jobs that are still to do.
    #[must_use]
    #[doc(hidden)]
    pub fn jobs_left(&self) -> usize {
        match self.wanted {
            Wanted::Nothing => 0,
            _ => self.position.moves().len() + 1,
        }
    }

    /// The moves that are judged, in the order of play. While jobs are left, these are the last ones.
    #[must_use]
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// The winner's first move of the forced win that lasted to the end, once that is known.
    #[must_use]
    #[doc(hidden)]
    pub fn forced_from(&self) -> Option<&ReviewedMove> {
        let last = self.moves.last().filter(|last| last.score.is_forced())?;
        let winner = if last.score.is_win() { last.color } else { !last.color };
        let start = match self.moves.iter().rposition(|one| !one.keeps_the_win_of(winner)) {
            Some(index) => index + 1,
            None if self.jobs_left() > 0 => return None,
            None => 0,
        };
        self.moves[start..].iter().find(|one| one.color == winner)
    }

    /// Comments on each notable move in the words that `word` gives, and adds its better line as a
    /// variation. `path` has the node of the game's start and then that of each move, as a replay
    /// gives them. A move that is not at its place there is left out.
    pub fn annotate(&self, tree: &mut GameTree, path: &[NodeId], mut word: impl FnMut(&ReviewedMove) -> String) {
        for reviewed in self.moves.iter().filter(|one| one.is_notable()) {
            let Some(&[before, node]) = path.get(reviewed.number - 1..=reviewed.number) else {
                continue;
            };
            if tree.node(node).step().point() == Some(reviewed.played) {
                tree.node_mut(node).append_comment(&word(reviewed));
                tree.extend(before, reviewed.color, reviewed.better_line.iter().copied().map(Some));
            }
        }
    }

    /// Takes back the move that led to a position whose mover has this `score`.
    fn step_back(&mut self, score: Score) {
        self.wanted = match self.position.undo() {
            Some(played) => Wanted::Alternative(played, (-score).counted_from(-1)),
            None => Wanted::Nothing,
        };
    }

    fn judge(&self, played: Point, score: Score, mut report: Report) -> ReviewedMove {
        let number = self.position.moves().len() + 1;
        let mut reviewed = ReviewedMove {
            number,
            color: self.position.mover(),
            played,
            score,
            best: report.best(),
            best_score: report.score(),
            better_line: Vec::new(),
            lost_win: None,
            is_in_opening: number <= self.opening_stones,
        };
        // The move played may prove more than the search found.
        if score.is_win() && !report.score().is_win() {
            reviewed.best = played;
            reviewed.best_score = score;
        }
        if reviewed.best != played {
            reviewed.better_line = report.lines.swap_remove(0).moves;
        }
        if reviewed.could_be_better() && reviewed.best_score.is_win() && !score.is_win() {
            reviewed.lost_win = Some(LostWin::Missed);
        }
        reviewed
    }

    fn insert(&mut self, reviewed: ReviewedMove) {
        if let Some(own_next) = self.moves.get_mut(1)
            && own_next.lost_win.is_some()
            && reviewed.score.is_win()
        {
            own_next.lost_win = Some(LostWin::ThrownAway);
        }
        self.moves.insert(0, reviewed);
    }
}
