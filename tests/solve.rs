//! `fivefold solve` and `fivefold verify`.

#![cfg(feature = "tools")]

mod common;

use std::process::{Command, Output};

use common::{piped, text};
use serde_json::{Value, json};

/// Black makes two threes on h8.
const THREES: &str = "f8g8h6h7/a1o1a15o15/black";

fn fivefold(arguments: &str, input: &str) -> Output {
    piped(
        Command::new(env!("CARGO_BIN_EXE_fivefold")).args(arguments.split(' ')),
        input,
    )
}

fn solve(arguments: &str) -> Value {
    let output = fivefold(&format!("solve --json --nodes 300000 {arguments}"), "");
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_answer_depends_on_the_kind_of_win_and_on_the_limit() {
    let answer = solve(&format!("{THREES} --shortest --threads 2"));
    assert_eq!(
        [
            &answer["result"],
            &answer["move"],
            &answer["length"],
            &answer["shortest"]
        ],
        [&json!("win"), &json!("h8"), &json!(5), &json!(true)]
    );
    assert_eq!(solve(&format!("{THREES} --by fours"))["result"], "none");
    let refuted = solve("h8g8i8a1j8a5 --by fours");
    assert!(refuted["result"] == "none" && refuted["nodes"] != 0, "{refuted}");
    assert_eq!(solve("h8a1 --by threats")["result"], "none");
    assert_eq!(solve("h8")["result"], "unknown");
}

#[test]
fn white_wins_by_a_four_whose_block_is_forbidden() {
    let trap = "f8g8h6h7d12/e11f10g9/white --by fours";
    assert_eq!(solve(&format!("{trap} --rule renju"))["move"], "i7");
    assert_eq!(solve(trap)["result"], "none");
}

#[test]
fn it_lists_every_winning_move_and_every_defence() {
    assert_eq!(
        solve("f8g8h8/a1/black --all --by fours")["winning"],
        json!(["e8", "i8"])
    );
    let answer = solve("f8g8h8/a1/white --defences --by fours");
    assert_eq!(
        [&answer["defending"], &answer["undecided"]],
        [&json!(["e8", "i8"]), &json!([])]
    );
}

#[test]
fn each_line_of_stdin_gets_one_line() {
    let output = fivefold("solve - --by fours", "f8g8h8i8/e8/black\nh8\nh8/h8/black\nh8//red\n");
    let lines = [
        "win j8",
        "none",
        "error: line 3: in the set-up: h8 is occupied",
        "error: line 4: a set-up such as h8i8/g7/white ends with black or white",
    ];
    assert_eq!(
        (text(&output.stdout).lines().collect::<Vec<_>>(), output.status.code()),
        (lines.to_vec(), Some(1))
    );
}

#[test]
fn the_worked_puzzle_of_the_manual_comes_out_as_printed() {
    let example = include_str!("../docs/solver.md")
        .split("```")
        .nth(1)
        .unwrap()
        .replace('\r', "");
    let (command, page) = example
        .trim_start_matches("text\n$ fivefold ")
        .split_once('\n')
        .unwrap();
    let printed = text(&fivefold(command, "").stdout);
    let without_effort = |page: &str| {
        page.lines()
            .filter(|line| !line.ends_with(" ms"))
            .map(|line| line.trim_end().to_owned())
            .collect::<Vec<_>>()
    };
    assert_eq!(without_effort(&printed), without_effort(page));
}

#[test]
fn the_proof_of_another_position_is_replaced_only_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let solve = |words: &str| common::fivefold(folder.path(), &format!("solve {words} --proof a.json"), "");
    let read = || std::fs::read(folder.path().join("a.json")).unwrap();
    assert!(solve(THREES).status.success() && solve(THREES).status.success());
    let first = read();
    assert!(text(&solve("h8h3i8i3j8j3").stderr).contains("the proof of another position"));
    assert_eq!(read(), first);
    assert!(solve("h8h3i8i3j8j3 --force").status.success());
    assert_ne!(read(), first);
}

#[test]
fn a_written_proof_holds_and_a_bad_one_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("proof.json");
    let verify = || {
        piped(
            Command::new(env!("CARGO_BIN_EXE_fivefold")).arg("verify").arg(&path),
            "",
        )
    };
    let write = || {
        piped(
            Command::new(env!("CARGO_BIN_EXE_fivefold"))
                .args(["solve", THREES, "--shortest", "--proof"])
                .arg(&path),
            "",
        )
    };
    write();
    assert!(text(&verify().stdout).ends_with("Black wins, starting with h8\n"));
    let proof: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
    for (key, value, cause) in [
        (
            "nodes",
            json!([{ "move": "h8", "otherwise": ["e8"] }]),
            "after h8 d8 e8 i8: the proof has no way on",
        ),
        ("nodes", json!([{ "move": "h8" }]), ": the proof has no way on"),
        (
            "nodes",
            json!([{ "move": "h8", "replies": { "e8": 1 } }, { "move": "h5", "replies": { "a2": 0 } }]),
            "circular",
        ),
        ("nodes", json!([{ "move": "h8", "replies": { "e8": 7 } }]), "no node 7"),
        ("nodes", json!([{ "move": "p8" }]), "in node 0: p8 is off the board"),
        ("nodes", json!([]), "no nodes"),
        ("rule", json!("renju"), "after no move: h8 is not legal"),
        (
            "white",
            json!(["a1", "a2", "a3", "a4"]),
            "after h8: the defender makes five",
        ),
        (
            "white",
            json!(["a1", "a2", "a3", "a4", "a5"]),
            "a five on the board already",
        ),
        ("version", json!(2), "format version 2"),
        ("size", json!("big"), "line 1"),
    ] {
        let mut damaged = proof.clone();
        damaged[key] = value;
        std::fs::write(&path, damaged.to_string()).unwrap();
        let output = verify();
        assert!(
            output.status.code() == Some(1) && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
    assert!(text(&write().stderr).contains("is not a proof, so it is not replaced"));
}
