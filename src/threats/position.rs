//! A board that keeps every empty point's shapes and threats up to date.

use std::ops::Range;

use super::lines::{Lines, touched_points};
use super::shape::{Shape, ShapeTable};
use super::threat::ThreatTable;
use super::{Key, Line, PointSet, Threat};
use crate::rules::{Board, Cell, Color, Direction, GRID, Game, Point};

/// What a stone on one point would make. It is blank while the point is occupied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C, align(8))]
pub(crate) struct Outlook {
    /// For each direction, Black's shape in the low four bits and White's above them.
    shapes: [u8; 4],
    pub threats: [Threat; 2],
}

impl Outlook {
    /// Its shapes, with another `pair` for one direction. Writing a byte and then reading the word
    /// would stall the processor.
    fn shapes_with(self, direction: Direction, pair: u8) -> [u8; 4] {
        let shift = 8 * direction as u32;
        (u32::from_le_bytes(self.shapes) & !(0xff << shift) | u32::from(pair) << shift).to_le_bytes()
    }
}

/// A change of outlook, kept for undoing it and for the evaluation to follow.
#[derive(Clone, Copy)]
pub(crate) struct Revision {
    pub point: Point,
    pub before: Outlook,
    pub after: [Threat; 2],
}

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
            let shapes = Direction::ALL.map(|d| position.shape_table.pair(position.line(point, d)));
            position.replace(point, position.outlook_of(shapes));
        }
        position
    }

    /// Plays on an empty point, without asking whether that is legal or wins.
    #[inline(always)]
    pub fn play(&mut self, point: Point) {
        debug_assert!(self.board.is_empty(point));
        let color = self.mover;
        let key = self.key_after(point);
        let first = self.revisions.len();
        let lines = Direction::ALL.map(|direction| self.line(point, direction));
        self.revise(point, [0; 4]);
        let mut touched = touched_points(lines, color, self.shape_table.reach());
        while touched != 0 {
            let slot = touched.trailing_zeros() as usize;
            let direction = Direction::ALL[slot / 16 % 4];
            let offset = (slot % 16) as i32 - 5;
            let pair = self
                .shape_table
                .pair_at(lines[direction as usize].with(0, color.into()), offset);
            let other = point.step(direction, offset);
            self.revise(other, self.outlooks[other.index()].shapes_with(direction, pair));
            touched &= touched - 1;
        }
        self.steps.push(Played {
            point,
            color,
            lines,
            key,
            revisions: first..self.revisions.len(),
        });
        self.board.set(point, color.into());
        self.toggle(point, color);
        self.vacancies -= 1;
    }

    /// Takes back the last step.
    pub fn undo(&mut self) {
        let step = self.steps.pop().expect("every undo follows a play");
        for index in step.revisions.clone().rev() {
            let Revision { point, before, .. } = self.revisions[index];
            self.replace(point, before);
        }
        self.revisions.truncate(step.revisions.start);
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

    #[inline(always)]
    fn revise(&mut self, point: Point, shapes: [u8; 4]) {
        let outlook = self.outlook_of(shapes);
        let before = self.replace(point, outlook);
        self.revisions.push(Revision {
            point,
            before,
            after: outlook.threats,
        });
    }

    #[inline(always)]
    fn outlook_of(&self, shapes: [u8; 4]) -> Outlook {
        let threat = |color: Color| {
            // Gathers three bits from each of the four bytes.
            let spread = u32::from_le_bytes(shapes) >> (4 * color as u32) & 0x0707_0707;
            let paired = (spread | spread >> 5) & 0x003f_003f;
            self.threat_tables[color][(paired | paired >> 10) as usize & 0xfff]
        };
        Outlook {
            shapes,
            threats: [threat(Color::Black), threat(Color::White)],
        }
    }

    #[inline(always)]
    fn replace(&mut self, point: Point, outlook: Outlook) -> Outlook {
        let before = std::mem::replace(&mut self.outlooks[point.index()], outlook);
        if !Threat::any_is_tactical([before.threats, outlook.threats]) {
            return before;
        }
        for color in Color::BOTH {
            let old = before.threats[color] as usize;
            let new = outlook.threats[color] as usize;
            self.points[color][old].toggle(point);
            self.points[color][new].toggle(point);
            self.counts[color][old] = self.counts[color][old].wrapping_sub(1);
            self.counts[color][new] = self.counts[color][new].wrapping_add(1);
        }
        before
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
        let pair = self.outlooks[point.index()].shapes[direction as usize];
        Shape::from_bits(usize::from(pair >> (4 * color as u8)))
    }

    /// What a stone of `color` would make on a point with these lines through it.
    pub(super) fn threat_of(&self, lines: [Line; 4], color: Color) -> Threat {
        self.outlook_of(lines.map(|line| self.shape_table.pair(line))).threats[color]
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
