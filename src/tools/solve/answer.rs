//! What the solver has found, for people and for scripts.

use std::time::Duration;

use serde_json::{Value, json};

use crate::rules::Diagram;
use crate::tools::source::{Style, Subject};
use crate::tools::words::names;
use crate::{Defence, Method, Point, Proof, Solution};

/// So many defences get a line of their own on the page.
const MOST_DEFENCES: usize = 24;

pub enum Findings {
    Win(Solution),
    Shortest {
        proof: Box<Proof>,
        is_certain: bool,
    },
    /// The mover's win with each move.
    FirstMoves(Vec<(Point, Solution)>),
    /// The opponent's win after each move.
    Replies(Vec<(Point, Solution)>),
}

impl Findings {
    /// The proof of the mover's win, or of the quickest of several.
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Win(solution) => proof_in(solution),
            Self::Shortest { proof, .. } => Some(proof),
            Self::FirstMoves(moves) => moves
                .iter()
                .filter_map(|(_, solution)| proof_in(solution))
                .min_by_key(|proof| proof.length()),
            Self::Replies(_) => None,
        }
    }

    /// Whether there is a win: the mover's or, if the replies were asked for, the opponent's.
    fn result(&self) -> &'static str {
        let has = |result| !self.moves_with(result).is_empty();
        match self {
            Self::Win(solution) => word(solution),
            Self::Shortest { .. } => "win",
            Self::FirstMoves(_) => ["win", "unknown"]
                .into_iter()
                .find(|&result| has(result))
                .unwrap_or("none"),
            Self::Replies(_) => ["none", "unknown"]
                .into_iter()
                .find(|&result| has(result))
                .unwrap_or("win"),
        }
    }

    fn moves_with(&self, result: &str) -> Vec<String> {
        let (Self::FirstMoves(moves) | Self::Replies(moves)) = self else {
            return Vec::new();
        };
        names(
            moves
                .iter()
                .filter(|(_, solution)| word(solution) == result)
                .map(|(point, _)| point),
        )
    }

    /// The lists of moves that were asked for, by their names.
    fn lists(&self) -> Vec<(&'static str, Vec<String>)> {
        let undecided = ("undecided", self.moves_with("unknown"));
        match self {
            Self::FirstMoves(_) => vec![("winning", self.moves_with("win")), undecided],
            Self::Replies(_) => vec![("defending", self.moves_with("none")), undecided],
            _ => Vec::new(),
        }
    }
}

fn proof_in(solution: &Solution) -> Option<&Proof> {
    if let Solution::Win(proof) = solution {
        Some(proof)
    } else {
        None
    }
}

fn word(solution: &Solution) -> &'static str {
    match solution {
        Solution::Win(_) => "win",
        Solution::None => "none",
        Solution::Unknown => "unknown",
    }
}

pub struct Answer {
    pub method: Method,
    pub findings: Findings,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Answer {
    pub fn to_text(&self, subject: &Subject, style: Style) -> String {
        let line = self.findings.proof().map(Proof::main_line).unwrap_or_default();
        let lists = self.findings.lists().into_iter().filter(|(_, moves)| !moves.is_empty());
        let lists = lists.map(|(name, moves)| format!("{name}: {}", moves.join(" ")));
        match style {
            Style::Json => subject.json(self.to_json(&line)),
            Style::OneLine => [[vec![self.findings.result().into()], names(&line)].concat().join(" ")]
                .into_iter()
                .chain(lists)
                .collect::<Vec<_>>()
                .join("; "),
            Style::Page => {
                let mut game = subject.game.clone();
                let played = line.iter().take_while(|&&point| game.play(point).is_ok()).count();
                let effort = format!("{} nodes, {} ms", self.nodes, self.elapsed.as_millis());
                let parts = [self.verdict(subject)]
                    .into_iter()
                    .chain(lists)
                    .chain(self.findings.proof().map(|proof| describe(proof, &line)));
                subject.page(
                    Diagram::new(&game).numbering(played),
                    &parts.chain([effort]).collect::<Vec<_>>().join("\n"),
                )
            }
        }
    }

    fn by(&self) -> &'static str {
        match self.method {
            Method::Fours => "fours",
            Method::Threats => "threats",
            Method::Any => "any",
        }
    }

    fn verdict(&self, subject: &Subject) -> String {
        let by = if self.method == Method::Any {
            String::new()
        } else {
            format!(" by {}", self.by())
        };
        let (result, mover) = (self.findings.result(), subject.game.mover());
        let sentence = match (&self.findings, result) {
            (_, "unknown") => "a limit was reached first".into(),
            (Findings::Replies(_), "win") => format!("{} wins{by} after every move", !mover),
            (Findings::Replies(_), _) => format!("{} has no win{by} after the right move", !mover),
            (Findings::Shortest { is_certain: true, .. }, _) => format!("{mover} wins{by}, and no such win is shorter"),
            (Findings::Shortest { .. }, _) => format!("{mover} wins{by}, but a shorter win was not ruled out"),
            (_, "win") => format!("{mover} wins{by}"),
            _ => format!("{mover} has no forced win{by}"),
        };
        format!("{result}: {sentence}")
    }

    fn to_json(&self, line: &[Point]) -> Value {
        let proof = self.findings.proof();
        let defence = |Defence { point, line }| json!({ "reply": point.to_string(), "line": names(&line) });
        let mut fields = json!({
            "result": self.findings.result(),
            "by": self.by(),
            "move": proof.map(|proof| proof.first_move().to_string()),
            "line": names(line),
            "length": proof.map(Proof::length),
            "proof_size": proof.map(Proof::size),
            "defences": proof.into_iter().flat_map(Proof::defences).map(defence).collect::<Vec<_>>(),
            "nodes": self.nodes,
            "ms": self.elapsed.as_secs_f64() * 1000.0,
        });
        if let Findings::Shortest { is_certain, .. } = self.findings {
            fields["shortest"] = json!(is_certain);
        }
        for (name, moves) in self.findings.lists() {
            fields[name] = json!(moves);
        }
        fields
    }
}

fn describe(proof: &Proof, line: &[Point]) -> String {
    let mut lines = vec![format!("main line: {}", names(line).join(" "))];
    let defences = proof.defences();
    if defences.len() > 1 {
        lines.push(format!("after {}:", proof.first_move()));
        lines.extend(
            defences
                .iter()
                .take(MOST_DEFENCES)
                .map(|Defence { point, line }| format!("  {point:<4}{}", names(line).join(" "))),
        );
        lines.extend(
            (defences.len() > MOST_DEFENCES).then(|| format!("  and {} weaker ones", defences.len() - MOST_DEFENCES)),
        );
    }
    lines.push(format!(
        "The proof has {} nodes, takes at most {} moves, and has been checked.",
        proof.size(),
        proof.length()
    ));
    lines.join("\n")
}
