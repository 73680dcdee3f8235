//! What can be wrong with values.

use crate::outcome::wording::count;

#[derive(Debug, thiserror::Error, miette::Diagnostic)]
pub enum ValueError {
    #[error("there is nothing here to pick from")]
    #[diagnostic(
        code("bad-value"),
        help("check the range, or the condition that chooses the items")
    )]
    NothingToPick,
    #[error("the string {text:?} can never equal the integer {number}")]
    #[diagnostic(code("never-equal"))]
    #[diagnostic(help(
        "write a number as plain digits, with no quotes, or read a string of digits with `int(...)`"
    ))]
    NumberAsText { text: String, number: i64 },
    #[error("the variable can never equal {literal}")]
    #[diagnostic(code("never-equal"))]
    #[diagnostic(help("compare it with one of its values, or add this one to its domain"))]
    OutsideDomain { literal: String },
    #[error("in brackets, a range is one value, a set, and not its numbers")]
    #[diagnostic(code("bad-domain"))]
    #[diagnostic(help(
        "write `{range}` without brackets, and join ranges with `|`; for sets among other values, write `set({range})`"
    ))]
    RangeInBrackets { range: String },
    #[error("this could overflow for some values of its variables")]
    #[diagnostic(code("overflow"), help("give the variables narrower domains"))]
    TermOverflow,
    #[error("expected {wanted}, found {found}")]
    #[diagnostic(code("wrong-type"))]
    Mismatch { wanted: String, found: String },
    #[error("a constant is needed here, not a variable")]
    #[diagnostic(code("not-constant"))]
    #[diagnostic(help(
        "loop over every value that it could take, and choose with `implies` or `if ... then ... else`"
    ))]
    NotConstant,
    #[error("{what} must be {}", range(*.least, *.most))]
    #[diagnostic(code("bad-value"))]
    OutOfRange { what: String, least: i64, most: i64 },
    #[error("a map has both keys and values, so say which")]
    #[diagnostic(code("wrong-type"))]
    #[diagnostic(help("write `keys({map})`, `values({map})` or `items({map})`"))]
    KeysOrValues { map: String },
    #[error("these variables belong to another puzzle")]
    #[diagnostic(code("not-constant"))]
    #[diagnostic(help("ask this inside the puzzle that declares the variables"))]
    ForeignVariables,
    #[error("{} named `{field}`", if *is_puzzle { format!("a {owner} puzzle has no answer") } else { format!("`{owner}` has no field") })]
    #[diagnostic(code("no-such-key"), help("it has {known}"))]
    NoSuchField { owner: &'static str, is_puzzle: bool, field: String, known: String },
    #[error("the result does not fit in 64 bits")]
    #[diagnostic(code("overflow"), help("integers go from {} to {}", i64::MIN, i64::MAX))]
    Overflow,
    #[error("division by zero")]
    #[diagnostic(code("division-by-zero"))]
    #[diagnostic(help("test the divisor first, as in `n != 0 implies ...`"))]
    DivisionByZero,
    #[error("a negative power is not an integer")]
    #[diagnostic(code("bad-value"), help("use an exponent of 0 or more"))]
    NegativePower,
    #[error("one tuple has {} and the other {right}", count(.left, "item"))]
    #[diagnostic(code("bad-shape"))]
    #[diagnostic(help(
        "tuples are added item by item; to join them, write `tuple(list(a) + list(b))`"
    ))]
    TupleLengths { left: usize, right: usize },
    #[error("`{op}` does not work on {left} and {right}")]
    #[diagnostic(code("wrong-type"))]
    Operands { op: &'static str, left: &'static str, right: &'static str },
    #[error("`{op}` divides by an integer, and this is {found}")]
    #[diagnostic(code("wrong-type"), help("a comment starts with `#`"))]
    Divisor { op: &'static str, found: &'static str },
    #[error("a domain is a set or a list")]
    #[diagnostic(code("bad-domain"))]
    #[diagnostic(help("write a range such as `1..9`, an enum's name, or `bool`"))]
    NotADomain,
    #[error("this domain is empty")]
    #[diagnostic(code("bad-domain"))]
    #[diagnostic(help("a variable needs a value to take; `a..b` is empty when b < a"))]
    EmptyDomain,
    #[error("{left} can never equal {right}")]
    #[diagnostic(code("never-equal"))]
    NeverEqual { left: &'static str, right: &'static str },
    #[error("index {at} is outside {base} of {}", count(.length, .unit))]
    #[diagnostic(code("index-outside"), help("{}", index_help(*at, *length)))]
    IndexOutside { at: i64, length: usize, base: &'static str, unit: &'static str },
    #[error("this map has no key {key}")]
    #[diagnostic(code("no-such-key"))]
    #[diagnostic(help("it {}{keys}", if keys.is_empty() { "is empty" } else { "has " }))]
    NoSuchKey { key: String, keys: String },
    #[error("a constant is needed here, not these variables")]
    #[diagnostic(code("not-constant"))]
    #[diagnostic(help("narrow the domains, or state it for one variable at a time"))]
    TooManyCases,
    #[error("`none` is neither less nor more than anything")]
    #[diagnostic(code("no-order"), help("test for it first, as in `x != none and x < 9`"))]
    OrderOfNone,
    #[error("strings have no order")]
    #[diagnostic(code("no-order"))]
    #[diagnostic(help(
        "order an enum by `index(Day, d)`; `sorted` puts strings in code-point order"
    ))]
    OrderOfStrings,
    #[error("sets have no order")]
    #[diagnostic(code("no-order"))]
    #[diagnostic(help(
        "compare their sizes with `len`, or test for a subset with `a - b == {{}}`"
    ))]
    OrderOfSets,
    #[error("there is no order between {left} and {right}")]
    #[diagnostic(code("no-order"), help("order two integers, or two lists"))]
    NoOrder { left: &'static str, right: &'static str },
    #[error("these are lists within a list, which could be meant two ways")]
    #[diagnostic(code("nested-lists"))]
    #[diagnostic(help(
        "write `flatten({given})` for the cells, or `tuple(row) for row in {given}` for the rows"
    ))]
    NestedLists { given: String },
    #[error("an empty collection has no least or greatest item")]
    #[diagnostic(code("bad-value"), help("add a default, as in `max(xs + [0])`"))]
    NoExtreme,
    #[error("`zip` needs lists of one length")]
    #[diagnostic(code("bad-value"), help("cut the longer one on purpose, as in `xs[1..3]`"))]
    ZipLengths,
    #[error("these go together item by item, but their lengths differ")]
    #[diagnostic(code("bad-shape"), help("give both the same number of items"))]
    UnevenLists,
    #[error("a negative number has no list of digits")]
    #[diagnostic(code("bad-value"), help("write `digits(abs(n))`"))]
    NegativeDigits,
    #[error("this shape has no cells")]
    #[diagnostic(
        code("bad-shape"),
        help("give a set of `(row, col)`, or a diagram with a mark in each cell")
    )]
    EmptyShape,
    #[error("this shape is drawn with both {one} and {other}")]
    #[diagnostic(code("bad-shape"), help("say which is the shape, as in `find(drawing, {one})`"))]
    TwoMarks { one: String, other: String },
    #[error("`{function}` has no option {name}")]
    #[diagnostic(code("no-such-key"), help("it has {known}"))]
    NoSuchOption { function: &'static str, name: String, known: String },
    #[error("this pattern {fault}")]
    #[diagnostic(code("bad-pattern"))]
    #[diagnostic(help(
        "a pattern is values with spaces between, `.`, `[1..3 5]`, `(a | b)`, and one of `*`, `+`, `?` or `^2..4` after any of them; quote other signs, as in `'#'`"
    ))]
    BadPattern { fault: String },
    #[error("a count in braces has become part of the value before it")]
    #[diagnostic(code("bad-pattern"))]
    #[diagnostic(help(
        "to repeat, write `1^3` or `1^{{n}}`; put a space before a value that is filled in"
    ))]
    CountInBraces,
    #[error("no item can be `{text}`, since each is a single character")]
    #[diagnostic(code("bad-pattern"), help("put spaces between the values, as in `0* 1 1+`"))]
    RunTogether { text: String },
    #[error("no item can be `{text}`")]
    #[diagnostic(code("bad-pattern"), help("name only values that the items can take"))]
    NotAnItem { text: String },
    #[error("{item} is not in this list")]
    #[diagnostic(code("no-such-key"), help("test with `in` first"))]
    NotInList { item: String },
    #[error("the places of this map do not fill a rectangle")]
    #[diagnostic(code("bad-shape"), help("visit its places with `cells(...)`"))]
    NotARectangle,
    #[error("only a square grid has long diagonals")]
    #[diagnostic(code("bad-shape"), help("follow one diagonal with `ray(grid, (0, 0), (1, 1))`"))]
    NotSquare,
    #[error("boxes of {height} by {breadth} do not tile this grid")]
    #[diagnostic(code("bad-shape"), help("give the size of one box, which must divide the grid's"))]
    BoxesDoNotTile { height: usize, breadth: usize },
    #[error("a ray needs a direction")]
    #[diagnostic(code("bad-value"), help("`(0, 1)` goes right, and `(1, 0)` down"))]
    RayOfNoDirection,
    #[error("this has no cells")]
    #[diagnostic(code("bad-shape"), help("give at least one row of cells"))]
    NoCells,
    #[error("row {row} has {}, but the first has {first}", count(.length, "cell"))]
    #[diagnostic(code("bad-shape"), help("give every row the same number of cells"))]
    Ragged { row: usize, length: usize, first: usize },
    #[error("{} cannot be folded into {}", count(.cells, "cell"), shape(*.size))]
    #[diagnostic(code("bad-shape"), help("{}", fold_help(*size, *is_number)))]
    CannotFold { cells: usize, size: Option<(usize, usize)>, is_number: bool },
    #[error("the edge {edge} {fault}")]
    #[diagnostic(code("bad-value"), help("give each edge once, as a pair of two different points"))]
    BadEdge { edge: String, fault: &'static str },
    #[error("{point} is not {wanted}")]
    #[diagnostic(
        code("bad-value"),
        help("a place is `(row, col)`, and a point is one half of an edge's key")
    )]
    NoSuchPoint { point: String, wanted: &'static str },
    #[error("there is no piece named {name}")]
    #[diagnostic(code("bad-piece"), help("declare it first, as in `piece amazon = \"QN\"`"))]
    NoSuchPiece { name: String },
    #[error("{message}")]
    #[diagnostic(code("refused"))]
    Refused { message: String },
    #[error("the text to look for is empty")]
    #[diagnostic(code("bad-value"), help("`list(text)` gives the characters of a string"))]
    EmptyPattern,
    #[error("{text} is not a 64-bit integer")]
    #[diagnostic(code("bad-value"), help("an integer is digits, with an optional sign"))]
    NotAnInteger { text: String },
    #[error("{found} has no field `{field}`")]
    #[diagnostic(code("wrong-type"), help("only maps, puzzles and their records have fields"))]
    NoFields { found: &'static str, field: String },
    #[error("{found} has no `.{field}(...)`")]
    #[diagnostic(code("wrong-type"))]
    #[diagnostic(help("a function takes the value as its first argument: `{field}(value)`"))]
    NoMethods { found: &'static str, field: String },
    #[error("the key {key} is given twice")]
    #[diagnostic(code("key-twice"), help("a map has one value for each key"))]
    KeyTwice { key: String },
    #[error("the key `{name}` could be the word, or the value of that name")]
    #[diagnostic(code("ambiguous-key"))]
    #[diagnostic(help("write `\"{name}\"` for the word, or `({name})` for the value"))]
    AmbiguousKey { name: String },
    #[error("cannot unpack {found} into {}", count(.names, "name"))]
    #[diagnostic(code("bad-shape"))]
    #[diagnostic(help("unpack a list or a tuple, with one name for each item; `_` drops one"))]
    CannotUnpack { found: String, names: usize },
    #[error("the {name} is built in, and its moves are fixed")]
    #[diagnostic(code("bad-piece"), help("give the new piece a name of its own"))]
    BuiltInPiece { name: String },
    #[error("a piece's letter is one of A to Z")]
    #[diagnostic(code("bad-piece"))]
    #[diagnostic(help("upper case then stands for White's piece, and lower case for Black's"))]
    NotALetter,
    #[error("the letter {letter} is taken")]
    #[diagnostic(code("bad-piece"))]
    #[diagnostic(help("choose a letter other than K, Q, R, B, N, P and those of other pieces"))]
    LetterTaken { letter: char },
    #[error("a variable has no one value to ask about")]
    #[diagnostic(code("not-constant"))]
    #[diagnostic(help("ask about `solution` or `possible`; to constrain it, use `require`"))]
    AsksVariable,
    #[error("a variable has no one value to ask about")]
    #[diagnostic(code("not-constant"))]
    #[diagnostic(help(
        "write `solution.{name}` for its value in a solution, or `possible.{name}` for all that it can be; to constrain it, use `require`"
    ))]
    AsksVariableNamed { name: String },
    #[error("a variable has no one value to ask about")]
    #[diagnostic(code("not-constant"))]
    #[diagnostic(help(
        "`state` holds the values at the start, and `after(moves).state` later ones; in a game, `after([]).mover` is who starts"
    ))]
    AsksState,
    #[error("this map is never among these, whose keys are {keys}")]
    #[diagnostic(code("never-equal"))]
    #[diagnostic(help(
        "give every key; to ask about a part, write `any(s.a == 1 for s in solutions)`"
    ))]
    OtherKeys { keys: String },
}

fn range(least: i64, most: i64) -> String {
    if most == i64::MAX { format!("at least {least}") } else { format!("from {least} to {most}") }
}

fn index_help(at: i64, length: usize) -> String {
    match at {
        _ if length == 0 => "test `len(...)` first, or use `get` with a default".to_owned(),
        0 => "lists count from 1, so the first item is `[1]`".to_owned(),
        ..0 => "lists count from 1, and not from the end: the last item is `xs[len(xs)]`".into(),
        _ => format!("its indexes go from 1 to {length}"),
    }
}

fn shape(size: Option<(usize, usize)>) -> String {
    size.map_or_else(|| "a square".to_owned(), |(height, width)| format!("{height} by {width}"))
}

fn fold_help(size: Option<(usize, usize)>, is_number: bool) -> String {
    match size {
        _ if is_number => "a number loses its leading zeros, so write it as a string".to_owned(),
        Some((height, width)) => format!("give {} cells", height * width),
        None => "separate the rows with `/` or brackets, or state the `size`".to_owned(),
    }
}
