//! One game between two engines.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::engine_config::EngineConfig;
use super::error::Error;
use super::fault::Fault;
use super::log::Log;
use super::played::{MoveReport, Played};
use super::player::{Experience, Player};
use super::process::Process;
use super::questions::Dialogue;
use super::settings::{Openings, Settings};
use crate::rules::opening::{Action, Opening, Phase};
use crate::{Color, Game, Outcome};

pub struct Referee {
    pub engines: Vec<EngineConfig>,
    pub settings: Settings,
    pub log: Log,
    /// For each engine.
    experience: Vec<Experience>,
}

/// A game in progress.
struct Table<'a> {
    /// By seat. The first begins as Black.
    players: [Player<'a>; 2],
    /// The colour that the first seat has now.
    opener: Color,
    game: Game,
    /// One for each move.
    reports: Vec<MoveReport>,
}

/// A fault, and the seat that made it.
type Forfeit = (usize, Fault);

impl Referee {
    pub fn new(engines: Vec<EngineConfig>, settings: Settings, log: Log) -> Self {
        let experience = engines.iter().map(|_| Experience::default()).collect();
        Self {
            engines,
            settings,
            log,
            experience,
        }
    }

    /// Plays a game from `position` in new processes. `None` if halted.
    ///
    /// It is an error if an engine will not play at all.
    pub fn play(
        &self,
        number: u64,
        engines: [usize; 2],
        position: Game,
        halt: &AtomicBool,
    ) -> Result<Option<Played>, Error> {
        let opening = match self.settings.openings {
            Openings::Rule(rule) => Some((Dialogue::of(rule)?, Opening::start(rule, position.clone())?)),
            Openings::Generated | Openings::Book(_) => None,
        };
        let given = position.moves().len();
        let mut table = Table {
            players: [
                self.start(number, engines[0], halt)?,
                self.start(number, engines[1], halt)?,
            ],
            opener: Color::Black,
            game: position,
            reports: vec![MoveReport::default(); given],
        };
        let result = table.conduct(opening, self.settings.draw_after);
        for player in &mut table.players {
            player.process.dismiss();
        }
        let (winner, forfeit) = match result {
            Ok(winner) => (winner, None),
            Err(_) if halt.load(Relaxed) => return Ok(None),
            Err((seat, fault)) if table.players[seat].is_unfit() => {
                return Err(Error::DoesNotPlay(table.players[seat].config.name.clone(), fault));
            }
            Err((seat, fault)) => (Some(!table.color_of(seat)), Some(fault)),
        };
        let seats = Color::BOTH.map(|color| table.seat_of(color));
        Ok(Some(Played {
            number,
            engines: seats.map(|seat| engines[seat]),
            effort: seats.map(|seat| table.players[seat].effort),
            ignored: seats.map(|seat| std::mem::take(&mut table.players[seat].complaints)),
            game: table.game,
            given,
            reports: table.reports,
            winner,
            forfeit,
        }))
    }

    fn start<'a>(&'a self, number: u64, engine: usize, halt: &'a AtomicBool) -> Result<Player<'a>, Error> {
        let config = &self.engines[engine];
        let log = self.log.about(format!("game {} {}", number + 1, config.name));
        let process = Process::start(&config.program, log)?;
        Ok(Player::new(
            config,
            &self.experience[engine],
            process,
            &self.settings,
            halt,
        ))
    }
}

impl Table<'_> {
    fn seat_of(&self, color: Color) -> usize {
        usize::from(color != self.opener)
    }

    fn color_of(&self, seat: usize) -> Color {
        if seat == 0 { self.opener } else { !self.opener }
    }

    /// Returns the winner, or `None` for a draw.
    fn conduct(
        &mut self,
        opening: Option<(Dialogue, Opening)>,
        draw_after: Option<usize>,
    ) -> Result<Option<Color>, Forfeit> {
        for (seat, player) in self.players.iter_mut().enumerate() {
            player.set_up().map_err(|fault| (seat, fault))?;
        }
        if let Some((dialogue, mut opening)) = opening {
            while let Some(turn) = opening.turn() {
                let seat = self.seat_of(turn.0);
                self.open(dialogue, &mut opening, turn).map_err(|fault| (seat, fault))?;
            }
        }
        loop {
            match self.game.outcome() {
                Some(Outcome::Win(winner)) => return Ok(Some(winner)),
                Some(Outcome::Draw) => return Ok(None),
                None if draw_after.is_some_and(|most| self.game.moves().len() >= most) => return Ok(None),
                None => {
                    let seat = self.seat_of(self.game.mover());
                    self.take_move(seat).map_err(|fault| (seat, fault))?;
                }
            }
        }
    }

    fn take_move(&mut self, seat: usize) -> Result<(), Fault> {
        let (point, report) = self.players[seat].choose_move(&self.game)?;
        self.game.play(point).map_err(Fault::foul)?;
        self.reports.push(report);
        Ok(())
    }

    /// Puts one question of the opening, and carries out the answer.
    fn open(&mut self, dialogue: Dialogue, opening: &mut Opening, (color, phase): (Color, Phase)) -> Result<(), Fault> {
        let seat = self.seat_of(color);
        let (actions, ms) = dialogue.ask(&mut self.players[seat], opening, color, phase)?;
        let result = actions.into_iter().try_for_each(|action| self.apply(opening, action));
        // The stones of one answer share its time.
        let stones = self.game.moves().len();
        let placed = (stones - self.reports.len()).max(1);
        let report = MoveReport {
            ms: ms / placed as u64,
            ..MoveReport::default()
        };
        self.reports.resize(stones, report);
        result
    }

    fn apply(&mut self, opening: &mut Opening, action: Action) -> Result<(), Fault> {
        if let Action::Point(point) = action
            && opening.turn().is_none()
        {
            self.game.play(point).map_err(Fault::foul)?;
        } else {
            opening.apply(action).map_err(Fault::foul)?;
            self.game.clone_from(opening.game());
            self.opener = opening.opener();
        }
        Ok(())
    }
}
