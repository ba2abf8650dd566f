//! A set of puzzles, and the attempt at one of them.

use std::time::Duration;

use fivefold::puzzles::{Attempt, Goal, Grade, Puzzle, Status};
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
    key: String,
    side: Side,
    task: Message,
    is_defence: bool,
    /// From 1 to 5, or 0 for none.
    grade: u8,
    /// The winner's moves in its solution, which need not be the shortest.
    moves: Option<usize>,
}

/// A puzzle from a review, as the browser keeps it.
#[derive(Serialize, Tsify)]
pub struct OwnPuzzle {
    key: String,
    sgf: String,
}

#[wasm_bindgen]
pub struct PuzzleAttempt {
    puzzle: Puzzle,
    attempt: Attempt,
    /// The puzzle's own, unless the attempt has refuted that at its start.
    solution: Vec<Point>,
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
    /// A set that the app itself has made, and whose wins are proved. A review only believes in its defences, so
    /// each attempt checks those.
    #[wasm_bindgen(constructor)]
    pub fn new(sgf: &[u8]) -> Result<Self> {
        let mut puzzles = Vec::new();
        for tree in GameTree::read(sgf)? {
            puzzles.extend(Puzzle::all_in(&tree)?.into_iter().map(|puzzle| match puzzle.goal() {
                Goal::Win => puzzle.trusted(),
                Goal::Defend => puzzle,
            }));
        }
        Ok(Self(puzzles))
    }

    pub fn tasks(&self) -> Result<Vec<Ts<PuzzleTask>>> {
        send_all(self.0.iter().map(|puzzle| PuzzleTask {
            key: key_of(puzzle),
            side: puzzle.game().mover().into(),
            task: task_of(puzzle),
            is_defence: puzzle.goal() == Goal::Defend,
            grade: puzzle.grade().map_or(0, Grade::number),
            moves: puzzle.moves_to_win().filter(|_| puzzle.goal() == Goal::Win),
        }))
    }

    pub fn attempt(&self, index: usize) -> Result<PuzzleAttempt> {
        let (number, count) = (index + 1, self.0.len());
        let puzzle = self.0.get(index).ok_or(ErrorKind::NoSuchGame { number, count })?;
        Ok(PuzzleAttempt {
            attempt: Attempt::new(puzzle),
            solution: puzzle.solution().to_vec(),
            puzzle: puzzle.clone(),
        })
    }
}

impl OwnPuzzle {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self {
            key: key_of(puzzle),
            sgf: puzzle.to_tree().to_sgf(),
        }
    }
}

/// Its rule and its stones. The browser keeps the user's result under this, so it must not change.
fn key_of(puzzle: &Puzzle) -> String {
    let game = puzzle.game();
    let stone = |point| Some(format!("{}{point}", ["X", "O"][game.stone(point)?]));
    let stones: String = game.size().points().filter_map(stone).collect();
    format!("{} {stones}", game.rule())
}

fn task_of(puzzle: &Puzzle) -> Message {
    let key = match (puzzle.goal(), puzzle.method()) {
        (Goal::Defend, _) => "puzzle.defend",
        (Goal::Win, _) if puzzle.moves_to_win() == Some(1) => "puzzle.five",
        (Goal::Win, Some(Method::Fours)) => "puzzle.byFours",
        (Goal::Win, Some(Method::Threats)) => "puzzle.byThreats",
        (Goal::Win, _) => "puzzle.win",
    };
    Message::new(key).part("side", puzzle.game().mover())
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
        if self.attempt.status() == Status::ToPlay && self.attempt.game().moves().is_empty() {
            self.solution = self.attempt.winning_line().to_vec();
        }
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
        send(BoardView::of_line(self.puzzle.game(), &self.solution))
    }

    /// The record, with its comments in the words of `say`.
    pub fn sgf(&self, say: &js_sys::Function) -> String {
        let puzzle = &self.puzzle;
        let mut tree = puzzle.to_tree();
        let grade = puzzle.grade().map_or(0, Grade::number);
        let comment = Message::new("puzzle.comment").part("task", task_of(puzzle));
        let comment = comment.number("grade", grade.into()).said_by(say);
        tree.node_mut(GameTree::ROOT).set_comment(&comment);
        if let Some(played) = puzzle.missed_by() {
            let id = tree.child_with(GameTree::ROOT, Step::Move(puzzle.game().mover(), played));
            let comment = Message::new("puzzle.played").said_by(say);
            tree.node_mut(id).set_comment(&comment);
        }
        tree.to_sgf()
    }
}
