//! A summary as one page of HTML, to send or to print.

use std::fmt::Write;

use super::summary::{GameResult, ReviewedGame, Summary};
use crate::records::diagram::Rows;
use crate::records::diagram::page::{document, escaped, stone};
use crate::rules::Color;
use crate::workbench::review::Reason;
use crate::workbench::review::card::{self, Card};

const STYLE: &str = include_str!("page.css");
const ACCURACY: &str = "A move's accuracy is 100% if it is the best, and falls to 0% for a blunder. \
                        Moves in a lost position do not count, unless they are mistakes.";

/// A page with the results, the kinds of mistakes, the list of games, and the worst mistakes in diagrams.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SummaryPage<'a> {
    summary: &'a Summary<'a>,
    notes: &'a [String],
    rows: Rows,
}

impl<'a> SummaryPage<'a> {
    /// The page of a `summary`. The `notes` tell what was skipped or assumed in reading the games.
    pub fn new(summary: &'a Summary<'a>, notes: &'a [String], rows: Rows) -> Self {
        Self { summary, notes, rows }
    }

    /// The page, which needs no other file.
    #[must_use]
    pub fn html(&self) -> String {
        let title = format!("{}'s games", self.summary.pupil().name);
        let mut body = format!("<h1>{}</h1>\n", escaped(&title));
        let _ = writeln!(
            body,
            "<p class=\"faint\">{}</p>",
            escaped(&self.summary.remarks().join(" "))
        );
        let _ = writeln!(
            body,
            "<section class=\"totals\">\n{}{}</section>",
            self.results(),
            self.kinds()
        );
        body += &self.games();
        for note in self.notes {
            let _ = writeln!(body, "<p class=\"notes faint\">Note: {}</p>", escaped(note));
        }
        body += &self.worst();
        document(&title, &[card::STYLE, STYLE].concat(), &body)
    }

    fn results(&self) -> String {
        let [black, white] = Color::BOTH.map(|color| self.summary.as_color(color));
        let row = |name: &str, class: &str, cell: &dyn Fn(&Summary) -> String| {
            let cells = [&black, &white, self.summary].map(cell).join("</td><td>");
            format!("<tr class=\"{class}\"><th>{name}</th><td>{cells}</td></tr>\n")
        };
        let [as_black, as_white] = Color::BOTH.map(|color| format!("<th>{}{color}</th>", stone(color)));
        let mut html =
            format!("<div>\n<h2>Results</h2>\n<table>\n<tr><td></td>{as_black}{as_white}<th>All</th></tr>\n");
        html += &row("Games", "total", &|part| part.games().len().to_string());
        for (result, name) in GameResult::ALL.into_iter().zip(["Won", "Drawn", "Lost", "Unfinished"]) {
            if result != GameResult::Unfinished || self.summary.games_with(result) > 0 {
                html += &row(name, "", &|part| part.games_with(result).to_string());
            }
        }
        html += &row("Accuracy", "total", &|part| percent(part.accuracy()));
        format!("{html}</table>\n<p class=\"notes faint\">{ACCURACY}</p>\n</div>\n")
    }

    fn kinds(&self) -> String {
        let counts = Reason::ALL.map(|reason| (reason, self.summary.count(reason)));
        let most = counts.iter().map(|&(_, (count, _))| count).fold(1, usize::max);
        let mut html = String::from("<div>\n<h2>Kinds of mistakes</h2>\n<table class=\"kinds\">\n");
        html += "<tr><td></td><td></td><th>Moves</th><th>Games</th></tr>\n";
        for (reason, (count, games)) in counts {
            let bar = format!("<div class=\"bar\" style=\"width: {}%\"></div>", 100 * count / most);
            let _ = writeln!(
                html,
                "<tr><th>{reason}</th><td>{bar}</td><td>{count}</td><td>{games}</td></tr>"
            );
        }
        let all = self.summary.mistakes();
        format!("{html}<tr class=\"total\"><th>All</th><td></td><td>{all}</td><td></td></tr>\n</table>\n</div>\n")
    }

    fn games(&self) -> String {
        let mut html =
            String::from("<h2>Games</h2>\n<div class=\"wide\"><table class=\"games\">\n<thead><tr><td></td>");
        for name in ["As", "Against", "Date", "Rule", "Result"] {
            let _ = write!(html, "<th class=\"words\">{name}</th>");
        }
        html += "<th>Moves</th><th>Accuracy</th><th>Mistakes</th></tr></thead>\n";
        for game in self.summary.games() {
            html += &game_row(game);
        }
        html + "</table></div>\n"
    }

    fn worst(&self) -> String {
        let mut html = String::from("<h2>The worst mistakes</h2>\n");
        let worst = self.summary.worst();
        if worst.is_empty() {
            html += "<p>No mistakes found.</p>\n";
        }
        for (game, reviewed) in worst {
            let card = Card {
                id: &format!("game-{}-move-{}", game.number, reviewed.number),
                is_worst: false,
                note: &format!(
                    "<p class=\"faint\">{} · {}</p>",
                    escaped(&game.title()),
                    game.rule_and_board()
                ),
                rows: self.rows,
            };
            html += &card.html(reviewed);
        }
        html
    }
}

fn game_row(reviewed: &ReviewedGame) -> String {
    let game = reviewed.game;
    let (number, color) = (reviewed.number, game.color);
    let stone = stone(color);
    let opponent = escaped(&game.opponent().unwrap_or("?".into()));
    let place = escaped(&game.place);
    let date = escaped(&game.tree.date().unwrap_or_default());
    let rule = reviewed.rule_and_board();
    let result = reviewed.result().name();
    let moves = game.game.moves().len();
    let accuracy = percent(reviewed.accuracy);
    let mistakes = reviewed.mistakes.len();
    format!(
        r#"<tr><td>{number}</td><td class="words">{stone}{color}</td><td class="words long">{opponent} <small class="faint">{place}</small></td>
<td class="words">{date}</td><td class="words">{rule}</td><td class="words {result}">{result}</td><td>{moves}</td><td>{accuracy}</td><td>{mistakes}</td></tr>
"#
    )
}

fn percent(share: Option<f64>) -> String {
    share.map_or("–".into(), |share| format!("{:.0}%", 100.0 * share))
}
