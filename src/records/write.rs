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
    /// Adds the lines of another tree on the same board, with their comments, board texts and marks.
    pub(crate) fn graft(&mut self, other: &Self) -> Result<()> {
        ensure!(self.size == other.size, "the games are on different boards: pick one with --number");
        // The nodes above the current one, in the other tree and in this.
        let mut line: Vec<[NodeId; 2]> = Vec::new();
        for id in other.nodes() {
            while line.pop_if(|above| Some(above[0]) != other.parent(id)).is_some() {}
            let (node, own) = (other.node(id), line.last().map_or(Self::ROOT, |above| above[1]));
            let own = if node.step().color().is_some() { self.child_with(own, node.step()) } else { own };
            let target = self.node_mut(own);
            // A position that thousands of games pass through cannot keep the comments of them all.
            if target.comment().len() < 1 << 16 && !target.comment().contains(node.comment()) {
                target.set_comment(format!("{}\n{}", target.comment(), node.comment()).trim_start_matches('\n'));
            }
            node.labels().for_each(|(point, text)| target.set_label(point, text));
            target.notes.extend(
                (node.notes.contains(&Note::Mark) && !target.notes.contains(&Note::Mark)).then_some(Note::Mark),
            );
            line.push([id, own]);
        }
        Ok(())
    }
}

impl Format {
    pub fn of(extension: &str) -> Option<Self> {
        [Sgf, Psq, Lib, Pos, Sav, Txt, Db].into_iter().find(|format| format.extension() == extension)
    }

    pub fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// What of the tree it has no place for.
    pub fn left_out(self, tree: &GameTree) -> Vec<&'static str> {
        let mut kinds = Vec::new();
        let mut needs = |kind, formats: &[Self]| {
            kinds.extend((self != Sgf && !formats.contains(&self) && !kinds.contains(&kind)).then_some(kind));
        };
        tree.rule.inspect(|_| needs("the rule", &[Psq, Db]));
        for id in tree.nodes() {
            let node = tree.node(id);
            tree.next_sibling(id).inspect(|_| needs("variations", &[Lib, Db]));
            for note in &node.notes {
                let is_named = |names: &[&str]| matches!(note, Note::Property(raw) if names.iter().any(|name| raw.strip_prefix(name).is_some_and(|rest| rest.starts_with('['))));
                match note {
                    Note::Comment(_) if node.step().color().is_none() && id != GameTree::ROOT => {
                        needs("comments between moves", &[]);
                    }
                    Note::Comment(_) => needs("comments", &[Lib, Db]),
                    Note::Label(..) => needs("board texts", &[Lib, Db]),
                    Note::Mark => needs("marks", &[Lib]),
                    Note::Area(Filling::Stones(_) | Filling::Empty, _) | Note::Player(_) => {}
                    Note::Area(..) => needs("shapes on the board", &[]),
                    Note::Time(_) => needs("times", &[Psq]),
                    Note::Verdict(_) => {
                        needs(if self == Lib { "the depths and values of verdicts" } else { "verdicts" }, &[Db]);
                    }
                    _ if is_named(&["PB", "PW", psq::STATUS, psq::REPORT]) => needs("names and reports", &[Psq]),
                    _ if is_named(&["OH"]) => needs("marks", &[Lib]),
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
        let is_set_up = |note: &Note| {
            matches!(note, Note::Area(Filling::Stones(_) | Filling::Empty, _) | Note::Player(Some(Color::White)))
        };
        let has_set_up = tree.nodes().any(|id| tree.node(id).notes.iter().any(is_set_up));
        ensure!(self == Sgf || !has_set_up, "a .{} cannot hold a set-up position: save it as .sgf", self.extension());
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
            Sav => {
                small::write_sav(tree.size, &self.moves(tree)?.into_iter().map(|played| played.1).collect::<Vec<_>>())
                    .into()
            }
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
        let steps =
            tree.main_line().filter_map(|id| Some((id, tree.node(id).step().color()?, tree.node(id).step().point())));
        let check = |((id, color, point), mover): ((NodeId, Color, Option<Point>), Color)| {
            ensure!(color == mover, "a .{} cannot hold a move out of turn: save it as .sgf", self.extension());
            ensure!(point.is_none_or(|point| tree.size.contains(point)), "a move is off the board");
            Ok((id, point))
        };
        steps.zip(Color::BOTH.into_iter().cycle()).map(check).collect()
    }

    fn moves(self, tree: &GameTree) -> Result<Vec<(NodeId, Point)>> {
        let moves = self.steps(tree)?.into_iter().map(|(id, point)| Some((id, point?))).collect::<Option<_>>();
        moves.ok_or_else(|| anyhow::anyhow!("a .{} cannot hold a pass: save it as .sgf", self.extension()))
    }
}
