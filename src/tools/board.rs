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
use crate::rules::{Color, Game, Point, column_letter, is_star};
use crate::text::printable;

pub const WOOD: Paint = Paint::Indexed(179);
/// Grey, because terminals with eight colours turn wood and any brown into the same red.
const GRAIN: Paint = Paint::Indexed(240);
const STONES: [Paint; 2] = [Paint::Indexed(16), Paint::Indexed(231)];
const MARKER: Paint = Paint::Indexed(74);
const LAST_MOVE: Paint = Paint::Indexed(167);
const WINNING_ROW: Paint = Paint::Indexed(34);
const TEXT: Paint = Paint::Indexed(151);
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
    Span::from(if is_colourless && color == Color::White {
        "○"
    } else {
        "●"
    })
    .fg(STONES[color])
}

impl BoardView<'_> {
    pub fn draw(&self, frame: &mut Frame, layout: &Layout) {
        let (size, pitch, area) = (layout.size, usize::from(layout.pitch), layout.board);
        let letters = (0..size.width()).map(|x| Span::from(format!("{:^pitch$}", column_letter(x))));
        let mut lines = vec![
            [Span::from("   ")]
                .into_iter()
                .chain(letters)
                .collect::<Line>()
                .fg(STONES[0]),
        ];
        let (winning, is_over) = (
            self.game.winning_row().unwrap_or_default(),
            self.game.outcome().is_some(),
        );
        for row in 0..size.height() {
            let y = layout.rows.turn(size, Point::at(0, row)).y();
            let mut line = Line::from(format!("{:>2} ", y + 1).fg(STONES[0]));
            for point in (0..size.width()).map(|x| Point::at(x, y)) {
                let has_marker = self.marker == Some(point);
                if let Some(word) = self.word(point, pitch) {
                    line.push_span(if has_marker { word.bg(MARKER).underlined() } else { word });
                    continue;
                }
                let centre = match self.game.stone(point) {
                    Some(color) => stone(color),
                    None if !is_over && self.game.is_forbidden(point) => "×".fg(FORBIDDEN).bold(),
                    None if is_star(size, point) => "╋".into(),
                    None => {
                        let place = |at: usize, side: usize| usize::from(at > 0) + usize::from(at + 1 == side);
                        [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][place(row, size.height())]
                            [place(point.x(), size.width())]
                        .into()
                    }
                };
                let marks = [
                    (winning.contains(&point), WINNING_ROW, ["=", "="]),
                    (
                        self.game.moves().last() == Some(&point),
                        LAST_MOVE,
                        if has_marker { ["[", "]"] } else { ["(", ")"] },
                    ),
                    (has_marker, MARKER, ["[", "]"]),
                ];
                let rail = |is_inner: bool| {
                    if is_inner && self.game.stone(point).is_none() {
                        "─"
                    } else {
                        " "
                    }
                };
                let plain = (Style::new(), [rail(point.x() > 0), rail(point.x() + 1 < size.width())]);
                let (style, [left, right]) = marks
                    .into_iter()
                    .find(|mark| mark.0)
                    .map_or(plain, |(_, paint, sides)| (Style::new().bg(paint), sides));
                line.extend(
                    [Span::from(left), centre, Span::from(right)]
                        .into_iter()
                        .skip(3 - pitch)
                        .map(|span| span.patch_style(style)),
                );
            }
            lines.push(line);
        }
        let labelled = Rect::new(area.x - MARGIN, area.y - 1, area.width + MARGIN + 1, area.height + 1);
        frame.render_widget(Paragraph::new(lines).bg(WOOD).fg(GRAIN), labelled);
    }

    /// A move's number or a text that takes the place of a point.
    fn word(&self, point: Point, pitch: usize) -> Option<Span<'static>> {
        let Some(color) = self.game.stone(point) else {
            let mut text = printable(&self.texts.iter().find(|text| text.0 == point)?.1)
                .chars()
                .take(pitch)
                .collect::<String>();
            while Span::from(&text).width() > pitch {
                text.pop();
            }
            let spare = pitch - Span::from(&text).width();
            return Some(
                format!("{}{text}{}", " ".repeat(spare / 2), " ".repeat(spare.div_ceil(2)))
                    .fg(STONES[0])
                    .bg(TEXT),
            );
        };
        let number = self
            .game
            .moves()
            .iter()
            .position(|&played| played == point)
            .filter(|_| self.shows_numbers)?
            + 1;
        Some(
            format!("{:^pitch$}", number % 10usize.pow(pitch as u32))
                .fg(STONES[!color])
                .bg(STONES[color]),
        )
    }
}
