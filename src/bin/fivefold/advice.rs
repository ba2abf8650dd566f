//! What `analyse` and `deepen` share of the advice under an opening rule: its options and its JSON.

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::notation::names;
use fivefold::advice::{self, Advice, Candidate, Decision, Row};
use fivefold::opening::{Action, Opening, OpeningError, OpeningRule, Phase};
use fivefold::{Game, Point, Rule};

#[derive(clap::Args)]
pub struct Stage {
    /// Advise on swapping, placing, declaring, offering and keeping under soosyrv-8, taraguchi-10, yamaguchi, rif or swap2
    #[arg(long, value_name = "RULE")]
    pub opening: Option<OpeningRule>,
    /// The number of fifth moves that has been declared
    #[arg(long, value_name = "N", requires = "opening")]
    declared: Option<usize>,
    /// The fifth moves that have been offered, as g9,i6
    #[arg(long, value_name = "MOVES", value_delimiter = ',', requires = "opening")]
    offers: Vec<Point>,
}

impl Stage {
    /// The opening that has reached `game`. It puts that under renju if the rule is one of renju's, with a note.
    pub fn reach(&self, rule: OpeningRule, game: &mut Game, notes: &mut Vec<String>) -> Result<Opening> {
        if rule.is_for_renju() {
            notes.extend(under_renju(game));
        }
        let opening = Opening::at(rule, game, self.declared, &self.offers);
        let advice = match opening {
            Err(OpeningError::Undeclared) => " without --declared",
            _ => "",
        };
        opening.with_context(|| format!("--opening {rule} does not fit{advice}"))
    }
}

/// Returns a note if that is a change.
fn under_renju(game: &mut Game) -> Option<String> {
    if game.rule() == Rule::Renju {
        return None;
    }
    let set_up = game.set_up_stones().iter().map(|&point| (point, game.stone(point)));
    let first_mover = game
        .moves()
        .first()
        .map_or(Some(game.mover()), |&point| game.stone(point))?;
    let mut renju = Game::set_up(Rule::Renju, game.size(), set_up, first_mover).ok()?;
    game.moves().iter().try_for_each(|&point| renju.play(point)).ok()?;
    *game = renju;
    Some("This opening rule is played under renju.".into())
}

pub fn to_json(rule: OpeningRule, advice: &Advice) -> Value {
    let mut fields = json!({
        "rule": rule.name(),
        "settled": advice.is_settled(),
        "unsettled": names(&advice.unsettled),
        "plan": advice.plan.iter().map(decision).collect::<Value>(),
        "next_move": advice.next_move.map(|point| point.to_string()),
        "stones": names(&advice.opening_stones),
        "table": advice.table.iter().map(row).collect::<Value>(),
    });
    if let Some(choice) = advice.plan.iter().find(|turn| matches!(turn.phase, Phase::Choose(_))) {
        fields["swap"] = json!(choice.actions == [Action::Swap]);
    }
    if let Some(row) = advice.own_row().filter(|_| advice.has_offers) {
        fields["playable"] = json!(row.playable);
        fields["stay_up_to"] = json!(row.stay_up_to);
        if let Some(count) = row.declare {
            fields["declare"] = json!(count);
        }
    }
    fields
}

fn rated(value: Option<advice::Value>) -> Value {
    json!({
        "win_chance": value.map(|value| value.score.win_chance()),
        "settled": value.is_some_and(|value| value.is_settled),
    })
}

fn decision(decision: &Decision) -> Value {
    let other = |&(action, value): &(Action, advice::Value)| {
        let mut fields = rated(Some(value));
        fields["action"] = json!(action.to_string());
        fields
    };
    let mut fields = rated(decision.value);
    fields["player"] = json!(decision.color.name());
    fields["task"] = json!(match decision.phase {
        Phase::Place(_) => "place",
        Phase::Choose(_) => "choose",
        Phase::Declare(_) => "declare",
        Phase::Offer => "offer",
        Phase::Keep => "keep",
    });
    fields["actions"] = decision.actions.iter().map(ToString::to_string).collect();
    fields["others"] = decision.others.iter().map(other).collect();
    fields
}

fn row(row: &Row) -> Value {
    let mut fields = rated(row.value);
    fields["fourth"] = json!(row.fourth.to_string());
    fields["playable"] = json!(row.playable);
    fields["stay_up_to"] = json!(row.stay_up_to);
    fields["declare"] = json!(row.declare);
    fields["unsettled"] = json!(names(&row.unsettled));
    fields["fifths"] = row.fifths.iter().map(fifth).collect();
    fields
}

fn fifth(fifth: &Candidate) -> Value {
    let score = fifth.line.score;
    json!({
        "move": fifth.point().to_string(),
        "score": score.value(),
        "win_chance": score.win_chance(),
        "forced_in": score.forced_in(),
        "settled": fifth.is_settled,
        "depth": fifth.depth,
        "nodes": fifth.nodes,
        "pv": names(&fifth.line.moves),
    })
}
