//! Preparing, proving, auditing and merging, through the program.

#![cfg(feature = "tools")]

mod common;

use std::fs;
use std::path::Path;

use common::{fivefold, text};
use serde_json::Value;

fn run(folder: &Path, arguments: &str) -> String {
    let output = fivefold(folder, arguments, "");
    assert!(output.status.success(), "{arguments}: {}", text(&output.stderr));
    text(&output.stdout) + &text(&output.stderr)
}

fn json(folder: &Path, arguments: &str) -> Value {
    serde_json::from_slice(&fivefold(folder, &format!("{arguments} --json"), "").stdout).unwrap()
}

#[test]
fn lines_that_are_handed_out_merge_into_a_proof_that_a_library_carries_too() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let prove = "deepen h8a1i7o15i8 --prove --threads 1 --database";
    assert_eq!(json(folder, &format!("{prove} main.db --nodes 1"))["result"], "unknown");
    let lines = run(folder, &format!("{prove} main.db --nodes 3000 --open 3"));
    assert_eq!(lines.lines().count(), 3, "{lines}");
    fs::create_dir(folder.join("parts")).unwrap();
    for line in lines.lines() {
        let part = json(folder, &format!("deepen {line} --prove --database parts/{line}.db"));
        assert_eq!(part["result"], "win");
    }
    run(folder, "convert main.db parts all.db");
    let whole = json(folder, &format!("{prove} all.db"));
    assert_eq!(whole["result"], "loss");
    let again = json(folder, &format!("{prove} all.db"));
    assert_eq!((&again["nodes"], &again["positions"]), (&0.into(), &whole["positions"]));
    assert!(run(folder, "verify all.db --from h8a1i7o15i8 --nodes 1").contains("Black wins after"));
    run(folder, "convert all.db all.lib --from h8o1g7a15g8");
    run(folder, "verify all.lib --from h8a1i7o15i8 --rule freestyle");
}

#[test]
fn a_library_that_overlooks_a_defence_has_a_hole() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "convert h8i9a1 claim.lib");
    let output = fivefold(folder.path(), "verify claim.lib --from h8i9 --nodes 1", "");
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stdout).contains("h8i9a1j8: no win is stored"));
}

#[test]
fn its_lines_are_read_from_stdin() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let lines = "# rule renju, size 17\nh8h9i9j10\nh8h9i9g7\n";
    let output = fivefold(folder, "deepen - --database b.db --nodes 100 --json", lines);
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        [&answer["position"], &answer["rule"], &answer["size"][0]],
        [&Value::from("h8h9i9"), &"renju".into(), &17.into()]
    );
    assert!(
        !fivefold(folder, "deepen - --database c.db --nodes 100", "")
            .status
            .success()
    );
    assert!(!folder.join("c.db").exists());
}

#[test]
fn a_record_that_does_not_fit_in_the_memory_is_refused_before_it_is_taken_in() {
    let folder = tempfile::tempdir().unwrap();
    let sgf = format!("(;SZ[15];B[hh]{})", "(;W[aa];B[ab])".repeat(50_000));
    fs::write(folder.path().join("a.sgf"), sgf).unwrap();
    let output = fivefold(folder.path(), "deepen a.sgf --database a.db --memory-mb 64", "");
    assert!(
        text(&output.stderr).contains("--memory-mb 64 is too small"),
        "{output:?}"
    );
    assert!(!folder.path().join("a.db").exists());
}

#[test]
fn the_solver_and_the_prover_both_win_by_leaving_black_only_forbidden_points() {
    let folder = tempfile::tempdir().unwrap();
    // After White's g7 only d1 is left, which makes six in a row.
    let position =
        "a1b1c1e1f1c2d2g2a3b3e3f3c4d4g4a5b5e5f5c6d6g6a7e7/g1a2b2e2f2c3d3g3a4b4e4f4c5d5g5a6b6e6f6b7c7d7f7/white";
    let options = format!("{position} --rule renju --size 7");
    let solved = json(folder.path(), &format!("solve {options} --proof a.json"));
    let proved = json(folder.path(), &format!("deepen {options} --prove --database a.db"));
    assert_eq!([&solved["result"], &proved["result"]], ["win", "win"]);
    run(folder.path(), "verify a.json");
    run(folder.path(), &format!("verify a.db --plain --from {options}"));
}

#[test]
fn a_preparation_searches_every_line_of_a_record_and_goes_on_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("a.sgf"),
        "(;SZ[15]RU[renju];B[hh];W[hg](;B[hj]C[Mine];W[if])(;B[aa]))",
    )
    .unwrap();
    let prepare = "deepen a.sgf --database a.db --threads 1 --search-nodes 1000 --nodes 30000";
    let first = json(folder, prepare);
    assert_eq!(
        (&first["position"], &first["result"]),
        (&"h8h9".into(), &"unknown".into())
    );
    let moves = first["moves"].as_array().unwrap();
    assert_eq!(moves.last().unwrap()["move"], "a15");
    assert!(first["score"].is_i64() && moves[0]["score"].is_i64());
    assert!(json(folder, prepare)["positions"].as_u64() > first["positions"].as_u64().map(|count| count + 10));
    run(folder, "convert a.db b.sgf --from h8h9h6i10");
    let branch = fs::read_to_string(folder.join("b.sgf")).unwrap();
    assert!(
        branch.contains("B[hj]") && branch.contains("C[Mine]") && branch.contains("W[if]"),
        "{branch}"
    );
}

#[test]
fn a_merge_keeps_the_comments_and_tells_of_conflicts() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("a.sgf"),
        "(;SZ[15];B[hh]C[One]LB[ig:W9];W[ig];B[ii];W[aa]C[Deep])",
    )
    .unwrap();
    fs::write(folder.join("b.sgf"), "(;SZ[15];B[hh]C[Two]LB[gg:L];W[gg])").unwrap();
    run(folder, "convert a.sgf a.lib");
    run(folder, "convert b.sgf b.lib");
    for output in ["c.lib", "c.db", "c.sgf"] {
        assert!(run(folder, &format!("convert a.lib b.lib {output}")).contains("conflict"));
        run(folder, &format!("convert {output} d.sgf --force --from i7i9h8"));
        let branch = fs::read_to_string(folder.join("d.sgf")).unwrap();
        assert!(branch.contains("W[aa]C[Deep]"), "{branch}");
        run(folder, &format!("convert {output} d.sgf --force"));
        assert!(fs::read_to_string(folder.join("d.sgf")).unwrap().contains("One\nTwo"));
    }
    assert!(text(&fivefold(folder, "convert a.lib b.lib e.psq", "").stderr).contains("holds one game"));
    assert!(text(&fivefold(folder, "convert a.lib e.lib --from h8h9", "").stderr).contains("no input has"));
}

#[test]
fn the_proof_of_solve_passes_the_audit_as_a_record_and_in_a_database() {
    let folder = tempfile::tempdir().unwrap();
    let position = "h8a1i8a15h9o1";
    run(
        folder.path(),
        &format!("solve {position} --nodes 500000 --save a.sgf --database a.db"),
    );
    for file in ["a.sgf", "a.db"] {
        run(folder.path(), &format!("verify {file} --from {position}"));
    }
    run(folder.path(), &format!("verify a.db --plain --from {position}"));
}

#[test]
fn analysis_leaves_twins_out_and_advises_on_fifth_moves() {
    let folder = tempfile::tempdir().unwrap();
    let column = |line: &Value| line["move"].as_str().unwrap().chars().next().unwrap();
    let report = json(folder.path(), "analyse h8h9 --lines 8 --distinct --nodes 5000");
    assert!(
        report["lines"]
            .as_array()
            .unwrap()
            .iter()
            .all(|line| column(line) <= 'h')
    );
    for (rule, count) in [("soosyrv-8", 8), ("taraguchi-10", 10)] {
        let report = json(
            folder.path(),
            &format!("analyse h8h9h7h6 --opening {rule} --nodes 5000"),
        );
        let lines = report["lines"].as_array().unwrap();
        let playable = lines.iter().filter(|line| line["win_chance"].as_f64() >= Some(0.45));
        assert_eq!(
            (lines.len(), &report["opening"]["playable"]),
            (count, &playable.count().into())
        );
        let alike = lines
            .iter()
            .filter(|line| ["g8", "i8", "g7", "i7"].contains(&line["move"].as_str().unwrap()));
        assert!(alike.count() <= 1);
    }
}

#[test]
fn an_opening_is_prepared_under_its_rule_and_the_next_run_starts_from_what_is_stored() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let prepare = "deepen h8h9h6 --opening soosyrv-8 --database prep.db --threads 1";
    let first = json(folder, &format!("{prepare} --nodes 60000 --save table.html"));
    let table = first["opening"]["table"].as_array().unwrap();
    let tasks: Vec<_> = first["opening"]["plan"]
        .as_array()
        .unwrap()
        .iter()
        .map(|turn| &turn["task"])
        .collect();
    assert_eq!(tasks, ["choose", "place", "declare", "choose", "offer", "keep"]);
    assert!(table.len() >= 4 && first["opening"]["settled"] == false, "{first}");
    let page = fs::read_to_string(folder.join("table.html")).unwrap();
    assert_eq!(page.matches("<figure>").count(), table.len());

    let fourth = table[0]["fourth"].as_str().unwrap();
    let advise = format!("analyse h8h9h6{fourth} --opening soosyrv-8 --database prep.db --nodes 1");
    let best = &json(folder, &advise)["opening"]["table"][0]["fifths"][0];
    assert_eq!(
        (&best["score"], &best["nodes"]),
        (&table[0]["fifths"][0]["score"], &Value::Null)
    );
    let text = run(folder, &format!("{prepare} --nodes 1"));
    assert!(text.contains("D11 Zuisei") && text.contains("still moving"), "{text}");
    assert!(text.lines().any(|line| line.starts_with(fourth)), "{text}");
}
