//! The network's parameters: their file, and their arrangement for one rule.
//!
//! A file is the eight bytes `FIVEFOLD`, the format version and the number of parameters in four
//! bytes each, the parameters in two bytes each, and an eight-byte checksum of all that. Numbers
//! are little endian.

use std::array;
use std::sync::{Arc, LazyLock, OnceLock};

use super::features::{REGION_KINDS, REGIONS, ROWS, bearing};
use super::layout::{self, DENSE_SCALE, HIDDEN, Layer, PARAMETER_SCALE, PARAMETERS, ROW_SCALE, VIEW, WIDTH};
use super::simd::{Dense, Row};
use crate::rules::{Color, GRID, Point, Rule};

const MAGIC: &[u8; 8] = b"FIVEFOLD";
const VERSION: u32 = 1;
const FILE_BYTES: usize = 16 + 2 * PARAMETERS + 8;

/// Why some bytes were refused as weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// They do not start as a file of weights does.
    #[error("it is not a file of Fivefold's weights")]
    NotWeights,
    /// They have a format version that this release does not know.
    #[error("it has format version {0}, and this program reads version {VERSION}")]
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
    parameters: Vec<i16>,
    arranged: [OnceLock<Box<Arranged>>; Rule::ALL.len()],
}

/// The parameters for one rule, as the kernels want them.
pub(super) struct Arranged {
    pub rows: Vec<Row>,
    pub region: Dense<{ WIDTH / 2 }, HIDDEN>,
    pub region_biases: [[i32; HIDDEN]; REGIONS],
    pub context: Head<{ usize::midpoint(WIDTH, HIDDEN) }, HIDDEN>,
    pub judgement: Head<{ HIDDEN / 2 }, HIDDEN>,
    pub value: ([i16; HIDDEN], [i32; 2]),
    pub policy: Head<{ HIDDEN / 2 }, WIDTH>,
    /// In hundredths, by the difference between the indices of the point and the stone.
    pub recency: [[i16; GRID]; 2],
}

/// A dense layer, and its biases for each side to move.
pub(super) type Head<const PAIRS: usize, const OUT: usize> = (Dense<PAIRS, OUT>, [[i32; OUT]; 2]);

impl Parameters {
    pub fn new(parameters: Vec<i16>) -> Self {
        assert_eq!(parameters.len(), PARAMETERS);
        Self {
            parameters,
            arranged: Default::default(),
        }
    }

    /// The weights that ship inside the program.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Parameters>> = LazyLock::new(|| {
            Arc::new(
                Parameters::decode(include_bytes!("../../nets/fivefold.weights"))
                    .expect("the built-in weights are sound"),
            )
        });
        BUILT_IN.clone()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, WeightsError> {
        let Some(([version, count, ..], _)) = bytes.strip_prefix(MAGIC).map(<[u8]>::as_chunks) else {
            return Err(WeightsError::NotWeights);
        };
        let (version, count) = (u32::from_le_bytes(*version), u32::from_le_bytes(*count) as usize);
        if version != VERSION {
            return Err(WeightsError::Version(version));
        } else if count != PARAMETERS {
            return Err(WeightsError::Shape {
                found: count,
                expected: PARAMETERS,
            });
        } else if bytes.len() != FILE_BYTES {
            return Err(WeightsError::Length { expected: FILE_BYTES });
        }
        let (body, sum) = bytes.split_at(FILE_BYTES - 8);
        if sum != checksum(body) {
            return Err(WeightsError::Checksum);
        }
        Ok(Self::new(
            body[16..]
                .as_chunks()
                .0
                .iter()
                .map(|&word| i16::from_le_bytes(word))
                .collect(),
        ))
    }

    #[cfg(any(feature = "train", test))]
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &(PARAMETERS as u32).to_le_bytes()].concat();
        bytes.extend(self.parameters.iter().flat_map(|parameter| parameter.to_le_bytes()));
        bytes.extend(checksum(&bytes));
        bytes
    }

    #[cfg(feature = "train")]
    pub fn parameters(&self) -> &[i16] {
        &self.parameters
    }

    /// The arrangement for `rule`, which is made on first use.
    pub(super) fn arranged(&self, rule: Rule) -> &Arranged {
        self.arranged[rule as usize].get_or_init(|| {
            let hundredths = |at: usize| (100 * i32::from(self.parameters[at]) / PARAMETER_SCALE) as i16;
            let roles = Color::BOTH.map(|mover| layout::role(rule, mover));
            let bearing = |difference| bearing(Point::from_index(difference), Some(Point::from_index(0)));
            Box::new(Arranged {
                rows: (0..ROWS as u16).map(|row| self.fold(row, rule)).collect(),
                region: self.dense(layout::REGION),
                region_biases: REGION_KINDS.map(|kind| self.biases(layout::REGION, kind)),
                context: self.head(layout::CONTEXT, roles),
                judgement: self.head(layout::JUDGEMENT, roles),
                value: (
                    array::from_fn(|i| self.parameters[layout::VALUE.weights(i)]),
                    roles.map(|role| self.biases(layout::VALUE, role)[0]),
                ),
                policy: self.head(layout::POLICY, roles),
                recency: layout::RECENCY.map(|start| array::from_fn(|i| hundredths(start + bearing(i)))),
            })
        })
    }

    fn fold(&self, row: u16, rule: Rule) -> Row {
        const STEP: i32 = PARAMETER_SCALE / ROW_SCALE;
        let mut folded = Row([0; WIDTH]);
        let vectors = self.parameters.as_chunks::<VIEW>().0;
        for viewer in Color::BOTH.into_iter().filter(|_| !layout::is_blank(row)) {
            let mut sum = [STEP / 2; VIEW];
            for vector in layout::vectors(row, rule, viewer) {
                sum.iter_mut()
                    .zip(&vectors[vector])
                    .for_each(|(sum, &part)| *sum += i32::from(part));
            }
            folded.0.as_chunks_mut().0[viewer as usize] = sum.map(|sum| (sum >> STEP.ilog2()).clamp(-127, 127) as i8);
        }
        folded
    }

    fn head<const IN: usize, const PAIRS: usize, const OUT: usize>(
        &self,
        layer: Layer<IN, OUT>,
        roles: [usize; 2],
    ) -> Head<PAIRS, OUT> {
        (self.dense(layer), roles.map(|role| self.biases(layer, role)))
    }

    fn dense<const IN: usize, const PAIRS: usize, const OUT: usize>(&self, layer: Layer<IN, OUT>) -> Dense<PAIRS, OUT> {
        let weight = |i, o| self.parameters[layer.weights(i) + o];
        Dense(array::from_fn(|pair| {
            array::from_fn(|o| [weight(2 * pair, o), weight(2 * pair + 1, o)])
        }))
    }

    /// At the scale of a weight times an input, with half a step added so that outputs round.
    fn biases<const IN: usize, const OUT: usize>(&self, layer: Layer<IN, OUT>, set: usize) -> [i32; OUT] {
        array::from_fn(|o| i32::from(self.parameters[layer.biases(set) + o]) * DENSE_SCALE + PARAMETER_SCALE / 2)
    }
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
        assert_eq!(Parameters::decode(&bytes).unwrap().parameters, weights.parameters);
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
