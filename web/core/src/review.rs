//! The review of a game, and second tries at its mistakes.

use fivefold::review::{LostWin, ReviewedMove};
use fivefold::{Game, GameTree, Limits, NodeId};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{BoardView, Side};
use crate::engine::{Answer, Job};
use crate::message::{Message, Result, send};
use crate::notation::onwards;
use crate::source::read_kept;
use crate::study::follow;
use crate::wording::refusal;

/// For each position. A count of nodes gives the same review on every device.
const NODES: u64 = 60_000;

#[wasm_bindgen]
pub struct Review {
    tree: GameTree,
    path: Vec<NodeId>,
    game: Game,
    review: fivefold::review::Review,
    /// The review of a game that ends in a second try.
    second_try: Option<fivefold::review::Review>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReviewView {
    move_count: usize,
    /// Those that have been judged so far. A review works from the last move to the first.
    moves: Vec<Judgement>,
    is_done: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    number: usize,
    side: Side,
    point: String,
    black_chance: f64,
    /// What is wrong with it, without giving the better move away.
    fault: Option<Message>,
}

#[wasm_bindgen]
impl Review {
    /// Of the line that goes through the end of `path`.
    #[wasm_bindgen(constructor)]
    pub fn new(sgf: &str, path: &[usize]) -> Result<Self> {
        let tree = read_kept(sgf)?;
        let end = onwards(&tree, follow(&tree, path)).last().unwrap_or(GameTree::ROOT);
        let replay = tree.replay_to(end)?;
        Ok(Self {
            path: replay.path().to_vec(),
            review: fivefold::review::Review::of_record(&tree, replay.game()),
            game: replay.into_game(),
            tree,
            second_try: None,
        })
    }

    pub fn job(&self) -> Option<Job> {
        let review = match &self.second_try {
            Some(second_try) if second_try.moves().is_empty() => second_try,
            Some(_) => return None,
            None => &self.review,
        };
        review.next_job(&Limits::default().nodes(NODES)).map(Job::from)
    }

    pub fn accept(&mut self, answer: Answer) -> Result<()> {
        self.second_try
            .as_mut()
            .unwrap_or(&mut self.review)
            .accept(answer.take()?);
        Ok(())
    }

    pub fn view(&self) -> Result<Ts<ReviewView>> {
        send(ReviewView {
            move_count: self.game.moves().len(),
            moves: self.review.moves().iter().map(Judgement::of).collect(),
            is_done: self.review.jobs_left() == 0,
        })
    }

    /// The position after this many moves.
    pub fn board(&self, moves: usize) -> Result<Ts<BoardView>> {
        send(BoardView::of(&self.after(moves)))
    }

    /// What should have happened instead of the move of this `number`.
    #[wasm_bindgen(js_name = betterLine)]
    pub fn better_line(&self, number: usize) -> Result<Ts<BoardView>> {
        /// A line that proves nothing is shown only this far.
        const LONGEST_GUESS: usize = 7;
        let reviewed = self.review.moves().iter().find(|one| one.number == number);
        let mut line = reviewed.map_or(Vec::new(), |one| one.better_line.clone());
        if reviewed.is_some_and(|one| one.lost_win.is_none()) {
            line.truncate(LONGEST_GUESS);
        }
        send(BoardView::of_line(&self.after(number.saturating_sub(1)), &line))
    }

    /// Plays another `point` as the move of this `number`. Its jobs follow, and then the [verdict](Self::verdict).
    #[wasm_bindgen(js_name = tryAgain)]
    pub fn try_again(&mut self, number: usize, point: &str) -> Result<Ts<BoardView>> {
        let mut game = self.after(number.saturating_sub(1));
        game.play(point.parse()?).map_err(|error| refusal(error, &game))?;
        self.second_try = Some(fivefold::review::Review::new(&game));
        send(BoardView::of(&game))
    }

    /// Judges the second try against the best move of either search.
    pub fn verdict(&mut self) -> Result<Option<Ts<Judgement>>> {
        let tried = self.second_try.take().and_then(|review| review.moves().last().cloned());
        let Some(mut tried) = tried else { return Ok(None) };
        if let Some(first) = self.review.moves().iter().find(|one| one.number == tried.number) {
            tried = tried.instead_of(first);
        }
        send(Judgement::of(&tried)).map(Some)
    }

    /// The record with each fault as a comment in the words of `say`, and its better line as a variation.
    pub fn annotated(&self, say: &js_sys::Function) -> String {
        let mut tree = self.tree.clone();
        let word = |reviewed: &ReviewedMove| fault(reviewed).map_or(String::new(), |fault| fault.said_by(say));
        self.review.annotate(&mut tree, &self.path, word);
        tree.to_sgf()
    }

    fn after(&self, moves: usize) -> Game {
        let mut game = self.game.clone();
        while game.moves().len() > moves {
            game.undo();
        }
        game
    }
}

impl Judgement {
    fn of(reviewed: &ReviewedMove) -> Self {
        Self {
            number: reviewed.number,
            side: reviewed.color.into(),
            point: reviewed.played.to_string(),
            black_chance: reviewed.black_chance(),
            fault: fault(reviewed),
        }
    }
}

fn fault(reviewed: &ReviewedMove) -> Option<Message> {
    let key = match reviewed.lost_win {
        Some(LostWin::ThrownAway) => "fault.thrownAway",
        Some(LostWin::Missed) => "fault.missedWin",
        None if reviewed.is_mistake() => "fault.mistake",
        None => return None,
    };
    let percent = |score: fivefold::Score| format!("{:.0}%", 100.0 * score.win_chance());
    let message = Message::new(key).text("before", percent(reviewed.best_score));
    Some(message.text("after", percent(reviewed.score)))
}
