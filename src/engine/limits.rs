//! What the caller allows for a move, and how the engine spends it.

use std::time::{Duration, Instant};

use crate::rules::Game;
use crate::search::Budget;

/// How long the engine may think. The first limit reached ends the search, and with none set it
/// takes a second.
///
/// ```
/// use std::time::Duration;
///
/// let limits = fivefold::Limits::default().turn(Duration::from_millis(200)).depth(12);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    turn: Option<Duration>,
    clock: Option<Duration>,
    increment: Duration,
    nodes: Option<u64>,
    depth: Option<u32>,
    is_infinite: bool,
}

impl Limits {
    /// No limit, not even the default second: the search goes on until it is
    /// [stopped](crate::Request::stop_on), or has nothing left to find.
    #[must_use]
    pub fn infinite() -> Self {
        Self {
            is_infinite: true,
            ..Self::default()
        }
    }

    /// The most time for this move.
    #[must_use]
    pub fn turn(self, time: Duration) -> Self {
        Self {
            turn: Some(time),
            ..self
        }
    }

    /// The time left for the rest of the game.
    #[must_use]
    pub fn clock(self, time: Duration) -> Self {
        Self {
            clock: Some(time),
            ..self
        }
    }

    /// The time that the [clock](Limits::clock) gains after each move.
    #[must_use]
    pub fn increment(self, time: Duration) -> Self {
        Self {
            increment: time,
            ..self
        }
    }

    /// The number of positions after which to stop.
    #[must_use]
    pub fn nodes(self, nodes: u64) -> Self {
        Self {
            nodes: Some(nodes),
            ..self
        }
    }

    /// The depth after which to stop, in moves of both sides.
    #[must_use]
    pub fn depth(self, depth: u32) -> Self {
        Self {
            depth: Some(depth),
            ..self
        }
    }

    /// The budget for a move that is asked for now.
    pub(super) fn budget(&self, game: &Game) -> Budget {
        const MS: Duration = Duration::from_millis(1);
        let is_unset = Self {
            increment: self.increment,
            ..Self::default()
        } == *self;
        let turn = if is_unset { Some(1000 * MS) } else { self.turn };
        // The reserves pay for pipes, for being scheduled late and for the manager's own polling.
        let turn = turn.map(|turn| turn.saturating_sub((turn / 4).min(12 * MS) + (turn / 40).min(250 * MS)));
        let moves_left = game.board().empty_points().count().div_ceil(2) as u32;
        let clock = self
            .clock
            .map(|clock| clock.saturating_sub(40 * MS + (5 * MS * moves_left).min(clock / 6 * 5) + clock / 50));

        // Early moves count most, so each takes a fixed share of what is left. Matches set the share.
        let target = clock.map(|clock| (clock / moves_left.clamp(2, 18)).saturating_add(self.increment / 4 * 3));
        let most = clock
            .zip(target)
            .map(|(clock, target)| target.saturating_mul(3).min(clock / 2));
        Budget {
            start: Instant::now(),
            target,
            limit: turn.into_iter().chain(most).min(),
            nodes: self.nodes,
            depth: self.depth,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rule, Size};

    fn limit(limits: Limits) -> Option<Duration> {
        limits.budget(&Game::new(Rule::Freestyle, Size::default())).limit
    }

    #[test]
    fn the_limit_stays_inside_the_turn_and_the_clock() {
        let times = [0, 1, 30, 200, 5_000, 1 << 40].map(Duration::from_millis);
        for (turn, clock) in times.into_iter().flat_map(|turn| times.map(|clock| (turn, clock))) {
            let limits = Limits {
                increment: Duration::MAX,
                ..Limits::default().turn(turn).clock(clock)
            };
            let (limit, allowed) = (limit(limits).unwrap(), turn.min(clock));
            assert!(limit < allowed || limit.is_zero());
        }
    }

    #[test]
    fn a_short_clock_lasts_until_the_board_is_full() {
        let lag = Duration::from_millis(3);
        let mut game = Game::new(Rule::Standard, Size::default());
        let mut clock = Duration::from_millis(500);
        // Rows of pairs, shifted from one row to the next, hold no five.
        let (black, white): (Vec<_>, Vec<_>) = game.size().points().partition(|p| (p.x() / 2 + p.y()) % 2 == 0);
        for (ours, theirs) in black.into_iter().zip(white) {
            let target = Limits::default().clock(clock).budget(&game).target.unwrap();
            clock = clock.checked_sub(target + lag).expect("time is left");
            game.play(ours).unwrap();
            game.play(theirs).unwrap();
        }
    }

    #[test]
    fn no_limit_means_a_second_but_nodes_or_depth_alone_are_a_limit() {
        assert_eq!(
            limit(Limits::default()),
            limit(Limits::default().turn(Duration::from_secs(1)))
        );
        assert_eq!(limit(Limits::default().nodes(5)), None);
        assert_eq!(limit(Limits::default().depth(5)), None);
        assert_eq!(limit(Limits::infinite()), None);
    }

    #[test]
    fn an_increment_is_spent_but_never_before_it_is_earned() {
        let (game, second) = (Game::new(Rule::Freestyle, Size::default()), Duration::from_secs(1));
        let budget = |increment| Limits::default().clock(10 * second).increment(increment).budget(&game);
        assert!(budget(second).target.unwrap() > budget(Duration::ZERO).target.unwrap() + second / 2);
        assert!(budget(60 * second).limit.unwrap() < 10 * second);
    }
}
