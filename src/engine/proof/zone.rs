//! A quick check of a proof, which also finds its relevance zone. Like the plain check, it knows
//! the rules and nothing of threats or searches.
//!
//! One more stone of the defender's spoils a series of fours only if it takes a point that the series
//! uses, or joins three others in a row of five points and so makes a four. Only those replies to a threat
//! are played out. The same reasoning, a stone further, gives the zone of the whole proof: since a reply
//! may come beside the extra stone, two others in a row of five points are enough there.
//!
//! Where a stone could do harm in another way, by changing what renju forbids or by enclosing a row in
//! caro, every point is relevant.

use std::collections::HashSet;
use std::mem;

use super::tree::{Attack, Reply};
use super::trial::Trial;
use crate::engine::threats::PointSet;
use crate::rules::{Cell, Direction, Game, Point};

/// The points that matter to a proof.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Zone {
    /// The proof still holds, and is no longer, with one more stone of the defender's on any other point.
    pub relevant: PointSet,
    /// Those of them on which the attacker plays, or threatens to make five.
    pub needed: PointSet,
}

impl Zone {
    /// The zone of these `attacks` in `game`, unless they do not win it.
    pub fn of(game: &Game, attacks: &[Attack]) -> Option<Self> {
        let mut walk = Walk {
            game,
            attacks,
            trial: Trial::new(game),
            marks: Marks::default(),
            needed: PointSet::default(),
            checked: HashSet::new(),
        };
        walk.attack(0)?;
        let relevant = if walk.marks.is_delicate {
            game.size().points().collect()
        } else {
            walk.marks.harmful
        };
        let needed = walk.needed;
        Some(Self { relevant, needed })
    }
}

/// Where more stones of the defender's would matter to the play so far.
#[derive(Default)]
struct Marks {
    /// One stone on any of these may spoil it.
    harmful: PointSet,
    /// Two stones on these may.
    harmful_in_pairs: PointSet,
    /// Whether a stone anywhere may.
    is_delicate: bool,
}

struct Walk<'a> {
    game: &'a Game,
    attacks: &'a [Attack],
    trial: Trial,
    marks: Marks,
    needed: PointSet,
    /// Each attack that has been entered, with the stones that had been added then.
    checked: HashSet<(usize, Vec<u16>)>,
}

impl Walk<'_> {
    fn attack(&mut self, index: usize) -> Option<()> {
        let attack = self.attacks.get(index)?;
        if !self.checked.insert((index, self.trial.added_stones())) {
            return Some(());
        }
        if self.trial.board.is_empty(attack.point) && self.trial.board.wins(attack.point, self.trial.attacker) {
            self.need(attack.point);
            self.marks.is_delicate |= self.trial.board.rule().is_caro();
            return Some(());
        }
        self.strike(attack.point)?;
        for reply in self.replies(attack)? {
            self.trial.play(reply);
            match attack.replies.iter().find(|listed| listed.0 == reply) {
                Some(&(_, next)) => self.attack(next)?,
                None => self.fours(&attack.otherwise)?,
            }
            self.trial.undo();
        }
        self.trial.undo();
        Some(())
    }

    fn fours(&mut self, series: &[Point]) -> Option<()> {
        let attacker = self.trial.attacker;
        let five = self.trial.fives(attacker).next();
        if let Some(five) = five {
            self.need(five);
            return Some(());
        }
        let (&four, rest) = series.split_first()?;
        self.strike(four)?;
        if !self.trial.has_five(attacker) {
            return None;
        }
        for block in self.blocks() {
            self.trial.play(block);
            self.fours(rest)?;
            self.trial.undo();
        }
        self.trial.undo();
        Some(())
    }

    fn need(&mut self, point: Point) {
        self.marks.harmful.insert(point);
        self.needed.insert(point);
    }

    /// Plays a move of the attacker's, which must be legal and leave the defender no five.
    fn strike(&mut self, point: Point) -> Option<()> {
        let attacker = self.trial.attacker;
        let rule = self.trial.board.rule();
        if !self.trial.board.is_legal(point, attacker) {
            return None;
        }
        self.need(point);
        self.marks.is_delicate |= rule.is_caro() || rule.has_fouls(attacker) && self.may_make_two_threes(point);
        let last_reply = self.trial.line.last().copied().flatten();
        self.trial.play(Some(point));
        if self.trial.has_five(!attacker) {
            return None;
        }
        if let Some(stone) = last_reply {
            // The rows without this stone have been marked before.
            self.mark_rows_through(stone);
        } else {
            let mut stones = self.game.stones().to_vec();
            stones.extend(self.trial.line.iter().flatten());
            stones.retain(|&stone| self.trial.board.cell(stone) == Cell::from(!attacker));
            for stone in stones {
                self.mark_rows_through(stone);
            }
        }
        Some(())
    }

    /// The replies to the attack on the board that have to be played out.
    fn replies(&mut self, attack: &Attack) -> Option<Vec<Reply>> {
        let defender = !self.trial.attacker;
        if self.trial.has_five(self.trial.attacker) {
            return Some(self.blocks());
        }
        let mut replies = Vec::new();
        let threat = if attack.replies.iter().any(|listed| listed.0.is_none()) {
            replies.push(None);
            None
        } else {
            Some(self.marks_of_threat(&attack.otherwise)?)
        };
        let Some(threat) = threat.filter(|threat| !threat.is_delicate) else {
            self.marks.is_delicate = true;
            replies.extend(self.trial.board.legal_points(defender).map(Some));
            return Some(replies);
        };
        self.marks.harmful |= &threat.harmful;
        self.marks.harmful |= &threat.harmful_in_pairs;
        for point in threat.harmful.iter() {
            if self.trial.board.is_legal(point, defender) {
                replies.push(Some(point));
            } else {
                self.marks.is_delicate = true;
            }
        }
        Some(replies)
    }

    /// Checks that `series` wins after a pass.
    fn marks_of_threat(&mut self, series: &[Point]) -> Option<Marks> {
        let outer = mem::take(&mut self.marks);
        self.trial.play(None);
        self.fours(series)?;
        self.trial.undo();
        Some(mem::replace(&mut self.marks, outer))
    }

    fn blocks(&mut self) -> Vec<Reply> {
        for five in self.trial.fives(self.trial.attacker) {
            self.marks.harmful.insert(five);
            self.needed.insert(five);
            self.marks.is_delicate |= !self.trial.board.is_legal(five, !self.trial.attacker);
        }
        self.trial.blocks().into_iter().map(Some).collect()
    }

    /// Marks the empty points of each row of five through `stone` that the defender may still fill.
    fn mark_rows_through(&mut self, stone: Point) {
        let own = Cell::from(!self.trial.attacker);
        for direction in Direction::ALL {
            let cells = self.cells_around(stone, direction);
            for (start, row) in (-4..).zip(cells.windows(5)) {
                if row.iter().any(|&cell| cell != own && cell != Cell::Empty) {
                    continue;
                }
                let marked = match count(row, own) {
                    3.. => &mut self.marks.harmful,
                    2 => &mut self.marks.harmful_in_pairs,
                    _ => continue,
                };
                for (offset, &cell) in (start..).zip(row) {
                    if cell == Cell::Empty {
                        marked.insert(stone.step(direction, offset));
                    }
                }
            }
        }
    }

    /// Whether a black stone on the empty `point` has the shape of two threes. If it is legal all the
    /// same, one of them is false, and that can depend on a stone far away.
    fn may_make_two_threes(&self, point: Point) -> bool {
        let has_three = |&direction: &Direction| {
            self.cells_around(point, direction).windows(6).any(|row| {
                let has_open_ends = row[0] == Cell::Empty && row[5] == Cell::Empty;
                has_open_ends && count(row, Cell::Black) == 2 && count(row, Cell::Empty) == 4
            })
        };
        Direction::ALL.into_iter().filter(has_three).count() > 1
    }

    fn cells_around(&self, point: Point, direction: Direction) -> [Cell; 9] {
        std::array::from_fn(|index| self.trial.board.cell(point.step(direction, index as i32 - 4)))
    }
}

fn count(row: &[Cell], wanted: Cell) -> usize {
    row.iter().filter(|&&cell| cell == wanted).count()
}
