//! The table of a board's set-up statements.

use super::Notation;
use super::reading::{Written, side};
use super::setup::{Placement, Setup};
use crate::engines::attack::MAX_SIDE;
use crate::eval::builtins::piece_named;
use crate::eval::value::{Cx, Result, Signature};
use crate::kinds::{Grammar, SetupRow, Statement};

pub const STATEMENTS: &[SetupRow<Setup>] = &[
    SetupRow {
        grammar: once(
            "size",
            Signature::new(
                "size rows, cols",
                "The board's size, up to 26 each way. One number gives a square. The default is the position's, or 8 by 8.",
                "board {\n  size 8, 10\n  expect len(squares) == 80\n}",
            ),
        ),
        run: size,
    },
    SetupRow {
        grammar: once(
            "position",
            Signature::new(
                "position e",
                "The pieces, as a diagram or a FEN. Capitals are White's, and `#` is a wall.",
                "board {\n  position \"4k3/8/8/8/8/8/8/4K2R w K\"\n  expect piece_at(h1) == (white, rook)\n}",
            ),
        ),
        run: |setup, mut statement, _| {
            setup.position = statement.arguments.pop();
            Ok(())
        },
    },
    SetupRow {
        grammar: often(Signature::new(
            "remove squares",
            "Empties a square of the `position`, or a list or set of them, before any `place`.",
            "board {\n  position \"4k3/8/8/8/8/8/8/4K2R\"\n  remove h1\n  expect pieces(white) == {e1}\n}",
        )),
        run: |setup, statement, cx| {
            let squares = Written::read_several(&statement.arguments[0], cx)?;
            Setup::keep_within_reason(&mut setup.removals, squares);
            Ok(())
        },
    },
    SetupRow {
        grammar: often(Signature::new(
            "place side kind at squares",
            "Puts a piece on an empty square, or one on each of a list or set of them.",
            "board {\n  place white rook at [a1, h1]\n  expect pieces(white, rook) == {a1, h1}\n}",
        )),
        run: place,
    },
    SetupRow {
        grammar: once(
            "turn",
            Signature::new(
                "turn side",
                "The side to move. The default is the FEN's, or White.",
                "board {\n  position \"7k/5Q2/6K1/8/8/8/8/8\"\n  turn black\n  expect stalemate\n}",
            ),
        ),
        run: |setup, statement, cx| {
            setup.turn = Some(side(&statement.arguments[0], cx)?);
            Ok(())
        },
    },
    SetupRow {
        grammar: Grammar {
            words: &["rowcol", "algebraic"],
            ..once(
                "notation",
                Signature::new(
                    "notation rowcol",
                    "Prints squares as `(4, 5)`. The default, `algebraic`, prints `e4`.",
                    "board {\n  notation rowcol\n  place white king at a1\n  ask moves(a1)\n}",
                ),
            )
        },
        run: notation,
    },
];

const fn once(name: &'static str, signature: Signature) -> Grammar {
    Grammar { once: Some(name), ..often(signature) }
}

const fn often(signature: Signature) -> Grammar {
    Grammar { signature, once: None, words: &[] }
}

fn size(setup: &mut Setup, statement: Statement, cx: &mut Cx) -> Result<()> {
    let given = statement.arguments;
    let rows = given[0].int_within(1, MAX_SIDE.into(), "the number of rows", cx)?;
    let cols =
        given[given.len() - 1].int_within(1, MAX_SIDE.into(), "the number of columns", cx)?;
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
    Setup::keep_within_reason(&mut setup.placements, squares.map(placement));
    Ok(())
}

fn notation(setup: &mut Setup, statement: Statement, cx: &mut Cx) -> Result<()> {
    let Statement { arguments, .. } = statement;
    setup.notation = match arguments[0].constant()?.as_str() {
        Some("rowcol") => Notation::RowCol,
        Some("algebraic") => Notation::Algebraic,
        _ => return Err(arguments[0].mismatch("`rowcol` or `algebraic`", cx)),
    };
    Ok(())
}
