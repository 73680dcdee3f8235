//! Imports run down, never in a circle.

mod imports;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imports::{Crate, Import, sources};
use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use syn::{Attribute, Item};

/// A folder may name only itself and those before it.
const LAYERS: [&str; 14] = [
    "model",
    "search",
    "engines",
    "outcome",
    "syntax",
    "formats",
    "eval",
    "kinds",
    "dispatch",
    "report",
    "editor",
    "api",
    "playground",
    "cli",
];

/// What only the command line may name. The library's timeout has a clock of its own.
const OUTSIDE: [&str; 11] = [
    "std::fs",
    "std::env",
    "std::process",
    "std::net",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "web_time",
    "rayon::ThreadPoolBuilder",
    "println",
    "eprintln",
];

fn fault(import: &Import) -> Option<String> {
    let (from, to) = (import.from.join("::"), import.to.join("::"));
    let own = import.from.first()?.as_str();
    let layer = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let is_below = |prefix: &str| to == prefix || to.starts_with(&format!("{prefix}::"));
    // The cache on disk has the sliding engine's own types, which `kinds` hands on.
    let keeps_tables = own == "cli" && from.ends_with("tables") && is_below("engines::sliding");
    let rule = if layer(own).is_none() {
        "is in no layer"
    } else if import.is_external {
        if is_below("pest") && own != "syntax" {
            "only `syntax` knows pest"
        } else if OUTSIDE.into_iter().any(is_below)
            && own != "cli"
            && !(own == "api" && is_below("web_time"))
        {
            "only `cli` touches the outside"
        } else {
            return None;
        }
    } else if import.to.first().is_none_or(|other| layer(other) > layer(own)) {
        "imports run down"
    } else if own == "engines" && import.to[0] == own && import.from.get(1) != import.to.get(1) {
        "no engine imports another"
    } else if import.to[0] == "engines" && !["engines", "kinds"].contains(&own) && !keeps_tables {
        "only `kinds` imports the engines"
    } else {
        return None;
    };
    Some(format!("{from} imports {to}: {rule}"))
}

/// In each folder, the files and subfolders that import each other. `mod.rs` is one of the files.
fn circles(imports: &[Import]) -> Vec<String> {
    let mut folders: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for Import { from, to, .. } in imports.iter().filter(|it| !it.is_external && !it.is_reexport) {
        let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
        let [a, b] = [from, to].map(|path| path.get(shared).map_or("mod", String::as_str));
        folders.entry(from[..shared].join("/")).or_default().insert((a, b));
    }
    let mut found = Vec::new();
    for (folder, edges) in folders {
        let names: BTreeSet<_> = edges.iter().flat_map(|it| [it.0, it.1]).collect();
        let names: Vec<_> = names.into_iter().collect();
        let node = |name| names.binary_search(&name).unwrap() as u32;
        let graph = DiGraph::<(), ()>::from_edges(edges.iter().map(|it| (node(it.0), node(it.1))));
        for circle in tarjan_scc(&graph).into_iter().filter(|circle| circle.len() > 1) {
            let inside = |name| circle.contains(&node(name).into());
            let links = edges.iter().filter(|(a, b)| a != b && inside(a) && inside(b));
            let links: Vec<_> = links.map(|(a, b)| format!("{a} -> {b}")).collect();
            found.push(format!("circle in {folder}: {}", links.join(", ")));
        }
    }
    found
}

fn faults(files: &[(String, String)]) -> Vec<String> {
    let imports = Crate::new(files).imports();
    imports.iter().filter_map(fault).chain(circles(&imports)).collect()
}

#[test]
fn imports_run_down_and_never_in_a_circle() {
    let faults = faults(&sources(Path::new("src")));
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn planted_violations_are_found() {
    let clean = [
        ("lib.rs", "mod model; mod engines; mod eval;"),
        ("model/mod.rs", "mod a; mod b; pub use a::A; pub use b::B;"),
        ("model/a.rs", "pub struct A;"),
        ("model/b.rs", "use super::A; pub struct B(A);"),
        ("engines/mod.rs", "pub mod x; pub mod y;"),
        ("engines/x.rs", "pub struct X;"),
        ("engines/y.rs", "pub struct Y;"),
        ("eval/mod.rs", "pub struct Value;"),
    ];
    let with = |file: &str, line: &str| {
        let plant = |name, text| format!("{text} {}", if name == file { line } else { "" });
        faults(&clean.map(|(name, text)| (name.to_owned(), plant(name, text))))
    };
    assert_eq!(with("", ""), [""; 0]);
    for (file, line, rule) in [
        ("model/a.rs", "use crate::eval::Value;", "imports run down"),
        ("model/a.rs", "use crate::{eval::{Value as V}};", "imports run down"),
        ("model/a.rs", "use super::super::eval::*;", "imports run down"),
        ("model/a.rs", "pub use crate::eval::Value;", "imports run down"),
        ("model/a.rs", "fn f() { vec![crate::eval::Value]; }", "imports run down"),
        ("model/a.rs", "use super::B;", "circle in model: a -> b, b -> a"),
        ("model/a.rs", "fn f(_: super::b::B) {}", "circle in model"),
        ("engines/x.rs", "use super::y::Y;", "no engine imports another"),
        ("eval/mod.rs", "use crate::engines::{x, y};", "only `kinds`"),
        ("eval/mod.rs", "use pest::Parser;", "only `syntax`"),
        ("eval/mod.rs", "use std::{fmt, fs};", "only `cli`"),
        ("eval/mod.rs", "use std::time; fn f() { time::Instant::now(); }", "only `cli`"),
    ] {
        let found = with(file, line);
        assert!(found.iter().any(|fault| fault.contains(rule)), "{line}: {found:?}");
    }
}

/// An error names its code in a string, which the compiler does not check.
#[test]
fn every_error_names_a_listed_code() {
    let texts = |folder| sources(Path::new(folder)).into_iter().map(|(_, text)| text);
    let listed: String = texts("src/outcome/codes").collect();
    let code_in = |attributes: &[Attribute]| {
        let tokens = attributes.iter().filter_map(|it| it.meta.require_list().ok());
        let text: String = tokens.map(|list| list.tokens.to_string()).collect();
        Some(text.split_once("code (\"")?.1.split_once('"')?.0.to_owned())
    };
    let is_diagnostic = |attribute: &Attribute| {
        attribute.meta.require_list().is_ok_and(|it| it.tokens.to_string().contains("miette"))
    };
    let items = texts("src/outcome/errors").flat_map(|text| syn::parse_file(&text).unwrap().items);
    let mut errors = Vec::new();
    for item in items {
        match item {
            Item::Struct(it) if it.attrs.iter().any(is_diagnostic) => {
                errors.push((it.ident, code_in(&it.attrs)));
            }
            Item::Enum(it) if it.attrs.iter().any(is_diagnostic) => {
                let shared = code_in(&it.attrs);
                errors.extend(
                    it.variants
                        .into_iter()
                        .map(|it| (it.ident, code_in(&it.attrs).or(shared.clone()))),
                );
            }
            _ => {}
        }
    }
    assert!(errors.len() > 100);
    for (error, code) in errors {
        let code = code.unwrap_or_else(|| panic!("{error} has no code"));
        assert!(listed.contains(&format!(" = \"{code}\",")), "{error}: no code is named `{code}`");
    }
}
