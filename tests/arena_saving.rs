//! A match's folder holds each game once, whatever else happens to it.

#![cfg(all(feature = "tools", unix))]

mod common;

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use common::arena::{TOOL, mock, scripted};
use common::{ENGINE, text};
use fivefold::arena::{Book, EngineConfig, Error, Match, Openings, Restart, Settings};
use serde_json::Value;

/// A match of short games that is saved in `folder`.
fn open(folder: &Path, games: u32, resume: bool) -> Result<Match, Error> {
    let mut engine = EngineConfig::new(&scripted("echo 0,0"), None)?;
    engine.allowance.nodes = Some(100);
    engine.restart = Restart::Always;
    let mut settings = Settings::default();
    settings.games = games;
    settings.draw_after = Some(2);
    settings.openings = Openings::Book(Book::parse("h8", settings.rule, settings.size).unwrap());
    settings.repeat_openings = true;
    settings.save = Some(folder.to_owned());
    settings.resume = resume;
    Match::new(vec![engine; 2], settings)
}

fn finish(mut tournament: Match) -> u64 {
    tournament.run(&AtomicBool::new(false), |_, _| ()).unwrap();
    tournament.standings().games()
}

fn names(folder: &Path) -> Vec<String> {
    let entries = folder.read_dir().unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn of_matches_that_resume_at_once_only_one_begins() {
    for _ in 0..10 {
        let root = tempfile::tempdir().unwrap();
        let [folder, link] = ["games", "link"].map(|name| root.path().join(name));
        fs::create_dir(&folder).unwrap();
        std::os::unix::fs::symlink(&folder, &link).unwrap();
        let barrier = &Barrier::new(4);
        let results = thread::scope(|scope| {
            let attempts = [(&folder, 2), (&link, 2), (&folder, 2), (&link, 4)].map(|(path, games)| {
                scope.spawn(move || {
                    barrier.wait();
                    open(path, games, true)
                })
            });
            attempts.map(|attempt| attempt.join().unwrap())
        });
        let refused = results
            .iter()
            .filter(|result| matches!(result, Err(Error::StillRunning(_))));
        assert_eq!(refused.count(), 3);
        assert_eq!(names(&folder), [".match-1.jsonl", ".match-1.lock"]);
    }
}

#[test]
fn two_new_matches_share_a_folder_without_losing_a_game() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(finish(open(folder.path(), 10, false).unwrap()), 10));
        }
    });
    assert_eq!(names(folder.path()).len(), 2 + 20);
}

#[test]
fn a_stopped_match_keeps_its_games_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut tournament = open(folder.path(), 20, true).unwrap();
    let stop = AtomicBool::new(false);
    let result = tournament.run(&stop, |_, standings| stop.store(standings.games() >= 3, Relaxed));
    result.unwrap();
    let played = tournament.standings().games() as usize;
    assert!(played >= 3);
    assert_eq!(names(folder.path()).len(), 2 + played);
    assert_eq!(finish(tournament), 20);
    assert_eq!(names(folder.path()).len(), 1 + 20);
}

/// Two games from one opening, saved in `games` within `folder`.
fn runner(folder: &Path, engine: &str) -> Command {
    fs::write(folder.join("book"), "h8\n").unwrap();
    let mut command = Command::new(TOOL);
    command.current_dir(folder).args(["match", engine, engine]);
    command.args("--games=2 --openings=book --turn-ms=30000 --save=games --resume --json".split(' '));
    command
}

#[test]
fn a_failed_save_fails_the_match_and_names_the_file_even_if_stdout_is_closed() {
    let folder = tempfile::tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let mut command = runner(folder.path(), &scripted("rm -r games; exit"));
    let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    let errors = text(&output.stderr);
    assert!(errors.lines().last().unwrap().contains("games/00001.psq"), "{errors}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_log_costs_no_game_but_fails_the_match() {
    let folder = tempfile::tempdir().unwrap();
    let output = runner(folder.path(), &scripted("exit"))
        .arg("--log=/dev/full")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(text(&output.stderr).contains("cannot write /dev/full"), "{output:?}");
    assert_eq!(names(&folder.path().join("games")).len(), 1 + 2);
}

#[test]
fn a_game_in_the_journals_first_format_is_resumed_and_a_repeated_one_is_damage() {
    const GAME: &str = concat!(
        r#"{"record":7,"number":1,"engines":[1,0],"given":1,"moves":[{"point":"h8","ms":0,"score":null,"depth":null},"#,
        r#"{"point":"i9","ms":12,"score":"-35","depth":9}],"black_won":false,"#,
        r#""forfeit":{"kind":"time","reason":"ran out of time"},"effort":[{"time":{"secs":0,"nanos":0},"answers":0,"#,
        r#""memory":null},{"time":{"secs":0,"nanos":12000000},"answers":1,"memory":4096}]}"#,
    );
    let folder = tempfile::tempdir().unwrap();
    let run = || runner(folder.path(), &scripted("exit")).output().unwrap();
    assert!(run().status.success());
    let journal = folder.path().join("games/.match-1.jsonl");
    let head = fs::read_to_string(&journal).unwrap().lines().next().unwrap().to_owned();
    assert!(head.contains(r#""--swap2":"false""#) && !head.contains(r#""--opening""#));

    fs::write(&journal, format!("{head}\n{GAME}\n")).unwrap();
    let result: Value = serde_json::from_slice(&run().stdout).unwrap();
    assert_eq!(result["games"], 2);
    assert_eq!(result["engines"][1]["forfeits"]["time"], 1);
    let record = fs::read_to_string(folder.path().join("games/00007.psq")).unwrap();
    assert!(record.contains("9,9,12\r\n") && record.contains("-35/9"), "{record}");

    fs::write(&journal, format!("{head}\n{GAME}\n{GAME}\n")).unwrap();
    assert!(text(&run().stderr).contains(".match-1.jsonl: line 3 is damaged"));
}

/// A match that is saved in `games` within `folder`, from a book of two openings.
fn resume(folder: &Path, engines: [&str; 2], options: &str) -> Output {
    // The last two lines are one opening.
    fs::write(folder.join("book"), "h8\nh8i9\nh8g9\n").unwrap();
    let mut command = Command::new(TOOL);
    command.current_dir(folder).arg("match").args(engines);
    command.args("--openings=book --nodes=100 --save=games --resume".split(' '));
    command.args(options.split(' ')).output().unwrap()
}

fn tags(pgn: &str, name: &str) -> Vec<String> {
    let value = |line: &str| {
        Some(
            line.strip_prefix(&format!("[{name} \""))?
                .strip_suffix("\"]")?
                .to_owned(),
        )
    };
    pgn.lines().filter_map(value).collect()
}

#[test]
fn an_undecided_test_is_extended_with_fresh_openings_and_the_pgn_has_each_game_once() {
    let folder = tempfile::tempdir().unwrap();
    let run = |options: &str| {
        resume(
            folder.path(),
            [ENGINE; 2],
            &format!("--sprt=0,10 --draw-after=12 {options}"),
        )
    };
    let first = run("--games=2");
    assert!(
        text(&first.stdout).ends_with("give more --games and --resume.\n"),
        "{first:?}"
    );
    assert!(run("--games=4 --pgn=all.pgn").status.success());
    let last = run("--games=10 --pgn=all.pgn --concurrency=2");
    assert!(text(&last.stderr).contains("the book lasts for 4 games"), "{last:?}");
    assert_eq!(text(&last.stderr).matches("\ngame ").count(), 6);
    assert!(!text(&last.stdout).contains("repeat"), "{last:?}");
    assert_eq!(names(&folder.path().join("games")).len(), 1 + 10);

    for (options, reason) in [
        ("--games=8", "give --games 10 or more"),
        ("--games=12 --beta=0.1", "--beta: was not there, is 0.1"),
        ("--games=12 --adjudicate", "--adjudicate-win: was not there, is 800,2"),
    ] {
        let refused = run(options);
        assert!(text(&refused.stderr).contains(reason), "{refused:?}");
    }
    assert!(run("--games=10 --pgn=all.pgn").status.success());
    let pgn = fs::read_to_string(folder.path().join("all.pgn")).unwrap();
    let rounds = tags(&pgn, "Round");
    assert_eq!([rounds.len(), HashSet::<_>::from_iter(&rounds).len()], [10, 10]);
}

#[test]
fn an_adjudicated_game_keeps_its_result_in_the_record_the_journal_and_the_pgn() {
    let folder = tempfile::tempdir().unwrap();
    let engines = [(0, "+M9"), (2, "-M8")].map(|(row, score)| {
        let cases = format!("TURN*|DONE*) x=$((x + 2)); echo MESSAGE ev {score}; echo $x,{row};;");
        mock(&folder.path().join(format!("engine{row}")), "", &cases)
    });
    let run = |options: &str| {
        let options = format!("--games=2 --adjudicate --set=restart=always {options}");
        resume(folder.path(), [&engines[0], &engines[1]], &options)
    };
    assert!(run("--seed=1").status.success());
    let again = run(r#"--seed=1 --pgn=all.pgn --set=1:name=a"b"#);
    assert!(text(&again.stdout).contains("Adjudicated: 2 of 2 games"), "{again:?}");
    let record = fs::read_to_string(folder.path().join("games/00002.psq")).unwrap();
    assert!(record.contains("result W+R"), "{record}");
    let pgn = fs::read_to_string(folder.path().join("all.pgn")).unwrap();
    assert_eq!(tags(&pgn, "Black"), [r#"a\"b"#, "engine2"]);
    assert_eq!(tags(&pgn, "Result"), ["0-1", "1-0"]);
    assert_eq!(tags(&pgn, "Termination"), ["adjudication"; 2]);
}

#[test]
fn a_match_whose_builds_were_named_by_number_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let engines = ["new", "old"].map(|build| mock(&folder.path().join(build).join("bot"), "", "DONE*) exit;;"));
    let run = |options| resume(folder.path(), [&engines[0], &engines[1]], options);
    assert!(run("--games=2").status.success());
    let journal = folder.path().join("games/.match-1.jsonl");
    let lines = fs::read_to_string(&journal).unwrap();
    assert!(lines.contains(r#""old = "#), "{lines}");
    let as_before = lines
        .replace(r#""new = "#, r#""bot = "#)
        .replace(r#""old = "#, r#""bot #2 = "#);
    fs::write(&journal, as_before).unwrap();
    let output = run("--games=4");
    assert!(
        text(&output.stdout).starts_with("new against old: +2 =0 -2"),
        "{output:?}"
    );
}
