//! Drawing the full-screen game.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::help;
use super::session::{Session, clock_text};
use crate::board::{BoardView, WOOD, mark_foul, stone};
use crate::input::BoardInput;
use crate::window::{Button, Layout, button_row, draw_help};
use fivefold::opening::RenjuOpening;
use fivefold::{Color, Size};

const KEYS: &str = "Click a point, or move the marker with the arrow keys and press Enter. # shows the moves' numbers.";

const BUTTONS: [Button; 6] = [
    (KeyCode::F(1), "help"),
    (KeyCode::F(2), "hint"),
    (KeyCode::F(3), "undo"),
    (KeyCode::F(4), "restart"),
    (KeyCode::F(5), "resign"),
    (KeyCode::F(6), "quit"),
];
const ANSWERS: [Button; 3] = [(KeyCode::Char('y'), "yes"), (KeyCode::Char('n'), "no"), BUTTONS[2]];

pub fn buttons(is_asked: bool) -> &'static [Button] {
    if is_asked { &ANSWERS } else { &BUTTONS }
}

/// What the screen shows beside the game.
pub struct View {
    pub input: BoardInput,
    pub notice: String,
    pub shows_numbers: bool,
}

impl View {
    pub fn new(size: Size) -> Self {
        Self {
            input: BoardInput::new(size),
            notice: String::new(),
            shows_numbers: false,
        }
    }

    /// Makes the session's news, if it has any, the notice.
    pub fn take_news(&mut self, session: &mut Session) {
        if !session.news.is_empty() {
            let sentences: Vec<_> = session.news.iter().map(|line| line.trim_end_matches('.')).collect();
            self.notice = sentences.join(". ");
            session.news.clear();
        }
    }

    pub fn draw(&self, frame: &mut Frame, session: &Session) {
        let Some(layout) = Layout::fit(frame, session.game().size(), session.rows) else {
            return;
        };
        if self.input.shows_help {
            let mut paragraphs = help::rules(&session.play.setup());
            paragraphs.extend([KEYS.into(), help::COMMANDS.into()]);
            return draw_help(frame, &paragraphs.join("\n\n"));
        }
        let mut texts = Vec::new();
        if let Some(hint) = session.hint {
            texts.push((hint, "?".into()));
        }
        if let Some(opening) = session.play.opening() {
            texts.extend(opening.offers().iter().map(|&offer| (offer, "5".into())));
        }
        let has_marker = session.outcome().is_none() && session.has_humans();
        let board = BoardView {
            game: session.game(),
            marker: has_marker.then_some(self.input.marker),
            texts,
            shows_numbers: self.shows_numbers,
        };
        board.draw(frame, &layout);
        mark_foul(frame, &layout, &session.foul);
        frame.render_widget(Paragraph::new(panel(session, layout.panel.height.into())), layout.panel);
        self.draw_footer(frame, layout.footer, session);
    }

    fn draw_footer(&self, frame: &mut Frame, area: Rect, session: &Session) {
        let prompt = match (session.question, session.play.opening()) {
            (Some(question), _) => question.to_string(),
            (None, Some(opening)) if session.outcome().is_none() => format!("{opening}>"),
            _ => ">".into(),
        };
        // A notice that is too long for its line goes below the buttons, if there is room.
        let below = Rect {
            y: area.bottom(),
            height: frame.area().bottom() - area.bottom(),
            ..area
        };
        let mut notice = Line::from(self.notice.as_str());
        if notice.width() > area.width.into() && below.height > 1 {
            frame.render_widget(
                Paragraph::new(std::mem::take(&mut notice)).wrap(Wrap { trim: true }),
                below,
            );
        }
        let entry = self.input.line(&prompt, area.width);
        let buttons = button_row(buttons(session.question.is_some()));
        frame.render_widget(Paragraph::new(vec![notice, entry, buttons]), area);
    }
}

/// The players, the state of the game, and as many of the last moves as fit in `height` lines.
fn panel(session: &Session, height: usize) -> Vec<Line<'static>> {
    let game = session.game();
    let opening_name = RenjuOpening::of(game).map(|opening| opening.to_string());
    let mut lines = vec![
        Line::from_iter(["Fivefold".bold(), format!(" {} {}", game.rule(), game.size()).into()]),
        Line::from(opening_name.unwrap_or_default()),
        player_line(session, Color::Black),
        player_line(session, Color::White),
        Line::default(),
        Line::from(state(session)).bold(),
        Line::from(format!("Moves: {}", game.moves().len())),
    ];
    let numbered = (1..).zip(game.moves());
    let entries: Vec<_> = numbered
        .map(|(number, point)| format!("{number:>4}. {point:<4}"))
        .collect();
    let rows = entries.chunks(2);
    let hidden = rows.len().saturating_sub(height - lines.len());
    lines.extend(rows.skip(hidden).map(|pair| Line::from(pair.concat())));
    lines
}

fn player_line(session: &Session, color: Color) -> Line<'static> {
    let is_to_act = color == session.actor() && session.outcome().is_none();
    let arrow = if is_to_act { "▶" } else { " " };
    let left = session.time_left(color);
    let clock = left
        .game
        .or(left.turn)
        .unwrap_or(session.play.time_used(color, session.now()));
    let text = format!(" {color} {:<10} {:>6}", session.play.player(color), clock_text(clock));
    Line::from_iter([
        arrow.into(),
        " ".bg(WOOD),
        stone(color).bg(WOOD),
        " ".bg(WOOD),
        text.into(),
    ])
}

fn state(session: &Session) -> String {
    let actor = session.actor();
    let countdown = match session.time_left(actor).turn {
        Some(left) => format!(" ({})", clock_text(left)),
        None => String::new(),
    };
    match session.outcome() {
        Some(outcome) => outcome.to_string(),
        None if session.is_thinking() => format!("{actor} is thinking{countdown}"),
        None if session.play.opening().is_some() => format!("{actor} to decide"),
        None => format!("{actor} to move{countdown}"),
    }
}
