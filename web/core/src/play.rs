//! A game in progress.

use std::time::Duration;

use fivefold::opening::{Action, OpeningRule, Phase, RenjuOpening};
use fivefold::play::{Event, Player, Setup, Termination};
use fivefold::review::{Danger, Explanation};
use fivefold::{Color, GameResult, Outcome, Size};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{BoardView, Side, names, score_line};
use crate::coach::{Lesson, Scored};
use crate::engine::{Answer, Job};
use crate::message::{Message, Result, send};
use crate::source::read_kept;

/// A hint does not take the long time that an opponent may have been given.
const HINT_TIME: Duration = Duration::from_secs(1);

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
    /// What the move in progress had taken when the game was put aside.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[tsify(optional)]
    spent_ms: Option<u32>,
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
    /// What has been done under the opening rule, until a person has made a normal move.
    steps: Vec<OpeningStep>,
    /// The colour that whoever began the opening has now.
    opener: Side,
    offers: Vec<String>,
    opening_name: Option<Message>,
    result: Option<Message>,
    score_line: Option<&'static str>,
    /// The result of a person against the engine.
    scored: Option<Scored>,
    can_undo: bool,
    /// Whether anything has happened since the last view.
    is_changed: bool,
    /// What that was, but for the choices among the `steps`.
    events: Vec<Message>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct OpeningStep {
    /// The colour that its player has now.
    player: Side,
    /// `null` for a stone or an offer, which the board shows.
    choice: Option<OpeningChoice>,
}

/// A `side` is the player's just after the choice.
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum OpeningChoice {
    Swapped { side: Side },
    Stayed { side: Side },
    AddedTwo,
    Declared { count: usize },
    Kept { point: String },
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    side: Side,
    is_engine: bool,
    task: Message,
    /// Whether it is to say how many fifth moves there will be, or to offer them.
    is_declaring: bool,
    is_offering: bool,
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
        let mut play = match sgf {
            Some(sgf) => fivefold::play::Play::resume(read_kept(&sgf)?, terms.setup()?, Duration::ZERO)?,
            None => fivefold::play::Play::new(terms.setup()?, Duration::ZERO)?,
        };
        play.restore_time_on_move(time(terms.spent_ms.unwrap_or(0)));
        let events = Vec::new();
        Ok(Self { play, terms, events })
    }

    pub fn act(&mut self, action: &str, now: u32) -> Result<()> {
        self.events.extend(self.play.apply(action.parse()?, time(now))?);
        Ok(())
    }

    pub fn withdraw(&mut self, point: &str, now: u32) -> Result<()> {
        self.events.push(self.play.withdraw(point.parse()?, time(now))?);
        Ok(())
    }

    /// Takes back the last move of a person, and any reply. Two people at one device need not ask each other.
    pub fn undo(&mut self, now: u32) -> Result<()> {
        let mut event = if self.play.can_reopen() {
            self.play.reopen(time(now))?
        } else {
            self.play.request_undo(self.play.undoer(), time(now))?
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

    /// What a move on `point` would do, or else what the last move has done. An opening's stones have no such aim.
    pub fn explain(&self, point: Option<String>) -> Result<Option<Ts<Lesson>>> {
        let game = self.play.game();
        let explanation = match point {
            _ if self.play.opening().is_some() => None,
            Some(point) => Explanation::of(game, point.parse()?),
            None => Explanation::of_last_move(game),
        };
        explanation.map(Lesson::from).map(send).transpose()
    }

    /// Why a move on `point` would lose at once, if it would and another would not.
    pub fn danger(&self, point: &str) -> Result<Option<Ts<Lesson>>> {
        let danger = Danger::of(self.play.game(), point.parse()?);
        danger.map(Lesson::from).map(send).transpose()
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
        let spent = play.time_on_move(time(now)).as_millis();
        terms.spent_ms = u32::try_from(spent).ok().filter(|_| terms.minutes > 0);
        let [black, white] = Color::BOTH.map(|color| play.time_left(color, time(now)).game);
        let steps: Vec<_> = play.opening_events().into_iter().map(OpeningStep::of).collect();
        let opener = steps.first().map_or(Side::Black, |step| step.player);
        let is_by_a_person = |&point| play.game().stone(point).map(|color| play.player(color)) == Some(Player::Human);
        let is_under_way = play.game().moves()[play.opening_stones()..].iter().any(is_by_a_person);
        send(PlayView {
            board: BoardView::of(play.game()),
            terms,
            players,
            turn: play.turn().map(|(color, phase)| self.turn(color, phase)),
            clocks: black
                .zip(white)
                .map(|both| <[_; 2]>::from(both).map(|left| 1000.0 * left.as_secs_f64())),
            is_in_opening: play.opening().is_some(),
            steps: if is_under_way { Vec::new() } else { steps },
            opener,
            offers: play.opening().map_or(Vec::new(), |opening| names(opening.offers())),
            opening_name: RenjuOpening::of(play.game()).map(Message::from),
            result: play.result().map(|(outcome, termination)| result(outcome, termination)),
            score_line: play.result().map(|(outcome, _)| score_line(outcome)),
            scored: self.scored(),
            can_undo: play.can_undo(play.undoer()),
            is_changed: !self.events.is_empty(),
            events: self.events.drain(..).filter_map(told).collect(),
        })
    }

    fn scored(&self) -> Option<Scored> {
        let (outcome, _) = self.play.result()?;
        let person = self.play.person(Color::Black);
        let (Player::Human, Player::Engine(level)) = (self.play.player(person), self.play.player(!person)) else {
            return None;
        };
        let winner = match outcome {
            Outcome::Win(winner) => Some(winner),
            Outcome::Draw => None,
        };
        Some(Scored {
            level: level.to_string(),
            result: GameResult::of(person, winner).into(),
        })
    }

    fn turn(&self, color: Color, phase: Phase) -> Turn {
        let play = &self.play;
        let task = match (play.opening(), phase) {
            (None, _) => Message::new("task.move").part("side", color),
            (_, Phase::Place(zone)) => Message::new("task.place")
                .number("number", play.game().moves().len() + 1)
                .text("stone", play.game().mover().name())
                .part("zone", zone),
            (_, Phase::Choose(Some(Action::AddTwo))) => Message::new("task.chooseOrAdd"),
            (_, Phase::Choose(Some(_))) => Message::new("task.chooseOrOffer"),
            (_, Phase::Choose(None)) => Message::new("task.choose"),
            (_, Phase::Declare(_)) => Message::new("task.declare"),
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
            task,
            is_declaring: matches!(phase, Phase::Declare(_)),
            is_offering: phase == Phase::Offer,
            choices,
            points: play.opening().map(|_| points),
        }
    }
}

impl OpeningStep {
    fn of((player, event): (Color, Event)) -> Self {
        let choice = match event {
            Event::Swapped(color) => Some(OpeningChoice::Swapped { side: (!color).into() }),
            Event::Stayed(color) => Some(OpeningChoice::Stayed { side: color.into() }),
            Event::AddedTwo(_) => Some(OpeningChoice::AddedTwo),
            Event::Declared(_, count) => Some(OpeningChoice::Declared { count }),
            Event::Kept(_, point) => Some(OpeningChoice::Kept {
                point: point.to_string(),
            }),
            _ => None,
        };
        let player = player.into();
        Self { player, choice }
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
        // The other levels have their nodes, so that they are as strong on a slow phone.
        let is_at_full_strength = |player: &Player| matches!(player, Player::Engine(level) if level.is_full_strength());
        let is_timed = setup.players.iter().any(is_at_full_strength);
        setup.think_time = is_timed.then(|| seconds(self.think_seconds));
        setup.hint_time = Some(HINT_TIME);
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
        Event::TakenBack(_) | Event::Reopened => Message::new("event.takenBack"),
        Event::Ended(outcome, termination) => result(outcome, termination),
        Event::Swapped(_) | Event::Stayed(_) | Event::AddedTwo(_) | Event::Declared(..) | Event::Kept(..) => {
            return None;
        }
        Event::UndoRequested(_) | Event::UndoRefused(_) => return None,
    })
}
