//! A pair of games between two sets of constants, in this process.

use anyhow::Result;

use crate::search::Params;
use crate::{Color, Engine, Game, Level, Limits, Outcome, Request, Weights};

/// A game is won once so many scores in a row give one side this chance.
const DECIDED_TURNS: usize = 3;
const DECIDED_CHANCE: f64 = 0.985;
/// It is drawn once so many in a row have stayed this close to a half.
const DRAWN_TURNS: usize = 16;
const DRAWN_IMBALANCE: f64 = 0.04;

/// The wins less the losses of the first of two `sides`, with each colour once.
pub fn play_pair(opening: &Game, sides: [&Params; 2], weights: &Weights, limits: &Limits) -> Result<f64> {
    let [a, b] = sides;
    Ok(play(opening, [a, b], weights, limits)? - play(opening, [b, a], weights, limits)?)
}

/// 1 if Black wins, -1 if White does, and 0 for a draw.
fn play(opening: &Game, sides: [&Params; 2], weights: &Weights, limits: &Limits) -> Result<f64> {
    let mut engines = sides.map(|params| {
        let mut engine = Engine::new(Level::Max).weights(weights.clone());
        engine.params = Some(*params);
        engine
    });
    let (mut game, mut chances) = (opening.clone(), Vec::new());
    loop {
        match game.outcome() {
            Some(Outcome::Win(winner)) => return Ok([1.0, -1.0][winner]),
            Some(Outcome::Draw) => return Ok(0.0),
            None => {}
        }
        let mover = game.mover();
        let choice = engines[mover].choose_with(&Request::new(&game, limits), |_| ())?;
        game.play(choice.point)?;
        let Some(score) = choice
            .score
            .map(|score| if mover == Color::Black { score } else { -score })
        else {
            continue;
        };
        chances.push(score.win_chance());
        let lasts = |turns, holds: &dyn Fn(f64) -> bool| {
            chances.iter().rev().take_while(|&&chance| holds(chance)).count() >= turns
        };
        if score.is_win() || lasts(DECIDED_TURNS, &|chance| chance > DECIDED_CHANCE) {
            return Ok(1.0);
        } else if score.is_loss() || lasts(DECIDED_TURNS, &|chance| chance < 1.0 - DECIDED_CHANCE) {
            return Ok(-1.0);
        } else if lasts(DRAWN_TURNS, &|chance| (chance - 0.5).abs() < DRAWN_IMBALANCE) {
            return Ok(0.0);
        }
    }
}
