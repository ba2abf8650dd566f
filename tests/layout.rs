//! The imports of `src` point one way, as `docs/architecture.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::visit::Visit;

type Module = Vec<String>;

/// The paths that one file names outside its tests.
#[derive(Default)]
struct Paths {
    all: Vec<Vec<String>>,
    /// What its `pub use` lines pass on, by name.
    exports: BTreeMap<String, Vec<String>>,
}

fn flatten(prefix: &[String], tree: &syn::UseTree) -> Vec<Vec<String>> {
    let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => flatten(&with(&path.ident), &path.tree),
        syn::UseTree::Name(name) => vec![with(&name.ident)],
        syn::UseTree::Rename(rename) => vec![with(&rename.ident)],
        syn::UseTree::Glob(_) => vec![prefix.to_vec()],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|tree| flatten(prefix, tree)).collect(),
    }
}

impl Visit<'_> for Paths {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let paths = flatten(&[], &item.tree);
        if !matches!(item.vis, syn::Visibility::Inherited) {
            self.exports
                .extend(paths.iter().map(|path| (path.last().unwrap().clone(), path.clone())));
        }
        self.all.extend(paths);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.all
                .push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, _: &syn::ItemMod) {}
}

fn read(folder: &Path, module: &Module, files: &mut BTreeMap<Module, Paths>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        let inner = [module, std::slice::from_ref(&name)].concat();
        if ["bin", "tests", "testing"].contains(&name.as_str()) {
        } else if path.is_dir() {
            read(&path, &inner, files);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let mut paths = Paths::default();
            paths.visit_file(&syn::parse_file(&fs::read_to_string(&path).unwrap()).unwrap());
            files.insert(
                if ["mod", "lib", "main"].contains(&name.as_str()) {
                    module.clone()
                } else {
                    inner
                },
                paths,
            );
        }
    }
}

/// The file that defines what `path` names in the file `from`, if it is one of ours.
fn resolve(files: &BTreeMap<Module, Paths>, from: &Module, path: &[String]) -> Module {
    let mut module = from.clone();
    for (index, name) in path.iter().enumerate() {
        let child = [&module, std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => module.clear(),
            "self" => {}
            "super" => drop(module.pop()),
            _ if files.contains_key(&child) => module = child,
            _ => {
                let export = files[&module].exports.get(name).filter(|_| index > 0);
                return export.map_or(module.clone(), |path| resolve(files, &module, path));
            }
        }
    }
    module
}

/// The files of the crate in `folder`.
fn sources(folder: &str) -> BTreeMap<Module, Paths> {
    let mut files = BTreeMap::new();
    read(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join(folder),
        &Vec::new(),
        &mut files,
    );
    files
}

/// Who imports whom. An import between two folders counts for the folders.
fn imports(files: &BTreeMap<Module, Paths>) -> BTreeSet<(String, String)> {
    let mut imports = BTreeSet::new();
    for (from, paths) in files {
        for to in paths.all.iter().map(|path| resolve(files, from, path)) {
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let [from, to] = [from, &to].map(|module| module[..module.len().min(shared + 1)].join("::"));
            if from != to {
                imports.insert((from, to));
            }
        }
    }
    imports
}

/// What is left after taking away the modules that import nothing lies on a circle, or leads to one.
fn circles(mut imports: BTreeSet<(String, String)>) -> BTreeSet<(String, String)> {
    loop {
        let importers: BTreeSet<String> = imports.iter().map(|(from, _)| from.clone()).collect();
        let count = imports.len();
        imports.retain(|(_, to)| importers.contains(to));
        if imports.len() == count {
            return imports;
        }
    }
}

/// The first path that starts with one of the `forbidden` ones.
fn first_use(paths: &Paths, forbidden: &[&str]) -> Option<String> {
    let mut all = paths.all.iter().map(|path| path.join("::") + "::");
    all.find(|path| forbidden.iter().any(|start| path.starts_with(&format!("{start}::"))))
}

#[test]
fn nothing_in_the_library_imports_in_a_circle() {
    let imports = imports(&sources("src"));
    assert!(imports.contains(&("engine::search".into(), "engine::threats".into())));
    assert_eq!(circles(imports), BTreeSet::new());
}

#[test]
fn each_folder_imports_only_from_those_above_it_in_the_manual() {
    let manual = include_str!("../docs/architecture.md");
    let rows = manual
        .lines()
        .filter_map(|line| line.strip_prefix("| `src/")?.split_once("/`"));
    let order: Vec<_> = rows.map(|(folder, _)| folder).collect();
    let files = sources("src");
    let place = |module: &Module| {
        let top = module.first()?;
        let place = order.iter().position(|folder| folder == top);
        Some(place.unwrap_or_else(|| panic!("the manual does not list src/{top}/")))
    };
    for (from, paths) in files.iter().filter(|(from, _)| !from.is_empty()) {
        for to in paths.all.iter().map(|path| resolve(&files, from, path)) {
            assert!(place(&to) <= place(from), "{from:?} imports {to:?}");
        }
    }
}

#[test]
fn nothing_in_the_terminal_program_imports_in_a_circle() {
    let imports = imports(&sources("src/bin/fivefold"));
    assert!(imports.contains(&("play".into(), "board".into())));
    assert_eq!(circles(imports), BTreeSet::new());
}

#[test]
fn the_terminal_program_uses_only_the_documented_library() {
    for (module, paths) in sources("src/bin/fivefold") {
        assert_eq!(first_use(&paths, &["fivefold::programs"]), None, "in {module:?}");
    }
}

#[test]
fn the_protocol_and_the_arena_go_through_the_engine() {
    for (module, paths) in sources("src") {
        if module.first().is_some_and(|top| top == "protocol" || top == "arena") {
            let inner = ["crate::engine::search", "crate::engine::eval", "crate::engine::threats"];
            assert_eq!(first_use(&paths, &inner), None, "in {module:?}");
        }
    }
}

#[test]
fn the_core_knows_no_files_streams_or_flags() {
    let outside = [
        "std::fs",
        "std::path",
        "std::process",
        "std::io::stdin",
        "std::io::stdout",
        "clap",
        "crate::files",
    ];
    for (module, paths) in sources("src") {
        let is_core = module
            .first()
            .is_some_and(|top| !["files", "protocol", "arena", "train"].contains(&top.as_str()));
        // The development feature `tune` ends the program on a mistyped constant.
        if is_core && module != ["engine", "search", "tunable"] {
            assert_eq!(first_use(&paths, &outside), None, "in {module:?}");
        }
    }
}
