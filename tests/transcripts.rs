//! Replays `protocol/transcripts` against the real program. `protocol/README.md` has the notation.

mod common;

use std::process::Command;
use std::time::Duration;
use std::{env, fs, thread};

use common::{Dialogue, ENGINE};

/// Whether `line` fits a pattern in which `#` is a number and `*` any text.
fn fits(pattern: &str, line: &str) -> bool {
    let mut symbols = pattern.chars();
    match symbols.next() {
        None => line.is_empty(),
        Some('*') => (0..=line.len())
            .filter_map(|at| line.get(at..))
            .any(|rest| fits(symbols.as_str(), rest)),
        Some('#') => {
            let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
            rest.len() < line.len() && fits(symbols.as_str(), rest)
        }
        Some(symbol) => line
            .strip_prefix(symbol)
            .is_some_and(|rest| fits(symbols.as_str(), rest)),
    }
}

fn replay(name: &str, transcript: &str) {
    // Another build can be put to the same test, as in TRANSCRIPT_ENGINE="wine pbrain-fivefold64.exe".
    let other = env::var("TRANSCRIPT_ENGINE").ok();
    let words = other
        .as_ref()
        .map_or(vec![ENGINE], |command| command.split_whitespace().collect());
    let mut engine = Dialogue::start(Command::new(words[0]).args(&words[1..]));
    let has_live_lines = transcript.contains("< INFO ");
    let is_chatter = |line: &String| line.starts_with("MESSAGE ") || has_live_lines && line.starts_with("INFO ");
    let (mut times, mut banned) = (1, None::<String>);
    for (number, line) in (1..).zip(transcript.lines()) {
        let within = |before, after| line.strip_prefix(before)?.strip_suffix(after);
        match line.split_at_checked(2) {
            Some(("> ", command)) => (0..std::mem::replace(&mut times, 1)).for_each(|_| engine.send(command)),
            Some(("< ", pattern)) => {
                let is_expected = |answer: &String| fits(pattern, answer);
                let banned = banned.take();
                let check =
                    |line: &String| assert!(!banned.as_deref().is_some_and(|b| fits(b, line)), "{name}: {line}");
                let mut lines = std::iter::from_fn(|| engine.receive()).inspect(check);
                let answer = lines.find(|line| is_expected(line) || !is_chatter(line));
                assert!(
                    answer.as_ref().is_some_and(is_expected),
                    "{name}:{number}: wanted {pattern}, got {answer:?}"
                );
            }
            _ if within("(", " times)").is_some() => times = within("(", " times)").unwrap().parse().unwrap(),
            _ if line.starts_with("(no ") => banned = within("(no \"", "\")").map(|text| format!("*{text}*")),
            _ if line == "(pause)" => thread::sleep(Duration::from_millis(500)),
            _ => assert!(
                line.is_empty() || line.starts_with('#'),
                "{name}:{number} is no part of a transcript"
            ),
        }
    }
    assert_eq!(
        std::iter::from_fn(|| engine.receive()).find(|line| !is_chatter(line)),
        None,
        "{name}"
    );
    assert!(engine.child.wait().unwrap().success(), "{name}");
}

#[test]
fn every_transcript_holds() {
    let files: Vec<_> = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/protocol/transcripts"))
        .unwrap()
        .collect();
    assert!(!files.is_empty());
    for path in files.into_iter().map(|entry| entry.unwrap().path()) {
        replay(&path.display().to_string(), &fs::read_to_string(&path).unwrap());
    }
}
