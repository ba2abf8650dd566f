//! `fivefold drill`, through a pipe and on a terminal.

#![cfg(feature = "tools")]

mod common;

use std::fs;

use common::{after_each, fivefold, text};

const LIBRARY: &str = "(;B[hh];W[ig]C[Stay \u{1b}[2Jclose.];B[jg](;W[gi];B[kh])(;W[ih];B[ii]C[Even]))";

fn folder_with(name: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("lines.sgf"), LIBRARY).unwrap();
    let arguments = format!("convert lines.sgf {name} --rule renju");
    assert!(fivefold(folder.path(), &arguments, "").status.success());
    folder
}

#[test]
fn a_library_and_a_database_are_drilled_and_the_progress_is_kept_beside_them() {
    let folder = folder_with("mine.lib");
    let run = |arguments: &str, input| text(&fivefold(folder.path(), &format!("drill {arguments}"), input).stdout);
    let before = fs::read(folder.path().join("mine.lib")).unwrap();
    let output = run("mine.lib --as black", "h8\nh8\nwhat\nc3\nj9\nk8\n");
    let expected = [
        "Right: h8. White plays i9.",
        "h8 is occupied",
        "'what' is neither",
        "c3 leaves the book. Play j9.\ni9: Stay  [2Jclose.",
        "The line is done.",
        "h8 i9 j9 i8",
    ];
    let rest = after_each(&output, &expected);
    assert!(
        rest.ends_with("Right 2, missed 1. Positions: 1 due, 1 new, 2 known.\n"),
        "{rest}"
    );
    assert!(run("mine.lib", "").ends_with("1 due, 1 new, 2 known.\n"));
    assert!(run("mine.lib --as white", "").ends_with("0 due, 2 new, 0 known.\n"));
    assert_eq!(fs::read(folder.path().join("mine.lib")).unwrap(), before);

    assert!(fivefold(folder.path(), "convert mine.lib mine.db", "").status.success());
    assert!(run("mine.db --progress mine.lib.drill", "").ends_with("1 due, 1 new, 2 known.\n"));
}

#[test]
fn damaged_progress_is_refused_and_left_as_it_is() {
    let folder = folder_with("mine.lib");
    let path = folder.path().join("mine.lib.drill");
    fs::write(&path, r#"{"format":"fivefold-drill","version":1,"cards":{"#).unwrap();
    let output = fivefold(folder.path(), "drill mine.lib", "h8\n");
    assert!(!output.status.success() && text(&output.stderr).contains("damaged"));
    assert!(fs::read_to_string(&path).unwrap().ends_with('{'));
}

#[cfg(unix)]
#[test]
fn a_line_is_missed_and_finished_on_a_full_screen() {
    let folder = folder_with("mine.lib");
    let mut terminal = common::terminal::Terminal::spawn_in(folder.path(), "drill", "mine.lib");
    terminal.press("", "Your move.");
    terminal.press(" ", "Right: h8.");
    terminal.press("c3 ", "close.");
    terminal.press("j9 k8 ", "The line is done.");
    terminal.press(" i7 ", "i7: Even");
    terminal.leave("quit\r");
    assert!(
        fs::read_to_string(folder.path().join("mine.lib.drill"))
            .unwrap()
            .contains(r#""missed": true"#)
    );
}
