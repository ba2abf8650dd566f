//! What the pages of HTML share. A page is one file, without scripts and without links to others.

pub(crate) use super::canvas::escaped;
use crate::rules::{Color, Point};

const STYLE: &str = include_str!("page.css");

/// A whole page. The `title` is text, and the rest is markup.
pub(crate) fn document(title: &str, style: &str, body: &str) -> String {
    let title = escaped(title);
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}{style}</style>
</head>
<body>
{body}<footer>Made with Fivefold</footer>
</body>
</html>
"#
    )
}

/// A user's comment with its line breaks, or nothing if it is empty.
pub(crate) fn comment(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().map(escaped).collect();
    if lines.is_empty() {
        return String::new();
    }
    format!(r#"<p class="comment">{}</p>"#, lines.join("\n"))
}

/// A small stone to stand in a line of text.
pub(crate) fn stone(color: Color) -> String {
    format!(r#"<span class="stone {color}"></span>"#)
}

/// Moves with the numbers that a diagram of them has.
pub(crate) fn numbered(moves: &[Point]) -> String {
    let words = (1..)
        .zip(moves)
        .map(|(number, point)| format!("{number}.&nbsp;{point}"));
    words.collect::<Vec<_>>().join("&ensp;")
}
