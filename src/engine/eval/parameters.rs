//! The network's parameters: their file, and their rows for each rule.
//!
//! A file is the eight bytes `FIVEFOLD`, the format version and the number of parameters in four
//! bytes each, the parameters in two bytes each, and an eight-byte checksum of all that. Numbers
//! are little endian.

use std::sync::{Arc, LazyLock, OnceLock};

use super::features::ROWS;
use super::format_1;
use super::head::Head;
use super::layout::{self, HEADS, PARAMETER_SCALE, PARAMETERS, ROW_SCALE, VIEW, WIDTH};
use super::simd::Row;
use crate::rules::{Color, Rule};

const MAGIC: &[u8; 8] = b"FIVEFOLD";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 16;
const CHECKSUM_BYTES: usize = 8;

/// Why some bytes were refused as weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not start as a file of weights does.
    #[error("it is not a file of Fivefold's weights")]
    NotWeights,
    /// They have a format version that this release does not know.
    #[error("it has format version {0}, and this program reads versions 1 to {VERSION}")]
    Version(u32),
    /// They are for a network of another shape.
    #[error("it has {found} parameters, and this network has {expected}")]
    Shape {
        /// The number of parameters that they state.
        found: usize,
        /// The number that their version has.
        expected: usize,
    },
    /// They are cut short, or go on too long.
    #[error("it is damaged: its length is not {expected} bytes")]
    Length {
        /// The right number of bytes.
        expected: usize,
    },
    /// They have changed since they were written.
    #[error("it is damaged: the checksum does not match")]
    Checksum,
}

/// One set of parameters for every rule and size.
pub(crate) struct Parameters {
    list: Vec<i16>,
    /// Format 1 has no draw output.
    pub(super) knows_draws: bool,
    rows: [OnceLock<Vec<Row>>; Rule::ALL.len()],
    heads: [OnceLock<Box<Head>>; HEADS],
}

impl Parameters {
    pub fn new(parameters: Vec<i16>) -> Self {
        assert_eq!(parameters.len(), PARAMETERS);
        Self {
            list: parameters,
            knows_draws: true,
            rows: Default::default(),
            heads: Default::default(),
        }
    }

    /// The weights that ship inside the program.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Parameters>> = LazyLock::new(|| {
            Arc::new(
                Parameters::decode(include_bytes!("../../../nets/fivefold.weights"))
                    .expect("the built-in weights are sound"),
            )
        });
        BUILT_IN.clone()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, WeightsError> {
        let Some(([version, count, ..], _)) = bytes.strip_prefix(MAGIC).map(<[u8]>::as_chunks) else {
            return Err(WeightsError::NotWeights);
        };
        let version = u32::from_le_bytes(*version);
        let expected = match version {
            1 => format_1::PARAMETERS,
            VERSION => PARAMETERS,
            _ => return Err(WeightsError::Version(version)),
        };
        let found = u32::from_le_bytes(*count) as usize;
        if found != expected {
            return Err(WeightsError::Shape { found, expected });
        }
        let length = HEADER_BYTES + 2 * expected + CHECKSUM_BYTES;
        if bytes.len() != length {
            return Err(WeightsError::Length { expected: length });
        }
        let (body, sum) = bytes.split_at(length - CHECKSUM_BYTES);
        if sum != checksum(body) {
            return Err(WeightsError::Checksum);
        }
        let words = body[HEADER_BYTES..].as_chunks().0;
        let parameters: Vec<i16> = words.iter().map(|&word| i16::from_le_bytes(word)).collect();
        if version == 1 {
            return Ok(Self {
                knows_draws: false,
                ..Self::new(format_1::migrate(&parameters))
            });
        }
        Ok(Self::new(parameters))
    }

    #[cfg(any(feature = "train", test))]
    pub fn encode(&self) -> Vec<u8> {
        encode(VERSION, &self.list)
    }

    #[cfg(feature = "train")]
    pub fn parameters(&self) -> &[i16] {
        &self.list
    }

    /// The rows under `rule`, which are folded on first use.
    pub(super) fn rows(&self, rule: Rule) -> &[Row; ROWS] {
        let rows = self.rows[rule as usize].get_or_init(|| (0..ROWS as u16).map(|row| self.fold(row, rule)).collect());
        rows.first_chunk().expect("every row is folded")
    }

    /// The head of this [number](layout::head), which is arranged on first use.
    pub(super) fn head(&self, head: usize) -> &Head {
        self.heads[head].get_or_init(|| Box::new(Head::new(&self.list, head)))
    }

    fn fold(&self, row: u16, rule: Rule) -> Row {
        const STEP: i32 = PARAMETER_SCALE / ROW_SCALE;
        let mut folded = Row([0; WIDTH]);
        if layout::is_blank(row) {
            return folded;
        }
        let vectors = self.list.as_chunks::<VIEW>().0;
        for viewer in Color::BOTH {
            let mut sums = [STEP / 2; VIEW];
            for vector in layout::vectors(row, rule, viewer) {
                for (sum, &part) in sums.iter_mut().zip(&vectors[vector]) {
                    *sum += i32::from(part);
                }
            }
            folded.0.as_chunks_mut().0[viewer as usize] = sums.map(|sum| (sum >> STEP.ilog2()).clamp(-127, 127) as i8);
        }
        folded
    }
}

#[cfg(any(feature = "train", test))]
pub(super) fn encode(version: u32, parameters: &[i16]) -> Vec<u8> {
    let mut bytes = MAGIC.to_vec();
    bytes.extend(version.to_le_bytes());
    bytes.extend((parameters.len() as u32).to_le_bytes());
    bytes.extend(parameters.iter().flat_map(|parameter| parameter.to_le_bytes()));
    bytes.extend(checksum(&bytes));
    bytes
}

/// FNV-1a over 16-bit words.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let mix = |sum: u64, &word| (sum ^ u64::from(u16::from_le_bytes(word))).wrapping_mul(0x100_0000_01b3);
    bytes
        .as_chunks()
        .0
        .iter()
        .fold(0xcbf2_9ce4_8422_2325, mix)
        .to_le_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_reads_back_and_damage_is_named() {
        let weights = Parameters::new((0..PARAMETERS).map(|i| i as i16).collect());
        let bytes = weights.encode();
        assert_eq!(Parameters::decode(&bytes).unwrap().list, weights.list);
        let refusal = |bytes: &[u8]| Parameters::decode(bytes).err().unwrap().to_string();
        for (at, cause) in [
            (0, "not a file of"),
            (8, "version"),
            (12, "parameters"),
            (9999, "checksum"),
        ] {
            let mut damaged = bytes.clone();
            damaged[at] ^= 4;
            assert!(refusal(&damaged).contains(cause), "{cause}");
        }
        assert!(refusal(&bytes[..5000]).contains("length"));
        assert!(refusal(&bytes[..10]).contains("not a file of"));
    }
}
