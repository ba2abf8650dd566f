use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Drill, DrillError, Progress, Scope, Status};
use crate::book::Book;
use crate::support::random::Random;
use crate::{Color, Error, Game, GameTree, Point, Rule, Size, Symmetry, parse_moves};

const MINUTE: u64 = 60_000;
const DAY: u64 = 24 * 60 * MINUTE;
const NOW: u64 = 20_000 * DAY;

/// h8 i9 j9, and then g7 k8 or i8 i7.
const LIBRARY: &str = "(;RU[renju];B[hh];W[ig]C[Go to j9.](;B[jg]C[Main](;W[gi];B[kh])(;W[ih];B[ii];W[jh]C[Even]))\
    (;B[aa]C[? Too far]))";

fn scope(side: Color) -> Scope {
    Scope {
        side,
        from: None,
        depth: None,
    }
}

fn drill_in(sgf: &str, scope: &Scope, progress: &Progress, now: u64) -> Result<Drill, DrillError> {
    let mut book = Book::default();
    book.add_tree(&GameTree::read(sgf.as_bytes()).unwrap()[0]).unwrap();
    Drill::new(book, scope, progress, now)
}

fn drill(progress: &Progress, now: u64) -> Drill {
    drill_in(LIBRARY, &scope(Color::Black), progress, now).unwrap()
}

fn play(drill: &mut Drill, moves: &str, now: u64) {
    for point in parse_moves(moves).unwrap() {
        if drill.status() == Status::LineDone {
            drill.next_line(now);
        }
        drill.play(point, now).unwrap();
    }
}

fn line(drill: &Drill) -> String {
    drill.game().moves().iter().map(Point::to_string).collect()
}

fn comments(drill: &Drill) -> Vec<&str> {
    drill.comments().iter().map(|comment| &*comment.text).collect()
}

#[test]
fn it_stops_a_player_who_leaves_the_book_and_shows_the_comments_there() {
    let mut drill = drill(&Progress::default(), NOW);
    play(&mut drill, "h8", NOW);
    assert_eq!((line(&drill), comments(&drill)), ("h8i9".into(), vec![]));
    assert_eq!(drill.play(Point::at(7, 7), NOW), Err(Error::Occupied(Point::at(7, 7))));
    play(&mut drill, "a15", NOW);
    assert_eq!(drill.status(), Status::Stopped("a15".parse().ok()));
    assert_eq!(comments(&drill), ["Go to j9.", "? Too far", "Main"]);
    play(&mut drill, "b2j9k8", NOW);
    assert_eq!((drill.status(), line(&drill)), (Status::LineDone, "h8i9j9g7k8".into()));
    play(&mut drill, "i7", NOW);
    assert_eq!((line(&drill), comments(&drill)), ("h8i9j9i8i7j8".into(), vec!["Even"]));
    drill.next_line(NOW);
    assert_eq!((drill.status(), line(&drill)), (Status::Asking, "h8i9".into()));
    play(&mut drill, "j9", NOW);
    drill.next_line(NOW);
    let tally = drill.tally(NOW);
    assert_eq!(
        (drill.status(), tally.right, tally.missed, tally.known),
        (Status::Finished, 4, 1, 4)
    );
}

#[test]
fn mirror_images_and_transpositions_are_right() {
    let mut drill = drill(&Progress::default(), NOW);
    play(&mut drill, "h8i10h11", NOW);
    assert_eq!((line(&drill), drill.tally(NOW).missed), ("h8i9i10g7h11".into(), 0));

    let sgf = "(;B[hh];W[ig](;B[jg];W[gi];B[kh])(;B[ih];W[gi];B[jg]))";
    let mut drill = drill_in(sgf, &scope(Color::Black), &Progress::default(), NOW).unwrap();
    play(&mut drill, "h8j9i8", NOW);
    assert_eq!((drill.status(), drill.tally(NOW).missed), (Status::LineDone, 0));
}

#[test]
fn a_missed_move_comes_back_sooner_and_a_known_one_ever_later() {
    let mut first = drill(&Progress::default(), NOW);
    play(&mut first, "h8c3j9k8", NOW);
    first.next_line(NOW + MINUTE);
    assert_eq!(line(&first), "h8i9");
    play(&mut first, "j9i7", NOW + MINUTE);
    let mut progress = Progress::from_json(&first.take_changes().to_json()).unwrap();
    assert_eq!(drill(&progress, NOW + DAY / 2).status(), Status::Finished);
    let next_day = drill(&progress, NOW + DAY);
    assert_eq!((line(&next_day), next_day.tally(NOW + DAY).due), ("h8i9".into(), 1));

    let key = "renju 15x15 //black h8";
    let mut intervals = Vec::new();
    for _ in 0..4 {
        let memory = progress.cards[key];
        intervals.push((memory.due - memory.updated).div_ceil(DAY));
        let mut later = drill(&progress, memory.due);
        play(&mut later, "h8", memory.due);
        progress.merge(&later.take_changes());
    }
    assert!(
        intervals[0] == 3 && intervals.is_sorted_by(|a, b| 2 * a < *b),
        "{intervals:?}"
    );
}

#[test]
fn practice_changes_the_schedule_only_by_a_miss() {
    let mut drill = drill(&Progress::default(), NOW);
    play(&mut drill, "h8j9k8i7", NOW);
    drill.take_changes();
    drill.practise(NOW + MINUTE);
    play(&mut drill, "h8j9c3k8i7", NOW + MINUTE);
    let changes = drill.take_changes().cards;
    assert_eq!(changes.keys().collect::<Vec<_>>(), ["renju 15x15 f7h8/g7i9/black e8"]);
}

#[test]
fn a_move_that_the_book_has_replaced_is_new() {
    let mut first = drill(&Progress::default(), NOW);
    play(&mut first, "h8j9k8i7", NOW);
    let changed = LIBRARY.replace("B[kh]", "B[kg]");
    let drill = drill_in(&changed, &scope(Color::Black), &first.take_changes(), NOW).unwrap();
    assert_eq!((line(&drill), drill.tally(NOW).new), ("h8i9j9g7".into(), 1));
}

#[test]
fn the_scope_sets_the_side_the_start_and_the_depth() {
    let new = |sgf, side, from: Option<&str>, depth| {
        let from =
            from.map(|moves| Game::from_moves(Rule::Renju, Size::default(), &parse_moves(moves).unwrap()).unwrap());
        let drill = drill_in(sgf, &Scope { side, from, depth }, &Progress::default(), NOW)?;
        Ok((line(&drill), drill.tally(NOW).new))
    };
    assert_eq!(new(LIBRARY, Color::White, None, None), Ok(("h8".into(), 3)));
    assert_eq!(new(LIBRARY, Color::Black, None, Some(3)), Ok((String::new(), 2)));
    assert_eq!(
        new(LIBRARY, Color::Black, Some("h8g9f9"), None),
        Ok(("h8g9f9i7".into(), 2))
    );
    assert_eq!(
        new(LIBRARY, Color::Black, Some("h8h9"), None),
        Err(DrillError::NoSuchPosition)
    );
    assert_eq!(
        new("(;B[hh])", Color::White, None, None),
        Err(DrillError::Nothing(Color::White))
    );
    let set_up = "(;RU[caro]SZ[20:9]AB[aa][ab]AW[cc];W[dd];B[ee];W[ff])";
    assert_eq!(new(set_up, Color::White, None, None), Ok((String::new(), 2)));
}

#[test]
fn any_book_is_learnt_to_its_end_whatever_is_answered() {
    let mut rng = Random::seed_from_u64(5);
    let size = Size::square(5).unwrap();
    let near: Vec<_> = size
        .points()
        .filter(|point| point.x() % 4 != 0 && point.y() % 4 != 0)
        .collect();
    for side in Color::BOTH.into_iter().cycle().take(20) {
        let mut tree = GameTree::new(Some(Rule::Freestyle), size);
        for _ in 0..30 {
            let symmetry = Symmetry::all().nth(rng.random_range(0..8)).unwrap();
            let moves = near.sample(&mut rng, 6).map(|&point| Some(symmetry.apply(size, point)));
            tree.extend(GameTree::ROOT, Color::Black, moves);
        }
        let mut drill = drill_in(&tree.to_sgf(), &scope(side), &Progress::default(), NOW).unwrap();
        let count = drill.tally(NOW).new;
        for _ in 0..30 * count {
            let game: &Game = drill.game();
            let vacant: Vec<_> = near.iter().filter(|&&point| game.is_vacant(point)).collect();
            let guess = *vacant.choose(&mut rng).unwrap();
            match drill.status() {
                Status::Asking => drill.play(*guess, NOW).unwrap(),
                Status::Stopped(_) => drill
                    .play(drill.answers().choose(&mut rng).unwrap().point, NOW)
                    .unwrap(),
                Status::LineDone => drill.next_line(NOW),
                Status::Finished => break,
            }
            assert!(drill.status() != Status::Asking || drill.game().mover() == side);
        }
        assert_eq!((drill.tally(NOW).new, drill.take_changes().cards.len()), (0, count));
    }
}

#[test]
fn progress_of_another_kind_is_refused_and_wild_numbers_do_no_harm() {
    let later = r#"{"format":"fivefold-drill","version":2,"cards":[]}"#;
    assert_eq!(Progress::from_json(later), Err(DrillError::LaterVersion(2)));
    for text in [
        "(;B[hh])",
        r#"{"format":"x","version":1,"cards":{}}"#,
        &later.replace('2', "1"),
    ] {
        assert!(
            matches!(Progress::from_json(text), Err(DrillError::Damaged(_))),
            "{text}"
        );
    }
    for (updated, stability) in [(0, 1e300), (u64::MAX, -1.0)] {
        let memory = format!(r#""updated":{updated},"due":0,"stability":{stability:e},"difficulty":99,"missed":false"#);
        let text =
            format!(r#"{{"format":"fivefold-drill","version":1,"cards":{{"renju 15x15 //black h8":{{{memory}}}}}}}"#);
        let mut drill = drill(&Progress::from_json(&text).unwrap(), NOW);
        play(&mut drill, "h8", NOW);
        let progress = Progress::from_json(&drill.take_changes().to_json()).unwrap();
        assert!(
            progress
                .cards
                .values()
                .all(|memory| (NOW..NOW + 365 * DAY).contains(&memory.due))
        );
    }
}
