//! A position, as the page draws it.

use fivefold::diagram::is_star;
use fivefold::records::Shape;
use fivefold::{Color, Game, Node, Outcome, Point};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::message::Message;
use crate::wording::why_forbidden;

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    Black,
    White,
}

#[derive(Clone, Copy, Deserialize, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Sign {
    Triangle,
    Square,
    Circle,
    Cross,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct BoardView {
    rule: String,
    width: usize,
    height: usize,
    stars: Vec<String>,
    mover: Side,
    is_over: bool,
    stones: Vec<Stone>,
    /// Whether its numbers tell a line, and so must be shown.
    is_numbered: bool,
    last: Option<String>,
    winning_row: Vec<String>,
    forbidden: Vec<Forbidden>,
    pub labels: Vec<(String, String)>,
    signs: Vec<(String, Sign)>,
}

#[derive(Serialize, Tsify)]
pub struct Stone {
    point: String,
    /// `null` for a stone that belongs to neither side.
    side: Option<Side>,
    number: Option<usize>,
}

#[derive(Serialize, Tsify)]
pub struct Forbidden {
    point: String,
    reason: Message,
    /// The rows that it would make.
    rows: Vec<Vec<String>>,
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        [Self::Black, Self::White][color]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Self {
        Self::BOTH[side as usize]
    }
}

impl From<Sign> for Shape {
    fn from(sign: Sign) -> Self {
        [Self::Triangle, Self::Square, Self::Circle, Self::Cross][sign as usize]
    }
}

pub fn names<'a>(points: impl IntoIterator<Item = &'a Point>) -> Vec<String> {
    points.into_iter().map(Point::to_string).collect()
}

/// A result as records print it.
pub fn score_line(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Win(winner) => ["1–0", "0–1"][winner],
        Outcome::Draw => "½–½",
    }
}

impl BoardView {
    pub fn of(game: &Game) -> Self {
        Self::numbered_after(game, 0)
    }

    /// The position after as much of `line` as can be played, whose moves alone have numbers.
    pub fn of_line(game: &Game, line: &[Point]) -> Self {
        let mut after = game.clone();
        let _ = line.iter().try_for_each(|&point| after.play(point));
        Self {
            is_numbered: true,
            ..Self::numbered_after(&after, game.moves().len())
        }
    }

    pub fn with_notes(mut self, node: &Node) -> Self {
        for (point, text) in node.labels() {
            self.labels.push((point.to_string(), text.into()));
        }
        for (point, shape) in node.shapes() {
            let signs = [Sign::Triangle, Sign::Square, Sign::Circle, Sign::Cross];
            let sign = signs.into_iter().find(|&sign| Shape::from(sign) == shape);
            self.signs.extend(sign.map(|sign| (point.to_string(), sign)));
        }
        self
    }

    fn numbered_after(game: &Game, unnumbered: usize) -> Self {
        let size = game.size();
        let is_over = game.outcome().is_some();
        let mut stones = Vec::new();
        let mut forbidden = Vec::new();
        for point in size.points() {
            if !game.is_vacant(point) {
                let place = game.moves()[unnumbered..].iter().position(|&other| other == point);
                stones.push(Stone {
                    point: point.to_string(),
                    side: game.stone(point).map(Side::from),
                    number: place.map(|place| place + 1),
                });
            } else if let Some(foul) = game.foul(point).filter(|_| !is_over) {
                forbidden.push(Forbidden {
                    point: point.to_string(),
                    reason: why_forbidden(point, &foul),
                    rows: foul.lines().iter().map(names).collect(),
                });
            }
        }
        let stars: Vec<_> = size.points().filter(|&point| is_star(size, point)).collect();
        Self {
            rule: game.rule().to_string(),
            width: size.width(),
            height: size.height(),
            stars: names(&stars),
            mover: game.mover().into(),
            is_over,
            stones,
            is_numbered: false,
            last: game.moves().last().map(Point::to_string),
            winning_row: names(&game.winning_row().unwrap_or_default()),
            forbidden,
            labels: Vec::new(),
            signs: Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_numbered_from_its_start_and_ends_before_an_illegal_move() {
        let moves = |text| fivefold::parse_moves(text).unwrap();
        let game = Game::from_moves(fivefold::Rule::Renju, fivefold::Size::default(), &moves("h8")).unwrap();
        let view = BoardView::of_line(&game, &moves("i9j10h8k11"));
        let stones: Vec<_> = view.stones.iter().map(|stone| (&*stone.point, stone.number)).collect();
        assert_eq!(stones, [("h8", None), ("i9", Some(1)), ("j10", Some(2))]);
    }
}
