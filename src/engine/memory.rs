//! Sharing the memory between the table and the threads.

use super::{Engine, MAX_THREADS};
use crate::search::{Budget, Table};

const MIB: u64 = 1 << 20;
/// The program, the weights and the tables of all five rules, with room to spare.
const FIXED: u64 = 32 * MIB;
const PER_THREAD: u64 = MIB;
const SMALLEST_TABLE: u64 = MIB / 4;
/// The largest table unless more is asked for, and the largest at all.
const USUAL_TABLE: u64 = 256 * MIB;
const LARGEST_TABLE: u64 = if usize::BITS > 32 { 32 << 30 } else { 1 << 30 };

impl Engine {
    fn spare_memory(&self) -> u64 {
        self.memory.map_or(u64::MAX, |memory| memory.saturating_sub(FIXED))
    }

    /// The threads asked for, as far as half the spare memory goes.
    pub(super) fn affordable_threads(&self) -> usize {
        (self.threads.min(MAX_THREADS) as u64).min(self.spare_memory() / 2 / PER_THREAD).max(1) as usize
    }

    /// A table that suits the budget. A short search gets a small one, since the first touch of
    /// each page costs as much as several nodes.
    pub(super) fn table_for(&mut self, budget: &Budget) -> &Table {
        let threads = self.affordable_threads() as u64;
        // A thread searches about a node a microsecond.
        let by_time = budget
            .target
            .into_iter()
            .chain(budget.limit)
            .min()
            .map(|time| (time.as_micros() as u64).saturating_mul(threads));
        let nodes = budget.nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX);
        let usual = self.memory.map_or(USUAL_TABLE, |memory| memory.clamp(USUAL_TABLE, 4 * USUAL_TABLE));
        let useful = nodes.saturating_mul(32).min(usual).next_power_of_two();
        let allowed = self.spare_memory().saturating_sub(threads * PER_THREAD).clamp(SMALLEST_TABLE, LARGEST_TABLE);
        let wanted = self.hash_size.unwrap_or(useful).clamp(SMALLEST_TABLE, allowed);

        // A table larger than needed is kept for what it knows, if it is allowed.
        let largest = if self.hash_size.is_some() { wanted } else { allowed };
        self.table.take_if(|(_, size)| !(wanted..=largest).contains(size));
        let (table, _) = self.table.get_or_insert_with(|| {
            let table = Table::new(wanted as usize);
            // A short search cannot afford to touch all of a larger table.
            if wanted <= useful {
                table.prefer_large_pages();
            }
            (table, wanted)
        });
        table.grow_older();
        table
    }
}
