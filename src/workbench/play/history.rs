//! The moves of a game with their times, and the record that it goes on from.

use std::time::Duration;

use crate::records::{GameTree, NodeId, Note, Step};
use crate::rules::{Color, Error, Game, Point};

#[derive(Clone, Debug)]
pub struct History {
    game: Game,
    times: Vec<Duration>,
    loaded: GameTree,
    /// The nodes of the game's start, and of the moves that it had when it was loaded.
    path: Vec<NodeId>,
}

impl History {
    pub fn new(game: Game) -> Self {
        let tree = GameTree::new(Some(game.rule()), game.size());
        Self::resume(tree, game, vec![GameTree::ROOT])
    }

    pub fn resume(loaded: GameTree, game: Game, path: Vec<NodeId>) -> Self {
        let time = |&id: &NodeId| loaded.node(id).time().unwrap_or_default();
        let times = path[1..].iter().map(time).collect();
        Self {
            game,
            times,
            loaded,
            path,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The nodes of the main line as it was loaded.
    pub fn loaded_line(&self) -> impl Iterator<Item = NodeId> {
        self.loaded.main_line()
    }

    /// Whether the loaded record has more than the game's moves and their times.
    pub fn is_annotated(&self) -> bool {
        let has_other_nodes = self.loaded.nodes().nth(self.path.len()).is_some();
        has_other_nodes || !self.path[1..].iter().all(|&id| is_bare(&self.loaded, id))
    }

    pub fn play(&mut self, point: Point, time: Duration) -> Result<(), Error> {
        self.game.play(point)?;
        self.times.push(time);
        Ok(())
    }

    pub fn undo(&mut self) -> Option<Point> {
        self.times.pop();
        self.game.undo()
    }

    /// The time of each move of `color`, leaving out the game's first `skipped` moves.
    pub fn times_of(&self, color: Color, skipped: usize) -> impl Iterator<Item = Duration> {
        let moves = self.game.moves().iter().zip(&self.times).skip(skipped);
        moves
            .filter(move |&(&point, _)| self.game.stone(point) == Some(color))
            .map(|(_, &time)| time)
    }

    /// The loaded tree with the game for its main line, and the node of the present position.
    pub fn to_tree(&self) -> (GameTree, NodeId) {
        let mut tree = self.loaded.clone();
        tree.rule = Some(self.game.rule());
        let moves = self.game.moves();
        let is_kept = |index: &usize| {
            let node = tree.node(self.path[index + 1]);
            node.step().point() == Some(moves[*index]) && node.time().unwrap_or_default() == self.times[*index]
        };
        let kept = (0..moves.len().min(self.path.len() - 1)).take_while(is_kept).count();

        // Moves that were taken back stay as a variation only if somebody has added to them.
        for &id in self.path[kept + 1..].iter().rev() {
            if is_bare(&tree, id) && tree.children(id).next().is_none() {
                tree.remove(id);
            }
        }
        let mut at = self.path[kept];
        for (&point, &time) in moves.iter().zip(&self.times).skip(kept) {
            let color = self.game.stone(point).unwrap_or(Color::Black);
            at = tree.child_with(at, Step::Move(color, point));
            if tree.node(at).time().is_none() {
                tree.node_mut(at).set_time(Some(time));
            }
        }
        for id in tree.ancestry(at).collect::<Vec<_>>() {
            tree.promote(id);
        }
        (tree, at)
    }
}

fn is_bare(tree: &GameTree, id: NodeId) -> bool {
    tree.node(id).notes.iter().all(|note| matches!(note, Note::Time(_)))
}
