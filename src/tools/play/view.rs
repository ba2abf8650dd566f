//! Drawing the full-screen game.
//!
//! The board brings its own colours and the text uses the terminal's, so that both read well on
//! dark and light themes.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Color as Paint, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Padding, Paragraph, Wrap};

use super::action::{ACTIONS_HELP, Action, rule_help};
use super::model::{Model, clock_text};
use crate::rules::{Color, Point, Size, column_letter, is_star};

const WOOD: Paint = Paint::Indexed(179);
/// Grey, because terminals with eight colours turn wood and any brown into the same red.
const GRAIN: Paint = Paint::Indexed(240);
const STONES: [Paint; 2] = [Paint::Indexed(16), Paint::Indexed(231)];
const MARKER: Paint = Paint::Indexed(74);
const LAST_MOVE: Paint = Paint::Indexed(167);
const WINNING_ROW: Paint = Paint::Indexed(34);
const FORBIDDEN: Paint = Paint::Indexed(160);

const PANEL_WIDTH: u16 = 28;
const PANEL_HEIGHT: u16 = 11;
/// The row numbers, and the rows under the board: news, entry and buttons.
const MARGIN: u16 = 3;
const FOOTER: u16 = 3;
const BUTTON_WIDTH: u16 = 11;

/// In the order of their function keys.
pub const BUTTONS: [(Action, &str); 6] = [
    (Action::Help, "F1 help"),
    (Action::Hint, "F2 hint"),
    (Action::Undo, "F3 undo"),
    (Action::Restart, "F4 restart"),
    (Action::Resign, "F5 resign"),
    (Action::Quit, "F6 quit"),
];
const ANSWERS: [(Action, &str); 3] = [(Action::Yes, "y yes"), (Action::No, "n no"), (Action::Undo, "F3 undo")];

/// Where things are in a window.
pub struct Layout {
    size: Size,
    /// The columns that a point takes.
    pitch: u16,
    /// The points, without their labels.
    board: Rect,
    panel: Rect,
    footer: Rect,
}

impl Layout {
    /// The columns and rows needed.
    fn extent(size: Size, pitch: u16) -> [u16; 2] {
        let width = MARGIN + pitch * size.width() as u16 + 3 + PANEL_WIDTH;
        [width.max(BUTTON_WIDTH * BUTTONS.len() as u16), (1 + size.height() as u16).max(PANEL_HEIGHT) + FOOTER]
    }

    /// `None` if the window is too small.
    pub fn new(area: Rect, size: Size) -> Option<Self> {
        [3, 2].into_iter().find_map(|pitch| {
            let [width, height] = Self::extent(size, pitch);
            let (left, top) = (area.width.checked_sub(width)? / 2, area.height.checked_sub(height)? / 2);
            let board = Rect::new(left + MARGIN, top + 1, pitch * size.width() as u16, size.height() as u16);
            let panel = Rect::new(board.right() + 3, top, PANEL_WIDTH, height - FOOTER);
            Some(Self { size, pitch, board, panel, footer: Rect::new(left, panel.bottom(), area.width - left, FOOTER) })
        })
    }

    pub fn point_at(&self, place: Position) -> Option<Point> {
        let (x, y) = (place.x.checked_sub(self.board.x)? / self.pitch, place.y.checked_sub(self.board.y)?);
        Point::new(x.into(), y.into()).filter(|&point| self.size.contains(point))
    }

    pub fn button_at(&self, place: Position, is_asked: bool) -> Option<Action> {
        let index = place.x.checked_sub(self.footer.x).filter(|_| place.y + 1 == self.footer.bottom())? / BUTTON_WIDTH;
        buttons(is_asked).get(usize::from(index)).map(|&(action, _)| action)
    }
}

fn buttons(is_asked: bool) -> &'static [(Action, &'static str)] {
    if is_asked { &ANSWERS } else { &BUTTONS }
}

/// What the screen shows beside the game.
pub struct View {
    pub marker: Point,
    /// What is being typed.
    pub entry: String,
    pub notice: String,
    pub shows_help: bool,
    /// Set by the `NO_COLOR` convention.
    is_colourless: bool,
}

impl View {
    pub fn new(size: Size) -> Self {
        let is_colourless = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        Self { marker: size.centre(), entry: String::new(), notice: String::new(), shows_help: false, is_colourless }
    }

    pub fn draw(&self, frame: &mut Frame, model: &Model) {
        let (area, size) = (frame.area(), model.game().size());
        let Some(layout) = Layout::new(area, size) else {
            let [width, height] = Layout::extent(size, 2);
            let text = format!(
                "The window is too small: this board needs {width} columns and {height} rows. Enlarge it, or press q to quit."
            );
            return frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }), area);
        };
        if self.shows_help {
            let keys = "Click a point, or move the marker with the arrow keys and press Enter.";
            let text =
                [rule_help(model.game().rule()), keys, ACTIONS_HELP, "Any key goes back to the game."].join("\n\n");
            let block = Block::bordered().title(" Help ").padding(Padding::horizontal(1));
            return frame.render_widget(Paragraph::new(text).wrap(Wrap { trim: true }).block(block), area);
        }
        let labelled = Rect::new(
            layout.board.x - MARGIN,
            layout.board.y - 1,
            layout.board.width + MARGIN + 1,
            layout.board.height + 1,
        );
        frame.render_widget(Paragraph::new(self.board(model, layout.pitch.into())).bg(WOOD).fg(GRAIN), labelled);
        frame.render_widget(Paragraph::new(self.panel(model, layout.panel.height.into())), layout.panel);
        frame.render_widget(Paragraph::new(self.footer(model)), layout.footer);
    }

    fn stone(&self, color: Color) -> Span<'static> {
        Span::from(if self.is_colourless && color == Color::White { "○" } else { "●" }).fg(STONES[color])
    }

    fn board(&self, model: &Model, pitch: usize) -> Vec<Line<'static>> {
        let (game, size) = (model.game(), model.game().size());
        let (winning, is_over) = (game.winning_row().unwrap_or_default(), model.outcome().is_some());
        let letters = (0..size.width()).map(|x| Span::from(format!("{:^pitch$}", column_letter(x))));
        let mut lines = vec![[Span::from("   ")].into_iter().chain(letters).collect::<Line>().fg(STONES[0])];
        for y in (0..size.height()).map(|row| model.setup.rows.turn(size, Point::at(0, row)).y()) {
            let mut line = Line::from(format!("{:>2} ", y + 1).fg(STONES[0]));
            for point in (0..size.width()).filter_map(|x| Point::new(x, y)) {
                let centre = match game.stone(point) {
                    Some(color) => self.stone(color),
                    None if model.hint == Some(point) => "?".fg(STONES[0]).bold(),
                    None if !is_over && game.is_forbidden(point) => "×".fg(FORBIDDEN).bold(),
                    None if is_star(size, point) => "╋".into(),
                    None => crossing(size, model.setup.rows.turn(size, point)).into(),
                };
                let has_marker = point == self.marker && !is_over && !model.humans().is_empty();
                let marks = [
                    (winning.contains(&point), WINNING_ROW, ["=", "="]),
                    (game.moves().last() == Some(&point), LAST_MOVE, if has_marker { ["[", "]"] } else { ["(", ")"] }),
                    (has_marker, MARKER, ["[", "]"]),
                    (model.hint == Some(point), WINNING_ROW, [" ", " "]),
                ];
                let rail = |is_inner: bool| if is_inner && game.stone(point).is_none() { "─" } else { " " };
                let plain = (Style::new(), [rail(point.x() > 0), rail(point.x() + 1 < size.width())]);
                let (style, [left, right]) = marks
                    .into_iter()
                    .find(|mark| mark.0)
                    .map_or(plain, |(_, paint, sides)| (Style::new().bg(paint), sides));
                let spans = [Span::from(left), centre, Span::from(right)];
                line.extend(spans.into_iter().skip(3 - pitch).map(|span| span.patch_style(style)));
            }
            lines.push(line);
        }
        lines
    }

    fn panel(&self, model: &Model, height: usize) -> Vec<Line<'static>> {
        let (game, mover) = (model.game(), model.game().mover());
        let mut lines = vec![
            Line::from_iter(["Fivefold".bold(), format!(" {} {}", game.rule(), game.size()).into()]),
            Line::default(),
        ];
        for color in Color::BOTH {
            let [turn, whole] = model.time_left(color);
            let arrow = if color == mover && model.outcome().is_none() { "▶" } else { " " };
            let clock = whole.or(turn).unwrap_or_else(|| model.time_used(color));
            let text = format!(" {color} {:<10} {:>6}", model.setup.players[color], clock_text(clock));
            lines.push(Line::from_iter([
                arrow.into(),
                " ".bg(WOOD),
                self.stone(color).bg(WOOD),
                " ".bg(WOOD),
                text.into(),
            ]));
        }
        let countdown = model.time_left(mover)[0].map(|left| format!(" ({})", clock_text(left))).unwrap_or_default();
        let state = match model.outcome() {
            Some(outcome) => outcome.to_string(),
            None if model.is_thinking() => format!("{mover} is thinking{countdown}"),
            None => format!("{mover} to move{countdown}"),
        };
        lines.extend([Line::default(), Line::from(state).bold(), Line::from(format!("Moves: {}", game.moves().len()))]);
        let numbered: Vec<_> =
            (1..).zip(game.moves()).map(|(number, point)| format!("{number:>4}. {point:<4}")).collect();
        let rows = numbered.chunks(2);
        let hidden = rows.len().saturating_sub(height - lines.len());
        lines.extend(rows.skip(hidden).map(|pair| Line::from(pair.concat())));
        lines
    }

    fn footer(&self, model: &Model) -> Vec<Line<'static>> {
        let prompt = model.question.map_or(">".into(), |question| question.to_string());
        let button = |&(_, label): &(Action, &str)| [format!("{label:^10}").reversed(), " ".into()];
        vec![
            Line::from(self.notice.clone()),
            Line::from(format!("{prompt} {}", self.entry)).bold(),
            buttons(model.question.is_some()).iter().flat_map(button).collect(),
        ]
    }
}

fn crossing(size: Size, point: Point) -> &'static str {
    let place = |at: usize, side: usize| usize::from(at > 0) + usize::from(at + 1 == side);
    [["┌", "┬", "┐"], ["├", "┼", "┤"], ["└", "┴", "┘"]][place(point.y(), size.height())][place(point.x(), size.width())]
}
