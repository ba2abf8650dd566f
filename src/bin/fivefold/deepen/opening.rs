//! `fivefold deepen --opening`: preparing under an opening rule.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use serde_json::json;

use super::options::Options;
use super::saver::Saver;
use crate::long_job::Ticker;
use crate::messages::tell;
use crate::record_files::{check_new, is_html};
use crate::source::{Source, Subject};
use fivefold::advice::{self, Advisor, Wording};
use fivefold::database::Position;
use fivefold::deepen::DeepenError;
use fivefold::files::interrupt::{self, Interrupted};
use fivefold::files::{self, DatabaseFile};
use fivefold::opening::OpeningRule;
use fivefold::{Limits, Request};

pub fn run(options: &Options, rule: OpeningRule) -> Result<()> {
    if let Some(path) = &options.save {
        ensure!(is_html(path), "the table is saved as a page: name an .html");
        check_new(path)?;
    }
    let mut subject = read(options)?;
    let opening = options.stage.reach(rule, &mut subject.game, &mut subject.notes)?;
    Position::of(opening.game()).ok_or(DeepenError::Unsupported)?;
    let mut file = DatabaseFile::open(&options.database, &options.record.read_options())?;
    let mut engine = options.resources.engine()?;
    // The other half is left to the database.
    engine.set_memory_limit(Some(u64::from(options.memory_mb) << 19));
    let mut advisor = Advisor::new(&opening);
    advice::recall(&mut advisor, &mut engine, file.database());
    advice::store(&advisor, file.edit()?);
    // A file that cannot be written at all is better known now than in the morning.
    file.save()?;

    let halt = interrupt::watch()?;
    let start = Instant::now();
    let (mut ticker, mut saver) = (Ticker::new(), Saver::new());
    let request = Request::new(opening.game(), &limits(options)).stop_on(&halt);
    engine.advise(&mut advisor, &request, &mut |advisor| {
        ticker.show(|| progress(rule, advisor));
        saver.now_and_then(&ticker, || {
            advice::store(advisor, file.edit()?);
            Ok(file.save()?)
        });
    })?;
    drop(ticker);
    advice::store(&advisor, file.edit()?);
    let saved = file.save();

    let advice = advisor.advice();
    let wording = Wording { rule, advice: &advice };
    let (positions, elapsed) = (file.database().len(), start.elapsed().as_secs_f64());
    let text = if options.json {
        subject.json(json!({
            "opening": crate::advice::to_json(rule, &advice),
            "positions": positions,
            "nodes": advice.nodes,
            "ms": 1000.0 * elapsed,
            "interrupted": halt.load(Relaxed),
        }))
    } else {
        subject.notes.iter().for_each(|note| tell(note));
        let (positions, nodes) = (HumanCount(positions as u64), HumanCount(advice.nodes));
        let totals = format!("{positions} positions in the database; {nodes} nodes in {elapsed:.0} s");
        format!("{}\n\n{}\n{totals}", wording.title(), wording.text())
    };
    let write_page = |path: &Path| files::create(path, advice::page(wording, options.rows).as_bytes());
    let written = options.save.as_deref().map(write_page).transpose();
    let printed = writeln!(io::stdout(), "{text}");
    // Lost work is worse news than a closed pipe.
    saved?;
    written?;
    printed?;
    ensure!(!halt.load(Relaxed), Interrupted);
    Ok(())
}

fn read(options: &Options) -> Result<Subject> {
    let text = match options.words.join(" ") {
        text if text.is_empty() => "//black".into(),
        text => text,
    };
    ensure!(text != "-", "--opening takes one position, so it cannot go with -");
    let source = Source::of(&text, options.moves, 1, options.record.clone(), options.rows);
    source.read()
}

fn limits(options: &Options) -> Limits {
    let limits = options
        .nodes
        .map_or(Limits::infinite(), |nodes| Limits::infinite().nodes(nodes));
    options.minutes.map_or(limits, |time| limits.turn(time))
}

fn progress(rule: OpeningRule, advisor: &Advisor) -> String {
    let advice = advisor.advice();
    let state = if advice.is_settled() { "settled" } else { "still moving" };
    let plan = Wording { rule, advice: &advice }.plan_in_short();
    format!("{} nodes, {state}: {plan}", HumanCount(advice.nodes))
}
