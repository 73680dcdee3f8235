//! The shapes and the styles.

use crate::eval::{Result, Signature};
use crate::outcome::drawing::{Colour, Pattern, Size, Style, Symbol};
use crate::outcome::{Locate, ShapeError, Sources, Span, series};
use crate::syntax::ir::Name;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    Grid,
    Regions,
    Cages,
    Shade,
    Symbol(Symbol),
    Text,
    Line,
    Arrow,
    Border,
    Wall,
    Caption,
}

pub struct Row {
    pub signature: Signature,
    pub(super) shape: Shape,
    styles: &'static [Group],
}

/// Styles of which a shape has at most one.
type Group = &'static [(&'static str, fn(&mut Style))];

const COLOUR: Group = &[
    ("black", |it| it.colour = Some(Colour::Black)),
    ("white", |it| it.colour = Some(Colour::White)),
    ("grey", |it| it.colour = Some(Colour::Grey)),
    ("gray", |it| it.colour = Some(Colour::Grey)),
    ("red", |it| it.colour = Some(Colour::Red)),
    ("yellow", |it| it.colour = Some(Colour::Yellow)),
    ("green", |it| it.colour = Some(Colour::Green)),
    ("blue", |it| it.colour = Some(Colour::Blue)),
    ("purple", |it| it.colour = Some(Colour::Purple)),
];
const SIZE: Group = &[
    ("tiny", |it| it.size = Size::Tiny),
    ("small", |it| it.size = Size::Small),
    ("large", |it| it.size = Size::Large),
];
const WIDTH: Group = &[
    ("thin", |it| it.size = Size::Small),
    ("thick", |it| it.size = Size::Large),
    ("wide", |it| it.size = Size::Huge),
];
const PATTERN: Group =
    &[("dashed", |it| it.pattern = Pattern::Dashed), ("dotted", |it| it.pattern = Pattern::Dotted)];
const DOWN: Group = &[("top", |it| it.shift.0 = -1), ("bottom", |it| it.shift.0 = 1)];
const ACROSS: Group = &[("left", |it| it.shift.1 = -1), ("right", |it| it.shift.1 = 1)];
const HALF: Group = &[("half", |it| it.is_half = true)];

const OF_SYMBOLS: &[Group] = &[COLOUR, SIZE, DOWN, ACROSS];
const OF_LINES: &[Group] = &[COLOUR, WIDTH, PATTERN, HALF];
const OF_BORDERS: &[Group] = &[COLOUR, WIDTH, PATTERN];

/// An example is a grid of variables over a domain, and then some statements.
macro_rules! row {
    ($shape:expr, $styles:expr, $usage:literal, $summary:literal, $domain:literal, $($line:literal),+) => {{
        let example =
            concat!("csp {\n  var x[1..2, 1..2] in ", $domain, $("\n  ", $line,)+ "\n}");
        Row { signature: Signature::new($usage, $summary, example), shape: $shape, styles: $styles }
    }};
}

pub static SHAPES: &[Row] = &[
    row!(
        Shape::Grid,
        &[PATTERN],
        "grid(cells)",
        "The lines between these cells, and a frame. A `dotted` grid has only a dot at each corner.",
        "1..2",
        "draw dashed grid(x)"
    ),
    row!(
        Shape::Regions,
        OF_BORDERS,
        "regions(labels)",
        "A bold line wherever the labels of two cells differ. A set of cells is one region.",
        "1..2",
        "draw regions(diagram { A A / A B })"
    ),
    row!(
        Shape::Cages,
        &[COLOUR],
        "cages(labels)",
        "A dashed line just inside each region, as in a killer sudoku.",
        "1..2",
        "draw cages({(1, 1), (1, 2)})"
    ),
    row!(Shape::Shade, &[COLOUR], "shade(cells)", "Fills each cell.", "bool", "draw shade(x)"),
    row!(
        Shape::Symbol(Symbol::Circle),
        OF_SYMBOLS,
        "circle(places)",
        "A circle at each place. A `white` one is hollow.",
        "bool",
        "draw circle(x)",
        "draw small white circle(((1, 1), (1, 2)))"
    ),
    row!(
        Shape::Symbol(Symbol::Square),
        OF_SYMBOLS,
        "square(places)",
        "A square at each place.",
        "1..2",
        "draw grey square((2, 1))"
    ),
    row!(
        Shape::Symbol(Symbol::Triangle),
        OF_SYMBOLS,
        "triangle(places)",
        "A triangle at each place.",
        "bool",
        "draw red triangle(x)"
    ),
    row!(
        Shape::Symbol(Symbol::Star),
        OF_SYMBOLS,
        "star(places)",
        "A star at each place.",
        "bool",
        "draw star(x)"
    ),
    row!(
        Shape::Text,
        OF_SYMBOLS,
        "text(places, value?)",
        "The value at each place, or else each value of a grid or a map at its own place. `none` is blank, and the items of a list share a cell.",
        "1..2",
        "draw text(x)",
        "draw tiny top left text((1, 1), 3)"
    ),
    row!(
        Shape::Line,
        OF_LINES,
        "line(paths)",
        "A line through the middles of the cells of each path. A `half` line stops at the edge of its first cell.",
        "1..2",
        "draw thick grey line([(1, 1), (1, 2), (2, 2)])"
    ),
    row!(
        Shape::Arrow,
        OF_LINES,
        "arrow(paths)",
        "A line with a head at its end.",
        "1..2",
        "draw thin arrow([(1, 1), (2, 2)])"
    ),
    row!(
        Shape::Border,
        OF_BORDERS,
        "border(paths)",
        "A line from corner to corner. Corner `(r, c)` is the top left of cell `(r, c)`.",
        "1..2",
        "draw thin border([(1, 1), (3, 3)])"
    ),
    row!(
        Shape::Wall,
        OF_BORDERS,
        "wall(pairs)",
        "A line along the edge between each pair of neighbouring cells.",
        "1..2",
        "draw wall({((1, 1), (1, 2)): x[1, 1] != x[1, 2]})"
    ),
    row!(
        Shape::Caption,
        &[],
        "caption(text)",
        "A line of text below the picture, for a rule that has no mark.",
        "1..2",
        "draw caption(\"No two equal numbers touch.\")"
    ),
];

/// Every word that may stand before a shape.
pub fn styles() -> impl Iterator<Item = &'static str> {
    [COLOUR, SIZE, WIDTH, PATTERN, DOWN, ACROSS, HALF].into_iter().flatten().map(|it| it.0)
}

impl Shape {
    pub(super) fn name(self) -> &'static str {
        SHAPES.iter().find(|row| row.shape == self).map_or("", |row| row.signature.name())
    }
}

/// Finds what is wrong with a `draw` before it runs.
pub fn check(words: &[Name], arguments: &[Span], sources: &Sources) -> Result<()> {
    let misuse = read(words)?.0.signature.misuse(Some(arguments), sources);
    misuse.map_or(Ok(()), |error| Err(error.or_at(words[words.len() - 1].span)))
}

/// There is at least one word.
pub(super) fn read(words: &[Name]) -> Result<(&'static Row, Style)> {
    let (styles, last) = (&words[..words.len() - 1], &words[words.len() - 1]);
    let listed = |known: &[&str]| series(known.iter().map(|word| format!("`{word}`")), "or");
    let is_named = |row: &&Row| {
        row.signature.usage.strip_prefix(&*last.text).is_some_and(|rest| rest.starts_with('('))
    };
    let Some(row) = SHAPES.iter().find(is_named) else {
        let known: Vec<&str> = SHAPES.iter().map(|row| row.signature.name()).collect();
        let error = ShapeError::NoSuchShape { word: last.text.to_string(), known: listed(&known) };
        return Err(error.at(last.span).suggest(&last.text, known));
    };
    let mut style = Style::default();
    for (at, word) in styles.iter().enumerate() {
        let entry = |group: Group, word: &Name| group.iter().find(|it| it.0 == &*word.text);
        let found = row.styles.iter().find_map(|&group| Some((group, entry(group, word)?)));
        let Some((group, (_, apply))) = found else {
            let known: Vec<&str> = row.styles.iter().copied().flatten().map(|it| it.0).collect();
            let error = ShapeError::NoSuchStyle {
                shape: row.signature.name(),
                word: word.text.to_string(),
                known: if known.is_empty() { "none".to_owned() } else { listed(&known) },
            };
            return Err(error.at(word.span).suggest(&word.text, known));
        };
        if let Some(first) = styles[..at].iter().find(|other| entry(group, other).is_some()) {
            let (first, second) = (first.text.to_string(), word.text.to_string());
            return Err(ShapeError::TwoStyles { first, second }.at(word.span));
        }
        apply(&mut style);
    }
    Ok((row, style))
}
