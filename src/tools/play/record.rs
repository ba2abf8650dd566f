//! The game in progress with its times, and the record that it goes on from.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use crate::records::{Format, GameTree, NodeId, Note, Replay, Step};
use crate::tools::record_files;
use crate::{Color, Error, Game, Outcome, Point, files};

#[derive(Clone, Copy)]
pub enum Concession {
    Resignation,
    Time,
}

pub struct Record {
    pub game: Game,
    /// What the players did under an opening rule, in the words that they type.
    pub opening: Vec<String>,
    /// Who has lost off the board, and how.
    pub conceded: Option<(Color, Concession)>,
    times: Vec<Duration>,
    /// What was loaded, with the nodes of the game's start and of the moves that it had then.
    loaded: GameTree,
    path: Vec<NodeId>,
}

/// The format that a game is saved in: SGF, unless the name asks for another.
fn format_of(path: &Path) -> Format {
    Format::of(&record_files::extension(path))
        .filter(|&format| format != Format::Txt)
        .unwrap_or(Format::Sgf)
}

/// Whether saving what was read from a file gives all of it back.
pub fn may_replace(path: &Path) -> bool {
    let is_sgf = || files::read_text(path).is_ok_and(|text| text.trim_start().starts_with("(;"));
    record_files::is_read_whole(path) || format_of(path) == Format::Sgf && is_sgf()
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self {
            loaded: GameTree::new(Some(game.rule()), game.size()),
            path: vec![GameTree::ROOT],
            opening: Vec::new(),
            conceded: None,
            times: Vec::new(),
            game,
        }
    }

    pub fn resume(loaded: GameTree, Replay { game, path, .. }: Replay) -> Self {
        Self {
            times: path[1..]
                .iter()
                .map(|&id| loaded.node(id).time().unwrap_or_default())
                .collect(),
            opening: Vec::new(),
            conceded: None,
            game,
            loaded,
            path,
        }
    }

    pub fn play(&mut self, point: Point, time: Duration) -> Result<(), Error> {
        self.game.play(point)?;
        self.times.push(time);
        Ok(())
    }

    pub fn undo(&mut self) {
        self.game.undo();
        self.times.pop();
    }

    /// The time of all the moves of one side.
    pub fn time_used(&self, color: Color) -> Duration {
        let moves = self.game.moves().iter().zip(&self.times);
        moves
            .filter(|&(&point, _)| self.game.stone(point) == Some(color))
            .map(|(_, &time)| time)
            .sum()
    }

    /// What saving there would leave out of the record that was loaded.
    pub fn left_out(&self, path: &Path) -> Vec<&'static str> {
        format_of(path).left_out(&self.loaded)
    }

    /// `players` are Black and White, unless the record names them already.
    pub fn save(&self, path: &Path, players: [&str; 2]) -> Result<()> {
        files::replace(path, &format_of(path).write(&self.tree(players))?)
    }

    /// The loaded tree, with the game for its main line.
    fn tree(&self, players: [&str; 2]) -> GameTree {
        let (mut tree, moves) = (self.loaded.clone(), self.game.moves());
        let kept = self.path[1..]
            .iter()
            .zip(moves)
            .take_while(|&(&id, &point)| tree.node(id).step().point() == Some(point))
            .count();
        // Moves that were taken back stay as a variation only if somebody has added to them.
        for &id in self.path[kept + 1..].iter().rev() {
            if tree.children(id).next().is_none()
                && tree.node(id).notes.iter().all(|note| matches!(note, Note::Time(_)))
            {
                tree.remove(id);
            }
        }
        let mut at = self.path[kept];
        for (&point, &time) in moves.iter().zip(&self.times).skip(kept) {
            at = tree.child_with(at, Step::Move(self.game.stone(point).unwrap_or(Color::Black), point));
            tree.promote(at);
            if tree.node(at).time().is_none() {
                tree.node_mut(at).add(Note::Time(time));
            }
        }
        tree.rule = Some(self.game.rule());
        let root = tree.node_mut(GameTree::ROOT);
        for (name, player) in ["PB", "PW"].into_iter().zip(players) {
            root.set_property(name, &root.property(name).unwrap_or(player.into()));
        }
        if !self.opening.is_empty() {
            root.set_property("ON", &self.opening.join(" "));
        }
        if let Some((loser, how)) = self.conceded {
            root.set_property(
                "RE",
                &format!(
                    "{}+{}",
                    ["W", "B"][loser],
                    match how {
                        Concession::Resignation => 'R',
                        Concession::Time => 'T',
                    }
                ),
            );
        } else if kept + 1 < self.path.len() || kept < moves.len() {
            let result = |outcome| {
                if let Outcome::Win(winner) = outcome {
                    ["B+", "W+"][winner]
                } else {
                    "0"
                }
            };
            root.set_property("RE", self.game.outcome().map_or("", result));
        }
        tree
    }
}
