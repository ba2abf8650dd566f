//! The network's inner loops, for each instruction set. All give bit-identical results.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod data;
mod kernels;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;
#[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
mod vectors;

pub(super) use data::{Channels, Dense, Hidden, Row, logit};
pub(crate) use kernels::Kernels;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(crate) use neon::Neon;
pub(crate) use portable::Portable;
#[cfg(target_feature = "simd128")]
pub(crate) use simd128::Simd128;

#[cfg(target_arch = "x86_64")]
pub(crate) use {avx2::Avx2, avx512::Avx512};

/// Evaluates `$body` with `$kernels` bound to the best instruction set of this processor.
macro_rules! with_best_kernels {
    ($kernels:ident => $body:expr) => {
        'chosen: {
            #[cfg(target_arch = "x86_64")]
            if let Some($kernels) = $crate::engine::eval::simd::Avx512::detect() {
                break 'chosen ($body);
            } else if let Some($kernels) = $crate::engine::eval::simd::Avx2::detect() {
                break 'chosen ($body);
            }
            #[cfg(target_feature = "simd128")]
            let $kernels = $crate::engine::eval::simd::Simd128;
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            let $kernels = $crate::engine::eval::simd::Neon;
            #[cfg(not(any(target_feature = "simd128", all(target_arch = "aarch64", target_feature = "neon"))))]
            let $kernels = $crate::engine::eval::simd::Portable;
            break 'chosen ($body);
        }
    };
}
pub(crate) use with_best_kernels;
