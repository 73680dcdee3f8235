//! The constraints that are one key of the data and one rule of the library, in one of a few forms.
//! Those that f-puzzles itself lacks are written as in the user script of dclamage/SudokuSolver.

use Form::{Cell, Cells, Lines, Outside, Switch};

pub const VARIANTS: &str = "variants";
pub const MORE: &str = "more_variants";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// `true`.
    Switch,
    /// Entries of one `cell`, which the rule takes all together.
    Cell,
    /// The same, with several `cells` to an entry.
    Cells,
    /// Entries of `lines`, each with at least so many cells.
    Lines(usize),
    /// Entries of a `cell` outside the grid and a `value`.
    Outside,
}

pub struct Constraint {
    pub key: &'static str,
    pub module: &'static str,
    pub rule: &'static str,
    pub form: Form,
    /// For one that only the user script knows, its name there and the colour of its cosmetic twin.
    pub script: Option<(&'static str, &'static str)>,
    /// For the rules of an exported puzzle.
    pub words: &'static str,
}

const fn own(
    key: &'static str,
    (module, rule): (&'static str, &'static str),
    form: Form,
    words: &'static str,
) -> Constraint {
    Constraint { key, module, rule, form, script: None, words }
}

impl Constraint {
    const fn added(self, name: &'static str, colour: &'static str) -> Self {
        Self { script: Some((name, colour)), ..self }
    }
}

#[rustfmt::skip]
pub static CONSTRAINTS: &[Constraint] = &[
    own("diagonal-", (VARIANTS, "falling_diagonal"), Switch, "Digits do not repeat on the falling diagonal."),
    own("diagonal+", (VARIANTS, "rising_diagonal"), Switch, "Digits do not repeat on the rising diagonal."),
    own("antiknight", (VARIANTS, "anti_knight"), Switch, "Cells a knight's move apart hold different digits."),
    own("antiking", (VARIANTS, "anti_king"), Switch, "Cells a king's move apart hold different digits."),
    own("odd", (VARIANTS, "odd"), Cell, "A grey circle holds an odd digit."),
    own("even", (VARIANTS, "even"), Cell, "A grey square holds an even digit."),
    own("minimum", (MORE, "minimum"), Cell, "A cell with inward arrows is less than the cells they come from."),
    own("maximum", (MORE, "maximum"), Cell, "A cell with outward arrows is greater than the cells they point at."),
    own("thermometer", (VARIANTS, "thermometer"), Lines(1), "Digits rise from the bulb of a grey thermometer."),
    own("palindrome", (VARIANTS, "palindrome"), Lines(1), "A grey line reads the same from both ends."),
    own("betweenline", (MORE, "between_line"), Lines(3), "Digits on a line between two circles lie between the circled digits."),
    own("renban", (VARIANTS, "renban"), Lines(1), "A pink line holds consecutive digits in any order.")
        .added("Renban", "#F067F0"),
    own("slowthermometer", (MORE, "slow_thermometer"), Lines(1), "Digits never fall from the bulb of a blue thermometer.")
        .added("Slow Thermometer", "#6495ED"),
    own("doublearrow", (MORE, "double_arrow"), Lines(3), "Digits on a brown line have the same sum as its two circles.")
        .added("Double Arrow", "#B08860"),
    own("entropicline", (MORE, "entropic_line"), Lines(1), "Any three cells in a row on an orange line hold a low, a middle and a high digit.")
        .added("Entropic Line", "#FFB070"),
    own("modularline", (MORE, "modular_line"), Lines(1), "Any three cells in a row on a teal line leave different remainders on division by 3.")
        .added("Modular Line", "#33BBAA"),
    own("nabner", (MORE, "nabner"), Lines(1), "No two digits on a yellow line are equal or consecutive.")
        .added("Nabner", "#E0D040"),
    own("zipperline", (MORE, "zipper"), Lines(1), "Digits equally far from the middle of a violet line have the same sum, which is the middle digit if there is one.")
        .added("Zipper Line", "#B090F0"),
    own("rowindexer", (MORE, "row_indexer"), Cells, "A digit in a green cage tells in which row of its column its own row's number stands.")
        .added("Row Indexer", "#7CC77C"),
    own("columnindexer", (MORE, "column_indexer"), Cells, "A digit in a red cage tells in which column of its row its own column's number stands.")
        .added("Column Indexer", "#C77C7C"),
    own("xsum", (MORE, "x_sum"), Outside, "A blue clue outside is the sum of as many digits as the first of them says.")
        .added("X Sum", "#2050C0"),
    own("skyscraper", (MORE, "skyscraper"), Outside, "A red clue outside counts the digits that are greater than all before them.")
        .added("Skyscraper", "#C03030"),
];

/// The directions of a little killer.
pub const DIRECTIONS: [(&str, (i64, i64)); 4] =
    [("DR", (1, 1)), ("DL", (1, -1)), ("UR", (-1, 1)), ("UL", (-1, -1))];

/// A line, cut wherever it passes from one region to another. `None` if it leaves them all.
pub fn parts_by_region<P: Copy>(
    line: &[P],
    region: impl Fn(P) -> Option<usize>,
) -> Option<Vec<Vec<P>>> {
    let parts = line.chunk_by(|&one, &other| region(one) == region(other)).map(<[P]>::to_vec);
    line.iter().all(|&place| region(place).is_some()).then(|| parts.collect())
}
