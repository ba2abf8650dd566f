//! Which program a command line means, and where it runs.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Component, Path, PathBuf, absolute};

use super::error::Error;

#[derive(Clone, Debug)]
pub struct Program {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    pub folder: PathBuf,
    /// The command line without its folders.
    pub short: String,
}

impl Program {
    /// A name is a program in the current folder, or else on the PATH, or else the folder of an engine. It runs in
    /// `folder` if one is given, and otherwise in its own.
    pub fn find(command: &str, folder: Option<&Path>) -> Result<Self, Error> {
        let words = words(command).unwrap_or_default();
        let Some((name, arguments)) = words.split_first() else {
            return Err(Error::BadCommand(command.to_owned()));
        };
        let cannot_start = |error| Error::Start(name.into(), error);
        let local = which::which(Path::new(".").join(name)).ok();
        let (path, is_local) = match (local, which::which(name)) {
            (Some(path), _) => (path, true),
            (None, Ok(path)) => (path, false),
            (None, Err(_)) => (engine_in_folder(name)?, true),
        };
        let path = absolute(path).map_err(cannot_start)?;

        // The folder of `python3` or `wine` is not that of the engine that it starts.
        let is_installed = !is_local || path.starts_with("/usr") || path.starts_with("/bin");
        let is_launcher = is_installed && !arguments.is_empty() && !is_named_as_engine(&path);
        // A bare word may or may not mean the file of that name, and either way it works here.
        let is_unclear = |word: &String| !looks_like_a_path(value(word)) && Path::new(value(word)).is_file();
        let here = std::env::current_dir().map_err(cannot_start)?;
        let folder = match folder {
            Some(folder) => absolute(folder).map_err(cannot_start)?,
            None if is_launcher || arguments.iter().any(is_unclear) => here.clone(),
            None => path.parent().unwrap_or(&here).to_owned(),
        };
        if !folder.is_dir() {
            return Err(Error::NoFolder(name.clone(), folder));
        }
        let mut short_words: Vec<_> = words.iter().map(|word| short(word)).collect();
        if Path::new(name).is_dir() && is_local {
            short_words[0] = path.file_name().and_then(OsStr::to_str).unwrap_or(name);
        }
        let short = short_words.join(" ");
        let arguments = arguments.iter().map(|word| carried_over(word, &here, &folder));
        Ok(Self {
            path,
            arguments: arguments.collect(),
            folder,
            short,
        })
    }

    /// The folders and names in its path and in its arguments, in order.
    pub fn path_parts(&self) -> Vec<String> {
        let mut parts = Vec::new();
        for path in std::iter::once(self.path.as_path()).chain(self.arguments.iter().map(Path::new)) {
            for component in path.components() {
                match component {
                    Component::Normal(part) => parts.push(part.to_string_lossy().into_owned()),
                    Component::ParentDir if parts.len() > 1 => drop(parts.pop()),
                    _ => {}
                }
            }
        }
        parts
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        for argument in &self.arguments {
            write!(f, " {argument}")?;
        }
        write!(f, ", in {}", self.folder.display())
    }
}

/// The one engine in the folder of this `name`.
fn engine_in_folder(name: &str) -> Result<PathBuf, Error> {
    let entries = std::fs::read_dir(name).map_err(|_| Error::NoProgram(name.to_owned()))?;
    let paths = entries.flatten().map(|entry| entry.path());
    let is_engine = |path: &PathBuf| is_named_as_engine(path) && which::which(path).is_ok();
    let mut engines: Vec<_> = paths.filter(is_engine).collect();
    match engines.len() {
        1 => Ok(engines.remove(0)),
        count => Err(Error::UnclearFolder(name.to_owned(), count)),
    }
}

/// Gomocup has every engine's name begin in this way.
fn is_named_as_engine(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name.as_encoded_bytes().starts_with(b"pbrain")
}

/// The words of a command line. The name of a file or a folder is one word, even if it has spaces.
fn words(command: &str) -> Option<Vec<String>> {
    if Path::new(command).exists() {
        Some(vec![command.to_owned()])
    } else if cfg!(windows) {
        // There a backslash separates folders rather than escaping.
        shlex::split(&command.replace('\\', "/"))
    } else {
        shlex::split(command)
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
    let text = value(word);
    let ours = here.join(text);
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
