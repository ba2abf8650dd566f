//! The job that grows a database, a slice at a time.

use std::fmt;
use std::time::Duration;

use super::analyst::{Analyst, Found};
use super::campaign::Campaign;
use super::graph::Id;
use super::line::Line;
use super::marks;
use super::pool::Pool;
use super::preparation::Preparation;
use super::settings::{DeepenError, Settings, Status};
use super::summary::Summary;
use super::tasks::Finding;
use crate::clock::Instant;
use crate::database::Database;
use crate::rules::{Game, Point};

const NODES_PER_SEARCH: u64 = 300_000;
/// The bytes of the program and its weights, of a thread besides its table, of a stored position while the
/// database grows or is saved, and of a position in hand.
const FIXED_BYTES: u64 = 32 << 20;
const THREAD_BYTES: u64 = 8 << 20;
const STORED_BYTES: u64 = 260;
const HELD_BYTES: u64 = 700;

/// Grows a database from some positions. Give each call the same database.
pub struct Deepener {
    /// The position that all the starts share.
    root: Line,
    starts: Vec<Line>,
    plan: Plan,
    pool: Pool<(Id, Reply)>,
    settings: Settings,
    /// Whether the memory has stayed nearly full since the positions in hand were last read from the database.
    is_fresh: bool,
}

enum Plan {
    /// `None` until it has read the database.
    Prepare(Option<Preparation>),
    Prove(Campaign),
}

enum Reply {
    Searched(Found),
    Examined(Finding),
}

impl Deepener {
    /// Prepares these positions, and those between them and the one where their moves part. The lines that
    /// either side could reasonably choose go deepest. It believes the verdicts that are stored.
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
            root = root.start(root.moves.iter().zip(&line.moves).take_while(|(a, b)| a == b).count());
        }
        Ok(Self {
            root,
            starts,
            plan: Plan::Prepare(None),
            pool: Pool::new(settings),
            settings: settings.clone(),
            is_fresh: true,
        })
    }

    /// Works for a verdict on each of these positions in turn. A win rests on the rules alone, so a stored
    /// verdict that is not the prover's own only guides it.
    ///
    /// # Errors
    /// As for [`Deepener::prepare`].
    pub fn prove(starts: impl IntoIterator<Item = Game>, settings: &Settings) -> Result<Self, DeepenError> {
        let mut deepener = Self::prepare(starts, settings)?;
        deepener.plan = Plan::Prove(Campaign::new(deepener.starts.clone()));
        Ok(deepener)
    }

    /// Works for about this `time`. On one thread it finishes the position in hand, which may take seconds.
    pub fn advance(&mut self, database: &mut Database, time: Duration) -> Status {
        let start = Instant::now();
        loop {
            if self.settings.is_stopped() {
                return Status::Stopped;
            }
            if self.bytes(database) <= self.settings.memory {
                self.hand_out(database);
                if self.pool.is_idle() && self.is_done() {
                    return Status::Done;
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
    pub fn nodes(&self) -> u64 {
        self.pool.nodes
    }

    /// What is known of the position where the starts part.
    #[must_use]
    pub fn summary(&self, database: &Database) -> Summary {
        let mut summary = Summary::of(database, &self.root);
        summary.starts = self.starts.len();
        let verdict = |line: &Line| {
            let value = database.value(&line.position())?;
            match self.plan {
                Plan::Prepare(_) => marks::claimed(value, line.mover()),
                Plan::Prove(_) => marks::proved(value, line.mover()),
            }
        };
        summary.decided_starts = self.starts.iter().filter_map(verdict).count();
        summary.outcome = verdict(&self.root);
        if let Plan::Prove(campaign) = &self.plan {
            summary.corrections = campaign.corrections();
            summary.open = campaign.open_replies(&self.root).unwrap_or(summary.open);
        }
        if summary.outcome.is_some() {
            summary.open.clear();
        }
        summary
    }

    /// Up to `count` lines that others can work on, the most pressing first. Each has all its moves from
    /// Black's first.
    pub fn open_lines(&mut self, database: &mut Database, count: usize) -> Vec<Vec<Point>> {
        self.read(database);
        let lines = match &mut self.plan {
            Plan::Prepare(preparation) => preparation.iter().flat_map(|own| own.open_lines(count)).collect(),
            Plan::Prove(campaign) => campaign.open_lines(database, &mut self.pool.analyst, count),
        };
        lines.into_iter().map(|line| line.moves).collect()
    }

    fn read(&mut self, database: &mut Database) {
        if let Plan::Prepare(unread @ None) = &mut self.plan {
            let nodes = self.settings.nodes.unwrap_or(NODES_PER_SEARCH);
            *unread = Some(Preparation::new(database, &self.root, &self.starts, nodes));
        }
    }

    fn hand_out(&mut self, database: &mut Database) {
        self.read(database);
        while self.pool.has_room() {
            match &mut self.plan {
                Plan::Prepare(preparation) => {
                    let Some((id, work)) = preparation.as_mut().and_then(|own| own.next(database)) else {
                        break;
                    };
                    self.pool
                        .start(Box::new(move |analyst| (id, Reply::Searched(work(analyst)))));
                }
                Plan::Prove(campaign) => {
                    let Some((id, work)) = campaign.next(database, self.pool.is_idle()) else {
                        break;
                    };
                    self.pool
                        .start(Box::new(move |analyst| (id, Reply::Examined(work(analyst)))));
                }
            }
        }
    }

    fn accept(&mut self, database: &mut Database, id: Id, reply: Reply, nodes: u64) {
        match (&mut self.plan, reply) {
            (Plan::Prepare(Some(preparation)), Reply::Searched(found)) => preparation.accept(database, id, &found),
            (Plan::Prove(campaign), Reply::Examined(finding)) => campaign.accept(database, id, finding, nodes),
            _ => unreachable!("a plan gets the replies to its own work"),
        }
        self.is_fresh &= self.bytes(database) > self.settings.memory / 20 * 19;
    }

    /// Given that it has found nothing to hand out.
    fn is_done(&self) -> bool {
        match &self.plan {
            Plan::Prepare(_) => true,
            Plan::Prove(campaign) => campaign.is_done(),
        }
    }

    fn bytes(&self, database: &Database) -> u64 {
        let held = match &self.plan {
            Plan::Prepare(preparation) => preparation.as_ref().map_or(0, Preparation::graph_len),
            Plan::Prove(campaign) => campaign.graph_len(),
        };
        let threads = self.settings.threads as u64 * (THREAD_BYTES + Analyst::hash_size(&self.settings));
        let repertoire = match self.plan {
            Plan::Prepare(_) => 0,
            Plan::Prove(_) => self.settings.repertoire_bytes(),
        };
        FIXED_BYTES + threads + repertoire + STORED_BYTES * database.len() as u64 + HELD_BYTES * held as u64
    }

    /// Drops the positions in hand, of which only the open ones will be read again. Returns false if that
    /// has not helped the last time.
    fn make_room(&mut self) -> bool {
        match &mut self.plan {
            _ if self.is_fresh => return false,
            Plan::Prepare(preparation) => *preparation = None,
            Plan::Prove(campaign) => campaign.forget(),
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
