//! Files of openings, one a line.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::records::moves_of;
use crate::{Error, Game, Point, Rule, Size, files};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Notation {
    /// Gomocup's offsets from the centre: 0,0, 1,-1
    Offsets,
    /// Pos notation: h8i7
    Pos,
}

impl Notation {
    pub fn line(self, game: &Game) -> String {
        let centre = game.size().centre();
        let offset = |p: &Point| {
            format!(
                "{},{}",
                p.x() as isize - centre.x() as isize,
                p.y() as isize - centre.y() as isize
            )
        };
        match self {
            Self::Offsets => game.moves().iter().map(offset).collect::<Vec<_>>().join(", "),
            Self::Pos => game.moves().iter().map(Point::to_string).collect(),
        }
    }
}

/// Reads one opening a line, as offsets or in pos notation. `#` starts a comment.
pub fn read(path: &Path, rule: Rule, size: Size) -> Result<Vec<Game>> {
    let mut games = Vec::new();
    for (number, line) in (1..).zip(files::read_text(path)?.lines()) {
        let line = line.split('#').next().unwrap_or_default().trim();
        if !line.is_empty() {
            games.push(parse(line, rule, size).with_context(|| format!("{}, line {number}", path.display()))?);
        }
    }
    ensure!(!games.is_empty(), "{} holds no openings", path.display());
    Ok(games)
}

fn parse(line: &str, rule: Rule, size: Size) -> Result<Game> {
    let moves: Vec<_> = moves_of(line, size)?
        .into_iter()
        .collect::<Option<_>>()
        .context("an opening cannot have a pass")?;
    let game = Game::from_moves(rule, size, &moves)?;
    ensure!(game.outcome().is_none(), Error::GameOver);
    Ok(game)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opening(line: &str) -> Result<Game> {
        parse(line, Rule::Freestyle, Size::default())
    }

    #[test]
    fn both_notations_give_the_same_game() {
        assert_eq!(opening("0,0, 1,-1, -7,7").unwrap(), opening("H8 i7a15").unwrap());
        for (line, cause) in [
            ("0,0, 1", "second number"),
            ("0,8", "off the board"),
            ("0,0, 0,0", "occupied"),
            ("0;0", "not an offset"),
        ] {
            assert!(opening(line).unwrap_err().to_string().contains(cause), "{line}");
        }
    }
}
