//! A mistake of a review, in messages.

use fivefold::Point;
use fivefold::review::{Grade, LostWin, Mistake, Reason, ReviewedMove, Tactic, TacticKind};
use serde::Serialize;
use tsify::Tsify;

use crate::board::names;
use crate::message::Message;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Fault {
    #[tsify(type = r#""inaccuracy" | "mistake" | "blunder""#)]
    grade: &'static str,
    /// What is wrong, without giving the better move away.
    reason: Message,
    /// The stones that show it.
    stones: Vec<String>,
    /// `null` if its player loses little by it.
    punishment: Option<Message>,
    advice: Message,
}

impl Fault {
    pub fn of(reviewed: &ReviewedMove) -> Option<Self> {
        let mistake = reviewed.mistake.as_ref()?;
        let mut reason = reason(reviewed, mistake);
        if mistake.loses && reviewed.lost_win.is_some() {
            reason = Message::new("fault.turned").part("reason", reason);
        }
        let advice = if reviewed.best_score.forced_in().is_some_and(|moves| moves > 0) {
            let advice = Message::new("fault.couldWin").part("side", reviewed.color);
            advice.text("line", names(&reviewed.better_line).join(" "))
        } else {
            Message::new("fault.better").text("point", reviewed.best)
        };
        Some(Self {
            grade: mistake.grade.name(),
            reason,
            stones: names(&mistake.stones),
            punishment: punishment(reviewed, mistake),
            advice,
        })
    }

    /// All of it, for a comment.
    pub fn said_by(self, say: &js_sys::Function) -> String {
        let verdict = Message::new("fault.graded").part("grade", Message::new(format!("grade.{}", self.grade)));
        let parts = [
            Some(verdict.part("reason", self.reason)),
            self.punishment,
            Some(self.advice),
        ];
        let sentences: Vec<_> = parts.into_iter().flatten().map(|part| part.said_by(say)).collect();
        sentences.join("\n")
    }
}

fn reason(reviewed: &ReviewedMove, mistake: &Mistake) -> Message {
    let about_the_row = |key| {
        let end = |stone: Option<&Point>| stone.map(Point::to_string).unwrap_or_default();
        let message = Message::new(key).text("from", end(mistake.stones.first()));
        message.text("to", end(mistake.stones.last()))
    };
    let percent = |score: fivefold::Score| format!("{:.0}%", 100.0 * score.win_chance());
    let cause = mistake.cause.as_ref();
    let message = match mistake.reason {
        Reason::MissedFive => about_the_row("fault.missedFive"),
        Reason::IgnoredFour => about_the_row("fault.ignoredFour"),
        Reason::IgnoredThree => about_the_row("fault.ignoredThree"),
        Reason::AllowedWin => {
            Message::new("fault.allowedWin").part("win", forced_win(cause, &mistake.punishment, with_its_point))
        }
        Reason::MissedWin => {
            let key = match reviewed.lost_win {
                Some(LostWin::ThrownAway) => "fault.thrownAway",
                _ => "fault.missedWin",
            };
            Message::new(key).part("win", forced_win(cause, &reviewed.better_line, kind_of))
        }
        Reason::LostGround => Message::new("fault.lostGround")
            .text("before", percent(reviewed.best_score))
            .text("after", percent(reviewed.score)),
    };
    message
        .text("played", reviewed.played)
        .part("side", reviewed.color)
        .part("opponent", !reviewed.color)
}

fn punishment(reviewed: &ReviewedMove, mistake: &Mistake) -> Option<Message> {
    let answer = mistake.punishment.first()?;
    let message = match reviewed.score.forced_in() {
        Some(..0) => Message::new("fault.wins").text("line", names(&mistake.punishment).join(" ")),
        None if mistake.grade > Grade::Inaccuracy => Message::new("fault.answer").text("point", answer),
        _ => return None,
    };
    Some(message.part("opponent", !reviewed.color))
}

/// Names a forced win by its `cause`, which may be the first move of its `line` or come later.
fn forced_win(cause: Option<&Tactic>, line: &[Point], name: fn(&Tactic) -> Message) -> Message {
    match cause {
        Some(cause) if line.first() == Some(&cause.point) => Message::new("win.by").part("cause", name(cause)),
        Some(cause) => Message::new("win.leading").part("cause", name(cause)),
        None => Message::new("win.plain"),
    }
}

pub fn kind_of(tactic: &Tactic) -> Message {
    Message::new("win.tactic").text("kind", tactic.kind.name().replace('-', "_"))
}

pub fn with_its_point(tactic: &Tactic) -> Message {
    let message = match (tactic.kind, &tactic.fives[..]) {
        (TacticKind::Trap, [forbidden]) => Message::new("win.trap").text("forbidden", forbidden),
        _ => Message::new("win.at").part("kind", kind_of(tactic)),
    };
    message.text("point", tactic.point)
}
