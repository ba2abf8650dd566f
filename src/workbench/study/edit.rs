//! What a user can ask of a study.

use super::error::StudyError;
use crate::records::{GameTree, ReadOptions, Shape};
use crate::rules::{Color, Point, Rule, Size, Symmetry};

/// A way from the current node to another. Where there is none, the study stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    /// To its parent.
    Back,
    /// To its first variation.
    On,
    /// To the root.
    Start,
    /// Along the first variations, as far as they go.
    End,
    /// To its next sibling, and from the last to the first.
    Other,
}

/// A change at the current node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Follows or adds these moves, and goes to their end. `None` is a pass. Several moves that
    /// begin with the current game's first stone are a whole game, and are played from the start.
    Play(Vec<Option<Point>>),
    /// Puts stones of this colour on these points, or clears them. Unless the node is a set-up that
    /// nothing follows, that makes a new node.
    SetUp(Vec<Point>, Option<Color>),
    /// Gives this colour the move, in the same way.
    Mover(Color),
    /// Replaces the comment. An empty one removes it.
    Comment(String),
    /// Replaces the board text on a point. An empty one removes it.
    Label(Point, String),
    /// Replaces or removes the sign on a point.
    Shape(Point, Option<Shape>),
    /// Marks the move as worth a look, or removes that mark.
    Mark(bool),
    /// Replaces a detail of the game: its name in SGF, such as `PB`, and its value.
    Detail(String, String),
    /// Makes the line to the node the main line.
    Promote,
    /// Removes the node with all that follows it, and goes to its parent.
    Delete,
    /// Turns or mirrors the whole tree, with the points that its comments name.
    Transform(Symmetry),
    /// Puts the whole tree under this rule, without the verdicts of the former one. If that makes the line to the
    /// node illegal, it goes back to the last node that is not.
    Rule(Rule),
}

impl Edit {
    /// Plays one move.
    #[must_use]
    pub fn play(point: Point) -> Self {
        Self::Play(vec![Some(point)])
    }

    /// Plays the main line of typed or pasted `text`, on a board of this `size`.
    ///
    /// # Errors
    /// If the text is no point, moves or record, or has a set-up.
    pub fn line(text: &str, size: Size) -> Result<Self, StudyError> {
        if let Ok(point) = text.trim().parse() {
            return Ok(Self::play(point));
        }
        let options = ReadOptions {
            size: Some(size),
            ..ReadOptions::default()
        };
        let tree = GameTree::from_text(text, options)?;
        if tree.has_set_up() {
            return Err(StudyError::PastedSetUp);
        }
        let mut moves = Vec::new();
        for id in tree.main_line() {
            let step = tree.node(id).step();
            if step.color().is_some() {
                moves.push(step.point());
            }
        }
        Ok(Self::Play(moves))
    }
}
