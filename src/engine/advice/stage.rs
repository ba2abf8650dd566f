//! What is left of an opening rule, apart from the stones.

use crate::rules::opening::{ADDING_TWO, Action, OFFERING, Phase, Turn, Zone};

/// The turns that are still to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage<'a> {
    pub turns: &'a [Turn],
    pub declared: Option<usize>,
}

impl Stage<'_> {
    /// Normal play.
    pub const END: Stage<'static> = Stage {
        turns: &[],
        declared: None,
    };

    pub fn turn(self) -> Option<Turn> {
        self.turns.first().copied()
    }

    /// The stage after an `action` that this one allows. It is not for offering.
    pub fn after(self, action: Action) -> Self {
        let is_third_way = matches!(self.turn(), Some((_, Phase::Choose(Some(third)))) if third == action);
        let turns = match action {
            Action::AddTwo => &ADDING_TWO[..],
            _ if is_third_way => &OFFERING[..],
            _ => &self.turns[1..],
        };
        let declared = match action {
            Action::Declare(count) => Some(count),
            _ => self.declared,
        };
        Self { turns, declared }
    }

    /// The stage at which the next stone is placed, offered or kept, if one can be. It takes any third way.
    pub fn at_next_stone(self) -> Option<Self> {
        match self.turn()?.1 {
            Phase::Place(_) | Phase::Offer | Phase::Keep => Some(self),
            Phase::Choose(third) => self.after(third.unwrap_or(Action::Stay)).at_next_stone(),
            Phase::Declare(most) => self.after(Action::Declare(most)).at_next_stone(),
        }
    }

    /// Whether the opening can end without another stone.
    pub fn may_end(self) -> bool {
        self.turns.iter().all(|(_, phase)| matches!(phase, Phase::Choose(_)))
    }

    /// Where the next stone that is placed must lie.
    pub fn zone(self) -> Zone {
        let zone = |&(_, phase): &Turn| match phase {
            Phase::Place(zone) => Some(zone),
            _ => None,
        };
        self.turns.iter().find_map(zone).unwrap_or(Zone::Anywhere)
    }

    /// The most fifth moves that may be offered, if they are the next stones.
    pub fn most_offers(self) -> Option<usize> {
        let next = self.at_next_stone()?;
        next.declared
            .filter(|_| matches!(next.turn(), Some((_, Phase::Offer | Phase::Keep))))
    }
}
