//! Reading points and moves from text.

use std::str::FromStr;

use super::{Error, Point};
use crate::support::text::excerpt;

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |digits: &str| digits.trim().parse::<usize>().ok();
        let read = || {
            if let Some((x, y)) = text.split_once(',') {
                return Self::new(number(x)?, number(y)?);
            }
            let (letter, row) = text.trim().split_at_checked(1)?;
            let x = letter.as_bytes()[0].to_ascii_lowercase().checked_sub(b'a')?;
            Self::new(x.into(), number(row)?.checked_sub(1)?)
        };
        read().ok_or_else(|| Error::BadPoint(excerpt(text)))
    }
}

/// Reads pos notation such as `h8i9g7`, in any case, with or without spaces or commas. A word such as
/// `7,7` is one point.
///
/// # Errors
/// If some part of the text is not a point.
pub fn parse_moves(text: &str) -> Result<Vec<Point>, Error> {
    let mut moves = Vec::new();
    for word in text.split_whitespace() {
        if let Ok(point) = word.parse() {
            moves.push(point);
            continue;
        }
        for mut names in word.split(',') {
            while !names.is_empty() {
                let next = names.char_indices().skip(1).find(|(_, c)| !c.is_ascii_digit());
                let (point, rest) = names.split_at(next.map_or(names.len(), |(at, _)| at));
                moves.push(point.parse()?);
                names = rest;
            }
        }
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Size;

    #[test]
    fn every_point_survives_printing() {
        for point in Size::square(25).unwrap().points() {
            assert_eq!(point.to_string().parse(), Ok(point));
        }
    }

    #[test]
    fn moves_read_with_any_spacing_and_case() {
        let plain = parse_moves("h8i9g17").unwrap();
        assert_eq!(plain[2], Point::new(6, 16).unwrap());
        assert_eq!(parse_moves(" H8 i9,\tG17\r\n").unwrap(), plain);
        assert_eq!(parse_moves("7,7 i9 6,16").unwrap(), plain);
    }

    #[test]
    fn bad_points_are_refused() {
        for text in ["", "h", "8", "h0", "z1", "a26", "-1,2", "1,2,3", "é8", "h8x"] {
            assert!(text.parse::<Point>().is_err(), "{text}");
        }
        assert!(parse_moves("h8五9").is_err());
    }
}
