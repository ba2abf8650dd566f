//! Checking a proof. This knows the rules, and nothing of threats or searches.

use std::collections::HashSet;

use super::tree::{Attack, Proof, Reply};
use super::trial::Trial;
use crate::rules::Point;

/// The most positions that a proof may lead to, and the most moves that its check may try.
const MOST_POSITIONS: usize = 500_000;
const MOST_MOVES: u64 = 50_000_000;

/// Why a proof does not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// A line of play is not won.
    #[error("after {}: {complaint}", names(line))]
    Hole {
        /// The moves from the start; `None` is a pass.
        line: Vec<Option<Point>>,
        /// What is wrong there.
        complaint: String,
    },
    /// A node leads back to itself.
    #[error("it is circular: node {0} leads back to itself")]
    Circular(usize),
    /// A reply leads to a node that does not exist.
    #[error("there is no node {0}")]
    NoSuchNode(usize),
    /// It would take too long to check.
    #[error("it is too large: it leads to over {MOST_POSITIONS} positions, or {MOST_MOVES} moves to try")]
    TooLarge,
}

fn names(line: &[Option<Point>]) -> String {
    let names: Vec<_> = line
        .iter()
        .map(|step| step.map_or("pass".into(), |point| point.to_string()))
        .collect();
    if names.is_empty() {
        "no move".into()
    } else {
        names.join(" ")
    }
}

impl Proof {
    /// Checks it against every legal reply, and against a pass wherever it lists one.
    ///
    /// # Errors
    /// The first flaw that it finds.
    pub fn verify(&self) -> Result<(), Flaw> {
        let mut checker = Checker::new(self)?;
        while !checker.check_replies(u32::MAX)? {}
        Ok(())
    }

    /// The indices of the attacks that the first leads to, each after all that it leads to itself.
    pub(crate) fn order(&self) -> Result<Vec<usize>, Flaw> {
        let (mut order, mut is_finished) = (Vec::new(), vec![None; self.attacks.len()]);
        // Each node on the current path, and how many of its replies have been followed.
        let mut path = vec![(0, 0)];
        while let Some((index, followed)) = path.pop() {
            let attack = self.attacks.get(index).ok_or(Flaw::NoSuchNode(index))?;
            match (followed, is_finished[index]) {
                (0, Some(true)) => continue,
                (0, Some(false)) => return Err(Flaw::Circular(index)),
                _ => is_finished[index] = Some(followed == attack.replies.len()),
            }
            match attack.replies.get(followed) {
                Some(&(_, next)) => path.extend([(index, followed + 1), (next, 0)]),
                None => order.push(index),
            }
        }
        Ok(order)
    }
}

/// A check in progress, which walks the proof depth first.
pub(crate) struct Checker<'a> {
    attacks: &'a [Attack],
    trial: Trial,
    /// Each attack on the current line, and its replies that are still to be tried.
    path: Vec<(&'a Attack, std::vec::IntoIter<Reply>)>,
    /// Each attack that holds, with the stones that had been added when it was checked.
    checked: HashSet<(usize, Vec<u16>)>,
    moves: u64,
}

impl<'a> Checker<'a> {
    pub fn new(proof: &'a Proof) -> Result<Self, Flaw> {
        proof.order()?;
        let mut checker = Self {
            attacks: &proof.attacks,
            trial: Trial::new(&proof.game),
            path: Vec::new(),
            checked: HashSet::new(),
            moves: 0,
        };
        checker.require(
            proof.game.board().five().is_none(),
            "there is a five on the board already",
        )?;
        checker.enter(0)?;
        Ok(checker)
    }

    /// Checks up to `count` more replies, and returns whether the whole proof has held.
    pub fn check_replies(&mut self, count: u32) -> Result<bool, Flaw> {
        for _ in 0..count {
            let Some((attack, replies)) = self.path.last_mut() else {
                break;
            };
            let attack = *attack;
            if let Some(reply) = replies.next() {
                self.answer(attack, reply)?;
            } else {
                // Takes back the attack, and any reply that led to it.
                self.path.pop();
                self.trial.undo();
                if !self.path.is_empty() {
                    self.trial.undo();
                }
            }
        }
        Ok(self.path.is_empty())
    }

    fn require(&self, condition: bool, complaint: &str) -> Result<(), Flaw> {
        if condition {
            Ok(())
        } else {
            Err(Flaw::Hole {
                line: self.trial.line.clone(),
                complaint: complaint.into(),
            })
        }
    }

    fn require_legal(&self, point: Point) -> Result<(), Flaw> {
        if self.trial.board.is_legal(point, self.trial.attacker) {
            Ok(())
        } else {
            self.require(false, &format!("{point} is not legal"))
        }
    }

    fn play(&mut self, step: Option<Point>) -> Result<(), Flaw> {
        self.moves += 1;
        if self.moves > MOST_MOVES || self.checked.len() > MOST_POSITIONS {
            return Err(Flaw::TooLarge);
        }
        self.trial.play(step);
        Ok(())
    }

    /// Plays an attack and adds it to the path, unless it makes five or has been checked here
    /// before. Returns whether it did.
    fn enter(&mut self, index: usize) -> Result<bool, Flaw> {
        let attack = &self.attacks[index];
        let attacker = self.trial.attacker;
        let defender = !self.trial.attacker;
        self.require_legal(attack.point)?;
        if self.trial.board.wins(attack.point, attacker) || !self.checked.insert((index, self.trial.added_stones())) {
            return Ok(false);
        }
        self.play(Some(attack.point))?;
        self.require(!self.trial.has_five(defender), "the defender makes five")?;
        self.require(self.trial.board.empty_points().next().is_some(), "the board is full")?;
        let mut replies = Vec::new();
        if !self.trial.has_five(attacker) && attack.replies.iter().any(|listed| listed.0.is_none()) {
            replies.push(None);
        }
        replies.extend(self.trial.defences().into_iter().map(Some));
        self.path.push((attack, replies.into_iter()));
        Ok(true)
    }

    /// Plays a reply to `attack`, and takes it back unless its answer joins the path.
    fn answer(&mut self, attack: &Attack, reply: Reply) -> Result<(), Flaw> {
        self.play(reply)?;
        match attack.replies.iter().find(|listed| listed.0 == reply) {
            Some(&(_, next)) if self.enter(next)? => return Ok(()),
            Some(_) => {}
            None => self.fours(&attack.otherwise)?,
        }
        self.trial.undo();
        Ok(())
    }

    fn fours(&mut self, series: &[Point]) -> Result<(), Flaw> {
        let attacker = self.trial.attacker;
        if self.trial.has_five(attacker) {
            return Ok(());
        }
        let Some((&four, rest)) = series.split_first() else {
            return self.require(false, "the proof has no way on");
        };
        self.require_legal(four)?;
        self.play(Some(four))?;
        self.require(self.trial.has_five(attacker), "that is no four")?;
        self.require(!self.trial.has_five(!attacker), "the defender makes five")?;
        for block in self.trial.blocks() {
            self.play(Some(block))?;
            self.fours(rest)?;
            self.trial.undo();
        }
        self.trial.undo();
        Ok(())
    }
}
