use std::time::Duration;

use super::*;
use crate::rules::parse_moves;
use crate::{Color, Engine, Game, GameTree, Level, Limits, Pv, Report, Rule, Score, Size};

fn game(moves: &str) -> Game {
    Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn report(line: &str, score: Score) -> Report {
    Report {
        depth: 1,
        seldepth: 1,
        nodes: 1,
        elapsed: Duration::ZERO,
        lines: vec![Pv::new(score, parse_moves(line).unwrap())],
        refuted: Vec::new(),
        losses: Vec::new(),
    }
}

/// Answers each job with o15 and the next of the movers' `scores`, which are in the order of play.
fn answered(mut review: Review, scores: &[Score]) -> Review {
    for &score in scores.iter().rev() {
        assert!(review.next_job(&Limits::default()).is_some());
        review.accept(report("o15o14", score));
    }
    review
}

fn mistakes(review: &Review) -> Vec<usize> {
    let mistakes = review.moves().iter().filter(|one| one.is_mistake());
    mistakes.map(|one| one.number).collect()
}

#[test]
fn a_move_is_a_mistake_by_what_it_costs_its_own_player() {
    let scores = [0, 50, 300, -300].map(Score::estimate);
    let review = answered(Review::new(&game("h8i9j8")), &scores);
    assert_eq!((mistakes(&review), review.jobs_left()), (vec![2], 0));
    assert_eq!(
        review.moves()[1].to_string(),
        "Move 2, White i9: from 56% to 18%; o15 was better."
    );
    let chances = review.moves().iter().map(ReviewedMove::black_chance);
    let percents: Vec<_> = chances.map(|chance| (100.0 * chance) as u8).collect();
    assert_eq!(percents, [43, 81, 81]);
}

#[test]
fn a_win_is_missed_at_first_and_thrown_away_later() {
    let (even, win, loss) = (Score::DRAW, Score::win_in(5), Score::loss_in(6));
    let missed = answered(Review::new(&game("h8i9j8")), &[even, even, win, even]);
    assert_eq!(missed.moves()[2].lost_win, Some(LostWin::Missed));
    let thrown = answered(Review::new(&game("h8i9j8")), &[win, loss, win, even]);
    assert_eq!(
        thrown.moves()[2].to_string(),
        "Move 3, Black j8: from 100% to 50%; o15 was better. It throws away a forced win: o15 o14."
    );
    assert_eq!(thrown.forced_from(), None);
}

#[test]
fn a_move_that_proves_more_than_the_search_is_the_best() {
    let review = answered(Review::new(&game("h8")), &[Score::DRAW, Score::loss_in(4)]);
    let only = &review.moves()[0];
    assert_eq!((only.best, only.best_score), (only.played, Score::win_in(5)));
    assert!(only.better_line.is_empty() && !only.is_notable());
}

#[test]
fn the_engine_finds_where_the_forced_win_began() {
    let mut review = Review::new(&game("c2d3a1d4b2e3d2a15e2f2a2"));
    assert_eq!(review.jobs_left(), 11);
    let limits = Limits::default().nodes(1_000);
    review.finish(&mut Engine::new(Level::Max), &limits).unwrap();
    let start = review.forced_from().unwrap();
    assert_eq!((start.number, start.color), (9, Color::Black));
    assert!(mistakes(&review).contains(&8));
}

#[test]
fn an_unfinished_review_has_the_last_moves_and_does_not_guess_where_a_win_began() {
    let scores = [Score::loss_in(2), Score::win_in(1)];
    let review = answered(Review::new(&game("h8a1i8a3j8a5k8a7l8")), &scores);
    let numbers: Vec<_> = review.moves().iter().map(|one| one.number).collect();
    assert_eq!((numbers, review.jobs_left()), (vec![8, 9], 7));
    assert_eq!(review.forced_from(), None);
}

#[test]
fn a_game_without_moves_needs_no_job() {
    let mut review = Review::new(&game(""));
    review.accept(report("h8", Score::DRAW));
    assert!(review.next_job(&Limits::default()).is_none() && review.moves().is_empty());
}

#[test]
fn nobody_is_blamed_for_the_stones_of_an_opening_rule() {
    for (details, blamed) in [
        ("RU[renju]", &[1, 2, 3, 4, 5, 6][..]),
        ("RU[renju]ON[D4]", &[1, 2, 3, 4, 5, 6]),
        // The sixth move is on the offer that was turned down.
        ("RU[renju]ON[h8 i9 i7 stay g7 2 stay g8 a1 a1]", &[6]),
        ("RU[standard]ON[h8 i9 i7 swap]", &[4, 5, 6]),
        ("RU[standard]ON[h8 i9 i7 add g7 a1 stay]", &[6]),
        ("RU[Taraguchi-10]", &[6]),
        ("RU[renju]ALT[g9]", &[6]),
    ] {
        let sgf = format!("(;SZ[15]{details};B[hh];W[ig];B[ii];W[gi];B[ao];W[gh])");
        let tree = GameTree::read(sgf.as_bytes()).unwrap().remove(0);
        let game = tree.position_at(tree.main_line().last().unwrap()).unwrap();
        let review = answered(Review::of_record(&tree, &game), &[Score::estimate(300); 7]);
        assert_eq!(mistakes(&review), blamed, "{details}");
    }
}

#[test]
fn annotating_twice_adds_one_comment_and_one_variation() {
    let mut tree = GameTree::read(b"(;SZ[15];B[hh];W[ig]C[Mine])").unwrap().remove(0);
    let path: Vec<_> = tree.main_line().collect();
    let review = answered(Review::new(&game("h8i9")), &[0, 0, 300].map(Score::estimate));
    for _ in 0..2 {
        review.annotate(&mut tree, &path, |one| format!("{}?", one.played));
    }
    assert_eq!((tree.node(path[2]).comment(), tree.nodes().count()), ("Mine\ni9?", 5));
}

#[test]
fn a_second_try_is_judged_against_the_best_move_of_the_first_search() {
    let reviewed = |played: &str, score, best: &str, best_score, lost_win| super::ReviewedMove {
        number: 9,
        color: crate::Color::Black,
        played: played.parse().unwrap(),
        score,
        best: best.parse().unwrap(),
        best_score,
        better_line: Vec::new(),
        lost_win,
        is_in_opening: false,
    };
    let (even, win) = (crate::Score::DRAW, crate::Score::win_in(7));
    let first = reviewed("a1", even, "h8", win, Some(super::LostWin::Missed));
    // The second search has not seen the win.
    let second_try = |played| reviewed(played, even, "b2", even, None).instead_of(&first);
    assert_eq!(second_try("a1"), first);
    assert!(second_try("b2").is_mistake() && second_try("b2").lost_win.is_some());
    assert!(!second_try("h8").is_notable());
}
