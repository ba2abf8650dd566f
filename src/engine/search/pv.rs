//! Reading a principal variation (PV) from the tables.

use super::Score;
use super::root_moves::urgent_points;
use super::worker::Worker;
use crate::engine::eval::Evaluator;
use crate::engine::threats::StaticResult;
use crate::rules::Point;

/// The most moves of a line that has no forced result.
const LONGEST: usize = 60;

impl<E: Evaluator> Worker<'_, E> {
    /// The play expected after `first`, which has this `score`. A forced result is followed to its five.
    pub fn pv_from(&mut self, first: Point, score: Score) -> Vec<Point> {
        let longest = score.forced_in().map_or(LONGEST, |plies| plies.unsigned_abs() as usize);
        let mover = self.position.mover();
        let loser = score.is_forced().then_some(if score.is_win() { !mover } else { mover });
        let mut line = Vec::new();
        let mut next = Some(first);
        while let Some(point) = next.filter(|&point| self.position.is_legal(point) && line.len() < longest) {
            let wins = self.position.board().wins(point, self.position.mover());
            line.push(point);
            self.position.play(point);
            next = if wins {
                None
            } else if Some(self.position.mover()) == loser {
                self.longest_defence()
            } else {
                self.expected_move()
            };
        }
        for _ in &line {
            self.position.undo();
        }
        line
    }

    pub fn expected_move(&self) -> Option<Point> {
        let winning_move = self.recorded_win().map(|(point, _)| point);
        match self.position.static_result() {
            StaticResult::Win { point, .. } => Some(point),
            StaticResult::Forced(blocks) => winning_move.or(blocks[0]),
            StaticResult::Draw => None,
            StaticResult::Open => winning_move.or_else(|| self.probe()?.best),
        }
    }

    /// The move with which the mover has been proved to win, and its score from here.
    pub fn recorded_win(&self) -> Option<(Point, Score)> {
        self.shared.tables.wins.probe(self.position.key(), 0)
    }

    /// The move of a lost position that is known to hold out longest: an answer to the threat, if any is legal.
    fn longest_defence(&mut self) -> Option<Point> {
        let position = &self.position;
        let choices = [urgent_points(position), position.near_points(), position.empty_points()];
        for points in choices {
            let legal: Vec<_> = points.iter().filter(|&point| self.position.is_legal(point)).collect();
            if !legal.is_empty() {
                return legal.into_iter().min_by_key(|&point| self.win_after(point));
            }
        }
        None
    }

    /// The opponent's win after `point`. One that has been forgotten counts as the quickest, and so is avoided.
    fn win_after(&mut self, point: Point) -> Score {
        self.position.play(point);
        let win = match self.position.static_result() {
            StaticResult::Win { plies, .. } => Score::win_in(plies),
            _ => self.recorded_win().map_or(Score::INFINITE, |(_, win)| win),
        };
        self.position.undo();
        win
    }

    /// How drawish the last quiet position of `line` is, or else the root.
    pub fn draw_share_after(&mut self, line: &[Point]) -> Option<f64> {
        let at_root = self.evaluator.draw_share(&self.position)?;
        for &point in line {
            self.position.play(point);
        }
        let mut share = None;
        for _ in line {
            share = share.or_else(|| match self.position.static_result() {
                StaticResult::Open => self.evaluator.draw_share(&self.position),
                StaticResult::Draw => Some(1.0),
                StaticResult::Win { .. } | StaticResult::Forced(_) => None,
            });
            self.position.undo();
        }
        Some(share.unwrap_or(at_root))
    }
}
