//! The gradient against finite differences, and the engine's integers against the floats.

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::blocks::Blocks;
use super::heads::{Activations, Outputs};
use super::learner::{Learner, Mode, forward};
use super::loss::{DRAW_WEIGHT, POLICY_WEIGHT, RISK_WEIGHT};
use super::points::Points;
use super::rows::Rows;
use crate::engine::eval::features::REGIONS;
use crate::engine::eval::layout::{
    self, CONTEXT, DOWNSIDE, DRAW, JUDGEMENT, POLICY, RECENCY, REGION, UPSIDE, VALUE, VIEW, WIDTH,
};
use crate::engine::eval::{Evaluator, Network, Risk, UpdateStack, VALUE_SCALE};
use crate::engine::search::Score;
use crate::engine::threats::{Position, StaticResult};
use crate::rules::testing::random_games;
use crate::rules::{Color, Game, Outcome, Rule, Size, random_opening};
use crate::support::random::Random;
use crate::train::game_record::{GameRecord, Stretch, Turn};
use crate::train::optimiser::{random_parameters, to_floats, to_weights};
use crate::train::targets::Targets;

/// Random parameters of which none is zero, so that every part of the layout is in use.
fn parameters(rng: &mut Random) -> Vec<f32> {
    random_parameters(rng)
        .into_iter()
        .map(|parameter| parameter + rng.random_range(-0.03..0.03))
        .collect()
}

/// Some random `stones` and then three turns, played on from `game`.
fn stretch(mut game: Game, stones: usize, rng: &mut Random) -> Stretch {
    let mut play = |_| {
        let point = Position::new(&game).near_points().iter().choose(rng).unwrap();
        game.play(point).unwrap();
        point
    };
    let turn = |played| Turn {
        played,
        best: played,
        score: Score::estimate(300),
    };
    Stretch {
        stones: (0..stones).map(&mut play).collect(),
        turns: (0..3).map(play).map(turn).collect(),
    }
}

/// How many of its turns are taken in a position that the threats do not decide.
fn open_positions(mut game: Game, stretch: &Stretch) -> u64 {
    stretch.stones.iter().for_each(|&point| game.play(point).unwrap());
    let mut open = 0;
    for turn in &stretch.turns {
        open += u64::from(Position::new(&game).static_result() == StaticResult::Open);
        game.play(turn.played).unwrap();
    }
    open
}

#[test]
fn the_gradient_of_a_game_with_a_branch_matches_finite_differences() {
    let mut rng = Random::seed_from_u64(6);
    let parameters = parameters(&mut rng);
    let mut bounds = vec![0, layout::FIRST_FIVE * VIEW, layout::FIRST_OF_ROLES * VIEW];
    let layers = [
        REGION.weights(0),
        REGION.biases(0),
        CONTEXT.weights(0),
        JUDGEMENT.weights(0),
        VALUE.weights(0),
        POLICY.weights(0),
        DRAW.weights(0),
        DOWNSIDE.weights(0),
        UPSIDE.weights(0),
        RECENCY[0],
    ];
    bounds.extend(layers.map(|start| layout::SHARED_BLOCK + start));
    bounds.extend([layout::own_block(0), layout::PARAMETERS]);
    let targets = Targets { td_lambda: 0.5 };
    let outcomes = [Outcome::Draw, Outcome::Win(Color::Black)];
    for (rule, outcome) in Rule::ALL.into_iter().zip(outcomes.into_iter().cycle()) {
        let mut game = random_opening(rule, Size::default(), 5, &mut rng);
        let main = Stretch {
            stones: game.moves().to_vec(),
            ..stretch(game.clone(), 0, &mut rng)
        };
        game.play(main.turns[0].played).unwrap();
        // The risk is learnt only if the branch starts from an open position.
        let branch = std::iter::repeat_with(|| stretch(game.clone(), 2, &mut rng))
            .find(|branch| open_positions(game.clone(), branch) == 3)
            .unwrap();
        let open = open_positions(Game::new(rule, Size::default()), &main) + open_positions(game, &branch);
        let branches = vec![(1, branch)];
        let games = [GameRecord {
            rule,
            size: Size::default(),
            outcome,
            main,
            branches,
        }];
        let mut model = Learner::new();
        model.rows.rounds = false;
        assert_eq!(
            model.run(&parameters, rule, &games, targets, Mode::Learn).positions,
            open
        );
        let gradient = model.gradient.clone();
        // Each part of the network is moved along its own gradient.
        for part in bounds.windows(2).map(|pair| pair[0]..pair[1]) {
            let slope = gradient[part.clone()].iter().map(|g| g * g).sum::<f32>().sqrt();
            let mut loss_at = |distance: f32| {
                let mut moved = parameters.clone();
                part.clone().for_each(|i| moved[i] += distance * gradient[i] / slope);
                let loss = model.run(&moved, rule, &games, targets, Mode::Measure);
                loss.value
                    + f64::from(POLICY_WEIGHT) * loss.policy
                    + f64::from(DRAW_WEIGHT) * loss.draw
                    + f64::from(RISK_WEIGHT) * loss.risk
            };
            let measured = (loss_at(5e-4) - loss_at(-5e-4)) as f32 / 1e-3;
            assert!(
                (measured / slope - 1.0).abs() < 0.03,
                "{part:?}: {measured} against {slope}"
            );
        }
    }
}

#[test]
fn an_error_in_any_one_output_reaches_the_regions() {
    let parameters = parameters(&mut Random::seed_from_u64(8));
    let mut blocks = Blocks::default();
    let block = blocks.get(0, &parameters);
    let activations = Activations::forward(block, Color::Black, &[[1.0; WIDTH]; REGIONS]);
    for output in 0..5 {
        let error = |which| f32::from(which == output);
        let errors = Outputs {
            value: error(0),
            draw: error(1),
            downside: error(2),
            upside: error(3),
            query: [error(4); WIDTH],
        };
        assert_ne!(
            activations.back(block, &errors),
            [[0.0; WIDTH]; REGIONS],
            "output {output}"
        );
    }
}

#[test]
fn only_the_start_of_a_branch_teaches_the_risk() {
    let turn = |point: &str, score| {
        let played = point.parse().unwrap();
        Turn {
            played,
            best: played,
            score: Score::estimate(score),
        }
    };
    let main = Stretch {
        stones: Vec::new(),
        turns: vec![turn("h8", 10), turn("i9", 20)],
    };
    let branch = Stretch {
        stones: vec!["a1".parse().unwrap()],
        turns: vec![turn("i8", 400), turn("j8", -900)],
    };
    let record = GameRecord {
        rule: Rule::Freestyle,
        size: Size::default(),
        outcome: Outcome::Draw,
        main,
        branches: vec![(1, branch)],
    };
    let mut position = Position::new(&Game::new(record.rule, record.size));
    let mut found = Vec::new();
    Targets { td_lambda: 0.5 }.walk(&record, &mut position, &mut |_, target| found.push(target.as_leaf));
    assert_eq!(
        found,
        [None, None, Some(Score::estimate(400).win_chance() as f32), None]
    );
}

#[test]
fn the_engine_computes_what_the_trainer_does() {
    let weights = to_weights(&parameters(&mut Random::seed_from_u64(7)));
    let parameters = to_floats(&weights);
    for game in random_games(7, 20).take(30) {
        let (position, mut rows) = (Position::new(&game), Rows::new());
        let mut points = Points::new(&mut rows, &parameters, game.rule(), game.size());
        UpdateStack::start(&position, &mut points);
        let mut blocks = Blocks::default();
        let block = blocks.get(layout::head(game.rule(), game.size(), game.mover()), &parameters);
        let (activations, logits) = forward(block, &points, &position);
        let outputs = activations.outputs;

        let mut network = Network::new(crate::engine::eval::simd::Portable, &weights, &position);
        assert!((network.value(&position) as f32 - outputs.value * VALUE_SCALE as f32).abs() < 3.0);
        let Risk { downside, upside } = network.risk(&position);
        for (side, logit) in [(downside, outputs.downside), (upside, outputs.upside)] {
            let expected = ((100.0 * logit) as i32).clamp(-Risk::GREATEST, Risk::GREATEST);
            assert!((side - expected).abs() <= Risk::STEP + 1);
        }
        let share = network.draw_share(&position).unwrap();
        assert!(((share / (1.0 - share)).ln() - f64::from(outputs.draw)).abs() < 0.02);
        let candidates = network.logits(&position, logits.iter().map(|&(point, _)| point));
        for (candidate, (_, logit)) in candidates.iter().zip(logits) {
            assert!((f32::from(candidate.logit) - 100.0 * logit).abs() < 5.0);
        }
    }
}
