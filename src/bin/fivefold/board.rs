//! The board on the screen.
//!
//! It brings its own colours and the text beside it uses the terminal's, so that both read well on
//! dark and light themes. Every mark also has a shape, for terminals without colour.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color as Paint, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::window::{Layout, MARGIN};
use fivefold::diagram::{column_letter, is_star};
use fivefold::text::printable;
use fivefold::{Color, Game, Point};

pub const WOOD: Paint = Paint::Indexed(179);
/// Grey, because terminals with eight colours turn wood and any brown into the same red.
const GRAIN: Paint = Paint::Indexed(240);
const STONES: [Paint; 2] = [Paint::Indexed(16), Paint::Indexed(231)];
const MARKER: Paint = Paint::Indexed(74);
const LAST_MOVE: Paint = Paint::Indexed(167);
const WINNING_ROW: Paint = Paint::Indexed(34);
const TEXT: Paint = Paint::Indexed(151);
const LIVE: Paint = Paint::Indexed(230);
const FOUL: Paint = Paint::Indexed(217);
const FORBIDDEN: Paint = Paint::Indexed(160);

pub struct BoardView<'a> {
    pub game: &'a Game,
    pub marker: Option<Point>,
    /// For empty points. Of several for one point, the first is shown.
    pub texts: Vec<(Point, String)>,
    pub shows_numbers: bool,
}

pub fn stone(color: Color) -> Span<'static> {
    let is_colourless = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let symbol = if is_colourless && color == Color::White {
        "○"
    } else {
        "●"
    };
    symbol.fg(STONES[color])
}

impl BoardView<'_> {
    pub fn draw(&self, frame: &mut Frame, layout: &Layout) {
        let size = layout.size;
        let pitch = usize::from(layout.pitch);
        let mut letters = Line::from("   ").fg(STONES[0]);
        for x in 0..size.width() {
            letters.push_span(format!("{:^pitch$}", column_letter(x)));
        }
        let mut lines = vec![letters];
        let mut line = Line::default();
        let winning_row = self.game.winning_row().unwrap_or_default();
        for place in size.points() {
            let point = layout.rows.turn(size, place);
            if place.x() == 0 {
                line.push_span(format!("{:>2} ", point.y() + 1).fg(STONES[0]));
            }
            match self.text_at(point, pitch) {
                Some(text) if self.marker == Some(point) => line.push_span(text.bg(MARKER).underlined()),
                Some(text) => line.push_span(text),
                None => {
                    let (style, [left, right]) = self.sides(point, &winning_row);
                    let spans = [Span::from(left), self.symbol(point, place), Span::from(right)];
                    for span in spans.into_iter().skip(3 - pitch) {
                        line.push_span(span.patch_style(style));
                    }
                }
            }
            if place.x() + 1 == size.width() {
                lines.push(std::mem::take(&mut line));
            }
        }
        let area = layout.board;
        let labelled = Rect::new(area.x - MARGIN, area.y - 1, area.width + MARGIN + 1, area.height + 1);
        frame.render_widget(Paragraph::new(lines).bg(WOOD).fg(GRAIN), labelled);
    }

    /// What stands on `point`, which is drawn at `place`.
    fn symbol(&self, point: Point, place: Point) -> Span<'static> {
        const CROSSINGS: [[&str; 3]; 3] = [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]];
        let size = self.game.size();
        let third = |at: usize, side: usize| usize::from(at > 0) + usize::from(at + 1 == side);
        match self.game.stone(point) {
            Some(color) => stone(color),
            None if self.game.is_neutral(point) => "#".bold(),
            None if self.game.is_forbidden(point) && self.game.outcome().is_none() => "×".fg(FORBIDDEN).bold(),
            None if is_star(size, point) => "╋".into(),
            None => CROSSINGS[third(place.y(), size.height())][third(place.x(), size.width())].into(),
        }
    }

    /// The ground of `point`, and what is drawn to its left and right.
    fn sides(&self, point: Point, winning_row: &[Point]) -> (Style, [&'static str; 2]) {
        let has_marker = self.marker == Some(point);
        let ground = |paint| Style::new().bg(paint);
        if winning_row.contains(&point) {
            (ground(WINNING_ROW), ["=", "="])
        } else if self.game.moves().last() == Some(&point) {
            (ground(LAST_MOVE), if has_marker { ["[", "]"] } else { ["(", ")"] })
        } else if has_marker {
            (ground(MARKER), ["[", "]"])
        } else {
            let rail = |goes_on: bool| {
                if goes_on && self.game.is_vacant(point) {
                    "─"
                } else {
                    " "
                }
            };
            (
                Style::new(),
                [rail(point.x() > 0), rail(point.x() + 1 < self.game.size().width())],
            )
        }
    }

    /// A move's number or a text that takes the place of a point.
    fn text_at(&self, point: Point, pitch: usize) -> Option<Span<'static>> {
        match self.game.stone(point) {
            None => {
                let (_, text) = self.texts.iter().find(|text| text.0 == point)?;
                Some(centred(text, pitch).fg(STONES[0]).bg(TEXT))
            }
            Some(color) if self.shows_numbers => {
                let index = self.game.moves().iter().position(|&played| played == point)?;
                let number = (index + 1) % 10usize.pow(pitch as u32);
                Some(format!("{number:^pitch$}").fg(STONES[!color]).bg(STONES[color]))
            }
            Some(_) => None,
        }
    }
}

/// Paints the ground of the stones that make a point forbidden, on a board that has been drawn.
pub fn mark_foul(frame: &mut Frame, layout: &Layout, points: &[Point]) {
    restyle(frame, layout, points, Style::new().bg(FOUL).underlined());
}

/// Sets the texts that a running search gives apart from those that are stored, on a board that has been drawn.
pub fn mark_live(frame: &mut Frame, layout: &Layout, points: &[Point]) {
    restyle(frame, layout, points, Style::new().bg(LIVE).italic());
}

fn restyle(frame: &mut Frame, layout: &Layout, points: &[Point], style: Style) {
    for &point in points {
        let place = layout.rows.turn(layout.size, point);
        let x = layout.board.x + layout.pitch * place.x() as u16;
        let cell = Rect::new(x, layout.board.y + place.y() as u16, layout.pitch, 1);
        frame.buffer_mut().set_style(cell, style);
    }
}

/// As much of `text` as fits, in the middle of exactly `columns` columns.
fn centred(text: &str, columns: usize) -> String {
    let mut text: String = printable(text).chars().take(columns).collect();
    while Span::from(&text).width() > columns {
        text.pop();
    }
    let spare = columns - Span::from(&text).width();
    format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)))
}

#[cfg(test)]
mod tests {
    use super::centred;

    #[test]
    fn a_text_fills_its_columns_exactly_and_cannot_steer_the_terminal() {
        for (text, shown) in [("a", " a "), ("long", "lon"), ("黑先", "黑 "), ("\x1b[m", " [m")] {
            assert_eq!(centred(text, 3), shown);
        }
    }
}
