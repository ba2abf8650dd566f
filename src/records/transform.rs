//! Turning, mirroring or shifting a whole tree.

use super::error::RecordError;
use super::node::Step;
use super::note::{Note, unescaped};
use super::sgf;
use super::tree::GameTree;
use crate::rules::{Error, Point, Size, Symmetry};

/// The properties of SGF that are kept as text and hold two ends, and those that hold a point or a
/// rectangle. `5A` is a fifth move that was offered.
const LINES: [&str; 2] = ["AR", "LN"];
const AREAS: [&str; 8] = ["SL", "DD", "VW", "TB", "TW", "L", "M", "5A"];

impl GameTree {
    /// Moves every stone, text, sign and arrow to its `image`, and the points that the details of the
    /// opening name too.
    ///
    /// # Errors
    /// If some image is off the board. Nothing has changed then.
    #[doc(hidden)]
    pub fn transform(&mut self, image: impl Fn(Point) -> Point) -> Result<(), RecordError> {
        let size = self.size;
        let has_actions = self.has_opening_actions();
        // The first pass only looks.
        let mut stray = None;
        let mut checked = |point| {
            let moved = image(point);
            if !size.contains(moved) {
                stray = Some(moved);
            }
            point
        };
        for id in self.nodes() {
            let node = self.node(id);
            node.step.point().map(&mut checked);
            for note in &node.notes {
                moved_note(note, size, has_actions, &mut checked);
            }
        }
        if let Some(point) = stray {
            return Err(Error::OffBoard(point).into());
        }
        // Removed nodes move too, since they may come back.
        let mut image = |point| {
            Some(image(point))
                .filter(|&moved| size.contains(moved))
                .unwrap_or(point)
        };
        for id in self.all_ids() {
            if let Step::Move(color, point) = self.node(id).step {
                self.set_step(id, Step::Move(color, image(point)));
            }
        }
        for note in self.noted_nodes_mut().iter_mut().flat_map(|node| &mut node.notes) {
            if let Some(moved) = moved_note(note, size, has_actions, &mut image) {
                *note = moved;
            }
        }
        Ok(())
    }

    /// [Transforms](Self::transform) it, and renames the points in its comments, so that those stay true.
    ///
    /// # Errors
    /// If the symmetry does not fit the board. Nothing has changed then.
    #[doc(hidden)]
    pub fn turn(&mut self, symmetry: Symmetry) -> Result<(), RecordError> {
        let size = self.size;
        let image = |point| symmetry.apply(size, point);
        self.transform(image)?;
        for note in self.noted_nodes_mut().iter_mut().flat_map(|node| &mut node.notes) {
            if let Note::Comment(text) = note {
                *text = text.rewritten(|text| renamed_in_comment(text, size, &image));
            }
        }
        Ok(())
    }

    /// Whether `ON` holds the steps of an opening. Unless the record names its opening rule, a lone
    /// word there is an opening's name, such as `i7`.
    fn has_opening_actions(&self) -> bool {
        let words = self.detail("ON").unwrap_or_default();
        let points = words.split(' ').filter(|word| named_point(word, self.size).is_some());
        self.detail("OPENING").is_some() || points.count() > 1
    }
}

/// `None` if it names no point.
fn moved_note(note: &Note, size: Size, has_actions: bool, image: &mut impl FnMut(Point) -> Point) -> Option<Note> {
    match note {
        Note::Label(point, text) => Some(Note::Label(image(*point), text.clone())),
        Note::Area(filling, [low, high]) => Some(Note::Area(*filling, Point::corners(image(*low), image(*high)))),
        Note::Property(text) => {
            let (name, raw) = text.split_once('[')?;
            if name == "ON" && !has_actions {
                return None;
            }
            Some(Note::property(name, &moved_value(name, &unescaped(raw), size, image)?))
        }
        _ => None,
    }
}

fn moved_value(name: &str, value: &str, size: Size, image: &mut impl FnMut(Point) -> Point) -> Option<String> {
    if name == "ALT" || name == "ON" {
        let mut moved = |word: &str| named_point(word, size).map_or(word.into(), |point| image(point).to_string());
        let pieces = value.split_inclusive([' ', ',']).map(|piece| {
            let word = piece.trim_end_matches([' ', ',']);
            moved(word) + &piece[word.len()..]
        });
        return Some(pieces.collect());
    }
    if !LINES.contains(&name) && !AREAS.contains(&name) {
        return None;
    }
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let from = image(sgf::point(from.trim(), size).ok()?);
    let to = image(sgf::point(to.trim(), size).ok()?);
    if LINES.contains(&name) {
        Some(format!("{}:{}", sgf::letters(from, size), sgf::letters(to, size)))
    } else {
        Some(sgf::rectangle(Point::corners(from, to), size))
    }
}

/// Renames each word that is nothing but points, such as `h8` or `h8i9`. Links stay as they are, and so do capitals,
/// since `D4` and `I7` are openings too.
pub(crate) fn renamed_in_comment(comment: &str, size: Size, image: &impl Fn(Point) -> Point) -> String {
    let is_a_gap = |letter: char| !letter.is_ascii_alphanumeric();
    let mut renamed = String::new();
    for stretch in comment.split_inclusive(char::is_whitespace) {
        if stretch.contains("://") {
            renamed.push_str(stretch);
            continue;
        }
        for piece in stretch.split_inclusive(is_a_gap) {
            let word = piece.trim_end_matches(is_a_gap);
            match named_points(word, size) {
                Some(points) => renamed.extend(points.into_iter().map(|point| image(point).to_string())),
                None => renamed.push_str(word),
            }
            renamed.push_str(&piece[word.len()..]);
        }
    }
    renamed
}

/// The points of a word of ASCII that is exactly their names.
fn named_points(mut word: &str, size: Size) -> Option<Vec<Point>> {
    let mut points = Vec::new();
    while !word.is_empty() {
        let digits = word.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let (name, rest) = word.split_at(1 + digits);
        points.push(named_point(name, size)?);
        word = rest;
    }
    Some(points)
}

/// The point of a word that is exactly its name.
fn named_point(word: &str, size: Size) -> Option<Point> {
    let point: Point = word.parse().ok()?;
    (size.contains(point) && point.to_string() == word).then_some(point)
}
