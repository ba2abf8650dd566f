//! One game between two engines.

use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};

use super::entrant::Entrant;
use super::fault::{Fault, FaultKind};
use super::log::Log;
use super::played::{Move, Played};
use super::player::{Coordinates, Enforcement, Player};
use super::process::Process;
use crate::{Color, Game, Outcome, Point};

pub struct Referee<'a> {
    pub entrants: &'a [Entrant],
    pub enforcement: Enforcement<'a>,
    pub draw_after: Option<usize>,
    pub swap2: bool,
    pub log: Log,
}

/// A game in progress.
struct Table<'a> {
    /// Black and White, with their indices among the entrants.
    players: [(usize, Player<'a>); 2],
    game: Game,
    moves: Vec<Move>,
}

/// A fault, and the colour that made it.
type Forfeit = (Color, Fault);

impl Referee<'_> {
    /// Plays a game in new processes. In swap2, the first engine proposes. `None` if halted.
    ///
    /// It is an error if an engine that has never moved will not play at all.
    pub fn play(&self, number: u64, engines: [usize; 2], opening: &Game) -> Result<Option<Played>> {
        let seat = |engine: usize| {
            let entrant = &self.entrants[engine];
            let process = Process::start(
                &entrant.program,
                self.log.about(format!("game {} {}", number + 1, entrant.name)),
            )?;
            anyhow::Ok((engine, Player::new(entrant, process, self.enforcement)))
        };
        let moves: Vec<_> = opening
            .moves()
            .iter()
            .map(|point| Move {
                point: point.to_string(),
                ..Move::default()
            })
            .collect();
        let mut table = Table {
            players: [seat(engines[0])?, seat(engines[1])?],
            game: opening.clone(),
            moves,
        };
        let result = self.conduct(&mut table);
        let Table { mut players, moves, .. } = table;
        for (_, player) in &mut players {
            player.process.dismiss();
        }
        let (winner, forfeit) = match result {
            Ok(winner) => (winner, None),
            Err(_) if self.enforcement.halt.load(Relaxed) => return Ok(None),
            Err((loser, fault)) => {
                let Player {
                    entrant, is_willing, ..
                } = &players[loser].1;
                ensure!(
                    *is_willing || entrant.has_moved.load(Relaxed),
                    "{} does not play: it {}",
                    entrant.name,
                    fault.reason
                );
                (Some(!loser), Some(fault))
            }
        };
        let (engines, effort) = (
            players.each_ref().map(|seat| seat.0),
            players.each_ref().map(|seat| seat.1.effort),
        );
        let black_won = winner.map(|winner| winner == Color::Black);
        Ok(Some(Played {
            number,
            engines,
            given: opening.moves().len(),
            moves,
            black_won,
            forfeit,
            effort,
        }))
    }

    /// Returns the winner, or `None` for a draw.
    fn conduct(&self, table: &mut Table) -> Result<Option<Color>, Forfeit> {
        for color in Color::BOTH {
            table.players[color]
                .1
                .set_up(&table.game)
                .map_err(|fault| (color, fault))?;
        }
        if self.swap2 {
            table.open_by_swap2()?;
        }
        loop {
            match table.game.outcome() {
                Some(Outcome::Win(winner)) => return Ok(Some(winner)),
                None if self.draw_after.is_none_or(|most| table.moves.len() < most) => {}
                _ => return Ok(None),
            }
            let mover = table.game.mover();
            let answer = table.players[mover].1.choose_move(&table.game);
            answer
                .and_then(|(coordinates, report)| table.place(coordinates, report))
                .map_err(|fault| (mover, fault))?;
        }
    }
}

impl Table<'_> {
    /// Plays the opening, and leaves the players in the seats of the colours that they end up with.
    fn open_by_swap2(&mut self) -> Result<(), Forfeit> {
        self.step_of_swap2(Color::Black, &[3])?;
        let mut placed = self.step_of_swap2(Color::White, &[0, 1, 2])?;
        if placed == 2 {
            // The choice goes back to the proposer, who now sits as White.
            self.players.swap(0, 1);
            placed = self.step_of_swap2(Color::White, &[0, 1])?;
        }
        if placed == 0 {
            self.players.swap(0, 1);
        }
        Ok(())
    }

    /// Returns how many stones the player in this `seat` placed, which must be one of `counts`.
    fn step_of_swap2(&mut self, seat: Color, counts: &[usize]) -> Result<usize, Forfeit> {
        let (stones, report) = self.players[seat]
            .1
            .choose_in_swap2(&self.game)
            .map_err(|fault| (seat, fault))?;
        if !counts.contains(&stones.len()) {
            return Err((seat, foul(&format!("it placed {} stones in swap2", stones.len()))));
        }
        for &stone in &stones {
            self.place(
                stone,
                Move {
                    ms: report.ms / stones.len() as u64,
                    ..Move::default()
                },
            )
            .map_err(|fault| (seat, fault))?;
        }
        Ok(stones.len())
    }

    fn place(&mut self, [x, y]: Coordinates, report: Move) -> Result<(), Fault> {
        let point = usize::try_from(x)
            .ok()
            .zip(usize::try_from(y).ok())
            .and_then(|(x, y)| Point::new(x, y));
        let point = point.ok_or_else(|| foul(&format!("{x},{y} is off the board")))?;
        self.game.play(point).map_err(|error| foul(&error.to_string()))?;
        self.moves.push(Move {
            point: point.to_string(),
            ..report
        });
        Ok(())
    }
}

fn foul(cause: &str) -> Fault {
    FaultKind::Foul.of(format!("fouled: {cause}"))
}
