//! A whole match: its games on several threads, their results and their records.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;

use super::archive::Archive;
use super::engine_config::{Allowance, EngineConfig};
use super::error::Error;
use super::log::Log;
use super::names;
use super::opening_source::OpeningSource;
use super::pgn::Pgn;
use super::played::Played;
use super::process::Process;
use super::questions::Dialogue;
use super::referee::{Kept, Referee};
use super::schedule::Schedule;
use super::settings::{Openings, Settings};
use super::sprt::Sprt;
use super::standings::Standings;
use super::stopwatch::POLL;

const MOST_GAMES_AT_ONCE: usize = 1024;

/// Something that a running match has to tell.
#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// Each two engines will have used up the book after this number of games, and generated openings follow.
    BookRunsOut(u64),
    /// Each two engines will have used up the book after this number of games, and it starts over.
    OpeningsRepeat(u64),
    /// A game has ended, and is counted in the standings.
    Finished(&'a Played),
}

/// A match between two engines, or a tournament among more. Each opening is played with both colours.
pub struct Match {
    hall: Hall,
    scorer: Scorer,
}

/// What the threads that play share.
struct Hall {
    referee: Referee,
    schedule: Schedule,
    openings: OpeningSource,
}

/// What the calling thread does with their games.
struct Scorer {
    standings: Standings,
    sprt: Option<Sprt>,
    archive: Option<Archive>,
    pgn: Option<Pgn>,
    /// The numbers of the games that have been counted.
    done: HashSet<u64>,
}

type Finished = Result<Played, Error>;

impl Match {
    /// Gets a match ready. If it is to be saved, this begins or resumes its journal, and holds
    /// that until the match is dropped. Engines of the same name are named by their folders, or else get
    /// their numbers added.
    ///
    /// # Errors
    /// If the settings do not go together, or the folder, the PGN file or the log cannot be used.
    pub fn new(mut engines: Vec<EngineConfig>, settings: Settings) -> Result<Self, Error> {
        check(&engines, &settings)?;
        names::tell_apart(&mut engines);
        let schedule = Schedule::new(engines.len(), &settings);
        let mut scorer = Scorer {
            standings: Standings::new(engines.len(), schedule.pairings.clone()),
            sprt: settings.sprt,
            archive: None,
            pgn: None,
            done: HashSet::new(),
        };
        let mut seed = settings.seed.unwrap_or_else(rand::random);
        let mut earlier_games = Vec::new();
        if let Some(folder) = &settings.save {
            let mut archive = Archive::open(folder, &engines, &settings, seed)?;
            earlier_games = archive.earlier_games(&settings, &schedule)?;
            seed = archive.journal.seed;
            scorer.archive = Some(archive);
        }
        if let Some(path) = &settings.pgn {
            scorer
                .pgn
                .insert(Pgn::open(path, &engines)?)
                .add_missing(&earlier_games)?;
        }
        let mut openings = HashMap::new();
        for played in earlier_games {
            scorer.count(&played);
            openings.insert(schedule.round(played.number), played.opening());
        }
        let log = match &settings.log {
            Some(path) => Log::open(path)?,
            None => Log::default(),
        };
        let hall = Hall {
            openings: OpeningSource::new(&engines, &settings, seed, openings),
            referee: Referee::new(engines, settings, log),
            schedule,
        };
        Ok(Self { hall, scorer })
    }

    /// The engines, each with a name of its own.
    #[must_use]
    #[doc(hidden)]
    pub fn engines(&self) -> &[EngineConfig] {
        &self.hall.referee.engines
    }

    /// What it is played under.
    #[must_use]
    #[doc(hidden)]
    pub fn settings(&self) -> &Settings {
        &self.hall.referee.settings
    }

    /// The results so far, with those from before it was resumed.
    #[must_use]
    pub fn standings(&self) -> &Standings {
        &self.scorer.standings
    }

    /// The number of games that it has in all, unless a sequential test ends it sooner.
    #[must_use]
    #[doc(hidden)]
    pub fn scheduled_games(&self) -> u64 {
        self.hall.schedule.games()
    }

    /// Whether every game has been played, or the sequential test has its answer.
    #[must_use]
    #[doc(hidden)]
    pub fn is_over(&self) -> bool {
        self.scorer.is_settled() || self.standings().games() == self.scheduled_games()
    }

    /// The one of two engines that is shown to be the stronger, if either is: by the sequential test if there is one, and
    /// otherwise by the 95% interval.
    #[must_use]
    pub fn stronger(&self, a: usize, b: usize) -> Option<usize> {
        if let Some(sprt) = self.scorer.sprt {
            return sprt.stronger(self.standings().tally(0, 1).pairs);
        }
        let [low, high] = self.standings().tally(a, b).pairs.elo()?.interval;
        (low > 0.0).then_some(a).or((high < 0.0).then_some(b))
    }

    /// Plays until the match is over or `stop` is set; another call then goes on from there.
    /// `tell` is called on this thread. Every engine has ended when this returns.
    ///
    /// # Errors
    /// If an engine does not play at all, the openings run out, or a game, the PGN or the log cannot be
    /// saved. The games so far stay in the standings.
    pub fn run(&mut self, stop: &AtomicBool, mut tell: impl FnMut(Event, &Standings)) -> Result<(), Error> {
        if self.is_over() {
            return Ok(());
        }
        let settings = &self.hall.referee.settings;
        let listed = self.hall.openings.listed_rounds();
        if matches!(settings.openings, Openings::Book(_)) && listed < settings.rounds() {
            let event = if settings.repeat_openings {
                Event::OpeningsRepeat
            } else {
                Event::BookRunsOut
            };
            tell(event(2 * listed), self.standings());
        }
        let done = self.scorer.done.clone();
        let numbers = Mutex::new((0..self.scheduled_games()).filter(|number| !done.contains(number)));
        let next = || numbers.lock().ok()?.next();
        let halt = AtomicBool::new(stop.load(Relaxed));
        let threads = settings.concurrency.clamp(1, MOST_GAMES_AT_ONCE);
        thread::scope(|scope| {
            let (sender, games) = mpsc::channel();
            for sender in std::iter::repeat_n(sender, threads) {
                let (hall, halt) = (&self.hall, &halt);
                scope.spawn(move || hall.play_games(next, halt, &sender));
            }
            let result = self.scorer.take_games(&games, stop, &halt, &mut tell);
            halt.store(true, Relaxed);
            result
        })?;
        self.hall.referee.log.check()
    }
}

impl Hall {
    fn play_games(&self, next: impl Fn() -> Option<u64>, halt: &AtomicBool, games: &Sender<Finished>) {
        let mut kept = Kept::new();
        while !halt.load(Relaxed)
            && let Some(number) = next()
            && let Some(game) = self.play(number, &mut kept, halt).transpose()
        {
            let has_failed = game.is_err();
            if games.send(game).is_err() || has_failed {
                break;
            }
        }
        // They get their time to exit together.
        kept.values_mut().for_each(Process::dismiss);
    }

    /// `None` if halted.
    fn play(&self, number: u64, kept: &mut Kept, halt: &AtomicBool) -> Result<Option<Played>, Error> {
        match self.openings.position(self.schedule.round(number), halt)? {
            Some(position) => self
                .referee
                .play(number, self.schedule.engines(number), position, kept, halt),
            None => Ok(None),
        }
    }
}

impl Scorer {
    /// Counts and saves `games` until they end or the match is settled. It passes `stop` on to `halt`.
    fn take_games(
        &mut self,
        games: &Receiver<Finished>,
        stop: &AtomicBool,
        halt: &AtomicBool,
        tell: &mut impl FnMut(Event, &Standings),
    ) -> Result<(), Error> {
        loop {
            let received = games.recv_timeout(POLL);
            if stop.load(Relaxed) {
                halt.store(true, Relaxed);
            }
            let played = match received {
                Ok(game) => game?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            };
            // The signal that stops a match may also have hit its engines.
            if halt.load(Relaxed) && played.forfeit.is_some() {
                continue;
            }
            let saved = self.save(&played);
            self.count(&played);
            tell(Event::Finished(&played), &self.standings);
            if saved.is_err() || self.is_settled() {
                return saved;
            }
        }
    }

    fn save(&mut self, played: &Played) -> Result<(), Error> {
        if let Some(archive) = &mut self.archive {
            archive.add(played)?;
        }
        self.pgn.as_mut().map_or(Ok(()), |pgn| pgn.add(played))
    }

    fn count(&mut self, played: &Played) {
        self.done.insert(played.number);
        self.standings.add(played);
    }

    fn is_settled(&self) -> bool {
        let pairs = self.standings.tally(0, 1).pairs;
        self.sprt.is_some_and(|sprt| sprt.verdict(pairs).is_some())
    }
}

fn check(engines: &[EngineConfig], settings: &Settings) -> Result<(), Error> {
    if engines.len() < 2 {
        return Err(Error::TooFewEngines);
    }
    if settings.sprt.is_some() && engines.len() > 2 {
        return Err(Error::SprtNeedsTwoEngines);
    }
    if settings.sprt.is_some() && settings.repeat_openings {
        return Err(Error::SprtNeedsFreshOpenings);
    }
    if settings.strict_memory && !cfg!(target_os = "linux") {
        return Err(Error::MemoryNotMeasured);
    }
    if settings.tolerance > Allowance::LONGEST {
        return Err(Error::BadTime);
    }
    match &settings.openings {
        Openings::Generated => {}
        Openings::Book(book) => {
            let first = &book.openings()[0];
            if first.rule() != settings.rule || first.size() != settings.size {
                return Err(Error::WrongBook);
            }
        }
        Openings::Rule(rule) => {
            Dialogue::of(*rule)?;
            rule.check(settings.size)?;
        }
    }
    engines.iter().try_for_each(EngineConfig::check)
}
