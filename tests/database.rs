//! The database, as the engine and `fivefold analyse` keep it.

#![cfg(feature = "tools")]

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use common::{Dialogue, ENGINE, fivefold, piped, text, wait_until};
use fivefold::database::Position;
use fivefold::files::DatabaseFile;
use fivefold::records::ReadOptions;
use fivefold::{Rule, Size};

fn engine(folder: &Path, arguments: &[&str], script: &str) -> String {
    text(
        &piped(
            Command::new(ENGINE).current_dir(folder).args(arguments),
            script.replace('/', "\n"),
        )
        .stdout,
    )
}

#[test]
fn a_proof_that_one_program_stores_another_plays_without_a_search() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        fivefold(
            folder.path(),
            "analyse f8a1g8o1h6a15h7o15 --nodes 5000 --database a.db",
            ""
        )
        .status
        .success()
    );
    let script = "START 15/BOARD/5,7,1/0,0,2/6,7,1/14,0,2/7,5,1/0,14,2/7,6,1/14,14,2/DONE";
    let answer = engine(folder.path(), &["--database", "a.db"], script);
    assert!(answer.contains("ev +M5 n 0 "), "{answer}");
    engine(folder.path(), &[], script);
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

#[test]
fn yixin_board_finds_its_notes_again_after_closing() {
    let folder = tempfile::tempdir().unwrap();
    let session = |script: &str| {
        engine(
            folder.path(),
            &[],
            &format!("yxshowinfo/start 15/info rule 2/info usedatabase 1/{script}/end"),
        )
    };
    session(
        "yxedittextdatabase \"say \\\"End\\\"/End\"7,7/6,8/done/yxeditlabeldatabase 2,12 far/7,7/6,8/done/yxedittvddatabase 1 87 -29990 12/7,7/6,8/5,9/done/yxdbsplit/part.db",
    );
    let query = "yxquerydatabaseallt/7,7/8,8/done";
    let notes = "REFRESH\nMESSAGE DATABASE 9 9 7811377 -29990 12 3 0\nMESSAGE DATABASE 12 12 -1 0 0 0 0 far\n\
                 MESSAGE DATABASE DONE\nMESSAGE DATABASE TEXT \"say \\\"End\\\"\nEnd\"\n";
    let delete = "yxdeletedatabaseall/7,7/6,8/done";
    assert!(session(&format!("info database_readonly 1/{delete}/{query}")).ends_with(notes));
    assert!(session(delete).contains("Deleted 2 records"));
    assert!(session(query).contains("REFRESH\nMESSAGE DATABASE DONE"));
    assert!(
        session(&format!(
            "yxdbmerge/part.db/yxdbtotxtall/all.csv/yxdbtolib/all.lib/{query}"
        ))
        .contains(notes)
    );
    assert!(
        fs::read_to_string(folder.path().join("all.csv"))
            .unwrap()
            .contains("\n1,r-15-15-c3h8-g7-w,,0,0,none,\"\"\n")
    );
    assert!(
        session("yxsetdatabase/other.db/yxlibtodb/all.lib/yxquerydatabaseone/7,7/6,8/5,9/done")
            .contains("ONE 119 -29990 0 3 w11")
    );
}

#[test]
fn the_database_is_saved_when_nobody_listens_any_more() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(ENGINE);
    command
        .current_dir(&folder)
        .args(["--database", "a.db"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"START 15\nINFO max_node 300\nTURN 7,7\n").unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    input.write_all(b"ABOUT\n").unwrap();
    assert!(child.wait().unwrap().success() && folder.path().join("a.db").exists());
}

#[test]
fn a_banned_move_is_not_played_even_if_all_others_lose() {
    let folder = tempfile::tempdir().unwrap();
    let moves = "0,0/7,7/0,1/9,7/0,2/11,11/0,3";
    let board = "BOARD/0,0,2/7,7,1/0,1,2/9,7,1/0,2,2/11,11,1/0,3,2/DONE";
    let script = format!("START 15/INFO max_node 300/yxedittvddatabase 7 88 0 0/{moves}/0,4/done/{board}");
    let answer = engine(folder.path(), &["--database", "a.db", "--quiet"], &script);
    let played = answer.lines().find(|line| line.contains(',')).unwrap();
    assert_ne!(played, "0,4");
}

#[test]
fn a_claim_is_neither_reported_nor_played_unchecked() {
    let folder = tempfile::tempdir().unwrap();
    let answer = |label: &str, moves: &str, board: &str| {
        let script = format!("START 15/INFO max_node 3000/yxedittvddatabase 7 {label} 12/{moves}/done/{board}");
        engine(folder.path(), &["--database", "a.db"], &script)
    };
    assert!(!answer("87 -29990", "7,7", "TURN 7,7").contains(" ev -M"));
    // Black has an open three, and a corner is said to win for White.
    let three = "BOARD/7,7,2/0,0,1/8,7,2/0,14,1/9,7,2/DONE";
    let block = answer("87 -29998", "7,7/0,0/8,7/0,14/9,7/14,14", three);
    assert!(!block.contains(" ev +M") && !block.contains("\n14,14\n"), "{block}");
    // Both have one, and each of Black's open fours is said to lose.
    let moves = "7,7/7,2/8,7/8,2/9,7/9,2";
    let board = "BOARD/7,7,1/7,2,2/8,7,1/8,2,2/9,7,1/9,2,2/DONE";
    let lies = format!(
        "{moves}/6,7/done/yxedittvddatabase 7 76 29990 12/{moves}/10,7/done/yxedittvddatabase 7 87 -29998 12/{moves}/0,0"
    );
    let win = answer("76 29990", &lies, board);
    assert!(win.contains("\n6,7\n") || win.contains("\n10,7\n"), "{win}");
}

#[test]
fn an_edit_in_yixin_board_does_not_change_a_proof() {
    let folder = tempfile::tempdir().unwrap();
    fivefold(folder.path(), "deepen h8a1i8a3j8a5 --prove --database a.db", "");
    let moves = "7,7/0,0/8,7/0,2/9,7/0,4/done";
    let script = format!("START 15/yxedittvddatabase 1 68 0 0/{moves}/yxquerydatabaseone/{moves}");
    let answer = engine(folder.path(), &["--database", "a.db"], &script);
    assert!(
        answer.contains("is proved to be l4") && answer.ends_with(" l4\n"),
        "{answer}"
    );
}

#[test]
fn a_failed_save_gives_a_failing_status_and_names_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(ENGINE);
    command.current_dir(&folder).args(["--database", "missing/a.db"]);
    let output = piped(&mut command, "START 15\nINFO max_node 300\nTURN 7,7\nEND\n");
    assert_eq!(output.status.code(), Some(1));
    assert!(
        text(&output.stderr).contains("cannot write missing/a.db: "),
        "{output:?}"
    );
}

/// An engine that has taken a comment, and is deep in a search without an end.
fn busy_engine(folder: &Path, arguments: &[&str], comment: &str) -> Dialogue {
    let mut engine = Dialogue::start(Command::new(ENGINE).current_dir(folder).args(arguments));
    engine.send("yxshowinfo\nSTART 15\nINFO usedatabase 1\nINFO show_detail 1\nINFO max_depth 80");
    engine.send(&format!("yxedittextdatabase \"{comment}\"7,7\ndone\nTURN 7,7"));
    while !engine.receive().unwrap().starts_with("MESSAGE depth 3") {}
    engine
}

fn stored_comment(folder: &Path) -> String {
    let position = Position::after(Rule::Freestyle, Size::default(), &["h8".parse().unwrap()]).unwrap();
    let file = DatabaseFile::open(&folder.join("fivefold.db"), &ReadOptions::default()).unwrap();
    file.database().comment(&position)
}

#[cfg(unix)]
#[test]
fn a_signal_in_the_middle_of_a_search_saves_the_database() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    for (signal, comment) in [(Signal::INT, "one"), (Signal::TERM, "two")] {
        let mut engine = busy_engine(folder.path(), &[], comment);
        kill_process(Pid::from_child(&engine.child), signal).unwrap();
        while engine.receive().is_some() {}
        assert_eq!(engine.child.wait().unwrap().code(), Some(130));
        assert_eq!(stored_comment(folder.path()), comment);
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}

#[test]
fn the_database_is_saved_when_yixin_board_is_gone() {
    let folder = tempfile::tempdir().unwrap();
    let mut engine = busy_engine(folder.path(), &[], "kept");
    // A sender that ends without a pause is a script that wants its search in full, so the engine's clock must run.
    let ms = |line: String| line.split_once(" tm ")?.1.split(' ').next()?.parse::<u64>().ok();
    while ms(engine.receive().unwrap()) < Some(300) {}
    drop(engine.child.stdin.take());
    while engine.receive().is_some() {}
    assert_eq!(stored_comment(folder.path()), "kept");
}

#[test]
fn the_database_is_saved_during_a_search_and_survives_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let engine = busy_engine(folder.path(), &["--autosave", "0"], "kept");
    wait_until(|| !stored_comment(folder.path()).is_empty());
    drop(engine);
    assert_eq!(stored_comment(folder.path()), "kept");
}

#[test]
fn the_engine_keeps_the_encoding_of_its_database() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    // A plain file without metadata, whose comment on h8 is 黑先 in GBK.
    fs::write(
        &path,
        b"\x01\0\0\0\x05\0\0\x0f\x0f\x07\x07\x09\0\xff\0\0\0\0\xba\xda\xcf\xc8",
    )
    .unwrap();
    engine(
        folder.path(),
        &["--database", "a.db"],
        "START 15/INFO max_node 300/TURN 7,7",
    );
    let script = "START 15/yxquerydatabasetext/7,7/done/yxedittextdatabase \"白\"0,0/done";
    let answer = engine(folder.path(), &["--database", "a.db", "--encoding", "cp936"], script);
    assert!(answer.contains("TEXT \"黑先\""), "{answer}");
    let bytes = fs::read(path).unwrap();
    assert!(bytes[0] >= 3 && bytes.windows(2).any(|pair| pair == b"\xb0\xd7"));
}
