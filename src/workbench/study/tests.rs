use std::ops::ControlFlow;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::history::MOST_EDITS;
use super::*;
use crate::records::Shape;
use crate::records::database::{Database, DatabaseValue, Position, Verdict};
use crate::rules::{Symmetry, parse_moves};
use crate::{Answer, Color, Engine, Error, Game, GameTree, Job, Level, Limits, Method, Point, Rule, Size, Solution};

fn study(sgf: &str) -> Study {
    Study::new(GameTree::read(sgf.as_bytes()).unwrap().remove(0)).unwrap()
}

fn line(text: &str) -> Edit {
    Edit::line(text, Size::default()).unwrap()
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn names(points: impl IntoIterator<Item = Point>) -> String {
    let names: Vec<_> = points.into_iter().map(|point| point.to_string()).collect();
    names.join(" ")
}

fn moves(game: &Game) -> String {
    names(game.moves().iter().copied())
}

fn variations(study: &Study) -> String {
    names(study.variations().map(|(point, _)| point))
}

#[test]
fn the_result_follows_the_main_line() {
    let mut study = study("(;RE[W+R];B[hh];W[aa];B[ih];W[ab];B[jh];W[ac];B[kh];W[ad])");
    let edit = |study: &mut Study, edit| {
        study.edit(edit).unwrap();
        study.tree().detail("RE").unwrap_or_default()
    };
    study.walk(Walk::End).unwrap();
    assert_eq!(edit(&mut study, line("c3")), "W+R");
    assert_eq!(edit(&mut study, Edit::Delete), "W+R");
    assert_eq!(edit(&mut study, line("l8")), "B+");
    assert_eq!(edit(&mut study, Edit::Delete), "W+R");
    study.walk(Walk::Back).unwrap();
    assert_eq!(edit(&mut study, line("g8")), "W+R");
    assert_eq!(edit(&mut study, Edit::Promote), "");
    study.undo().unwrap();
    assert_eq!(study.tree().detail("RE").unwrap(), "W+R");
    study.redo().unwrap();
    assert_eq!(edit(&mut study, Edit::Detail("RE".into(), "0".into())), "0");
    assert_eq!(edit(&mut study, line("c3")), "0");
}

fn solved(job: fn(Game, Method, Limits) -> Job<Answer>, game: &Game) -> Answer {
    let job = job(game.clone(), Method::Fours, Limits::default().nodes(1_000_000));
    let mut engine = Engine::new(Level::Max);
    engine.run(&job, |_| ControlFlow::Continue(())).unwrap()
}

fn position(text: &str) -> Position {
    Position::after(Rule::Freestyle, Size::default(), &parse_moves(text).unwrap()).unwrap()
}

#[test]
fn walking_changes_nothing() {
    let mut study = study("(;SZ[15];B[hh](;W[hg];B[aa])(;W[ig]))");
    for (walk, expected) in [
        (Walk::Back, ""),
        (Walk::End, "h8 h9 a15"),
        (Walk::On, "h8 h9 a15"),
        (Walk::Back, "h8 h9"),
        (Walk::Other, "h8 i9"),
        (Walk::Other, "h8 h9"),
        (Walk::Start, ""),
    ] {
        assert_eq!(moves(study.walk(walk).unwrap()), expected);
    }
    study.edit(line("h8i9")).unwrap();
    assert!(!study.has_changes() && !study.can_undo());
}

#[test]
fn a_whole_game_is_pasted_from_the_start() {
    let mut study = study("(;SZ[15];B[hh];W[hg])");
    study.walk(Walk::End).unwrap();
    study.edit(line("h8 i9 -- j10")).unwrap();
    assert_eq!((study.game().mover(), study.tree().nodes().count()), (Color::Black, 6));
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut study = study("(;SZ[15:12]RU[renju])");
    let before = study.tree().to_sgf();
    for (edit, cause) in [
        (line("h8a1i8a3j9a5j10a7j8"), Error::Forbidden(point("j8")).into()),
        (line("h8i9i9"), Error::Occupied(point("i9")).into()),
        (
            Edit::Label(point("a14"), "A".into()),
            Error::OffBoard(point("a14")).into(),
        ),
        (Edit::Delete, StudyError::DeletingTheStart),
        (Edit::Transform(Symmetry::QUARTER_TURN), StudyError::NotSquare),
    ] {
        assert_eq!(study.edit(edit), Err(cause));
    }
    let off_the_board = Edit::SetUp(vec![point("a1"), point("a14")], Some(Color::White));
    assert!(study.edit(off_the_board).is_err());
    let foreign = GameTree::new(None, Size::default()).add_line([Some(point("h8"))]);
    assert!(study.go_to(foreign).is_err());
    assert_eq!(study.tree().to_sgf(), before);
    assert_eq!(study.undo().err(), Some(StudyError::NothingToUndo));
}

#[test]
fn a_set_up_keeps_the_signs_on_its_points() {
    let mut study = study("(;SZ[15]TR[hh])");
    study.edit(Edit::SetUp(vec![point("h8")], Some(Color::White))).unwrap();
    study.edit(Edit::SetUp(vec![point("h8")], Some(Color::Black))).unwrap();
    assert_eq!(study.game().stone(point("h8")), Some(Color::Black));
    assert_eq!(study.node().shapes().count(), 1);
}

fn random_edit(rng: &mut StdRng) -> Edit {
    let point = Point::at(rng.random_range(0..4), rng.random_range(0..3));
    let color = *Color::BOTH.choose(rng).unwrap();
    match rng.random_range(0..17) {
        0 => Edit::SetUp(vec![point], rng.random_bool(0.7).then_some(color)),
        1 => Edit::Mover(color),
        2 => Edit::Comment(point.to_string()),
        3 => Edit::Label(point, color.to_string()),
        4 => Edit::Shape(point, Some(Shape::Circle)),
        5 => Edit::Mark(rng.random()),
        6 => Edit::Detail("PB".into(), point.to_string()),
        7 => Edit::Promote,
        8 => Edit::Delete,
        9 => Edit::Transform(Symmetry::all().nth(rng.random_range(0..8)).unwrap()),
        10 => Edit::Play(vec![None, Some(point)]),
        11 => Edit::Rule(*Rule::ALL.choose(rng).unwrap()),
        _ => Edit::play(point),
    }
}

#[test]
fn random_edits_are_undone_and_redone_exactly() {
    for seed in 0..20 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut study = study("(;SZ[7]RU[renju];B[dd]AR[aa:bc](;W[de]C[One])(;W[ee]DB[119:-29990:12:3]LB[aa:x/W9]))");
        let mut states = vec![(study.revision(), study.tree().to_sgf())];
        for _ in 0..80 {
            let nodes: Vec<_> = study.tree().nodes().collect();
            study.go_to(*nodes.choose(&mut rng).unwrap()).unwrap();
            if rng.random_bool(0.15) && study.undo().is_ok() {
                states.pop();
            } else if study.edit(random_edit(&mut rng)).is_ok() && study.revision() != states[states.len() - 1].0 {
                states.push((study.revision(), study.tree().to_sgf()));
                continue;
            }
            assert_eq!(study.tree().to_sgf(), states[states.len() - 1].1, "seed {seed}");
        }
        for state in states.iter().rev().skip(1) {
            study.undo().unwrap();
            assert_eq!((study.revision(), study.tree().to_sgf()), *state, "seed {seed}");
        }
        assert!(!study.has_changes() && !study.can_undo());
        for state in &states[1..] {
            study.redo().unwrap();
            assert_eq!((study.revision(), study.tree().to_sgf()), *state, "seed {seed}");
        }
    }
}

#[test]
fn undoing_a_deletion_brings_back_the_same_nodes_in_their_place() {
    let mut study = study("(;SZ[15];B[hh](;W[aa])(;W[hg];B[bb])(;W[ig]))");
    let leaf = study.edit(line("h8h9b14")).unwrap();
    study.walk(Walk::Back).unwrap();
    study.edit(Edit::Delete).unwrap();
    study.mark_saved();
    assert!(variations(&study) == "a15 i9" && study.go_to(leaf).is_err());
    assert_eq!(moves(study.undo().unwrap()), "h8 h9");
    assert!(study.has_changes() && study.go_to(leaf).is_ok());
    study.redo().unwrap();
    assert!(!study.has_changes());
}

#[test]
fn only_the_oldest_edits_are_forgotten() {
    let mut study = study("(;SZ[5])");
    for number in 0..=MOST_EDITS {
        study.edit(Edit::Comment(number.to_string())).unwrap();
    }
    while study.undo().is_ok() {}
    assert!(study.node().comment() == "0" && study.has_changes());
}

#[test]
fn a_win_and_the_defences_enter_the_tree_as_one_edit_each() {
    let mut study = study("(;SZ[9]RU[freestyle])");
    let threat = study.edit(line("d5a1e5a9f5")).unwrap();
    let replies = solved(Job::replies, study.game());
    let won = study.edit(line("i1")).unwrap();
    let win = solved(Job::solve, study.game());
    let before = study.tree().to_sgf();

    assert_eq!(
        study.add_answer(threat, &win, Finding::to_string),
        Err(StudyError::OtherPosition)
    );
    study.add_answer(won, &win, Finding::to_string).unwrap();
    assert!(study.node().comment().starts_with("Black wins with"));
    assert!(study.walk(Walk::End).unwrap().outcome().is_some());
    study.add_answer(threat, &replies, Finding::to_string).unwrap();
    study.go_to(threat).unwrap();
    assert_eq!(study.node().comment(), "Every move but c5 g5 loses to threats.");
    assert_eq!(variations(&study), "i1 c5 g5");

    study.undo().unwrap();
    study.undo().unwrap();
    assert_eq!(study.tree().to_sgf(), before);
}

#[test]
fn defences_that_are_not_all_decided_stay_out_of_the_record() {
    let mut study = study("(;SZ[9]RU[freestyle])");
    let threat = study.edit(line("d5a1e5a9f5")).unwrap();
    let Answer::Replies(mut replies) = solved(Job::replies, study.game()) else {
        panic!("another answer")
    };
    replies.iter_mut().find(|reply| reply.0 == point("i1")).unwrap().1 = Solution::Unknown;
    let revision = study.revision();
    let finding = study.add_answer(threat, &Answer::Replies(replies), Finding::to_string);
    let words = "Unfinished. Undecided: i1. Defences: c5 g5. The rest lose.";
    assert_eq!((&*finding.unwrap().to_string(), study.revision()), (words, revision));
}

#[test]
fn turning_renames_the_points_in_comments() {
    let comment = "Black wins with a1. 黑方下b10胜 (a1b2, c3-c5). Not D4, z9, a16, a01, ha1 or https://a.org/a1";
    let mut study = study(&format!("(;SZ[15]C[{comment}])"));
    study.edit(Edit::Transform(Symmetry::MIRROR_X)).unwrap();
    assert_eq!(
        study.node().comment(),
        "Black wins with o1. 黑方下n10胜 (o1n2, m3-m5). Not D4, z9, a16, a01, ha1 or https://a.org/a1"
    );
    study.undo().unwrap();
    assert_eq!(study.node().comment(), comment);
}

#[test]
fn another_rule_is_one_more_edit() {
    let mut study = study("(;SZ[15]RU[freestyle]LB[aa:W9])");
    study.edit(line("h8a1i8a3j9a5j10a7j8a9")).unwrap();
    let before = study.tree().to_sgf();
    study.edit(Edit::Rule(Rule::Renju)).unwrap();
    assert!(study.game().rule() == Rule::Renju && !study.tree().has_verdicts());
    assert!(study.game().moves().len() < 9);
    assert_eq!(study.undo().unwrap().moves().len(), 10);
    assert!(study.tree().to_sgf() == before && study.can_undo());
}

#[test]
fn notices_never_enter_the_record() {
    let mut study = study("(;SZ[9]RU[freestyle])");
    let all =
        |solution: Solution| Answer::Replies(study.game().legal_moves().map(|at| (at, solution.clone())).collect());
    for (answer, expected) in [
        (Answer::Win(Solution::Unknown), Finding::Unknown),
        (Answer::Win(Solution::None), Finding::NoWin(Color::Black)),
        (all(Solution::Unknown), Finding::Unknown),
        (all(Solution::None), Finding::NoThreat { holding: 81, moves: 81 }),
    ] {
        let finding = study.add_answer(GameTree::ROOT, &answer, Finding::to_string).unwrap();
        assert!(finding == expected && finding.is_notice());
    }
    assert!(!study.has_changes() && study.node().comment().is_empty());
}

/// Nothing is stored of the first move.
fn database() -> Database {
    let mut database = Database::new();
    database.set_comment(&position("h8i9"), "Indirect").unwrap();
    database.set_label(&position("h8i9"), point("j8"), "A").unwrap();
    database.set_value(&position("h8i9a2"), DatabaseValue::loss(9));
    database.set_value(&position("h8i9j8"), DatabaseValue::win(10));
    database.set_comment(&position("h8i9j8a1b3"), "Past a gap").unwrap();
    database
}

fn opened(database: &Database) -> DatabaseStudy {
    assert_eq!(DatabaseStudy::boards(database), [(Rule::Freestyle, Size::default())]);
    DatabaseStudy::new(database, Rule::Freestyle, Size::default()).unwrap()
}

#[test]
fn a_database_shows_what_it_knows_in_every_orientation() {
    let database = database();
    let mut study = opened(&database);
    study.walk(&database, Walk::On).unwrap();
    assert_eq!(variations(study.view()), "g7 i7 g9 i9");
    for symmetry in Symmetry::all() {
        let image = |name| symmetry.apply(Size::default(), point(name));
        study.go_to(&database, &[image("h8"), image("i9")]).unwrap();
        let view = study.view();
        assert_eq!(view.node().comment(), "Indirect");
        assert!(view.node().labels().any(|label| label == (image("j8"), "A")));
        let shown: Vec<_> = view.variations().map(|(point, _)| point).collect();
        assert!(shown.len() == 4 && shown[..2].contains(&image("j8")), "{shown:?}");
    }
}

#[test]
fn browsing_a_database_stores_nothing_and_its_edits_are_undone() {
    let mut database = database();
    let before = database.to_csv(None);
    let mut study = opened(&database);
    study.edit(&mut database, line("h8g7o15")).unwrap();
    assert_eq!(
        study.edit(&mut database, Edit::Promote).err(),
        Some(StudyError::NotInADatabase)
    );
    assert_eq!(database.to_csv(None), before);

    study.edit(&mut database, Edit::Comment("Far".into())).unwrap();
    assert_eq!(database.comment(&position("h8i9a1")), "Far");
    study.go_to(&database, &[point("h8")]).unwrap();
    study.edit(&mut database, Edit::Delete).unwrap();
    assert_eq!(variations(study.view()), "");
    assert_eq!(database.value(&position("h8i9")), None);

    study.undo(&mut database).unwrap();
    assert_eq!(moves(study.view().game()), "h8");
    study.undo(&mut database).unwrap();
    assert_eq!(moves(study.view().game()), "h8 g7 o15");
    assert_eq!(database.to_csv(None), before);
    study.redo(&mut database).unwrap();
    assert_eq!(study.view().node().comment(), "Far");
}

#[test]
fn a_database_takes_the_moves_that_lose_and_those_that_hold() {
    let mut database = Database::new();
    let mut study = DatabaseStudy::new(&database, Rule::Freestyle, Size::square(9).unwrap()).unwrap();
    study.edit(&mut database, line("d5a1e5a8f5")).unwrap();
    let game = study.view().game().clone();
    study.add_answer(&mut database, &solved(Job::replies, &game)).unwrap();
    assert!(variations(study.view()).starts_with("c5 g5 "));
    let corner = Position::of(&game).unwrap().with(point("i9")).unwrap();
    assert_eq!(database.value(&corner).unwrap().verdict(), Some(Verdict::Loss));
    study.undo(&mut database).unwrap();
    assert!(database.is_empty());
}
