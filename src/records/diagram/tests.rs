use super::*;
use crate::records::GameTree;
use crate::rules::{Game, Point, Rule, Size, parse_moves};

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn renju(moves: &str) -> Diagram {
    Diagram::new(&Game::from_moves(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap())
}

fn rows(diagram: &Diagram) -> Vec<String> {
    diagram
        .to_string()
        .lines()
        .map(|line| line.trim_end().to_owned())
        .collect()
}

#[test]
fn numbers_start_where_they_are_asked_to() {
    let line = || renju("a1 b1 c1 d1").crop_to_stones(0);
    assert_eq!(rows(&line())[1], " 1 X  O  X (O)");
    assert_eq!(rows(&line().bare())[1], " 1 X  O  X  O");
    assert_eq!(rows(&line().numbered_from(3))[1], " 1 X  O  3  4");
    assert_eq!(rows(&line().numbering(2))[1], " 1 X  O  1  2");
    assert_eq!(rows(&line().numbering(99)), rows(&line().numbered_from(0)));
    assert_eq!(rows(&line().numbered_from(99)), rows(&line()));
}

#[test]
fn a_crop_stays_on_the_board_whichever_way_up() {
    let corner = renju("o15").crop(point("y25"), point("n14"));
    assert_eq!(rows(&corner), ["   n  o", "15 . (X)", "14 .  ."]);
    assert_eq!(rows(&corner.rows(Rows::Top)), ["   n  o", "14 .  .", "15 . (X)"]);
    assert_eq!(rows(&renju("").crop_to_stones(1)).len(), 16);
    assert_eq!(renju("h8").crop_to_stones(usize::MAX).svg(), renju("h8").svg());
    assert_eq!(
        renju("a1 h8")
            .crop(point("a1"), point("a1"))
            .svg()
            .matches("<circle")
            .count(),
        1
    );
}

#[test]
fn a_variation_shows_its_own_texts_and_shapes() {
    let sgf = "(;SZ[15];B[ao](;W[hh])(;W[bo]TR[ao]SQ[co]LB[do:A][eo:黑胜][bo:bad]))";
    let tree = GameTree::read(sgf.as_bytes()).unwrap().remove(0);
    let diagram = Diagram::of_node(&tree, tree.nodes().last().unwrap())
        .unwrap()
        .crop_to_stones(0);
    assert_eq!(rows(&diagram)[1..], [" 1/X\\(O)[.] A  *", "b1: bad", "e1: 黑胜"]);
    let svg = diagram.svg();
    assert!([">A<", ">bad<", ">黑胜<"].iter().all(|text| svg.contains(text)));
    assert_eq!(svg.matches("<polyline").count(), 2);
}

#[test]
fn users_text_stays_text() {
    let hostile = "</text><script>&\u{1b}[2J\u{ffff}";
    let diagram = renju("h8").label(point("a1"), hostile).caption(hostile);
    assert!(!diagram.to_string().contains('\u{1b}'));
    let svg = diagram.svg();
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp; [2J"));
    assert!(!svg.contains("<script") && !svg.contains(['\u{1b}', '\u{ffff}']));
}

#[test]
fn a_chart_keeps_any_chance_within_its_frame() {
    assert_eq!(chart(&[-3.0, 7.0]), chart(&[0.0, 1.0]));
}

#[test]
fn a_long_caption_is_wrapped_and_says_where_it_is_cut() {
    let svg = renju("").caption(&"word ".repeat(5_000)).svg();
    assert_eq!(svg.matches(">word ").count(), 59);
    assert!(svg.contains(">...<"));
}
