//! What the engine takes from a database, and what it gives back.

use std::time::Duration;

use super::key::Placement;
use super::store::Database;
use crate::records::Verdict;
use crate::{Game, Point, Pv, Report, Score};

impl Database {
    /// A report for the quickest stored win, or for a move that is marked to be played unsearched.
    pub fn known_move(&self, game: &Game, excluded: &[Point]) -> Option<Report> {
        let moves = self
            .verdicts(game)
            .into_iter()
            .filter(|(point, verdict)| !excluded.contains(point) && matches!(verdict.letter(), Some('w' | '!')));
        let (point, verdict) =
            moves.min_by_key(|(_, verdict)| (verdict.letter() != Some('!'), verdict.distance().unwrap_or(i32::MAX)))?;
        let estimate = if verdict.letter() == Some('w') {
            Score::BEST_ESTIMATE
        } else {
            Score::estimate(-i32::from(verdict.value))
        };
        let line = Pv {
            score: verdict
                .distance()
                .map_or(estimate, |distance| Score::win_in(distance as usize + 1)),
            moves: vec![point],
        };
        Some(Report {
            depth: 0,
            seldepth: 0,
            nodes: 0,
            elapsed: Duration::ZERO,
            lines: vec![line],
            refuted: Vec::new(),
            losses: Vec::new(),
        })
    }

    /// The moves that are marked never to be played, and those known to lose while the position is not.
    pub fn bad_moves(&self, game: &Game) -> [Vec<Point>; 2] {
        let is_lost = Placement::of(game).and_then(|position| self.verdict(&position)?.letter()) == Some('w');
        let verdicts = self.verdicts(game);
        let marked = |letter| {
            verdicts
                .iter()
                .filter(|(_, verdict)| verdict.letter() == Some(letter))
                .map(|&(point, _)| point)
                .collect()
        };
        [marked('x'), if is_lost { Vec::new() } else { marked('l') }]
    }

    /// Stores the moves of a search's lines and those that it has refuted. It stores the position
    /// itself too, unless moves were `excluded` that may have been better.
    pub fn remember(&mut self, game: &Game, report: &Report, excluded: &[Point]) {
        let Some(position) = Placement::of(game).filter(|_| report.depth > 0) else {
            return;
        };
        let is_complete = excluded.iter().all(|point| {
            self.verdict_after(&position, *point)
                .is_some_and(|verdict| verdict.letter() == Some('l'))
        });
        if is_complete || report.score().is_win() {
            self.offer(&position, verdict_of(report.score(), report.depth));
        }
        for (point, score) in report
            .lines
            .iter()
            .map(|line| (line.moves[0], line.score))
            .chain(report.losses.iter().copied())
        {
            if let Some(child) = position.with(point) {
                self.offer(&child, verdict_of((-score).counted_from(1), report.depth - 1));
            }
        }
    }

    fn verdict_after(&self, position: &Placement, point: Point) -> Option<Verdict> {
        self.verdict(&position.with(point)?)
    }

    fn verdicts(&self, game: &Game) -> Vec<(Point, Verdict)> {
        let Some(position) = Placement::of(game) else {
            return Vec::new();
        };
        game.board()
            .legal_points(game.mover())
            .filter_map(|point| Some((point, self.verdict_after(&position, point)?)))
            .collect()
    }
}

/// The verdict on a position whose mover has this score.
fn verdict_of(score: Score, depth: u32) -> Verdict {
    let label = match score.forced_in() {
        Some(1..) => b'l' as i8,
        Some(_) => b'w' as i8,
        None => Verdict::NO_LABEL,
    };
    Verdict {
        label,
        value: score.to_bits(),
        depth: depth as i16,
        bound: Verdict::EXACT,
    }
}
