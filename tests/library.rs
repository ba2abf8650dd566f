//! The engine through the library: what it claims, it delivers.

use fivefold::{Color, Engine, Error, Game, Level, Limits, Outcome, Point, Rule, Size};
use rand::rngs::ChaCha12Rng;
use rand::{RngExt, SeedableRng};

const RULES: [Rule; 5] = [
    Rule::Freestyle,
    Rule::Standard,
    Rule::Renju,
    Rule::CaroOverline,
    Rule::Caro,
];

fn random_opening(rule: Rule, rng: &mut ChaCha12Rng) -> Game {
    let mut game = Game::new(
        rule,
        Size::new(rng.random_range(9..16), rng.random_range(9..16)).unwrap(),
    );
    while game.moves().len() < 8 {
        let _ = game.play(Point::new(rng.random_range(1..8), rng.random_range(1..8)).unwrap());
    }
    game
}

/// The defender searches harder than the attacker, so a false proof would be found out.
#[test]
fn a_claimed_win_is_played_out_within_its_distance() {
    let mut rng = ChaCha12Rng::seed_from_u64(10);
    let mut claims = 0;
    for rule in RULES.repeat(6) {
        let mut game = random_opening(rule, &mut rng);
        let mut engine = Engine::new(Level::Max);
        let mut claim: Option<(Color, usize)> = None;
        while game.outcome().is_none() && (claim.is_some() || game.moves().len() < 40) {
            let choice = match claim {
                Some((winner, _)) if winner != game.mover() => {
                    Engine::new(Level::Max).choose(&game, &Limits::default().nodes(8_000))
                }
                _ => engine.choose(&game, &Limits::default().nodes(2_000)),
            };
            let choice = choice.unwrap();
            if let Some(plies @ 1..) = choice.score.and_then(fivefold::Score::forced_in) {
                claim = claim.or(Some((game.mover(), game.moves().len() + plies.unsigned_abs() as usize)));
            }
            game.play(choice.point).unwrap();
        }
        if let Some((winner, end)) = claim {
            assert_eq!(game.outcome(), Some(Outcome::Win(winner)), "{game:?}");
            assert!(game.moves().len() <= end, "promised by move {end}: {game:?}");
            claims += 1;
        }
    }
    assert!(claims >= 10, "only {claims} claims were tried");
}

#[test]
fn every_level_plays_legal_moves_to_the_end_of_a_game() {
    let mut rng = ChaCha12Rng::seed_from_u64(11);
    let levels = Level::LADDER.into_iter().chain([Level::FiveTuple]);
    for (level, rule) in levels.flat_map(|level| RULES.map(|rule| (level, rule))) {
        let mut game = Game::new(rule, Size::new(rng.random_range(5..9), rng.random_range(5..9)).unwrap());
        let (mut engine, limits) = (Engine::new(level).seed(1).threads(2), Limits::default().nodes(300));
        while game.outcome().is_none() {
            game.play(engine.choose(&game, &limits).unwrap().point).unwrap();
        }
        assert_eq!(engine.choose(&game, &limits), Err(Error::GameOver));
    }
}
