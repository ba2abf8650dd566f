//! One mistake on a page of HTML: its words, and diagrams of the move, its punishment and the better line.

use super::reviewed_move::ReviewedMove;
use crate::records::Shape;
use crate::records::diagram::page::{numbered, stone};
use crate::records::diagram::{Diagram, Rows};
use crate::rules::{Game, Point};

/// What a page with cards needs beside the style that all pages have.
pub(crate) const STYLE: &str = include_str!("page.css");

pub(crate) struct Card<'a> {
    /// The name by which links find it.
    pub id: &'a str,
    /// Whether it is marked as the worst.
    pub is_worst: bool,
    /// Markup to stand below the words.
    pub note: &'a str,
    pub rows: Rows,
}

impl ReviewedMove {
    /// The position after it. It has a triangle, the stones that show its mistake have squares, and a better move is A.
    pub fn diagram(&self) -> Diagram {
        let mut diagram = Diagram::new(&self.position_after()).mark(self.played, Shape::Triangle);
        if let Some(mistake) = &self.mistake {
            diagram = diagram.label(self.best, "A");
            for &stone in &mistake.stones {
                diagram = diagram.mark(stone, Shape::Square);
            }
        }
        diagram
    }
}

impl Card<'_> {
    /// The card of a move, which is empty if that is no mistake.
    pub fn html(&self, reviewed: &ReviewedMove) -> String {
        let (Some(mistake), Some(reason)) = (&reviewed.mistake, reviewed.reason_in_words()) else {
            return String::new();
        };
        let ReviewedMove {
            number, color, played, ..
        } = *reviewed;
        let before = reviewed.position();
        let after = reviewed.position_after();
        let punishment = match reviewed.punishment_in_words() {
            Some(_) => &mistake.punishment[..],
            None => &[],
        };

        // All the pictures show the same part of the board.
        let shown = || after.stones().iter().chain(punishment).chain(&reviewed.better_line);
        let figure = |diagram: Diagram, caption: String| {
            let svg = diagram.rows(self.rows).crop_to_square(shown().copied(), 1).svg();
            format!("<figure>{svg}<figcaption>{caption}</figcaption></figure>\n")
        };
        let caption = format!("<span class=\"bad\">Played:</span> {played}, with the triangle. A is better.");
        let mut figures = figure(reviewed.diagram(), caption);
        if !punishment.is_empty() {
            let diagram = Diagram::new(&with_line(&after, punishment)).numbering(punishment.len());
            let caption = format!("<span class=\"bad\">Punished by:</span> {}", numbered(punishment));
            figures += &figure(diagram.mark(played, Shape::Triangle), caption);
        }
        let line = &reviewed.better_line;
        let caption = format!("<span class=\"good\">Better:</span> {}", numbered(line));
        figures += &figure(Diagram::new(&with_line(before, line)).numbering(line.len()), caption);

        let Self { id, note, .. } = self;
        let stone = stone(color);
        let grade = mistake.grade.name();
        let worst = if self.is_worst {
            "<span class=\"tag worst\">the worst</span>"
        } else {
            ""
        };
        let kind = mistake.reason;
        let [from, to] = reviewed.percents();
        format!(
            r#"<article id="{id}">
<h3>{stone}Move {number}, {color} {played}<span class="tag {grade}">{grade}</span>{worst}</h3>
<p>{reason}</p>
<p class="faint">{kind} · {color}'s chance: {from:.0}% with the best move, {to:.0}% with this one</p>{note}
<div class="boards">
{figures}</div>
</article>
"#
        )
    }
}

fn with_line(game: &Game, line: &[Point]) -> Game {
    let mut game = game.clone();
    let is_legal = line.iter().all(|&point| game.play(point).is_ok());
    debug_assert!(is_legal);
    game
}
