//! What a new stone makes along one line. The shapes are derived from the rule, never listed.

use std::sync::OnceLock;

use super::{HALF_LINES, Line, half_line_cells, half_line_numbers};
use crate::rules::{Cell, Color, Rule};

/// What a stone makes along one line, weakest first. Only rows through that stone count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    None,
    /// One more stone makes a four.
    ClosedThree,
    /// One more stone makes an open four.
    Three,
    /// An overline, or two fours in one line, for Black in renju.
    Foul,
    /// One more stone wins, but the opponent can prevent that.
    Four,
    /// One more stone wins, and the opponent cannot prevent that.
    OpenFour,
    Five,
}

impl Shape {
    /// The shape in the lowest three bits.
    pub const fn from_bits(bits: usize) -> Self {
        use Shape::{ClosedThree, Five, Foul, Four, None, OpenFour, Three};
        [None, ClosedThree, Three, Foul, Four, OpenFour, Five, None][bits & 7]
    }
}

/// The shapes of both colours for every line under one rule.
pub(super) struct ShapeTable {
    /// Black's shape in the low four bits and White's above them, by [`Line::around`].
    shapes: Box<[u8; 1 << 20]>,
    reach: i32,
}

impl ShapeTable {
    /// The table of `rule`, which is built on first use.
    pub fn of(rule: Rule) -> &'static Self {
        static TABLES: [OnceLock<ShapeTable>; Rule::ALL.len()] = [const { OnceLock::new() }; Rule::ALL.len()];
        TABLES[rule as usize].get_or_init(|| Self::build(rule))
    }

    /// How far away a stone can matter: the fifth point makes an overline or encloses a row.
    pub fn reach(&self) -> i32 {
        self.reach
    }

    fn build(rule: Rule) -> Self {
        if rule == Rule::Freestyle {
            Self::spread(rule, &half_line_numbers::<256>())
        } else {
            Self::spread(rule, &half_line_numbers::<1024>())
        }
    }

    /// Works out each different line once, then copies it to every index that means that line.
    fn spread<const N: usize>(rule: Rule, [behind, ahead]: &[[u16; N]; 2]) -> Self {
        let reach = N.ilog2() as i32 / 2;
        let count = HALF_LINES[reach as usize];
        let mut dense = vec![0; count * count];
        for color in Color::BOTH {
            let half = |number, sign| Segment::half(rule, color, half_line_cells(number), sign);
            let seconds: Vec<Segment> = (0..count).map(|number| half(number, 1)).collect();
            for i in 0..count {
                let first = half(i, -1);
                for j in 0..=i {
                    let bits = (first.join(seconds[j]).shape() as u8) << (4 * color as u8);
                    dense[i * count + j] |= bits;
                    dense[j * count + i] |= bits;
                }
            }
        }
        let mut shapes = vec![0; 1 << 20];
        for (shapes, &i) in shapes.as_chunks_mut::<N>().0.iter_mut().zip(ahead) {
            let dense = &dense[usize::from(i) * count..];
            *shapes = behind.map(|j| dense[usize::from(j)]);
        }
        Self {
            shapes: shapes.try_into().expect("the lengths agree"),
            reach,
        }
    }

    /// Both colours' shapes for the point at `offset`.
    #[inline]
    pub fn pair_at(&self, line: Line, offset: i32) -> u8 {
        self.shapes[line.around(offset, self.reach) % self.shapes.len()]
    }

    /// Both colours' shapes for the centre of `line`.
    pub fn pair(&self, line: Line) -> u8 {
        self.pair_at(line, 0)
    }

    /// What a stone of `color` makes at the centre of `line`.
    pub fn shape(&self, line: Line, color: Color) -> Shape {
        self.shape_at(line, 0, color)
    }

    /// What it makes on the point at `offset`.
    pub fn shape_at(&self, line: Line, offset: i32, color: Color) -> Shape {
        Shape::from_bits(usize::from(self.pair_at(line, offset) >> (4 * color as u8)))
    }
}

/// Eleven points as bits, with the new stone in the middle, from the side of its owner.
#[derive(Clone, Copy)]
struct Segment {
    rule: Rule,
    color: Color,
    own: u32,
    opposing: u32,
    empty: u32,
}

impl Segment {
    const CENTRE: i32 = 5;

    fn half(rule: Rule, color: Color, cells: [Cell; 5], sign: i32) -> Self {
        let bits = |wanted: Cell| {
            let places = (1..).zip(cells).filter(|&(_, cell)| cell == wanted);
            places
                .map(|(distance, _)| 1 << (Self::CENTRE + sign * distance))
                .sum::<u32>()
        };
        let own = bits(color.into()) | 1 << Self::CENTRE;
        Self {
            rule,
            color,
            own,
            opposing: bits((!color).into()),
            empty: bits(Cell::Empty),
        }
    }

    fn join(self, other: Self) -> Self {
        let own = self.own | other.own;
        let opposing = self.opposing | other.opposing;
        Self {
            own,
            opposing,
            empty: self.empty | other.empty,
            ..self
        }
    }

    /// For each window through the centre that would win once filled, its empty points.
    fn gaps(self) -> impl Iterator<Item = u32> {
        (0..5).filter_map(move |shift| {
            let window = 0b011_1110 << shift;
            let ends = 0b100_0001 << shift;
            let blocked = window & !(self.own | self.empty) != 0;
            let overline = self.rule.needs_exactly_five(self.color) && ends & self.own != 0;
            let enclosed = self.rule.is_caro() && ends & self.opposing == ends;
            (!(blocked || overline || enclosed)).then_some(window & self.empty)
        })
    }

    /// The points of the windows that lack exactly `stones` stones.
    fn lacking(self, stones: u32) -> u32 {
        self.gaps()
            .filter(|gap| gap.count_ones() == stones)
            .fold(0, |all, gap| all | gap)
    }

    fn shape(self) -> Shape {
        let is_overline = (0..6).any(|shift| self.own >> shift & 0b11_1111 == 0b11_1111);
        match self.gaps().map(u32::count_ones).min() {
            _ if is_overline && self.rule.has_fouls(self.color) => Shape::Foul,
            Some(0) => Shape::Five,
            Some(1) => self.kind_of_four(),
            Some(2) => {
                let add = |bit| Self {
                    own: self.own | bit,
                    empty: self.empty ^ bit,
                    ..self
                };
                let opens = bits(self.lacking(2)).any(|bit| add(bit).kind_of_four() == Shape::OpenFour);
                if opens { Shape::Three } else { Shape::ClosedThree }
            }
            _ => Shape::None,
        }
    }

    fn kind_of_four(self) -> Shape {
        let completions = self.lacking(1);
        let block = |bit| Self {
            opposing: self.opposing | bit,
            empty: self.empty ^ bit,
            ..self
        };
        // The two ends of a straight four are five points apart.
        let is_straight = completions & completions >> 5 != 0;
        if completions.is_power_of_two() || bits(self.empty).any(|bit| block(bit).lacking(1) == 0) {
            Shape::Four
        } else if self.rule.has_fouls(self.color) && !is_straight {
            Shape::Foul
        } else {
            Shape::OpenFour
        }
    }
}

/// Each set bit of `mask` by itself.
fn bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
