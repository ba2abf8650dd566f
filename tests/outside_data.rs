//! The rules against verdicts and games from elsewhere, which the project does not ship.
//!
//! `FIVEFOLD_TEST_DATA=FOLDER cargo test --test outside_data -- --ignored` runs these on a folder
//! of tab-separated files with a header line, whose columns are named below.

use fivefold::{Color, Game, Outcome, Point, Size};

fn rows(name: &str) -> Vec<Vec<String>> {
    let path = std::path::Path::new(&std::env::var_os("FIVEFOLD_TEST_DATA").unwrap()).join(name);
    let text = std::fs::read_to_string(path).unwrap();
    let rows: Vec<_> = text
        .lines()
        .skip(1)
        .map(|line| line.split('\t').map(String::from).collect())
        .collect();
    assert!(!rows.is_empty());
    rows
}

fn points(text: &str) -> Vec<Point> {
    let spaced: String = text
        .chars()
        .flat_map(|c| [c.is_alphabetic().then_some(' '), (c != '-').then_some(c)])
        .flatten()
        .collect();
    spaced.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn black_to_move(rule: &str, size: &str, black: &str, white: &str) -> Game {
    let stones = |text, color| points(text).into_iter().map(move |point| (point, Some(color)));
    let stones = stones(black, Color::Black).chain(stones(white, Color::White));
    Game::set_up(rule.parse().unwrap(), size.parse().unwrap(), stones, Color::Black).unwrap()
}

#[test]
#[ignore = "needs FIVEFOLD_TEST_DATA"]
fn forbidden_points() {
    for row in rows("forbidden.tsv") {
        let [size, black, white, point, verdict, _source] = &row[..] else {
            panic!("{row:?}")
        };
        let game = black_to_move("renju", size, black, white);
        assert_eq!(
            game.is_forbidden(point.parse().unwrap()),
            verdict == "forbidden",
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs FIVEFOLD_TEST_DATA"]
fn winning_moves() {
    for row in rows("wins.tsv") {
        let [rule, size, black, white, point, verdict] = &row[..] else {
            panic!("{row:?}")
        };
        let mut game = black_to_move(rule, size, black, white);
        game.play(point.parse().unwrap()).unwrap();
        assert_eq!(
            game.outcome() == Some(Outcome::Win(Color::Black)),
            verdict == "win",
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "needs FIVEFOLD_TEST_DATA"]
fn games_end_on_their_last_move() {
    for row in rows("games.tsv") {
        let [rule, size, _black, _white, winner, end, moves] = &row[..] else {
            panic!("{row:?}")
        };
        if end == "five" {
            let mut game = Game::new(rule.parse().unwrap(), size.parse::<Size>().unwrap());
            assert_eq!(
                points(moves).into_iter().try_for_each(|point| game.play(point)),
                Ok(()),
                "{row:?}"
            );
            assert_eq!(
                game.outcome().unwrap().to_string().to_lowercase(),
                format!("{winner} wins"),
                "{row:?}"
            );
        }
    }
}
