//! One player's games in a teacher's folder: `analyse --player` and `puzzles --player`.

#![cfg(feature = "tools")]

mod common;

use std::fs;

use common::{fivefold, text};
use serde_json::{Value, json};
use tempfile::TempDir;

/// Black misses an open four at move 9, after White has ignored the three at move 8.
const MOVES: &str = "B[hh];W[gg];B[aa];W[hg];B[gh];W[hj];B[fh];W[ao];B[oa]";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let game = |details: &str| format!("(;{details};{MOVES})");
    for (name, contents) in [
        ("a.sgf", game("RU[freestyle]PB[Anna]PW[Bo]RE[W+R]")),
        (
            "b.sgf",
            game("RU[standard]PB[Bo]PW[АННА]RE[W+R]") + &game("PB[Hanna]PW[Bo]"),
        ),
        ("copy.sgf", game("PB[anna]PW[Bo]")),
        ("damaged.sgf", "(;PB[Anna];B[hh];W[hh];B[aa])".into()),
        ("moves.txt", "h8i9".into()),
    ] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    folder
}

#[test]
fn a_folder_gives_one_summary_and_its_mistakes_give_puzzles() {
    let folder = folder();
    let run = |arguments| fivefold(folder.path(), arguments, "");
    let output = run("analyse . --game --player Anna --json --save anna.html");
    let warnings = text(&output.stderr);
    assert!(output.status.success(), "{warnings}");
    assert!(
        warnings.contains("damaged.sgf") && warnings.contains("Hanna (1)"),
        "{warnings}"
    );
    let summary: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(summary["left_out"], json!({ "others": 1, "nameless": 1, "copies": 1 }));
    assert_eq!(
        [
            &summary["black"]["lost"],
            &summary["white"]["won"],
            &summary["all"]["games"]
        ],
        [1, 1, 2]
    );
    assert_eq!(summary["white"]["mistakes"]["ignored-three"], 1);
    let page = fs::read_to_string(folder.path().join("anna.html")).unwrap();
    assert!(page.contains("<h1>Anna") && page.contains("id=\"game-1-move-9\""));

    let listed = text(&run("puzzles . --player Anna --missed --json --save sheet.html --save .puzzles.sgf").stdout);
    let puzzles: Vec<Value> = listed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for (game, goal, number) in [(0, "win", 9), (1, "defend", 8)] {
        let mistakes = summary["games"][game]["mistakes"].as_array().unwrap();
        let mistake = mistakes.iter().find(|one| one["number"] == number).unwrap();
        let puzzle = puzzles.iter().find(|one| one["missed_by"] == mistake["move"]).unwrap();
        assert_eq!([&puzzle["goal"], &puzzle["length"]], [&json!(goal), &json!(2)]);
        assert!(puzzle["first_moves"][1].is_string(), "{puzzle}");
    }
    assert_eq!(text(&run("puzzles .puzzles.sgf --json").stdout), listed);
    let sheet = fs::read_to_string(folder.path().join("sheet.html")).unwrap();
    for words in [
        "Puzzles for Anna",
        "White to defend against a win by fours in 2 moves",
        "Also right",
    ] {
        assert!(sheet.contains(words), "{words}");
    }
}

#[test]
fn a_summary_is_refused_with_the_cause() {
    let folder = folder();
    for (arguments, cause) in [
        (
            "analyse . --game --player Cy",
            "no game of 'Cy': the players are Bo (4)",
        ),
        (
            "analyse moves.txt --game --player Cy",
            "none of the games names its players",
        ),
        ("analyse . --game --player Anna --save anna.sgf", ".html"),
        ("analyse . --game --save anna.html", "--player"),
    ] {
        let output = fivefold(folder.path(), arguments, "");
        assert!(
            !output.status.success() && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}
