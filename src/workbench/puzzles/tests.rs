use std::ops::ControlFlow;

use super::puzzle::after;
use super::*;
use crate::engine::solver::{Method, Solution};
use crate::engine::{Engine, Level, Limits, Request, Weights};
use crate::records::diagram::Rows;
use crate::records::{GameTree, ReadOptions};
use crate::rules::{Color, Game, Outcome, Point, Rule, Size, Symmetry, parse_moves};
use crate::workbench::review::Review;

/// White has two open threes, and i8 is Black's four and three.
const FOUR_THREE: &str = "f8e8g8b13h8c13i6m2i7m3a1m4o15d13";

fn game(moves: &str) -> Game {
    Game::from_moves(Rule::Freestyle, Size::default(), &parse_moves(moves).unwrap()).unwrap()
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn think(attempt: &mut Attempt, engine: &mut Engine, limits: &Limits) {
    while let Some(job) = attempt.next_job(limits) {
        attempt.accept(&engine.run(&job, |_| ControlFlow::Continue(())).unwrap());
    }
}

fn find(game: &Game) -> Vec<Puzzle> {
    Finder::new(Weights::default()).find(game, || ControlFlow::Continue(()))
}

fn read(text: &str) -> Vec<Puzzle> {
    Puzzle::all_in(&GameTree::from_text(text, ReadOptions::default()).unwrap()).unwrap()
}

fn prepared(puzzle: &Puzzle) -> Attempt {
    let mut attempt = Attempt::new(puzzle);
    let limits = Limits::default().nodes(100_000);
    think(&mut attempt, &mut Engine::new(Level::Max), &limits);
    attempt
}

fn play(attempt: &mut Attempt, point: Point) -> Status {
    let (mut engine, limits) = (Engine::new(Level::Max), Limits::default().nodes(1_000_000));
    think(attempt, &mut engine, &limits);
    attempt.play(point).unwrap();
    think(attempt, &mut engine, &limits);
    attempt.status()
}

#[test]
fn a_win_is_found_once_and_marked_if_it_was_missed() {
    let taken = find(&game(&format!("{FOUR_THREE}i8j8i9i10i5")));
    let missed = find(&game(&format!("{FOUR_THREE}e13")));
    for (puzzles, missed_by) in [(&taken, None), (&missed, Some(point("e13")))] {
        let [puzzle] = &puzzles[..] else { panic!("{puzzles:?}") };
        assert_eq!((puzzle.solution()[0], puzzle.length()), (point("i8"), 3));
        assert_eq!((puzzle.missed_by(), puzzle.source()), (missed_by, Some("move 15")));
        assert_eq!(puzzle.to_string(), "Black to win by fours");
        let mut stored = read(&puzzle.to_tree().to_sgf());
        assert!(!stored[0].is_proven() && Finder::new(Weights::default()).complete(&mut stored[0]));
        assert_eq!(stored, *puzzles);
    }
}

#[test]
fn the_puzzles_of_self_play_have_one_first_move_and_can_be_solved() {
    let mut finder = Finder::new(Weights::default());
    let mut puzzles = Vec::new();
    for (seed, rule) in (0..200).zip(Rule::ALL.into_iter().cycle()) {
        let game = finder.self_play(rule, Size::square(11).unwrap(), seed);
        puzzles.extend(finder.find(&game, || ControlFlow::Continue(())));
        if puzzles.len() >= 2 {
            break;
        }
    }
    assert!(puzzles.len() >= 2);
    let engine = Engine::new(Level::Max);
    for puzzle in &puzzles {
        let request = Request::new(puzzle.game(), &Limits::default().nodes(5_000_000));
        let mut moves = engine.solver(&request, Method::Threats).unwrap().first_moves();
        moves.retain(|(_, solution)| *solution != Solution::None);
        assert!(matches!(moves[..], [(first, Solution::Win(_))] if first == puzzle.solution()[0]));
        for line in &puzzle.lines {
            assert_eq!(
                after(puzzle.game(), line).outcome(),
                Some(Outcome::Win(puzzle.game().mover()))
            );
        }
        if puzzle.length() > 7 {
            continue;
        }
        let mut attempt = Attempt::new(puzzle);
        while attempt.status() == Status::ToPlay {
            let next = attempt.winning_line()[0];
            play(&mut attempt, next);
        }
        assert_eq!(attempt.status(), Status::Solved);
    }
}

#[test]
fn a_wrong_move_is_refuted_and_can_be_taken_back() {
    let mut attempt = Attempt::new(&Puzzle::new(&game(FOUR_THREE)));
    assert_eq!(attempt.play(point("i8")), Err(AttemptError::OutOfTurn));
    assert_eq!(play(&mut attempt, point("i9")), Status::Failed);
    assert!(attempt.refutation().unwrap().wins);
    attempt.retry();
    assert_eq!(play(&mut attempt, point("j8")), Status::Failed);
    assert_eq!(attempt.refutation().unwrap().line[0], point("i8"));
    attempt.retry();
    assert!(matches!(attempt.play(point("h8")), Err(AttemptError::Illegal(_))));
    assert_eq!(play(&mut attempt, point("i8")), Status::ToPlay);
    assert_eq!(attempt.game().moves(), parse_moves("i8j8").unwrap());
}

#[test]
fn any_move_that_still_wins_is_accepted_and_the_defence_delays() {
    // The composer's i8 is a four. The two threes after h7 win too, and White can delay them by a four.
    let puzzle = &read("(;AB[fh][gh][hh][fi][gi][hj][hk][ij][ik][aa]AW[eh][ab][ac][ad];B[ih])")[0];
    let mut attempt = prepared(puzzle);
    assert_eq!(attempt.winning_line(), [point("i8")]);
    assert_eq!(play(&mut attempt, point("h7")), Status::ToPlay);
    assert!(attempt.is_proven());

    let mut attempt = Attempt::new(&read("g8h8i6i7a15/a14a13a12/black")[0]);
    assert_eq!(play(&mut attempt, point("i8")), Status::ToPlay);
    assert!([point("a11"), point("a10")].contains(&attempt.game().moves()[1]));
}

#[test]
fn composed_puzzles_are_read_in_their_usual_shapes() {
    let movers = |text| {
        read(text)
            .iter()
            .map(|puzzle| puzzle.game().mover())
            .collect::<Vec<_>>()
    };
    assert_eq!(movers("(;AB[hh][ih]AW[aa])"), [Color::White]);
    assert_eq!(movers("(;AB[hh][ih]AW[aa]PL[B])"), [Color::Black]);
    assert_eq!(movers("(;AB[hh]AW[aa];W[bb])"), [Color::White]);
    assert_eq!(movers("(;(;AB[hh];AW[aa])(;AB[gg]))"), [Color::Black, Color::White]);
    assert_eq!(movers("(;B[hh](;W[aa])(;W[bb];B[cc]))"), [Color::Black, Color::White]);
    assert_eq!(movers("(;RE[B+];B[hh];W[aa])"), []);
    assert_eq!(movers("a1b1a2b2a3b3a4b4a5"), []);

    let forked = "(;GN[No. 1];B[aa];W[ba];B[ab];W[bb];B[ac];W[oo]C[Easy](;B[oa]BM[1])(;B[ad];W[ae];B[aa]))";
    let puzzle = &read(forked)[0];
    assert_eq!((puzzle.game().stones().len(), puzzle.comment()), (6, "Easy"));
    assert_eq!(puzzle.solution(), parse_moves("a12a11").unwrap());
    assert_eq!((puzzle.lines.len(), puzzle.source()), (1, Some("No. 1")));
}

#[test]
fn a_puzzle_that_is_turned_or_shifted_is_a_repeat() {
    let moved = |image: &dyn Fn(Point) -> Point| {
        let moves: Vec<_> = parse_moves("h8i9g7j8").unwrap().into_iter().map(image).collect();
        Puzzle::new(&Game::from_moves(Rule::Freestyle, Size::default(), &moves).unwrap())
    };
    let mut repeats = Repeats::default();
    assert!(repeats.insert(&moved(&|point| point)));
    assert!(!repeats.insert(&moved(&|point| Symmetry::QUARTER_TURN.apply(Size::default(), point))));
    assert!(!repeats.insert(&moved(&|point| Point::at(point.x() + 1, point.y()))));
    assert!(repeats.insert(&Puzzle::new(&game("h8i9g7j9"))));
}

#[test]
fn a_sheet_has_six_to_a_page_and_keeps_text_as_text() {
    let mut puzzle = read("(;GN[<i>]C[</p><script>]AB[fh][gh][hh]AW[aa]PL[B])").remove(0);
    assert!(Finder::new(Weights::default()).complete(&mut puzzle));
    assert_eq!((puzzle.length(), puzzle.grade()), (2, Grade::new(1)));
    let html = Sheet::new(&vec![puzzle; 7], "<b>&", Rows::Bottom).html();
    assert_eq!(html.matches("<section class=\"puzzles\">").count(), 2);
    assert_eq!(
        (
            html.matches("<svg").count(),
            html.matches("Black to win by fours in 2 moves").count()
        ),
        (14, 7)
    );
    assert!(
        ["&lt;i&gt;", "&lt;/p&gt;&lt;script&gt;", "&lt;b&gt;&amp;"]
            .iter()
            .all(|text| html.contains(text))
    );
    assert!(!html.contains("<script") && !html.contains("<i>"));
}

/// Both sides have an open three, so Black wins by e8 or i8 and loses by a quiet move.
const TWO_THREES: &str = "(;RU[freestyle]AB[fh][gh][hh]AW[ck][dk][ek]PL[B]";

#[test]
fn a_stored_line_that_loses_is_never_taught() {
    for lines in [
        ";B[ao];W[fk]",
        "PUZZLE[1 by=threats grade=5];B[ao]TE[1]C[Right]",
        // The first move wins, and the second throws that away.
        ";B[ih];W[fk];B[ao]",
        ";B[ih];W[fk];B[ao];W[gk]",
    ] {
        let mut puzzle = read(&format!("{TWO_THREES}{lines})")).remove(0);
        assert_eq!(Attempt::new(&puzzle).winning_line(), [], "{lines}");
        let attempt = prepared(&puzzle);
        assert!(Finder::new(Weights::default()).complete(&mut puzzle));
        assert!(attempt.is_line_proven() && puzzle.is_proven(), "{lines}");
        for line in puzzle.lines.iter().map(Vec::as_slice).chain([attempt.winning_line()]) {
            assert_eq!(
                after(puzzle.game(), line).outcome(),
                Some(Outcome::Win(Color::Black)),
                "{lines}"
            );
        }
        assert_eq!((puzzle.method(), puzzle.grade()), (Some(Method::Fours), Grade::new(1)));
    }
}

#[test]
fn the_composers_line_that_wins_is_the_solution() {
    let mut puzzle = read(&format!("{TWO_THREES}(;B[ao];W[fk])(;B[eh];W[fk];B[ih])(;B[ih]))")).remove(0);
    let line = parse_moves("e8f5i8").unwrap();
    assert_eq!(prepared(&puzzle).winning_line(), line);
    assert!(Finder::new(Weights::default()).complete(&mut puzzle));
    assert_eq!(puzzle.solution(), line);
    assert_eq!(puzzle.lines[1..], [[point("i8")]]);
}

#[test]
fn a_line_is_unproved_if_nothing_refutes_it_and_gone_if_something_does() {
    let mut finder = Finder::new(Weights::default());
    let mut quiet = read("(;SZ[7]AB[aa]AW[dd];B[gg])").remove(0);
    let attempt = prepared(&quiet);
    assert_eq!(
        (attempt.winning_line(), attempt.is_line_proven()),
        (&[point("g1")][..], false)
    );
    assert!(finder.complete(&mut quiet) && !quiet.is_proven());
    assert!(Sheet::new(&[quiet], "", Rows::Bottom).html().contains("has not proved"));

    let mut lost = read("(;AB[aa][ca][ea]AW[ck][dk][ek]PUZZLE[1 by=fours grade=2];B[oo])").remove(0);
    assert_eq!(prepared(&lost).winning_line(), []);
    assert!(!finder.complete(&mut lost));
    assert_eq!((lost.solution(), lost.method(), lost.grade()), (&[][..], None, None));
}

#[test]
fn the_composers_marks_choose_among_the_lines() {
    for (lines, expected) in [
        ("(;B[eh])(;B[ih]TE[1])", &["i8"][..]),
        (
            "(;B[eh])(;B[ih];W[aa])(;B[ih];W[jh]C[Well done. RIGHT])",
            &["i8j8", "i8a15"],
        ),
        ("(;B[eh]C[Right side first])(;B[ih]C[Right!])", &["i8"]),
        ("(;B[eh])(;B[ih]C[正解图])", &["i8"]),
        ("(;B[eh];W[dh]C[Wrong.])(;B[ih])", &["i8"]),
        (";B[ih];W[jh](;B[aa]BM[1])(;B[eh])", &["i8j8e8"]),
        ("(;B[eh];W[aa]BM[1])(;B[ih];W[jh]TE[1])", &["e8a15", "i8j8"]),
    ] {
        let puzzle = read(&format!("{TWO_THREES}{lines})")).remove(0);
        let expected: Vec<_> = expected.iter().map(|line| parse_moves(line).unwrap()).collect();
        assert_eq!(puzzle.lines, expected, "{lines}");
    }
}

/// White ignores an open three, and Black does not make it an open four.
const OVERSIGHTS: &str = "h8g9a15h9g8h6f8a1o15";

fn missed(moves: &str, color: Color) -> Vec<Puzzle> {
    let tree = GameTree::from_text(moves, ReadOptions::default()).unwrap();
    let missed = Finder::new(Weights::default()).find_missed(&tree, Some(color), || ControlFlow::Continue(()));
    missed.unwrap().puzzles
}

fn sorted(points: impl Iterator<Item = Point>) -> Vec<String> {
    let mut names: Vec<_> = points.map(|point| point.to_string()).collect();
    names.sort();
    names
}

#[test]
fn a_missed_win_has_all_its_solutions_and_is_read_back() {
    let puzzle = missed(OVERSIGHTS, Color::Black).pop().unwrap();
    assert_eq!(puzzle.full_task(), "Black to win by fours in 2 moves");
    assert_eq!(sorted(puzzle.solutions()), ["e8", "i8"]);
    let mut stored = read(&puzzle.to_tree().to_sgf()).remove(0);
    assert!(Finder::new(Weights::default()).complete(&mut stored));
    assert_eq!(stored, puzzle);
}

#[test]
fn a_five_that_is_missed_twice_is_one_puzzle() {
    let puzzle = missed("h8g8i8a15j8a1k8o1c3o15c13", Color::Black).pop().unwrap();
    assert_eq!(puzzle.full_task(), "Black to win in 1 move");
    assert_eq!(puzzle.source(), Some("move 9, and again at 11"));
}

/// Black has an open three, and White can make a four on the first row.
const THREE_TO_STOP: &str = "(;RU[freestyle]AB[fh][gh][hh][ao]AW[gg][hg][bo][co][do]PL[W]";

#[test]
fn a_defence_is_judged_by_what_the_opponent_can_do() {
    let sgf = format!("{THREE_TO_STOP}PUZZLE[2 goal=defend also=e1,z9 missed=yes](;W[aa])(;W[eo])(;W[oa]BM[1]))");
    let mut puzzle = read(&sgf).remove(0);
    let mut attempt = prepared(&puzzle);
    let hint = attempt.winning_line()[0];
    assert_ne!(hint, point("a15"));
    assert_eq!(play(&mut attempt, point("a15")), Status::Failed);
    assert!(attempt.refutation().unwrap().wins);
    attempt.retry();
    assert_eq!(play(&mut attempt, point("e1")), Status::ToPlay);
    assert_eq!(attempt.game().moves(), parse_moves("e1f1").unwrap());
    let defence = attempt.winning_line()[0];
    assert_eq!(play(&mut attempt, defence), Status::Solved);

    assert!(Finder::new(Weights::default()).complete(&mut puzzle));
    assert!(
        puzzle
            .solutions()
            .all(|first| [point("e8"), point("i8")].contains(&first))
    );
    assert_eq!(puzzle.full_task(), "White to defend against a win by fours in 2 moves");
}

#[test]
fn a_reviews_mistakes_become_puzzles_that_are_stored_and_solved() {
    let game = game(OVERSIGHTS);
    let mut review = Review::new(&game);
    review
        .finish(&mut Engine::new(Level::Max), &Limits::default().nodes(5_000))
        .unwrap();
    let puzzle_at = |number: usize| Puzzle::of_mistake(&review.moves()[number - 1]);
    assert_eq!(puzzle_at(1), None);
    for (number, goal) in [(8, Goal::Defend), (9, Goal::Win)] {
        let puzzle = puzzle_at(number).unwrap();
        assert_eq!(
            (puzzle.goal(), puzzle.missed_by()),
            (goal, Some(game.moves()[number - 1]))
        );
        assert_eq!(read(&puzzle.to_tree().to_sgf()).remove(0).trusted(), puzzle);
        let mut attempt = Attempt::new(&puzzle);
        assert_eq!(play(&mut attempt, game.moves()[number - 1]), Status::Failed);
        attempt.retry();
        while attempt.status() == Status::ToPlay {
            let next = attempt.winning_line()[0];
            play(&mut attempt, next);
        }
        assert_eq!(attempt.status(), Status::Solved);
    }
}

#[test]
fn a_puzzle_of_the_first_format_is_read_whole() {
    let root = "AB[fh][gh][hh]AW[aa]PL[B]PUZZLE[1 by=fours grade=3 missed=yes]SO[move 9]";
    let task = "C[Black to win by fours. Grade 3 of 5. Missed in the game.]";
    let puzzle = read(&format!("(;{root}{task}(;B[ih];W[jh];B[eh])(;B[oo]BM[1]))")).remove(0);
    assert_eq!(puzzle.full_task(), "Black to win by fours in 2 moves");
    assert_eq!((puzzle.grade(), puzzle.missed_by()), (Grade::new(3), Some(point("o1"))));
    assert_eq!((puzzle.comment(), puzzle.source()), ("", Some("move 9")));
}

#[test]
fn a_records_punishment_that_does_not_win_is_dropped() {
    let sgf = "(;SZ[7]AB[dd]PL[W]PUZZLE[2 goal=defend by=fours also=a1 missed=yes](;W[cc])(;W[ag])(;W[ee]BM[1];B[aa]))";
    let mut puzzle = read(sgf).remove(0);
    assert_eq!(puzzle.punishment(), [point("a7")]);
    assert!(Finder::new(Weights::default()).complete(&mut puzzle));
    assert_eq!(
        (puzzle.full_task().as_str(), puzzle.punishment()),
        ("White to defend", &[][..])
    );
    assert_eq!((puzzle.solutions().count(), puzzle.is_proven()), (1, false));
}
