//! Drawing the full-screen game.

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Clear, Paragraph, Wrap};

use super::confirmation::Confirmation;
use super::help;
use super::lesson::Lesson;
use super::session::{Session, clock_text};
use crate::board::{BoardView, WOOD, mark_foul, stone};
use crate::input::BoardInput;
use crate::window::{Button, Layout, button_row, draw_help};
use fivefold::opening::RenjuOpening;
use fivefold::review::ReviewedMove;
use fivefold::{Color, Size};

const KEYS: &str = "Click a point, or move the marker with the arrow keys and press Enter. # shows the moves' numbers, \
                    F7 is why, and F8 is review.";

const BUTTONS: [Button; 6] = [
    (KeyCode::F(1), "help"),
    (KeyCode::F(2), "hint"),
    (KeyCode::F(3), "undo"),
    (KeyCode::F(4), "restart"),
    (KeyCode::F(5), "resign"),
    (KeyCode::F(6), "quit"),
];
const ANSWERS: [Button; 3] = [(KeyCode::Char('y'), "yes"), (KeyCode::Char('n'), "no"), BUTTONS[2]];
const AFTER_THE_GAME: [Button; 4] = [ANSWERS[0], ANSWERS[1], ANSWERS[2], (KeyCode::F(8), "review")];

pub fn buttons(session: &Session) -> &'static [Button] {
    match session.question {
        Some(Confirmation::PlayAgain(_)) => &AFTER_THE_GAME,
        Some(_) => &ANSWERS,
        None => &BUTTONS,
    }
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
            let has_full_stop = session.news.last().is_some_and(|line| line.ends_with('.'));
            self.notice = sentences.join(". ") + if has_full_stop { "." } else { "" };
            session.news.clear();
        }
    }

    pub fn draw(&self, frame: &mut Frame, session: &Session) {
        let Some(layout) = Layout::fit(frame, session.game().size(), session.manner.rows) else {
            return;
        };
        if self.input.shows_help {
            let mut paragraphs = help::rules(&session.play.setup());
            paragraphs.extend([KEYS.into(), help::COMMANDS.into()]);
            return draw_help(frame, &paragraphs.join("\n\n"));
        }
        if let Some((mistake, number, count)) = session.lesson.as_ref().and_then(Lesson::shown) {
            self.draw_footer(frame, &layout, session);
            return draw_mistake(frame, &layout, mistake, &format!("Mistake {number} of {count}"));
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
        mark_foul(frame, &layout, &session.marked);
        frame.render_widget(Paragraph::new(panel(session, layout.panel.height.into())), layout.panel);
        self.draw_footer(frame, &layout, session);
    }

    fn draw_footer(&self, frame: &mut Frame, layout: &Layout, session: &Session) {
        let area = layout.footer;
        let prompt = match (session.question, session.play.opening()) {
            (Some(question), _) => question.to_string(),
            (None, Some(opening)) if session.outcome().is_none() => format!("{opening}>"),
            _ => ">".into(),
        };
        // A notice that is too long for its line goes below the buttons, or else over the panel.
        let below = Rect {
            y: area.bottom(),
            height: frame.area().bottom() - area.bottom(),
            ..area
        };
        let mut notice = Line::from(self.notice.as_str());
        if notice.width() > area.width.into() {
            // Wrapping wastes the ends of lines.
            let fits_below = notice.width() <= usize::from(below.height) * usize::from(area.width.saturating_sub(8));
            let place = if fits_below { below } else { layout.panel };
            frame.render_widget(Clear, place);
            frame.render_widget(
                Paragraph::new(std::mem::take(&mut notice)).wrap(Wrap { trim: true }),
                place,
            );
        }
        let entry = self.input.line(&prompt, area.width);
        let buttons = button_row(buttons(session));
        frame.render_widget(Paragraph::new(vec![notice, entry, buttons]), area);
    }
}

/// The position after a mistake, with A on the better move, and its words in the panel.
fn draw_mistake(frame: &mut Frame, layout: &Layout, reviewed: &ReviewedMove, title: &str) {
    let board = BoardView {
        game: &reviewed.position_after(),
        marker: None,
        texts: vec![(reviewed.best, "A".into())],
        shows_numbers: false,
    };
    board.draw(frame, layout);
    if let Some(mistake) = &reviewed.mistake {
        mark_foul(frame, layout, &mistake.stones);
    }
    let mut lines = vec![
        Line::from(format!("{title}. Enter: next")).bold(),
        reviewed.heading().into(),
    ];
    lines.extend(reviewed.sentences().map(Line::from));
    frame.render_widget(Clear, layout.panel);
    frame.render_widget(Paragraph::new(lines).wrap(Wrap { trim: true }), layout.panel);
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
    let name = help::player_name(session.play.player(color));
    let text = format!(" {color} {name:<10} {:>6}", clock_text(clock));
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
        Some(_) if session.is_thinking() => "Reviewing the game".into(),
        Some(outcome) => outcome.to_string(),
        None if session.is_thinking() => format!("{actor} is thinking{countdown}"),
        None if session.play.opening().is_some() => format!("{actor} to decide"),
        None => format!("{actor} to move{countdown}"),
    }
}
