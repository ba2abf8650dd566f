//! The bytes of a `.db`: a count in four bytes and then the records, perhaps in one LZ4 frame.
//!
//! A record is a key and a body, each after its length in two bytes. A body is the label, the value,
//! four times the depth plus the bound, and the text. Numbers are little endian.

use std::io::{self, BufRead, BufReader, Read, Write};

use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::encoding::Charset;
use super::error::{Damage, DatabaseError};
use super::position::PositionKey;
use super::record::Record;
use super::store::Database;
use crate::records::ReadOptions;
use crate::records::database_value::DatabaseValue;
use crate::records::detect::is_compressed;

/// The first record may say that the text is UTF-8.
const METADATA_KEY: &[u8] = &[0; 3];
const METADATA: &[u8] = b"\0\0\0\0\0charset=\"UTF-8\"";
/// The bytes of a body before its text.
const VALUE_LENGTH: usize = 5;
/// A file may take `LEAST_MEMORY`, or `MEMORY_PER_BYTE` times its size. Real ones take a quarter of that.
const LEAST_MEMORY: u64 = 400 << 20;
const MEMORY_PER_BYTE: u64 = 24;
/// What a record takes besides its key and its text, at most.
const OVERHEAD: u64 = 140;

impl Database {
    /// Reads the bytes of a `.db`. `options` may name the encoding of one that does not say it.
    ///
    /// # Errors
    /// If they are damaged, or would take over 400 MiB of memory and over 24 times their size.
    pub fn from_bytes(bytes: &[u8], options: &ReadOptions) -> Result<Self, DatabaseError> {
        Self::read(bytes, bytes.len() as u64, options)
    }

    /// Reads a `.db` from a stream of this `length`.
    ///
    /// # Errors
    /// As for [`Database::from_bytes`].
    pub(crate) fn read(mut input: impl BufRead, length: u64, options: &ReadOptions) -> Result<Self, DatabaseError> {
        let memory = plausible_memory(length);
        if is_compressed(input.fill_buf().map_err(|error| damaged(&error))?) {
            return read_records(
                BufReader::with_capacity(1 << 16, FrameDecoder::new(input)),
                memory,
                options,
            );
        }
        let mut database = read_records(input, memory, options)?;
        database.is_plain = true;
        Ok(database)
    }

    /// How many records a stream of this `length` has, by its first bytes. `None` if [`Database::read`] would
    /// refuse those.
    #[doc(hidden)]
    pub fn count(mut input: impl BufRead, length: u64) -> Option<usize> {
        let count = if is_compressed(input.fill_buf().ok()?) {
            read_count(FrameDecoder::new(input), plausible_memory(length))
        } else {
            read_count(input, plausible_memory(length))
        };
        Some(count.ok()? as usize)
    }

    /// Chooses whether it is written with LZ4. A new one is, and one that was read stays as it was.
    /// Yixin itself reads only the plain form.
    #[doc(hidden)]
    pub fn set_compressed(&mut self, is_compressed: bool) {
        self.is_plain = !is_compressed;
    }

    /// The bytes of a `.db`, with the text in the encoding that it was read in.
    #[must_use]
    #[expect(clippy::missing_panics_doc, reason = "it cannot panic")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).expect("a vector takes any bytes");
        bytes
    }

    /// Writes [its bytes](Self::to_bytes) to a stream.
    ///
    /// # Errors
    /// If the stream fails.
    #[doc(hidden)]
    pub fn write(&self, mut output: impl Write) -> io::Result<()> {
        if self.is_plain {
            return self.write_records(&mut output);
        }
        let info = FrameInfo::new().block_size(BlockSize::Max64KB).content_checksum(true);
        let mut frame = FrameEncoder::with_frame_info(info, output);
        self.write_records(&mut frame)?;
        frame.finish()?;
        Ok(())
    }

    fn write_records(&self, output: &mut impl Write) -> io::Result<()> {
        let is_declared = self.charset == Charset::Declared;
        let count = u32::try_from(self.len() + usize::from(is_declared)).map_err(io::Error::other)?;
        output.write_all(&count.to_le_bytes())?;
        if is_declared {
            write_part(output, METADATA_KEY)?;
            write_part(output, METADATA)?;
        }
        let mut body = Vec::new();
        for (key, record) in self.sorted() {
            body.clear();
            if *record != Record::default() {
                let DatabaseValue {
                    label,
                    value,
                    depth,
                    bound,
                } = record.value;
                body.push(label as u8);
                body.extend(value.to_le_bytes());
                body.extend((depth << 2 | i16::from(bound)).to_le_bytes());
                body.extend(&record.text);
            }
            write_part(output, &key.0)?;
            write_part(output, &body)?;
        }
        Ok(())
    }
}

fn plausible_memory(length: u64) -> u64 {
    LEAST_MEMORY.max(length.saturating_mul(MEMORY_PER_BYTE))
}

fn read_count(mut input: impl Read, memory: u64) -> Result<u32, DatabaseError> {
    let mut count = [0; 4];
    input.read_exact(&mut count).map_err(|error| damaged(&error))?;
    let count = u32::from_le_bytes(count);
    if u64::from(count) * OVERHEAD > memory {
        return Err(DatabaseError::Implausible);
    }
    Ok(count)
}

fn read_records(mut input: impl BufRead, memory: u64, options: &ReadOptions) -> Result<Database, DatabaseError> {
    let count = read_count(&mut input, memory)?;
    let mut used = u64::from(count) * OVERHEAD;
    let mut database = Database::new();
    // With room to spare, the first positions that are added do not make the table grow.
    if database
        .records
        .try_reserve(count as usize + count as usize / 8)
        .is_err()
    {
        return Err(DatabaseError::OutOfMemory { records: count });
    }
    let mut key = Vec::new();
    let mut body = Vec::new();
    let mut is_declared = false;
    for number in 1..=count {
        read_record(&mut input, &mut key, &mut body).map_err(|damage| DatabaseError::DamagedRecord {
            number,
            count,
            damage,
        })?;
        used += (key.len() + 3 * body.len().saturating_sub(VALUE_LENGTH)) as u64;
        if used > memory {
            return Err(DatabaseError::Implausible);
        }
        match key[..] {
            [] => {}
            [_, 0, 0, ..] => is_declared |= body.starts_with(METADATA),
            _ => drop(database.records.insert(PositionKey(key[..].into()), record_of(&body))),
        }
    }
    // Reading to the end also checks the frame's checksum.
    if !input.fill_buf().map_err(|error| damaged(&error))?.is_empty() {
        return Err(DatabaseError::Damaged(Damage::TrailingBytes));
    }
    if !is_declared {
        let texts = database.records.values().map(|record| &*record.text);
        database.charset = Charset::named(options).unwrap_or_else(|| Charset::assumed(texts));
    }
    Ok(database)
}

/// A record with an empty key has no body.
fn read_record(input: &mut impl Read, key: &mut Vec<u8>, body: &mut Vec<u8>) -> Result<(), Damage> {
    read_part(input, key).map_err(|error| Damage::of(&error))?;
    if key.is_empty() {
        body.clear();
        return Ok(());
    }
    let (&[rule, width, height], stones) = key.split_first_chunk().ok_or(Damage::BadKey)?;
    let (stones, odd_byte) = stones.as_chunks();
    let is_stone_or_pass = |&[x, y]: &[u8; 2]| x < width && y < height || [x, y] == [0xff; 2];
    if rule > 2 || !odd_byte.is_empty() || !stones.iter().all(is_stone_or_pass) {
        return Err(Damage::BadKey);
    }
    read_part(input, body).map_err(|error| Damage::of(&error))
}

/// A field that the body lacks is 0.
fn record_of(body: &[u8]) -> Record {
    let number_at = |at: usize| match body.get(at..) {
        Some(&[low, high, ..]) => i16::from_le_bytes([low, high]),
        _ => 0,
    };
    Record {
        value: DatabaseValue {
            label: body.first().map_or(0, |&label| label as i8),
            value: number_at(1),
            depth: number_at(3) >> 2,
            bound: number_at(3) as u8 & 3,
        },
        // Real files have stray zeros in their text.
        text: body
            .iter()
            .skip(VALUE_LENGTH)
            .copied()
            .filter(|&byte| byte != 0)
            .collect(),
    }
}

fn read_part(input: &mut impl Read, part: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    part.resize(u16::from_le_bytes(length).into(), 0);
    input.read_exact(part)
}

/// Whatever is stored in a record has been checked to fit.
fn write_part(output: &mut impl Write, part: &[u8]) -> io::Result<()> {
    output.write_all(&(part.len() as u16).to_le_bytes())?;
    output.write_all(part)
}

fn damaged(error: &io::Error) -> DatabaseError {
    DatabaseError::Damaged(Damage::of(error))
}
