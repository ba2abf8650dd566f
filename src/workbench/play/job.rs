//! The engine's part in a game.

use std::time::Duration;

use super::{Event, Play, PlayError, Player};
use crate::engine::{Job, Level, Limits};
use crate::rules::Color;
use crate::rules::opening::Action;

impl Play {
    /// What to ask the engine, at its level and within its clock, if it is an engine's turn.
    /// [`Play::accept`] takes the answer, provided that nothing has happened in between.
    #[must_use]
    pub fn job(&self, now: Duration) -> Option<Job<Vec<Action>>> {
        let (color, _) = self.turn()?;
        match self.player(color) {
            Player::Human => None,
            Player::Engine(level) => Some(self.job_for(color, None, now).level(level)),
        }
    }

    /// A job that finds what the engine would do at full strength, unless the game is over.
    #[must_use]
    pub fn hint(&self, now: Duration) -> Option<Job<Vec<Action>>> {
        let (color, _) = self.turn()?;
        Some(self.job_for(color, self.setup.hint_time, now).level(Level::Max))
    }

    /// Does all the `actions` that a job has given, as [`Play::apply`] does.
    ///
    /// # Errors
    /// If one of them is not allowed. Then none is done.
    pub fn accept(&mut self, actions: &[Action], now: Duration) -> Result<Vec<Event>, PlayError> {
        if let [action] = *actions {
            return self.apply(action, now);
        }
        let mut trial = self.clone();
        let mut events = Vec::new();
        for &action in actions {
            events.append(&mut trial.apply(action, now)?);
        }
        *self = trial;
        Ok(events)
    }

    fn job_for(&self, color: Color, longest: Option<Duration>, now: Duration) -> Job<Vec<Action>> {
        let left = self.time_left(color, now);
        let mut limits = Limits::default();
        // Half of a short limit is left for a busy machine to draw the board in.
        let half_of_the_turn = left.turn.map(|turn| turn / 2);
        if let Some(turn) = [self.setup.think_time, longest, half_of_the_turn]
            .into_iter()
            .flatten()
            .min()
        {
            limits = limits.turn(turn);
        }
        if let Some(clock) = left.game {
            limits = limits.clock(clock).increment(self.setup.increment);
        }
        if let Some(nodes) = self.setup.think_nodes {
            limits = limits.nodes(nodes);
        }
        match self.opening() {
            Some(opening) => Job::open(opening.clone(), limits),
            None => Job::choose(self.game().clone(), limits).map(|choice| vec![Action::Point(choice.point)]),
        }
    }
}
