//! Who plays whom in each game.

use super::settings::Settings;

/// The games of a match, numbered from zero. In a round, each pairing plays one opening with both
/// colours, so games `2n` and `2n + 1` are a pair.
pub struct Schedule {
    pub pairings: Vec<[usize; 2]>,
    rounds: u64,
}

impl Schedule {
    pub fn new(engines: usize, settings: &Settings) -> Self {
        let hosts = if settings.gauntlet { 1 } else { engines };
        let mut pairings = Vec::new();
        for a in 0..hosts {
            for b in a + 1..engines {
                pairings.push([a, b]);
            }
        }
        Self {
            pairings,
            rounds: settings.rounds(),
        }
    }

    pub fn games(&self) -> u64 {
        2 * self.rounds * self.pairings.len() as u64
    }

    pub fn round(&self, number: u64) -> u64 {
        number / 2 / self.pairings.len() as u64
    }

    /// The engines of a game, with the one that begins as Black first.
    pub fn engines(&self, number: u64) -> [usize; 2] {
        let [a, b] = self.pairings[(number / 2 % self.pairings.len() as u64) as usize];
        if number.is_multiple_of(2) { [a, b] } else { [b, a] }
    }

    /// Whether these engines meet in the game of this `number`, with either colour, if the match goes that far.
    pub fn has(&self, number: u64, [a, b]: [usize; 2]) -> bool {
        [[a, b], [b, a]].contains(&self.engines(number))
    }
}
