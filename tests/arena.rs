//! `fivefold match` against the real engine, and against shell scripts that misbehave.

#![cfg(all(feature = "tools", unix))]

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use common::arena::{TOOL, level, mock, play_match, scripted};
use common::{ENGINE, piped, text};
use serde_json::json;

#[test]
fn each_kind_of_misbehaviour_loses_its_games_and_the_match_goes_on() {
    for (action, turn_ms, kind, reason) in [
        (
            "echo boom >&2; exit 3",
            30_000,
            "crash",
            "crashed (exit status: 3); its last words: 'OK', 'OK', 'boom'",
        ),
        (
            "[ $word = TURN ] && echo ERROR stuck && sleep 600; echo 0,14",
            500,
            "time",
            "ran out of time after 'ERROR stuck'",
        ),
        ("yes MESSAGE blah blah blah", 30_000, "flood", "flooded"),
        ("cat /dev/zero", 30_000, "flood", "flooded"),
        ("echo thinking; echo 0,0", 30_000, "foul", "a1 is occupied"),
        ("echo -1,-1", 30_000, "foul", "-1,-1 is off the board"),
    ] {
        let (result, log) = play_match(
            &[level("five-tuple"), scripted(action)],
            &format!("--games=2 --turn-ms={turn_ms}"),
        );
        assert_eq!(result["pairings"][0]["wins"], 2, "{log}");
        assert_eq!(
            [&result["engines"][0]["forfeits"], &result["engines"][1]["forfeits"]],
            [&json!({}), &json!({ kind: 2 })]
        );
        assert!(log.contains(reason), "{log}");
    }
}

#[test]
fn a_forbidden_move_loses_and_the_games_are_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (openings, games) = (folder.path().join("openings"), folder.path().join("games"));
    std::fs::write(&openings, "\u{feff}# Black to play\r\n\r\nf8a1g8c1h6e1h7g1\r\n").unwrap();
    let options = format!(
        "--games=2 --rule=4 --turn-ms=30000 --openings={} --save={}",
        openings.display(),
        games.display()
    );
    let (result, log) = play_match(&[scripted("echo 7,7"), scripted("echo 7,7")], &options);
    assert_eq!(result["pairings"][0]["pairs"], json!([0, 0, 1, 0, 0]));
    assert_eq!(log.matches("White wins, as Black fouled: h8 is forbidden").count(), 2);
    let saved = std::fs::read_to_string(games.join("00002.psq")).unwrap();
    assert!(
        saved.starts_with("Piskvorky 15x15, 11:11, 0\r\n6,8,0\r\n1,1,0\r\n") && saved.contains("\n-2\r"),
        "{saved}"
    );
}

#[test]
fn a_round_robin_by_swap2_plays_every_pairing() {
    let engines = ["beginner", "five-tuple", "max"].map(level);
    let (result, _) = play_match(
        &engines,
        "--games=4 --opening=swap2 --nodes=1000 --size=12x11 --concurrency=2",
    );
    assert_eq!(result["games"], 12);
    let engines = result["engines"].as_array().unwrap();
    assert!(
        engines
            .iter()
            .all(|engine| engine["games"] == 8 && engine["forfeits"] == json!({})),
        "{result}"
    );
}

#[test]
fn a_tournament_gives_each_engine_a_finite_rating() {
    let engines = [level("five-tuple"), scripted("exit"), scripted("exit 1")];
    let options = "--games=2 --gauntlet --opening=pro --turn-ms=30000";
    let (result, _) = play_match(&engines, options);
    assert!(result["pairings"][0]["elo"].is_null());
    // With the prior's draws each pairing stands 2.75 to 0.75, which is 226 Elo.
    for (engine, expected) in result["engines"].as_array().unwrap().iter().zip([150.5, -75.2, -75.2]) {
        assert!((engine["rating"].as_f64().unwrap() - expected).abs() < 0.1, "{engine}");
        assert!(engine["rating_interval"][0].as_f64().unwrap() < expected - 100.0);
    }
    let table = piped(
        Command::new(TOOL).arg("match").args(engines).args(options.split(' ')),
        "",
    );
    assert!(
        text(&table.stdout).lines().nth(1).unwrap().contains(" +150 ["),
        "{table:?}"
    );
}

#[test]
fn swap2_seats_the_engines_as_they_chose() {
    // Each answers with the first of its moves not yet given, and then crashes.
    let player = |moves: &str| {
        format!(
            "sh -c 'for move in {moves}; do while read word rest; do case $word in START) echo OK;; TURN|DONE*) break;; esac; done; echo $move; done'"
        )
    };
    for (proposer, chooser, loser) in [
        (r#""0,0 1,1 2,2""#, "SWAP", "White crashed"),
        (r#""0,0 1,1 2,2""#, "3,3", "Black crashed"),
        (r#""0,0 1,1 2,2" SWAP"#, r#""3,3 4,4" 5,5"#, "Black crashed"),
        (r#""0,0 1,1 2,2" 5,5"#, r#""3,3 4,4" 6,6"#, "White crashed"),
    ] {
        let (result, log) = play_match(
            &[player(proposer), player(chooser)],
            "--games=2 --opening=swap2 --turn-ms=30000",
        );
        assert!(
            log.lines()
                .find(|line| line.starts_with("game"))
                .unwrap()
                .contains(loser),
            "{log}"
        );
        assert_eq!(result["engines"][0]["forfeits"], json!({ "crash": 1 }), "{log}");
    }
}

#[test]
fn a_sequential_test_stops_the_match() {
    let (result, _) = play_match(
        &[scripted("exit"), level("five-tuple")],
        "--games=10000 --sprt=0,200 --turn-ms=30000",
    );
    assert_eq!(result["sprt"]["accepted"], "H0");
    assert!(result["games"].as_u64().unwrap() < 40);
}

#[test]
fn builds_are_named_by_their_folders_and_the_result_is_put_in_words() {
    let folder = tempfile::tempdir().unwrap();
    mock(&folder.path().join("new/release/pbrain-x"), "", "");
    for loser in ["old", "older"] {
        mock(&folder.path().join(loser).join("release/pbrain-x"), "", "DONE*) exit;;");
    }
    std::fs::write(folder.path().join("new/release/pbrain-x.d"), "").unwrap();
    std::fs::write(folder.path().join("book"), "h2\nh3\nh4\nh5\nh6\nh7\nh8\n").unwrap();
    for (arguments, expected) in [
        (
            "old/release/pbrain-x new/release",
            "new is stronger than old, with 95% confidence.",
        ),
        (
            "new/release old/release --games=4",
            "These games do not show which is stronger.",
        ),
        ("new/release old/release --sprt=0,300", "new is stronger than old."),
        (
            "old/release new/release --sprt=0,300",
            "old gains less than 300 Elo over new, if any.",
        ),
        (
            "new/release old/release --sprt=-300,0",
            "new loses less than 300 Elo against old, if any.",
        ),
        (
            "new/release old/release --sprt=0,300 --alpha=0.0001",
            "The test has no answer yet.",
        ),
        (
            "old/release new/release older/release --gauntlet",
            "By their own games, old is weaker than new; it cannot yet be told from older.",
        ),
    ] {
        let mut command = Command::new(TOOL);
        command
            .current_dir(folder.path())
            .arg("match")
            .args(arguments.split(' '));
        command.args(["--openings=book", "--turn-ms=30000", "--set=restart=always"]);
        command.args((!arguments.contains("--games")).then_some("--games=14"));
        let output = piped(&mut command, "");
        assert_eq!(text(&output.stdout).lines().last(), Some(expected), "{output:?}");
    }
}

#[test]
fn scores_end_a_game_only_on_request_and_if_both_engines_agree() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    std::fs::write(&book, "h8\n").unwrap();
    let saying = |row: usize, score: &str| {
        let cases = format!("TURN*|DONE*) x=$((x + 2)); echo MESSAGE ev {score}; echo $x,{row};;");
        mock(&folder.path().join(format!("engine{row}")), "", &cases)
    };
    for (scores, options, ending, wins) in [
        (["+M9", "-900"], "--adjudicate", "wins by adjudication after 5 moves", 2),
        (
            ["90", "-90"],
            "--adjudicate-win=90,1",
            "wins by adjudication after 3 moves",
            2,
        ),
        (
            ["5", "0"],
            "--adjudicate-draw=5,2,7",
            "Draw by adjudication after 7 moves",
            0,
        ),
        (["+M9", "-100"], "--adjudicate", "Draw after 9 moves", 0),
        (["+M9", "-900"], "--adjudicate-draw=5", "Draw after 9 moves", 0),
    ] {
        let options = format!(
            "--games=2 --turn-ms=30000 --draw-after=9 --set=restart=always --openings={} {options}",
            book.display()
        );
        let (result, log) = play_match(&[saying(0, scores[0]), saying(2, scores[1])], &options);
        assert_eq!(log.matches(ending).count(), 2, "{log}");
        assert_eq!(result["pairings"][0]["wins"], wins);
        assert_eq!(
            result["pairings"][0]["adjudicated"],
            log.matches("by adjudication").count()
        );
    }
}

#[test]
fn an_interrupt_prints_the_result_so_far_and_leaves_no_process() {
    let folder = tempfile::tempdir().unwrap();
    let note = folder.path().join("pid").display().to_string();
    // It crashes in its first game, and in the second starts a process of its own and hangs.
    let hanging = scripted(&format!(
        "if [ -e {note} ]; then sleep 600 & echo $! > {note}; wait; else touch {note}; exit; fi"
    ));
    let mut command = Command::new(TOOL);
    command.args(["match", "--turn-ms=600000", &level("five-tuple"), &hanging]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(child.stderr.as_mut().unwrap())
        .lines()
        .find(|line| line.as_ref().unwrap().starts_with("game"));
    let sleeper = std::iter::repeat_with(|| std::fs::read_to_string(&note).unwrap())
        .find(|pid| pid.ends_with('\n'))
        .unwrap();
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert!(text(&output.stdout).contains("+1 =0 -0"), "{output:?}");
    // A killed process may linger as a zombie until the system collects it.
    let state = Command::new("ps")
        .args(["-o", "stat=", "-p", sleeper.trim()])
        .output()
        .unwrap();
    assert!(
        text(&state.stdout)
            .trim()
            .chars()
            .next()
            .is_none_or(|state| state == 'Z'),
        "{state:?}"
    );
}

#[test]
fn a_match_that_cannot_be_played_is_refused() {
    for (arguments, cause) in [
        (["no-such-engine", "--games=2"], "cannot start no-such-engine"),
        ([ENGINE, "--sprt=5,0"], "the smaller first"),
        ([ENGINE, "--set=3:nodes=5"], "numbered 1 to 2"),
        ([ENGINE, "--set=node=5"], "'node' is not one of"),
        ([ENGINE, "--set=restart=no"], "auto, always or never"),
        ([ENGINE, "--adjudicate-win=-500"], "whole numbers from 1"),
        ([ENGINE, "--alpha=0.1"], "--sprt"),
        (["src", "--games=2"], "the folder has 0 programs"),
        ([ENGINE, "--league=chess"], "the leagues are"),
    ] {
        let output = piped(Command::new(TOOL).args(["match", ENGINE]).args(arguments), "");
        assert!(
            !output.status.success() && output.stdout.is_empty() && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn generated_openings_repeat_for_a_seed_and_can_be_played() {
    let generate = || {
        piped(
            Command::new(TOOL).args("openings --rule renju --size 13x10 --count 3 --nodes 8000 --seed 5".split(' ')),
            "",
        )
        .stdout
    };
    let (file, openings) = (tempfile::NamedTempFile::new().unwrap(), generate());
    assert_eq!((text(&openings).lines().count(), &openings), (3, &generate()));
    std::fs::write(&file, openings).unwrap();
    let options = format!(
        "--games=6 --rule=renju --size=13x10 --nodes=100 --openings={}",
        file.path().display()
    );
    assert_eq!(
        play_match(&[level("club"), level("five-tuple")], &options).0["games"],
        6
    );
}
