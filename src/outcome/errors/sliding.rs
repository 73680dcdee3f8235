//! What can be wrong with a sliding puzzle. A `piece` is worded already: "tile 5", "piece A".

use crate::outcome::wording::count;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum StartError {
    #[error("this puzzle has no `start`")]
    #[diagnostic(code("no-start"))]
    #[diagnostic(help("give the board before any question, as in `start [[1, 2], [none, 3]]`"))]
    Missing,
    #[error("a board of {rows} by {cols} is too large")]
    #[diagnostic(code("bad-start"))]
    #[diagnostic(help("a sliding puzzle has at most 10,000 cells, as 100 by 100 does"))]
    TooLarge { rows: usize, cols: usize },
    #[error("the board is not of the stated size")]
    #[diagnostic(code("bad-start"), help("a board in rows needs no `size`"))]
    OtherSize,
    #[error("only a goal can leave a cell open")]
    #[diagnostic(code("bad-start"), help("write `_` for a blank"))]
    OpenCell,
    #[error("this board has no blank")]
    #[diagnostic(code("bad-start"))]
    #[diagnostic(help("{}", if *has_o {
        "`o` is a blank only with `rails`; otherwise write `_` or `.`"
    } else {
        "write `_` in a diagram or a string, or `none`, -1 or 0 in a list"
    }))]
    NoBlank { has_o: bool },
    #[error("{piece} is not in one part")]
    #[diagnostic(code("broken-piece"))]
    #[diagnostic(help("give each piece a name of its own; tiles that are alike take one number"))]
    BrokenPiece { piece: String },
    #[error("{piece} has no longer side to move along")]
    #[diagnostic(code("no-length"), help("on `rails`, write `x` or `#` for what cannot move"))]
    NoLength { piece: String },
    #[error("{piece} stands {}", if *times == 2 { "twice".to_owned() } else { count(times, "time") })]
    #[diagnostic(code("tile-twice"))]
    #[diagnostic(help(
        "give each tile its own number; for tiles that are alike, state a `goal` that repeats it too"
    ))]
    TileTwice { piece: String, times: usize },
    #[error("tile {number} is missing")]
    #[diagnostic(code("tile-missing"))]
    #[diagnostic(help("correct the number; or, if the tiles are right, state the `goal`"))]
    TileMissing { number: i64 },
    #[error("this puzzle has no goal")]
    #[diagnostic(code("no-goal"), help("say where a piece is to go, as in `goal {{A: (4, 2)}}`"))]
    NoGoal,
}

/// The help for a board whose cells make no rectangle, with the form that would work.
#[derive(Debug, thiserror::Error)]
pub enum BoardHint {
    #[error("the blank is a cell too: write `0` where it stands, as in `\"{0}\"`")]
    AddBlank(String),
    #[error(
        "a number loses its leading zero, so write `\"0{0}\"`, or `\"{0}0\"` if the blank is last"
    )]
    LostZero(i64),
    #[error("put `/` between the rows, as in `\"{0}\"`")]
    MarkRows(String),
    #[error("put spaces between the tiles, as in `\"{0}\"`")]
    SpaceTiles(String),
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("bad-goal"))]
pub enum GoalError {
    #[error("this goal asks for nothing")]
    #[diagnostic(help("say where at least one piece is to go"))]
    Empty,
    #[error("the goal and the start differ in size")]
    OtherSize,
    #[error("the goal's walls are not the start's")]
    #[diagnostic(help("walls never move: draw them alike in both"))]
    OtherWalls,
    #[error("the start has no {piece}")]
    #[diagnostic(help("{}", known.as_ref().map_or("a goal has the pieces of the start".to_owned(), |known| format!("it has {known}"))))]
    UnknownPiece { piece: String, known: Option<String> },
    #[error("{piece} stands {} in the goal, but the start has {have}", count(.wanted, "time"))]
    ExtraCopies { piece: String, wanted: usize, have: usize },
    #[error("{piece} has another shape in the goal")]
    #[diagnostic(help("pieces are rigid and never turn: draw all of it, the same way up"))]
    OtherShape { piece: String },
    #[error("the goal lacks {piece}")]
    #[diagnostic(help("draw every piece, or write `?` for the cells that may hold anything"))]
    LacksPiece { piece: String },
    #[error("the goal has {}, but the start has {have}", count(.wanted, "blank"))]
    #[diagnostic(help("write `?` for the cells that may hold anything"))]
    ExtraBlanks { wanted: usize, have: usize },
    #[error("{piece} at {place} would {misfit}")]
    #[diagnostic(help(
        "give the piece's top-left cell, counting from (1, 1) at the board's top left"
    ))]
    Misplaced { piece: String, place: String, misfit: Misfit },
}

#[derive(Debug, thiserror::Error)]
pub enum Misfit {
    #[error("not fit on the board")]
    OffBoard,
    #[error("lie on a wall")]
    Wall,
    #[error("overlap {0}")]
    Overlap(String),
    #[error("be in two places")]
    Twice,
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("bad-slide"))]
pub enum MoveError {
    #[error("{written} is not a move")]
    #[diagnostic(help(
        "write `Up`, `Down`, `Left` or `Right`, text such as `\"L2 U\"` or `\"←←↑\"`, or 0 to 3"
    ))]
    NotAMove { written: String },
    #[error("`{written}` is not one direction")]
    #[diagnostic(help(
        "compare with `Up`, `Down`, `Left` or `Right`, its initial or its arrow; `solves` reads a whole line of moves"
    ))]
    NotADirection { written: String },
    #[error("{written} is neither a piece nor a cell of this board")]
    #[diagnostic(help("a move is `(piece, direction)`; `legal_moves` lists some"))]
    UnknownPiece { written: String },
    #[error("with more than one blank, each move names its piece")]
    #[diagnostic(help(
        "write a list such as `[(\"A\", Down), (\"B\", Left)]`, or text such as `\"A down, B left2\"`; on `rails` also `\"A+1 B-2\"`"
    ))]
    NoPiece,
    #[error("more than one {piece} can go that way")]
    #[diagnostic(help("name it by its cell, as in `((2, 1), Down)`"))]
    Ambiguous { piece: String },
    #[error("move {illegal}")]
    #[diagnostic(help("{}", if *names_tiles {
        "a move names where the tile goes; for where the blank goes, state `notation blank`"
    } else {
        "`legal_moves` lists what can be played"
    }))]
    Illegal { illegal: IllegalMove, names_tiles: bool },
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("{number}, {direction}, is not legal: {obstacle}")]
pub struct IllegalMove {
    pub number: usize,
    pub direction: &'static str,
    pub obstacle: Obstacle,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("{0} cannot go that way")]
    Blocked(String),
    #[error("no such piece can go that way")]
    NoPiece,
    #[error("no tile is {0} the blank")]
    NoTile(&'static str),
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum SlidingError {
    #[error("`notation blank` needs a board with one blank")]
    #[diagnostic(code("does-not-apply"), help("leave it out: moves here are `(piece, direction)`"))]
    BlankNotation,
    #[error("`metric pushes` needs single tiles and one blank")]
    #[diagnostic(code("does-not-apply"), help("for blocks, choose `slides` or `moves`"))]
    CannotPush,
    #[error("this board has {}", count(.blanks, "blank"))]
    #[diagnostic(code("does-not-apply"), help("`find(tiles, none)` is the set of them"))]
    SeveralBlanks { blanks: usize },
    #[error("`{heuristic}` has no one meaning where {case}")]
    #[diagnostic(code("does-not-apply"), help("use `{instead}` instead"))]
    UnfitHeuristic { heuristic: &'static str, case: &'static str, instead: &'static str },
    #[error("no position that this board can reach is {} from the goal", count(.distance, "move"))]
    #[diagnostic(code("bad-value"), help("ask for fewer moves"))]
    NoSuchDistance { distance: usize },
    #[error("there are too many {what} to count in 64 bits")]
    #[diagnostic(code("overflow"))]
    Uncountable { what: &'static str },
}
