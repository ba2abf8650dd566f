//! Puzzles as a page of HTML to print.

use std::fmt::Write;

use super::puzzle::{Goal, Puzzle, after};
use crate::engine::solver::Method;
use crate::records::Shape;
use crate::records::diagram::page::{comment, document, escaped, numbered, stone};
use crate::records::diagram::{Diagram, Rows};
use crate::rules::Point;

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
        body += &self.legend();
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

    /// What the words of the tasks mean, as far as the sheet uses them.
    fn legend(&self) -> String {
        let any = |fits: fn(&Puzzle) -> bool| self.puzzles.iter().any(fits);
        let mut terms = Vec::new();
        let has_threats = any(|puzzle| puzzle.method() == Some(Method::Threats));
        if has_threats || any(|puzzle| puzzle.method() == Some(Method::Fours) && puzzle.length() > 1) {
            terms.push("<b>By fours:</b> every move threatens five at once.");
        }
        if has_threats {
            terms.push(
                "<b>By threats:</b> every move must be answered, as it is a four, an open three, \
                 or prepares a win by fours.",
            );
        }
        if any(|puzzle| puzzle.goal() == Goal::Defend) {
            terms.push("<b>To defend:</b> find the defence, a move that leaves the opponent no forced win.");
        }
        if any(|puzzle| puzzle.moves_to_win().is_some()) {
            terms.push("<b>Moves</b> are the winner's own, with the five. Fours that only delay it do not count.");
        }
        format!("<p class=\"legend\">{}</p>\n", terms.join(" "))
    }

    fn task(&self, number: usize, puzzle: &Puzzle) -> String {
        let game = puzzle.game();
        let mut diagram = Diagram::new(game).rows(self.rows).bare();
        if game.size().width().max(game.size().height()) > LARGEST_WHOLE_BOARD {
            let points = game
                .stones()
                .iter()
                .chain(puzzle.lines.iter().flatten())
                .chain(puzzle.punishment());
            diagram = diagram.crop_to_square(points.copied(), 2);
        }
        let board = diagram.svg();
        let stone = stone(game.mover());
        let rule = game.rule();
        let grade = puzzle.grade().map(|grade| grade.to_string()).unwrap_or_default();
        let comment = comment(puzzle.comment());
        let task = puzzle.full_task();
        format!(
            r##"<figure id="puzzle-{number}">
<figcaption><a class="number" href="#answer-{number}">{number}</a><b>{stone}{task}</b><span class="grade"><span class="faint">{rule}</span> {grade}</span></figcaption>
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
            let stone = stone(puzzle.game().mover());
            let _ = writeln!(html, "<b>{stone}{first}</b></figcaption>\n{}", self.solution(puzzle));
        } else {
            html += "No solution is known.</figcaption>\n";
        }
        if !puzzle.is_proven() && !puzzle.solution().is_empty() {
            html += match puzzle.goal() {
                Goal::Win => "<p>This is the composer's line, which the engine has not proved.</p>\n",
                Goal::Defend => "<p>The engine finds no win against it, but has not ruled one out.</p>\n",
            };
        }
        if let Some(played) = puzzle.missed_by() {
            let _ = write!(html, "<p><b>Missed in the game</b>, which went on with {played}");
            if !puzzle.punishment().is_empty() {
                let _ = write!(html, " (the cross). That loses to {}", listed(puzzle.punishment(), " "));
            }
            html += ".</p>\n";
        }
        if let Some(source) = puzzle.source() {
            let _ = writeln!(html, "<p class=\"faint\">{}</p>", escaped(source));
        }
        html + "</figure>\n"
    }

    /// The main line in a diagram and in words, and the other first moves.
    fn solution(&self, puzzle: &Puzzle) -> String {
        let game = after(puzzle.game(), puzzle.solution());
        let mut diagram = Diagram::new(&game).rows(self.rows).bare().numbered_from(1);
        let mut shown = game.moves().to_vec();
        if puzzle.goal() == Goal::Defend {
            let played = puzzle.missed_by().filter(|_| !puzzle.punishment().is_empty());
            let others = puzzle.others.iter().map(|&point| (point, Shape::Circle));
            for (point, shape) in others.chain(played.map(|point| (point, Shape::Cross))) {
                diagram = diagram.mark(point, shape);
                shown.push(point);
            }
            shown.extend(puzzle.punishment());
        }
        let mut html = diagram.crop_to_square(shown.into_iter(), 2).svg();
        if game.moves().len() > 1 {
            let _ = write!(html, "<p>{}</p>", numbered(game.moves()));
        }
        if !puzzle.others.is_empty() {
            let _ = write!(html, "<p><b>Also right:</b> {}.</p>", listed(&puzzle.others, ", "));
        }
        html
    }
}

fn listed(points: &[Point], separator: &str) -> String {
    let names: Vec<_> = points.iter().map(Point::to_string).collect();
    names.join(separator)
}
