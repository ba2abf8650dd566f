//! The best lines of one position, as text, JSON, variations and a picture.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::notation::names;
use crate::source::Subject;
use fivefold::diagram::Diagram;
use fivefold::{Color, Game, Point, Pv, Report, Step};

pub fn to_json(report: Option<&Report>) -> Value {
    let mut lines = Vec::new();
    for line in report.iter().flat_map(|report| &report.lines) {
        let Pv { score, moves, .. } = line;
        lines.push(json!({
            "move": moves[0].to_string(),
            "score": score.value(),
            "win_chance": score.win_chance(),
            "draw_chance": line.draw_chance(),
            "forced_in": score.forced_in(),
            "pv": names(moves),
        }));
    }
    json!({
        "depth": report.map(|report| report.depth),
        "nodes": report.map(|report| report.nodes),
        "lines": lines,
    })
}

/// The chance of an `unsettled` move has a `?`, here and in the table.
pub fn one_line(report: &Report, unsettled: &[Point]) -> String {
    let mut lines = Vec::new();
    for Pv { score, moves, .. } in &report.lines {
        let chance = 100.0 * score.win_chance();
        let doubt = if unsettled.contains(&moves[0]) { "?" } else { "" };
        lines.push(format!(
            "{} {score} {chance:.0}%{doubt} {}",
            moves[0],
            names(moves).join(" ")
        ));
    }
    lines.join("; ")
}

pub fn table(report: &Report, unsettled: &[Point]) -> String {
    let mut text = String::from("move  score  chance  line\n");
    for Pv { score, moves, .. } in &report.lines {
        let chance = 100.0 * score.win_chance();
        let result = match score.forced_in() {
            Some(plies @ 1..) => format!("wins within {plies}: "),
            Some(plies) => format!("loses within {}: ", -plies),
            None => String::new(),
        };
        let line = names(moves).join(" ");
        let doubt = if unsettled.contains(&moves[0]) { '?' } else { ' ' };
        let _ = writeln!(text, "{:<4} {score:>6} {chance:>6.0}%{doubt} {result}{line}", moves[0]);
    }
    if let Some(draw) = report.lines[0].draw_chance().filter(|&draw| draw > 0.0) {
        let _ = writeln!(
            text,
            "\nA draw after {} has a chance of {:.0}%.",
            report.best(),
            100.0 * draw
        );
    }
    let Report { depth, nodes, .. } = report;
    format!(
        "{text}\ndepth {depth}, {nodes} nodes, {} ms",
        report.elapsed.as_millis()
    )
}

/// Adds each line to the record as a variation, with its chance as a comment on its first move.
pub fn annotate(subject: &mut Subject, report: &Report) {
    let Some(&at) = subject.path.last() else { return };
    let mover = subject.game.mover();
    let tree = &mut subject.tree;
    let is_played = tree.detail("RE").is_some() || tree.player(mover).is_some() || tree.player(!mover).is_some();
    if is_played && tree.children(at).next().is_none() {
        // The game ends in an empty node, so that no line passes for its moves.
        tree.add_child(at, Step::None);
    }
    for (index, line) in report.lines.iter().enumerate() {
        subject.tree.extend(at, mover, line.moves.iter().copied().map(Some));
        let first = subject.tree.child_with(at, Step::Move(mover, line.moves[0]));
        let comment = format!(
            "Line {} at depth {}: {}.",
            index + 1,
            report.depth,
            outlook(mover, line)
        );
        subject.tree.node_mut(first).append_comment(&comment);
    }
}

/// The position with a letter on each line's move, and the lines below it.
pub fn diagram(game: &Game, report: Option<&Report>) -> Diagram {
    let mut diagram = Diagram::new(game);
    for (letter, line) in ('A'..='Z').zip(report.iter().flat_map(|report| &report.lines)) {
        let caption = format!(
            "{letter}: {}. {}",
            outlook(game.mover(), line),
            names(&line.moves).join(" ")
        );
        diagram = diagram.label(line.moves[0], &letter.to_string()).caption(&caption);
    }
    diagram
}

fn outlook(mover: Color, line: &Pv) -> String {
    match line.score.forced_in() {
        Some(plies @ 1..) => format!("{mover} wins within {plies}"),
        Some(plies) => format!("{mover} loses within {}", -plies),
        None => format!("{:.0}% for {mover}", 100.0 * line.score.win_chance()),
    }
}
