//! What the search has learned so far about which moves are good, to correct the policy with.

use super::Params;
use crate::engine::eval::Candidate;
use crate::engine::threats::{PointSet, Position, Threat};
use crate::rules::{GRID, Point};

pub(super) struct History {
    /// How often each point has lately been better than the moves before it.
    records: Box<[[i16; GRID]; SITUATIONS]>,
    /// What those records add to a logit.
    bonuses: Box<[[i16; GRID]; SITUATIONS]>,
    /// The last best move at each ply.
    killers: Box<[Option<Point>; Self::PLIES]>,
    /// For each colour, the last best answer to each point.
    counters: Box<[[Option<Point>; GRID]; 2]>,
}

impl History {
    const PLIES: usize = 256;
    const LONGEST_RECORD: i32 = 400;

    pub fn new() -> Self {
        Self {
            records: Box::new([[0; GRID]; SITUATIONS]),
            bonuses: Box::new([[0; GRID]; SITUATIONS]),
            killers: Box::new([None; Self::PLIES]),
            counters: Box::new([[None; GRID]; 2]),
        }
    }

    /// Remembers the `best` move of a position, and those that `failed` before it.
    pub fn update(
        &mut self,
        params: &Params,
        position: &Position,
        best: Point,
        failed: impl Iterator<Item = Point>,
        bonus: i32,
    ) {
        self.killers[position.steps().len() % Self::PLIES] = Some(best);
        self.counters[position.mover()][recent(position, 0)] = Some(best);
        // One search must not wipe out a record.
        let bonus = bonus.clamp(1, Self::LONGEST_RECORD / 2);
        self.add_bonus(params, position, best, bonus);
        failed.for_each(|point| self.add_bonus(params, position, point, -bonus));
    }

    fn add_bonus(&mut self, params: &Params, position: &Position, point: Point, amount: i32) {
        let record = &mut self.records[situation(position)][point.index()];
        add_with_gravity(record, amount, Self::LONGEST_RECORD);
        self.bonuses[situation(position)][point.index()] = (i32::from(*record) * params.history_weight / 100) as i16;
    }

    /// Lists `points` as candidates, each with what is known of it for a logit. Returns their number.
    #[inline(always)]
    pub fn list(&mut self, params: &Params, position: &Position, points: &PointSet, room: &mut [Candidate]) -> usize {
        let killer = |ahead: usize| self.killers[(position.steps().len() + ahead) % Self::PLIES];
        let favourites = [
            (killer(0), params.killer_bonus),
            (killer(1), params.rival_bonus),
            (
                self.counters[position.mover()][recent(position, 0)],
                params.counter_bonus,
            ),
        ];
        // The favourites join the table for a moment, so that one pass over the candidates is enough.
        let favourites = favourites.map(|(point, bonus)| point.map_or((0, 0), |point| (point.index(), bonus as i16)));
        let bonuses = &mut self.bonuses[situation(position)];
        for (index, bonus) in favourites {
            bonuses[index] += bonus;
        }
        let count = points.fill(room, |point| Candidate {
            point,
            logit: bonuses[point.index()],
        });
        for (index, bonus) in favourites {
            bonuses[index] -= bonus;
        }
        count
    }
}

/// Moves a `record` up or down, the less the nearer it is to the `largest` that way.
pub(super) fn add_with_gravity(record: &mut i16, amount: i32, largest: i32) {
    *record += (amount - i32::from(*record) * amount.abs() / largest) as i16;
}

pub(super) const SITUATIONS: usize = 4;

/// The mover, and whether it faces an open three: what holds then says little about a quiet position.
pub(super) fn situation(position: &Position) -> usize {
    position.mover() as usize + 2 * usize::from(position.has(!position.mover(), Threat::OpenFour))
}

/// The index of the last stone, or at an `age` of 1 of the one before.
pub(super) fn recent(position: &Position, age: usize) -> usize {
    position.recent()[age].unwrap_or_default().index()
}
