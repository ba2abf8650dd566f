//! The engine: its settings.

use rand::SeedableRng;

use super::memory::Memory;
use super::weights::with_evaluator;
use super::{Level, Weights};
use crate::engine::search::Params;
use crate::engine::threats::Position;
use crate::rules::{Game, Rule, Size};
use crate::support::clock;
use crate::support::random::Random;

/// A player for any rule and size. It remembers what it has searched from move to move, so a win
/// that it has claimed gets nearer with every move.
///
/// ```
/// use fivefold::{Engine, Game, Level, Limits, Rule, Size};
///
/// let mut game = Game::new(Rule::Renju, Size::square(15)?);
/// for point in ["h8", "a1", "i8", "a3", "j8", "a5"] {
///     game.play(point.parse()?)?;
/// }
/// let choice = Engine::new(Level::Max).choose(&game, &Limits::default().nodes(10_000))?;
/// assert_eq!(choice.score.and_then(|score| score.forced_in()), Some(3));
/// game.play(choice.point)?;
/// # Ok::<(), fivefold::Error>(())
/// ```
pub struct Engine {
    pub(super) level: Level,
    pub(super) rng: Random,
    pub(super) weights: Weights,
    pub(super) threads: usize,
    pub(super) memory: Memory,
    /// Set only by the tuner.
    pub(crate) params: Option<Params>,
}

impl Engine {
    /// The most threads that a search will use.
    pub const MAX_THREADS: usize = 256;

    /// An engine that uses one thread and the built-in network.
    #[must_use]
    pub fn new(level: Level) -> Self {
        Self::with_weights(level, Weights::default())
    }

    /// An engine that uses one thread and these weights. A program that makes its engines only in this way is 2 MB
    /// smaller, since the linker then leaves the built-in network out.
    #[must_use]
    pub fn with_weights(level: Level, weights: Weights) -> Self {
        Self {
            level,
            rng: Random::seed_from_u64(clock::fresh_seed()),
            weights,
            threads: 1,
            memory: Memory::default(),
            params: None,
        }
    }

    /// Makes its choices repeatable, given one thread and a limit of nodes or depth.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self {
            rng: Random::seed_from_u64(seed),
            ..self
        }
    }

    /// Makes its choices differ from those of its copies in forked processes.
    #[doc(hidden)]
    pub fn reseed(&mut self) {
        self.rng = Random::seed_from_u64(clock::fresh_seed());
    }

    /// Searches on this many threads, from 1 to 256.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.set_threads(threads);
        self
    }

    /// Judges positions by other weights.
    #[must_use]
    pub fn weights(mut self, weights: Weights) -> Self {
        self.clear_hash();
        Self { weights, ..self }
    }

    /// How strongly it plays.
    #[must_use]
    pub fn level(&self) -> Level {
        self.level
    }

    /// Changes the level, from the next move on.
    pub fn set_level(&mut self, level: Level) {
        self.level = level;
    }

    /// Changes the number of threads, from the next search on.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.clamp(1, Self::MAX_THREADS);
    }

    /// Keeps within this many bytes, of which 32 MiB are set aside for the program and its weights.
    /// The table shrinks to fit, and then the number of threads.
    pub fn set_memory_limit(&mut self, bytes: Option<u64>) {
        self.memory.limit = bytes;
    }

    /// Gives the transposition table this many bytes, up to 32 GiB. With `None` its size follows
    /// the limits of each search, or in WebAssembly is 32 MiB.
    pub fn set_hash_size(&mut self, bytes: Option<u64>) {
        self.memory.hash_size = bytes;
    }

    /// The source of its random choices, which follow its seed.
    pub(crate) fn rng(&mut self) -> &mut Random {
        &mut self.rng
    }

    /// Forgets everything that it has searched.
    pub fn clear_hash(&mut self) {
        self.memory.clear();
    }

    /// Builds the tables of a rule now, so that its first move need not spend some 20 ms on them.
    #[doc(hidden)]
    pub fn prepare(&self, rule: Rule) {
        let position = Position::new(&Game::new(rule, Size::default()));
        with_evaluator!(self.weights, evaluator => drop(evaluator(&position)));
    }
}
