//! The board, the panel beside it and the lines under it.

use std::cmp::Reverse;
use std::collections::HashSet;

use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::session::Session;
use crate::board::{BoardView, mark_live};
use crate::input::BoardInput;
use crate::messages::state;
use crate::notation::names;
use crate::window::{Button, Layout, button_row};
use fivefold::database::{DatabaseValue, Entry, Position};
use fivefold::opening::RenjuOpening;
use fivefold::study::Study;
use fivefold::text::{excerpt, printable};
use fivefold::{Point, Pv};

pub const BUTTONS: [Button; 6] = [
    (KeyCode::F(1), "help"),
    (KeyCode::F(2), "solve"),
    (KeyCode::F(3), "defend"),
    (KeyCode::F(4), "numbers"),
    (KeyCode::F(5), "save"),
    (KeyCode::F(6), "quit"),
];
/// The board shows the rest.
const MOST_LINES_IN_THE_PANEL: usize = 8;
const MOST_LINES_BESIDE_GAMES: usize = 2;
const MOST_VARIATIONS_IN_THE_PANEL: usize = 12;
const MOST_STORED_IN_THE_PANEL: usize = 4;
/// Stands before a value that the running search gives.
const LIVE: char = '~';
/// Stands for the variations after `z`.
const NO_LETTER: char = '+';

pub struct View<'a> {
    pub session: &'a Session,
    pub notice: String,
    pub question: Option<&'static str>,
    pub input: &'a BoardInput,
    pub shows_numbers: bool,
}

/// What the database knows of the position and of its moves.
#[derive(Default)]
struct Stored {
    entry: Entry,
    moves: Vec<(Point, DatabaseValue)>,
}

struct Variation {
    letter: char,
    point: Point,
    /// The move's value, such as `w11` or `59%`, or empty.
    tag: String,
    /// Whether that comes from the running search.
    is_live: bool,
}

impl View<'_> {
    pub fn draw(&self, frame: &mut Frame, layout: &Layout) {
        let stored = self.stored();
        let variations = self.variations(&stored);
        let (texts, mut live) = self.texts(&stored, &variations, layout.pitch.into());
        live.retain(|&point| point != self.input.marker);
        let board = BoardView {
            game: self.study().game(),
            marker: Some(self.input.marker),
            texts,
            shows_numbers: self.shows_numbers,
        };
        board.draw(frame, layout);
        mark_live(frame, layout, &live);

        let mut panel = self.heading();
        let mut notice = Line::from(printable(&self.notice));
        // What does not fit under the board is wrapped beside it.
        if notice.width() > layout.footer.width.into() {
            panel.push(Line::default());
            panel.push(std::mem::take(&mut notice).bold());
        }
        panel.extend(self.analysis(layout.panel.width.into()));
        panel.extend(self.stored_values(&stored));
        panel.push(Line::default());
        panel.push(variation_list(&variations));
        panel.extend(self.comments(&stored, layout.panel.height.into()));
        let mut area = layout.panel;
        if let Some(explorer) = &self.session.explorer {
            area = explorer.rest_of_panel(layout);
            explorer.draw(frame, layout);
        }
        frame.render_widget(Paragraph::new(panel).wrap(Wrap { trim: false }), area);

        let prompt = match self.question {
            Some(question) => Line::from(question).bold(),
            None => self.input.line(">", layout.footer.width),
        };
        let footer = vec![notice, prompt, button_row(&BUTTONS)];
        frame.render_widget(Paragraph::new(footer), layout.footer);
    }

    fn study(&self) -> &Study {
        self.session.work.study()
    }

    fn lines(&self) -> &[Pv] {
        self.session
            .analysis
            .report
            .as_ref()
            .map_or(&[], |report| &report.lines)
    }

    fn stored(&self) -> Stored {
        let (Some(database), Some(position)) = (self.session.database(), Position::of(self.study().game())) else {
            return Stored::default();
        };
        Stored {
            entry: database.entry(&position).unwrap_or_default(),
            moves: database.children(&position),
        }
    }

    /// The surest verdict is shown, and of two alike the database's before the engine's.
    fn variations(&self, stored: &Stored) -> Vec<Variation> {
        let mut variations = Vec::new();
        let letters = ('a'..='z').chain(std::iter::repeat(NO_LETTER));
        for (letter, (point, id)) in letters.zip(self.study().variations()) {
            let in_database = stored.moves.iter().find(|known| known.0 == point).map(|known| known.1);
            let line = self.lines().iter().find(|line| line.moves[0] == point);
            let searched = line.map(|line| DatabaseValue::of_move(line.score, 0));
            let values = [
                (in_database, false),
                (self.study().tree().node(id).verdict(), false),
                (searched, true),
            ];
            let values = values
                .into_iter()
                .filter_map(|(value, is_live)| Some((value?, is_live)));
            let values = values.filter(|(value, _)| !value.tag().is_empty());
            let best = values.min_by_key(|(value, _)| (Reverse(value.source()), value.verdict().is_none()));
            let (tag, is_live) = best
                .map(|(value, is_live)| (value.to_string(), is_live))
                .unwrap_or_default();
            variations.push(Variation {
                letter,
                point,
                tag,
                is_live,
            });
        }
        variations
    }

    /// The texts, of which the first for a point is shown, and the points that so show a value of the running search.
    fn texts(&self, stored: &Stored, variations: &[Variation], pitch: usize) -> (Vec<(Point, String)>, Vec<Point>) {
        let is_free = |texts: &[(Point, String)], point: Point| texts.iter().all(|text| text.0 != point);
        let mut live = Vec::new();
        let mut texts = Vec::new();
        for (point, text) in self.study().node().labels() {
            texts.push((point, text.to_owned()));
        }
        for Variation {
            letter,
            point,
            tag,
            is_live,
        } in variations
        {
            if *is_live && is_free(&texts, *point) {
                live.push(*point);
            }
            if *letter == NO_LETTER && !tag.is_empty() {
                texts.push((*point, tag.clone()));
                continue;
            }
            let verdict = match tag.strip_suffix('%') {
                Some(chance) if pitch >= 3 => chance.to_owned(),
                Some(_) => String::new(),
                None if tag.len() > 1 && tag.ends_with('?') && pitch >= 3 => format!("{}?", tag[..1].to_uppercase()),
                None => tag.chars().take(1).flat_map(char::to_uppercase).collect(),
            };
            texts.push((*point, format!("{letter}{verdict}")));
        }
        texts.extend(stored.entry.labels.iter().cloned());
        for (point, value) in &stored.moves {
            if !value.tag().is_empty() {
                texts.push((*point, value.to_string()));
            }
        }
        for line in self.lines() {
            let chance = (100.0 * line.score.win_chance()).min(99.0);
            let point = line.moves[0];
            if is_free(&texts, point) {
                live.push(point);
                let text = if pitch >= 3 {
                    format!("{LIVE}{chance:.0}")
                } else {
                    format!("{chance:.0}")
                };
                texts.push((point, text));
            }
        }
        (texts, live)
    }

    fn heading(&self) -> Vec<Line<'static>> {
        let game = self.study().game();
        let unsaved = if self.session.work.has_changes() {
            ", not saved"
        } else {
            ""
        };
        let mut lines = vec![Line::from(format!("{} {}{unsaved}", game.rule(), game.size()))];
        let (index, count) = self.session.place();
        if count > 1 {
            lines.push(format!("Game {} of {count} (< > F9)", index + 1).into());
        }
        if let Some(players) = self.study().tree().heading().names() {
            lines.push(players.map(excerpt).join(" - ").into());
        }
        lines.push(Line::from(format!("Move {}: {}", game.moves().len(), state(game))).bold());
        if let Some(opening) = RenjuOpening::of(game) {
            lines.push(opening.to_string().into());
        }
        lines
    }

    fn analysis(&self, width: usize) -> Vec<Line<'static>> {
        let analysis = &self.session.analysis;
        let mut state = Vec::new();
        if analysis.is_solving {
            state.push("Solving".to_owned());
        } else if let Some(report) = &analysis.report {
            state.push(format!("Live ({LIVE}), depth {}", report.depth));
            if let Some(draw) = report.lines[0].draw_chance().filter(|&draw| draw > 0.0) {
                state.push(format!("draw {:.0}%", 100.0 * draw));
            }
        }
        if self.session.is_storing {
            let has_a_place = Position::of(self.study().game()).is_some();
            state.push(if has_a_place { "storing" } else { "cannot be stored" }.to_owned());
        }
        let mut lines = vec![Line::from(state.join(", "))];
        let most = match self.session.explorer {
            Some(_) => MOST_LINES_BESIDE_GAMES,
            None => MOST_LINES_IN_THE_PANEL,
        };
        for Pv { score, moves, .. } in self.lines().iter().take(most) {
            let chance = match score.forced_in() {
                Some(_) => score.to_string(),
                None => format!("{:.0}%", 100.0 * score.win_chance()),
            };
            let moves = names(moves.iter().take((width - 4) / 4)).join(" ");
            lines.push(format!("{chance:>4} {moves}").into());
        }
        lines
    }

    /// The best stored moves, with one of any that are symmetric, and the depth of the first if it is an estimate.
    fn stored_values(&self, stored: &Stored) -> Option<Line<'static>> {
        let position = Position::of(self.study().game())?;
        let mut moves = stored.moves.clone();
        moves.retain(|(_, value)| value.move_score().is_some());
        moves.sort_by_key(|(_, value)| Reverse(value.move_score()));
        let mut seen = HashSet::new();
        moves.retain(|&(point, _)| seen.insert(position.with(point).map(|after| after.key())));
        let (_, best) = moves.first()?;
        let depth = match best.verdict() {
            None => format!(", depth {}", best.depth() + 1),
            Some(_) => String::new(),
        };
        let words = moves
            .iter()
            .take(MOST_STORED_IN_THE_PANEL)
            .map(|(point, value)| format!("{point}={value}"));
        Some(format!("Stored{depth}: {}", words.collect::<Vec<_>>().join(" ")).into())
    }

    fn comments(&self, stored: &Stored, most: usize) -> Vec<Line<'static>> {
        let own = self.study().node().comment().trim();
        let others = stored.entry.comment.trim();
        let others = if others == own { "" } else { others };
        let lines = own.lines().chain(others.lines()).take(most);
        lines.map(|line| Line::from(printable(line)).italic()).collect()
    }
}

fn variation_list(variations: &[Variation]) -> Line<'static> {
    let mut words = Vec::new();
    for Variation {
        letter,
        point,
        tag,
        is_live,
    } in variations.iter().take(MOST_VARIATIONS_IN_THE_PANEL)
    {
        if tag.is_empty() {
            words.push(format!("{letter}:{point}"));
        } else {
            let sign = if *is_live { LIVE } else { '=' };
            words.push(format!("{letter}:{point}{sign}{tag}"));
        }
    }
    if variations.len() > MOST_VARIATIONS_IN_THE_PANEL {
        words.push(format!("and {} more", variations.len() - MOST_VARIATIONS_IN_THE_PANEL));
    }
    words.join(" ").into()
}
