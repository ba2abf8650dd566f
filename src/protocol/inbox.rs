//! Reads commands on a thread of their own, so that some can act in the middle of a search.

use std::collections::VecDeque;
use std::io::{BufReader, Read};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::command::Command;
use super::interrupts::{Interrupts, Ticket};
use super::lines::Lines;

/// Once the commands that wait take up this much, the rest stay in the pipe.
const MOST_BYTES: usize = 16 << 20;
const NO_PANIC: &str = "nothing panics with the queue locked";

pub struct Message {
    pub command: Command,
    pub arrival: Instant,
    pub ticket: Ticket,
    /// About how many it takes up, judged by the input that it was read from.
    bytes: usize,
}

#[derive(Default)]
struct Queue {
    messages: VecDeque<Message>,
    bytes: usize,
    has_ended: bool,
    is_closed: bool,
    is_interrupted: bool,
    /// Ends the searches of the latest message and of all before it.
    stop: Arc<AtomicBool>,
}

impl Queue {
    fn push(&mut self, message: Message) {
        if !self.has_ended {
            self.stop = message.ticket.stop.clone();
            self.bytes += message.bytes;
            self.messages.push_back(message);
        }
    }
}

#[derive(Default)]
pub struct Inbox {
    queue: Mutex<Queue>,
    changed: Condvar,
    /// Set by each new message, and by the end of the input.
    news: AtomicBool,
}

impl Inbox {
    pub fn listen(input: impl Read + Send + 'static, mut interrupts: Interrupts) -> Arc<Self> {
        let inbox = Arc::new(Self::default());
        let listener = inbox.clone();
        let mut lines = Lines::new(BufReader::new(input));
        std::thread::spawn(move || {
            while let Some(command) = Command::read(&mut lines) {
                let Some(ticket) = interrupts.admit(&command, lines.take_silence()) else {
                    std::process::exit(0)
                };
                let message = Message {
                    command,
                    arrival: Instant::now(),
                    ticket,
                    bytes: size_of::<Message>() + 2 * std::mem::take(&mut lines.bytes_read),
                };
                listener.deliver(|queue| queue.push(message));
            }
            interrupts.end_input(lines.take_silence());
            listener.deliver(|queue| queue.has_ended = true);
        });
        inbox
    }

    /// The next message, or `None` at the end of the input. If it has to wait, it first calls
    /// `idle` with a flag that is set when the wait is over.
    pub fn next(&self, idle: impl FnOnce(&AtomicBool)) -> Option<Message> {
        let must_wait = |queue: &mut Queue| queue.messages.is_empty() && !queue.has_ended;
        self.news.store(false, SeqCst);
        if must_wait(&mut self.lock()) {
            idle(&self.news);
        }
        let mut queue = self.changed.wait_while(self.lock(), must_wait).expect(NO_PANIC);
        let message = queue.messages.pop_front()?;
        queue.bytes -= message.bytes;
        self.changed.notify_all();
        Some(message)
    }

    /// The commands that wait, up to the first that `is_last`. It is empty if that one does not
    /// arrive within `patience`.
    pub fn peek_until(&self, patience: Duration, is_last: impl Fn(&Command) -> bool) -> Vec<Command> {
        let last = |queue: &Queue| queue.messages.iter().position(|message| is_last(&message.command));
        let waited = self
            .changed
            .wait_timeout_while(self.lock(), patience, |queue| last(queue).is_none());
        let queue = waited.expect(NO_PANIC).0;
        let count = last(&queue).map_or(0, |index| index + 1);
        queue
            .messages
            .iter()
            .take(count)
            .map(|message| message.command.clone())
            .collect()
    }

    /// Takes no more commands, and calls off every search. The other commands that wait are still
    /// carried out, since they may be a person's edits.
    pub fn close(&self) {
        let mut queue = self.lock();
        if queue.is_closed {
            return;
        }
        queue.is_closed = true;
        queue.has_ended = true;
        queue.stop.store(true, SeqCst);
        queue.messages.retain(|message| !message.command.starts_a_search());
        self.news.store(true, SeqCst);
        self.changed.notify_all();
    }

    /// Ends the input and stops the search, because of a signal.
    pub fn interrupt(&self) {
        self.lock().is_interrupted = true;
        self.close();
    }

    pub fn is_interrupted(&self) -> bool {
        self.lock().is_interrupted
    }

    fn deliver(&self, change: impl FnOnce(&mut Queue)) {
        let is_full = |queue: &mut Queue| queue.bytes > MOST_BYTES;
        change(&mut self.changed.wait_while(self.lock(), is_full).expect(NO_PANIC));
        self.news.store(true, SeqCst);
        self.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().expect(NO_PANIC)
    }
}
