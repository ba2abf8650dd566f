//! Why an engine loses a game without a five.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FaultKind {
    Crash,
    Flood,
    Foul,
    Memory,
    Time,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// What the engine did, such as "ran out of time".
    pub reason: String,
}

impl FaultKind {
    pub fn of(self, reason: impl Into<String>) -> Fault {
        Fault {
            kind: self,
            reason: reason.into(),
        }
    }
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}
