//! A database's file, shared with other programs.

mod common;

use std::fs;
use std::path::Path;
use std::time::Duration;

use common::wait_until;
use fivefold::database::{Database, DatabaseValue, Position};
use fivefold::files::{DatabaseFile, DatabaseFileError};
use fivefold::records::ReadOptions;
use fivefold::{Rule, Size, parse_moves};

fn after(moves: &str) -> Position {
    Position::after(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn open(path: &Path) -> DatabaseFile {
    DatabaseFile::open(path, &ReadOptions::default()).unwrap()
}

fn write_comment(file: &mut DatabaseFile, moves: &str, text: &str) {
    file.edit().unwrap().set_comment(&after(moves), text).unwrap();
}

fn comments<const N: usize>(path: &Path, positions: [&str; N]) -> [String; N] {
    let file = open(path);
    positions.map(|moves| file.database().comment(&after(moves)))
}

fn names(folder: &Path) -> Vec<String> {
    let name = |entry: std::io::Result<fs::DirEntry>| entry.unwrap().file_name().into_string().unwrap();
    let mut names: Vec<_> = folder.read_dir().unwrap().map(name).collect();
    names.sort();
    names
}

#[test]
fn two_programs_that_save_to_one_file_keep_each_others_work() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.db");
    let mut first = open(&path);
    for moves in ["h8", "a1", "b1"] {
        first.edit().unwrap().insert(&after(moves));
    }
    first.save().unwrap();
    let mut files = [open(&path), open(&path)];
    for (file, (name, own, deleted)) in files.iter_mut().zip([("first", "c1", "a1"), ("second", "d1", "b1")]) {
        let database = file.edit().unwrap();
        database.set_comment(&after("h8"), name).unwrap();
        database.set_label(&after("h8"), "i9".parse().unwrap(), name).unwrap();
        database.store_if_better(&after(own), DatabaseValue::win(10));
        database.delete(&after(deleted));
    }
    for index in [0, 1, 0, 1] {
        files[index].save().unwrap();
    }
    let database = open(&path).into_database();
    let entry = database.entry(&after("h8")).unwrap();
    assert_eq!(
        (&*entry.comment, &*entry.labels[0].1),
        ("first\nsecond", "first/second")
    );
    assert_eq!(database.len(), 3);
    assert_eq!(
        ["c1", "d1"].map(|moves| database.value(&after(moves))),
        [Some(DatabaseValue::win(10)); 2]
    );
}

#[test]
fn a_program_that_saves_without_looking_loses_nothing_and_costs_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let mut rapfi = Database::new();
    let mut ours = open(&path);
    write_comment(&mut ours, "h8", "ours");
    write_comment(&mut ours, "a1", "ours too");
    ours.save().unwrap();
    rapfi.insert(&after("h8"));
    rapfi.set_comment(&after("b1"), "theirs").unwrap();
    fs::write(&path, rapfi.to_bytes()).unwrap();
    ours.save().unwrap();
    assert_eq!(comments(&path, ["h8", "a1", "b1"]), ["ours", "ours too", "theirs"]);
    assert!(!ours.has_changes());
}

#[test]
fn saves_in_the_background_merge_too_and_an_edited_comment_is_not_doubled() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let [mut ours, mut theirs] = [open(&path), open(&path)];
    ours.set_autosave_interval(Duration::ZERO);
    write_comment(&mut theirs, "b1", "theirs");
    theirs.save().unwrap();
    for text in ["one", "two", "three"] {
        write_comment(&mut ours, "h8", text);
        wait_until(|| {
            ours.autosave().unwrap();
            comments(&path, ["h8"]) == [text]
        });
    }
    ours.save().unwrap();
    assert_eq!(comments(&path, ["h8", "b1"]), ["three", "theirs"]);
    assert_eq!(ours.database().len(), 2);
}

#[test]
fn a_failed_save_names_the_file_and_can_be_tried_again() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("missing");
    let path = inner.join("a.db");
    let mut file = open(&path);
    file.set_autosave_interval(Duration::ZERO);
    write_comment(&mut file, "h8", "kept");
    wait_until(|| file.autosave().is_err());
    let message = file.save().unwrap_err().to_string();
    assert!(
        message.starts_with(&format!("cannot write {}: ", path.display())),
        "{message}"
    );
    fs::create_dir(inner).unwrap();
    file.save().unwrap();
    assert_eq!(comments(&path, ["h8"]), ["kept"]);
    file.set_read_only(true);
    assert!(matches!(file.edit(), Err(DatabaseFileError::ReadOnly { .. })));
}

#[test]
fn a_damaged_file_is_refused_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let mut file = open(&path);
    write_comment(&mut file, "h8", "first");
    file.save().unwrap();
    let mut bytes = fs::read(&path).unwrap();
    bytes.truncate(30);
    fs::write(&path, &bytes).unwrap();
    write_comment(&mut file, "h8", "second");
    assert!(matches!(file.save(), Err(DatabaseFileError::Contents { .. })));
    assert!(DatabaseFile::open(&path, &ReadOptions::default()).is_err());
    assert_eq!(fs::read(&path).unwrap(), bytes);
    assert_eq!(names(folder.path()), ["a.db", "a.db.lock"]);
}

#[cfg(unix)]
#[test]
fn a_link_shares_the_file_and_its_lock_even_before_there_is_one() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real.db", "link.db"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real.db", &link).unwrap();
    fs::write(folder.path().join("real.db.fivefold-draft"), "left by a kill").unwrap();
    std::thread::scope(|scope| {
        for (path, column) in [(&real, 'a'), (&link, 'b')] {
            scope.spawn(move || {
                let mut file = open(path);
                for row in 3..=8 {
                    write_comment(&mut file, &format!("{column}{row}"), "saved");
                    file.save().unwrap();
                }
            });
        }
    });
    assert_eq!(open(&real).database().len(), 12);
    assert!(link.is_symlink());
    assert_eq!(names(folder.path()), ["link.db", "real.db", "real.db.lock"]);
}

#[test]
fn only_a_full_save_makes_a_deletion_final() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    for is_saved in [false, true] {
        let mut file = open(&path);
        write_comment(&mut file, "h8", "first");
        write_comment(&mut file, "h8i9", "second");
        file.save().unwrap();
        file.set_autosave_interval(Duration::ZERO);
        let gone = file.edit_with_care(|database| database.delete_branch(&after("h8")));
        assert_eq!(gone.unwrap(), 2);
        write_comment(&mut file, "a1", "later");
        file.autosave().unwrap();
        assert_eq!(file.database().len(), 1);
        if is_saved {
            file.save().unwrap();
        }
        drop(file);
        let expected = if is_saved {
            ["", "", "later"]
        } else {
            ["first", "second", "later"]
        };
        assert_eq!(comments(&path, ["h8", "h8i9", "a1"]), expected);
    }
}

#[test]
fn a_file_that_was_saved_in_another_encoding_is_merged_in_that() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let [gbk, big5] = ["gbk", "big5"].map(|name| {
        let mut read_options = ReadOptions::default();
        read_options.encoding = name.parse().ok();
        read_options
    });
    let mut file = DatabaseFile::open(&path, &gbk).unwrap();
    file.edit().unwrap().set_encoding(&big5).unwrap();
    write_comment(&mut file, "h8", "黑先");
    file.save().unwrap();
    file.set_autosave_interval(Duration::ZERO);
    write_comment(&mut file, "a1", "白先");
    file.autosave().unwrap();
    drop(file);
    let saved = DatabaseFile::open(&path, &big5).unwrap().into_database();
    assert_eq!(["h8", "a1"].map(|moves| saved.comment(&after(moves))), ["黑先", "白先"]);
}
