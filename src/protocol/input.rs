//! Reads commands on a thread of their own, so that some can act in the middle of a search.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, SyncSender, TryRecvError, sync_channel};
use std::time::{Duration, Instant};

use super::command::Command;
use super::parser::Parser;
use super::yixin;
use crate::text::{read_line, tidy};

/// A manager interrupts a search some time after asking for it. A script sends everything at
/// once, and wants each search in full. A silence this long tells them apart.
const PAUSE: Duration = Duration::from_millis(50);
/// Once this many commands wait, the rest stay in the pipe.
const MOST_WAITING: usize = 256;

pub struct Message {
    pub command: Command,
    pub arrival: Instant,
    /// Whether Yixin-Board has introduced itself.
    pub is_yixin: bool,
    /// Set once a later command wants this one's search ended.
    pub stop: Arc<AtomicBool>,
}

pub struct Inbox {
    messages: Receiver<Message>,
    /// Set after each new message, and at the end of the input.
    news: Arc<AtomicBool>,
}

impl Inbox {
    pub fn listen(input: impl Read + Send + 'static) -> Self {
        let (sender, messages) = sync_channel(MOST_WAITING);
        let news = Arc::new(AtomicBool::new(false));
        let listener =
            Listener { sender, news: news.clone(), stop: Arc::default(), silence: Duration::ZERO, is_yixin: false };
        std::thread::spawn(|| listener.run(BufReader::new(input)));
        Self { messages, news }
    }

    /// The next message, or `None` at the end of the input. If it has to wait, it first calls
    /// `idle` with a flag that is set when the wait is over.
    pub fn next(&self, idle: impl FnOnce(&AtomicBool)) -> Option<Message> {
        self.news.store(false, SeqCst);
        match self.messages.try_recv() {
            Err(TryRecvError::Empty) => {
                idle(&self.news);
                self.messages.recv().ok()
            }
            result => result.ok(),
        }
    }
}

struct Listener {
    sender: SyncSender<Message>,
    news: Arc<AtomicBool>,
    /// Shared by every message since the last interruption.
    stop: Arc<AtomicBool>,
    /// How long it has waited for input since the last command that gets an answer.
    silence: Duration,
    is_yixin: bool,
}

impl Listener {
    fn run(mut self, mut input: impl BufRead) {
        let mut parser = Parser::default();
        loop {
            let asked = Instant::now();
            let Some(line) = read_line(&mut input) else { break };
            let arrival = Instant::now();
            self.silence += arrival - asked;
            log::info!("> {}", tidy(&line));
            if let Some(command) = parser.feed(&line) {
                self.deliver(command, arrival);
            }
        }
        if let Some(command) = parser.finish() {
            self.deliver(command, Instant::now());
        }
        drop(self.sender);
        self.news.store(true, SeqCst);
    }

    fn deliver(&mut self, command: Command, arrival: Instant) {
        let is_late = self.silence >= PAUSE;
        let interrupts = match &command {
            Command::End if is_late => std::process::exit(0),
            Command::Stop => true,
            Command::Info(key, value) => is_late && key == "timeout_turn" && value.parse() == Ok(0),
            // Yixin-Board begins a new game without stopping the old one's search.
            Command::Start(_) => is_late && self.is_yixin,
            _ => false,
        };
        if interrupts {
            std::mem::take(&mut self.stop).store(true, SeqCst);
        }
        if !matches!(command, Command::Info(..) | Command::Stop) {
            self.silence = Duration::ZERO;
        }
        self.is_yixin |= command == Command::Yixin(yixin::Command::ShowInfo);
        // Nobody is left to receive only when the program is ending.
        let _ = self.sender.send(Message { command, arrival, is_yixin: self.is_yixin, stop: self.stop.clone() });
        self.news.store(true, SeqCst);
    }
}
