//! The review of a whole game, as text, as JSON and as a page.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::notation::names;
use crate::source::Subject;
use fivefold::Color;
use fivefold::review::{Review, ReviewPage, ReviewedMove};

const CHART_ROWS: usize = 6;
const CHART_COLUMNS: usize = 70;
/// By the eighths of a row that they fill.
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn to_json(review: &Review) -> Value {
    let moves: Vec<_> = review.moves().iter().map(move_to_json).collect();
    let side = |color| {
        json!({
            "accuracy": review.accuracy_of(color),
            "worst": review.worst_of(color).map(|worst| worst.number),
        })
    };
    json!({
        "moves": moves,
        "forced_from": review.forced_from().map(|start| start.number),
        "sides": { "black": side(Color::Black), "white": side(Color::White) },
    })
}

pub fn move_to_json(reviewed: &ReviewedMove) -> Value {
    let mistake = reviewed.mistake.as_ref();
    let cause = mistake.and_then(|mistake| mistake.cause.as_ref());
    json!({
        "number": reviewed.number,
        "color": reviewed.color.name(),
        "move": reviewed.played.to_string(),
        "best": reviewed.best.to_string(),
        "black_win_chance": reviewed.black_chance(),
        "cost": reviewed.cost(),
        "mistake": reviewed.is_mistake(),
        "reason": mistake.map(|mistake| mistake.reason.name()),
        "grade": mistake.map(|mistake| mistake.grade.name()),
        "words": reviewed.reason_in_words(),
        "stones": mistake.map(|mistake| names(&mistake.stones)),
        "cause": cause.map(|cause| json!({ "kind": cause.kind.name(), "move": cause.point.to_string() })),
        "loses": mistake.is_some_and(|mistake| mistake.loses),
        "punishment": mistake.map(|mistake| names(&mistake.punishment)),
        "better_line": mistake.map(|_| names(&reviewed.better_line)),
        "winning_line": reviewed.lost_win.map(|_| names(&reviewed.better_line)),
        "opening": reviewed.is_in_opening,
    })
}

pub fn to_text(review: &Review) -> String {
    if review.moves().is_empty() {
        let is_done = review.jobs_left() == 0;
        return if is_done { "There is no move to review." } else { "" }.into();
    }
    let mut text = chart(review.moves());
    for color in Color::BOTH {
        let _ = writeln!(text, "{}", review.summary_of(color));
        let worst = review.worst_of(color).map(|worst| worst.number);
        for reviewed in review.mistakes_of(color) {
            let mark = if Some(reviewed.number) == worst { '*' } else { ' ' };
            let _ = writeln!(text, "{mark} {}", reviewed.heading());
            for sentence in reviewed.sentences() {
                let _ = writeln!(text, "    {sentence}");
            }
        }
        text.push('\n');
    }
    text += &review.remarks().join("\n");
    text.trim_end().into()
}

pub fn to_html(review: &Review, subject: &Subject) -> String {
    ReviewPage::new(review, &subject.game, &subject.tree, &subject.path, subject.rows).html()
}

/// Says how far a review has got.
pub fn interruption(review: &Review) -> String {
    match review.moves().first() {
        Some(first) => format!("The review was interrupted: it begins at move {}.", first.number),
        None => "The review was interrupted before it had judged a move.".into(),
    }
}

fn chart(moves: &[ReviewedMove]) -> String {
    let moves_in_a_column = moves.len().div_ceil(CHART_COLUMNS).max(1);
    let columns: Vec<_> = moves.chunks(moves_in_a_column).filter_map(<[_]>::last).collect();
    let mut text = String::from("Black's chance after each move\n");
    for row in (0..CHART_ROWS).rev() {
        let mut bars = String::new();
        for reviewed in &columns {
            let eighths = (reviewed.black_chance() * (8 * CHART_ROWS) as f64).round() as usize;
            bars.push(BARS[eighths.saturating_sub(8 * row).min(8)]);
        }
        let label = match row {
            0 => "0%",
            _ if row + 1 == CHART_ROWS / 2 => "50%",
            _ if row + 1 == CHART_ROWS => "100%",
            _ => "",
        };
        let _ = writeln!(text, "{label:>4} |{}", bars.trim_end());
    }
    text.push_str("move  ");
    for reviewed in columns.iter().step_by(10) {
        let _ = write!(text, "{:<10}", reviewed.number);
    }
    text + "\n\n"
}
