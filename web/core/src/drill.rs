//! A drill in a study. Times are in milliseconds since 1970.

use std::collections::BTreeMap;

use fivefold::Point;
use fivefold::book::Book;
use fivefold::drill::{DrillError, Memory, Progress, Scope, Status};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{BoardView, Side};
use crate::message::{Message, Result, send};
use crate::source::read_kept;
use crate::study::follow;
use crate::wording::refusal;

#[wasm_bindgen]
pub struct Drill(fivefold::drill::Drill);

/// What is remembered of each move, by its key.
#[derive(Deserialize, Serialize, Tsify)]
pub struct DrillCards(
    #[tsify(
        type = "Record<string, { updated: number; due: number; stability: number; difficulty: number; missed: boolean }>"
    )]
    BTreeMap<String, Memory>,
);

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct DrillView {
    board: BoardView,
    #[tsify(type = r#""asking" | "stopped" | "lineDone" | "finished""#)]
    status: &'static str,
    /// The move that the player was stopped for, and whether the study has it as a poor one.
    wrong: Option<String>,
    is_poor: bool,
    answers: Vec<String>,
    /// Each with the move that it follows.
    comments: Vec<(Option<String>, String)>,
    due: usize,
    fresh: usize,
    known: usize,
    next_due: Option<u64>,
    is_cut: bool,
    /// What is to be stored. Only this view has it.
    changes: DrillCards,
}

#[wasm_bindgen]
impl Drill {
    /// A drill in a study that the browser has kept, or in its lines after the node at the end of a `path`.
    #[wasm_bindgen(constructor)]
    pub fn new(sgf: &str, side: Ts<Side>, path: Option<Vec<usize>>, cards: Ts<DrillCards>, now: f64) -> Result<Self> {
        let tree = read_kept(sgf)?;
        let mut book = Book::default();
        book.add_tree(&tree).map_err(Message::english)?;
        let scope = Scope {
            side: side.to_rust()?.into(),
            from: path.map(|path| tree.position_at(follow(&tree, &path))).transpose()?,
            depth: None,
        };
        let progress = Progress {
            cards: cards.to_rust()?.0,
        };
        let drill = fivefold::drill::Drill::new(book, &scope, &progress, time(now));
        drill.map(Self).map_err(|error| match error {
            DrillError::Nothing(_) | DrillError::NoSuchPosition => {
                Message::new("drill.nothing").part("side", scope.side)
            }
            _ => Message::english(error),
        })
    }

    pub fn play(&mut self, point: &str, now: f64) -> Result<()> {
        let played = self.0.play(point.parse()?, time(now));
        played.map_err(|error| refusal(error, self.0.game()))
    }

    #[wasm_bindgen(js_name = giveUp)]
    pub fn give_up(&mut self, now: f64) {
        self.0.give_up(time(now));
    }

    #[wasm_bindgen(js_name = nextLine)]
    pub fn next_line(&mut self, now: f64) {
        self.0.next_line(time(now));
    }

    pub fn practise(&mut self, now: f64) {
        self.0.practise(time(now));
    }

    pub fn view(&mut self, now: f64) -> Result<Ts<DrillView>> {
        let changes = DrillCards(self.0.take_changes().cards);
        let drill = &self.0;
        let tally = drill.tally(time(now));
        let name = |point: Option<Point>| point.as_ref().map(Point::to_string);
        let (status, wrong) = match drill.status() {
            Status::Asking => ("asking", None),
            Status::Stopped(point) => ("stopped", name(point)),
            Status::LineDone => ("lineDone", None),
            Status::Finished => ("finished", None),
        };
        let comments = drill.comments().iter();
        send(DrillView {
            board: BoardView::of(drill.game()),
            status,
            wrong,
            is_poor: drill.poor_move().is_some(),
            answers: drill.answers().iter().map(|found| found.point.to_string()).collect(),
            comments: comments
                .map(|comment| (name(comment.after), comment.text.clone()))
                .collect(),
            due: tally.due,
            fresh: tally.new,
            known: tally.known,
            next_due: tally.next_due,
            is_cut: drill.is_cut(),
            changes,
        })
    }
}

#[expect(
    clippy::cast_possible_truncation,
    clippy::cast_sign_loss,
    reason = "it is a whole number of JavaScript's"
)]
fn time(milliseconds: f64) -> u64 {
    milliseconds as u64
}
