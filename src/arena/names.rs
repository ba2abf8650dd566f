//! Giving each engine of a match a name of its own.

use std::collections::{HashMap, HashSet};

use super::engine_config::EngineConfig;
use crate::support::text::printable;

/// Engines that would share the name of their program are named by their folders. If that is not enough, the later
/// ones get their numbers added.
pub fn tell_apart(engines: &mut [EngineConfig]) {
    let mut namesakes: HashMap<String, Vec<&mut EngineConfig>> = HashMap::new();
    for engine in engines.iter_mut().filter(|engine| engine.name == engine.program.short) {
        namesakes.entry(engine.name.clone()).or_default().push(engine);
    }
    for group in namesakes.into_values() {
        let paths = group.iter().map(|engine| engine.program.path_parts()).collect();
        for (engine, name) in group.into_iter().zip(folder_names(paths)) {
            engine.name = name;
        }
    }

    let mut names = HashSet::new();
    for (number, engine) in (1..).zip(engines) {
        engine.name = printable(&engine.name);
        while !names.insert(engine.name.clone()) {
            engine.name = format!("{} #{number}", engine.name);
        }
    }
}

/// For each path, the fewest folders that tell it from the others. It is empty if all are the same.
fn folder_names(mut paths: Vec<Vec<String>>) -> Vec<String> {
    let different = paths.iter().collect::<HashSet<_>>().len();
    if different == 1 {
        return Vec::new();
    }
    while paths
        .iter()
        .all(|path| path.len() > 1 && path.last() == paths[0].last())
    {
        for path in &mut paths {
            path.pop();
        }
    }
    let mut count = 1;
    loop {
        let end = |path: &Vec<String>| path[path.len().saturating_sub(count)..].join("/");
        let names: Vec<_> = paths.iter().map(end).collect();
        if names.iter().collect::<HashSet<_>>().len() == different {
            return names;
        }
        count += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_is_named_by_the_folder_that_differs() {
        for (paths, expected) in [
            ("w/new/bot w/old/bot", "new old"),
            ("w/new/target/release/bot w/old/target/release/bot", "new old"),
            ("w/target/release/bot w/bot", "release w"),
            ("w/a/x/bot w/b/x/bot w/b/y/bot", "a/x b/x b/y"),
            ("w/new/bot w/new/bot w/old/bot", "new new old"),
            ("bot w/bot", "bot w/bot"),
            ("w/bot w/bot", ""),
        ] {
            let parts = |path: &str| path.split('/').map(String::from).collect();
            let names = folder_names(paths.split(' ').map(parts).collect());
            assert_eq!(names.join(" "), expected);
        }
    }
}
