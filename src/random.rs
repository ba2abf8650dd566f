//! The generator behind every seed.

/// A named algorithm: rand's `StdRng` may become another in any version.
pub type Random = rand::rngs::ChaCha12Rng;

#[cfg(test)]
mod tests {
    use rand::seq::{IndexedRandom, SliceRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// Users rely on their seeds, so a version of rand that fails this must not be taken as it is.
    #[test]
    fn a_seed_keeps_its_meaning() {
        let mut rng = Random::seed_from_u64(1);
        let mut cards = [0, 1, 2, 3, 4, 5, 6, 7];
        cards.shuffle(&mut rng);
        let sample: Vec<_> = cards.sample(&mut rng, 2).copied().collect();
        let draws = (rng.random_range(0..1000usize), rng.random_bool(0.5), *cards.choose(&mut rng).unwrap());
        assert_eq!(format!("{cards:?} {sample:?} {draws:?}"), "[0, 3, 5, 7, 4, 2, 1, 6] [6, 1] (691, true, 3)");
    }
}
