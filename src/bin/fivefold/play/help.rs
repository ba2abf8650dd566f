//! The rules in force, in words for a player.

use fivefold::opening::OpeningRule;
use fivefold::play::{Player, Setup};
use fivefold::{Level, Rule};

pub const COMMANDS: &str =
    "Type a point such as h8 or 7,7, or one of: undo, hint, why, warn, review, resign, restart, help, quit.";
const COACH: &str = "why explains the last move and the hint. warn asks before a move that loses at once. After the \
                     game, review shows your mistakes.";

const OFFERS: &str = "No two offers may be symmetrical. White keeps one of them, and plays move 6.";
const SWAPS: &str = "To swap, which exchanges the players' colours and leaves the stones, type swap; otherwise stay.";
const THREE_STONES: &str =
    "the first player places three stones: in the centre, within the central 3x3 and within the 5x5.";

/// `human`, `club` or `level 7`.
pub fn player_name(player: Player) -> String {
    match player {
        Player::Engine(level @ Level::Numbered { .. }) => format!("level {level}"),
        _ => player.to_string(),
    }
}

/// A paragraph for the rule, one for the opening rule if there is one, and one for the help that a learner can get.
pub fn rules(setup: &Setup) -> Vec<String> {
    let mut paragraphs = vec![rule(setup.rule).to_owned()];
    if let Some(opening) = setup.opening {
        paragraphs.push(opening_rule(opening));
    }
    paragraphs.push(COACH.into());
    paragraphs
}

fn rule(rule: Rule) -> &'static str {
    match rule {
        Rule::Standard => "Standard: exactly five of your stones in a row win. Six or more do not.",
        Rule::Renju => {
            "Renju: five in a row win, and for White so do six or more. Black may not make six in a row, two fours \
             or two open threes with one stone, unless it also makes five. Those points are marked: try one to see why."
        }
        Rule::CaroOverline => {
            "Caro with overlines: five in a row win unless opposing stones stand at both ends. Six or more always win."
        }
        Rule::Caro => {
            "Caro: exactly five in a row win, unless opposing stones stand at both ends. The edge does not count as one."
        }
        Rule::Freestyle => "Freestyle: five or more of your stones in a row win, across, down or diagonally.",
    }
}

fn opening_rule(rule: OpeningRule) -> String {
    match rule {
        OpeningRule::Swap2 => format!(
            "Swap2: the first player places a black, a white and a black stone anywhere. The other may swap, stay, \
             or type add to place a white and a black stone and leave the choice to the first. White then moves. \
             {SWAPS}"
        ),
        OpeningRule::Soosyrv8 => format!(
            "Soosyrv-8: {THREE_STONES} The other may swap. White plays move 4 anywhere, and types how many fifth \
             moves are to be offered, 1 to 8. Black may swap. Whoever has Black then offers them. {OFFERS} {SWAPS}"
        ),
        OpeningRule::Taraguchi10 => format!(
            "Taraguchi-10: moves 1 to 5 lie in the centre and within the central 3x3, 5x5, 7x7 and 9x9, and after \
             each the other player may swap. After move 4 Black may instead type 10, and offer ten fifth moves \
             anywhere with no further swap. {OFFERS} {SWAPS}"
        ),
        OpeningRule::Yamaguchi => format!(
            "Yamaguchi: {THREE_STONES} The same player types how many fifth moves are to be offered, and the other \
             may swap. White plays move 4 anywhere, and Black offers the fifth moves. {OFFERS} {SWAPS}"
        ),
        OpeningRule::Rif => format!(
            "RIF: {THREE_STONES} The other may swap. White plays move 4 anywhere, and Black offers two fifth moves. \
             {OFFERS} {SWAPS}"
        ),
        OpeningRule::Swap => {
            format!("Swap: the first player places a black stone anywhere, and the other may swap. {SWAPS}")
        }
        OpeningRule::Swap3 => format!(
            "Swap-3: the first player places a black, a white and a black stone anywhere, and the other may swap. \
             White then moves. {SWAPS}"
        ),
        OpeningRule::Pro => "Pro: Black begins in the centre, and plays move 3 outside the central 5x5.".into(),
        OpeningRule::LongPro => {
            "Long pro: Black begins in the centre, and plays move 3 outside the central 7x7.".into()
        }
    }
}
