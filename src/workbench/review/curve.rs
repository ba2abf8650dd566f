//! The chart of a review's page: Black's share of the picture is its chance.

use std::fmt::Write;

use super::reviewed_move::ReviewedMove;

const LEFT: f64 = 40.0;
const TOP: f64 = 10.0;
const WIDTH: f64 = 830.0;
const HEIGHT: f64 = 170.0;

/// An SVG in which each notable move is a link to the element `move-N`.
pub(super) fn curve(moves: &[ReviewedMove]) -> String {
    let (Some(first), Some(last)) = (moves.first(), moves.last()) else {
        return String::new();
    };
    let across =
        |number: usize| LEFT + WIDTH * (number - first.number) as f64 / (last.number - first.number).max(1) as f64;
    let down = |chance: f64| TOP + HEIGHT * (1.0 - chance);
    let bottom = down(0.0);
    let middle = down(0.5);
    let right = LEFT + WIDTH;
    let mut svg = format!(
        r##"<svg class="chart" viewBox="0 0 880 205" role="img" aria-label="Black's chance after each move" fill="#6d675e">
<rect x="{LEFT}" y="{TOP}" width="{WIDTH}" height="{HEIGHT}" fill="#fff" stroke="#ddd6c9"/>
<polygon fill="#45423d" points="{LEFT},{bottom}"##
    );
    for reviewed in moves {
        let _ = write!(
            svg,
            " {:.1},{:.1}",
            across(reviewed.number),
            down(reviewed.black_chance())
        );
    }
    let _ = writeln!(svg, r#" {:.1},{bottom}"/>"#, across(last.number));
    let _ = writeln!(
        svg,
        r##"<path d="M{LEFT} {middle}H{right}" stroke="#a39c90" stroke-dasharray="4 4"/>"##
    );
    for percent in [0, 50, 100] {
        let y = down(f64::from(percent) / 100.0) + 4.0;
        let _ = writeln!(svg, r#"<text x="34" y="{y}" text-anchor="end">{percent}%</text>"#);
    }
    let step = 5 * moves.len().div_ceil(100);
    for reviewed in moves {
        let number = reviewed.number;
        let x = across(reviewed.number);
        if number % step == 0 {
            let _ = writeln!(svg, r#"<text x="{x:.1}" y="200" text-anchor="middle">{number}</text>"#);
        }
        if reviewed.is_notable() {
            let y = down(reviewed.black_chance());
            let _ = writeln!(
                svg,
                r##"<a href="#move-{number}"><title>{reviewed}</title><circle cx="{x:.1}" cy="{y:.1}" r="5.5" fill="#c2372c" stroke="#fff" stroke-width="1.5"/></a>"##
            );
        }
    }
    svg + "</svg>\n"
}
