//! A position's value with a distribution over its moves, from which another player can learn.

use super::weights::with_evaluator;
use super::{Engine, Request};
use crate::engine::eval::Evaluator;
use crate::engine::search::{Pv, Score, urgent_points};
use crate::engine::threats::{Position, StaticResult};
use crate::rules::{Error, Game, Outcome, Point};

/// A searched move that scores this much below the best is less likely by a factor of e.
const TEMPERATURE: f32 = 50.0;

/// What the engine makes of a position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// The expected result of the side to move, from 0 to 1, with a draw as a half.
    pub value: f32,
    /// Legal moves with their chances of being the best, which add up to 1. The other moves have no chance, and a
    /// game that is over has no moves.
    pub policy: Vec<(Point, f32)>,
}

impl Engine {
    /// The network's view of a position, without a search.
    ///
    /// The network is used only for what it has been trained on. It chooses among the moves near the stones, or
    /// among the answers to a threat. A plain win has the value 1, and a four is blocked before the value is taken.
    ///
    /// ```
    /// use fivefold::{Engine, Game, Level, Rule, Size, parse_moves};
    ///
    /// let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves("h8g8i8a1j8a3k8")?)?;
    /// assert_eq!(Engine::new(Level::Max).evaluate(&game).policy, [("l8".parse()?, 1.0)]);
    /// # Ok::<(), fivefold::Error>(())
    /// ```
    #[must_use]
    pub fn evaluate(&self, game: &Game) -> Evaluation {
        if let Some(outcome) = game.outcome() {
            let value = match outcome {
                Outcome::Win(winner) => f32::from(winner == game.mover()),
                Outcome::Draw => 0.5,
            };
            let policy = Vec::new();
            return Evaluation { value, policy };
        }
        let mut position = Position::new(game);
        let candidates = candidates(&position);
        with_evaluator!(self.weights, evaluator => {
            let mut evaluator = evaluator(&position);
            let logits = evaluator.logits(&position, candidates.into_iter());
            let policy = softmax(logits.iter().map(|one| (one.point, f32::from(one.logit) / 100.0)).collect());
            let value = quiet_score(&mut position, &mut evaluator).win_chance() as f32;
            Evaluation { value, policy }
        })
    }

    /// The same from a search, whose policy is a softmax of the scores of the request's lines. It first
    /// [forgets](Self::clear_hash) all other searches, so that a position gets one label in any order of work.
    ///
    /// # Errors
    /// As for [`Self::analyse`], except that a game that is over has its result as its value.
    pub fn evaluate_by_search(&mut self, request: &Request) -> Result<Evaluation, Error> {
        if request.game.outcome().is_some() {
            return Ok(self.evaluate(request.game));
        }
        self.clear_hash();
        let report = self.analyse(request, |_| ())?;
        let best = report.score();
        // A learner that took any win for the quickest might never make its five.
        let counts = |line: &&Pv| !best.is_forced() || line.score == best;
        let logit = |line: &Pv| (line.moves[0], line.score.above(best) as f32 / TEMPERATURE);
        Ok(Evaluation {
            value: best.win_chance() as f32,
            policy: softmax(report.lines.iter().filter(counts).map(logit).collect()),
        })
    }
}

/// The legal moves that the threats call for, or else those near the stones, or else the centre, or else all.
fn candidates(position: &Position) -> Vec<Point> {
    let centre = position.board().size().centre();
    let mut points = Vec::with_capacity(position.vacancies());
    for set in [
        urgent_points(position),
        position.near_points(),
        [centre].into_iter().collect(),
        position.empty_points(),
    ] {
        if points.is_empty() {
            points.extend(set.iter().filter(|&point| position.is_legal(point)));
        }
    }
    points
}

/// The mover's score once the fours on the board have been blocked.
fn quiet_score(position: &mut Position, evaluator: &mut impl Evaluator) -> Score {
    let mover = position.mover();
    let score = loop {
        match position.static_result() {
            StaticResult::Win { plies, .. } => break Score::win_in(plies),
            StaticResult::Draw => break Score::DRAW,
            StaticResult::Open => break Score::estimate(evaluator.value(position)),
            StaticResult::Forced(blocks) => {
                match blocks.into_iter().flatten().find(|&point| position.is_legal(point)) {
                    Some(block) => position.play(block),
                    None => break Score::loss_in(2),
                }
            }
        }
    };
    if position.mover() == mover { score } else { -score }
}

/// Turns the moves' logits into chances.
fn softmax(mut moves: Vec<(Point, f32)>) -> Vec<(Point, f32)> {
    let top = moves.iter().map(|one| one.1).fold(f32::MIN, f32::max);
    let mut total = 0.0;
    for (_, weight) in &mut moves {
        *weight = (*weight - top).exp();
        total += *weight;
    }
    for (_, weight) in &mut moves {
        *weight /= total;
    }
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::{diagram, random_games};
    use crate::rules::{Color, Rule, Size, parse_moves};
    use crate::{Level, Limits};

    fn searched(engine: &mut Engine, game: &Game) -> Evaluation {
        let request = Request::new(game, &Limits::default().nodes(300)).lines(4);
        engine.evaluate_by_search(&request).unwrap()
    }

    #[test]
    fn a_policy_is_a_distribution_over_legal_moves() {
        let mut engine = Engine::new(Level::Max);
        let empty = Game::new(Rule::Renju, Size::default());
        for game in random_games(7, 12).take(40).chain([empty]) {
            for Evaluation { value, policy } in [engine.evaluate(&game), searched(&mut engine, &game)] {
                assert!((0.0..=1.0).contains(&value));
                assert!(policy.iter().all(|&(point, _)| game.check(point).is_ok()));
                assert!((policy.iter().map(|one| one.1).sum::<f32>() - 1.0).abs() < 1e-4);
            }
        }
    }

    #[test]
    fn fours_and_fives_are_not_left_to_the_network() {
        let mut engine = Engine::new(Level::Max);
        let (won, five) = diagram(Rule::Freestyle, Color::Black, "O X X X X *");
        let (lost, _) = diagram(Rule::Freestyle, Color::White, ". X X X X .");
        let (over, _) = diagram(Rule::Freestyle, Color::White, "X X X X X");
        for evaluation in [engine.evaluate(&won), searched(&mut engine, &won)] {
            assert_eq!((evaluation.value, evaluation.policy), (1.0, vec![(five[0], 1.0)]));
        }
        assert!(engine.evaluate(&lost).value < 1e-6);
        let ended = searched(&mut engine, &over);
        assert_eq!((ended.value, ended.policy), (0.0, Vec::new()));

        let mut game =
            Game::from_moves(Rule::Renju, Size::default(), &parse_moves("h8g8i8g9j8h10k8").unwrap()).unwrap();
        let before = engine.evaluate(&game);
        game.play(before.policy[0].0).unwrap();
        assert!((before.value + engine.evaluate(&game).value - 1.0).abs() < 1e-6);
    }

    #[test]
    fn a_label_does_not_depend_on_earlier_searches() {
        let mut engine = Engine::new(Level::Max);
        let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves("h8i9j10").unwrap()).unwrap();
        assert_eq!(searched(&mut engine, &game), searched(&mut engine, &game));
    }
}
