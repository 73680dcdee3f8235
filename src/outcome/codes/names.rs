//! Codes about names and structure.

codes! {
    UNKNOWN_NAME = "unknown-name",
        "Nothing of that name is declared at this point, and it is no answer or built-in. A name is visible from its declaration to the end of its block.",
        "ask all_diferent([1, 2])";
    DECLARED_TWICE = "declared-twice",
        "One block declares a name twice. Values never change, so the second needs a name of its own.",
        "let n = 1\nlet n = n + 1";
    WRONG_ARGUMENTS = "wrong-arguments",
        "A function, rule or answer was given too many or too few arguments.",
        "ask boxes([[1, 2], [3, 4]], 2)";
    WRONG_ROLE = "wrong-role",
        "A function is called, a rule is used with `use`, and a value is just named. None can stand for another.",
        "def double(n) = 2 * n\nask double";
    RECURSION = "recursion",
        "A function or rule cannot use itself, which is why every spec ends. Use a comprehension or a `for`.",
        "def f(n) = f(n + 1)";
    WRONG_PLACE = "wrong-place",
        "An answer or a set-up statement stands outside the kind of puzzle that it belongs to, or one puzzle stands inside another.",
        "csp {\n  var a in 1..3\n  ask distance\n}";
    VAR_REPEATS = "var-repeats",
        "A solution names each variable once, so only a `hidden var` may be declared in a loop or a rule.",
        "csp {\n  for i in 1..3 { var a in 1..3 }\n}";
    LATE_SETUP = "late-set-up",
        "A puzzle is fixed once one of its answers has been read. Move the set-up above the question, or use `assuming` or `after`.",
        "csp {\n  var a in 1..3\n  expect satisfiable\n  require a > 5\n}";
    SETUP_TWICE = "set-up-twice",
        "A puzzle has one `start`, one `size`, one objective and so on. The second would silently replace the first.",
        "sliding {\n  start [1, 2, 3, 0]\n  start [1, 2, 0, 3]\n}";
    NOTHING_DECLARED = "nothing-declared",
        "An `import` takes a file's top-level declarations, and runs none of its puzzles or questions. This file has no declarations, so nothing would be taken or checked.",
        "";
    IMPORT_CYCLE = "import-cycle",
        "A file imports itself, directly or through others. Move what they share into a third file.",
        "";
}
