use std::ops::ControlFlow;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::engine::{Engine, Level};
use crate::records::GameTree;
use crate::rules::Color::{Black, White};
use crate::rules::opening::{Action, OpeningRule, Phase};
use crate::rules::{Color, FoulKind, Outcome, Rule, Size, parse_moves};
use crate::support::random::Random;

const START: Duration = Duration::ZERO;
const SECOND: Duration = Duration::from_secs(1);
const CLUB: Player = Player::Engine(Level::Club);

fn renju() -> Setup {
    Setup::new(Rule::Renju, Size::default())
}

fn under(rule: OpeningRule) -> Setup {
    Setup {
        opening: Some(rule),
        players: [Player::Human, CLUB],
        ..renju()
    }
}

/// Does each word at the start, and returns the last one's events.
fn say(play: &mut Play, words: &str) -> Vec<Event> {
    let mut events = Vec::new();
    for word in words.split_whitespace() {
        events = play.apply(word.parse().unwrap(), START).unwrap();
    }
    events
}

fn after(setup: Setup, words: &str) -> Play {
    let mut play = Play::new(setup, START).unwrap();
    say(&mut play, words);
    play
}

fn read(sgf: &str) -> GameTree {
    GameTree::read(sgf.as_bytes()).unwrap().remove(0)
}

fn load(sgf: &str) -> Play {
    Play::resume(read(sgf), Setup::default(), START).unwrap()
}

#[test]
fn a_five_ends_the_game() {
    let mut play = after(renju(), "h8 a1 i8 a2 j8 a3 k8 a4");
    let end = Event::Ended(Outcome::Win(Black), Termination::Five);
    assert_eq!(say(&mut play, "l8"), [Event::Played(Black, "l8".parse().unwrap()), end]);
    assert_eq!((play.turn(), play.legal_actions()), (None, vec![]));
    assert!(matches!(play.resign(White, START), Err(PlayError::GameOver)));
    assert!(matches!(play.reopen(START), Err(PlayError::NothingToReopen)));
    assert_eq!(play.to_tree().detail("RE").unwrap(), "B+");
}

#[test]
fn a_refusal_gives_the_reason_and_does_not_restart_the_clock() {
    let mut play = after(renju(), "f8 a1 g8 c1 h6 e1 h7 g1");
    let error = play.apply("h8".parse().unwrap(), SECOND).unwrap_err();
    assert!(matches!(error, PlayError::Forbidden(_, foul) if foul.kind() == FoulKind::DoubleThree));
    assert!(matches!(play.apply(Action::Swap, SECOND), Err(PlayError::NotInOpening)));
    assert_eq!(play.time_used(Black, 2 * SECOND), 2 * SECOND);
}

#[test]
fn clocks_run_after_the_opening_and_gain_their_increment() {
    let setup = Setup {
        game_limit: Some(10 * SECOND),
        increment: SECOND,
        ..under(OpeningRule::Swap)
    };
    let mut play = after(setup, "h8");
    assert_eq!(play.tick(99 * SECOND), None);
    play.apply(Action::Stay, 100 * SECOND).unwrap();
    play.apply("h9".parse().unwrap(), 104 * SECOND).unwrap();
    let left = |play: &Play, now| [Black, White].map(|color| play.time_left(color, now).game.unwrap().as_secs());
    assert_eq!(left(&play, 106 * SECOND), [8, 7]);
    assert_eq!(left(&play, START), [10, 7]);

    let late = play.apply("a1".parse().unwrap(), 114 * SECOND).unwrap();
    assert_eq!(late, [Event::Ended(Outcome::Win(White), Termination::Time)]);
    assert_eq!(
        (play.game().moves().len(), play.time_used(Black, 999 * SECOND)),
        (2, 10 * SECOND)
    );
    assert_eq!(play.to_tree().detail("RE").unwrap(), "W+T");
}

#[test]
fn each_move_has_its_own_limit() {
    let mut play = after(
        Setup {
            turn_limit: Some(3 * SECOND),
            ..renju()
        },
        "",
    );
    play.apply("h8".parse().unwrap(), 2 * SECOND).unwrap();
    assert_eq!(play.tick(4 * SECOND), None);
    let end = play.resign(Black, 5 * SECOND).unwrap();
    assert_eq!(end, Event::Ended(Outcome::Win(Black), Termination::Time));
}

#[test]
fn a_person_must_consent_to_an_undo() {
    let mut play = after(renju(), "h8 h9");
    assert_eq!(play.request_undo(Black, START).unwrap(), Event::UndoRequested(Black));
    assert_eq!(play.answer_undo(false, START).unwrap(), Event::UndoRefused(Black));
    play.request_undo(White, START).unwrap();
    say(&mut play, "h7");
    assert!(matches!(play.answer_undo(true, START), Err(PlayError::NotRequested)));
    play.request_undo(White, START).unwrap();
    assert_eq!(
        play.answer_undo(true, START).unwrap(),
        Event::TakenBack(parse_moves("h7 h9").unwrap())
    );
}

#[test]
fn an_engine_consents_at_once_and_an_undone_swap_gives_the_colours_back() {
    let mut play = after(under(OpeningRule::Swap3), "h8 a1 o1 swap b2 c3");
    assert_eq!([Black, White].map(|color| play.player(color)), [CLUB, Player::Human]);
    assert_eq!(
        play.request_undo(White, START).unwrap(),
        Event::TakenBack(parse_moves("c3 b2").unwrap())
    );
    assert_eq!(
        play.request_undo(White, START).unwrap(),
        Event::TakenBack(parse_moves("o1").unwrap())
    );
    assert_eq!([Black, White].map(|color| play.player(color)), [Player::Human, CLUB]);
    assert!(matches!(play.request_undo(White, START), Err(PlayError::NothingToUndo)));
}

#[test]
fn undo_goes_back_through_any_opening_to_each_turn_of_the_person() {
    let mut rng = Random::seed_from_u64(3);
    let seats = [[Player::Human, CLUB], [CLUB, Player::Human], [Player::Human; 2]];
    for &rule in OpeningRule::ALL {
        for players in seats {
            let mut play = after(Setup { players, ..under(rule) }, "");
            let mut turns = Vec::new();
            while play.game().moves().len() < 8 {
                if play.job(START).is_none() {
                    turns.push(play.clone());
                }
                let action = *play.legal_actions().choose(&mut rng).unwrap();
                play.apply(action, START).unwrap();
            }
            let setup = Setup {
                players: Color::BOTH.map(|color| play.player(color)),
                ..under(rule)
            };
            let mut play = Play::resume(read(&play.to_tree().to_sgf()), setup, START).unwrap();
            for earlier in turns.iter().rev() {
                if let Event::UndoRequested(_) = play.request_undo(play.undoer(), START).unwrap() {
                    play.answer_undo(true, START).unwrap();
                }
                assert_eq!(play.to_tree().to_sgf(), earlier.to_tree().to_sgf());
                assert_eq!(
                    (play.turn(), play.player(Black)),
                    (earlier.turn(), earlier.player(Black))
                );
            }
            assert!(!play.can_undo(play.undoer()));
        }
    }
}

#[test]
fn the_opening_of_a_record_with_notes_stands() {
    let record = |note: &str| load(&format!("(;OPENING[swap]ON[h8 stay];B[hh]{note})"));
    assert!(record("").can_undo(White));
    assert!(!record("C[good]").can_undo(White));
}

#[test]
fn any_offer_can_be_withdrawn_until_the_last_is_made() {
    let [first, second] = ["g7", "i9"].map(|name| name.parse().unwrap());
    let mut play = after(under(OpeningRule::Soosyrv8), "h8 h9 j10 stay g8 3 stay g7 i9");
    assert_eq!(play.withdraw(first, START).unwrap(), Event::TakenBack(vec![first]));
    assert_eq!(play.opening().unwrap().offers(), [second]);
    assert!(play.withdraw(first, START).is_err());
    say(&mut play, "a1 a2");
    assert!(play.withdraw(second, START).is_err());
}

#[test]
fn a_resumed_game_has_its_clocks_as_they_were() {
    let setup = Setup {
        game_limit: Some(60 * SECOND),
        ..renju()
    };
    let resume = |play: &Play| Play::resume(read(&play.to_tree().to_sgf()), setup, START).unwrap();
    let left = |play: &Play| [Black, White].map(|color| play.time_left(color, START).game.unwrap().as_secs());
    let first = after(setup, "h8");
    let mut play = resume(&first);
    play.restore_time_on_move(first.time_on_move(40 * SECOND));
    assert_eq!(left(&play), [60, 20]);
    say(&mut play, "h9");

    let mut play = resume(&play);
    assert_eq!(left(&play), [60, 20]);
    play.request_undo(White, START).unwrap();
    play.answer_undo(true, START).unwrap();
    play.apply("h9".parse().unwrap(), 5 * SECOND).unwrap();
    assert_eq!(left(&resume(&play)), [60, 55]);

    play.tick(99 * SECOND);
    assert_eq!(left(&resume(&play)), [0, 55]);
}

#[test]
fn engines_finish_every_opening_through_jobs() {
    let mut engine = Engine::new(Level::Max).seed(1);
    for &rule in OpeningRule::ALL {
        let setup = Setup {
            players: [CLUB; 2],
            think_time: None,
            think_nodes: Some(200),
            ..under(rule)
        };
        let mut play = after(setup, "");
        while play.game().moves().len() < 7 {
            let answer = engine
                .run(&play.job(START).unwrap(), |_| ControlFlow::Continue(()))
                .unwrap();
            play.accept(&answer, START).unwrap();
        }
        assert!(play.opening().is_none());
    }
    let play = after(renju(), "");
    assert!(play.job(START).is_none() && play.hint(START).is_some());
}

#[test]
fn an_answer_is_done_whole_or_not_at_all() {
    let mut play = after(under(OpeningRule::Swap2), "");
    let twice = vec!["h8".parse().unwrap(); 2];
    assert!(play.accept(&twice, START).is_err());
    assert_eq!(play.game().moves(), []);
}

#[test]
fn a_game_resumes_from_any_moment_of_any_opening() {
    let mut rng = Random::seed_from_u64(2);
    for &rule in OpeningRule::ALL.iter().cycle().take(30) {
        let mut play = after(under(rule), "");
        while play.opening().is_some() {
            let sgf = play.to_tree().to_sgf();
            let setup = Setup {
                opening: None,
                ..under(rule)
            };
            let mut resumed = Play::resume(read(&sgf), setup, START).unwrap();
            assert_eq!(
                (resumed.opening(), resumed.setup()),
                (play.opening(), play.setup()),
                "{sgf}"
            );
            let action = *play.legal_actions().choose(&mut rng).unwrap();
            assert_eq!(
                resumed.apply(action, START).unwrap(),
                play.apply(action, START).unwrap()
            );
            assert_eq!(resumed.player(Black), play.player(Black));
            assert_eq!(resumed.to_tree().to_sgf(), play.to_tree().to_sgf());
        }
        assert_eq!(
            load(&play.to_tree().to_sgf()).opening_stones(),
            play.game().moves().len()
        );
    }
}

#[test]
fn a_record_that_names_no_opening_rule_goes_on_if_only_one_fits() {
    let record = |actions: &str| format!("(;RU[Renju]ON[h8 h9 h7 swap h6 {actions}];B[hh];W[hg];B[hi];W[hj])");
    assert_eq!(load(&record("3")).turn(), Some((Black, Phase::Choose(None))));

    let record = "(;RU[Renju]ON[h8 h9];B[hh];W[hg])";
    assert!(load(record).opening().is_none());
    let told = Play::resume(read(record), under(OpeningRule::Rif), START).unwrap();
    assert_eq!(told.opening().unwrap().actions().len(), 2);
}

#[test]
fn bare_moves_must_fit_the_opening_rule_that_is_asked_for() {
    let resume = |sgf| Play::resume(read(sgf), under(OpeningRule::Rif), START);
    assert_eq!(
        resume("(;B[hh];W[hg];B[hi])").unwrap().turn(),
        Some((White, Phase::Choose(None)))
    );
    for sgf in [
        "(;B[aa])",
        "(;B[hh];W[hg];B[hi];W[hj])",
        "(;OPENING[swap2])",
        "(;AB[hh])",
    ] {
        assert!(matches!(resume(sgf), Err(PlayError::OtherOpening(_))), "{sgf}");
    }
}

#[test]
fn a_recorded_result_stays_until_it_is_set_aside() {
    for (text, outcome, termination) in [
        ("B+Resign", Outcome::Win(Black), Termination::Resignation),
        ("W+T", Outcome::Win(White), Termination::Time),
        ("W+F", Outcome::Win(White), Termination::Recorded),
        ("0", Outcome::Draw, Termination::Recorded),
    ] {
        let mut play = load(&format!("(;RE[{text}];B[hh])"));
        assert_eq!(play.result(), Some((outcome, termination)));
        assert_eq!(play.to_tree().detail("RE").unwrap(), text);
        play.reopen(START).unwrap();
        assert_eq!((play.result(), play.to_tree().detail("RE")), (None, None));
    }
}

#[test]
fn playing_on_keeps_the_names_notes_and_old_moves_of_a_record() {
    let tree = read("(;PB[Anna]RE[B+R];B[hh]C[good];W[aa]C[odd];B[bb])");
    let first = tree.main_line().nth(1).unwrap();
    let mut play = Play::resume_at(tree, first, Setup::default(), START).unwrap();
    say(&mut play, "a15");
    assert_eq!(play.to_tree().detail("RE").unwrap(), "B+R");
    play.request_undo(White, START).unwrap();
    play.answer_undo(true, START).unwrap();
    say(&mut play, "h9");

    let tree = play.to_tree();
    assert_eq!((tree.detail("PB").unwrap(), tree.detail("RE")), ("Anna".into(), None));
    assert_eq!(tree.replay_main_line().unwrap().game, *play.game());
    let comments: Vec<_> = tree.nodes().map(|id| tree.node(id).comment()).collect();
    assert_eq!(comments, ["", "good", "", "odd", "The recorded result was B+R."]);
}
