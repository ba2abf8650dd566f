//! Unpacking gzip, up to a size in proportion to the file's.

use std::io::{self, Cursor, Read};

use flate2::bufread::MultiGzDecoder;

const MOST_RATIO: u64 = 30;
/// What any file may unpack to besides.
const ALLOWANCE: u64 = 16 << 20;

pub(super) struct Unpacker {
    decoder: MultiGzDecoder<Cursor<Vec<u8>>>,
    room: u64,
}

impl Unpacker {
    pub fn new(packed: Vec<u8>) -> Self {
        Self {
            room: MOST_RATIO * packed.len() as u64 + ALLOWANCE,
            decoder: MultiGzDecoder::new(Cursor::new(packed)),
        }
    }
}

impl Read for Unpacker {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer)?;
        let refusal = || {
            io::Error::other(format!(
                "it unpacks to over {MOST_RATIO} times its size: unpack it first"
            ))
        };
        self.room = self.room.checked_sub(length as u64).ok_or_else(refusal)?;
        Ok(length)
    }
}
