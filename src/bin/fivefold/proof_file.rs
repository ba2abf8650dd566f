//! The files of proofs.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use fivefold::files::{self, Destination};
use fivefold::proof::ProofError;
use fivefold::study::is_same_position;
use fivefold::text::printable;
use fivefold::{Game, Proof};

pub fn verify(path: &Path) -> Result<()> {
    let name = printable(&path.to_string_lossy());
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

/// Where the proof of `game` goes. Without `force` it replaces only an empty file, or a proof of that same position.
pub fn destination(path: &Path, game: &Game, force: bool) -> Result<Destination> {
    let destination = Destination::replacing(path)?;
    if force || !path.is_file() {
        return Ok(destination);
    }
    let text = files::read_text(path);
    let other = match text.as_deref().map(|text| (text, Proof::from_json(text))) {
        Ok(("", _)) => return Ok(destination),
        Ok((_, Ok(proof))) if is_same_position(proof.game(), game) => return Ok(destination),
        Ok((_, Ok(_))) => "is the proof of another position",
        _ => "is not a proof",
    };
    bail!(
        "{} exists and {other}, so it is not replaced without --force",
        path.display()
    )
}
