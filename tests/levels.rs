//! The ladder: what each level notices, and that neither chance nor the machine decides that.

mod common;

use common::answers;
use fivefold::{Engine, Error, Game, GameResult, Level, Limits, Point, Request, Rule, Size};

fn game(moves: &str) -> Game {
    let size = Size::square(15).unwrap();
    let mut game = Game::new(Rule::Freestyle, size);
    for point in moves.split_whitespace() {
        game.play(point.parse().unwrap()).unwrap();
    }
    game
}

/// The level's moves with eight seeds.
fn choices(level: Level, game: &Game) -> Vec<Point> {
    let choose = |seed| Engine::new(level).seed(seed).choose(game, &Limits::infinite());
    (0..8).map(|seed| choose(seed).unwrap().point).collect()
}

/// The lowest level that answers with one of the `blocks`. Up to level 14, it and all above it always do.
fn first_to_block(moves: &str, blocks: &str) -> usize {
    let is_block = |point: &Point| blocks.split(' ').any(|block| block == point.to_string());
    let always_blocks = |&level: &Level| choices(level, &game(moves)).iter().all(is_block);
    let blocking: Vec<bool> = Level::LADDER[..14].iter().map(always_blocks).collect();
    assert!(blocking.is_sorted(), "{moves}: {blocking:?}");
    1 + blocking.iter().position(|&blocks| blocks).unwrap()
}

#[test]
fn a_plain_near_row_is_noticed_before_a_broken_far_one() {
    let four = first_to_block("h8 g8 i8 a1 j8 j10 k8", "l8");
    let plain_three = first_to_block("h8 a1 i8 i10 j8", "g8 k8");
    let broken_diagonal = first_to_block("h8 a15 i9 i7 k11", "g7 j10 l12");
    let far_broken_diagonal = first_to_block("h8 a15 i9 a1 k11", "g7 j10 l12");
    assert_eq!(four, 1);
    assert!([four, plain_three, broken_diagonal, far_broken_diagonal, 9].is_sorted_by(|a, b| a < b));
}

#[test]
fn every_level_below_the_top_varies_its_games() {
    for &level in &Level::LADDER[..16] {
        let replies = choices(level, &game("h8"));
        assert!(replies.iter().any(|&reply| reply != replies[0]), "{level}");
    }
}

#[test]
fn a_level_gains_nothing_from_an_analysis_or_from_threads() {
    let game = game("h8 i9 j7 i7 i8 g8");
    for level in [10, 13, 16].map(|number| Level::new(number).unwrap()) {
        let alone = Engine::new(level).seed(1).choose(&game, &Limits::infinite());
        let mut engine = Engine::new(level).seed(1).threads(2);
        let request = Request::new(&game, &Limits::default().nodes(20_000));
        engine.analyse(&request, |_| ()).unwrap();
        assert_eq!(engine.choose(&game, &Limits::infinite()), alone);
    }
}

#[test]
fn a_level_plays_out_the_win_that_it_has_claimed() {
    let mut claims = 0;
    for (number, seed) in (8..14).zip(1..) {
        let mut game = game("h8 a1");
        let levels = [Level::new(number).unwrap(), Level::FiveTuple];
        let mut engines = levels.map(|level| Engine::new(level).seed(seed));
        let mut last_move = usize::MAX;
        while game.outcome().is_none() {
            let choice = engines[game.mover()].choose(&game, &Limits::infinite()).unwrap();
            if let Some(plies) = choice
                .score
                .filter(|score| score.win_chance() > 0.5)
                .and_then(fivefold::Score::forced_in)
            {
                last_move = last_move.min(game.moves().len() + plies as usize);
                claims += 1;
            }
            game.play(choice.point).unwrap();
        }
        assert!(game.moves().len() <= last_move, "level {number}");
    }
    assert!(claims > 10);
}

#[test]
fn strength_picks_a_level_and_100_goes_back_to_the_own() {
    let play = |level, first: &str| {
        let script = format!("{first}\n{}", "START 15\nTURN 7,7\nTURN 1,1\nTURN 13,1\n".repeat(3));
        answers(&["--quiet", "--seed=1", "--level", level], script)
    };
    assert_ne!(play("1", ""), play("10", ""));
    assert_eq!(play("max", "INFO level 10"), play("10", ""));
    assert_eq!(play("max", "INFO STRENGTH 50"), play("10", ""));
    assert_eq!(play("max", "INFO strength 0"), play("1", ""));
    assert_eq!(
        play("10", "INFO strength 0\nINFO strength 5\nINFO strength 100"),
        play("10", "")
    );
    assert!(play("1", "INFO strength 101")[1].ends_with("101 is not from 0 to 100"));
}

#[test]
fn every_level_reads_as_it_prints() {
    for level in Level::LADDER.into_iter().chain([
        Level::Beginner,
        Level::FiveTuple,
        Level::Club,
        Level::Expert,
        Level::Max,
    ]) {
        assert_eq!(level.to_string().to_uppercase().parse(), Ok(level));
    }
    assert_eq!(Level::new(7).unwrap().to_string(), "7");
    assert_eq!(Level::Club.to_string(), "club");
    for text in ["0", "21", "-1", "7.5", "256", ""] {
        assert_eq!(text.parse::<Level>(), Err(Error::BadLevel(text.into())));
    }
    assert!(Level::new(0).is_err() && Level::new(21).is_err());
}

/// `3+` is a win against level 3, `3=` a draw and `3-` a loss.
fn after(games: &str) -> String {
    let result = |game: &str| {
        let (level, sign) = game.split_at(game.len() - 1);
        let result = match sign {
            "+" => GameResult::Win,
            "=" => GameResult::Draw,
            _ => GameResult::Loss,
        };
        (level.parse().unwrap(), result)
    };
    Level::suggested(games.split_whitespace().map(result)).to_string()
}

#[test]
fn wins_lead_up_and_losses_down() {
    for (games, suggested) in [
        ("", "1"),
        ("1- 1- 1- 1-", "1"),
        ("1+", "2"),
        ("1+ 2+ 4+ 7+", "10"),
        ("1+ 2+ 4-", "4"),
        ("1+ 2+ 4- 4+", "5"),
        ("1+ 2+ 4- 4-", "3"),
        ("1+ 2+ 4- 4- 3-", "3"),
        ("1+ 2+ 4- 4= 4-", "4"),
        ("9+ max- max- 1+ 1=", "10"),
        ("9+ 3- 3-", "3"),
        ("12=", "12"),
        ("19+ max+", "20"),
    ] {
        assert_eq!(after(games), suggested, "{games}");
    }
}
