//! The rows that a batch uses, each folded from its vectors once.

use super::floats::{Aligned, add_scaled, part, part_mut};
use crate::engine::eval::features::ROWS;
use crate::engine::eval::layout::{self, VIEW};
use crate::rules::{Color, Rule};

const ROW_SCALE: f32 = layout::ROW_SCALE as f32;
pub const CHANNEL_CEILING: f32 = layout::CHANNEL_CEILING as f32 / ROW_SCALE;

pub struct Row {
    pub value: Aligned,
    pub gradient: Aligned,
}

pub struct Rows {
    /// Whether rows are rounded as the engine rounds them. The gradient ignores the rounding.
    pub rounds: bool,
    /// The rows in the order of first use, and where each stands in that order.
    used: Vec<u16>,
    slots: Vec<Option<u16>>,
    folded: Vec<Row>,
}

impl Rows {
    pub fn new() -> Self {
        Self {
            rounds: true,
            used: Vec::new(),
            slots: vec![None; ROWS],
            folded: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn get(&mut self, row: u16, parameters: &[f32], rule: Rule) -> &mut Row {
        let slot = match &mut self.slots[usize::from(row)] {
            Some(slot) => slot,
            unused => {
                self.used.push(row);
                self.folded.push(Row {
                    value: fold(row, parameters, rule, self.rounds),
                    gradient: Aligned::ZERO,
                });
                unused.insert(self.used.len() as u16 - 1)
            }
        };
        &mut self.folded[usize::from(*slot)]
    }

    #[inline(always)]
    pub fn prefetch(&self, row: u16, part: impl Fn(&Row) -> &Aligned) {
        if let Some(slot) = self.slots[usize::from(row)] {
            let lines = part(&self.folded[usize::from(slot)]).0.as_chunks::<16>().0;
            lines.iter().for_each(crate::support::prefetch::prefetch);
        }
    }

    /// Passes the rows' gradients on to the vectors that they were folded from, and forgets them.
    #[inline(always)]
    pub fn unfold(&mut self, rule: Rule, all_gradients: &mut [f32]) {
        for (&row, Row { value, gradient }) in self.used.iter().zip(&mut self.folded) {
            self.slots[usize::from(row)] = None;
            if layout::is_blank(row) {
                continue;
            }
            for (gradient, value) in gradient.0.iter_mut().zip(value.0) {
                // A row at its limit is not pushed further out.
                let is_stuck = value.abs() >= CHANNEL_CEILING && value * *gradient < 0.0;
                *gradient = if is_stuck { 0.0 } else { *gradient };
            }
            for (viewer, half) in Color::BOTH.into_iter().zip(gradient.0.as_chunks::<VIEW>().0) {
                for vector in layout::vectors(row, rule, viewer) {
                    add_scaled(part_mut(all_gradients, vector * VIEW), 1.0, half);
                }
            }
        }
        self.used.clear();
        self.folded.clear();
    }
}

#[inline(always)]
fn fold(row: u16, parameters: &[f32], rule: Rule, rounds: bool) -> Aligned {
    let mut folded = Aligned::ZERO;
    if layout::is_blank(row) {
        return folded;
    }
    for (viewer, half) in Color::BOTH.into_iter().zip(folded.0.as_chunks_mut::<VIEW>().0) {
        for vector in layout::vectors(row, rule, viewer) {
            add_scaled(half, 1.0, part(parameters, vector * VIEW));
        }
    }
    if rounds {
        for value in &mut folded.0 {
            *value = ((*value * ROW_SCALE + 0.5).floor() / ROW_SCALE).clamp(-CHANNEL_CEILING, CHANNEL_CEILING);
        }
    }
    folded
}
