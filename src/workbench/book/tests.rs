use std::collections::BTreeSet;

use super::Book;
use crate::database::{Database, DatabaseValue, Position, Verdict};
use crate::{Engine, Game, GameTree, Level, Limits, Request, Rule, Score, Size, Swap2, Symmetry, parse_moves};

fn book(sgf: &str) -> Book {
    let mut book = Book::default();
    for tree in GameTree::read(sgf.as_bytes()).unwrap() {
        book.add_tree(&tree).unwrap();
    }
    book
}

/// A book of lines in pos notation.
fn lines(rule: Rule, lines: &[&str]) -> Book {
    let mut tree = GameTree::new(Some(rule), Size::default());
    for line in lines {
        let moves = parse_moves(line).unwrap().into_iter().map(Some);
        tree.extend(GameTree::ROOT, crate::Color::Black, moves);
    }
    book(&tree.to_sgf())
}

/// A book of a database, with the score of each line's last move.
fn scored(lines: &[(&str, DatabaseValue)]) -> Book {
    let mut database = Database::new();
    for (line, value) in lines {
        database.set_value(&Position::of(&after(line)).unwrap(), *value);
    }
    let mut book = Book::default();
    book.add_database(&database, None).unwrap();
    book
}

fn estimate(score: i32) -> DatabaseValue {
    DatabaseValue::of_move(Score::estimate(score), 10)
}

fn after(moves: &str) -> Game {
    Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

/// Every answer of an engine in 24 tries.
fn answers(ask: impl Fn(&mut Engine, &Request) -> Option<String>, game: &Game) -> String {
    let mut engine = Engine::new(Level::Max).seed(1);
    let request = Request::new(game, &Limits::default().nodes(300));
    let all: BTreeSet<_> = (0..24).filter_map(|_| ask(&mut engine, &request)).collect();
    Vec::from_iter(all).join(" ")
}

fn played(book: &Book, game: &Game) -> String {
    answers(
        |engine, request| Some(book.choose(engine, request)?.point.to_string()),
        game,
    )
}

#[test]
fn a_position_is_found_in_every_orientation_and_order_and_only_under_its_rule() {
    let book = book("(;RU[freestyle];B[hh];W[ig];B[jg];W[gf]C[Then k8.];B[kh])");
    for symmetry in Symmetry::all() {
        let turn = |line| {
            parse_moves(line)
                .unwrap()
                .into_iter()
                .map(|point| symmetry.apply(Size::default(), point))
        };
        let moves: Vec<_> = turn("j9g10h8i9").collect();
        let answer = turn("k8").next().unwrap();
        let game = Game::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap();
        assert_eq!(
            book.moves(&game).iter().map(|found| found.point).collect::<Vec<_>>(),
            [answer]
        );
        assert_eq!(book.comment(&game).unwrap(), format!("Then {answer}."));
        assert!(
            book.moves(&Game::from_moves(Rule::Renju, Size::default(), &moves).unwrap())
                .is_empty()
        );
    }
}

#[test]
fn the_engine_varies_among_equal_and_symmetric_moves_alone() {
    let book = scored(&[
        ("h8i9j9", estimate(0)),
        ("h8i9j9g7", estimate(10)),
        ("h8i9j9i8", estimate(-5)),
        ("h8i9j9h9", estimate(-30)),
        ("h8i9j9a1", DatabaseValue::loss(9)),
    ]);
    assert_eq!(played(&book, &after("h8i9j9")), "g7 i8");
    assert_eq!(
        book.right_moves(&after("h8i9j9"), book.moves(&after("h8i9j9"))).len(),
        3
    );
    // The moves to where a preparation began are nobody's choice.
    assert_eq!(played(&book, &after("h8i9")), "");
    assert_eq!(played(&lines(Rule::Freestyle, &["h8h9"]), &after("h8")), "g8 h7 h9 i8");
}

#[test]
fn a_poor_move_is_not_played_for_want_of_the_good_one() {
    let book = scored(&[("h8i9j9", estimate(0)), ("h8i9j9a1", estimate(-400))]);
    assert_eq!(played(&book, &after("h8i9j9")), "");
}

#[test]
fn a_librarys_marks_and_board_texts_count() {
    let with = |rest: &str| {
        played(
            &book(&format!("(;RU[freestyle];B[hh];W[ig];B[jg]{rest})")),
            &after("h8i9j9"),
        )
    };
    assert_eq!(with("(;W[gi])(;W[ih])"), "g7 i8");
    assert_eq!(with("(;W[gi]C[? Loses])(;W[ih])(;W[hg]BM[1])"), "i8");
    assert_eq!(with("LB[gi:49%][ih:a/41%](;W[gi])(;W[ih])"), "g7");
    assert_eq!(with("LB[gi:L20][hg:x](;W[gi])(;W[ih])(;W[hg])"), "i8");
    assert_eq!(with("LB[gi:K][ih:L](;W[gi])(;W[ih])"), "g7 i8");
    assert_eq!(with("LB[hg:!][gi:60%](;W[gi])(;W[ih])"), "h9");
    assert_eq!(with("LB[gi:W30][ih:W20]"), "i8");
    assert_eq!(with("LB[gi:9%](;W[gi])(;W[ih])"), "i8");
}

#[test]
fn no_book_move_is_forbidden_or_misses_a_five_a_block_or_a_quick_win() {
    for (position, blunder) in [
        ("h8a1i8a2j8a3k8c9", "c3"),
        ("h8g8i8a2j8a4k8", "c3"),
        ("h8a1i8a3j8", "c3"),
        ("h8a1i8a3j8a5", "c3"),
    ] {
        let book = lines(Rule::Freestyle, &[&format!("{position}{blunder}")]);
        assert_eq!(book.moves(&after(position)).len(), 1);
        assert_eq!(played(&book, &after(position)), "", "{position}");
    }
    let twos = "f8a1g8a3h6a5h7a7";
    let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves(twos).unwrap()).unwrap();
    let mut database = Database::new();
    let foul = Position::of(&game).unwrap().with("h8".parse().unwrap()).unwrap();
    database.set_value(&foul, DatabaseValue::marked(Verdict::Play));
    let mut book = lines(Rule::Renju, &[&format!("{twos}h8")]);
    book.add_database(&database, None).unwrap();
    assert!(book.moves(&game).is_empty());
}

#[test]
fn swap2_offers_only_even_openings_and_takes_the_better_side() {
    let book = scored(&[
        ("b2c4e3", estimate(20)),
        ("h8i9j9", estimate(300)),
        ("h8i9a1", estimate(-200)),
        ("h8i9a1h9", estimate(200)),
    ]);
    let swap2 = |moves| {
        let ask = |engine: &mut Engine, request: &Request| {
            Some(match book.swap2(engine, request)? {
                Swap2::Offer(moves) => {
                    let game = Game::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap();
                    book.value(&game).unwrap().move_score().unwrap().to_string()
                }
                Swap2::TakeBlack => "swap".into(),
                Swap2::TakeWhite(point) => point.to_string(),
            })
        };
        answers(ask, &after(moves))
    };
    assert_eq!(
        ["", "h8i9j9", "h8i9a1", "h8i9o1"].map(swap2),
        ["20", "swap", "h9 i8", ""]
    );
}

#[test]
fn a_win_is_remembered_after_the_book_has_ended() {
    let book = scored(&[("h8i9j9", DatabaseValue::win(20))]);
    assert!(book.has_been_winning(&after("h8i9j9a1")) && book.has_been_winning(&after("h8i9j9a1c3a3")));
    assert!(!book.has_been_winning(&after("h8i9j9a1c3")) && !book.has_been_winning(&after("h8i9j8a1")));
}
