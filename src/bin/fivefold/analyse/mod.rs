//! `fivefold analyse`: the best moves in a position, a game's review or a player's summary, for people and for scripts.

mod analyst;
mod lines;
mod options;
mod outputs;
mod review;
mod searcher;
mod summary;

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, ensure};

use crate::messages::tell;
use crate::pupil;
use analyst::Analyst;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{DatabaseFile, load_weights};
pub use options::Options;
use outputs::Outputs;
use searcher::Searcher;

pub fn run(options: &Options) -> Result<()> {
    options.check()?;
    let outputs = Outputs::new(&options.save, options.output.encoding)?;
    let weights = load_weights(options.weights.as_deref())?;
    let read_options = options.source.record.read_options();
    let mut pupil = None;
    if !options.player.is_empty() {
        pupil = Some(pupil::read(&options.source.paths(), &options.player, read_options)?);
    }
    let mut database = None;
    if let Some(path) = &options.database {
        database = Some(DatabaseFile::open(path, &read_options)?);
    }
    let halt = interrupt::watch()?;
    let searcher = Searcher::new(database);
    let analyst = Analyst {
        options,
        weights,
        searcher: &searcher,
        outputs: Mutex::new(outputs),
        halt: &halt,
    };
    let answered = searcher.saving_meanwhile(|| match &pupil {
        Some((pupil, warnings)) => analyst.sum_up(pupil, warnings),
        None => analyst.answer_all(),
    });
    // Lost work is worse news than a bad line of input or a closed pipe.
    let stored = searcher.save();
    match (stored, analyst.outputs().finish()) {
        (Err(first), Err(second)) => {
            tell(&format!("error: {first}"));
            return Err(second);
        }
        (stored, saved) => stored.and(saved)?,
    }
    answered?;
    ensure!(!halt.load(Relaxed), Interrupted);
    Ok(())
}
