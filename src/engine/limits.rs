//! What the caller allows for a move, and how the engine spends it.

use std::time::Duration;

use crate::engine::search::Budget;
use crate::rules::Game;
use crate::support::clock::Instant;

const MS: Duration = Duration::from_millis(1);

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
    move_overhead: Option<Duration>,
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

    /// The time that each move loses outside the engine, which it keeps in hand from the turn and the
    /// clock. The default suits a program on pipes: up to 12 ms and a fortieth of the turn, and 5 ms a
    /// move, 40 ms and a fiftieth of the clock.
    #[must_use]
    pub fn move_overhead(self, time: Duration) -> Self {
        Self {
            move_overhead: Some(time),
            ..self
        }
    }

    /// What is left of a `turn` for thinking.
    fn usable_turn(&self, turn: Duration) -> Duration {
        // This pays for pipes, for being scheduled late and for the manager's own polling.
        let usual = (turn / 4).min(12 * MS) + (turn / 40).min(250 * MS);
        turn.saturating_sub(self.move_overhead.unwrap_or(usual))
    }

    /// What is left for thinking of a `clock` that may have to last for `moves_left` moves.
    fn usable_clock(&self, clock: Duration, moves_left: u32) -> Duration {
        let once = self.move_overhead.unwrap_or(40 * MS + clock / 50);
        let per_move = self.move_overhead.unwrap_or(5 * MS);
        let for_moves = per_move.saturating_mul(moves_left).min(clock / 6 * 5);
        clock.saturating_sub(once).saturating_sub(for_moves)
    }

    /// The budget for a move that is asked for now.
    pub(crate) fn budget(&self, game: &Game) -> Budget {
        let is_limited = self.turn.is_some() || self.clock.is_some() || self.nodes.is_some() || self.depth.is_some();
        let turn = if is_limited || self.is_infinite {
            self.turn
        } else {
            Some(1000 * MS)
        };
        let turn = turn.map(|turn| self.usable_turn(turn));
        let moves_left = game.board().empty_points().count().div_ceil(2) as u32;
        let clock = self.clock.map(|clock| self.usable_clock(clock, moves_left));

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
    fn a_move_overhead_replaces_the_usual_reserves() {
        let turn = Limits::default().turn(200 * MS);
        assert_eq!(limit(turn), Some(183 * MS));
        assert_eq!(limit(turn.move_overhead(Duration::ZERO)), Some(200 * MS));
        assert_eq!(limit(turn.move_overhead(Duration::MAX)), Some(Duration::ZERO));
        assert_eq!(limit(Limits::default().move_overhead(50 * MS)), Some(950 * MS));
        let clock = Limits::default().clock(18_000 * MS);
        assert_eq!(limit(clock.move_overhead(Duration::ZERO)), Some(3_000 * MS));
        assert!(limit(clock.move_overhead(100 * MS)) < limit(clock));
    }

    #[test]
    fn an_increment_is_spent_but_never_before_it_is_earned() {
        let (game, second) = (Game::new(Rule::Freestyle, Size::default()), Duration::from_secs(1));
        let budget = |increment| Limits::default().clock(10 * second).increment(increment).budget(&game);
        assert!(budget(second).target.unwrap() > budget(Duration::ZERO).target.unwrap() + second / 2);
        assert!(budget(60 * second).limit.unwrap() < 10 * second);
    }
}
