//! Why an engine loses a game without a five.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A way to forfeit a game. It prints as its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    /// The engine closed its output.
    Crash,
    /// It printed over 16 MiB in one game.
    Flood,
    /// It made an illegal move, or broke the opening rule.
    Foul,
    /// It held more memory than it may.
    Memory,
    /// It did not answer in time.
    Time,
}

/// What cost an engine a game. It prints as what the engine did, such as `ran out of time`.
/// Its fields are part of the journal's format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    kind: FaultKind,
    reason: String,
}

impl FaultKind {
    pub(super) fn of(self, reason: String) -> Fault {
        Fault { kind: self, reason }
    }
}

impl Fault {
    pub(super) fn foul(cause: impl fmt::Display) -> Self {
        FaultKind::Foul.of(format!("fouled: {cause}"))
    }

    /// Its kind.
    pub(crate) fn kind(&self) -> FaultKind {
        self.kind
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Crash => "crash",
            Self::Flood => "flood",
            Self::Foul => "foul",
            Self::Memory => "memory",
            Self::Time => "time",
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}
