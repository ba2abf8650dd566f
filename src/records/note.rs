//! What a node of a tree can carry besides its move.

use std::time::Duration;

use super::database_value::DatabaseValue;
use super::spelling::Text;
use crate::rules::{Color, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    Comment(Text),
    /// A board text, shown on this point in the node's position.
    Label(Point, Text),
    /// What is on a rectangle of points, given by its lowest and its highest corner.
    Area(Filling, [Point; 2]),
    /// The move is marked as worth a look.
    Mark,
    Time(Duration),
    /// Who moves next.
    Player(Color),
    Verdict(DatabaseValue),
    /// One value of any other property as SGF writes it, such as `PB[Anna]`. The game's details are these.
    Property(Text),
}

impl Note {
    pub(super) fn property(name: &str, value: &str) -> Self {
        Self::Property(format!("{name}[{}]", escaped(value)).into())
    }

    /// If it is the property of this `name`, all that follows its first `[`.
    pub(super) fn raw_value(&self, name: &str) -> Option<&str> {
        match self {
            Self::Property(text) => text.strip_prefix(name)?.strip_prefix('['),
            _ => None,
        }
    }

    pub(super) fn text(&self) -> Option<&Text> {
        match self {
            Self::Comment(text) | Self::Label(_, text) | Self::Property(text) => Some(text),
            _ => None,
        }
    }

    pub(super) fn text_mut(&mut self) -> Option<&mut Text> {
        match self {
            Self::Comment(text) | Self::Label(_, text) | Self::Property(text) => Some(text),
            _ => None,
        }
    }

    /// Whether it puts stones on the board or takes them off.
    pub(crate) fn changes_stones(&self) -> bool {
        matches!(self, Self::Area(Filling::Stones(_) | Filling::Empty, _))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filling {
    Stones(Color),
    Empty,
    Shapes(Shape),
}

/// A sign that is drawn on a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// `TR` in SGF.
    Triangle,
    /// `SQ` in SGF.
    Square,
    /// `CR` in SGF.
    Circle,
    /// `MA` in SGF.
    Cross,
}

/// The points of the rectangle with this lowest and highest corner.
pub(super) fn points_of([low, high]: [Point; 2]) -> impl Iterator<Item = Point> {
    (low.y()..=high.y()).flat_map(move |y| (low.x()..=high.x()).map(move |x| Point::at(x, y)))
}

/// Text as an SGF value has it.
pub(super) fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace(']', "\\]")
}

/// The text of the SGF value that starts here, just after its `[`.
pub(super) fn unescaped(value: &str) -> String {
    let mut text = String::new();
    let mut characters = value.chars();
    while let Some(character) = characters.next() {
        match character {
            ']' => break,
            '\\' => match characters.next() {
                // An escaped line break is none.
                Some('\n') | None => {}
                Some(next) => text.push(next),
            },
            _ => text.push(character),
        }
    }
    text
}
