//! Taking back moves and results.

use std::time::Duration;

use super::{Event, Play, PlayError, Player};
use crate::rules::Color;

impl Play {
    /// Whether [`Play::request_undo`] has anything to take back for `color`.
    #[must_use]
    #[doc(hidden)]
    pub fn can_undo(&self, color: Color) -> bool {
        self.moves_to_undo(color) > 0 || self.decision.is_some() || self.opening_before(color).is_some()
    }

    /// The colour of the person for whom an undo is meant. Between two people it is whoever acted last.
    #[must_use]
    #[doc(hidden)]
    pub fn undoer(&self) -> Color {
        let has_moves = self.game().moves().len() > self.opening_stones();
        let last = match self.opening_events().last() {
            Some(&(color, _)) if !has_moves => color,
            _ => !self.game().mover(),
        };
        self.person(last)
    }

    /// The side that waits for the other's consent to an undo.
    #[must_use]
    #[doc(hidden)]
    pub fn undo_request(&self) -> Option<Color> {
        self.undo_request
    }

    /// Asks to take back the last move of `color` and any reply, with their times, also after the
    /// game has ended. In the opening, a swap, a number or an offer counts as a move.
    ///
    /// An engine agrees at once. A person answers through [`Play::answer_undo`], and meanwhile the
    /// clock runs; the request lapses if a move is made or the game ends.
    ///
    /// # Errors
    /// If there is nothing to take back.
    #[doc(hidden)]
    pub fn request_undo(&mut self, color: Color, now: Duration) -> Result<Event, PlayError> {
        if !self.can_undo(color) {
            return Err(PlayError::NothingToUndo);
        }
        if self.player(!color) == Player::Human {
            self.undo_request = Some(color);
            return Ok(Event::UndoRequested(color));
        }
        Ok(self.take_back(color, now))
    }

    /// The opponent's answer to a request for an undo.
    ///
    /// # Errors
    /// If no request is waiting.
    #[doc(hidden)]
    pub fn answer_undo(&mut self, agrees: bool, now: Duration) -> Result<Event, PlayError> {
        let color = self.undo_request.take().ok_or(PlayError::NotRequested)?;
        Ok(if agrees {
            self.take_back(color, now)
        } else {
            Event::UndoRefused(color)
        })
    }

    /// Whether the game has a result that was not reached on the board, such as a resignation.
    #[must_use]
    #[doc(hidden)]
    pub fn can_reopen(&self) -> bool {
        self.decision.is_some()
    }

    /// Sets aside such a result, so that the game goes on from its last position.
    ///
    /// # Errors
    /// If it has none.
    pub fn reopen(&mut self, now: Duration) -> Result<Event, PlayError> {
        if !self.can_reopen() {
            return Err(PlayError::NothingToReopen);
        }
        self.begin_turn(now);
        Ok(Event::Reopened)
    }

    fn moves_to_undo(&self, color: Color) -> usize {
        let game = self.game();
        let mut latest_first = game.moves()[self.opening_stones()..].iter().rev();
        let replies = latest_first.position(|&point| game.stone(point) == Some(color));
        replies.map_or(0, |replies| replies + 1)
    }

    fn take_back(&mut self, color: Color, now: Duration) -> Event {
        let mut count = self.moves_to_undo(color);
        if count == 0
            && self.decision.is_none()
            && let Some(earlier) = self.opening_before(color)
        {
            self.rewind_opening(earlier);
            count = self.game().moves().len() - self.opening_stones();
        }
        let moves = (0..count).filter_map(|_| self.history.undo()).collect();
        self.begin_turn(now);
        Event::TakenBack(moves)
    }
}
