//! A review in progress.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use super::comparison::Comparison;
use super::line::Line;
use super::mistake::{Grade, Reason, SHORT_WIN};
use super::opening_stones::opening_stones;
use super::reviewed_move::{LostWin, ReviewedMove};
use crate::engine::search::{Report, Score};
use crate::engine::{Engine, Job, Limits, Request};
use crate::records::{GameTree, NodeId, Shape};
use crate::rules::{Color, Error, Game, Outcome, Point};

/// Judges a game's moves from the last to the first, so that what happened later is known earlier.
#[derive(Clone, Debug)]
pub struct Review {
    wanted: Wanted,
    first_move: usize,
    opening_stones: usize,
    moves: Vec<ReviewedMove>,
}

/// What the next report is for.
#[derive(Clone, Debug)]
enum Wanted {
    /// The score of a game that has not ended.
    LastPosition(Box<Game>),
    Comparison(Box<Comparison>),
    Nothing,
}

impl Review {
    /// The nodes of each search, unless other limits are given.
    pub const NODES: u64 = 25_000;

    /// A review of all the moves of `game`, with nothing judged yet.
    #[must_use]
    pub fn new(game: &Game) -> Self {
        let before_the_end = |score| Wanted::before(game.clone(), Line::at_the_end(score));
        let wanted = match game.outcome() {
            Some(Outcome::Win(winner)) if winner == game.mover() => before_the_end(Score::win_in(0)),
            Some(Outcome::Win(_)) => before_the_end(Score::loss_in(0)),
            Some(Outcome::Draw) => before_the_end(Score::DRAW),
            None => Wanted::LastPosition(Box::new(game.clone())),
        };
        Self {
            wanted,
            first_move: 1,
            opening_stones: 0,
            moves: Vec::new(),
        }
    }

    /// The review of a game that was replayed from `tree`, which may tell of an opening rule or a match's book.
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

    /// Leaves out the moves before this `number`, which counts from 1. Call it before the first job.
    #[must_use]
    pub fn from_move(mut self, number: usize) -> Self {
        self.first_move = number.max(1);
        self
    }

    /// The analysis that it needs next, or `None` once every move is judged. It gives the same job
    /// until a report is accepted.
    ///
    /// `Limits::default()` stands for [`Review::NODES`]. With a limit of nodes and none of time, a game always gets the
    /// same review: each job then uses one thread and tables of its own, and is done in one slice.
    #[must_use]
    pub fn next_job(&self, limits: &Limits) -> Option<Job<Report>> {
        let (game, excluded) = self.question()?;
        let excluded = excluded.to_vec();
        let job = Job::analyse(game.clone(), or_usual(limits));
        Some(job.with(move |request| request.excluding(&excluded).repeatable()))
    }

    /// The same as a request, whose time starts now.
    #[must_use]
    #[doc(hidden)]
    pub fn next_request(&self, limits: &Limits) -> Option<Request<'_>> {
        let (game, excluded) = self.question()?;
        Some(Request::new(game, &or_usual(limits)).excluding(excluded).repeatable())
    }

    /// Takes the report that answers [`Review::next_job`]. If there is no job, it does nothing.
    pub fn accept(&mut self, report: Report) {
        if self.jobs_left() == 0 {
            return;
        }
        self.wanted = match std::mem::replace(&mut self.wanted, Wanted::Nothing) {
            Wanted::LastPosition(game) => Wanted::before(*game, Line::best_of(report)),
            Wanted::Comparison(mut comparison) => match comparison.accept(report) {
                Some(best) => self.conclude(*comparison, best),
                None => Wanted::Comparison(comparison),
            },
            Wanted::Nothing => Wanted::Nothing,
        };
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

    /// The fewest jobs that are still to do. A move that may be a mistake takes a few more.
    #[must_use]
    #[doc(hidden)]
    pub fn jobs_left(&self) -> usize {
        let up_to = |number: usize| (number + 1).saturating_sub(self.first_move);
        match &self.wanted {
            Wanted::LastPosition(game) if game.moves().len() >= self.first_move => up_to(game.moves().len()) + 1,
            Wanted::Comparison(comparison) => up_to(comparison.position.moves().len() + 1),
            Wanted::LastPosition(_) | Wanted::Nothing => 0,
        }
    }

    /// The moves that are judged, in the order of play. While jobs are left, these are the last ones.
    #[must_use]
    pub fn moves(&self) -> &[ReviewedMove] {
        &self.moves
    }

    /// The mistakes of one side, in the order of play.
    pub fn mistakes_of(&self, color: Color) -> impl Iterator<Item = &ReviewedMove> {
        (self.moves.iter()).filter(move |one| one.color == color && one.is_mistake())
    }

    /// The worst mistake of one side, and the first of several that are as bad.
    #[must_use]
    pub fn worst_of(&self, color: Color) -> Option<&ReviewedMove> {
        self.mistakes_of(color).min_by_key(|one| Reverse(one.severity()))
    }

    /// The mean [accuracy](ReviewedMove::accuracy) of one side's moves, from 0 to 1, if any of them has one.
    #[must_use]
    pub fn accuracy_of(&self, color: Color) -> Option<f64> {
        let own = self.moves.iter().filter(|one| one.color == color);
        let accuracies: Vec<_> = own.filter_map(ReviewedMove::accuracy).collect();
        (!accuracies.is_empty()).then(|| accuracies.iter().sum::<f64>() / accuracies.len() as f64)
    }

    /// The winner's first move of the forced win that lasted to the end, once that is known.
    #[must_use]
    #[doc(hidden)]
    pub fn forced_from(&self) -> Option<&ReviewedMove> {
        let last = self.moves.last().filter(|last| last.score.is_forced())?;
        let winner = if last.score.is_win() { last.color } else { !last.color };
        let start = match self.moves.iter().rposition(|one| !one.keeps_the_win_of(winner)) {
            Some(index) => index + 1,
            None if self.moves[0].number > 1 => return None,
            None => 0,
        };
        self.moves[start..].iter().find(|one| one.color == winner)
    }

    /// One side's play in a sentence, such as `White: accuracy 62%, 3 mistakes. The worst is move 6.`
    #[must_use]
    #[doc(hidden)]
    pub fn summary_of(&self, color: Color) -> String {
        let accuracy = self.accuracy_of(color);
        let accuracy = accuracy.map_or_else(String::new, |accuracy| format!("accuracy {:.0}%, ", 100.0 * accuracy));
        let mistakes = match (self.mistakes_of(color).count(), self.worst_of(color)) {
            (_, None) => "no mistakes found".into(),
            (1, _) => "1 mistake".into(),
            (count, Some(worst)) => format!("{count} mistakes. The worst is move {}", worst.number),
        };
        format!("{color}: {accuracy}{mistakes}.")
    }

    /// Sentences on the game as a whole: which moves are not judged, and where the last forced win began.
    #[must_use]
    #[doc(hidden)]
    pub fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.first_move > 1 {
            remarks.push(format!("The review begins at move {}.", self.first_move));
        }
        if let Some(last) = self.moves.iter().rfind(|one| one.is_in_opening) {
            let last = last.number;
            remarks.push(format!("The opening's stones, up to move {last}, are not judged."));
        }
        if let Some(ReviewedMove {
            color, number, played, ..
        }) = self.forced_from()
        {
            remarks.push(format!("{color}'s forced win began at move {number}, {played}."));
        }
        remarks
    }

    /// Comments on each mistake in the words that `word` gives, marks the stones that show it with squares, and adds
    /// its better line and its punishment as variations. `path` has the node of the game's start and then that of each
    /// move, as a replay gives them. A move that is not at its place there is left out.
    pub fn annotate(&self, tree: &mut GameTree, path: &[NodeId], mut word: impl FnMut(&ReviewedMove) -> String) {
        for reviewed in &self.moves {
            let (Some(mistake), Some(&[before, node, ref later @ ..])) =
                (&reviewed.mistake, path.get(reviewed.number - 1..))
            else {
                continue;
            };
            if tree.node(node).step().point() != Some(reviewed.played) {
                continue;
            }
            tree.node_mut(node).append_comment(&word(reviewed));
            for &stone in &mistake.stones {
                if tree.node(node).shapes().all(|(marked, _)| marked != stone) {
                    tree.node_mut(node).set_shape(stone, Some(Shape::Square));
                }
            }
            tree.extend(before, reviewed.color, reviewed.better_line.iter().copied().map(Some));
            // A line that the game follows to its end would pass for more of the game.
            let mut side_by_side = later.iter().zip(&mistake.punishment);
            let branches_off = side_by_side.any(|(&id, &point)| tree.node(id).step().point() != Some(point));
            if branches_off && reviewed.punishment_in_words().is_some() {
                tree.extend(node, !reviewed.color, mistake.punishment.iter().copied().map(Some));
            }
        }
    }

    fn question(&self) -> Option<(&Game, &[Point])> {
        match &self.wanted {
            _ if self.jobs_left() == 0 => None,
            Wanted::LastPosition(game) => Some((game, &[])),
            Wanted::Comparison(comparison) => Some(comparison.question()),
            Wanted::Nothing => None,
        }
    }

    /// Judges a move now that the `best` line is known, and goes on to the one before it.
    fn conclude(&mut self, comparison: Comparison, best: Line) -> Wanted {
        let is_in_opening = comparison.position.moves().len() < self.opening_stones;
        let mut reviewed = ReviewedMove::new(comparison.position, comparison.played, best.clone(), is_in_opening);
        if self.seems_to_keep_the_win(&reviewed) {
            reviewed.mistake = None;
            reviewed.lost_win = None;
        }
        if let Some(own_next) = self.moves.get_mut(1)
            && own_next.lost_win.is_some()
            && reviewed.score.is_win()
        {
            own_next.lost_win = Some(LostWin::ThrownAway);
        }
        let wanted = Wanted::before(reviewed.position().clone(), best);
        self.moves.insert(0, reviewed);
        wanted
    }

    /// A move may win although a small search cannot prove it. That is assumed if it costs little, passes up no short
    /// win, and its player has a forced win again after a reply that was no mistake.
    fn seems_to_keep_the_win(&self, reviewed: &ReviewedMove) -> bool {
        let (Some(mistake), [reply, own_next, ..]) = (&reviewed.mistake, &self.moves[..]) else {
            return false;
        };
        (mistake.reason, mistake.grade) == (Reason::MissedWin, Grade::Inaccuracy)
            && reviewed.best_score < Score::win_in(SHORT_WIN)
            && !reply.is_mistake()
            && own_next.best_score.is_win()
    }
}

impl Wanted {
    /// The comparison for the last move of `game`, after which `line` is expected.
    fn before(mut game: Game, line: Line) -> Self {
        match game.undo() {
            Some(played) => Self::Comparison(Box::new(Comparison::new(game, line.after(played)))),
            None => Self::Nothing,
        }
    }
}

fn or_usual(limits: &Limits) -> Limits {
    if *limits == Limits::default() {
        limits.nodes(Review::NODES)
    } else {
        *limits
    }
}
