use std::collections::HashSet;

use rand::SeedableRng;
use rand::seq::IndexedRandom;

use super::*;
use crate::rules::{Color, Game, Point, Rule, Size, parse_moves};
use crate::support::random::Random;

fn renju() -> Game {
    Game::new(Rule::Renju, Size::default())
}

fn after(rule: OpeningRule, words: &str) -> Opening {
    let mut opening = Opening::start(rule, renju()).unwrap();
    for word in words.split_whitespace() {
        opening.apply(word.parse().unwrap()).unwrap();
    }
    opening
}

#[test]
fn the_board_must_suit_the_rule() {
    let start = |rule, game| Opening::start(rule, game).unwrap_err();
    let small = Size::square(7).unwrap();
    assert_eq!(
        start(OpeningRule::Rif, Game::new(Rule::Renju, small)),
        OpeningError::NeedsRenjuBoard
    );
    assert_eq!(
        start(OpeningRule::LongPro, Game::new(Rule::Renju, small)),
        OpeningError::BoardTooSmall(small)
    );
    assert_eq!(
        start(OpeningRule::Swap, renju().pass().unwrap()),
        OpeningError::NotEmpty
    );
    assert_eq!(OpeningRule::Pro.check(small), Ok(()));
}

#[test]
fn a_refused_action_says_why_and_changes_nothing() {
    let point = |name: &str| name.parse::<Point>().unwrap();
    let cases = [
        ("h8", "h10", OpeningError::OutsideZone(point("h10"), Zone::Within(1))),
        (
            "h8 h9 h7 stay h6",
            "9",
            OpeningError::WrongPhase(Color::White, Phase::Declare(8)),
        ),
        (
            "h8 h9 h7 stay h6 2 stay g8",
            "i7",
            OpeningError::SymmetricOffer(point("i7"), point("g8")),
        ),
        (
            "h8 h9 h7 stay h6 2 stay g8 g9",
            "a1",
            OpeningError::NotOffered(point("a1")),
        ),
        ("h8 h9 h7 stay h6 1 stay g8 g8", "a1", OpeningError::Over),
    ];
    for (words, refused, error) in cases {
        let mut opening = after(OpeningRule::Soosyrv8, words);
        assert_eq!(opening.apply(refused.parse().unwrap()), Err(error));
        assert_eq!(opening, after(OpeningRule::Soosyrv8, words));
    }
}

#[test]
fn third_ways_change_what_follows() {
    let swap2 = after(OpeningRule::Swap2, "a1 b2 c3 add d4 e5");
    assert_eq!(swap2.turn(), Some((Color::Black, Phase::Choose(None))));
    let taraguchi = after(OpeningRule::Taraguchi10, "h8 swap h9 stay h7 stay h6 10");
    assert_eq!(taraguchi.to_string(), "Black to offer fifth move 1 of 10");
    assert_eq!(taraguchi.opener(), Color::White);
}

#[test]
fn random_legal_actions_finish_every_opening() {
    let mut rng = Random::seed_from_u64(1);
    for &rule in OpeningRule::ALL {
        assert_eq!(rule.to_string().parse(), Ok(rule));
        let mut opening = after(rule, "");
        while let Some(&action) = opening.legal_actions().choose(&mut rng) {
            assert_eq!(action.to_string().parse(), Ok(action));
            opening.apply(action).unwrap();
        }
        assert_eq!((opening.turn(), opening.offers()), (None, &[][..]), "{rule}");
    }
}

#[test]
fn every_legal_opening_has_one_of_26_names() {
    let mut names = HashSet::new();
    for second in after(OpeningRule::Rif, "h8").legal_actions() {
        for third in after(OpeningRule::Rif, &format!("h8 {second}")).legal_actions() {
            let opening = after(OpeningRule::Rif, &format!("h8 {second} {third}"));
            names.insert(RenjuOpening::of(opening.game()).unwrap());
        }
    }
    assert_eq!(names.len(), 26);
    let game = Game::from_moves(Rule::Renju, Size::default(), &parse_moves("h8g7g9").unwrap()).unwrap();
    assert_eq!(RenjuOpening::of(&game).unwrap().to_string(), "I7 Hogetsu");
}
