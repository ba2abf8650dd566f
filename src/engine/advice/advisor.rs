//! Searching for advice.

use super::answer::Advice;
use super::effort::{self, Work};
use super::estimate::Estimate;
use super::stage::Stage;
use super::tree::Node;
use crate::engine::request::Footing;
use crate::engine::search::{Pv, Report, Score};
use crate::engine::thinking::Thinking;
use crate::engine::{Engine, Request};
use crate::rules::opening::{Action, Opening, Phase, Turn};
use crate::rules::{Error, Game, Point};
use crate::support::slices::run_to_end;

/// A search gets a thread for each so many of its nodes.
const NODES_PER_THREAD: u64 = 10_000;

/// The searches behind the [`Advice`] on one stage of an opening. Each [`Engine::advise`] goes on with them.
#[derive(Clone, Debug)]
pub struct Advisor {
    game: Game,
    turns: Vec<Turn>,
    declared: Option<usize>,
    offered: Vec<Point>,
    /// Whether chance has a say in which stones are tried first.
    is_varied: bool,
    root: Node,
    nodes: u64,
}

/// What the longest search of a position has found.
pub(crate) struct Finding<'a> {
    pub game: Game,
    pub line: &'a Pv,
    pub depth: u32,
    pub nodes: u64,
}

impl Advisor {
    /// One that has searched nothing yet.
    #[must_use]
    pub fn new(opening: &Opening) -> Self {
        Self {
            declared: opening.declared(),
            offered: opening.offers().to_vec(),
            ..Self::of_turns(opening.game(), opening.turns_left())
        }
    }

    pub(crate) fn of_turns(game: &Game, turns: &[Turn]) -> Self {
        Self {
            game: game.clone(),
            turns: turns.to_vec(),
            declared: None,
            offered: Vec::new(),
            is_varied: false,
            root: Node::default(),
            nodes: 0,
        }
    }

    /// For keeping one of the legal `offers`, which may be symmetric.
    pub(crate) fn of_offers(game: &Game, offers: &[Point]) -> Self {
        Self {
            declared: Some(offers.len()),
            offered: offers.to_vec(),
            ..Self::of_turns(game, &[(!game.mover(), Phase::Keep)])
        }
    }

    /// The position that it advises on.
    #[must_use]
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it has found so far.
    #[must_use]
    pub fn advice(&self) -> Advice {
        Advice::of(&self.game, &self.root, self.stage(), self.nodes)
    }

    fn stage(&self) -> Stage<'_> {
        Stage {
            turns: &self.turns,
            declared: self.declared,
        }
    }

    fn accept(&mut self, path: &[usize], report: &Report) {
        self.nodes += report.nodes;
        let (node, game) = self.root.descend(&self.game, path);
        match &mut node.estimate {
            Some(estimate) => estimate.update(report),
            None => node.estimate = Some(Estimate::searched(game.mover(), report)),
        }
    }

    /// Starts from stored scores. `own` gives that of a position's side to move with its depth, and `moves` those moves
    /// that lead to a stored position.
    pub(crate) fn recall(
        &mut self,
        engine: &mut Engine,
        own: &dyn Fn(&Game) -> Option<(Score, u32)>,
        moves: &dyn Fn(&Game) -> Vec<Point>,
    ) {
        let stage = Stage {
            turns: &self.turns,
            declared: self.declared,
        };
        let mut pending = vec![(&mut self.root, self.game.clone(), stage)];
        while let Some((node, game, stage)) = pending.pop() {
            let is_root = game == self.game;
            if stage.may_end() && node.estimate.is_none() {
                node.estimate = own(&game).map(|(score, depth)| Estimate::stored(game.mover(), score, depth));
            }
            let Some(next) = stage.at_next_stone() else { continue };
            let stored = moves(&game);
            if node.children.is_empty() && (is_root || !stored.is_empty()) {
                node.expand(&game, stage, &self.offered, engine, self.is_varied);
            }
            // A search of a later position has left no mark on the way to it, so all first steps are tried.
            for child in node
                .children
                .iter_mut()
                .filter(|child| is_root || stored.contains(&child.point))
            {
                let below = match stage.most_offers() {
                    Some(_) => Stage::END,
                    None => next.after(Action::Point(child.point)),
                };
                let position = child.position_from(&game);
                pending.push((child, position, below));
            }
        }
    }

    /// What its own searches have found.
    pub(crate) fn findings(&self) -> Vec<Finding<'_>> {
        let mut findings = Vec::new();
        let mut pending = vec![(&self.root, self.game.clone())];
        while let Some((node, game)) = pending.pop() {
            let is_known = |child: &&Node| child.estimate.is_some() || !child.children.is_empty();
            let children = node.children.iter().filter(is_known);
            pending.extend(children.map(|child| (child, child.position_from(&game))));
            if let Some(estimate) = node.estimate.as_ref().filter(|estimate| !estimate.is_stored) {
                findings.push(Finding {
                    game,
                    line: &estimate.line,
                    depth: estimate.depth,
                    nodes: estimate.nodes,
                });
            }
        }
        findings
    }
}

impl Engine {
    /// Goes on with the searches of an `advisor`, within the limits of `request`, until no value is left to find.
    /// `on_progress` is called after each of their depths.
    ///
    /// # Errors
    /// If the game is over.
    #[doc(hidden)]
    pub fn advise(
        &mut self,
        advisor: &mut Advisor,
        request: &Request,
        on_progress: &mut dyn FnMut(&Advisor),
    ) -> Result<(), Error> {
        run_to_end(self.thinking().advise(advisor, request, on_progress))
    }
}

impl Thinking<'_> {
    /// The advice that the engine itself goes by.
    pub async fn advice(&mut self, mut advisor: Advisor, request: &Request<'_>) -> Result<Advice, Error> {
        advisor.is_varied = true;
        self.advise(&mut advisor, request, &mut |_| ()).await?;
        Ok(advisor.advice())
    }

    /// It makes at least one search, unless all is known.
    pub async fn advise(
        &mut self,
        advisor: &mut Advisor,
        request: &Request<'_>,
        on_progress: &mut dyn FnMut(&Advisor),
    ) -> Result<(), Error> {
        let whole = request.share(1);
        if whole.footing == Footing::Full {
            // The searches share a table that is large enough for all of them.
            let memory = &mut self.engine.memory;
            memory.tables_for(&whole.budget, memory.affordable_threads(self.engine.threads));
        }
        let turns = advisor.turns.clone();
        let stage = Stage {
            turns: &turns,
            declared: advisor.declared,
        };
        let mut spent = None;
        loop {
            let tasks = effort::next_tasks(&advisor.root, stage, whole.budget.depth);
            if tasks.is_empty() {
                return Ok(());
            }
            for task in tasks {
                if spent.is_some_and(|nodes| whole.is_spent(nodes)) {
                    return Ok(());
                }
                let (node, game) = advisor.root.descend(&advisor.game, &task.path);
                match task.work {
                    Work::Expand(stage) => {
                        node.expand(&game, stage, &advisor.offered, self.engine, advisor.is_varied);
                        node.children.first().ok_or(Error::GameOver)?;
                        self.checkpoint().await;
                    }
                    Work::Search(wanted) => {
                        let spent = spent.get_or_insert(0);
                        let left = whole.budget.nodes.map(|nodes| nodes.saturating_sub(*spent));
                        let mut part = whole.share(1).within_nodes(Some(wanted)).within_nodes(left);
                        if !task.path.is_empty() {
                            part = part.excluding(&[]);
                        }
                        let part = Request {
                            game: &game,
                            lines: 1,
                            most_threads: (wanted / NODES_PER_THREAD).try_into().unwrap_or(usize::MAX).max(1),
                            ..part
                        };
                        let report = self.search(&part, &part.moves(), &mut |_| on_progress(advisor)).await?;
                        *spent += report.nodes;
                        advisor.accept(&task.path, &report);
                    }
                }
            }
        }
    }
}
