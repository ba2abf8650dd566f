//! A person's way up the levels: which games count, and whom to play next.

use super::help::player_name;
use super::results::Results;
use fivefold::play::{Play, Player, Setup};
use fivefold::{Color, GameResult, Level, Outcome};

pub struct Ladder {
    results: Option<Results>,
    /// Whether the opponent follows the results, because nobody has named a level.
    is_climbing: bool,
    /// Whether the present game began on the empty board, and has not had a result yet.
    counts: bool,
}

impl Ladder {
    pub fn new(results: Option<Results>, is_climbing: bool, counts: bool) -> Self {
        Self {
            results,
            is_climbing,
            counts,
        }
    }

    pub fn suggested(&self) -> Level {
        self.results.as_ref().map_or(Level::suggested([]), Results::suggested)
    }

    /// The level of the next game, if that is for the results to say.
    pub fn next_level(&self) -> Option<Level> {
        self.is_climbing.then(|| self.suggested())
    }

    /// What to tell a player whose opponent has been chosen here.
    pub fn welcome(&self) -> Option<String> {
        let level = self.next_level()?;
        Some(if self.results.as_ref().is_none_or(Results::is_empty) {
            format!("You start at level {level} of 20. Type why to have a move explained, or warn for warnings.")
        } else {
            format!("Your results suggest level {level}.")
        })
    }

    /// The terms of the game after one with this `setup`.
    pub fn next_game(&mut self, mut setup: Setup) -> Setup {
        self.counts = true;
        if let Some(level) = self.next_level() {
            for player in setup.players.iter_mut().filter(|player| **player != Player::Human) {
                *player = Player::Engine(level);
            }
        }
        setup
    }

    /// Keeps the first result of a person's game against the engine, and returns what to tell of that.
    pub fn note(&mut self, play: &Play) -> Option<String> {
        let (outcome, _) = play.result().filter(|_| self.counts)?;
        self.counts = false;
        let results = self.results.as_mut()?;
        let (color, level) = match Color::BOTH.map(|color| play.player(color)) {
            [Player::Human, Player::Engine(level)] => (Color::Black, level),
            [Player::Engine(level), Player::Human] => (Color::White, level),
            _ => return None,
        };
        let winner = match outcome {
            Outcome::Win(winner) => Some(winner),
            Outcome::Draw => None,
        };
        if let Err(error) = results.add(&play.setup(), color, level, GameResult::of(color, winner)) {
            return Some(format!("The result is not kept: {error:#}"));
        }
        let (won, played) = results.score_against(level);
        let opponent = player_name(Player::Engine(level));
        let next = results.suggested();
        let advice = match (next.number() == level.number(), self.is_climbing) {
            (true, _) => format!("Stay at level {next}."),
            (false, true) => format!("Next comes level {next}."),
            (false, false) => format!("Try --level {next} next."),
        };
        Some(format!("Against {opponent} you have won {won} of {played}. {advice}"))
    }
}
