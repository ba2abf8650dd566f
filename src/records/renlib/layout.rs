//! The header, and the flags of a node.

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
pub(super) const HEADER: usize = 20;
/// The oldest files have no header, and start with this point.
pub(super) const CENTRE: u8 = 0x78;

pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
pub(super) const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const IS_MARKED: u8 = 0x10;
pub(super) const HAS_COMMENT: u8 = 0x08;
pub(super) const OPENS_HERE: u8 = 0x04;
pub(super) const IS_NO_MOVE: u8 = 0x02;
pub(super) const HAS_EXTENSION: u8 = 0x01;

/// The private property of SGF that stands for [`OPENS_HERE`].
pub const OPENING: &str = "OH";
/// The private property that stands for [`IS_NO_MOVE`], on a node that holds more than its board text.
pub const NO_MOVE: &str = "NM";
/// Divides a comment's title from its longer part.
pub(super) const DIVIDER: char = '\x08';

pub fn has_header(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}
