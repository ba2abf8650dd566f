//! `pbrain-fivefold` as scripts use it, and abuse it.

mod common;

use std::fmt::Write as _;
use std::io::Write;
use std::process::{Command, Stdio};

use common::{ENGINE, answers, piped, text};
use rand::rngs::ChaCha12Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const SCRIPT: &str = "START 15\nINFO max_node 3000\nTURN 2,3\nTURN 14,14\n";

/// The lines without what depends on the clock.
fn untimed(lines: Vec<String>) -> Vec<String> {
    lines
        .into_iter()
        .map(|line| line.split(" n/ms").next().unwrap().to_owned())
        .collect()
}

#[test]
fn a_waiting_end_cuts_no_search_short() {
    let plain = untimed(answers(&[], SCRIPT));
    assert_eq!(plain.len(), 5);
    for ending in ["END\n", "INFO timeout_turn 0\nEND\nABOUT\n"] {
        assert_eq!(untimed(answers(&[], format!("{SCRIPT}{ending}"))), plain);
    }
}

#[test]
fn an_instant_move_still_reports_its_win() {
    let script = "START 15\nINFO timeout_turn 0\nBOARD\n7,7,1\n8,7,1\n9,8,1\n9,9,1\n0,0,2\nDONE\n";
    assert!(answers(&[], script)[1].contains(" ev +M5 "));
}

#[test]
fn any_spelling_reads_the_same() {
    let odd =
        b"\xef\xbb\xbfstart 15\r\n\r\nINFO folder C:\\\xce\xe5\r\n  Info MAX_NODE\t3000 \nturn 2 , 3\r\nTurn 14,14";
    assert_eq!(answers(&["--quiet"], odd), answers(&["--quiet"], SCRIPT));
}

#[test]
fn flags_variables_and_info_all_set_the_level() {
    let script = |first: &str| format!("{first}\n{}", "START 15\nTURN 7,7\n".repeat(8));
    let mut by_flag = answers(
        &["--force-utf8", "--level", "five-tuple", "-x", "stray", "--seed=3"],
        script(""),
    );
    assert_eq!(
        by_flag.remove(1),
        "MESSAGE ignored unknown arguments: --force-utf8 -x stray"
    );
    assert_eq!(answers(&["--seed", "3"], script("INFO level Five-Tuple")), by_flag);
    let by_variable = piped(
        Command::new(ENGINE).envs([
            ("FIVEFOLD_LEVEL", "five-tuple"),
            ("FIVEFOLD_SEED", "3"),
            ("FIVEFOLD_WEIGHTS", ""),
        ]),
        script(""),
    );
    assert_eq!(text(&by_variable.stdout).lines().collect::<Vec<_>>(), by_flag);
    assert_ne!(answers(&["--level", "five-tuple", "--seed=4"], script("")), by_flag);
}

#[test]
fn bad_options_are_refused_with_the_cause() {
    for (arguments, cause) in [
        (["--level", "wizard"], "wizard"),
        (["--weights", ENGINE], "not a file of Fivefold's weights"),
    ] {
        let output = piped(Command::new(ENGINE).args(arguments), "");
        assert!(
            !output.status.success() && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn the_log_has_both_sides_and_stays_out_of_pipes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    answers(&["--log-file", path.to_str().unwrap()], SCRIPT);
    let log = std::fs::read_to_string(&path).unwrap();
    assert!(log.contains("> START 15") && log.contains("< OK"));
    assert_eq!(
        answers(
            &["--quiet", "--log-file", path.join("nowhere").to_str().unwrap()],
            SCRIPT
        )
        .len(),
        3
    );

    let temporary = ["TMPDIR", "TMP"].map(|name| (name, folder.path()));
    let output = piped(Command::new(ENGINE).env("FIVEFOLD_LOG", "=/?").envs(temporary), SCRIPT);
    assert_eq!(
        (text(&output.stderr), folder.path().read_dir().unwrap().count()),
        (String::new(), 2)
    );
}

#[test]
fn endless_lines_and_blocks_get_one_error_each() {
    let script = format!(
        "START 15\n{}\nBOARD\n{}DONE\nRESTART\nBOARD\n",
        "x".repeat(1 << 20),
        "1,1,1\n".repeat(10_000)
    );
    let errors = [
        "a line is longer than 8192 bytes",
        "a block has over 625 lines",
        "the input ended before DONE",
    ]
    .map(|e| format!("ERROR {e}"));
    assert_eq!(answers(&[], script), ["OK", &errors[0], &errors[1], "OK", &errors[2]]);
}

#[test]
fn it_exits_when_nobody_listens() {
    let mut child = Command::new(ENGINE)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    // Another test's child may hold the pipe for a moment, so one answer is not enough to be sure.
    assert!(
        (0..10_000_000).any(|_| input.write_all(b"ABOUT\n").is_err()),
        "it goes on reading"
    );
    assert!(child.wait().unwrap().success());
}

/// Only a change to the search or the network may change this count, on any processor.
#[test]
fn the_bench_counts_its_signature() {
    let lines = answers(&["bench"], "");
    assert_eq!(lines.last().unwrap().split(',').next(), Some("301758 nodes"));
}

#[cfg(target_os = "linux")]
#[test]
fn under_a_tight_limit_of_memory_it_takes_a_smaller_table_and_plays() {
    for mebibytes in (200..=400).step_by(8) {
        let mut command = Command::new("sh");
        command.args([
            "-c",
            &format!("ulimit -v {}; exec \"$0\" --quiet", mebibytes << 10),
            ENGINE,
        ]);
        let output = piped(
            &mut command,
            "START 15\nINFO hash_size 131072\nINFO max_node 2000\nBEGIN\nTURN 0,0\n",
        );
        assert!(
            output.status.success() && text(&output.stdout).lines().count() == 3,
            "{mebibytes}: {output:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_script_in_the_manual_plays_a_whole_game() {
    let script = include_str!("../protocol/README.md")
        .split("```")
        .nth(1)
        .unwrap()
        .strip_prefix("python")
        .unwrap();
    let output = match Command::new("python3")
        .args(["-c", &script.replace("pbrain-fivefold", ENGINE)])
        .output()
    {
        Ok(output) => output,
        Err(error) if std::env::var_os("CI").is_some() => panic!("python3 does not start: {error}"),
        Err(error) => return eprintln!("skipped, as python3 does not start: {error}"),
    };
    assert_eq!(text(&output.stdout), "RESULT white\n", "{output:?}");
}

#[test]
#[cfg(not(feature = "tune"))]
fn a_build_that_cannot_be_tuned_says_so() {
    let output = piped(Command::new(ENGINE).env("FIVEFOLD_TUNE", "razor_base=90"), SCRIPT);
    assert!(
        text(&output.stdout).contains("MESSAGE ignored FIVEFOLD_TUNE"),
        "{output:?}"
    );
}

#[test]
fn a_stray_argument_is_no_cluster_of_short_flags() {
    let mut lines = answers(&["-hash", "256", "-Verbose", "--quiet"], SCRIPT);
    assert_eq!(lines.remove(1), "MESSAGE ignored unknown arguments: -hash 256 -Verbose");
    assert_eq!(lines, answers(&["--quiet"], SCRIPT));
}

#[test]
fn a_script_that_says_so_keeps_its_last_answer() {
    let mut child = Command::new(ENGINE)
        .arg("--script")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    for lines in [
        "START 15\nINFO timeout_turn 600\nBOARD\n7,7,2\n8,8,1\n9,7,2\nDONE\n",
        "END\n",
    ] {
        child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(100));
    }
    let output = text(&child.wait_with_output().unwrap().stdout);
    assert!(
        output.lines().last().unwrap().starts_with(|c: char| c.is_ascii_digit()),
        "{output}"
    );
}

/// Every command that asks for an answer gets exactly one, whatever came before.
#[test]
fn random_commands_get_one_answer_each() {
    let mut rng = ChaCha12Rng::seed_from_u64(9);
    let numbers = [
        "0",
        "1",
        "2",
        "4",
        "9",
        "-1",
        "70",
        "x",
        "",
        "9223372036854775807",
        "-9223372036854775808",
    ];
    let keys = [
        "rule",
        "timeout_turn",
        "timeout_match",
        "time_left",
        "time_increment",
        "max_memory",
        "max_depth",
        "pondering",
    ];
    let (mut script, mut expected) = (String::from("INFO max_node 300\n"), 0);
    for _ in 0..9_000 {
        let mut point = || format!("{},{}", rng.random_range(0..6), rng.random_range(0..6));
        let (point, stones) = (
            point(),
            [1, 2, 3, 1, 2].map(|owner| format!("{},{owner}\n", point())).concat(),
        );
        let (key, number) = (keys.choose(&mut rng).unwrap(), numbers.choose(&mut rng).unwrap());
        let (line, count) = match rng.random_range(0..40) {
            0 => (
                format!("RECTSTART {},{}", rng.random_range(4..8), rng.random_range(4..8)),
                1,
            ),
            1 => (format!("BOARD\n{stones}DONE"), 1),
            2 => (
                format!("SWAP2BOARD\n{}DONE", ["", "0,0\n1,1\n2,2\n"].choose(&mut rng).unwrap()),
                1,
            ),
            3 => (format!("yxblock\n{point}\ndone"), 0),
            4 => (
                (*[
                    "STOP",
                    "yxhashclear",
                    "yxblockreset",
                    "INFO level club",
                    "INFO level max",
                ]
                .choose(&mut rng)
                .unwrap())
                .into(),
                0,
            ),
            5..=7 => (
                format!(
                    "{} {number}",
                    ["yxnbest", "yxbalanceone", "yxbalancetwo", "yxshowforbid"]
                        .choose(&mut rng)
                        .unwrap()
                ),
                1,
            ),
            8..=14 => (format!("INFO {key} {number}"), 0),
            15..=18 => (
                format!(
                    "{} {point}",
                    ["TAKEBACK", "PLAY", "BEGIN", "\u{4e94}"].choose(&mut rng).unwrap()
                ),
                1,
            ),
            _ => (format!("TURN {point}"), 1),
        };
        writeln!(script, "{line}").unwrap();
        expected += count;
    }
    let answers = answers(&["--seed=1"], script);
    assert_eq!(
        answers.iter().filter(|line| !line.starts_with("MESSAGE ")).count(),
        expected
    );
    assert!(answers.iter().any(|line| line == "ERROR the board is full"));
}
