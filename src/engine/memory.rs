//! Sharing the memory between the transposition table and the threads.

use super::Level;
use crate::engine::search::{Budget, Tables, TranspositionTable, WinTable};
use crate::engine::threats::Key;
use crate::rules::Point;

/// WebAssembly never returns memory, so there the table is small and is allocated once.
const KEEPS_ONE_TABLE: bool = cfg!(target_family = "wasm");

const MIB: u64 = 1 << 20;
/// The program, the weights, the tables of all five rules, that of wins and those of a level, with room to spare.
const FIXED: u64 = 32 * MIB;
const PER_THREAD: u64 = MIB;
/// A thread's stack takes address space, though little of it is ever touched.
const ADDRESSES_PER_THREAD: u64 = 4 * MIB;
const SMALLEST_TT: u64 = MIB / 4;
/// The largest table that WebAssembly can afford.
const PORTABLE_TT: u64 = 32 * MIB;
/// The largest table unless more is asked for, and the largest at all.
const USUAL_TT: u64 = if KEEPS_ONE_TABLE { PORTABLE_TT } else { 256 * MIB };
const LARGEST_TT: u64 = if usize::BITS > 32 { 32 << 30 } else { 1 << 30 };
/// The sizes of the table of a level below the top.
const LEVEL_TT: [u64; 2] = [MIB / 64, MIB];
/// Room for two entries.
const BYTES_PER_NODE: u64 = 32;

#[derive(Default)]
pub(super) struct Memory {
    /// The most for the whole process, in bytes.
    pub limit: Option<u64>,
    /// The size of the table in bytes, if it is not to follow the time allowed.
    pub hash_size: Option<u64>,
    /// The table, with the size that it was asked to have.
    tt: Option<(TranspositionTable, u64)>,
    /// It outlasts every change in the size of the other.
    wins: Option<WinTable>,
    level: Option<LevelTables>,
}

/// A level below the top has tables of its own, so that it gains nothing from an analysis, or from another level.
struct LevelTables {
    level: Level,
    tt: TranspositionTable,
    wins: WinTable,
}

impl Memory {
    /// Empty tables whose size follows the nodes of `budget`, and is the same on every platform.
    pub fn for_one_search(budget: &Budget) -> Self {
        let useful = expected_nodes(budget, 1).saturating_mul(BYTES_PER_NODE);
        Self {
            hash_size: Some(useful.min(PORTABLE_TT).next_power_of_two()),
            ..Self::default()
        }
    }

    fn spare(&self) -> u64 {
        self.limit.map_or(u64::MAX, |limit| limit.saturating_sub(FIXED))
    }

    /// The threads `wanted`, as far as half the spare memory goes.
    pub fn affordable_threads(&self, wanted: usize) -> usize {
        (wanted as u64).min(self.spare() / 2 / PER_THREAD).max(1) as usize
    }

    /// The bytes for the solver's facts, and for its unsolved positions.
    pub fn for_solver(&self, budget: &Budget, threads: usize) -> [usize; 2] {
        let all = self
            .hash_size
            .unwrap_or(USUAL_TT)
            .min(self.spare())
            .clamp(SMALLEST_TT, LARGEST_TT);
        let facts = expected_nodes(budget, threads as u64).saturating_mul(2).min(all / 4);
        [facts as usize, (all - facts) as usize]
    }

    pub fn clear(&mut self) {
        self.level = None;
        // Wiping this small table costs less than touching the pages of a new one.
        if let Some(wins) = &mut self.wins {
            wins.clear();
        }
        match &mut self.tt {
            Some((tt, _)) if KEEPS_ONE_TABLE => tt.clear(),
            _ => self.tt = None,
        }
    }

    /// The tables for a search at a `level` below the top. It remembers nothing but the wins that it has found.
    pub fn tables_at(&mut self, level: Level, budget: &Budget) -> Tables<'_> {
        let [smallest, largest] = LEVEL_TT;
        let useful = budget.nodes.unwrap_or(u64::MAX).saturating_mul(BYTES_PER_NODE);
        let tt = TranspositionTable::new(useful.clamp(smallest, largest).next_power_of_two() as usize, 0);
        let kept = self.level.take().filter(|tables| tables.level == level);
        let mut wins = kept.map_or_else(WinTable::default, |tables| tables.wins);
        wins.grow_older();
        let LevelTables { tt, wins, .. } = self.level.insert(LevelTables { level, tt, wins });
        Tables { tt, wins }
    }

    /// The move with which `level` has found that the position with this `key` is won.
    pub fn winning_move(&self, level: Level, key: Key) -> Option<Point> {
        let tables = self.level.as_ref().filter(|tables| tables.level == level)?;
        tables.wins.winning_move(key)
    }

    /// The size of the table that a search with this budget would get.
    #[cfg(not(target_family = "wasm"))]
    pub fn size_for(&mut self, budget: &Budget, threads: usize) -> Option<u64> {
        self.tables_for(budget, threads);
        self.tt.as_ref().map(|&(_, size)| size)
    }

    /// The tables for a budget. A short search gets a small transposition table, since the first
    /// touch of each page costs as much as several nodes.
    pub fn tables_for(&mut self, budget: &Budget, threads: usize) -> Tables<'_> {
        let threads = threads as u64;
        let usual = self.limit.map_or(USUAL_TT, |limit| limit.clamp(USUAL_TT, 4 * USUAL_TT));
        let useful = expected_nodes(budget, threads)
            .saturating_mul(BYTES_PER_NODE)
            .min(usual)
            .next_power_of_two();
        let useful = if KEEPS_ONE_TABLE { USUAL_TT } else { useful };
        let allowed = self
            .spare()
            .saturating_sub(threads * PER_THREAD)
            .clamp(SMALLEST_TT, LARGEST_TT);
        let wanted = self.hash_size.unwrap_or(useful).clamp(SMALLEST_TT, allowed);

        // A table larger than needed is kept for what it knows, if it is allowed.
        let largest = if self.hash_size.is_some() { wanted } else { allowed };
        self.tt.take_if(|(_, size)| !(wanted..=largest).contains(size));
        let wins = self.wins.get_or_insert_default();
        let (tt, _) = self.tt.get_or_insert_with(|| {
            let tt = TranspositionTable::new(wanted as usize, (FIXED + threads * ADDRESSES_PER_THREAD) as usize);
            // A short search cannot afford to touch all of a larger table.
            if wanted <= useful {
                tt.prefer_large_pages();
            }
            (tt, wanted)
        });
        tt.grow_older();
        wins.grow_older();
        Tables { tt, wins }
    }
}

/// A thread searches about a node a microsecond.
fn expected_nodes(budget: &Budget, threads: u64) -> u64 {
    let time = budget.target.into_iter().chain(budget.limit).min();
    let by_time = time.map(|time| (time.as_micros() as u64).saturating_mul(threads));
    budget.nodes.into_iter().chain(by_time).min().unwrap_or(u64::MAX)
}
