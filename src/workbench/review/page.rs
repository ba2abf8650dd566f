//! A review as one page of HTML, to send or to print.

use std::fmt::Write;

use super::curve::curve;
use super::reviewed_move::{LostWin, ReviewedMove};
use super::state::Review;
use crate::records::diagram::page::{comment, document, escaped, numbered, stone};
use crate::records::diagram::{Diagram, Rows};
use crate::records::{GameTree, NodeId, Shape};
use crate::rules::{Color, Game};

const STYLE: &str = include_str!("page.css");
/// The most moves of a better line that are shown, unless it is a forced win.
const LONGEST_LINE: usize = 9;

/// A page with the chart, the game, and each mistake's diagram beside that of the better line.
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
        body += "<h2>Mistakes</h2>\n";
        for reviewed in self.notable() {
            body += &self.mistake(reviewed);
        }
        if self.notable().next().is_none() {
            body += "<p>No mistakes found.</p>\n";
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
        let board = self.diagram(self.game).numbered_from(1);
        let board = board.crop_to_square(self.game.stones().iter().copied(), 2).svg();
        let [black, white] = Color::BOTH.map(stone);
        let mut html = format!(
            "<section class=\"overview\">\n<figure>{board}</figure>\n<div>\n<table>\n<tr><td></td><th>{black}Black</th><th>{white}White</th></tr>\n"
        );
        html += &self.count_row("Mistakes", ReviewedMove::is_mistake);
        html += &self.count_row("Forced wins let go", |reviewed| reviewed.lost_win.is_some());
        html += "</table>\n";
        if let Some(start) = self.review.forced_from() {
            let color = start.color;
            let number = start.number;
            let point = start.played;
            let _ = writeln!(html, "<p>{color}'s forced win began at move {number}, {point}.</p>");
        }
        if let Some(last) = self.review.moves().iter().rfind(|reviewed| reviewed.is_in_opening) {
            let last = last.number;
            let _ = writeln!(
                html,
                "<p>The opening rule's stones, up to move {last}, are not judged.</p>"
            );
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

    fn count_row(&self, name: &str, counts: impl Fn(&ReviewedMove) -> bool) -> String {
        let count = |color| self.notable().filter(|one| one.color == color && counts(one)).count();
        let [black, white] = Color::BOTH.map(count);
        format!("<tr><th>{name}</th><td>{black}</td><td>{white}</td></tr>\n")
    }

    fn mistake(&self, reviewed: &ReviewedMove) -> String {
        let ReviewedMove {
            number,
            color,
            played,
            best,
            ..
        } = *reviewed;
        let mut as_played = self.game.clone();
        while as_played.moves().len() > number {
            as_played.undo();
        }
        let mut better = as_played.clone();
        better.undo();
        let most = if reviewed.best_score.is_win() {
            usize::MAX
        } else {
            LONGEST_LINE
        };
        let line = reviewed.better_line.iter().take(most);
        let line: Vec<_> = line.copied().take_while(|&point| better.play(point).is_ok()).collect();

        // Both pictures show the same part of the board.
        let shown = || better.stones().iter().copied().chain([played]);
        let left = self.diagram(&as_played).mark(played, Shape::Triangle).label(best, "A");
        let left = left.crop_to_square(shown(), 1).svg();
        let right = self.diagram(&better).numbering(line.len());
        let right = right.crop_to_square(shown(), 1).svg();

        let tag = match reviewed.lost_win {
            Some(LostWin::Missed) => "Misses a forced win",
            Some(LostWin::ThrownAway) => "Throws away a forced win",
            None if reviewed.score.is_loss() => "Allows a forced win",
            None => "Mistake",
        };
        let [before, after] = [reviewed.best_score, reviewed.score].map(|score| 100.0 * score.win_chance());
        let stone = stone(color);
        let line = numbered(&line);
        let comment = comment(self.comment_on(number));
        format!(
            r#"<article id="move-{number}">
<h3>{stone}Move {number}, {color} {played}<span class="tag">{tag}</span></h3>
<p class="faint">{color}'s chance goes from {before:.0}% to {after:.0}%.</p>{comment}
<div class="boards">
<figure>{left}<figcaption><span class="bad">Played:</span> {played}, with the triangle. A is better.</figcaption></figure>
<figure>{right}<figcaption><span class="good">Better:</span> {line}</figcaption></figure>
</div>
</article>
"#
        )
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

    fn diagram(&self, game: &Game) -> Diagram {
        Diagram::new(game).rows(self.rows)
    }
}
