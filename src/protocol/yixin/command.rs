//! What Yixin-Board can ask for, and how much of the input belongs to each command.

use anyhow::{Context, Result};

use super::database_command::DatabaseCommand;
use super::soosyrv::SoosyrvStep;
use crate::protocol::lines::{InputLine, Lines, point};
use crate::protocol::session::{Owner, stone};
use crate::rules::{Point, Size};
use crate::support::text::excerpt;

/// Of the commands that are not supported, these are followed by a line that holds a path.
const WITH_PATH: [&str; 4] = ["dbtopos", "hashdump", "hashload", "txttodb"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    ShowInfo,
    Board(Vec<(Point, Owner)>),
    ShowForbid,
    /// The number of lines to report.
    Best(usize),
    HashClear,
    Block(Vec<Point>),
    Unblock(Vec<Point>),
    BlockReset,
    /// Towards this score.
    BalanceOne(i32),
    BalanceTwo(i32),
    Swap2Propose,
    Swap2Choose,
    /// A step of the Soosyrv-8 opening, and the moves so far.
    Soosyrv(SoosyrvStep, Vec<Point>),
    Database(DatabaseCommand),
}

impl Command {
    /// Reads the command that `line` opens with `yx` and `name`. `None` if the engine does not
    /// support it.
    pub fn read(name: &str, line: &InputLine, lines: &mut Lines) -> Result<Option<Self>> {
        let number = |default: i32| {
            let rest = line.rest()?;
            let number = if rest.is_empty() {
                Some(default)
            } else {
                rest.parse().ok()
            };
            number.with_context(|| format!("'{}' is not a whole number", excerpt(rest)))
        };
        Ok(Some(match name {
            "showinfo" => Self::ShowInfo,
            "board" => Self::Board(lines.block(stone)?),
            "showforbid" => Self::ShowForbid,
            "nbest" => Self::Best(number(1)?.max(1) as usize),
            "searchdefend" => Self::Best(Size::MAX_AREA),
            "hashclear" => Self::HashClear,
            "block" => Self::Block(lines.block(point)?),
            "blockundo" => Self::Unblock(lines.block(point)?),
            "blockreset" => Self::BlockReset,
            "balanceone" => Self::BalanceOne(number(0)?),
            "balancetwo" => Self::BalanceTwo(number(0)?),
            "swap2step1" => Self::Swap2Propose,
            "swap2step2" | "swap2step3" => Self::Swap2Choose,
            "soosorvstep1" => Self::Soosyrv(SoosyrvStep::Propose, Vec::new()),
            "soosorvstep2" => Self::Soosyrv(SoosyrvStep::FirstSwap, lines.block(point)?),
            "soosorvstep3" => Self::Soosyrv(SoosyrvStep::Fourth, lines.block(point)?),
            "soosorvstep4" | "soosorvstep5" => {
                let moves = lines.block(point)?;
                let count = number(0)?.max(0) as usize;
                let step = if name == "soosorvstep4" {
                    SoosyrvStep::SecondSwap(count)
                } else {
                    SoosyrvStep::Offer(count)
                };
                Self::Soosyrv(step, moves)
            }
            "soosorvstep6" => Self::Soosyrv(SoosyrvStep::Keep, lines.block(point)?),
            _ if WITH_PATH.contains(&name) => return Ok(lines.line().and(None)),
            _ => {
                let command = DatabaseCommand::read(name, line, lines)?;
                if command.is_none() {
                    lines.skip_block();
                }
                return Ok(command.map(Self::Database));
            }
        }))
    }

    /// Whether it is one of the buttons that analyse the position on the board.
    pub fn is_analysis(&self) -> bool {
        matches!(self, Self::Best(_) | Self::BalanceOne(_) | Self::BalanceTwo(_))
    }

    pub fn starts_a_search(&self) -> bool {
        self.is_analysis() || matches!(self, Self::Swap2Propose | Self::Swap2Choose | Self::Soosyrv(..))
    }
}
