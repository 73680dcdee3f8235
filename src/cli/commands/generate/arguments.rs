//! Reading the options of `puz generate`.

use std::path::{Component, Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::exit::Result;
use crate::cli::files;
use crate::dispatch::generation::{Difficulty, LONGEST_SIDE, genres};
use crate::model::layout::{Size, Symmetry};
use crate::outcome::{Diagnostic, GenerationError, series};

pub fn size(text: &str) -> Result<Size, String> {
    let side = |it: &str| it.trim().parse().ok().filter(|it| (2..=LONGEST_SIDE).contains(it));
    let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let size = side(rows).zip(side(cols)).map(|(rows, cols)| Size { rows, cols });
    size.ok_or_else(|| {
        format!("write `10`, or rows and columns as in `10x12`, each from 2 to {LONGEST_SIDE}")
    })
}

pub fn difficulty(text: &str) -> Result<Difficulty, &'static str> {
    let bound = |it: &str, open: i64| match it.trim() {
        "" => Some(open),
        digits => digits.parse::<u32>().ok().map(|it| Difficulty::MOST.min(it.into())),
    };
    Ok(match text.trim().to_lowercase().as_str() {
        "easy" => Difficulty::Easy,
        "medium" => Difficulty::Medium,
        "hard" => Difficulty::Hard,
        range => {
            let (low, high) = range.split_once("..").unwrap_or((range, range));
            let bounds = bound(low, 0).zip(bound(high, Difficulty::MOST)).filter(|it| it.0 <= it.1);
            let (low, high) = bounds
                .ok_or("write `easy`, `medium`, `hard`, or a range such as `20..40` or `35..`")?;
            Difficulty::Within(low..=high)
        }
    })
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    let named = |name: String| Symmetry::NAMES.iter().find(|it| it.0 == name).map(|it| it.1);
    PossibleValuesParser::new(Symmetry::NAMES.map(|it| it.0))
        .map(move |it| named(it).unwrap_or_default())
}

/// A genre of the library, or a rule file.
pub struct Genre {
    pub name: String,
    /// A module's path, or a file's real one.
    source: Result<String, PathBuf>,
}

impl Genre {
    pub fn named(given: &Path) -> Result<Self> {
        let tidy = |name: &str| name.trim().to_lowercase().replace(['-', ' '], "_");
        if files::has_extension(given, &["puz"]) {
            let name = files::name_of(given);
            let real = given.canonicalize().map_err(|it| files::cannot_read(given, &name, &it))?;
            let stem = given.file_stem().unwrap_or_default().to_string_lossy();
            return Ok(Self { name: tidy(&stem), source: Err(real) });
        }
        let typed = given.to_string_lossy();
        let name = tidy(typed.strip_prefix("std/").unwrap_or(&typed));
        let Some((_, module)) = genres().find(|it| it.0 == name) else {
            let mut known: Vec<&str> = genres().map(|it| it.0).collect();
            known.sort_unstable();
            let error =
                Diagnostic::from(GenerationError::NoSuchGenre { genre: typed.into_owned() });
            return Err(error
                .note(format!("It has {}.", series(&known, "and")))
                .suggest(&name, known));
        };
        Ok(Self { name, source: Ok(format!("std/{module}")) })
    }

    pub fn is_file(&self) -> bool {
        self.source.is_err()
    }

    /// What a spec in this folder, a real path, has to import.
    pub fn import_from(&self, folder: &Path) -> String {
        self.source.clone().unwrap_or_else(|file| {
            let shared =
                folder.components().zip(file.components()).take_while(|it| it.0 == it.1).count();
            let up = folder.components().skip(shared).map(|_| Component::ParentDir);
            files::name_of(&up.chain(file.components().skip(shared)).collect::<PathBuf>())
        })
    }

    /// "Star battle".
    pub fn title(&self) -> String {
        let mut letters = self.name.chars().map(|it| if it == '_' { ' ' } else { it });
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}
