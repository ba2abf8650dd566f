//! The file of options beside the program, for managers that pass no arguments.
//!
//! Nothing in it ends the program, which would forfeit a game. What cannot be used is left out, with a complaint.

use std::error::Error;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::builder::BoolishValueParser;
use clap::{Arg, ArgAction, Command};

use crate::files;
use crate::support::text::excerpt;

/// Of a file that is no settings at all, only so many lines are named.
const MOST_COMPLAINTS: usize = 8;

#[derive(Default)]
pub struct SettingsFile {
    /// By the id of the option. Each has passed that option's own parser.
    pub values: Vec<(clap::Id, OsString)>,
    pub complaints: Vec<String>,
}

impl SettingsFile {
    /// That of the running program: its name with `.ini` in the place of any `.exe`.
    pub fn of_this_program(command: &Command) -> Self {
        let Ok(mut path) = std::env::current_exe() else {
            return Self::default();
        };
        if path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("exe"))
        {
            path.set_extension("");
        }
        path.add_extension("ini");
        // Windows hides the ending that Notepad adds.
        let found = [path.clone(), path.with_added_extension("txt")];
        found
            .iter()
            .find(|path| path.exists())
            .map_or_else(Self::default, |path| Self::read(path, command))
    }

    fn read(path: &Path, command: &Command) -> Self {
        let mut file = Self::default();
        let text = files::read_text(path).unwrap_or_else(|error| {
            file.complaints.push(format!("ignored the settings: {error}"));
            String::new()
        });
        let folder = path.parent().unwrap_or(path);
        let file_name = path.file_name().unwrap_or_default().display();
        for (number, line) in (1..).zip(text.lines()) {
            match setting(line, folder, command) {
                Ok(value) => file.values.extend(value),
                Err(_) if file.complaints.len() == MOST_COMPLAINTS => {}
                Err(cause) => file
                    .complaints
                    .push(format!("ignored line {number} of {file_name}: {cause}")),
            }
        }
        file
    }
}

/// Reads `option = value`. A comment, a heading in brackets and an empty value set nothing.
fn setting(line: &str, folder: &Path, command: &Command) -> Result<Option<(clap::Id, OsString)>, String> {
    let line = line.trim();
    if line.is_empty() || line.starts_with(['#', ';', '[']) {
        return Ok(None);
    }
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err("it is not in UTF-8".into());
    }
    let (key, value) = line.split_once('=').ok_or("it has no equals sign")?;
    let long = key.trim().trim_start_matches("--").to_lowercase().replace('_', "-");
    let mut options = command.get_arguments();
    let option = options.find(|option| option.get_long() == Some(&long));
    let option = option.ok_or_else(|| format!("'{}' is not an option", excerpt(key.trim())))?;
    let value = bare(value).ok_or("its quotes are not closed at the end of the value")?;
    if value.is_empty() {
        return Ok(None);
    }
    check(option, value).map_err(|cause| format!("{long} cannot be '{}': {cause}", excerpt(value)))?;
    let is_a_path = option.get_value_parser().type_id() == std::any::TypeId::of::<PathBuf>();
    let is_named = long == "weights" && value == "none";
    let value = if is_a_path && !is_named {
        folder.join(value).into()
    } else {
        value.into()
    };
    Ok(Some((option.get_id().clone(), value)))
}

/// A value without its quotes, and without a comment after it. A backslash is no escape, since paths have those.
fn bare(value: &str) -> Option<&str> {
    let is_a_comment = |rest: &str| rest.starts_with(['#', ';']);
    if let Some(quoted) = value.trim().strip_prefix('"') {
        let (inner, rest) = quoted.split_once('"')?;
        return (rest.is_empty() || is_a_comment(rest.trim())).then_some(inner);
    }
    let mut gaps = value.match_indices([' ', '\t']).map(|(at, _)| at);
    let end = gaps.find(|&at| is_a_comment(&value[at + 1..]));
    Some(value[..end.unwrap_or(value.len())].trim())
}

fn check(option: &Arg, value: &str) -> Result<(), String> {
    let is_a_flag = matches!(option.get_action(), ArgAction::SetTrue);
    let parser = if is_a_flag {
        BoolishValueParser::new().into()
    } else {
        option.get_value_parser().clone()
    };
    let trial = Command::new("trial").arg(Arg::new("value").value_parser(parser));
    match trial.try_get_matches_from(["trial", "--", value]) {
        Ok(_) => Ok(()),
        Err(_) if is_a_flag => Err("write yes or no".into()),
        Err(error) => Err(error.source().map_or(error.kind().to_string(), ToString::to_string)),
    }
}
