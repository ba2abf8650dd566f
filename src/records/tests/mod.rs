//! Records as programs save them and people paste them, and as they get damaged.

mod details;
mod edits;
mod readings;

use rand::SeedableRng;

use super::testing::{contents, damaged, library, rich_tree, rounds};
use super::*;
use crate::support::random::Random;
use crate::{Color, Point, Rule};

const PSQ: &str = "Piskvorky 20x15, 11:11, 0\n8,8,0\n9,7,250\n20,1\nblack.zip\nwhite.zip\n-1\n1,Renju\n";
const RIF: &str = r#"<?xml version="1.0"?><database><rules><rule id="7" name="Soosyrv-8"/></rules>
<players><player id="1" name="A" surname="&amp; B"/></players>
<games><game id="1" rule="7" black="1" bresult="0.5"><move>h8 h9</move><info>x &lt; y</info></game><game/></games></database>"#;

fn read_as(bytes: &[u8], extension: &str, options: ReadOptions) -> Result<Vec<GameTree>, RecordError> {
    Reader::new(bytes, &format!("a.{extension}"), options)?.collect()
}

fn tree(bytes: impl AsRef<[u8]>, extension: &str) -> GameTree {
    read_as(bytes.as_ref(), extension, ReadOptions::default())
        .unwrap()
        .remove(0)
}

fn picked(bytes: impl AsRef<[u8]>, name: &str) -> Picked {
    let reader = Reader::new(bytes.as_ref(), name, ReadOptions::default()).unwrap();
    reader.pick(0).unwrap()
}

fn steps(tree: &GameTree) -> Vec<Step> {
    tree.main_line().map(|id| tree.node(id).step()).collect()
}

fn moves(bytes: impl AsRef<[u8]>) -> String {
    let replay = tree(bytes, "").replay_main_line().unwrap();
    replay.game.moves().iter().map(Point::to_string).collect()
}

#[test]
fn a_psq_reads_the_same_however_it_is_saved() {
    let wide: Vec<u8> = format!("\u{feff}{PSQ}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        PSQ.replace('\n', "\r\n"),
        PSQ.replace('\n', "\r"),
        format!("\u{feff}{PSQ}"),
        PSQ.to_uppercase(),
        PSQ.replace(',', " , ").replace('\n', " \n\n"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([wide]) {
        assert_eq!(moves(&bytes), "h8i7t1");
        assert_eq!(
            tree(bytes, "").replay_main_line().unwrap().warnings(),
            [Warning::RuleAssumed(Rule::Renju)]
        );
    }
}

#[test]
fn each_format_counts_its_rows_as_it_defines_them() {
    for text in [
        "mail (see below)\n(;GM[1]C[a \\] (;B[aa\\])]B[hh]W[hg]SZ[15](;B[jf](;W[])(;W[bb]))(;B[cc]))",
        "(;AP[Fivefold:0.1.0];B[hh];W[hi];B[jj])",
        "(;5A[gi];Black[hh];w[hg];B[jf];W[tt];)",
        "Piskvorky 15x15, 0:0, 0\n8,8\n8,9\n10,10\n8,8\n",
        "Piskvorky 15x15, 0:0, 0\n8,8\n8,9\n10,10\n0,16\n",
        "15\n15\n3\n7 7\n6 7\n5 9\n",
        "h8 h9\nj10\n",
        "1.H8 2.H9 3.J10",
        "[Black \"a (b)\"]\n\n1. h8 h9 2. white -- 3.\nj10 1-0",
        "https://gomocalc.com/#/h8h9j10",
        "https://www.playok.com/p/?g=gm+h8h9j10",
        "https://www.playok.com/p/?g=gm%20h8h9j10&x=1#2",
        "0,0, 0,1, 2,2 # (an opening)",
    ] {
        assert_eq!(moves(text), "h8h9j10", "{text}");
    }
    assert_eq!(
        contents(&tree("a\nb\n7,7,0\n0\n", "rec"))[1].1,
        Step::Move(Color::Black, Point::at(7, 7))
    );
    assert_eq!(
        contents(&tree(b"\x01\x00", "pos"))[1].1,
        Step::Move(Color::Black, Point::at(0, 14))
    );
    assert_eq!(
        contents(&tree(b"\x78\x00\x01\x40", "lib"))[2].1,
        Step::Move(Color::White, Point::at(0, 14))
    );
}

#[test]
fn look_alikes_are_read_as_what_they_are() {
    let ten = tree("h8h9i9g7h10i8j9h12g9i11", "txt");
    assert_eq!(steps(&tree(Format::Pos.write(&ten).unwrap(), "pos")), steps(&ten));
    assert_eq!(steps(&tree(ten.to_sgf(), "rec")), steps(&ten));
    assert_eq!(steps(&tree("1. h8 i9 2. -- j10", "")), steps(&tree("h8i9--j10", "")));
    assert_eq!(
        steps(&tree("1. h8 i9 2. g7 white\n3. -- j10", "")),
        steps(&tree("h8i9g7j10", ""))
    );
    for (text, comment) in [("(;C[first]C[second])", "first\nsecond"), ("(;C[007ms])", "007ms")] {
        assert_eq!(tree(text, "").node(GameTree::ROOT).comment(), comment);
    }
}

#[test]
fn a_comment_that_looks_like_a_time_stays_a_comment() {
    for (comment, time) in [("250ms", None), (" 0ms\n", None), ("250ms", Some(7))] {
        let time = time.map(std::time::Duration::from_millis);
        let mut game = tree("(;B[hh])", "");
        let last = |game: &GameTree| game.main_line().last().unwrap();
        let node = game.node_mut(last(&game));
        node.set_comment(comment);
        node.set_time(time);
        let copy = tree(game.to_sgf(), "");
        let node = copy.node(last(&copy));
        assert_eq!((node.comment(), node.time()), (comment, time));
    }
}

#[test]
fn a_link_without_moves_is_refused_as_that() {
    for link in ["https://www.playok.com/p/?g=gm123456", "https://example.org/game/7"] {
        let error = GameTree::from_text(link, ReadOptions::default()).unwrap_err();
        assert!(error.to_string().contains("a link that holds moves"), "{error}");
    }
}

#[test]
fn the_games_after_one_without_an_end_are_read() {
    for damaged in ["(;FF[4];B[aa]", "(;FF[4];B[aa]?!)", "(;FF[4](;B[aa])"] {
        let file = format!("(;FF[4];B[hh])\n{damaged}\n(;FF[4];B[gg])\n{damaged}\n(;GM[4];B[ff])");
        let games = Reader::new(file.as_bytes(), "", ReadOptions::default()).unwrap();
        let faults: Vec<_> = games
            .map(|game| game.err().and_then(|error| error.place().line))
            .collect();
        assert_eq!(faults, [None, Some(2), None, Some(4), None], "{damaged}");
        assert!(!picked(&file, "").is_rewritable);
    }
}

#[test]
fn a_record_keeps_its_own_words() {
    for rule in Rule::ALL {
        let mut game = tree("(;RU[Club rules];B[hh])", "");
        game.rule = Some(rule);
        let copy = tree(game.to_sgf(), "");
        assert_eq!(
            (copy.rule, copy.detail("RU")),
            (Some(rule), Some(format!("{rule}: Club rules")))
        );
    }
    let mut library = tree("(;C[Black wins not])", "");
    for _ in 0..2 {
        library.merge(&tree("(;C[Black wins])", "")).unwrap();
    }
    assert_eq!(library.node(GameTree::ROOT).comment(), "Black wins not\nBlack wins");
    assert_eq!(
        Format::Lib.omissions(&tree("(;B[hh];LB[aa:X];W[ig])", "")),
        [Omission::NotesBetweenMoves]
    );
}

#[test]
fn what_is_no_plain_game_becomes_a_set_up() {
    let five = "Piskvorky 15x15, 0:0, 0\n1,1\n1,9\n2,1\n2,9\n3,1\n3,9\n4,1\n9,9\n5,1\n8,8\n";
    for (text, stones, mover, warning) in [
        ("(;AB[hf:ff][aa]AE[aa]AW[bb];W[hh])", 5, Color::Black, None),
        (
            "(;B[hh];W[];B[ii])",
            2,
            Color::White,
            Some(Warning::TakenAsSetUp(SetUpCause::Pass)),
        ),
        (
            "(;B[hh];W[ii];AE[hh];B[aa])",
            2,
            Color::White,
            Some(Warning::TakenAsSetUp(SetUpCause::Change)),
        ),
        (five, 5, Color::Black, Some(Warning::TakenAsSetUp(SetUpCause::Five))),
    ] {
        let replay = tree(text, "").replay_main_line().unwrap();
        assert_eq!(
            (replay.game().stones().len(), replay.game().mover()),
            (stones, mover),
            "{text}"
        );
        let expected: Vec<_> = warning
            .into_iter()
            .chain([Warning::RuleAssumed(Rule::Freestyle)])
            .collect();
        assert_eq!(replay.warnings(), expected, "{text}");
    }
}

#[test]
fn text_is_decoded_as_declared_or_else_never_written_and_swallows_no_move() {
    for (comment, label, text) in [
        (&b"caf\xe9"[..], "latin1", "café"),
        (b"\x95\x5c", "Shift_JIS", "表"),
        (b"\x81\x5d", "GBK", "乚"),
    ] {
        let game = |declaration: &str| [b"(;", declaration.as_bytes(), b";B[hh]C[", comment, b"];W[ig])"].concat();
        let named = read_as(&game(""), "", ReadOptions::of_encoding(label.parse().ok()));
        for tree in [tree(game(&format!("CA[{label}]")), ""), named.unwrap().remove(0)] {
            assert!(tree.to_sgf().contains(&format!("B[hh]C[{text}]\n;W[ig]")));
        }
        assert_eq!(moves(game("")), "h8i9");
        let unnamed = tree(game(""), "");
        assert_eq!(unnamed.warnings(), [Warning::Undecodable]);
        assert_eq!(Format::Sgf.write(&unnamed), Err(ErrorKind::Undecodable.into()));
    }
}

#[test]
fn a_rif_gives_each_game_its_names() {
    let games = read_as(RIF.as_bytes(), "rif", ReadOptions::default()).unwrap();
    assert_eq!(games.len(), 2);
    assert!(
        games[0]
            .to_sgf()
            .ends_with("C[x < y]ID[1]PB[A & B]RE[0]RU[Soosyrv-8]\n;B[hh]\n;W[hg])\n")
    );
    assert_eq!(games[0].rule, Some(Rule::Renju));
}

#[test]
fn damage_gets_its_line_and_cause() {
    for (text, expected) in [
        (PSQ.replace("9,7,", "9,x,"), "line 3: '9,x,250' is not a move"),
        (PSQ.replace("9,7,", "x,7,"), "line 3: 'x,7,250' is not a move"),
        (PSQ.replace("9,7,", "0,7,"), "line 3: '0,7,250' is not a move"),
        (PSQ.replace("20,1\n", "20;1\n"), "line 4: '20;1' is not a move"),
        (PSQ.replace("9,7,", "8,8,"), "line 3, move 2: h8 is occupied"),
        (PSQ.replace("20x15", "40x40"), "line 1: '40x40' is not a board size"),
        (PSQ.repeat(2), "line 9: a second game"),
        ("(;B[hh]\n;B[ii])".into(), "line 2: Black moves out of turn"),
        ("(;B[hh]\n;W[ii]".into(), "line 2: the file ends inside"),
        ("(;B[hh]\n;W[pp])".into(), "line 2: 'pp' is not a point"),
        ("h8\nhello".into(), "line 2: it is no .psq header"),
        ("15\n15\n2\n7 7\n".into(), "it should have 2 moves, and has 1"),
    ] {
        let refusal = format!(
            "{:#}",
            read_as(text.as_bytes(), "", ReadOptions::default())
                .and_then(|trees| trees[0].replay_main_line())
                .unwrap_err()
        );
        assert!(refusal.starts_with(expected), "{refusal}");
    }
}

#[test]
fn each_format_keeps_all_that_it_does_not_say_it_leaves_out() {
    let mut rng = Random::seed_from_u64(13);
    let again = |format: Format, original: &GameTree| tree(format.write(original).unwrap(), format.extension());
    for _ in 0..200 {
        let (rich, library) = (rich_tree(&mut rng), library(&mut rng));
        let copy = again(Format::Sgf, &rich);
        assert_eq!(
            (contents(&copy), copy.rule, copy.size),
            (contents(&rich), rich.rule, rich.size)
        );
        assert_eq!(
            (contents(&again(Format::Lib, &library)), Format::Lib.omissions(&library)),
            (contents(&library), Vec::new())
        );
        for format in [Format::Psq, Format::Pos, Format::Sav, Format::Txt] {
            assert_eq!(steps(&again(format, &library)), steps(&library), "{format:?}");
            assert_eq!(
                format.omissions(&library).contains(&Omission::Variations),
                library.nodes().count() > steps(&library).len()
            );
        }
    }
}

#[test]
fn other_programs_get_what_they_expect() {
    let sgf = tree("(;AB[aa]AW[bb]AB[cc]C[a]C[b]XX[1]XX[2])", "").to_sgf();
    assert!(sgf.ends_with("AB[aa][cc]AW[bb]C[a\nb]PL[W]XX[1][2])\n"), "{sgf}");
    let psq = Format::Psq
        .write(&tree("(;RU[renju]PB[human]PW[1,2];B[hg]C[7ms]RP[-3/4])", ""))
        .unwrap();
    let lines = "Piskvorky 15x15, 0:11, 0/8,9,7/homo-1/player 1,2/0/Fivefold 1, rule renju/Fivefold 1, white 1,2/Fivefold 1, reports -3";
    assert_eq!(String::from_utf8(psq).unwrap(), lines.replace('/', "\r\n") + "/4\r\n");
}

#[test]
fn no_depth_of_nesting_overflows_the_stack() {
    let deep = tree("(;".repeat(200_000) + &")".repeat(200_000), "");
    assert!(deep.to_sgf().len() > 400_000 && Format::Lib.write(&deep).is_ok() && deep.replay_main_line().is_err());
}

/// Whatever is read from a damaged file can be written, and then reads back the same.
fn fuzz(extension: &str, sample: impl Fn(&mut Random) -> Vec<u8>) {
    let (mut rng, mut counts, mut original) = (Random::seed_from_u64(8), [0; 2], Vec::new());
    for round in rounds(1_000) {
        if round % 50 == 0 {
            original = sample(&mut rng);
        }
        let bytes = damaged(&original, &mut rng);
        let trees = read_as(&bytes, extension, ReadOptions::default());
        counts[usize::from(trees.is_ok())] += 1;
        for read in trees.into_iter().flatten() {
            let _ = (
                read.replay_main_line(),
                Format::Lib.write(&read),
                Format::Psq.write(&read),
                Format::Pos.write(&read),
            );
            let steps = |tree: &GameTree| tree.nodes().map(|id| tree.node(id).step()).collect::<Vec<_>>();
            if let Ok(sgf) = Format::Sgf.write(&read) {
                assert_eq!(steps(&tree(sgf, "")), steps(&read), "{}", bytes.escape_ascii());
            }
        }
    }
    println!("{extension}: {} refused, {} read", counts[0], counts[1]);
    assert!(counts[0] > 10 && counts[1] > 10, "{counts:?}");
}

macro_rules! fuzz_tests {
    ($($name:ident: $extension:literal, $sample:expr;)*) => {
        $(#[test] fn $name() { fuzz($extension, $sample); })*
    };
}

fuzz_tests! {
    fuzz_sgf: "sgf", |rng| rich_tree(rng).to_sgf().into();
    fuzz_lib: "lib", |rng| Format::Lib.write(&library(rng)).unwrap();
    fuzz_pos: "pos", |rng| Format::Pos.write(&library(rng)).unwrap();
    fuzz_sav: "sav", |rng| Format::Sav.write(&library(rng)).unwrap();
    fuzz_psq: "psq", |_| format!("{PSQ}Fivefold 1, reports 1/2 /").into();
    fuzz_rec: "rec", |_| "homo-1\nb\n7,7,0\n8,8,12\n0\n".into();
    fuzz_rif: "rif", |_| RIF.into();
    fuzz_pasted: "txt", |rng| rand::seq::IndexedRandom::choose(&["[GameType \"61,15\"]\n1. c3 d5 2. white -- e6 1-0", "h8--i9j1\n0,0, 1,-1\nh8/a1/white\ngomocalc.com/#/h8"][..], rng).unwrap().as_bytes().into();
}

#[test]
fn numbered_moves_are_read_only_in_their_order() {
    for text in [
        "1、h8 2、i9",
        "１、h8，２、 i9",
        "（1）h8 （2）i9",
        "(1) h8\n(2) i9",
        "h8–i9",
        "h8、i9",
        "0、0、1、1",
    ] {
        assert_eq!(moves(text), "h8i9", "{text}");
    }
    let error = GameTree::read(b"1. h8  3. g7\n2. i9  4. j10").unwrap_err();
    assert!(error.to_string().contains("number 2 follows number 3"), "{error}");
}

#[test]
fn a_psq_can_be_rewritten_if_that_gives_it_back() {
    let own = Format::Psq.write(&tree("(;PB[Anna];B[hh];W[aa])", "")).unwrap();
    assert!(picked(&own, "a.psq").is_rewritable);
    let foreign = [&own[..], b"A line of another program\r\n"].concat();
    assert!(!picked(foreign, "a.psq").is_rewritable);
}
