//! What kind of win is sought, and what is found.

use crate::engine::proof::Proof;

/// What the winner's moves may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Method {
    /// Fours alone: a victory by continuous fours (VCF).
    Fours,
    /// Moves after which a VCF would follow if the defender passed: a victory by continuous
    /// threats (VCT).
    Threats,
    /// Any move.
    #[default]
    Any,
}

/// The solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// The side to move wins. The proof has been checked.
    Win(Box<Proof>),
    /// It has no win of that kind.
    None,
    /// A limit was reached first.
    Unknown,
}

impl Solution {
    /// The proof, if it is a win.
    #[must_use]
    pub fn proof(&self) -> Option<&Proof> {
        match self {
            Self::Win(proof) => Some(proof),
            Self::None | Self::Unknown => None,
        }
    }
}
