//! Sudokus and nonograms as plain text.

use super::{answers, export, import, imported, statements};
use crate::common::{Folder, check};

/// A solved grid with the usual boxes, by shifting its first row.
fn solved(height: usize, width: usize) -> Vec<usize> {
    let side = height * width;
    let digit = |row: usize, col: usize| (row % height * width + row / height + col) % side + 1;
    (0..side * side).map(|cell| digit(cell / side, cell % side)).collect()
}

/// The grid with every seventh cell blank.
fn written(grid: &[usize], blank: &str, symbol: impl Fn(usize) -> String) -> Vec<String> {
    let cell =
        |(at, &digit): (usize, _)| if at % 7 == 0 { blank.to_owned() } else { symbol(digit) };
    grid.iter().enumerate().map(cell).collect()
}

fn rows(cells: &[String], row: impl Fn(&[String]) -> String) -> Vec<String> {
    cells.chunks(cells.len().isqrt()).map(|cells| row(cells) + "\n").collect()
}

#[test]
fn every_layout_of_a_sudoku_is_the_same_puzzle() {
    let cells = |blank| written(&solved(3, 3), blank, |digit| digit.to_string());
    let boxed = |blank, gap: &str, bar: &str, border: &str| {
        let row =
            |row: &[String]| row.chunks(3).map(|it| it.join(gap)).collect::<Vec<_>>().join(bar);
        rows(&cells(blank), row).chunks(3).map(<[String]>::concat).collect::<Vec<_>>().join(border)
    };
    let plain = statements(&cells(".").concat());
    check(&imported(&cells("0").concat())).exits(0);
    for text in [
        format!("{}  # rated 1.2 \"easy\"\r\n", cells("0").concat()),
        format!("id,puzzle,rating\n0a1b2c3d4e5f,{},1.5\n", cells("_").concat()),
        format!("#DEasy\n#Cmade by hand\n[Puzzle]\n{}[State]\n123\n", boxed(".", "", "", "")),
        format!("Grid 01\n{}", boxed("0", "", " ", "\n")),
        format!("*-----------*\n{}*-----------*\n", boxed("X", "", "!", "---!---!---\n")),
        boxed("·", " ", " │ ", "──────┼───────┼──────\n"),
        boxed("", "\t", "\t", ""),
        boxed("", ",", ",", ""),
        boxed("0", " ", " | ", "- - - - - - - - - - -\n"),
        rows(&cells(" "), |row| format!("| {} |", row.join(" | "))).concat(),
        rows(&cells("0"), |row| format!("[{}],", row.join(", "))).concat(),
    ] {
        assert_eq!(statements(&text), plain, "{text}");
    }
    Folder::new().puz(&["import", &cells(".").concat()]).exits(0).says("use sudoku(x)");
}

#[test]
fn a_large_sudoku_may_have_any_usual_symbols() {
    let grid = solved(4, 4);
    let numbers = written(&grid, ".", |digit| digit.to_string());
    let plain = statements(&rows(&numbers, |row| row.join(" ")).concat());
    for (blank, symbols) in
        [(".", "0123456789ABCDEF"), ("0", "123456789abcdefg"), ("-", "ABCDEFGHIJKLMNOP")]
    {
        let cells = written(&grid, blank, |digit| symbols[digit - 1..digit].to_owned());
        assert_eq!(statements(&cells.concat()), plain, "{symbols}");
        assert_eq!(statements(&rows(&cells, <[String]>::concat).concat()), plain, "{symbols}");
    }
    for format in ["sdm", "sdk"] {
        assert_eq!(
            statements(&export(&imported(&numbers.join(",")), format).exits(0).stdout),
            plain
        );
    }
}

#[test]
fn a_long_file_is_a_loop_and_a_bad_line_is_named() {
    let grid = solved(3, 3);
    let line = |shift: usize| {
        let digit = |digit: usize| ((digit + shift) % 9 + 1).to_string();
        format!(
            "{},{}\n",
            written(&grid, ".", digit).concat(),
            grid.iter().map(|&it| digit(it)).collect::<String>()
        )
    };
    let file: String = (0..12).map(line).collect();
    let spec = imported(&file);
    assert!(spec.contains("for (name, grid, answer) in puzzles"));
    check(&spec).exits(0).says("24 passed");
    let grids: Vec<&str> = file.lines().map(|line| &line[..81]).collect();
    assert!(export(&spec, "sdm").exits(0).stdout.lines().eq(grids.iter().copied()));

    import(&format!("{}\n{}\n", grids[0], &grids[1][1..]))
        .exits(1)
        .says("line 2")
        .says("80 characters");
    let short = rows(&written(&grid, ".", |it| it.to_string()), <[String]>::concat);
    import(&format!("{}\n{}", short[1..].concat(), short.concat())).exits(1).says("8 rows");
    import("1..4\n..5.\n....\n....\n").exits(2).says("`5`");
}

const BOAT: &str = "title \"A &quot;boat&quot;\"\nwidth 3\nheight 3\n\nrows\n1\n\n3\n\ncolumns\n1\n1,1\n1\n\ngoal \"010000111\"\n";

#[test]
fn a_nonogram_is_the_same_in_each_format() {
    let spec = imported(BOAT);
    check(&spec).exits(0).says("2 passed");
    check(&imported(&BOAT.replace("010000111", "000000111"))).exits(1);
    let xml = "<?xml version=\"1.0\"?><!DOCTYPE pbn SYSTEM \"pbn-0.3.dtd\"><puzzleset><puzzle>
        <copyright>&copy;</copyright><color name=\"black\" char=\"X\">000</color>
        <clues type=\"columns\"><line><count>1</count></line><line><count>1</count><count>1</count></line><line><count>1</count></line></clues>
        <clues type=\"rows\"><line><count>1</count></line><line/><line><count>3</count></line></clues>
        <solution type=\"goal\"><image>|.X.| |...| |XXX|</image></solution></puzzle></puzzleset>";
    assert_eq!(statements(xml), statements(BOAT));
    let bare = statements(&export(&spec, "non").exits(0).says("A &quot;boat").stdout);
    let folder = Folder::with([("a.cwd", "3\n3\n1\n0\n3\n\n1\n1 1\n1\n")]);
    let cwd = folder.puz(&["import", "a.cwd"]).exits(0).stdout.clone();
    assert_eq!(answers(&cwd, "solution"), answers(&spec.replace("expect \"the", "# "), "solution"));
    assert!(bare.contains("[[1], [], [3]]"));

    import(&BOAT.replace("1,1", "1a,1b")).exits(2).says("in colour");
    import(&xml.replace("<count>3", "<count color=\"red\">3")).exits(2).says("in colour");
    import(&BOAT.replace("height 3", "height 5")).exits(2).says("5 rows");
}
