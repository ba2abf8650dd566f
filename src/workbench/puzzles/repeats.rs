//! Telling a new puzzle from one that has been seen.

use std::collections::HashSet;

use super::puzzle::{Goal, Puzzle};
use crate::rules::{Color, Game, Point, Rule, Symmetry};

/// Points as their column and row, each with a number that says what it is.
type Figure = Vec<[usize; 3]>;

/// The puzzles so far. Another repeats one of them if it has the same stones, however they are turned,
/// mirrored or shifted, or if the same moves on the same points of the board solve it.
#[derive(Clone, Debug, Default)]
pub struct Repeats {
    positions: HashSet<(Rule, Color, Figure)>,
    solutions: HashSet<(Rule, Color, Figure)>,
}

impl Repeats {
    /// Notes `puzzle`, and returns whether it is new.
    pub fn insert(&mut self, puzzle: &Puzzle) -> bool {
        let game = puzzle.game();
        let key = |figure| (game.rule(), game.mover(), figure);
        let has_new_stones = self.insert_position(puzzle);
        let has_no_win = puzzle.goal() == Goal::Defend || puzzle.solution().is_empty();
        let has_new_moves = has_no_win || self.solutions.insert(key(solution_of(puzzle)));
        has_new_stones && has_new_moves
    }

    /// Notes `puzzle`, and returns whether its stones are new, whatever solves it.
    pub fn insert_position(&mut self, puzzle: &Puzzle) -> bool {
        let game = puzzle.game();
        self.positions.insert((game.rule(), game.mover(), stones_of(game)))
    }
}

fn image(game: &Game, symmetry: Symmetry, points: &[Point], kind: impl Fn(usize, Point) -> usize) -> Figure {
    let mut figure = Figure::new();
    for (index, &point) in points.iter().enumerate() {
        let image = symmetry.apply(game.size(), point);
        figure.push([image.x(), image.y(), kind(index, point)]);
    }
    figure.sort_unstable();
    figure
}

fn stones_of(game: &Game) -> Figure {
    let is_black = |_, point| usize::from(game.stone(point) == Some(Color::Black));
    let in_the_corner = |symmetry| {
        let mut figure = image(game, symmetry, game.stones(), is_black);
        for axis in [0, 1] {
            let lowest = figure.iter().map(|stone| stone[axis]).min().unwrap_or(0);
            for stone in &mut figure {
                stone[axis] -= lowest;
            }
        }
        figure
    };
    Symmetry::all().map(in_the_corner).min().unwrap_or_default()
}

/// The last block and the five are left out, since they can often change places.
fn solution_of(puzzle: &Puzzle) -> Figure {
    let line = puzzle.solution();
    let line = if line.len() > 3 { &line[..line.len() - 2] } else { line };
    let turned = |symmetry| image(puzzle.game(), symmetry, line, |index, _| index);
    Symmetry::of(puzzle.game().size()).map(turned).min().unwrap_or_default()
}
