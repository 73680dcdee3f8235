//! Codes about boards.

codes! {
    BAD_POSITION = "bad-position",
        "A `position` is a diagram or a FEN of at most 26 rows and columns, whose cells are pieces, walls or empty, and whose size agrees with `size`. What could be read in two ways is refused: a `T` that may be a rook, and `KQkq` that may be Chess960's.",
        "board {\n  position \"4k3/8/8/3X4/8/8/8/4K3 w\"\n}";
    OFF_THE_BOARD = "off-the-board",
        "A square is `(row, col)`, counted from `(1, 1)` at White's left hand, and must lie on the board.",
        "board {\n  place white rook at (9, 1)\n}";
    SQUARE_TAKEN = "square-taken",
        "A piece can be placed only on an empty square. To replace a piece of the `position`, `remove` it first.",
        "board {\n  place white rook at a1\n  place black queen at a1\n}";
    NO_PIECE_THERE = "no-piece-there",
        "`remove`, `reach`, `attacks` and `moves` are about the piece on a square. An empty square is refused, so that a mistyped one cannot pass.",
        "board {\n  place white rook at a1\n  ask moves(a2)\n}";
    WRONG_SIDE_IN_CHECK = "wrong-side-in-check",
        "No game goes on from a position in which the side that is not to move is in check. Attacks can still be asked about; moves and problems cannot.",
        "board {\n  position \"4k3/8/8/8/8/8/8/K3R3\"\n  ask legal_moves\n}";
    NO_KING = "no-king",
        "A problem needs a king to be mated: the defender's in a direct mate, the attacker's in a selfmate, and Black's in a helpmate.",
        "board {\n  place white queen at d1\n  ask mate(2)\n}";
    BAD_STIPULATION = "bad-stipulation",
        "`problem` takes direct, self, reflex, help and helpself play, each to mate or to stalemate and each as a series, with `duplex` or `half-duplex` after it. Other aims, and fairy conditions such as Circe and Madrasi, are refused, since a test by the orthodox rules would say nothing about them.",
        "board {\n  position \"8/7k/5K2/8/8/8/8/6Q1\"\n  ask problem(\"h#2 Circe\")\n}";
    BAD_TWIN = "bad-twin",
        "`twin` takes changes in Popeye's words, and applies them in order. A piece that is moved, exchanged or removed must be there, and every piece must stay on the board.",
        "board {\n  white \"Kc8 Ra1\"\n  ask twin(\"move a2 a3\")\n}";
    ILLEGAL_MOVE = "illegal-move",
        "A move given to `move` or `after` must be legal where it is played. It may be written in SAN, in long algebraic notation or as UCI does.",
        "board {\n  position \"4k3/8/8/8/8/8/8/4K1N1\"\n  ask after(\"Nf3 Kd7 Nf5\")\n}";
    AMBIGUOUS_MOVE = "ambiguous-move",
        "Several legal moves fit this spelling. Add the file or rank that the piece leaves, or the piece that a pawn becomes.",
        "board {\n  position \"4k3/8/8/8/8/8/4K3/R6R\"\n  ask move(\"Rd1\")\n}";
    NOT_A_MOVE = "not-a-move",
        "A string that is played, or compared with a move, must be one move on this board, in SAN, long algebraic notation or UCI, with the board's `letters`. Otherwise `not in` would hold because of a typing mistake.",
        "board {\n  position \"startpos\"\n  expect \"Dh5\" not in legal_moves\n}";
    FALSE_MARK = "false-mark",
        "A move may be written without its `+` or `#`, but one that is written must be true.",
        "board {\n  position \"7k/8/8/8/8/8/8/R3K3\"\n  expect \"Ra8#\" in legal_moves\n}";
    BAD_PGN = "bad-pgn",
        "A text of moves is one game in PGN that starts from the board's position. Its comments and variations must be closed.",
        "board {\n  position \"startpos\"\n  ask after(\"1. e4 (1. d4 d5 1... e5\")\n}";
}
