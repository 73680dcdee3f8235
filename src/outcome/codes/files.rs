//! Codes about files and options.

codes! {
    CANNOT_READ = "cannot-read",
        "A file does not exist or cannot be read. The path in a `load` or an `import` is followed from the file that names it, not from the current folder.",
        "ask load(\"nowhere.yaml\")";
    OUTSIDE_ROOT = "outside-root",
        "A spec may read only below its root: the nearest folder with a `puz.yaml` or `.git`; failing that the current folder, if the spec is below it; failing that the spec's own folder. Links are resolved first, and `.git` itself is never read. Move the file, or pass `--allow-read`.",
        "ask load(\"../../answers.yaml\")";
    NOT_A_FILE = "not-a-file",
        "The path names a folder, a device or a pipe. `load` and `import` read only regular files.",
        "ask load(\".\")";
    CANNOT_WRITE = "cannot-write",
        "A file could not be written. Check that you may write in its folder. `-o` and `--junit` replace only an earlier output of the same kind, and never a spec, a file that a spec reads, or `puz.yaml`.",
        "";
    BAD_SETTINGS = "bad-settings",
        "A `puz.yaml` has an unknown key or a value of the wrong form. It may set `encoding`, `exclude`, `timeout`, `memory` and `params`.",
        "";
    BAD_CLASS_LIST = "bad-class-list",
        "The table given to `--class` needs a header, a column that is named for a `param`, a value in it for every student, and no row twice.",
        "";
    UNKNOWN_PARAM = "unknown-param",
        "`-D`, `--params` or `puz.yaml` sets a name that no spec declares with `param`, so the setting would have had no effect.",
        "";
    ABRIDGED: Warning = "abridged",
        "A loop gave very many results and then ran out of time or memory. The report has the first 10,000 and up to 100 later faults of each kind, since writing them all would overrun the limit again.",
        "";
    NO_LABEL: Warning = "no-label",
        "The students' copy shows the label of a question and never what it asks for, so an `ask` with no label is left out of it.",
        "";
    NO_FONT: Warning = "no-font",
        "A PDF or a PNG has a character that neither the fonts inside puz nor the installed ones have. Install a font for its script, such as one of the Noto family.",
        "";
    NO_SPECS = "no-specs",
        "A folder among the paths has no `.puz` file, or `.gitignore` and `puz.yaml` exclude them all, so nothing in it was checked.",
        "";
    NOTHING_TO_DRAW = "nothing-to-draw",
        "`puz draw` found no picture. It draws boards, sliding puzzles, spaces, games, grids and constraint graphs, and only the graph of a `csp` puzzle can be written as DOT or Mermaid.",
        "";
    NOT_UNIQUE: Failure = "not-unique",
        "A puzzle in a booklet, or under `puz draw --solution`, has several solutions or none. The file is still written, and says so beside that puzzle.",
        "";
    LEFT_OUT: Warning = "left-out",
        "A booklet holds only `csp` puzzles that are drawn or have givens, since it prints each unsolved and solved. `puz report` prints any puzzle.",
        "";
    UNKNOWN_FORMAT = "unknown-format",
        "`puz import` or `puz export` cannot tell the format, or finds no puzzle in it. Name the format with `--format`; `--help` lists them.",
        "";
    CANNOT_STATE = "cannot-state",
        "`puz import` left a puzzle out, because its text is faulty or because it has a rule that puz lacks. The other puzzles were written.",
        "";
    NOT_STATED: Warning = "not-stated",
        "An imported puzzle has cosmetic marks, or rules in words. puz cannot tell whether they constrain it, so it lists them in a comment and states only the rest.",
        "";
    WEAKER_CHECK: Warning = "weaker-check",
        "`puz import` stated a problem, but could not make an expectation of its published solution, or found no length for it. The spec checks the rest.",
        "";
    CANNOT_EXPORT = "cannot-export",
        "`puz export` left a puzzle out, because the format cannot hold it. The other puzzles were written.",
        "";
    NO_MATCH = "no-match",
        "No puzzle's name contains the text given to `--filter`, or under `puz check` no such puzzle has an `expect`, so nothing was checked; or no `ask` has the label given to `--print`. Upper and lower case differ.",
        "";
}
