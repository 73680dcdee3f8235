//! The table of a board's answers.

use super::puzzle::{Puzzle, SquareNames};
use super::reading::{side, square_within, squares_value};
use crate::engines::attack::{Board, Square};
use crate::eval::{Answer, Cx, Member, Result, Subject, Value};
use crate::model::Play;
use crate::outcome::{Exhibit, board::Picture};

impl Subject for Puzzle {
    const NAME: &'static str = "board";
    const IS_PUZZLE: bool = true;
    const MEMBERS: &'static [Member<Self>] = ANSWERS;

    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        let export = cx.host.exports().then(|| Box::new(self.export(cx)));
        Ok(vec![Picture { export, ..self.picture() }.into()])
    }

    /// A set of squares is listed, and marked on the board.
    fn illustrate(&self, value: &Value, cx: &Cx) -> Vec<Exhibit> {
        let Value::Set(set) = value else { return Vec::new() };
        let squares: Option<Vec<_>> = set.iter().map(|item| as_square(self, &item)).collect();
        let listed = || Exhibit::Lines(vec![cx.print(value)]);
        let squares = squares.filter(|squares| !squares.is_empty());
        squares.map_or_else(Vec::new, |it| vec![listed(), self.picture_marking(&it).into()])
    }

    fn spell(&self, value: &Value) -> Option<String> {
        let square = as_square(self, value)?;
        (self.names == SquareNames::Algebraic).then(|| square.to_string())
    }
}

fn as_square(puzzle: &Puzzle, value: &Value) -> Option<Square> {
    square_within(value.as_pair().filter(|_| value.is_tuple())?, puzzle.size())
}

const ANSWERS: &[Member<Puzzle>] = &[
    Member::new(
        "squares",
        "The set of all squares but the walls.",
        "board {\n  size 2, 3\n  expect len(squares) == 6\n}",
        |puzzle, _, _| Ok(Answer::new(squares_value(puzzle.board.squares()))),
    ),
    Member::new(
        "pieces(side, kind?)",
        "The squares of a side's pieces, or of those of one kind.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect pieces(white) == {e1, e2} and pieces(black, knight) == {e7}\n}",
        Puzzle::pieces,
    ),
    Member::new(
        "piece_at(sq)",
        "A pair such as `(white, rook)`, or `none`.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect piece_at(e2) == (white, rook)\n}",
        Puzzle::piece_at,
    ),
    Member::new(
        "reach(sq)",
        "The squares that the piece would attack with the board otherwise empty.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect e8 in reach(e2)\n}",
        |puzzle, call, cx| Ok(puzzle.about_piece(&call[0], Board::reach, cx)?.1),
    ),
    Member::new(
        "attacks(sq)",
        "The squares that the piece attacks. A line stops at, and includes, the first piece of either side.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect e7 in attacks(e2) and e8 not in attacks(e2)\n}",
        Puzzle::attacks,
    ),
    Member::new(
        "moves(sq)",
        "The squares that the piece could legally move to on its side's turn. A king is never captured.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect moves(e7) == {}\n}",
        Puzzle::moves,
    ),
    Member::new(
        "attackers(sq, side)",
        "That side's pieces that attack the square, pinned or not.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect attackers(c6, black) == {e7}\n}",
        Puzzle::attackers,
    ),
    Member::new(
        "attacked(side)",
        "All the squares that a side attacks.",
        "board {\n  place white knight at a1\n  expect attacked(white) == {b3, c2}\n}",
        |puzzle, call, cx| {
            Ok(Answer::new(squares_value(puzzle.board.attacked_by(side(&call[0], cx)?))))
        },
    ),
    Member::new(
        "in_check(side)",
        "Whether a king of that side is attacked.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect not in_check(black)\n}",
        Puzzle::in_check,
    ),
    Member::new(
        "checkers(side)",
        "The pieces that attack a king of that side.",
        "board {\n  position \"k3r3/8/8/8/8/8/8/4K3\"\n  expect checkers(white) == {e8}\n}",
        Puzzle::checkers,
    ),
    Member::new(
        "pinned(side)",
        "That side's pieces whose removal would open an attack on its king.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect pinned(black) == {e7}\n}",
        Puzzle::pinned,
    ),
    Member::new(
        "safety",
        "`{white: checkers(white), black: checkers(black)}`, shown as a verdict for each attack.",
        "board {\n  position \"4k3/4n3/8/8/8/8/4R3/4K3\"\n  expect safety == {white: {}, black: {}}\n}",
        |puzzle, _, _| Ok(puzzle.safety()),
    ),
    Member::new(
        "legal_moves",
        "The set of the legal moves of the side to move, in SAN. A string compared with one may be in any usual spelling.",
        "board {\n  position \"startpos\"\n  expect \"Nf3\" in legal_moves\n}",
        |puzzle, _, cx| puzzle.legal_moves(cx),
    ),
    Member::new(
        "checkmate",
        "Whether the side to move is in check and has no legal move.",
        "board {\n  position \"startpos\"\n  expect after(\"f3 e5 g4 Qh4\").checkmate\n}",
        |puzzle, _, _| puzzle.is_over(true),
    ),
    Member::new(
        "stalemate",
        "Whether the side to move is not in check and has no legal move.",
        "board {\n  position \"7k/5Q2/6K1/8/8/8/8/8 b\"\n  expect stalemate\n}",
        |puzzle, _, _| puzzle.is_over(false),
    ),
    Member::new(
        "perft(n)",
        "The number of sequences of n legal moves, each side's counting as one.",
        "board {\n  position \"startpos\"\n  expect perft(3) == 8902\n}",
        Puzzle::perft,
    ),
    Member::new(
        "fen",
        "The position as a FEN of six fields.",
        "board {\n  size 2, 3\n  expect fen == \"3/3 w - - 0 1\"\n}",
        |puzzle, _, _| Ok(Answer::new(puzzle.board.fen())),
    ),
    Member::new(
        "move(text)",
        "The SAN of a legal move in any usual spelling.",
        "board {\n  position \"startpos\"\n  expect move(\"g1f3\") == \"Nf3\"\n}",
        Puzzle::named_move,
    ),
    Member::new(
        "after(moves)",
        "The board after a list of moves, or the main line of a text in PGN.",
        "board {\n  position \"startpos\"\n  expect \"exd6\" in after(\"1. e4 a6 2. e5 d5\").legal_moves\n}",
        Puzzle::after,
    ),
    Member::new(
        "twin(changes)",
        "The board after changes in Popeye's words: `move`, `exchange`, `remove`, `add`, `substitute`, `mirror`, `rotate`, `shift` and `polishtype`.",
        "board {\n  white \"Kc8 Ra1\"\n  expect twin(\"move a1 b2, rotate 180\").pieces(white) == {f1, g7}\n}",
        Puzzle::twin,
    ),
    Member::new(
        "grade(answer, aim?)",
        "A `.verdict` and a `.reason` for whatever a student wrote. The aim is a stipulation, or the set of the right squares. With none, legal moves are valid, and best if they mate.",
        "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect grade(\"1. Ra6!\", \"#2\").verdict == \"best\"\n}",
        super::grade::grade,
    ),
    Member::new(
        "problem(stipulation)",
        "A problem such as `\"#2\"`, `\"s=3\"`, `\"h#2.5 duplex\"` or `\"ser-h#9\"`: `.keys`, `.lines`, `.shorter`, `.set_play`, `.duals`, `.tries` and `.threats`. It is shown with its solution.",
        "board {\n  white \"Kc8 Ra1 Pb6\"\n  black \"Ka8 Bb8 Pa7b7\"\n  expect problem(\"#2\").keys == {\"Ra6\"}\n}",
        Puzzle::problem,
    ),
    Member::new(
        "mate(n)",
        "Short for `problem(\"#n\")`: the side to move mates in at most n moves.",
        "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect mate(2).keys == {\"Ra6\"}\n}",
        |puzzle, call, cx| puzzle.short_form::<1>(Play::Direct, call, cx),
    ),
    Member::new(
        "selfmate(n)",
        "Short for `problem(\"s#n\")`: the side to move forces its opponent to mate it in at most n moves.",
        "board {\n  position \"KB3N2/P1P1p1P1/5P1k/4P2p/7P/8/6B1/7b\"\n  expect selfmate(2).keys == {\"c8=N\"}\n}",
        |puzzle, call, cx| puzzle.short_form::<2>(Play::Compelled, call, cx),
    ),
    Member::new(
        "shortest_mate(limit)",
        "The least number of moves, up to the limit, in which the side to move forces mate, or `none`.",
        "board {\n  position \"kbK5/pp6/1P6/8/8/8/8/R7\"\n  expect shortest_mate(3) == 2\n}",
        Puzzle::shortest_mate,
    ),
    Member::new(
        "helpmate(n)",
        "Short for `problem(\"h#n\")`: Black starts, and both sides play for White to mate on the nth move.",
        "board {\n  position \"8/7k/5K2/8/8/8/8/6Q1\"\n  expect [\"Kh8\", \"Qg7#\"] in helpmate(1).lines\n}",
        |puzzle, call, cx| puzzle.short_form::<3>(Play::Help, call, cx),
    ),
];
