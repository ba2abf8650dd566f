//! What each command does, and what is said. It neither reads keys nor draws.

use std::str::FromStr;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Error, Result, bail, ensure};

use super::progress_file::ProgressFile;
use crate::messages::counted;
use fivefold::book::BookMove;
use fivefold::drill::{Drill, Status};
use fivefold::text::{excerpt, printable};
use fivefold::{Color, Point};

pub const COMMANDS: &str = "Type a move such as h8, or answer, all or quit.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    Play(Point),
    Help,
    Answer,
    Next,
    All,
    Quit,
}

pub struct Session {
    pub drill: Drill,
    pub side: Color,
    /// Why the last command has failed.
    pub complaint: Option<String>,
    pub has_quit: bool,
    /// What has come of the last right move.
    news: Option<String>,
    file: ProgressFile,
}

impl FromStr for Command {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim().to_lowercase();
        Ok(match text.as_str() {
            "help" | "?" => Self::Help,
            "answer" | "hint" => Self::Answer,
            "next" | ">" => Self::Next,
            "all" => Self::All,
            "quit" | "q" => Self::Quit,
            _ => match text.parse() {
                Ok(point) => Self::Play(point),
                Err(_) => bail!("'{}' is neither a point nor a command", excerpt(&text)),
            },
        })
    }
}

/// In milliseconds since 1970.
pub fn now() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis() as u64
}

impl Session {
    pub fn new(drill: Drill, file: ProgressFile, side: Color) -> Self {
        Self {
            drill,
            side,
            complaint: None,
            has_quit: false,
            news: None,
            file,
        }
    }

    /// Each answer is saved at once.
    pub fn obey(&mut self, command: Command) -> Result<()> {
        self.complaint = None;
        let is_asking = matches!(self.drill.status(), Status::Asking | Status::Stopped(_));
        match command {
            Command::Play(point) => {
                ensure!(is_asking, "this line is over");
                let count = self.drill.game().moves().len();
                self.drill.play(point, now())?;
                self.news = match self.drill.game().moves()[count..] {
                    [] => None,
                    [.., _, reply] => Some(format!("Right: {point}. {} plays {reply}.", !self.side)),
                    [_] => Some(format!("Right: {point}.")),
                };
            }
            Command::Help => bail!(COMMANDS),
            Command::Answer => self.drill.give_up(now()),
            Command::Next => {
                ensure!(!is_asking, "play a move first, or ask for the answer");
                self.news = None;
                self.drill.next_line(now());
            }
            Command::All => {
                self.news = None;
                self.drill.practise(now());
            }
            Command::Quit => self.has_quit = true,
        }
        self.save()
    }

    pub fn save(&mut self) -> Result<()> {
        self.file.add(&self.drill.take_changes())
    }

    /// What has come of the last command, if that needs saying.
    pub fn notice(&self) -> Option<String> {
        let named = |found: &BookMove| match found.value.to_string() {
            tag if tag.is_empty() => found.point.to_string(),
            tag => format!("{} ({tag})", found.point),
        };
        let answers: Vec<_> = self.drill.answers().iter().map(named).collect();
        let answers = format!("Play {}.", answers.join(" or "));
        match (self.drill.status(), self.drill.poor_move()) {
            (Status::Stopped(_), Some(poor)) => Some(format!("{} is worse. {answers}", named(&poor))),
            (Status::Stopped(Some(point)), None) => Some(format!("{point} leaves the book. {answers}")),
            (Status::Stopped(None), None) => Some(answers),
            (Status::Finished, _) => Some("Nothing more is due.".into()),
            (Status::Asking | Status::LineDone, _) => self.news.clone(),
        }
    }

    /// The book's comments, line by line.
    pub fn comments(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for comment in self.drill.comments() {
            let place = comment.after.map(|point| format!("{point}: ")).unwrap_or_default();
            lines.extend((place + &comment.text).lines().map(printable));
        }
        lines
    }

    pub fn counts(&self) -> String {
        let tally = self.drill.tally(now());
        format!("{} due, {} new, {} known", tally.due, tally.new, tally.known)
    }

    pub fn summary(&self) -> String {
        let time = now();
        let tally = self.drill.tally(time);
        let next = tally.next_due.filter(|_| tally.due + tally.new == 0).map(|due| {
            let wait = match (due - time).div_ceil(3_600_000) as usize {
                hours @ ..48 => counted(hours, "hour"),
                hours => counted(hours.div_ceil(24), "day"),
            };
            format!(" More in {wait}.")
        });
        let (counts, next) = (self.counts(), next.unwrap_or_default());
        format!(
            "Right {}, missed {}. Positions: {counts}.{next}",
            tally.right, tally.missed
        )
    }
}
