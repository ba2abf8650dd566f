//! The generator behind every seed.

/// A named algorithm: rand's `StdRng` may become another in any version.
pub type Random = rand::rngs::ChaCha12Rng;

/// A generator of its own for each combination of these numbers.
#[cfg(feature = "tools")]
pub fn stream(numbers: [u64; 3]) -> Random {
    let words = [numbers[0], numbers[1], numbers[2], 0].map(u64::to_le_bytes);
    rand::SeedableRng::from_seed(std::array::from_fn(|i| words[i / 8][i % 8]))
}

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
        let draws = (
            rng.random_range(0..1000usize),
            rng.random_bool(0.5),
            *cards.choose(&mut rng).unwrap(),
        );
        assert_eq!(
            format!("{cards:?} {sample:?} {draws:?}"),
            "[0, 3, 5, 7, 4, 2, 1, 6] [6, 1] (691, true, 3)"
        );
    }
}
