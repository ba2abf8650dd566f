//! An opening in progress.

use std::fmt;
use std::str::FromStr;

use super::rule::{ADDING_TWO, OFFERING, Turn};
use super::{Action, OpeningError, OpeningRule, Phase};
use crate::rules::symmetry::are_symmetric;
use crate::rules::{Color, Game, Point};
use crate::support::text::excerpt;

/// An opening in progress. A swap exchanges the players' colours, never the stones.
///
/// It prints as what is to be done next, such as `White to say swap or stay`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening {
    rule: OpeningRule,
    game: Game,
    turns_left: Vec<Turn>,
    declared: Option<usize>,
    offers: Vec<Point>,
    actions: Vec<Action>,
}

impl Opening {
    /// The opening of a `game` that has not begun.
    ///
    /// # Errors
    /// If the game has begun, or the rule does not fit its size.
    pub fn start(rule: OpeningRule, game: Game) -> Result<Self, OpeningError> {
        rule.check(game.size())?;
        if game != Game::new(game.rule(), game.size()) {
            return Err(OpeningError::NotEmpty);
        }
        Ok(Self::at_start(rule, game))
    }

    /// This opening before its first action.
    pub(crate) fn restarted(&self) -> Self {
        Self::at_start(self.rule, Game::new(self.game.rule(), self.game.size()))
    }

    fn at_start(rule: OpeningRule, game: Game) -> Self {
        Self {
            rule,
            game,
            turns_left: rule.turns(),
            declared: (rule == OpeningRule::Rif).then_some(2),
            offers: Vec::new(),
            actions: Vec::new(),
        }
    }

    /// The opening rule in force.
    #[must_use]
    pub fn rule(&self) -> OpeningRule {
        self.rule
    }

    /// The stones so far, without the offers.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who is to act, by the colour that they have now, and how. `None` once normal play has begun.
    #[must_use]
    pub fn turn(&self) -> Option<(Color, Phase)> {
        self.turns_left.first().copied()
    }

    /// The present turn and those that follow, if nobody takes a third way.
    pub(crate) fn turns_left(&self) -> &[(Color, Phase)] {
        &self.turns_left
    }

    /// How many fifth moves are to be offered, once that is settled.
    #[must_use]
    #[doc(hidden)]
    pub fn declared(&self) -> Option<usize> {
        self.declared
    }

    /// The fifth moves on offer, until one is kept.
    #[must_use]
    pub fn offers(&self) -> &[Point] {
        &self.offers
    }

    /// Everything that has been done, oldest first.
    pub(crate) fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// The colour that the player who placed the first stone has now.
    #[must_use]
    pub fn opener(&self) -> Color {
        let swaps = self.actions.iter().filter(|&&action| action == Action::Swap).count();
        Color::BOTH[swaps % 2]
    }

    /// Whether `point` may be placed, offered or kept now.
    #[must_use]
    pub fn allows(&self, point: Point) -> bool {
        self.check(Action::Point(point)).is_ok()
    }

    /// Everything that [`Opening::apply`] accepts now.
    #[must_use]
    pub fn legal_actions(&self) -> Vec<Action> {
        match self.turn() {
            None => Vec::new(),
            Some((_, Phase::Choose(None))) => vec![Action::Swap, Action::Stay],
            Some((_, Phase::Choose(Some(third)))) => vec![Action::Swap, Action::Stay, third],
            Some((_, Phase::Declare(most))) => (1..=most).map(Action::Declare).collect(),
            Some((_, Phase::Place(_) | Phase::Offer | Phase::Keep)) => {
                let points = self.game.size().points();
                points.filter(|&point| self.allows(point)).map(Action::Point).collect()
            }
        }
    }

    /// Does `action` for the player whose turn it is.
    ///
    /// # Errors
    /// If it is not allowed now. The opening is then unchanged.
    pub fn apply(&mut self, action: Action) -> Result<(), OpeningError> {
        let phase = self.check(action)?;
        match action {
            Action::Point(point) if phase == Phase::Offer => {
                self.offers.push(point);
                if Some(self.offers.len()) == self.declared {
                    self.turns_left.remove(0);
                }
            }
            Action::Point(point) => {
                self.game.play(point)?;
                self.offers.clear();
                self.turns_left.remove(0);
            }
            Action::Swap | Action::Stay => {
                self.turns_left.remove(0);
            }
            Action::AddTwo => self.turns_left = ADDING_TWO.into(),
            Action::Declare(count) => {
                self.declared = Some(count);
                if matches!(phase, Phase::Choose(_)) {
                    self.turns_left = OFFERING.into();
                } else {
                    self.turns_left.remove(0);
                }
            }
        }
        self.actions.push(action);
        Ok(())
    }

    /// The present phase, if it allows `action`.
    fn check(&self, action: Action) -> Result<Phase, OpeningError> {
        let (color, phase) = self.turn().ok_or(OpeningError::Over)?;
        match (phase, action) {
            (Phase::Place(zone), Action::Point(point)) => {
                if !zone.contains(self.game.size(), point) {
                    return Err(OpeningError::OutsideZone(point, zone));
                }
                self.game.check(point)?;
            }
            (Phase::Offer, Action::Point(point)) => {
                self.game.check(point)?;
                if let Some(&offer) = self
                    .offers
                    .iter()
                    .find(|&&offer| are_symmetric(&self.game, offer, point))
                {
                    return Err(OpeningError::SymmetricOffer(point, offer));
                }
            }
            (Phase::Keep, Action::Point(point)) => {
                if !self.offers.contains(&point) {
                    return Err(OpeningError::NotOffered(point));
                }
            }
            (Phase::Choose(_), Action::Swap | Action::Stay) => {}
            (Phase::Choose(Some(third)), _) if third == action => {}
            (Phase::Declare(most), Action::Declare(count)) if (1..=most).contains(&count) => {}
            _ => return Err(OpeningError::WrongPhase(color, phase)),
        }
        Ok(phase)
    }
}

impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((color, phase)) = self.turn() else {
            return Ok(());
        };
        match phase {
            Phase::Place(zone) => write!(f, "{color} to place stone {} {zone}", self.game.moves().len() + 1),
            Phase::Offer => {
                let declared = self.declared.unwrap_or(0);
                write!(f, "{color} to offer fifth move {} of {declared}", self.offers.len() + 1)
            }
            Phase::Keep => {
                let offers: Vec<_> = self.offers.iter().map(Point::to_string).collect();
                write!(f, "{color} to keep one of {}", offers.join(" "))
            }
            Phase::Choose(_) | Phase::Declare(_) => write!(f, "{color} to {phase}"),
        }
    }
}

impl FromStr for Action {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Self, OpeningError> {
        let word = text.trim().to_ascii_lowercase();
        if let Ok(count) = word.parse() {
            return Ok(Self::Declare(count));
        }
        match word.as_str() {
            "swap" => Ok(Self::Swap),
            "stay" => Ok(Self::Stay),
            "add" => Ok(Self::AddTwo),
            point => point
                .parse()
                .map(Self::Point)
                .map_err(|_| OpeningError::BadAction(excerpt(text))),
        }
    }
}
