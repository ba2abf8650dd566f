//! The table of fourth moves against fifth, as one page of HTML to print.

use std::fmt::Write;

use super::words::{Wording, chance, deed, joined, others, worth};
use crate::engine::advice::{Advice, Candidate, PLAYABLE, Row};
use crate::records::diagram::page::{document, escaped, stone};
use crate::records::diagram::{Diagram, Rows};
use crate::rules::{Game, Point};

const STYLE: &str = include_str!("page.css");

/// The plan, the table, and a diagram for each of its rows. The page needs no other file.
#[must_use]
pub fn page(wording: Wording, rows: Rows) -> String {
    let (title, game) = (wording.title(), &wording.advice.game);
    let mut body = format!("<h1>{}</h1>\n", escaped(&title));
    let _ = writeln!(body, "<p class=\"faint\">{}, {}</p>", game.rule(), game.size());
    body += &plan(wording);
    let _ = writeln!(body, "<p>{}</p>", escaped(&wording.remarks().join(" ")));
    if !wording.advice.table.is_empty() {
        let _ = writeln!(body, "<h2>{}</h2>", escaped(&wording.table_title()));
        body += &table(wording);
        let figures = wording.advice.table.iter().filter_map(|row| figure(wording, row, rows));
        let _ = writeln!(body, "<section class=\"boards\">\n{}</section>", joined(figures, ""));
    }
    document(&title, STYLE, &body)
}

fn plan(wording: Wording) -> String {
    let mut html = String::from("<table class=\"plan\">\n<tr><th>Turn<th>Best<th>Chance<th>Next best\n");
    for decision in &wording.advice.plan {
        let (color, value) = (decision.color, worth(decision.value));
        let (stone, deed, others) = (stone(color), deed(decision), others(decision));
        let _ = writeln!(
            html,
            "<tr><td>{stone}{color}<td><b>{deed}</b><td>{value}<td class=\"faint\">{others}"
        );
    }
    html + "</table>\n"
}

fn table(wording: Wording) -> String {
    let advice = wording.advice;
    let width = advice.table.iter().map(|row| row.fifths.len()).max().unwrap_or(0);
    let mut html = String::from("<div class=\"wide\"><table class=\"fifths\">\n<thead><tr><th>4th<th>chance");
    for name in wording.columns() {
        let _ = write!(html, "<th>{name}");
    }
    for letter in ('A'..).take(width) {
        let _ = write!(html, "<th>5{letter}");
    }
    html += "</thead>\n";
    for row in &advice.table {
        let _ = write!(html, "<tr><th>{}<td>{}", row.fourth, worth(row.value));
        for count in wording.counts(row) {
            let _ = write!(html, "<td>{count}");
        }
        for fifth in &row.fifths {
            let class = if advice.has_offers && fifth.is_playable() {
                " class=\"playable\""
            } else {
                ""
            };
            let _ = write!(
                html,
                "<td{class}><span>{}</span><small>{}</small>",
                fifth.point(),
                chance(fifth)
            );
        }
        html += "\n";
    }
    let mut legend = String::from(
        "A fourth move has the chance of the player who makes it, after the choices that remain. \
         A fifth move has Black's. A ? marks a value that is still moving.",
    );
    if advice.has_offers {
        let _ = write!(
            legend,
            " Playable moves, of {:.0}% or more, are shaded here and have capital letters in the diagrams.",
            100.0 * PLAYABLE
        );
    }
    format!("{html}</table></div>\n<p class=\"legend faint\">{legend}</p>\n")
}

/// All diagrams show the same part of the board.
fn all_points(advice: &Advice) -> impl Iterator<Item = Point> {
    let fourths = advice.table.iter().map(|row| row.fourth);
    let fifths = advice.table.iter().flat_map(|row| &row.fifths).map(Candidate::point);
    advice.opening_stones.iter().copied().chain(fourths).chain(fifths)
}

/// The four stones, with a capital letter on each playable fifth move and a small one on the others.
fn figure(wording: Wording, row: &Row, rows: Rows) -> Option<String> {
    let advice = wording.advice;
    let stones = [&advice.opening_stones[..], &[row.fourth]].concat();
    let game = Game::from_moves(advice.game.rule(), advice.game.size(), &stones).ok()?;
    let mut diagram = Diagram::new(&game).rows(rows).numbered_from(1);
    for (letter, fifth) in ('A'..).zip(&row.fifths) {
        let is_small = advice.has_offers && !fifth.is_playable();
        let letter = if is_small { letter.to_ascii_lowercase() } else { letter };
        diagram = diagram.label(fifth.point(), &letter.to_string());
    }
    let [low, high] = Point::around(all_points(advice));
    let svg = diagram.crop(low, high).svg();
    let counts = wording.columns().into_iter().zip(wording.counts(row));
    let counts = joined(counts.map(|(name, count)| format!(" · {name}&nbsp;{count}")), "");
    Some(format!(
        "<figure>{svg}<figcaption><b>4. {}</b>{counts}</figcaption></figure>\n",
        row.fourth
    ))
}
