//! `fivefold verify`, and the files of proofs.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use fivefold::proof::ProofError;
use fivefold::{Proof, files};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  fivefold solve f8g8h6h7/a1o1a15o15/black --proof win.json && fivefold verify win.json"
)]
pub struct Options {
    /// Proofs as `fivefold solve --proof` writes them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    for path in &options.files {
        let name = path.display();
        let proof = match Proof::from_json(&files::read_text(path)?) {
            Ok(proof) => proof,
            Err(ProofError::Flawed(flaw)) => bail!("{name} does not hold: {flaw}"),
            Err(error) => bail!("{name} is not a proof: {error}"),
        };
        let winner = proof.game().mover();
        writeln!(
            io::stdout(),
            "{name}: {winner} wins, starting with {}",
            proof.first_move()
        )?;
    }
    Ok(())
}

pub fn write(path: &Path, proof: &Proof) -> Result<()> {
    let line = proof.to_json()? + "\n";
    files::write(path, line.as_bytes())?;
    Ok(())
}

/// Whether the file is absent, empty or a proof, so that writing one there destroys nothing else.
pub fn may_replace(path: &Path) -> bool {
    let is_proof = |text: &str| matches!(Proof::from_json(text), Ok(_) | Err(ProofError::Flawed(_)));
    !path.exists() || files::read_text(path).is_ok_and(|text| text.is_empty() || is_proof(&text))
}
