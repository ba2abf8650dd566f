//! What a manager or a script can ask for.

use anyhow::Result;

use crate::protocol::lines::{InputLine, Lines, point, split_word};
use crate::protocol::session::{Owner, stone};
use crate::rules::{Point, Size};
use crate::support::text::excerpt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Point),
    Board(Vec<(Point, Owner)>),
    Swap2Board(Vec<Point>),
    Takeback(Point),
    Play(Point),
    /// A key in lower case, and its value.
    Info(String, String),
    About,
    Stop,
    End,
    Result,
    Show,
    Help,
    Unknown(String),
}

impl Command {
    /// Reads the command that `line` opens. `None` if it is to be passed over in silence.
    pub fn read(line: &InputLine, lines: &mut Lines) -> Result<Option<Self>> {
        let rest = match line.rest() {
            // An ERROR for an INFO would lose the game under some managers.
            Err(_) if line.word == "info" => return Ok(None),
            rest => rest?,
        };
        Ok(Some(match line.word.as_str() {
            "start" | "rectstart" => Self::Start(rest.parse()?),
            "restart" => Self::Restart,
            "begin" => Self::Begin,
            "turn" => Self::Turn(point(rest)?),
            "board" => Self::Board(lines.block(stone)?),
            "swap2board" => Self::Swap2Board(lines.block(point)?),
            "takeback" => Self::Takeback(point(rest)?),
            "play" => Self::Play(point(rest)?),
            "info" => {
                let (key, value) = split_word(rest);
                Self::Info(key, value.to_owned())
            }
            "about" => Self::About,
            "stop" => Self::Stop,
            "end" => Self::End,
            "result" => Self::Result,
            "show" => Self::Show,
            "help" => Self::Help,
            word => Self::Unknown(excerpt(word)),
        }))
    }

    pub fn starts_a_search(&self) -> bool {
        matches!(self, Self::Begin | Self::Turn(_) | Self::Board(_) | Self::Swap2Board(_))
    }
}
