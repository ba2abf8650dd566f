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
        let is_kept = |&(&id, &point): &(&NodeId, &Point)| tree.node(id).step().point() == Some(point);
        let kept = self.path[1..].iter().zip(moves).take_while(is_kept).count();

        // Moves that were taken back stay as a variation only if somebody has added to them.
        for &id in self.path[kept + 1..].iter().rev() {
            let is_bare = tree.node(id).notes.iter().all(|note| matches!(note, Note::Time(_)));
            if is_bare && tree.children(id).next().is_none() {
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
