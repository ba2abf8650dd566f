//! What a player can type.

use std::str::FromStr;

use fivefold::opening::Action;
use fivefold::text::excerpt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// A move, or what an opening rule asks for.
    Do(Action),
    Undo,
    Hint,
    /// Explains the last move and the hint.
    Why,
    /// Turns on or off the warnings before a move that loses at once.
    Warn,
    Review,
    Resign,
    /// Plays on after a result that was not reached on the board.
    Continue,
    Restart,
    Help,
    Quit,
    Yes,
    No,
}

impl FromStr for Command {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unknown = |_| {
            format!(
                "'{}' is not a point such as h8 or 7,7, nor an action: try help",
                excerpt(text)
            )
        };
        Ok(match text.to_lowercase().as_str() {
            "undo" | "u" => Self::Undo,
            "hint" => Self::Hint,
            "why" => Self::Why,
            "warn" => Self::Warn,
            "review" => Self::Review,
            "resign" => Self::Resign,
            "continue" => Self::Continue,
            "restart" | "new" => Self::Restart,
            "help" | "?" => Self::Help,
            "quit" | "q" | "exit" => Self::Quit,
            "yes" | "y" => Self::Yes,
            "no" | "n" => Self::No,
            _ => Self::Do(text.parse().map_err(unknown)?),
        })
    }
}
