//! Two programs that save to one file and merge into it.

#![cfg(feature = "tools")]

mod common;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::Barrier;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use common::{fivefold, text};
use fivefold::database::Position;
use fivefold::files::{DatabaseFile, Document, FileErrorKind, Games, is_database};
use fivefold::records::ReadOptions;
use fivefold::{Color, GameTree, Point, Rule, Size};

const ROUNDS: usize = 100;

/// A line that no other program or round has, in any orientation, and its comment.
fn work(program: usize, round: usize) -> ([Point; 2], String) {
    let moves = [Point::new(1 + program, 0), Point::new(round % 15, 1 + round / 15)];
    (moves.map(Option::unwrap), format!("program {program}, round {round}"))
}

fn add(tree: &mut GameTree, (moves, comment): &([Point; 2], String)) {
    let (end, _) = tree.extend(GameTree::ROOT, Color::Black, moves.map(Some));
    tree.node_mut(end).set_comment(comment);
}

/// Lets about as much time pass as the other program needs for a step.
fn dawdle(folder: &Path, rng: &mut StdRng) {
    if rng.random() {
        fivefold(folder, "--version", "");
    }
}

fn merge(folder: &Path, name: &str, program: usize, round: usize) {
    let mut part = GameTree::new(Some(Rule::Renju), Size::default());
    add(&mut part, &work(program, round));
    fs::write(folder.join(format!("{program}.sgf")), part.to_sgf()).unwrap();
    let output = fivefold(folder, &format!("convert {name} {program}.sgf {name} --force"), "");
    assert!(output.status.success(), "{}", text(&output.stderr));
}

/// Opens, edits and saves. A record's save is refused after the other program's, and is then done again.
fn save(folder: &Path, name: &str, work: &([Point; 2], String), rng: &mut StdRng) {
    let path = &folder.join(name);
    if is_database(path) {
        let mut file = DatabaseFile::open(path, &ReadOptions::default()).unwrap();
        let position = Position::after(Rule::Renju, Size::default(), &work.0).unwrap();
        file.edit().unwrap().set_comment(&position, &work.1).unwrap();
        dawdle(folder, rng);
        return file.save().unwrap();
    }
    for _ in 0..=ROUNDS {
        let (mut document, mut tree) = Document::open(path, ReadOptions::default(), 0).unwrap();
        add(&mut tree, work);
        dawdle(folder, rng);
        match document.save(&tree) {
            Ok(_) => return,
            Err(error) => assert!(matches!(error.kind(), FileErrorKind::ChangedOnDisk), "{error}"),
        }
    }
    panic!("it was refused more often than the other program has saved");
}

fn two_programs_lose_nothing(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fivefold(folder, &format!("convert h8 {name} --rule renju"), "");
    let start = Barrier::new(2);
    std::thread::scope(|scope| {
        for program in 0..2 {
            let start = &start;
            scope.spawn(move || {
                let mut rng = StdRng::seed_from_u64(program as u64);
                start.wait();
                for round in 0..ROUNDS {
                    if rng.random() {
                        merge(folder, name, program, round);
                    } else {
                        save(folder, name, &work(program, round), &mut rng);
                    }
                }
            });
        }
    });
    let tree = Games::open(&folder.join(name), ReadOptions::default())
        .unwrap()
        .pick(0)
        .unwrap()
        .tree;
    let comments = tree.nodes().map(|id| tree.node(id).comment().to_owned());
    let found: BTreeSet<_> = comments.filter(|comment| !comment.is_empty()).collect();
    let expected = (0..2 * ROUNDS).map(|index| work(index % 2, index / 2).1).collect();
    assert_eq!(found, expected);
    // The file, the two parts, and a database's lock file.
    assert_eq!(folder.read_dir().unwrap().count(), 3 + usize::from(name == "main.db"));
}

#[test]
fn two_programs_lose_nothing_of_a_database() {
    two_programs_lose_nothing("main.db");
}

#[test]
fn two_programs_lose_nothing_of_a_library() {
    two_programs_lose_nothing("main.lib");
}

#[test]
fn two_programs_lose_nothing_of_an_sgf() {
    two_programs_lose_nothing("main.sgf");
}

/// The input is a pipe, so the conversion is under way for just as long as the test wants.
#[cfg(unix)]
#[test]
fn converting_never_replaces_what_was_saved_since_it_began() {
    use std::io::Write;

    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let made = std::process::Command::new("mkfifo")
        .arg(folder.join("slow.sgf"))
        .status();
    assert!(made.unwrap().success());
    for (arguments, cause) in [
        ("a.db", "a.db exists"),
        ("a.db --force", "has changed a.db"),
        ("a.sgf", "a.sgf exists"),
        ("a.sgf --force", "has changed a.sgf"),
    ] {
        let path = folder.join(arguments.split(' ').next().unwrap());
        std::thread::scope(|scope| {
            let conversion = scope.spawn(|| fivefold(folder, &format!("convert slow.sgf {arguments}"), ""));
            let mut pipe = fs::File::create(folder.join("slow.sgf")).unwrap();
            fs::write(&path, arguments).unwrap();
            pipe.write_all(b"(;B[hh])").unwrap();
            drop(pipe);
            let error = text(&conversion.join().unwrap().stderr);
            assert!(error.contains(cause), "{error}");
        });
        assert_eq!(fs::read_to_string(path).unwrap(), arguments);
    }
}
