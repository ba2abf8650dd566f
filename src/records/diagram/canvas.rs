//! The few elements of SVG that the pictures are made of.

use crate::support::text::printable;

pub const BLACK: &str = "#000";
pub const WHITE: &str = "#fff";
pub const GREY: &str = "#aaa";
pub const FONT_SIZE: usize = 13;

/// Pixels from the left and from the top.
pub type Place = [usize; 2];

#[derive(Default)]
pub struct Canvas {
    elements: Vec<String>,
}

impl Canvas {
    pub fn line(&mut self, [x1, y1]: Place, [x2, y2]: Place, paint: &str, width: usize) {
        self.elements.push(format!(
            r#"<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{paint}" stroke-width="{width}" stroke-linecap="square"/>"#
        ));
    }

    pub fn disc(&mut self, [x, y]: Place, radius: usize, fill: &str, rim: &str) {
        self.elements.push(format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}" stroke="{rim}"/>"#
        ));
    }

    /// Hides the lines around a place. A page may give the class `ground` another colour.
    pub fn clearing(&mut self, [x, y]: Place, radius: usize) {
        self.elements.push(format!(
            r#"<circle class="ground" cx="{x}" cy="{y}" r="{radius}" fill="{WHITE}" stroke="{WHITE}"/>"#
        ));
    }

    pub fn ring(&mut self, [x, y]: Place, radius: usize, paint: &str) {
        self.elements.push(format!(
            r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="none" stroke="{paint}" stroke-width="2"/>"#
        ));
    }

    pub fn polyline(&mut self, places: &[Place], paint: &str) {
        let points: Vec<_> = places.iter().map(|[x, y]| format!("{x},{y}")).collect();
        self.elements.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{paint}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round"/>"#,
            points.join(" ")
        ));
    }

    /// A text, centred on a place.
    pub fn text(&mut self, place: Place, paint: &str, words: &str) {
        self.sized_text(place, FONT_SIZE, paint, words);
    }

    pub fn sized_text(&mut self, [x, y]: Place, size: usize, paint: &str, words: &str) {
        let baseline = y + size * 2 / 5;
        let font = if size == FONT_SIZE {
            String::new()
        } else {
            format!(r#" font-size="{size}""#)
        };
        self.elements.push(format!(
            r#"<text x="{x}" y="{baseline}" fill="{paint}"{font}>{}</text>"#,
            escaped(words)
        ));
    }

    /// Moves all that has been drawn so far.
    pub fn shift_right(&mut self, pixels: usize) {
        self.elements
            .insert(0, format!(r#"<g transform="translate({pixels})">"#));
        self.elements.push("</g>".into());
    }

    /// The whole picture, on a white ground.
    pub fn finish(self, width: usize, height: usize) -> String {
        let head = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="{FONT_SIZE}" text-anchor="middle">"#
        );
        let ground = format!(r#"<rect class="ground" width="{width}" height="{height}" fill="{WHITE}"/>"#);
        format!("{head}{ground}\n{}\n</svg>\n", self.elements.join("\n"))
    }
}

/// The text without the characters that XML forbids or would take for markup.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace(['\u{fffe}', '\u{ffff}'], " ")
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// About how wide a text is, in tenths of the font's size. The font is the viewer's, so this errs
/// on the wide side.
pub fn text_width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

fn char_width(character: char) -> usize {
    match character {
        'M' | 'W' | 'm' | 'w' | '%' | '@' | '\u{1100}'.. => 10,
        capital if capital.is_uppercase() => 8,
        _ => 6,
    }
}

/// Breaks `text` into lines of at most `width` pixels, at spaces where it has them.
pub fn wrap(text: &str, width: usize) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    loop {
        let mut used = 0;
        let overflow = rest.char_indices().find(|&(at, character)| {
            used += char_width(character);
            at > 0 && used * FONT_SIZE > width * 10
        });
        let Some((end, _)) = overflow else {
            lines.push(rest);
            return lines;
        };
        let (line, later) = rest.split_at(rest[..end].rfind(' ').unwrap_or(end));
        lines.push(line);
        rest = later.trim_start();
    }
}
