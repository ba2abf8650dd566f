//! The games of `--games`: the table of what they played in the position, and their list.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::games::GameList;
use crate::collection::percentages;
use crate::messages::counted;
use crate::window::Layout;
use fivefold::explore::{Found, Hit, Query};
use fivefold::files::CollectionFiles;
use fivefold::{Game, Point, Rule, Size};

/// The rows of the panel that are left to the rest, and those of the table's heading.
const OTHER_ROWS: u16 = 11;
const HEADING_ROWS: u16 = 2;
const MOST_MOVES: u16 = 12;

pub struct Explorer {
    pub files: CollectionFiles,
    query: Query,
    /// The position that was last looked up.
    game: Option<Game>,
    found: Found,
}

impl Explorer {
    pub fn new(files: CollectionFiles, query: Query) -> Self {
        Self {
            files,
            query,
            game: None,
            found: Found::default(),
        }
    }

    /// The rule and the board that most of the games have.
    pub fn usual_board(&self) -> Option<(Rule, Size)> {
        let collection = self.files.collection();
        let mut counts = Vec::<((Rule, Size), usize)>::new();
        for hit in collection.search(&self.query).games {
            let entry = collection.get(hit.id)?;
            let board = (entry.rule(), entry.size());
            match counts.iter_mut().find(|known| known.0 == board) {
                Some((_, count)) => *count += 1,
                None => counts.push((board, 1)),
            }
        }
        Some(counts.into_iter().max_by_key(|known| known.1)?.0)
    }

    pub fn follow(&mut self, game: &Game) {
        if self.game.as_ref() != Some(game) {
            self.found = self.files.collection().search(&self.query.clone().at(game));
            self.game = Some(game.clone());
        }
    }

    pub fn hits(&self) -> &[Hit] {
        &self.found.games
    }

    pub fn list(&self) -> GameList {
        let mut titles = Vec::new();
        for hit in self.hits() {
            let next = hit.next.map_or("end".into(), |point| point.to_string());
            let title = self
                .files
                .collection()
                .get(hit.id)
                .map(|entry| entry.heading().to_string());
            titles.push(format!("{next:<4} {}", title.unwrap_or_default()));
        }
        GameList::new(titles, 0)
    }

    /// The table takes the foot of the panel.
    pub fn area(&self, layout: &Layout) -> Rect {
        let panel = layout.panel;
        let room = panel.bottom().saturating_sub(OTHER_ROWS + HEADING_ROWS);
        let height = HEADING_ROWS + room.clamp(1, MOST_MOVES).min(self.found.moves.len() as u16);
        let height = height.min(panel.height);
        Rect::new(panel.x, panel.bottom() - height, panel.width, height)
    }

    /// What the table leaves of the panel, which grows upwards to make room.
    pub fn rest_of_panel(&self, layout: &Layout) -> Rect {
        let panel = layout.panel;
        let top = panel.y.saturating_sub(MOST_MOVES);
        Rect::new(panel.x, top, panel.width, self.area(layout).y - top)
    }

    pub fn move_at(&self, place: Position, layout: &Layout) -> Option<Point> {
        let area = self.area(layout);
        let row = place
            .y
            .checked_sub(area.y + HEADING_ROWS)
            .filter(|_| area.contains(place))?;
        Some(self.found.moves.get(usize::from(row))?.point)
    }

    pub fn draw(&self, frame: &mut Frame, layout: &Layout) {
        let Found { total, moves, .. } = &self.found;
        let mut lines = Vec::new();
        if total.games == 0 {
            lines.push(Line::default());
            lines.push(Line::from("In none of the games").bold());
        } else {
            lines.push(Line::from(format!("In {} (/ lists)", counted(total.games, "game"))).bold());
            lines.push(Line::from("move  games Black draw White").underlined());
        }
        for next in moves.iter().take(MOST_MOVES.into()) {
            let [black, draws, white] = percentages(next.tally);
            let point = next.point;
            let games = next.tally.games;
            lines.push(format!("{point:<4}{games:>7}{black:>6}{draws:>5}{white:>6}").into());
        }
        frame.render_widget(Paragraph::new(lines), self.area(layout));
    }
}
