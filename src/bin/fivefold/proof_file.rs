//! The files of proofs.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use fivefold::proof::ProofError;
use fivefold::{Proof, files};

pub fn verify(path: &Path) -> Result<()> {
    let name = path.display();
    let proof = match Proof::from_json(&files::read_text(path)?) {
        Ok(proof) => proof,
        Err(ProofError::Flawed(flaw)) => bail!("{name} does not hold: {flaw}"),
        Err(error) => bail!("{name} is not a proof: {error}"),
    };
    let winner = proof.game().mover();
    let first = proof.first_move();
    Ok(writeln!(io::stdout(), "{name}: {winner} wins, starting with {first}")?)
}

/// Whether a file is a proof, sound or not, whatever its name.
pub fn is_proof(path: &Path) -> bool {
    files::read_text(path).is_ok_and(|text| matches!(Proof::from_json(&text), Ok(_) | Err(ProofError::Flawed(_))))
}

pub fn write(path: &Path, proof: &Proof) -> Result<()> {
    let line = proof.to_json()? + "\n";
    files::write(path, line.as_bytes())?;
    Ok(())
}

/// Whether the file is absent, empty or a proof, so that writing one there destroys nothing else.
pub fn may_replace(path: &Path) -> bool {
    !path.exists() || files::read_text(path).is_ok_and(|text| text.is_empty()) || is_proof(path)
}
