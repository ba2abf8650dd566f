//! A tree that is being worked on.

use std::time::Duration;

use fivefold::diagram::Diagram;
use fivefold::records::{Format, Warning};
use fivefold::study::{Edit, Finding, Walk};
use fivefold::{Color, GameTree, Limits, Method, NodeId, Point, Rule, Symmetry};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::advice::{Advising, Stage};
use crate::board::{BoardView, Side, Sign};
use crate::engine::{Answer, Job};
use crate::message::{Message, Result, send};
use crate::notation::{NotedMove, notation};
use crate::saving::Typed;
use crate::source::{Heading, Source, decoded, read_kept};
use crate::wording::why_forbidden;

const SOLVER_TIME: Duration = Duration::from_secs(30);

#[derive(Deserialize, Tsify)]
#[serde(tag = "do", rename_all = "camelCase")]
pub enum Command {
    Start,
    Back,
    On,
    End,
    Other,
    GoTo { id: u32 },
    Play { point: String },
    Pass,
    SetUp { point: String, side: Option<Side> },
    Mover { side: Side },
    Comment { text: String },
    Label { point: String, text: String },
    Sign { point: String, sign: Option<Sign> },
    Mark { on: bool },
    Detail { name: String, value: String },
    Rule { rule: String },
    Promote,
    Delete,
    Turn,
    Mirror,
    Undo,
    Redo,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct StudyView {
    board: BoardView,
    heading: Heading,
    at: u32,
    /// The way to that node: which variation to take at each step.
    path: Vec<usize>,
    comment: String,
    is_marked: bool,
    /// The moves that the tree has from here.
    variations: Vec<String>,
    notation: Vec<NotedMove>,
    can_undo: bool,
    can_redo: bool,
    /// It changes with each edit.
    revision: u64,
    /// What had to be assumed or left out to read the tree, or to change its rule. Only the next view has these.
    remarks: Vec<Message>,
}

#[wasm_bindgen]
pub struct Study {
    study: fivefold::study::Study,
    remarks: Vec<Message>,
    /// How many games its source has.
    #[wasm_bindgen(readonly)]
    pub count: usize,
}

#[wasm_bindgen]
impl Study {
    /// One that the browser has kept, at the end of `path` or else of its main line.
    pub fn resume(sgf: &str, path: Option<Vec<usize>>) -> Result<Self> {
        let tree = read_kept(sgf)?;
        let at = path.map(|path| follow(&tree, &path));
        Self::at(tree, at)
    }

    pub fn typed(typed: Ts<Typed>) -> Result<Self> {
        Self::at(typed.to_rust()?.to_tree()?, None)
    }

    /// A library opens at its start, and a game at its end.
    pub fn open(source: &Source, index: usize) -> Result<Self> {
        let (tree, count) = source.pick(index)?;
        if source.is_pasted_moves() && tree.nodes().nth(1).is_none() && !tree.has_set_up() {
            return Err(Message::new("cause.noMoves"));
        }
        let is_library = matches!(source.format(), Format::Lib | Format::Db);
        Ok(Self {
            count,
            ..Self::at(tree, is_library.then_some(GameTree::ROOT))?
        })
    }

    /// Each game of a source that can be read. `on_fault` is told the cause for each of the others.
    #[wasm_bindgen(js_name = allOf)]
    pub fn all_of(source: &Source, on_fault: &js_sys::Function) -> Result<Vec<Self>> {
        let mut studies = Vec::new();
        for tree in source.games()? {
            let study = match tree {
                // The user can mend that, by naming the encoding.
                Ok(tree) => Self::at(decoded(tree)?, None),
                Err(error) => Err(error.into()),
            };
            match study {
                Ok(study) => studies.push(study),
                Err(fault) => drop(on_fault.call1(&JsValue::NULL, &fault.into())),
            }
        }
        Ok(studies)
    }

    pub fn run(&mut self, command: Ts<Command>) -> Result<()> {
        let study = &mut self.study;
        let edit = match command.to_rust()? {
            Command::Start => return self.walk(Walk::Start),
            Command::Back => return self.walk(Walk::Back),
            Command::On => return self.walk(Walk::On),
            Command::End => return self.walk(Walk::End),
            Command::Other => return self.walk(Walk::Other),
            Command::GoTo { id } => {
                let node = study.tree().node_id(id).unwrap_or(study.at());
                return Ok(study.go_to(node).map(drop)?);
            }
            Command::Undo => return Ok(study.undo().map(drop)?),
            Command::Redo => return Ok(study.redo().map(drop)?),
            Command::Play { point } => {
                let point: Point = point.parse()?;
                if let Some(foul) = study.game().foul(point) {
                    return Err(why_forbidden(point, &foul));
                }
                Edit::play(point)
            }
            Command::Pass => Edit::Play(vec![None]),
            Command::SetUp { point, side } => Edit::SetUp(vec![point.parse()?], side.map(Color::from)),
            Command::Mover { side } => Edit::Mover(side.into()),
            Command::Comment { text } => Edit::Comment(text),
            Command::Label { point, text } => Edit::Label(point.parse()?, text),
            Command::Sign { point, sign } => Edit::Shape(point.parse()?, sign.map(Into::into)),
            Command::Mark { on } => Edit::Mark(on),
            Command::Detail { name, value } => Edit::Detail(name, value),
            Command::Rule { rule } => return self.change_rule(rule.parse()?),
            Command::Promote => Edit::Promote,
            Command::Delete => Edit::Delete,
            Command::Turn => Edit::Transform(Symmetry::QUARTER_TURN),
            Command::Mirror => Edit::Transform(Symmetry::MIRROR_X),
        };
        Ok(study.edit(edit).map(drop)?)
    }

    pub fn view(&mut self) -> Result<Ts<StudyView>> {
        let study = &self.study;
        let tree = study.tree();
        let mut board = BoardView::of(study.game()).with_notes(study.node());
        let mut variations = Vec::new();
        for (point, id) in study.variations() {
            variations.push(point.to_string());
            let verdict = tree.node(id).verdict().map(|value| value.to_string());
            if let Some(tag) = verdict.filter(|_| study.node().labels().all(|(other, _)| other != point)) {
                board.labels.push((point.to_string(), tag));
            }
        }
        let steps = tree.ancestry(study.at()).filter(|&id| id != GameTree::ROOT);
        let mut path: Vec<_> = steps.map(|id| tree.place_among_siblings(id)).collect();
        path.reverse();
        send(StudyView {
            board,
            heading: tree.heading().into(),
            at: study.at().index(),
            path,
            comment: study.node().comment().into(),
            is_marked: study.node().is_marked(),
            variations,
            notation: notation(tree, study.at()),
            can_undo: study.can_undo(),
            can_redo: study.can_redo(),
            revision: study.revision(),
            remarks: std::mem::take(&mut self.remarks),
        })
    }

    pub fn sgf(&self) -> String {
        self.study.tree().to_sgf()
    }

    pub fn position(&self) -> Result<Ts<Typed>> {
        send(Typed::of(self.study.game())?)
    }

    /// The position as a picture for print.
    pub fn svg(&self, is_numbered: bool) -> Result<String> {
        let mut diagram = Diagram::of_node(self.study.tree(), self.study.at())?;
        if is_numbered {
            diagram = diagram.numbered_from(1);
        }
        Ok(diagram.svg())
    }

    pub fn analysis(&self, lines: usize) -> Job {
        let job = fivefold::Job::analyse(self.study.game().clone(), Limits::infinite());
        job.with(move |request| request.lines(lines).distinct(true)).into()
    }

    pub fn advising(&self, stage: Ts<Stage>) -> Result<Advising> {
        Advising::new(self.study.game(), &stage.to_rust()?)
    }

    /// The job of finding a win by threats, or else the `defences` against one.
    pub fn question(&self, defences: bool) -> Job {
        let ask = if defences {
            fivefold::Job::replies
        } else {
            fivefold::Job::solve
        };
        let limits = Limits::default().turn(SOLVER_TIME);
        ask(self.study.game().clone(), Method::Threats, limits).into()
    }

    /// Puts the answer to a question in the tree, with a comment in the words of `say`.
    #[wasm_bindgen(js_name = addAnswer)]
    pub fn add_answer(&mut self, answer: Answer, say: &js_sys::Function) -> Result<Ts<Message>> {
        let word = |finding: &Finding| told(finding).said_by(say);
        send(told(&self.study.add_answer(self.study.at(), &answer.take()?, word)?))
    }

    fn change_rule(&mut self, rule: Rule) -> Result<()> {
        let study = &mut self.study;
        let (former, at) = (study.game().rule(), study.at());
        let had_verdicts = study.tree().has_verdicts();
        study.edit(Edit::Rule(rule))?;
        if had_verdicts && former != rule {
            self.remarks.push((&Warning::VerdictsOfAnotherRule(former)).into());
        }
        self.remarks.extend(study.tree().replay_to(at).err().map(Message::from));
        Ok(())
    }

    fn walk(&mut self, walk: Walk) -> Result<()> {
        Ok(self.study.walk(walk).map(drop)?)
    }
}

impl Study {
    /// Stands at a `node`, or else at the end of the main line. If the way there is not legal, it goes as far as
    /// it can and remarks on that.
    pub fn at(tree: GameTree, node: Option<NodeId>) -> Result<Self> {
        let target = node.or(tree.main_line().last()).unwrap_or(GameTree::ROOT);
        let mut study = fivefold::study::Study::new(tree)?;
        let mut remarks = study.warnings().to_vec();
        if let Ok(replay) = study.tree().replay_to(target) {
            let is_of_the_line = |remark: &&Warning| matches!(remark, Warning::IllegalLastMove(_));
            remarks.extend(replay.warnings().iter().filter(is_of_the_line).cloned());
        }
        let mut remarks: Vec<_> = remarks.iter().map(Message::from).collect();
        if let Err(error) = study.go_to(target) {
            remarks.push(error.into());
            let way: Vec<_> = study.tree().ancestry(target).collect();
            way.into_iter().find(|&id| study.go_to(id).is_ok());
        }
        Ok(Self {
            study,
            remarks,
            count: 1,
        })
    }

    pub fn game(&self) -> &fivefold::Game {
        self.study.game()
    }
}

/// The node at the end of as much of `path` as the tree has.
pub fn follow(tree: &GameTree, path: &[usize]) -> NodeId {
    let mut at = GameTree::ROOT;
    for &place in path {
        match tree.children(at).nth(place) {
            Some(child) => at = child,
            None => break,
        }
    }
    at
}

fn told(finding: &Finding) -> Message {
    let named = |points: &[Point]| points.iter().map(Message::english).collect();
    match finding {
        Finding::Win(color, point) => Message::new("finding.win").part("side", *color).text("point", point),
        Finding::Defences(points) if points.is_empty() => Message::new("finding.lost"),
        Finding::Defences(points) => Message::new("finding.defences").list("points", named(points)),
        Finding::Unfinished { holding, undecided } if holding.is_empty() => {
            Message::new("finding.undecided").list("undecided", named(undecided))
        }
        Finding::Unfinished { holding, undecided } => Message::new("finding.unfinished")
            .list("holding", named(holding))
            .list("undecided", named(undecided)),
        Finding::NoWin(color) => Message::new("finding.noWin").part("side", *color),
        Finding::NoThreat { holding, moves } => Message::new("finding.noThreat")
            .number("holding", *holding)
            .number("moves", *moves),
        Finding::Unknown => Message::new("finding.unknown"),
    }
}
