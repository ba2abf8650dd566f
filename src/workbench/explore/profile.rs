//! One player's results, openings and habits.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use super::collection::Collection;
use super::found::{Found, Tally};
use super::game_info::GameInfo;
use crate::engine::search::Score;
use crate::records::database::{Database, DatabaseValue, Position, PositionKey, Source};
use crate::rules::opening::RenjuOpening;
use crate::rules::{Color, Game, Point};
use crate::workbench::review::{MISTAKE, stones_under};

/// A habit is a move of at least this many games, and of more than half of those that reach its position.
const FEWEST_GAMES: usize = 2;
/// Habits are looked for among this many first stones.
const DEEPEST_HABIT: usize = 40;

/// How a player has done in some games.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Profile {
    /// The names that have been taken for the player's.
    pub names: Vec<String>,
    /// The games with Black, and those with White.
    pub sides: [Side; 2],
    /// The usual moves that a database dislikes, the commonest first.
    pub bad_habits: Vec<Habit>,
}

/// A player's games with one colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Side {
    /// How they ended.
    pub tally: Tally,
    /// Those of each of renju's openings, the commonest first.
    pub openings: Vec<(RenjuOpening, Tally)>,
}

/// The move that a player usually makes in a position, beside a better one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Habit {
    /// The position, as the latest of the games reached it.
    pub game: Game,
    /// The usual move, with its stored score.
    pub usual: (Point, Score),
    /// The best stored move.
    pub better: (Point, Score),
    /// How the games with the usual move ended.
    pub tally: Tally,
    /// In how many games the player has moved in the position.
    pub reached: usize,
}

/// The games in which the player has moved in one position.
#[derive(Default)]
struct Visits {
    /// The id of the first, and its stones before the move.
    first: (usize, usize),
    /// By the position after the move.
    moves: HashMap<PositionKey, Tally>,
}

impl Collection {
    /// How the player of this `name` has done in the games that are `found`. Names fit as in a [`Query`](super::Query),
    /// and a game in which both fit counts for each colour. Habits need a `database`.
    #[must_use]
    #[doc(hidden)]
    pub fn profile(&self, name: &str, found: &Found, database: Option<&Database>) -> Profile {
        let fitting = self.names.holding(name);
        let mut profile = Profile::default();
        let mut names = BTreeSet::new();
        let mut visits = HashMap::new();
        for hit in &found.games {
            let Some(info) = self.get(hit.id) else { continue };
            let players = self.lines[hit.id].details.players;
            for color in Color::BOTH
                .into_iter()
                .filter(|&color| fitting.contains(players[color]))
            {
                names.extend(info.player(color));
                profile.sides[color].count(info);
                if database.is_some() {
                    self.visit(hit.id, color, &mut visits);
                }
            }
        }
        for side in &mut profile.sides {
            side.openings.sort_by_key(|(_, tally)| Reverse(tally.games));
        }
        profile.names = names.into_iter().map(String::from).collect();
        if let Some(database) = database {
            let mut visits: Vec<_> = visits.into_values().collect();
            visits.sort_by_key(|visits| visits.first);
            let habits = visits.iter().filter_map(|visits| self.bad_habit(visits, database));
            profile.bad_habits = habits.collect();
            profile.bad_habits.sort_by_key(|habit| Reverse(habit.tally.games));
        }
        profile
    }

    /// Counts the moves of `color`. The stones of an opening rule are not meant to be the best.
    fn visit(&self, id: usize, color: Color, visits: &mut HashMap<PositionKey, Visits>) {
        let Some(game) = self.get(id).map(GameInfo::game) else {
            return;
        };
        let line = &self.lines[id];
        let rules = line.details.openings.iter().filter_map(|&name| self.names.get(name));
        let first = rules.filter_map(stones_under).max().unwrap_or(0);
        if !game.set_up_stones().is_empty() {
            return;
        }
        for count in (first..game.moves().len().min(DEEPEST_HABIT)).filter(|count| Color::BOTH[count % 2] == color) {
            let [before, after] =
                [count, count + 1].map(|end| Position::after(line.rule, line.size, &game.moves()[..end]));
            let (Some(before), Some(after)) = (before, after) else {
                return;
            };
            let new = || Visits {
                first: (id, count),
                ..Visits::default()
            };
            let own = visits.entry(before.key()).or_insert_with(new);
            own.moves.entry(after.key()).or_default().count(line.outcome);
        }
    }

    fn bad_habit(&self, visits: &Visits, database: &Database) -> Option<Habit> {
        let reached = visits.moves.values().map(|tally| tally.games).sum();
        let is_usual = |tally: &Tally| tally.games >= FEWEST_GAMES && 2 * tally.games > reached;
        let (key, &tally) = visits.moves.iter().find(|(_, tally)| is_usual(tally))?;
        let (id, count) = visits.first;
        let mut game = self.get(id)?.game();
        let played = game.moves()[count];
        while game.moves().len() > count {
            game.undo();
        }
        let position = Position::of(&game)?;
        let scored = |(point, value): (Point, DatabaseValue)| {
            let is_sure = value.source() != Some(Source::Claim) && !game.is_forbidden(point);
            Some((point, value.move_score().filter(|_| is_sure)?))
        };
        let mut moves: Vec<_> = database.children(&position).into_iter().filter_map(scored).collect();
        // Of its mirror images, a move is named as that game has it.
        moves.sort_by_key(|&(point, _)| point != played);
        let is_the_move =
            |&&(point, _): &&(Point, Score)| position.with(point).is_some_and(|after| after.key() == *key);
        let usual = *moves.iter().find(is_the_move)?;
        let better = *moves.iter().max_by_key(|&&(_, score)| score)?;
        (better.1.win_chance() - usual.1.win_chance() >= MISTAKE).then_some(Habit {
            game,
            usual,
            better,
            tally,
            reached,
        })
    }
}

impl Side {
    fn count(&mut self, info: GameInfo) {
        self.tally.count(info.outcome());
        let Some(opening) = RenjuOpening::of(&info.game()) else {
            return;
        };
        let index = self
            .openings
            .iter()
            .position(|known| known.0 == opening)
            .unwrap_or_else(|| {
                self.openings.push((opening, Tally::default()));
                self.openings.len() - 1
            });
        self.openings[index].1.count(info.outcome());
    }
}
