//! The opening rules, each as a list of turns.

use std::fmt;
use std::str::FromStr;

use super::{Action, OpeningError, Phase, Zone};
use crate::rules::Color::{self, Black, White};
use crate::rules::Size;
use crate::support::text::excerpt;

/// A way to begin a game fairly. It reads and prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OpeningRule {
    /// `swap2`: three stones, then the other player picks a colour or adds two more.
    Swap2,
    /// `soosyrv-8`: renju, with two swaps and up to eight fifth moves.
    Soosyrv8,
    /// `taraguchi-10`: renju, with a swap after each move or ten fifth moves.
    Taraguchi10,
    /// `yamaguchi`: renju, with one swap and a declared number of fifth moves.
    Yamaguchi,
    /// `rif`: renju, with one swap and two fifth moves.
    Rif,
    /// `swap`: one stone, then the other player picks a colour.
    Swap,
    /// `swap-3`: three stones, then the other player picks a colour.
    Swap3,
    /// `pro`: the third stone lies outside the central 5x5.
    Pro,
    /// `long-pro`: the third stone lies outside the central 7x7.
    LongPro,
}

/// What is asked of whoever has this colour at the time.
pub(crate) type Turn = (Color, Phase);

const fn within(color: Color, distance: usize) -> Turn {
    (color, Phase::Place(Zone::Within(distance)))
}

const fn beyond(color: Color, distance: usize) -> Turn {
    (color, Phase::Place(Zone::Beyond(distance)))
}

const fn anywhere(color: Color) -> Turn {
    (color, Phase::Place(Zone::Anywhere))
}

const fn may_swap(color: Color) -> Turn {
    (color, Phase::Choose(None))
}

const RENJU_OPENING: [Turn; 3] = [within(Black, 0), within(Black, 1), within(Black, 2)];
pub(crate) const OFFERING: [Turn; 2] = [(Black, Phase::Offer), (White, Phase::Keep)];
pub(crate) const ADDING_TWO: [Turn; 3] = [anywhere(White), anywhere(White), may_swap(Black)];

impl OpeningRule {
    /// Every opening rule.
    pub const ALL: &[Self] = &[
        Self::Swap2,
        Self::Soosyrv8,
        Self::Taraguchi10,
        Self::Yamaguchi,
        Self::Rif,
        Self::Swap,
        Self::Swap3,
        Self::Pro,
        Self::LongPro,
    ];

    /// The name that it reads from, such as `soosyrv-8`.
    #[must_use]
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Self::Swap2 => "swap2",
            Self::Soosyrv8 => "soosyrv-8",
            Self::Taraguchi10 => "taraguchi-10",
            Self::Yamaguchi => "yamaguchi",
            Self::Rif => "rif",
            Self::Swap => "swap",
            Self::Swap3 => "swap-3",
            Self::Pro => "pro",
            Self::LongPro => "long-pro",
        }
    }

    /// Whether it is one of renju's, which need its board of 15x15.
    #[must_use]
    #[doc(hidden)]
    pub fn is_for_renju(self) -> bool {
        matches!(self, Self::Soosyrv8 | Self::Taraguchi10 | Self::Yamaguchi | Self::Rif)
    }

    /// Whether a game on a board of `size` can open in this way.
    ///
    /// # Errors
    /// If renju's board is needed, or the board is too small.
    pub(crate) fn check(self, size: Size) -> Result<(), OpeningError> {
        if self.is_for_renju() && size != Size::default() {
            return Err(OpeningError::NeedsRenjuBoard);
        }
        for (_, phase) in self.turns() {
            if let Phase::Place(zone) = phase
                && !size.points().any(|point| zone.contains(size, point))
            {
                return Err(OpeningError::BoardTooSmall(size));
            }
        }
        Ok(())
    }

    /// The turns in order, if nobody takes a third way.
    pub(super) fn turns(self) -> Vec<Turn> {
        let renju = |middle: &[Turn]| [&RENJU_OPENING, middle, &OFFERING].concat();
        let three_stones_then = |choice: Turn| vec![anywhere(Black), anywhere(Black), anywhere(Black), choice];
        match self {
            Self::Swap2 => three_stones_then((White, Phase::Choose(Some(Action::AddTwo)))),
            Self::Soosyrv8 => renju(&[
                may_swap(White),
                anywhere(White),
                (White, Phase::Declare(8)),
                may_swap(Black),
            ]),
            Self::Taraguchi10 => vec![
                within(Black, 0),
                may_swap(White),
                within(White, 1),
                may_swap(Black),
                within(Black, 2),
                may_swap(White),
                within(White, 3),
                (Black, Phase::Choose(Some(Action::Declare(10)))),
                within(Black, 4),
                may_swap(White),
            ],
            Self::Yamaguchi => renju(&[(Black, Phase::Declare(20)), may_swap(White), anywhere(White)]),
            Self::Rif => renju(&[may_swap(White), anywhere(White)]),
            Self::Swap => vec![anywhere(Black), may_swap(White)],
            Self::Swap3 => three_stones_then(may_swap(White)),
            Self::Pro => vec![within(Black, 0), anywhere(White), beyond(Black, 2)],
            Self::LongPro => vec![within(Black, 0), anywhere(White), beyond(Black, 3)],
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Case, spaces and hyphens do not matter: `Soosyrv 8` and `swap3` are read too.
impl FromStr for OpeningRule {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let plain = |name: &str| name.trim().replace([' ', '-', '_'], "").to_ascii_lowercase();
        let wanted = plain(text);
        let found = Self::ALL.iter().find(|rule| plain(rule.name()) == wanted);
        found.copied().ok_or_else(|| OpeningError::BadRule(excerpt(text)))
    }
}
