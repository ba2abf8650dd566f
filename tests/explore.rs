//! `fivefold explore`, and the same games in `study`.

#![cfg(feature = "tools")]

mod common;

use std::fs;

use common::{fivefold, text};
use serde_json::{Value, json};
use tempfile::TempDir;

const GAMES: &str = "\
(;PB[Anna]PW[Bo]RE[B+]DT[2019]RU[renju];B[hh];W[hg];B[hj];W[ig]C[The main line](;B[gg])(;B[jg]))
(;PB[Bo]PW[Cy\x1b[2J]RE[W+]DT[2021]RU[renju];B[jh];W[gh];B[hh];W[gg])
(;PB[Bad];B[hh];W[hh];B[aa])";

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("games/more")).unwrap();
    for (name, contents) in [
        ("games/a.sgf", GAMES),
        ("games/more/b.txt", "h8h9h6g8\n"),
        ("games/more/large.sgf", "(;SZ[20]RE[0];B[hm];W[hl];B[ho];W[tt])"),
        ("games/broken.psq", "Piskvorky"),
        ("games/photo.jpg", "?"),
    ] {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    folder
}

fn explore(folder: &TempDir, options: &str) -> Value {
    let output = fivefold(
        folder.path(),
        &format!("explore games games/a.sgf --json {options}"),
        "",
    );
    serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
}

#[test]
fn a_position_is_counted_in_any_orientation_and_bad_files_are_named() {
    let folder = folder();
    let answer = explore(&folder, "--at h8h9h6");
    let moves = json!([
        { "move": "i9", "games": 2, "black": 1, "draws": 0, "white": 1 },
        { "move": "g8", "games": 1, "black": 0, "draws": 0, "white": 0 },
    ]);
    assert_eq!((&answer["games"], &answer["moves"]), (&json!(3), &moves));
    assert_eq!(answer["list"][1]["black"], "Anna");
    assert!(answer["notes"][0].as_str().unwrap().contains("--size 20x20"));
    assert_eq!(explore(&folder, "--at h8h9h6 --size 20 --rule freestyle")["draws"], 1);
    assert_eq!(explore(&folder, "--at games/a.sgf --move 3 --year 2020-")["games"], 1);
    assert_eq!(explore(&folder, "--at h8h6/h9/white --rule renju")["games"], 3);

    let output = fivefold(folder.path(), "explore games --at h8h9h6", "");
    let warnings = text(&output.stderr);
    assert!(output.status.success() && !output.stdout.contains(&0x1b));
    assert!(warnings.contains("broken.psq") && warnings.contains("game 3") && !warnings.contains("photo"));
}

#[test]
fn each_line_of_stdin_is_a_query() {
    let output = fivefold(folder().path(), "explore games/a.sgf --at -", "h8\nh8h8\na1\n");
    let lines = "1 1 0 0; h9 1 1 0 0\nerror: line 2: move 2: h8 is occupied\n0 0 0 0\n";
    assert_eq!((text(&output.stdout).as_str(), output.status.code()), (lines, Some(1)));
}

#[test]
fn the_games_that_fit_are_saved_whole_and_over_nothing() {
    let folder = folder();
    let answer = explore(&folder, "--comment MAIN --save found.sgf");
    assert_eq!(answer["list"][0]["comment"], "The main line");
    let saved = fs::read_to_string(folder.path().join("found.sgf")).unwrap();
    assert!(saved.contains("C[The main line]") && saved.contains("(;B[jg])") && !saved.contains("Cy"));
    let again = fivefold(folder.path(), "explore games --save found.sgf", "");
    assert!(text(&again.stderr).contains("found.sgf exists"));
}

#[cfg(unix)]
#[test]
fn study_shows_the_table_and_opens_a_game_from_it() {
    let folder = folder();
    let mut terminal = common::terminal::Terminal::spawn_in(folder.path(), "study", "h8h9h6 --games games --player bo");
    terminal.press("", "i9        2   50%   0%   50%");
    terminal.press("/", "Anna - Bo, 1-0, 5 moves, 2019");
    terminal.press("\x1b[B ", "Game 1 of 3");
    terminal.press("", "Move 3: White to move");
    terminal.press("on ", "The main line");
    terminal.leave("quit\r");
}

#[test]
fn a_copy_counts_once_and_lines_that_are_missing_are_named() {
    let folder = folder();
    let games = explore(&folder, "--list 1")["games"].clone();
    fs::write(folder.path().join("games/copy.sgf"), GAMES).unwrap();
    let answer = explore(&folder, "--list 1");
    assert_eq!(answer["games"], games);
    assert!(
        answer["notes"][0]
            .as_str()
            .unwrap()
            .contains("2 games that an earlier file has")
    );

    // After h8 come h9 with h8 again, i9, and the promise of more.
    fs::write(folder.path().join("cut.lib"), b"\x78\x00\x68\x80\x78\x40\x69\xc0").unwrap();
    let output = fivefold(folder.path(), "explore cut.lib", "");
    assert_eq!(
        text(&output.stderr),
        "warning: skipped some lines: cut.lib: the library is cut short; \
         what begins with h8h9h8 cannot be played, as h8 is occupied\n"
    );
    assert!(text(&output.stdout).starts_with("1 of 1 game"));
}

#[test]
fn a_player_has_a_score_with_each_colour_and_habits_that_a_database_dislikes() {
    use fivefold::database::{DatabaseValue, Position, Source};
    use fivefold::files::DatabaseFile;
    use fivefold::records::ReadOptions;
    use fivefold::{Rule, Size, parse_moves};

    let folder = folder();
    let games = "\
        (;PB[Di]PW[Bo]RE[B+]DT[2018]RU[renju];B[hh];W[hg];B[hj];W[gg];B[aa])
        (;PB[Ed]PW[Bo]RE[0]DT[2017]RU[renju];B[hh];W[hg];B[hj];W[ii])";
    fs::write(folder.path().join("games/c.sgf"), games).unwrap();
    let mut file = DatabaseFile::open(&folder.path().join("a.db"), &ReadOptions::default()).unwrap();
    for (moves, value) in [
        ("h8h9h6i9", DatabaseValue::loss(9)),
        ("h8h9h6h7", DatabaseValue::win(8)),
    ] {
        let position = Position::after(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap();
        file.edit()
            .unwrap()
            .store_if_better(&position, value.with_source(Source::Search));
    }
    file.save().unwrap();

    let player = &explore(&folder, "--player bo --database a.db")["player"];
    assert_eq!(
        (&player["black"]["games"], &player["black"]["lost"]),
        (&json!(1), &json!(1))
    );
    let zuisei =
        json!({ "code": "D11", "name": "Zuisei", "games": 3, "won": 0, "drawn": 1, "lost": 2, "score": 0.5 / 3.0 });
    assert_eq!(player["white"]["openings"], json!([zuisei]));
    let page = text(&fivefold(folder.path(), "explore games --player bo --database a.db", "").stdout);
    assert!(page.contains("2 of 3  White  i9  loss  h7   win  h8h9h6\n"), "{page}");
    assert_eq!(
        explore(&folder, "--player di --database a.db")["player"]["bad_habits"],
        json!([])
    );
    assert!(
        !fivefold(folder.path(), "explore games --player bo --database b.db", "")
            .status
            .success()
    );
}
