//! Which commands act in the middle of a search.
//!
//! A manager interrupts a search some time after asking for it. A script sends its commands without
//! waiting for answers, and wants each search in full.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Weak};
use std::time::Duration;

use super::command::Command;
use super::gomocup::Command::{End, Info, Start, Stop};
use super::yixin;

/// A command is late if the input has been silent for this long since the last request for a search.
const PAUSE: Duration = Duration::from_millis(50);

/// Goes with a command, and is dropped just before its answer.
pub struct Ticket {
    /// Set once a later command wants this one's search ended.
    pub stop: Arc<AtomicBool>,
    /// Whether Yixin-Board has introduced itself.
    pub is_yixin: bool,
    _unanswered: Option<Arc<()>>,
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is learnt on its own")]
pub struct Interrupts {
    /// Whether only `STOP` interrupts.
    is_script: bool,
    is_yixin: bool,
    /// Whether there may be a database to save before the program ends.
    pub has_database: bool,
    /// Shared by every ticket since the last interruption.
    stop: Arc<AtomicBool>,
    /// Alive until the latest search is answered.
    search: Weak<()>,
    /// Whether that search has been told to stop.
    is_stopped: bool,
    silence: Duration,
}

impl Interrupts {
    pub fn new(is_script: bool) -> Self {
        Self {
            is_script,
            ..Self::default()
        }
    }

    /// Takes note of a command that came after this much `silence`, and stops the searches that it
    /// interrupts. Returns its ticket, or `None` if the program is to end at once.
    pub fn admit(&mut self, command: &Command, silence: Duration) -> Option<Ticket> {
        self.silence += silence;
        self.is_yixin |= *command == Command::Yixin(yixin::Command::ShowInfo);
        self.has_database |= match command {
            Command::Gomocup(Info(key, _)) => key == "usedatabase",
            Command::Yixin(yixin::Command::Database(yixin::DatabaseCommand::Open(_))) => true,
            _ => false,
        };
        let may_interrupt = self.may_interrupt();
        let interrupts = match command {
            Command::Gomocup(End) if may_interrupt && !self.has_database => return None,
            Command::Gomocup(End) => may_interrupt,
            Command::Gomocup(Stop) => true,
            Command::Gomocup(Info(key, value)) => may_interrupt && key == "timeout_turn" && value.parse() == Ok(0),
            // Yixin-Board sends a new position without stopping the old one's search.
            Command::Gomocup(Start(_)) => may_interrupt && self.is_yixin,
            _ => false,
        };
        if interrupts {
            std::mem::take(&mut self.stop).store(true, SeqCst);
            self.is_stopped = true;
        }
        let unanswered = command.starts_a_search().then(|| Arc::new(()));
        if let Some(search) = &unanswered {
            // No other manager asks for a second move before it has the first.
            self.is_script |= self.is_searching() && !self.is_stopped && !self.is_yixin;
            self.search = Arc::downgrade(search);
            self.is_stopped = false;
            self.silence = Duration::ZERO;
        }
        Some(Ticket {
            stop: self.stop.clone(),
            is_yixin: self.is_yixin,
            _unanswered: unanswered,
        })
    }

    /// Takes note that the input has ended. If Yixin-Board is gone, nobody will ever stop its search,
    /// and the database would wait for ever.
    pub fn end_input(&mut self, silence: Duration) {
        self.silence += silence;
        if self.is_yixin && self.has_database && self.may_interrupt() {
            self.stop.store(true, SeqCst);
        }
    }

    fn is_searching(&self) -> bool {
        self.search.strong_count() > 0
    }

    fn may_interrupt(&self) -> bool {
        self.is_searching() && self.silence >= PAUSE && !self.is_script
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::gomocup::Command::Begin;
    use crate::rules::Size;

    const NOW: Duration = Duration::ZERO;

    #[test]
    fn a_late_end_is_immediate_only_while_a_manager_waits_for_a_move() {
        let ends_at_once = |mut interrupts: Interrupts, searches, silence| {
            let _tickets: Vec<_> = (0..searches)
                .map(|_| interrupts.admit(&Command::Gomocup(Begin), PAUSE))
                .collect();
            interrupts.admit(&Command::Gomocup(End), silence).is_none()
        };
        assert!(ends_at_once(Interrupts::new(false), 1, PAUSE));
        assert!(!ends_at_once(Interrupts::new(false), 1, NOW));
        assert!(!ends_at_once(Interrupts::new(false), 0, PAUSE));
        assert!(!ends_at_once(Interrupts::new(false), 2, PAUSE));
        assert!(!ends_at_once(Interrupts::new(true), 1, PAUSE));
    }

    #[test]
    fn no_command_between_a_pause_and_a_start_keeps_the_search_running() {
        let mut interrupts = Interrupts::new(false);
        interrupts.admit(&Command::Yixin(yixin::Command::ShowInfo), NOW);
        let search = interrupts.admit(&Command::Gomocup(Begin), NOW).unwrap();
        interrupts.admit(&Command::Yixin(yixin::Command::HashClear), PAUSE);
        assert!(!search.stop.load(SeqCst));
        let start = interrupts
            .admit(&Command::Gomocup(Start(Size::default())), NOW)
            .unwrap();
        assert!(search.stop.load(SeqCst) && !start.stop.load(SeqCst));
    }
}
