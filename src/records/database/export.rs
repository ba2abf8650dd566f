//! A database as trees, on their own or on the lines of a library.

use super::growth::Growth;
use super::maintenance::contains;
use super::position::Position;
use super::store::Database;
use crate::records::{GameTree, Warning};
use crate::rules::{Game, Point, Rule, Size};

/// What of a database goes into trees. The default is all of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Export {
    /// Only the positions of this rule. If there are none, all are taken as of this rule, without their verdicts.
    pub rule: Option<Rule>,
    /// Only these moves, in their orientation and order, and all that stored moves lead to from there.
    pub from: Option<Vec<Point>>,
    /// Whether to leave out the moves that lose at once far from the stones, unless they have a text.
    pub prunes: bool,
}

impl Database {
    /// A tree for each rule and board, in which each position comes once, in one orientation, and the best move
    /// first. Where no stored position leads to one, legal moves are made up that do.
    #[must_use]
    pub fn to_trees(&self) -> Vec<GameTree> {
        self.to_trees_under(None)
    }

    /// [Its trees](Self::to_trees) as they are read under a [rule](Export::rule), if one is named.
    pub(crate) fn to_trees_under(&self, rule: Option<Rule>) -> Vec<GameTree> {
        let mut trees = Vec::new();
        let export = Export {
            rule,
            ..Export::default()
        };
        self.add_to_trees(&mut trees, &export);
        trees
    }

    /// Adds each rule and board to the first library among `trees` that is of those, or else as a new tree before
    /// the [games](GameTree::is_a_game). Each tree's warnings tell of what is left out of it.
    ///
    /// A position goes where the library has it, however that is turned and in whatever order it has the moves. Any
    /// other goes below the longest line that leads to it. With [`Export::from`], the `trees` must be
    /// [branches](super::branch_of) after those moves.
    #[doc(hidden)]
    pub fn add_to_trees(&self, trees: &mut Vec<GameTree>, export: &Export) {
        let rules = self.rules();
        let Some(rule) = export.rule else {
            return self.grow(trees, export, &rules, &[]);
        };
        if rules.contains(&rule) {
            let others = rules.iter().filter(|&&other| other != rule);
            let warnings: Vec<_> = others.copied().map(Warning::PositionsOfAnotherRule).collect();
            self.grow(trees, export, &[rule], &warnings);
        } else if let Ok((copy, warnings)) = self.copy_under(rule) {
            copy.grow(trees, export, &[rule], &warnings);
        } else {
            // No database can be of that rule, but a tree can.
            let mut own = Vec::new();
            self.grow(&mut own, export, &rules, &[]);
            for mut tree in own {
                tree.set_rule(rule);
                trees.push(tree);
            }
        }
    }

    fn grow(&self, trees: &mut Vec<GameTree>, export: &Export, rules: &[Rule], warnings: &[Warning]) {
        let from = export.from.as_deref();
        let mut positions = self.sorted_positions().peekable();
        while let Some(board) = positions.peek().map(|(position, _)| board_of(position)) {
            let of_board = std::iter::from_fn(|| positions.next_if(|(position, _)| board_of(position) == board));
            let (rule, size) = board;
            let start = self.start(board, from).filter(|_| rules.contains(&rule));
            let Some(start) = start else {
                of_board.for_each(drop);
                continue;
            };
            let tree = library_for(trees, rule, size);
            tree.rule = Some(rule);
            tree.is_text_damaged |= self.is_encoding_unknown();
            tree.warnings.extend_from_slice(warnings);
            let mut growth = Growth::new(self, tree, from, export.prunes);
            for (position, record) in of_board {
                if position.stone_count() < start.stone_count() || contains(&position, &start) {
                    growth.add(&position, record);
                }
            }
            growth.finish();
        }
    }

    /// The position that the export of a board starts from, unless nothing is stored there.
    fn start(&self, (rule, size): (Rule, Size), from: Option<&[Point]>) -> Option<Position> {
        let start = Position::of(&Game::from_moves(rule, size, from.unwrap_or_default()).ok()?)?;
        let is_stored = from.is_none() || self.value(&start).is_some() || !self.children(&start).is_empty();
        is_stored.then_some(start)
    }
}

fn board_of(position: &Position) -> (Rule, Size) {
    (position.rule(), position.size())
}

fn library_for(trees: &mut Vec<GameTree>, rule: Rule, size: Size) -> &mut GameTree {
    let fits = |tree: &GameTree| {
        let is_empty = |game: Game| Position::of(&game).is_some_and(|position| position.stone_count() == 0);
        let starts_empty = || tree.position_at(GameTree::ROOT).is_ok_and(is_empty);
        tree.size == size && !tree.is_a_game() && tree.played_rule() == rule && starts_empty()
    };
    let place = trees.iter().position(fits).unwrap_or_else(|| {
        let place = trees.iter().position(GameTree::is_a_game).unwrap_or(trees.len());
        trees.insert(place, GameTree::new(Some(rule), size));
        place
    });
    &mut trees[place]
}
