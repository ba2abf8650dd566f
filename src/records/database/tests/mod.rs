//! Keys, bytes, merging and trees.

mod probes;
mod sources;

use encoding_rs::GBK;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::*;
use crate::records::testing::{damaged, library, rounds};
use crate::records::{GameTree, ReadOptions, Step};
use crate::support::random::Random;
use crate::{Color, Engine, Game, Level, Limits, Point, Report, Request, Rule, Size, Symmetry, parse_moves};

/// After h8 i9 j10 in renju, the last move wins in ten more, by a search of depth 12.
const WINNING_RECORD: &[u8] = b"\x09\0\x02\x0f\x0f\x05\x05\x07\x07\x06\x06\x05\0\x77\xda\x8a\x33\0";

fn win() -> DatabaseValue {
    DatabaseValue::win(10).with_depth(12)
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn after(moves: &str) -> Position {
    Position::after(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn read(bytes: &[u8]) -> Result<Database, DatabaseError> {
    Database::from_bytes(bytes, &ReadOptions::default())
}

fn imported(trees: &[GameTree]) -> Database {
    let mut database = Database::new();
    for tree in trees {
        let notes = database.add_tree(tree, Rule::Renju).unwrap();
        assert!(!notes.iter().any(|note| matches!(note, DatabaseNote::LeftOut { .. })));
    }
    database
}

/// A plain file without metadata, as Yixin writes it, with these comments on h8 and on a1.
fn undeclared(centre: &[u8], corner: &[u8]) -> Vec<u8> {
    let mut bytes = vec![2, 0, 0, 0];
    for (at, text) in [(0, corner), (7, centre)] {
        bytes.extend([5, 0, 2, 15, 15, at, at, 5 + text.len() as u8, 0, 0xff, 0, 0, 0, 0]);
        bytes.extend(text);
    }
    bytes
}

fn proved(value: DatabaseValue) -> DatabaseValue {
    value.with_source(Source::Proof)
}

fn search(database: &Database, request: &Request, purpose: Purpose) -> Report {
    let probe = database.probe(request, purpose);
    probe.search(&mut Engine::new(Level::Max), |_| (), |_, _| ()).unwrap()
}

fn request(game: &Game) -> Request<'_> {
    Request::new(game, &Limits::default().nodes(300))
}

fn analyse(database: &Database, game: &Game, lines: usize) -> Report {
    search(database, &request(game).lines(lines), Purpose::Analysis)
}

#[test]
fn symmetries_compose_and_invert() {
    let (size, point) = (Size::default(), point("b4"));
    for (a, b) in Symmetry::all().flat_map(|a| Symmetry::all().map(move |b| (a, b))) {
        assert_eq!(a.then(b).apply(size, point), b.apply(size, a.apply(size, point)));
        assert_eq!(a.inverse().apply(size, a.apply(size, point)), point);
    }
}

#[test]
fn a_record_has_the_bytes_of_the_format_and_serves_every_mirror_image() {
    let mut database = Database::new();
    database.set_compressed(false);
    database.store_if_better(&after("h8i9j10"), win());
    assert!(database.to_bytes().ends_with(WINNING_RECORD));
    assert_eq!(database.value(&after("f10g9h8")).unwrap().tag(), "w11");
    database.set_label(&after("h8i9"), point("h6"), "A").unwrap();
    assert_eq!(
        database.labels(&after("h8g9")),
        [(point("h6"), "A".into()), (point("j8"), "A".into())]
    );
}

#[test]
fn the_quick_keys_of_children_are_their_keys() {
    let mut rng = Random::seed_from_u64(1);
    for round in 0..60 {
        let size = Size::square(5 + round % 4).unwrap();
        let mut points: Vec<_> = size.points().collect();
        points.shuffle(&mut rng);
        let position = Position::after(Rule::Standard, size, &points[..round % 13]).unwrap();
        let mut count = 0;
        position.for_each_child_key(|point, key| {
            assert_eq!(*key, position.with(point).unwrap().key());
            count += 1;
        });
        assert_eq!(count + position.stone_count(), size.area());
    }
}

#[test]
fn of_two_values_the_surer_counts_and_then_the_shorter_win_or_the_deeper_estimate() {
    let estimate = |depth| DatabaseValue::of_position(crate::Score::DRAW, depth);
    let ladder = [
        DatabaseValue::default(),
        estimate(3),
        estimate(40),
        DatabaseValue::marked(Verdict::Banned),
        DatabaseValue::marked(Verdict::Win),
        win(),
        DatabaseValue::win(4),
        DatabaseValue::loss(9).with_source(Source::Search),
        DatabaseValue::win(30).with_source(Source::Proof),
        DatabaseValue::win(20).with_source(Source::Proof),
    ];
    for pair in ladder.windows(2) {
        for order in [[pair[0], pair[1]], [pair[1], pair[0]]] {
            let mut database = Database::new();
            database.store_if_better(&after("h8"), order[0]);
            database.store_if_better(&after("h8"), order[1]);
            assert_eq!(database.value(&after("h8")), Some(pair[1]));
        }
    }
}

#[test]
fn a_value_gives_back_its_score_from_both_sides() {
    let score = win().move_score().unwrap();
    assert_eq!(score.forced_in(), Some(11));
    assert_eq!(win().position_score().unwrap().forced_in(), Some(-10));
    assert_eq!(DatabaseValue::of_move(score, 12), win().with_source(Source::Search));
    assert_eq!(DatabaseValue::of_move(-score, 0).tag(), "l11");
    assert_eq!(DatabaseValue::win(u32::MAX).tag(), "w*");
    for (text, tag) in [("W*", "w*"), ("L*", "l*"), ("W25", "w23"), ("v0", "50%")] {
        assert_eq!(DatabaseValue::of_board_text(text, 3).unwrap().tag(), tag);
    }
    for text in ["Why", "a", "c"] {
        assert_eq!(DatabaseValue::of_board_text(text, 3), None);
    }
}

#[test]
fn random_trees_survive_the_bytes_and_the_way_back_to_a_tree() {
    let mut rng = Random::seed_from_u64(2);
    for round in 0..100 {
        let mut database = imported(&[library(&mut rng)]);
        database.set_compressed(round % 2 == 0);
        assert_eq!(read(&database.to_bytes()).unwrap().records, database.records);
        assert_eq!(imported(&database.to_trees()).records, database.records);
    }
}

#[test]
fn a_node_is_filled_in_the_orientation_and_order_that_it_was_played() {
    let mut database = Database::new();
    database.set_comment(&after("h8i9j10"), "long star").unwrap();
    database.set_label(&after("h8i9j10"), point("h9"), "A").unwrap();
    database.store_if_better(&after("h8i9j10h9"), win());
    let mut tree = GameTree::new(Some(Rule::Renju), Size::default());
    let id = tree.add_line(parse_moves("f6g7h8").unwrap().into_iter().map(Some));
    for _ in 0..2 {
        database.fill_node(&mut tree, id, &after("f6g7h8"));
    }
    assert_eq!(tree.node(id).comment(), "long star");
    assert_eq!(
        tree.node(id).labels().collect::<Vec<_>>(),
        [(point("h7"), "A"), (point("g8"), "A")]
    );
    let steps: Vec<_> = tree.children(id).map(|child| tree.node(child).step()).collect();
    assert_eq!(steps, ["h7", "g8"].map(|name| Step::Move(Color::White, point(name))));
}

#[test]
fn positions_after_set_up_stones_or_a_pass_are_left_out() {
    let trees = GameTree::read(b"(;SZ[15];B[hh](;W[];B[aa])(;AB[cc];W[dd])(;W[ig]))").unwrap();
    let mut database = Database::new();
    assert_eq!(
        database.add_tree(&trees[0], Rule::Renju),
        Ok(vec![DatabaseNote::LeftOut { positions: 4 }])
    );
    assert_eq!(database.len(), 2);
    assert_eq!(
        database.add_tree(&trees[0], Rule::Caro),
        Err(DatabaseError::Unsupported)
    );
}

#[test]
fn merging_keeps_both_texts_and_tells_of_conflicts() {
    let [mut ours, theirs] = [("Q", win()), ("Z", DatabaseValue::loss(3))].map(|(text, value)| {
        let mut database = Database::new();
        database.set_comment(&after("h8"), text).unwrap();
        database.set_label(&after("h8"), point("i9"), text).unwrap();
        database.store_if_better(&after("a1"), value);
        database
    });
    assert_eq!(
        ours.merge(&theirs),
        Ok(vec![DatabaseNote::ConflictingVerdicts(after("a1"))])
    );
    assert_eq!(ours.value(&after("a1")), Some(win()));
    ours.merge(&theirs).unwrap();
    let entry = ours.entry(&after("h8")).unwrap();
    assert_eq!((&*entry.comment, &*entry.labels[0].1), ("Q\nZ", "Q/Z"));
    // Symmetric points share one place in a record.
    let labelled = imported(&GameTree::read(b"(;SZ[15];B[hh]LB[ig:Q][gg:Z])").unwrap());
    assert_eq!(labelled.labels(&after("h8"))[0].1, "Q/Z");
}

#[test]
fn deleting_spares_what_another_line_leads_to() {
    let mut database = Database::new();
    for moves in ["h8", "h8a1", "h8a1b3", "h8a1b3c9", "h8c9", "h8c9b3", "h8a1d5"] {
        database.insert(&after(moves));
    }
    database.store_if_better(&after("h8a1"), win());
    assert_eq!(database.clone().delete_branch(&after("h8a1")), 3);
    assert_eq!(database.delete_below(&after(""), Filter::Wins, Scope::Children), 0);
    assert_eq!(
        database.delete_below(&after(""), Filter::Within(11), Scope::Descendants),
        3
    );
    assert!(database.value(&after("h8a1b3c9")).is_some() && database.value(&after("h8a1d5")).is_none());
}

#[test]
fn an_edit_is_taken_back_and_made_again_around_other_changes() {
    let mut database = Database::new();
    database.store_if_better(&after("h8i9"), win());
    database.set_label(&after("h8"), point("i9"), "A").unwrap();
    let (_, back) = database.recording(|database| database.delete_branch(&after("h8i9")));
    database.set_comment(&after("h8"), "later").unwrap();
    let edited = database.records.clone();
    let forward = database.restore(back);
    assert_eq!(
        (database.value(&after("h8i9")), database.labels(&after("h8")).len()),
        (Some(win()), 4)
    );
    assert_eq!(database.comment(&after("h8")), "later");
    database.restore(forward);
    assert_eq!(database.records, edited);
    assert!(
        database
            .recording(|database| database.insert(&after("h8")))
            .1
            .is_empty()
    );
}

#[test]
fn text_stays_in_its_encoding_and_a_bad_one_keeps_its_bytes() {
    let file = undeclared(&GBK.encode("黑先").0, b"\xe5 ok");
    let gbk = ReadOptions::of_encoding("gbk".parse().ok());
    let mut database = Database::from_bytes(&file, &gbk).unwrap();
    assert_eq!(
        database.notes(),
        [DatabaseNote::UndecodableText {
            first: Some(after("a1")),
            positions: 1
        }]
    );
    assert_eq!(database.comment(&after("h8")), "黑先");
    database
        .set_comment(&after("a1"), &database.comment(&after("a1")))
        .unwrap();
    assert_eq!(database.to_bytes(), file);
    let refusal = database.set_comment(&after("h8"), "흑");
    assert!(matches!(
        refusal,
        Err(DatabaseError::Unencodable { character: '흑', .. })
    ));
    database.set_comment(&after("h8"), "白胜").unwrap();
    assert_eq!(database.to_bytes(), undeclared(&GBK.encode("白胜").0, b"\xe5 ok"));
    database.set_encoding(&ReadOptions::default()).unwrap();
    assert_eq!(read(&database.to_bytes()).unwrap().comment(&after("h8")), "白胜");
}

#[test]
fn text_in_an_unnamed_encoding_is_kept_but_goes_nowhere() {
    let file = undeclared(&GBK.encode("黑先").0, b"ok");
    let mut database = read(&file).unwrap();
    assert_eq!(
        database.set_comment(&after("a1"), "é"),
        Err(DatabaseError::UnknownEncoding)
    );
    assert_eq!(Database::new().merge(&database), Err(DatabaseError::UnknownEncoding));
    assert_eq!(database.to_bytes(), file);
    // These two bytes are valid in UTF-8 too, so the file must not begin to claim that.
    let ambiguous = undeclared(&GBK.encode("实").0, b"ok");
    assert_eq!(read(&ambiguous).unwrap().to_bytes(), ambiguous);
}

#[test]
fn bytes_that_are_cut_short_are_refused() {
    let mut database = Database::new();
    database.store_if_better(&after("h8i9j10"), win());
    let whole = database.to_bytes();
    for length in 0..whole.len() {
        // Without its last few bytes, a frame lacks only its checksum.
        if let Ok(read) = read(&whole[..length]) {
            assert!(
                length + 8 >= whole.len() && read.records == database.records,
                "{length}"
            );
        }
    }
}

#[test]
fn fuzz_db() {
    let mut rng = Random::seed_from_u64(3);
    let mut counts = [0; 2];
    let mut original = Vec::new();
    for round in rounds(2_000) {
        if round % 50 == 0 {
            let mut database = imported(&[library(&mut rng)]);
            database.set_compressed(round % 200 == 0);
            original = database.to_bytes();
        }
        let database = read(&damaged(&original, &mut rng));
        counts[usize::from(database.is_ok())] += 1;
        let database = database.unwrap_or_default();
        assert!(database.to_trees().iter().all(|tree| tree.to_sgf().ends_with(")\n")));
        assert!(database.to_csv(None).starts_with("index"));
    }
    println!("db: {} refused, {} read", counts[0], counts[1]);
    assert!(counts[0] > 10 && counts[1] > 10, "{counts:?}");
}
