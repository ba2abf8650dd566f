//! What the solver has found, for people and for scripts.

use std::time::Duration;

use serde_json::{Value, json};

use crate::notation::names;
use crate::source::{Style, Subject};
use fivefold::diagram::Diagram;
use fivefold::{Answer, Defence, Method, Point, Proof, Solution};

/// The most defences that get a line of their own on the page.
const MOST_DEFENCES: usize = 24;

pub struct Findings {
    pub method: Method,
    pub answer: Answer,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Findings {
    pub fn to_text(&self, subject: &Subject, style: Style) -> String {
        let line = self.answer.proof().map(Proof::main_line).unwrap_or_default();
        let mut lists = Vec::new();
        for (name, moves) in self.lists() {
            if !moves.is_empty() {
                lists.push(format!("{name}: {}", moves.join(" ")));
            }
        }
        match style {
            Style::Json => subject.json(self.to_json(&line)),
            Style::OneLine => {
                let mut words = vec![self.result().to_owned()];
                words.extend(names(&line));
                lists.insert(0, words.join(" "));
                lists.join("; ")
            }
            Style::Page => {
                let mut parts = vec![self.verdict(subject)];
                parts.extend(lists);
                if let Some(proof) = self.answer.proof() {
                    parts.push(describe(proof, &line));
                }
                parts.push(format!("{} nodes, {} ms", self.nodes, self.elapsed.as_millis()));
                let mut game = subject.game.clone();
                let played = line.iter().take_while(|&&point| game.play(point).is_ok()).count();
                subject.page(Diagram::new(&game).numbering(played), &parts.join("\n"))
            }
        }
    }

    /// Whether there is a win: the mover's or, if the replies were asked for, the opponent's.
    fn result(&self) -> &'static str {
        let has = |result| !self.moves_with(result).is_empty();
        match &self.answer {
            Answer::Win(solution) | Answer::ShortestWin { solution, .. } => word(solution),
            Answer::FirstMoves(_) if has("win") => "win",
            Answer::Replies(_) if has("none") => "none",
            Answer::FirstMoves(_) if !has("unknown") => "none",
            Answer::Replies(_) if !has("unknown") => "win",
            _ => "unknown",
        }
    }

    /// Whether no win is shorter, if the shortest was asked for and there is one.
    fn is_shortest(&self) -> Option<bool> {
        match self.answer {
            Answer::ShortestWin {
                solution: Solution::Win(_),
                is_certain,
            } => Some(is_certain),
            _ => None,
        }
    }

    fn moves_with(&self, result: &str) -> Vec<String> {
        let (Answer::FirstMoves(moves) | Answer::Replies(moves)) = &self.answer else {
            return Vec::new();
        };
        let fitting = moves.iter().filter(|(_, solution)| word(solution) == result);
        names(fitting.map(|(point, _)| point))
    }

    /// The lists of moves that were asked for, by their names.
    fn lists(&self) -> Vec<(&'static str, Vec<String>)> {
        let undecided = ("undecided", self.moves_with("unknown"));
        match self.answer {
            Answer::FirstMoves(_) => vec![("winning", self.moves_with("win")), undecided],
            Answer::Replies(_) => vec![("defending", self.moves_with("none")), undecided],
            _ => Vec::new(),
        }
    }

    fn verdict(&self, subject: &Subject) -> String {
        let by = match self.method {
            Method::Any => String::new(),
            method => format!(" by {method}"),
        };
        let result = self.result();
        let mover = subject.game.mover();
        let is_of_replies = matches!(self.answer, Answer::Replies(_));
        let sentence = match (result, self.is_shortest()) {
            ("unknown", _) => "a limit was reached first".into(),
            ("win", _) if is_of_replies => format!("{} wins{by} after every move", !mover),
            _ if is_of_replies => format!("{} has no win{by} after the right move", !mover),
            ("win", Some(true)) => format!("{mover} wins{by}, and no such win is shorter"),
            ("win", Some(false)) => format!("{mover} wins{by}, but a shorter win was not ruled out"),
            ("win", None) => format!("{mover} wins{by}"),
            _ => format!("{mover} has no forced win{by}"),
        };
        format!("{result}: {sentence}")
    }

    fn to_json(&self, line: &[Point]) -> Value {
        let proof = self.answer.proof();
        let defences = proof.map(Proof::defences).unwrap_or_default();
        let defence =
            |Defence { point, line, .. }: &Defence| json!({ "reply": point.to_string(), "line": names(line) });
        let mut fields = json!({
            "result": self.result(),
            "by": self.method.to_string(),
            "move": proof.map(|proof| proof.first_move().to_string()),
            "line": names(line),
            "length": proof.map(Proof::length),
            "proof_size": proof.map(Proof::size),
            "defences": defences.iter().map(defence).collect::<Vec<_>>(),
            "nodes": self.nodes,
            "ms": self.elapsed.as_secs_f64() * 1000.0,
        });
        if let Some(is_shortest) = self.is_shortest() {
            fields["shortest"] = json!(is_shortest);
        }
        for (name, moves) in self.lists() {
            fields[name] = json!(moves);
        }
        fields
    }
}

fn word(solution: &Solution) -> &'static str {
    match solution {
        Solution::Win(_) => "win",
        Solution::None => "none",
        Solution::Unknown => "unknown",
    }
}

fn describe(proof: &Proof, line: &[Point]) -> String {
    let mut lines = vec![format!("main line: {}", names(line).join(" "))];
    let defences = proof.defences();
    if defences.len() > 1 {
        lines.push(format!("after {}:", proof.first_move()));
        for Defence { point, line, .. } in defences.iter().take(MOST_DEFENCES) {
            lines.push(format!("  {point:<4}{}", names(line).join(" ")));
        }
    }
    if defences.len() > MOST_DEFENCES {
        lines.push(format!("  and {} weaker ones", defences.len() - MOST_DEFENCES));
    }
    lines.push(format!(
        "The proof has {} nodes, takes at most {} moves, and has been checked.",
        proof.size(),
        proof.length()
    ));
    lines.join("\n")
}
