//! The engine's book, its pondering and its settings file.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use common::{Dialogue, ENGINE, answers, piped, text};

/// Nobody would find these moves by a search.
const BOOK: &str = "(;RU[standard];B[hh];W[ig];B[jg];W[bb]LB[cm:50%])(;RU[standard];B[bn];W[cl]LB[em:!])";
const THREE_STONES: &str = "START 15\nINFO rule 1\nINFO max_node 300\nBOARD\n7,7,2\n8,8,1\n9,8,2\nDONE\n";

/// The engine under another name in a folder of its own, with these settings beside it.
fn installed(settings: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = folder.path().join("pbrain-mine64.exe");
    fs::hard_link(ENGINE, &program).unwrap();
    fs::write(folder.path().join("pbrain-mine64.ini"), settings).unwrap();
    fs::write(folder.path().join("my book.sgf"), BOOK).unwrap();
    (folder, program)
}

fn said(program: &Path, arguments: &[&str], script: &str) -> String {
    let output = piped(Command::new(program).args(arguments), script);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    text(&output.stdout)
}

#[test]
fn it_plays_from_a_book_under_its_rule_and_leaves_the_folder_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.sgf");
    fs::write(&path, BOOK).unwrap();
    let book = ["--book", path.to_str().unwrap()];
    assert_eq!(answers(&book, THREE_STONES), ["OK", "MESSAGE book move b14", "1,13"]);
    let freestyle = THREE_STONES.replace("rule 1", "rule 0");
    let lines = answers(&book, freestyle.clone());
    assert!(lines[1].starts_with("MESSAGE the book is of standard 15x15, and not of freestyle"));
    assert_ne!(lines.last().unwrap(), "1,13");
    assert_eq!(
        answers(&[book[0], book[1], "--book-rule", "freestyle"], freestyle)[2],
        "1,13"
    );

    let offer = answers(&book, "START 15\nINFO rule 1\nSWAP2BOARD\nDONE\n")
        .pop()
        .unwrap();
    assert!(
        ["1,1 ", "1,13 ", "13,1 ", "13,13 "]
            .iter()
            .any(|first| offer.starts_with(first)),
        "{offer}"
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), BOOK);
    assert!(
        !piped(Command::new(ENGINE).args(["--book", "missing.db"]), "")
            .status
            .success()
    );
}

#[test]
fn the_settings_beside_the_program_count_unless_an_argument_says_otherwise() {
    let settings = "\u{feff}; Mine\r\n[engine]\r\nBook = \"my book.sgf\" # beside it\r\nquiet=on\r\nseed =\r\n\
        author = Zoë \"Z\" Li ; me\r\ncountry = Czechia\r\n";
    let (_folder, program) = installed(settings.as_bytes());
    assert_eq!(said(&program, &[], THREE_STONES), "OK\n1,13\n");
    assert!(said(&program, &[], "ABOUT\n").ends_with("author=\"Zoë 'Z' Li\", country=\"Czechia\"\n"));
    assert!(said(&program, &["--author", "Bo"], "ABOUT\n").contains("author=\"Bo\""));
}

#[test]
fn bad_settings_are_named_before_the_first_move_and_the_good_ones_count() {
    let settings = b"threads = many\nname = x\nponder = flase\nlevel 3\nauthor = Zo\xeb\n\
        weights = none.bin\ndatabase = my book.sgf\nbook = my book.sgf\n";
    let (folder, program) = installed(settings);
    let output = said(&program, &[], THREE_STONES);
    let lines: Vec<_> = output.lines().collect();
    for (number, line) in (1..).zip(&lines[1..6]) {
        assert!(
            line.starts_with(&format!("MESSAGE ignored line {number} of pbrain-mine64.ini: ")),
            "{output}"
        );
    }
    assert!(
        lines[6].contains("setting weights") && lines[7].contains("setting database"),
        "{output}"
    );
    assert_eq!((lines[0], lines[9], output.contains('=')), ("OK", "1,13", false));

    fs::remove_file(folder.path().join("my book.sgf")).unwrap();
    assert!(said(&program, &[], THREE_STONES).contains("MESSAGE ignored the setting book: cannot read"));
}

/// Pondering has no limit, so each of these would wait for ever if it went on.
#[test]
fn pondering_gives_way_to_every_command_and_ends_at_end() {
    let mut engine = Dialogue::start(Command::new(ENGINE).args(["--ponder", "--quiet"]));
    engine.send("INFO max_node 300");
    for command in ["START 15", "TURN 0,0", "ABOUT", "TURN 14,14", "RESULT"] {
        engine.send(command);
        assert!(engine.receive().is_some_and(|line| !line.starts_with("ERROR")));
        std::thread::sleep(std::time::Duration::from_millis(30));
    }
    engine.send("END");
    assert_eq!(engine.receive(), None);
}
