//! What to look for.

use std::ops::RangeInclusive;

use super::pattern::Pattern;
use crate::rules::{Color, Game, Rule, Size};

/// What the games must have. A new one asks for all games and their first moves, and each method
/// narrows it.
///
/// Texts are compared without regard to case or accents. A name fits if it holds each word that is asked for.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Query {
    pub(super) position: Option<Game>,
    pub(super) follows_its_rule: bool,
    pub(super) player: Option<String>,
    pub(super) sides: [Option<String>; 2],
    pub(super) event: Option<String>,
    pub(super) years: Option<RangeInclusive<u16>>,
    pub(super) rule: Option<Rule>,
    pub(super) size: Option<Size>,
    pub(super) opening: Option<String>,
    pub(super) comment: Option<String>,
    pub(super) pattern: Option<Pattern>,
}

impl Query {
    /// Asks for all games.
    pub fn new() -> Self {
        Self::default()
    }

    /// The games on the board of `position` that reach its stones with its side to move, in any
    /// orientation and by any order of moves. Its rule does not matter.
    pub fn at(mut self, position: &Game) -> Self {
        self.position = Some(position.clone());
        self
    }

    /// Those [at](Self::at) `position` that are under its rule too, unless another [rule](Self::rule) is asked for.
    ///
    /// Freestyle is also the rule of a position for which nobody has named one. So it does not count where the
    /// filters on details leave no game of freestyle on that board, whatever their moves.
    pub fn at_under_its_rule(mut self, position: &Game) -> Self {
        self.follows_its_rule = true;
        self.at(position)
    }

    /// The games of this player, with either colour.
    pub fn player(mut self, name: &str) -> Self {
        self.player = Some(name.into());
        self
    }

    /// The games in which this player had `color`.
    #[doc(hidden)]
    pub fn player_as(mut self, color: Color, name: &str) -> Self {
        self.sides[color] = Some(name.into());
        self
    }

    /// The games of this tournament.
    pub fn event(mut self, name: &str) -> Self {
        self.event = Some(name.into());
        self
    }

    /// The games that are dated within these years.
    pub fn years(mut self, years: RangeInclusive<u16>) -> Self {
        self.years = Some(years);
        self
    }

    /// The games under this rule.
    pub fn rule(mut self, rule: Rule) -> Self {
        self.rule = Some(rule);
        self
    }

    /// The games on this board.
    #[doc(hidden)]
    pub fn size(mut self, size: Size) -> Self {
        self.size = Some(size);
        self
    }

    /// The games that begin with one of renju's 26 openings, given by its code or its name, such as
    /// `D4` or `Kagetsu`. Any other name is looked for in what the records call their opening and
    /// their opening rule, such as `Soosyrv`.
    pub fn opening(mut self, name: &str) -> Self {
        self.opening = Some(name.into());
        self
    }

    /// The games with a comment that holds this text.
    pub fn comment(mut self, text: &str) -> Self {
        self.comment = Some(text.into());
        self
    }

    /// The games that show this pattern at some move.
    #[doc(hidden)]
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.pattern = Some(pattern);
        self
    }
}
