//! A game in progress.

use std::time::Duration;

use fivefold::opening::{Action, OpeningRule, Phase, RenjuOpening};
use fivefold::play::{Event, Player, Setup, Termination};
use fivefold::{Color, Outcome, Size};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{BoardView, Side, names, score_line};
use crate::engine::{Answer, Job};
use crate::message::{Message, Result, send};
use crate::source::read_kept;

/// What is settled before a game. The browser stores this, so its fields must keep their meaning.
#[derive(Clone, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Terms {
    rule: String,
    width: usize,
    height: usize,
    opening: Option<String>,
    /// `human` or a level, for Black and White. During an opening the first is whoever began.
    players: [String; 2],
    /// Each side's time, or 0 for no clocks.
    minutes: u32,
    increment_seconds: u32,
    think_seconds: u32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PlayView {
    board: BoardView,
    /// The terms from which the game resumes as it is now.
    terms: Terms,
    /// Who has Black and White now.
    players: [String; 2],
    turn: Option<Turn>,
    /// The milliseconds that Black and White have left.
    clocks: Option<[f64; 2]>,
    is_in_opening: bool,
    offers: Vec<String>,
    opening_name: Option<Message>,
    result: Option<Message>,
    score_line: Option<&'static str>,
    can_undo: bool,
    /// What has happened since the last view.
    events: Vec<Message>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    side: Side,
    is_engine: bool,
    task: Message,
    /// What may be done besides choosing a point: `swap`, `stay`, `add` or a number.
    choices: Vec<String>,
    /// The points that an opening rule allows.
    points: Option<Vec<String>>,
}

/// Every `now` is in milliseconds of the game's own time.
#[wasm_bindgen]
pub struct Play {
    play: fivefold::play::Play,
    terms: Terms,
    events: Vec<Event>,
}

fn time(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}

#[wasm_bindgen]
impl Play {
    /// A new game, or one that goes on from the end of `sgf`, at the time 0.
    #[wasm_bindgen(constructor)]
    pub fn new(terms: Ts<Terms>, sgf: Option<String>) -> Result<Self> {
        let terms = terms.to_rust()?;
        let play = match sgf {
            Some(sgf) => fivefold::play::Play::resume(read_kept(&sgf)?, terms.setup()?, Duration::ZERO)?,
            None => fivefold::play::Play::new(terms.setup()?, Duration::ZERO)?,
        };
        let events = Vec::new();
        Ok(Self { play, terms, events })
    }

    pub fn act(&mut self, action: &str, now: u32) -> Result<()> {
        self.events.extend(self.play.apply(action.parse()?, time(now))?);
        Ok(())
    }

    /// Takes back the last move of a person, and any reply. Two people at one device need not ask each other.
    pub fn undo(&mut self, now: u32) -> Result<()> {
        let mut event = if self.play.can_reopen() {
            self.play.reopen(time(now))?
        } else {
            self.play
                .request_undo(self.play.person(!self.play.game().mover()), time(now))?
        };
        if self.play.undo_request().is_some() {
            event = self.play.answer_undo(true, time(now))?;
        }
        self.events.push(event);
        Ok(())
    }

    pub fn resign(&mut self, now: u32) -> Result<()> {
        let mover = self.play.turn().map_or(Color::Black, |(color, _)| color);
        self.events.push(self.play.resign(self.play.person(mover), time(now))?);
        Ok(())
    }

    pub fn job(&self, now: u32) -> Option<Job> {
        self.play.job(time(now)).map(Job::from)
    }

    pub fn accept(&mut self, answer: Answer, now: u32) -> Result<()> {
        self.events
            .extend(self.play.accept(&answer.take::<Vec<Action>>()?, time(now))?);
        Ok(())
    }

    #[wasm_bindgen(js_name = hintJob)]
    pub fn hint_job(&self, now: u32) -> Option<Job> {
        self.play.hint(time(now)).map(Job::from)
    }

    /// The first thing that the answer to a hint says to do.
    pub fn advice(answer: Answer) -> Option<String> {
        answer.take::<Vec<Action>>().ok()?.first().map(Action::to_string)
    }

    pub fn sgf(&self) -> String {
        self.play.to_tree().to_sgf()
    }

    pub fn view(&mut self, now: u32) -> Result<Ts<PlayView>> {
        self.events.extend(self.play.tick(time(now)));
        let play = &self.play;
        let players = Color::BOTH.map(|color| play.player(color).to_string());
        let mut terms = self.terms.clone();
        terms.players.clone_from(&players);
        if play.opening().is_some_and(|opening| opening.opener() == Color::White) {
            terms.players.reverse();
        }
        let [black, white] = Color::BOTH.map(|color| play.time_left(color, time(now)).game);
        send(PlayView {
            board: BoardView::of(play.game()),
            terms,
            players,
            turn: play.turn().map(|(color, phase)| self.turn(color, phase)),
            clocks: black
                .zip(white)
                .map(|both| <[_; 2]>::from(both).map(|left| 1000.0 * left.as_secs_f64())),
            is_in_opening: play.opening().is_some(),
            offers: play.opening().map_or(Vec::new(), |opening| names(opening.offers())),
            opening_name: RenjuOpening::of(play.game()).map(Message::from),
            result: play.result().map(|(outcome, termination)| result(outcome, termination)),
            score_line: play.result().map(|(outcome, _)| score_line(outcome)),
            can_undo: play.can_undo(self.play.person(!play.game().mover())),
            events: self.events.drain(..).filter_map(told).collect(),
        })
    }

    fn turn(&self, color: Color, phase: Phase) -> Turn {
        let play = &self.play;
        let task = match (play.opening(), phase) {
            (None, _) => Message::new("task.move"),
            (_, Phase::Place(zone)) => Message::new("task.place")
                .number("number", play.game().moves().len() + 1)
                .text("stone", play.game().mover().name())
                .part("zone", zone),
            (_, Phase::Choose(None)) => Message::new("task.choose"),
            (_, Phase::Choose(Some(Action::AddTwo))) => Message::new("task.chooseOrAdd"),
            (_, Phase::Choose(Some(count))) => Message::new("task.chooseOrOffer").text("count", count),
            (_, Phase::Declare(most)) => Message::new("task.declare").number("most", most),
            (Some(opening), Phase::Offer) => Message::new("task.offer")
                .number("number", opening.offers().len() + 1)
                .number("count", opening.declared().unwrap_or(0)),
            (_, Phase::Keep) => Message::new("task.keep"),
        };
        let mut choices = Vec::new();
        let mut points = Vec::new();
        for action in play.legal_actions() {
            match action {
                Action::Point(point) => points.push(point.to_string()),
                choice => choices.push(choice.to_string()),
            }
        }
        Turn {
            side: color.into(),
            is_engine: play.player(color) != Player::Human,
            task: task.part("side", color),
            choices,
            points: play.opening().map(|_| points),
        }
    }
}

impl Terms {
    fn setup(&self) -> Result<Setup> {
        let seconds = |count: u32| Duration::from_secs(count.into());
        let mut setup = Setup::new(self.rule.parse()?, Size::new(self.width, self.height)?);
        setup.opening = self.opening.as_deref().map(str::parse::<OpeningRule>).transpose()?;
        for (player, name) in setup.players.iter_mut().zip(&self.players) {
            *player = name.parse().map_err(Message::english)?;
        }
        setup.game_limit = (self.minutes > 0).then(|| 60 * seconds(self.minutes));
        setup.increment = seconds(self.increment_seconds);
        setup.think_time = Some(seconds(self.think_seconds));
        Ok(setup)
    }
}

fn result(outcome: Outcome, termination: Termination) -> Message {
    let Outcome::Win(winner) = outcome else {
        return Message::new("result.draw");
    };
    let key = match termination {
        Termination::Five => "result.five",
        Termination::Resignation => "result.resignation",
        Termination::Time => "result.time",
        Termination::FullBoard | Termination::NoLegalMove | Termination::Recorded => "result.win",
    };
    Message::new(key).part("winner", winner).part("loser", !winner)
}

fn told(event: Event) -> Option<Message> {
    let by = |key, color: Color| Message::new(key).part("side", color);
    Some(match event {
        Event::Played(color, point) => by("event.played", color).text("point", point),
        Event::Placed(color, point) => by("event.placed", color).text("point", point),
        Event::Offered(color, point) => by("event.offered", color).text("point", point),
        Event::Kept(color, point) => by("event.kept", color).text("point", point),
        Event::Swapped(color) => by("event.swapped", color),
        Event::Stayed(color) => by("event.stayed", color),
        Event::AddedTwo(color) => by("event.addedTwo", color),
        Event::Declared(color, count) => by("event.declared", color).number("count", count),
        Event::TakenBack(_) | Event::Reopened => Message::new("event.takenBack"),
        Event::Ended(outcome, termination) => result(outcome, termination),
        Event::UndoRequested(_) | Event::UndoRefused(_) => return None,
    })
}
