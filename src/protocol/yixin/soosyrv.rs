//! The six steps in which Yixin-Board plays the Soosyrv-8 opening.

use anyhow::{Result, ensure};

use crate::protocol::session::Session;
use crate::rules::{Act, Opening, OpeningRule};
use crate::{Game, Point};

/// `count` is the number of fifth moves, where the step has one.
pub fn answer(session: &mut Session, step: u8, count: usize, moves: &[Point]) -> Result<String> {
    let stones = [0, 3, 3, 4, 4, 4][usize::from(step - 1)];
    ensure!(
        if step == 6 { moves.len() > stones } else { moves.len() == stones },
        "step {step} does not take {} stones",
        moves.len()
    );
    let mut opening = Opening::new(OpeningRule::Soosyrv8, Game::new(session.settings.rule, session.stones()?.size()));
    let place = |index: usize| moves.get(index).map_or(Act::Stay, |&point| Act::Point(point));
    let history = [place(0), place(1), place(2), Act::Stay, place(3), Act::Declare(count), Act::Stay];
    history[..[0, 3, 4, 6, 7, 5][usize::from(step - 1)]].iter().try_for_each(|&act| opening.act(act))?;
    let words =
        |act: &Act| if let Act::Point(point) = act { format!("{} {}", point.x(), point.y()) } else { act.to_string() };
    let lines = if step == 6 {
        // The GUI lets a person offer twins.
        let kept = session.decide(&opening.game, 1, |engine, request| engine.worst_of(&request, &moves[stones..]))?;
        vec![format!("MOVE5C {}", words(&Act::Point(kept)))]
    } else {
        let parts = 1 + u32::from(step == 3);
        let acts = session.decide(&opening.game, parts, |engine, request| engine.open(&opening, &request))?;
        match step {
            1 => (1..).zip(&acts).map(|(number, act)| format!("MOVE{number} {}", words(act))).collect(),
            2 | 4 => vec![format!("SWAP{} {}", step / 2, if acts == [Act::Swap] { "YES" } else { "NO" })],
            3 => {
                opening.act(acts[0])?;
                let declared =
                    session.decide(&opening.game, parts, |engine, request| engine.open(&opening, &request))?;
                vec![format!("MOVE4 {} {}", words(&acts[0]), declared[0])]
            }
            _ => ["REFRESH".into()]
                .into_iter()
                .chain(acts.iter().map(words))
                .chain(["DONE".into()])
                .map(|word| format!("MOVE5 {word}"))
                .collect(),
        }
    };
    Ok(lines.iter().map(|line| format!("MESSAGE SOOSORV {line}")).collect::<Vec<_>>().join("\n"))
}
