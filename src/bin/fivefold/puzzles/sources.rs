//! Where puzzles come from: records, typed positions and self-play.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::collection::skipping;
use crate::messages::warn;
use crate::record_files::{warning_text, with_flags};
use crate::source;
use fivefold::files::{FileError, FileErrorKind, Games, records_in};
use fivefold::pupil::PupilGame;
use fivefold::puzzles::Puzzle;
use fivefold::records::{ErrorKind, ReadOptions, Reader, RecordError, Warning};
use fivefold::{Color, GameTree, Rule, Size};

/// Self-play gives up after this many games, in case no puzzle can fit.
const MOST_FRESH_GAMES: u64 = 100_000;

/// A piece of work that gives puzzles.
pub enum Task {
    Composed(Box<Puzzle>),
    Game(Box<GameTree>),
    PupilGame(Box<PupilGame>),
    /// With the seed of its game.
    SelfPlay(Rule, Size, u64),
}

pub type Tasks<'a> = Box<dyn Iterator<Item = Task> + Send + 'a>;

#[derive(Clone, Copy)]
pub struct Sources {
    pub read_options: ReadOptions,
    /// After how many moves of each record its puzzle is.
    pub moves: Option<usize>,
    /// Whether an unfinished record is a puzzle even without a set-up.
    pub are_composed: bool,
}

pub fn self_play(read_options: ReadOptions, seed: u64) -> Tasks<'static> {
    let rule = read_options.rule.unwrap_or_default();
    let size = read_options.size.unwrap_or_default();
    let first = seed.wrapping_mul(MOST_FRESH_GAMES + 1);
    Box::new((0..MOST_FRESH_GAMES).map(move |game| Task::SelfPlay(rule, size, first.wrapping_add(game))))
}

pub fn of_pupil(games: Vec<PupilGame>) -> Tasks<'static> {
    Box::new(games.into_iter().map(|game| Task::PupilGame(Box::new(game))))
}

impl Sources {
    /// Reads each file only when its turn comes, and warns of what it skips.
    pub fn read(self, arguments: &[PathBuf]) -> Tasks<'_> {
        let is_a_path = |argument: &&PathBuf| argument.is_dir() || source::is_file(argument, self.read_options);
        let (paths, texts): (Vec<_>, Vec<_>) = arguments.iter().partition(is_a_path);
        let typed = texts.into_iter().flat_map(move |text| {
            self.of_text(text).unwrap_or_else(|error| {
                warn(&format!("{:#}", with_flags(error)));
                Vec::new()
            })
        });
        let paths: Vec<_> = paths.into_iter().cloned().collect();
        let in_files = records_in(&paths).into_iter().flat_map(move |path| {
            path.and_then(|path| self.of_file(path)).unwrap_or_else(|error| {
                warn(&skipping(&error, None));
                Box::new(std::iter::empty())
            })
        });
        Box::new(typed.chain(in_files))
    }

    fn of_text(self, text: &Path) -> Result<Vec<Task>> {
        if text != Path::new("-") {
            let mut tasks = Vec::new();
            let text = text.to_string_lossy();
            let trees = Reader::typed(&text, self.read_options).and_then(Iterator::collect::<Result<Vec<_>, _>>);
            for tree in trees.with_context(|| source::neither(&text))? {
                tasks.extend(self.tasks(tree)?);
            }
            return Ok(tasks);
        }
        let mut tasks = Vec::new();
        for tree in Reader::new(io::stdin(), "", self.read_options).context("cannot read stdin")? {
            match tree.and_then(|tree| self.tasks(tree)) {
                Ok(more) => tasks.extend(more),
                Err(error) => warn(&format!("skipped a game of stdin: {error}")),
            }
        }
        Ok(tasks)
    }

    fn of_file(self, path: PathBuf) -> Result<Tasks<'static>, FileError> {
        let games = Games::open(&path, self.read_options)?.enumerate();
        let mut has_warned = false;
        Ok(Box::new(games.flat_map(move |(index, tree)| {
            let tasks = tree.and_then(|tree| {
                // A win under one rule is often none under another.
                if !has_warned && tree.known_rule().is_none() {
                    has_warned = true;
                    let warning = Warning::RuleAssumed(tree.played_rule());
                    warn(&format!("{}: {}", path.display(), warning_text(&warning)));
                }
                if tree.warnings().contains(&Warning::CutShort) {
                    warn(&format!("{}: {}", path.display(), Warning::CutShort));
                }
                let tasks = self.tasks(tree);
                tasks.map_err(|error| FileError::new(&path, FileErrorKind::Record(error)))
            });
            tasks.unwrap_or_else(|error| {
                warn(&skipping(&error, Some(index)));
                Vec::new()
            })
        })))
    }

    fn tasks(self, tree: GameTree) -> Result<Vec<Task>, RecordError> {
        // A name or a comment that cannot be decoded must not be written into a puzzle.
        if tree.warnings().contains(&Warning::Undecodable) {
            return Err(ErrorKind::Undecodable.into());
        }
        let composed = |puzzle| Task::Composed(Box::new(puzzle));
        if let Some(moves) = self.moves {
            let game = tree.replay_moves(moves)?.into_game();
            if game.outcome().is_some() {
                return Err(fivefold::Error::GameOver.into());
            }
            return Ok(vec![composed(Puzzle::new(&game))]);
        }
        let was_played = tree.outcome().is_some() && tree.player(Color::Black).is_some();
        if self.are_composed || tree.has_set_up() && !was_played {
            let puzzles = Puzzle::all_in(&tree)?;
            if !puzzles.is_empty() {
                return Ok(puzzles.into_iter().map(composed).collect());
            }
        }
        tree.replay_main_line()?;
        Ok(vec![Task::Game(Box::new(tree))])
    }
}
