//! One game between two engines.

use std::fmt::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::process::{Entrant, Fault, Process};
use crate::rules::{Color, Game, Outcome, Point};
use crate::text::excerpt;
use crate::tools::records::Record;

/// How long an engine may take to start. That is not on its clock.
const START_UP: Duration = Duration::from_secs(10);
/// Some engines drop input that comes right after their own move.
const BREATHER: Duration = Duration::from_millis(5);

/// Gomocup's limit, in bytes.
const MEMORY: u64 = 350 << 20;

/// What one engine may spend.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub turn: Duration,
    pub game: Option<Duration>,
    pub nodes: Option<u64>,
}

pub struct Finished {
    /// Who had Black and White, as indices of entrants.
    pub engines: [usize; 2],
    pub record: Record,
    pub outcome: Outcome,
    /// The loser's fault, if that decided the game.
    pub forfeit: Option<Fault>,
    /// For each colour, the time spent and the number of answers.
    pub effort: [(Duration, u32); 2],
}

impl fmt::Display for Finished {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.outcome, &self.forfeit) {
            (Outcome::Win(winner), Some(fault)) => write!(f, "{}, as {} {fault}", self.outcome, !winner),
            _ => write!(f, "{} after {} moves", self.outcome, self.record.game.moves().len()),
        }
    }
}

pub struct Referee<'a> {
    pub entrants: &'a [Entrant],
    pub allowances: &'a [Allowance],
    pub tolerance: Duration,
    pub draw_after: Option<usize>,
    pub swap2: bool,
    pub halt: &'a AtomicBool,
}

struct Player<'a> {
    referee: &'a Referee<'a>,
    engine: usize,
    process: Process,
    effort: (Duration, u32),
    last_answer: Instant,
    /// Whether it has been sent the board, after which it gets single moves.
    knows_board: bool,
}

/// A fault, and the colour that made it.
type Forfeit = (Color, Fault);

impl Referee<'_> {
    /// Plays a game in new processes. In swap2, the first engine proposes. `None` if halted.
    pub fn play(&self, engines: [usize; 2], opening: &Game) -> Result<Option<Finished>> {
        let seat = |engine: usize| {
            let process = Process::start(&self.entrants[engine])?;
            anyhow::Ok(Player {
                referee: self,
                engine,
                process,
                effort: Default::default(),
                last_answer: Instant::now(),
                knows_board: false,
            })
        };
        let mut players = [seat(engines[0])?, seat(engines[1])?];
        let mut record = Record::new(opening.clone());
        let (outcome, forfeit) = match self.conduct(&mut players, &mut record) {
            Ok(outcome) => (outcome, None),
            Err(_) if self.halt.load(Ordering::Relaxed) => return Ok(None),
            Err((loser, fault)) => (Outcome::Win(!loser), Some(fault)),
        };
        let (engines, effort) = (players.each_ref().map(|p| p.engine), players.each_ref().map(|p| p.effort));
        Ok(Some(Finished { engines, record, outcome, forfeit, effort }))
    }

    fn conduct(&self, players: &mut [Player; 2], record: &mut Record) -> Result<Outcome, Forfeit> {
        for color in Color::BOTH {
            players[color].set_up(&record.game).map_err(|fault| (color, fault))?;
        }
        if self.swap2 {
            open_by_swap2(players, record)?;
        }
        loop {
            if let Some(outcome) = record.game.outcome() {
                return Ok(outcome);
            } else if self.draw_after.is_some_and(|most| record.game.moves().len() >= most) {
                return Ok(Outcome::Draw);
            }
            let mover = record.game.mover();
            players[mover].take_turn(record).map_err(|fault| (mover, fault))?;
        }
    }
}

/// Plays the opening, and leaves the players in the seats of the colours that they end up with.
fn open_by_swap2(players: &mut [Player; 2], record: &mut Record) -> Result<(), Forfeit> {
    let ask = |players: &mut [Player; 2], record: &mut Record, color: Color, counts: &[usize]| {
        players[color].place_swap2(record, counts).map_err(|fault| (color, fault))
    };
    ask(players, record, Color::Black, &[3])?;
    let mut placed = ask(players, record, Color::White, &[0, 1, 2])?;
    if placed == 2 {
        // The choice goes back to the proposer, who now sits as White.
        players.swap(0, 1);
        placed = ask(players, record, Color::White, &[0, 1])?;
    }
    if placed == 0 {
        players.swap(0, 1);
    }
    Ok(())
}

impl Player<'_> {
    fn set_up(&mut self, game: &Game) -> Result<(), Fault> {
        let Allowance { turn, game: clock, nodes } = self.referee.allowances[self.engine];
        let (width, height) = (game.size().width(), game.size().height());
        let start = if width == height { format!("START {width}") } else { format!("RECTSTART {width},{height}") };
        let settings = format!(
            "INFO timeout_turn {}\nINFO timeout_match {}\nINFO max_memory {MEMORY}\nINFO game_type 2\nINFO rule {}\n{}",
            turn.as_millis(),
            clock.unwrap_or_default().as_millis(),
            game.rule().code(),
            nodes.map(|nodes| format!("INFO max_node {nodes}\n")).unwrap_or_default(),
        );
        // INFO gets no answer, so a second START shows that the engine has taken it all in.
        let deadline = Instant::now() + START_UP;
        for text in [start.clone(), settings + &start] {
            self.process.send(&text);
            let verdict =
                |line: &str| (line.eq_ignore_ascii_case("ok") || line.starts_with("ERROR")).then(|| line.to_owned());
            let answer = self.process.answer(deadline, self.referee.halt, verdict)?;
            if answer.starts_with("ERROR") {
                return Err(Fault::Foul(format!("it refused to start with '{}'", excerpt(&answer))));
            }
        }
        Ok(())
    }

    /// Sends a request on the clock. Returns the answer and the time that it took.
    fn ask<T>(&mut self, request: &str, read: impl Fn(&str) -> Option<T>) -> Result<(T, Duration), Fault> {
        std::thread::sleep(BREATHER.saturating_sub(self.last_answer.elapsed()));
        let Allowance { turn, game, .. } = self.referee.allowances[self.engine];
        let left = game.unwrap_or(Duration::from_millis(i32::MAX as u64) + self.effort.0);
        let start = Instant::now();
        self.process.send(&format!("INFO time_left {}\n{request}", left.saturating_sub(self.effort.0).as_millis()));
        let tolerance = self.referee.tolerance;
        let allowed = (turn + tolerance).min((left + tolerance).saturating_sub(self.effort.0));
        let answer = self.process.answer(start + allowed, self.referee.halt, read)?;
        self.last_answer = Instant::now();
        let time = self.last_answer - start;
        self.effort = (self.effort.0 + time, self.effort.1 + 1);
        Ok((answer, time))
    }

    fn take_turn(&mut self, record: &mut Record) -> Result<(), Fault> {
        let game = &record.game;
        let request = match game.moves().last() {
            None => "BEGIN".into(),
            Some(last) if self.knows_board => format!("TURN {},{}", last.x(), last.y()),
            Some(_) => block("BOARD", game, |point| if game.stone(point) == Some(game.mover()) { ",1" } else { ",2" }),
        };
        self.knows_board = true;
        let (pair, time) = self.ask(&request, coordinates)?;
        place(record, pair, time)
    }

    /// Asks for a step of swap2, and returns how many stones it placed: none for SWAP.
    fn place_swap2(&mut self, record: &mut Record, counts: &[usize]) -> Result<usize, Fault> {
        let read = |line: &str| match line {
            _ if line.eq_ignore_ascii_case("swap") => Some(Vec::new()),
            _ => line.split_whitespace().map(coordinates).collect::<Option<Vec<_>>>(),
        };
        let (pairs, time) = self.ask(&block("SWAP2BOARD", &record.game, |_| ""), read)?;
        if !counts.contains(&pairs.len()) {
            return Err(Fault::Foul(format!("it placed {} stones in swap2", pairs.len())));
        }
        pairs.iter().try_for_each(|&pair| place(record, pair, time / pairs.len() as u32))?;
        Ok(pairs.len())
    }
}

/// A command, a line for each move that ends with its `field`, and DONE.
fn block(command: &str, game: &Game, field: impl Fn(Point) -> &'static str) -> String {
    let mut text = format!("{command}\n");
    for &point in game.moves() {
        let _ = writeln!(text, "{},{}{}", point.x(), point.y(), field(point));
    }
    text + "DONE"
}

fn coordinates(text: &str) -> Option<[i64; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([x.trim().parse().ok()?, y.trim().parse().ok()?])
}

fn place(record: &mut Record, [x, y]: [i64; 2], time: Duration) -> Result<(), Fault> {
    let point = usize::try_from(x).ok().zip(usize::try_from(y).ok()).and_then(|(x, y)| Point::new(x, y));
    let point = point.ok_or_else(|| Fault::Foul(format!("{x},{y} is off the board")))?;
    record.play(point, time).map_err(|error| Fault::Foul(error.to_string()))
}
