//! Documents on a real disk.

use std::fs;
use std::path::Path;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};

use super::*;
use crate::records::testing::{contents, library};
use crate::records::{Encoding, ErrorKind, Format, GameTree, ReadOptions, Warning};
use crate::support::random::Random;
use crate::{Color, Rule};

/// Encodings, each with texts in which a byte looks like a backslash or a bracket where it can.
const TEXTS: [(&str, [&str; 3]); 5] = [
    ("gbk", ["黑棋必胜", "乗乚", "花月]"]),
    ("big5", ["黑棋必勝", "許功蓋", "也\\"]),
    ("cp932", ["黒勝ち", "表ソ", "ゾ]"]),
    ("cp1251", ["Чёрные", "ход", "я\\"]),
    ("utf-8", ["黑é", "😀", "ход]"]),
];

fn options(encoding: &str) -> ReadOptions {
    ReadOptions::of_encoding(encoding.parse().ok())
}

fn has(path: &Path, bytes: &[u8]) -> bool {
    fs::read(path)
        .unwrap()
        .windows(bytes.len())
        .any(|window| window == bytes)
}

fn lib(nodes: &[u8]) -> Vec<u8> {
    [b"\xffRenLib\xff\x03\x04", &[0xff; 10][..], b"\0\0", nodes].concat()
}

/// Adds a move to the main line, and a text where the format has a place for one.
fn edit(tree: &mut GameTree, format: Format, text: &str, rng: &mut Random) {
    let end = tree.main_line().last().unwrap();
    let game = tree.position_at(end).unwrap();
    tree.extend(end, game.mover(), [game.legal_moves().choose(rng)]);
    let [id, last] = [tree.nodes().choose(rng).unwrap(), tree.main_line().last().unwrap()];
    match format {
        Format::Sgf | Format::Lib => {
            tree.node_mut(id).append_comment(text);
            tree.node_mut(id).set_label("a1".parse().unwrap(), text);
        }
        Format::Psq => {
            tree.set_detail("PB", text).unwrap();
            tree.node_mut(last).set_time(Some(std::time::Duration::from_millis(7)));
        }
        _ => {}
    }
}

#[test]
fn saving_in_place_changes_nothing_but_the_edit() {
    let folder = tempfile::tempdir().unwrap();
    let mut rng = Random::seed_from_u64(21);
    for format in [
        Format::Sgf,
        Format::Lib,
        Format::Psq,
        Format::Pos,
        Format::Sav,
        Format::Txt,
    ] {
        for (round, (label, texts)) in TEXTS.iter().cycle().take(20).enumerate() {
            let path = &folder.path().join(format!("{round}{format}"));
            let encoding: Encoding = label.parse().unwrap();
            let mut first = library(&mut rng);
            first.rule = Some(format.usual_rule());
            for id in first.nodes().collect::<Vec<_>>() {
                let node = first.node_mut(id);
                let points: Vec<_> = node.labels().map(|(point, _)| point).collect();
                for point in points {
                    node.set_label(point, texts.choose(&mut rng).unwrap());
                }
                if !node.comment().is_empty() {
                    node.set_comment(&texts.join("\n"));
                }
            }
            Document::new(path)
                .unwrap()
                .with_encoding(Some(encoding))
                .save(&first)
                .unwrap();
            for text in &texts[..2] {
                let before = fs::read(path).unwrap();
                let (mut document, mut tree) = Document::open(path, options(label), 0).unwrap();
                assert_eq!(document.save(&tree).unwrap(), []);
                assert_eq!(fs::read(path).unwrap(), before, "{format} in {label}");
                edit(&mut tree, format, text, &mut rng);
                assert_eq!(document.save(&tree).unwrap(), []);
                let (_, again) = Document::open(path, options(label), 0).unwrap();
                assert_eq!(contents(&again), contents(&tree), "{format} in {label}");
                assert_eq!(again.played_rule(), format.usual_rule());
                let holds_text = matches!(format, Format::Sgf | Format::Lib | Format::Psq);
                assert_eq!(has(path, &encoding.encode(text).unwrap()), holds_text);
            }
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6 * 20);
}

#[test]
fn a_bad_text_keeps_its_bytes_also_through_a_recovery_copy() {
    let folder = tempfile::tempdir().unwrap();
    for (name, label, bytes, kept) in [
        (
            "a.lib",
            "gbk",
            lib(b"\x78\x08\xba\xda\0\0\x68\x48\xe5 ok\0\0"),
            &b"\xe5 ok"[..],
        ),
        (
            "a.sgf",
            "gbk",
            b"(;B[hh]C[\xba\xda];W[hg]C[\xe5 ok])".to_vec(),
            b"\xe5 ok",
        ),
        ("b.sgf", "utf-8", b"(;B[hh];W[hg]N[\xff ok])".to_vec(), b"N[\xff ok]"),
    ] {
        let path = &folder.path().join(name);
        fs::write(path, bytes).unwrap();
        let (mut document, original) = Document::open(path, options(label), 0).unwrap();
        let [Warning::BadText { moves, .. }] = original.warnings() else {
            panic!("{:?}", original.warnings())
        };
        assert_eq!(format!("{moves:?}"), "[h8, h9]");
        let mut tree = GameTree::read(original.to_sgf().as_bytes()).unwrap().remove(0);
        tree.inherit(&original);
        let last = tree.main_line().last().unwrap();
        tree.node_mut(last).append_comment("more");
        assert_eq!(document.save(&tree).unwrap(), []);
        assert!(has(path, kept) && has(path, b"more"), "{name}");
    }
}

#[test]
fn a_library_keeps_codes_that_no_encoder_writes() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("a.lib");
    // A character of Hong Kong, and one that Shift JIS has twice.
    for (label, bytes) in [
        ("big5", lib(b"\x78\x48\x9d\xef\0\0")),
        ("cp932", lib(b"\x78\x48\x87\x90\0\0")),
    ] {
        fs::write(path, &bytes).unwrap();
        let (mut document, tree) = Document::open(path, options(label), 0).unwrap();
        assert_eq!((tree.warnings(), document.save(&tree).unwrap()), (&[][..], vec![]));
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_character_that_the_encoding_lacks_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    for (name, label, lacking) in [("a.lib", "cp1252", '黑'), ("a.sgf", "cp932", '¥')] {
        let path = &folder.path().join(name);
        let (mut document, mut tree) = Document::open_or_new(path, options(label), 0).unwrap();
        tree.node_mut(GameTree::ROOT).set_comment(&format!("a {lacking}"));
        let error = document.save(&tree).unwrap_err();
        let FileErrorKind::Unwritable(error) = error.kind() else {
            panic!("{error}")
        };
        assert!(matches!(error.kind(), ErrorKind::Unencodable(_, letter, _) if *letter == lacking));
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_byte_order_mark_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("a.sgf");
    let text = "\u{feff}(;B[hh]C[黑])";
    for bytes in [
        text.into(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(),
    ] {
        fs::write(path, &bytes).unwrap();
        for _ in 0..2 {
            let (mut document, tree) = Document::open(path, options("gbk"), 0).unwrap();
            assert!(tree.to_sgf().contains("C[黑]"));
            document.save(&tree).unwrap();
        }
        assert_eq!(fs::read(path).unwrap()[..4], bytes[..4]);
    }
}

#[test]
fn of_many_saves_at_once_only_one_succeeds() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["new.sgf", "old.sgf"] {
        let path = &folder.path().join(name);
        fs::write(folder.path().join("old.sgf"), "(;B[hh])").unwrap();
        let opened = [(); 8].map(|()| Document::open_or_new(path, ReadOptions::default(), 0).unwrap());
        let saved: Vec<_> = std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for (number, (mut document, mut tree)) in opened.into_iter().enumerate() {
                tree.node_mut(GameTree::ROOT).set_comment(&format!("window {number}"));
                threads.push(scope.spawn(move || document.save(&tree).map(|_| number)));
            }
            threads.into_iter().map(|thread| thread.join().unwrap()).collect()
        });
        let winners: Vec<_> = saved.iter().flatten().collect();
        assert!(winners.len() == 1 && has(path, format!("window {}", winners[0]).as_bytes()));
        for error in saved.iter().filter_map(|result| result.as_ref().err()) {
            let is_refused = matches!(error.kind(), FileErrorKind::ChangedOnDisk | FileErrorKind::Exists);
            assert!(is_refused && error.path() == path);
        }
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_shares_its_files_state() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real.lib", "link.lib"].map(|name| folder.path().join(name));
    std::os::unix::fs::symlink("real.lib", &link).unwrap();
    let (mut through_link, mut tree) = Document::open_or_new(&link, ReadOptions::default(), 0).unwrap();
    assert_eq!(tree.rule, Some(Rule::Renju));
    assert!(through_link.is_at(&real));
    through_link.save(&tree).unwrap();
    assert!(link.is_symlink() && real.is_file());
    tree.add_line(["h8".parse().ok()]);
    Document::open(&real, ReadOptions::default(), 0)
        .unwrap()
        .0
        .save(&tree)
        .unwrap();
    let error = through_link.save(&tree).unwrap_err();
    assert!(matches!(error.kind(), FileErrorKind::ChangedOnDisk) && error.path() == link);
    fs::remove_file(&real).unwrap();
    through_link.save(&tree).unwrap();
}

#[test]
fn a_collection_keeps_its_other_games_and_other_text_is_never_lost() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("a.sgf");
    fs::write(path, "(;PB[a]RU[caro];B[hh])\n(;PB[b];B[hh])\n(;PB[c];B[hh])").unwrap();
    let renju = ReadOptions {
        rule: Some(Rule::Renju),
        ..ReadOptions::default()
    };
    let (mut document, mut tree) = Document::open(path, renju, 1).unwrap();
    for name in ["x", "y"] {
        tree.set_detail("PB", name).unwrap();
        document.save(&tree).unwrap();
    }
    let games = Games::open(path, ReadOptions::default()).unwrap().map(Result::unwrap);
    let games: Vec<_> = games
        .map(|tree| (tree.player(Color::Black).unwrap(), tree.rule))
        .collect();
    assert_eq!(
        games,
        [
            ("a".into(), Some(Rule::Caro)),
            ("y".into(), Some(Rule::Renju)),
            ("c".into(), None)
        ]
    );
    for text in [
        "Dear Bo, (;B[hh])",
        "h8 # mine",
        "h8i9g7\nh8h9g7",
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n",
    ] {
        fs::write(path, text).unwrap();
        let (mut document, tree) = Document::open(path, ReadOptions::default(), 0).unwrap();
        assert!(
            matches!(document.save(&tree).unwrap_err().kind(), FileErrorKind::HoldsMore),
            "{text}"
        );
    }
}

#[test]
fn a_failure_names_the_file_and_no_draft() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("a.sgf");
    write(path, b"old").unwrap();
    let failures = [
        Destination::replacing(path).unwrap().write_with(|output| {
            output
                .write_all(b"half")
                .and(Err(std::io::ErrorKind::StorageFull.into()))
        }),
        create(path, b"new"),
        write(&path.join("a.sgf"), b"new"),
        write(&folder.path().join("none/a.sgf"), b"new"),
    ];
    for failure in failures {
        let message = failure.unwrap_err().to_string();
        assert!(message.contains("a.sgf") && !message.contains("draft"), "{message}");
    }
    assert_eq!(
        (fs::read(path).unwrap(), fs::read_dir(folder.path()).unwrap().count()),
        (b"old".into(), 1)
    );
}

#[test]
fn what_is_saved_during_the_work_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("x".repeat(255));
    let mut new = Destination::new(path).unwrap();
    fs::write(path, "one").unwrap();
    assert!(matches!(new.write(b"mine").unwrap_err().kind(), FileErrorKind::Exists));
    for open in [Destination::replacing, Destination::locked] {
        fs::write(path, "one").unwrap();
        let mut destination = open(path).unwrap();
        let refusal = destination.write_with(|_| fs::write(path, "two")).unwrap_err();
        assert!(matches!(refusal.kind(), FileErrorKind::ChangedOnDisk));
        assert_eq!(fs::read(path).unwrap(), b"two");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_lock_has_one_holder_although_its_file_comes_and_goes() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("count");
    fs::write(path, "0").unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..200 {
                    let _lock = Lock::wait(path).unwrap();
                    assert!(Lock::try_take(path).unwrap().is_none());
                    let count: u32 = fs::read_to_string(path).unwrap().parse().unwrap();
                    fs::write(path, (count + 1).to_string()).unwrap();
                }
            });
        }
    });
    assert_eq!(fs::read_to_string(path).unwrap(), "800");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_game_is_saved_beside_one_whose_text_does_not_decode() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.sgf");
    // In GBK these end in a backslash and a bracket.
    let bad = b"(;PB[\x81\x5c];B[hh]C[\x81\x5d];W[ig])";
    fs::write(
        &path,
        [&bad[..], b"(;PB[Anna];B[aa])(;CA[UTF-8]PB[B\xc3\xb6];B[bb])"].concat(),
    )
    .unwrap();
    for index in [1, 2] {
        let (mut document, mut tree) = Document::open(&path, ReadOptions::default(), index).unwrap();
        tree.set_detail("PW", "Cy").unwrap();
        document.save(&tree).unwrap();
        assert!(has(&path, bad) && has(&path, "PB[Bö]".as_bytes()));
        assert!(document.with_encoding("gbk".parse().ok()).save(&tree).is_err());
    }
    let (mut document, tree) = Document::open(&path, ReadOptions::default(), 0).unwrap();
    assert!(document.save(&tree).is_err());
    let (_, tree) = Document::open(&path, options("gbk"), 0).unwrap();
    assert_eq!(tree.player(Color::Black).unwrap(), "乗");
}
