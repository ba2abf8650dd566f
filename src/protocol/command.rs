//! A command of either dialect.

use anyhow::Result;

use super::lines::{Ended, InputLine, Lines};
use super::{gomocup, yixin};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    Gomocup(gomocup::Command),
    Yixin(yixin::Command),
    /// A known command that cannot be read, and why.
    Malformed(String),
}

impl Command {
    /// The next command that the engine does not pass over, or `None` at the end of the input.
    pub fn read(lines: &mut Lines) -> Option<Self> {
        loop {
            let line = lines.filled_line()?;
            match Self::opened_by(&line, lines) {
                Ok(None) => {}
                Ok(command) => return command,
                Err(error) if error.is::<Ended>() => return Some(Self::Gomocup(gomocup::Command::End)),
                Err(error) => return Some(Self::Malformed(format!("{error:#}"))),
            }
        }
    }

    fn opened_by(line: &InputLine, lines: &mut Lines) -> Result<Option<Self>> {
        Ok(match line.word.strip_prefix("yx") {
            Some("stop") => Some(Self::Gomocup(gomocup::Command::Stop)),
            Some(name) => yixin::Command::read(name, line, lines)?.map(Self::Yixin),
            None => gomocup::Command::read(line, lines)?.map(Self::Gomocup),
        })
    }

    /// Whether the engine thinks before it answers.
    pub fn starts_a_search(&self) -> bool {
        match self {
            Self::Gomocup(command) => command.starts_a_search(),
            Self::Yixin(command) => command.starts_a_search(),
            Self::Malformed(_) => false,
        }
    }
}
