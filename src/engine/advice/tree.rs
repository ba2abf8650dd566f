//! The positions that an opening can pass through.

use std::cmp::Reverse;

use rand::RngExt;

use super::estimate::{Estimate, Value};
use super::stage::Stage;
use crate::engine::threats::Position;
use crate::engine::{Engine, Symmetries};
use crate::rules::opening::Phase;
use crate::rules::symmetry::are_symmetric;
use crate::rules::{Game, Point};

/// For variety, the policy's chance of a move is multiplied by a random number up to this.
const MOST_LUCK: f64 = 10.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// The stone that leads to it.
    pub point: Point,
    /// Whether that is on offer already.
    pub is_offered: bool,
    /// Whether it lies in the zone for placing it. An offer need not.
    pub may_be_placed: bool,
    pub estimate: Option<Estimate>,
    /// The likeliest first. There are none until it is expanded.
    pub children: Vec<Node>,
}

impl Node {
    /// What its own searches give Black.
    pub fn own_value(&self) -> Option<Value> {
        self.estimate.as_ref().map(Estimate::value)
    }

    /// Lists the stones that may come next, with one of any that are symmetric.
    pub fn expand(&mut self, game: &Game, stage: Stage, offered: &[Point], engine: &mut Engine, is_varied: bool) {
        let Some((_, phase)) = stage.at_next_stone().and_then(Stage::turn) else {
            return;
        };
        let mut points: Vec<_> = game.legal_moves().collect();
        let centre = game.size().centre();
        points.sort_by_key(|point| {
            let square = point.x().abs_diff(centre.x()).pow(2) + point.y().abs_diff(centre.y()).pow(2);
            (!offered.contains(point), square)
        });
        match phase {
            Phase::Place(zone) => {
                points.retain(|&point| zone.contains(game.size(), point));
                Symmetries::of(game).dedup(&mut points, |&point| point);
            }
            Phase::Keep => points.retain(|point| offered.contains(point)),
            _ => points = distinct_offers(game, points),
        }
        // The policy knows only the points near the stones.
        let near = Position::new(game).near_points();
        let (near, far): (Vec<_>, Vec<_>) = points.into_iter().partition(|&point| near.contains(point));
        let mut ranked: Vec<_> = engine.policy(game, &near).into_iter().zip(near).collect();
        if is_varied {
            for (chance, _) in &mut ranked {
                *chance *= engine.rng.random_range(1.0..MOST_LUCK);
            }
        }
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        for point in ranked.into_iter().map(|(_, point)| point).chain(far) {
            self.children.push(Self {
                point,
                is_offered: offered.contains(&point),
                may_be_placed: stage.zone().contains(game.size(), point),
                ..Self::default()
            });
        }
    }

    /// The children that have been searched, the best for Black first.
    pub fn searched_children(&self) -> Vec<(&Self, Value)> {
        let children = self.children.iter();
        let mut searched: Vec<_> = children.filter_map(|child| Some((child, child.own_value()?))).collect();
        searched.sort_by_key(|(_, value)| Reverse(value.score));
        searched
    }

    /// The `count` fifth moves to offer: those that are on offer, the best of the others, and then the likeliest.
    pub fn offers(&self, count: usize) -> Vec<&Self> {
        let mut offers: Vec<_> = self.searched_children().into_iter().map(|(child, _)| child).collect();
        offers.extend(self.children.iter().filter(|child| child.estimate.is_none()));
        offers.sort_by_key(|child| !child.is_offered);
        offers.truncate(count);
        offers
    }

    pub fn child(&self, point: Point) -> Option<&Self> {
        self.children.iter().find(|child| child.point == point)
    }

    /// The node that the indices of `path` lead to, and its position if `game` is this one's.
    pub fn descend(&mut self, game: &Game, path: &[usize]) -> (&mut Self, Game) {
        let (mut node, mut game) = (self, game.clone());
        for &index in path {
            node = &mut node.children[index];
            game = node.position_from(&game);
        }
        (node, game)
    }

    /// Its position, given its parent's.
    pub fn position_from(&self, parent: &Game) -> Game {
        let mut game = parent.clone();
        game.play(self.point).expect("children are legal moves");
        game
    }
}

/// The first of any `points` that are symmetric by the pattern of the stones.
fn distinct_offers(game: &Game, points: Vec<Point>) -> Vec<Point> {
    // Symmetric points agree in this, which is much the cheaper test.
    let remoteness = |point: Point| -> usize {
        let square = |stone: &Point| point.x().abs_diff(stone.x()).pow(2) + point.y().abs_diff(stone.y()).pow(2);
        game.stones().iter().map(square).sum()
    };
    let mut kept: Vec<(Point, usize)> = Vec::new();
    for point in points {
        let own = remoteness(point);
        if !kept
            .iter()
            .any(|&(other, theirs)| theirs == own && are_symmetric(game, other, point))
        {
            kept.push((point, own));
        }
    }
    kept.into_iter().map(|(point, _)| point).collect()
}
