//! Whose turn it is, what an action does, and the clocks.

use std::time::Duration;

use super::history::History;
use super::{Event, PlayError, Player, Setup, Termination, TimeLeft};
use crate::rules::opening::{Action, Opening, OpeningError, Phase, Zone};
use crate::rules::{Color, Error, Game, Outcome, Point};

/// A game in progress. Every `now` is the caller's time, counted from the same moment.
#[derive(Clone, Debug)]
pub struct Play {
    pub(super) setup: Setup,
    pub(super) history: History,
    /// It stays once it is finished, for the record.
    pub(super) opening: Option<Opening>,
    /// Who has each colour now, and what the record calls them.
    pub(super) players: [Player; 2],
    pub(super) names: [String; 2],
    /// A result that was not reached on the board.
    pub(super) decision: Option<(Outcome, Termination)>,
    pub(super) undo_request: Option<Color>,
    pub(super) turn_start: Duration,
    /// What the present move had taken before the game was resumed.
    pub(super) spent_before: Duration,
    /// When the game ended, which stops the clock.
    pub(super) end: Option<Duration>,
    /// Whether nothing has happened since the game was resumed.
    pub(super) is_as_recorded: bool,
}

impl Play {
    /// A new game, whose first turn starts `now`.
    ///
    /// # Errors
    /// If the opening rule does not suit the board.
    pub fn new(setup: Setup, now: Duration) -> Result<Self, PlayError> {
        let game = Game::new(setup.rule, setup.size);
        let opening = setup
            .opening
            .map(|rule| Opening::start(rule, game.clone()))
            .transpose()?;
        Ok(Self::with_history(setup, History::new(game), opening, now))
    }

    pub(super) fn with_history(setup: Setup, history: History, opening: Option<Opening>, now: Duration) -> Self {
        Self {
            setup,
            history,
            opening,
            players: setup.players,
            names: setup.players.map(|player| player.to_string()),
            decision: None,
            undo_request: None,
            turn_start: now,
            spent_before: Duration::ZERO,
            end: None,
            is_as_recorded: false,
        }
    }

    /// The terms of this game, from which [`Play::new`] starts another.
    #[must_use]
    #[doc(hidden)]
    pub fn setup(&self) -> Setup {
        self.setup
    }

    /// The position, and the moves that led to it.
    #[must_use]
    pub fn game(&self) -> &Game {
        self.history.game()
    }

    /// The opening, until normal play begins.
    #[must_use]
    pub fn opening(&self) -> Option<&Opening> {
        self.opening.as_ref().filter(|opening| opening.turn().is_some())
    }

    /// How many of the game's moves were placed under the opening rule.
    #[must_use]
    pub fn opening_stones(&self) -> usize {
        self.opening.as_ref().map_or(0, |opening| opening.game().moves().len())
    }

    /// Who has `color` now, after any swaps.
    #[must_use]
    pub fn player(&self, color: Color) -> Player {
        self.players[color]
    }

    /// Who is to act, and how, unless the game is over. A normal move is to place a stone anywhere.
    #[must_use]
    pub fn turn(&self) -> Option<(Color, Phase)> {
        if self.result().is_some() {
            return None;
        }
        let normal = (self.game().mover(), Phase::Place(Zone::Anywhere));
        Some(self.opening().and_then(Opening::turn).unwrap_or(normal))
    }

    /// Everything that [`Play::apply`] accepts now.
    #[must_use]
    pub fn legal_actions(&self) -> Vec<Action> {
        match self.opening() {
            _ if self.result().is_some() => Vec::new(),
            Some(opening) => opening.legal_actions(),
            None => self.game().legal_moves().map(Action::Point).collect(),
        }
    }

    /// How the game ended, once it has.
    #[must_use]
    pub fn result(&self) -> Option<(Outcome, Termination)> {
        let Some(outcome) = self.game().outcome() else {
            return self.decision;
        };
        let termination = match outcome {
            Outcome::Draw => Termination::FullBoard,
            Outcome::Win(_) if self.game().winning_row().is_some() => Termination::Five,
            Outcome::Win(_) => Termination::NoLegalMove,
        };
        Some((outcome, termination))
    }

    /// Does `action` for the player whose turn it is. If it comes too late, the one event is the
    /// loss on time.
    ///
    /// # Errors
    /// If the game is over, or the action is not allowed.
    pub fn apply(&mut self, action: Action, now: Duration) -> Result<Vec<Event>, PlayError> {
        let (color, phase) = self.turn().ok_or(PlayError::GameOver)?;
        if let Some(loss) = self.tick(now) {
            return Ok(vec![loss]);
        }
        let event = if self.opening().is_some() {
            self.apply_in_opening(action)?;
            Event::of_opening(color, phase, action)
        } else if let Action::Point(point) = action {
            self.place(point, self.time_on_move(now))?;
            Event::Played(color, point)
        } else {
            return Err(PlayError::NotInOpening);
        };
        self.begin_turn(now);
        let mut events = vec![event];
        if let Some((outcome, termination)) = self.result() {
            events.push(Event::Ended(outcome, termination));
        }
        Ok(events)
    }

    /// The player of `color` gives up, on either side's turn. If a clock has run out first, that
    /// ends the game instead.
    ///
    /// # Errors
    /// If the game is over.
    pub fn resign(&mut self, color: Color, now: Duration) -> Result<Event, PlayError> {
        if self.result().is_some() {
            return Err(PlayError::GameOver);
        }
        let loss_on_time = self.tick(now);
        Ok(loss_on_time.unwrap_or_else(|| self.lose(color, Termination::Resignation, now)))
    }

    /// Ends the game if the time of the side to move has run out.
    pub fn tick(&mut self, now: Duration) -> Option<Event> {
        let (color, _) = self.turn()?;
        let has_lost = self.opening().is_none() && self.time_left(color, now).least() == Some(Duration::ZERO);
        has_lost.then(|| self.lose(color, Termination::Time, now))
    }

    fn lose(&mut self, loser: Color, termination: Termination, now: Duration) -> Event {
        let outcome = Outcome::Win(!loser);
        self.decision = Some((outcome, termination));
        self.end = Some(now);
        self.undo_request = None;
        self.is_as_recorded = false;
        Event::Ended(outcome, termination)
    }

    /// Follows every change to the board or the opening.
    pub(super) fn begin_turn(&mut self, now: Duration) {
        self.decision = None;
        self.undo_request = None;
        self.is_as_recorded = false;
        self.turn_start = now;
        self.spent_before = Duration::ZERO;
        self.end = self.game().outcome().map(|_| now);
    }

    fn apply_in_opening(&mut self, action: Action) -> Result<(), PlayError> {
        let placed = self.opening_stones();
        let opening = self.opening.as_mut().ok_or(PlayError::NotInOpening)?;
        match opening.apply(action) {
            Ok(()) => {}
            Err(OpeningError::Illegal(error)) => return Err(self.explained(error)),
            Err(error) => return Err(error.into()),
        }
        if let Some(&point) = opening.game().moves().get(placed) {
            self.place(point, Duration::ZERO)?;
        }
        if action == Action::Swap {
            self.swap_players();
        }
        Ok(())
    }

    pub(super) fn swap_players(&mut self) {
        self.players.swap(0, 1);
        self.names.swap(0, 1);
    }

    fn place(&mut self, point: Point, time: Duration) -> Result<(), PlayError> {
        self.history.play(point, time).map_err(|error| self.explained(error))
    }

    fn explained(&self, error: Error) -> PlayError {
        match error.foul(self.game()) {
            Some((point, foul)) => PlayError::Forbidden(point, foul),
            None => PlayError::Illegal(error),
        }
    }

    /// The colour of the person at the board, which is `usual` if both players are people.
    #[must_use]
    #[doc(hidden)]
    pub fn person(&self, usual: Color) -> Color {
        if self.player(usual) == Player::Human {
            usual
        } else {
            !usual
        }
    }

    /// What `color` has left. On the other side's turn that is the whole limit for a move.
    #[must_use]
    pub fn time_left(&self, color: Color, now: Duration) -> TimeLeft {
        let moves = self.history.times_of(color, self.opening_stones()).count();
        let earned = self.setup.increment.saturating_mul(moves as u32);
        let for_turn = |limit: Duration| limit.saturating_sub(self.running_time(color, now));
        let for_game = |limit: Duration| limit.saturating_add(earned).saturating_sub(self.time_used(color, now));
        TimeLeft {
            turn: self.setup.turn_limit.map(for_turn),
            game: self.setup.game_limit.map(for_game),
        }
    }

    /// The time that `color` has spent since the opening, on moves that stand and on the present one.
    #[must_use]
    #[doc(hidden)]
    pub fn time_used(&self, color: Color, now: Duration) -> Duration {
        let earlier = self.history.times_of(color, self.opening_stones());
        earlier.fold(self.running_time(color, now), Duration::saturating_add)
    }

    /// The time that the present move has taken. A record has no place for it.
    #[must_use]
    #[doc(hidden)]
    pub fn time_on_move(&self, now: Duration) -> Duration {
        if self.opening().is_some() {
            return Duration::ZERO;
        }
        let since_start = self.end.unwrap_or(now).saturating_sub(self.turn_start);
        since_start.saturating_add(self.spent_before)
    }

    /// Tells a game that has just been resumed its [`Play::time_on_move`] of when it was put aside.
    #[doc(hidden)]
    pub fn restore_time_on_move(&mut self, time: Duration) {
        self.spent_before = self.spent_before.max(time);
    }

    fn running_time(&self, color: Color, now: Duration) -> Duration {
        if color == self.game().mover() {
            self.time_on_move(now)
        } else {
            Duration::ZERO
        }
    }
}
