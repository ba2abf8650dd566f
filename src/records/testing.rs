//! Random trees and random damage, for the tests of each format.

use std::time::Duration;

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::note::{Filling, Note, Shape};
use super::{DatabaseValue, GameTree, Step};
use crate::rules::{Color, Point, Rule, Size};
use crate::support::random::Random;

/// Texts that could be taken for part of some format.
const TEXTS: [&str; 8] = [
    "a",
    "花月",
    "]\\",
    "two\nlines\n\nand more",
    "(;B[aa])",
    "@BTXT@97A",
    "\"END\"",
    "é:1",
];

/// A tree of alternating moves on 15x15, with comments, board texts and marks.
pub fn library(rng: &mut Random) -> GameTree {
    let mut tree = GameTree::new(None, Size::default());
    for _ in 0..rng.random_range(1..40) {
        let parent = tree.nodes().choose(rng).unwrap();
        let taken: Vec<_> = tree
            .ancestry(parent)
            .chain(tree.children(parent))
            .filter_map(|id| tree.node(id).step().point())
            .collect();
        let [point, labelled] = [(); 2].map(|()| {
            tree.size
                .points()
                .filter(|point| !taken.contains(point))
                .choose(rng)
                .unwrap()
        });
        let color = Color::BOTH[(tree.ancestry(parent).count() + 1) % 2];
        let id = tree.add_child(parent, Step::Move(color, point));
        let text = *TEXTS.choose(rng).unwrap();
        match rng.random_range(0..6) {
            0 => tree.node_mut(id).set_comment(text),
            1 => tree
                .node_mut(parent)
                .set_label(*[point, labelled].choose(rng).unwrap(), &text.replace('\n', "")),
            2 => tree.node_mut(id).add(Note::Mark),
            _ => {}
        }
    }
    tree
}

/// A random library with everything else that a tree can hold.
pub fn rich_tree(rng: &mut Random) -> GameTree {
    let mut tree = library(rng);
    (tree.rule, tree.size) = (
        Rule::ALL.choose(rng).copied(),
        Size::new(rng.random_range(15..=25), rng.random_range(15..=25)).unwrap(),
    );
    let corners = [
        Point::at(1, 2),
        Point::at(rng.random_range(1..5), rng.random_range(2..5)),
    ];
    for note in [
        Note::Area(Filling::Stones(Color::White), corners),
        Note::Area(Filling::Shapes(Shape::Triangle), corners),
        Note::Time(Duration::from_millis(rng.random_range(0..9999))),
        Note::Player(Color::White),
        Note::Verdict(DatabaseValue {
            label: -1,
            value: rng.random(),
            depth: -3,
            bound: 2,
        }),
        Note::Property("XY[a\\]]".into()),
    ] {
        let parent = tree.nodes().choose(rng).unwrap();
        let id = tree.add_child(parent, *[Step::None, Step::Pass(Color::White)].choose(rng).unwrap());
        let id = *[id, parent].choose(rng).unwrap();
        tree.node_mut(id).add(note);
    }
    tree.node_mut(GameTree::ROOT)
        .set_property("PB", TEXTS.choose(rng).unwrap());
    tree
}

/// All that a tree holds but its rule, with each node's notes in any order.
pub fn contents(tree: &GameTree) -> Vec<(usize, Step, Vec<String>)> {
    let node = |id| {
        let mut notes: Vec<_> = tree
            .node(id)
            .notes
            .iter()
            .map(|note| format!("{note:?}"))
            .filter(|note| !note.contains("RU["))
            .collect();
        notes.sort();
        (tree.ancestry(id).count(), tree.node(id).step(), notes)
    };
    tree.nodes().map(node).collect()
}

/// The bytes with a few changed, dropped or repeated.
pub fn damaged(bytes: &[u8], rng: &mut Random) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.random_range(1..5) {
        let [from, to] = [(); 2].map(|()| rng.random_range(0..bytes.len()));
        let end = bytes.len().min(from + rng.random_range(1..12));
        match rng.random_range(0..6) {
            0 => bytes[to] = rng.random(),
            1 => bytes[to] ^= 1 << rng.random_range(0..8),
            2 => bytes[to] = bytes[from],
            3 if end - from < bytes.len() => drop(bytes.drain(from..end)),
            4 => drop(bytes.splice(to..to, bytes[from..end].to_vec())),
            _ => bytes.truncate(bytes.len() + 1 - rng.random_range(1..=bytes.len().min(4))),
        }
    }
    bytes
}

/// Counts the `usual` rounds of fuzzing, or as many as fit in `FIVEFOLD_FUZZ_SECONDS`.
pub fn rounds(usual: usize) -> impl Iterator<Item = usize> {
    let (seconds, start) = (
        std::env::var("FIVEFOLD_FUZZ_SECONDS")
            .ok()
            .map(|seconds| seconds.parse().unwrap()),
        std::time::Instant::now(),
    );
    (0..).take_while(move |&round| seconds.map_or(round < usual, |seconds| start.elapsed().as_secs() < seconds))
}
