//! Dialogues without a process. Those that need a clock or a pipe are in `protocol/transcripts`.

use std::io::Cursor;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc;

use super::gomocup::{Command, answer};
use super::inbox::Inbox;
use super::interrupts::Interrupts;
use super::serve::serve;
use super::session::{Session, Sink};
use crate::{Engine, Level, Size};

/// The engine's lines for a script whose own lines are separated by slashes.
fn dialogue(script: &str) -> Vec<String> {
    let (sender, lines) = mpsc::channel();
    let sink = Sink::new(move |line| sender.send(line.to_owned()).map_err(std::io::Error::other));
    let input = Cursor::new(format!("INFO max_node 300\n{}", script.replace('/', "\n")));
    serve(
        Session::new(Engine::new(Level::Max), sink),
        &Inbox::listen(input, Interrupts::new(true)),
        None,
    )
    .unwrap();
    lines.into_iter().collect()
}

fn last(script: &str) -> String {
    dialogue(script).pop().unwrap()
}

#[test]
fn the_first_five_is_the_result_whatever_follows() {
    let fours = "START 15/BOARD/0,0,2/0,5,1/1,0,2/1,5,1/2,0,2/2,5,1/3,0,2/3,5,1";
    assert_eq!(last(&format!("{fours}/4,0,2/DONE/RESULT")), "RESULT black");
    assert_eq!(last(&format!("{fours}/9,9,2/DONE/RESULT")), "RESULT white");
    assert_eq!(last(&format!("{fours}/9,9,2/DONE/TAKEBACK 4,5/RESULT")), "RESULT none");
    assert_eq!(
        last("START 15/yxboard/0,0,1/1,0,1/2,0,1/3,0,1/4,0,1/9,9,2/DONE/RESULT"),
        "RESULT black"
    );
}

#[test]
fn a_five_that_was_never_on_the_board_is_no_result() {
    let overline = "START 15/INFO rule 1/yxboard/0,0,1/1,0,1/2,0,1/3,0,1/4,0,1/5,0,1/9,9,2/DONE/RESULT";
    assert_eq!(last(overline), "RESULT none");
}

#[test]
fn a_foul_and_a_full_board_are_results() {
    let twos = "START 15/yxboard/7,5,1/0,0,2/7,6,1/0,2,2/5,7,1/0,4,2/6,7,1/0,6,2/DONE";
    assert_eq!(last(&format!("INFO rule 4/{twos}/TURN 7,7/RESULT")), "RESULT white");
    assert_eq!(last(&format!("INFO rule 0/{twos}/TURN 7,7/RESULT")), "RESULT none");
    let stones: Vec<_> = (0..25)
        .map(|i| format!("{},{},{}", i % 5, i / 5, 1 + (i % 5 / 2 + i / 5) % 2))
        .collect();
    assert_eq!(
        last(&format!("START 5/yxboard/{}/DONE/RESULT", stones.join("/"))),
        "RESULT draw"
    );
}

#[test]
fn a_turn_after_yxboard_is_the_movers_stone_whichever_number_that_side_has() {
    for (mover, other) in [(1, 2), (2, 1)] {
        let three = format!("7,5,{mover}/7,4,{other}/7,6,{mover}/0,0,{other}/7,7,{mover}/0,14,{other}");
        for before in [String::new(), format!("14,14,{other}/")] {
            assert_eq!(last(&format!("START 15/yxboard/{before}{three}/done/turn 7,8")), "7,9");
        }
    }
}

#[test]
fn a_comment_ends_at_its_closing_quote_however_long_it_is() {
    for text in [
        "",
        "End",
        r#"a \"/Begin/done/\\"#,
        &"/End".repeat(5000),
        &"x".repeat(20_000),
    ] {
        for block in ["done", "7,7/8,8/done"] {
            let lines = dialogue(&format!(r#"START 15/yxedittextdatabase "{text}"{block}/RESULT"#));
            assert_eq!(lines, ["OK", "RESULT none"]);
        }
    }
}

#[test]
fn a_path_is_one_line_even_if_it_is_blank() {
    assert_eq!(dialogue("yxlibtodb/END/yxdbmerge//START 15"), ["OK"]);
}

/// Pondering has no limit, so this would never return if it went on.
#[test]
fn after_stop_it_does_not_ponder() {
    let mut session = Session::new(Engine::new(Level::Max), Sink::new(|_| Ok(())));
    let pondering = Command::Info("pondering".into(), "1".into());
    for command in [
        pondering,
        Command::Start(Size::default()),
        Command::Play("a1".parse().unwrap()),
        Command::Stop,
    ] {
        answer(&mut session, command).unwrap();
    }
    session.ponder(&AtomicBool::new(false));
    assert_eq!(answer(&mut session, Command::Result).unwrap().unwrap(), "RESULT none");
}

#[test]
fn show_and_help_are_messages_alone() {
    let lines = dialogue("START 5/PLAY 2,2/SHOW/HELP");
    assert!(lines[2..].iter().all(|line| line.starts_with("MESSAGE ")));
    assert_eq!(lines[2..9].concat().matches('X').count(), 1);
    assert!(lines.iter().any(|line| line.starts_with("MESSAGE RESULT")));
}
