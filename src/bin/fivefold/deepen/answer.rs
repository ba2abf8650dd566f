//! What `fivefold deepen` has found, as a page and as JSON.

use std::time::Duration;

use indicatif::HumanCount;
use serde_json::{Value, json};

use crate::notation::names;
use crate::source::JSON_VERSION;
use fivefold::database::Source;
use fivefold::deepen::{MoveSummary, Summary};
use fivefold::{Color, Outcome, Rule, Score, Size};

/// The most moves that get a line on the page, the most moves of such a line, and the most that are named as open.
const MOST_MOVES: usize = 10;
pub const LONGEST_LINE: usize = 16;
const MOST_OPEN: usize = 20;

pub struct Answer {
    pub summary: Summary,
    pub board: (Rule, Size),
    pub positions: usize,
    pub nodes: u64,
    pub elapsed: Duration,
}

impl Answer {
    fn mover(&self) -> Color {
        if self.summary.position.len().is_multiple_of(2) {
            Color::Black
        } else {
            Color::White
        }
    }

    /// For the side to move.
    fn result(&self, outcome: Option<Outcome>) -> &'static str {
        match outcome {
            Some(Outcome::Win(winner)) if winner == self.mover() => "win",
            Some(Outcome::Win(_)) => "loss",
            Some(Outcome::Draw) => "draw",
            None => "unknown",
        }
    }

    pub fn to_json(&self) -> Value {
        let (summary, (rule, size)) = (&self.summary, self.board);
        let judgement =
            |outcome: Option<Outcome>, claimed: Option<Outcome>, source: Option<Source>, score: Option<Score>| {
                json!({
                    "result": self.result(outcome),
                    "claimed": claimed.map(|_| self.result(claimed)),
                    "source": source.map(|source| source.to_string()),
                    "score": score.and_then(Score::value),
                    "win_chance": score.map(Score::win_chance),
                    "forced_in": outcome.and(score).and_then(Score::forced_in),
                })
            };
        let mut moves = Vec::new();
        for own in &summary.moves {
            let mut fields = judgement(own.outcome, own.claimed, own.source, Some(own.score));
            fields["move"] = json!(own.line[0].to_string());
            fields["pv"] = json!(names(&own.line));
            moves.push(fields);
        }
        let mut fields = judgement(summary.outcome, summary.claimed, summary.source, summary.score);
        fields["version"] = json!(JSON_VERSION);
        fields["rule"] = json!(rule.to_string());
        fields["size"] = json!([size.width(), size.height()]);
        fields["position"] = json!(names(&summary.position).concat());
        fields["mover"] = json!(self.mover().name());
        fields["moves"] = json!(moves);
        fields["open"] = json!(names(&summary.open));
        fields["starts"] = json!(summary.starts);
        fields["decided_starts"] = json!(summary.decided_starts);
        fields["corrections"] = json!(summary.corrections);
        fields["positions"] = json!(self.positions);
        fields["nodes"] = json!(self.nodes);
        fields["ms"] = json!(self.elapsed.as_secs_f64() * 1000.0);
        fields
    }

    pub fn to_text(&self) -> String {
        let (summary, (rule, size), mover) = (&self.summary, self.board, self.mover());
        let place = match &summary.position[..] {
            [] => "the empty board".into(),
            moves => format!("after {}", names(moves).concat()),
        };
        let mut lines = vec![format!("{rule}, {size}, {place}: {mover} to move"), self.verdict()];
        if summary.starts > 1 {
            lines.push(format!(
                "{} of the {} lines end in a verdict.",
                summary.decided_starts, summary.starts
            ));
        }
        if !summary.moves.is_empty() {
            lines.push("\nmove  score  chance  line".into());
        }
        for MoveSummary {
            line,
            outcome,
            claimed,
            score,
            ..
        } in summary.moves.iter().take(MOST_MOVES)
        {
            let chance = match outcome {
                Some(_) => self.result(*outcome).into(),
                None if claimed.is_some() => format!("{}?", self.result(*claimed)),
                None => format!("{:.0}%", (100.0 * score.win_chance()).clamp(1.0, 99.0)),
            };
            let shown = names(line.iter().take(LONGEST_LINE)).join(" ");
            lines.push(format!("{:<4} {score:>6} {chance:>7}  {shown}", line[0]));
        }
        lines.push(String::new());
        if summary.outcome.is_none() {
            lines.extend(self.tally());
        }
        if summary.corrections > 0 {
            lines.push(format!(
                "Stored verdicts that were wrong, and are replaced: {}.",
                summary.corrections
            ));
        }
        lines.push(format!(
            "{} positions in the database; {} nodes in {:.0} s",
            HumanCount(self.positions as u64),
            HumanCount(self.nodes),
            self.elapsed.as_secs_f64()
        ));
        lines.join("\n")
    }

    fn verdict(&self) -> String {
        let Summary {
            outcome,
            claimed,
            source,
            score,
            ..
        } = self.summary;
        if claimed.is_some() {
            return format!(
                "unknown: a {} is stored for {}, but is not proved",
                self.result(claimed),
                self.mover()
            );
        }
        let sentence = match (outcome, score) {
            (Some(Outcome::Draw), _) => "neither side can force a win".into(),
            (Some(outcome), _) => match score.and_then(Score::forced_in) {
                Some(plies) => format!("{outcome} within {} moves of both sides", plies.abs()),
                None => outcome.to_string(),
            },
            (None, Some(score)) => {
                let chance = (100.0 * score.win_chance()).clamp(1.0, 99.0);
                format!("{chance:.0}% for {}, by an estimate", self.mover())
            }
            (None, None) => "this position has no value yet".into(),
        };
        let basis = if source == Some(Source::Search) {
            ", by a search"
        } else {
            ""
        };
        format!("{}: {sentence}{basis}", self.result(outcome))
    }

    /// The moves that lose, and those that are open.
    fn tally(&self) -> Vec<String> {
        let lost_by = |source| {
            let is_lost = |own: &&MoveSummary| self.result(own.outcome) == "loss" && own.source == Some(source);
            names(self.summary.moves.iter().filter(is_lost).map(|own| &own.line[0]))
        };
        let mut lists = vec![
            ("Proved to lose", lost_by(Source::Proof)),
            ("Lost by a search", lost_by(Source::Search)),
        ];
        lists.retain(|(_, moves)| !moves.is_empty());
        lists.push(("Open", names(&self.summary.open)));
        let line = |(title, moves): (&str, Vec<String>)| match moves.len() {
            1..=MOST_OPEN => format!("{title}: {}", moves.join(" ")),
            count => format!("{title}: {count} moves"),
        };
        lists.into_iter().map(line).collect()
    }
}
