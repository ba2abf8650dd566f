//! From what a record says to a legal game.

use anyhow::{Context, Result, bail, ensure};

use super::note::{Filling, Note};
use super::tree::{GameTree, NodeId, Origin, Step};
use crate::rules::{Cell, Color, Error, Game, Point, Rule};

/// The most moves and changes of set-up on one line. Without a limit, a line could go on for ever.
const MOST_STEPS: usize = 10_000;

/// The game that one line of a tree leads to.
#[derive(Debug)]
pub(crate) struct Replay {
    pub game: Game,
    /// The node of the position that the game starts from, and then that of each of its moves.
    pub path: Vec<NodeId>,
    /// What had to be assumed or left out.
    pub remarks: Vec<String>,
}

/// What to make of moves after a five.
#[derive(Clone, Copy, PartialEq, Eq)]
enum AfterFive {
    Refuse,
    /// The row dies and the game goes on.
    Continue,
}

impl GameTree {
    /// Plays the line to `end` under the tree's rule or, failing one, the first under which it is legal.
    pub(crate) fn replay(&self, end: NodeId) -> Result<Replay> {
        let mut line: Vec<_> = self.ancestry(end).take(MOST_STEPS + 1).collect();
        ensure!(line.len() <= MOST_STEPS, "a line has over {MOST_STEPS} nodes");
        line.reverse();
        if let Some(rule) = self.rule {
            return self.replay_under(&line, rule, AfterFive::Refuse);
        }
        let likely = self.likely_rule.unwrap_or_default();
        let mut others = Rule::ALL
            .map(|rule| (rule, AfterFive::Refuse))
            .into_iter()
            .chain((self.origin == Origin::Tournament).then_some((likely, AfterFive::Continue)));
        let mut replay = self.replay_under(&line, likely, AfterFive::Refuse).or_else(|error| {
            others
                .find_map(|(rule, after_five)| self.replay_under(&line, rule, after_five).ok())
                .ok_or(error)
        })?;
        replay.remarks.push(assumption(replay.game.rule()));
        Ok(replay)
    }

    /// The rule that the main line is played under, and a remark if the tree does not state it.
    #[cfg(feature = "tools")]
    pub(crate) fn assumed_rule(&self) -> (Rule, Option<String>) {
        let legal = || {
            self.replay(self.main_line().last()?)
                .ok()
                .map(|replay| replay.game.rule())
        };
        let rule = self.rule.or_else(legal).or(self.likely_rule).unwrap_or_default();
        (rule, self.rule.is_none().then(|| assumption(rule)))
    }

    /// The game that [`Self::replay`] gives, except that a pass at the `end` gives the move away.
    #[cfg(feature = "tools")]
    pub(crate) fn position_at(&self, end: NodeId) -> Result<Game> {
        let mut replay = self.replay(end)?;
        if let Step::Pass(color) = self.node(end).step() {
            replay.restart(end, &[], !color, "")?;
        }
        Ok(replay.game)
    }

    fn replay_under(&self, line: &[NodeId], rule: Rule, after_five: AfterFive) -> Result<Replay> {
        let mut replay = Replay {
            game: Game::new(rule, self.size),
            path: vec![Self::ROOT],
            remarks: Vec::new(),
        };
        let last_move = line.iter().rposition(|&id| self.node(id).step().point().is_some());
        let (mut number, mut work) = (0, 0);
        for (index, &id) in line.iter().enumerate() {
            let node = self.node(id);
            let place = if node.line == 0 || self.origin == Origin::Question {
                String::new()
            } else {
                format!("line {}", node.line)
            };
            match node.step() {
                Step::None => {}
                Step::Pass(_) if Some(index) > last_move => replay.remark("The passes at the end are left out."),
                Step::Pass(color) => replay.restart(id, &[], !color, "a pass")?,
                Step::Move(color, point) => {
                    number += 1;
                    if let Some(row) = replay.game.winning_row().filter(|_| after_five == AfterFive::Continue) {
                        let dead: Vec<_> = row.into_iter().map(|point| (point, Cell::Wall)).collect();
                        replay.restart(
                            line[index - 1],
                            &dead,
                            color,
                            "a five, which dies as in a continuous game",
                        )?;
                    } else if color != replay.game.mover() {
                        ensure!(replay.game.moves().is_empty(), "{place}: {color} moves out of turn");
                        replay.restart(line[index - 1], &[], color, "")?;
                    }
                    let may_lose = Some(index) == last_move && self.origin != Origin::Question;
                    match replay.game.play(point) {
                        Ok(()) => replay.path.push(id),
                        Err(Error::Forbidden(_)) if may_lose => {
                            replay.remark(&format!(
                                "The last move, {point}, is forbidden and loses. It is left out."
                            ));
                        }
                        Err(error @ (Error::Occupied(_) | Error::OffBoard(_)))
                            if may_lose && self.origin == Origin::Tournament =>
                        {
                            replay.remark(&format!("The last move loses, as {error}. It is left out."));
                        }
                        Err(error) => {
                            return Err(error)
                                .context(format!("{place}, move {number}").trim_start_matches(", ").to_owned());
                        }
                    }
                }
            }
            work += node
                .notes
                .iter()
                .filter(|note| matches!(note, Note::Area(Filling::Stones(_) | Filling::Empty, _)))
                .count();
            ensure!(work <= MOST_STEPS, "a line sets up stones over {MOST_STEPS} times");
            replay.set_up(id, &node.notes).context("in the set-up")?;
        }
        Ok(replay)
    }
}

fn assumption(rule: Rule) -> String {
    format!("The file does not state its rule: {rule} is assumed. --rule sets another.")
}

impl Replay {
    fn remark(&mut self, remark: &str) {
        if !self.remarks.iter().any(|made| made == remark) {
            self.remarks.push(remark.into());
        }
    }

    fn set_up(&mut self, id: NodeId, notes: &[Note]) -> Result<()> {
        let (mut changes, mut player) = (Vec::<(Point, Cell)>::new(), None);
        for note in notes {
            let (cell, [low, high]) = match *note {
                Note::Area(Filling::Stones(color), corners) => (color.into(), corners),
                Note::Area(Filling::Empty, corners) => (Cell::Empty, corners),
                Note::Player(color) => {
                    player = Some(color);
                    continue;
                }
                _ => continue,
            };
            changes
                .extend((low.y()..=high.y()).flat_map(|y| (low.x()..=high.x()).map(move |x| (Point::at(x, y), cell))));
        }
        let mut own = [Cell::Empty; crate::rules::GRID];
        for &(point, cell) in &changes {
            match std::mem::replace(&mut own[point.index()], cell) {
                _ if !self.game.size().contains(point) => bail!(Error::OffBoard(point)),
                earlier if earlier != cell && earlier != Cell::Empty && cell != Cell::Empty => {
                    bail!(Error::Occupied(point))
                }
                _ => {}
            }
        }
        let mover = player.flatten().unwrap_or(self.game.mover());
        if !changes.is_empty() || mover != self.game.mover() {
            self.restart(id, &changes, mover, "a change to the board")?;
        }
        if player == Some(None) && self.game.moves().is_empty() {
            let black = self
                .game
                .stones()
                .iter()
                .filter(|&&point| self.game.stone(point) == Some(Color::Black))
                .count();
            self.restart(
                id,
                &[],
                Color::BOTH[usize::from(2 * black > self.game.stones().len())],
                "",
            )?;
            self.remark("The record names no colour to move, so the numbers of stones decide.");
        }
        Ok(())
    }

    /// Makes the position so far, with some `changes`, the set-up that the game starts from.
    fn restart(&mut self, id: NodeId, changes: &[(Point, Cell)], mover: Color, cause: &str) -> Result<()> {
        if !self.game.moves().is_empty() {
            self.remark(&format!("The stones up to {cause} are taken as a set-up."));
        }
        let mut board = self.game.board().clone();
        for &(point, cell) in changes {
            board.set(point, cell);
        }
        // The stones keep their order, as far as they have one.
        let mut is_listed = [false; crate::rules::GRID];
        let points = self
            .game
            .stones()
            .iter()
            .copied()
            .chain(changes.iter().map(|change| change.0))
            .chain(board.size().points());
        let taken =
            points.filter(|&point| !board.is_empty(point) && !std::mem::replace(&mut is_listed[point.index()], true));
        self.game = Game::set_up(
            board.rule(),
            board.size(),
            taken.map(|point| (point, board.cell(point).color())),
            mover,
        )?;
        self.path = vec![id];
        Ok(())
    }
}
