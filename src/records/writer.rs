//! The one writer of every format.

use super::encoding::Encoding;
use super::error::{ErrorKind, RecordError, Result};
use super::format::Format;
use super::input::LARGEST_FILE;
use super::merge::Merger;
use super::omissions::impossible_last_move;
use super::output::Output;
use super::tree::{GameTree, NodeId};
use super::warning::{Omission, Warning, tell};
use super::{pasted, pos, psq, renlib, sav, sgf};
use crate::rules::{Color, Error, Point, Rule};

/// Makes the bytes of a file from one game or several. SGF and pos notation list them, and a library
/// [merges](GameTree::merge) them.
///
/// Whatever it writes, a [`Reader`](super::Reader) can read. It refuses text that it would damage.
#[derive(Debug)]
pub struct Writer {
    output: Output,
    is_encoding_chosen: bool,
    count: usize,
    omissions: Vec<Omission>,
    /// The games so far, once a library has more than one.
    library: Option<(GameTree, Merger)>,
    rules: LibraryRules,
    /// Whether pos notation so far could be taken for the list of one game's moves.
    looks_like_a_list: bool,
}

/// The rules of a library's games so far. It can have several only as long as it has no verdicts.
#[derive(Clone, Copy, Debug, Default)]
struct LibraryRules {
    first: Option<Rule>,
    other: Option<Rule>,
    has_verdicts: bool,
}

impl LibraryRules {
    fn with(self, tree: &GameTree) -> Result<Self> {
        let rule = tree.known_rule();
        let first = self.first.or(rule);
        let other = self.other.or(rule.filter(|_| rule != first));
        let has_verdicts = self.has_verdicts || tree.has_verdicts();
        match (first, other) {
            (Some(first), Some(other)) if has_verdicts => Err(ErrorKind::DifferentRules(first, other).into()),
            _ => Ok(Self {
                first,
                other,
                has_verdicts,
            }),
        }
    }
}

/// A whole file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// Its contents.
    pub bytes: Vec<u8>,
    /// The encoding of its text.
    pub encoding: Encoding,
    /// What it leaves out or changes.
    pub warnings: Vec<Warning>,
}

impl Writer {
    /// A writer of this format. Its text is UTF-8, except that a `.lib` or a `.psq`, which cannot
    /// declare an encoding, keeps that of a first game that was read from the same format.
    #[must_use]
    pub fn new(format: Format) -> Self {
        Self {
            output: Output::new(format, Encoding::UTF_8),
            is_encoding_chosen: false,
            count: 0,
            omissions: Vec::new(),
            library: None,
            rules: LibraryRules::default(),
            looks_like_a_list: true,
        }
    }

    /// Chooses the encoding, before the first game is added.
    #[must_use]
    #[doc(hidden)]
    pub fn encoding(mut self, encoding: impl Into<Option<Encoding>>) -> Self {
        if let Some(encoding) = encoding.into().filter(|_| self.count == 0) {
            self.output.encoding = encoding;
            self.is_encoding_chosen = true;
        }
        self
    }

    /// Adds a game.
    ///
    /// # Errors
    /// If the format cannot hold its moves, or the encoding its text, or if a library would have
    /// verdicts and several rules. The game is not added then.
    pub fn add(&mut self, tree: &GameTree) -> Result<(), RecordError> {
        let format = self.output.format;
        format.check(tree)?;
        if self.count > 0 && format.holds_one_game() {
            return Err(ErrorKind::SecondGame(format).into());
        }
        if let Some((source, encoding)) = tree.source
            && source == format
            && matches!(format, Format::Lib | Format::Psq)
            && self.count == 0
            && !self.is_encoding_chosen
        {
            self.output.encoding = encoding;
        }
        let rules = if format == Format::Lib {
            self.rules.with(tree)?
        } else {
            self.rules
        };
        let length = self.output.bytes.len();
        self.write(tree).inspect_err(|_| self.output.bytes.truncate(length))?;
        self.count += 1;
        self.rules = rules;
        for omission in format.omissions(tree) {
            tell(&mut self.omissions, omission);
        }
        Ok(())
    }

    /// Adds a game that has not been edited. If its text does not decode, it keeps the bytes of its `sgf_source`,
    /// provided that they go back into a file of the same encoding.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn add_unedited(&mut self, tree: &GameTree, sgf_source: Option<&str>) -> Result<()> {
        let Output { format, encoding, .. } = self.output;
        let keeps_bytes = tree.is_text_damaged && tree.source == Some((format, encoding)) && !encoding.is_utf_16();
        let Some(source) = sgf_source.filter(|_| keeps_bytes) else {
            return self.add(tree);
        };
        let text = super::spelling::Text::spelt(String::new(), source.into(), (format, encoding));
        let bytes = self.output.encode(&text, |game| format!("{game}\n"))?;
        self.output.push(bytes)?;
        self.count += 1;
        Ok(())
    }

    /// The file of all the games that were added.
    ///
    /// # Errors
    /// If there are none, or they make a library that cannot be written.
    pub fn finish(mut self) -> Result<Written, RecordError> {
        if self.count == 0 {
            return Err(ErrorKind::NoSuchGame { number: 1, count: 0 }.into());
        }
        let mut warnings = Vec::new();
        if let Some((mut library, merger)) = self.library {
            warnings = merger.finish(&mut library);
            library.rule = self.rules.first;
            if renlib::stated_rule(&library).is_some() {
                self.omissions.retain(|&omission| omission != Omission::Rule);
            }
            self.output.bytes.clear();
            renlib::write(&library, &mut self.output)?;
        }
        let Output { format, encoding, .. } = self.output;
        if self.output.has_replaced {
            warnings.push(Warning::BadBytesReplaced);
        }
        if !self.omissions.is_empty() {
            warnings.push(Warning::LeftOut(format, self.omissions));
        }
        let bytes = match format {
            Format::Lib | Format::Pos => self.output.bytes,
            _ => encoding.finish(self.output.bytes),
        };
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(ErrorKind::TooLarge(LARGEST_FILE).into());
        }
        Ok(Written {
            bytes,
            encoding,
            warnings,
        })
    }

    fn write(&mut self, tree: &GameTree) -> Result<()> {
        let format = self.output.format;
        match format {
            Format::Sgf => sgf::write(tree, &mut self.output),
            Format::Lib if self.count == 0 => renlib::write(tree, &mut self.output),
            Format::Lib => self.merge(tree),
            Format::Psq => psq::write(tree, &moves(tree, format)?, &mut self.output),
            Format::Sav => {
                let points: Vec<_> = moves(tree, format)?.into_iter().map(|(_, point)| point).collect();
                self.output.push(sav::write(tree.size, &points))
            }
            Format::Pos => self.output.push(pos::write(tree.size, &points(tree, format)?)?),
            Format::Txt => {
                let points = points(tree, format)?;
                self.looks_like_a_list &= points.len() <= 2;
                let is_sized = pasted::needs_size(tree) || self.looks_like_a_list && self.count > 0;
                self.output.push(pasted::write(&points, is_sized.then_some(tree.size))?)
            }
            Format::Db => Err(ErrorKind::Database.into()),
            Format::Rif | Format::Rec => Err(ErrorKind::Unsupported(format).into()),
        }
    }

    /// The first game is read back from its bytes, which spares a lone library being copied.
    fn merge(&mut self, tree: &GameTree) -> Result<()> {
        if let Some((library, merger)) = &mut self.library {
            return merger.merge(library, tree);
        }
        let first = renlib::read(&self.output.bytes, self.output.encoding)?;
        let (library, merger) = self.library.insert((first, Merger::without_details()));
        merger.merge(library, tree)
    }
}

impl Format {
    /// Refuses a tree whose text is damaged, or whose set-up the format cannot hold. Neither can
    /// just be left out.
    ///
    /// # Errors
    /// With that cause.
    #[doc(hidden)]
    pub fn check(self, tree: &GameTree) -> Result<(), RecordError> {
        if tree.is_text_damaged && !matches!(self, Self::Pos | Self::Sav | Self::Txt) {
            return Err(ErrorKind::Undecodable.into());
        }
        if self != Self::Sgf && tree.has_set_up() {
            return Err(ErrorKind::NoSetUp(self).into());
        }
        Ok(())
    }

    /// The bytes of a file with this one tree. A [`Writer`] also tells what they leave out.
    ///
    /// # Errors
    /// As for [`Writer::add`].
    #[doc(hidden)]
    pub fn write(self, tree: &GameTree) -> Result<Vec<u8>, RecordError> {
        let mut writer = Writer::new(self);
        writer.add(tree)?;
        Ok(writer.finish()?.bytes)
    }
}

/// The moves and passes of the main line, for a format in which they alternate.
fn steps(tree: &GameTree, format: Format) -> Result<Vec<(NodeId, Option<Point>)>> {
    let impossible = impossible_last_move(tree).filter(|_| format != Format::Psq);
    let mut steps = Vec::new();
    for id in tree.main_line().filter(|&id| Some(id) != impossible) {
        let step = tree.node(id).step();
        let Some(color) = step.color() else { continue };
        if color != Color::BOTH[steps.len() % 2] {
            return Err(ErrorKind::NoMoveOutOfTurn(format).into());
        }
        if let Some(point) = step.point().filter(|&point| !tree.size.contains(point)) {
            return Err(Error::OffBoard(point).into());
        }
        steps.push((id, step.point()));
    }
    Ok(steps)
}

fn points(tree: &GameTree, format: Format) -> Result<Vec<Option<Point>>> {
    Ok(steps(tree, format)?.into_iter().map(|(_, point)| point).collect())
}

/// The moves of the main line, for a format that has no passes.
fn moves(tree: &GameTree, format: Format) -> Result<Vec<(NodeId, Point)>> {
    let as_move = |(id, point): (NodeId, Option<Point>)| Ok((id, point.ok_or(ErrorKind::NoPass(format))?));
    steps(tree, format)?.into_iter().map(as_move).collect()
}
