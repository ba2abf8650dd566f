//! What a player can do, and the words for it.

use std::str::FromStr;

use crate::rules::{Act, Error, Point, Rule};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Place(Point),
    /// A choice that an opening rule asks for.
    Say(Act),
    Undo,
    Hint,
    Resign,
    Restart,
    Help,
    Quit,
    Yes,
    No,
}

impl FromStr for Action {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Ok(match text.to_lowercase().as_str() {
            "undo" | "u" => Self::Undo,
            "swap" => Self::Say(Act::Swap),
            "stay" => Self::Say(Act::Stay),
            "add" => Self::Say(Act::AddTwo),
            word if word.parse::<u8>().is_ok() => Self::Say(Act::Declare(word.parse().unwrap_or_default())),
            "hint" => Self::Hint,
            "resign" => Self::Resign,
            "restart" | "new" => Self::Restart,
            "help" | "?" => Self::Help,
            "quit" | "q" | "exit" => Self::Quit,
            "yes" | "y" => Self::Yes,
            "no" | "n" => Self::No,
            _ => Self::Place(
                text.parse()
                    .map_err(|error: Error| format!("{error}, nor an action: try help"))?,
            ),
        })
    }
}

pub const ACTIONS_HELP: &str = "Type a point such as h8 or 7,7, or one of: undo, hint, resign, restart, help, quit.";

/// The rule in force, for a player.
pub fn rule_help(rule: Rule) -> &'static str {
    match rule {
        Rule::Freestyle => "Freestyle: five or more of your stones in a row win, across, down or diagonally.",
        Rule::Standard => "Standard: exactly five of your stones in a row win. Six or more do not.",
        Rule::Renju => {
            "Renju: five in a row win, and for White so do six or more. Black may not make six in a row, two fours \
             or two open threes with one stone, unless it also makes five. Those points are marked."
        }
        Rule::CaroOverline => {
            "Caro with overlines: five in a row win unless opposing stones stand at both ends. Six or more always win."
        }
        Rule::Caro => {
            "Caro: exactly five in a row win, unless opposing stones stand at both ends. The edge does not count as one."
        }
    }
}
