//! The tree being studied, and what each command does to it. It neither reads nor draws.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::edit::{moves_in, set_up, transform};
use super::helper::{Finding, Helper, Job};
use crate::records::{Filling, GameTree, NodeId, Note};
use crate::rules::parse_moves;
use crate::tools::record_files;
use crate::tools::words::names;
use crate::{Color, Game, Point, Report, Solution};

/// With more defences than this there is no threat to speak of, so they are not added to the tree.
const MOST_DEFENCES: usize = 20;

pub struct Desk {
    pub tree: GameTree,
    pub at: NodeId,
    pub game: Game,
    pub marker: Point,
    pub report: Option<Report>,
    pub notice: String,
    pub has_changes: bool,
    pub analyses: bool,
    /// The file that it may be saved over.
    file: Option<PathBuf>,
    helper: Helper,
}

impl Desk {
    pub fn new(mut tree: GameTree, file: Option<PathBuf>, helper: Helper) -> Self {
        let (rule, assumption) = tree.assumed_rule();
        tree.rule = Some(rule);
        tree.remarks
            .extend(assumption.filter(|_| tree.nodes().nth(1).is_some()));
        let (game, marker, notice) = (Game::new(rule, tree.size), tree.size.centre(), tree.remarks.join(" "));
        let mut desk = Self {
            tree,
            at: GameTree::ROOT,
            game,
            marker,
            report: None,
            notice,
            has_changes: false,
            analyses: true,
            file,
            helper,
        };
        desk.go(GameTree::ROOT)
            .unwrap_or_else(|error| desk.notice = format!("{error:#}"));
        desk
    }

    /// Takes in what the engine has found.
    pub fn listen(&mut self) {
        while let Some(finding) = self.helper.finding() {
            let verdict = match finding {
                Finding::Progress(report) => {
                    self.report = Some(report);
                    continue;
                }
                Finding::Win(solution) => self.note_win(&solution),
                Finding::Replies(replies) => self.note_defences(&replies),
            };
            self.tree.node_mut(self.at).append_comment(&verdict);
            (self.notice, self.has_changes) = (verdict, true);
            self.analyse();
        }
    }

    /// Carries out a typed command, or one that a key stands for.
    pub fn command(&mut self, line: &str) -> Result<()> {
        let (word, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let (at, parent) = (self.at, self.tree.parent(self.at));
        let next = self.tree.children(at).next();
        match word.to_lowercase().as_str() {
            "back" => self.go(parent.unwrap_or(at)),
            "on" => self.go(next.unwrap_or(at)),
            "start" => self.go(GameTree::ROOT),
            "end" => self.go(std::iter::successors(Some(at), |&id| self.tree.children(id).next())
                .last()
                .unwrap_or(at)),
            "other" => self.go(self
                .tree
                .next_sibling(at)
                .or_else(|| self.tree.children(parent?).next())
                .unwrap_or(at)),
            "analyse" | "analyze" => {
                self.analyses ^= true;
                self.go(at)
            }
            word @ ("solve" | "defend") => {
                ensure!(
                    self.game.outcome().is_none() && self.game.board().five().is_none(),
                    "the game is over"
                );
                self.helper.start(
                    if word == "solve" { Job::Solve } else { Job::Defend },
                    self.game.clone(),
                );
                self.notice = "Solving".into();
                Ok(())
            }
            "save" => self.save(rest.trim()),
            "" => self.add_moves(vec![Some(self.marker)]),
            word => match self.edit(word, rest)? {
                Some(next) => {
                    self.has_changes = true;
                    self.go(next)
                }
                None => self.add_moves(moves_in(line, self.tree.size)?),
            },
        }
    }

    /// Returns the node to go to, or `None` if the word names no change to the tree.
    fn edit(&mut self, word: &str, rest: &str) -> Result<Option<NodeId>> {
        let (size, tree, mut at) = (self.tree.size, &mut self.tree, self.at);
        let areas = |filling| {
            let points = if rest.is_empty() {
                vec![self.marker]
            } else {
                parse_moves(rest)?
            };
            anyhow::Ok(
                points
                    .into_iter()
                    .map(|point| Note::Area(filling, [point; 2]))
                    .collect(),
            )
        };
        match word {
            "black" => at = set_up(tree, at, areas(Filling::Stones(Color::Black))?)?,
            "white" => at = set_up(tree, at, areas(Filling::Stones(Color::White))?)?,
            "clear" => at = set_up(tree, at, areas(Filling::Empty)?)?,
            "mover" => at = set_up(tree, at, vec![Note::Player(Some(!self.game.mover()))])?,
            "comment" => tree.node_mut(at).set_comment(&rest.replace("\\n", "\n")),
            "label" => tree.node_mut(at).set_label(self.marker, rest),
            "promote" => tree
                .ancestry(at)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|id| tree.promote(id)),
            "mirror" => transform(tree, |point| Point::at(size.width() - 1 - point.x(), point.y())),
            "turn" if size.width() != size.height() => bail!("only a square board can be turned"),
            "turn" => transform(tree, |point| Point::at(point.y(), size.width() - 1 - point.x())),
            "delete" => {
                at = tree.parent(at).context("the start cannot be deleted")?;
                tree.remove(self.at);
            }
            _ => return Ok(None),
        }
        Ok(Some(at))
    }

    /// Follows or adds a line, unless it is not legal.
    fn add_moves(&mut self, moves: Vec<Option<Point>>) -> Result<()> {
        let (from, mover) = match moves[..] {
            [Some(point)] => {
                // A record may end in a forbidden move, but none is added by hand.
                self.game.clone().play(point)?;
                (self.at, self.game.mover())
            }
            // A whole game that begins with a stone on the board is pasted from the start.
            [Some(first), ..] if self.game.moves().first() == Some(&first) => (GameTree::ROOT, Color::Black),
            _ => (self.at, self.game.mover()),
        };
        let (end, first_new) = self.tree.extend(from, mover, moves);
        self.go(end)
            .inspect_err(|_| first_new.into_iter().for_each(|id| self.tree.remove(id)))?;
        self.has_changes |= first_new.is_some();
        Ok(())
    }

    fn go(&mut self, id: NodeId) -> Result<()> {
        (self.game, self.at) = (self.tree.position_at(id)?, id);
        self.analyse();
        Ok(())
    }

    fn analyse(&mut self) {
        self.report = None;
        if self.analyses {
            self.helper.start(Job::Analyse, self.game.clone())
        } else {
            self.helper.rest()
        }
    }

    fn note_win(&mut self, solution: &Solution) -> String {
        let mover = self.game.mover();
        let Solution::Win(proof) = solution else {
            return if *solution == Solution::None {
                format!("{mover} has no win by threats.")
            } else {
                "The solver ran out of time.".into()
            };
        };
        let others = proof
            .defences()
            .into_iter()
            .take(MOST_DEFENCES)
            .map(|defence| [vec![proof.first_move(), defence.point], defence.line].concat());
        for line in [proof.main_line()].into_iter().chain(others) {
            self.tree.extend(self.at, mover, line.into_iter().map(Some));
        }
        format!("{mover} wins with {}.", proof.first_move())
    }

    fn note_defences(&mut self, replies: &[(Point, Solution)]) -> String {
        let holding: Vec<_> = replies
            .iter()
            .filter(|reply| !matches!(reply.1, Solution::Win(_)))
            .map(|reply| reply.0)
            .collect();
        if holding.is_empty() || holding.len() > MOST_DEFENCES {
            return format!(
                "{} of {} moves are not proved to lose to threats.",
                holding.len(),
                replies.len()
            );
        }
        for &point in &holding {
            self.tree.extend(self.at, self.game.mover(), [Some(point)]);
        }
        format!("Every move but {} loses to threats.", names(&holding).join(" "))
    }

    fn save(&mut self, name: &str) -> Result<()> {
        let path = if name.is_empty() {
            self.file.clone().context("type save and the name of a new file")?
        } else {
            name.into()
        };
        ensure!(
            !path.exists() || Some(&path) == self.file.as_ref(),
            "{} exists: choose another name",
            path.display()
        );
        let left_out = record_files::save(&path, &self.tree)?.join(", ");
        self.notice = format!("Saved {}", path.display());
        if left_out.is_empty() {
            (self.file, self.has_changes) = (Some(path), false);
        } else {
            self.notice = format!("{}, without its {left_out}", self.notice);
        }
        Ok(())
    }
}
