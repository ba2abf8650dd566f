//! When a search must end.

use std::time::Duration;

use crate::support::clock::Instant;

/// The share of the target within which a depth may start, just after the best move has changed.
const UNSETTLED_PERCENT: u32 = 130;
/// That share shrinks with each depth that agrees on the move, and grows when the score falls.
const PERCENT_PER_AGREEMENT: u32 = 12;
const MOST_AGREEMENTS: u32 = 6;
const FALL_PER_PERCENT: u32 = 2;
const MOST_PERCENT_FOR_A_FALL: u32 = 60;

/// The limits of one search. Whichever is reached first ends it, but it always finishes the first
/// ply, which takes about a millisecond.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub start: Instant,
    /// The time to aim for. An unsettled search takes longer, and a settled one less.
    pub target: Option<Duration>,
    /// The time never to pass.
    pub limit: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Budget {
    /// One of `parts` equal shares, starting now. It ends no later than the whole.
    pub fn share(self, parts: u32) -> Self {
        let left = |limit: Duration| limit.saturating_sub(self.start.elapsed());
        let limit = self
            .limit
            .map(|limit| left(limit).min(self.target.unwrap_or(limit).min(limit) / parts));
        let nodes = self.nodes.map(|nodes| nodes / u64::from(parts));
        Self {
            start: Instant::now(),
            target: None,
            limit,
            nodes,
            ..self
        }
    }

    pub fn is_spent(&self, nodes: u64) -> bool {
        self.nodes.is_some_and(|most| nodes >= most) || self.is_out_of_time()
    }

    pub fn is_out_of_time(&self) -> bool {
        self.limit.is_some_and(|limit| self.start.elapsed() >= limit)
    }

    /// Whether another depth is worth starting, given how many in a row have agreed on the move
    /// and by how much the score fell in the last one.
    pub fn allows_another_depth(&self, agreeing: u32, fall: i32) -> bool {
        let saved = PERCENT_PER_AGREEMENT * agreeing.min(MOST_AGREEMENTS);
        let percent = UNSETTLED_PERCENT - saved + (fall.max(0) as u32 / FALL_PER_PERCENT).min(MOST_PERCENT_FOR_A_FALL);
        self.target
            .is_none_or(|target| self.start.elapsed() < target.saturating_mul(percent) / 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// A budget with a target of 100 seconds and a limit of 300, of which `seconds` have passed.
    fn after(seconds: u32) -> Budget {
        let start = Instant::now().checked_sub(seconds * SECOND).unwrap();
        Budget {
            start,
            target: Some(100 * SECOND),
            limit: Some(300 * SECOND),
            nodes: Some(900),
            depth: None,
        }
    }

    #[test]
    fn a_settled_search_ends_before_its_target_and_a_troubled_one_after_it() {
        let budget = after(90);
        assert!(budget.allows_another_depth(0, 0) && !budget.allows_another_depth(50, 0));
        let budget = after(150);
        assert!(!budget.allows_another_depth(0, -500) && budget.allows_another_depth(0, 500));
    }

    #[test]
    fn either_limit_spends_it_and_no_share_outlasts_it() {
        assert!(!after(0).is_spent(899) && after(0).is_spent(900) && after(300).is_spent(0));
        let share = after(0).share(4);
        assert_eq!((share.limit, share.nodes), (Some(25 * SECOND), Some(225)));
        assert!(after(290).share(4).limit.unwrap() <= 10 * SECOND);
    }
}
