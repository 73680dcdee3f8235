//! The rules that ship in the binary, as `import "std/NAME"`.

use std::path::Path;

use crate::eval::host::File;
use crate::outcome::Diagnostic;
use crate::outcome::errors::names::NameError;
use crate::outcome::wording::series;

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("std/", $name), include_str!(concat!("../../../specs/std/", $name, ".puz")))),*]
    };
}

/// Each module's path and text.
static MODULES: &[(&str, &str)] = modules![
    "checks",
    "futoshiki",
    "hitori",
    "kakuro",
    "kenken",
    "killer",
    "latin",
    "light_up",
    "masyu",
    "minesweeper",
    "nonogram",
    "nurikabe",
    "skyscrapers",
    "slitherlink",
    "star_battle",
    "sudoku",
];

/// A path with an extension names the user's own file, also in a folder called `std`.
pub fn holds(path: &str) -> bool {
    path.starts_with("std/") && Path::new(path).extension().is_none()
}

pub fn read(path: &str) -> Result<File, Diagnostic> {
    let (_, text) = MODULES.iter().find(|(name, _)| *name == path).ok_or_else(|| {
        let short = |name: &'static str| name.trim_start_matches("std/");
        Diagnostic::from(NameError::NoSuchModule { path: path.to_owned() })
            .note(format!("It has {}.", series(MODULES.iter().map(|(name, _)| short(name)), "and")))
            .suggest(path, MODULES.iter().map(|(name, _)| *name))
    })?;
    Ok(File { name: path.to_owned(), identity: path.to_owned(), text: (*text).to_owned() })
}
