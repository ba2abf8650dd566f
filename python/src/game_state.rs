//! A game as its set-up and its moves, and as pickle stores those.

use fivefold::{Color, Game, Point, Rule, Size, Symmetry, parse_moves};
use pyo3::prelude::*;

use crate::arguments::parse;
use crate::errors::{OrRaise, bad_input};
use crate::results::Object;

/// A pickled game is the bytes of the version, the rule's code, the width, the height and the side that moved first.
/// Then each stone has three: its column, its row and one of the kinds below.
const VERSION: u8 = 2;
const SET_UP: [Option<Color>; 3] = [Some(Color::Black), Some(Color::White), None];
const MOVE: u8 = 3;

/// The version, rule and size, the set-up stones with their colours, the side that moved first, and the moves.
type Version1 = (u32, String, String, Vec<(String, Option<String>)>, String, String);

pub fn pickled(game: &Game) -> Vec<u8> {
    let size = game.size();
    let mut bytes = Vec::with_capacity(5 + 3 * game.stones().len());
    let first = first_mover(game) as u8;
    bytes.extend([
        VERSION,
        game.rule().code(),
        size.width() as u8,
        size.height() as u8,
        first,
    ]);
    for (point, color) in set_up_of(game) {
        bytes.extend([point.x() as u8, point.y() as u8, color.map_or(2, |color| color as u8)]);
    }
    bytes.extend(
        game.moves()
            .iter()
            .flat_map(|point| [point.x() as u8, point.y() as u8, MOVE]),
    );
    bytes
}

pub fn unpickled(state: &Object<'_>) -> PyResult<Game> {
    match state.get_item(0)?.extract() {
        Ok(1) => of_version_1(state.extract()?),
        Ok(VERSION) => of_bytes(state.extract()?).ok_or_else(|| bad_input("this pickled game is damaged")),
        _ => Err(bad_input("this game was pickled by a later Fivefold")),
    }
}

fn of_bytes(bytes: &[u8]) -> Option<Game> {
    let (&[_, rule, width, height, mover], rest) = bytes.split_first_chunk()?;
    let (placed, []) = rest.as_chunks() else { return None };
    let mut stones = Vec::new();
    let mut moves = Vec::with_capacity(placed.len());
    for &[x, y, kind] in placed {
        let point = Point::new(x.into(), y.into())?;
        if kind == MOVE {
            moves.push(point);
        } else {
            stones.push((point, *SET_UP.get(usize::from(kind))?));
        }
    }
    let size = Size::new(width.into(), height.into()).ok()?;
    let mover = *Color::BOTH.get(usize::from(mover))?;
    replay(Rule::from_code(rule)?, size, stones, mover, moves).ok()
}

fn of_version_1((_, rule, size, named_stones, mover, moves): Version1) -> PyResult<Game> {
    let mut stones = Vec::new();
    for (point, color) in named_stones {
        stones.push((parse(&point)?, color.as_deref().map(parse).transpose()?));
    }
    let moves = parse_moves(&moves).or_raise()?;
    replay(parse(&rule)?, parse(&size)?, stones, parse(&mover)?, moves)
}

pub fn turned(game: &Game, symmetry: Symmetry) -> PyResult<Game> {
    let image = |point| symmetry.apply(game.size(), point);
    let stones = set_up_of(game).into_iter().map(|(point, color)| (image(point), color));
    let moves = game.moves().iter().copied().map(image);
    replay(game.rule(), game.size(), stones, first_mover(game), moves)
}

fn replay(
    rule: Rule,
    size: Size,
    stones: impl IntoIterator<Item = (Point, Option<Color>)>,
    mover: Color,
    moves: impl IntoIterator<Item = Point>,
) -> PyResult<Game> {
    let mut game = Game::set_up(rule, size, stones, mover).or_raise()?;
    for point in moves {
        game.disregard_set_up_five();
        game.play(point).or_raise()?;
    }
    Ok(game)
}

/// The stones that were there before the first move. Neutral ones have no colour.
pub fn set_up_of(game: &Game) -> Vec<(Point, Option<Color>)> {
    let points = game.set_up_stones().iter().copied().chain(game.neutral_stones());
    points.map(|point| (point, game.stone(point))).collect()
}

pub fn first_mover(game: &Game) -> Color {
    game.moves()
        .first()
        .and_then(|&point| game.stone(point))
        .unwrap_or(game.mover())
}
