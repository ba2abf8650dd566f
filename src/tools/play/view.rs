//! Drawing the full-screen game.

use ratatui::Frame;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::action::{ACTIONS_HELP, Action, rule_help};
use super::model::{Model, clock_text};
use crate::rules::{Color, Point, Size, opening_name};
use crate::tools::board::{BoardView, WOOD, stone};
use crate::tools::window::{Layout, button_row, draw_help};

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

pub fn buttons(is_asked: bool) -> &'static [(Action, &'static str)] {
    if is_asked { &ANSWERS } else { &BUTTONS }
}

/// What the screen shows beside the game.
pub struct View {
    pub marker: Point,
    /// What is being typed.
    pub entry: String,
    pub notice: String,
    pub shows_help: bool,
    pub shows_numbers: bool,
}

impl View {
    pub fn new(size: Size) -> Self {
        Self {
            marker: size.centre(),
            entry: String::new(),
            notice: String::new(),
            shows_help: false,
            shows_numbers: false,
        }
    }

    pub fn draw(&self, frame: &mut Frame, model: &Model) {
        let Some(layout) = Layout::fit(frame, model.game().size(), model.setup.rows) else {
            return;
        };
        if self.shows_help {
            let keys =
                "Click a point, or move the marker with the arrow keys and press Enter. # shows the moves' numbers.";
            return draw_help(
                frame,
                &[rule_help(model.game().rule()), keys, ACTIONS_HELP].join("\n\n"),
            );
        }
        let is_open = model.outcome().is_none();
        let offers = model
            .opening
            .iter()
            .flat_map(|opening| opening.offers.iter().map(|&offer| (offer, "5".into())));
        let board = BoardView {
            game: model.game(),
            marker: (is_open && !model.humans().is_empty()).then_some(self.marker),
            texts: model
                .hint
                .map(|hint| (hint, "?".into()))
                .into_iter()
                .chain(offers)
                .collect(),
            shows_numbers: self.shows_numbers,
        };
        board.draw(frame, &layout);
        frame.render_widget(
            Paragraph::new(Self::panel(model, layout.panel.height.into())),
            layout.panel,
        );
        frame.render_widget(Paragraph::new(self.footer(model)), layout.footer);
    }

    fn panel(model: &Model, height: usize) -> Vec<Line<'static>> {
        let (game, mover) = (model.game(), model.actor());
        let mut lines = vec![
            Line::from_iter(["Fivefold".bold(), format!(" {} {}", game.rule(), game.size()).into()]),
            Line::from(opening_name(game).unwrap_or_default()),
        ];
        for color in Color::BOTH {
            let [turn, whole] = model.time_left(color);
            let arrow = if color == mover && model.outcome().is_none() {
                "▶"
            } else {
                " "
            };
            let clock = whole.or(turn).unwrap_or_else(|| model.time_used(color));
            let text = format!(" {color} {:<10} {:>6}", model.setup.players[color], clock_text(clock));
            lines.push(Line::from_iter([
                arrow.into(),
                " ".bg(WOOD),
                stone(color).bg(WOOD),
                " ".bg(WOOD),
                text.into(),
            ]));
        }
        let countdown = model.time_left(mover)[0]
            .map(|left| format!(" ({})", clock_text(left)))
            .unwrap_or_default();
        let state = match model.outcome() {
            Some(outcome) => outcome.to_string(),
            None if model.is_thinking() => format!("{mover} is thinking{countdown}"),
            None if model.opening.is_some() => format!("{mover} to decide"),
            None => format!("{mover} to move{countdown}"),
        };
        lines.extend([
            Line::default(),
            Line::from(state).bold(),
            Line::from(format!("Moves: {}", game.moves().len())),
        ]);
        let numbered: Vec<_> = (1..)
            .zip(game.moves())
            .map(|(number, point)| format!("{number:>4}. {point:<4}"))
            .collect();
        let rows = numbered.chunks(2);
        let hidden = rows.len().saturating_sub(height - lines.len());
        lines.extend(rows.skip(hidden).map(|pair| Line::from(pair.concat())));
        lines
    }

    fn footer(&self, model: &Model) -> Vec<Line<'static>> {
        let prompt = model.question.map(|question| question.to_string());
        let prompt = prompt.unwrap_or_else(|| {
            format!(
                "{}>",
                model.opening.as_ref().map(ToString::to_string).unwrap_or_default()
            )
        });
        vec![
            Line::from(self.notice.clone()),
            Line::from(format!("{prompt} {}", self.entry)).bold(),
            button_row(buttons(model.question.is_some())),
        ]
    }
}
