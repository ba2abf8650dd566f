//! Advice under an opening rule, on the analysis board.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use fivefold::advice::{Advice, Advisor, Decision, Row, Value};
use fivefold::opening::{Action, Opening, OpeningError, OpeningRule, Phase};
use fivefold::{Color, Game, Limits, Rule, Score, parse_moves};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::{Side, names};
use crate::engine::{Answer, Job};
use crate::message::{Message, Result, send};

/// What has happened in an opening, besides the stones on the board.
#[derive(Deserialize, Tsify)]
pub struct Stage {
    rule: String,
    declared: Option<usize>,
    offers: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct AdviceView {
    plan: Vec<AdvisedTurn>,
    table: Vec<FourthMove>,
    /// The moves to show on the board, the best first.
    marks: Vec<RatedMove>,
    /// Whether it rests on settled values, or on which others.
    remark: Message,
}

#[derive(Serialize, Tsify)]
pub struct AdvisedTurn {
    side: Side,
    deed: Message,
    worth: Option<Worth>,
}

#[derive(Serialize, Tsify)]
pub struct FourthMove {
    point: String,
    worth: Option<Worth>,
    declare: Option<usize>,
    fifths: Vec<RatedMove>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct RatedMove {
    point: String,
    worth: Worth,
    is_playable: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Worth {
    chance: f64,
    forced_in: Option<i32>,
    is_settled: bool,
}

/// An endless job, and the way to what it has found so far.
#[wasm_bindgen]
pub struct Advising {
    opening: Opening,
    mailbox: Arc<Mutex<Mailbox>>,
}

/// The job fills it only when it is empty, since it makes progress far more often than the page looks.
type Mailbox = Option<Advice>;

fn open(mailbox: &Mutex<Mailbox>) -> MutexGuard<'_, Mailbox> {
    mailbox.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Advising {
    pub fn new(game: &Game, stage: &Stage) -> Result<Self> {
        let rule: OpeningRule = stage.rule.parse()?;
        if rule.is_for_renju() && game.rule() != Rule::Renju {
            return Err(Message::new("advice.needsRenju"));
        }
        let offers = parse_moves(&stage.offers)?;
        let opening = Opening::at(rule, game, stage.declared, &offers).map_err(|error| match error {
            OpeningError::Over | OpeningError::NotInTurn => Message::new("advice.noStage"),
            OpeningError::Undeclared => Message::new("task.declare"),
            OpeningError::WrongPhase(..) => Message::new("advice.tooManyOffers"),
            other => other.into(),
        })?;
        let mailbox = Arc::default();
        Ok(Self { opening, mailbox })
    }
}

#[wasm_bindgen]
impl Advising {
    pub fn job(&self) -> Job {
        let mailbox = self.mailbox.clone();
        let post = move |advisor: &Advisor| {
            open(&mailbox).get_or_insert_with(|| advisor.advice());
        };
        fivefold::Job::advise(&self.opening, Limits::infinite(), post).into()
    }

    /// The advice, if the job has made progress since the last call.
    pub fn news(&self) -> Result<Option<Ts<AdviceView>>> {
        let advice = open(&self.mailbox).take();
        advice.map(|advice| send(AdviceView::of(&advice))).transpose()
    }

    /// The advice of a job that has ended.
    pub fn last(answer: Answer) -> Result<Ts<AdviceView>> {
        send(AdviceView::of(&answer.take()?))
    }
}

impl AdviceView {
    fn of(advice: &Advice) -> Self {
        let row = |row: &Row| FourthMove {
            point: row.fourth.to_string(),
            worth: row.value.map(Worth::from),
            declare: row.declare,
            fifths: fifths(row, advice.has_offers),
        };
        let remark = match &advice.unsettled[..] {
            _ if advice.is_settled() => Message::new("advice.settled"),
            [] => Message::new("advice.guess"),
            points => Message::new("advice.unsettled").text("points", names(points).join(" ")),
        };
        Self {
            plan: advice.plan.iter().map(AdvisedTurn::of).collect(),
            table: advice.table.iter().map(row).collect(),
            marks: marks(advice),
            remark,
        }
    }
}

fn fifths(row: &Row, are_offered: bool) -> Vec<RatedMove> {
    let mut fifths = Vec::new();
    for fifth in &row.fifths {
        fifths.push(RatedMove {
            point: fifth.point().to_string(),
            worth: Worth::new(fifth.line.score, fifth.is_settled),
            is_playable: are_offered && fifth.is_playable(),
        });
    }
    fifths
}

/// The fifth moves after four stones, and else the best stones to place next.
fn marks(advice: &Advice) -> Vec<RatedMove> {
    if let Some(row) = advice.own_row() {
        return fifths(row, advice.has_offers);
    }
    let Some(turn) = advice.plan.iter().find(|turn| matches!(turn.phase, Phase::Place(_))) else {
        return Vec::new();
    };
    let best = turn.value.map(|value| (turn.actions[0], value));
    let mark = |(action, value): (Action, Value)| RatedMove {
        point: action.to_string(),
        worth: value.into(),
        is_playable: false,
    };
    best.into_iter().chain(turn.others.iter().copied()).map(mark).collect()
}

impl AdvisedTurn {
    fn of(turn: &Decision) -> Self {
        let points: Vec<_> = turn.actions.iter().map(ToString::to_string).collect();
        let with_points = |key: &str| Message::new(key).text("points", points.join(" "));
        let with_side = |key: &str, color: Color| Message::new(key).part("side", color);
        let deed = match (turn.phase, turn.actions[0]) {
            (Phase::Offer, _) => with_points("advice.offer"),
            (Phase::Keep, _) => with_points("advice.keep"),
            (_, Action::Point(_)) => with_points("advice.place"),
            (_, Action::Swap) => with_side("choice.swap", !turn.color),
            (_, Action::Stay) => with_side("choice.stay", turn.color),
            (_, Action::AddTwo) => Message::new("choice.add"),
            (Phase::Choose(_), Action::Declare(count)) => Message::new("choice.offer").number("count", count),
            (_, Action::Declare(count)) => Message::new("choice.declare").number("count", count),
        };
        Self {
            side: turn.color.into(),
            deed,
            worth: turn.value.map(Worth::from),
        }
    }
}

impl Worth {
    fn new(score: Score, is_settled: bool) -> Self {
        Self {
            chance: score.win_chance(),
            forced_in: score.forced_in(),
            is_settled,
        }
    }
}

impl From<Value> for Worth {
    fn from(value: Value) -> Self {
        Self::new(value.score, value.is_settled)
    }
}
