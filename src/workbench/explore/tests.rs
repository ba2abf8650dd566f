use std::collections::{BTreeMap, HashSet};

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;
use crate::records::{GameTree, ReadOptions};
use crate::rules::{Color, Game, Outcome, Point, Rule, Size, Symmetry, parse_moves};
use crate::support::random::Random;

fn collection(sgf: &str) -> Collection {
    let mut collection = Collection::new();
    for (index, tree) in GameTree::read(sgf.as_bytes()).unwrap().iter().enumerate() {
        collection.add(tree, 0, index).unwrap();
    }
    collection
}

fn at(text: &str) -> Query {
    let tree = GameTree::from_text(text, ReadOptions::default()).unwrap();
    Query::new().at(tree.replay_main_line().unwrap().game())
}

fn ids(collection: &Collection, query: &Query) -> Vec<usize> {
    collection.search(query).games.iter().map(|hit| hit.id).collect()
}

/// Games of few stones on few points, so that they often meet.
fn crowded_games(size: Size, rng: &mut Random) -> (Collection, Vec<Game>) {
    let mut collection = Collection::new();
    let mut games = Vec::new();
    for index in 0..300 {
        let mut game = Game::new(Rule::Freestyle, size);
        let is_used = |point: &Point| point.x().is_multiple_of(2) && point.y().is_multiple_of(2) || index % 3 == 0;
        for _ in 0..rng.random_range(0..9) {
            game.play(game.legal_moves().filter(is_used).choose(rng).unwrap())
                .unwrap();
        }
        let mut tree = GameTree::new(None, size);
        tree.add_line(game.moves().iter().copied().map(Some));
        collection.add(&tree, 0, index).unwrap();
        games.push(game);
    }
    (collection, games)
}

fn image(moves: &[Point], size: Size, symmetry: Symmetry) -> HashSet<(Point, usize)> {
    let turn = |(index, &point)| (symmetry.apply(size, point), index % 2);
    moves.iter().enumerate().map(turn).collect()
}

fn are_alike(a: &[Point], b: &[Point], size: Size) -> bool {
    Symmetry::of(size).any(|symmetry| image(a, size, symmetry) == image(b, size, Symmetry::IDENTITY))
}

#[test]
fn positions_and_their_moves_agree_with_a_plain_count() {
    let mut rng = Random::seed_from_u64(1);
    for size in [Size::square(5).unwrap(), Size::new(7, 5).unwrap()] {
        let (collection, games) = crowded_games(size, &mut rng);
        for game in &games[..40] {
            let moves = &game.moves()[..game.moves().len().min(rng.random_range(0..5))];
            let found = collection.search(&Query::new().at(&Game::from_moves(Rule::Renju, size, moves).unwrap()));
            let reaches = |other: &Game, moves: &[Point]| {
                let start = other.moves().get(..moves.len());
                start.is_some_and(|start| are_alike(start, moves, size))
            };
            let reaching: Vec<_> = games.iter().filter(|other| reaches(other, moves)).collect();
            assert_eq!(found.total.games, reaching.len());
            let mut counts = BTreeMap::new();
            for hit in &found.games {
                let own = games[hit.id].moves();
                assert_eq!(
                    image(&own[..hit.stones], size, hit.symmetry),
                    image(moves, size, Symmetry::IDENTITY)
                );
                assert_eq!(hit.next.is_some(), own.len() > moves.len());
                if let Some(next) = hit.next {
                    assert!(reaches(&games[hit.id], &[moves, &[next]].concat()));
                    *counts.entry(next.index()).or_insert(0) += 1;
                }
            }
            let table = found.moves.iter().map(|next| (next.point.index(), next.tally.games));
            assert_eq!(counts, table.collect());
        }
    }
}

#[test]
fn patterns_agree_with_a_plain_search() {
    let mut rng = Random::seed_from_u64(2);
    let size = Size::new(6, 5).unwrap();
    let (collection, games) = crowded_games(size, &mut rng);
    let mut hits = 0;
    for _ in 0..12 {
        let points = Size::square(5)
            .unwrap()
            .points()
            .filter(|point| point.x() < 3 && point.y() < 3);
        let points = points.sample(&mut rng, 3);
        let colors = [
            Some(Color::Black),
            *[Some(Color::White), None].choose(&mut rng).unwrap(),
            None,
        ];
        let cells: Vec<_> = points.into_iter().zip(colors).collect();
        let shows = |game: &Game| {
            let large = Size::square(5).unwrap();
            let fits = |symmetry: Symmetry, corner: Point| {
                let origin = symmetry.apply(large, cells[0].0);
                cells.iter().all(|&(point, color)| {
                    let point = symmetry.apply(large, point);
                    let dx = point.x() as isize - origin.x() as isize;
                    let dy = point.y() as isize - origin.y() as isize;
                    size.offset(corner, dx, dy)
                        .is_some_and(|point| game.stone(point) == color)
                })
            };
            Symmetry::all().any(|symmetry| game.moves().iter().any(|&corner| fits(symmetry, corner)))
        };
        let first = |(id, game): (usize, &Game)| {
            let start = |count: &usize| Game::from_moves(game.rule(), size, &game.moves()[..*count]).unwrap();
            Some((id, (0..=game.moves().len()).find(|count| shows(&start(count)))?))
        };
        let expected: Vec<_> = games.iter().enumerate().filter_map(first).collect();
        let found = collection.search(&Query::new().pattern(Pattern::new(cells.clone()).unwrap()));
        let found: Vec<_> = found.games.iter().map(|hit| (hit.id, hit.stones)).collect();
        assert_eq!(found, expected, "{cells:?}");
        hits += found.len();
    }
    assert!(hits > 500, "{hits}");
}

#[test]
fn a_pattern_is_found_late_in_a_long_game_and_in_a_game_that_is_added_later() {
    // Rows of pairs, shifted from one row to the next, hold no five and no three stones side by side.
    let size = Size::square(20).unwrap();
    let points = size.points().filter(|point| point.y() < 14);
    let (black, white): (Vec<_>, Vec<_>) = points.partition(|point| (point.x() / 2 + point.y()) % 2 == 0);
    let mut moves: Vec<_> = black.into_iter().zip(white).flat_map(<[Point; 2]>::from).collect();
    moves.extend(crate::parse_moves("a20 k20 b20 m20 c20 d20").unwrap());
    let mut tree = GameTree::new(Some(Rule::Freestyle), size);
    tree.add_line(moves.into_iter().map(Some));
    let mut games = collection("(;B[hh])");
    let shown = |games: &Collection, pattern: &str| {
        let found = games.search(&Query::new().pattern(pattern.parse().unwrap()));
        found.games.iter().map(|hit| (hit.id, hit.stones)).collect::<Vec<_>>()
    };
    assert_eq!(shown(&games, "XXX."), []);
    games.add(&tree, 0, 1).unwrap();
    assert_eq!(shown(&games, "XXX."), [(1, 285)]);
    assert_eq!(shown(&games, "XXXO"), [(1, 286)]);
    assert_eq!(shown(&games, ".XXX."), []);
    assert_eq!(shown(&games, "X"), [(0, 1), (1, 1)]);
}

#[test]
fn a_pattern_reads_from_points_or_a_picture() {
    let games = collection("(;B[hh];W[gh];B[ih];W[aa];B[jh];W[kh])(;B[aa];W[hh];B[gh];W[ih];B[ab];W[jh])");
    for text in ["h8i8j8/g8/k8", "OXXX.", "o/x/x/x/.", "?????\n. X X X O"] {
        let pattern: Pattern = text.parse().unwrap();
        assert_eq!(ids(&games, &Query::new().pattern(pattern.clone())), [0]);
        assert_eq!(ids(&games, &Query::new().pattern(pattern.in_either_color())), [0, 1]);
    }
    let error = |text: &str| text.parse::<Pattern>().unwrap_err();
    assert_eq!(error("//h8"), PatternError::NoStone);
    assert_eq!(error("h8/h8"), PatternError::Repeated("h8".parse().unwrap()));
    assert_eq!(error("X#"), PatternError::BadSign('#'));
    assert_eq!(error(&"X".repeat(26)), PatternError::TooLarge);
}

#[test]
fn each_filter_narrows_the_games() {
    let games = collection(
        "(;PB[Ando Meritee]PW[Иван]DT[1999-08-01]EV[World Cup]RU[Soosyrv-8]RE[B+];B[hh];W[hg];B[ig]C[A Sure\nwin])
         (;PB[Иван]PW[Ando Meritee]DT[9.3.2005]RU[standard]RE[0];B[hh];W[gh];B[gi])
         (;SZ[20]PB[Bo];B[hh](;W[aa])(;W[bb]C[sure win]))",
    );
    let all = Query::new;
    assert_eq!(ids(&games, &all()), [1, 0, 2]);
    assert_eq!(ids(&games, &all().player("MERITEE, ando")), [1, 0]);
    assert_eq!(ids(&games, &all().player_as(Color::Black, "иван")), [1]);
    assert_eq!(ids(&games, &all().years(1990..=2000)), [0]);
    assert_eq!(ids(&games, &all().event("cup")), [0]);
    assert_eq!(ids(&games, &all().rule(Rule::Standard)), [1]);
    assert_eq!(ids(&games, &all().size(Size::square(20).unwrap())), [2]);
    assert_eq!(ids(&games, &all().opening("kagetsu")), [1, 0]);
    assert_eq!(ids(&games, &all().opening("D1")), [0; 0]);
    assert_eq!(ids(&games, &all().opening("soosyrv")), [0]);
    assert_eq!(ids(&games, &all().comment("sure win")), [0, 2]);
    let Tally {
        black, draws, white, ..
    } = games.search(&at("h8")).total;
    assert_eq!([black, draws, white], [1, 1, 0]);
}

#[test]
fn mirror_images_count_as_the_move_that_the_games_use() {
    let games = collection("(;B[hh];W[gh])(;B[hh];W[hg])(;B[hh];W[gh])");
    let found = games.search(&at("h8"));
    assert_eq!(found.moves.len(), 1);
    assert_eq!(
        (found.moves[0].point, found.moves[0].tally.games),
        ("g8".parse().unwrap(), 3)
    );
}

#[test]
fn set_ups_passes_and_libraries_are_searched_too() {
    let sgf = "(;AB[hh][ih]AW[hg]PL[W];W[aa])(;B[hh];W[hg];B[];W[aa];B[ab])(;C[root];B[hh](;W[ig])(;W[jf]C[far]))";
    let games = collection(sgf);
    assert_eq!(games.len(), 4);
    assert_eq!(ids(&games, &at("h8")), [1, 2, 3]);
    assert_eq!(ids(&games, &at("h8h9i8")), [0]);
    assert_eq!(ids(&games, &at("h8i8/h9/black")), [0; 0]);
    assert_eq!(ids(&games, &Query::new().comment("root")), [2]);
    assert_eq!(ids(&games, &Query::new().comment("far")), [3]);

    let trees = GameTree::read(sgf.as_bytes()).unwrap();
    let passing = games.get(1).unwrap();
    assert_eq!(passing.game().moves(), parse_moves("a15a14").unwrap());
    assert_eq!(passing.node_in(&trees[1], 1), trees[1].main_line().nth(1));
    assert_eq!(passing.node_in(&trees[2], 1), None);
}

#[test]
fn the_board_tells_a_result_that_the_record_does_not() {
    let mut games = collection("(;B[aa];W[ba];B[ab];W[bb];B[ac];W[bc];B[ad];W[bd];B[ae])");
    assert_eq!(games.get(0).unwrap().outcome(), Some(Outcome::Win(Color::Black)));
    let illegal = GameTree::read(b"(;C[lost];B[aa];W[aa];B[bb])").unwrap().remove(0);
    assert!(games.add(&illegal, 0, 1).is_err());
    assert_eq!((games.len(), games.comments.len()), (1, 0));
}

#[test]
fn a_game_counts_as_often_as_the_source_that_has_it_most() {
    let game = "(;PB[Mägi]PW[Bo]RO[1]RE[B+];B[hh];W[hg])";
    let sources = [
        game.repeat(2),
        game.replace("Mägi", "MAGI").replace("W[hg]", "W[hg]C[Direct]"),
        game.replace("B[hh]", "B[hh]C[The centre]").repeat(3),
        ["RO[2]", "RO[1]DT[2020]", "RO[1]RU[renju]"]
            .map(|other| game.replace("RO[1]", other))
            .concat(),
        game.replace("W[hg]", "W[ig]") + &game.replace("W[hg]", "W[hg]C[25ms]"),
    ];
    let mut games = Collection::new();
    let mut counts = Vec::new();
    for (source, text) in sources.iter().enumerate() {
        for (index, tree) in GameTree::read(text.as_bytes()).unwrap().iter().enumerate() {
            games.add(tree, source, index).unwrap();
        }
        counts.push(games.len());
    }
    assert_eq!((counts, games.copies()), (vec![2, 2, 3, 6, 8], 3));
    let first = games.get(0).unwrap();
    assert_eq!(
        (first.source(), first.comments().collect()),
        (1, vec!["Direct", "The centre"])
    );
    assert_eq!(ids(&games, &Query::new().comment("centre")), [0, 1, 2]);
}

#[test]
fn latin_letters_are_found_with_or_without_their_accents() {
    let names = [
        "Tõnu Mägi",
        "Ma\u{308}gi",
        "Michał Żukowski",
        "Søren Weiß",
        "Nguyễn",
        "曹冬",
        "草东",
    ];
    let games = collection(&names.map(|name| format!("(;PB[{name}];B[hh])")).concat());
    for (wanted, expected) in [
        ("Magi", &[0, 1][..]),
        ("MÄGI tonu", &[0]),
        ("michal zukowski", &[2]),
        ("soren weiss", &[3]),
        ("Nguyen", &[4]),
        ("曹冬", &[5]),
    ] {
        assert_eq!(ids(&games, &Query::new().player(wanted)), expected, "{wanted}");
    }
}

#[test]
fn each_line_of_a_library_that_is_skipped_is_named() {
    let library = b"(;B[hh](;W[hg];B[hh](;W[aa])(;W[bb]))(;W[ig])(;W[gg];B[ii];W[ii]))";
    let mut games = Collection::new();
    let error = games.add(&GameTree::read(library).unwrap()[0], 0, 0).unwrap_err();
    assert!(matches!(error.kind(), crate::records::ErrorKind::LinesLeftOut(lines) if lines.count == 3));
    assert_eq!(
        error.to_string(),
        "what begins with h8h9h8 cannot be played, as h8 is occupied; \
         what begins with h8g9i7i7 cannot be played, as i7 is occupied"
    );
    assert_eq!(games.len(), 1);
}

#[test]
fn a_position_can_bring_its_rule() {
    let games = collection("(;RU[renju]PB[Anna];B[hh];W[hg])(;RU[freestyle]PB[Bo];B[hh];W[ig])");
    let under = |rule, moves| {
        let game = Game::from_moves(rule, Size::default(), &parse_moves(moves).unwrap()).unwrap();
        Query::new().at_under_its_rule(&game)
    };
    assert_eq!(ids(&games, &under(Rule::Renju, "h8")), [0]);
    assert_eq!(ids(&games, &under(Rule::Freestyle, "h8")), [1]);
    assert_eq!(ids(&games, &under(Rule::Caro, "h8").rule(Rule::Renju)), [0]);
    assert_eq!(ids(&games, &under(Rule::Freestyle, "h8").player("Anna")), [0]);
    for query in [under(Rule::Caro, "h8"), under(Rule::Freestyle, "h8h9")] {
        assert_eq!(games.search(&query).total.games, 0);
    }
}
