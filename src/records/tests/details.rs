//! Details, typed text, and what is written for it.

use super::{Encoding, ErrorKind, Format, GameTree, Omission, ReadOptions, Reader, Warning, Writer, picked, tree};
use crate::{Color, Outcome, Rule, Size};

fn line(tree: &GameTree) -> String {
    let steps = tree.main_line().skip(1).map(|id| tree.node(id).step().point());
    steps
        .map(|point| point.map_or("--".into(), |point| point.to_string()))
        .collect()
}

#[test]
fn moves_are_read_however_they_are_divided_and_numbered() {
    for text in [
        "h8-i9-j10",
        "h8 - i9 - j10",
        "h8; i9; j10;",
        "1) h8 2) i9 3) j10",
        "1)h8,2)i9,3)j10",
        "1. h8-i9\n2. j10",
        "Ｈ８，Ｉ９，Ｊ１０",
        "１．ｈ８　２．ｉ９　３．ｊ１０",
        "h8、i9、j10",
        "0,0; 1,1; 2,2",
        "0\t0\t1\t1\t2\t2",
        ",,,\n\"0\",\"0\",\"1\",\"1\",\"2\",\"2\"",
        "```text\nh8i9j10\n```",
        "{[C5];B(H,8)MARK[1];\nW(I, 9);b(j,10)}",
    ] {
        assert_eq!(line(&tree(text, "txt")), "h8i9j10", "{text}");
        assert_eq!(
            line(&GameTree::from_text(text, ReadOptions::default()).unwrap()),
            "h8i9j10",
            "{text}"
        );
    }
    assert_eq!(line(&tree("h8-i9--j10", "txt")), "h8i9--j10");
}

#[test]
fn playok_s_players_and_result_follow_the_choice_of_colour() {
    for (moves, stones, black, opening) in [
        ("2. f3 e6", "e6", "first", None),
        ("2. f3 white 3. -- e6", "e6", "first", Some("c3 d5 f3 stay")),
        ("2. f3 black 3. e6", "e6", "second", Some("c3 d5 f3 swap")),
        (
            "2. f3 a1 3. b1 -- 4. black e6",
            "a1b1e6",
            "first",
            Some("c3 d5 f3 add a1 b1 stay"),
        ),
        (
            "2. f3 a1 3. b1 -- 4. white -- 5. e6",
            "a1b1e6",
            "second",
            Some("c3 d5 f3 add a1 b1 swap"),
        ),
    ] {
        let tags = "[Date \"2024.03.09\"]\n[Black \"first\"]\n[White \"second\"]\n[BlackElo \"1\"]\n";
        let game = tree(format!("{tags}\n1. c3 d5 {moves} 1-0"), "txt");
        assert_eq!(line(&game), format!("c3d5f3{stones}"));
        assert_eq!(game.player(Color::Black).unwrap(), black);
        let Some(Outcome::Win(winner)) = game.outcome() else {
            panic!()
        };
        assert_eq!(game.player(winner).unwrap(), "first");
        assert_eq!(game.detail(["BR", "WR"][winner]).unwrap(), "1");
        assert_eq!(
            (game.date().unwrap().as_str(), game.detail("ON").as_deref()),
            ("2024-03-09", opening)
        );
    }
}

#[test]
fn the_championship_s_records_come_in_gbk_too() {
    let text = "{[C5][甲][乙][后手胜][2021.4.16 10:00 重庆][锦标赛];B(H,8);W(I,9)}\n{[C5][丙];B(H,8)}";
    let gbk = "cp936".parse::<Encoding>().unwrap().encode(text).unwrap();
    for bytes in [text.as_bytes(), &gbk] {
        let games = GameTree::read(bytes).unwrap();
        let sgf = games[0].to_sgf();
        assert!(
            sgf.contains("DT[2021-04-16]EV[锦标赛]PB[甲]PC[10:00 重庆]PW[乙]RE[W+]RU[renju]"),
            "{sgf}"
        );
        assert_eq!(games[1].player(Color::Black).unwrap(), "丙");
    }
}

#[test]
fn a_gomocup_game_gets_its_winner_from_its_name_or_its_board() {
    let five = "1,1\n1,9\n2,1\n2,9\n3,1\n3,9\n4,1\n9,9\n5,1\n";
    for (name, moves, code, round, outcome) in [
        (
            "games/7_3_5_2.psq",
            "8,8\n",
            1,
            Some("7"),
            Some(Outcome::Win(Color::White)),
        ),
        ("a.psq", five, 2, None, Some(Outcome::Win(Color::Black))),
        ("a.psq", "8,8\n9,9\n8,8\n", 1, None, Some(Outcome::Win(Color::White))),
        ("a.psq", "8,8\n", 0, None, Some(Outcome::Draw)),
        ("a.psq", "8,8\n", 1, None, None),
    ] {
        let text = format!("Piskvorky 15x15, 11:11, 0\n{moves}a.zip\nb.zip\n-1\n{code},Renju\n");
        let game = picked(text, name).tree;
        assert_eq!(
            (game.detail("RO").as_deref(), game.outcome()),
            (round, outcome),
            "{name}: {moves}"
        );
        for format in [Format::Sgf, Format::Psq] {
            let copy = tree(format.write(&game).unwrap(), "");
            assert_eq!((copy.rule, copy.outcome()), (Some(Rule::Renju), outcome));
        }
    }
}

#[test]
fn a_tournament_s_odd_endings_can_be_played_through_in_any_format() {
    let lost = tree("Piskvorky 15x15, 0:0, 0\n8,8\n9,9\n8,8\n", "");
    for format in [Format::Sgf, Format::Psq, Format::Pos, Format::Sav, Format::Txt] {
        let copy = tree(format.write(&lost).unwrap(), format.extension());
        assert_eq!(copy.replay_main_line().unwrap().game().moves().len(), 2, "{format}");
    }
    assert!(Format::Sav.omissions(&lost).contains(&Omission::ImpossibleMove));
}

#[test]
fn a_psq_keeps_any_name_and_a_resignation() {
    for name in ["Lee, Bo", "5stone", "8,8", "Piskvorky 9", "Fivefold 1, rule caro"] {
        let copy = tree(
            Format::Psq
                .write(&tree(format!("(;PB[{name}]RE[W+R];B[hh])"), ""))
                .unwrap(),
            "",
        );
        assert_eq!((copy.player(Color::Black).unwrap().as_str(), copy.rule), (name, None));
        assert_eq!(
            (copy.detail("RE").unwrap().as_str(), line(&copy).as_str()),
            ("W+R", "h8")
        );
    }
}

#[test]
fn pos_notation_reads_back_as_the_games_that_were_written() {
    for games in [
        &["(;B[hh])", "(;B[aa])"][..],
        &["(;)"],
        &["(;SZ[20];B[tt])", "(;B[hh];W[aa];B[bb])", "(;B[])"],
    ] {
        let games: Vec<_> = games.iter().map(|text| tree(text, "")).collect();
        let mut writer = Writer::new(Format::Txt);
        for game in &games {
            writer.add(game).unwrap();
        }
        let written = writer.finish().unwrap();
        let described = |games: &[GameTree]| games.iter().map(|game| (game.size, line(game))).collect::<Vec<_>>();
        assert_eq!(described(&GameTree::read(&written.bytes).unwrap()), described(&games));
        assert_eq!(written.warnings, []);
    }
    let game = tree("(;SZ[20]RU[caro];B[hh])", "");
    assert_eq!(Format::Txt.omissions(&game), [Omission::Rule, Omission::Size]);
    assert_eq!(Format::Txt.write(&game).unwrap(), b"h13\n");
}

#[test]
fn a_rec_is_on_piskvork_s_usual_board() {
    let game = tree("a\nb\n17,16,0\n0\n", "rec");
    assert_eq!(line(&game), "r17");
    assert_eq!(game.warnings(), [Warning::SizeAssumed(Size::square(20).unwrap())]);
}

#[test]
fn a_collection_goes_on_past_a_game_that_cannot_be_read() {
    let rif = r#"<database><tournaments><tournament id="1" name="Cup" start="2019-08-05"/></tournaments><games>
        <game><move>h8 zz</move></game><game tournament="1" bresult="0"><move>h8</move></game></games></database>"#;
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::Write::write_all(&mut packer, rif.as_bytes()).unwrap();
    let sgf = b"(;B[zz])(;EV[Cup]DT[2019-08-05]RE[W+R];B[hh])";
    for bytes in [rif.as_bytes(), &packer.finish().unwrap(), sgf] {
        let games: Vec<_> = Reader::new(bytes, "", ReadOptions::default()).unwrap().collect();
        let [Err(_), Ok(game)] = &games[..] else {
            panic!("{games:?}")
        };
        assert_eq!(
            (game.event().unwrap(), game.date().unwrap()),
            ("Cup".into(), "2019-08-05".into())
        );
        assert_eq!(game.outcome(), Some(Outcome::Win(Color::White)));
    }
    let database = Reader::new(&b"\x04\x22\x4d\x18"[..], "", ReadOptions::default());
    assert_eq!(database.unwrap_err().kind(), &ErrorKind::Database);
}

#[test]
fn an_sgf_value_without_its_end_does_not_take_in_the_next_game() {
    let read = |text: String| -> Vec<_> {
        let games = Reader::new(text.as_bytes(), "", ReadOptions::default()).unwrap();
        games.map(|game| game.ok().map(|game| line(&game))).collect()
    };
    for damaged in ["C[good)", "W[gg)", "C[cut sh"] {
        for root in ["FF[4]", "SZ[15]", "CA[UTF-8]"] {
            let games = read(format!("(;FF[4];B[aa];{damaged}\r\n(;{root};B[hh])"));
            assert_eq!(games, [None, Some("h8".into())], "{damaged} {root}");
        }
    }
    let quoting = read("(;FF[4];B[hh]C[as in\n(;FF[4\\];B[aa\\])])".into());
    assert_eq!(quoting, [Some("h8".into())]);
}

#[test]
fn code_pages_go_by_windows_names() {
    for (labels, name) in [
        (["cp936", "936", "Windows-936"], "GBK"),
        (["CP950", "ms950", "big5"], "Big5"),
        (["cp932", "windows-31j", "sjis"], "Shift_JIS"),
        (["cp949", "win949", "euc-kr"], "EUC-KR"),
        (["cp65001", "utf8", "utf-8-bom"], "UTF-8"),
    ] {
        assert_eq!(
            labels.map(|label| label.parse::<Encoding>().unwrap().to_string()),
            [name; 3]
        );
    }
    assert!("cp1".parse::<Encoding>().is_err());
}
