//! What a user can type in a study. Walks and edits are the core's, which the browser app also takes.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::analysis::MOST_LINES;
use fivefold::study::{Edit, StudyError, Walk};
use fivefold::{Color, Game, Point, Symmetry, parse_moves};

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Walk(Walk),
    Edit(Edit),
    Undo,
    Redo,
    /// Turns the analysis on or off.
    Analyse,
    /// Shows this many of the best moves.
    Lines(usize),
    Solve,
    Defend,
    /// Turns storing in the database on or off.
    Store,
    StoreTree,
    /// Saves to this file, or else to its own.
    Save(Option<PathBuf>),
    /// Lists the file's games.
    Games,
    /// Opens the file's game of this index.
    Game(usize),
    PreviousGame,
    NextGame,
    /// Lists the games of `--games` that reach the position.
    Explore,
    Numbers,
    Help,
    Quit,
}

impl Command {
    /// Reads a `line` that was typed in the position of `game`. A command that names no point means the `marker`.
    pub fn parse(line: &str, game: &Game, marker: Point) -> Result<Self> {
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let argument = rest.trim();
        let number = argument.parse().ok().filter(|&number: &usize| number > 0);
        let set_up = |color| {
            let mut points = parse_moves(rest)?;
            if points.is_empty() {
                points.push(marker);
            }
            anyhow::Ok(Self::Edit(Edit::SetUp(points, color)))
        };
        Ok(match word.to_lowercase().as_str() {
            "back" => Self::Walk(Walk::Back),
            "on" => Self::Walk(Walk::On),
            "start" => Self::Walk(Walk::Start),
            "end" => Self::Walk(Walk::End),
            "other" => Self::Walk(Walk::Other),
            "" => Self::Edit(Edit::play(marker)),
            "black" => set_up(Some(Color::Black))?,
            "white" => set_up(Some(Color::White))?,
            "clear" => set_up(None)?,
            "mover" => Self::Edit(Edit::Mover(!game.mover())),
            "comment" => Self::Edit(Edit::Comment(rest.replace("\\n", "\n"))),
            "label" => Self::Edit(Edit::Label(marker, rest.into())),
            "promote" => Self::Edit(Edit::Promote),
            "delete" => Self::Edit(Edit::Delete),
            "mirror" => Self::Edit(Edit::Transform(Symmetry::MIRROR_X)),
            "turn" => Self::Edit(Edit::Transform(Symmetry::QUARTER_TURN)),
            "undo" => Self::Undo,
            "redo" => Self::Redo,
            "analyse" | "analyze" => Self::Analyse,
            "lines" => match number {
                Some(lines @ ..=MOST_LINES) => Self::Lines(lines),
                _ => bail!("lines takes a number from 1 to {MOST_LINES}"),
            },
            "solve" => Self::Solve,
            "defend" => Self::Defend,
            "store" if argument.is_empty() => Self::Store,
            "store" if argument == "tree" => Self::StoreTree,
            "store" => bail!("type store, or store tree"),
            "save" => Self::Save((!argument.is_empty()).then(|| argument.into())),
            "games" => Self::Games,
            "game" => Self::Game(number.context("type game and its number")? - 1),
            "previous" => Self::PreviousGame,
            "next" => Self::NextGame,
            "explore" => Self::Explore,
            "numbers" => Self::Numbers,
            "help" | "?" => Self::Help,
            "quit" => Self::Quit,
            _ => match Edit::line(line, game.size()) {
                Err(StudyError::PastedSetUp) => bail!("a set-up cannot be pasted: place it with black and white"),
                edit => Self::Edit(edit.context("that is neither moves nor a command")?),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use fivefold::{Rule, Size};

    fn parse(line: &str) -> Result<Command> {
        let game = Game::new(Rule::Freestyle, Size::default());
        Command::parse(line, &game, "c3".parse().unwrap())
    }

    #[test]
    fn a_set_up_takes_the_marker_unless_it_names_points() {
        for (line, points) in [("white", "c3"), ("White a1 b2", "a1b2")] {
            let edit = Edit::SetUp(parse_moves(points).unwrap(), Some(Color::White));
            assert_eq!(parse(line).unwrap(), Command::Edit(edit));
        }
    }

    #[test]
    fn arguments_keep_their_case_and_games_count_from_one() {
        let comment = Edit::Comment("Two\nLines".into());
        assert_eq!(parse(r"COMMENT Two\nLines").unwrap(), Command::Edit(comment));
        let path = Some("My game.sgf".into());
        assert_eq!(parse(" save  My game.sgf ").unwrap(), Command::Save(path));
        assert_eq!(parse("game 2").unwrap(), Command::Game(1));
    }

    #[test]
    fn a_mistake_is_told_what_would_do() {
        for (line, advice) in [
            ("lines 0", "from 1 to 26"),
            ("lines 27", "from 1 to 26"),
            ("game 0", "its number"),
            ("store all", "store tree"),
            ("(;AB[hh])", "with black and white"),
            ("hello", "neither moves nor a command"),
        ] {
            let error = parse(line).unwrap_err().to_string();
            assert!(error.contains(advice), "{line}: {error}");
        }
    }
}
