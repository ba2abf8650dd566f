//! An engine is kept from game to game only where that changes no game.

#![cfg(all(feature = "tools", unix))]

mod common;

use std::fs;
use std::path::Path;

use common::ENGINE;
use common::arena::{level, mock, play_match};
use serde_json::{Value, json};

/// Plays six games. Returns the result, and the moves of each game in the order of the schedule.
fn play(folder: &Path, engines: &[String], options: &str) -> (Value, Vec<String>) {
    let [book, pgn] = ["book", "games.pgn"].map(|name| folder.join(name));
    fs::write(&book, "h8i9\nh8h9\nh8j9\n").unwrap();
    let options = format!(
        "--games=6 --openings={} --pgn={} {options}",
        book.display(),
        pgn.display()
    );
    let (result, _) = play_match(engines, &options);
    let text = fs::read_to_string(&pgn).unwrap();
    fs::remove_file(pgn).unwrap();
    let mut games: Vec<_> = text.split("[Round").skip(1).collect();
    games.sort_unstable();
    let moves = games
        .iter()
        .map(|game| game.split(['{', '}']).nth(1).unwrap().to_owned());
    (result, moves.collect())
}

#[test]
fn games_at_fixed_nodes_are_those_of_new_processes() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let engines = [ENGINE.to_owned(), level("club")];
    let games = |options: &str| {
        play(
            folder.path(),
            &engines,
            &format!("--nodes=300 --draw-after=40 {options}"),
        )
        .1
    };
    let expected = games("--set=restart=always");
    assert_eq!(games(&format!("--log={}", log.display())), expected);
    assert_eq!(games("--concurrency=2"), expected);
    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains("game 6 pbrain-fivefold > yxhashclear\n") && !log.contains("club > RESTART"));
}

#[test]
fn an_engine_is_kept_if_it_can_forget_and_is_restarted_after_a_fault() {
    const RESTART: &str = "RESTART*) x=-2; echo OK;;";
    for (cases, options, starts, forfeits) in [
        (RESTART.to_owned(), "", 1, json!({})),
        (RESTART.to_owned(), " --set=1:restart=always", 6, json!({})),
        (RESTART.to_owned(), " --set=1:info.seed=1", 6, json!({})),
        (format!("{RESTART} yx*) echo UNKNOWN;;"), "", 6, json!({})),
        ("RESTART*) echo UNKNOWN;;".into(), "", 6, json!({})),
        ("RESTART*) exit;;".into(), "", 6, json!({})),
        (String::new(), "", 6, json!({})),
        ("yx*) x=-2; echo ERROR;;".into(), " --set=1:restart=never", 1, json!({})),
        // It ends between its second game and its third.
        (
            "RESTART*) r=$((r + 1)); [ $r = 3 ] && exit; x=-2; echo OK;;".into(),
            "",
            3,
            json!({}),
        ),
        // It fails in its second game.
        ("RESTART*) x=-4; echo OK;;".into(), "", 3, json!({ "foul": 3 })),
        (
            format!("{RESTART} DONE*) [ $d ] && exit; d=1; echo 0,5;;"),
            "",
            3,
            json!({ "crash": 3 }),
        ),
        // Over three games it prints more than it may in one.
        (
            format!("{RESTART} DONE*) head -c 6000000 /dev/zero; echo; echo 0,5;;"),
            "",
            1,
            json!({}),
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let engine = mock(&folder.path().join("engine"), "echo >> starts", &cases);
        let other = mock(
            &folder.path().join("other"),
            "",
            "TURN*|DONE*) x=$((x + 2)); echo $x,2;;",
        );
        let options = format!("--turn-ms=30000 --draw-after=6 --set=2:restart=always{options}");
        let (result, _) = play(folder.path(), &[engine, other], &options);
        assert_eq!(result["engines"][0]["forfeits"], forfeits, "{cases}");
        assert_eq!(fs::read(folder.path().join("starts")).unwrap().len(), starts, "{cases}");
    }
}
