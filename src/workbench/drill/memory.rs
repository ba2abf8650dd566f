//! How well one move is known, by the Free Spaced Repetition Scheduler (FSRS).

use std::time::Duration;

use rs_fsrs::{Card, FSRS, Parameters, Rating, State};
use serde::{Deserialize, Serialize};

const MINUTE: u64 = 60_000;
const DAY: u64 = 24 * 60 * MINUTE;
/// A move is due this much early, so that a daily drill need not keep to its hour.
const GRACE: u64 = DAY / 4;
const LONGEST_DAYS: u64 = 365;

/// What is kept of the answers in one position.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Memory {
    /// When the last answer that counted was given.
    pub updated: u64,
    /// When it is to be asked again.
    pub due: u64,
    /// The days after which nine answers in ten would still be right.
    pub stability: f64,
    /// From 1 to 10.
    pub difficulty: f64,
    /// Whether the last answer was wrong. It is then asked again in a minute, and after that when it is due.
    pub missed: bool,
}

impl Memory {
    pub(super) fn next_time(&self) -> u64 {
        if self.missed {
            self.updated.saturating_add(MINUTE)
        } else {
            self.due
        }
    }

    /// The memory after an answer. One that is right too soon proves nothing, and leaves the schedule as it is.
    pub(super) fn after(before: Option<Self>, is_right: bool, now: u64) -> Self {
        match before {
            Some(before) if now < before.due && (is_right || before.missed) => Self {
                updated: if before.missed {
                    now.max(before.updated.saturating_add(1))
                } else {
                    before.updated
                },
                missed: !is_right,
                ..before
            },
            _ => Self::scheduled(before, is_right, now),
        }
    }

    fn scheduled(before: Option<Self>, is_right: bool, now: u64) -> Self {
        let mut card = Card::default();
        let mut days = 0;
        if let Some(before) = before {
            card.state = State::Review;
            card.stability = before.stability.clamp(0.01, 36_500.0);
            card.difficulty = before.difficulty.clamp(1.0, 10.0);
            days = (now.saturating_sub(before.updated) / (DAY / 2))
                .div_ceil(2)
                .min(100 * LONGEST_DAYS);
        }
        let scheduler = FSRS::new(Parameters {
            maximum_interval: LONGEST_DAYS as i32,
            enable_short_term: false,
            ..Parameters::default()
        });
        // The scheduler goes only by whole days between two answers.
        let time = card.last_review + Duration::from_millis(days * DAY);
        let card = scheduler
            .next(card, time, if is_right { Rating::Good } else { Rating::Again })
            .card;
        Self {
            // Of two memories the later counts, even if the clock has been set back.
            updated: now.max(before.map_or(0, |before| before.updated.saturating_add(1))),
            due: now.saturating_add((card.scheduled_days as u64).clamp(1, LONGEST_DAYS) * DAY - GRACE),
            stability: card.stability,
            difficulty: card.difficulty,
            missed: !is_right,
        }
    }
}
