//! Codes about syntax.

codes! {
    UNEXPECTED = "unexpected-text",
        "Something stands where it cannot, or something is missing. The message says what was expected there.",
        "let sides = [3, 4 5]";
    UNKNOWN_STATEMENT = "unknown-statement",
        "Every statement starts with its keyword, such as `let`, `require` or `expect`, and this one does not.",
        "csp {\n  var a, b in 1..3\n  requier a < b\n}";
    UNCLOSED = "unclosed-bracket",
        "A bracket or brace was opened and never closed, or closed and never opened.",
        "csp {\n  var a in 1..3\n  ask solutions";
    FOREIGN_SYNTAX = "foreign-syntax",
        "This is how another language writes it. The hint gives the spelling that puz uses.",
        "expect 1 + 1 = 2";
    AMBIGUOUS = "ambiguous-syntax",
        "This could be read in two ways, so puz reads it in neither. Say which is meant, usually with round brackets or `and`.",
        "expect 1 < 3 > 2";
    INVISIBLE = "invisible-character",
        "A character that cannot be seen makes an editor show other code than puz would read: a line separator or form feed with text after it in a comment, a bidirectional control that is not closed, or a character of no width inside a word. Delete it.",
        "";
    RESERVED_WORD = "reserved-word",
        "A reserved word cannot be a name. It may still follow a `.` or be a map's key.",
        "let clue = 3";
    BAD_NUMBER = "bad-number",
        "Numbers are whole, decimal, without leading zeros, and fit in 64 bits.",
        "ask 2.5";
    BAD_STRING = "bad-string",
        "A string stands between double quotes on one line. Its escapes are `\\\"`, `\\\\`, `\\n`, `\\r`, `\\t`, `\\{`, `\\}` and `\\u{1b}`, and `{expression}` is filled in.",
        "ask \"C:\\puzzles\"";
    TOO_DEEP = "too-deep",
        "Brackets, blocks or operators are nested past the limit. Name the inner parts with `let` or `def`.",
        "";
    RAGGED_DIAGRAM = "ragged-diagram",
        "Every row of a diagram must have the same number of cells. Write `.` for a blank one.",
        "ask diagram {\n  1 2 3\n  4 5\n  7 8 9\n}";
    BAD_DIAGRAM = "bad-diagram",
        "The diagram has no cells, or it is not clear where its rows and cells begin and end.",
        "ask diagram { [[1, 2], 3, 4] }";
    NOT_TEXT = "not-text",
        "A file is read as UTF-8, unless its byte order mark or the `encoding:` of `puz.yaml` says otherwise, and this one is not text in that encoding. Save it again as UTF-8, or name its encoding there.",
        "";
    CROSSWORD = "crossword-file",
        "Across Lite crosswords also end in `.puz`, but they are not specs. Open this one in a crossword program, or list it under `exclude` in `puz.yaml`.",
        "";
}
