//! Games on their way out: as a file, as moves, or as the parts of a link.

use fivefold::records::{Encoding, ErrorKind, Format, ReadOptions, SetUp, Writer};
use fivefold::{Game, GameTree, Point, parse_moves};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::BoardView;
use crate::message::{Message, Result, send, send_all};
use crate::source::read_kept;

#[wasm_bindgen]
pub struct SavedFile(fivefold::records::Written);

#[wasm_bindgen]
impl SavedFile {
    pub fn bytes(&self) -> Vec<u8> {
        self.0.bytes.clone()
    }

    /// What the format has no place for.
    pub fn remarks(&self) -> Result<Vec<Ts<Message>>> {
        send_all(self.0.warnings.iter().map(Message::from))
    }
}

/// The file of some games that the browser has kept, in the format that its `name` ends in.
#[wasm_bindgen]
pub fn write(sgfs: Vec<String>, name: &str, encoding: &str) -> Result<SavedFile> {
    let encoding: Encoding = encoding.parse().map_err(Message::english)?;
    let mut writer = Writer::new(Format::of_name(name).unwrap_or(Format::Sgf)).encoding(encoding);
    for sgf in sgfs {
        writer.add(&read_kept(&sgf)?)?;
    }
    Ok(SavedFile(writer.finish()?))
}

/// A position in the notation that every command of `fivefold` takes. Links hold these fields, so they must keep
/// their meaning.
#[derive(Deserialize, Serialize, Tsify)]
pub struct Typed {
    rule: String,
    size: String,
    /// As `h8i8/g7/white`, or empty.
    setup: String,
    moves: String,
}

impl Typed {
    pub fn of(game: &Game) -> Result<Self> {
        if game.size().points().any(|point| game.is_neutral(point)) {
            return Err(ErrorKind::NoSetUp(Format::Txt).into());
        }
        Ok(Self {
            rule: game.rule().to_string(),
            size: game.size().to_string(),
            setup: SetUp::at_start_of(game)
                .map(|set_up| set_up.to_string())
                .unwrap_or_default(),
            moves: game.moves().iter().map(Point::to_string).collect(),
        })
    }

    pub fn to_tree(&self) -> Result<GameTree> {
        let mut read_options = ReadOptions::default();
        read_options.rule = Some(self.rule.parse()?);
        read_options.size = Some(self.size.parse()?);
        let mut tree = GameTree::from_text(&self.setup, read_options)?;
        let mut game = tree.replay_main_line()?.into_game();
        let (start, mover) = (tree.main_line().last().unwrap_or(GameTree::ROOT), game.mover());
        let moves = parse_moves(&self.moves)?;
        moves.iter().try_for_each(|&point| game.play(point))?;
        tree.extend(start, mover, moves.into_iter().map(Some));
        Ok(tree)
    }
}

/// The board of a typed position.
#[wasm_bindgen]
pub fn illustration(typed: Ts<Typed>) -> Result<Ts<BoardView>> {
    send(BoardView::of(typed.to_rust()?.to_tree()?.replay_main_line()?.game()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_gives_its_position_back() {
        for (setup, moves) in [("", "h8i9"), ("h8i8/g7/white", "a1b2"), ("//white", "h8")] {
            let link = Typed {
                rule: "renju".into(),
                size: "15x15".into(),
                setup: setup.into(),
                moves: moves.into(),
            };
            let tree = link.to_tree().unwrap();
            let again = Typed::of(tree.replay_main_line().unwrap().game()).unwrap();
            assert_eq!(
                [again.rule, again.size, again.setup, again.moves],
                ["renju", "15x15", setup, moves]
            );
        }
    }
}
