//! Which program a command line means, and where it runs.

use std::fmt;
use std::path::{Path, PathBuf, absolute};

use anyhow::{Context, Result, ensure};

pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// The command line without its folders.
    pub short: String,
}

impl Program {
    /// A name is a program in the current folder or else on the PATH. It runs in `folder` if one is
    /// given, and otherwise in its own.
    pub fn find(command: &str, folder: Option<&Path>) -> Result<Self> {
        // On Windows a backslash separates folders rather than escaping.
        let line = if cfg!(windows) {
            command.replace('\\', "/")
        } else {
            command.to_owned()
        };
        let words = if Path::new(command).is_file() {
            Some(vec![command.to_owned()])
        } else {
            shlex::split(&line)
        };
        let (name, arguments) = words
            .as_deref()
            .and_then(<[_]>::split_first)
            .with_context(|| format!("'{command}' is not a command line"))?;
        let local = which::which(Path::new(".").join(name)).ok();
        let path = local.clone().or_else(|| which::which(name).ok());
        let path = absolute(path.with_context(|| format!("cannot start {name}: there is no such program"))?)?;

        // The folder of `python3` or `wine` is not that of the engine that it starts.
        let is_launcher = (local.is_none() || path.starts_with("/usr") || path.starts_with("/bin"))
            && !arguments.is_empty()
            && !short(name).starts_with("pbrain");
        // A bare word may or may not mean the file of that name, and either way it works here.
        let is_unclear = |word: &String| !looks_like_a_path(value(word)) && Path::new(value(word)).is_file();
        let here = std::env::current_dir()?;
        let folder = match folder {
            Some(folder) => absolute(folder)?,
            None if is_launcher || arguments.iter().any(is_unclear) => here.clone(),
            None => path.parent().unwrap_or(&here).to_owned(),
        };
        ensure!(
            folder.is_dir(),
            "cannot start {name} in {}: there is no such folder",
            folder.display()
        );
        Ok(Self {
            path,
            short: [name]
                .into_iter()
                .chain(arguments)
                .map(|word| short(word))
                .collect::<Vec<_>>()
                .join(" "),
            arguments: arguments
                .iter()
                .map(|word| carried_over(word, &here, &folder))
                .collect(),
            folder,
        })
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        self.arguments
            .iter()
            .try_for_each(|argument| write!(f, " {argument}"))?;
        write!(f, ", in {}", self.folder.display())
    }
}

fn short(word: &str) -> &str {
    word.rsplit(['/', '\\']).next().unwrap_or(word)
}

/// What follows the `=` of a word such as `--weights=new.weights`, or else all of it.
fn value(word: &str) -> &str {
    word.split_once('=').map_or(word, |(_, value)| value)
}

fn looks_like_a_path(text: &str) -> bool {
    text.contains(['.', '/']) && text.parse::<f64>().is_err()
}

/// The argument with its path, if it has one that means something `here`, made to mean the same in
/// `folder`. A log that is yet to be written counts too.
fn carried_over(word: &str, here: &Path, folder: &Path) -> String {
    let (text, ours) = (value(word), here.join(value(word)));
    let has_extension = ours
        .extension()
        .is_some_and(|extension| extension.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
    let is_new = has_extension
        && !text.starts_with('-')
        && !folder.join(text).exists()
        && ours.parent().is_some_and(Path::is_dir);
    if here != folder && looks_like_a_path(text) && (ours.exists() || is_new) {
        format!("{}{}", &word[..word.len() - text.len()], ours.display())
    } else {
        word.to_owned()
    }
}
