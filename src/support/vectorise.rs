//! A hint that steers the compiler's choice of loops to turn into vector code.

/// Stands in a loop over vectors. The compiler would else vectorise that loop instead of its
/// body, with slow gathers.
#[inline(always)]
pub fn keep_loop() {
    std::hint::black_box(());
}
