//! Wins that need no search, and the moves that can stop them.
//!
//! Everything here errs on the safe side: a win is claimed only when it is certain, and a set of
//! defences may hold moves that fail but never lacks one that works.

use super::neighbours::{Neighbour, Neighbours};
use super::shape::Shape;
use super::{Line, PointSet, Position, Threat};
use crate::rules::{Cell, Color, Direction, Point};

/// The answers to a four: its last point and, in caro, the point that encloses the row.
pub(crate) type Blocks = [Option<Point>; 2];

/// What the threats on the board say about the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StaticResult {
    /// It makes a five within `plies`, starting on `point`.
    Win {
        plies: usize,
        point: Point,
    },
    /// It faces a four, and loses in two plies unless it plays one of these.
    Forced(Blocks),
    /// The board is full.
    Draw,
    Open,
}

/// The moves that may stop a threat. Any other loses within `plies`.
pub(crate) struct Defences {
    pub points: PointSet,
    pub plies: usize,
}

impl Position {
    pub fn static_result(&self) -> StaticResult {
        let us = self.mover();
        let win = |plies, point: Option<Point>| point.map(|point| StaticResult::Win { plies, point });
        let four_three = || self.each(us, Threat::FourThree).find(|&p| self.four_three_wins(p, us));
        let double_three = || {
            self.each(us, Threat::DoubleThree)
                .next()
                .filter(|_| self.double_three_wins())
        };
        win(1, self.each(us, Threat::Five).next())
            .or_else(|| self.has(!us, Threat::Five).then(|| StaticResult::Forced(self.blocks())))
            .or_else(|| win(3, self.each(us, Threat::OpenFour).next()))
            .or_else(|| win(5, four_three().or_else(double_three)))
            .unwrap_or(if self.vacancies() == 0 {
                StaticResult::Draw
            } else {
                StaticResult::Open
            })
    }

    /// The defences against the opponent's strongest threat short of a four, if there is one.
    pub fn defences(&self) -> Option<Defences> {
        let us = self.mover();
        let them = !self.mover();
        let (threat, plies) = [(Threat::OpenFour, 4), (Threat::FourThree, 6)]
            .into_iter()
            .find(|&(threat, _)| self.has(them, threat))?;
        let mut points = (self.each(them, threat))
            .filter(|&point| threat == Threat::OpenFour || self.four_three_wins(point, them))
            .map(|point| self.defences_at(point, threat))
            .reduce(|mut common, points| {
                common &= &points;
                common
            })?;
        points |= &self.fours(us);
        Some(Defences { points, plies })
    }

    /// The points on which `color` would make a four. Some may be forbidden.
    pub fn fours(&self, color: Color) -> PointSet {
        let mut fours = PointSet::default();
        for threat in Threat::FOURS.into_iter().filter(|&threat| self.has(color, threat)) {
            fours |= self.points(color, threat);
        }
        fours
    }

    /// Whether the mover's bare four on `point` prepares another of its fours: that one would then
    /// also make a three, open or closed, along the line through both.
    pub fn prepares_a_four(&self, point: Point) -> bool {
        let us = self.mover();
        let lines = Direction::ALL.map(|direction| {
            let has_shape = self.shape(point, direction, us) != Shape::None;
            if has_shape {
                Line::WALLS
            } else {
                self.line(point, direction)
            }
        });
        Neighbours::helped(lines, us).any(|neighbour| {
            let Neighbour { direction, offset, .. } = neighbour;
            let line = lines[direction as usize].with(0, us.into());
            self.threats(neighbour.of(point))[us].is_four()
                && self.shape_table().shape_at(line, offset.into(), us) != Shape::None
        })
    }

    /// The empty points that could help a stone of `color` on `point` to make a four.
    pub fn supports(&self, point: Point, color: Color) -> impl Iterator<Item = Point> {
        let directions = Direction::ALL
            .into_iter()
            .filter(move |&direction| self.shape(point, direction, color) != Shape::None);
        directions.flat_map(move |direction| {
            self.empty_offsets(point, direction, 4)
                .map(move |i| point.step(direction, i))
        })
    }

    /// The empty points on whose stones the shapes of `point` depend.
    pub fn star(&self, point: Point) -> impl Iterator<Item = Point> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            self.empty_offsets(point, direction, 5)
                .map(move |i| point.step(direction, i))
        })
    }

    /// Like [`Self::points`], but quick when there are none, as is usual.
    #[inline(always)]
    fn each(&self, color: Color, threat: Threat) -> impl Iterator<Item = Point> {
        self.has(color, threat)
            .then(|| self.points(color, threat).iter())
            .into_iter()
            .flatten()
    }

    /// The legal moves that leave the opponent without a five.
    pub fn blocks(&self) -> Blocks {
        let them = !self.mover();
        let mut fives = self.points(them, Threat::Five).iter();
        let Some(first) = fives.next() else { return [None; 2] };
        let mut blocks = [Some(first), None];
        if self.board().rule().is_caro() {
            let rows = |five| self.directions(five, them, Shape::Five);
            let enclosing = |five, direction| self.spoilers(five, direction, them, Shape::Five);
            let stops = |block, five| block == five || rows(five).all(|d| enclosing(five, d).any(|p| p == block));
            let tries = rows(first).take(1).flat_map(|direction| enclosing(first, direction));
            let mut found = (std::iter::once(first).chain(tries))
                .filter(|&block| self.each(them, Threat::Five).all(|five| stops(block, five)));
            blocks = [found.next(), found.next()];
        } else if fives.next().is_some() || !self.is_legal(first) {
            blocks = [None; 2];
        }
        blocks
    }

    /// Two threes win if the opponent cannot answer with fours.
    fn double_three_wins(&self) -> bool {
        let us = self.mover();
        // Our stone could turn a forbidden pair of fours into one legal four.
        let mut counters = Threat::FOURS.into_iter().chain([Threat::Foul]);
        !self.board().rule().has_fouls(us) && !counters.any(|threat| self.has(!us, threat))
    }

    /// A four-three wins if blocking the four makes no four, and the three can go on.
    fn four_three_wins(&self, point: Point, color: Color) -> bool {
        let is_harmless = |block| self.threats(block)[!color] < Threat::Foul;
        self.blocks_after(point, color).all(is_harmless)
            && (!self.board().rule().has_fouls(color) || self.three_can_go_on(point, color))
    }

    /// Whether the three made on `point` has an open four that is clearly no foul.
    fn three_can_go_on(&self, point: Point, color: Color) -> bool {
        self.directions(point, color, Shape::Three).any(|direction| {
            self.empty_offsets(point, direction, 3).any(|offset| {
                let mut lines = Direction::ALL.map(|d| self.line(point.step(direction, offset), d));
                lines[direction as usize] = lines[direction as usize].with(-offset, color.into());
                self.threat_of(lines, color) == Threat::OpenFour
            })
        })
    }

    /// The answers to the four that `color` would make on `point`.
    fn blocks_after(&self, point: Point, color: Color) -> impl Iterator<Item = Point> {
        self.directions(point, color, Shape::Four)
            .flat_map(move |direction| self.spoilers(point, direction, color, Shape::Four))
    }

    /// The moves, other than fours, that may stop the opponent from winning with `threat` on `point`.
    fn defences_at(&self, point: Point, threat: Threat) -> PointSet {
        let us = self.mover();
        let them = !self.mover();
        let rule = self.board().rule();
        let mut defences = PointSet::from_iter([point]);
        let weakest = if threat == Threat::OpenFour {
            Shape::Four
        } else {
            Shape::Three
        };
        for direction in Direction::ALL {
            let shape = self.shape(point, direction, them);
            // A stone can do harm without changing the shape. In renju it can leave a three with
            // only a forbidden way on; in caro it can give a four a second block.
            let is_delicate = threat == Threat::FourThree
                && (shape == Shape::Three && rule.has_fouls(them) || shape == Shape::Four && rule.is_caro());
            if is_delicate {
                defences.extend(
                    self.empty_offsets(point, direction, 5)
                        .map(|i| point.step(direction, i)),
                );
            } else if shape >= weakest {
                defences.extend(self.spoilers(point, direction, them, shape));
            }
        }
        if threat == Threat::FourThree {
            // It is also enough to prepare for the forced block to make a four of our own.
            for block in self.blocks_after(point, them) {
                for direction in Direction::ALL
                    .into_iter()
                    .filter(|&d| self.shape(block, d, us) != Shape::None)
                {
                    defences.extend(self.changers(block, direction, us, us, |shape| shape >= Shape::Foul));
                }
            }
        }
        defences
    }

    fn directions(&self, point: Point, color: Color, shape: Shape) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(move |&direction| self.shape(point, direction, color) == shape)
    }

    /// The points on which the other side can keep `color` from making `shape` on `point`.
    fn spoilers(&self, point: Point, direction: Direction, color: Color, shape: Shape) -> impl Iterator<Item = Point> {
        self.changers(point, direction, color, !color, move |left| left < shape)
    }

    /// The points on which a stone of `player` leaves `color` with a `wanted` shape on `point`.
    fn changers(
        &self,
        point: Point,
        direction: Direction,
        color: Color,
        player: Color,
        wanted: impl Fn(Shape) -> bool,
    ) -> impl Iterator<Item = Point> {
        let line = self.line(point, direction);
        let table = self.shape_table();
        self.empty_offsets(point, direction, 5)
            .filter(move |&offset| wanted(table.shape(line.with(offset, player.into()), color)))
            .map(move |offset| point.step(direction, offset))
    }

    fn empty_offsets(&self, point: Point, direction: Direction, reach: i32) -> impl Iterator<Item = i32> + use<> {
        let line = self.line(point, direction);
        (-reach..reach + 1).filter(move |&offset| offset != 0 && line.code(offset) == Cell::Empty as usize)
    }
}
