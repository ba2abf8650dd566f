//! From what a record says to a legal game.

use super::error::{ErrorKind, RecordError, Result};
use super::node::{Node, Step};
use super::tree::{GameTree, NodeId, Origin};
use super::warning::{SetUpCause, Warning, tell};
use crate::rules::{Cell, Color, Error, GRID, Game, Outcome, Point, Rule};

/// The most moves and changes of set-up on one line. Without a limit, a line could go on for ever.
const MOST_STEPS: usize = 10_000;

/// The game that one line of a tree leads to.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(crate) game: Game,
    pub(crate) path: Vec<NodeId>,
    warnings: Vec<Warning>,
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
    ///
    /// The stones up to a pass or a change of the board become the game's set-up. Closing passes are
    /// left out, and so is a last move that lost by being forbidden. The warnings tell of each.
    ///
    /// # Errors
    /// If a move on the way is not legal, or the tree does not contain the node.
    pub fn replay_to(&self, end: NodeId) -> Result<Replay> {
        if !self.contains(end) {
            return Err(ErrorKind::NoSuchNode.into());
        }
        let mut line: Vec<_> = self.ancestry(end).take(MOST_STEPS + 1).collect();
        if line.len() > MOST_STEPS {
            return Err(ErrorKind::TooLong(MOST_STEPS).into());
        }
        line.reverse();
        let mut replay = match self.rule {
            Some(rule) => self.replay_under(&line, rule, AfterFive::Refuse),
            None => self.replay_under_any_rule(&line),
        }?;
        replay.warnings.extend_from_slice(&self.warnings);
        Ok(replay)
    }

    /// [Plays](Self::replay_to) the main line to its end.
    ///
    /// # Errors
    /// If a move on the way is not legal.
    pub fn replay_main_line(&self) -> Result<Replay> {
        self.replay_to(self.main_line().last().unwrap_or(Self::ROOT))
    }

    /// [Plays](Self::replay_to) only the first `moves` of the main line.
    ///
    /// # Errors
    /// If one of them is not legal, or the line has fewer.
    #[doc(hidden)]
    pub fn replay_moves(&self, moves: usize) -> Result<Replay> {
        let is_a_move = |id: &NodeId| self.node(*id).step().point().is_some();
        let start = self.main_line().take_while(|id| !is_a_move(id)).last();
        let ends: Vec<_> = start.into_iter().chain(self.main_line().filter(is_a_move)).collect();
        let end = *ends.get(moves).ok_or(ErrorKind::NoSuchMove(ends.len() - 1))?;
        // The later moves may tell the rule, so the whole game is the better guide.
        let Some(mut replay) = self.replay_main_line().ok().filter(|whole| whole.path.contains(&end)) else {
            return self.replay_to(end);
        };
        while replay.path.pop_if(|last| *last != end).is_some() {
            replay.game.undo();
        }
        Ok(replay)
    }

    /// The game of [`Self::replay_to`], without its warnings, so a forbidden last move is left out in silence.
    /// A pass at the `end` gives the move away.
    ///
    /// # Errors
    /// If any other move on the way is not legal.
    pub fn position_at(&self, end: NodeId) -> Result<Game> {
        let mut replay = self.replay_to(end)?;
        if let Step::Pass(color) = self.node(end).step() {
            replay.restart(end, &[], !color, SetUpCause::Pass)?;
        }
        Ok(replay.game)
    }

    /// The rule that the main line is played under, whether or not the tree states it.
    #[must_use]
    #[doc(hidden)]
    pub fn played_rule(&self) -> Rule {
        let legal = || Some(self.replay_main_line().ok()?.game.rule());
        self.rule.or_else(legal).or(self.likely_rule).unwrap_or_default()
    }

    /// The rule that the record states, or that its format or its league implies. This is the one
    /// that gets written.
    #[must_use]
    #[doc(hidden)]
    pub fn known_rule(&self) -> Option<Rule> {
        if self.rule.is_some() || self.likely_rule.is_none() {
            return self.rule;
        }
        // A continuous game is legal under no rule that can be named.
        let continuous = Warning::TakenAsSetUp(SetUpCause::Five);
        match self.replay_main_line() {
            Ok(replay) if replay.warnings.contains(&continuous) => None,
            Ok(replay) => Some(replay.game.rule()),
            Err(_) => self.likely_rule,
        }
    }

    fn replay_under_any_rule(&self, line: &[NodeId]) -> Result<Replay> {
        let likely = self.likely_rule.unwrap_or_default();
        let mut others = Rule::ALL.map(|rule| (rule, AfterFive::Refuse)).to_vec();
        if self.origin == Origin::Tournament {
            others.push((likely, AfterFive::Continue));
        }
        let attempt = |&(rule, after_five)| self.replay_under(line, rule, after_five).ok();
        let mut replay = self
            .replay_under(line, likely, AfterFive::Refuse)
            .or_else(|error| others.iter().find_map(attempt).ok_or(error))?;
        replay.warnings.push(Warning::RuleAssumed(replay.game.rule()));
        Ok(replay)
    }

    fn replay_under(&self, line: &[NodeId], rule: Rule, after_five: AfterFive) -> Result<Replay> {
        let mut replay = Replay {
            game: Game::new(rule, self.size),
            path: vec![Self::ROOT],
            warnings: Vec::new(),
        };
        let last_move = line.iter().rposition(|&id| self.node(id).step().point().is_some());
        let mut number = 0;
        let mut areas = 0;
        for (index, &id) in line.iter().enumerate() {
            let node = self.node(id);
            let file_line = if self.origin == Origin::Question { 0 } else { node.line };
            let placed = |error: RecordError| error.at_line(file_line);
            match node.step() {
                Step::None => {}
                Step::Pass(_) if Some(index) > last_move => tell(&mut replay.warnings, Warning::ClosingPasses),
                Step::Pass(color) => replay.restart(id, &[], !color, SetUpCause::Pass)?,
                Step::Move(color, point) => {
                    number += 1;
                    let before = line[index.saturating_sub(1)];
                    replay.give_move_to(color, before, after_five).map_err(placed)?;
                    replay.game.disregard_set_up_five();
                    match replay.game.play(point) {
                        Ok(()) => replay.path.push(id),
                        Err(error) if Some(index) == last_move && self.may_lose_by(&error) => {
                            replay.warnings.push(Warning::IllegalLastMove(error));
                        }
                        Err(error) => return Err(placed(error.into()).at_move(number)),
                    }
                }
            }
            areas += node.notes.iter().filter(|note| note.changes_stones()).count();
            if areas > MOST_STEPS {
                return Err(ErrorKind::TooLong(MOST_STEPS).into());
            }
            let set_up = replay.set_up(id, node);
            set_up.map_err(|error| placed(error.in_set_up()))?;
        }
        Ok(replay)
    }

    /// Whether a game of this origin can have ended with such a move.
    fn may_lose_by(&self, error: &Error) -> bool {
        match error {
            Error::Forbidden(_) => self.origin != Origin::Question,
            Error::Occupied(_) | Error::OffBoard(_) => self.origin == Origin::Tournament,
            _ => false,
        }
    }
}

impl Replay {
    /// The game at the end of the line.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game at the end of the line, to keep.
    #[must_use]
    pub fn into_game(self) -> Game {
        self.game
    }

    /// The node of the position that the game starts from, and then that of each of its moves.
    #[must_use]
    pub fn path(&self) -> &[NodeId] {
        &self.path
    }

    /// What had to be assumed or left out, here and by the tree's reader.
    #[must_use]
    #[doc(hidden)]
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The result that the board shows, or that a foul has brought.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        let is_a_foul = |warning| matches!(warning, &Warning::IllegalLastMove(_) | &Warning::LastMoveOffBoard(_));
        let by_foul = self.warnings.iter().any(is_a_foul);
        self.game
            .outcome()
            .or(by_foul.then_some(Outcome::Win(!self.game.mover())))
    }

    /// Gets the game ready for a move of `color`, after the node `before`.
    fn give_move_to(&mut self, color: Color, before: NodeId, after_five: AfterFive) -> Result<()> {
        if after_five == AfterFive::Continue
            && !self.game.moves().is_empty()
            && let Some(row) = self.game.winning_row()
        {
            let dead: Vec<_> = row.into_iter().map(|point| (point, Cell::Wall)).collect();
            self.restart(before, &dead, color, SetUpCause::Five)
        } else if color == self.game.mover() {
            Ok(())
        } else if self.game.moves().is_empty() {
            self.restart(before, &[], color, SetUpCause::Change)
        } else {
            Err(ErrorKind::OutOfTurn(color).into())
        }
    }

    fn set_up(&mut self, id: NodeId, node: &Node) -> Result<()> {
        let as_cell = |(point, color): (Point, Option<Color>)| (point, color.map_or(Cell::Empty, Cell::from));
        let changes: Vec<_> = node.set_up_points().map(as_cell).collect();
        let mover = node.stated_mover().unwrap_or(self.game.mover());
        if !changes.is_empty() || mover != self.game.mover() {
            self.check_changes(&changes)?;
            self.restart(id, &changes, mover, SetUpCause::Change)?;
        }
        Ok(())
    }

    /// Refuses a point that is off the board, or that one node gives to both colours.
    fn check_changes(&self, changes: &[(Point, Cell)]) -> Result<()> {
        let mut cells = [Cell::Empty; GRID];
        for &(point, cell) in changes {
            if !self.game.size().contains(point) {
                return Err(Error::OffBoard(point).into());
            }
            let earlier = std::mem::replace(&mut cells[point.index()], cell);
            if earlier != cell && earlier != Cell::Empty && cell != Cell::Empty {
                return Err(Error::Occupied(point).into());
            }
        }
        Ok(())
    }

    /// Makes the position so far, with some `changes`, the set-up that the game starts from.
    fn restart(&mut self, id: NodeId, changes: &[(Point, Cell)], mover: Color, cause: SetUpCause) -> Result<()> {
        if !self.game.moves().is_empty() {
            tell(&mut self.warnings, Warning::TakenAsSetUp(cause));
        }
        let mut board = self.game.board().clone();
        // The stones keep their order, as far as they have one.
        let mut points = self.game.stones().to_vec();
        for &(point, cell) in changes {
            board.set(point, cell);
            points.push(point);
        }
        points.extend(board.size().points());
        let mut is_listed = [false; GRID];
        let mut stones = Vec::new();
        for point in points {
            if !board.is_empty(point) && !is_listed[point.index()] {
                is_listed[point.index()] = true;
                stones.push((point, board.cell(point).color()));
            }
        }
        self.game = Game::set_up(board.rule(), board.size(), stones, mover)?;
        self.path = vec![id];
        Ok(())
    }
}
