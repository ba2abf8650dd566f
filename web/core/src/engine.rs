//! The engine, which does one job at a time, in slices.

use std::any::Any;
use std::time::Duration;

use fivefold::{Color, Level, Pv, SlicedJob, Weights};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::board::names;
use crate::message::{Message, Result, send};

/// A job of any kind, since JavaScript only carries it to the engine and its answer back.
#[wasm_bindgen]
pub struct Job(fivefold::Job<Answer>);

#[wasm_bindgen]
pub struct Answer(Box<dyn Any>);

impl<T: 'static> From<fivefold::Job<T>> for Job {
    fn from(job: fivefold::Job<T>) -> Self {
        Self(job.map(|answer| Answer(Box::new(answer))))
    }
}

impl Answer {
    pub fn take<T: 'static>(self) -> Result<T> {
        let answer = self
            .0
            .downcast()
            .map_err(|_| Message::english("the answer is to another job"))?;
        Ok(*answer)
    }
}

#[wasm_bindgen]
pub struct Engine {
    weights: Weights,
    /// One of these two holds the engine.
    idle: Option<fivefold::Engine>,
    running: Option<(SlicedJob<Answer>, Color)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    is_done: bool,
    nodes: u64,
    seconds: f64,
    /// Only if a depth has been finished since the last progress.
    report: Option<Report>,
}

#[derive(Serialize, Tsify)]
pub struct Report {
    depth: u32,
    lines: Vec<ScoredLine>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ScoredLine {
    moves: Vec<String>,
    /// The mover's, with a draw as a half.
    chance: f64,
    black_chance: f64,
    draw_chance: Option<f64>,
    /// The moves of both sides to a forced five, which are negative if the mover loses.
    forced_in: Option<i32>,
}

#[wasm_bindgen]
impl Engine {
    /// The weights come on their own, so that a game can begin before they are there.
    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Result<Self> {
        let weights = Weights::from_bytes(weights).map_err(Message::english)?;
        Ok(Self {
            weights,
            idle: None,
            running: None,
        })
    }

    /// Gives up any job that is running.
    pub fn start(&mut self, job: Job) {
        let mover = job.0.game().mover();
        let engine = self.running.take().map(|(running, _)| running.finish().0);
        let engine = engine.or(self.idle.take()).unwrap_or_else(|| self.fresh());
        self.running = Some((engine.start(job.0), mover));
    }

    pub fn advance(&mut self, ms: u32) -> Result<Ts<Progress>> {
        let (job, mover) = self.running.as_mut().ok_or_else(no_job)?;
        let progress = job.advance(Duration::from_millis(ms.into()));
        let report = progress.report.map(|report| Report {
            depth: report.depth,
            lines: report.lines.iter().map(|line| ScoredLine::of(line, *mover)).collect(),
        });
        send(Progress {
            is_done: job.is_done(),
            nodes: progress.nodes,
            seconds: progress.elapsed.as_secs_f64(),
            report,
        })
    }

    /// The answer, or the best so far.
    pub fn finish(&mut self) -> Result<Answer> {
        let (job, _) = self.running.take().ok_or_else(no_job)?;
        let (engine, answer) = job.finish();
        self.idle = Some(engine);
        Ok(answer?)
    }

    /// What `pbrain-fivefold bench` prints.
    pub fn bench(&self) -> Result<String> {
        let mut text = Vec::new();
        fivefold::programs::bench(self.fresh(), None, &mut text).map_err(Message::english)?;
        Ok(String::from_utf8_lossy(&text).into())
    }

    fn fresh(&self) -> fivefold::Engine {
        fivefold::Engine::with_weights(Level::Max, self.weights.clone())
    }
}

fn no_job() -> Message {
    Message::english("the engine has no job")
}

impl ScoredLine {
    fn of(line: &Pv, mover: Color) -> Self {
        let chance = line.score.win_chance();
        Self {
            moves: names(&line.moves),
            chance,
            black_chance: [chance, 1.0 - chance][mover],
            draw_chance: line.draw_chance(),
            forced_in: line.score.forced_in(),
        }
    }
}
