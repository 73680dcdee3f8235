//! Finds what each module names, and follows re-exports to where it is defined.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Expr, Item, ItemUse, Token, UseTree, Visibility};

/// The segments of a path, such as `eval::value::Set`.
pub type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    /// What each name that a `use` brings in stands for.
    aliases: BTreeMap<String, Segments>,
    /// Every path that it writes, bar those that it only re-exports.
    paths: Vec<Segments>,
    reexports: Vec<Segments>,
}

pub struct Crate(BTreeMap<Segments, Module>);

pub struct Import {
    pub from: Segments,
    /// A module of this crate, or the whole path of something in another.
    pub to: Segments,
    pub is_external: bool,
    pub is_reexport: bool,
}

impl Crate {
    /// From each file's path below `src`, and its text.
    pub fn new(files: &[(String, String)]) -> Self {
        let parse = |(name, text): &(String, String)| {
            let path = name.trim_end_matches(".rs").trim_end_matches("/mod");
            let mut module = Module::default();
            module.visit_file(&syn::parse_file(text).unwrap_or_else(|e| panic!("{name}: {e}")));
            (path.split('/').filter(|part| *part != "lib").map(str::to_owned).collect(), module)
        };
        Self(files.iter().map(parse).collect())
    }

    pub fn imports(&self) -> Vec<Import> {
        let mut imports = Vec::new();
        for (from, module) in &self.0 {
            for (paths, is_reexport) in [(&module.paths, false), (&module.reexports, true)] {
                let targets: BTreeSet<_> = paths.iter().map(|it| self.resolve(from, it)).collect();
                imports.extend(targets.into_iter().map(|(to, is_external)| Import {
                    from: from.clone(),
                    to,
                    is_external,
                    is_reexport,
                }));
            }
        }
        imports
    }

    fn resolve(&self, from: &[String], path: &[String]) -> (Segments, bool) {
        let mut at = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = [&at[..], &path[index..=index]].concat();
            let alias = self.0.get(&at).and_then(|module| module.aliases.get(segment));
            let is_last = index + 1 == path.len();
            match (segment.as_str(), alias.filter(|alias| alias[0] != *segment || is_last)) {
                ("crate", _) => at.clear(),
                ("super", _) => drop(at.pop()),
                ("self", _) => {}
                // A function may have the name of the module that it is in.
                (_, alias) if self.0.contains_key(&child) && (!is_last || alias.is_none()) => {
                    if path.len() > 1 {
                        at = child;
                    }
                }
                (_, Some(alias)) if alias.len() > 1 => {
                    return self.resolve(&at, &[alias, &path[index + 1..]].concat());
                }
                _ if index == 0 => return (path.to_vec(), true),
                _ => break,
            }
        }
        (at, false)
    }
}

impl Module {
    fn add_use(&mut self, tree: &UseTree, mut path: Segments, is_reexport: bool) {
        let (name, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_reexport);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|it| self.add_use(it, path.clone(), is_reexport));
            }
            UseTree::Name(leaf) => (leaf.ident.to_string(), None),
            UseTree::Rename(leaf) => (leaf.ident.to_string(), Some(leaf.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend((name != "self").then_some(name));
        self.aliases.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        if is_reexport { &mut self.reexports } else { &mut self.paths }.push(path);
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let is_for_tests = |attribute: &Attribute| {
            attribute.meta.require_list().is_ok_and(|list| list.tokens.to_string() == "test")
        };
        match item {
            Item::Mod(inline) if inline.attrs.iter().any(is_for_tests) => {}
            _ => visit::visit_item(self, item),
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(&item.tree, Vec::new(), !matches!(item.vis, Visibility::Inherited));
    }

    fn visit_visibility(&mut self, _: &Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = call.parse_body_with(Punctuated::<Expr, Token![,]>::parse_terminated);
        arguments.iter().flatten().for_each(|argument| self.visit_expr(argument));
        visit::visit_macro(self, call);
    }
}

/// Each source file outside the tests: its path below `root`, and its text.
pub fn sources(root: &Path) -> Vec<(String, String)> {
    let (mut pending, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(path) = pending.pop() {
        let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
        let stem = path.file_stem().unwrap().to_str().unwrap();
        if ["tests", "testing", "fuzzing", "main"].contains(&stem) {
        } else if path.is_dir() {
            pending.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push((name, std::fs::read_to_string(path).unwrap()));
        }
    }
    files
}
