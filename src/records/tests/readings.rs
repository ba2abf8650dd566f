//! Records that leave something unsaid, or say it in their own way.

use super::{moves, picked, read_as, tree};
use crate::records::{ErrorKind, Format, GameTree, ReadOptions, Warning};
use crate::rules::opening::Opening;
use crate::{Color, Point, Rule, Size};

/// Each game's moves, stated rule and board.
fn games(text: &str) -> Vec<(String, Option<Rule>, usize)> {
    let describe = |tree: GameTree| {
        let game = tree.replay_main_line().unwrap().into_game();
        let stones = game.stones().iter().map(Point::to_string).collect();
        (stones, tree.rule, tree.size.width())
    };
    let trees = read_as(text.as_bytes(), "txt", ReadOptions::default()).unwrap();
    trees.into_iter().map(describe).collect()
}

#[test]
fn gomoku_quests_opening_is_read_as_moves() {
    for (text, opener) in [
        ("(;GM[4]SZ[15];QPR[hh,ig,jj];QSLW[gg];B[hi])", Color::Black),
        ("(;GM[4]SZ[15];QPR[hh,ig,jj];QSLB[];W[gg];B[hi])", Color::White),
        ("(;SZ[15]QPR[hh, ig, jj]QSLW[gg];B[hi])", Color::Black),
    ] {
        assert_eq!(moves(text), "h8i9j6g9h7", "{text}");
        let copy = tree(tree(text, "").to_sgf(), "");
        assert_eq!(moves(copy.to_sgf()), "h8i9j6g9h7", "{text}");
        assert_eq!(Opening::of_record(&copy).unwrap().opener(), opener, "{text}");
    }
    let error = GameTree::read(b"(;QPR[hh,zz,jj])").unwrap_err();
    assert!(error.to_string().contains("'zz' is not a point"), "{error}");
}

#[test]
fn a_set_up_gives_the_move_to_the_next_mover_or_else_by_its_stones() {
    for (text, mover, is_assumed) in [
        ("(;AB[hh][ii]AW[ig])", Color::White, true),
        ("(;AB[hh][ii]AW[ig]PL[X])", Color::White, true),
        ("(;AB[hh]AW[ig])", Color::Black, true),
        ("(;AB[hh:hj]AW[ig])", Color::Black, true),
        ("(;AB[hh][ii][aa];AW[ig]AE[aa])", Color::White, true),
        ("(;B[hh];AW[ig])", Color::Black, true),
        ("(;(;AB[hh][ii]AW[ig])(;AB[aa]AW[bb]))", Color::White, true),
        ("(;(;AB[hh]AW[ig])(;AB[aa]))", Color::Black, true),
        ("(;AB[hh][ii]AW[ig]PL[B])", Color::Black, false),
        ("(;PL[B];AB[hh][ii]AW[ig])", Color::Black, false),
        ("(;AB[hh]AW[ig];PL[W])", Color::White, false),
        ("(;AB[hh][ii]AW[ig];B[aa])", Color::Black, false),
        ("(;AB[hh]AW[ig];C[Go on];W[aa])", Color::White, false),
        // The editor has always written `PL` for a change of the turn, and only then.
        ("(;AP[Fivefold:0.3.0]AB[hh][ii]AW[ig])", Color::Black, false),
    ] {
        let mover_in = |tree: &GameTree| {
            let is_a_set_up = |&id: &_| tree.node(id).changes_stones();
            let last = tree.main_line().filter(is_a_set_up).last().unwrap();
            tree.position_at(last).unwrap().mover()
        };
        let read = tree(text, "");
        assert_eq!(mover_in(&read), mover, "{text}");
        assert_eq!(mover_in(&tree(read.to_sgf(), "")), mover, "{text}");
        assert_eq!(read.warnings().contains(&Warning::MoverAssumed), is_assumed, "{text}");
    }
}

#[test]
fn a_library_that_is_cut_short_says_so_and_is_not_saved_over() {
    let whole = Format::Lib
        .write(&tree("(;B[hh](;W[hg];B[ig])(;W[ig];B[jf];W[aa]))", ""))
        .unwrap();
    // From the first fork on, which follows the header, the root and h8.
    for length in 26..=whole.len() {
        let picked = picked(&whole[..length], "a.lib");
        let is_cut = length < whole.len();
        assert_eq!(picked.tree.warnings() == [Warning::CutShort], is_cut, "{length}");
        assert_eq!(
            (picked.is_rewritable, picked.tree.nodes().count()),
            (!is_cut, (length - 20) / 2)
        );
    }
    let one_line = picked(b"\x78\x00\x79\x00\n", "a.lib");
    assert!(one_line.tree.warnings().is_empty() && one_line.is_rewritable);
}

#[test]
fn a_comment_states_the_rule_and_the_board() {
    let renju = Some(Rule::Renju);
    for text in [
        "h8i9g7 # rule renju, size 20",
        "h8i9g7 # Size: 20x20 Rule: Renju",
        "# rule renju\n\n# size 20\nh8i9g7\n",
        "# Openings (rule renju)\n# size=20\nh8\ni9\ng7\n",
        "1. h8 i9 # rule renju\n2. g7\n# size 20\n",
        "# rule standard\nh8i9g7// black # rule renju; size 20",
    ] {
        assert_eq!(games(text), [("h8i9g7".into(), renju, 20)], "{text}");
    }
    let standard = Some(Rule::Standard);
    assert_eq!(
        games("h8 # rule of thumb: size matters\n# rule renju\nh8i9 # rule standard\nh8h9"),
        [
            ("h8".into(), None, 15),
            ("h8i9".into(), standard, 15),
            ("h8h9".into(), renju, 15)
        ]
    );
    let error = GameTree::read(b"h8i9g7\n# rule renjy\nh8").map(drop).unwrap_err();
    assert!(
        error.to_string().starts_with("line 2: 'renjy' is not a rule"),
        "{error}"
    );

    let empty = Format::Txt
        .write(&GameTree::new(None, Size::square(9).unwrap()))
        .unwrap();
    for text in [str::from_utf8(&empty).unwrap(), "# size 9x9\n"] {
        assert_eq!(games(text), [(String::new(), None, 9)]);
        assert!(picked(text, "").is_rewritable, "{text}");
    }
}

#[test]
fn numbers_are_points_unless_they_are_written_as_offsets() {
    for (text, expected) in [
        ("7,7", "h8"),
        ("7, 8", "h9"),
        ("7;7\n6;6\n", "h8g7"),
        ("7,7,\n6,6,\n", "h8g7"),
        ("7,7 6,6;8,8", "h8g7i9"),
        ("7,7\n0,0\n8,8\n", "h8a1i9"),
        ("7,7, 6,6", "o15n14"),
        ("0,0 1,1", "h8i9"),
        ("1,1 2,-1", "i9j7"),
        ("1,1 2,2\n0,0 -1,1", "i9j10"),
    ] {
        assert_eq!(moves(text), expected, "{text}");
    }
    let refusal = |text| GameTree::from_text(text, ReadOptions::default()).unwrap_err();
    assert_eq!(*refusal("1,1 2,2").kind(), ErrorKind::PointsOrOffsets("1,1 2,2".into()));
    assert!(refusal("-").to_string().contains("'-' is not a point"));
}
