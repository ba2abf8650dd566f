//! The gradient against finite differences, and the engine's integers against the floats.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::eval::{Candidate, Evaluator, Network, VALUE_SCALE};
use crate::random::Random;
use crate::rules::testing::random_games;
use crate::threats::Position;
use crate::train::optimiser::{random_parameters, to_floats, to_weights};

/// Random parameters of which none is zero, so that every part of the layout is in use.
fn parameters(rng: &mut Random) -> Vec<f32> {
    random_parameters(rng).into_iter().map(|parameter| parameter + rng.random_range(-0.03..0.03)).collect()
}

#[test]
fn the_gradient_matches_finite_differences() {
    let mut rng = Random::seed_from_u64(6);
    let parameters = parameters(&mut rng);
    let starts = [0, layout::FIRST_FIVE * VIEW, layout::FIRST_OF_ROLES * VIEW, REGION.weights(0), REGION.biases(0)];
    let heads = [CONTEXT.weights(0), JUDGEMENT.weights(0), VALUE.weights(0), POLICY.weights(0), RECENCY[0]];
    let bounds = [&starts[..], &heads, &[layout::PARAMETERS]].concat();
    for game in random_games(6, 9).filter(|game| Position::new(game).defences().is_none()).take(5) {
        let position = Position::new(&game);
        let batch = [Sample::new(&position, 0.9, &position.near_points().iter().zip([1.0, 0.4]).collect::<Vec<_>>())];
        let mut model = Learner { rounds: false, ..Learner::new() };
        model.run(&parameters, game.rule(), &batch, Mode::Learn);
        let gradient = model.gradient.clone();
        // Each part of the network is moved along its own gradient.
        for part in bounds.windows(2).map(|pair| pair[0]..pair[1]) {
            let slope = gradient[part.clone()].iter().map(|g| g * g).sum::<f32>().sqrt();
            let mut loss_at = |distance: f32| {
                let mut moved = parameters.clone();
                part.clone().for_each(|i| moved[i] += distance * gradient[i] / slope);
                let loss = model.run(&moved, game.rule(), &batch, Mode::Measure);
                loss.value + f64::from(POLICY_WEIGHT) * loss.policy
            };
            let measured = (loss_at(2e-3) - loss_at(-2e-3)) as f32 / 4e-3;
            assert!((measured / slope - 1.0).abs() < 0.03, "{part:?}: {measured} against {slope}");
        }
    }
}

#[test]
fn the_engine_computes_what_the_trainer_does() {
    let weights = to_weights(&parameters(&mut Random::seed_from_u64(7)));
    let parameters = to_floats(&weights);
    for game in random_games(7, 20).take(30) {
        let position = Position::new(&game);
        let (sample, mut model) = (Sample::new(&position, 0.5, &[]), Learner::new());
        model.fold_rows(&parameters, game.rule(), std::slice::from_ref(&sample));
        let (pass, _) = model.forward(&parameters, layout::role(game.rule(), game.mover()), &sample);

        let mut network = Network::new(crate::eval::simd::Portable, &weights, &position);
        assert!((network.value(&position) as f32 - pass.value * VALUE_SCALE as f32).abs() < 3.0);
        let points = position.defences().map_or_else(|| position.near_points(), |defences| defences.points);
        let mut candidates: Vec<_> = points.iter().map(|point| Candidate { point, logit: 0 }).collect();
        network.rank(&position, &mut candidates);
        for (candidate, logit) in candidates.iter().zip(model.logits.iter().filter(|logit| logit.is_finite())) {
            assert!((f32::from(candidate.logit) - 100.0 * logit).abs() < 5.0);
        }
    }
}
