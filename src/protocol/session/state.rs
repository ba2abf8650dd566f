//! The session itself, and its searches.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use anyhow::{Context, Result};

use super::open_book::OpenBook;
use super::open_database::OpenDatabase;
use super::report::Reporter;
use super::settings::Settings;
use super::sink::{Sink, list, wire};
use super::stones::{Ending, Stones};
use crate::records::database::{Database, LONG_SEARCH, Purpose};
use crate::workbench::book::Book;
use crate::{Color, Engine, Error, Game, Limits, Point, Report, Request, Size, Swap2};

/// How the engine is to find its move.
#[derive(Clone, Copy)]
pub enum Goal {
    /// At its level.
    Move,
    /// By an analysis of this number of lines.
    Lines(usize),
    /// As the move that comes nearest to this score.
    BalanceOne(i32),
    /// As the move and the reply that come nearest to this score.
    BalanceTwo(i32),
}

pub struct Session {
    pub engine: Engine,
    pub settings: Settings,
    pub sink: Sink,
    pub database: OpenDatabase,
    /// Who has entered the engine, and from which country, for ABOUT.
    pub entrant: (Option<String>, Option<String>),
    /// The moves that the user has ruled out.
    pub blocked: Vec<Point>,
    book: OpenBook,
    /// `None` before START.
    stones: Option<Stones>,
    /// The stones of the latest position searched.
    searched: Vec<Point>,
    /// The latest search's game, report and excluded moves, until they are stored.
    found: Option<(Game, Report, Vec<Point>)>,
    may_ponder: bool,
    /// For each INFO key, a value that could not be used, to be mentioned before the next move.
    complaints: BTreeMap<String, String>,
    /// When the clock of the current command started.
    start: Instant,
}

impl Session {
    pub fn new(engine: Engine, sink: Sink) -> Self {
        Self {
            engine,
            settings: Settings::default(),
            sink,
            database: OpenDatabase::default(),
            entrant: (None, None),
            blocked: Vec::new(),
            book: OpenBook::default(),
            stones: None,
            searched: Vec::new(),
            found: None,
            may_ponder: false,
            complaints: BTreeMap::new(),
            start: Instant::now(),
        }
    }

    pub fn set_book(&mut self, book: Book) {
        self.settings.book_bytes = book.bytes() as u64;
        self.book.book = Some(book);
    }

    /// Starts the clock of the next command. One that had to wait for a search has lost no time.
    pub fn begin_command(&mut self, arrival: Instant, stop: Arc<AtomicBool>) {
        self.start = arrival.max(self.start);
        self.sink.stop = stop;
        self.database.tell_failure(&mut self.sink);
    }

    pub fn start(&mut self, size: Size) {
        self.stones = Some(Stones::new(size));
        self.settings.begin_game();
    }

    /// Sets an INFO key, or notes why it cannot.
    pub fn set(&mut self, key: String, value: &str) {
        if let Err(error) = self.database.set(&key, value, &mut self.sink) {
            self.sink.complain(&error);
        }
        if let Err(error) = self.settings.set(&mut self.engine, &key, value) {
            log::warn!("INFO {key}: {error}");
            self.complaints.insert(key, error.to_string());
        }
    }

    /// A copy of the board, so that a command that fails half way changes nothing.
    pub fn stones(&self) -> Result<Stones> {
        self.stones.clone().context("there is no board yet: send START first")
    }

    pub fn set_stones(&mut self, stones: Stones) {
        self.stones = Some(stones);
    }

    pub fn searched(&self) -> &[Point] {
        &self.searched
    }

    /// Plays the engine's move on `stones`, and returns the answer.
    pub fn think(&mut self, stones: Stones, goal: Goal) -> Result<String> {
        let game = stones.game(&self.settings);
        let fallback = game.board().empty_points().next().context("the board is full")?;
        let mut limits = self.settings.limits();
        let ending = stones.ending(&self.settings);
        // Some GUIs pass the winning move on, and then wait for the engine to end.
        if matches!(ending, Some(Ending::Five(_))) {
            limits = limits.depth(1);
        }
        let moves = self.search(&game, limits, goal, ending.is_some());
        // With only forbidden points left Black has lost, but no manager accepts a pass.
        self.play(stones, &moves.unwrap_or(vec![fallback]))
    }

    /// The moves of the answer. No score is true of a game that `is_over`, so none is then reported or stored.
    fn search(&mut self, game: &Game, limits: Limits, goal: Goal, is_over: bool) -> Result<Vec<Point>, Error> {
        let shared = self.database.shared.clone();
        let mut found = None;
        let moves = self.on_the_clock(game, limits, |engine, mut request, reporter, book| {
            if let Some(book) = book.filter(|_| matches!(goal, Goal::Move) && !is_over) {
                if let Some(found) = book.choose(engine, &request) {
                    reporter.book_move(&found);
                    return Ok(vec![found.point]);
                }
                request.expects_win = book.has_been_winning(game);
            }
            let balanced = match goal {
                Goal::BalanceOne(target) => engine.balance_one(&request, target).ok(),
                Goal::BalanceTwo(target) => engine.balance_two(&request, target).ok(),
                Goal::Move | Goal::Lines(_) => None,
            };
            if let Some(line) = balanced {
                if !is_over {
                    reporter.balanced(&line);
                }
                return Ok(line.moves);
            }
            let probe = match goal {
                Goal::Move if !is_over => shared.probe(&request, Purpose::Play),
                // An analysis is asked for in order to hear the engine, and the GUI shows what is stored anyway.
                Goal::Lines(lines) => Database::new().probe(&request.lines(lines), Purpose::Analysis),
                _ => Database::new().probe(&request, Purpose::Play),
            };
            if is_over {
                return Ok(vec![probe.search(engine, |_| (), |_, _| ())?.best()]);
            }
            let store = |report: &Report, excluded: &[Point]| {
                if report.elapsed >= LONG_SEARCH {
                    shared.store(game, report, excluded);
                } else {
                    found = Some((game.clone(), report.clone(), excluded.to_vec()));
                }
            };
            Ok(vec![
                probe.search(engine, |report| reporter.progress(report), store)?.best(),
            ])
        });
        self.found = found;
        moves
    }

    /// Stores what the latest search has found. A large database may take a while to grow, so this
    /// waits until the move has been sent.
    pub fn store(&mut self) {
        if let Some((game, report, excluded)) = self.found.take() {
            self.database.shared.store(&game, &report, &excluded);
        }
    }

    /// Makes `stones` the board, with the engine's move on it and perhaps a reply, and returns the
    /// answer.
    pub fn play(&mut self, stones: Stones, moves: &[Point]) -> Result<String> {
        self.stones = Some(stones.after_answer(moves)?);
        self.may_ponder = true;
        Ok(list(moves, wire))
    }

    /// The engine's choice in swap2, after which the board holds the opening.
    pub fn swap2(&mut self, moves: Vec<Point>) -> Result<Swap2> {
        let game = self.swap2_game(&moves)?;
        let choice = self.on_the_clock(&game, self.settings.limits(), |engine, request, _, book| {
            let Some(book) = book else {
                return engine.swap2(&request);
            };
            if let Some(prepared) = book.swap2(engine, &request) {
                return Ok(prepared);
            }
            // A line without scores does not say which side to take, but it has White's move.
            let prepared = book.choose(engine, &request);
            Ok(match engine.swap2(&request)? {
                Swap2::TakeWhite(own) => Swap2::TakeWhite(prepared.map_or(own, |found| found.point)),
                choice => choice,
            })
        })?;
        self.make_swap2_choice(moves, choice)
    }

    /// The position that a choice in swap2 is about.
    pub fn swap2_game(&self, moves: &[Point]) -> Result<Game> {
        let stones = self.stones()?.after_moves(moves, Color::BOTH[moves.len() % 2])?;
        Ok(stones.game(&self.settings))
    }

    /// Puts the opening on the board, with what the `choice` adds to its `moves`.
    pub fn make_swap2_choice(&mut self, mut moves: Vec<Point>, choice: Swap2) -> Result<Swap2> {
        let (added, color) = match &choice {
            // If a TURN follows an offer, the opponent has taken White.
            Swap2::Offer(added) => (added.as_slice(), Color::Black),
            Swap2::TakeBlack => (&[][..], Color::Black),
            Swap2::TakeWhite(point) => (std::slice::from_ref(point), Color::White),
        };
        moves.extend(added);
        self.stones = Some(self.stones()?.after_moves(&moves, color)?.seated());
        Ok(choice)
    }

    /// Runs one of the `parts` of a decision about `game`, which leaves the board as it is.
    pub fn decide<T>(&mut self, game: &Game, parts: u32, job: impl FnOnce(&mut Engine, Request) -> T) -> T {
        self.on_the_clock(game, self.settings.limits(), |engine, request, _, _| {
            job(engine, request.share(parts))
        })
    }

    /// Fills the table during the opponent's turn, if asked to. A lower level would gain nothing.
    pub fn ponder(&mut self, stop: &AtomicBool) {
        let is_wanted = self.settings.ponders && self.engine.level().is_full_strength();
        let stones = self
            .stones
            .as_ref()
            .filter(|stones| is_wanted && self.may_ponder && stones.has_moved());
        if let Some(stones) = stones.filter(|stones| stones.outcome(&self.settings).is_none()) {
            let game = stones.for_the_mover().game(&self.settings);
            self.engine.ponder(&game, &self.settings.limits(), stop);
        }
    }

    /// Keeps it from pondering until after its next move.
    pub fn stop_pondering(&mut self) {
        self.may_ponder = false;
    }

    /// Runs `job` on the engine, and charges its time to the clock.
    fn on_the_clock<T>(
        &mut self,
        game: &Game,
        limits: Limits,
        job: impl FnOnce(&mut Engine, Request, &mut Reporter, Option<&Book>) -> T,
    ) -> T {
        for (key, complaint) in std::mem::take(&mut self.complaints) {
            // An ERROR here would lose the game under some managers.
            self.sink.message(format_args!("ignored INFO {key}: {complaint}"));
        }
        self.book.check_board(game, &mut self.sink);
        self.searched = game.stones().to_vec();
        let stop = self.sink.stop.clone();
        let request = Request::new(game, &limits)
            .excluding(&self.blocked)
            .stop_on(&stop)
            .since(self.start);
        let mut reporter = Reporter::new(&mut self.sink, &self.settings, game.size());
        let result = job(&mut self.engine, request, &mut reporter, self.book.book.as_ref());
        reporter.finish();
        self.settings.charge(self.start.elapsed());
        self.start = Instant::now();
        result
    }
}
