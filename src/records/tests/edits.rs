//! Naming nodes, and changing trees.

use super::{ErrorKind, Format, GameTree, Shape, Step, Warning, Writer, tree};
use crate::{Color, Point, Symmetry};

fn body(tree: &GameTree) -> String {
    tree.to_sgf().split_once("SZ[15]").unwrap().1.replace('\n', "")
}

#[test]
fn checked_access_knows_foreign_and_removed_nodes() {
    let mut own = tree("(;B[hh](;W[aa];B[bb])(;W[cc])(;W[dd]))", "");
    let before = body(&own);
    let other = tree(own.to_sgf(), "");
    let ids: Vec<_> = own.nodes().collect();
    assert!(
        ids.iter()
            .all(|&id| own.clone().contains(id) && own.node_id(id.index()) == Some(id))
    );
    assert!(other.contains(ids[0]) && other.get(ids[1]).is_none() && own.node_id(99).is_none());
    assert_eq!(other.position_at(ids[1]).unwrap_err().kind(), &ErrorKind::NoSuchNode);
    for id in [ids[2], ids[4], ids[5]] {
        let place = own.place_among_siblings(id);
        own.remove(id);
        assert!(own.get(id).is_none() && own.contains(ids[3]) == (id != ids[2]));
        own.move_to(id, place);
        assert_eq!(body(&own), before);
    }
}

#[test]
fn a_note_on_one_node_is_not_on_another_with_the_same_move() {
    let mut game = tree("(;SZ[15])", "");
    let step = Step::Move(Color::Black, Point::at(7, 7));
    let [first, second] = [(); 2].map(|()| game.add_child(GameTree::ROOT, step));
    game.node_mut(first).set_mark(true);
    assert!(game.node(first).is_marked() && !game.node(second).is_marked());
}

#[test]
fn a_sign_can_be_taken_out_of_a_rectangle() {
    let mut game = tree("(;TR[aa:ba])", "");
    game.node_mut(GameTree::ROOT)
        .set_shape(Point::at(0, 14), Some(Shape::Cross));
    assert_eq!(body(&game), "MA[aa]TR[ba])");
    assert!(game.set_detail("B", "hh").is_err() && game.set_detail("X]", "").is_err());
}

#[test]
fn mirroring_moves_everything_that_names_a_point() {
    let text = "(;ALT[g8,i7]ON[h8 i9 stay 2 g7];B[ab]AR[aa:cb]DD[]LB[aa:x]LN[ab:aa]SL[aa][bb]TB[aa]TW[ba]VW[aa:cb])";
    let mut game = tree(text, "");
    let before = body(&game);
    let size = game.size;
    game.transform(|point| Point::at(14 - point.x(), point.y())).unwrap();
    let mirrored = "ALT[i8,g7]ON[h8 g9 stay 2 i7];B[ob]AR[oa:mb]DD[]LB[oa:x]LN[ob:oa]SL[oa][nb]TB[oa]TW[na]VW[ma:ob])";
    assert_eq!(body(&game), mirrored);
    assert!(game.transform(|point| Point::at(point.x() + 1, point.y())).is_err());
    for _ in 0..4 {
        game.transform(|point| Symmetry::QUARTER_TURN.apply(size, point))
            .unwrap();
    }
    game.transform(|point| Point::at(14 - point.x(), point.y())).unwrap();
    assert_eq!(body(&game), before);
}

#[test]
fn merging_keeps_both_board_texts_and_says_so() {
    let games = [
        "(;B[hh]LB[ig:Q];W[ig])",
        "(;B[hh]LB[ig:Z]HO[1];W[hg])",
        "(;B[hh]LB[ig:Q])",
    ];
    let mut writer = Writer::new(Format::Lib);
    for game in games {
        writer.add(&tree(game, "")).unwrap();
    }
    let written = writer.finish().unwrap();
    assert_eq!(written.warnings, [Warning::BoardTextsJoined(1)]);
    assert_eq!(
        body(&tree(written.bytes, "")),
        "RU[renju];B[hh]HO[1]LB[ig:Q/Z](;W[ig])(;W[hg]))"
    );
}

#[test]
fn merging_keeps_set_ups_apart_and_comments_of_any_length() {
    let mut game = tree(format!("(;C[{}];B[hh];AW[aa];W[bb])", "x".repeat(1 << 16)), "");
    let warnings = game.merge(&tree("(;C[one];B[hh];AW[cc];W[bb])", "")).unwrap();
    assert!(warnings.is_empty() && game.node(GameTree::ROOT).comment().ends_with("x\none"));
    assert!(body(&game).ends_with(";B[hh](;AW[aa];W[bb])(;AW[cc];W[bb]))"));
    assert_eq!(
        game.merge(&tree("(;AB[aa])", "")),
        Err(ErrorKind::DifferentSetUps.into())
    );
}

#[test]
fn a_lone_stone_of_an_opening_moves_but_a_name_stays() {
    for (details, expected) in [("ON[c3]OPENING[swap]", "m3"), ("ON[c3]", "c3")] {
        let mut own = tree(format!("(;{details};B[cm])"), "");
        let size = own.size;
        own.transform(|point| Symmetry::MIRROR_X.apply(size, point)).unwrap();
        assert_eq!(own.detail("ON").unwrap(), expected);
    }
}
