//! `fivefold play`, through a pipe and through a pseudo-terminal.

#![cfg(feature = "tools")]

mod common;

use std::process::Command;

use common::{Dialogue, piped, text};

const TOOL: &str = env!("CARGO_BIN_EXE_fivefold");
const BLACK_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";
const WHITE_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 o15 a5";
/// Fills a 5 x 5 board.
const DRAW: &str = "a1 c1 b1 d1 e1 a2 c2 b2 d2 e2 a3 c3 b3 d3 e3 a4 c4 b4 d4 e4 a5 c5 b5 d5 e5";

/// What the plain game prints, for a line of input for each word.
fn plain(options: &str, words: &str) -> String {
    let output = piped(
        Command::new(TOOL).arg("play").args(options.split(' ')),
        words.replace(' ', "\n"),
    );
    assert!(output.status.success(), "{output:?}");
    text(&output.stdout)
}

#[test]
fn the_last_line_is_the_result() {
    for (options, words, ending) in [
        ("--white=human", BLACK_WINS, "Black wins\n"),
        (
            "--white=human",
            &format!("{WHITE_WINS} b2"),
            "The game is over\nWhite wins\n",
        ),
        ("--white=human --size=5", DRAW, "Draw\n"),
        ("--white=human", "7,7 RESIGN", "White resigns\nBlack wins\n"),
        ("--white=human", &format!("{BLACK_WINS} undo o15 a5"), "White wins\n"),
        ("--white=human", &format!("a1 restart {BLACK_WINS}"), "Black wins\n"),
        ("--white=human", "h8 quit h9", "White to move\nGame unfinished\n"),
        ("--black=club --white=five-tuple --size=5", "", "Draw\n"),
    ] {
        let output = plain(options, words);
        assert!(output.ends_with(ending), "{output}");
    }
}

#[test]
fn bad_input_gets_the_reason_and_another_try() {
    let output = plain(
        "--white=human --rule=renju",
        "undo f8 f8 p1 hello a1 g8 c1 h6 e1 h7 g1 h8 help",
    );
    for expected in [
        "no move to take back",
        "f8 is occupied",
        "p1 is off the board",
        "'hello' is not a point",
        "h8 is forbidden to Black: a double three (f8 g8 h8 and h6 h7 h8)",
        " ! ",
        "Renju: ",
    ] {
        assert!(output.contains(expected), "{expected}: {output}");
    }
}

#[test]
fn undo_against_the_engine_takes_back_both_moves_and_a_saved_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.sgf").display().to_string();
    let output = plain(
        &format!("--rule=caro --size=10 --think-ms=10 --save={path}"),
        "e5 undo a1 hint",
    );
    assert!(output.contains("Hint: "), "{output}");
    let output = plain(&format!("--load={path}"), "");
    assert!(
        output.starts_with("caro, 10x10.") && output.contains("\n 1 X "),
        "{output}"
    );
    assert_eq!(
        [output.matches(" X ").count(), output.matches("(O)").count()],
        [1, 2],
        "{output}"
    );
}

#[test]
fn no_saved_game_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, third, foreign, both] = ["game.sgf", "game-2.sgf", "game-3.sgf", "foreign.psq", "both.sgf"]
        .map(|name| folder.path().join(name).display().to_string());
    plain(&format!("--white=human --save={first}"), "a1 restart b2 restart d4");
    plain(&format!("--white=human --load={second} --save={second}"), "c3");
    std::fs::write(&foreign, "Piskvorky 15x15, 11:11, 0\n8,8,0\nprecious").unwrap();
    std::fs::write(
        &both,
        [&first, &third].map(|path| std::fs::read(path).unwrap()).concat(),
    )
    .unwrap();
    let resume = |path| vec!["--load", path, "--save", path];
    for arguments in [vec!["--save", &first], resume(&foreign)] {
        assert!(text(&piped(Command::new(TOOL).arg("play").args(arguments), "").stderr).contains("another name"));
    }
    plain(&format!("--white=human --load={both} --save={both}"), "e5");
    for (path, kept) in [
        (first, "B[ao]"),
        (second, "W[cm]"),
        (third, "B[dl]"),
        (foreign, "precious"),
        (both.clone(), "W[ek]"),
        (both, "B[dl]"),
    ] {
        assert!(std::fs::read_to_string(path).unwrap().contains(kept));
    }
}

#[test]
fn it_loads_moves_set_ups_and_any_move_of_any_game() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("two.sgf"), "(;B[aa])(;B[ao];W[bo];B[co])").unwrap();
    for (load, row, mover) in [
        ("a1b1c1", " 1 X  O (X)", "White"),
        ("a1 b1", " 1 X (O) . ", "Black"),
        ("a1b1/c1/white", " 1 X  X  O ", "White"),
        ("two.sgf --number 2 --move 2", " 1 X (O) . ", "Black"),
    ] {
        let output = text(&common::fivefold(folder.path(), &format!("play --white human --load {load}"), "").stdout);
        assert!(
            output.contains(row) && output.contains(&format!("{mover} to move")),
            "{output}"
        );
    }
}

#[test]
fn a_resigned_game_stays_over_until_somebody_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.sgf");
    for (options, words, is_kept) in [
        ("--white=club", "a1 hint", true),
        ("--white=club", "continue", false),
        ("--white=human", "h8", true),
        ("--white=human", "a1", false),
    ] {
        std::fs::write(&path, "(;RE[W+R];B[hh])").unwrap();
        let output = plain(&format!("{options} --load={0} --save={0}", path.display()), words);
        assert_eq!(output.contains("The result is set aside"), !is_kept, "{output}");
        assert_eq!(std::fs::read_to_string(&path).unwrap().contains("RE[W+R]"), is_kept);
    }
}

#[test]
fn another_programs_save_is_kept_and_the_game_moves_to_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    let mut command = Command::new(TOOL);
    command
        .current_dir(folder.path())
        .args(["play", "--white=human", "--save=a.sgf"]);
    let mut game = Dialogue::start(&mut command);
    while game.receive().unwrap() != "Black to move" {}
    std::fs::write(folder.path().join("a.sgf"), "(;C[precious])").unwrap();
    game.send("h8");
    while !game.receive().unwrap().contains("Saving to a-2.sgf") {}
    assert_eq!(read("a.sgf"), "(;C[precious])");
    assert!(read("a-2.sgf").contains("B[hh]"));
}

#[test]
fn a_format_without_the_rule_says_so_and_still_saves_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let play = |options: &str, input| {
        let arguments = format!("play --white human --rule standard --save a.lib{options}");
        text(&common::fivefold(folder.path(), &arguments, input).stdout)
    };
    assert!(play("", "h8").contains("Saving leaves out the rule."));
    assert!(play(" --load a.lib", "h9").contains("White plays h9"));
}

#[test]
fn a_failed_save_is_told_and_fails_the_command() {
    let folder = tempfile::tempdir().unwrap();
    let inner = folder.path().join("inner");
    std::fs::create_dir(&inner).unwrap();
    let mut command = Command::new(TOOL);
    command
        .args(["play", "--white=human", "--save"])
        .arg(inner.join("a.sgf"));
    let mut game = Dialogue::start(&mut command);
    while game.receive().unwrap() != "Black to move" {}
    std::fs::remove_dir_all(&inner).unwrap();
    game.send("h8");
    while !game.receive().unwrap().contains("a.sgf") {}
    game.send("quit");
    assert!(!game.child.wait().unwrap().success());
}

#[test]
fn saying_nothing_loses_on_time() {
    let game = Dialogue::start(Command::new(TOOL).args(["play", "--turn-ms=50"]));
    let mut lines = std::iter::from_fn(|| game.receive()).skip_while(|line| line != "Black has run out of time");
    assert_eq!(lines.nth(1).unwrap(), "White wins");
}

#[test]
fn why_explains_the_last_move_and_the_hint() {
    let output = plain("--white=human --think-ms=10", "why h8 g8 i8 a1 j8 a3 k8 why hint why");
    for expected in [
        "There is no move to explain yet",
        "Black's k8 makes a four, and threatens five at l8.",
        "Hint: l8\nl8 blocks Black's four, h8 to k8.",
        "The hint l8 blocks",
    ] {
        assert!(output.contains(expected), "{expected}: {output}");
    }
}

#[test]
fn a_move_that_loses_at_once_is_played_only_after_a_yes() {
    let warning = "c3 loses at once: Black has an open three, h8 to j8, and would make an open four.\nPlay c3 anyway?";
    for (options, words, is_warned, is_played) in [
        ("", "c3", false, true),
        (" --warn", "c3 n", true, false),
        ("", "warn c3 y", true, true),
        (" --warn", "warn c3", false, true),
    ] {
        let output = plain(&format!("--white=human --load=h8a1i8a3j8{options}"), words);
        let found = (output.contains(warning), output.contains("White plays c3"));
        assert_eq!(found, (is_warned, is_played), "{output}");
    }
}

#[test]
fn a_review_after_the_game_shows_the_mistakes_of_the_person() {
    let output = plain("--level=3 --load=h8c3i8c4a15c5o15c6", "review resign review");
    assert!(output.contains("A review comes after the game"), "{output}");
    assert!(output.contains("White had an open three, c3 to c5, and o15 does not stop it."));
    assert!(
        !output.contains(", White c") && output.ends_with("White wins\n"),
        "{output}"
    );
}

#[test]
fn a_level_is_the_opponent_of_the_one_person() {
    assert!(plain("--level=7", "").contains("Black (X): human. White (O): level 7."));
    assert!(plain("--level=club --white=human", "").contains("Black (X): club. White (O): human."));
    let output = piped(Command::new(TOOL).args(["play", "--level=7", "--black=club"]), "");
    assert!(text(&output.stderr).contains("--level is the opponent of one person"));
}

#[test]
fn results_choose_the_next_level_and_two_programs_add_to_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.json");
    let options = format!("--results={}", path.display());
    assert!(plain(&options, "").contains("White (O): level 1.") && !path.exists());

    let win = r#"{"level": "4", "result": "win", "color": "black", "rule": "freestyle", "size": "15x15"}"#;
    std::fs::write(&path, format!(r#"{{"version": 1, "games": [{win}]}}"#)).unwrap();
    let mut first = Dialogue::start(Command::new(TOOL).args(["play", &options]));
    assert!(first.receive().unwrap().contains("White (O): level 5."));
    // A game counts once, and not at all from a position that was given.
    assert!(plain(&options, "h8 resign continue resign").contains("Against level 5 you have won 0 of 1."));
    plain(&format!("{options} --load=h8i9"), "resign");
    first.send("resign");
    while !(first.receive().unwrap()).contains("you have won 0 of 2. Next comes level 4.") {}
    first.send("restart");
    while first.receive().unwrap() != "New game, against level 4" {}
}

#[cfg(unix)]
#[test]
fn results_are_in_the_data_folder_and_a_file_that_cannot_be_read_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fivefold/results.json");
    let resign = || {
        let mut command = Command::new(TOOL);
        command.arg("play").env_remove(common::RESULTS);
        text(&piped(command.env("XDG_DATA_HOME", folder.path()), "resign").stdout)
    };
    resign();
    assert!(std::fs::read_to_string(&path).unwrap().contains("\"loss\""));
    for (contents, cause) in [(r#"{"version": 2}"#, "version 2"), ("{", "line 1")] {
        std::fs::write(&path, contents).unwrap();
        let output = resign();
        assert!(
            output.contains("No results are kept") && output.contains(cause),
            "{output}"
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap(), contents);
    }
}

#[cfg(unix)]
mod full_screen {
    use std::io::Read;
    use std::time::Instant;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::common::terminal::Terminal;
    use super::*;

    const UNDO: &str = "\x1bOR";

    fn start(options: &str) -> Terminal {
        Terminal::run("play", options)
    }

    #[test]
    fn each_side_wins_with_an_undo_and_a_second_game() {
        let mut terminal = start("--white=human");
        terminal.press(&format!("{BLACK_WINS} "), "Black wins");
        terminal.press("", "=●==●==●==●==●=");
        terminal.press(UNDO, "White, may Black take that move back?");
        terminal.press("y", "Moves: 8");
        terminal.press("l8 ", "Play again?");
        terminal.press(&format!("y{WHITE_WINS} "), "White wins");
        terminal.leave("n");
    }

    #[test]
    fn a_warning_and_a_review_are_on_the_screen() {
        let mut terminal = start("--white=human --warn --load=h8h9i8i9j8");
        terminal.press("a1 ", "Play a1 anyway?");
        terminal.press("yk8 a2 c3 a3 l8 ", "F8 review");
        terminal.press("review ", "Mistake 1 of");
        terminal.press(" ", "Mistake 2 of");
        terminal.leave("n");
    }

    #[test]
    fn a_full_board_is_a_draw() {
        let mut terminal = start("--white=human --size=5");
        terminal.press(&format!("{DRAW} "), "Draw");
        terminal.leave("n");
    }

    #[test]
    fn mouse_arrows_bad_input_help_and_resigning() {
        let mut terminal = start("--white=human");
        terminal.press("\x1b[C\x1b[A ", "Black plays i9");
        terminal.press("\x1b[<0;5;18M", "White plays a1");
        terminal.press("a1 ", "a1 is occupied");
        terminal.press("xyz ", "'xyz' is not a point");
        terminal.press("?", "Freestyle: five or more");
        terminal.press("xresign ", "Resign this game?");
        terminal.press("nrestart ", "Throw this game away");
        terminal.press("nresign y", "White wins");
        terminal.leave("n");
    }

    #[test]
    fn it_answers_while_the_engine_thinks() {
        let mut terminal = start("--white=max --size=20 --think-ms=600000");
        terminal.press("a1 ", "White is thinking");
        terminal.press(UNDO, "Taken back");
        terminal.leave("\x03");
    }

    #[test]
    fn ctrl_c_keeps_an_unsaved_game() {
        let folder = tempfile::tempdir().unwrap();
        for (options, name) in [
            ("--white=human", "unfinished.sgf"),
            ("--white=human --plain", "unfinished-2.sgf"),
        ] {
            let mut terminal = Terminal::spawn_in(folder.path(), "play", options);
            terminal.press("", "Black to move");
            terminal.press("h8 i9 ", "White plays i9");
            terminal.press("\x03", &format!("--load {name}"));
            let saved = std::fs::read_to_string(folder.path().join(name)).unwrap();
            assert!(saved.contains(";B[hh]") && saved.contains(";W[ig]"), "{saved}");
        }
    }

    #[test]
    fn running_out_of_time_loses() {
        let mut terminal = start("--match-ms=1500");
        terminal.press("", "Black has run out of time");
        terminal.leave("n");
    }

    #[test]
    fn it_ends_when_its_terminal_is_closed() {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::from_argv(vec![TOOL.into(), "play".into()]);
        command.env("TERM", "xterm");
        command.env(common::RESULTS, "");
        let mut child = pair.slave.spawn_command(command).unwrap();
        pair.master
            .try_clone_reader()
            .unwrap()
            .read_exact(&mut [0; 500])
            .unwrap();
        drop(pair);
        let deadline = Instant::now() + common::PATIENCE;
        while child.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
    }

    #[test]
    fn a_small_window_says_so() {
        let mut terminal = start("--size=25");
        terminal.press("", "too small");
        terminal.leave("q");
    }
}
