//! `fivefold-train`, from nothing to a network that the engine plays with.

#![cfg(feature = "train")]

mod common;

use std::path::Path;
use std::process::Command;

use common::{answers, piped, text};

fn run(folder: &Path, arguments: &str) -> String {
    let output = piped(
        Command::new(env!("CARGO_BIN_EXE_fivefold-train"))
            .current_dir(folder)
            .args(arguments.split(' ')),
        "",
    );
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout)
}

#[test]
fn a_shard_cut_short_is_continued_and_training_lowers_the_loss() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, shard) = (folder.path(), folder.path().join("a"));
    let play = |out: &str, seed: u32, games: u32| {
        run(
            folder,
            &format!("selfplay --weights none --nodes 60 --threads 1 --out {out} --seed {seed} --games {games}"),
        );
        std::fs::read(folder.join(out)).unwrap()
    };
    let first = play("a", 1, 5);
    assert_eq!(play("b", 1, 5), first);
    assert_ne!(play("c", 2, 5), first);
    std::fs::write(&shard, &first[..first.len() - 3]).unwrap();
    play("a", 1, 30);

    let too_few = run(folder, "train c --weights none --out net --epochs 1");
    assert!(too_few.trim_end().ends_with("held out: no samples"), "{too_few}");

    let report = run(
        folder,
        "train a c --weights none --out net --force --epochs 4 --rate 0.01",
    );
    let policy_loss = |line: &str| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap();
    let losses: Vec<f64> = report.lines().map(policy_loss).collect();
    assert!(losses[3] < losses[0], "{report}");
    let weights = folder.join("net");
    assert_eq!(
        answers(
            &["--quiet", "--weights", weights.to_str().unwrap()],
            "START 9\nINFO max_node 99\nBEGIN\n"
        ),
        ["OK", "4,4"]
    );
}

#[test]
fn training_replaces_weights_only_when_asked_to_and_a_shard_never() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "selfplay --weights none --nodes 60 --games 1 --out a");
    run(folder, "train a --epochs 1 --out net");
    for (out, cause) in [
        (["a", "--force"], "is not weights"),
        (["net", "--seed=2"], "give --force"),
    ] {
        let before = std::fs::read(folder.join(out[0])).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_fivefold-train"));
        let output = piped(command.current_dir(folder).args(["train", "a", "--out"]).args(out), "");
        assert!(text(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(std::fs::read(folder.join(out[0])).unwrap(), before);
    }
}

#[test]
fn a_tuning_goes_on_from_its_state_and_prints_lines_to_paste() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |pairs: u32| format!("tune razor_base=500 --rule renju --nodes 100 --state state --pairs {pairs}");
    run(folder.path(), &tune(2));
    let report = run(folder.path(), &tune(3));
    assert!(
        report.contains("After 3 pairs") && report.contains("    razor_base: ") && report.contains("[Renju: "),
        "{report}"
    );
    let mut other = Command::new(env!("CARGO_BIN_EXE_fivefold-train"));
    let output = piped(other.current_dir(folder.path()).args(["tune", "--state", "state"]), "");
    assert!(
        text(&output.stderr).contains("was begun with [razor_base=500], renju, 100 nodes"),
        "{output:?}"
    );
}

#[test]
fn a_tuning_of_version_1_goes_on_under_todays_names() {
    let folder = tempfile::tempdir().unwrap();
    let state = r#"{"version":1,"settings":"[surprise_base], renju, 100 nodes, rate 0, built-in weights, seed 1",
        "begun":7,"spsa":{"axes":[{"name":"surprise_base","start":360,"range":[100,900],"step":60,"value":411.0,
        "lead":3.0}],"rate":0.0,"trials":7,"squares":9.0}}"#;
    std::fs::write(folder.path().join("state"), state).unwrap();
    let report = run(
        folder.path(),
        "tune policy_cost_base --rule renju --nodes 100 --rate 0 --state state --pairs 8",
    );
    assert!(
        report.contains("After 8 pairs") && report.contains("policy_cost_base=411"),
        "{report}"
    );
}

#[test]
fn the_loop_goes_on_from_its_journal_and_learns_from_other_machines() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, runs) = (folder.path(), folder.path().join("runs"));
    let rounds =
        |count: u32| format!("run runs --games 3 --nodes 60 --match-games 2 --match-nodes 60 --rounds {count}");
    let first = run(folder, &rounds(1));

    run(folder, "selfplay --nodes 60 --games 2 --out runs/other.games");
    std::fs::write(runs.join("damaged.games"), "something else").unwrap();
    let second = run(folder, &rounds(2));
    assert_eq!(second.lines().next(), first.lines().last());

    let journal: serde_json::Value =
        serde_json::from_slice(&std::fs::read(runs.join("journal.json")).unwrap()).unwrap();
    let [one, two] = &journal["rounds"].as_array().unwrap()[..] else {
        panic!("{journal}")
    };
    assert_eq!([&one["window"], &two["window"]], [3, 8]);
    assert_eq!(
        [&two["gate"][0]["league"], &two["gate"][1]["league"]],
        ["freestyle 20", "renju 15"]
    );
    assert!(two["cpu_seconds"].as_f64() > one["cpu_seconds"].as_f64());
    assert_eq!(
        runs.join("best.weights").exists(),
        one["promoted"] == true || two["promoted"] == true
    );
}

#[test]
fn a_folder_serves_one_loop_at_a_time() {
    let folder = tempfile::tempdir().unwrap();
    let lock = std::fs::File::create(folder.path().join("run.lock")).unwrap();
    lock.lock().unwrap();
    let output = piped(
        Command::new(env!("CARGO_BIN_EXE_fivefold-train"))
            .arg("run")
            .arg(folder.path()),
        "",
    );
    assert!(text(&output.stderr).contains("another loop is running"), "{output:?}");
}

#[test]
fn a_validation_set_is_continued_and_measures_a_network() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "selfplay --nodes 60 --games 12 --seed 1 --threads 1 --out a");
    for (out, positions) in [("whole", 9), ("parts", 4), ("parts", 9)] {
        run(
            folder,
            &format!("label a --nodes 300 --out {out} --positions {positions}"),
        );
    }
    assert_eq!(
        std::fs::read(folder.join("whole")).unwrap(),
        std::fs::read(folder.join("parts")).unwrap()
    );

    let report = run(folder, "measure --yardstick whole");
    let count = |line: &str| line.split(' ').nth(2).unwrap().parse::<u32>().unwrap();
    assert_eq!(report.lines().map(count).sum::<u32>(), 9, "{report}");
}

#[test]
fn the_gate_passes_only_the_stronger_side_whatever_the_threads() {
    let nets = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/nets"));
    let gate = |arguments: &str| run(nets, &format!("gate --match-nodes 100 {arguments}"));
    let report = gate("fivefold.weights --against none --threads 1");
    assert!(report.contains("\npassed"), "{report}");
    assert_eq!(gate("fivefold.weights --against none --threads 3"), report);
    let report = gate("none");
    assert!(report.contains("\nfailed"), "{report}");
    let report = gate("fivefold.weights --match-games 4");
    assert!(
        report.contains("together: 50.0% of 8 games") && report.contains("\nundecided"),
        "{report}"
    );
}
