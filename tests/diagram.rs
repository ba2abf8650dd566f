//! `fivefold diagram`, and the review as a page.

#![cfg(feature = "tools")]

mod common;

use std::fs;

use common::{fivefold, text};
use tempfile::TempDir;

const GAME: &str = "(;RU[renju];B[ao](;W[bo];B[co];W[do])(;W[do]TR[ao]LB[bo:A]C[<b>Far](;B[eo])(;B[co];W[bo])))";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.sgf"), GAME).unwrap();
    folder
}

#[test]
fn any_move_or_variation_is_drawn_with_its_numbers_and_signs() {
    let folder = folder();
    for (options, row) in [
        ("game.sgf", " 1 X  O  X (O) ."),
        ("game.sgf --bare --move 2", " 1 X  O  .  .  ."),
        ("game.sgf --numbers", " 1 1  2  3  4  ."),
        ("game.sgf --from 3", " 1 X  O  3  4  ."),
        ("game.sgf --move 1 --variation 2", " 1 X  .  .  1  2"),
        ("game.sgf --move 1 --variation 2.2 --no-numbers", " 1 X (O) X  O  ."),
        (
            "game.sgf --move 0 --variation 2 --length 2 --from 2",
            " 1/X\\ A  .  2  .",
        ),
        (
            "a1/b1/black --line e1 --mark a1b1=square --label c1=Z",
            " 1[X][O] Z  .  1",
        ),
    ] {
        let output = fivefold(folder.path(), &format!("diagram {options} --crop a1:e1"), "");
        assert_eq!(
            text(&output.stdout).lines().nth(1).map(str::trim_end),
            Some(row),
            "{options}"
        );
    }
}

#[test]
fn mistakes_are_named_and_no_file_is_replaced() {
    let folder = folder();
    let run = |options| fivefold(folder.path(), &format!("diagram game.sgf {options}"), "");
    assert!(run("--move 1 --line d1 --comment --save a.svg").status.success());
    assert!(
        fs::read_to_string(folder.path().join("a.svg"))
            .unwrap()
            .contains("&lt;b&gt;Far")
    );
    for (options, cause) in [
        ("--save a.svg", "exists"),
        ("--save a.png", ".svg or .txt"),
        ("--variation 2", "--move says where"),
        ("--move 1 --variation 3", "that fork has 2"),
        ("--line a1", "a1 is occupied"),
        ("--label t1=A", "t1 is off the board"),
    ] {
        assert!(text(&run(options).stderr).contains(cause), "{options}");
    }
}

#[test]
fn a_review_is_one_page_in_which_text_stays_text() {
    let folder = folder();
    let game = "(;PB[<script>]EV[a&b];B[hh];W[aa]C[</p><img>];B[ih];W[ac];B[jh];W[ae];B[cm])";
    fs::write(folder.path().join("b.sgf"), game).unwrap();
    let output = fivefold(folder.path(), "analyse b.sgf --game --nodes 1000 --save b.html", "");
    assert!(output.status.success(), "{output:?}");
    let html = fs::read_to_string(folder.path().join("b.html")).unwrap();
    for part in [
        "&lt;script&gt; – ?",
        "a&amp;b",
        "&lt;/p&gt;&lt;img&gt;",
        "id=\"move-7\"",
        "a forced win",
    ] {
        assert!(html.contains(part), "{part}");
    }
    assert!(!html.contains("<script") && !html.contains("<img"));
    assert!(text(&fivefold(folder.path(), "analyse h8 --save c.html", "").stderr).contains("add --game"));
}
