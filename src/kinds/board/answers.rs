//! The table of a board's answers.

use super::Puzzle;
use super::reading::squares_value;
use crate::engines::attack::{Board, Goal};
use crate::eval::value::{Answer, Member, Signature};

pub(super) const ANSWERS: &[Member<Puzzle>] = &[
    Member {
        signature: Signature::new(
            "squares",
            "The set of all squares but the walls.",
            "board {\n  size 2, 3\n  expect len(squares) == 6\n}",
        ),
        run: |puzzle, _, _| Ok(Answer::new(squares_value(puzzle.board.squares()))),
    },
    Member {
        signature: Signature::new(
            "pieces(side, kind?)",
            "The squares of a side's pieces, or of those of one kind.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect pieces(white) == {e1, e2} and pieces(black, knight) == {e7}\n}",
        ),
        run: Puzzle::pieces,
    },
    Member {
        signature: Signature::new(
            "piece_at(sq)",
            "A pair such as `(white, rook)`, or `none`.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect piece_at(e2) == (white, rook)\n}",
        ),
        run: Puzzle::piece_at,
    },
    Member {
        signature: Signature::new(
            "reach(sq)",
            "The squares that the piece would attack with the board otherwise empty.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect e8 in reach(e2)\n}",
        ),
        run: |puzzle, call, cx| Ok(puzzle.about_piece(&call[0], Board::reach, cx)?.1),
    },
    Member {
        signature: Signature::new(
            "attacks(sq)",
            "The squares that the piece attacks. A line stops at, and includes, the first piece of either side.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect e7 in attacks(e2) and e8 not in attacks(e2)\n}",
        ),
        run: Puzzle::attacks,
    },
    Member {
        signature: Signature::new(
            "moves(sq)",
            "The squares that the piece could legally move to on its side's turn. A king is never captured.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect moves(e7) == {}\n}",
        ),
        run: Puzzle::moves,
    },
    Member {
        signature: Signature::new(
            "attackers(sq, side)",
            "That side's pieces that attack the square, pinned or not.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect attackers(c6, black) == {e7}\n}",
        ),
        run: Puzzle::attackers,
    },
    Member {
        signature: Signature::new(
            "attacked(side)",
            "All the squares that a side attacks.",
            "board {\n  place white knight at a1\n  expect attacked(white) == {b3, c2}\n}",
        ),
        run: Puzzle::attacked,
    },
    Member {
        signature: Signature::new(
            "in_check(side)",
            "Whether a king of that side is attacked.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect not in_check(black)\n}",
        ),
        run: Puzzle::in_check,
    },
    Member {
        signature: Signature::new(
            "checkers(side)",
            "The pieces that attack a king of that side.",
            "board {\n  position \"k3r3/8/8/8/8/8/8/4K3\"\n  expect checkers(white) == {e8}\n}",
        ),
        run: Puzzle::checkers,
    },
    Member {
        signature: Signature::new(
            "pinned(side)",
            "That side's pieces whose going would open an attack on its king.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect pinned(black) == {e7}\n}",
        ),
        run: Puzzle::pinned,
    },
    Member {
        signature: Signature::new(
            "safety",
            "`{white: checkers(white), black: checkers(black)}`, shown as a verdict for each attack.",
            "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect safety == {white: {}, black: {}}\n}",
        ),
        run: |puzzle, _, _| Ok(puzzle.safety()),
    },
    Member {
        signature: Signature::new(
            "legal_moves",
            "The set of the legal moves of the side to move, in SAN with their `+` or `#`.",
            "board {\n  position \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\"\n  expect \"Nf3\" in legal_moves\n}",
        ),
        run: |puzzle, _, cx| puzzle.legal_moves(cx),
    },
    Member {
        signature: Signature::new(
            "checkmate",
            "Whether the side to move is in check and has no legal move.",
            "board {\n  position \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\"\n  expect after(\"f3 e5 g4 Qh4\").checkmate\n}",
        ),
        run: |puzzle, _, _| puzzle.is_over(true),
    },
    Member {
        signature: Signature::new(
            "stalemate",
            "Whether the side to move is not in check and has no legal move.",
            "board {\n  position \"7k/5Q2/6K1/8/8/8/8/8 b\"\n  expect stalemate\n}",
        ),
        run: |puzzle, _, _| puzzle.is_over(false),
    },
    Member {
        signature: Signature::new(
            "perft(n)",
            "The number of sequences of n legal moves, each side's counting as one.",
            "board {\n  position \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\"\n  expect perft(3) == 8902\n}",
        ),
        run: Puzzle::perft,
    },
    Member {
        signature: Signature::new(
            "fen",
            "The position as a FEN of six fields.",
            "board {\n  size 2, 3\n  expect fen == \"3/3 w - - 0 1\"\n}",
        ),
        run: |puzzle, _, _| Ok(Answer::new(puzzle.board.fen())),
    },
    Member {
        signature: Signature::new(
            "move(text)",
            "The SAN of a legal move in any usual spelling.",
            "board {\n  position \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\"\n  expect move(\"g1f3\") == \"Nf3\"\n}",
        ),
        run: Puzzle::named_move,
    },
    Member {
        signature: Signature::new(
            "after(moves)",
            "The board after a list or a text of moves.",
            "board {\n  position \"rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR\"\n  expect \"exd6\" in after(\"1. e4 a6 2. e5 d5\").legal_moves\n}",
        ),
        run: Puzzle::after,
    },
    Member {
        signature: Signature::new(
            "mate(n)",
            "A mate in at most n moves by the side to move: `.keys`, `.tries` and `.threats`. It is shown with the play after the key.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).keys == {\"Ra6\"}\n}",
        ),
        run: |puzzle, call, cx| puzzle.stipulate(Goal::Mate, call, cx),
    },
    Member {
        signature: Signature::new(
            "selfmate(n)",
            "The side to move forces its opponent to mate it in at most n moves: `.keys`, `.tries` and `.threats`.",
            "board {\n  position \"KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b\"\n  expect selfmate(2).keys == {\"c8=N\"}\n}",
        ),
        run: |puzzle, call, cx| puzzle.stipulate(Goal::Selfmate, call, cx),
    },
    Member {
        signature: Signature::new(
            "shortest_mate(limit)",
            "The least number of moves, up to the limit, in which the side to move forces mate, or `none`.",
            "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect shortest_mate(3) == 2\n}",
        ),
        run: Puzzle::shortest_mate,
    },
    Member {
        signature: Signature::new(
            "helpmate(n)",
            "Black starts, and both sides play for White to mate on the nth move: `.lines`.",
            "board {\n  position \"8/7k/5K2/8/8/8/8/6Q1\"\n  expect [\"Kh8\", \"Qg7#\"] in helpmate(1).lines\n}",
        ),
        run: Puzzle::helpmate,
    },
];
