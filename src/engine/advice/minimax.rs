//! What a stage of an opening is worth, if both players choose well from there on.

use std::cmp::Reverse;

use super::estimate::{LEAST_PLAYABLE, Value};
use super::stage::Stage;
use super::tree::Node;
use crate::engine::search::Score;
use crate::rules::opening::{Action, Phase};

/// What it is worth to leave an opening that the opponent has prepared, in the units of a score.
pub(super) const SURPRISE_BONUS: i32 = 25;
/// A stone's score is lowered by this part of its doubt, since among many one will look good by chance.
const CAUTION: i32 = 4;

/// For the player who has Black at this stage, whichever colour that player ends with.
pub(super) fn value(node: &Node, stage: Stage) -> Option<Value> {
    let Some((color, phase)) = stage.turn() else {
        return node.own_value();
    };
    match phase {
        Phase::Offer | Phase::Keep => {
            let offers = node.offers(stage.declared?);
            let values: Option<Vec<_>> = offers.into_iter().map(Node::own_value).collect();
            values?.into_iter().min_by_key(|value| value.score)
        }
        // A player's reasons to choose against the score do not count for the opponent.
        Phase::Choose(_) => {
            let values = options(node, stage).into_iter().map(|(_, value)| value);
            Some(values.max_by_key(|value| value.score)?.seen_by(color))
        }
        _ => options(node, stage).first().map(|&(_, value)| value.seen_by(color)),
    }
}

/// The actions that have a value, with that for the player who acts. The one to take comes first.
pub(super) fn options(node: &Node, stage: Stage) -> Vec<(Action, Value)> {
    let Some((color, phase)) = stage.turn() else {
        return Vec::new();
    };
    let rated = |node: &Node, action| Some((action, value(node, stage.after(action))?.seen_by(color)));
    let mut options = Vec::new();
    match phase {
        Phase::Place(_) => {
            let children = node.children.iter().filter(|child| child.may_be_placed);
            options.extend(children.filter_map(|child| rated(child, child.point.into())));
        }
        Phase::Choose(third) => {
            options.extend(third.and_then(|third| rated(node, third)));
            if let Some((_, staying)) = rated(node, Action::Stay) {
                options.extend([(Action::Stay, staying), (Action::Swap, -staying)]);
            }
        }
        Phase::Declare(most) => options.extend((1..=most).map_while(|count| rated(node, Action::Declare(count)))),
        Phase::Offer => {}
        Phase::Keep => {
            let offers = node.searched_children().into_iter();
            options.extend(offers.map(|(offer, value)| (offer.point.into(), -value)));
        }
    }
    options.sort_by_key(|&(action, value)| Reverse((appeal(stage, action, value), value.score)));
    options
}

/// The score by which an action is chosen.
fn appeal(stage: Stage, action: Action, value: Value) -> i32 {
    let is_placing = |index: usize| matches!(stage.turns.get(index), Some((_, Phase::Place(_))));
    let is_swapped_later = || stage.turns[1..].iter().any(|turn| matches!(turn.1, Phase::Choose(_)));
    let has_no_third_way = matches!(stage.turn(), Some((_, Phase::Choose(None))));
    let is_prepared = value.is_steady() && value.points() >= LEAST_PLAYABLE;
    match action {
        Action::Point(_) if is_placing(0) => value.points() - value.doubt / CAUTION,
        Action::AddTwo => value.points() + SURPRISE_BONUS,
        // To leave the last choice of colours to the other is never better in theory. But it is the way to a
        // position that one has prepared.
        Action::Stay if has_no_third_way && is_placing(1) && is_swapped_later() && is_prepared => {
            Score::BEST_ESTIMATE.above(Score::DRAW)
        }
        _ => value.points(),
    }
}
