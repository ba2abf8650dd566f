//! `fivefold study`, in a pseudo-terminal.

#![cfg(all(unix, feature = "tools"))]

mod common;

use std::fs;
use std::path::Path;

use common::terminal::Terminal;
use common::{fivefold, text};
use fivefold::database::{Position, Verdict};
use fivefold::files::DatabaseFile;
use fivefold::records::ReadOptions;
use fivefold::{Rule, Size, parse_moves};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

const UNDO: &str = "\x1b[18~";
const REDO: &str = "\x1b[19~";
const GAMES: &str = "\x1b[20~";
/// A library of h8, with a comment in GBK and one that is in no encoding.
const LIBRARY: &[u8] = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\
    \x78\x08\xba\xda\xcf\xc8\0\0\x68\x48\xe5 ok\0\0";

fn folder_with(name: &str, contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), contents).unwrap();
    folder
}

fn study(folder: &TempDir, options: &str) -> Terminal {
    let mut terminal = Terminal::spawn_in(folder.path(), "study", options);
    terminal.press("", "quit");
    terminal
}

fn read(folder: &TempDir, name: &str) -> String {
    text(&fs::read(folder.path().join(name)).unwrap())
}

fn listing(folder: &TempDir) -> String {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names.join(" ")
}

fn end_by(mut terminal: Terminal, signal: Signal) {
    kill_process(Pid::from_raw(terminal.pid() as i32).unwrap(), signal).unwrap();
    terminal.child.wait().unwrap();
}

fn position(moves: &str) -> Position {
    Position::after(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn database(path: &Path) -> DatabaseFile {
    DatabaseFile::open(path, &ReadOptions::default()).unwrap()
}

#[test]
fn it_edits_a_tree_and_asks_before_losing_it() {
    let folder = folder_with("a.sgf", "(;XY[kept];B[hh];W[aa])");
    let mut terminal = study(&folder, "a.sgf");
    terminal.press("analyse on a15i8a13j8o1 comment_Thrx\x08ee\x01 ", "Three");
    terminal.press("solve ", "Black wins with");
    terminal.press("end solve ", "the game is over");
    terminal.press("start on a1 h8 ", "h8 is occupied");
    terminal.press("promote back ", "a:a1 b:a15");
    terminal.press("o15 delete mirror ", "a:o1 b:o15");
    terminal.press(&format!("o15 delete {UNDO}{UNDO}{REDO}"), "Redone");
    terminal.press("quit ", "Leave without saving?");
    terminal.press("nsave ", "Saved");
    terminal.leave("quit\r");
    let saved = read(&folder, "a.sgf");
    assert!(saved.contains("XY[kept]\n;B[hh]\n(;W[oo])\n(;W[oa]\n;B[gh]"), "{saved}");
    assert!(saved.contains("C[Three\nBlack wins"), "{saved}");
    assert_eq!(listing(&folder), "a.sgf");
}

#[test]
fn a_new_library_reopens_with_the_rule_that_it_began_with() {
    let folder = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let mut terminal = study(&folder, "mine.lib");
        terminal.press("h8 save ", "Saved");
        terminal.press("", "renju 15");
        terminal.leave("quit\r");
    }
    study(&folder, "other.lib --rule=standard").press("", "no place for the rule");
}

#[test]
fn the_later_of_two_windows_saves_beside_the_first() {
    let folder = folder_with("a.sgf", "(;RU[renju];B[hh])");
    let [mut first, mut second] = [(); 2].map(|()| study(&folder, "a.sgf"));
    first.press("analyse comment_First save ", "Saved a.sgf");
    second.press("analyse comment_Second save ", "> save a-2.sgf");
    second.press(" ", "Saved a-2.sgf");
    assert!(read(&folder, "a.sgf").contains("C[First]") && read(&folder, "a-2.sgf").contains("C[Second]"));
}

#[test]
fn work_outlives_each_signal_and_is_saved_in_its_encoding() {
    let folder = folder_with("a.lib", LIBRARY);
    let open = || study(&folder, "a.lib --encoding=gbk");
    let mut terminal = open();
    for (signal, point) in [(Signal::INT, "a1"), (Signal::TERM, "b1"), (Signal::HUP, "c1")] {
        terminal.press(
            &format!("analyse on {point} comment_白{point}. "),
            &format!("白{point}."),
        );
        terminal.press("back ", &format!(":{point}"));
        end_by(terminal, signal);
        assert_eq!(listing(&folder), "a.lib a.lib.recovery-1.sgf");
        terminal = open();
        terminal.press("", "Recover it?");
        terminal.press("y", "Recovered");
    }
    terminal.press("save ", "Saved a.lib");
    terminal.leave("quit\r");
    assert_eq!(listing(&folder), "a.lib");
    let saved = fs::read(folder.path().join("a.lib")).unwrap();
    for part in [
        &b"\xba\xda\xcf\xc8"[..],
        b"\xe5 ok",
        b"\xb0\xd7a1",
        b"\xb0\xd7b1",
        b"\xb0\xd7c1",
    ] {
        assert!(
            saved.windows(part.len()).any(|window| window == part),
            "{part:?} in {saved:?}"
        );
    }
}

#[test]
fn recovered_work_never_replaces_a_later_save() {
    let folder = folder_with("a.sgf", "(;RU[renju];B[hh])");
    let mut first = study(&folder, "a.sgf");
    first.press("analyse comment_First ", "not saved");
    let deadline = std::time::Instant::now() + common::PATIENCE;
    while !listing(&folder).contains("recovery-1.sgf") {
        assert!(std::time::Instant::now() < deadline);
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    // The first window still holds its copy, so that is not offered.
    let mut second = study(&folder, "a.sgf");
    second.press("comment_Second save ", "Saved a.sgf");
    second.leave("quit\r");
    end_by(first, Signal::KILL);
    assert!(
        fivefold(folder.path(), "analyse a.sgf.recovery-1.sgf --nodes=1", "")
            .status
            .success()
    );

    let mut third = study(&folder, "a.sgf");
    third.press("ysave ", "> save a-2.sgf");
    third.press(" ", "Saved a-2.sgf");
    assert!(read(&folder, "a.sgf").contains("C[Second]") && read(&folder, "a-2.sgf").contains("C[First]"));
    assert_eq!(listing(&folder), "a-2.sgf a.sgf");
}

#[test]
fn the_games_of_a_collection_are_listed_and_saved_in_place() {
    let folder = folder_with("a.sgf", "(;PB[Anna];B[hh])(;PB[Bo]RE[W+R];B[aa])(;PB[Cy];B[oo])");
    let mut terminal = study(&folder, "a.sgf");
    terminal.press("analyse <", "this is the first game");
    terminal.press(">comment_Second ", "not saved");
    terminal.press(">", "Leave this game without saving?");
    terminal.press(&format!("nsave {GAMES}"), "> 2  Bo - ?, 0-1, 1 move");
    terminal.press("\x1b[B comment_Third ", "not saved");
    end_by(terminal, Signal::TERM);

    let mut terminal = study(&folder, "a.sgf");
    terminal.press("y", "Game 3 of 3");
    terminal.press("save ", "Saved");
    let saved = read(&folder, "a.sgf");
    let games: Vec<_> = saved.split("(;").skip(1).collect();
    assert!(games[0].contains("Anna") && games[1].contains("C[Second]") && games[2].contains("C[Third]"));
}

#[test]
fn a_database_is_shown_in_every_orientation_and_edited_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let mut file = database(&path);
    let stored = file.edit().unwrap();
    stored.set_comment(&position("h8i9"), "Indirect").unwrap();
    stored.set_value(&position("h8i9j10"), fivefold::database::DatabaseValue::win(10));
    file.save().unwrap();

    let mut terminal = study(&folder, "a.db");
    terminal.press("analyse h8g7 ", "a:f6=w11");
    terminal.press("", "Indirect");
    terminal.press("", "aW");
    terminal.press(&format!("delete {UNDO}comment_Mine start "), "Move 0");
    end_by(terminal, Signal::HUP);
    let file = database(&path);
    assert_eq!(file.database().comment(&position("h8i7")), "Mine");
    assert_eq!(file.database().len(), 2);
}

#[test]
fn a_signal_saves_the_edits_of_a_database_but_no_deletion() {
    let folder = folder_with("a.sgf", "(;B[hh];W[ig]C[Kept];B[gg])");
    fivefold(folder.path(), "convert a.sgf a.db", "");
    let mut terminal = study(&folder, "a.db");
    terminal.press("analyse h8i9 delete ", "Deleted 2 positions");
    terminal.press("comment_Mine start ", "Move 0");
    end_by(terminal, Signal::HUP);
    let file = database(&folder.path().join("a.db"));
    let comments = ["h8", "h8i9"].map(|moves| file.database().comment(&position(moves)));
    assert_eq!((file.database().len(), comments), (3, ["Mine".into(), "Kept".into()]));
}

#[test]
fn analysis_is_stored_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let mut terminal = study(&folder, "--database=a.db --store --lines=2");
    terminal.press("h8a1i8a3j8a5 ", "+M3");
    terminal.press("lines_0 ", "lines takes a number");
    terminal.leave("quit\ry");
    let path = folder.path().join("a.db");
    let value = database(&path).database().value(&position("h8a1i8a3j8a5")).unwrap();
    assert_eq!(value.verdict(), Some(Verdict::Loss));

    let before = fs::read(&path).unwrap();
    let mut terminal = study(&folder, "--database=a.db");
    terminal.press("h8a1i8a3j8o5 ", "+M3");
    terminal.leave("quit\ry");
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn undecodable_text_is_only_looked_at_and_recovery_keeps_the_encoding() {
    let folder = folder_with("a.lib", LIBRARY);
    let mut terminal = study(&folder, "a.lib");
    terminal.press("analyse h8 ", "Move 1");
    terminal.press("comment_new ", "changed:");
    end_by(terminal, Signal::HUP);
    assert_eq!(listing(&folder), "a.lib");

    let mut terminal = study(&folder, "a.lib --encoding=gbk");
    terminal.press("analyse a1 ", "not saved");
    end_by(terminal, Signal::HUP);
    let mut terminal = study(&folder, "a.lib");
    terminal.press("y", "Recovered, and not yet saved");
    terminal.press("save ", "Saved a.lib");
    let saved = fs::read(folder.path().join("a.lib")).unwrap();
    for part in [b"\xba\xda\xcf\xc8", b"\xe5 ok"] {
        assert!(saved.windows(4).any(|window| window == part), "{saved:?}");
    }
}

#[test]
fn a_database_is_saved_in_another_encoding_without_any_other_change() {
    let folder = folder_with("a.sgf", "(;B[hh]C[黑先])");
    assert!(
        fivefold(folder.path(), "convert a.sgf a.db --output-encoding gbk", "")
            .status
            .success()
    );
    let mut terminal = study(&folder, "a.db --encoding=gbk --output-encoding=utf-8");
    terminal.press("analyse save ", "Saved");
    assert_eq!(
        database(&folder.path().join("a.db"))
            .database()
            .comment(&position("h8")),
        "黑先"
    );
}

#[test]
fn it_begins_from_typed_moves_or_a_set_up() {
    let folder = tempfile::tempdir().unwrap();
    study(&folder, "h8 i9 g7 --move 2").press("", "Move 2: Black to move");
    study(&folder, "h8i8/g7/white").press("", "Move 0: White to move");
}

#[test]
fn stored_values_are_told_from_live_ones() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        fivefold(folder.path(), "analyse h8i9 --depth 6 --database a.db", "")
            .status
            .success()
    );
    let mut terminal = Terminal::spawn_in(folder.path(), "study", "h8i9 --database a.db");
    terminal.press("", "Stored, depth 6: ");
    terminal.press("", "Live (~), depth ");
}
