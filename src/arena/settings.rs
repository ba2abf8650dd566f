//! What a match is played under.

use std::path::PathBuf;
use std::time::Duration;

use super::adjudication::{DrawAdjudication, WinAdjudication};
use super::book::Book;
use super::sprt::Sprt;
use crate::rules::opening::OpeningRule;
use crate::{Rule, Size};

/// How the games of a match begin.
#[derive(Clone, Debug, Default)]
pub enum Openings {
    /// From balanced openings that are made as they are needed.
    #[default]
    Generated,
    /// From these, shuffled and each once, and then from generated ones.
    Book(Book),
    /// From the empty board, by this rule. The engines take turns to begin.
    Rule(OpeningRule),
}

/// What holds for all the engines of a match. Take the default, and change what should differ.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(clippy::struct_excessive_bools, reason = "each is a setting of its own")]
pub struct Settings {
    /// The rule of the games.
    pub rule: Rule,
    /// The board.
    pub size: Size,
    /// The games for each two engines that meet, rounded up to an even number; 100 by default.
    pub games: u32,
    /// Whether only the first engine meets the others.
    pub gauntlet: bool,
    /// How the games begin.
    pub openings: Openings,
    /// Whether a book starts over when it runs out. The statistics then hold only for that book.
    pub repeat_openings: bool,
    /// Decides the openings and their order. Without one, a new match draws its own.
    pub seed: Option<u64>,
    /// Ends a match of two engines once it has an answer.
    pub sprt: Option<Sprt>,
    /// How late a move may be; 300 ms by default.
    pub tolerance: Duration,
    /// Whether an engine that passes its memory forfeits. It needs Linux.
    pub strict_memory: bool,
    /// A game is drawn once it has this many stones.
    pub draw_after: Option<usize>,
    /// Ends a game that both engines score as won.
    pub adjudicate_win: Option<WinAdjudication>,
    /// Ends a game that both engines score as level.
    pub adjudicate_draw: Option<DrawAdjudication>,
    /// The games that are played at once, from 1 to 1024. Any other number is taken as the nearest.
    pub concurrency: usize,
    /// The folder that gets each game as a `.psq`, and the match's journal.
    pub save: Option<PathBuf>,
    /// Whether to go on with the match in that folder, if it has been begun. It may now have more `games`.
    pub resume: bool,
    /// The file that each game is appended to as PGN.
    pub pgn: Option<PathBuf>,
    /// The file that the dialogue with each engine is appended to.
    pub log: Option<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            rule: Rule::default(),
            size: Size::default(),
            games: 100,
            gauntlet: false,
            openings: Openings::Generated,
            repeat_openings: false,
            seed: None,
            sprt: None,
            tolerance: Duration::from_millis(300),
            strict_memory: false,
            draw_after: None,
            adjudicate_win: None,
            adjudicate_draw: None,
            concurrency: 1,
            save: None,
            resume: false,
            pgn: None,
            log: None,
        }
    }
}

impl Settings {
    /// How many openings each two engines play, with both colours.
    pub(super) fn rounds(&self) -> u64 {
        self.games.div_ceil(2).into()
    }
}
