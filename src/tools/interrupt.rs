//! Ctrl-C and other requests to end, for commands that must tidy up first.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

/// The error of a command that was interrupted.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// A flag that is set, instead of the program ending, from now on. It can be asked for once.
pub fn watch() -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    #[cfg(unix)]
    let was_ignored = ignore_hang_up();
    ctrlc::set_handler(move || raised.store(true, Ordering::Relaxed)).context("cannot watch for Ctrl-C")?;
    // Under `nohup`, a hang-up stays ignored.
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(flag)
}

/// Returns whether it was ignored before.
#[cfg(unix)]
#[expect(unsafe_code)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}
