//! The time and entropy of each target. In WebAssembly both come from JavaScript.

#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

#[cfg(target_family = "wasm")]
pub(crate) use web_time::Instant;

/// A seed that differs from run to run. It is no secret.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn fresh_seed() -> u64 {
    rand::random()
}

/// A seed that differs from run to run. It is no secret.
#[cfg(target_family = "wasm")]
pub(crate) fn fresh_seed() -> u64 {
    js_sys::Math::random().to_bits()
}
