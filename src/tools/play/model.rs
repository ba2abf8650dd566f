//! The game in progress: turns, clocks, questions and saving. It neither reads nor prints.

use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::action::Action;
use super::player::Player;
use super::record::{Concession, Record};
use super::thinker::Thought;
use crate::engine::{Engine, Level, Limits};
use crate::files;
use crate::rules::{Act, Color, Duty, Game, Opening, OpeningRule, Outcome, Point, Rows};

pub struct Setup {
    pub players: [Player; 2],
    pub turn_limit: Option<Duration>,
    pub game_limit: Option<Duration>,
    pub think: Duration,
    /// Whether somebody is there to confirm things.
    pub asks: bool,
    pub save: Option<PathBuf>,
    pub opening: Option<OpeningRule>,
    pub rows: Rows,
    pub seed: u64,
}

/// An action that waits for a yes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    /// Put to the opponent of this side.
    Undo(Color),
    Resign,
    Restart,
    Quit,
    PlayAgain,
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Undo(color) => write!(f, "{}, may {color} take that move back?", !*color),
            Self::Resign => f.write_str("Resign this game?"),
            Self::Restart => f.write_str("Throw this game away and restart?"),
            Self::Quit => f.write_str("Leave this game unfinished?"),
            Self::PlayAgain => f.write_str("Play again?"),
        }?;
        f.write_str(" (y/n)")
    }
}

pub struct Model {
    pub setup: Setup,
    pub record: Record,
    /// The opening, until normal play begins. It is on nobody's clock, and cannot be taken back.
    pub opening: Option<Opening>,
    /// How many stones it placed, and whether it left the players with each other's colours.
    opening_stones: usize,
    is_swapped: bool,
    pub question: Option<Question>,
    pub hint: Option<Point>,
    /// What the players have not been told yet.
    pub news: Vec<String>,
    pub has_quit: bool,
    /// Where the current game is saved. Each game has a file of its own.
    file: Option<PathBuf>,
    turn_start: Instant,
    /// When the game ended, which stops the clock.
    end: Option<Instant>,
    /// One engine for each side, so that a weak level does not profit from a strong one's search.
    engines: [Arc<Mutex<Engine>>; 2],
    /// The engine's move, or on a person's turn a hint.
    thought: Option<Thought>,
}

impl Model {
    /// Fails if the game cannot be saved where that is asked for.
    pub fn new(setup: Setup, record: Record, news: Vec<String>) -> Result<Self> {
        let engines = [setup.seed, !setup.seed].map(|seed| Arc::new(Mutex::new(Engine::new(Level::Max).seed(seed))));
        let (question, hint, end, thought) = Default::default();
        let mut model = Self {
            file: setup.save.clone(),
            opening: setup.opening.map(|rule| Opening::new(rule, record.game.clone())),
            opening_stones: 0,
            is_swapped: false,
            setup,
            record,
            question,
            hint,
            news,
            has_quit: false,
            turn_start: Instant::now(),
            end,
            engines,
            thought,
        };
        model.save()?;
        model.begin_turn();
        Ok(model)
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    /// Whose turn it is to do something.
    pub fn actor(&self) -> Color {
        self.opening
            .as_ref()
            .and_then(Opening::next)
            .map_or(self.game().mover(), |stage| stage.0)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.record
            .conceded
            .map(|(loser, _)| Outcome::Win(!loser))
            .or_else(|| self.game().outcome())
    }

    pub fn is_thinking(&self) -> bool {
        self.thought.is_some()
    }

    pub fn humans(&self) -> Vec<Color> {
        Color::BOTH
            .into_iter()
            .filter(|&color| self.setup.players[color] == Player::Human)
            .collect()
    }

    /// The time of the move in progress, if it is that of `color`.
    fn running(&self, color: Color) -> Duration {
        let elapsed = self.end.unwrap_or_else(Instant::now) - self.turn_start;
        if color == self.game().mover() && self.opening.is_none() {
            elapsed
        } else {
            Duration::ZERO
        }
    }

    pub fn time_used(&self, color: Color) -> Duration {
        self.record.time_used(color) + self.running(color)
    }

    /// The time left for the move, and for the game, where there is a limit.
    pub fn time_left(&self, color: Color) -> [Option<Duration>; 2] {
        let left = |limit: Option<Duration>, used| limit.map(|limit| limit.saturating_sub(used));
        [
            left(self.setup.turn_limit, self.running(color)),
            left(self.setup.game_limit, self.time_used(color)),
        ]
    }

    /// Lets up to `patience` pass waiting for the engine, and checks the clock.
    pub fn tick(&mut self, patience: Duration) {
        let (acts, mover) = (
            self.thought.as_ref().and_then(|thought| thought.wait(patience)),
            self.actor(),
        );
        if self.outcome().is_none() && self.time_left(mover).contains(&Some(Duration::ZERO)) {
            self.concede(mover, Concession::Time);
        } else if let Some(acts) = acts {
            if self.setup.players[mover] == Player::Human {
                self.thought = None;
                self.hint = acts.iter().find_map(|act| {
                    if let Act::Point(point) = act {
                        Some(*point)
                    } else {
                        None
                    }
                });
                self.news.push(format!(
                    "Hint: {}",
                    acts.iter().map(Act::to_string).collect::<Vec<_>>().join(" ")
                ));
            } else {
                self.perform(&acts);
            }
        }
    }

    /// Carries out a person's action, or tells why not. Help is for the face to show.
    pub fn act(&mut self, action: Action) {
        self.tick(Duration::ZERO);
        let (question, mover, humans) = (self.question.take(), self.actor(), self.humans());
        let is_over = self.outcome().is_some();
        let is_at_stake = !is_over && !self.game().moves().is_empty() && !humans.is_empty();
        match (action, question) {
            (Action::Yes, Some(question)) => self.carry_out(question),
            (Action::No, Some(question)) => self.has_quit = question == Question::PlayAgain,
            (Action::Help, _) => self.question = question,
            (Action::Yes | Action::No, None) => self.news.push("Nothing was asked".into()),
            (Action::Restart, _) => self.confirm(Question::Restart, is_at_stake),
            (Action::Quit, _) => self.confirm(Question::Quit, is_at_stake && self.setup.save.is_none()),
            (_, _) if humans.is_empty() => self.news.push("Two engines are playing".into()),
            (Action::Undo, _) if self.moves_to_undo().is_none() && self.record.conceded.is_none() => {
                self.news.push("There is no move to take back".into());
            }
            (Action::Undo, _) => self.confirm(Question::Undo(!mover), humans.len() == 2),
            (_, _) if is_over => {
                self.question = question;
                self.news.push("The game is over".into());
            }
            (Action::Resign, _) => self.confirm(Question::Resign, true),
            (_, _) if !humans.contains(&mover) => self.news.push(format!("It is {mover}'s turn")),
            (Action::Hint, _) => self.think(Level::Max),
            (Action::Place(point), _) => self.perform(&[Act::Point(point)]),
            (Action::Say(act), _) => self.perform(&[act]),
        }
    }

    fn confirm(&mut self, question: Question, matters: bool) {
        if matters && self.setup.asks {
            self.question = Some(question);
        } else {
            self.carry_out(question);
        }
    }

    fn carry_out(&mut self, question: Question) {
        match question {
            Question::Quit => self.has_quit = true,
            Question::Resign => {
                let (mover, humans) = (self.actor(), self.humans());
                self.concede(
                    if humans.contains(&mover) { mover } else { !mover },
                    Concession::Resignation,
                );
            }
            Question::Undo(_) => {
                (0..self.moves_to_undo().unwrap_or(0)).for_each(|_| self.record.undo());
                self.go_on("Taken back".into());
            }
            Question::Restart | Question::PlayAgain => {
                if let Some(path) = self
                    .setup
                    .save
                    .as_ref()
                    .filter(|_| !self.record.game.stones().is_empty())
                {
                    let file = self.file.insert(files::unused_sibling(path));
                    self.news.push(format!("Saving to {}", file.display()));
                }
                self.record = Record::new(Game::new(self.game().rule(), self.game().size()));
                self.opening = self
                    .setup
                    .opening
                    .map(|rule| Opening::new(rule, self.record.game.clone()));
                self.setup
                    .players
                    .rotate_left(std::mem::take(&mut self.is_swapped).into());
                self.opening_stones = 0;
                self.go_on("New game".into());
            }
        }
    }

    /// How many moves go back with a person's last one.
    fn moves_to_undo(&self) -> Option<usize> {
        let is_human = |&point: &Point| {
            self.game()
                .stone(point)
                .is_some_and(|color| self.setup.players[color] == Player::Human)
        };
        self.game().moves()[self.opening_stones..]
            .iter()
            .rev()
            .position(is_human)
            .map(|later| later + 1)
    }

    fn perform(&mut self, acts: &[Act]) {
        match acts
            .iter()
            .map(|&act| self.perform_one(act))
            .collect::<Result<Vec<_>>>()
        {
            Ok(news) => self.go_on(news.join(". ")),
            Err(error) => self.news.push(error.to_string()),
        }
    }

    /// Returns what to tell of it.
    fn perform_one(&mut self, act: Act) -> Result<String> {
        let actor = self.actor();
        let Some(opening) = &mut self.opening else {
            let Act::Point(point) = act else {
                bail!("No opening rule asks for that now")
            };
            self.record.play(point, self.turn_start.elapsed())?;
            return Ok(format!("{actor} plays {point}"));
        };
        let duty = opening.next().map(|stage| stage.1);
        opening.act(act)?;
        self.record.opening.push(act.to_string());
        if let Some(&point) = opening.game.moves().get(self.opening_stones) {
            self.record.play(point, Duration::ZERO)?;
            self.opening_stones += 1;
        }
        self.opening.take_if(|opening| opening.next().is_none());
        Ok(match (act, duty) {
            (Act::Swap, _) => {
                self.setup.players.swap(0, 1);
                self.is_swapped ^= true;
                format!("{actor} swaps, and has {} now", !actor)
            }
            (Act::Stay, _) => format!("{actor} stays"),
            (Act::AddTwo, _) => format!("{actor} adds two stones"),
            (Act::Declare(count), _) => format!("{actor} declares {count}"),
            (_, Some(Duty::Offer)) => format!("{actor} offers {act}"),
            (_, Some(Duty::Keep)) => format!("{actor} keeps {act}"),
            _ => format!("{actor} places {act}"),
        })
    }

    /// Tells of a change to the board, saves it, and starts the next turn.
    fn go_on(&mut self, news: String) {
        self.record.conceded = None;
        self.tell_and_save(news);
        self.begin_turn();
    }

    fn tell_and_save(&mut self, news: String) {
        self.news.push(news);
        if let Err(error) = self.save() {
            self.news.push(format!("{error:#}"));
        }
    }

    fn begin_turn(&mut self) {
        (self.hint, self.end, self.thought, self.turn_start) = (None, None, None, Instant::now());
        if self.outcome().is_some() {
            self.finish();
        } else if let Player::Engine(level) = self.setup.players[self.actor()] {
            self.think(level);
        }
    }

    fn think(&mut self, level: Level) {
        let mover = self.actor();
        let [turn, clock] = self.time_left(mover);
        // Half of a short limit is left for a busy machine to draw the board in.
        let turn = turn.map_or(self.setup.think, |turn| self.setup.think.min(turn / 2));
        let limits = Limits::default().turn(turn);
        let limits = clock.map_or(limits, |clock| limits.clock(clock));
        self.thought = Some(Thought::start(
            self.engines[mover].clone(),
            level,
            self.game().clone(),
            self.opening.clone(),
            limits,
        ));
    }

    fn concede(&mut self, loser: Color, how: Concession) {
        self.record.conceded = Some((loser, how));
        self.tell_and_save(match how {
            Concession::Resignation => format!("{loser} resigns"),
            Concession::Time => format!("{loser} has run out of time"),
        });
        self.finish();
    }

    fn finish(&mut self) {
        (self.thought, self.end) = (None, Some(Instant::now()));
        self.question = self.setup.asks.then_some(Question::PlayAgain);
    }

    fn save(&self) -> Result<()> {
        let [black, white] = self.setup.players.map(|player| player.to_string());
        self.file
            .as_ref()
            .map_or(Ok(()), |path| self.record.save(path, [&black, &white]))
    }
}

/// A time as `m:ss`, rounded up so that zero means zero.
pub fn clock_text(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
