//! A pair of games between two networks or sets of constants, in this process.

use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use rand::RngExt;

use crate::arena::Generator;
use crate::engine::search::Params;
use crate::support::random::Random;
use crate::{Color, Engine, Game, Level, Limits, Outcome, Rule, Size, Weights};

/// The most nodes that an opening is balanced with.
const OPENING_NODES: u64 = 2_400;
/// A game is won after this number of scores in a row that give one side this chance.
const DECIDED_TURNS: usize = 3;
const DECIDED_CHANCE: f64 = 0.985;
/// It is drawn after this number in a row that stay this close to a half.
const DRAWN_TURNS: usize = 16;
const DRAWN_IMBALANCE: f64 = 0.04;

pub struct Side<'a> {
    pub weights: &'a Weights,
    /// `None` for the rule's own.
    pub params: Option<Params>,
}

/// A new balanced opening, for games at this number of `nodes` a move.
pub fn opening(rule: Rule, size: Size, nodes: u64, rng: &mut Random) -> Result<Game> {
    Generator::new(rule, size, nodes.min(OPENING_NODES), rng.random())
        .generate(0, &AtomicBool::new(false))?
        .context("no opening was made")
}

/// The wins less the losses of the `first` side, with each colour once.
pub fn play(opening: &Game, first: &Side, second: &Side, limits: &Limits) -> Result<i32> {
    Ok(play_game(opening, [first, second], limits)? - play_game(opening, [second, first], limits)?)
}

/// 1 if Black wins, -1 if White does, and 0 for a draw.
fn play_game(opening: &Game, sides: [&Side; 2], limits: &Limits) -> Result<i32> {
    let mut engines = sides.map(|side| {
        let mut engine = Engine::new(Level::Max).weights(side.weights.clone());
        engine.params = side.params;
        engine
    });
    let mut game = opening.clone();
    let mut chances = Vec::new();
    loop {
        match game.outcome() {
            Some(Outcome::Win(winner)) => return Ok([1, -1][winner]),
            Some(Outcome::Draw) => return Ok(0),
            None => {}
        }
        let mover = game.mover();
        let choice = engines[mover].choose(&game, limits)?;
        game.play(choice.point)?;
        let Some(score) = choice.score else { continue };
        let score = if mover == Color::Black { score } else { -score };
        chances.push(score.win_chance());
        let lasts = |turns, holds: &dyn Fn(f64) -> bool| {
            chances.iter().rev().take_while(|&&chance| holds(chance)).count() >= turns
        };
        if score.is_win() || lasts(DECIDED_TURNS, &|chance| chance > DECIDED_CHANCE) {
            return Ok(1);
        } else if score.is_loss() || lasts(DECIDED_TURNS, &|chance| chance < 1.0 - DECIDED_CHANCE) {
            return Ok(-1);
        } else if lasts(DRAWN_TURNS, &|chance| (chance - 0.5).abs() < DRAWN_IMBALANCE) {
            return Ok(0);
        }
    }
}
