//! A set of puzzles, and the attempt at one of them.

use std::time::Duration;

use fivefold::puzzles::{Attempt, Grade, Puzzle, Status};
use fivefold::records::ErrorKind;
use fivefold::{GameTree, Limits, Method, Point, Step};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{BoardView, Side};
use crate::engine::{Answer, Job};
use crate::message::{Message, Result, send, send_all};

/// The longest that any one question about a move may take.
const TURN: Duration = Duration::from_secs(3);

#[wasm_bindgen]
pub struct Puzzles(Vec<Puzzle>);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PuzzleTask {
    /// Its rule and its stones. The browser keeps the user's result under this, so it must not change.
    key: String,
    side: Side,
    is_by_fours: bool,
    grade: u8,
}

#[wasm_bindgen]
pub struct PuzzleAttempt {
    puzzle: Puzzle,
    attempt: Attempt,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AttemptView {
    /// After a wrong move it shows the refutation.
    board: BoardView,
    status: AttemptStatus,
    /// False if the engine could not judge the last move, and has played on.
    is_proven: bool,
    hint: Option<String>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum AttemptStatus {
    ToPlay,
    Thinking,
    Solved,
    Failed,
}

#[wasm_bindgen]
impl Puzzles {
    /// One of the app's own sets, whose solutions the finder has proved.
    #[wasm_bindgen(constructor)]
    pub fn new(sgf: &[u8]) -> Result<Self> {
        let mut puzzles = Vec::new();
        for tree in GameTree::read(sgf)? {
            puzzles.extend(Puzzle::all_in(&tree)?.into_iter().map(Puzzle::trusted));
        }
        Ok(Self(puzzles))
    }

    pub fn tasks(&self) -> Result<Vec<Ts<PuzzleTask>>> {
        send_all(self.0.iter().map(|puzzle| {
            let game = puzzle.game();
            let stone = |point| Some(format!("{}{point}", ["X", "O"][game.stone(point)?]));
            let stones: String = game.size().points().filter_map(stone).collect();
            PuzzleTask {
                key: format!("{} {stones}", game.rule()),
                side: game.mover().into(),
                is_by_fours: puzzle.method() == Some(Method::Fours),
                grade: puzzle.grade().map_or(1, Grade::number),
            }
        }))
    }

    pub fn attempt(&self, index: usize) -> Result<PuzzleAttempt> {
        let (number, count) = (index + 1, self.0.len());
        let puzzle = self.0.get(index).ok_or(ErrorKind::NoSuchGame { number, count })?;
        Ok(PuzzleAttempt {
            attempt: Attempt::new(puzzle),
            puzzle: puzzle.clone(),
        })
    }
}

#[wasm_bindgen]
impl PuzzleAttempt {
    pub fn play(&mut self, point: &str) -> Result<()> {
        Ok(self.attempt.play(point.parse()?)?)
    }

    pub fn retry(&mut self) {
        self.attempt.retry();
    }

    pub fn job(&self) -> Option<Job> {
        self.attempt.next_job(&Limits::default().turn(TURN)).map(Job::from)
    }

    pub fn accept(&mut self, answer: Answer) -> Result<()> {
        self.attempt.accept(&answer.take()?);
        Ok(())
    }

    pub fn view(&self) -> Result<Ts<AttemptView>> {
        let attempt = &self.attempt;
        send(AttemptView {
            board: match attempt.refutation() {
                Some(refutation) => BoardView::of_line(attempt.game(), &refutation.line),
                None => BoardView::of(attempt.game()),
            },
            status: match attempt.status() {
                Status::ToPlay => AttemptStatus::ToPlay,
                Status::Solved => AttemptStatus::Solved,
                Status::Failed => AttemptStatus::Failed,
                Status::Thinking => AttemptStatus::Thinking,
            },
            is_proven: attempt.is_proven(),
            hint: attempt.winning_line().first().map(Point::to_string),
        })
    }

    pub fn solution(&self) -> Result<Ts<BoardView>> {
        send(BoardView::of_line(self.puzzle.game(), self.puzzle.solution()))
    }

    /// The record, with its `task` and its other comments in the words of `say`.
    pub fn sgf(&self, task: &str, say: &js_sys::Function) -> String {
        let mut tree = self.puzzle.to_tree();
        tree.node_mut(GameTree::ROOT).set_comment(task);
        if let Some(played) = self.puzzle.missed_by() {
            let id = tree.child_with(GameTree::ROOT, Step::Move(self.puzzle.game().mover(), played));
            tree.node_mut(id)
                .set_comment(&Message::new("puzzle.played").said_by(say));
        }
        tree.to_sgf()
    }
}
