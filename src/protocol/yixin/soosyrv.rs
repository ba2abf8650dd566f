//! The six steps in which Yixin-Board plays the Soosyrv-8 opening.

use anyhow::{Result, ensure};

use crate::protocol::session::Session;
use crate::rules::opening::{Action, Opening, OpeningRule};
use crate::{Game, Point};

/// What the engine is asked to do, in the order of the steps' numbers. The counts are of fifth moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoosyrvStep {
    Propose,
    FirstSwap,
    Fourth,
    SecondSwap(usize),
    Offer(usize),
    Keep,
}

impl SoosyrvStep {
    /// The opening up to this step, if that is what `moves` are.
    fn opening(self, game: Game, moves: &[Point]) -> Result<Opening> {
        let (stones, said): (_, &[_]) = match self {
            Self::Propose => (0, &[]),
            Self::FirstSwap | Self::Fourth => (3, &[]),
            Self::SecondSwap(count) => (4, &[Action::Declare(count)]),
            Self::Offer(count) => (4, &[Action::Declare(count), Action::Stay]),
            Self::Keep => (4, &[]),
        };
        let fits = if self == Self::Keep {
            moves.len() > stones
        } else {
            moves.len() == stones
        };
        ensure!(fits, "this step does not take {} stones", moves.len());
        let mut actions: Vec<_> = moves[..stones].iter().copied().map(Action::Point).collect();
        // The GUI has dealt with any swap after the third stone.
        if !matches!(self, Self::Propose | Self::FirstSwap) {
            actions.insert(3, Action::Stay);
        }
        actions.extend(said);
        let mut opening = Opening::start(OpeningRule::Soosyrv8, game)?;
        for action in actions {
            opening.apply(action)?;
        }
        Ok(opening)
    }
}

pub fn answer(session: &mut Session, step: SoosyrvStep, moves: &[Point]) -> Result<String> {
    let mut opening = step.opening(Game::new(session.settings.rule, session.stones()?.size()), moves)?;
    let mut decide = |opening: &Opening, parts| {
        session.decide(opening.game(), parts, |engine, request| engine.open(opening, &request))
    };
    let swap = |actions: Vec<Action>| if actions == [Action::Swap] { "YES" } else { "NO" };
    let mut lines = Vec::new();
    match step {
        SoosyrvStep::Propose => {
            for (number, action) in (1..).zip(decide(&opening, 1)?) {
                lines.push(format!("MOVE{number} {}", words(action)));
            }
        }
        SoosyrvStep::FirstSwap => lines.push(format!("SWAP1 {}", swap(decide(&opening, 1)?))),
        SoosyrvStep::Fourth => {
            let fourth = decide(&opening, 2)?[0];
            opening.apply(fourth)?;
            lines.push(format!("MOVE4 {} {}", words(fourth), decide(&opening, 2)?[0]));
        }
        SoosyrvStep::SecondSwap(_) => lines.push(format!("SWAP2 {}", swap(decide(&opening, 1)?))),
        SoosyrvStep::Offer(_) => {
            lines.push("MOVE5 REFRESH".into());
            for offer in decide(&opening, 1)? {
                lines.push(format!("MOVE5 {}", words(offer)));
            }
            lines.push("MOVE5 DONE".into());
        }
        SoosyrvStep::Keep => {
            // The GUI lets a person offer symmetric moves, so the offers are not put to the opening.
            let kept = session.decide(opening.game(), 1, |engine, request| {
                engine.worst_of(&request, &moves[4..])
            })?;
            lines.push(format!("MOVE5C {}", words(Action::Point(kept))));
        }
    }
    let lines: Vec<_> = lines.iter().map(|line| format!("MESSAGE SOOSORV {line}")).collect();
    Ok(lines.join("\n"))
}

fn words(action: Action) -> String {
    match action {
        Action::Point(point) => format!("{} {}", point.x(), point.y()),
        _ => action.to_string(),
    }
}
