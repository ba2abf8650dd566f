//! Records as programs save them, and as they get damaged.

use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::*;
use crate::random::Random;
use crate::rules::parse_moves;
use crate::{Color, Game, Point, Size};

const PSQ: &str = "Piskvorky 20x15, 11:11, 0\n8,8,0\n9,7,250\n20,1\nblack.zip\nwhite.zip\n-1\n1,Renju\n";

fn moves(text: &[u8], hints: Hints) -> String {
    read(text, hints).unwrap().record.game.moves().iter().map(Point::to_string).collect()
}

fn refusal(text: &str) -> String {
    format!("{:#}", read(text.as_bytes(), Hints::default()).unwrap_err())
}

#[test]
fn a_psq_reads_the_same_however_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game");
    let wide: Vec<u8> = format!("\u{feff}{PSQ}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        PSQ.replace('\n', "\r\n"),
        PSQ.replace('\n', "\r"),
        format!("\u{feff}{PSQ}"),
        PSQ.to_uppercase(),
        PSQ.replace(',', " , ").replace('\n', " \n\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        std::fs::write(&path, bytes).unwrap();
        let Reading { record, notes } = open(&path, Hints::default()).unwrap();
        assert_eq!(
            record.game,
            Game::from_moves(Rule::Renju, Size::new(20, 15).unwrap(), &parse_moves("h8i7t1").unwrap()).unwrap()
        );
        assert_eq!(record.time_used(Color::White), Duration::from_millis(250));
        assert!(notes[0].contains("renju is assumed"));
    }
}

#[test]
fn sgf_gives_the_main_line_of_the_game_asked_for() {
    let text =
        b"mail (see below)\n(;GM[1]C[a \\] (;B[aa\\])]B[hh]W[ig](;B[ii](;W[aa])(;W[bb]))(;B[cc]))\n(;SZ[9];B[ab];)";
    assert_eq!(moves(text, Hints::default()), "h8i7i9a1");
    assert_eq!(moves(text, Hints { index: 1, ..Hints::default() }), "a2");
}

#[test]
fn a_file_of_pos_notation_has_a_game_a_line_or_lists_one_game() {
    assert_eq!(moves(b"h8i9g7\n\na1b2c3\n", Hints { index: 1, ..Hints::default() }), "a1b2c3");
    assert_eq!(moves(b"h8 i9\ng7\n", Hints::default()), "h8i9g7");
}

#[test]
fn comments_in_other_encodings_swallow_no_move() {
    for comment in [&b"caf\xe9"[..], b"\x95\x5c", b"\x81\x5d"] {
        assert_eq!(moves(&[b"(;B[hh]C[", comment, b"];W[ig])"].concat(), Hints::default()), "h8i7");
    }
}

#[test]
fn damage_gets_its_line_and_cause() {
    for (text, expected) in [
        (PSQ.replace("9,7,", "9,x,"), "line 3: '9,x,250' is not a move"),
        (PSQ.replace("9,7,", "x,7,"), "line 3: 'x,7,250' is not a move"),
        (PSQ.replace("20,1\n", "20;1\n"), "line 4: '20;1' is not a move"),
        (PSQ.replace("9,7,", "8,8,"), "line 3, move 2: h8 is occupied"),
        (PSQ.replace("20x15", "40x40"), "line 1: '40x40' is not a board size"),
        (PSQ.repeat(2), "line 9: a second game"),
        ("(;B[hh]\n;B[ii])".into(), "line 2: Black moves out of turn"),
        ("(;B[hh]\n;W[])".into(), "line 2: White passes"),
        ("(;B[hh]\n;W[ii]".into(), "line 2: the file ends inside"),
        ("(;B[hh]\n;W[pp])".into(), "line 2, move 2: p16 is off the board"),
        ("h8\nhello".into(), "line 2 is no .psq header"),
    ] {
        assert!(refusal(&text).starts_with(expected), "{}", refusal(&text));
    }
}

#[test]
fn what_is_saved_opens_unchanged() {
    let folder = tempfile::tempdir().unwrap();
    for (rule, name) in Rule::ALL.into_iter().flat_map(|rule| [(rule, "game.psq"), (rule, "game.sgf")]) {
        let mut record = Record::new(Game::new(rule, Size::new(25, 9).unwrap()));
        for (time, point) in (7..).zip(parse_moves("y9a1h8").unwrap()) {
            record.play(point, Duration::from_millis(time)).unwrap();
        }
        record.save(&folder.path().join(name), ["1,2,3", "Piskvorky ]\\"], Status::Timeout).unwrap();
        let reading = open(&folder.path().join(name), Hints::default()).unwrap();
        assert_eq!((reading.record, reading.notes.len()), (record, 0));
    }
    let puzzle = read(b"(;RU[renju]AB[aa:ac]AW[hh]PL[W])", Hints::default()).unwrap().record;
    assert_eq!((puzzle.game.stones().len(), puzzle.game.mover()), (4, Color::White));
    assert_eq!(read(sgf::write(&puzzle, ["a", "b"]).as_bytes(), Hints::default()).unwrap().record, puzzle);
    assert!(psq::write(&puzzle, ["a", "b"], Status::Normal).is_err());
}

#[test]
fn random_damage_is_refused_or_leaves_a_game_that_can_be_saved() {
    let mut readable = 0;
    let mut rng = Random::seed_from_u64(8);
    for text in [PSQ, "(;SZ[15]AB[aa:bb]C[x\\]y];W[hh](;B[ig])(;B[ii]))"].repeat(2_000) {
        let mut bytes = text.as_bytes().to_vec();
        for _ in 0..rng.random_range(1..4) {
            let (from, to) = (rng.random_range(0..bytes.len()), rng.random_range(0..bytes.len()));
            bytes[to] = if rng.random_bool(0.7) { bytes[from] } else { rng.random() };
        }
        if let Ok(Reading { record, .. }) = read(&bytes, Hints::default()) {
            let again = read(sgf::write(&record, ["a", "b"]).as_bytes(), Hints::default()).unwrap();
            assert_eq!(again.record.game, record.game, "{}", bytes.escape_ascii());
            readable += 1;
        }
    }
    assert!((400..3_600).contains(&readable), "{readable} of 4,000 could be read");
}
