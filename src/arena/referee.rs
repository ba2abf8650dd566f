//! One game between two engines.

use std::collections::HashMap;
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
    is_adjudicated: bool,
}

/// The processes that wait for a thread's next game, by engine.
pub type Kept = HashMap<usize, Process>;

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

    /// Plays a game from `position`, with the processes that were `kept` from the last one where it can. `None` if halted.
    ///
    /// It is an error if an engine will not play at all.
    pub fn play(
        &self,
        number: u64,
        engines: [usize; 2],
        position: Game,
        kept: &mut Kept,
        halt: &AtomicBool,
    ) -> Result<Option<Played>, Error> {
        let opening = match self.settings.openings {
            Openings::Rule(rule) => Some((Dialogue::of(rule)?, Opening::start(rule, position.clone())?)),
            Openings::Generated | Openings::Book(_) => None,
        };
        let given = position.moves().len();
        kept.retain(|engine, _| engines.contains(engine));
        let mut table = Table {
            players: [
                self.seat(number, engines[0], kept, halt)?,
                self.seat(number, engines[1], kept, halt)?,
            ],
            opener: Color::Black,
            game: position,
            reports: vec![MoveReport::default(); given],
            is_adjudicated: false,
        };
        let result = table.conduct(opening, &self.settings);
        let offender = result.as_ref().err().map(|&(seat, _)| seat);
        let stays = [0, 1].map(|seat| offender != Some(seat) && table.players[seat].may_stay());
        for (player, stays) in table.players.iter_mut().zip(stays) {
            player.measure_memory();
            if !stays {
                player.process.dismiss();
            }
        }
        let (winner, forfeit) = match result {
            Ok(Outcome::Win(winner)) => (Some(winner), None),
            Ok(Outcome::Draw) => (None, None),
            Err(_) if halt.load(Relaxed) => return Ok(None),
            Err((seat, fault)) if table.players[seat].is_unfit() => {
                return Err(Error::DoesNotPlay(table.players[seat].config.name.clone(), fault));
            }
            Err((seat, fault)) => (Some(!table.color_of(seat)), Some(fault)),
        };
        let seats = Color::BOTH.map(|color| table.seat_of(color));
        let played = Played {
            number,
            engines: seats.map(|seat| engines[seat]),
            effort: seats.map(|seat| table.players[seat].effort),
            ignored: seats.map(|seat| std::mem::take(&mut table.players[seat].complaints)),
            game: table.game,
            given,
            reports: table.reports,
            winner,
            forfeit,
            is_adjudicated: table.is_adjudicated,
        };
        for (seat, player) in table.players.into_iter().enumerate() {
            if stays[seat] {
                kept.insert(engines[seat], player.process);
            }
        }
        Ok(Some(played))
    }

    fn seat<'a>(
        &'a self,
        number: u64,
        engine: usize,
        kept: &mut Kept,
        halt: &'a AtomicBool,
    ) -> Result<Player<'a>, Error> {
        let config = &self.engines[engine];
        let subject = format!("game {} {}", number + 1, config.name);
        let player_of = |process| Player::new(config, &self.experience[engine], process, &self.settings, halt);
        if let Some(mut process) = kept.remove(&engine) {
            process.begin_game(subject.clone());
            let mut player = player_of(process);
            if player.renew() {
                return Ok(player);
            }
        }
        Process::start(&config.program, self.log.about(subject)).map(player_of)
    }
}

impl Table<'_> {
    fn seat_of(&self, color: Color) -> usize {
        usize::from(color != self.opener)
    }

    fn color_of(&self, seat: usize) -> Color {
        if seat == 0 { self.opener } else { !self.opener }
    }

    fn conduct(&mut self, opening: Option<(Dialogue, Opening)>, settings: &Settings) -> Result<Outcome, Forfeit> {
        for (seat, player) in self.players.iter_mut().enumerate() {
            if !player.is_willing() {
                player.set_up().map_err(|fault| (seat, fault))?;
            }
        }
        if let Some((dialogue, mut opening)) = opening {
            while let Some(turn) = opening.turn() {
                let seat = self.seat_of(turn.0);
                self.open(dialogue, &mut opening, turn).map_err(|fault| (seat, fault))?;
            }
        }
        loop {
            if let Some(outcome) = self.game.outcome() {
                return Ok(outcome);
            }
            if settings.draw_after.is_some_and(|most| self.game.moves().len() >= most) {
                return Ok(Outcome::Draw);
            }
            let win = settings.adjudicate_win.and_then(|rule| rule.judge(&self.reports));
            if let Some(outcome) = win.or_else(|| settings.adjudicate_draw?.judge(&self.reports)) {
                self.is_adjudicated = true;
                return Ok(outcome);
            }
            let seat = self.seat_of(self.game.mover());
            self.take_move(seat).map_err(|fault| (seat, fault))?;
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
