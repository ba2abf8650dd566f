//! Ctrl-C, SIGTERM and a closed terminal, for programs that must save or tidy up first.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The error of a command that was interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

type Listener = Box<dyn Fn() + Send>;

/// A process has only one handler, which calls all of these.
static LISTENERS: Mutex<Vec<Listener>> = Mutex::new(Vec::new());

/// A flag that is set, instead of the program ending, from now on.
///
/// # Errors
/// If the system refuses, or something else in the program handles these signals.
pub fn watch() -> io::Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    let raised = flag.clone();
    on_interrupt(move || raised.store(true, SeqCst))?;
    Ok(flag)
}

/// Has `listener` called on another thread, instead of the program ending, from now on.
///
/// # Errors
/// As for [`watch`].
pub fn on_interrupt(listener: impl Fn() + Send + 'static) -> io::Result<()> {
    let mut listeners = listeners();
    if listeners.is_empty() {
        install().map_err(|error| io::Error::other(format!("cannot watch for Ctrl-C: {error}")))?;
    }
    listeners.push(Box::new(listener));
    Ok(())
}

fn listeners() -> MutexGuard<'static, Vec<Listener>> {
    LISTENERS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn tell_listeners() {
    listeners().iter().for_each(|listener| listener());
}

fn install() -> Result<(), ctrlc::Error> {
    #[cfg(unix)]
    let was_ignored = ignore_hang_up();
    ctrlc::set_handler(tell_listeners)?;
    #[cfg(windows)]
    wait_on_close().map_err(ctrlc::Error::System)?;
    // Under `nohup`, a hang-up stays ignored.
    #[cfg(unix)]
    if was_ignored {
        ignore_hang_up();
    }
    Ok(())
}

/// Returns whether it was ignored before.
#[cfg(unix)]
#[expect(unsafe_code)]
fn ignore_hang_up() -> bool {
    // SAFETY: ignoring a signal installs no code.
    unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) == libc::SIG_IGN }
}

/// When its console is closed, Windows ends a program as soon as the handler returns, which `ctrlc`'s does at
/// once. This one goes before it and never returns, so the program has the seconds that Windows allows.
#[cfg(windows)]
#[expect(unsafe_code)]
fn wait_on_close() -> io::Result<()> {
    use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

    extern "system" fn handler(event: u32) -> windows_sys::core::BOOL {
        if event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT {
            return 0;
        }
        tell_listeners();
        loop {
            std::thread::park();
        }
    }

    // SAFETY: the handler is safe code that lasts as long as the program, and Windows gives it a thread of its own.
    match unsafe { SetConsoleCtrlHandler(Some(handler), 1) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
