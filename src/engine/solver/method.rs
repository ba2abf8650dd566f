//! What kind of win is sought, and what is found.

use std::fmt;
use std::str::FromStr;

use crate::engine::proof::Proof;
use crate::rules::Error;
use crate::support::text::excerpt;

/// What the winner's moves may be. It reads and prints as `fours`, `threats` or `any`.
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

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fours => "fours",
            Self::Threats => "threats",
            Self::Any => "any",
        })
    }
}

impl FromStr for Method {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let method = [Self::Fours, Self::Threats, Self::Any]
            .into_iter()
            .find(|method| method.to_string() == text);
        method.ok_or_else(|| Error::BadMethod(excerpt(text)))
    }
}

/// Whether there is a forced win.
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
