//! The review of a game, and second tries at its mistakes.

use fivefold::play::Player;
use fivefold::puzzles::Puzzle;
use fivefold::review::ReviewedMove;
use fivefold::{Color, Game, GameTree, Limits, NodeId};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{BoardView, Side};
use crate::engine::{Answer, Job};
use crate::fault::Fault;
use crate::message::{Result, send, send_all};
use crate::notation::onwards;
use crate::puzzles::OwnPuzzle;
use crate::source::read_kept;
use crate::study::follow;
use crate::wording::refusal;

#[wasm_bindgen]
pub struct Review {
    tree: GameTree,
    path: Vec<NodeId>,
    game: Game,
    review: fivefold::review::Review,
    /// The review of a second try alone.
    second_try: Option<fivefold::review::Review>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ReviewView {
    move_count: usize,
    /// Those that have been judged so far. A review works from the last move to the first.
    moves: Vec<Judgement>,
    is_done: bool,
    /// Of Black and White.
    sides: [Performance; 2],
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Performance {
    side: Side,
    name: Option<String>,
    /// Whether it was played at this app's board by a person.
    is_user: bool,
    accuracy: Option<f64>,
    /// The number of its worst move.
    worst: Option<usize>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Judgement {
    number: usize,
    side: Side,
    point: String,
    black_chance: f64,
    /// Nobody is blamed for such a stone.
    is_in_opening: bool,
    fault: Option<Fault>,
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

    /// The core's usual limits give the same review on every device.
    pub fn job(&self) -> Option<Job> {
        let review = self.second_try.as_ref().unwrap_or(&self.review);
        review.next_job(&Limits::default()).map(Job::from)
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
            sides: Color::BOTH.map(|color| self.performance(color)),
        })
    }

    /// The position after this many moves.
    pub fn board(&self, moves: usize) -> Result<Ts<BoardView>> {
        send(BoardView::of(&self.after(moves)))
    }

    /// What should have happened instead of the move of this `number`.
    #[wasm_bindgen(js_name = betterLine)]
    pub fn better_line(&self, number: usize) -> Result<Ts<BoardView>> {
        let line = self.reviewed(number).map_or(&[][..], |one| &one.better_line);
        send(BoardView::of_line(&self.after(number.saturating_sub(1)), line))
    }

    /// What the opponent can do after the move of this `number`.
    pub fn punishment(&self, number: usize) -> Result<Ts<BoardView>> {
        let mistake = self.reviewed(number).and_then(|one| one.mistake.as_ref());
        let line = mistake.map_or(&[][..], |mistake| &mistake.punishment);
        send(BoardView::of_line(&self.after(number), line))
    }

    /// Plays another `point` as the move of this `number`. Its jobs follow, and then the [verdict](Self::verdict).
    #[wasm_bindgen(js_name = tryAgain)]
    pub fn try_again(&mut self, number: usize, point: &str) -> Result<Ts<BoardView>> {
        let mut game = self.after(number.saturating_sub(1));
        game.play(point.parse()?).map_err(|error| refusal(error, &game))?;
        self.second_try = Some(fivefold::review::Review::new(&game).from_move(number));
        send(BoardView::of(&game))
    }

    /// Judges the second try against the best move of either search.
    pub fn verdict(&mut self) -> Result<Option<Ts<Judgement>>> {
        let tried = self.second_try.take().and_then(|review| review.moves().last().cloned());
        let Some(mut tried) = tried else { return Ok(None) };
        if let Some(first) = self.reviewed(tried.number) {
            tried = tried.instead_of(first);
        }
        send(Judgement::of(&tried)).map(Some)
    }

    /// A puzzle for each forced win that one side missed or allowed, but only one where that happened again and again.
    pub fn puzzles(&self, side: Ts<Side>) -> Result<Vec<Ts<OwnPuzzle>>> {
        let mut puzzles = Vec::<Puzzle>::new();
        for reviewed in self.review.mistakes_of(side.to_rust()?.into()) {
            let puzzle = Puzzle::of_mistake(reviewed);
            puzzles.extend(puzzle.filter(|puzzle| !puzzles.iter().any(|earlier| puzzle.repeats(earlier))));
        }
        send_all(puzzles.iter().map(OwnPuzzle::of))
    }

    /// The record with each fault as a comment in the words of `say`, and its lines as variations.
    pub fn annotated(&self, say: &js_sys::Function) -> String {
        let mut tree = self.tree.clone();
        let word = |reviewed: &ReviewedMove| Fault::of(reviewed).map_or(String::new(), |fault| fault.said_by(say));
        self.review.annotate(&mut tree, &self.path, word);
        tree.to_sgf()
    }

    fn performance(&self, color: Color) -> Performance {
        let name = self.tree.player(color);
        Performance {
            side: color.into(),
            is_user: name == Some(Player::Human.to_string()),
            name,
            accuracy: self.review.accuracy_of(color),
            worst: self.review.worst_of(color).map(|worst| worst.number),
        }
    }

    fn reviewed(&self, number: usize) -> Option<&ReviewedMove> {
        self.review.moves().iter().find(|one| one.number == number)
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
            is_in_opening: reviewed.is_in_opening,
            fault: Fault::of(reviewed),
        }
    }
}
