//! The bytes of a `.db`: a count in four bytes and then the records, perhaps in one LZ4 frame.
//!
//! A record is a key and a body, each after its length in two bytes. A body is the label, the value,
//! four times the depth plus the bound, and the text. Numbers are little endian.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};

use anyhow::{Context, Result, ensure};
use lz4_flex::frame::{BlockSize, FrameDecoder, FrameEncoder, FrameInfo};

use super::entry::Entry;
use super::key::RecordKey;
use crate::records::{Hints, Verdict};

const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// The first record says that the text is UTF-8.
const METADATA: (&[u8], &[u8]) = (&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\"");
/// A file may take so much memory, or so many times its own size. Real ones take a quarter of that.
const LEAST_MEMORY: u64 = 400 << 20;
const MEMORY_PER_BYTE: u64 = 24;
/// What a record takes besides its key and its text, at most.
const OVERHEAD: u64 = 140;

#[derive(Default)]
pub(super) struct Contents {
    pub entries: BTreeMap<RecordKey, Entry>,
    /// Whether it is without LZ4, as Yixin itself needs it.
    pub is_plain: bool,
    pub is_text_damaged: bool,
}

pub(crate) fn is_compressed(start: &[u8]) -> bool {
    start.starts_with(&LZ4_MAGIC)
}

/// Reads a file of this `length`.
pub(super) fn read(mut input: impl BufRead, length: u64, hints: Hints) -> Result<Contents> {
    let memory = LEAST_MEMORY.max(length.saturating_mul(MEMORY_PER_BYTE));
    if is_compressed(input.fill_buf()?) {
        read_records(
            BufReader::with_capacity(1 << 16, FrameDecoder::new(input)),
            memory,
            hints,
        )
    } else {
        Ok(Contents {
            is_plain: true,
            ..read_records(input, memory, hints)?
        })
    }
}

fn read_records(mut input: impl BufRead, mut memory: u64, mut hints: Hints) -> Result<Contents> {
    let mut count = [0; 4];
    input.read_exact(&mut count).context("it is cut short")?;
    let count = u32::from_le_bytes(count);
    memory = memory
        .checked_sub(u64::from(count) * OVERHEAD)
        .with_context(|| format!("it claims {count} records, far too many for its size"))?;
    let (mut contents, mut key, mut body) = (Contents::default(), Vec::new(), Vec::new());
    let mut entries = Vec::new();
    entries.try_reserve(count as usize)?;
    for number in 1..=count {
        let place = || format!("record {number} of {count} is damaged");
        read_part(&mut input, &mut key).with_context(place)?;
        let Some((&[rule, width, height], stones)) = key.split_first_chunk() else {
            ensure!(key.is_empty(), "{}: its key is too short", place());
            continue;
        };
        let is_on_board = |&[x, y]: &[u8; 2]| x < width && y < height || [x, y] == [0xff; 2];
        ensure!(
            rule < 3 && matches!(stones.as_chunks(), (stones, []) if stones.iter().all(is_on_board)),
            "{}: its key is no position",
            place()
        );
        read_part(&mut input, &mut body).with_context(place)?;
        memory = memory
            .checked_sub((key.len() + 3 * body.len().saturating_sub(5)) as u64)
            .context("it unpacks to far more than any database of its size")?;
        if (width, height) == (0, 0) {
            hints.encoding = hints.encoding.filter(|_| !body.starts_with(METADATA.1));
            continue;
        }
        let number_at = |at: usize| {
            body.get(at..at + 2)
                .map_or(0, |pair| i16::from_le_bytes([pair[0], pair[1]]))
        };
        let verdict = Verdict {
            label: body.first().map_or(0, |&label| label as i8),
            value: number_at(1),
            depth: number_at(3) >> 2,
            bound: number_at(3) as u8 & 3,
        };
        let text: Vec<u8> = body.iter().skip(5).copied().filter(|&byte| byte != 0).collect();
        let (text, is_damaged) = if text.is_empty() {
            Default::default()
        } else {
            hints.decode(&text, None)
        };
        contents.is_text_damaged |= is_damaged;
        entries.push((
            RecordKey(key.as_slice().into()),
            Entry {
                verdict,
                text: text.into(),
            },
        ));
    }
    // Reading to the end also checks the frame's checksum.
    ensure!(
        input.fill_buf().context("it is damaged")?.is_empty(),
        "it goes on after its last record"
    );
    Ok(Contents {
        entries: entries.into_iter().collect(),
        ..contents
    })
}

fn read_part(input: &mut impl Read, part: &mut Vec<u8>) -> io::Result<()> {
    let mut length = [0; 2];
    input.read_exact(&mut length)?;
    part.resize(u16::from_le_bytes(length).into(), 0);
    input.read_exact(part)
}

pub(super) fn write(contents: &Contents, output: &mut impl Write) -> Result<()> {
    if contents.is_plain {
        return write_records(contents, output);
    }
    let mut frame = FrameEncoder::with_frame_info(
        FrameInfo::new().block_size(BlockSize::Max64KB).content_checksum(true),
        output,
    );
    write_records(contents, &mut frame)?;
    Ok(frame.finish().map(drop)?)
}

fn write_records(contents: &Contents, output: &mut impl Write) -> Result<()> {
    output.write_all(&u32::try_from(contents.entries.len() + 1)?.to_le_bytes())?;
    let mut record = |key: &[u8], body: &[u8]| {
        let lengths = [
            u16::try_from(key.len())?,
            u16::try_from(body.len()).context("a comment is too long for the format")?,
        ]
        .map(u16::to_le_bytes);
        anyhow::Ok(output.write_all(&[&lengths[0], key, &lengths[1], body].concat())?)
    };
    record(METADATA.0, METADATA.1)?;
    for (RecordKey(key), entry @ Entry { verdict, text }) in &contents.entries {
        let numbers = [verdict.value, verdict.depth << 2 | i16::from(verdict.bound)].map(i16::to_le_bytes);
        let body = [&[verdict.label as u8], numbers.as_flattened(), text.as_bytes()].concat();
        record(key, if *entry == Entry::default() { &[] } else { &body })?;
    }
    Ok(())
}
