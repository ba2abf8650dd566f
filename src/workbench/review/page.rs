//! A review as one page of HTML, to send or to print.

use std::fmt::Write;

use super::card::{Card, STYLE};
use super::curve::curve;
use super::mistake::Reason;
use super::reviewed_move::ReviewedMove;
use super::state::Review;
use crate::records::diagram::page::{comment, document, escaped, stone};
use crate::records::diagram::{Diagram, Rows};
use crate::records::{GameTree, NodeId};
use crate::rules::{Color, Game};

/// A page with the chart, the game, and each side's mistakes in words and diagrams.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ReviewPage<'a> {
    review: &'a Review,
    game: &'a Game,
    tree: &'a GameTree,
    path: &'a [NodeId],
    rows: Rows,
}

impl<'a> ReviewPage<'a> {
    /// The page of a `review` of this `game`. It shows the moves that are judged so far.
    ///
    /// The names, the result and the comments are those of the game's `tree`. `path` is as for [`Review::annotate`].
    pub fn new(review: &'a Review, game: &'a Game, tree: &'a GameTree, path: &'a [NodeId], rows: Rows) -> Self {
        Self {
            review,
            game,
            tree,
            path,
            rows,
        }
    }

    /// The page, which needs no other file.
    #[must_use]
    pub fn html(&self) -> String {
        let mut body = self.heading();
        body += &curve(self.review.moves());
        body += "<p class=\"faint\">The dark part is Black's chance after each move, with a draw as a half. The dots are the mistakes.</p>\n";
        body += &self.overview();
        for color in Color::BOTH {
            body += &self.mistakes_of(color);
        }
        body += &self.comments();
        document(&self.title(), STYLE, &body)
    }

    fn notable(&self) -> impl Iterator<Item = &'a ReviewedMove> {
        self.review.moves().iter().filter(|reviewed| reviewed.is_notable())
    }

    fn title(&self) -> String {
        match self.tree.heading().names() {
            Some(names) => names.join(" – "),
            None => "Review of a game".into(),
        }
    }

    fn heading(&self) -> String {
        let game = self.game;
        let outcome = self.tree.outcome().or(game.outcome());
        let facts = [
            self.tree.event(),
            self.tree.date(),
            Some(format!("{} {}", game.rule(), game.size())),
            Some(format!("{} moves", game.moves().len())),
            outcome.map(|outcome| outcome.to_string()),
        ];
        let facts: Vec<_> = facts.iter().flatten().map(|fact| escaped(fact)).collect();
        let title = escaped(&self.title());
        format!("<h1>{title}</h1>\n<p class=\"faint\">{}</p>\n", facts.join(" · "))
    }

    /// The whole game, beside the counts and the list of its moves.
    fn overview(&self) -> String {
        let board = Diagram::new(self.game).rows(self.rows).numbered_from(1);
        let board = board.crop_to_square(self.game.stones().iter().copied(), 2).svg();
        let [black, white] = Color::BOTH.map(stone);
        let mut html = format!(
            "<section class=\"overview\">\n<figure>{board}</figure>\n<div>\n<table>\n<tr><td></td><th>{black}Black</th><th>{white}White</th></tr>\n"
        );
        let accuracy = |color| self.review.accuracy_of(color);
        html += &row("Accuracy", |color| {
            accuracy(color).map_or("–".into(), |accuracy| format!("{:.0}%", 100.0 * accuracy))
        });
        for reason in Reason::ALL {
            let count = |color| {
                let mistakes = self.review.mistakes_of(color).flat_map(|one| &one.mistake);
                mistakes.filter(|mistake| mistake.reason == reason).count()
            };
            if Color::BOTH.map(count) != [0, 0] {
                html += &row(&reason.to_string(), |color| count(color).to_string());
            }
        }
        html += "</table>\n";
        for remark in self.review.remarks() {
            let _ = writeln!(html, "<p>{remark}</p>");
        }
        html += "<p class=\"moves faint\">";
        for (number, point) in (1..).zip(self.game.moves()) {
            if self.notable().any(|reviewed| reviewed.number == number) {
                let _ = write!(html, "<a class=\"bad\" href=\"#move-{number}\">{number}.{point}?</a> ");
            } else {
                let _ = write!(html, "{number}.{point} ");
            }
        }
        html + "</p>\n</div>\n</section>\n"
    }

    /// One side's mistakes under a heading.
    fn mistakes_of(&self, color: Color) -> String {
        let mut html = match self.tree.player(color) {
            Some(name) => format!("<h2>{color}'s mistakes: {}</h2>\n", escaped(&name)),
            None => format!("<h2>{color}'s mistakes</h2>\n"),
        };
        let Some(worst) = self.review.worst_of(color) else {
            return html + "<p>No mistakes found.</p>\n";
        };
        for reviewed in self.review.mistakes_of(color) {
            let number = reviewed.number;
            let card = Card {
                id: &format!("move-{number}"),
                is_worst: number == worst.number,
                note: &comment(self.comment_on(number)),
                rows: self.rows,
            };
            html += &card.html(reviewed);
        }
        html
    }

    /// The record's comments that are not shown with a mistake.
    fn comments(&self) -> String {
        let mut html = String::new();
        for number in 0..=self.game.moves().len() {
            let comment = comment(self.comment_on(number));
            if comment.is_empty() || self.notable().any(|reviewed| reviewed.number == number) {
                continue;
            }
            if let Some(index) = number.checked_sub(1) {
                let _ = write!(html, "<h3>Move {number}, {}</h3>", self.game.moves()[index]);
            }
            let _ = writeln!(html, "{comment}");
        }
        if html.is_empty() {
            return html;
        }
        format!("<h2>Comments</h2>\n{html}")
    }

    fn comment_on(&self, number: usize) -> &str {
        let node = self.path.get(number).and_then(|&id| self.tree.get(id));
        node.map_or("", |node| node.comment())
    }
}

/// A row of the table, with a cell for each side.
fn row(name: &str, cell: impl Fn(Color) -> String) -> String {
    let [black, white] = Color::BOTH.map(cell);
    format!("<tr><th>{name}</th><td>{black}</td><td>{white}</td></tr>\n")
}
