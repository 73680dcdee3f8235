//! `puz new`.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use crate::cli::{Console, Exit, files};
use crate::outcome::WriteError;
use crate::report::clean;

pub const EXAMPLES: &str = "\
Examples:
  puz new csp sudoku.puz
  puz new board - | puz run -";

#[derive(clap::Args)]
pub struct New {
    kind: Kind,

    /// Where to write it, or `-` for standard output [default: KIND.puz]
    file: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// Pieces on a board: attacks, checks and mates
    Board,
    /// Sliding tiles or blocks
    Sliding,
    /// Variables and constraints, as in Sudoku
    Csp,
    /// States and moves, as in a river crossing or a road map
    Space,
    /// Two players who take turns, as in Nim
    Game,
}

impl New {
    pub fn run(self, console: &Console) -> Exit {
        let (kind, starter) = match self.kind {
            Kind::Board => ("board", include_str!("starters/board.puz")),
            Kind::Sliding => ("sliding", include_str!("starters/sliding.puz")),
            Kind::Csp => ("csp", include_str!("starters/csp.puz")),
            Kind::Space => ("space", include_str!("starters/space.puz")),
            Kind::Game => ("game", include_str!("starters/game.puz")),
        };
        let mut path = self.file.unwrap_or_else(|| kind.into());
        if path.as_os_str() == "-" {
            console.print(starter);
            return Ok(0);
        }
        if path.is_dir() && path.as_os_str() != kind {
            path.push(kind);
        }
        // A folder run would not find it otherwise.
        if path.extension().is_none() {
            path.set_extension("puz");
        }
        let name = files::name_of(&path);
        let cannot_write = |error| files::cannot_write(&path, &error);
        std::fs::create_dir_all(files::folder_of(&path)).map_err(cannot_write)?;
        let mut file = std::fs::File::create_new(&path).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                WriteError::Exists { name: name.clone(), command: "new" }.into()
            }
            _ => cannot_write(error),
        })?;
        file.write_all(starter.as_bytes()).map_err(cannot_write)?;
        console.print(format!("Wrote {0}. Try: puz run {0}\n", clean(&name)));
        Ok(0)
    }
}
