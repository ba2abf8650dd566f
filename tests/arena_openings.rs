//! `fivefold match --opening`, against the real engine and against scripts.

#![cfg(all(feature = "tools", unix))]

mod common;

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use common::arena::{TOOL, level, play_match};
use common::{piped, text};
use fivefold::arena::{EngineConfig, Event, Match, Openings, Played, Settings};
use fivefold::opening::{OpeningRule, RenjuOpening, Zone};
use fivefold::{Point, Rule};
use serde_json::json;

/// An engine that gives these `answers` in turn, whatever it is asked, and then crashes.
fn reciting(answers: &[&str]) -> String {
    let answers: Vec<_> = answers.iter().map(|answer| format!("\"{answer}\"")).collect();
    format!(
        "sh -c 'for answer in {}; do while read word rest; do case $word in START) echo OK;; \
         TURN|DONE*|done*|yxsoosorvstep1*) break;; esac; done; printf \"%b\\n\" \"$answer\"; done'",
        answers.join(" ")
    )
}

fn new_match(engines: [String; 2], rule: OpeningRule) -> Match {
    let engines = engines.map(|command| {
        let mut engine = EngineConfig::new(&command, None).unwrap();
        engine.allowance.nodes = Some(200);
        engine
    });
    let mut settings = Settings::default();
    settings.games = 2;
    settings.draw_after = Some(8);
    settings.openings = Openings::Rule(rule);
    if rule.is_for_renju() {
        settings.rule = Rule::Renju;
    }
    Match::new(engines.into(), settings).unwrap()
}

fn games(engines: [String; 2], rule: OpeningRule) -> Vec<Played> {
    let mut games = Vec::new();
    let result = new_match(engines, rule).run(&AtomicBool::new(false), |event, _| {
        if let Event::Finished(played) = event {
            games.push(played.clone());
        }
    });
    result.unwrap();
    games
}

fn moves(played: &Played) -> String {
    played.game().moves().iter().map(Point::to_string).collect()
}

#[test]
fn the_engine_plays_every_rule_that_can_be_asked() {
    for name in ["swap2", "swap-3", "soosyrv-8", "rif", "pro", "long-pro"] {
        let rule: OpeningRule = name.parse().unwrap();
        let games = games([level("max"), level("five-tuple")], rule);
        assert_eq!(games.len(), 2);
        for played in games {
            let game = played.game();
            assert_eq!(played.to_string(), "Draw after 8 moves", "{name}");
            assert_eq!(RenjuOpening::of(game).is_some(), rule.is_for_renju());
            if name.ends_with("pro") {
                assert_eq!(game.moves()[0], game.size().centre());
                assert!(Zone::Beyond(2).contains(game.size(), game.moves()[2]));
            }
        }
    }
}

#[test]
fn swap_3_seats_the_engines_as_they_chose() {
    for (choice, engines, expected) in [
        (&["SWAP"][..], [1, 0], "a1b2c3"),
        (&["3,3"], [0, 1], "a1b2c3d4"),
        // The third way of swap2 leaves it White, and it is asked for its move.
        (&["3,3 4,4", "5,5"], [0, 1], "a1b2c3f6"),
    ] {
        let played = &games([reciting(&["0,0 1,1 2,2"]), reciting(choice)], OpeningRule::Swap3)[0];
        assert_eq!((played.engines(), moves(played).as_str()), (engines, expected));
    }
}

#[test]
fn soosyrv_follows_both_swaps_and_checks_the_offers() {
    let say = |lines: &[&str]| {
        let lines: Vec<_> = lines.iter().map(|line| format!("MESSAGE SOOSORV {line}")).collect();
        lines.join("\\n")
    };
    for (offers, result, expected) in [
        (&["MOVE5 5 5", "MOVE5 5 6"][..], "White crashed", "h8h9j10i9f7"),
        (&["MOVE5 5 5"], "Black fouled: it offered 1 of 2", "h8h9j10i9"),
        (&["MOVE5 5 5", "MOVE5 5 5"], "Black fouled: f6 is the same", "h8h9j10i9"),
    ] {
        let first = [
            say(&["MOVE1 7 7", "MOVE2 7 8", "MOVE3 9 9"]),
            say(&["MOVE4 8 8 2"]),
            say(&[&["MOVE5 REFRESH"], offers, &["MOVE5 DONE"]].concat()),
        ];
        let second = ["SWAP1 YES", "SWAP2 YES", "MOVE5C 5 6"].map(|line| say(&[line]));
        let engines = [first, second].map(|answers| reciting(&answers.each_ref().map(String::as_str)));
        let stop = AtomicBool::new(false);
        let mut tournament = new_match(engines, OpeningRule::Soosyrv8);
        let _ = tournament.run(&stop, |event, _| {
            if let Event::Finished(played) = event
                && played.number() == 0
            {
                assert!(played.to_string().contains(result), "{played}");
                assert_eq!((played.engines(), moves(played).as_str()), ([0, 1], expected));
                stop.store(true, Relaxed);
            }
        });
        assert!(stop.load(Relaxed));
    }
}

#[test]
fn a_rule_that_cannot_be_asked_is_refused_with_the_reason() {
    // It knows Gomocup's commands only, and so has moved as White before it is asked to open.
    let plain = "sh -c 'x=0; while read word rest; do case $word in START) echo OK;; yx*) echo UNKNOWN;; \
                 TURN|DONE*) x=$((x + 2)); echo $x,0;; esac; done'";
    for (options, reason) in [
        ("--opening=swap", "whether to swap after one stone"),
        ("--opening=taraguchi-10", "whether to swap after one stone"),
        ("--opening=yamaguchi", "before the fourth stone"),
        ("--opening=rif --size=20", "15x15"),
        ("--opening=soosyrv-8", "does not play"),
        ("--opening=pro", "does not play"),
    ] {
        let mut command = Command::new(TOOL);
        command.args(["match", "--nodes=200", "--draw-after=4", &level("five-tuple"), plain]);
        let output = piped(command.args(options.split(' ')), "");
        assert_eq!(output.status.code(), Some(1));
        assert!(text(&output.stderr).contains(reason), "{output:?}");
        assert!(!text(&output.stderr).contains("fouled"), "{output:?}");
    }
}

#[test]
fn a_renju_opening_implies_renju() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let options = format!(
        "--games=2 --opening=soosyrv-8 --nodes=200 --draw-after=6 --log={}",
        log.path().display()
    );
    let (result, _) = play_match(&[level("club"), level("max")], &options);
    assert_eq!(result["pairings"][0]["draws"], json!(2));
    assert!(std::fs::read_to_string(log.path()).unwrap().contains("> INFO rule 4\n"));
}
