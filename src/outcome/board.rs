//! The exhibits of a board: diagrams, and the play of a problem.

use crate::model::{Stipulation, geometry::Movement};

/// `(row, col)` from `(1, 1)`, with row 1 on White's side, at the bottom.
pub type Square = (u8, u8);

#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub rows: u8,
    pub cols: u8,
    pub walls: Vec<Square>,
    pub men: Vec<Man>,
    /// Columns are labelled with numbers, not letters.
    pub numbers_columns: bool,
    /// The squares to draw attention to.
    pub marks: Vec<Square>,
    /// Attacks to draw, from a piece to its target.
    pub arrows: Vec<(Square, Square)>,
    /// Sentences to set below, such as whose turn it is and what the fairy letters stand for.
    pub caption: Vec<String>,
    /// Only for `puz export`.
    pub export: Option<Box<Export>>,
}

impl Picture {
    pub const BLACK_TO_MOVE: &str = "Black to move.";
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub square: Square,
    pub is_white: bool,
    /// A capital. `K Q R B N P` are always the chess pieces.
    pub letter: char,
}

impl Man {
    /// Its chess symbol, or else its letter as a FEN has it.
    pub fn glyph(self) -> char {
        let figurines = if self.is_white { "♔♕♖♗♘♙" } else { "♚♛♜♝♞♟" };
        let figurine = "KQRBNP".find(self.letter).and_then(|at| figurines.chars().nth(at));
        let letter = if self.is_white { self.letter } else { self.letter.to_ascii_lowercase() };
        figurine.unwrap_or(letter)
    }
}

/// One move, with all that it takes to show it on the board.
#[derive(Clone, Debug)]
pub struct Ply {
    pub san: String,
    pub from: Square,
    pub to: Square,
    /// The men on the board afterwards.
    pub after: Vec<Man>,
    /// Such as "Black to move." or "White is mated."
    pub state: String,
}

/// What a problemist wants to know first.
#[derive(Clone, Debug)]
pub struct Verdict {
    /// False where there is no solution, a cook or a short solution.
    pub is_sound: bool,
    pub sentences: Vec<String>,
}

/// A problem with a defence, solved. Moves are numbered from the attacker's first.
#[derive(Clone, Debug)]
pub struct Solution {
    pub start: Picture,
    pub verdict: Verdict,
    pub keys: Vec<Attack>,
    pub tries: Vec<Try>,
    pub set_play: Vec<Defence>,
}

#[derive(Clone, Debug)]
pub struct Attack {
    pub ply: Ply,
    /// What would follow a pass, in SAN.
    pub threats: Vec<String>,
    /// It neither checks nor threatens.
    pub is_waiting: bool,
    /// Every reply. `None` where the play goes on but is left out.
    pub defences: Option<Vec<Defence>>,
}

#[derive(Clone, Debug)]
pub struct Defence {
    pub ply: Ply,
    /// Every threat still works after it, and nothing quicker does.
    pub allows_threat: bool,
    /// The quickest, a threat first. Several are a dual; there is none after a selfmate's last move.
    pub continuations: Vec<Attack>,
}

#[derive(Clone, Debug)]
pub struct Try {
    pub attack: Attack,
    pub refutation: Ply,
}

/// Help play or series play, solved.
#[derive(Clone, Debug)]
pub struct Helpmate {
    pub start: Picture,
    pub verdict: Verdict,
    pub solutions: Lines,
    pub shorter: Lines,
    pub set_play: Lines,
}

#[derive(Clone, Debug)]
pub struct Lines {
    pub shown: Vec<Line>,
    pub left_out: usize,
}

/// Each move with what is written before it: `2. `, `1... ` or nothing.
pub type Line = Vec<(String, Ply)>;

/// A board as other programs' files hold it.
#[derive(Clone, Debug)]
pub struct Export {
    pub authors: Vec<String>,
    pub source: Vec<String>,
    /// Each problem that the spec asked about, or else the position alone.
    pub problems: Vec<Stated>,
}

#[derive(Clone, Debug)]
pub struct Stated {
    pub diagram: Picture,
    /// With the side that starts to move.
    pub fen: String,
    /// Those on the board, by letter.
    pub fairies: Vec<(char, Movement)>,
    /// The changes that made it from the puzzle's own board.
    pub twin: String,
    /// Without any duplex, whose halves are two problems.
    pub stipulation: Option<Stipulation>,
    /// In English letters. `None` also where it is undecided.
    pub solution: Option<Solved>,
}

#[derive(Clone, Debug)]
pub enum Solved {
    Keys(Solution),
    Lines(Helpmate),
}
