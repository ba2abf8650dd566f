//! Writing a tree in any format, and what that leaves out.

use anyhow::{Result, bail, ensure};

use super::note::{Filling, Note};
use super::tree::{GameTree, NodeId};
use super::{psq, renlib, small};
use crate::rules::{Color, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Sgf,
    Psq,
    Lib,
    Pos,
    Sav,
    /// Pos notation.
    Txt,
    Db,
}

use Format::{Db, Lib, Pos, Psq, Sav, Sgf, Txt};

impl GameTree {
    pub(crate) fn has_set_up(&self) -> bool {
        let is_set_up = |note: &Note| {
            matches!(
                note,
                Note::Area(Filling::Stones(_) | Filling::Empty, _) | Note::Player(Some(Color::White))
            )
        };
        self.nodes().any(|id| self.node(id).notes.iter().any(is_set_up))
    }
}

impl Format {
    pub const ALL: [Self; 7] = [Sgf, Psq, Lib, Pos, Sav, Txt, Db];

    pub fn of(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.extension() == extension)
    }

    pub fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn keeps_the_rule(self) -> bool {
        [Sgf, Psq, Db].contains(&self)
    }

    /// What of the tree it has no place for, besides the rule.
    pub fn left_out(self, tree: &GameTree) -> Vec<&'static str> {
        let mut kinds = Vec::new();
        let mut needs = |kind, formats: &[Self]| {
            kinds.extend((self != Sgf && !formats.contains(&self) && !kinds.contains(&kind)).then_some(kind));
        };
        for id in tree.nodes() {
            let node = tree.node(id);
            if tree.next_sibling(id).is_some() {
                needs("variations", &[Lib, Db]);
            }
            for note in &node.notes {
                let is_named = |names: &[&str]| names.iter().any(|name| note.raw_value(name).is_some());
                match note {
                    Note::Comment(_) | Note::Label(..) | Note::Mark
                        if node.step().color().is_none() && id != GameTree::ROOT =>
                    {
                        needs("notes between moves", &[]);
                    }
                    Note::Comment(_) => needs("comments", &[Lib, Db]),
                    Note::Label(..) => needs("board texts", &[Lib, Db]),
                    Note::Mark => needs("marks", &[Lib]),
                    Note::Area(Filling::Stones(_) | Filling::Empty, _) | Note::Player(_) => {}
                    Note::Area(..) => needs("shapes on the board", &[]),
                    Note::Time(_) => needs("times", &[Psq]),
                    Note::Verdict(_) => {
                        needs(
                            if self == Lib {
                                "the depths and values of verdicts"
                            } else {
                                "verdicts"
                            },
                            &[Db],
                        );
                    }
                    _ if is_named(&["PB", "PW", psq::STATUS, psq::REPORT]) => needs("names and reports", &[Psq]),
                    _ if is_named(&[renlib::OPENING]) => needs("marks", &[Lib]),
                    _ if is_named(&["RU"]) => {}
                    Note::Property(_) => needs("details and other properties", &[]),
                }
            }
        }
        kinds
    }

    /// Refuses what cannot just be left out.
    pub fn check(self, tree: &GameTree) -> Result<()> {
        ensure!(
            !tree.is_text_damaged || [Pos, Sav, Txt].contains(&self),
            "some of the text does not decode, and would be written damaged: name its encoding with --encoding"
        );
        ensure!(
            self == Sgf || !tree.has_set_up(),
            "a .{} cannot hold a set-up position: save it as .sgf",
            self.extension()
        );
        Ok(())
    }

    /// The bytes of a file with this one tree. A database is written by its own module.
    pub fn write(self, tree: &GameTree) -> Result<Vec<u8>> {
        self.check(tree)?;
        let points = |line: Vec<(NodeId, Option<Point>)>| line.into_iter().map(|step| step.1).collect::<Vec<_>>();
        Ok(match self {
            Sgf => tree.to_sgf().into(),
            Lib => renlib::write(tree)?,
            Psq => psq::write(tree, &self.moves(tree)?).into(),
            Sav => small::write_sav(
                tree.size,
                &self.moves(tree)?.into_iter().map(|played| played.1).collect::<Vec<_>>(),
            )
            .into(),
            Pos => small::write_pos(tree.size, &points(self.steps(tree)?))?,
            Txt => (points(self.steps(tree)?)
                .iter()
                .map(|step| step.map_or("--".into(), |point| point.to_string()))
                .collect::<String>()
                + "\n")
                .into(),
            Db => bail!("a game in progress cannot be kept in a .db"),
        })
    }

    /// The moves and passes of the main line.
    fn steps(self, tree: &GameTree) -> Result<Vec<(NodeId, Option<Point>)>> {
        let steps = tree
            .main_line()
            .filter_map(|id| Some((id, tree.node(id).step().color()?, tree.node(id).step().point())));
        let check = |((id, color, point), mover): ((NodeId, Color, Option<Point>), Color)| {
            ensure!(
                color == mover,
                "a .{} cannot hold a move out of turn: save it as .sgf",
                self.extension()
            );
            ensure!(
                point.is_none_or(|point| tree.size.contains(point)),
                "a move is off the board"
            );
            Ok((id, point))
        };
        steps.zip(Color::BOTH.into_iter().cycle()).map(check).collect()
    }

    fn moves(self, tree: &GameTree) -> Result<Vec<(NodeId, Point)>> {
        let moves = self
            .steps(tree)?
            .into_iter()
            .map(|(id, point)| Some((id, point?)))
            .collect::<Option<_>>();
        moves.ok_or_else(|| anyhow::anyhow!("a .{} cannot hold a pass: save it as .sgf", self.extension()))
    }
}
