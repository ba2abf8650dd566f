//! A game in progress as a record, and back.

use std::time::Duration;

use super::history::History;
use super::{Play, PlayError, Setup, Termination};
use crate::records::{GameTree, NodeId};
use crate::rules::opening::{Action, Opening, OpeningRule};
use crate::rules::{Color, Game, Outcome};

/// SGF's properties for the players' names, and for the result.
const NAMES: [&str; 2] = ["PB", "PW"];
const RESULT: &str = "RE";

impl Play {
    /// Goes on from the end of the main line of `tree`, whose rule and size replace those of `setup`.
    ///
    /// A game that was saved during its opening goes on with that, and then the first of the
    /// setup's players is whoever began. The setup needs to name the opening rule only if the
    /// record does not. A game that has a result stays over, until it is [reopened](Play::reopen).
    ///
    /// # Errors
    /// If the moves are not legal, or do not fit the setup's opening rule.
    pub fn resume(tree: GameTree, setup: Setup, now: Duration) -> Result<Self, PlayError> {
        let end = tree.main_line().last().unwrap_or(GameTree::ROOT);
        Self::resume_at(tree, end, setup, now)
    }

    /// Goes on from any node of `tree`. What follows that stays in the record, and becomes a variation once
    /// another move is played.
    ///
    /// # Errors
    /// As [`Play::resume`].
    #[doc(hidden)]
    pub fn resume_at(tree: GameTree, node: NodeId, mut setup: Setup, now: Duration) -> Result<Self, PlayError> {
        let replay = tree.replay_to(node)?;
        let path = replay.path().to_vec();
        let game = replay.into_game();
        let opening = opening_of(&tree, &game, setup.opening)?;
        let is_in_opening = opening.as_ref().is_some_and(|opening| opening.turn().is_some());

        setup.rule = game.rule();
        setup.size = game.size();
        // The rule of a finished opening is only a guess, unless somebody names it.
        if is_in_opening || OpeningRule::of_record(&tree).is_some() {
            setup.opening = opening.as_ref().map(Opening::rule);
        }
        let is_at_the_end = tree.main_line().last() == Some(node);
        let decision = recorded_result(&tree).filter(|_| is_at_the_end && game.outcome().is_none());
        let names = NAMES.map(|property| tree.detail(property));

        let mut play = Self::with_history(setup, History::resume(tree, game, path), opening, now);
        if play.opening().is_some_and(|opening| opening.opener() == Color::White) {
            play.swap_players();
        }
        for (name, recorded) in play.names.iter_mut().zip(names) {
            if let Some(recorded) = recorded {
                *name = recorded;
            }
        }
        play.decision = decision;
        play.end = play.result().map(|_| now);
        if let Some((Outcome::Win(winner), Termination::Time)) = decision
            && winner != play.game().mover()
        {
            play.spent_before = play.time_left(!winner, now).least().unwrap_or_default();
        }
        play.is_as_recorded = true;
        Ok(play)
    }

    /// The game with its players, opening, times and result, as the main line of the record that
    /// it was resumed from, if any.
    #[must_use]
    pub fn to_tree(&self) -> GameTree {
        let (mut tree, present) = self.history.to_tree();
        // A record's own account of its opening stands until the game goes on.
        let has_own_account = self.is_as_recorded && tree.detail("ON").is_some();
        if let Some(opening) = &self.opening
            && self.setup.opening.is_some()
            && !has_own_account
        {
            opening.record_in(&mut tree);
        }
        // While the main line goes on beyond the present, the recorded result is still its own.
        let is_at_the_end = tree.children(present).next().is_none();
        let root = tree.node_mut(GameTree::ROOT);
        for (property, name) in NAMES.into_iter().zip(&self.names) {
            root.set_property(property, name);
        }
        if !self.is_as_recorded && (is_at_the_end || self.decision.is_some()) {
            self.replace_result(&mut tree, present);
        }
        tree
    }

    /// The record's own result stays as a comment at the end of its line, unless that was taken back.
    fn replace_result(&self, tree: &mut GameTree, present: NodeId) {
        let new = self.result().map(result_text).unwrap_or_default();
        if let Some(old) = tree.detail(RESULT)
            && let Some(end) = self.history.loaded_line().last().filter(|&end| tree.contains(end))
            && (old != new || end != present)
        {
            tree.node_mut(end)
                .append_comment(&format!("The recorded result was {old}."));
        }
        tree.node_mut(GameTree::ROOT).set_property(RESULT, &new);
    }
}

/// The opening that led to `game`, under the `wanted` rule or else the record's own.
fn opening_of(tree: &GameTree, game: &Game, wanted: Option<OpeningRule>) -> Result<Option<Opening>, PlayError> {
    let leads_to_game = |opening: &Opening| match opening.turn() {
        Some(_) => opening.game() == game,
        None => game.set_up_stones().is_empty() && game.moves().starts_with(opening.game().moves()),
    };
    let Some(rule) = wanted else {
        return Ok(Opening::of_record(tree).filter(leads_to_game));
    };
    if OpeningRule::of_record(tree).is_some_and(|recorded| recorded != rule) {
        return Err(PlayError::OtherOpening(rule));
    }
    if let Some(opening) = Opening::of_record_under(tree, rule).filter(leads_to_game) {
        return Ok(Some(opening));
    }
    // Bare moves do, as far as the rule asks for nothing but stones.
    let mut opening = Opening::start(rule, Game::new(game.rule(), game.size()))?;
    for &point in game.moves() {
        if opening.apply(Action::Point(point)).is_err() {
            break;
        }
    }
    if leads_to_game(&opening) {
        Ok(Some(opening))
    } else {
        Err(PlayError::OtherOpening(rule))
    }
}

fn recorded_result(tree: &GameTree) -> Option<(Outcome, Termination)> {
    let outcome = tree.outcome()?;
    let text = tree.detail(RESULT)?.to_ascii_lowercase();
    let termination = match text.split_once('+').map(|(_, reason)| reason.trim()) {
        Some("r" | "resign") => Termination::Resignation,
        Some("t" | "time") => Termination::Time,
        _ => Termination::Recorded,
    };
    Some((outcome, termination))
}

fn result_text((outcome, termination): (Outcome, Termination)) -> String {
    let Outcome::Win(winner) = outcome else {
        return "0".into();
    };
    let reason = match termination {
        Termination::Resignation => "R",
        Termination::Time => "T",
        _ => "",
    };
    format!("{}+{reason}", ["B", "W"][winner])
}
