//! Small wins by threats, found and checked quickly enough to be the leaves of a large proof.

use std::cell::Cell;

use super::extract::Draft;
use super::graph::Graph;
use super::method::Method;
use super::moves::Guide;
use super::pns::{Dfpn, Status};
use super::table::{Fact, ProofTable};
use super::worker::{Signal, Worker};
use crate::engine::eval::Evaluator;
use crate::engine::proof::{Attack, Zone};
use crate::engine::threats::Position;
use crate::rules::{GRID, Game, Point};
use crate::support::slices::{run_to_end, with_deep_stack};

const TABLE_BYTES: usize = 128 << 10;
const GRAPH_BYTES: usize = 8 << 20;
/// The nodes for drawing up the proof of a win that has been found.
const NODES_FOR_THE_PROOF: u64 = 500_000;

/// A win by threats that the rules have confirmed.
#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    pub point: Point,
    /// The most moves of both sides to the five.
    pub length: usize,
    pub zone: Zone,
    pub attacks: Vec<Attack>,
}

/// What has come of a search for a [`Leaf`].
pub(crate) struct LeafSearch {
    pub leaf: Option<Leaf>,
    /// Whether more nodes might find one.
    pub is_cut_short: bool,
    pub nodes: u64,
}

/// It starts with empty tables, so a leaf that it finds once it finds again with `most_nodes` or more.
/// `must_stop` is given the nodes so far.
pub(crate) fn find_leaf<E: Evaluator>(
    game: &Game,
    evaluator: impl Fn(&Position) -> E,
    most_nodes: u64,
    must_stop: &dyn Fn(u64) -> bool,
) -> LeafSearch {
    let nodes = Cell::new(0);
    let last_node = Cell::new(most_nodes);
    let check_in = |more| {
        nodes.set(nodes.get() + more);
        if nodes.get() >= last_node.get() || must_stop(nodes.get()) {
            Signal::Stop
        } else {
            Signal::GoOn
        }
    };
    let position = Position::new(game);
    let solved = ProofTable::new(TABLE_BYTES);
    let guide = Guide {
        evaluator: evaluator(&position),
        trust: 1.0,
        killers: Box::new([None; GRID]),
    };
    let kernels = guide.evaluator.kernels();
    let mut solver = Box::new(Dfpn {
        worker: Worker::new(kernels, position, Method::Threats, GRID, &solved, &check_in),
        guide,
        graph: Graph::new(GRAPH_BYTES),
        last_threat: None,
    });
    let leaf = run_to_end(with_deep_stack(async {
        let is_won = matches!(solver.settle().await, Status::Known(Fact::Won(_)));
        if !is_won || solver.worker.stopped {
            return None;
        }
        last_node.set(nodes.get() + NODES_FOR_THE_PROOF);
        for mut draft in [Draft::hasty(), Draft::default()] {
            let root = solver.prove(&mut draft).await?;
            let proof = draft.to_proof(game, root);
            if let Some(zone) = Zone::of(game, &proof.attacks) {
                return Some(Leaf {
                    point: proof.first_move(),
                    length: proof.length(),
                    zone,
                    attacks: proof.attacks,
                });
            }
        }
        None
    }));
    let is_cut_short = solver.worker.stopped;
    drop(solver);
    LeafSearch {
        leaf,
        is_cut_short,
        nodes: nodes.get(),
    }
}
