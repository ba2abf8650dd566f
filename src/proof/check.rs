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
#[non_exhaustive]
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
    /// Checks it against every legal reply, and against a pass.
    ///
    /// # Errors
    /// The first flaw that it finds.
    pub fn verify(&self) -> Result<(), Flaw> {
        self.order()?;
        let mut checker = Checker {
            attacks: &self.attacks,
            trial: Trial::new(&self.game),
            checked: HashSet::new(),
            moves: 0,
        };
        checker.require(
            self.game.board().five().is_none(),
            "there is a five on the board already",
        )?;
        checker.attack(0)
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

struct Checker<'a> {
    attacks: &'a [Attack],
    trial: Trial,
    /// Each attack that holds, with the stones that had been added when it was checked.
    checked: HashSet<(usize, Vec<u16>)>,
    moves: u64,
}

impl Checker<'_> {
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

    fn after(&mut self, step: Option<Point>, check: impl FnOnce(&mut Self) -> Result<(), Flaw>) -> Result<(), Flaw> {
        self.moves += 1;
        if self.moves > MOST_MOVES || self.checked.len() > MOST_POSITIONS {
            return Err(Flaw::TooLarge);
        }
        self.trial.play(step);
        check(self)?;
        self.trial.undo();
        Ok(())
    }

    fn attack(&mut self, index: usize) -> Result<(), Flaw> {
        let attack = &self.attacks[index];
        self.require_legal(attack.point)?;
        let stones = self
            .trial
            .line
            .iter()
            .enumerate()
            .filter_map(|(ply, step)| Some((2 * (*step)?.index() + ply % 2) as u16));
        let mut stones: Vec<_> = stones.collect();
        stones.sort_unstable();
        if self.trial.board.wins(attack.point, self.trial.attacker) || !self.checked.insert((index, stones)) {
            return Ok(());
        }
        self.after(Some(attack.point), |checker| checker.replies(attack))
    }

    fn replies(&mut self, attack: &Attack) -> Result<(), Flaw> {
        let (trial, defender) = (&self.trial, !self.trial.attacker);
        self.require(!trial.has_five(defender), "the defender makes five")?;
        let replies: Vec<Reply> = if trial.has_five(trial.attacker) {
            trial.blocks().into_iter().map(Some).collect()
        } else {
            [None]
                .into_iter()
                .chain(trial.board.legal_points(defender).map(Some))
                .collect()
        };
        replies
            .into_iter()
            .try_for_each(|reply| match attack.replies.iter().find(|listed| listed.0 == reply) {
                Some(&(_, next)) => self.after(reply, |checker| checker.attack(next)),
                None => self.after(reply, |checker| checker.fours(&attack.otherwise)),
            })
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
        self.after(Some(four), |checker| {
            checker.require(checker.trial.has_five(attacker), "that is no four")?;
            checker.require(!checker.trial.has_five(!attacker), "the defender makes five")?;
            checker
                .trial
                .blocks()
                .into_iter()
                .try_for_each(|block| checker.after(Some(block), |checker| checker.fours(rest)))
        })
    }
}
