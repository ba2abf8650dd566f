//! Solving puzzles one by one: what each command does, and what is said. It neither reads keys nor draws.

use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Error, Result, bail, ensure};

use crate::messages::counted;
use crate::notation::names;
use fivefold::puzzles::{Attempt, Goal, Puzzle, Status};
use fivefold::text::excerpt;
use fivefold::{Game, JobHandle, Limits, Point, Runner};

pub const COMMANDS: &str = "Type a move such as h8, or hint, retry, answer, next, previous, go N or quit.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Play(Point),
    Help,
    Hint,
    Retry,
    Answer,
    Next,
    Previous,
    /// To the puzzle of this number.
    Go(usize),
    Quit,
}

/// How a puzzle went. Only its first try counts.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Untried,
    Helped,
    Failed,
    Solved,
    SolvedWithHelp,
}

pub struct Session {
    puzzles: Vec<Puzzle>,
    marks: Vec<Mark>,
    index: usize,
    pub attempt: Attempt,
    /// What there is to say of the last command.
    pub notice: String,
    /// The point of a hint, until the next move.
    pub hint: Option<Point>,
    pub shows_answer: bool,
    pub has_quit: bool,
    runner: Runner,
    limits: Limits,
    job: Option<JobHandle<fivefold::puzzles::Reply>>,
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        if let Some(number) = text.strip_prefix("go") {
            return Ok(Self::Go(
                number.trim().parse().ok().context("type go and a puzzle's number")?,
            ));
        }
        Ok(match text.as_str() {
            "help" | "?" => Self::Help,
            "hint" => Self::Hint,
            "retry" | "undo" => Self::Retry,
            "answer" | "solution" => Self::Answer,
            "next" | "skip" | ">" => Self::Next,
            "previous" | "<" => Self::Previous,
            "quit" | "q" => Self::Quit,
            _ => match text.parse() {
                Ok(point) => Self::Play(point),
                Err(_) => bail!("'{}' is neither a point nor a command", excerpt(&text)),
            },
        })
    }
}

impl Session {
    pub fn new(puzzles: Vec<Puzzle>, index: usize, runner: Runner, limits: Limits) -> Self {
        Self {
            marks: vec![Mark::Untried; puzzles.len()],
            attempt: Attempt::new(&puzzles[index]),
            puzzles,
            index,
            notice: String::new(),
            hint: None,
            shows_answer: false,
            has_quit: false,
            runner,
            limits,
            job: None,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzles[self.index]
    }

    pub fn heading(&self) -> String {
        let grade = self.puzzle().grade().map(|grade| format!("  {grade}"));
        let number = self.index + 1;
        let count = self.puzzles.len();
        format!("Puzzle {number} of {count}{}", grade.unwrap_or_default())
    }

    pub fn is_thinking(&self) -> bool {
        self.attempt.status() == Status::Thinking
    }

    /// Whether the puzzle is solved or given up.
    pub fn is_done(&self) -> bool {
        self.shows_answer || self.attempt.status() == Status::Solved
    }

    /// The position to show. A refutation or the answer is played out on it, from the player's last turn.
    pub fn shown(&self) -> Game {
        let mut game = self.attempt.game().clone();
        let line = match self.attempt.refutation() {
            Some(refutation) => &refutation.line,
            None if self.shows_answer => self.attempt.winning_line(),
            None => &[],
        };
        let _ = line.iter().try_for_each(|&point| game.play(point));
        game
    }

    /// Where the puzzle comes from, which is told once it can give nothing away.
    pub fn story(&self) -> Vec<String> {
        let puzzle = self.puzzle();
        let mut lines = Vec::new();
        if let Some(played) = puzzle.missed_by().filter(|_| self.is_done()) {
            lines.push(format!(
                "In the game, {} missed this {} and played {played}.",
                puzzle.game().mover(),
                self.aim()
            ));
        }
        if let Some(source) = puzzle.source().filter(|_| self.is_done()) {
            lines.push(format!("From: {source}"));
        }
        lines
    }

    fn aim(&self) -> &'static str {
        match self.puzzle().goal() {
            Goal::Win => "win",
            Goal::Defend => "defence",
        }
    }

    pub fn summary(&self) -> String {
        let count = |wanted| self.marks.iter().filter(|&&mark| mark == wanted).count();
        let solved = count(Mark::Solved);
        let helped = count(Mark::SolvedWithHelp);
        let failed = count(Mark::Failed);
        format!("Solved {solved}, with a hint {helped}, failed {failed}.")
    }

    /// Lets the engine work, and waits for it for at most `timeout`.
    pub fn tick(&mut self, timeout: Duration) -> Result<()> {
        if self.job.is_none() {
            self.job = self.attempt.next_job(&self.limits).map(|job| self.runner.start(job));
        }
        if let Some(result) = self.job.as_mut().and_then(|job| job.wait(timeout)) {
            self.job = None;
            self.attempt.accept(&result?);
            self.take_stock();
        }
        Ok(())
    }

    pub fn obey(&mut self, command: Command) -> Result<()> {
        // What is typed while the solution is being checked waits for that.
        let needs_solution = matches!(command, Command::Play(_) | Command::Hint | Command::Answer);
        while needs_solution && self.is_thinking() && self.attempt.game().moves().is_empty() {
            self.tick(Duration::from_secs(1))?;
        }
        self.notice.clear();
        match command {
            Command::Play(point) => self.play(point)?,
            Command::Help => self.notice = COMMANDS.into(),
            Command::Hint => {
                self.hint = Some(self.solution()?[0]);
                self.notice = format!("Try {}.{}", self.attempt.winning_line()[0], self.doubt());
                self.mark(Mark::Helped);
            }
            Command::Retry if self.attempt.status() == Status::Failed => self.attempt.retry(),
            Command::Retry => self.go_to(self.index),
            Command::Answer => {
                let line = names(&self.solution()?).join(" ");
                self.notice = format!("The {}: {line}.{}", self.aim(), self.doubt());
                self.shows_answer = true;
                self.mark(Mark::Failed);
            }
            Command::Next if self.index + 1 < self.puzzles.len() => self.go_to(self.index + 1),
            Command::Next | Command::Quit => self.has_quit = true,
            Command::Previous => self.go_to(self.index.checked_sub(1).context("this is the first puzzle")?),
            Command::Go(number) => {
                let count = self.puzzles.len();
                ensure!(
                    (1..=count).contains(&number),
                    "there is no puzzle {number} among {}",
                    counted(count, "puzzle")
                );
                self.go_to(number - 1);
            }
        }
        Ok(())
    }

    /// After a wrong move, the next one is another try in its place.
    fn play(&mut self, point: Point) -> Result<()> {
        ensure!(!self.is_done(), "this puzzle is over: go to the next, or retry");
        self.attempt.retry();
        self.attempt.play(point)?;
        self.hint = None;
        self.take_stock();
        Ok(())
    }

    fn solution(&mut self) -> Result<Vec<Point>> {
        ensure!(!self.is_thinking(), "the engine is still thinking");
        ensure!(self.attempt.status() != Status::Solved, "you have solved it");
        self.attempt.retry();
        let line = self.attempt.winning_line();
        ensure!(!line.is_empty(), "the engine has found no {} here", self.aim());
        Ok(line.to_vec())
    }

    fn doubt(&self) -> &'static str {
        if self.attempt.is_line_proven() {
            ""
        } else {
            " So says the composer, and the engine cannot prove it."
        }
    }

    fn go_to(&mut self, index: usize) {
        self.job = None;
        self.index = index;
        self.attempt = Attempt::new(&self.puzzles[index]);
        self.hint = None;
        self.shows_answer = false;
    }

    fn mark(&mut self, new: Mark) {
        let mark = &mut self.marks[self.index];
        *mark = match (*mark, new) {
            (Mark::Helped, Mark::Solved) => Mark::SolvedWithHelp,
            (Mark::Untried | Mark::Helped, _) => new,
            (old, _) => old,
        };
    }

    /// Says what has come of the last move, once that is known.
    fn take_stock(&mut self) {
        let attempt = &self.attempt;
        let opponent = !self.puzzle().game().mover();
        let defends = self.puzzle().goal() == Goal::Defend;
        match (attempt.status(), attempt.game().moves()) {
            (Status::Solved, _) => {
                self.notice = if defends && !attempt.is_proven() {
                    "Solved! The engine finds no win against it, though it cannot rule one out.".into()
                } else {
                    "Solved!".into()
                };
                self.mark(Mark::Solved);
            }
            (Status::Failed, [.., played]) => {
                let (line, wins) = attempt
                    .refutation()
                    .map_or((&[][..], false), |why| (&why.line, why.wins));
                let line = names(line).join(" ");
                self.notice = match (line.is_empty(), wins) {
                    (true, _) => format!("Wrong: {played} ends the game without a win."),
                    (false, true) if defends => format!("Wrong: after {played}, {opponent} wins by {line}."),
                    (false, true) => format!("Wrong: after {played}, {opponent} even wins by {line}."),
                    (false, false) => format!("Wrong: after {played}, {opponent} defends by {line}."),
                };
                self.mark(Mark::Failed);
            }
            (Status::ToPlay, [.., played, block]) if defends => {
                self.notice = format!("{opponent} blocks {played} at {block}, and the threat still stands.");
            }
            (Status::ToPlay, []) if defends && attempt.winning_line().is_empty() => {
                self.notice = format!("The engine has found no defence here under {}.", attempt.game().rule());
            }
            (Status::ToPlay, [.., played, defence]) if attempt.is_proven() => {
                self.notice = format!("Right: {played} wins. {opponent} defends at {defence}.");
            }
            (Status::ToPlay, [.., played, defence]) => {
                self.notice = format!("The engine cannot tell whether {played} wins. {opponent} defends at {defence}.");
            }
            (Status::ToPlay, []) if attempt.winning_line().is_empty() => {
                let rule = attempt.game().rule();
                self.notice = format!("The engine has found no win by threats here under {rule}.");
            }
            _ => {}
        }
    }
}
