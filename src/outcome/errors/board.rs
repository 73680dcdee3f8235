//! What can be wrong with a `board`, and with a piece's Betza notation.

use std::fmt::{self, Display};

use crate::model::geometry::BetzaError;
use crate::outcome::wording::count;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[diagnostic(code("bad-position"))]
pub enum PositionError {
    #[error("the position and the size disagree")]
    #[diagnostic(help("`size` gives the rows first, and can be left out beside a `position`"))]
    OtherSize,
    #[error("a board cannot be {rows} by {cols}")]
    #[diagnostic(help("it has from 1 to {most} rows, and the same for columns"))]
    Size { rows: usize, cols: usize, most: u8 },
    #[error("this is neither a FEN nor a diagram")]
    #[diagnostic(help(
        "the opening position is `\"startpos\"`, and a game is `\"startpos moves e4 e5\"`"
    ))]
    NotAPosition,
    #[error("`{text}` is not a piece")]
    #[diagnostic(help(
        "a cell is one of {letters} for White, the same in lower case for Black, `.` or `#`"
    ))]
    UnknownSymbol { text: String, letters: &'static str },
    #[error("`{text}` is not a piece")]
    #[diagnostic(help("the pieces are {letters}; {}declare another as in `piece amazon = \"QN\" as \"{letter}\"`", language.map(|name| format!("name another language, as in `letters {name}`, or ")).unwrap_or_default()))]
    UnknownLetter {
        text: String,
        letter: char,
        letters: &'static str,
        language: Option<&'static str>,
    },
    #[error("`{text}` is not a piece")]
    #[diagnostic(help("if it is the {name}, add `as \"{letter}\"` to its `piece` statement"))]
    UndeclaredLetter { text: String, letter: char, name: String },
    #[error("`{text}` could be a rook or a knight, and nothing here tells which is meant")]
    #[diagnostic(help(
        "T is the rook in most of Europe: for that add `letters german`, `letters french` or the like; for a knight write N"
    ))]
    RookOrKnight { text: String },
    #[error(
        "`{letter}` could be a {english}, as in a standard FEN, or a {own}, by `letters {language}`"
    )]
    #[diagnostic(help(
        "for a {english}, remove `letters {language}`; for a {own}, remove the fields after the pieces or use a diagram, and give the side to move with `turn`"
    ))]
    AmbiguousLetter { letter: char, english: String, own: String, language: &'static str },
    #[error("row {row} of this FEN has {}, not {expected}", count(.found, "square"))]
    #[diagnostic(help("the pieces and the numbers of empty squares add up alike in every row"))]
    RowLength { row: usize, found: usize, expected: usize },
    #[error("`{text}` is not a side to move")]
    #[diagnostic(help("a FEN's second field is `w` or `b`"))]
    Turn { text: String },
    #[error("`{text}` is not a set of castling rights")]
    #[diagnostic(help(
        "a FEN's third field is some of `KQkq`, or `-`; for Chess960, the files of the rooks, one on each side of a king"
    ))]
    Castling { text: String },
    #[error(
        "`{text}` could be Chess960's castling rights, or stale ones of a king or rook that has moved"
    )]
    #[diagnostic(help("write `{chess960}` for Chess960, or `{orthodox}` for ordinary chess"))]
    AmbiguousCastling { text: String, orthodox: String, chess960: String },
    #[error("`{text}` is not a square of this board")]
    #[diagnostic(help(
        "a FEN's fourth field is the square that a pawn has just stepped over, or `-`"
    ))]
    EnPassant { text: String },
    #[error("`{text}` is not a number of moves")]
    #[diagnostic(help(
        "a FEN ends with two counts, as in `0 1`; to play moves, put the word `moves` before them"
    ))]
    Clock { text: String },
    #[error("`{text}` is not part of a FEN")]
    #[diagnostic(help(
        "to play moves, put the word `moves` before them; an EPD operation ends with `;`"
    ))]
    ExtraText { text: String },
}

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum BoardError {
    #[error("this square is off the board: the board has {}", count(.size, .noun))]
    #[diagnostic(code("off-the-board"))]
    #[diagnostic(help("{}", if *index < 1 { "rows and columns count from 1, so a1 is (1, 1)" } else { "a square is (row, col), so e2 is (2, 5); `size rows, cols` makes a larger board" }))]
    OffTheBoard { noun: &'static str, index: i64, size: u8 },
    #[error("{square} already holds a {holder}")]
    #[diagnostic(code("square-taken"), help("{}", free_square(square, *in_position, *twice)))]
    SquareTaken { square: String, holder: String, in_position: bool, twice: bool },
    #[error("there is nothing on {square} to remove")]
    #[diagnostic(code("no-piece-there"))]
    #[diagnostic(help("`remove` takes pieces out of the `position`, before any `place`"))]
    NothingToRemove { square: String },
    #[error("there is no piece on {square}")]
    #[diagnostic(code("no-piece-there"))]
    #[diagnostic(help(
        "a square is (row, col), with row 1 at the bottom; `pieces(white)` and `piece_at(sq)` say where the pieces are"
    ))]
    NoPiece { square: String },
    #[error("a board can know at most {most} kinds of fairy piece")]
    #[diagnostic(code("too-large"))]
    #[diagnostic(help("each kind needs a letter of its own; those declared with `as` count too"))]
    TooManyKinds { most: usize },
    #[error("the letter {letter} is taken by `letters {language}`")]
    #[diagnostic(code("bad-piece"), help("choose another letter for this piece"))]
    LetterTaken { letter: char, language: &'static str },
    #[error("`piece_at` never gives \"{text}\" here")]
    #[diagnostic(code("never-equal"), help("write {names}"))]
    NoSuchName { text: String, names: String },
    #[error("{mover} is to move, but {attack}")]
    #[diagnostic(code("wrong-side-in-check"), help("{}", change_turn([mover, waiting], *both, help_play.as_deref())))]
    WrongSideInCheck {
        mover: &'static str,
        waiting: &'static str,
        attack: String,
        both: bool,
        help_play: Option<String>,
    },
    #[error("there is no {side} king to mate")]
    #[diagnostic(code("no-king"))]
    #[diagnostic(help(
        "add one, as in `place {side} king at e5`; in a diagram, capitals are White's"
    ))]
    NoKing { side: &'static str },
    #[error("{square} is a square, not a move")]
    #[diagnostic(code("wrong-type"))]
    #[diagnostic(help("a move is a string: write it in quotes, as in \"e4\" or \"Nf3\""))]
    SquareAsMove { square: String },
    #[error("expected a square such as `e4`, found {text}")]
    #[diagnostic(code("wrong-type"))]
    #[diagnostic(help(
        "`moves(sq)` is about one piece; `legal_moves` has every move, and `move(text)` reads one"
    ))]
    MovesOfNoSquare { text: String },
    #[error("`{text}` is not a move on this board")]
    #[diagnostic(code("not-a-move"), help("{}", spell_move(letters, *language)))]
    NotAMove { text: String, letters: &'static str, language: Option<&'static str> },
    #[error("`{text}` is not a legal move for {mover}")]
    #[diagnostic(code("illegal-move"), help("{}{} {nearest}", other.map(|other| format!("{other} could play it, but it is {mover}'s turn; ")).unwrap_or_default(), if *count == 1 { "the only legal move is" } else { "the nearest legal moves are" }))]
    IllegalMove {
        text: String,
        mover: &'static str,
        other: Option<&'static str>,
        nearest: String,
        count: usize,
    },
    #[error("`{text}` is not a legal move for {mover}")]
    #[diagnostic(code("illegal-move"), help("the game is over: {mover} is {}", if *is_mate { "checkmated" } else { "stalemated" }))]
    GameOver { text: String, mover: &'static str, is_mate: bool },
    #[error("`{text}` could be {count} moves")]
    #[diagnostic(code("ambiguous-move"), help("write {moves}"))]
    AmbiguousMove { text: String, count: usize, moves: String },
    #[error("`{text}` is marked as a check, but it is no check")]
    #[diagnostic(code("false-mark"), help("write {san}"))]
    NoCheck { text: String, san: String },
    #[error("`{text}` is marked as mate, but it is no mate")]
    #[diagnostic(code("false-mark"), help("write {san}"))]
    NoMate { text: String, san: String },
    #[error("this `{text}` has no partner")]
    #[diagnostic(code("bad-pgn"))]
    #[diagnostic(help("a comment stands in braces, and a variation in round brackets"))]
    Unbalanced { text: String },
    #[error("this `[` starts no tag pair")]
    #[diagnostic(code("bad-pgn"))]
    #[diagnostic(help(
        "a tag pair is written `[Event \"Open\"]`, and a variation in round brackets"
    ))]
    BadTag,
    #[error("`{text}` comes after the end of the game")]
    #[diagnostic(code("bad-pgn"), help("give one game at a time"))]
    AfterGame { text: String },
    #[error("this game starts from another position than the board's")]
    #[diagnostic(code("bad-pgn"), help("give the FEN of its tag to `position`"))]
    OtherStart,
}

fn free_square(square: &str, in_position: bool, twice: bool) -> String {
    match (in_position, twice) {
        (true, _) => format!("to replace it, add `remove {square}`"),
        (_, true) => "name each square once".to_owned(),
        _ => "a square holds one piece: move one of the two".to_owned(),
    }
}

fn change_turn([mover, waiting]: [&str; 2], both: bool, help_play: Option<&str>) -> String {
    match (both, help_play) {
        (true, _) => {
            "both sides are in check, so only attacks can be asked about, as in `safety`".into()
        }
        (_, Some(kind)) => format!("{mover} starts this {kind}, so {waiting} cannot be in check"),
        _ => format!("if {waiting} is to move, say `turn {}`", waiting.to_lowercase()),
    }
}

fn spell_move(letters: &str, language: Option<&str>) -> String {
    match language {
        Some(name) => {
            format!("the pieces are {letters}; name another language, as in `letters {name}`")
        }
        None => "write one move, as in `Nf3`, `exd5`, `e8=Q`, `O-O`, `Ng1-f3` or `g1f3`".into(),
    }
}

impl Display for BetzaError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.wording().0)
    }
}

impl std::error::Error for BetzaError {}

impl miette::Diagnostic for BetzaError {
    fn code(&self) -> Option<Box<dyn Display>> {
        Some(Box::new("bad-piece"))
    }

    fn help(&self) -> Option<Box<dyn Display>> {
        Some(Box::new(self.wording().1))
    }
}

impl BetzaError {
    fn wording(self) -> (String, &'static str) {
        const ATOMS: &str = "the atoms are W F D N A H C L Z J G and K Q R B";
        const MODIFIERS: &str = "the modifiers are m c, f b l r s v h, and n p g";
        let (message, help) = match self {
            Self::Unknown(c @ ('a' | 'e' | 'i' | 'j' | 'o' | 'q' | 'z')) => {
                return (format!("the Betza modifier `{c}` is not supported"), MODIFIERS);
            }
            Self::Unknown(c @ 'a'..='z') => {
                return (format!("`{c}` is not a Betza modifier"), MODIFIERS);
            }
            Self::Unknown(c @ 'A'..='Z') => return (format!("`{c}` is not a Betza atom"), ATOMS),
            Self::Unknown('0'..='9') => {
                ("a range is one digit, after a single atom", "write it as in \"R4\" or \"N2\"")
            }
            Self::Unknown(c) => {
                let message = format!("`{}` has no meaning in Betza notation", c.escape_debug());
                return (message, "write the moves one after another, as in \"QN\" or \"mRcpR\"");
            }
            Self::Empty => ("this piece has no moves", "write some, such as \"QN\" or \"mRcpR\""),
            Self::NoAtom => ("these modifiers have no atom after them", ATOMS),
            Self::Directions => (
                "programs read these directions in different ways",
                "start a pair with f, b, l or r, as in \"fsN\" or \"fhN\"; for K and Q give the straight and the diagonal moves apart, as in \"fsWfF\"",
            ),
            Self::Rider => (
                "Fairy-Stockfish has no rider with this leap",
                "only W, F, K and N can be doubled or given a range",
            ),
            Self::Hopper => (
                "`p` or `g` needs a straight or diagonal rider without a range",
                "write one of them before R, B or Q, as in \"pR\" or \"gQ\"",
            ),
            Self::Lame => (
                "Fairy-Stockfish cannot block this leap",
                "`n` goes before a single D, N, A or Z, as in \"nN\"",
            ),
            Self::Overlap => (
                "Fairy-Stockfish mixes this up with an earlier move along the same lines",
                "give each leap once, and give riders and hoppers that share lines the same directions and no range",
            ),
        };
        (message.to_owned(), help)
    }
}
