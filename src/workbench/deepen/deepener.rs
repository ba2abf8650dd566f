//! The job that grows a database, a slice at a time.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use super::allowance::Allowance;
use super::graph::Id;
use super::line::Line;
use super::memory::{HELD_BYTES, START_BYTES, STORED_BYTES, cache_bytes, spare_bytes};
use super::pool::Pool;
use super::preparation::Preparation;
use super::scheduler::Scheduler;
use super::settings::{DeepenError, Settings, Status};
use super::summary::Summary;
use super::tasks::Finding;
use super::worker::Found;
use crate::records::database::{Database, Source};
use crate::rules::{Game, Point};
use crate::support::clock::Instant;

const NODES_PER_SEARCH: u64 = 300_000;

/// Grows a database from some positions. Give each call the same database.
pub struct Deepener {
    /// The position that all the starts share.
    root: Line,
    starts: Vec<Line>,
    plan: Plan,
    pool: Pool<(Id, Reply)>,
    settings: Settings,
    /// The bytes that the stored positions and those in memory may take.
    pub(super) room: u64,
    /// Whether the memory has stayed nearly full since the positions in memory were last read from the database.
    is_fresh: bool,
}

enum Plan {
    /// `None` until it has read the database.
    Prepare(Option<Preparation>),
    Prove(Scheduler),
}

enum Reply {
    Searched(Found),
    Examined(Finding),
}

impl Deepener {
    /// Prepares these positions, and those between them and the one where their moves part. The lines that
    /// either side could reasonably choose go deepest. It does not look below a stored verdict.
    ///
    /// # Errors
    /// If there is no position, a game is over, or a database has no place for it.
    pub fn prepare(starts: impl IntoIterator<Item = Game>, settings: &Settings) -> Result<Self, DeepenError> {
        let starts = starts.into_iter().map(|game| Line::of(&game));
        let starts: Vec<_> = starts.collect::<Result<_, _>>()?;
        let mut root = starts.first().ok_or(DeepenError::GameOver)?.clone();
        for line in &starts {
            if (line.rule, line.size) != (root.rule, root.size) {
                return Err(DeepenError::Mixed);
            }
            root = root.start(root.shared_moves(line));
        }
        Ok(Self {
            root,
            room: spare_bytes(settings).saturating_sub(START_BYTES * starts.len() as u64),
            starts,
            plan: Plan::Prepare(None),
            pool: Pool::new(settings, settings.total_nodes),
            settings: settings.clone(),
            is_fresh: true,
        })
    }

    /// Works for a verdict on each of these positions in turn. A win rests on the rules alone, so a stored
    /// verdict that is not proved only guides it.
    ///
    /// # Errors
    /// As for [`Deepener::prepare`].
    pub fn prove(starts: impl IntoIterator<Item = Game>, settings: &Settings) -> Result<Self, DeepenError> {
        let mut deepener = Self::prepare(starts, settings)?;
        deepener.plan = Plan::Prove(Scheduler::new(deepener.starts.clone()));
        deepener.room = deepener.room.saturating_sub(cache_bytes(settings));
        Ok(deepener)
    }

    /// Works for about this `time`. On one thread it finishes the current position, which may take seconds.
    pub fn advance(&mut self, database: &mut Database, time: Duration) -> Status {
        let start = Instant::now();
        loop {
            if self.settings.is_stopped() {
                return Status::Stopped;
            }
            self.read(database);
            if self.bytes(database) <= self.room {
                let is_exhausted = self.hand_out(database);
                // Between two turns a scheduler has nothing to hand out either.
                let has_targets = matches!(&self.plan, Plan::Prove(scheduler) if !scheduler.is_done());
                if self.pool.is_idle() && is_exhausted && !has_targets {
                    return Status::Done;
                }
                if self.pool.is_idle() && self.pool.worker.is_spent() {
                    return Status::OutOfNodes;
                }
            } else if self.pool.is_idle() && !self.make_room() {
                return Status::Full;
            }
            // A search that was stopped may have been cut short.
            if !self.pool.is_idle()
                && let Some(((id, reply), nodes)) = self.pool.next()
                && !self.settings.is_stopped()
            {
                self.accept(database, id, reply, nodes);
            }
            if start.elapsed() >= time {
                return Status::Working;
            }
        }
    }

    /// The moves that it has tried, on all threads.
    #[must_use]
    #[doc(hidden)]
    pub fn nodes(&self) -> u64 {
        self.pool.nodes
    }

    /// What is known of the position where the starts part.
    #[must_use]
    pub fn summary(&self, database: &Database) -> Summary {
        let least = match self.plan {
            Plan::Prepare(_) => Source::Search,
            Plan::Prove(_) => Source::Proof,
        };
        let mut summary = Summary::of(database, &self.root, &self.starts, least);
        if let Plan::Prove(scheduler) = &self.plan {
            summary.corrections = scheduler.corrections();
            summary.open = scheduler.open_replies(&self.root).unwrap_or(summary.open);
        }
        if summary.outcome.is_some() {
            summary.open.clear();
        }
        summary
    }

    /// Up to `count` lines that others can work on, the most pressing first. Each has all its moves from
    /// Black's first.
    #[doc(hidden)]
    pub fn open_lines(&mut self, database: &mut Database, count: usize) -> Vec<Vec<Point>> {
        self.read(database);
        let room = self.graph_room(database);
        // Listing the replies of a line is no part of the work that the nodes limit.
        let allowance = std::mem::replace(&mut self.pool.worker.allowance, Arc::new(Allowance::new(u64::MAX)));
        let lines = match &mut self.plan {
            Plan::Prepare(preparation) => preparation.iter().flat_map(|own| own.open_lines(count)).collect(),
            Plan::Prove(scheduler) => scheduler.open_lines(database, &mut self.pool.worker, count, room),
        };
        self.pool.worker.allowance = allowance;
        lines.into_iter().map(|line| line.moves).collect()
    }

    /// Loads a preparation from the database, unless it is in memory.
    fn read(&mut self, database: &mut Database) {
        let room = self.graph_room(database);
        if let Plan::Prepare(unread @ None) = &mut self.plan {
            let nodes = self.settings.nodes.unwrap_or(NODES_PER_SEARCH);
            *unread = Some(Preparation::new(database, &self.root, &self.starts, nodes, room));
        }
    }

    /// Fills the pool with work, and returns whether the plan has run out of it first.
    fn hand_out(&mut self, database: &mut Database) -> bool {
        let room = self.graph_room(database);
        while self.pool.has_room() {
            match &mut self.plan {
                Plan::Prepare(preparation) => {
                    let Some((id, work)) = preparation.as_mut().and_then(|own| own.next(database)) else {
                        return true;
                    };
                    self.pool
                        .start(Box::new(move |worker| (id, Reply::Searched(work(worker)))));
                }
                Plan::Prove(scheduler) => {
                    let Some((id, work)) = scheduler.next(database, self.pool.is_idle(), room) else {
                        return true;
                    };
                    self.pool
                        .start(Box::new(move |worker| (id, Reply::Examined(work(worker)))));
                }
            }
        }
        false
    }

    fn accept(&mut self, database: &mut Database, id: Id, reply: Reply, nodes: u64) {
        match (&mut self.plan, reply) {
            (Plan::Prepare(Some(preparation)), Reply::Searched(found)) => preparation.accept(database, id, &found),
            (Plan::Prove(scheduler), Reply::Examined(finding)) => scheduler.accept(database, id, finding, nodes),
            _ => unreachable!("a plan gets the replies to its own work"),
        }
        self.is_fresh &= self.bytes(database) > self.room / 20 * 19;
    }

    /// How many positions are in memory.
    pub(super) fn held(&self) -> usize {
        match &self.plan {
            Plan::Prepare(preparation) => preparation.as_ref().map_or(0, Preparation::graph_len),
            Plan::Prove(scheduler) => scheduler.graph_len(),
        }
    }

    pub(super) fn bytes(&self, database: &Database) -> u64 {
        STORED_BYTES * database.len() as u64 + HELD_BYTES * self.held() as u64
    }

    /// How many positions can be in memory beside the stored ones.
    fn graph_room(&self, database: &Database) -> usize {
        (self.room.saturating_sub(STORED_BYTES * database.len() as u64) / HELD_BYTES) as usize
    }

    /// Drops the positions in memory, of which only the open ones will be read again. Returns false if that
    /// has not helped the last time.
    fn make_room(&mut self) -> bool {
        debug_assert!(self.pool.is_idle(), "running work refers to the nodes by their ids");
        match &mut self.plan {
            _ if self.is_fresh => return false,
            Plan::Prepare(preparation) => *preparation = None,
            Plan::Prove(scheduler) => scheduler.forget(),
        }
        self.is_fresh = true;
        true
    }
}

impl fmt::Debug for Deepener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Deepener")
            .field("nodes", &self.nodes())
            .finish_non_exhaustive()
    }
}
