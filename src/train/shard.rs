//! Files of self-play games.
//!
//! A shard is the eight bytes `FIVEGAME`, a version byte, and then games as [`super::game_record`] lays
//! them out. In version 2 each game follows its length, the length's complement and its CRC-32, in
//! four bytes each and little endian.
//!
//! Each game is appended in one write, so a killed writer leaves at most one game cut short.

use std::fs::{File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::game_record::{CutShort, GameRecord, Version, take};

const MAGIC: &[u8] = b"FIVEGAME";
/// No game is longer than this, in bytes.
const LONGEST: usize = 1 << 17;

/// Where a game starts in its shard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// How many games come before it.
    pub games: u64,
    byte: u64,
}

/// Reads the whole games of a shard one by one, in bounded memory.
pub struct Reader {
    path: PathBuf,
    file: File,
    /// `None` if the shard is cut short before it says.
    version: Option<Version>,
    /// What has been read of the file, and where in that the next game starts.
    buffer: Vec<u8>,
    start: usize,
    pub place: Place,
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = File::open(path)?;
            let mut head = Vec::new();
            (&mut file).take(MAGIC.len() as u64 + 1).read_to_end(&mut head)?;
            let version = match head.strip_prefix(MAGIC) {
                _ if MAGIC.starts_with(&head) => None,
                Some([1]) => Some(Version::One),
                Some([2]) => Some(Version::Two),
                Some([version]) => bail!("it has format version {version}, and this program reads versions 1 and 2"),
                _ => bail!("it is not a shard of self-play games"),
            };
            let place = Place {
                games: 0,
                byte: version.map_or(0, |_| head.len() as u64),
            };
            Ok(Self {
                path: path.into(),
                file,
                version,
                buffer: Vec::new(),
                start: 0,
                place,
            })
        };
        open().with_context(|| format!("cannot read {}", path.display()))
    }

    /// Goes on from a place that a reader of this shard has been at.
    pub fn at(mut self, place: Place) -> Result<Self> {
        self.file.seek(SeekFrom::Start(place.byte))?;
        Ok(Self {
            buffer: Vec::new(),
            start: 0,
            place,
            ..self
        })
    }

    fn read(&mut self) -> Result<Option<GameRecord>> {
        let Some(version) = self.version else { return Ok(None) };
        loop {
            let mut rest = &self.buffer[self.start..];
            match unframe(version, &mut rest) {
                Ok(record) => {
                    let length = self.buffer.len() - self.start - rest.len();
                    self.start += length;
                    self.place = Place {
                        games: self.place.games + 1,
                        byte: self.place.byte + length as u64,
                    };
                    return Ok(Some(record));
                }
                Err(error) if !error.is::<CutShort>() => return Err(error),
                Err(_) => drop(self.buffer.drain(..std::mem::take(&mut self.start))),
            }
            if (&mut self.file).take(LONGEST as u64).read_to_end(&mut self.buffer)? == 0 {
                return Ok(None);
            }
        }
    }
}

impl Iterator for Reader {
    type Item = Result<GameRecord>;

    fn next(&mut self) -> Option<Self::Item> {
        let Place { games, byte } = self.place;
        self.read()
            .with_context(|| {
                format!(
                    "{}: game {}, at byte {byte}, is damaged",
                    self.path.display(),
                    games + 1
                )
            })
            .transpose()
    }
}

/// The games of a whole shard of version 2.
pub fn decode(bytes: &[u8]) -> Result<Vec<GameRecord>> {
    let Some([2, rest @ ..]) = bytes.strip_prefix(MAGIC) else {
        bail!("it is not a shard of version 2")
    };
    let mut rest = rest;
    let mut records = Vec::new();
    while !rest.is_empty() {
        records.push(unframe(Version::Two, &mut rest)?);
    }
    Ok(records)
}

fn frame(version: Version, record: &GameRecord) -> Vec<u8> {
    let body = record.encode(version);
    let head = [body.len() as u32, !(body.len() as u32), crc32fast::hash(&body)];
    head.into_iter()
        .filter(|_| version != Version::One)
        .flat_map(u32::to_le_bytes)
        .chain(body)
        .collect()
}

fn unframe(version: Version, bytes: &mut &[u8]) -> Result<GameRecord> {
    if version == Version::One {
        return GameRecord::decode(version, bytes);
    }
    let [length, complement, checksum] = [take(bytes)?, take(bytes)?, take(bytes)?].map(u32::from_le_bytes);
    ensure!(
        length == !complement && length as usize <= LONGEST,
        "its length is garbled"
    );
    let mut body = bytes.split_off(..length as usize).ok_or(CutShort)?;
    ensure!(crc32fast::hash(body) == checksum, "its checksum does not match");
    // The frame is whole, so an early end is damage like any other.
    GameRecord::decode(version, &mut body).or_else(|error| bail!("{error:#}"))
}

/// A shard open for appending.
pub struct Writer {
    file: File,
    pub version: Version,
    /// How many games it holds.
    pub games: u64,
}

impl Writer {
    /// Creates the shard, or goes on after its last whole game in the version that it has.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = OpenOptions::new().create(true).append(true).open(path)?;
            let mut reader = Reader::open(path)?;
            reader.try_for_each(|record| record.map(drop))?;
            OpenOptions::new().write(true).open(path)?.set_len(reader.place.byte)?;
            if reader.version.is_none() {
                file.write_all(&[MAGIC, &[Version::Two as u8]].concat())?;
            }
            anyhow::Ok(Self {
                file,
                version: reader.version.unwrap_or(Version::Two),
                games: reader.place.games,
            })
        };
        open().with_context(|| format!("cannot write to {}", path.display()))
    }

    pub fn append(&mut self, record: &GameRecord) -> Result<()> {
        self.file
            .write_all(&frame(self.version, record))
            .context("cannot write a game")?;
        self.games += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::game_record::{Stretch, Turn};
    use crate::{Color, Outcome, Rule, Score, Size};

    /// A shard as version 1 stores it: renju, h8, then White plays i9 but prefers g7 at -35.
    const VERSION_1: &[u8] = b"FIVEGAME\x01\x04\x0f\x0f\x02\x01\0\x01\0\xe7\0\x08\x01\xc6\0\xdd\xff";

    fn record(version: Version) -> GameRecord {
        let point = |text: &str| text.parse().unwrap();
        let turn = Turn {
            played: point("i9"),
            best: point("g7"),
            score: Score::estimate(-35),
        };
        let line = |stone| Stretch {
            stones: vec![point(stone)],
            turns: vec![turn.clone()],
        };
        let branches = match version {
            Version::One => Vec::new(),
            Version::Two => vec![(0, line("b2"))],
        };
        GameRecord {
            rule: Rule::Renju,
            size: Size::default(),
            outcome: Outcome::Win(Color::Black),
            main: line("h8"),
            branches,
        }
    }

    fn shard(version: Version, games: usize) -> Vec<u8> {
        [MAGIC, &[version as u8], &frame(version, &record(version)).repeat(games)].concat()
    }

    fn read(bytes: &[u8]) -> Result<Vec<GameRecord>> {
        let file = tempfile::NamedTempFile::new()?;
        std::fs::write(&file, bytes)?;
        Reader::open(file.path())?.collect()
    }

    #[test]
    fn version_1_is_read_and_continued_as_it_is() {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, VERSION_1).unwrap();
        Writer::open(file.path())
            .unwrap()
            .append(&record(Version::Two))
            .unwrap();
        assert_eq!(std::fs::read(&file).unwrap(), [VERSION_1, &VERSION_1[9..]].concat());
        assert_eq!(read(VERSION_1).unwrap(), [record(Version::One)]);
    }

    #[test]
    fn a_shard_cut_anywhere_keeps_its_whole_games() {
        for version in [Version::One, Version::Two] {
            let bytes = shard(version, 2);
            for length in 0..bytes.len() {
                let whole = usize::from(length >= shard(version, 1).len());
                assert_eq!(read(&bytes[..length]).unwrap(), vec![record(version); whole]);
            }
            assert_eq!(read(&shard(version, 20_000)).unwrap().len(), 20_000);
        }
    }

    #[test]
    fn any_flipped_bit_is_refused_with_its_place_and_the_file_is_left_alone() {
        let (file, second) = (tempfile::NamedTempFile::new().unwrap(), shard(Version::Two, 1).len());
        for bit in 8 * second..8 * shard(Version::Two, 2).len() {
            let mut bytes = shard(Version::Two, 2);
            bytes[bit / 8] ^= 1 << (bit % 8);
            std::fs::write(&file, &bytes).unwrap();
            let refusal = format!("{:#}", Writer::open(file.path()).err().unwrap());
            assert!(
                refusal.contains(&format!("game 2, at byte {second}, is damaged")),
                "{refusal}"
            );
            assert_eq!(std::fs::read(&file).unwrap(), bytes);
        }
    }

    #[test]
    fn damage_to_version_1_is_named() {
        // The last makes the first game seem to run past the end of the file.
        for (at, byte, cause) in [
            (0, 0, "not a shard"),
            (8, 3, "version 3"),
            (9, 7, "no rule"),
            (18, 3, "off the board"),
            (15, 99, "game 1"),
        ] {
            let mut bytes = shard(Version::One, 3);
            bytes[at] = byte;
            assert!(format!("{:#}", read(&bytes).unwrap_err()).contains(cause), "{cause}");
        }
    }
}
