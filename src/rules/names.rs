//! The 26 openings of renju.

use super::symmetry::canonical;
use super::{Game, Rule, Size, parse_moves};

/// The direct ones, after h8 h9, and the indirect ones, after h8 i9: each with its third move.
const OPENINGS: [(char, &str, &str); 2] = [
    (
        'D',
        "h8h9",
        "h10 Kansei i10 Keigetsu j10 Sosei i9 Kagetsu j9 Zangetsu i8 Ugetsu j8 Kinsei h7 Shogetsu \
                   i7 Kyugetsu j7 Shingetsu h6 Zuisei i6 Sangetsu j6 Yusei",
    ),
    (
        'I',
        "h8i9",
        "j10 Chosei j9 Kyogetsu j8 Kosei j7 Suigetsu j6 Ryusei i8 Ungetsu i7 Hogetsu i6 Rangetsu \
                   h7 Gingetsu h6 Myojo g7 Shagetsu g6 Meigetsu f6 Suisei",
    ),
];

/// The code and name of a renju game's opening, such as `D4 Kagetsu`.
pub fn opening_name(game: &Game) -> Option<String> {
    let first = game
        .moves()
        .get(..3)
        .filter(|_| (game.rule(), game.size()) == (Rule::Renju, Size::default()) && game.set_up_stones().is_empty())?;
    let form = |moves: &[_]| {
        Game::from_moves(Rule::Renju, Size::default(), moves)
            .ok()
            .map(|game| (moves[0], canonical(&game)))
    };
    OPENINGS.into_iter().find_map(|(letter, start, list)| {
        let words: Vec<_> = list.split_whitespace().collect();
        let is_it =
            |pair: &&[&str]| parse_moves(&[start, pair[0]].concat()).is_ok_and(|moves| form(&moves) == form(first));
        (1..)
            .zip(words.chunks(2))
            .find(|(_, pair)| is_it(pair))
            .map(|(number, pair)| format!("{letter}{number} {}", pair[1]))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Point;

    #[test]
    fn every_legal_opening_has_one_of_26_names() {
        let name = |moves: &[Point]| {
            Game::from_moves(Rule::Renju, Size::default(), moves)
                .ok()
                .map(|game| opening_name(&game).unwrap())
        };
        let square =
            |from: usize, side: usize| (0..side * side).map(move |i| Point::at(from + i % side, from + i / side));
        let names: HashSet<_> = square(6, 3)
            .flat_map(|second| square(5, 5).filter_map(move |third| name(&[Point::at(7, 7), second, third])))
            .collect();
        assert_eq!(names.len(), 26);
        assert_eq!(name(&parse_moves("h8g7g9").unwrap()).unwrap(), "I7 Hogetsu");
    }
}
