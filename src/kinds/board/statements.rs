//! The table of a board's set-up statements.

use std::rc::Rc;

use super::piece_list::words;
use super::puzzle::SquareNames;
use super::reading::{Written, side};
use super::setup::{Placement, Setup, extend_squares};
use crate::engines::attack::{Language, MAX_SIDE, Side};
use crate::eval::{Cx, Object, Result, piece_named};
use crate::kinds::{PuzzleBuilder, SetupRow, Statement};
use crate::outcome::{Span, series};

impl PuzzleBuilder for Setup {
    fn apply(&mut self, row: usize, statement: Statement, cx: &mut Cx) -> Result<()> {
        self.notice_pieces(cx);
        (STATEMENTS[row].run)(self, statement, cx)
    }

    fn finish(mut self: Box<Self>, _heading: Span, cx: &mut Cx) -> Result<Rc<Object>> {
        self.notice_pieces(cx);
        Ok(Object::new(self.build(cx)?, cx))
    }
}

pub const STATEMENTS: &[SetupRow<Setup>] = &[
    SetupRow::<Setup>::new("size rows, cols", "The board's size, up to 26 each way. One number gives a square. The default is the position's, or 8 by 8.", "board {\n  size 8, 10\n  expect len(squares) == 80\n}", size).once("size"),
    SetupRow::<Setup>::new("position e", "The pieces, as a diagram, or as a FEN or `\"startpos\"` that `moves` may follow. Capitals are White's, and `#` is a wall.", "board {\n  position \"4k3/8/8/8/8/8/8/4K2R w K\"\n  expect piece_at(h1) == (white, rook)\n}", |setup, mut statement, _| {
            setup.position = statement.arguments.pop();
            Ok(())
        }).once("position"),
    SetupRow::<Setup>::new("white pieces", "White's pieces as a list, each a letter and its squares.", "board {\n  white \"Kc8 Ra1 Pa2b2\"\n  expect pieces(white, pawn) == {a2, b2}\n}", |setup, statement, cx| list(setup, Side::White, statement, cx)),
    SetupRow::<Setup>::new("black pieces", "The same for Black.", "board {\n  letters german\n  black \"Ka8 Lb8\"\n  expect piece_at(b8) == (black, bishop)\n}", |setup, statement, cx| list(setup, Side::Black, statement, cx)),
    SetupRow::<Setup>::new("remove squares", "Empties a square of the `position`, or a list or set of them, before any `place`.", "board {\n  position \"4k3/8/8/8/8/8/8/4K2R\"\n  remove h1\n  expect pieces(white) == {e1}\n}", |setup, statement, cx| {
            let squares = Written::read_several(&statement.arguments[0], cx)?;
            extend_squares(&mut setup.removals, squares);
            Ok(())
        }),
    SetupRow::<Setup>::new("place side kind at squares", "Puts a piece on an empty square, or one on each of a list or set of them.", "board {\n  place white rook at [a1, h1]\n  expect pieces(white, rook) == {a1, h1}\n}", place),
    SetupRow::<Setup>::new("turn side", "The side to move. The default is the FEN's, or White.", "board {\n  position \"7k/5Q2/6K1/8/8/8/8/8\"\n  turn black\n  expect stalemate\n}", |setup, statement, cx| {
            setup.turn = Some(side(&statement.arguments[0], cx)?);
            Ok(())
        }).once("turn"),
    SetupRow::<Setup>::new("castling rights", "Who may still castle: some of `\"KQkq\"`, or `\"-\"` for nobody. The default is the FEN's, or all who stand at home.", "board {\n  white \"Ke1 Ra1h1\"\n  castling \"Q\"\n  expect \"O-O\" not in legal_moves\n}", |setup, mut statement, _| {
            setup.castling = statement.arguments.pop();
            Ok(())
        }).once("castling"),
    SetupRow::<Setup>::new("en_passant square", "The square that a pawn has just stepped over. The default is the FEN's, or none.", "board {\n  white \"Pg5\"\n  black \"Pf5\"\n  en_passant f6\n  expect \"gxf6\" in legal_moves\n}", |setup, statement, cx| {
            setup.en_passant = Some(Written::read(&statement.arguments[0], cx)?);
            Ok(())
        }).once("en_passant"),
    SetupRow::<Setup>::new("author name", "A composer, shown with the diagram and written by `puz export`.", "board {\n  author \"Morphy, Paul\"\n  ask fen\n}", |setup, statement, cx| credit(&mut setup.credits.author, &statement, cx)),
    SetupRow::<Setup>::new("source publication", "Where the problem appeared, or its award, likewise.", "board {\n  source \"New York Clipper, 1856\"\n  ask fen\n}", |setup, statement, cx| credit(&mut setup.credits.source, &statement, cx)),
    SetupRow::<Setup>::new("notation rowcol", "Prints squares as `(4, 5)`. The default, `algebraic`, prints `e4`.", "board {\n  notation rowcol\n  place white king at a1\n  ask moves(a1)\n}", notation).once("notation").words(&["rowcol", "algebraic"]),
    SetupRow::<Setup>::new("letters language", "The language of the pieces' letters in the position and in moves: `english`, `german`, `french`, `spanish`, `italian`, `dutch` and others.", "board {\n  letters german\n  position \"k7/8/8/8/8/8/8/T3K3 b\"\n  expect piece_at(a1) == (white, rook)\n}", letters).once("letters").words(&Language::NAMES),
];

fn size(setup: &mut Setup, statement: Statement, cx: &mut Cx) -> Result<()> {
    let (given, most) = (statement.arguments, MAX_SIDE.into());
    let rows = given[0].int_within(1, most, "the number of rows", cx)?;
    let cols = given[given.len() - 1].int_within(1, most, "the number of columns", cx)?;
    setup.size = Some(((rows as u8, cols as u8), statement.span));
    Ok(())
}

fn place(setup: &mut Setup, statement: Statement, cx: &mut Cx) -> Result<()> {
    let Statement { span, arguments, loops, .. } = statement;
    let side = side(&arguments[0], cx)?;
    piece_named(&arguments[1], cx)?;
    let squares = Written::read_several(&arguments[2], cx)?.into_iter();
    let (kind, loops) = (arguments[1].text(cx)?, loops.describe(cx));
    let placement = |at| Placement { side, kind: kind.to_owned(), at, span, loops: loops.clone() };
    extend_squares(&mut setup.placements, squares.map(placement));
    Ok(())
}

fn list(setup: &mut Setup, side: Side, statement: Statement, cx: &Cx) -> Result<()> {
    let Statement { arguments, loops, .. } = statement;
    if words(arguments[0].text(cx)?).next().is_some() {
        let lists = arguments.into_iter().map(|list| (side, list, loops.describe(cx)));
        extend_squares(&mut setup.lists, lists);
    }
    Ok(())
}

fn credit(credits: &mut Vec<String>, statement: &Statement, cx: &Cx) -> Result<()> {
    extend_squares(credits, [statement.arguments[0].text(cx)?.to_owned()]);
    Ok(())
}

fn notation(setup: &mut Setup, Statement { arguments, .. }: Statement, cx: &mut Cx) -> Result<()> {
    setup.names = match arguments[0].constant()?.as_str() {
        Some("rowcol") => SquareNames::RowCol,
        Some("algebraic") => SquareNames::Algebraic,
        _ => return Err(arguments[0].mismatch("`rowcol` or `algebraic`", cx)),
    };
    Ok(())
}

fn letters(setup: &mut Setup, Statement { arguments, .. }: Statement, cx: &mut Cx) -> Result<()> {
    let name = arguments[0].text(cx)?;
    let language = Language::ALL.into_iter().find(|it| it.name.eq_ignore_ascii_case(name));
    let unknown = || arguments[0].mismatch(&series(Language::NAMES, "or"), cx);
    setup.letters.language = language.ok_or_else(|| unknown().suggest(name, Language::NAMES))?;
    Ok(())
}
