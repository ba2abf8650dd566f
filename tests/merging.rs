//! Merging records and databases, and changing their rule, with `fivefold convert`.

#![cfg(feature = "tools")]

mod common;

use std::fmt::Write;
use std::fs;

use rand::rngs::StdRng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use tempfile::TempDir;

use common::{fivefold, text};
use fivefold::database::{Database, DatabaseValue, Position, Source};
use fivefold::files::{Document, FileErrorKind, Games};
use fivefold::records::{Encoding, ReadOptions, Warning};
use fivefold::{Color, Game, GameTree, NodeId, Point, Rule, Size, Symmetry, parse_moves};

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// Converts, and returns the notes.
    fn convert(&self, arguments: &str) -> String {
        let output = fivefold(self.0.path(), &format!("convert {arguments}"), "");
        assert!(output.status.success(), "{arguments}: {}", text(&output.stderr));
        text(&output.stderr)
    }

    fn refusal(&self, arguments: &str) -> String {
        let output = fivefold(self.0.path(), &format!("convert {arguments}"), "");
        assert!(!output.status.success(), "{arguments}");
        text(&output.stderr)
    }

    fn trees(&self, name: &str) -> Vec<GameTree> {
        let games = Games::open(&self.0.path().join(name), ReadOptions::default());
        games.unwrap().map(Result::unwrap).collect()
    }

    fn database(&self, name: &str) -> Database {
        Database::from_bytes(&self.read(name), &ReadOptions::default()).unwrap()
    }
}

fn after(rule: Rule, moves: &str) -> Position {
    Position::after(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn proof() -> DatabaseValue {
    DatabaseValue::win(4).with_source(Source::Proof)
}

fn database(positions: &[(Rule, &str, DatabaseValue)]) -> Database {
    let mut database = Database::new();
    for &(rule, moves, value) in positions {
        database.store_if_better(&after(rule, moves), value);
    }
    database
}

fn moves_to(tree: &GameTree, id: NodeId) -> Vec<Point> {
    let mut moves: Vec<_> = tree
        .ancestry(id)
        .filter_map(|id| tree.node(id).step().point())
        .collect();
    moves.reverse();
    moves
}

fn lines(tree: &GameTree) -> Vec<String> {
    let ends = tree.nodes().filter(|&id| tree.children(id).next().is_none());
    ends.map(|id| moves_to(tree, id).iter().map(Point::to_string).collect())
        .collect()
}

#[test]
fn a_database_goes_on_a_librarys_own_lines() {
    let folder = Folder::new();
    // The library's stones in a mirror and in another order, then one move on and three moves on.
    let stored = ["g7h9g9i10g8i7h8", "g7h9g9i10g8i7h8e5", "g7h9g9i10g8i7h8a1b1c1"];
    folder.write(
        "a.db",
        database(&stored.map(|moves| (Rule::Renju, moves, proof()))).to_bytes(),
    );
    for format in ["lib", "sgf"] {
        folder.convert(&format!("h8h9i9g10i8g7i7 mine.{format} --rule renju"));
        folder.convert(&format!("a.db mine.{format} mine.{format} --force"));
        let name = format!("mine.{format}");
        let [tree] = &folder.trees(&name)[..] else {
            panic!("{format}")
        };
        assert_eq!(lines(tree), ["h8h9i9g10i8g7i7k5", "h8h9i9g10i8g7i7m1n1o1"]);
        folder.convert(&format!("{name} {format}.db"));
        let back = folder.database(&format!("{format}.db"));
        assert!(
            stored
                .iter()
                .all(|moves| back.value(&after(Rule::Renju, moves)).unwrap().tag() == "w5")
        );
        let before = folder.read(&name);
        folder.convert(&format!("{name} a.db {name} --force"));
        assert_eq!(folder.read(&name), before);
    }
}

#[test]
fn the_engine_exports_a_library_on_the_line_that_is_on_the_board() {
    let folder = Folder::new();
    folder.write("a.db", database(&[(Rule::Renju, "g7h9h8a1", proof())]).to_bytes());
    let mut engine = std::process::Command::new(common::ENGINE);
    engine.current_dir(folder.0.path()).args(["--database", "a.db"]);
    let script = "START 15/INFO rule 4/YXBOARD/7,7,2/7,8,1/8,6,2/DONE/yxdbtolib/a.lib/END/";
    common::piped(&mut engine, script.replace('/', "\n"));
    let [line] = &lines(&folder.trees("a.lib")[0])[..] else {
        panic!()
    };
    assert_eq!(line, "h8h9i7o1");
}

#[test]
fn a_verdict_stands_beside_a_board_text_and_pruning_spares_what_is_near_or_noted() {
    let folder = Folder::new();
    let loss = DatabaseValue::loss(3);
    let replies = ["g8", "a1", "o15"].map(|reply| format!("h8h3i8i3j8{reply}"));
    let mut stored = database(&replies.each_ref().map(|moves| (Rule::Renju, &**moves, loss)));
    stored.store_if_better(&after(Rule::Renju, "h8h3i8i3j8a1k8"), proof());
    stored.set_comment(&after(Rule::Renju, &replies[2]), "noted").unwrap();
    folder.write("a.db", stored.to_bytes());
    folder.write("a.sgf", "(;RU[renju];B[hh];W[hm];B[ih];W[im];B[jh]LB[gh:A])");
    folder.convert("a.sgf a.db a.lib --prune");
    let tree = &folder.trees("a.lib")[0];
    let mut found = lines(tree);
    found.sort();
    assert_eq!(found, [&*replies[0], &replies[2]]);
    assert!(tree.to_sgf().contains("[gh:L9/A]"));
}

#[test]
fn every_exported_line_is_legal_and_no_position_is_lost() {
    let mut rng = StdRng::seed_from_u64(34);
    let size = Size::square(7).unwrap();
    for rule in [Rule::Renju, Rule::Standard, Rule::Freestyle].repeat(8) {
        let mut stored = Database::new();
        let mut library = GameTree::new(Some(rule), size);
        for _ in 0..6 {
            let mut game = Game::new(rule, size);
            while let Some(point) = game.legal_moves().choose(&mut rng) {
                game.play(point).unwrap();
                if rng.random_ratio(1, 4) {
                    stored.store_if_better(
                        &Position::of(&game).unwrap(),
                        DatabaseValue::win(rng.random_range(0..99)),
                    );
                }
            }
            let symmetry = Symmetry::all().choose(&mut rng).unwrap();
            let line = game.moves().iter().take(rng.random_range(0..20));
            library.extend(
                GameTree::ROOT,
                Color::Black,
                line.map(|&point| Some(symmetry.apply(size, point))),
            );
        }
        let own_lines = lines(&library);
        let mut grown = vec![library];
        stored.add_to_trees(&mut grown, &fivefold::database::Export::default());
        assert!(
            own_lines
                .iter()
                .all(|own| lines(&grown[0]).iter().any(|line| line.starts_with(own)))
        );
        for tree in grown.iter().chain(&stored.to_trees()) {
            assert_eq!(tree.warnings(), []);
            for id in tree.nodes() {
                Game::from_moves(rule, size, &moves_to(tree, id)).unwrap();
            }
            let mut back = Database::new();
            back.add_tree(tree, rule).unwrap();
            assert!(
                back.positions()
                    .filter(|(_, value)| !value.is_empty())
                    .eq(stored.positions())
            );
        }
    }
}

#[test]
fn a_double_three_is_exported_in_a_legal_order_and_an_overline_is_told_of() {
    let double_three = "f8a1g8a15h7o1h6o15h8";
    let stored = [double_three, "a8a1b8a15c8o1e8o15f8a3d8"].map(|moves| (Rule::Renju, moves, proof()));
    let [tree] = &database(&stored).to_trees()[..] else {
        panic!()
    };
    let game = tree.replay_main_line().unwrap().into_game();
    assert_eq!(
        Position::of(&game).unwrap().key(),
        after(Rule::Renju, double_three).key()
    );
    assert_eq!(tree.warnings(), [Warning::UnplayablePositions(1)]);
}

#[test]
fn open_lines_are_legal_and_carry_their_rule_and_board() {
    let folder = Folder::new();
    let run = |words: &str| text(&fivefold(folder.0.path(), words, "").stdout);
    let lines = run("deepen f8g8h7h6h8/a1a15o1o15/white --rule renju --size 17 --database a.db --open 2 --threads 1");
    assert!(!lines.is_empty());
    for line in lines.lines() {
        let tree = GameTree::from_text(line, ReadOptions::default()).unwrap();
        let game = tree.replay_main_line().unwrap().into_game();
        assert_eq!((game.rule(), game.size().width()), (Rule::Renju, 17));
        assert!(game.moves().len() >= 9 && !line.contains([' ', '/']), "{line}");
    }
}

#[test]
fn a_verdict_never_crosses_to_another_rule() {
    let folder = Folder::new();
    let mut stored = database(&[(Rule::Freestyle, "h8i9", proof())]);
    stored.set_comment(&after(Rule::Freestyle, "h8i9"), "kept").unwrap();
    folder.write("free.db", stored.to_bytes());
    folder.convert("free.db free.sgf");
    folder.convert("free.db free.lib");
    folder.convert("free.lib again.db");
    assert_eq!(
        folder
            .database("again.db")
            .value(&after(Rule::Freestyle, "h8i9"))
            .unwrap()
            .tag(),
        "w5"
    );
    assert_eq!(folder.database("again.db").comment(&after(Rule::Freestyle, "")), "");
    for input in ["free.db", "free.sgf", "free.lib", "again.db", "free.db --from h8"] {
        for output in ["renju.db", "renju.sgf", "renju.lib"] {
            let notes = folder.convert(&format!("{input} {output} --rule renju --force"));
            assert!(notes.contains("that hold for freestyle"), "{input} {output}: {notes}");
            folder.convert(&format!("{output} back.db --force"));
            let back = folder.database("back.db");
            assert!(back.positions().all(|(_, value)| value.is_empty()), "{input} {output}");
            assert_eq!(back.comment(&after(Rule::Renju, "h8i9")), "kept");
        }
    }
    for name in ["free.db", "free.sgf", "free.lib"] {
        let refusal = folder.refusal(&format!("{name} {name} --force --rule renju"));
        assert!(refusal.contains("another name"), "{refusal}");
        let mut read_options = ReadOptions::default();
        read_options.rule = Some(Rule::Renju);
        let (mut document, tree) = Document::open(&folder.0.path().join(name), read_options, 0).unwrap();
        assert_eq!(tree.warnings(), [Warning::VerdictsOfAnotherRule(Rule::Freestyle)]);
        assert!(matches!(
            document.save(&tree).unwrap_err().kind(),
            FileErrorKind::HoldsMore
        ));
    }
    let free = &folder.trees("free.sgf")[0];
    let mut renju = Database::new();
    assert_eq!(renju.add_tree(free, Rule::Renju).unwrap().len(), 1);
    assert!(renju.positions().all(|(_, value)| value.is_empty()));
    let mut renju = GameTree::new(Some(Rule::Renju), Size::default());
    renju.merge(free).unwrap();
    assert!(renju.nodes().all(|id| renju.node(id).verdict().is_none()));
}

#[test]
fn a_library_with_verdicts_holds_one_rule() {
    let folder = Folder::new();
    let both = [(Rule::Freestyle, "h8i9", proof()), (Rule::Renju, "h8h9", proof())];
    folder.write("both.db", database(&both).to_bytes());
    folder.write("free.db", database(&both[..1]).to_bytes());
    folder.convert("both.db both.sgf");
    folder.convert("h8h9 renju.lib");
    for inputs in ["both.db", "both.sgf", "renju.lib free.db"] {
        assert!(
            folder
                .refusal(&format!("{inputs} a.lib"))
                .contains("choose one with --rule")
        );
    }
    assert!(
        folder
            .convert("both.db a.lib --rule renju")
            .contains("positions of freestyle")
    );
    folder.convert("a.lib a.db");
    let decided = folder
        .database("a.db")
        .positions()
        .filter(|(_, value)| !value.is_empty())
        .count();
    assert_eq!((decided, folder.database("a.db").len()), (1, 2));
}

#[test]
fn an_sgf_merge_keeps_games_details_long_comments_and_the_surer_verdict() {
    let folder = Folder::new();
    let long = "x".repeat(70_000);
    let games = [
        "(;RU[renju]EV[Club]RE[B+];B[hh];W[ig])",
        "(;RU[renju]RE[W+]GC[best];B[hh];W[hg])",
    ];
    folder.write(
        "a.sgf",
        format!("{}(;RU[renju]GN[one];B[hh]N[a]C[{long}]DB[-1:10:9:3])", games[0]),
    );
    folder.write(
        "b.sgf",
        format!("{}(;RU[renju]GN[two];B[hh]N[b]C[more]DB[119:-29996:252:1])", games[1]),
    );
    for inputs in ["a.sgf b.sgf", "b.sgf a.sgf"] {
        folder.convert(&format!("{inputs} all.sgf --force"));
        let trees = folder.trees("all.sgf");
        let mut results: Vec<_> = trees[1..]
            .iter()
            .map(|tree| (tree.detail("RE").unwrap(), lines(tree)))
            .collect();
        results.sort();
        assert_eq!(
            results,
            [
                ("B+".into(), vec!["h8i9".into()]),
                ("W+".into(), vec!["h8h9".to_owned()])
            ]
        );
        let node = trees[0].node(trees[0].main_line().last().unwrap());
        assert_eq!(node.verdict(), Some(proof()));
        let sgf = text(&folder.read("all.sgf"));
        assert!(
            [&long, "more", "[one]", "[two]", "[a]", "[b]", "EV[Club]", "GC[best]"]
                .iter()
                .all(|part| sgf.contains(part))
        );
    }
}

#[test]
fn thousands_of_set_ups_and_comments_are_merged_whole() {
    let folder = Folder::new();
    let count = 5000;
    let stone = |number: u32| [number % 15, number / 15 % 7].map(|at| char::from(b'a' + at as u8));
    let [mut roots, mut children] = [String::new(), "(;C[all]".to_owned()];
    for number in 0..count {
        let ([a, b], [c, _]) = (stone(number), stone(number / 105));
        let set_up = format!("AB[{a}{b}]AW[{c}{}]PL[B]", char::from(b'h' + (number / 1575) as u8));
        write!(roots, "(;{set_up})(;C[note {number}])").unwrap();
        write!(children, "(;{set_up})").unwrap();
    }
    folder.write("a.sgf", format!("{roots}{children})"));
    folder.write("b.sgf", folder.read("a.sgf"));
    folder.convert("a.sgf b.sgf all.sgf");
    let trees = folder.trees("all.sgf");
    let count = count as usize;
    assert_eq!(
        (trees.len(), trees[1].children(GameTree::ROOT).count()),
        (count + 1, count)
    );
    assert_eq!(trees[1].node(GameTree::ROOT).comment().lines().count(), count + 1);
}

#[test]
fn a_named_encoding_spares_a_file_that_rightly_declares_its_own() {
    let folder = Folder::new();
    let file = |label: &str, comment: &[u8]| [format!("(;CA[{label}];B[hh]C[").as_bytes(), comment, b"])"].concat();
    let gbk = b"\xba\xda\xc6\xe5\xb1\xd8\xca\xa4";
    folder.write("utf8.sgf", file("UTF-8", "très bien".as_bytes()));
    folder.write("latin.sgf", file("ISO-8859-1", b"d\xe9j\xe0vu"));
    folder.write("false.sgf", file("UTF-8", gbk));
    folder.convert("utf8.sgf latin.sgf false.sgf utf8.sgf --force --encoding gbk");
    let comment = |name| {
        let tree = &folder.trees(name)[0];
        tree.node(tree.main_line().last().unwrap()).comment().to_owned()
    };
    assert_eq!(comment("utf8.sgf"), "très bien\ndéjàvu\n黑棋必胜");
    let mut read_options = ReadOptions::default();
    read_options.encoding = "gbk".parse().ok();
    let (document, _) = Document::open(&folder.0.path().join("utf8.sgf"), read_options, 0).unwrap();
    assert_eq!(document.encoding(), Some(Encoding::UTF_8));
    // Any bytes are Latin-1, so for one file the user's word counts.
    folder.write("false.sgf", file("ISO-8859-1", gbk));
    folder.convert("false.sgf mended.sgf --encoding gbk");
    assert_eq!(comment("mended.sgf"), "黑棋必胜");
}
