//! What a training loop has done so far, kept as JSON in its folder.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Journal {
    version: u32,
    /// The CPU time of all the work on this machine, the unfinished round's too.
    pub cpu_seconds: f64,
    pub rounds: Vec<Round>,
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    /// The CPU time up to its end.
    pub cpu_seconds: f64,
    /// The games that it trained on.
    pub window: u64,
    pub gate: Vec<GateResult>,
    /// Whether its network became the best.
    pub promoted: bool,
    /// The best network's gain after it: the sum of the gates that were passed.
    pub elo: f64,
}

#[derive(Serialize, Deserialize)]
pub struct GateResult {
    pub league: String,
    /// How many pairs of games gave the new network 0, 0.5, 1, 1.5 and 2 points.
    pub pairs: [u64; 5],
}

impl Journal {
    /// The journal at `path`, or an empty one if there is no such file.
    pub fn open(path: &Path) -> Result<Self> {
        if !path.exists() {
            return Ok(Self {
                version: VERSION,
                cpu_seconds: 0.0,
                rounds: Vec::new(),
            });
        }
        let journal: Self = serde_json::from_str(&files::read_text(path)?)
            .with_context(|| format!("{} is not the journal of a training loop", path.display()))?;
        ensure!(
            journal.version == VERSION,
            "{} has format version {}, and this program reads {VERSION}",
            path.display(),
            journal.version
        );
        Ok(journal)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        Ok(files::write(path, &serde_json::to_vec_pretty(self)?)?)
    }

    pub fn elo(&self) -> f64 {
        self.rounds.last().map_or(0.0, |round| round.elo)
    }
}
