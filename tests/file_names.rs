//! No file's name can steer the terminal.

#![cfg(all(feature = "tools", unix))]

mod common;

use std::fs;

use common::{fivefold, text};

/// It sets a terminal's title, and clears its screen.
const NAME: &str = "x\x1b]0;title\x07\u{9b}2J";
const WIN: &str = "h8a1i8a3j8a5";

#[test]
fn a_name_is_printed_without_its_control_characters() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join(format!("{NAME}.sgf")),
        "(;PB[Anna]C[A note];B[hh];W[hg])",
    )
    .unwrap();
    fs::write(folder.path().join(format!("{NAME}-bad.sgf")), "(;B[hh];B[").unwrap();
    let proof = format!("solve {WIN} --proof @.json --save @-solved.pos");
    let proving = format!("deepen {WIN} --prove --threads 1 --database @.db");
    let verifying = format!("verify @.db --from {WIN} --threads 1");
    for arguments in [
        "analyse @.sgf --nodes 10 --save @-new.pos",
        "analyse @-bad.sgf",
        "completions bash @.sgf",
        "convert @.sgf @.db @-merged.lib",
        "diagram @.sgf --save @.svg",
        "explore @.sgf @-bad.sgf --save @-found.txt",
        "puzzles @.sgf @-bad.sgf --threads 1",
        "play --white human --load @.sgf --save @-played.pos",
        "match @ @",
        &proof,
        "verify @.json",
        &proving,
        &verifying,
    ] {
        let output = fivefold(folder.path(), &arguments.replace('@', NAME), "a1\n");
        let printed = text(&output.stdout) + &text(&output.stderr);
        let has_controls = printed.contains(|letter: char| letter.is_control() && letter != '\n');
        assert!(!has_controls, "{arguments}: {printed:?}");
    }
}
