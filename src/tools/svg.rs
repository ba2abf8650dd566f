//! Pictures as SVG: a diagram of a game, and a chart of its chances.

use quick_xml::escape::escape;

use crate::rules::{column_letter, is_star};
use crate::text::printable;
use crate::{Color, Game, Point};

/// The distance between two lines of the board, which is also the margin.
const PITCH: usize = 30;
const PAINTS: [&str; 2] = ["#000", "#fff"];

fn picture(width: usize, height: usize, parts: impl Iterator<Item = String>) -> String {
    let head = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" text-anchor="middle"><rect width="{width}" height="{height}" fill="#fff"/>"##
    );
    [head]
        .into_iter()
        .chain(parts)
        .chain(["</svg>\n".into()])
        .collect::<Vec<_>>()
        .join("\n")
}

/// A text, centred on a place.
fn text([x, y]: [usize; 2], paint: &str, words: &str) -> String {
    format!(
        r#"<text x="{x}" y="{}" fill="{paint}">{}</text>"#,
        y + 5,
        escape(printable(words).replace(['\u{fffe}', '\u{ffff}'], " "))
    )
}

fn line([x1, y1]: [usize; 2], [x2, y2]: [usize; 2], paint: &str) -> String {
    format!(r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{paint}"/>"#)
}

/// The board with numbered moves and these `labels`, above the lines of a `caption`.
pub fn diagram(game: &Game, labels: &[(Point, &str)], caption: &[String]) -> String {
    let (size, mut parts) = (game.size(), Vec::new());
    let place = |point: Point| [PITCH * (point.x() + 1) + PITCH / 2, PITCH * (size.height() - point.y())];
    let disc = |[x, y]: [usize; 2], radius: usize, fill: &str, rim: &str| {
        format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{rim}"/>"#)
    };
    for x in 0..size.width() {
        let [left, bottom] = place(Point::at(x, 0));
        parts.extend([
            line([left, bottom], [left, PITCH], "#000"),
            text([left, bottom + PITCH - 4], "#000", &column_letter(x).to_string()),
        ]);
    }
    for y in 0..size.height() {
        let [right, top] = place(Point::at(size.width() - 1, y));
        parts.extend([
            line(place(Point::at(0, y)), [right, top], "#000"),
            text([PITCH / 2, top], "#000", &(y + 1).to_string()),
        ]);
    }
    parts.extend(
        size.points()
            .filter(|&point| is_star(size, point))
            .map(|point| disc(place(point), 3, "#000", "#000")),
    );
    for &(point, label) in labels.iter().filter(|label| game.stone(label.0).is_none()) {
        parts.extend([
            disc(place(point), 11, "#fff", "#fff"),
            text(place(point), "#000", label),
        ]);
    }
    for &point in game.stones() {
        let color = game.stone(point).unwrap_or(Color::Black);
        parts.push(disc(place(point), PITCH / 2 - 1, PAINTS[color], "#000"));
        parts.extend(
            game.moves()
                .iter()
                .position(|&played| played == point)
                .map(|index| text(place(point), PAINTS[!color], &(index + 1).to_string())),
        );
    }
    let (width, bottom) = (PITCH * (size.width() + 1) + PITCH / 2, PITCH * (size.height() + 2));
    let wrapped = caption.iter().flat_map(|line| {
        line.chars()
            .collect::<Vec<_>>()
            .chunks(width / 9)
            .map(String::from_iter)
            .collect::<Vec<_>>()
    });
    let rows: Vec<_> = wrapped
        .take(12)
        .enumerate()
        .map(|(row, words)| text([width / 2, bottom + 18 * row], "#000", &words))
        .collect();
    picture(width, bottom + 18 * rows.len(), parts.into_iter().chain(rows))
}

/// Black's chance after each move.
pub fn chart(chances: &[f64]) -> String {
    let (left, top, width, height) = (50, 30, 540, 200);
    let place = |number: usize, chance: f64| {
        [
            left + width * number / chances.len().max(1),
            top + (height as f64 * (1.0 - chance)) as usize,
        ]
    };
    let mut parts = vec![text([left + width / 2, 12], "#000", "Black's chance after each move")];
    for chance in [0.0, 0.5, 1.0] {
        parts.extend([
            line(place(0, chance), [left + width, place(0, chance)[1]], "#aaa"),
            text([left / 2, place(0, chance)[1]], "#000", &format!("{}%", 100.0 * chance)),
        ]);
    }
    let numbers = (1..=chances.len()).filter(|number| number % (5 * chances.len().div_ceil(60)) == 0);
    parts.extend(numbers.map(|number| text([place(number, 0.0)[0], top + height + 14], "#000", &number.to_string())));
    let points: Vec<_> = (1..)
        .zip(chances)
        .map(|(number, &chance)| place(number, chance).map(|at| at.to_string()).join(","))
        .collect();
    parts.push(format!(
        r##"<polyline points="{}" fill="none" stroke="#000" stroke-width="2"/>"##,
        points.join(" ")
    ));
    picture(left + width + 20, top + height + 30, parts.into_iter())
}
