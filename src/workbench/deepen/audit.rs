//! Checking a win that a database claims. The database only suggests moves, and the rules decide.

use std::collections::{HashMap, HashSet, VecDeque};
use std::fmt;
use std::time::Duration;

use super::inspection::{Hole, Inspected, Inspection, Scope, Terms};
use super::line::Line;
use super::marks;
use super::pool::Pool;
use super::settings::{DeepenError, Settings, Status};
use crate::records::database::{Database, DatabaseValue, Position, PositionKey, Verdict};
use crate::rules::{Color, Game, Outcome};
use crate::support::clock::Instant;

const SOLVER_NODES: u64 = 1_000_000;

/// An audit of one side's win, which runs a slice at a time.
///
/// Every legal defence must lead to a stored move that passes the same audit, or to a win that the solver finds
/// and the rules confirm. No stored verdict is believed. Where wins are stored, the one that an engine would play must
/// pass.
pub struct Audit<'a> {
    database: &'a Database,
    start: Line,
    terms: Terms,
    /// The first is the start. The others follow a stored move of the winner's, or have a mark to be checked.
    graph: Vec<AuditNode>,
    indices: HashMap<PositionKey, usize>,
    /// The last is next, so that positions which are alike follow each other.
    waiting: Vec<(usize, Line, Scope)>,
    pool: Pool<(usize, Line, Inspected)>,
    settings: Settings,
    solved: u64,
}

#[derive(Default)]
struct AuditNode {
    is_inspected: bool,
    has_failed: bool,
    holes: Vec<Hole>,
    claims: Vec<Claim>,
    /// The claims that rest on it, each as a node and the claim's place there.
    dependants: Vec<(usize, usize)>,
}

/// The winner's stored moves in one position, of which one must hold.
struct Claim {
    /// The nodes of those that have been taken up. All but the last have failed.
    tried: Vec<usize>,
    untried: VecDeque<Line>,
}

impl<'a> Audit<'a> {
    /// The side whose win the database claims in this game, by its verdict or by those of its moves.
    #[must_use]
    #[doc(hidden)]
    pub fn claimant(database: &Database, game: &Game) -> Option<Color> {
        let (position, mover) = (Position::of(game)?, game.mover());
        if let Some(Outcome::Win(winner)) = database.value(&position).and_then(|value| marks::claimed(value, mover)) {
            return Some(winner);
        }
        let children = database.children(&position);
        let claims: Vec<_> = children
            .iter()
            .map(|&(_, value)| marks::claimed(value, !mover))
            .collect();
        [mover, !mover]
            .into_iter()
            .find(|&side| claims.contains(&Some(Outcome::Win(side))))
    }

    /// An audit of the win of `winner` in this game, whichever side is to move.
    ///
    /// # Errors
    /// If the game is over, or a database has no place for it.
    pub fn new(database: &'a Database, game: &Game, winner: Color, settings: &Settings) -> Result<Self, DeepenError> {
        let line = Line::of(game)?;
        let mut audit = Self {
            database,
            start: line.clone(),
            terms: Terms {
                winner,
                solver_nodes: settings.nodes.unwrap_or(SOLVER_NODES),
                is_plain: false,
            },
            graph: Vec::new(),
            indices: HashMap::new(),
            waiting: Vec::new(),
            pool: Pool::new(settings, u64::MAX),
            settings: settings.clone(),
            solved: 0,
        };
        audit.node_of(line);
        audit.add_marked();
        Ok(audit)
    }

    /// Chooses the plain check, which plays out every reply and uses none of the prover's relevance zones. It is
    /// much slower.
    #[must_use]
    #[doc(hidden)]
    pub fn plain(mut self, is_plain: bool) -> Self {
        self.terms.is_plain = is_plain;
        self
    }

    /// Works for about this `time`, or until it first fails. On one thread it finishes the
    /// current position, which may take seconds.
    pub fn advance(&mut self, time: Duration) -> Status {
        let start = Instant::now();
        let had_failed = self.has_failed();
        while !self.is_done() {
            if self.settings.is_stopped() {
                return Status::Stopped;
            }
            while self.pool.has_room()
                && let Some((index, line, scope)) = self.waiting.pop()
            {
                let inspection = Inspection::new(self.database, line.clone(), self.terms, scope);
                self.pool
                    .start(Box::new(move |worker| (index, line, inspection.run(worker))));
            }
            if let Some(((index, line, inspected), _)) = self.pool.next()
                && !self.settings.is_stopped()
            {
                self.accept(index, line, inspected);
            }
            if (start.elapsed() >= time || self.has_failed() != had_failed) && !self.is_done() {
                return Status::Working;
            }
        }
        if self.positions() < self.graph.len() {
            Status::Stopped
        } else {
            Status::Done
        }
    }

    /// Whether it has ended, and found no hole.
    #[must_use]
    pub fn holds(&self) -> bool {
        self.positions() == self.graph.len() && !self.has_failed()
    }

    /// Whether it has found a hole that no other stored move gets round.
    #[must_use]
    #[doc(hidden)]
    pub fn has_failed(&self) -> bool {
        self.graph[0].has_failed
    }

    /// The holes so far, shortest first. Where several stored moves fail, they are those of the first.
    #[must_use]
    #[doc(hidden)]
    pub fn holes(&self) -> Vec<Hole> {
        let (mut holes, mut seen, mut pending) = (Vec::new(), HashSet::new(), vec![0]);
        while let Some(index) = pending.pop() {
            if seen.insert(index) {
                holes.extend_from_slice(&self.graph[index].holes);
                let failed = self.graph[index].claims.iter().filter(|claim| self.is_refuted(claim));
                pending.extend(failed.map(|claim| claim.tried[0]));
            }
        }
        holes.sort_by_cached_key(|hole| (hole.line.len(), format!("{:?}", hole.line)));
        let position = |hole: &Hole| Position::after(self.start.rule, self.start.size, &hole.line).map(|own| own.key());
        let mut positions = HashSet::new();
        holes.retain(|hole| positions.insert(position(hole)));
        holes
    }

    /// How many positions have had every defence looked at.
    #[must_use]
    #[doc(hidden)]
    pub fn positions(&self) -> usize {
        self.graph.iter().filter(|node| node.is_inspected).count()
    }

    /// How many wins the solver has found, and the rules have confirmed.
    #[must_use]
    #[doc(hidden)]
    pub fn solved(&self) -> u64 {
        self.solved
    }

    /// The moves that the solver has tried, on all threads.
    #[must_use]
    #[doc(hidden)]
    pub fn nodes(&self) -> u64 {
        self.pool.nodes
    }

    fn is_done(&self) -> bool {
        self.waiting.is_empty() && self.pool.is_idle()
    }

    fn is_refuted(&self, claim: &Claim) -> bool {
        claim.untried.is_empty() && claim.tried.iter().all(|&index| self.graph[index].has_failed)
    }

    /// Rests the start on each position with a mark that may spoil the win. They are looked at last.
    fn add_marked(&mut self) {
        let winner = self.terms.winner;
        let is_mark = |value: DatabaseValue| matches!(value.verdict(), Some(Verdict::Play | Verdict::Banned));
        let marked = self.database.before_moves(&self.start.position(), is_mark);
        for position in marked.iter().filter(|position| position.mover() == winner) {
            let Ok(line) = Line::of(&position.game()) else { continue };
            let (index, place) = (self.graph.len(), self.graph[0].claims.len());
            self.waiting.push((index, line, Scope::Marks));
            self.graph.push(AuditNode {
                dependants: vec![(0, place)],
                ..AuditNode::default()
            });
            self.graph[0].claims.push(Claim {
                tried: vec![index],
                untried: VecDeque::new(),
            });
        }
        self.waiting.rotate_left(1);
    }

    /// The node of a line, which waits for its inspection if it is new.
    fn node_of(&mut self, line: Line) -> usize {
        *self.indices.entry(line.position().key()).or_insert_with(|| {
            self.waiting.push((self.graph.len(), line, Scope::Whole));
            self.graph.push(AuditNode::default());
            self.graph.len() - 1
        })
    }

    fn accept(&mut self, index: usize, line: Line, inspected: Inspected) {
        self.solved += inspected.solved;
        self.graph[index].is_inspected = inspected.rest.is_none();
        self.graph[index].holes.extend(inspected.holes);
        if let Some(rest) = inspected.rest {
            self.waiting.push((index, line, Scope::Replies(Box::new(rest))));
        }
        for lines in inspected.claims {
            let (tried, untried) = (Vec::new(), lines.into());
            self.graph[index].claims.push(Claim { tried, untried });
            self.try_next_move(index, self.graph[index].claims.len() - 1);
        }
        if !self.graph[index].holes.is_empty() {
            self.fail(index);
        }
    }

    /// Rests a claim on its next move that has not failed. Without one, its node fails.
    fn try_next_move(&mut self, index: usize, place: usize) {
        while let Some(line) = self.graph[index].claims[place].untried.pop_front() {
            let next = self.node_of(line);
            self.graph[index].claims[place].tried.push(next);
            if !self.graph[next].has_failed {
                self.graph[next].dependants.push((index, place));
                return;
            }
        }
        self.fail(index);
    }

    fn fail(&mut self, index: usize) {
        self.graph[index].has_failed = true;
        for (dependant, place) in std::mem::take(&mut self.graph[index].dependants) {
            self.try_next_move(dependant, place);
        }
    }
}

impl fmt::Debug for Audit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Audit")
            .field("winner", &self.terms.winner)
            .finish_non_exhaustive()
    }
}
