//! Colours and points as the tools print them.

use crate::{Color, Point};

pub fn color_name(color: Color) -> String {
    color.to_string().to_lowercase()
}

pub fn names<'a>(points: impl IntoIterator<Item = &'a Point>) -> Vec<String> {
    points.into_iter().map(Point::to_string).collect()
}
