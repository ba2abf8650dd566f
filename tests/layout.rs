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
                if name == "mod" || name == "lib" {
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

fn sources() -> BTreeMap<Module, Paths> {
    let mut files = BTreeMap::new();
    read(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &Vec::new(),
        &mut files,
    );
    files
}

#[test]
fn no_files_and_no_folders_import_in_a_circle() {
    let files = sources();
    let mut imports = BTreeSet::new();
    for (from, paths) in &files {
        for to in paths.all.iter().map(|path| resolve(&files, from, path)) {
            // An import between two folders counts for the folders.
            let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
            let [from, to] = [from, &to].map(|module| module[..module.len().min(shared + 1)].join("::"));
            imports.extend((from != to).then_some((from, to)));
        }
    }
    assert!(imports.contains(&("search".into(), "threats".into())));
    // What is left after taking away the modules that import nothing lies on a circle, or leads to one.
    while let Some(leaf) = imports
        .iter()
        .map(|(_, to)| to.clone())
        .find(|to| imports.iter().all(|(from, _)| from != to))
    {
        imports.retain(|(_, to)| *to != leaf);
    }
    assert_eq!(imports, BTreeSet::new());
}

#[test]
fn the_front_ends_go_through_the_engine() {
    for (module, paths) in sources() {
        if module.first().is_some_and(|top| top == "protocol" || top == "tools") {
            let is_inner = |path: &&Vec<String>| {
                path[0] == "crate"
                    && path
                        .get(1)
                        .is_some_and(|top| ["search", "eval", "threats"].contains(&top.as_str()))
            };
            assert_eq!(paths.all.iter().find(is_inner), None, "in {module:?}");
        }
    }
}
