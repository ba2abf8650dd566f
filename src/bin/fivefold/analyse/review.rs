//! The review of a whole game, as text, as JSON and as a page.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::notation::names;
use crate::source::Subject;
use fivefold::review::{Review, ReviewPage, ReviewedMove};

const CHART_ROWS: usize = 6;
const CHART_COLUMNS: usize = 70;
/// By the eighths of a row that they fill.
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

pub fn to_json(review: &Review) -> Value {
    let mut moves = Vec::new();
    for reviewed in review.moves() {
        moves.push(json!({
            "number": reviewed.number,
            "move": reviewed.played.to_string(),
            "best": reviewed.best.to_string(),
            "black_win_chance": reviewed.black_chance(),
            "mistake": reviewed.is_mistake(),
            "winning_line": reviewed.lost_win.map(|_| names(&reviewed.better_line)),
            "opening": reviewed.is_in_opening,
        }));
    }
    json!({ "moves": moves, "forced_from": review.forced_from().map(|start| start.number) })
}

pub fn to_text(review: &Review) -> String {
    let moves = review.moves();
    if moves.is_empty() && review.jobs_left() > 0 {
        return String::new();
    }
    let mut text = chart(moves);
    if let Some(last) = moves.iter().rfind(|reviewed| reviewed.is_in_opening) {
        let _ = writeln!(
            text,
            "The opening rule's stones, up to move {}, are not judged.",
            last.number
        );
    }
    for reviewed in moves.iter().filter(|reviewed| reviewed.is_notable()) {
        let _ = writeln!(text, "{reviewed}");
    }
    if !moves.iter().any(ReviewedMove::is_notable) {
        text.push_str("No mistakes found.\n");
    }
    if let Some(ReviewedMove {
        color, number, played, ..
    }) = review.forced_from()
    {
        let _ = write!(text, "{color}'s forced win began at move {number}, {played}.");
    }
    text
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
