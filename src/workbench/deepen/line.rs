//! A position, as the moves that lead to it.

use super::settings::DeepenError;
use crate::engine::Symmetries;
use crate::records::database::{Database, DatabaseValue, Position};
use crate::records::{GameTree, Step};
use crate::rules::{Color, Game, Outcome, Point, Rule, Size, Symmetry};

/// Moves in turn from Black's first, on a board that a database can hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Line {
    pub rule: Rule,
    pub size: Size,
    pub moves: Vec<Point>,
}

impl Line {
    /// Stones that were set up count as moves, in a legal order if there is one.
    pub fn of(game: &Game) -> Result<Self, DeepenError> {
        let position = Position::of(game).ok_or(DeepenError::Unsupported)?;
        if game.outcome().is_some() || game.board().five().is_some() {
            return Err(DeepenError::GameOver);
        }
        let stone = |index: usize| position.stones(Color::BOTH[index % 2])[index / 2];
        let (rule, size, set_up) = (game.rule(), game.size(), game.set_up_stones().len());
        let mut moves: Vec<_> = (0..position.stone_count()).map(stone).collect();
        if Game::from_moves(rule, size, &moves[..set_up]).is_err()
            && let Some(order) = Position::after(rule, size, &moves[..set_up]).and_then(|start| start.moves())
        {
            moves[..set_up].copy_from_slice(&order);
        }
        Ok(Self { rule, size, moves })
    }

    /// The line after a move on an empty point.
    pub fn with(&self, point: Point) -> Self {
        let moves = [&self.moves[..], &[point]].concat();
        Self { moves, ..*self }
    }

    /// Its first `count` moves.
    pub fn start(&self, count: usize) -> Self {
        let moves = self.moves[..count].to_vec();
        Self { moves, ..*self }
    }

    /// How many moves it has in common with `other` before they part.
    pub fn shared_moves(&self, other: &Self) -> usize {
        self.moves.iter().zip(&other.moves).take_while(|(a, b)| a == b).count()
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let moves = self
            .moves
            .iter()
            .map(|&point| symmetry.apply(self.size, point))
            .collect();
        Self { moves, ..*self }
    }

    pub fn mover(&self) -> Color {
        Color::BOTH[self.moves.len() % 2]
    }

    pub fn stones(&self, color: Color) -> impl Iterator<Item = Point> {
        self.moves.iter().copied().skip(color as usize).step_by(2)
    }

    pub fn position(&self) -> Position {
        Position::after(self.rule, self.size, &self.moves).expect("its moves are on empty points")
    }

    /// The stored value of its position, or the empty one.
    pub fn value(&self, database: &Database) -> DatabaseValue {
        database.value(&self.position()).unwrap_or_default()
    }

    /// The stones are set up, so a five among them does not end this game.
    pub fn game(&self) -> Game {
        self.game_for(self.mover())
    }

    /// A game in which its stones are set up, with this side to move.
    pub fn game_for(&self, mover: Color) -> Game {
        let colors = Color::BOTH.into_iter().cycle().map(Some);
        let stones = self.moves.iter().copied().zip(colors);
        Game::set_up(self.rule, self.size, stones, mover).expect("its moves are on empty points")
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let (game, last_mover) = (self.game(), !self.mover());
        match self.moves.last() {
            Some(&last) if game.board().wins(last, last_mover) => Some(Outcome::Win(last_mover)),
            _ => game.outcome(),
        }
    }

    pub fn symmetries(&self) -> Symmetries {
        Symmetries::of(&self.game())
    }
}

/// The game at the end of each line of a tree, under this rule. A line ends before a pass, a change of
/// the board, an illegal move, or a move that ends the game.
///
/// # Errors
/// If the tree's first set-up is impossible.
pub fn line_ends(tree: &GameTree, rule: Rule) -> Result<impl Iterator<Item = Game>, DeepenError> {
    let root = tree.position_at(GameTree::ROOT).map_err(|_| DeepenError::Unsupported)?;
    let is_taken = |&point: &Point| !root.is_vacant(point);
    let stones = tree
        .size
        .points()
        .filter(is_taken)
        .map(|point| (point, root.stone(point)));
    let start = Game::set_up(rule, tree.size, stones, root.mover()).map_err(|_| DeepenError::Unsupported)?;
    let mut pending = vec![(GameTree::ROOT, start)];
    Ok(std::iter::from_fn(move || {
        loop {
            let (id, game) = pending.pop()?;
            let first = pending.len();
            for child in tree.children(id) {
                let (node, mut next) = (tree.node(child), game.clone());
                let goes_on = match node.step() {
                    Step::Move(color, point) => color == game.mover() && next.play(point).is_ok(),
                    step => step == Step::None,
                };
                if goes_on && next.outcome().is_none() && !node.changes_stones() {
                    pending.push((child, next));
                }
            }
            if pending.len() == first {
                return Some(game);
            }
            pending[first..].reverse();
        }
    }))
}
