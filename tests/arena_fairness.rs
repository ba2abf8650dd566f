//! `fivefold match` must not give a wrong score: not to an engine that keeps to the protocol, nor
//! for a match that is set up wrong, nor for what the user does to the runner.

#![cfg(all(feature = "tools", unix))]

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

use common::arena::{TOOL, level, mock, play_match};
use common::{ENGINE, text, wait_until};
use serde_json::{Value, json};

/// A match of two games from one opening, started in `folder`.
fn runner(folder: &Path, engines: [&str; 2], options: &str) -> Command {
    fs::write(folder.join("book"), "h8\n").unwrap();
    let mut command = Command::new(TOOL);
    command
        .current_dir(folder)
        .args(["match", "--json", "--games=2"])
        .args(engines)
        .args(options.split_whitespace());
    command.args((!options.contains("swap2") && !options.contains("size")).then_some("--openings=book"));
    command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn forfeits(output: &Output) -> Value {
    assert!(output.status.success(), "{output:?}");
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    result["engines"]
        .as_array()
        .unwrap()
        .iter()
        .map(|engine| engine["forfeits"].clone())
        .collect()
}

fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn an_engine_that_will_not_play_stops_the_match_with_its_own_words() {
    let folder = tempfile::tempdir().unwrap();
    let refusing = |name: &str, cases: &str| mock(&folder.path().join(name), "", cases);
    for (engine, options, words) in [
        (level("clubb"), "", "clubb"),
        (refusing("a", "START*) echo ERROR only 20;;"), "", "ERROR only 20"),
        (
            refusing("b", "'INFO rule 4'*) echo ERROR no renju;;"),
            "--rule=renju",
            "ERROR no renju",
        ),
        (
            refusing("c", "DONE*) echo ERROR no renju; echo bye >&2; exit 1;;"),
            "--rule=renju",
            "'ERROR no renju', 'bye'",
        ),
        (
            refusing("d", "SWAP2BOARD*) echo UNKNOWN swap2;; DONE*) ;;"),
            "--opening=swap2",
            "UNKNOWN swap2",
        ),
        (
            refusing("e", "RECTSTART*) echo UNKNOWN rectangle;;"),
            "--size=9x12",
            "UNKNOWN rectangle",
        ),
    ] {
        let output = runner(
            folder.path(),
            [&engine, &level("five-tuple")],
            &format!("--turn-ms=600000 {options}"),
        )
        .output()
        .unwrap();
        let complaint = text(&output.stderr).lines().last().unwrap().to_owned();
        assert!(
            output.status.code() == Some(1) && output.stdout.is_empty() && complaint.contains(words),
            "{output:?}"
        );
    }
}

#[test]
fn engines_that_keep_to_the_protocol_do_not_forfeit() {
    let folder = tempfile::tempdir().unwrap();
    for cases in [
        "TURN*|DONE*) x=$((x + 2)); echo SUGGEST $x,0;; PLAY*) echo ${line#PLAY};;",
        r"START*) printf 'OK\r';; TURN*|DONE*) x=$((x + 2)); printf 'MESSAGE hi\r%s,0\r' $x;;",
        // This one insists on CRLF, and takes its time to save.
        "*[![:cntrl:]]) exit 1;; END*) sleep 0.3; echo >> saved; exit;;",
    ] {
        let engine = mock(&folder.path().join("engine"), "", cases);
        let output = runner(
            folder.path(),
            [&engine, &level("five-tuple")],
            "--turn-ms=30000 --draw-after=8",
        )
        .output()
        .unwrap();
        assert_eq!(forfeits(&output), json!([{}, {}]), "{output:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("saved")).unwrap(), "\n\n");
}

#[test]
fn an_engine_runs_in_its_own_folder_and_relative_paths_still_work() {
    let folder = tempfile::tempdir().unwrap();
    mock(
        &folder.path().join("far/engine"),
        r#"[ -f own ] && [ -f "$1" ] && [ -f "${2#*=}" ] && echo > "$3" || exit 1"#,
        "",
    );
    for file in ["far/own", "a.txt", "b.txt"] {
        fs::write(folder.path().join(file), "").unwrap();
    }
    mock(
        &folder.path().join("bot.sh"),
        "[ -f a.txt ] || exit 1",
        "START*) echo OK;; TURN*|DONE*) x=$((x + 2)); echo $x,1;;",
    );
    let engines = ["far/engine a.txt --net=b.txt new.log", "sh bot.sh"];
    assert_eq!(
        forfeits(
            &runner(folder.path(), engines, "--turn-ms=30000 --draw-after=6")
                .output()
                .unwrap()
        ),
        json!([{}, {}])
    );
    assert!(folder.path().join("new.log").exists());
}

#[test]
fn one_name_means_one_program() {
    let folder = tempfile::tempdir().unwrap();
    mock(&folder.path().join("bin/engine"), "exit 1", "");
    let local = mock(&folder.path().join("engine"), "", "");
    let path = format!("{}/bin:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let output = runner(
        folder.path(),
        ["engine", "engine --fast"],
        "--turn-ms=30000 --draw-after=2",
    )
    .env("PATH", path)
    .output()
    .unwrap();
    assert_eq!(forfeits(&output), json!([{}, {}]));
    assert!(
        text(&output.stderr).contains(&format!("{local} --fast, in ")),
        "{output:?}"
    );
}

#[test]
fn neither_a_suspension_nor_a_hang_up_under_nohup_costs_anything() {
    let folder = tempfile::tempdir().unwrap();
    let engine = mock(
        &folder.path().join("engine"),
        "",
        "DONE*) touch asked; until [ -f go ]; do sleep 0.02; done; echo 0,0;;",
    );
    let match_ = runner(
        folder.path(),
        [&level("five-tuple"), &engine],
        "--turn-ms=1500 --tolerance-ms=0 --draw-after=2",
    );
    let mut nohup = Command::new("nohup");
    nohup
        .current_dir(folder.path())
        .arg(TOOL)
        .args(match_.get_args())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let child = nohup.spawn().unwrap();
    wait_until(|| folder.path().join("asked").exists());
    signal(&child, "HUP");
    signal(&child, "STOP");
    fs::write(folder.path().join("go"), "").unwrap();
    // The suspension is what is tested: it outlasts the time for the move.
    std::thread::sleep(Duration::from_secs(2));
    signal(&child, "CONT");
    assert_eq!(forfeits(&child.wait_with_output().unwrap()), json!([{}, {}]));
}

#[test]
fn an_interrupt_is_heard_while_openings_are_made() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = runner(folder.path(), [ENGINE, ENGINE], "--size=25 --turn-ms=600000")
        .spawn()
        .unwrap();
    BufReader::new(child.stderr.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    signal(&child, "INT");
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["games"], 0);
}

#[test]
fn each_engine_gets_its_own_settings_and_the_log_shows_them() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--league=renju --time-factor=0.5 --increment-ms=9000 --set=nodes=50 --set=2:nodes=70 --set=2:name=two \
                   --set=2:depth=3 --set=2:threads=2 --set=2:memory-mb=70 --set=1:info.level=club --log=log --draw-after=6 --save=games";
    assert_eq!(
        forfeits(&runner(folder.path(), [ENGINE, ENGINE], options).output().unwrap()),
        json!([{}, {}])
    );
    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    for info in [
        "timeout_turn 15000",
        "timeout_match 90000",
        "rule 4",
        "time_increment 9000",
        "max_node 50",
        "level club",
    ] {
        assert!(
            log.contains(&format!("game 2 pbrain-fivefold > INFO {info}\n")),
            "{info}: {log}"
        );
    }
    for info in ["max_node 70", "max_depth 3", "thread_num 2", "max_memory 73400320"] {
        assert!(log.contains(&format!("game 1 two > INFO {info}\n")), "{info}: {log}");
    }
    let clocks = log
        .lines()
        .filter_map(|line| line.split("time_left ").nth(1)?.parse::<u32>().ok());
    assert!(clocks.max().unwrap() > 99_000 && log.contains("two < OK"));
    let record = fs::read_to_string(folder.path().join("games/00001.psq")).unwrap();
    let reports: Vec<_> = record.lines().last().unwrap().split(' ').skip(3).collect();
    assert!(
        reports.len() == 6 && reports[0] == "/" && reports[1].split('/').all(|part| part.parse::<i32>().is_ok()),
        "{record}"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn too_much_memory_forfeits_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flag| {
        forfeits(
            &runner(
                folder.path(),
                [ENGINE, ENGINE],
                &format!("--nodes=50 --set=2:memory-mb=1 {flag}"),
            )
            .output()
            .unwrap(),
        )
    };
    assert_eq!(
        [run(""), run("--strict-memory")],
        [json!([{}, {}]), json!([{}, { "memory": 2 }])]
    );
}

#[test]
fn a_killed_gauntlet_resumes_to_exactly_its_games_but_not_with_other_settings() {
    let folder = tempfile::tempdir().unwrap();
    let games = folder.path().join("games");
    let engines = [level("five-tuple"), level("beginner"), level("beginner")];
    let options = format!(
        "--gauntlet --games=6 --size=9 --concurrency=2 --turn-ms=30000 --resume --save={}",
        games.display()
    );
    let start = |more: &[&str]| {
        let mut command = Command::new(TOOL);
        command
            .args(["match", "--json", "--seed=1"])
            .args(&engines)
            .args(options.split(' '))
            .args(more);
        command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    };
    let mut first = start(&[]);
    wait_until(|| games.join("00003.psq").exists());
    first.kill().unwrap();
    first.wait().unwrap();
    // As if the kill had come in the middle of a line of the journal, and before a record.
    let journal = games.join(".match-1.jsonl");
    fs::write(&journal, [fs::read(&journal).unwrap(), b"{\"rec".to_vec()].concat()).unwrap();
    fs::remove_file(games.join("00002.psq")).unwrap();

    let refused = start(&["--nodes=9"]).wait_with_output().unwrap();
    assert!(
        text(&refused.stderr).contains("\n  engine 1's max_node: was not there, is 9"),
        "{refused:?}"
    );
    for _ in 0..2 {
        let (result, _) = play_match(&engines, &options);
        assert_eq!(
            [
                &result["games"],
                &result["engines"][0]["games"],
                &result["engines"][2]["games"]
            ],
            [12, 12, 6]
        );
        let is_record = |entry: &fs::DirEntry| entry.path().extension().is_some_and(|extension| extension == "psq");
        assert_eq!(games.read_dir().unwrap().flatten().filter(is_record).count(), 12);
    }
}

#[test]
fn openings_that_one_colour_always_wins_are_counted_and_warned_of() {
    let book = tempfile::NamedTempFile::new().unwrap();
    fs::write(&book, "h8a1i8a3j8a5\n").unwrap();
    let (result, log) = play_match(
        &[level("club"), level("club")],
        &format!("--games=2 --nodes=99 --openings={}", book.path().display()),
    );
    assert_eq!(result["pairings"][0]["same_colour_pairs"], 1);
    assert!(
        log.contains("warning: the same colour won both games in 1 of 1 pairs"),
        "{log}"
    );
}

#[test]
fn engines_inherit_no_setting_and_what_they_ignore_is_told_once() {
    let folder = tempfile::tempdir().unwrap();
    let witness = mock(
        &folder.path().join("witness"),
        "echo \"[$FIVEFOLD_LEVEL$OTHER]\" > seen",
        "",
    );
    let mistyped = format!("'{ENGINE}' --levl beginner");
    let mut runner = runner(folder.path(), [&witness, &mistyped], "--nodes=50 --set=2:name=two");
    let output = runner
        .env("FIVEFOLD_LEVEL", "club")
        .env("OTHER", "kept")
        .output()
        .unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("seen")).unwrap(), "[kept]\n");
    let news = text(&output.stderr);
    assert!(news.contains("FIVEFOLD_LEVEL is not handed on"), "{news}");
    assert_eq!(
        news.matches("two has ignored unknown arguments: --levl beginner")
            .count(),
        1,
        "{news}"
    );
}

#[test]
fn the_renju_league_is_drawn_at_200_stones() {
    // Pairs that shift from row to row make no three in any direction.
    let points = fivefold::Size::default().points();
    let (black, white): (Vec<_>, Vec<_>) = points.partition(|point| (point.x() / 2 + point.y()) % 2 == 0);
    let pairs = black.iter().zip(white).take(99);
    let opening: String = pairs
        .flat_map(|(&black, white)| [black, white])
        .map(|point| point.to_string())
        .collect();
    let folder = tempfile::tempdir().unwrap();
    for (options, draws) in [("", 2), ("--draw-after=0", 0), ("--rule=standard", 0)] {
        let mut runner = runner(
            folder.path(),
            [ENGINE, ENGINE],
            &format!("--league=renju --nodes=20 {options}"),
        );
        fs::write(folder.path().join("book"), &opening).unwrap();
        let output = runner.output().unwrap();
        let news = text(&output.stderr);
        assert!(output.status.success(), "{news}");
        assert_eq!(news.matches("Draw after 200 moves").count(), draws, "{news}");
    }
}

#[test]
fn a_pair_that_repeats_another_is_no_evidence() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book");
    fs::write(&book, "h8\nh8i9\n").unwrap();
    let loser = mock(&folder.path().join("loser"), "", "");
    let options = format!("--games=12 --nodes=50 --repeat-openings --openings={}", book.display());
    let (result, log) = play_match(&[level("max"), loser], &options);
    let pairing = &result["pairings"][0];
    assert_eq!(
        [&pairing["wins"], &pairing["pairs"], &pairing["repeated_pairs"]],
        [&json!(12), &json!([0, 0, 0, 0, 2]), &json!(4)],
        "{log}"
    );
}
