//! The review of the game that has just ended, one mistake at a time.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use fivefold::play::{Play, Player};
use fivefold::review::{Review, ReviewedMove};
use fivefold::{Color, Engine, Level, Limits};

pub struct Lesson {
    /// The sides whose mistakes are shown: the person's, or both.
    pupils: Vec<Color>,
    stage: Stage,
}

enum Stage {
    Working(Receiver<Review>),
    /// The review, and the index of the mistake that is shown.
    Shown(Review, usize),
    Failed,
}

impl Lesson {
    /// Starts the review on a thread of its own.
    pub fn start(play: &Play) -> Self {
        let mut review = Review::of_record(&play.to_tree(), play.game());
        let (sender, receiver) = channel();
        thread::spawn(move || {
            if review.finish(&mut Engine::new(Level::Max), &Limits::default()).is_ok() {
                // Nobody may be waiting any more.
                let _ = sender.send(review);
            }
        });
        let is_pupil = |&color: &Color| play.player(color) == Player::Human || play.player(!color) != Player::Human;
        Self {
            pupils: Color::BOTH.into_iter().filter(is_pupil).collect(),
            stage: Stage::Working(receiver),
        }
    }

    pub fn is_working(&self) -> bool {
        matches!(self.stage, Stage::Working(_))
    }

    /// Lets up to `timeout` pass waiting for the review. When that arrives, it returns a summary for each side.
    pub fn wait(&mut self, timeout: Duration) -> Vec<String> {
        let Stage::Working(receiver) = &self.stage else {
            return Vec::new();
        };
        match receiver.recv_timeout(timeout) {
            Ok(review) => {
                let summary = Color::BOTH.map(|color| review.summary_of(color));
                self.stage = Stage::Shown(review, 0);
                summary.into()
            }
            Err(RecvTimeoutError::Timeout) => Vec::new(),
            Err(RecvTimeoutError::Disconnected) => {
                self.stage = Stage::Failed;
                vec!["The review has failed".into()]
            }
        }
    }

    /// The pupils' mistakes, in the order of play.
    pub fn mistakes(&self) -> Vec<&ReviewedMove> {
        let Stage::Shown(review, _) = &self.stage else {
            return Vec::new();
        };
        let is_shown = |one: &&ReviewedMove| one.is_mistake() && self.pupils.contains(&one.color);
        review.moves().iter().filter(is_shown).collect()
    }

    /// The mistake that is shown, with its number from 1 and their count.
    pub fn shown(&self) -> Option<(&ReviewedMove, usize, usize)> {
        let Stage::Shown(_, index) = self.stage else {
            return None;
        };
        let mistakes = self.mistakes();
        Some((*mistakes.get(index)?, index + 1, mistakes.len()))
    }

    /// Goes on to the next mistake, from the last to the end of the game, and from there to the first.
    pub fn advance(&mut self) {
        let count = self.mistakes().len();
        if let Stage::Shown(_, index) = &mut self.stage {
            *index = (*index + 1) % (count + 1);
        }
    }
}
