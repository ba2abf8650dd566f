//! The player's results against the engine, in a file that several programs may add to at once.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use fivefold::files::{self, Destination};
use fivefold::play::Setup;
use fivefold::text::excerpt;
use fivefold::{Color, GameResult, Level};

const VERSION: u64 = 1;
const VARIABLE: &str = "FIVEFOLD_RESULTS";

/// A file of results, and what it held when it was last read.
pub struct Results {
    path: PathBuf,
    games: Vec<(Level, GameResult)>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u64,
    /// Oldest first.
    games: Vec<StoredGame>,
}

/// What every version of the file has.
#[derive(Deserialize)]
struct Head {
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredGame {
    level: String,
    result: String,
    color: String,
    rule: String,
    size: String,
}

impl Results {
    /// The file that the environment names, or else the one in the user's data folder. An empty name asks for none.
    pub fn usual_path() -> Option<PathBuf> {
        match env::var_os(VARIABLE) {
            Some(name) => (!name.is_empty()).then(|| name.into()),
            None => Some(data_folder()?.join("fivefold").join("results.json")),
        }
    }

    /// A file that does not exist has no games, and is made with the first.
    pub fn open(path: PathBuf) -> Result<Self> {
        let (_, games) = read(&path)?;
        Ok(Self { path, games })
    }

    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    pub fn suggested(&self) -> Level {
        Level::suggested(self.games.iter().copied())
    }

    /// The games won against `level`, and those played.
    pub fn score_against(&self, level: Level) -> (usize, usize) {
        let games = || self.games.iter().filter(|game| game.0.number() == level.number());
        (
            games().filter(|game| game.1 == GameResult::Win).count(),
            games().count(),
        )
    }

    /// Adds a game that the player had `color` in. If it cannot be saved, it still counts until the program ends.
    pub fn add(&mut self, setup: &Setup, color: Color, level: Level, result: GameResult) -> Result<()> {
        self.games.push((level, result));
        if let Some(folder) = self.path.parent() {
            fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        let mut destination = Destination::locked(&self.path)?;
        let (mut stored, mut games) = read(&self.path)?;
        games.push((level, result));
        stored.games.push(StoredGame {
            level: level.to_string(),
            result: name(result).into(),
            color: color.name().into(),
            rule: setup.rule.to_string(),
            size: setup.size.to_string(),
        });
        let text = serde_json::to_string_pretty(&stored)? + "\n";
        destination.write(text.as_bytes())?;
        self.games = games;
        Ok(())
    }
}

fn data_folder() -> Option<PathBuf> {
    let named = |variable| {
        env::var_os(variable)
            .map(PathBuf::from)
            .filter(|path| path.is_absolute())
    };
    if cfg!(windows) {
        return named("APPDATA");
    }
    let usual = if cfg!(target_os = "macos") {
        "Library/Application Support"
    } else {
        ".local/share"
    };
    named("XDG_DATA_HOME").or_else(|| Some(env::home_dir()?.join(usual)))
}

fn read(path: &Path) -> Result<(Stored, Vec<(Level, GameResult)>)> {
    let text = if path.exists() {
        files::read_text(path)?
    } else {
        String::new()
    };
    parse(&text).with_context(|| format!("cannot read the results in {}", path.display()))
}

fn parse(text: &str) -> Result<(Stored, Vec<(Level, GameResult)>)> {
    let mut stored = Stored {
        version: VERSION,
        games: Vec::new(),
    };
    if !text.trim().is_empty() {
        let Head { version } = serde_json::from_str(text)?;
        ensure!(
            version == VERSION,
            "they have version {version}, and this Fivefold reads {VERSION}"
        );
        stored = serde_json::from_str(text)?;
    }
    let mut games = Vec::new();
    for (number, game) in (1..).zip(&stored.games) {
        let mut results = [GameResult::Win, GameResult::Draw, GameResult::Loss].into_iter();
        let Some(result) = results.find(|&result| name(result) == game.result) else {
            bail!("game {number}: '{}' is not win, draw or loss", excerpt(&game.result));
        };
        games.push((game.level.parse().with_context(|| format!("game {number}"))?, result));
    }
    Ok((stored, games))
}

fn name(result: GameResult) -> &'static str {
    match result {
        GameResult::Win => "win",
        GameResult::Draw => "draw",
        GameResult::Loss => "loss",
    }
}
