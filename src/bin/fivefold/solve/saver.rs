//! Saving proofs as a record, and in a database.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::record_files::warning_text;
use crate::source::Subject;
use fivefold::database::{DatabaseError, Position};
use fivefold::files::{DatabaseFile, Document, FileError};
use fivefold::records::ReadOptions;
use fivefold::{Answer, Proof};

pub struct ProofSaver {
    record: Option<Document>,
    database: Option<DatabaseFile>,
    /// A failed save is told after the answer, so that the answer is not lost with it.
    failure: Option<FileError>,
}

impl ProofSaver {
    pub fn new(record: Option<&Path>, database: Option<&Path>, read_options: &ReadOptions) -> Result<Self> {
        if let Some(path) = record {
            ensure!(!path.exists(), "{} exists: save under another name", path.display());
        }
        Ok(Self {
            record: record.map(Document::new).transpose()?,
            database: database
                .map(|path| DatabaseFile::open(path, read_options))
                .transpose()?,
            failure: None,
        })
    }

    /// Refuses a position whose proof could not be kept, before any time is spent on it.
    pub fn check(&self, subject: &Subject) -> Result<()> {
        if let Some(document) = &self.record {
            document.check(&subject.tree)?;
        }
        ensure!(
            self.database.is_none() || Position::of(&subject.game).is_some(),
            "{}, with Black and White moving in turn",
            DatabaseError::Unsupported
        );
        Ok(())
    }

    pub fn add(&mut self, subject: &mut Subject, answer: &Answer) -> Result<()> {
        let proofs: Vec<&Proof> = match answer {
            Answer::FirstMoves(moves) | Answer::Replies(moves) => {
                moves.iter().filter_map(|own| own.1.proof()).collect()
            }
            _ => answer.proof().into_iter().collect(),
        };
        if let Some(file) = &mut self.database {
            for proof in &proofs {
                file.edit()?.add_proof(proof)?;
            }
            file.autosave()?;
        }
        let (Some(document), Some(&at)) = (&mut self.record, subject.path.last()) else {
            return Ok(());
        };
        if proofs.is_empty() {
            subject.notes.push(format!(
                "Without a proof, {} is not written.",
                document.path().display()
            ));
            return Ok(());
        }
        for proof in proofs {
            proof.add_to(&mut subject.tree, at);
        }
        match document.save(&subject.tree) {
            Ok(warnings) => subject.notes.extend(warnings.iter().map(warning_text)),
            Err(error) => self.failure = Some(error),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some(file) = &mut self.database {
            file.save()?;
        }
        self.failure.map_or(Ok(()), |error| Err(error.into()))
    }
}
