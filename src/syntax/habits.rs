//! Hints for what other languages and mathematics write differently.

use std::ops::Range;

use super::grammar::{self, Rule};

const COMMENT: &str = "a comment starts with `#`";
const QUOTES: &str = "a string stands between double quotes";

/// Spellings that are never right, each before any that it contains.
const SYMBOLS: &[(&[&str], &str)] = &[
    (&["<->", "<=>", "⇔", "↔"], "write `iff`"),
    (&["!==", "<>", "=/=", "/=", "~="], "write `!=`"),
    (&["==="], "write `==`"),
    (&["==>", "->", "=>", "⇒", "→"], "write `implies`, or `>=` for \"at least\""),
    (&["=<"], "write `<=`"),
    (&["&&", "/\\", "∧"], "write `and`"),
    (&["||", "\\/", "∨"], "write `or`"),
    (&["/*", "//"], COMMENT),
    (&["...", "…"], "a range is written `1..9`"),
    (&["..=", "..<"], "write `a..b`, which includes both ends"),
    (&["++"], "`+` joins lists and strings"),
    (&["+=", "-=", "*=", ":="], "a name is given its value once, as in `let total = sum(xs)`"),
    (&["<<", ">>"], "multiply or divide by a power of two, as in `x * 2 ** 3`"),
    (&["="], "write `==` to compare"),
    (&["/", "÷"], "write `//`, which divides and rounds down; there are no fractions"),
    (&["!", "¬", "~"], "write `not`"),
    (&["^"], "write `**` for a power, or `!=` for \"one or the other\""),
    (&["²", "³"], "write a power as `x ** 2`"),
    (&["?"], "a value is chosen with `if c then a else b`"),
    (&["∪"], "write `|`"),
    (&["∩"], "write `&`"),
    (&["∅"], "write `{}`"),
    (&["—"], "write `-`"),
    (&["'", "‘", "’", "«", "»"], QUOTES),
];

/// Words that stand between or after values elsewhere.
const WORDS: &[(&[&str], &str)] = &[
    (&["elif", "elseif", "elsif"], "write `else if`"),
    (&["endif"], "`if c then a else b` needs no closing word"),
    (&["is"], "write `==` or `!=`, as in `x == none`"),
    (&["mod"], "write `%`"),
    (&["div"], "write `//`"),
    (&["xor"], "write `!=` between two conditions in round brackets"),
    (&["where"], "write `if`, as in `for i in 1..9 if i != 5`"),
    (&["union"], "write `|`"),
    (&["intersect"], "write `&`"),
    (&["diff"], "write `-`"),
    (&["subset"], "write `a - b == {}`"),
];

/// Words that begin a statement elsewhere.
const STATEMENTS: &[(&[&str], &str)] = &[
    (&["constraint"], "write `require`"),
    (&["assert"], "write `expect`"),
    (&["print", "output", "show"], "write `ask`"),
    (&["solve"], "write `ask solution`, after `minimize e` or `maximize e` if there is an aim"),
    (
        &["int", "const", "bool", "set"],
        "name a value with `let n = 8`, or declare a variable with `var x in 1..9`",
    ),
    (&["array"], "write it as in `var x[1..9] in 1..9`"),
    (
        &["function", "fn", "predicate", "return"],
        "a function is one expression: `def twice(x) = 2 * x`",
    ),
    (&["forall", "foreach", "while"], "a loop is written `for i in 1..9 { ... }`"),
    (&["include", "from"], "write it as in `import \"rules.puz\"`"),
    (&["else"], "`else` must follow the `}` of an `if`"),
    (
        &["diagram"],
        "say what the diagram is for: `start diagram { ... }`, `position diagram { ... }` or `let g = diagram { ... }`",
    ),
    (&["givens"], "write `clue givens(x, ...)`"),
    (&["%"], COMMENT),
];

fn look_up(table: &[(&[&str], &'static str)], word: &str) -> Option<&'static str> {
    table.iter().find(|(spellings, _)| spellings.contains(&word)).map(|&(_, help)| help)
}

/// The foreign spelling that a token is part of, and what to write in its place.
pub fn at(text: &str, token: Range<usize>) -> Option<(Range<usize>, &'static str)> {
    if let Some(help) = look_up(WORDS, &text[token.clone()]) {
        return Some((token, help));
    }
    // The first characters of `&&` or `<->` are operators too, so the parser stops inside it.
    SYMBOLS.iter().filter(|_| !token.is_empty()).find_map(|&(spellings, help)| {
        spellings.iter().find_map(|spelling| {
            (token.end.saturating_sub(spelling.len())..=token.start)
                .map(|start| start..start + spelling.len())
                .find(|range| text.get(range.clone()) == Some(spelling))
                .map(|range| (range, help))
        })
    })
}

/// The ASCII twin of a full-width digit or sign, as East Asian keyboards type them.
pub fn narrow(token: &str) -> Option<char> {
    const SHIFT: u32 = '！' as u32 - '!' as u32;
    let wide = token.chars().next().filter(|first| ('！'..='～').contains(first))?;
    char::from_u32(u32::from(wide) - SHIFT).filter(|plain| !plain.is_alphabetic())
}

pub fn statement(word: &str) -> Option<&'static str> {
    look_up(STATEMENTS, word)
}

/// A hint that depends on what was wanted, on the first token of the construct, and on what was
/// found.
pub fn in_context(wanted: Rule, first: &str, found: &str) -> Option<&'static str> {
    let is_closer =
        matches!(wanted, Rule::want_round_end | Rule::want_square_end | Rule::want_curly_end);
    let is_setting = grammar::prefix(Rule::setting_word, first).is_some() || first == "size";
    Some(match (wanted, first, found) {
        (Rule::want_block, "if", "else") => "a value is chosen with `if c then a else b`",
        (Rule::want_block, "if", "then") => {
            "statements are chosen with `if c { ... } else { ... }`"
        }
        (Rule::want_block, _, ":") => "a block stands between `{` and `}`, with no colon",
        (Rule::want_block, "board" | "sliding" | "csp", _) => {
            "write it as in `csp \"its name\" { ... }`; the name is a string, and may be left out"
        }
        (Rule::want_block, "enum", _) => "write it as in `enum Color { red, green, blue }`",
        (Rule::want_block, "for", "if") => "join two conditions with `and`",
        (Rule::want_equals, "def", ":" | "{") => {
            "a function is one expression: `def twice(x) = 2 * x`; for a block of statements, write a `rule`"
        }
        (Rule::want_equals, "let" | "param", ":") => "a name needs no type: `let n = 8`",
        (Rule::want_in, "var" | "hidden", "=") => {
            "a variable takes a domain, as in `var x in 1..9`; `let` names a value"
        }
        (Rule::want_in | Rule::want_equals, _, ",") | (Rule::want_name, _, "[") => {
            "to unpack, put the names in round brackets: `(a, b)`"
        }
        (Rule::want_in, _, "=") => "write it as in `for i in 1..9`",
        (Rule::want_parameters, "def", "=") => "write `def f() = ...`, or name a value with `let`",
        (Rule::want_name, "var", _) => "write it as in `var x in 1..9`",
        (Rule::want_round_end, _, "in" | "=") => {
            "names and arguments are plain lists, with no `in` and no `=`; to compare, write `==`"
        }
        (Rule::want_round_end, _, "for") => {
            "put the comprehension in square brackets: `[e for x in xs]`"
        }
        (Rule::want_square_end | Rule::want_value, "[", ":") => {
            "a slice is written `xs[2..4]`, with both ends included"
        }
        (Rule::want_curly_end, _, "=") => "a map is written `{a: 1}`; to compare, write `==`",
        (_, _, "if") if is_closer => {
            "a value is chosen with `if c then a else b`, and a comprehension's conditions are joined with `and`"
        }
        (Rule::want_value, _, "=" | ":") if is_setting => {
            "the value follows the keyword directly, as in `size 3, 4`"
        }
        (Rule::stray, "remove" | "place", ",") => "put several squares in a list: `[a1, b2]`",
        (Rule::stray, "ask" | "expect" | "require" | "clue", ",") => {
            "join conditions with `and`; a label comes first, as in `expect \"why\": e`"
        }
        (Rule::stray, "start" | "goal" | "position", _) => {
            "put the board in `diagram { ... }`, in a list or in quotes"
        }
        _ => return None,
    })
}
