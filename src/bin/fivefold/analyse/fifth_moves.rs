//! The advice on an opening of four moves, under Soosyrv-8 or Taraguchi-10.

use serde_json::{Value, json};

use fivefold::opening::OpeningRule;
use fivefold::{FifthMoveAdvice, FifthMoves, Game, Rule};

/// Puts a game under renju, as these openings are. Returns a note if that is a change.
pub fn under_renju(game: &mut Game) -> Option<String> {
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

pub fn to_json(rule: OpeningRule, search: &FifthMoves, advice: &FifthMoveAdvice) -> Value {
    let mut fields = json!({ "rule": rule.name(), "playable": advice.playable, "stay_up_to": advice.stay_up_to });
    if rule == OpeningRule::Soosyrv8 {
        fields["declare"] = json!(advice.evenest);
        fields["swap"] = json!(advice.evenest > advice.stay_up_to);
    } else {
        fields["swap"] = json!(advice.stay_up_to < search.lines());
    }
    fields
}

pub fn sentences(rule: OpeningRule, search: &FifthMoves, advice: &FifthMoveAdvice) -> Vec<String> {
    let most = search.lines();
    let least_chance = 100.0 * FifthMoves::PLAYABLE;
    let count = if advice.playable == most {
        format!("{most} or more")
    } else {
        advice.playable.to_string()
    };
    let mut sentences = vec![format!("Playable fifth moves, of {least_chance:.0}% or more: {count}.")];
    if rule == OpeningRule::Soosyrv8 {
        sentences.push(format!("With White, declare {}.", advice.evenest));
        sentences.push(match advice.stay_up_to {
            0 => "With Black, swap whatever is declared.".into(),
            count if count == most => "With Black, do not swap, whatever is declared.".into(),
            count => format!("With Black, swap if more than {count} are declared."),
        });
    } else if advice.stay_up_to == most {
        sentences.push("With Black, do not swap: offer ten.".into());
    } else {
        sentences.push(
            "With Black, swap: the tenth is not good enough to offer, and you keep the last choice of colours.".into(),
        );
    }
    sentences
}
