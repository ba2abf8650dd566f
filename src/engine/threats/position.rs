//! A board that keeps every empty point's shapes and threats up to date.

use std::ops::Range;

use super::lines::Lines;
use super::neighbours::{Neighbour, Neighbours};
use super::shape::{Shape, ShapeTable};
use super::threat::ThreatTable;
use super::{Key, Line, PointSet, Threat};
use crate::rules::{Board, Cell, Color, Direction, GRID, Game, Point};

/// What a stone on one point would make. It is blank while the point is occupied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub(crate) struct Outlook {
    /// Three bits for each direction: Black's shapes in the low half, and White's in the high half.
    shapes: u32,
    pub threats: [Threat; 2],
}

impl Outlook {
    #[inline(always)]
    fn of(shapes: u32, tables: [&ThreatTable; 2]) -> Self {
        let threat = |color: Color| tables[color][(shapes >> (16 * color as u32)) as usize & 0xfff];
        Self {
            shapes,
            threats: [threat(Color::Black), threat(Color::White)],
        }
    }

    /// The bits of `shapes` that stand for the shape table's `pair` in one direction.
    #[inline(always)]
    fn bits(direction: Direction, pair: u8) -> u32 {
        let pair = u32::from(pair);
        ((pair | pair << 12) & 0x0007_0007) << (3 * direction as u32)
    }

    /// Its shapes, with another `pair` for one direction.
    #[inline(always)]
    fn shapes_with(self, direction: Direction, pair: u8) -> u32 {
        self.shapes & !Self::bits(direction, u8::MAX) | Self::bits(direction, pair)
    }
}

/// A change of outlook, kept for undoing it and for the evaluation to follow.
#[derive(Clone, Copy, Default)]
pub(crate) struct Revision {
    pub point: Point,
    pub before: Outlook,
    pub after: [Threat; 2],
}

impl Revision {
    /// Gives `point` a new `outlook`.
    #[inline(always)]
    fn make(outlooks: &mut [Outlook; GRID], point: Point, outlook: Outlook) -> Self {
        Self {
            point,
            before: std::mem::replace(&mut outlooks[point.index()], outlook),
            after: outlook.threats,
        }
    }

    #[inline(always)]
    fn is_tactical(self) -> bool {
        Threat::any_is_tactical([self.before.threats, self.after])
    }
}

/// A move revises its own point, and at most five on each of its eight sides.
const MOST_REVISIONS: usize = 41;

/// A move made since the position was built.
#[derive(Clone)]
pub(crate) struct Played {
    pub point: Point,
    pub color: Color,
    /// The lines through the point before the move.
    pub lines: [Line; 4],
    /// The key after the move.
    pub key: Key,
    revisions: Range<usize>,
    /// A bit for each of them that is tactical.
    tactical: u64,
}

#[derive(Clone)]
pub(crate) struct Position {
    board: Board,
    mover: Color,
    lines: Lines,
    shape_table: &'static ShapeTable,
    threat_tables: [&'static ThreatTable; 2],
    outlooks: [Outlook; GRID],
    /// For each colour and [tactical](Threat::is_tactical) threat, the points that would make it, and their number.
    points: [[PointSet; Threat::COUNT]; 2],
    counts: [[u16; Threat::COUNT]; 2],
    /// The points that are on the board and not neutral.
    playable: PointSet,
    stones: PointSet,
    vacancies: usize,
    root_key: Key,
    /// The last two stones before the first step, newest first.
    root_recent: [Option<Point>; 2],
    steps: Vec<Played>,
    /// Those of the steps, and then room for more.
    revisions: Vec<Revision>,
}

impl Position {
    pub fn new(game: &Game) -> Self {
        let board = game.board();
        let rule = game.rule();
        let size = game.size();
        let mut newest = game.stones().iter().rev().copied();
        let mut position = Self {
            board: board.clone(),
            mover: game.mover(),
            lines: Lines::new(board),
            shape_table: ShapeTable::of(rule),
            threat_tables: Color::BOTH.map(|color| Threat::table(rule.has_fouls(color))),
            outlooks: [Outlook::default(); GRID],
            points: Default::default(),
            counts: Default::default(),
            playable: size.points().filter(|&point| board.cell(point) != Cell::Wall).collect(),
            stones: game.stones().iter().copied().collect(),
            vacancies: board.empty_points().count(),
            root_key: Key::of(board, game.mover()),
            root_recent: [newest.next(), newest.next()],
            steps: Vec::new(),
            revisions: Vec::new(),
        };
        for point in board.empty_points() {
            let shapes = position.shapes_of(Direction::ALL.map(|direction| position.line(point, direction)));
            let revision = Revision::make(
                &mut position.outlooks,
                point,
                Outlook::of(shapes, position.threat_tables),
            );
            if revision.is_tactical() {
                position.move_in_lists(point, [revision.before.threats, revision.after]);
            }
        }
        position
    }

    /// Plays on an empty point, without asking whether that is legal or wins.
    #[inline(always)]
    pub fn play(&mut self, point: Point) {
        debug_assert!(self.board.is_empty(point));
        let color = self.mover;
        let key = self.key_after(point);
        let lines = Direction::ALL.map(|direction| self.line(point, direction));
        let first = self.steps.last().map_or(0, |step| step.revisions.end);
        if self.revisions.len() < first + MOST_REVISIONS {
            self.revisions.resize(first + MOST_REVISIONS, Revision::default());
        }
        let (count, tactical) = self.revise(point, lines, first);
        self.relist(first, tactical, |revision| [revision.before.threats, revision.after]);
        self.steps.push(Played {
            point,
            color,
            lines,
            key,
            revisions: first..first + count,
            tactical,
        });
        self.board.set(point, color.into());
        self.toggle(point, color);
        self.vacancies -= 1;
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        let step = self.steps.pop().expect("every undo follows a play");
        for revision in &self.revisions[step.revisions.clone()] {
            self.outlooks[revision.point.index()] = revision.before;
        }
        self.relist(step.revisions.start, step.tactical, |revision| {
            [revision.after, revision.before.threats]
        });
        self.board.set(step.point, Cell::Empty);
        self.toggle(step.point, step.color);
        self.vacancies += 1;
    }

    /// Gives the move to the other side. Calling it again takes that back.
    pub fn pass(&mut self) {
        let key = self.steps.last_mut().map_or(&mut self.root_key, |step| &mut step.key);
        *key = key.after_pass();
        self.mover = !self.mover;
    }

    #[inline(always)]
    fn toggle(&mut self, point: Point, color: Color) {
        self.lines.toggle(point, Cell::from(color) as u64);
        self.stones.toggle(point);
        self.mover = !self.mover;
    }

    /// Changes the outlooks for the mover's stone on `point`, which has these `lines`, and writes
    /// the revisions from `first` on. Returns their number, and a bit for each that is tactical.
    ///
    /// The lists of threats are left for later: without that branch, the look-ups overlap.
    #[inline(always)]
    fn revise(&mut self, point: Point, lines: [Line; 4], first: usize) -> (usize, u64) {
        let shape_table = self.shape_table;
        let threat_tables = self.threat_tables;
        let after = lines.map(|line| line.with(0, self.mover.into()));
        let revisions = &mut self.revisions[first..][..MOST_REVISIONS];
        revisions[0] = Revision::make(&mut self.outlooks, point, Outlook::default());
        let mut tactical = u64::from(revisions[0].is_tactical());
        let mut count = 1;
        for neighbour in Neighbours::touched(lines, self.mover, shape_table.reach()) {
            let Neighbour { direction, offset, .. } = neighbour;
            let other = neighbour.of(point);
            let pair = shape_table.pair_at(after[direction as usize], offset.into());
            let shapes = self.outlooks[other.index()].shapes_with(direction, pair);
            let revision = Revision::make(&mut self.outlooks, other, Outlook::of(shapes, threat_tables));
            revisions[count] = revision;
            tactical |= u64::from(revision.is_tactical()) << count;
            count += 1;
        }
        (count, tactical)
    }

    /// Moves points between the lists of threats: those of the `chosen` revisions from `first` on.
    #[inline(always)]
    fn relist(&mut self, first: usize, mut chosen: u64, from_to: impl Fn(Revision) -> [[Threat; 2]; 2]) {
        while chosen != 0 {
            let revision = self.revisions[first + chosen.trailing_zeros() as usize];
            self.move_in_lists(revision.point, from_to(revision));
            chosen &= chosen - 1;
        }
    }

    #[inline(always)]
    fn move_in_lists(&mut self, point: Point, [from, to]: [[Threat; 2]; 2]) {
        for color in Color::BOTH {
            let old = from[color] as usize;
            let new = to[color] as usize;
            self.points[color][old].toggle(point);
            self.points[color][new].toggle(point);
            self.counts[color][old] = self.counts[color][old].wrapping_sub(1);
            self.counts[color][new] = self.counts[color][new].wrapping_add(1);
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn mover(&self) -> Color {
        self.mover
    }

    pub fn key(&self) -> Key {
        self.steps.last().map_or(self.root_key, |step| step.key)
    }

    pub fn key_after(&self, point: Point) -> Key {
        self.key().after(point, self.mover)
    }

    pub fn steps(&self) -> &[Played] {
        &self.steps
    }

    pub fn revisions(&self, step: &Played) -> &[Revision] {
        &self.revisions[step.revisions.clone()]
    }

    /// The opponent's last stone, and the mover's before it.
    pub fn recent(&self) -> [Option<Point>; 2] {
        match self.steps.as_slice() {
            [] => self.root_recent,
            [last] => [Some(last.point), self.root_recent[0]],
            [.., before, last] => [Some(last.point), Some(before.point)],
        }
    }

    pub fn line(&self, point: Point, direction: Direction) -> Line {
        self.lines.through(point, direction)
    }

    pub(super) fn shape_table(&self) -> &'static ShapeTable {
        self.shape_table
    }

    pub(super) fn shape(&self, point: Point, direction: Direction, color: Color) -> Shape {
        let shapes = self.outlooks[point.index()].shapes;
        Shape::from_bits((shapes >> (16 * color as u32 + 3 * direction as u32)) as usize)
    }

    /// The shapes of a point with these lines through it.
    fn shapes_of(&self, lines: [Line; 4]) -> u32 {
        let bits = |direction: Direction| Outlook::bits(direction, self.shape_table.pair(lines[direction as usize]));
        Direction::ALL.into_iter().map(bits).sum()
    }

    /// What a stone of `color` would make on a point with these lines through it.
    pub(super) fn threat_of(&self, lines: [Line; 4], color: Color) -> Threat {
        Outlook::of(self.shapes_of(lines), self.threat_tables).threats[color]
    }

    /// What a stone of either colour on `point` would make.
    pub fn threats(&self, point: Point) -> [Threat; 2] {
        self.outlooks[point.index()].threats
    }

    pub fn has(&self, color: Color, threat: Threat) -> bool {
        debug_assert!(threat.is_tactical());
        self.counts[color][threat as usize] != 0
    }

    /// The points on which a stone of `color` would make `threat`.
    pub fn points(&self, color: Color, threat: Threat) -> &PointSet {
        debug_assert!(threat.is_tactical());
        &self.points[color][threat as usize]
    }

    pub fn vacancies(&self) -> usize {
        self.vacancies
    }

    pub fn empty_points(&self) -> PointSet {
        self.playable - &self.stones
    }

    /// The empty points close to a stone.
    #[inline(always)]
    pub fn near_points(&self) -> PointSet {
        let mut near = self.stones.surroundings();
        near &= &self.empty_points();
        near
    }

    /// Whether the mover may play on `point`.
    pub fn is_legal(&self, point: Point) -> bool {
        let threat = self.threats(point)[self.mover];
        let is_suspect = self.board.rule().has_fouls(self.mover) && threat.may_be_foul();
        self.board.is_empty(point) && !(is_suspect && (threat == Threat::Foul || self.board.is_foul(point)))
    }
}
