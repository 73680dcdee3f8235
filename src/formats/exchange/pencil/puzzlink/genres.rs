//! The genres that both puzz.link and the library have.

use std::ops::RangeInclusive;

use super::board::{Board, Codec};
use super::{compound, kakuro, latin, marks, outside, rooms};
use crate::formats::exchange::pencil::grid::Size;
use crate::formats::exchange::pencil::spec::Puzzle;
use Values::{Bool, Bridges, Cells, Digits, Room, Side};

pub struct Genre {
    /// The names in an address, with spaces between. The first is the one to write.
    pub names: &'static str,
    title: &'static str,
    /// The use of the library's rule, with the names that the reader defines.
    call: &'static str,
    /// A bare name is a grid.
    pub variables: &'static [&'static str],
    pub values: Values,
    pub codec: Codec,
}

#[derive(Clone, Copy)]
pub enum Values {
    Bool,
    Bridges,
    Digits,
    /// From 1 to the number of rows.
    Side,
    /// From 1 to the number of cells.
    Cells,
    /// From 1 to the size of the largest room.
    Room,
}

const fn genre(
    (names, title): (&'static str, &'static str),
    call: &'static str,
    variables: &'static [&'static str],
    values: Values,
    codec: Codec,
) -> Genre {
    Genre { names, title, call, variables, values, codec }
}

/// An address is read by the first row with its name, and written by the first whose rule is used.
#[rustfmt::skip]
pub static GENRES: &[Genre] = &[
    genre(("akari lightup bijutsukan", "Light up"), "light_up(bulb, clues)", &["bulb"], Bool, marks::AKARI),
    genre(("battleship", "Battleships"), "battleships(ship, clues, across, down, fleet)", &["ship"], Bool, outside::BATTLESHIPS),
    genre(("factors", "Rooms of factors"), "kenken(x, rooms, targets)", &["x"], Side, rooms::FACTORS),
    genre(("fillomino fillomino01", "Fillomino"), "fillomino(x, clues)", &["x"], Cells, marks::FILLOMINO),
    genre(("hashi hashikake bridges", "Hashi"), "hashi(bridges, clues)", &["bridges[spans(clues)]"], Bridges, marks::NUMBERS),
    genre(("heyawake heyawacky", "Heyawake"), "heyawake(shaded, rooms, clues)", &["shaded"], Bool, rooms::HEYAWAKE),
    genre(("hitori", "Hitori"), "hitori(shaded, clues)", &["shaded"], Bool, marks::HITORI),
    genre(("kakuro", "Kakuro"), "kakuro(x, clues)", &["x[find(clues, none)]"], Digits, kakuro::KAKURO),
    genre(("kurodoko", "Kurodoko"), "kurodoko(shaded, clues)", &["shaded"], Bool, marks::NUMBERS),
    genre(("lits", "LITS"), "lits(shaded, rooms)", &["shaded"], Bool, rooms::LITS),
    genre(("mashu masyu pearl", "Masyu"), "masyu(line, clues)", &["line[links(clues)]"], Bool, marks::MASYU),
    genre(("minarism", "Futoshiki"), "futoshiki(x, clues)", &["x"], Side, latin::MINARISM),
    genre(("mines", "Minesweeper"), "minesweeper(mine, clues)", &["mine"], Bool, marks::MINES),
    genre(("nonogram", "Nonogram"), "nonogram(ink, across, down)", &["ink"], Bool, outside::NONOGRAM),
    genre(("norinori", "Norinori"), "norinori(shaded, rooms)", &["shaded"], Bool, rooms::NORINORI),
    genre(("numlin numberlink", "Numberlink"), "numberlink(line, clues)", &["line[links(clues)]"], Bool, marks::NUMBERLINK),
    genre(("arukone", "Arukone"), "numberlink(line, clues)", &["line[links(clues)]"], Bool, marks::ARUKONE),
    genre(("nurikabe", "Nurikabe"), "nurikabe(sea, clues)", &["sea"], Bool, marks::NUMBERS),
    genre(("ripple hakyukoka", "Ripple effect"), "ripple_effect(x, rooms)", &["x"], Room, rooms::RIPPLE),
    genre(("shikaku", "Shikaku"), "shikaku(wall, clues)", &["wall[links(clues)]"], Bool, marks::NUMBERS),
    genre(("skyscrapers building skyscraper", "Skyscrapers"), "skyscrapers(x, clues)", &["x"], Side, latin::SKYSCRAPERS),
    genre(("slither slitherlink", "Slitherlink"), "slitherlink(line, clues)", &["line[borders(clues)]"], Bool, marks::SLITHERLINK),
    genre(("starbattle", "Star battle"), "star_battle(star, rooms, stars)", &["star"], Bool, rooms::STAR_BATTLE),
    genre(("sudoku", "Sudoku"), "sudoku(x)", &["x"], Side, latin::SUDOKU),
    genre(("sudoku", "Sudoku"), "sudoku_with_boxes(x)", &["x"], Side, latin::SUDOKU),
    genre(("tapa", "Tapa"), "tapa(shaded, clues)", &["shaded"], Bool, compound::TAPA),
    genre(("tentaisho", "Galaxies"), "galaxies(wall, clues)", &["wall[links(cells_between(clues))]"], Bool, marks::GALAXIES),
    genre(("tents", "Tents"), "tents(tent, clues, across, down)", &["tent"], Bool, outside::TENTS),
    genre(("yajilin yajirin", "Yajilin"), "yajilin(line, shaded, clues)", &["line[links(clues)]", "shaded"], Bool, compound::YAJILIN),
    genre(("kropki", "Kropki"), "latin(x)", &["x"], Side, latin::KROPKI),
];

impl Values {
    pub fn range(self, size: Size, largest: usize) -> RangeInclusive<i64> {
        match self {
            Bool => 0..=1,
            Bridges => 0..=2,
            Digits => 1..=9,
            Side => 1..=size.rows as i64,
            Cells => 1..=size.cells() as i64,
            Room => 1..=largest as i64,
        }
    }
}

impl Genre {
    pub fn name(&self) -> &'static str {
        self.names.split_once(' ').map_or(self.names, |(first, _)| first)
    }

    /// Also the name of its module.
    pub fn rule(&self) -> &'static str {
        self.call.split_once('(').map_or(self.call, |(rule, _)| rule)
    }

    /// Puts the variables and the rule before whatever the reader has stated.
    pub fn declare(&self, board: Board, source: &str) -> Puzzle {
        let Board { size, mut puzzle, largest, .. } = board;
        let whole = |it: &&str| {
            if it.contains('[') {
                (*it).to_owned()
            } else {
                format!("{it}[1..{}, 1..{}]", size.rows, size.cols)
            }
        };
        let variables = self.variables.iter().map(whole).collect::<Vec<_>>().join(", ");
        let domain = match (self.values, self.values.range(size, largest)) {
            (Bool, _) => "bool".to_owned(),
            (_, range) => format!("{}..{}", range.start(), range.end()),
        };
        let opening = [format!("var {variables} in {domain}"), format!("use {}", self.call)];
        puzzle.statements.splice(..0, opening);
        puzzle.modules.insert(self.rule());
        puzzle.remarks.push(source.to_owned());
        Puzzle { title: self.title.to_owned(), ..puzzle }
    }
}
