//! The form that works, for what other languages and mathematics write differently.

use super::wanted::Wanted;
use crate::outcome::wording::clip;

type Table = &'static [(&'static [&'static str], &'static str)];

const COMMENT: &str = "a comment starts with `#`";
const CHOICE: &str = "a value is chosen with `if c then a else b`";
const FUNCTION: &str = "a function is one expression: `def twice(x) = 2 * x`";
const LOOP: &str = "a loop is written `for i in 1..9 { ... }`";
const RANGE: &str = "a range is written `1..9`";
const VARIABLE: &str = "write it as in `var x in 1..9`";
const ALL: &str = "write it as in `all(x[i] > 0 for i in 1..9)`";
const ANY: &str = "write it as in `any(x[i] > 0 for i in 1..9)`";

/// Spellings that are never right between or after values, each before any that it contains.
const FOREIGN: Table = &[
    (&["<==>", "<->", "<=>", "⇔", "↔"], "write `iff`"),
    (&["!==", "<>", "=/=", "=\\=", "\\==", "\\=", "/=", "~=", "=!"], "write `!=`"),
    (&["===", "=:=", "= =", "≡"], "write `==`"),
    (&["==>", "->", "=>", "⇒", "→"], "write `implies`, or `>=` for \"at least\""),
    (&["<==", "⇐", "←", ":-"], "write `b implies a`, with the condition first"),
    (&["=<", "< =", "⩽", "≦"], "write `<=`"),
    (&["> =", "⩾", "≧"], "write `>=`"),
    (&["&&", "/\\", "∧"], "write `and`"),
    (&["||", "\\/", "∨"], "write `or`"),
    (&["/*", "//"], COMMENT),
    (&["...", "…", "to"], RANGE),
    (&["..=", "..<"], "write `a..b`, which includes both ends"),
    (&["++"], "`+` joins lists and strings"),
    (
        &["+=", "-=", "*=", ":="],
        "a name is given its value once, as in `let total = sum(xs)`; in a move, write `set a = a + 1`",
    ),
    (&["<<", ">>"], "multiply or divide by a power of two, as in `x * 2 ** 3`"),
    (&["[|"], "a grid is a list of rows, as in `[[1, 2], [3, 4]]`; for `|x|`, write `abs(x)`"),
    (&["!in", "notin"], "write `not in`"),
    (&["?-"], "write `ask`"),
    (&["="], "write `==` to compare"),
    (&["/", "÷"], "write `//`, which divides and rounds down; there are no fractions"),
    (&["!", "¬", "~", "\\+"], "write `not`"),
    (&["^"], "write `**` for a power, or `!=` for \"one or the other\""),
    (&["²", "³"], "write a power as `x ** 2`"),
    (&["·", "⋅", "∗"], "write `*`"),
    (&["?"], CHOICE),
    (&["∀"], ALL),
    (&["∃"], ANY),
    (&["∑", "Σ"], "write it as in `sum(x[i] for i in 1..9)`"),
    (&["∪", "union"], "write `|`"),
    (&["∩", "intersect"], "write `&`"),
    (&["⊆", "⊂", "subset"], "write `a - b == {}`"),
    (&["∅"], "write `{}`"),
    (&["—", "diff"], "write `-`"),
    (&["'", "‘", "’", "«", "»"], "a string stands between double quotes"),
    (&["elif", "elseif", "elsif"], "write `else if`"),
    (&["endif"], "`if c then a else b` needs no closing word"),
    (&["is", "equals"], "write `==` or `!=`, as in `x == none`"),
    (&["mod"], "write `%`"),
    (&["div"], "write `//`"),
    (&["xor"], "write `!=` between two conditions in round brackets"),
    (&["where"], "write `if`, as in `for i in 1..9 if i != 5`"),
    (&["between"], "write it as in `1 <= x <= 9`, or `x in 1..9`"),
    (&["unless"], "write `a or b`"),
    (&["step", "by"], "for steps, write a comprehension such as `{2 * i for i in 1..5}`"),
    (&["ins"], VARIABLE),
];

/// Words that begin a statement elsewhere, and the keyword that takes their place.
const KEYWORDS: Table = &[
    (&["constraint", "constrain", "ensure", "assume", "post", "must"], "require"),
    (&["assert", "check", "test", "verify"], "expect"),
    (&["print", "println", "printf", "output", "show", "display", "echo", "puts"], "ask"),
    (&["write", "writeln", "query"], "ask"),
    (&["variable", "variables", "domain", "find"], "var"),
    (&["givens"], "clue givens"),
];

/// Words that begin a statement elsewhere, where more than the word must change.
const STATEMENTS: Table = &[
    (
        &["solve", "label", "labeling"],
        "write `ask solution`, after `minimize e` or `maximize e` if there is an aim",
    ),
    (
        &["int", "const", "bool", "set", "val", "given"],
        "name a value with `let n = 8`, or declare a variable with `var x in 1..9`",
    ),
    (&["array"], "write it as in `var x[1..9] in 1..9`"),
    (&["subject", "such"], "write `require` before each constraint"),
    (&["function", "func", "fun", "fn", "predicate", "return"], FUNCTION),
    (&["forall", "foreach", "while", "repeat"], LOOP),
    (&["include", "from"], "write it as in `import \"rules.puz\"`"),
    (&["else"], "`else` must follow the `}` of an `if`"),
    (&["end", "endfor", "done"], "a block ends with `}`"),
    (
        &["diagram"],
        "say what the diagram is for: `start diagram { ... }`, `position diagram { ... }` or `let g = diagram { ... }`",
    ),
    (&["%", "\""], COMMENT),
];

/// Words that are names here, but elsewhere apply to what follows them.
const PREFIXES: Table = &[
    (&["forall", "all", "every"], ALL),
    (&["exists", "any", "some"], ANY),
    (&["lambda"], FUNCTION),
    (&["not"], "write `not`, in lower case"),
    (
        &["abs", "len", "sum", "min", "max", "all_different"],
        "a function's arguments stand in round brackets",
    ),
];

fn look_up(table: Table, word: &str) -> Option<&'static str> {
    let has_word = |spellings: &[&str]| spellings.iter().any(|it| it.eq_ignore_ascii_case(word));
    table.iter().find(|(spellings, _)| has_word(spellings)).map(|&(_, help)| help)
}

pub fn foreign_spellings() -> impl Iterator<Item = &'static str> {
    FOREIGN.iter().flat_map(|(spellings, _)| spellings.iter().copied())
}

pub fn foreign(spelling: &str) -> String {
    look_up(FOREIGN, spelling).map_or_else(|| format!("write `{spelling}`"), str::to_owned)
}

pub fn quantifier(function: &str) -> String {
    let own = || format!("write it as in `{function}(x[i] for i in 1..9)`");
    look_up(&PREFIXES[..2], function).map_or_else(own, str::to_owned)
}

pub fn comment_or_operator(mark: &str) -> String {
    let code = if mark == "--" { "a - -b".to_owned() } else { format!("a {mark} b") };
    format!(
        "start a comment with `#`; for arithmetic, write `{code}` on one line, with single spaces"
    )
}

pub fn chain(first: &str, between: Option<&str>, second: &str) -> String {
    match (first, between, second) {
        (_, Some("|"), "in") => {
            "a comprehension is written `[e for i in 1..9]`, and `|` joins sets".into()
        }
        (_, Some("|"), _) => "`|` joins sets; between conditions, write `or`".into(),
        (_, Some("&"), _) => "`&` intersects sets; between conditions, write `and`".into(),
        ("!=", _, "!=") => "write `all_different(a, b, c)`, or `a != b and b != c`".into(),
        _ => format!("write `a {first} b and b {second} c`, or `(a {first} b) {second} c`"),
    }
}

/// The hint that fits, or else the keyword that was probably meant, or else the general advice.
fn best(hint: Option<&str>, near: Option<&str>, general: &str) -> String {
    match (hint, near) {
        (None, Some(keyword)) => format!("did you mean `{keyword}`?"),
        _ => hint.unwrap_or(general).to_owned(),
    }
}

pub fn expected(wanted: Wanted, first: &str, found: &str, near: Option<&str>) -> String {
    best(wanted.hint(first, found), near, wanted.wording().1)
}

pub fn trailing(first: &str, before: &str, found: &str, near: Option<&str>) -> String {
    let is_question = matches!(first, "ask" | "expect" | "require" | "clue");
    let hint = match (first, before, found) {
        ("remove" | "place", _, ",") => Some("put several squares in a list: `[a1, b2]`"),
        ("start" | "goal" | "position", ..) => {
            Some("put the board in `diagram { ... }`, in a list or in quotes")
        }
        (_, _, ",") if is_question => {
            Some("join conditions with `and`; a label comes first, as in `expect \"why\": e`")
        }
        (_, "f", "\"") => Some("every string fills in its `{...}`, so drop the `f`"),
        (_, "\"", _) if is_question && near.is_none() => {
            Some("is an operator missing, or the `:` after a label?")
        }
        (_, _, "then") => Some("for a condition, write `c implies a`"),
        (_, _, "not") => Some("write `a != b`, or `a not in b`"),
        _ => look_up(PREFIXES, before),
    };
    best(hint, near, "is an operator missing, or the quotes around some text?")
}

pub fn statement(found: &str, rest: &str, near: Option<&str>) -> String {
    let is_applied = rest.starts_with(['(', '[', '.']);
    let (word, rest) = (clip(found, 40), rest.trim_end_matches([' ', ';']));
    // A brace that the statement did not open closes the puzzle around it.
    let rest = rest.strip_suffix('}').filter(|it| !it.contains('{')).unwrap_or(rest);
    let spaced = rest.trim_start();
    let assigns =
        ["=", ":=", "<-"].iter().any(|it| spaced.starts_with(it)) && !spaced.starts_with("==");
    let whole =
        |keyword: &str, code: &str| format!("`{}`", clip(format!("{keyword}{code}").trim(), 60));
    if assigns && found.starts_with(char::is_alphabetic) {
        format!(
            "name a value with `let {word} = ...`, constrain a variable with `require {word} == ...`, or change one in a move with `set {word} = ...`"
        )
    } else if let Some(keyword) = look_up(KEYWORDS, found) {
        format!("write {}", whole(keyword, rest.trim_start_matches(':')))
    } else if spaced.starts_with("in ") {
        format!("write {}, or put `require` before a condition", whole("var ", &(word + rest)))
    } else {
        let general = "put `require`, `expect` or `ask` before an expression, `use` before a rule, and `#` before a comment";
        best(look_up(STATEMENTS, found), near.filter(|_| !is_applied), general)
    }
}

impl Wanted {
    /// A hint that depends on the first token of the construct, and on what was found.
    pub fn hint(self, first: &str, found: &str) -> Option<&'static str> {
        Some(match (self, first, found) {
            (Self::Value, _, "`") => "a string stands between double quotes",
            (Self::Block, "if", "else") => CHOICE,
            (Self::Block, "if", "then") => "statements are chosen with `if c { ... } else { ... }`",
            (Self::Block, _, ":") => "a block stands between `{` and `}`, with no colon",
            (Self::Block, "if", "ask" | "expect" | "require" | "clue" | "}") => {
                "statements are chosen with `if c { ... }`, and `a if c` is written `c implies a`"
            }
            (Self::Block, "board" | "sliding" | "csp" | "space" | "game", _) => {
                "write it as in `csp \"its name\" { ... }`; the name is a string, and may be left out"
            }
            (Self::Block, "move", _) => {
                "write it as in `move \"fill\" { set a = 3 }`, with the name first"
            }
            (Self::Equals, "set", _) => "write it as in `set a = a + 1`",
            (Self::Block, "enum", _) => "write it as in `enum Color { red, green, blue }`",
            (Self::Block, "for", "if") => "join two conditions with `and`",
            (Self::Equals, "def", ":" | "{" | "-") | (Self::Equals, "let", "(") => {
                "a function is one expression: `def twice(x) = 2 * x`; for a block of statements, write a `rule`"
            }
            (Self::Equals, "let" | "param", ":") => "a name needs no type: `let n = 8`",
            (Self::Equals, _, "=") => "write a single `=`, as in `let n = 8`",
            (Self::In, "var" | "hidden", "=") => {
                "a variable takes a domain, as in `var x in 1..9`; `let` names a value"
            }
            (Self::In, "var" | "hidden", ":") | (Self::Name, "var", _) => VARIABLE,
            (Self::In | Self::Equals, _, ",") | (Self::Name, _, "[") => {
                "to unpack, put the names in round brackets: `(a, b)`"
            }
            (Self::In, _, "=") => "write it as in `for i in 1..9`",
            (Self::Parameters, "def", "=") => "write `def f() = ...`, or name a value with `let`",
            (Self::Parameters, "use", "/") => {
                "write it as in `import \"std/sudoku\"`, and then `use sudoku(x)`"
            }
            (Self::CommaOr(')'), _, "in") => {
                "a loop has no round brackets, as in `for i in 1..9 { ... }`, and a parameter no domain"
            }
            (Self::CommaOr(')'), _, "=") => {
                "names and arguments are plain lists, with no `in` and no `=`; to compare, write `==`"
            }
            (Self::CommaOr(')'), _, ":") => "parameters and arguments have no types and no labels",
            (Self::CommaOr(')'), _, "for") => {
                "put the comprehension in square brackets: `[e for x in xs]`"
            }
            (Self::CommaOr(']') | Self::Value, "[", ":") => {
                "a slice is written `xs[2..4]`, with both ends included"
            }
            (Self::CommaOr(']'), _, ";") => {
                "separate items with commas; a grid is `[[1, 2], [3, 4]]`"
            }
            (Self::CommaOr('}'), _, "=") => "a map is written `{a: 1}`; to compare, write `==`",
            (Self::CommaOr(_), _, "if") => {
                "a value is chosen with `if c then a else b`, and a comprehension's conditions are joined with `and`"
            }
            (Self::Value, "ask" | "expect" | "require" | "clue", ":") => {
                "drop the colon, or put a label before it, as in `expect \"why\": e`"
            }
            (
                Self::Value,
                "size" | "start" | "goal" | "position" | "remove" | "turn" | "notation" | "letters"
                | "white" | "black" | "castling" | "en_passant" | "author" | "source" | "metric"
                | "minimize" | "maximize",
                "=" | ":",
            ) => "the value follows the keyword directly, as in `size 3, 4`",
            _ => return None,
        })
    }
}
