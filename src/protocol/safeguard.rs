//! Saves the database every few minutes, and when a signal ends the program.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::inbox::Inbox;
use super::session::SharedFile;
use crate::files::{DatabaseFile, interrupt};

/// The status of a program that a signal has ended.
pub const INTERRUPTED: i32 = 130;
/// How often the file is asked whether a save is due.
const TICK: Duration = Duration::from_millis(100);
/// How long the main thread is given to end the program after a signal. It may be stuck in a write to a full pipe.
const GRACE: Duration = Duration::from_secs(3);

/// Until this is called there is nothing to save, and a signal ends the program at once.
pub fn start(shared: SharedFile, inbox: Arc<Inbox>) {
    let timed = shared.clone();
    thread::spawn(move || {
        loop {
            thread::sleep(TICK);
            let mut slot = timed.lock();
            if let Some(Err(failure)) = slot.file.as_mut().map(DatabaseFile::autosave) {
                log::warn!("{failure}");
                slot.failure = Some(failure);
            }
        }
    });
    let watched = interrupt::on_interrupt(move || {
        inbox.interrupt();
        thread::sleep(GRACE);
        // The slot stays locked, so that no other save begins.
        let mut slot = shared.lock();
        if let Some(Err(failure)) = slot.file.as_mut().map(DatabaseFile::save) {
            eprintln!("Error: {failure}");
            std::process::exit(1);
        }
        std::process::exit(INTERRUPTED);
    });
    if let Err(error) = watched {
        log::warn!("{error}");
    }
}
