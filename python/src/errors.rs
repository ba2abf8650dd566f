//! The core's errors and remarks, as the exceptions and warnings of `fivefold/_errors.py`.

use std::fmt::Display;
use std::io;

use fivefold::files::{DatabaseFileError, FileError, FileErrorKind};
use pyo3::exceptions::{PyFileExistsError, PyPermissionError};
use pyo3::import_exception;
use pyo3::prelude::*;

import_exception!(fivefold._errors, BusyError);
import_exception!(fivefold._errors, ConflictError);
import_exception!(fivefold._errors, DatabaseError);
import_exception!(fivefold._errors, ForbiddenMoveError);
import_exception!(fivefold._errors, GameOverError);
import_exception!(fivefold._errors, IllegalMoveError);
import_exception!(fivefold._errors, InputError);
import_exception!(fivefold._errors, ProofError);
import_exception!(fivefold._errors, RecordError);
import_exception!(fivefold._errors, RecordWarning);
import_exception!(fivefold._errors, WeightsError);

/// An error of the core that has an exception.
pub trait Exception {
    fn exception(&self) -> PyErr;
}

/// Turns a result of the core into one for Python.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Exception> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| error.exception())
    }
}

impl Exception for fivefold::Error {
    fn exception(&self) -> PyErr {
        let message = self.to_string();
        match self {
            Self::OffBoard(_) | Self::Occupied(_) => IllegalMoveError::new_err(message),
            Self::Forbidden(_) => ForbiddenMoveError::new_err(message),
            Self::GameOver => GameOverError::new_err(message),
            _ => InputError::new_err(message),
        }
    }
}

impl Exception for fivefold::RecordError {
    fn exception(&self) -> PyErr {
        RecordError::new_err(self.to_string())
    }
}

impl Exception for fivefold::proof::ProofError {
    fn exception(&self) -> PyErr {
        ProofError::new_err(self.to_string())
    }
}

impl Exception for fivefold::database::DatabaseError {
    fn exception(&self) -> PyErr {
        DatabaseError::new_err(self.to_string())
    }
}

impl Exception for DatabaseFileError {
    fn exception(&self) -> PyErr {
        let message = self.to_string();
        match self {
            Self::Read { cause, .. } | Self::Write { cause, .. } => os_error(cause, message),
            Self::ReadOnly { .. } => PyPermissionError::new_err(message),
            Self::Merge { .. } | Self::Busy { .. } | Self::Gone { .. } => ConflictError::new_err(message),
            Self::Contents { .. } => DatabaseError::new_err(message),
        }
    }
}

impl Exception for FileError {
    fn exception(&self) -> PyErr {
        let message = self.to_string();
        match self.kind() {
            FileErrorKind::Read(cause) | FileErrorKind::Write(cause) | FileErrorKind::UnreadableWeights(cause) => {
                os_error(cause, message)
            }
            FileErrorKind::ReadOnly => PyPermissionError::new_err(message),
            FileErrorKind::Exists => PyFileExistsError::new_err(format!("{message}, or pass overwrite=True")),
            FileErrorKind::ChangedOnDisk | FileErrorKind::HoldsMore => ConflictError::new_err(message),
            FileErrorKind::Database(_) => DatabaseError::new_err(message),
            FileErrorKind::DatabaseFile(error) => error.exception(),
            FileErrorKind::Weights(_) => WeightsError::new_err(message),
            _ => RecordError::new_err(message),
        }
    }
}

/// The `OSError` of that cause, such as `FileNotFoundError`, with a message that names the file.
fn os_error(cause: &io::Error, message: String) -> PyErr {
    io::Error::new(cause.kind(), message).into()
}

pub fn bad_input(message: impl Display) -> PyErr {
    InputError::new_err(message.to_string())
}

/// Gives a `RecordWarning` for each remark.
pub fn warn(py: Python<'_>, remarks: impl IntoIterator<Item = impl Display>) -> PyResult<()> {
    for remark in remarks {
        let arguments = (remark.to_string(), py.get_type::<RecordWarning>());
        py.import("warnings")?.call_method1("warn", arguments)?;
    }
    Ok(())
}
