//! What both faces share: the game with its engines and its file, and the questions and news for
//! the players. It neither reads nor prints.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::command::Command;
use super::confirmation::Confirmation;
use super::ladder::Ladder;
use super::lesson::Lesson;
use super::saver::{self, Saver};
use fivefold::diagram::Rows;
use fivefold::opening::Action;
use fivefold::play::{Event, Play, PlayError, Player, Termination, TimeLeft};
use fivefold::review::{Danger, Explanation};
use fivefold::{Color, Engine, Game, Job, JobHandle, Level, Outcome, Point, Runner};

/// How a session treats its players.
pub struct Manner {
    pub rows: Rows,
    /// Whether somebody is there to confirm things.
    pub asks: bool,
    /// Whether a move that loses at once must be confirmed.
    pub warns: bool,
    pub seed: u64,
}

pub struct Session {
    pub play: Play,
    pub manner: Manner,
    pub question: Option<Confirmation>,
    pub hint: Option<Point>,
    /// The stones that the news speaks of, such as those that forbid a point.
    pub marked: Vec<Point>,
    pub lesson: Option<Lesson>,
    /// What the players have not been told yet.
    pub news: Vec<String>,
    pub has_quit: bool,
    ladder: Ladder,
    saver: Option<Saver>,
    /// The moves that the session began with, which need no rescue.
    loaded_moves: Vec<Point>,
    start: Instant,
    /// Whether the game's result is that of the record that was loaded.
    pub has_loaded_result: bool,
    /// One engine for each side, so that a weak level does not profit from a strong one's search.
    runners: [Runner; 2],
    /// The engine's move, or on a person's turn a hint.
    job: Option<JobHandle<Vec<Action>>>,
    /// Why the engine has not moved.
    engine_failure: Option<anyhow::Error>,
}

impl Session {
    /// The `play` must have begun at time zero, which is now.
    pub fn new(play: Play, saver: Option<Saver>, ladder: Ladder, news: Vec<String>, manner: Manner) -> Result<Self> {
        let seed = manner.seed;
        let runner = |seed| Runner::new(Engine::new(Level::Max).seed(seed)).context("cannot start the engine");
        let mut session = Self {
            runners: [runner(seed)?, runner(!seed)?],
            has_loaded_result: play.can_reopen(),
            loaded_moves: play.game().moves().to_vec(),
            play,
            manner,
            question: None,
            hint: None,
            marked: Vec::new(),
            lesson: None,
            ladder,
            news,
            has_quit: false,
            saver,
            start: Instant::now(),
            job: None,
            engine_failure: None,
        };
        if session.has_loaded_result {
            session
                .news
                .push("This game has a result. Type continue to play on.".into());
        }
        session.begin_turn();
        Ok(session)
    }

    /// Makes sure of the game's file. Where a person has been cut off from a game that has none, it gets one,
    /// and this returns what to tell of that.
    pub fn keep(&mut self) -> Result<Option<String>> {
        let has_changed = self.game().moves() != self.loaded_moves;
        if let Some(saver) = self.saver.as_mut().filter(|saver| !saver.is_up_to_date) {
            return match saver.try_to_save(&self.play) {
                Err(error) if self.manner.asks && has_changed => bail!("{error}\n{}", saver::rescue(&self.play)?),
                result => Ok(result?),
            };
        }
        let is_lost = self.saver.is_none() && self.manner.asks && !self.has_quit && has_changed && self.is_at_stake();
        is_lost.then(|| saver::rescue(&self.play)).transpose()
    }

    /// Fails if the engine left the game unfinished.
    pub fn finish(self) -> Result<()> {
        self.engine_failure.map_or(Ok(()), Err)
    }

    fn is_at_stake(&self) -> bool {
        self.outcome().is_none() && !self.game().moves().is_empty() && self.has_humans()
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    /// Whose turn it is to do something, or would be if the game went on.
    pub fn actor(&self) -> Color {
        self.play.turn().map_or(self.game().mover(), |(color, _)| color)
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.play.result().map(|(outcome, _)| outcome)
    }

    pub fn time_left(&self, color: Color) -> TimeLeft {
        self.play.time_left(color, self.now())
    }

    pub fn is_thinking(&self) -> bool {
        self.job.is_some() || self.lesson.as_ref().is_some_and(Lesson::is_working)
    }

    fn is_human(&self, color: Color) -> bool {
        self.play.player(color) == Player::Human
    }

    pub fn has_humans(&self) -> bool {
        Color::BOTH.into_iter().any(|color| self.is_human(color))
    }

    /// Lets up to `timeout` pass waiting for the engine, and checks the clock.
    pub fn tick(&mut self, timeout: Duration) {
        if let Some(lesson) = &mut self.lesson {
            self.news.extend(lesson.wait(timeout));
        }
        let result = self.job.as_mut().and_then(|job| job.wait(timeout));
        if let Some(loss) = self.play.tick(self.now()) {
            return self.go_on(&[loss]);
        }
        let Some(result) = result else { return };
        self.job = None;
        let actor = self.actor();
        match result {
            Ok(answer) if self.is_human(actor) => self.show_hint(&answer),
            Err(error) if self.is_human(actor) => self.news.push(format!("No hint: {error}")),
            Ok(answer) => match self.play.accept(&answer, self.now()) {
                Ok(events) => self.go_on(&events),
                Err(error) => self.note_engine_failure(error.into()),
            },
            Err(error) => self.note_engine_failure(error.into()),
        }
    }

    fn show_hint(&mut self, actions: &[Action]) {
        self.hint = actions.iter().find_map(|action| match action {
            Action::Point(point) => Some(*point),
            _ => None,
        });
        let words: Vec<_> = actions.iter().map(Action::to_string).collect();
        self.news.push(format!("Hint: {}", words.join(" ")));
        if let Some(explanation) = self.explanation_of_hint() {
            self.marked = explanation.stones();
            self.news.push(explanation.to_string());
        }
    }

    fn explanation_of_hint(&self) -> Option<Explanation> {
        Explanation::of(self.game(), self.hint.filter(|_| self.play.opening().is_none())?)
    }

    /// Says what the last move does, and what the hint is for if there is one.
    fn say_why(&mut self) {
        let explanations = [Explanation::of_last_move(self.game()), self.explanation_of_hint()];
        if explanations == [None, None] {
            self.news.push("There is no move to explain yet".into());
        }
        let owners = [format!("{}'s", !self.game().mover()), "The hint".into()];
        for (explanation, whose) in explanations.into_iter().zip(owners) {
            let Some(explanation) = explanation else { continue };
            self.marked.extend(explanation.stones());
            self.news.push(format!("{whose} {explanation}"));
        }
    }

    fn toggle_warnings(&mut self) {
        self.manner.warns ^= true;
        let news = if self.manner.warns {
            "You will be warned before a move that loses at once"
        } else {
            "Warnings are off"
        };
        self.news.push(news.into());
    }

    /// Starts the review of a game that is over, or goes on to its next mistake.
    fn review(&mut self) {
        match &mut self.lesson {
            Some(lesson) => lesson.advance(),
            None if self.play.result().is_some() => self.lesson = Some(Lesson::start(&self.play)),
            None => self
                .news
                .push("A review comes after the game. Until then, try why".into()),
        }
    }

    /// Does a person's action, unless it needs a warning first.
    fn act(&mut self, action: Action) {
        if let Action::Point(point) = action
            && self.manner.warns
            && self.play.opening().is_none()
            && let Some(danger) = Danger::of(self.game(), point)
        {
            self.news.push(danger.to_string());
            self.marked = danger.reply.stones;
            self.question = Some(Confirmation::Risk(point));
        } else {
            self.attempt(|play, now| play.apply(action, now));
        }
    }

    fn note_engine_failure(&mut self, error: anyhow::Error) {
        let error = error.context(format!("{} cannot move", self.actor()));
        self.news.push(format!("{error:#}"));
        self.engine_failure = Some(error);
    }

    /// Carries out a person's command, or tells why not. Help is for the face to show.
    pub fn obey(&mut self, command: Command) {
        self.tick(Duration::ZERO);
        self.marked.clear();
        if command != Command::Review {
            self.lesson = None;
        }
        let question = self.question.take();
        if command != Command::Yes && command != Command::Help {
            // Anything else refuses a request for an undo, if one is waiting.
            let _ = self.play.answer_undo(false, self.now());
        }
        let is_over = self.outcome().is_some();
        let is_at_stake = self.is_at_stake();
        let is_saved = self.saver.as_ref().is_some_and(|saver| saver.is_up_to_date);
        match (command, question) {
            (Command::Yes, Some(question)) => self.carry_out(question),
            (Command::No, Some(question)) => self.has_quit = matches!(question, Confirmation::PlayAgain(_)),
            (Command::Help, _) => self.question = question,
            (Command::Yes | Command::No, None) => self.news.push("Nothing was asked".into()),
            (Command::Restart, _) => self.confirm(Confirmation::Restart, is_at_stake),
            (Command::Quit, _) => self.confirm(Confirmation::Quit, is_at_stake && !is_saved),
            (Command::Continue, _) => self.attempt(|play, now| Ok(vec![play.reopen(now)?])),
            (Command::Why, _) => self.say_why(),
            (Command::Review, _) => self.review(),
            (Command::Warn, _) => self.toggle_warnings(),
            _ if !self.has_humans() => self.news.push("Two engines are playing".into()),
            (Command::Undo, _) => self.request_undo(),
            (Command::Do(action), _) if self.has_loaded_result => self.play_on(action),
            _ if is_over => self.refuse(&PlayError::GameOver),
            (Command::Resign, _) => self.confirm(Confirmation::Resign, true),
            _ if !self.is_human(self.actor()) => self.news.push(format!("It is {}'s turn", self.actor())),
            (Command::Hint, _) => self.think(self.play.hint(self.now())),
            (Command::Do(action), _) => self.act(action),
        }
        if self.question.is_none() && !self.has_quit {
            self.offer_another_game();
        }
    }

    fn confirm(&mut self, question: Confirmation, matters: bool) {
        if matters && self.manner.asks {
            self.question = Some(question);
        } else {
            self.carry_out(question);
        }
    }

    fn carry_out(&mut self, question: Confirmation) {
        match question {
            Confirmation::Quit => self.has_quit = true,
            Confirmation::Resign => {
                let loser = self.play.person(self.actor());
                self.attempt(|play, now| Ok(vec![play.resign(loser, now)?]));
            }
            Confirmation::Undo(_) => self.attempt(|play, now| Ok(vec![play.answer_undo(true, now)?])),
            Confirmation::Risk(point) => self.attempt(|play, now| play.apply(point.into(), now)),
            Confirmation::Restart | Confirmation::PlayAgain(_) => self.restart(),
        }
    }

    fn request_undo(&mut self) {
        let color = self.play.undoer();
        match self.play.request_undo(color, self.now()) {
            Ok(Event::UndoRequested(_)) => self.confirm(Confirmation::Undo(color), true),
            Ok(event) => self.go_on(&[event]),
            Err(error) => self.refuse(&error),
        }
    }

    /// A person's legal move in a loaded game sets its result aside, as `continue` does.
    fn play_on(&mut self, action: Action) {
        self.attempt(|play, now| {
            let mut reopened = play.clone();
            let mut events = vec![reopened.reopen(now)?];
            if reopened.job(now).is_some() {
                return Err(PlayError::GameOver);
            }
            events.append(&mut reopened.apply(action, now)?);
            *play = reopened;
            Ok(events)
        });
    }

    fn restart(&mut self) {
        let next = match Play::new(self.ladder.next_game(self.play.setup()), self.now()) {
            Ok(next) => next,
            Err(error) => return self.refuse(&error),
        };
        let last = std::mem::replace(&mut self.play, next);
        if let Some(saver) = &mut self.saver {
            saver.next_game(&last);
        }
        self.news.push(match self.ladder.next_level() {
            Some(level) => format!("New game, against level {level}"),
            None => "New game".into(),
        });
        self.go_on(&[]);
    }

    fn attempt(&mut self, change: impl FnOnce(&mut Play, Duration) -> Result<Vec<Event>, PlayError>) {
        let now = self.now();
        match change(&mut self.play, now) {
            Ok(events) => self.go_on(&events),
            Err(error) => self.refuse(&error),
        }
    }

    fn refuse(&mut self, error: &PlayError) {
        if let PlayError::Forbidden(_, foul) = error {
            self.marked = foul.lines().concat();
        }
        self.news.push(match error {
            PlayError::NotInOpening => "No opening rule asks for that now".into(),
            PlayError::GameOver => "The game is over".into(),
            PlayError::NothingToUndo => "There is no move to take back".into(),
            PlayError::NothingToReopen => "There is no result to set aside".into(),
            error => error.to_string(),
        });
    }

    /// Tells of a change to the game, saves it, and starts the next turn.
    fn go_on(&mut self, events: &[Event]) {
        // The faces show a result on the board by themselves.
        let is_news = |event: &&Event| match event {
            Event::Ended(_, how) => matches!(how, Termination::Resignation | Termination::Time),
            _ => true,
        };
        let sentences: Vec<_> = events.iter().filter(is_news).map(Event::to_string).collect();
        if !sentences.is_empty() {
            self.news.push(sentences.join(". "));
        }
        if let Some(saver) = &mut self.saver {
            self.news.extend(saver.save(&self.play));
        }
        self.news.extend(self.ladder.note(&self.play));
        self.has_loaded_result = false;
        self.begin_turn();
    }

    fn begin_turn(&mut self) {
        self.hint = None;
        self.marked.clear();
        self.question
            .take_if(|question| matches!(question, Confirmation::Risk(_)));
        self.engine_failure = None;
        self.think(self.play.job(self.now()));
        self.offer_another_game();
    }

    fn offer_another_game(&mut self) {
        if self.manner.asks && self.outcome().is_some() && !self.has_loaded_result {
            self.question = Some(Confirmation::PlayAgain(self.ladder.next_level()));
        }
    }

    /// Calls off any earlier job.
    fn think(&mut self, job: Option<Job<Vec<Action>>>) {
        self.job = None;
        self.job = job.map(|job| self.runners[self.actor()].start(job));
    }
}

/// A time as `m:ss`, rounded up so that zero means zero.
pub fn clock_text(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
