//! The formats by name.

use std::fmt;

use crate::rules::Rule;

/// A kind of file that holds games. It prints as its extension, such as `.sgf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// The Smart Game Format, which holds all that a tree can.
    Sgf,
    /// Piskvork's record of one game.
    Psq,
    /// RenLib's library.
    Lib,
    /// RenLib's position.
    Pos,
    /// Yixin-Board's saved game.
    Sav,
    /// Text as people type and paste it. It is written as pos notation.
    Txt,
    /// Rapfi's database. It holds positions, so [`crate::records::database`] reads and writes it.
    Db,
    /// The XML of renju.net, which is only read, and only with the feature `formats`.
    Rif,
    /// Piskvork's older record, which is only read.
    Rec,
}

impl Format {
    /// The formats that can be written.
    pub const WRITABLE: &[Self] = &[
        Self::Sgf,
        Self::Psq,
        Self::Lib,
        Self::Pos,
        Self::Sav,
        Self::Txt,
        Self::Db,
    ];

    /// The format that a file's name ends in, in any case.
    #[must_use]
    pub fn of_name(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        let mut all = Self::WRITABLE.iter().copied().chain([Self::Rif, Self::Rec]);
        all.find(|format| format.extension().eq_ignore_ascii_case(extension))
    }

    /// Its extension, without the dot.
    #[must_use]
    pub fn extension(self) -> &'static str {
        match self {
            Self::Sgf => "sgf",
            Self::Psq => "psq",
            Self::Lib => "lib",
            Self::Pos => "pos",
            Self::Sav => "sav",
            Self::Txt => "txt",
            Self::Db => "db",
            Self::Rif => "rif",
            Self::Rec => "rec",
        }
    }

    /// The rule that a file of this format is taken to have if it states none.
    #[must_use]
    #[doc(hidden)]
    pub fn usual_rule(self) -> Rule {
        match self {
            Self::Lib | Self::Pos | Self::Rif => Rule::Renju,
            _ => Rule::default(),
        }
    }

    /// Whether a file of it has room for only one game.
    #[must_use]
    #[doc(hidden)]
    pub fn holds_one_game(self) -> bool {
        matches!(self, Self::Psq | Self::Pos | Self::Sav | Self::Rec)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, ".{}", self.extension())
    }
}
