//! `fivefold puzzles`.

#![cfg(feature = "tools")]

mod common;

use std::fs;

use common::{after_each, fivefold, text};
use tempfile::TempDir;

/// Black misses i8, and the second game is the first one mirrored.
const GAMES: &str = "f8e8g8b13h8c13i6m2i7m3a1m4o15d13e13\nj8k8i8n13h8m13g6c2g7c3o1c4a15l13k13\n";

fn folder_with_puzzles() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("games.txt"), GAMES).unwrap();
    let output = fivefold(folder.path(), "puzzles games.txt gone.sgf --save puzzles.sgf", "");
    let news = text(&output.stderr);
    assert!(output.status.success() && news.contains("gone.sgf"), "{news}");
    assert!(news.contains("1 puzzle from 2 games, 1 of them missed"), "{news}");
    folder
}

#[test]
fn saved_puzzles_open_elsewhere_and_make_a_sheet() {
    let folder = folder_with_puzzles();
    let run = |arguments| fivefold(folder.path(), arguments, "");
    assert!(text(&run("solve puzzles.sgf --move 0 --all").stdout).contains("winning: i8\n"));
    let listed: serde_json::Value =
        serde_json::from_slice(&run("puzzles puzzles.sgf --json --save a.html").stdout).unwrap();
    assert_eq!(
        (&listed["solution"][0], &listed["missed_by"]),
        (&"i8".into(), &"e13".into())
    );
    assert!(
        fs::read_to_string(folder.path().join("a.html"))
            .unwrap()
            .contains("Missed in the game")
    );
    assert!(text(&run("puzzles puzzles.sgf --save puzzles.sgf").stderr).contains("exists"));
    assert!(text(&run("puzzles puzzles.sgf --by threats").stderr).contains("no such puzzles"));
}

#[test]
fn self_play_gives_the_same_puzzles_on_any_number_of_threads() {
    let run = |threads| {
        let arguments = format!("puzzles --self-play --size 11 --seed 2 --count 1 --json --threads {threads}");
        text(&fivefold(".".as_ref(), &arguments, "").stdout)
    };
    let alone = run(1);
    assert_eq!((alone.lines().count(), &alone), (1, &run(2)));
}

#[test]
fn puzzles_are_failed_and_solved_line_by_line() {
    let folder = folder_with_puzzles();
    let arguments = "puzzles f8g8h8i8/e8/black puzzles.sgf --solve";
    let output = text(&fivefold(folder.path(), arguments, "j8\nj8\nh8\ni8\nanswer\n").stdout);
    let expected = [
        "Solved!",
        "Puzzle 2 of 2",
        "Wrong: after j8",
        "h8 is occupied",
        "Right: i8 wins",
        "The win: ",
    ];
    let rest = after_each(&output, &expected);
    assert!(rest.ends_with("Solved 1, with a hint 0, failed 1.\n"));
}

#[cfg(unix)]
#[test]
fn puzzles_are_failed_and_solved_on_a_full_screen() {
    let folder = folder_with_puzzles();
    let mut terminal = common::terminal::Terminal::spawn_in(folder.path(), "puzzles", "puzzles.sgf --solve");
    terminal.press("", "Black to win by fours");
    terminal.press("j8 ", "Wrong: after j8");
    terminal.press(" i8 ", "defends at j8");
    terminal.press("answer ", "missed");
    terminal.press("", "failed 1");
    terminal.leave("\r");
}

#[test]
fn a_files_losing_line_is_neither_a_hint_nor_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let sgf = "(;RU[freestyle]AB[fh][gh][hh]AW[ck][dk][ek](;B[ao];W[fk])(;B[ih];W[jh];B[eh]))";
    fs::write(folder.path().join("a.sgf"), sgf).unwrap();
    let output = text(&fivefold(folder.path(), "puzzles a.sgf --solve", "hint\nanswer\n").stdout);
    assert!(
        output.contains("Try i8.\n") && output.contains("The win: i8 j8 e8.\n"),
        "{output}"
    );
    let listed = text(&fivefold(folder.path(), "puzzles a.sgf --json", "").stdout);
    assert!(
        listed.contains(r#""solution":["i8","j8","e8"]"#) && listed.contains(r#""proved":true"#),
        "{listed}"
    );
}
