//! The database's keys, its file, and two programs that share one.

use std::fs;

use rand::SeedableRng;

use super::*;
use crate::random::Random;
use crate::records::testing::{damaged, library, rounds};
use crate::records::{GameTree, Hints, Verdict};
use crate::rules::Symmetry;
use crate::rules::parse_moves;
use crate::{Point, Rule, Size};

/// After h8 i9 j10 in renju, the last move wins in ten more, by a search of depth 12.
const WIN: Verdict = Verdict {
    label: b'w' as i8,
    value: -29_990,
    depth: 12,
    bound: 3,
};
const ITS_RECORD: &[u8] = b"\x09\0\x02\x0f\x0f\x05\x05\x07\x07\x06\x06\x05\0\x77\xda\x8a\x33\0";

fn after(moves: &str) -> Placement {
    Placement::after(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn imported(trees: &[GameTree]) -> Database {
    let mut database = Database::default();
    assert!(
        trees
            .iter()
            .all(|tree| database.import(tree, Rule::Renju).unwrap() == 0)
    );
    database
}

fn bytes(database: &Database) -> Vec<u8> {
    let mut bytes = Vec::new();
    file::write(&database.contents, &mut bytes).unwrap();
    bytes
}

#[test]
fn symmetries_compose_and_invert() {
    let (size, point) = (Size::default(), Point::at(1, 3));
    for (a, b) in Symmetry::all().flat_map(|a| Symmetry::all().map(move |b| (a, b))) {
        assert_eq!(a.then(b).apply(size, point), b.apply(size, a.apply(size, point)));
        assert_eq!(a.inverse().apply(size, a.apply(size, point)), point);
    }
}

#[test]
fn a_record_has_the_bytes_of_the_format_and_serves_every_mirror_image() {
    let mut database = Database::default();
    database.contents.is_plain = true;
    database.offer(&after("h8i9j10"), WIN);
    assert!(bytes(&database).ends_with(ITS_RECORD));
    assert_eq!(
        database.verdict(&after("f10g9h8")).map(Verdict::tag).as_deref(),
        Some("w11")
    );
    database.set_label(&after("h8i9"), "h6".parse().unwrap(), "A").unwrap();
    let labelled: Vec<_> = database
        .labels(&after("h8g9"))
        .into_iter()
        .map(|label| label.0.to_string())
        .collect();
    assert_eq!(labelled, ["h6", "j8"]);
}

#[test]
fn a_proof_beats_an_estimate_a_shorter_one_a_longer_and_a_deeper_estimate_a_shallower() {
    let estimate = |depth| Verdict {
        label: -1,
        value: 5,
        depth,
        bound: 3,
    };
    let ladder = [
        Verdict::default(),
        estimate(3),
        estimate(40),
        Verdict { value: 0, ..WIN },
        WIN,
        Verdict {
            value: -29_996,
            depth: 1,
            ..WIN
        },
    ];
    for pair in ladder
        .windows(2)
        .flat_map(|pair| [[pair[0], pair[1], pair[1]], [pair[1], pair[0], pair[1]]])
    {
        let mut database = Database::default();
        pair[..2]
            .iter()
            .for_each(|&verdict| database.offer(&after("h8"), verdict));
        assert_eq!(database.verdict(&after("h8")), Some(pair[2]));
    }
}

#[test]
fn random_trees_survive_the_file_and_the_way_back_to_a_tree() {
    let mut rng = Random::seed_from_u64(2);
    for round in 0..100 {
        let mut database = imported(&[library(&mut rng)]);
        database.contents.is_plain = round % 2 == 0;
        let file = bytes(&database);
        assert_eq!(
            file::read(&file[..], 0, Hints::default()).unwrap().entries,
            database.contents.entries
        );
        assert_eq!(
            imported(&database.to_trees()).contents.entries,
            database.contents.entries
        );
    }
}

#[test]
fn deleting_spares_what_another_line_leads_to() {
    let mut database = Database::default();
    for moves in ["h8", "h8a1", "h8a1b3", "h8a1b3c9", "h8c9", "h8c9b3", "h8a1d5"] {
        database.touch(&after(moves));
    }
    database.offer(&after("h8a1"), WIN);
    assert_eq!(database.delete_below(&after(""), "w".parse().unwrap()).unwrap(), 0);
    assert_eq!(
        database
            .delete_below(&after(""), "wlinsteprecursive 11".parse().unwrap())
            .unwrap(),
        3
    );
    assert!(database.verdict(&after("h8a1b3c9")).is_some() && database.verdict(&after("h8a1d5")).is_none());
}

#[test]
fn two_programs_that_save_to_one_file_keep_each_others_work() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Database::open(&folder.path().join("shared.db"), Hints::default()).unwrap();
    let mut first = open();
    for moves in ["h8", "a1", "b1"] {
        first.touch(&after(moves));
    }
    first.save().unwrap();
    let mut second = open();
    for (database, name, own) in [(&mut first, "first", "c1"), (&mut second, "second", "d1")] {
        database.set_comment(&after("h8"), name).unwrap();
        database.offer(&after(own), WIN);
    }
    first.delete(&after("a1")).unwrap();
    second.delete(&after("b1")).unwrap();
    first.save().unwrap();
    second.save().unwrap();
    assert_eq!(
        (open().comment(&after("h8")), open().len()),
        ("first\nsecond".into(), 3)
    );
    assert_eq!(
        [open().verdict(&after("c1")), open().verdict(&after("d1"))],
        [Some(WIN); 2]
    );
}

#[test]
fn a_damaged_file_is_refused_and_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let mut database = Database::open(&path, Hints::default()).unwrap();
    database.offer(&after("h8i9j10"), WIN);
    database.save().unwrap();
    let whole = fs::read(&path).unwrap();
    for length in 1..whole.len() {
        // Without its last few bytes, a frame lacks only its checksum.
        let read = file::read(&whole[..length], 0, Hints::default());
        assert!(
            read.is_err() || length + 8 >= whole.len() && read.unwrap().entries == database.contents.entries,
            "{length}"
        );
    }
    let flipped = [&whole[..30], &[!whole[30]], &whole[31..], b"x"].concat();
    fs::write(&path, &flipped).unwrap();
    database.touch(&after("h8"));
    assert!(database.save().is_err() && Database::open(&path, Hints::default()).is_err());
    assert_eq!(fs::read(&path).unwrap(), flipped);
}

#[test]
fn fuzz_db() {
    let (mut rng, mut counts, mut original) = (Random::seed_from_u64(3), [0; 2], Vec::new());
    for round in rounds(2_000) {
        if round % 50 == 0 {
            let mut database = imported(&[library(&mut rng)]);
            database.contents.is_plain = round % 200 != 0;
            original = bytes(&database);
        }
        let contents = file::read(&damaged(&original, &mut rng)[..], 0, Hints::default());
        counts[usize::from(contents.is_ok())] += 1;
        let mut database = Database::default();
        database.contents = contents.unwrap_or_default();
        assert!(
            database.to_trees().iter().all(|tree| tree.to_sgf().ends_with(")\n"))
                && database.to_csv(None).starts_with("index")
        );
    }
    println!("db: {} refused, {} read", counts[0], counts[1]);
    assert!(counts[0] > 10 && counts[1] > 10, "{counts:?}");
}
