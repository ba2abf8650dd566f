//! A diagram as SVG, in black and white but for a few marks, so that it prints well.

use super::canvas::{BLACK, Canvas, FONT_SIZE, GREY, Place, WHITE, text_width, wrap};
use super::{Diagram, Rows, column_letter, is_star};
use crate::records::Shape;
use crate::rules::Point;

/// The distance between two lines of the board.
const PITCH: usize = 30;
const STONE_RADIUS: usize = PITCH / 2 - 1;
const RED: &str = "#d22";
const SMALLEST_FONT: usize = 8;
const LINE_HEIGHT: usize = 18;
/// A small part of the board still leaves this width for the text below it.
const NARROWEST_CAPTION: usize = 240;
const MOST_LINES: usize = 60;

impl Diagram {
    /// The picture as an SVG document, which can also stand inside a page of HTML.
    ///
    /// Text below the board is wrapped, and ends with `...` if it takes more than 60 lines.
    #[must_use]
    pub fn svg(&self) -> String {
        let lines = self.lines();
        let mut canvas = Canvas::default();
        self.draw_grid(&mut canvas, &lines);

        let highlighted = self.highlighted();
        let mut below = Vec::new();
        for &point in lines.iter().flatten() {
            let left_over = self.draw_point(&mut canvas, point, highlighted.contains(&point));
            if let Some(label) = left_over {
                below.push(format!("{point}: {label}"));
            }
        }
        below.extend_from_slice(&self.caption);

        let mut width = PITCH * (lines[0].len() + 1) + PITCH / 2;
        if !below.is_empty() && width < NARROWEST_CAPTION {
            canvas.shift_right((NARROWEST_CAPTION - width) / 2);
            width = NARROWEST_CAPTION;
        }
        let mut wrapped: Vec<_> = below.iter().flat_map(|line| wrap(line, width - PITCH / 2)).collect();
        if wrapped.len() > MOST_LINES {
            wrapped.truncate(MOST_LINES - 1);
            wrapped.push("...");
        }
        let mut height = PITCH * (lines.len() + 2);
        for line in wrapped {
            canvas.text([width / 2, height - 6], BLACK, line);
            height += LINE_HEIGHT;
        }
        canvas.finish(width, height)
    }

    fn place(&self, point: Point) -> Place {
        let [low, high] = self.corners;
        let row = if self.rows == Rows::Top {
            point.y() - low.y()
        } else {
            high.y() - point.y()
        };
        [PITCH * (point.x() - low.x() + 1) + PITCH / 2, PITCH * (row + 1)]
    }

    /// The board's edges are thick, and where it is cropped its lines run on a little.
    fn draw_grid(&self, canvas: &mut Canvas, lines: &[Vec<Point>]) {
        let size = self.game.size();
        let is_side = |point: Point| point.x() == 0 || point.x() + 1 == size.width();
        let is_end = |point: Point| point.y() == 0 || point.y() + 1 == size.height();
        let run_on = |goes_on: bool| if goes_on { PITCH / 2 } else { 0 };
        let thickness = |is_edge: bool| if is_edge { 2 } else { 1 };
        for (&upper, &lower) in lines[0].iter().zip(&lines[lines.len() - 1]) {
            let [x, top] = self.place(upper);
            let [_, bottom] = self.place(lower);
            let above = run_on(self.rows.turn(size, upper).y() > 0);
            let below = run_on(self.rows.turn(size, lower).y() + 1 < size.height());
            canvas.line([x, top - above], [x, bottom + below], BLACK, thickness(is_side(upper)));
            canvas.text([x, bottom + PITCH - 4], BLACK, &column_letter(upper.x()).to_string());
        }
        for line in lines {
            let first = line[0];
            let last = line[line.len() - 1];
            let [left, y] = self.place(first);
            let [right, _] = self.place(last);
            let before = run_on(first.x() > 0);
            let after = run_on(last.x() + 1 < size.width());
            canvas.line([left - before, y], [right + after, y], BLACK, thickness(is_end(first)));
            canvas.text([PITCH / 2, y], BLACK, &(first.y() + 1).to_string());
        }
    }

    /// Returns the point's label if there is no room for it.
    fn draw_point(&self, canvas: &mut Canvas, point: Point, is_highlighted: bool) -> Option<&str> {
        let place = self.place(point);
        let label = self.labels.get(&point).map(String::as_str);
        let shape = self.shapes.get(&point);
        let mut ink = BLACK;
        if let Some(color) = self.game.stone(point) {
            canvas.disc(place, STONE_RADIUS, [BLACK, WHITE][color], BLACK);
            ink = [WHITE, BLACK][color];
        } else if self.game.is_neutral(point) {
            canvas.disc(place, STONE_RADIUS, GREY, BLACK);
        } else if label.is_some() || shape.is_some() {
            canvas.clearing(place, STONE_RADIUS);
        } else if self.shows_as_forbidden(point) {
            draw_shape(canvas, place, Shape::Cross, 5, RED);
        } else if is_star(self.game.size(), point) {
            canvas.disc(place, 3, BLACK, BLACK);
        }

        let number = self.number(point);
        let has_text = number.is_some() || label.is_some();
        match shape {
            Some(&shape) if has_text => draw_shape(canvas, place, shape, 10, RED),
            Some(&shape) => draw_shape(canvas, place, shape, 7, ink),
            None if is_highlighted && has_text => canvas.ring(place, STONE_RADIUS, RED),
            None if is_highlighted => canvas.disc(place, 4, RED, RED),
            None => {}
        }
        if let Some(number) = number {
            canvas.text(place, ink, &number.to_string());
            return label;
        }
        let label = label?;
        let font = (10 * (PITCH - 3) / text_width(label)).min(FONT_SIZE);
        if font < SMALLEST_FONT {
            canvas.text(place, ink, "*");
            return Some(label);
        }
        canvas.sized_text(place, font, ink, label);
        None
    }
}

/// Draws `shape` out to about `reach` pixels from its centre.
fn draw_shape(canvas: &mut Canvas, [x, y]: Place, shape: Shape, reach: usize, paint: &str) {
    let [left, right, top, bottom] = [x - reach, x + reach, y - reach, y + reach];
    match shape {
        Shape::Triangle => {
            let apex = [x, top - 2];
            let base = y + reach * 3 / 4;
            canvas.polyline(&[apex, [right + 1, base], [left - 1, base], apex], paint);
        }
        Shape::Square => canvas.polyline(
            &[[left, top], [right, top], [right, bottom], [left, bottom], [left, top]],
            paint,
        ),
        Shape::Circle => canvas.ring([x, y], reach + 1, paint),
        Shape::Cross => {
            canvas.polyline(&[[left, top], [right, bottom]], paint);
            canvas.polyline(&[[left, bottom], [right, top]], paint);
        }
    }
}
