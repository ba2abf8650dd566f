//! Keeping each game in a file of its own, for `--save` or after an interruption.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::record_files::{warning_text, with_flags};
use fivefold::GameTree;
use fivefold::files::{self, Document, FileError, FileErrorKind};
use fivefold::play::Play;
use fivefold::records::{Encoding, Format, Warning};

pub struct Saver {
    /// The name that was asked for. Later games go beside it.
    path: PathBuf,
    document: Document,
    is_in_place: bool,
    /// Whether a new game waits for a file of its own.
    needs_new_file: bool,
    pub is_up_to_date: bool,
}

impl Saver {
    /// Accepts a file that exists only if it is empty, or is the one that was `loaded`.
    pub fn new(path: &Path, loaded: Option<Document>, encoding: Option<Encoding>) -> Result<Self> {
        let is_in_place = loaded.as_ref().is_some_and(|loaded| loaded.is_at(path));
        let document = match loaded {
            Some(loaded) if is_in_place => loaded,
            loaded => {
                let has_contents = path.metadata().is_ok_and(|data| data.len() > 0);
                ensure!(
                    !has_contents,
                    "{} exists: go on from it with --load, or save under another name",
                    path.display()
                );
                let format = format_of(path);
                let is_a_library = |loaded: &Document| format == Format::Lib && loaded.format() == format;
                let kept_encoding = loaded.filter(is_a_library).and_then(|loaded| loaded.encoding());
                Document::replacing_as(path, format)?.with_encoding(kept_encoding)
            }
        };
        Ok(Self {
            path: path.into(),
            document: document.with_encoding(encoding),
            is_in_place,
            needs_new_file: false,
            is_up_to_date: false,
        })
    }

    /// Says what saving will leave out of the tree that was `loaded`, or fails if its file would lose that.
    pub fn check(&self, loaded: &GameTree) -> Result<Vec<String>> {
        let mut notes = Vec::new();
        for warning in self.document.check(loaded)? {
            match &warning {
                Warning::LeftOut(_, omissions) => {
                    let left_out: Vec<_> = omissions.iter().map(ToString::to_string).collect();
                    let left_out = left_out.join(", ");
                    if self.is_in_place && warning.loses_work() {
                        bail!("saving would leave out {left_out}: save under another name");
                    }
                    notes.push(format!("Saving leaves out {left_out}."));
                }
                _ => notes.push(warning_text(&warning)),
            }
        }
        Ok(notes)
    }

    pub fn keeps_openings(&self) -> bool {
        self.document.format() == Format::Sgf
    }

    /// Gives the next game another file, unless the `last` one has left nothing in this.
    pub fn next_game(&mut self, last: &Play) {
        self.needs_new_file |= self.is_in_place || !last.game().stones().is_empty();
    }

    /// Saves the game, and returns what to tell the players of that, which is usually nothing.
    pub fn save(&mut self, play: &Play) -> Option<String> {
        self.try_to_save(play)
            .unwrap_or_else(|error| Some(format!("{:#}", with_flags(error.into()))))
    }

    /// Saves the game, and returns what to tell the players of that. A failure is an error.
    pub fn try_to_save(&mut self, play: &Play) -> Result<Option<String>, FileError> {
        let tree = play.to_tree();
        self.is_up_to_date = false;
        let mut news = None;
        if self.needs_new_file {
            news = Some(self.move_to_new_file()?);
        }
        match self.document.save(&tree) {
            Ok(_) => {}
            Err(error) if matches!(error.kind(), FileErrorKind::ChangedOnDisk | FileErrorKind::Exists) => {
                let moved = self.move_to_new_file()?;
                news = Some(format!(
                    "Another program has changed {}. {moved}",
                    error.path().display()
                ));
                self.document.save(&tree)?;
            }
            Err(error) => return Err(error),
        }
        self.is_up_to_date = true;
        Ok(news)
    }

    fn move_to_new_file(&mut self) -> Result<String, FileError> {
        let path = files::unused_sibling(&self.path);
        self.document = Document::new_as(&path, self.document.format())?.with_encoding(self.document.encoding());
        self.is_in_place = false;
        self.needs_new_file = false;
        Ok(format!("Saving to {}", path.display()))
    }
}

/// Saves a game that has no file to a new one in the current folder, and returns what to tell of that.
pub fn rescue(play: &Play) -> Result<String> {
    let first = Path::new("unfinished.sgf");
    let sgf = play.to_tree().to_sgf();
    let mut path = PathBuf::from(first);
    loop {
        match files::create(&path, sgf.as_bytes()) {
            Err(error) if matches!(error.kind(), FileErrorKind::Exists) => path = files::unused_sibling(first),
            result => break result.with_context(|| format!("the game is not saved\n{sgf}"))?,
        }
    }
    Ok(format!(
        "The game is in {0}. To go on: fivefold play --load {0}",
        path.display()
    ))
}

/// SGF, unless the name asks for another format.
fn format_of(path: &Path) -> Format {
    match Format::of_name(&path.to_string_lossy()) {
        Some(format @ (Format::Psq | Format::Lib | Format::Pos | Format::Sav | Format::Db)) => format,
        _ => Format::Sgf,
    }
}
