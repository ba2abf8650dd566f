//! The zeroed memory of a transposition table: mapped from the system, or in WebAssembly allocated.

use std::sync::atomic::AtomicU64;

/// An entry's bits, and their exclusive or with the whole key. A slot that two threads wrote at
/// once matches no key, and a chance match is too rare to make a false proof.
type Slot = [AtomicU64; 2];
/// The slots in one cache line.
pub(super) type Bucket = [Slot; 4];
pub(super) const BUCKET_BYTES: usize = size_of::<Bucket>();

/// It costs nothing until it is used: the system supplies zeroed pages as they are touched.
#[cfg(not(target_family = "wasm"))]
pub(super) struct Buckets(memmap2::MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl Buckets {
    /// At least one bucket, if the system would also grant `spare` bytes more.
    pub fn new(bytes: usize, spare: usize) -> Option<Self> {
        let map = |bytes: usize| memmap2::MmapMut::map_anon(bytes.max(BUCKET_BYTES)).ok();
        drop(map(bytes + spare)?);
        Some(Self(map(bytes)?.into()))
    }

    pub fn as_slice(&self) -> &[Bucket] {
        #[expect(unsafe_code)]
        // SAFETY: the mapping starts on a page and lives as long as `self`, any bytes are valid
        // atomics, and it is reached in no other way.
        unsafe {
            std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / BUCKET_BYTES)
        }
    }

    #[cfg(target_os = "linux")]
    pub fn prefer_large_pages(&self) {
        // If the advice is refused, small pages serve.
        let _ = self.0.advise(memmap2::Advice::HugePage);
    }
}

#[cfg(target_family = "wasm")]
pub(super) struct Buckets(Box<[Bucket]>);

#[cfg(target_family = "wasm")]
impl Buckets {
    /// At least one bucket. Nothing is kept spare, since WebAssembly would never return it.
    pub fn new(bytes: usize, _spare: usize) -> Option<Self> {
        bytemuck::try_zeroed_slice_box((bytes / BUCKET_BYTES).max(1))
            .ok()
            .map(Self)
    }

    pub fn as_slice(&self) -> &[Bucket] {
        &self.0
    }
}
