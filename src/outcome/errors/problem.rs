//! What can be wrong with a chess problem: its stipulation, its lists of pieces and its twins.

use crate::model::{MAX_MOVES, StipulationFault};
use crate::outcome::wording::clip;

const STIPULATIONS: &str = "write `#2`, `=3`, `s#2`, `r#2`, `semi-r#2`, `h#2.5`, `hs#3`, or a \
    series such as `ser-h#9`; `=` may stand for any `#`, and `duplex` may follow";

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ProblemError {
    #[error("`{text}` is not a stipulation that puz has")]
    #[diagnostic(code("bad-stipulation"), help("{STIPULATIONS}"))]
    UnknownStipulation { text: String },
    #[error("`{text}` needs a number of moves from 1 to {MAX_MOVES}")]
    #[diagnostic(code("bad-stipulation"), help("{STIPULATIONS}"))]
    Length { text: String },
    #[error("`{text}` has a half move, which only help play without a series can have")]
    #[diagnostic(code("bad-stipulation"), help("{STIPULATIONS}"))]
    HalfMove { text: String },
    #[error("puz has no fairy condition or option `{text}`")]
    #[diagnostic(code("bad-stipulation"))]
    #[diagnostic(help(
        "it plays by the orthodox rules, with any pieces and on any board; only `duplex` or `half-duplex` may follow a stipulation"
    ))]
    Condition { text: String },
    #[error("a {kind} has no {field}, as nobody defends")]
    #[diagnostic(code("no-such-key"))]
    #[diagnostic(help("it has `keys`, `lines`, `shorter`, `set_play` and `duals`"))]
    NoDefence { field: &'static str, kind: String },
    #[error("`{text}` is not a piece and its squares")]
    #[diagnostic(code("bad-position"))]
    #[diagnostic(help(
        "write one of {letters} and then one or more squares; `letters` names another language, and `piece` declares another letter"
    ))]
    NotAnEntry { text: String, letters: &'static str },
    #[error("`{text}` could hold a pawn, or another of the pieces before it")]
    #[diagnostic(code("bad-position"))]
    #[diagnostic(help("write its letter, as in `{pawn}{text}` for a pawn"))]
    BareSquare { text: String, pawn: &'static str },
    #[error("`{text}` is not a set of castling rights")]
    #[diagnostic(code("bad-position"))]
    #[diagnostic(help(
        "write some of `KQkq`, with capitals for White, or `-` for no castling at all"
    ))]
    Castling { text: String },
    #[error("no pawn can just have stepped over {square}")]
    #[diagnostic(code("bad-position"))]
    #[diagnostic(help("name the square that the pawn passed: `f6` after the move from f7 to f5"))]
    EnPassant { square: String },
    #[error("`{text}` is not a change that makes a twin")]
    #[diagnostic(code("bad-twin"))]
    #[diagnostic(help(
        "write `move b4 f3`, `exchange c3 f4`, `remove e5`, `add white Pa2`, `substitute R B`, `mirror a1<-->h1`, `rotate 90`, `shift a1 b2` or `polishtype`"
    ))]
    NoSuchChange { text: String },
    #[error("this change cannot be read")]
    #[diagnostic(code("bad-twin"), help("write it as in `{usage}`"))]
    MalformedChange { usage: &'static str },
    #[error("this board has no square {square}")]
    #[diagnostic(code("bad-twin"), help("a piece stands on the board, and not on a wall"))]
    NoSuchSquare { square: String },
    #[error("there is no piece on {square}")]
    #[diagnostic(
        code("bad-twin"),
        help("each change applies to the board that the one before it left")
    )]
    EmptySquare { square: String },
    #[error("there is no {kind} to replace")]
    #[diagnostic(code("bad-twin"), help("the first letter is the piece that leaves the board"))]
    NothingToSubstitute { kind: String },
    #[error("this shifts the piece on {square} off the board")]
    #[diagnostic(
        code("bad-twin"),
        help("every piece moves as from the first square to the second")
    )]
    ShiftedOff { square: String },
}

impl ProblemError {
    pub fn of(part: &str, fault: StipulationFault) -> Self {
        let text = clip(part, 40);
        match fault {
            StipulationFault::Unknown => Self::UnknownStipulation { text },
            StipulationFault::Length => Self::Length { text },
            StipulationFault::HalfMove => Self::HalfMove { text },
            StipulationFault::Condition => Self::Condition { text },
        }
    }
}
