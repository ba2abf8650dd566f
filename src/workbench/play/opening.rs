//! What the players have done in the opening, and taking some of it back.

use std::time::Duration;

use super::{Event, Play, PlayError};
use crate::rules::opening::{Action, Opening, OpeningError, Phase};
use crate::rules::{Color, Point};

impl Play {
    /// Each action of the opening, oldest first, with the colour that its player has now.
    #[must_use]
    #[doc(hidden)]
    pub fn opening_events(&self) -> Vec<(Color, Event)> {
        let Some(opening) = &self.opening else {
            return Vec::new();
        };
        let mut events = Vec::new();
        for (index, &action) in opening.actions().iter().enumerate() {
            let before = replay(opening, &opening.actions()[..index]);
            let Some((color, phase)) = before.turn() else { break };
            let has_swapped_since = before.opener() != opening.opener();
            let color_now = if has_swapped_since { !color } else { color };
            events.push((color_now, Event::of_opening(color, phase, action)));
        }
        events
    }

    /// Withdraws an offered fifth move, while its player still has others to offer.
    ///
    /// # Errors
    /// If there is no such offer to withdraw.
    #[doc(hidden)]
    pub fn withdraw(&mut self, point: Point, now: Duration) -> Result<Event, PlayError> {
        let (color, phase) = self.turn().ok_or(PlayError::GameOver)?;
        let opening = self.opening().ok_or(PlayError::NotInOpening)?;
        if phase != Phase::Offer {
            return Err(OpeningError::WrongPhase(color, phase).into());
        }
        if !opening.offers().contains(&point) {
            return Err(OpeningError::NotOffered(point).into());
        }
        let mut actions = opening.actions().to_vec();
        actions.retain(|&action| action != Action::Point(point));
        self.opening = Some(replay(opening, &actions));
        self.begin_turn(now);
        Ok(Event::TakenBack(vec![point]))
    }

    /// How many actions of the opening came before the last one of `color`, if that can be taken back.
    ///
    /// An opening stands if its rule is only a guess, or if a loaded record has notes or variations. Those would
    /// keep its stones in the main line, which would then contradict the opening.
    pub(super) fn opening_before(&self, color: Color) -> Option<usize> {
        if self.setup.opening.is_none() || self.history.is_annotated() {
            return None;
        }
        self.opening_events().iter().rposition(|(player, _)| *player == color)
    }

    /// Leaves only the first `count` actions of the opening, and gives the players their colours of that time.
    pub(super) fn rewind_opening(&mut self, count: usize) {
        let Some(opening) = &self.opening else { return };
        let earlier = replay(opening, &opening.actions()[..count]);
        if earlier.opener() != opening.opener() {
            self.swap_players();
        }
        self.opening = Some(earlier);
    }
}

/// The opening under the same rule after `actions`, which are known to be allowed.
fn replay(opening: &Opening, actions: &[Action]) -> Opening {
    let mut replayed = opening.restarted();
    for &action in actions {
        let applied = replayed.apply(action);
        debug_assert!(applied.is_ok());
    }
    replayed
}
