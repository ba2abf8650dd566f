//! The properties that list points.

use crate::records::note::Filling;
use crate::rules::Color;

pub(super) const AREAS: [(&str, Filling); 7] = [
    ("AB", Filling::Stones(Color::Black)),
    ("AW", Filling::Stones(Color::White)),
    ("AE", Filling::Empty),
    ("TR", Filling::Triangles),
    ("SQ", Filling::Squares),
    ("CR", Filling::Circles),
    ("MA", Filling::Crosses),
];
