//! Hints that make memory faster, where the platform takes them.

/// The size and the alignment of a large page.
pub const LARGE_PAGE: usize = 2 << 20;

/// Starts to load the cache line that holds `value`.
#[inline]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code)]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no visible effect.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    let _ = value;
}

/// Asks for large pages behind `memory`, which should still be untouched.
///
/// Linux answers the first read of a small page with a shared page of zeros, and stops every
/// thread to replace it at the first write. That costs two threads a fifth of their speed.
pub fn prefer_large_pages<T>(memory: &[T]) {
    #[cfg(target_os = "linux")]
    #[expect(unsafe_code)]
    {
        use std::ffi::{c_int, c_void};
        unsafe extern "C" {
            fn madvise(start: *mut c_void, length: usize, advice: c_int) -> c_int;
        }
        const MADV_HUGEPAGE: c_int = 14;
        let skipped = memory.as_ptr().addr().wrapping_neg() % LARGE_PAGE;
        let length = size_of_val(memory).saturating_sub(skipped) / LARGE_PAGE * LARGE_PAGE;
        // SAFETY: the range is empty or inside `memory`, and this advice changes none of its
        // bytes. If it is refused, small pages serve.
        unsafe { madvise(memory.as_ptr().wrapping_byte_add(skipped).cast_mut().cast(), length, MADV_HUGEPAGE) };
    }
    let _ = memory;
}
