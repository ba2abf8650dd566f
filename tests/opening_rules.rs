//! The opening rules of `fivefold play`, and levels that cannot be learnt by heart.

#![cfg(feature = "tools")]

mod common;

use std::collections::HashSet;
use std::process::Command;

use common::{piped, text};
use fivefold::{Engine, Game, Level, Limits, Rule, Size};

fn play(options: &str, words: &str) -> String {
    let output = piped(
        Command::new(env!("CARGO_BIN_EXE_fivefold"))
            .arg("play")
            .args(options.split(' ')),
        words.replace(' ', "\n"),
    );
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout)
}

#[test]
fn two_people_make_each_choice_and_what_is_not_allowed_is_refused() {
    for (rule, words, lines) in [
        (
            "rif",
            "a1 h8 h9 h7 swap h6 g8 i7 a1 b2 g8",
            "a1 is not in the centre/D8 Shogetsu/White swaps/i7 is the same as g8/keep one of g8 a1/White keeps g8/White to move",
        ),
        (
            "yamaguchi",
            "h8 i9 k8 j8 0 1 stay g7 a1 a1",
            "k8 is not within the central 5x5/1 to 20/Black declares 1/White stays/White keeps a1/White to move",
        ),
        (
            "soosyrv-8",
            "h8 i9 j8 stay g7 9 2 swap a1 a2 a2",
            "White declares 2/Black swaps/fifth move 2 of 2/White to move",
        ),
        (
            "taraguchi-10",
            "h8 swap h9 stay h7 stay e8 swap a1 d8 swap",
            "a1 is not within the central 9x9/White swaps/White to move",
        ),
        (
            "taraguchi-10",
            "h8 stay h9 stay h7 stay e8 10 a1 a2 a3 a4 a5 a6 a7 a8 a9 b1 a9",
            "Black declares 10/White keeps a9/White to move",
        ),
        (
            "swap2",
            "a1 a2 a3 add a4 a5 swap",
            "White adds two stones/Black swaps/White to move",
        ),
        (
            "swap",
            "a1 h8 stay undo",
            "White stays/Taken back/White to say swap or stay",
        ),
        (
            "swap-3",
            "a1 a2 a3 add help swap",
            "White is to say swap or stay/Swap-3: /White swaps/White to move",
        ),
        ("pro", "h8 h9 j8 k8", "j8 is not outside the central 5x5/White to move"),
        (
            "long-pro",
            "h8 h9 k8 l8 swap",
            "k8 is not outside the central 7x7/No opening rule asks",
        ),
    ] {
        let output = play(&format!("--white human --opening {rule}"), words);
        lines
            .split('/')
            .try_fold(&output[..], |rest, line| Some(rest.split_once(line)?.1))
            .unwrap_or_else(|| panic!("{lines}: {output}"));
    }
}

#[test]
fn a_record_keeps_the_swaps_and_the_offers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sgf");
    play(
        &format!("--white human --opening rif --save {}", path.display()),
        "h8 h9 h7 swap h6 g8 a1 g8",
    );
    assert!(
        std::fs::read_to_string(path)
            .unwrap()
            .contains("ON[h8 h9 h7 swap h6 g8 a1 g8]")
    );
}

#[test]
fn a_game_that_was_saved_during_its_opening_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let play = |options: &str, input| {
        text(&common::fivefold(folder.path(), &format!("play --white human {options}"), input).stdout)
    };
    play(
        "--opening soosyrv-8 --save a.sgf",
        "h8\nh9\nh7\nswap\nh6\n2\nstay\ng8\n",
    );
    let output = play("--load a.sgf --save a.sgf", "i7\na1\n");
    assert!(
        output.contains("Black to offer fifth move 2 of 2\ni7 is the same as g8"),
        "{output}"
    );
    assert!(play("--load a.sgf", "").ends_with("White to keep one of g8 a1\nGame unfinished\n"));

    std::fs::write(folder.path().join("old.sgf"), "(;RU[Renju]ON[h8 h9];B[hh];W[hg])").unwrap();
    assert!(play("--load old.sgf", "").contains("name its rule with --opening"));
    assert!(play("--load old.sgf --opening rif", "").contains("Black to place stone 3"));
}

#[test]
fn engines_finish_a_game_under_each_rule() {
    for rule in [
        "swap2",
        "soosyrv-8",
        "taraguchi-10",
        "yamaguchi",
        "rif",
        "swap",
        "swap-3",
        "pro",
        "long-pro",
    ] {
        let output = play(
            &format!("--black club --white five-tuple --seed 1 --opening {rule}"),
            "",
        );
        assert!(output.ends_with(" wins\n") || output.ends_with("Draw\n"), "{output}");
    }
}

#[test]
fn a_lower_level_varies_its_games_but_a_seed_repeats_one() {
    let game = |seed| {
        let (mut engine, mut game) = (
            Engine::new(Level::Club).seed(seed),
            Game::new(Rule::Freestyle, Size::default()),
        );
        (0..8)
            .try_for_each(|_| game.play(engine.choose(&game, &Limits::default().nodes(200))?.point))
            .unwrap();
        game.moves().to_vec()
    };
    assert!((0..12).map(game).collect::<HashSet<_>>().len() >= 9);
    assert_eq!(game(1), game(1));
}
