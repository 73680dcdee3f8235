//! Imports run down, never in a circle.

use crate::common::repository;
use crate::documentation::files_below;

/// From the bottom up. A module may name only itself and those before it.
const LAYERS: [&str; 21] = [
    "ground",
    "engines",
    "source",
    "ir",
    "outcome",
    "syntax",
    "format",
    "data",
    "host",
    "value",
    "operators",
    "builtins",
    "eval",
    "kinds",
    "resolve",
    "dispatch",
    "report",
    "bless",
    "editor",
    "api",
    "cli",
];

/// Each source file outside the tests: its path below `src`, and its text.
fn sources() -> Vec<(String, String)> {
    let root = repository("src");
    let read = |path: &std::path::PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (name, std::fs::read_to_string(path).unwrap())
    };
    let is_product = |name: &str| {
        !name.contains("test") && !["lib.rs", "fuzzing.rs"].contains(&name) && name != "main.rs"
    };
    files_below(&root, "rs").iter().map(read).filter(|(name, _)| is_product(name)).collect()
}

/// The word after each `prefix`.
fn named_after<'a>(prefix: &'a str, text: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(prefix).skip(1).filter_map(|rest| {
        rest.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next()
    })
}

fn layer(module: &str) -> usize {
    LAYERS
        .iter()
        .position(|layer| *layer == module)
        .unwrap_or_else(|| panic!("`{module}` is in no layer"))
}

#[test]
fn a_module_imports_only_those_below_it() {
    for (name, text) in sources() {
        let own = name.split(['/', '.']).next().unwrap();
        for imported in named_after("crate::", &text) {
            assert!(!imported.is_empty(), "{name} should name one module in each `use crate::`");
            assert!(layer(imported) <= layer(own), "{name} imports {imported}");
        }
    }
}

#[test]
fn only_the_kinds_import_engines_and_no_engine_imports_another() {
    for (name, text) in sources() {
        for engine in named_after("crate::engines::", &text) {
            let may = name.starts_with("kinds/") || name.starts_with(&format!("engines/{engine}/"));
            assert!(may, "{name} imports the {engine} engine");
        }
    }
}

#[test]
fn only_the_parser_knows_pest_and_only_the_command_line_touches_the_outside() {
    for (name, text) in sources() {
        assert!(name.starts_with("syntax/") || !text.contains("pest::"), "{name} imports pest");
        for outside in
            ["std::fs", "std::env", "std::process", "std::net", "Instant", "SystemTime", "println!"]
        {
            assert!(name.starts_with("cli/") || !text.contains(outside), "{name} uses {outside}");
        }
    }
}
