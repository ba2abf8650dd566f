//! The six steps in which Yixin-Board plays the Soosyrv-8 opening.

use anyhow::{Result, ensure};

use crate::protocol::session::Session;
use crate::rules::{Act, Opening, OpeningRule};
use crate::{Game, Point};

/// What the engine is asked to do, in the order of the steps' numbers. The counts are of fifth moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Propose,
    FirstSwap,
    Fourth,
    SecondSwap(usize),
    Offer(usize),
    Keep,
}

impl Step {
    /// The opening up to this step, if that is what `moves` are.
    fn opening(self, game: Game, moves: &[Point]) -> Result<Opening> {
        let (stones, said): (_, &[_]) = match self {
            Self::Propose => (0, &[]),
            Self::FirstSwap | Self::Fourth => (3, &[]),
            Self::SecondSwap(count) => (4, &[Act::Declare(count)]),
            Self::Offer(count) => (4, &[Act::Declare(count), Act::Stay]),
            Self::Keep => (4, &[]),
        };
        let fits = if self == Self::Keep {
            moves.len() > stones
        } else {
            moves.len() == stones
        };
        ensure!(fits, "this step does not take {} stones", moves.len());
        let mut acts: Vec<_> = moves[..stones].iter().copied().map(Act::Point).collect();
        // The GUI has dealt with any swap after the third stone.
        if !matches!(self, Self::Propose | Self::FirstSwap) {
            acts.insert(3, Act::Stay);
        }
        let mut opening = Opening::new(OpeningRule::Soosyrv8, game);
        acts.iter().chain(said).try_for_each(|&act| opening.act(act))?;
        Ok(opening)
    }
}

pub fn answer(session: &mut Session, step: Step, moves: &[Point]) -> Result<String> {
    let mut opening = step.opening(Game::new(session.settings.rule, session.stones()?.size()), moves)?;
    let mut decide = |opening: &Opening, parts| {
        session.decide(&opening.game, parts, |engine, request| engine.open(opening, &request))
    };
    let swap = |acts: Vec<Act>| if acts == [Act::Swap] { "YES" } else { "NO" };
    let lines = match step {
        Step::Propose => (1..)
            .zip(decide(&opening, 1)?)
            .map(|(number, act)| format!("MOVE{number} {}", words(act)))
            .collect(),
        Step::FirstSwap => vec![format!("SWAP1 {}", swap(decide(&opening, 1)?))],
        Step::Fourth => {
            let fourth = decide(&opening, 2)?[0];
            opening.act(fourth)?;
            vec![format!("MOVE4 {} {}", words(fourth), decide(&opening, 2)?[0])]
        }
        Step::SecondSwap(_) => vec![format!("SWAP2 {}", swap(decide(&opening, 1)?))],
        Step::Offer(_) => {
            let offers = decide(&opening, 1)?.into_iter().map(words);
            ["REFRESH".into()]
                .into_iter()
                .chain(offers)
                .chain(["DONE".into()])
                .map(|word| format!("MOVE5 {word}"))
                .collect()
        }
        Step::Keep => {
            // The GUI lets a person offer twins, so the offers are not put to the opening.
            let kept = session.decide(&opening.game, 1, |engine, request| {
                engine.worst_of(&request, &moves[4..])
            })?;
            vec![format!("MOVE5C {}", words(Act::Point(kept)))]
        }
    };
    Ok(lines
        .iter()
        .map(|line| format!("MESSAGE SOOSORV {line}"))
        .collect::<Vec<_>>()
        .join("\n"))
}

fn words(act: Act) -> String {
    if let Act::Point(point) = act {
        format!("{} {}", point.x(), point.y())
    } else {
        act.to_string()
    }
}
