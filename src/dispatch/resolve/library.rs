//! The rules that ship in the binary, as `import "std/NAME"`.

use std::path::Path;

use crate::eval::File;
use crate::outcome::{Diagnostic, NameError, Source, series};

macro_rules! modules {
    ($($name:ident)*) => {
        &[$((stringify!($name), include_str!(concat!("../../../specs/std/", stringify!($name), ".puz")))),*]
    };
}

/// Each module's name and text.
static MODULES: &[(&str, &str)] = modules! {
    battleships binairo checks fillomino futoshiki galaxies grids hashi heyawake hidato hitori jigsaw
    kakuro kenken killer kurodoko latin light_up lits masyu minesweeper more_variants nonogram norinori
    numberlink nurikabe ripple_effect shikaku skyscrapers slitherlink star_battle sudoku tapa
    tents variants yajilin
};

/// A path with an extension names the user's own file, also in a folder called `std`.
pub fn holds(path: &str) -> bool {
    path.starts_with("std/") && Path::new(path).extension().is_none()
}

/// Whether a source is one of the modules, and not a user's file of the same name.
pub fn is_module(source: &Source) -> bool {
    let name = source.name.strip_prefix("std/");
    MODULES.iter().any(|module| name == Some(module.0) && source.text == module.1)
}

/// Each genre that has a recipe, with the module that holds it.
pub fn genres() -> impl Iterator<Item = (&'static str, &'static str)> {
    MODULES.iter().flat_map(|&(module, text)| {
        let recipes =
            text.lines().filter_map(|line| line.strip_prefix("rule new_")?.split_once('('));
        recipes.map(move |(genre, _)| (genre, module))
    })
}

pub fn read(path: &str) -> Result<File, Diagnostic> {
    let paths = MODULES.iter().map(|(name, _)| format!("std/{name}")).collect::<Vec<_>>();
    let Some(found) = paths.iter().position(|known| known == path) else {
        return Err(Diagnostic::from(NameError::NoSuchModule { path: path.to_owned() })
            .note(format!("It has {}.", series(MODULES.iter().map(|(name, _)| name), "and")))
            .suggest(path, paths.iter().map(String::as_str)));
    };
    Ok(File { name: path.to_owned(), identity: path.to_owned(), text: MODULES[found].1.to_owned() })
}
