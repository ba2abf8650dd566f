//! One position of a tree: the step to it, and what is noted on it.

use std::time::Duration;

use super::database_value::DatabaseValue;
use super::note::{Filling, Note, Shape, points_of, unescaped};
use super::spelling::Text;
use crate::rules::{Color, Point};

/// What leads from a node's parent to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Step {
    /// No move: the root, or a node that only sets up stones or carries notes.
    #[default]
    None,
    /// A stone is played.
    Move(Color, Point),
    /// That side passes.
    Pass(Color),
}

impl Step {
    /// That side's move, or its pass if there is no point.
    pub(crate) fn of(color: Color, point: Option<Point>) -> Self {
        point.map_or(Self::Pass(color), |point| Self::Move(color, point))
    }

    /// Who moves or passes.
    #[must_use]
    pub fn color(self) -> Option<Color> {
        match self {
            Self::None => None,
            Self::Move(color, _) | Self::Pass(color) => Some(color),
        }
    }

    /// Where a stone is played.
    #[must_use]
    pub fn point(self) -> Option<Point> {
        match self {
            Self::Move(_, point) => Some(point),
            _ => None,
        }
    }
}

/// One position of a [`GameTree`](super::GameTree).
#[derive(Clone, Debug, Default)]
pub struct Node {
    pub(crate) step: Step,
    pub(crate) notes: Vec<Note>,
    /// The line of the file that it was read from, or 0.
    pub(super) line: u32,
}

impl Node {
    /// What leads here.
    #[must_use]
    pub fn step(&self) -> Step {
        self.step
    }

    /// Its comment, which may be empty.
    #[must_use]
    pub fn comment(&self) -> &str {
        self.comment_text().map_or("", |text| text)
    }

    pub(super) fn comment_text(&self) -> Option<&Text> {
        self.notes.iter().find(|note| matches!(note, Note::Comment(_)))?.text()
    }

    /// Replaces its comment.
    pub fn set_comment(&mut self, text: &str) {
        // A comment that stays also keeps its bytes.
        if text != self.comment() {
            let new = (!text.is_empty()).then(|| Note::Comment(text.into()));
            self.replace(|note| matches!(note, Note::Comment(_)), new);
        }
    }

    /// Adds lines to its comment, unless it has them.
    #[doc(hidden)]
    pub fn append_comment(&mut self, text: &str) {
        if text.is_empty() || format!("\n{}\n", self.comment()).contains(&format!("\n{text}\n")) {
            return;
        }
        match self.notes.iter_mut().find(|note| matches!(note, Note::Comment(_))) {
            Some(Note::Comment(comment)) => *comment = comment.joined(&[text.into()], "\n"),
            _ => self.set_comment(text),
        }
    }

    /// The texts that are shown on the board in this position.
    pub fn labels(&self) -> impl Iterator<Item = (Point, &str)> {
        self.notes.iter().filter_map(|note| match note {
            Note::Label(point, text) => Some((*point, &**text)),
            _ => None,
        })
    }

    /// Replaces the text on one point. An empty one removes it.
    pub fn set_label(&mut self, point: Point, text: &str) {
        let new = (!text.is_empty()).then(|| Note::Label(point, text.into()));
        self.replace(|note| matches!(note, Note::Label(at, _) if *at == point), new);
    }

    /// Whether its move is marked as worth a look.
    #[must_use]
    pub fn is_marked(&self) -> bool {
        self.notes.contains(&Note::Mark)
    }

    /// Sets or removes that mark.
    pub fn set_mark(&mut self, is_marked: bool) {
        self.replace(|note| *note == Note::Mark, is_marked.then_some(Note::Mark));
    }

    /// The signs that are drawn on the board in this position.
    #[doc(hidden)]
    pub fn shapes(&self) -> impl Iterator<Item = (Point, Shape)> {
        let areas = self.notes.iter().filter_map(|note| match *note {
            Note::Area(Filling::Shapes(shape), corners) => Some((shape, corners)),
            _ => None,
        });
        areas.flat_map(|(shape, corners)| points_of(corners).map(move |point| (point, shape)))
    }

    /// Replaces or removes the sign on one point.
    pub(crate) fn set_shape(&mut self, point: Point, shape: Option<Shape>) {
        for note in std::mem::take(&mut self.notes) {
            match note {
                Note::Area(filling @ Filling::Shapes(_), corners) if points_of(corners).any(|at| at == point) => {
                    for other in points_of(corners).filter(|&other| other != point) {
                        self.add(Note::Area(filling, [other; 2]));
                    }
                }
                _ => self.add(note),
            }
        }
        if let Some(shape) = shape {
            self.add(Note::Area(Filling::Shapes(shape), [point; 2]));
        }
    }

    /// Whether it puts stones on the board or takes them off.
    pub(crate) fn changes_stones(&self) -> bool {
        self.notes.iter().any(Note::changes_stones)
    }

    /// Each point that it sets up, in the order of its notes. `None` clears the point.
    pub(super) fn set_up_points(&self) -> impl Iterator<Item = (Point, Option<Color>)> {
        let areas = self.notes.iter().filter_map(|note| match *note {
            Note::Area(Filling::Stones(color), corners) => Some((Some(color), corners)),
            Note::Area(Filling::Empty, corners) => Some((None, corners)),
            _ => None,
        });
        areas.flat_map(|(color, corners)| points_of(corners).map(move |point| (point, color)))
    }

    /// Who moves next, if it says so.
    pub(super) fn stated_mover(&self) -> Option<Color> {
        self.notes.iter().rev().find_map(|note| match *note {
            Note::Player(color) => Some(color),
            _ => None,
        })
    }

    /// A database's verdict on its move. A library keeps verdicts as board texts instead.
    #[must_use]
    pub fn verdict(&self) -> Option<DatabaseValue> {
        self.notes.iter().find_map(|note| match *note {
            Note::Verdict(verdict) => Some(verdict),
            _ => None,
        })
    }

    /// Replaces or removes that verdict.
    pub(crate) fn set_verdict(&mut self, verdict: Option<DatabaseValue>) {
        self.replace(|note| matches!(note, Note::Verdict(_)), verdict.map(Note::Verdict));
    }

    /// How long its move took, if that is recorded.
    pub(crate) fn time(&self) -> Option<Duration> {
        self.notes.iter().find_map(|note| match *note {
            Note::Time(time) => Some(time),
            _ => None,
        })
    }

    /// Replaces or removes that time.
    pub(crate) fn set_time(&mut self, time: Option<Duration>) {
        self.replace(|note| matches!(note, Note::Time(_)), time.map(Note::Time));
    }

    /// The first value of an SGF property that has no method here, such as `N` or `BL`.
    pub(crate) fn property(&self, name: &str) -> Option<String> {
        self.notes.iter().find_map(|note| note.raw_value(name)).map(unescaped)
    }

    /// Replaces a property. An empty value removes it.
    pub(crate) fn set_property(&mut self, name: &str, value: &str) {
        if self.property(name).as_deref() != Some(value) || value.is_empty() {
            let new = (!value.is_empty()).then(|| Note::property(name, value));
            self.replace(|note| note.raw_value(name).is_some(), new);
        }
    }

    pub(crate) fn add(&mut self, note: Note) {
        // Most nodes that have notes have few, and a library has millions.
        if self.notes.len() < 16 {
            self.notes.reserve_exact(1);
        }
        self.notes.push(note);
    }

    fn replace(&mut self, is_old: impl Fn(&Note) -> bool, new: Option<Note>) {
        self.notes.retain(|note| !is_old(note));
        if let Some(note) = new {
            self.add(note);
        }
    }
}
