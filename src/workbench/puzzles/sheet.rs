//! Puzzles as a page of HTML to print.

use std::fmt::Write;

use super::puzzle::{Puzzle, after};
use crate::records::diagram::page::{comment, document, escaped, numbered, stone};
use crate::records::diagram::{Diagram, Rows};

const STYLE: &str = include_str!("sheet.css");
/// They fit on both A4 and Letter.
const PUZZLES_TO_A_SHEET: usize = 6;
/// A board of up to this side is shown whole, and of a larger one the part that matters.
const LARGEST_WHOLE_BOARD: usize = 15;

/// A page with six puzzles to each sheet of paper, and the answers at the end.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sheet<'a> {
    puzzles: &'a [Puzzle],
    title: &'a str,
    rows: Rows,
}

impl<'a> Sheet<'a> {
    /// The page of these puzzles, in this order.
    pub fn new(puzzles: &'a [Puzzle], title: &'a str, rows: Rows) -> Self {
        Self { puzzles, title, rows }
    }

    /// The page, which needs no other file.
    #[must_use]
    pub fn html(&self) -> String {
        let mut body = format!("<h1>{}</h1>\n", escaped(self.title));
        let numbered: Vec<_> = (1..).zip(self.puzzles).collect();
        for sheet in numbered.chunks(PUZZLES_TO_A_SHEET) {
            body += "<section class=\"puzzles\">\n";
            for &(number, puzzle) in sheet {
                body += &self.task(number, puzzle);
            }
            body += "</section>\n";
        }
        body += "<h2>Answers</h2>\n<section class=\"answers\">\n";
        for &(number, puzzle) in &numbered {
            body += &self.answer(number, puzzle);
        }
        body += "</section>\n";
        document(self.title, STYLE, &body)
    }

    fn task(&self, number: usize, puzzle: &Puzzle) -> String {
        let game = puzzle.game();
        let mut diagram = Diagram::new(game).rows(self.rows).bare();
        if game.size().width().max(game.size().height()) > LARGEST_WHOLE_BOARD {
            let points = game.stones().iter().chain(puzzle.lines.iter().flatten());
            diagram = diagram.crop_to_square(points.copied(), 2);
        }
        let board = diagram.svg();
        let stone = stone(game.mover());
        let rule = game.rule();
        let grade = puzzle.grade().map(|grade| grade.to_string()).unwrap_or_default();
        let comment = comment(puzzle.comment());
        format!(
            r##"<figure id="puzzle-{number}">
<figcaption><a class="number" href="#answer-{number}">{number}</a><b>{stone}{puzzle}</b><span class="faint">{rule}</span><span class="grade">{grade}</span></figcaption>
{board}{comment}</figure>
"##
        )
    }

    fn answer(&self, number: usize, puzzle: &Puzzle) -> String {
        let mut html = format!(
            r##"<figure id="answer-{number}">
<figcaption><a class="number" href="#puzzle-{number}">{number}</a>"##
        );
        if let Some(first) = puzzle.solution().first() {
            let game = after(puzzle.game(), puzzle.solution());
            let diagram = Diagram::new(&game).rows(self.rows).bare().numbered_from(1);
            let board = diagram.crop_to_square(game.moves().iter().copied(), 2).svg();
            let stone = stone(puzzle.game().mover());
            let line = numbered(game.moves());
            let _ = writeln!(html, "<b>{stone}{first}</b></figcaption>\n{board}<p>{line}</p>");
        } else {
            html += "No solution is known.</figcaption>\n";
        }
        if !puzzle.is_proven() && !puzzle.solution().is_empty() {
            html += "<p>This is the composer's line, which the engine has not proved.</p>\n";
        }
        if let Some(played) = puzzle.missed_by() {
            let _ = writeln!(html, "<p><b>Missed in the game</b>, which went on with {played}.</p>");
        }
        if let Some(source) = puzzle.source() {
            let _ = writeln!(html, "<p class=\"faint\">{}</p>", escaped(source));
        }
        html + "</figure>\n"
    }
}
