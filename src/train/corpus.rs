//! The games of many shards, read a block at a time so that memory does not grow with them.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::game_record::GameRecord;
use super::shard::{Place, Reader};

/// The games in a block.
const BLOCK: u64 = 100;
/// Every 25th game is held out, up to a limit.
const HELD_OUT_SHARE: u64 = 25;
const MOST_HELD_OUT: usize = 2_000;

/// Some games that follow each other in a shard.
pub struct Block<'a> {
    path: &'a Path,
    place: Place,
    games: u64,
    /// From this game of the shard on, the share that is held out is left out.
    held_out_from: u64,
}

pub struct Corpus<'a> {
    pub blocks: Vec<Block<'a>>,
    pub held_out: Vec<GameRecord>,
    /// How many are not held out.
    pub games: u64,
}

impl<'a> Corpus<'a> {
    /// Checks every game. Its place in its shard decides whether it is held out, so that the newest
    /// held-out games are ones that no earlier generation has trained on.
    pub fn survey(shards: &'a [PathBuf]) -> Result<Self> {
        let mut blocks = Vec::<Block>::new();
        let mut held_out = VecDeque::new();
        for path in shards {
            let mut reader = Reader::open(path)?;
            while let (place, Some(record)) = (reader.place, reader.next().transpose()?) {
                if place.games.is_multiple_of(BLOCK) {
                    blocks.push(Block {
                        path,
                        place,
                        games: 0,
                        held_out_from: 0,
                    });
                }
                let last = blocks.len() - 1;
                blocks[last].games += 1;
                if may_be_held_out(place.games) {
                    held_out.push_back((last, place.games, record));
                }
                if held_out.len() > MOST_HELD_OUT
                    && let Some((block, number, _)) = held_out.pop_front()
                {
                    blocks[block].held_out_from = number + 1;
                }
            }
        }
        let games = blocks.iter().map(|block| block.games).sum::<u64>() - held_out.len() as u64;
        ensure!(games > 0, "the shards hold no games");
        Ok(Self {
            blocks,
            held_out: held_out.into_iter().map(|(.., record)| record).collect(),
            games,
        })
    }
}

impl Block<'_> {
    /// Its games that are not held out.
    pub fn read(&self) -> Result<Vec<GameRecord>> {
        let numbered = (self.place.games..self.place.games + self.games).zip(Reader::open(self.path)?.at(self.place)?);
        numbered
            .filter(|&(number, _)| number < self.held_out_from || !may_be_held_out(number))
            .map(|(_, record)| record)
            .collect()
    }
}

fn may_be_held_out(number: u64) -> bool {
    (number + 1).is_multiple_of(HELD_OUT_SHARE)
}
