//! The database, as the engine and `fivefold analyse` keep it.

#![cfg(feature = "tools")]

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use common::{ENGINE, fivefold, piped, text};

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
