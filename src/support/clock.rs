//! The time and entropy of each target. In WebAssembly both come from JavaScript.

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;

/// A seed that differs from run to run. It is no secret.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn fresh_seed() -> u64 {
    // A thread's own generator would give the same seeds in every process that is forked from this one.
    rand::TryRng::try_next_u64(&mut rand::rngs::SysRng).unwrap_or_else(|_| rand::random())
}

/// A seed that differs from run to run. It is no secret.
#[cfg(target_family = "wasm")]
pub(crate) fn fresh_seed() -> u64 {
    js_sys::Math::random().to_bits()
}
