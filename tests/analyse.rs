//! `fivefold analyse`, and the program's help.

#![cfg(feature = "tools")]

mod common;

use std::process::{Command, Output};

use common::{fivefold, piped, text};
use serde_json::{Value, json};

fn run(arguments: &[&str], input: &str) -> Output {
    piped(Command::new(env!("CARGO_BIN_EXE_fivefold")).args(arguments), input)
}

fn analyse(arguments: &[&str]) -> Value {
    let output = run(&[&["analyse", "--json", "--nodes=5000"], arguments].concat(), "");
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn an_open_three_has_two_winning_moves() {
    let result = analyse(&["H8 a1", "i8a3j8a5", "--lines=3"]);
    let lines = result["lines"].as_array().unwrap();
    let mut winners: Vec<_> = lines
        .iter()
        .filter(|line| line["forced_in"] == 3)
        .map(|line| line["move"].as_str())
        .collect();
    winners.sort_unstable();
    assert_eq!(lines[0]["draw_chance"], 0.0);
    assert_eq!((lines.len(), winners), (3, vec![Some("g8"), Some("k8")]));
    assert!(text(&run(&["analyse", "h8a1i8a3j8a5"], "").stdout).contains("+M3    100%  wins within 3: "));
}

#[test]
fn lines_are_best_first_wherever_the_search_is_cut_off() {
    let output = run(
        &["analyse", "-", "--json", "--nodes=3000", "--lines=4"],
        "h8\nh8i9\nc3d5\nh8i9g7\na1\nb2c3d3\n",
    );
    for answer in text(&output.stdout).lines() {
        let answer: Value = serde_json::from_str(answer).unwrap();
        let chances: Vec<_> = answer["lines"]
            .as_array()
            .unwrap()
            .iter()
            .map(|line| line["win_chance"].as_f64())
            .collect();
        assert!(chances.len() == 4 && chances.is_sorted_by(|a, b| a >= b), "{answer}");
    }
    assert!(output.status.success());
}

#[test]
fn a_forced_move_is_still_analysed_when_there_is_a_time_limit() {
    let result = analyse(&["h8g8i8h9j8i9k8", "--turn-ms=600000"]);
    assert!(
        result["lines"][0]["move"] == "l8" && result["depth"].as_u64() > Some(1),
        "{result}"
    );
}

#[test]
fn a_file_is_cut_at_the_move_asked_for_and_names_the_rule_assumed() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "Piskvorky 10x10, 11:11, 0\r\n5,5,0\r\n6,6,10\r\n7,7\r\n-1\r\n").unwrap();
    let result = analyse(&[file.path().to_str().unwrap(), "--move=1"]);
    assert_eq!(
        [&result["position"], &result["mover"], &result["size"]],
        [&json!("e5"), &json!("white"), &json!([10, 10])]
    );
    assert!(result["notes"][0].as_str().unwrap().contains("freestyle is assumed"));
}

#[test]
fn a_review_finds_the_losing_move() {
    // White blocks Black's two-stone rows until it ignores an open three.
    let result = analyse(&["c2d3a1d4b2e3d2a15e2f2a2", "--game"]);
    assert_eq!(result["outcome"], "black");
    assert_eq!(result["moves"][7]["mistake"], true, "{result}");
    assert_eq!(result["forced_from"], 9);
}

#[test]
fn a_review_gives_reasons_from_the_move_asked_for() {
    let result = analyse(&["h8h9i8i9j8a1k8a2c3a3c4a5g8", "--game", "--from-move=6"]);
    let moves = result["moves"].as_array().unwrap();
    let reasons: Value = moves.iter().map(|one| one["reason"].clone()).collect();
    let five = "missed-five";
    assert_eq!(
        reasons,
        json!(["ignored-three", null, null, five, null, five, null, null])
    );
    assert_eq!(moves[0]["stones"], json!(["h8", "i8", "j8"]));
    assert_eq!(result["sides"]["white"]["worst"], 6);
}

#[test]
fn each_line_of_input_gets_one_line() {
    let output = run(
        &["analyse", "-", "--nodes=500"],
        "h8a1i8a3j8a5k8a7\r\nh8h8\r//black\n\n \nh8a1i8a3j8a5k8a7l8",
    );
    let answers = text(&output.stdout);
    let starts = [
        "g8 +M1 100% g8",
        "error: line 2: move 2: h8 is occupied",
        "h8 ",
        "Black wins",
    ];
    assert!(
        answers.lines().count() == 4 && answers.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{answers}"
    );
    assert!(!output.status.success());
}

#[test]
fn a_position_that_ends_in_a_foul_is_refused() {
    let output = run(&["analyse", "-", "--rule=renju"], "h8a1i8a3j9a5j10a7j8");
    assert_eq!(
        text(&output.stdout),
        "error: line 1: move 9: j8 is forbidden to Black\n"
    );
}

#[test]
fn bad_sources_are_refused_with_the_cause() {
    for (source, cause) in [
        ("missing.sgf", "cannot read missing.sgf"),
        ("h8z9", "'z9' is not a point"),
        ("missing", "neither a file nor moves"),
        ("h8", "the game has 1 moves"),
    ] {
        let output = run(&["analyse", source, "--move=2"], "");
        assert!(
            !output.status.success() && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
}

#[test]
fn help_has_examples_and_completions_know_the_options() {
    for command in ["play", "analyse", "match", "openings"] {
        assert!(text(&run(&[command, "--help"], "").stdout).contains(&format!("Examples:\n  fivefold {command}")));
    }
    assert!(text(&run(&["completions", "bash"], "").stdout).contains("--turn-ms"));
}

#[test]
fn the_lines_are_saved_with_their_rule_as_a_record_and_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let command = "analyse h8h9 --rule=renju --lines=3 --nodes=2000 --save=a.sgf --save=a.svg";
    assert!(fivefold(folder.path(), command, "").status.success());
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    let tree = fivefold::GameTree::read(&read("a.sgf")).unwrap().remove(0);
    let position = tree.main_line().nth(2).unwrap();
    let comments: Vec<_> = tree.children(position).map(|id| tree.node(id).comment()).collect();
    assert!(comments.len() == 3 && comments[2].starts_with("Line 3"), "{comments:?}");
    assert_eq!(tree.rule, Some(fivefold::Rule::Renju));
    assert!(text(&read("a.svg")).contains("C: "));
    assert!(text(&fivefold(folder.path(), command, "").stderr).contains("a.sgf exists"));
}

#[test]
fn a_stored_loss_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let forced_in = |arguments: &str| {
        let command = format!("analyse {arguments} --rule=renju --database=a.db --json");
        let answer: Value = serde_json::from_slice(&fivefold(folder.path(), &command, "").stdout).unwrap();
        (
            answer["lines"][0]["move"].clone(),
            answer["lines"][0]["forced_in"].as_i64(),
        )
    };
    let start = "h8a1i8a3h9a6i9o1";
    let (best, won) = forced_in(&format!("{start} --nodes=20000"));
    let (_, lost) = forced_in(&format!("{start}{} --nodes=1", best.as_str().unwrap()));
    assert!(won > Some(0) && lost.is_some_and(|plies| plies < 0), "{won:?} {lost:?}");
}

#[cfg(unix)]
mod interruptions {
    use std::io::Write;
    use std::path::Path;
    use std::process::{Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};
    use serde_json::Value;

    use super::common::Dialogue;

    fn command(folder: &Path, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold"));
        command.current_dir(folder).args(arguments.split(' '));
        command
    }

    fn stored(folder: &Path) -> usize {
        let file =
            fivefold::files::DatabaseFile::open(&folder.join("a.db"), &fivefold::records::ReadOptions::default());
        file.unwrap().database().len()
    }

    #[test]
    fn each_signal_saves_the_database_while_it_waits_for_input() {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let folder = tempfile::tempdir().unwrap();
            let mut job = Dialogue::start(&mut command(folder.path(), "analyse - --nodes=2000 --database=a.db"));
            job.send("h8i9");
            job.receive().unwrap();
            kill_process(Pid::from_child(&job.child), signal).unwrap();
            assert_eq!(job.receive(), None);
            assert_eq!(job.child.wait().unwrap().code(), Some(130));
            assert!(stored(folder.path()) >= 2, "{signal:?}");
        }
    }

    #[test]
    fn a_closed_pipe_saves_the_database() {
        let folder = tempfile::tempdir().unwrap();
        let mut command = command(folder.path(), "analyse - --nodes=2000 --database=a.db");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        writeln!(child.stdin.as_ref().unwrap(), "h8i9").unwrap();
        assert!(child.wait().unwrap().success() && stored(folder.path()) >= 2);
    }

    #[test]
    fn an_interrupted_search_or_review_prints_what_it_has() {
        for (option, field) in [("--lines=2", "lines"), ("--game", "moves")] {
            let folder = tempfile::tempdir().unwrap();
            let arguments = format!("analyse - --json --turn-ms=600000 {option}");
            let mut job = Dialogue::start(&mut command(folder.path(), &arguments));
            // The third line is read only once the second has been taken, and the rest fills the pipe.
            job.send(&format!("h8h8\nh8i9\n{}", "a".repeat(1 << 20)));
            job.receive().unwrap();
            kill_process(Pid::from_child(&job.child), Signal::INT).unwrap();
            let answer: Value = serde_json::from_str(&job.receive().unwrap()).unwrap();
            assert!(answer["interrupted"] == true && answer[field].is_array(), "{answer}");
            assert_eq!(job.child.wait().unwrap().code(), Some(130));
        }
    }
}

#[test]
fn piped_comments_state_the_rule_and_the_board() {
    let input = "7,7\n# rule renju\nh8 # size 20\n//black\n# Others\nh8i9 # rule standard\n# rule renjy\nh8\n";
    let output = run(&["analyse", "-", "--json", "--nodes=10"], input);
    let describe = |line| {
        let answer: Value = serde_json::from_str(line).unwrap();
        json!([answer["position"], answer["rule"], answer["size"][0]])
    };
    assert_eq!(
        text(&output.stdout).lines().map(describe).collect::<Value>(),
        json!([
            ["h8", "freestyle", 15],
            ["h8", "renju", 20],
            ["", "renju", 15],
            ["h8i9", "standard", 15]
        ])
    );
    assert!(!output.status.success() && text(&output.stderr).contains("'renjy' is not a rule"));
}

#[test]
fn only_an_opening_that_its_rule_allows_gets_advice() {
    for (arguments, cause) in [
        ("h8h9h6a1 --opening taraguchi-10", "a1 is not within the central 7x7"),
        ("h8h10h6i7 --opening soosyrv-8", "h10 is not within the central 3x3"),
        ("h6h9h8i7 --opening soosyrv-8", "h6 is not"),
        ("h7h6/h9i7/black --opening soosyrv-8", "h7 is not"),
        ("h8h7h6/h9/black --opening soosyrv-8", "in turn"),
        ("h8h9h6i7g7 --opening soosyrv-8", "the opening is over"),
        ("h8h9h6i7 --opening yamaguchi", "without --declared"),
        ("h8h9h6i7 --opening soosyrv-8 --declared 9", "1 to 8"),
        ("h8h9h7h6 --opening rif --offers g8,i7", "i7 is the same as g8"),
        ("h8h9h6i7 --opening rif --offers a1,a2,a3", "to keep one"),
        ("h8h9h6i7 --size 20 --opening soosyrv-8", "15x15"),
    ] {
        let output = fivefold(".".as_ref(), &format!("analyse {arguments} --nodes 10"), "");
        assert!(
            !output.status.success() && text(&output.stderr).contains(cause),
            "{output:?}"
        );
    }
    for position in ["h8h9h6a1", "h6h8/a1h9/black"] {
        let answer = analyse(&[position, "--opening=soosyrv-8"]);
        assert_eq!(
            (&answer["rule"], &answer["opening"]["rule"]),
            (&json!("renju"), &json!("soosyrv-8"))
        );
    }
}

#[test]
fn each_command_tells_of_a_library_that_is_cut_short() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cut.lib"), b"\x78\x00\x68\xc0").unwrap();
    for arguments in [
        "analyse cut.lib --nodes 10",
        "convert cut.lib a.sgf",
        "convert cut.lib a.db",
        "deepen cut.lib --database b.db --nodes 10 --search-nodes 10 --threads 1",
        "diagram cut.lib",
        "explore cut.lib",
        "play --load cut.lib --white human",
        "puzzles cut.lib --threads 1",
        "solve cut.lib --nodes 10",
        "verify cut.lib --from h8a1i8a3j8a5 --threads 1",
    ] {
        let output = fivefold(folder.path(), arguments, "");
        let printed = text(&output.stdout) + &text(&output.stderr);
        assert!(printed.contains("library is cut short"), "{arguments}: {printed}");
    }
}

fn answers(output: &Output) -> Vec<Value> {
    let parse = |line| serde_json::from_str(line).unwrap();
    text(&output.stdout).lines().map(parse).collect()
}

fn moves_of(answer: &Value) -> Vec<&str> {
    let lines = answer["lines"].as_array().unwrap().iter();
    let mut moves: Vec<_> = lines.map(|line| line["move"].as_str().unwrap()).collect();
    moves.sort_unstable();
    moves
}

#[test]
fn a_line_has_its_own_id_rule_moves_and_limits() {
    let input = r#"{"id": 7, "position": "h8i9", "rule": "renju", "size": [20, 20], "only": ["a1", "g7", "a1"], "depth": 3}

        h8 # id=a:1 size 9
        {"id": "typo", "position": "h8", "dept": 3}
        {"id": "taken", "position": "h8", "only": ["h8"]}
        {"position": "h8"
        {"position": "", "lines": 2}"#;
    let output = run(&["analyse", "-", "--json", "--rule=standard", "--depth=2"], input);
    let all = answers(&output);
    let facts = |answer: &Value| json!([answer["id"], answer["rule"], answer["size"][0], answer["depth"]]);
    assert_eq!(facts(&all[0]), json!([7, "renju", 20, 3]));
    assert_eq!(moves_of(&all[0]), ["a1", "g7"]);
    assert_eq!(facts(&all[1]), json!(["a:1", "standard", 9, 2]));
    for (answer, id, line, cause) in [
        (&all[2], json!("typo"), 4, "'dept' is not a field"),
        (&all[3], json!("taken"), 5, "h8 is occupied"),
        (&all[4], Value::Null, 6, "bad JSON"),
    ] {
        assert_eq!((&answer["id"], &answer["input_line"]), (&id, &json!(line)));
        assert!(answer["error"].as_str().unwrap().contains(cause), "{answer}");
    }
    assert!(moves_of(&all[5]).len() == 2 && !output.status.success());
}

#[test]
fn a_named_move_is_scored_even_if_it_ignores_a_four() {
    let answer = analyse(&["h8g8i8h9j8i9k8", "--only=a1,l8"]);
    assert_eq!(moves_of(&answer), ["a1", "l8"]);
    assert_eq!(answer["lines"][1]["forced_in"], -2);
    let lost = analyse(&["h8g8i8h9j8i9k8", "--only=a1,b2"]);
    assert_eq!(
        [&lost["lines"][0]["forced_in"], &lost["lines"][1]["forced_in"]],
        [-2, -2]
    );
    assert_eq!(moves_of(&analyse(&["h8a1i8a3j8a5k8a7", "--only=b2"])), ["b2"]);
}

#[test]
fn positions_at_once_get_the_answers_that_they_get_in_turn() {
    let input = "h8i9g7 # id slow\nh8a1i8a3j8a5k8a7 # id quick\nh8h8 # id bad\nh8\nc3d5\n";
    let [in_turn, at_once] = ["--concurrency=1", "--concurrency=3"]
        .map(|concurrency| text(&run(&["analyse", "-", "--nodes=3000", concurrency], input).stdout));
    assert_eq!(in_turn, at_once);
    assert!(
        at_once.starts_with("slow: ") && at_once.contains("\nerror: line 3 (bad): move 2"),
        "{at_once}"
    );
}

#[test]
fn several_files_are_answered_in_turn_past_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in [
        ("a.sgf", "(;B[hh])"),
        ("b.sgf", "(;B[hh];W[hh];B[aa])"),
        ("c.txt", "h8i9"),
    ] {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    for command in ["analyse a.sgf b.sgf c.txt", "analyse .", "solve a.sgf b.sgf c.txt"] {
        let output = fivefold(folder.path(), &format!("{command} --nodes=100 --json"), "");
        let all = answers(&output);
        assert_eq!([&all[0]["position"], &all[2]["position"]], ["h8", "h8i9"]);
        assert!(all[1]["error"].is_string() && all[1]["file"].as_str().unwrap().ends_with("b.sgf"));
        assert!(text(&output.stderr).contains("1 of the files could not be read"));
    }
    let output = fivefold(folder.path(), "analyse a.sgf c.txt --save d.sgf", "");
    assert!(text(&output.stderr).contains("--save takes one game"));
}
