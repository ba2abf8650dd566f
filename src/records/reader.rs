//! The one reader of every format.

use std::fmt;
use std::io::{Cursor, Read};

use super::database::Database;
use super::decode::{decode, is_unharmed, keep_bad_bytes, point_out_bad_texts};
use super::encoding::Encoding;
use super::error::{ErrorKind, RecordError, Result};
use super::format::Format;
use super::input::{failure, read_whole};
use super::read_options::{ReadOptions, fits};
use super::tree::{GameTree, Origin};
use super::warning::Warning;
use super::writer::Writer;
use super::{championship, detect, pasted, pos, psq, renlib, sav, sgf};
use crate::rules::Rule;

type Input<'a> = Box<dyn Read + Send + Sync + 'a>;

/// The games of a file, one at a time, so that a large collection is never in memory as trees.
///
/// A game that cannot be read is an error in its place. The games after it follow, unless the damage
/// hides where they start.
pub struct Reader<'a> {
    parser: Parser<'a>,
    options: ReadOptions,
    format: Format,
    encoding: Encoding,
    /// Whether some bytes of its text have stand-ins.
    is_damaged: bool,
    /// Whether most of its text beyond ASCII decodes.
    mostly_decodes: bool,
    medium: Medium,
    has_ended: bool,
    /// The text of a `.psq`, to tell whether writing gives it back.
    psq_text: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    File,
    #[cfg(feature = "formats")]
    Gzip,
    Keyboard,
}

/// Each can `advance` to its next game, which is cheap, and then `build` that.
enum Parser<'a> {
    /// Trees that are built already: those to come, and the current one.
    Built(std::vec::IntoIter<GameTree>, Option<Box<GameTree>>),
    Sgf(sgf::SgfParser),
    Pasted(pasted::PastedParser),
    Championship(championship::ChampionshipParser),
    #[cfg(feature = "formats")]
    Rif(Box<super::rif::RifParser<Input<'a>>>),
    #[cfg(not(feature = "formats"))]
    #[expect(dead_code, reason = "only RIF borrows its input")]
    Rif(std::marker::PhantomData<Input<'a>>),
}

/// One game of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picked {
    /// The game.
    pub tree: GameTree,
    /// How many games the file has.
    pub count: usize,
    /// The file's format.
    pub format: Format,
    /// The encoding that its text was read in.
    pub encoding: Encoding,
    /// Whether writing its games in that format gives back all that the file holds. Pasted text may
    /// have comments, another program's `.psq` lines that are not read, and SGF words around its games.
    pub is_rewritable: bool,
}

impl<'a> Reader<'a> {
    /// Starts on a file's bytes, such as a `&[u8]`. The file's `name` may be empty: it is needed for
    /// a `.pos`, a `.rec`, a `.lib` without a header, and the winner of a game from Gomocup.
    ///
    /// # Errors
    /// If the file is damaged from its start, too large, or a database.
    pub fn new(input: impl Read + Send + Sync + 'a, name: &str, options: ReadOptions) -> Result<Self, RecordError> {
        Self::open(Box::new(input), name, options, Medium::File)
    }

    /// Starts on text that was typed or pasted: moves, a set-up such as `h8i8/g7/white`, or a record
    /// in any format of text. Unlike a record it always has a rule, and may not end in a foul. No
    /// text at all is the empty board.
    ///
    /// # Errors
    /// If the text is damaged from its start.
    #[doc(hidden)]
    pub fn typed(text: &str, options: ReadOptions) -> Result<Self, RecordError> {
        let options = ReadOptions {
            encoding: Some(Encoding::UTF_8),
            is_for_several_files: false,
            ..options
        };
        let mut reader = if text.trim().is_empty() {
            let empty = GameTree::new(None, options.size.unwrap_or_default());
            Self::of(Parser::one(empty), Format::Txt, options)
        } else {
            Self::of_text(text.into(), "", options)?
        };
        reader.medium = Medium::Keyboard;
        Ok(reader)
    }

    /// Starts on a database, whose games are [a tree for each rule and board](Database::to_trees_under).
    #[must_use]
    #[doc(hidden)]
    pub fn of_database(database: &Database, rule: Option<Rule>) -> Self {
        let trees = database.to_trees_under(rule);
        Self::of(
            Parser::Built(trees.into_iter(), None),
            Format::Db,
            ReadOptions::default(),
        )
    }

    /// The file's format.
    #[must_use]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The game of this `index`, from zero. The others are only counted.
    ///
    /// # Errors
    /// If there is no such game, or it cannot be read, or damage hides where the others end.
    #[doc(hidden)]
    pub fn pick(mut self, index: usize) -> Result<Picked, RecordError> {
        let mut found = None;
        let mut count = 0;
        while self.advance()? {
            if count == index {
                found = Some(self.build()?);
            }
            count += 1;
        }
        let number = index.saturating_add(1);
        let tree = found.ok_or(ErrorKind::NoSuchGame { number, count })?;
        let is_whole = match &self.parser {
            Parser::Sgf(parser) => !parser.has_other_text(),
            Parser::Pasted(parser) => parser.is_only_moves(),
            // Only Fivefold states the rule in a `.psq`.
            _ if self.format == Format::Psq => tree.rule.is_some() || self.is_written_back(&tree),
            _ if tree.warnings.contains(&Warning::CutShort) => false,
            _ => matches!(self.format, Format::Lib | Format::Pos | Format::Sav),
        };
        let mut tree = self.under_rule(tree);
        let is_whole = is_whole && !tree.warnings.iter().any(Warning::loses_work);
        if count > 1 {
            tree.warnings.push(Warning::OneOfSeveral { number, count });
        }
        Ok(Picked {
            tree,
            count,
            format: self.format,
            encoding: self.encoding,
            is_rewritable: is_whole && self.medium == Medium::File,
        })
    }

    /// The latest game as it stands in the file, if that is SGF.
    pub(crate) fn sgf_source(&self) -> Option<&str> {
        match &self.parser {
            Parser::Sgf(parser) => Some(parser.source()),
            _ => None,
        }
    }

    fn under_rule(&self, mut tree: GameTree) -> GameTree {
        if let Some(rule) = self.options.rule {
            tree.set_rule(rule);
        }
        tree
    }

    fn is_written_back(&self, tree: &GameTree) -> bool {
        let mut writer = Writer::new(Format::Psq).encoding(Encoding::UTF_8);
        let written = writer.add(tree).and_then(|()| writer.finish());
        written.is_ok_and(|written| {
            String::from_utf8_lossy(&written.bytes)
                .lines()
                .eq(self.psq_text.lines())
        })
    }

    fn open(mut input: Input<'a>, name: &str, options: ReadOptions, medium: Medium) -> Result<Self> {
        let mut head = Vec::new();
        let read = input.by_ref().take(detect::HEAD as u64).read_to_end(&mut head);
        read.map_err(|error| failure(&error))?;
        let named = Format::of_name(name);
        let input: Input = Box::new(Cursor::new(head.clone()).chain(input));
        let mut reader = match detect::by_head(&head, named) {
            #[cfg(feature = "formats")]
            _ if detect::is_gzip(&head, named) && medium == Medium::File => {
                let unpacked = super::gzip::Unpacker::new(read_whole(input)?);
                return Self::open(Box::new(unpacked), name.trim_end_matches(".gz"), options, Medium::Gzip);
            }
            #[cfg(feature = "formats")]
            Some(Format::Rif) => {
                let declared = Encoding::declared(&head[..head.len().min(100)], b"encoding=");
                let encoding = options.encoding_of(&head, declared).or(declared).unwrap_or_default();
                let parser = Parser::Rif(Box::new(super::rif::RifParser::new(input, encoding)));
                Self {
                    encoding,
                    ..Self::of(parser, Format::Rif, options)
                }
            }
            Some(Format::Lib) => {
                let library = renlib::read(&read_whole(input)?, options.encoding.unwrap_or_default())?;
                Self::of(Parser::one(library), Format::Lib, options)
            }
            Some(Format::Pos) => Self::of(Parser::one(pos::read(&read_whole(input)?)?), Format::Pos, options),
            Some(Format::Db) => return Err(ErrorKind::Database.into()),
            Some(other) => return Err(ErrorKind::Unsupported(other).into()),
            None => Self::of_text(read_whole(input)?, name, options)?,
        };
        reader.medium = medium;
        Ok(reader)
    }

    fn of(parser: Parser<'a>, format: Format, options: ReadOptions) -> Self {
        Self {
            parser,
            options,
            format,
            encoding: options.encoding.unwrap_or_default(),
            is_damaged: false,
            mostly_decodes: true,
            medium: Medium::File,
            has_ended: false,
            psq_text: String::new(),
        }
    }

    fn of_text(bytes: Vec<u8>, name: &str, options: ReadOptions) -> Result<Self> {
        let declared = championship::encoding(&bytes).or_else(|| Encoding::declared(&bytes, b"CA["));
        let encoding = options.encoding_of(&bytes, declared).or(declared).unwrap_or_default();
        let mostly_decodes = bytes.is_ascii() || fits(encoding, &bytes);
        let (text, is_damaged) = decode(bytes, encoding);
        if text.trim().is_empty() {
            return Err(ErrorKind::Empty.into());
        }
        let format = detect::by_text(&text, Format::of_name(name));
        let size = options.size.unwrap_or_default();
        let mut psq_text = String::new();
        let parser = match format {
            Format::Psq => {
                psq_text = text;
                Parser::one(psq::read(&psq_text, name)?)
            }
            Format::Rec => Parser::one(psq::read_rec(&text, options.size)?),
            Format::Sav => Parser::one(sav::read(&text)?),
            Format::Sgf => Parser::Sgf(sgf::SgfParser::new(text, size, is_damaged)),
            Format::Txt if championship::is_championship(text.as_bytes()) => {
                Parser::Championship(championship::ChampionshipParser::new(text))
            }
            Format::Txt => Parser::Pasted(pasted::PastedParser::new(text, size)),
            // Only a file's head tells these, so `by_text` never gives them.
            Format::Lib | Format::Pos | Format::Db | Format::Rif => return Err(ErrorKind::Unsupported(format).into()),
        };
        Ok(Self {
            encoding,
            is_damaged,
            mostly_decodes,
            psq_text,
            ..Self::of(parser, format, options)
        })
    }

    /// Moves on to the next game. False if there is none.
    fn advance(&mut self) -> Result<bool> {
        if self.has_ended {
            return Ok(false);
        }
        let result = match &mut self.parser {
            Parser::Built(rest, current) => {
                *current = rest.next().map(Box::new);
                Ok(current.is_some())
            }
            Parser::Sgf(parser) => parser.advance(),
            Parser::Pasted(parser) => parser.advance(),
            Parser::Championship(parser) => parser.advance(),
            #[cfg(feature = "formats")]
            Parser::Rif(parser) => parser.advance(),
            #[cfg(not(feature = "formats"))]
            Parser::Rif(_) => Ok(false),
        };
        self.has_ended = result != Ok(true);
        result.map_err(|error| self.reworded(error))
    }

    /// The current game, with the rule that the record itself states.
    fn build(&mut self) -> Result<GameTree> {
        let result = match &mut self.parser {
            Parser::Built(_, current) => current.take().map(|tree| *tree).ok_or(ErrorKind::Empty.into()),
            Parser::Sgf(parser) => parser.build(),
            Parser::Pasted(parser) => parser.build(),
            Parser::Championship(parser) => parser.build(),
            #[cfg(feature = "formats")]
            Parser::Rif(parser) => parser.build(),
            #[cfg(not(feature = "formats"))]
            Parser::Rif(_) => Err(ErrorKind::Unsupported(Format::Rif).into()),
        };
        let mut tree = result.map_err(|error| self.reworded(error))?;
        let source = (self.format, self.encoding);
        tree.source = (self.format != Format::Db).then_some(source);
        if self.is_damaged {
            keep_bad_bytes(&mut tree, source);
            let has_several = matches!(self.parser, Parser::Sgf(_) | Parser::Championship(_));
            let is_declared = self.sgf_source().is_some_and(|source| source.contains("CA["));
            tree.is_text_damaged = !(has_several && is_unharmed(&tree, self.mostly_decodes || is_declared));
        }
        if tree.is_text_damaged && self.options.encoding.is_some() {
            tree.is_text_damaged = false;
            point_out_bad_texts(&mut tree, self.encoding);
        } else if tree.is_text_damaged {
            tree.warnings.push(Warning::Undecodable);
        }
        if self.medium == Medium::Keyboard {
            tree.rule = Some(tree.known_rule().unwrap_or_default());
            tree.origin = Origin::Question;
            tree.source = None;
        }
        Ok(tree)
    }

    /// Whoever has typed moves needs no word of files and their lines.
    fn reworded(&self, error: RecordError) -> RecordError {
        match error.kind {
            ErrorKind::NoRecord(cause) if self.medium == Medium::Keyboard => RecordError::from(*cause),
            _ => error,
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<GameTree, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.advance() {
            Ok(true) => {}
            Ok(false) => return None,
            Err(error) => return Some(Err(error)),
        }
        Some(self.build().map(|tree| self.under_rule(tree)))
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}

impl Parser<'_> {
    fn one(tree: GameTree) -> Self {
        Self::Built(vec![tree].into_iter(), None)
    }
}

impl GameTree {
    /// All the games of a file whose content tells its format. Text is UTF-8, unless the file
    /// declares another encoding. A [`Reader`] takes options, and gives one game at a time.
    ///
    /// # Errors
    /// With the place and the cause, if the file is damaged.
    pub fn read(bytes: &[u8]) -> Result<Vec<Self>, RecordError> {
        Reader::new(bytes, "", ReadOptions::default())?.collect()
    }

    /// The first game of typed text.
    ///
    /// # Errors
    /// With the cause, if it is no moves, set-up or record.
    pub fn from_text(text: &str, options: ReadOptions) -> Result<Self, RecordError> {
        Ok(Reader::typed(text, options)?.pick(0)?.tree)
    }
}
