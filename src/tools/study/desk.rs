//! The tree being studied, and what each command does to it. It neither reads nor draws.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::edit::{extend, remark, transform};
use super::helper::{Finding, Helper, Job};
use crate::records::{Filling, Format, GameTree, NodeId, Note, Step};
use crate::rules::parse_moves;
use crate::tools::record_files;
use crate::tools::source::names;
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
        let replay = tree.main_line().last().and_then(|end| tree.replay(end).ok());
        let rule =
            *tree.rule.get_or_insert(replay.map(|replay| replay.game.rule()).or(tree.likely_rule).unwrap_or_default());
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
        desk.go(GameTree::ROOT).unwrap_or_else(|error| desk.notice = format!("{error:#}"));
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
            remark(&mut self.tree, self.at, &verdict);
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
            "end" => self.go(std::iter::successors(Some(at), |&id| self.tree.children(id).next()).last().unwrap_or(at)),
            "other" => self.go(self.tree.next_sibling(at).or_else(|| self.tree.children(parent?).next()).unwrap_or(at)),
            "analyse" | "analyze" => {
                self.analyses ^= true;
                self.go(at)
            }
            word @ ("solve" | "defend") => {
                ensure!(self.game.outcome().is_none() && self.game.board().five().is_none(), "the game is over");
                self.helper.start(if word == "solve" { Job::Solve } else { Job::Defend }, self.game.clone());
                self.notice = "Solving".into();
                Ok(())
            }
            "save" => self.save(rest.trim()),
            _ => {
                // On a copy, so that a change that makes no legal position changes nothing.
                let mut tree = self.tree.clone();
                let next = self.edit(&mut tree, &word.to_lowercase(), rest, line)?;
                tree.replay(next)?;
                self.has_changes |= tree.nodes().count() != self.tree.nodes().count() || next == at;
                self.tree = tree;
                self.go(next)
            }
        }
    }

    /// Returns the node to go to.
    fn edit(&self, tree: &mut GameTree, word: &str, rest: &str, line: &str) -> Result<NodeId> {
        let (at, size) = (self.at, tree.size);
        let mut set_up = |notes: Vec<Note>| {
            let is_fresh = tree.node(at).step() == Step::None && tree.children(at).next().is_none();
            let id = if is_fresh { at } else { tree.add_child(at, Step::None) };
            for note in notes {
                let is_replaced = |old: &Note| {
                    matches!((old, &note), (Note::Player(_), Note::Player(_)))
                        || matches!((old, &note), (Note::Area(_, a), Note::Area(_, b)) if a == b)
                };
                tree.node_mut(id).notes.retain(|old| !is_replaced(old));
                tree.node_mut(id).add(note);
            }
            Ok(id)
        };
        let areas = |filling| {
            let points = if rest.is_empty() { vec![self.marker] } else { parse_moves(rest)? };
            anyhow::Ok(points.into_iter().map(|point| Note::Area(filling, [point; 2])).collect())
        };
        match word {
            "black" => return set_up(areas(Filling::Stones(Color::Black))?),
            "white" => return set_up(areas(Filling::Stones(Color::White))?),
            "clear" => return set_up(areas(Filling::Empty)?),
            "mover" => return set_up(vec![Note::Player(Some(!self.game.mover()))]),
            "comment" => tree.node_mut(at).set_comment(&rest.replace("\\n", "\n")),
            "label" => tree.node_mut(at).set_label(self.marker, rest),
            "promote" => self.tree.ancestry(at).for_each(|id| tree.promote(id)),
            "mirror" => transform(tree, |point| Point::at(size.width() - 1 - point.x(), point.y())),
            "turn" if size.width() != size.height() => bail!("only a square board can be turned"),
            "turn" => transform(tree, |point| Point::at(point.y(), size.width() - 1 - point.x())),
            "delete" => {
                tree.remove(at);
                return tree.parent(at).context("the start cannot be deleted");
            }
            _ => {
                let hints = crate::records::Hints { size: Some(size), ..Default::default() };
                let pasted = record_files::typed(if word.is_empty() { "" } else { line }, hints)
                    .context("that is neither moves nor a command")?
                    .tree;
                let moves: Vec<_> = pasted.main_line().skip(1).map(|id| pasted.node(id).step().point()).collect();
                let moves = if word.is_empty() { vec![Some(self.marker)] } else { moves };
                // A whole game that begins with a stone on the board is pasted from the start.
                let is_whole =
                    moves.len() > 1 && moves[0].is_some_and(|first| self.game.moves().first() == Some(&first));
                moves
                    .iter()
                    .flatten()
                    .take(usize::from(moves.len() == 1))
                    .try_for_each(|&point| self.game.clone().play(point))?;
                return Ok(if is_whole {
                    extend(tree, GameTree::ROOT, Color::Black, moves)
                } else {
                    extend(tree, at, self.game.mover(), moves)
                });
            }
        }
        Ok(at)
    }

    fn go(&mut self, id: NodeId) -> Result<()> {
        let mut game = self.tree.replay(id)?.game;
        if let Step::Pass(color) = self.tree.node(id).step() {
            game = Game::set_up(
                game.rule(),
                game.size(),
                game.stones().iter().map(|&point| (point, game.stone(point))),
                !color,
            )?;
        }
        (self.game, self.at) = (game, id);
        self.analyse();
        Ok(())
    }

    fn analyse(&mut self) {
        self.report = None;
        if self.analyses { self.helper.start(Job::Analyse, self.game.clone()) } else { self.helper.rest() }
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
            extend(&mut self.tree, self.at, mover, line.into_iter().map(Some));
        }
        format!("{mover} wins with {}.", proof.first_move())
    }

    fn note_defences(&mut self, replies: &[(Point, Solution)]) -> String {
        let holding: Vec<_> =
            replies.iter().filter(|reply| !matches!(reply.1, Solution::Win(_))).map(|reply| reply.0).collect();
        if holding.is_empty() || holding.len() > MOST_DEFENCES {
            return format!("{} of {} moves are not proved to lose to threats.", holding.len(), replies.len());
        }
        for &point in &holding {
            extend(&mut self.tree, self.at, self.game.mover(), [Some(point)]);
        }
        format!("Every move but {} loses to threats.", names(&holding).join(" "))
    }

    fn save(&mut self, name: &str) -> Result<()> {
        let path = if name.is_empty() {
            self.file.clone().context("type save and the name of a new file")?
        } else {
            name.into()
        };
        ensure!(!path.exists() || Some(&path) == self.file.as_ref(), "{} exists: choose another name", path.display());
        let left_out = |format: Format| {
            format.left_out(&self.tree).into_iter().filter(|&kind| kind != "the rule").collect::<Vec<_>>().join(", ")
        };
        let left_out = Format::of(&record_files::extension(&path)).map(left_out).unwrap_or_default();
        record_files::save(&path, &self.tree)?;
        self.notice = format!("Saved {}", path.display());
        if left_out.is_empty() {
            (self.file, self.has_changes) = (Some(path), false);
        } else {
            self.notice = format!("{}, without its {left_out}", self.notice);
        }
        Ok(())
    }
}
