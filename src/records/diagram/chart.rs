//! The course of a game as an SVG chart.

use super::canvas::{BLACK, Canvas, GREY};

const LEFT: usize = 50;
const TOP: usize = 30;
const WIDTH: usize = 540;
const HEIGHT: usize = 200;

/// An SVG chart of Black's chance, from 0 to 1, after each move.
#[must_use]
pub fn chart(chances: &[f64]) -> String {
    let across = |number: usize| LEFT + WIDTH * number / chances.len().max(1);
    let down = |chance: f64| TOP + (HEIGHT as f64 * (1.0 - chance.clamp(0.0, 1.0))) as usize;
    let mut canvas = Canvas::default();
    canvas.text([LEFT + WIDTH / 2, 12], BLACK, "Black's chance after each move");
    for chance in [0.0, 0.5, 1.0] {
        let y = down(chance);
        canvas.line([LEFT, y], [LEFT + WIDTH, y], GREY, 1);
        canvas.text([LEFT / 2, y], BLACK, &format!("{}%", 100.0 * chance));
    }
    let step = 5 * chances.len().div_ceil(60).max(1);
    for number in (step..=chances.len()).step_by(step) {
        canvas.text([across(number), TOP + HEIGHT + 14], BLACK, &number.to_string());
    }
    let curve: Vec<_> = (1..)
        .zip(chances)
        .map(|(number, &chance)| [across(number), down(chance)])
        .collect();
    canvas.polyline(&curve, BLACK);
    canvas.finish(LEFT + WIDTH + 20, TOP + HEIGHT + 30)
}
