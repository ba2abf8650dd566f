//! Carries out the commands, one after another.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::command::{Command, Owner};
use super::input::{Inbox, Message};
use super::output::{list, report_line, say, wire};
use super::settings::Settings;
use super::stones::Stones;
use super::yixin::{self, Live};
use crate::engine::{Engine, Request, Swap2};
use crate::rules::{Color, Game, Point};
use crate::search::{Budget, Report};

/// A search reports each depth once it has run this long.
const LONG_SEARCH: Duration = Duration::from_secs(1);

pub struct Session {
    pub(super) engine: Engine,
    pub(super) settings: Settings,
    /// `None` before START.
    pub(super) stones: Option<Stones>,
    /// The moves that the user has ruled out.
    pub(super) blocked: Vec<Point>,
    is_quiet: bool,
    /// For each INFO key, a value that could not be used, to be mentioned before the next move.
    complaints: BTreeMap<String, String>,
    /// When the clock of the current command started, and what ends its search.
    start: Instant,
    stop: Arc<AtomicBool>,
    /// When the last search ended. A request that had to wait for it has lost no time.
    free_since: Instant,
}

impl Session {
    pub fn new(engine: Engine, is_quiet: bool) -> Self {
        let now = Instant::now();
        Self {
            engine,
            settings: Settings::default(),
            stones: None,
            blocked: Vec::new(),
            is_quiet,
            complaints: BTreeMap::new(),
            start: now,
            stop: Arc::default(),
            free_since: now,
        }
    }

    /// Serves until END or the end of the input.
    pub fn run(mut self, inbox: &Inbox) {
        while let Some(Message { command, arrival, is_yixin, stop }) = inbox.next(|news| self.ponder(news)) {
            (self.start, self.stop, self.settings.is_yixin) = (arrival.max(self.free_since), stop, is_yixin);
            if command == Command::End {
                break;
            } else if let Err(error) = self.execute(command) {
                say(format_args!("ERROR {error:#}"));
            }
        }
    }

    fn execute(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Start(size) => {
                self.stones = Some(Stones::new(size));
                self.settings.begin_game();
                say("OK");
            }
            Command::Restart => self.execute(Command::Start(self.stones()?.size()))?,
            Command::Begin => self.think(self.stones()?, None)?,
            Command::Turn(point) => {
                let mut stones = self.stones()?;
                stones.put(point, Owner::Opponent)?;
                self.think(stones, None)?;
            }
            Command::Board(stones) => self.think(self.stones()?.replaced_by(stones)?, None)?,
            Command::Swap2Board(moves) => self.answer_swap2(moves)?,
            Command::Takeback(point) => {
                let mut stones = self.stones()?;
                stones.remove(point)?;
                self.stones = Some(stones);
                say("OK");
            }
            Command::Play(point) => self.play(self.stones()?, &[point])?,
            Command::Info(key, value) => {
                if let Err(error) = self.settings.set(&mut self.engine, &key, &value) {
                    log::warn!("INFO {key}: {error}");
                    self.complaints.insert(key, error.to_string());
                }
            }
            Command::About => say(format_args!(
                r#"name="Fivefold", version="{}", author="The Fivefold maintainers""#,
                env!("CARGO_PKG_VERSION")
            )),
            Command::Yixin(command) => self.execute_yixin(command)?,
            Command::Malformed(cause) => anyhow::bail!(cause),
            Command::Unknown(word) => say(format_args!("UNKNOWN '{word}' is not a command")),
            Command::Stop | Command::End => {}
        }
        Ok(())
    }

    /// A copy of the board, so that a command that fails half way changes nothing.
    pub(super) fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("there is no board yet: send START first")
    }

    /// Runs `job` on the engine, within the limits and on the clock.
    pub(super) fn on_the_clock<T>(&mut self, game: &Game, job: impl FnOnce(&mut Engine, Request) -> T) -> T {
        for (key, complaint) in std::mem::take(&mut self.complaints) {
            // An ERROR here would lose the game under some managers.
            say(format_args!("MESSAGE ignored INFO {key}: {complaint}"));
        }
        let mut budget = self.settings.limits().budget(game, self.start);
        if game
            .stones()
            .last()
            .is_some_and(|&last| game.stone(last).is_some_and(|color| game.board().wins(last, color)))
        {
            // Some GUIs pass the winning move on, and then wait for the engine to end.
            budget.depth = Some(1);
        }
        let result =
            job(&mut self.engine, Request { excluded: &self.blocked, stop: &self.stop, ..Request::new(game, budget) });
        self.settings.charge(self.start.elapsed());
        self.free_since = Instant::now();
        result
    }

    /// Plays the engine's move on `stones`: at its level, or after an analysis of so many `lines`.
    pub(super) fn think(&mut self, stones: Stones, lines: Option<usize>) -> Result<()> {
        let game = stones.game(&self.settings);
        let fallback = game.board().empty_points().next().context("the board is full")?;
        let (is_quiet, is_yixin, detail) = (self.is_quiet, self.settings.is_yixin, self.settings.detail);
        let name = |point| if is_yixin { yixin::label(game.size(), point) } else { point.to_string() };
        // The best line comes last, since clients take the last message for the result.
        let tell = |report: &Report| {
            (0..report.lines.len()).rev().filter(|_| !is_quiet).for_each(|i| report_line(report, i, name));
        };
        let mut live = Live::new(detail);
        let mut progress = |report: &Report| {
            live.show(report);
            if report.elapsed >= LONG_SEARCH || detail != 0 {
                tell(report);
            }
        };
        let decision = self.on_the_clock(&game, |engine, request| {
            if let Some(lines) = lines {
                engine.analyse(&Request { lines, ..request }, &mut progress).map(|report| (report.best(), Some(report)))
            } else {
                engine.decide(&request, &mut progress)
            }
        });
        // With only forbidden points left Black has lost, but no manager accepts a pass.
        let (point, report) = decision.unwrap_or((fallback, None));
        if let Some(report) = &report {
            live.show(report);
            tell(report);
        }
        self.play(stones, &[point])
    }

    /// Makes `stones` the board, with the engine's move on it and perhaps a reply, and says so.
    pub(super) fn play(&mut self, mut stones: Stones, moves: &[Point]) -> Result<()> {
        for (&point, owner) in moves.iter().zip([Owner::Engine, Owner::Opponent]) {
            stones.put(point, owner)?;
        }
        self.stones = Some(stones);
        say(list(moves, wire));
        Ok(())
    }

    /// The engine's choice in swap2, after which the board holds the opening.
    pub(super) fn choose_swap2(&mut self, mut moves: Vec<Point>) -> Result<Swap2> {
        let (stones, count) = (self.stones()?, moves.len());
        let mover = Color::BOTH[count % 2];
        let game = stones.after_moves(&moves, mover)?.game(&self.settings);
        let choice = self.on_the_clock(&game, |engine, request| engine.swap2(&request));
        let choice = choice.with_context(|| format!("swap2 takes 0, 3 or 5 stones, not {count}"))?;
        let (added, color) = match &choice {
            // If a TURN follows an offer, the opponent has taken White.
            Swap2::Offer(added) => (added.as_slice(), Color::Black),
            Swap2::TakeBlack => (&[][..], Color::Black),
            Swap2::TakeWhite(point) => (std::slice::from_ref(point), Color::White),
        };
        moves.extend(added);
        self.stones = Some(stones.after_moves(&moves, color)?);
        Ok(choice)
    }

    fn answer_swap2(&mut self, moves: Vec<Point>) -> Result<()> {
        match self.choose_swap2(moves)? {
            Swap2::Offer(added) => say(list(&added, wire)),
            Swap2::TakeBlack => say("SWAP"),
            Swap2::TakeWhite(point) => say(wire(point)),
        }
        Ok(())
    }

    /// Fills the table during the opponent's turn, if asked to.
    fn ponder(&mut self, stop: &AtomicBool) {
        if let Some(stones) = self.stones.as_ref().filter(|stones| self.settings.ponders && stones.has_moved()) {
            let game = stones.for_the_mover().game(&self.settings);
            self.engine.decide(&Request { stop, ..Request::new(&game, Budget::unlimited()) }, &mut |_| ());
        }
    }
}
