use std::ops::ControlFlow;
use std::time::Duration;

use super::*;
use crate::rules::parse_moves;
use crate::rules::testing::diagram;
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

/// Answers with o15 and the movers' `scores`, which are in the order of play. Checking o15 confirms its score.
fn answered(mut review: Review, scores: &[Score]) -> Review {
    let o15 = "o15".parse().unwrap();
    for &score in scores.iter().rev() {
        assert!(review.next_job(&Limits::default()).is_some());
        review.accept(report("o15o14", score));
        if (review.next_job(&Limits::default())).is_some_and(|job| !job.game().is_vacant(o15)) {
            review.accept(report("o14", -score));
        }
    }
    review
}

fn reviewed(game: &Game) -> Review {
    let mut review = Review::new(game);
    review
        .finish(&mut Engine::new(Level::Max), &Limits::default().nodes(1_000))
        .unwrap();
    review
}

fn last_words(game: &Game) -> String {
    let mut review = Review::new(game).from_move(game.moves().len());
    review
        .finish(&mut Engine::new(Level::Max), &Limits::default().nodes(2_000))
        .unwrap();
    assert_eq!(review.moves().len(), 1);
    review.moves()[0].reason_in_words().unwrap_or_default()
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
        "Move 2, White i9: a blunder. i9 loses ground: White's chance falls from 56% to 18%. \
         Black's best answer is j8. Better was o15."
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
        "Move 3, Black j8: a blunder. Black had a forced win, and j8 lets it go. Black could have won with o15 o14."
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
    let (even, win) = (Score::DRAW, Score::win_in(7));
    let first = answered(Review::new(&game("a1")), &[win, even]).moves()[0].clone();
    // The second search has not seen the win.
    let second_try = |played| answered(Review::new(&game(played)), &[even, even]).moves()[0].clone();
    assert_eq!(second_try("a1").instead_of(&first), first);
    let wrong = second_try("b2").instead_of(&first);
    assert!(wrong.is_mistake() && wrong.lost_win.is_some());
    let mut right = Review::new(&game("o15"));
    right.accept(report("h8", even));
    right.accept(report("h8", even));
    assert!(!right.moves()[0].clone().instead_of(&first).is_mistake());
}

#[test]
fn plain_mistakes_count_whatever_the_chances() {
    let review = reviewed(&game("h8h9i8i9j8a1k8a2c3a3c4a5g8"));
    let words = |number: usize| review.moves()[number - 1].reason_in_words().unwrap();
    assert_eq!(words(6), "Black had an open three, h8 to j8, and a1 does not stop it.");
    for (number, played) in [(9, "c3"), (11, "c4")] {
        let expected = format!("Black had a four, h8 to k8, and could have made five at g8. {played} misses it.");
        assert_eq!(words(number), expected);
    }
    // Nothing blocks an open four.
    assert!(!review.moves()[7].is_mistake());
}

#[test]
fn the_words_name_the_cause_and_a_loss() {
    for (moves, words) in [
        (
            "h8g8i8a1j8a3k8a5",
            "Black had a four, h8 to k8, and a5 does not block it.",
        ),
        (
            "h8a1i8a2j8a3k8a4c3",
            "Black had a four, h8 to k8, and could have made five at g8. c3 loses instead.",
        ),
        (
            "h8c3i8c4j8c5o15",
            "White had an open three, c3 to c5, and o15 does not stop it. That turns a win into a loss.",
        ),
        (
            "h8a1i8a3j8a5c3",
            "Black had a forced win by an open four at g8, and c3 ",
        ),
    ] {
        let said = last_words(&game(moves));
        assert!(said.starts_with(words), "{said}");
    }
}

#[test]
fn a_combination_is_named_with_its_stones() {
    let four_three = ". . . . . . . .
                      . . . . . . . .
                      X O O O * . . .
                      . . . . O . . .
                      . . . . O . . .";
    let double_three = ". . . . . . . .
                        . . . . . . . .
                        . . O O * . . .
                        . . . . O . . .
                        . . . . O . . .";
    let trap = ". . . . O . . .
                . . . . O . . .
                . . . . O . . .
                . . . . * . . .
                X X X X . X . .";
    for (picture, kind, stones) in [
        (four_three, TacticKind::FourThree, 5),
        (double_three, TacticKind::DoubleThree, 4),
        (trap, TacticKind::Trap, 3),
    ] {
        let (mut game, marked) = diagram(Rule::Renju, Color::Black, picture);
        game.play("o15".parse().unwrap()).unwrap();
        let mut review = Review::new(&game);
        let mut engine = Engine::new(Level::Max);
        let job = review.next_job(&Limits::default().nodes(1_000)).unwrap();
        review.accept(engine.run(&job, |_| ControlFlow::Continue(())).unwrap());
        review.accept(report("n15", Score::DRAW));
        review.accept(report("m15", Score::DRAW));
        let mistake = review.moves()[0].mistake.clone().unwrap();
        let cause = mistake.cause.unwrap();
        assert_eq!((mistake.reason, mistake.loses), (Reason::AllowedWin, true));
        assert_eq!(
            (cause.kind, cause.point, mistake.stones.len()),
            (kind, marked[0], stones)
        );
    }
}

#[test]
fn the_move_that_the_search_chooses_costs_nothing_unless_another_is_better() {
    let mut review = Review::new(&game("h8"));
    review.accept(report("i9", Score::estimate(400)));
    review.accept(report("h8", Score::estimate(100)));
    review.accept(report("a1", Score::estimate(-500)));
    let only = &review.moves()[0];
    assert_eq!(
        (only.best, only.best_score, only.is_mistake()),
        (only.played, only.score, false)
    );
}

#[test]
fn a_better_move_that_loses_too_is_not_advised() {
    let mut review = Review::new(&game("h8"));
    review.accept(report("i9", Score::win_in(21)));
    review.accept(report("a1", Score::DRAW));
    review.accept(report("i9", Score::win_in(21)));
    review.accept(report("b2", Score::DRAW));
    review.accept(report("i9", Score::DRAW));
    assert_eq!(review.moves()[0].best.to_string(), "b2");
}

#[test]
fn a_review_depends_neither_on_the_engine_nor_on_slices() {
    let game = game("h8i9g9i7g7i8i6g8f9");
    let mut engine = Engine::new(Level::Max).threads(2);
    engine.set_hash_size(Some(1 << 18));
    engine.choose(&game, &Limits::default().nodes(3_000)).unwrap();
    let mut review = Review::new(&game);
    while let Some(job) = review.next_job(&Limits::default().nodes(1_000)) {
        let mut sliced = engine.start(job);
        while !sliced.is_done() {
            sliced.advance(Duration::ZERO);
        }
        let report;
        (engine, report) = sliced.finish();
        review.accept(report.unwrap());
    }
    assert_eq!(review.moves(), reviewed(&game).moves());
}

#[test]
fn nobody_is_blamed_for_the_book_stones_of_a_match() {
    for (black, blamed) in [("Ann", &[4, 5][..]), ("homo-1", &[1, 2, 3, 4, 5])] {
        let psq = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n9,9,0\n2,5,40\n3,9,0\n{black}\nBo\n");
        let tree = GameTree::read(psq.as_bytes()).unwrap().remove(0);
        let game = tree.replay_main_line().unwrap().game;
        let review = answered(Review::of_record(&tree, &game), &[Score::estimate(300); 6]);
        assert_eq!(mistakes(&review), blamed);
    }
}

#[test]
fn a_move_is_explained_by_what_it_stops_makes_and_threatens() {
    for (moves, words) in [
        ("h8", "h8 is a quiet move: it makes no threat, and stops none."),
        (
            "h8a1i8a3j8",
            "j8 makes an open three, and threatens an open four at g8.",
        ),
        ("h8g8i8a1j8a3k8", "k8 makes a four, and threatens five at l8."),
        ("h8g8i8a1j8o3k8l8", "l8 blocks Black's four, h8 to k8."),
        (
            "h8a1i8o3j8o9k8",
            "k8 makes an open four, and threatens five at both g8 and l8.",
        ),
        ("h8a1i8", "i8 prepares an open three at j8."),
        (
            "h8a1i8a3j8a5c3",
            "c3 makes no new threat. Black still threatens an open four at g8.",
        ),
        ("h8g8i8a1j8o3k9a15k10", "k10 threatens a four-three at k8."),
    ] {
        assert_eq!(Explanation::of_last_move(&game(moves)).unwrap().to_string(), words);
    }
}

#[test]
fn only_a_loss_that_can_be_avoided_is_a_danger() {
    let danger = |moves, point: &str| Danger::of(&game(moves), point.parse().unwrap()).map(|one| one.to_string());
    assert_eq!(
        danger("h8a1i8a3j8", "c3").unwrap(),
        "c3 loses at once: Black has an open three, h8 to j8, and would make an open four."
    );
    assert_eq!(danger("h8a1i8a3j8", "k8"), None);
    // A four of one's own gains time, and an open four cannot be stopped.
    assert_eq!(danger("o15a1h8a2i8a3j8", "a4"), None);
    assert_eq!(danger("h8a1i8a3j8a5k8", "c3"), None);
}
