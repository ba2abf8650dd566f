//! Players' own files, through `fivefold convert`, `play` and `analyse`.

#![cfg(feature = "tools")]

mod common;

use std::fs;
use std::path::Path;

use common::{fivefold, text};

const NOTES: &str = "(;SZ[15]RU[renju]XY[kept];B[hh]C[Begin](;W[hg]LB[aa:A])(;W[ig]C[Indirect]))";

#[test]
fn converting_says_what_is_left_out_and_overwrites_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, run) = (folder.path(), |arguments| fivefold(folder.path(), arguments, ""));
    fs::write(folder.join("a.sgf"), NOTES).unwrap();
    assert!(text(&run("convert a.sgf a.psq").stderr).contains("comments, variations, board texts"));
    for arguments in ["convert a.sgf a.db", "convert a.db a.lib", "convert a.lib b.sgf"] {
        assert!(run(arguments).status.success(), "{arguments}");
    }
    let copy = fs::read_to_string(folder.join("b.sgf")).unwrap();
    assert!(
        ["C[Begin]", ":A]", "C[Indirect]"]
            .iter()
            .all(|note| copy.contains(note)),
        "{copy}"
    );
    fs::write(folder.join("cut.sgf"), format!("{NOTES}(;B[")).unwrap();
    for (arguments, cause) in [
        ("convert a.sgf b.sgf", "--force"),
        ("convert cut.sgf b.sgf --force", "no closing ]"),
        ("convert a.sgf b.doc", "does not end in"),
    ] {
        assert!(text(&run(arguments).stderr).contains(cause), "{arguments}");
    }
    assert_eq!(
        (
            fs::read_to_string(folder.join("b.sgf")).unwrap(),
            folder.read_dir().unwrap().count()
        ),
        (copy, 6)
    );
}

#[test]
fn going_on_with_a_game_loses_no_note() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), NOTES).unwrap();
    fivefold(
        folder.path(),
        "play --white human --load a.sgf --save a.sgf",
        "undo\ng8\n",
    );
    let saved = fs::read_to_string(folder.path().join("a.sgf")).unwrap();
    assert!(
        ["XY[kept]", "C[Begin]\n(;W[gh]", "(;W[hg]LB[aa:A])", "C[Indirect]"]
            .iter()
            .all(|note| saved.contains(note)),
        "{saved}"
    );
}

#[test]
fn a_review_is_saved_with_the_missed_win_and_pictures_keep_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(
        folder.path().join("a.sgf"),
        "(;PB[<script>]PW[&];B[hh];W[aa];B[ih];W[ac];B[jh];W[oa];B[oo];W[kh])",
    )
    .unwrap();
    let review = text(
        &fivefold(
            folder.path(),
            "analyse a.sgf --game --nodes 300 --save b.sgf --save chart.svg",
            "",
        )
        .stdout,
    );
    assert!(
        review.contains("Black had a forced win") && read("b.sgf").contains("(;B[oo]C[Move 7, Black o1"),
        "{review}"
    );
    fivefold(folder.path(), "convert a.sgf a.svg", "");
    assert!(
        read("a.svg").contains(">&lt;script&gt; (Black) - &amp; (White)<") && read("chart.svg").contains("<polyline")
    );
}

#[test]
fn row_1_is_at_the_bottom_unless_asked() {
    let second_line = |flag| {
        text(&fivefold(Path::new("."), &format!("analyse a1 --nodes 1{flag}"), "").stdout)
            .lines()
            .nth(1)
            .unwrap()[..5]
            .to_owned()
    };
    assert_eq!([second_line(""), second_line(" --rows top")], ["15 . ", " 1(X)"]);
}

#[test]
fn play_replaces_only_what_it_gives_back_and_keeps_a_resignation() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, read) = (folder.path(), |name| {
        fs::read_to_string(folder.path().join(name)).unwrap()
    });
    fs::write(folder.join("notes.txt"), "# my notes\nh8i9g7\n").unwrap();
    assert!(text(&fivefold(folder, "play --load notes.txt --save notes.txt", "").stderr).contains("another name"));
    assert!(read("notes.txt").starts_with("# my notes"));
    assert!(
        fivefold(folder, "play --white human --save own.txt", "h8\n")
            .status
            .success()
    );
    assert!(
        fivefold(folder, "play --white human --load own.txt --save own.txt", "resign\n")
            .status
            .success()
    );
    assert!(read("own.txt").contains("RE[B+R]"));
}

#[test]
fn an_error_names_its_own_cause_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, start) in [
        ("convert none.sgf b.sgf", "cannot read none.sgf"),
        (
            "analyse h8i9g7 --game --save a.sgf --save b.doc",
            "b.doc does not end in",
        ),
        (
            "analyse h8i9g7 --number 5",
            "'h8i9g7' is neither a file nor moves such as h8i9: there is no game 5",
        ),
    ] {
        let error = text(&fivefold(folder.path(), arguments, "").stderr);
        assert!(error.to_lowercase().starts_with(&format!("error: {start}")), "{error}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn piped_records_keep_their_rule_and_their_moves_count_from_the_first() {
    let answer = text(
        &fivefold(
            Path::new("."),
            "analyse - --json --nodes 1 --move 1",
            "(;RU[renju];B[hh];W[];B[ii];W[aa])\n",
        )
        .stdout,
    );
    assert!(
        answer.contains(r#""rule":"renju""#) && answer.contains(r#""position":"h8""#),
        "{answer}"
    );
}

#[test]
fn convert_takes_a_position_in_every_way_that_analyse_does() {
    let folder = tempfile::tempdir().unwrap();
    for (arguments, input, expected) in [
        ("h8i9g7", "", ";B[hh]\n;W[ig]\n;B[gi])"),
        ("h8 i9 g7 --move 2", "", ";B[hh]\n;W[ig])"),
        ("h8i8/g7/white --rule renju", "", "AB[hh][ih]AW[gi]PL[W]RU[renju])"),
        ("https://gomocalc.com/#/h8i9", "", ";B[hh]\n;W[ig])"),
        ("- --number 2", "h8i9g7\nh8h9g7\n", ";W[hg]\n;B[gi])"),
    ] {
        let output = fivefold(folder.path(), &format!("convert {arguments} a.sgf --force"), input);
        assert!(output.status.success(), "{}", text(&output.stderr));
        let sgf = fs::read_to_string(folder.path().join("a.sgf")).unwrap();
        assert!(sgf.trim_end().ends_with(expected), "{sgf}");
    }
    assert!(text(&fivefold(folder.path(), "convert h8h8 b.sgf", "").stderr).contains("h8 is occupied"));
}

#[test]
fn a_library_keeps_its_encoding_unless_another_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| text(&fivefold(folder.path(), arguments, "").stderr);
    let has = |name, bytes: &[u8]| {
        fs::read(folder.path().join(name))
            .unwrap()
            .windows(2)
            .any(|pair| pair == bytes)
    };
    fs::write(folder.path().join("a.sgf"), "(;B[hh]C[黑])").unwrap();
    assert_eq!(run("convert a.sgf a.lib --output-encoding cp936"), "");
    assert_eq!(run("convert a.lib b.lib --encoding gbk"), "");
    assert_eq!(run("convert a.lib c.lib --encoding gbk --output-encoding big5"), "");
    assert!(has("b.lib", b"\xba\xda") && has("c.lib", b"\xb6\xc2"));
    assert!(run("convert a.lib d.lib").contains("with --encoding"));
    assert!(run("convert a.sgf d.lib --output-encoding cp1252").contains("lacks the character '黑'"));
    assert!(!folder.path().join("d.lib").exists());
}

#[test]
fn converting_in_place_keeps_what_is_not_read_and_a_databases_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, run) = (folder.path(), |arguments| fivefold(folder.path(), arguments, ""));
    fs::write(folder.join("w.sgf"), format!("Some words\n{NOTES}")).unwrap();
    assert!(text(&run("convert w.sgf w.sgf --force").stderr).contains("may hold more"));
    fs::write(folder.join("g.sgf"), "(;SZ[15]RU[renju];B[hh]C[中])").unwrap();
    for arguments in [
        "convert g.sgf g.db --output-encoding gbk",
        "convert g.db g.db --force --encoding gbk --rule renju --plain",
    ] {
        assert!(run(arguments).status.success(), "{arguments}");
    }
    assert!(fs::read(folder.join("g.db")).unwrap().ends_with(b"\xd6\xd0"));
}

#[test]
fn the_lines_of_an_analysis_do_not_pass_for_moves_of_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| fivefold(folder.path(), arguments, "");
    fs::write(folder.path().join("a.sgf"), "(;SZ[15]RE[B+R];B[hh];W[ig];B[gg])").unwrap();
    run("analyse a.sgf --nodes 200 --save b.psq --save b.sgf");
    for arguments in ["analyse b.psq --nodes 1 --json", "analyse b.sgf --nodes 1 --json"] {
        assert!(
            text(&run(arguments).stdout).contains(r#""position":"h8i9g9""#),
            "{arguments}"
        );
    }
}
