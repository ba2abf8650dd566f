//! Files of self-play games.
//!
//! A shard is the eight bytes `FIVEGAME`, a version byte, and then games. All numbers are little
//! endian, and a point is `32 * y + x` in two bytes.
//!
//! | Part of a game | Bytes |
//! |---|---|
//! | rule code, width, height, result (0 Black lost, 1 draw, 2 Black won) | 4 |
//! | the number of opening stones, and of turns | 2 + 2 |
//! | each opening stone | 2 |
//! | each turn: the move played, the search's best move, its score | 2 + 2 + 2 |
//!
//! Each game is appended in one write, so a killed writer leaves at most one game cut short.

use std::fs::{File, OpenOptions};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::Score;
use crate::rules::{Color, GRID, Game, Outcome, Point, Rule, Size};

const MAGIC: &[u8] = b"FIVEGAME";
const VERSION: u8 = 1;
const OUTCOMES: [Outcome; 3] = [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];

/// One searched position of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Now and then not the best move, for variety.
    pub played: Point,
    pub best: Point,
    /// For the side to move.
    pub score: Score,
}

/// One game of self-play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Episode {
    pub rule: Rule,
    pub size: Size,
    pub outcome: Outcome,
    pub opening: Vec<Point>,
    pub turns: Vec<Turn>,
}

impl Episode {
    fn encode(&self) -> Vec<u8> {
        let result = OUTCOMES.iter().take_while(|&&outcome| outcome != self.outcome).count();
        let mut words = vec![self.opening.len() as u16, self.turns.len() as u16];
        words.extend(self.opening.iter().map(|point| point.index() as u16));
        for turn in &self.turns {
            words.extend([turn.played.index() as u16, turn.best.index() as u16, turn.score.to_bits() as u16]);
        }
        let head = [self.rule.code(), self.size.width() as u8, self.size.height() as u8, result as u8];
        head.into_iter().chain(words.into_iter().flat_map(u16::to_le_bytes)).collect()
    }

    /// Reads the game at the start of `bytes` and moves past it. `None` if it is cut short.
    fn decode(bytes: &mut &[u8]) -> Result<Option<Self>> {
        let Some((&[code, width, height, result, a, b, c, d], rest)) = bytes.split_first_chunk() else {
            return Ok(None);
        };
        let rule = Rule::from_code(code).with_context(|| format!("{code} is no rule"))?;
        let size = Size::new(width.into(), height.into())?;
        let outcome = *OUTCOMES.get(usize::from(result)).with_context(|| format!("{result} is no result"))?;
        let [stones, turns] = [[a, b], [c, d]].map(|count| usize::from(u16::from_le_bytes(count)));
        ensure!(stones + turns <= size.area(), "it has more moves than points");
        let Some((body, rest)) = rest.split_at_checked(2 * stones + 6 * turns) else { return Ok(None) };
        let words: Vec<u16> = body.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word)).collect();
        let point = |word: u16| {
            ensure!(usize::from(word) < GRID, "{word} is no point");
            Ok(Point::from_index(word.into()))
        };
        let opening = words[..stones].iter().map(|&word| point(word)).collect::<Result<Vec<_>>>()?;
        let mut game = Game::from_moves(rule, size, &opening)?;
        let turns = (words[stones..].as_chunks().0.iter())
            .map(|&[played, best, score]| {
                let turn = Turn { played: point(played)?, best: point(best)?, score: Score::from_bits(score as i16) };
                ensure!(game.board().is_empty(turn.best), "a best move is not on an empty point");
                game.play(turn.played)?;
                Ok(turn)
            })
            .collect::<Result<_>>()?;
        *bytes = rest;
        Ok(Some(Self { rule, size, outcome, opening, turns }))
    }
}

/// The whole games in a shard, and the number of bytes up to the end of the last.
fn decode(bytes: &[u8]) -> Result<(Vec<Episode>, usize)> {
    let mut rest = match bytes.strip_prefix(MAGIC) {
        _ if MAGIC.starts_with(bytes) => return Ok((Vec::new(), 0)),
        Some([VERSION, rest @ ..]) => rest,
        Some([version, ..]) => bail!("it has format version {version}, and this program reads version {VERSION}"),
        _ => bail!("it is not a shard of self-play games"),
    };
    let mut episodes = Vec::new();
    while let Some(episode) =
        Episode::decode(&mut rest).with_context(|| format!("game {} is damaged", episodes.len() + 1))?
    {
        episodes.push(episode);
    }
    Ok((episodes, bytes.len() - rest.len()))
}

/// The whole games in the shard at `path`.
pub fn read(path: &Path) -> Result<Vec<Episode>> {
    let read = || anyhow::Ok(decode(&std::fs::read(path)?)?.0);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A shard open for appending.
pub struct Writer {
    file: File,
    /// How many games it holds.
    pub games: u64,
}

impl Writer {
    /// Creates the shard, or goes on after its last whole game.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = OpenOptions::new().create(true).append(true).open(path)?;
            let (episodes, length) = decode(&std::fs::read(path)?)?;
            OpenOptions::new().write(true).open(path)?.set_len(length as u64)?;
            if length == 0 {
                file.write_all(&[MAGIC, &[VERSION]].concat())?;
            }
            Ok(Self { file, games: episodes.len() as u64 })
        };
        open().map_err(|error: anyhow::Error| error.context(format!("cannot write to {}", path.display())))
    }

    pub fn append(&mut self, episode: &Episode) -> Result<()> {
        self.file.write_all(&episode.encode()).context("cannot write a game")?;
        self.games += 1;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A shard as version 1 stores it: renju, h8, then White plays i9 but prefers g7 at -35.
    const VERSION_1: &[u8] = b"FIVEGAME\x01\x04\x0f\x0f\x02\x01\0\x01\0\xe7\0\x08\x01\xc6\0\xdd\xff";

    #[test]
    fn version_1_reads_and_writes() {
        let point = |text: &str| text.parse().unwrap();
        let episode = Episode {
            rule: Rule::Renju,
            size: Size::default(),
            outcome: Outcome::Win(Color::Black),
            opening: vec![point("h8")],
            turns: vec![Turn { played: point("i9"), best: point("g7"), score: Score::estimate(-35) }],
        };
        assert_eq!(episode.encode(), VERSION_1[9..]);
        assert_eq!(decode(VERSION_1).unwrap().0, [episode]);
    }

    #[test]
    fn a_shard_cut_anywhere_keeps_its_whole_games() {
        let bytes = [VERSION_1, &VERSION_1[9..]].concat();
        for length in 0..bytes.len() {
            assert_eq!(decode(&bytes[..length]).unwrap().0.len(), usize::from(length >= VERSION_1.len()));
        }
    }

    #[test]
    fn damage_is_named() {
        for (at, byte, cause) in
            [(0, 0, "not a shard"), (8, 2, "version 2"), (9, 7, "no rule"), (18, 3, "off the board")]
        {
            let mut bytes = VERSION_1.to_vec();
            bytes[at] = byte;
            assert!(format!("{:#}", decode(&bytes).unwrap_err()).contains(cause), "{cause}");
        }
    }
}
