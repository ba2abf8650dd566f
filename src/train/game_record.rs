//! One game of self-play, and its bytes.
//!
//! Every number has two bytes, little endian, unless the table says otherwise. A point is
//! `32 * y + x`. Version 1 has no branches, nor their count.
//!
//! | Part | Numbers |
//! |---|---|
//! | head | rule code, width, height and result (0 Black lost, 1 draw, 2 Black won) in a byte each; the main line; a count of branches |
//! | line | counts of stones and of turns; each stone; each turn |
//! | turn | the move played, the search's best move, its score |
//! | branch | after how many turns of the main line it starts; a line |

use anyhow::{Context, Result, ensure};

use crate::rules::GRID;
use crate::{Color, Game, Outcome, Point, Report, Rule, Score, Size};

const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    One = 1,
    Two = 2,
}

/// One searched position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Now and then not the best move, for variety.
    pub played: Point,
    pub best: Point,
    /// For the side to move.
    pub score: Score,
}

impl Turn {
    /// The turn in which a search's best move is played.
    pub fn of(report: &Report) -> Self {
        Self {
            played: report.best(),
            best: report.best(),
            score: report.score(),
        }
    }
}

/// Some moves that were not searched, and then some that were.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stretch {
    pub stones: Vec<Point>,
    pub turns: Vec<Turn>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    pub rule: Rule,
    pub size: Size,
    pub outcome: Outcome,
    pub main: Stretch,
    /// Each with the number of turns of the main line before it, in their order.
    pub branches: Vec<(usize, Stretch)>,
}

/// The bytes end in the middle of a game that is sound so far.
#[derive(Debug, thiserror::Error)]
#[error("it is cut short")]
pub struct CutShort;

impl GameRecord {
    pub fn encode(&self, version: Version) -> Vec<u8> {
        let result = OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count();
        let mut words = Vec::new();
        self.main.encode(&mut words);
        if version != Version::One {
            words.push(self.branches.len() as u16);
            for (after, branch) in &self.branches {
                words.push(*after as u16);
                branch.encode(&mut words);
            }
        }
        let head = [
            self.rule.code(),
            self.size.width() as u8,
            self.size.height() as u8,
            result as u8,
        ];
        head.into_iter()
            .chain(words.into_iter().flat_map(u16::to_le_bytes))
            .collect()
    }

    /// Reads the game at the start of `bytes`, checks that its moves are legal, and moves past it.
    pub fn decode(version: Version, bytes: &mut &[u8]) -> Result<Self> {
        let [code, width, height, result] = take(bytes)?;
        let rule = Rule::from_code(code).with_context(|| format!("{code} is no rule"))?;
        let size = Size::new(width.into(), height.into())?;
        let outcome = *OUTCOMES
            .get(usize::from(result))
            .with_context(|| format!("{result} is no result"))?;
        let main = Stretch::decode(bytes, Game::new(rule, size))?;
        let mut game = Game::from_moves(rule, size, &main.stones)?;
        let mut branches = Vec::new();
        for _ in 0..if version == Version::One { 0 } else { word(bytes)? } {
            let done = game.moves().len() - main.stones.len();
            let after = usize::from(word(bytes)?);
            let between = main.turns.get(done..after).context("a branch is out of place")?;
            between.iter().try_for_each(|turn| game.play(turn.played))?;
            branches.push((after, Stretch::decode(bytes, game.clone())?));
        }
        Ok(Self {
            rule,
            size,
            outcome,
            main,
            branches,
        })
    }

    pub fn positions(&self) -> usize {
        self.main.turns.len()
            + self
                .branches
                .iter()
                .map(|(_, branch)| branch.turns.len())
                .sum::<usize>()
    }
}

impl Stretch {
    fn encode(&self, words: &mut Vec<u16>) {
        words.extend([self.stones.len() as u16, self.turns.len() as u16]);
        words.extend(self.stones.iter().map(|point| point.index() as u16));
        for Turn { played, best, score } in &self.turns {
            words.extend([played.index() as u16, best.index() as u16, score.to_bits() as u16]);
        }
    }

    fn decode(bytes: &mut &[u8], mut game: Game) -> Result<Self> {
        let stones = word(bytes)?;
        let turns = word(bytes)?;
        let mut stretch = Self::default();
        ensure!(
            usize::from(stones) + usize::from(turns) <= game.size().area(),
            "it has more moves than points"
        );
        for _ in 0..stones {
            let stone = point(bytes)?;
            game.play(stone)?;
            stretch.stones.push(stone);
        }
        for _ in 0..turns {
            let played = point(bytes)?;
            let best = point(bytes)?;
            let score = Score::from_bits(word(bytes)? as i16);
            ensure!(game.board().is_empty(best), "a best move is not on an empty point");
            game.play(played)?;
            stretch.turns.push(Turn { played, best, score });
        }
        Ok(stretch)
    }
}

pub fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], CutShort> {
    let (&first, rest) = bytes.split_first_chunk().ok_or(CutShort)?;
    *bytes = rest;
    Ok(first)
}

fn word(bytes: &mut &[u8]) -> Result<u16, CutShort> {
    take(bytes).map(u16::from_le_bytes)
}

fn point(bytes: &mut &[u8]) -> Result<Point> {
    let index = usize::from(word(bytes)?);
    ensure!(index < GRID, "{index} is no point");
    Ok(Point::from_index(index))
}
