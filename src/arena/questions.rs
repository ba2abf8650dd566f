//! The decisions of an opening rule, as commands of Gomocup's protocol or of Yixin-Board's dialect.

use super::error::{Error, MissingQuestion};
use super::fault::Fault;
use super::player::{self, Coordinates, OBJECTIONS, Player, wire};
use crate::rules::opening::{Action, Opening, OpeningRule, Phase, Zone};
use crate::{Color, Point};

/// What an engine does in answer to one question, and the milliseconds that it took. The last action
/// may be the first move after the opening.
type Answer = Result<(Vec<Action>, u64), Fault>;

/// The commands that an opening rule is asked about with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialogue {
    /// `SWAP2BOARD`.
    Swap2,
    /// `yxsoosorvstep1` to `6`.
    Soosyrv,
    /// `yxblock`.
    Pro,
}

impl Dialogue {
    pub fn of(rule: OpeningRule) -> Result<Self, Error> {
        let missing = match rule {
            OpeningRule::Swap2 | OpeningRule::Swap3 => return Ok(Self::Swap2),
            OpeningRule::Soosyrv8 | OpeningRule::Rif => return Ok(Self::Soosyrv),
            OpeningRule::Pro | OpeningRule::LongPro => return Ok(Self::Pro),
            OpeningRule::Swap | OpeningRule::Taraguchi10 => MissingQuestion::SwapAfterOneStone,
            OpeningRule::Yamaguchi => MissingQuestion::EarlyDeclaration,
        };
        Err(Error::CannotAsk(rule, missing))
    }

    /// Asks `player`, who has `color` now, to do what `phase` wants.
    pub fn ask(self, player: &mut Player, opening: &Opening, color: Color, phase: Phase) -> Answer {
        match (self, phase) {
            (Self::Swap2, _) => swap2(player, opening, color, phase),
            (Self::Soosyrv, _) => soosyrv(player, opening, phase),
            (Self::Pro, Phase::Place(Zone::Within(0))) => Ok((vec![opening.game().size().centre().into()], 0)),
            (Self::Pro, Phase::Place(Zone::Anywhere)) => free_move(player, opening),
            (Self::Pro, _) => restricted_move(player, opening),
        }
    }
}

fn swap2(player: &mut Player, opening: &Opening, color: Color, phase: Phase) -> Answer {
    let request = block("SWAP2BOARD", opening.game().moves(), "DONE");
    let (stones, ms) = player.question(&request, &["UNKNOWN"], |_, line| {
        if line.eq_ignore_ascii_case("swap") {
            return Some(Vec::new());
        }
        line.split_whitespace().map(player::coordinates).collect()
    })?;
    let take = |wanted: Color| if wanted == color { Action::Stay } else { Action::Swap };
    let choice = match (phase, stones.len()) {
        (Phase::Place(_), 3) => None,
        (Phase::Choose(_), 0) => Some(take(Color::Black)),
        (Phase::Choose(_), 1) => Some(take(Color::White)),
        (Phase::Choose(Some(Action::AddTwo)), 2) => Some(Action::AddTwo),
        // An engine cannot be told that swap-3 has no third way. Taking it shows that it prefers
        // neither colour, so it keeps the one it has.
        (Phase::Choose(_), 2) if opening.rule() == OpeningRule::Swap3 => return Ok((vec![Action::Stay], ms)),
        (_, count) => return Err(Fault::foul(format!("it placed {count} stones in {}", opening.rule()))),
    };
    let mut actions = Vec::from_iter(choice);
    actions.extend(placing(&stones)?);
    Ok((actions, ms))
}

fn free_move(player: &mut Player, opening: &Opening) -> Answer {
    let (point, report) = player.choose_move(opening.game())?;
    Ok((vec![point.into()], report.ms))
}

fn restricted_move(player: &mut Player, opening: &Opening) -> Answer {
    let game = opening.game();
    let is_barred = |&point: &Point| game.is_vacant(point) && !opening.allows(point);
    let barred: Vec<_> = game.size().points().filter(is_barred).collect();
    let mut request = block("yxblock", &barred, "done");
    request.extend(player::board(game));
    let (stone, ms) = player.question(&request, OBJECTIONS, player::read_move)?;
    player.send_with_next_request("yxblockreset");
    Ok((placing(&[stone])?, ms))
}

/// RIF's rule is Soosyrv's without the declaration and the second swap.
fn soosyrv(player: &mut Player, opening: &Opening, phase: Phase) -> Answer {
    let moves = opening.game().moves();
    let declared = opening.declared().unwrap_or_default();
    let step = |step: &str| block(&format!("yxsoosorvstep{step}"), moves, "done");
    match (phase, moves.len()) {
        (Phase::Place(_), 0) => first_three(player),
        (Phase::Choose(_), 3) => swap_or_stay(player, &step("2"), "SWAP1"),
        (Phase::Place(_), _) if opening.rule() == OpeningRule::Rif => free_move(player, opening),
        // The declaration comes with the fourth stone.
        (Phase::Place(_) | Phase::Declare(_), _) => fourth(player, &step("3")),
        (Phase::Choose(_), _) => swap_or_stay(player, &step(&format!("4 {declared}")), "SWAP2"),
        (Phase::Offer, _) => offers(player, &step(&format!("5 {declared}")), declared),
        (Phase::Keep, _) => keep(
            player,
            &block("yxsoosorvstep6", &[moves, opening.offers()].concat(), "done"),
        ),
    }
}

fn first_three(player: &mut Player) -> Answer {
    let mut stones = Vec::new();
    let ((), ms) = soosyrv_step(player, &["yxsoosorvstep1".into()], |words| {
        if let [name, x, y] = words
            && *name == format!("MOVE{}", stones.len() + 1)
        {
            stones.push(pair(x, y)?);
        }
        (stones.len() == 3).then_some(())
    })?;
    Ok((placing(&stones)?, ms))
}

fn swap_or_stay(player: &mut Player, request: &[String], name: &str) -> Answer {
    soosyrv_step(player, request, |words| match *words {
        [said, "YES"] if said == name => Some(vec![Action::Swap]),
        [said, "NO"] if said == name => Some(vec![Action::Stay]),
        _ => None,
    })
}

fn fourth(player: &mut Player, request: &[String]) -> Answer {
    let ((stone, count), ms) = soosyrv_step(player, request, |words| match words {
        ["MOVE4", x, y, count] => Some((pair(x, y)?, count.parse().ok()?)),
        _ => None,
    })?;
    Ok((vec![player::point(stone)?.into(), Action::Declare(count)], ms))
}

fn offers(player: &mut Player, request: &[String], declared: usize) -> Answer {
    let mut stones = Vec::new();
    let ((), ms) = soosyrv_step(player, request, |words| {
        match words {
            ["MOVE5", "REFRESH"] => stones.clear(),
            ["MOVE5", x, y] => stones.push(pair(x, y)?),
            _ => {}
        }
        (words == ["MOVE5", "DONE"]).then_some(())
    })?;
    if stones.len() != declared {
        return Err(Fault::foul(format!(
            "it offered {} of {declared} fifth moves",
            stones.len()
        )));
    }
    Ok((placing(&stones)?, ms))
}

fn keep(player: &mut Player, request: &[String]) -> Answer {
    let (stone, ms) = soosyrv_step(player, request, |words| match words {
        ["MOVE5C", x, y] => pair(x, y),
        _ => None,
    })?;
    Ok((placing(&[stone])?, ms))
}

/// `read` gets the words that follow each `MESSAGE SOOSORV`, in capitals.
fn soosyrv_step<T>(
    player: &mut Player,
    request: &[String],
    mut read: impl FnMut(&[&str]) -> Option<T>,
) -> Result<(T, u64), Fault> {
    player.question(request, OBJECTIONS, |_, line| {
        let line = line.to_ascii_uppercase();
        let words: Vec<_> = line.split_whitespace().collect();
        read(words.strip_prefix(&["MESSAGE", "SOOSORV"])?)
    })
}

fn block(command: &str, points: &[Point], end: &str) -> Vec<String> {
    let mut lines = vec![command.to_owned()];
    lines.extend(points.iter().copied().map(wire));
    lines.push(end.to_owned());
    lines
}

fn pair(x: &str, y: &str) -> Option<Coordinates> {
    Some([x.parse().ok()?, y.parse().ok()?])
}

fn placing(stones: &[Coordinates]) -> Result<Vec<Action>, Fault> {
    stones
        .iter()
        .map(|&stone| player::point(stone).map(Action::Point))
        .collect()
}
