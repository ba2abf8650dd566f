//! What a new stone makes in all four directions together.

use super::shape::Shape;

/// The combination of a point's four shapes, weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Threat {
    #[default]
    None,
    ClosedThree,
    ClosedThrees,
    Three,
    /// A three and a closed three.
    ThreePlus,
    /// Two threes. For Black in renju that is a foul, unless one of them is false.
    DoubleThree,
    /// An overline or two fours for Black in renju: certainly forbidden.
    Foul,
    /// A four and two threes for Black in renju: a foul, unless one of the threes is false.
    SuspectFour,
    Four,
    /// A four and a closed three.
    FourPlus,
    FourThree,
    /// An open four, or two fours.
    OpenFour,
    Five,
}

/// The threat for every four shapes, packed at three bits each.
pub(super) type ThreatTable = [Threat; 4096];

impl Threat {
    pub const COUNT: usize = Self::Five as usize + 1;

    /// The threats that make a four, strongest first.
    pub const FOURS: [Self; 5] = [
        Self::OpenFour,
        Self::FourThree,
        Self::FourPlus,
        Self::Four,
        Self::SuspectFour,
    ];

    pub(super) fn table(has_fouls: bool) -> &'static ThreatTable {
        static TABLES: [ThreatTable; 2] = [Threat::tabulate(false), Threat::tabulate(true)];
        &TABLES[usize::from(has_fouls)]
    }

    const fn tabulate(has_fouls: bool) -> ThreatTable {
        let mut table = [Self::None; 4096];
        let mut shapes = 0;
        while shapes < table.len() {
            table[shapes] = Self::combine(shapes, has_fouls);
            shapes += 1;
        }
        table
    }

    const fn combine(shapes: usize, has_fouls: bool) -> Self {
        let mut count = [0; 8];
        let mut direction = 0;
        while direction < 4 {
            count[Shape::from_bits(shapes >> (3 * direction)) as usize] += 1;
            direction += 1;
        }
        let open_fours = count[Shape::OpenFour as usize];
        let fours = count[Shape::Four as usize] + open_fours;
        match (fours, count[Shape::Three as usize], count[Shape::ClosedThree as usize]) {
            _ if count[Shape::Five as usize] > 0 => Self::Five,
            _ if count[Shape::Foul as usize] > 0 => Self::Foul,
            (2.., _, _) if has_fouls => Self::Foul,
            (1, 2.., _) if has_fouls => Self::SuspectFour,
            _ if fours > 1 || open_fours > 0 => Self::OpenFour,
            (1, 1.., _) => Self::FourThree,
            (1, _, 1..) => Self::FourPlus,
            (1, _, _) => Self::Four,
            (_, 2.., _) => Self::DoubleThree,
            (_, 1, 1..) => Self::ThreePlus,
            (_, 1, _) => Self::Three,
            (_, _, 2..) => Self::ClosedThrees,
            (_, _, 1) => Self::ClosedThree,
            _ => Self::None,
        }
    }

    /// Whether a side that has fouls might be committing one with this threat.
    pub fn may_be_foul(self) -> bool {
        (Self::DoubleThree..=Self::SuspectFour).contains(&self)
    }

    /// Whether it can decide a position without a search, so that its points are worth listing.
    pub fn is_tactical(self) -> bool {
        self >= Self::DoubleThree
    }

    /// Whether any of four is [tactical](Self::is_tactical), without a branch for each.
    pub(super) fn any_is_tactical([[a, b], [c, d]]: [[Self; 2]; 2]) -> bool {
        let carried = |threat: Self| threat as u32 + 16 - Self::DoubleThree as u32;
        carried(a) | carried(b) | carried(c) | carried(d) >= 16
    }

    pub fn is_four(self) -> bool {
        self >= Self::SuspectFour
    }
}
