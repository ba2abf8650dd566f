//! The advice: the rest of the opening as both players should play it, and the table behind that.

use std::time::Duration;

use super::estimate::Value;
use super::minimax;
use super::row::Row;
use super::stage::Stage;
use super::tree::Node;
use crate::engine::search::Report;
use crate::rules::opening::{Action, Phase};
use crate::rules::{Color, Game, Point};

/// The table has this many of the best fourth moves, and those of the likeliest that are not among them.
const BEST_ROWS: usize = 10;
const LIKELIEST_ROWS: usize = 8;
/// The most other actions that a decision names.
const MOST_OTHERS: usize = 4;

/// One turn of an opening.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Who acts, by the colour that they have then.
    pub color: Color,
    /// What is asked of them.
    pub phase: Phase,
    /// What to do: one action, or the offers that are still to be made.
    pub actions: Vec<Action>,
    /// For the player who acts, if the searches have got that far.
    pub value: Option<Value>,
    /// The next best actions.
    pub others: Vec<(Action, Value)>,
}

/// What an [`Advisor`](super::Advisor) has found so far.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// The position that it is for.
    pub game: Game,
    /// The turns that are left, as far as the searches have got.
    pub plan: Vec<Decision>,
    /// The first move of normal play after them, if it has been searched.
    pub next_move: Option<Point>,
    /// The first three stones, which the table follows on.
    pub opening_stones: Vec<Point>,
    /// The fourth moves, best first, or the one that has been played.
    pub table: Vec<Row>,
    /// Whether the table's fifth moves are offered, and not placed.
    pub has_offers: bool,
    /// The last stones of the positions whose values the plan rests on, and which are still moving.
    pub unsettled: Vec<Point>,
    /// The nodes of all its searches.
    pub nodes: u64,
}

impl Advice {
    pub(super) fn of(game: &Game, root: &Node, stage: Stage, nodes: u64) -> Self {
        let stones = game.stones();
        let mut advice = Self {
            game: game.clone(),
            plan: Vec::new(),
            next_move: None,
            opening_stones: stones.iter().copied().take(3).collect(),
            table: Vec::new(),
            has_offers: false,
            unsettled: Vec::new(),
            nodes,
        };
        advice.follow(root, stage, stones.to_vec());
        advice
    }

    /// Whether it rests on no value that is missing or still moving.
    #[must_use]
    pub fn is_settled(&self) -> bool {
        let is_whole = !self.plan.is_empty() && self.plan.iter().all(|decision| decision.value.is_some());
        is_whole && self.unsettled.is_empty()
    }

    /// The stones that the plan places, or keeps.
    pub fn stones(&self) -> impl Iterator<Item = Point> {
        let turns = self.plan.iter().filter(|turn| turn.phase != Phase::Offer);
        turns.filter_map(|turn| match turn.actions[..] {
            [Action::Point(point)] => Some(point),
            _ => None,
        })
    }

    /// The row of its own position, if that has four stones.
    #[must_use]
    pub fn own_row(&self) -> Option<&Row> {
        self.table.first().filter(|_| self.game.stones().len() == 4)
    }

    /// The fifth moves of [that row](Self::own_row), as the report of a search that took this time.
    #[must_use]
    pub fn report(&self, elapsed: Duration) -> Option<Report> {
        let fifths = &self.own_row()?.fifths;
        let searched = fifths.iter().filter(|fifth| !fifth.line.score.is_forced());
        let depth = searched.map(|fifth| fifth.depth).max().unwrap_or(1);
        Some(Report {
            depth,
            seldepth: depth as usize,
            nodes: self.nodes,
            elapsed,
            lines: fifths.iter().map(|fifth| fifth.line.clone()).collect(),
            refuted: Vec::new(),
            losses: Vec::new(),
        })
        .filter(|report| !report.lines.is_empty())
    }

    /// Takes the best action at each turn.
    fn follow(&mut self, mut node: &Node, mut stage: Stage, mut stones: Vec<Point>) {
        let mut has_row = false;
        while let Some((color, phase)) = stage.turn() {
            if stones.len() == 3 {
                self.fill_table(node, stage, &stones);
            } else if stones.len() == 4 && !std::mem::replace(&mut has_row, true) {
                let row = Row::of(stones[3], node, stage);
                self.unsettled.clone_from(&row.unsettled);
                if self.table.is_empty() {
                    self.has_offers = stage.most_offers().is_some();
                    self.table.push(row);
                }
            }
            if matches!(phase, Phase::Offer | Phase::Keep) {
                return self.offer_and_keep(node, stage);
            }
            let mut options = minimax::options(node, stage).into_iter();
            let best = options.next();
            let Some(action) = best.map(|(action, _)| action).or_else(|| guess(node, phase)) else {
                return;
            };
            self.plan.push(Decision {
                color,
                phase,
                actions: vec![action],
                value: best.map(|(_, value)| value),
                others: options.take(MOST_OTHERS).collect(),
            });
            stage = stage.after(action);
            if let Action::Point(point) = action {
                node = node.child(point).expect("an option is a child");
                stones.push(point);
            }
        }
        self.end_at(node);
        if let Some(&last) = stones.last() {
            self.rest_on(last, node);
        }
    }

    fn rest_on(&mut self, last_stone: Point, node: &Node) {
        if node.own_value().is_some_and(|value| !value.is_settled) && !self.unsettled.contains(&last_stone) {
            self.unsettled.push(last_stone);
        }
    }

    fn end_at(&mut self, node: &Node) {
        self.next_move = node.estimate.as_ref().and_then(|own| own.line.moves.first().copied());
    }

    fn fill_table(&mut self, node: &Node, stage: Stage, stones: &[Point]) {
        let stage = match stage.turn() {
            Some((_, Phase::Place(_))) => stage,
            Some((_, Phase::Choose(Some(Action::AddTwo)))) => stage.after(Action::AddTwo),
            _ => return,
        };
        self.opening_stones = stones.to_vec();
        self.table.clear();
        for (rank, (action, _)) in minimax::options(node, stage).into_iter().enumerate() {
            let mut children = node.children.iter().enumerate();
            if let Some((index, child)) = children.find(|(_, child)| action == child.point.into())
                && (rank < BEST_ROWS || index < LIKELIEST_ROWS)
            {
                self.has_offers = stage.after(action).most_offers().is_some();
                self.table.push(Row::of(child.point, child, stage.after(action)));
            }
        }
    }

    fn offer_and_keep(&mut self, node: &Node, stage: Stage) {
        let mut offers = node.offers(stage.declared.unwrap_or(1));
        let value = minimax::value(node, stage);
        let has_earlier_choices = !self.plan.is_empty();
        if let Some((color, phase @ Phase::Offer)) = stage.turn() {
            let new = offers.iter().filter(|offer| !offer.is_offered);
            self.plan.push(Decision {
                color,
                phase,
                actions: new.map(|offer| offer.point.into()).collect(),
                value,
                others: Vec::new(),
            });
        }
        // What the policy finds unlikely is the best guess for the worst.
        offers.reverse();
        offers.sort_by_key(|offer| offer.own_value().map(|value| value.score));
        let Some((kept, others)) = offers.split_first() else {
            return;
        };
        let rated = |offer: &&Node| Some((offer.point.into(), -offer.own_value()?));
        self.plan.push(Decision {
            color: Color::White,
            phase: Phase::Keep,
            actions: vec![kept.point.into()],
            value: value.map(|value| -value),
            others: others.iter().filter_map(rated).take(MOST_OTHERS).collect(),
        });
        self.end_at(kept);
        if has_earlier_choices {
            self.rest_on(kept.point, kept);
        }
    }
}

/// What to do if no action has a value yet.
fn guess(node: &Node, phase: Phase) -> Option<Action> {
    match phase {
        Phase::Choose(_) => Some(Action::Swap),
        Phase::Declare(_) => Some(Action::Declare(1)),
        _ => Some(node.children.iter().find(|child| child.may_be_placed)?.point.into()),
    }
}
