//! A puzzle's grid, regions and solution.

use std::collections::BTreeMap;

use serde_json::Value;

use super::constraints::{MORE, VARIANTS};
use super::cosmetics;
use super::data::{Data, items, text_of};
use super::read_clues::{Reader, labels};
use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::grid::{Grid, Size, boxes_of, members, numbered, usual_box};
use crate::formats::exchange::pencil::spec::{self, Puzzle};
use crate::formats::exchange::spec_text::one_line;
use crate::outcome::rules::Plain;
use crate::outcome::{Unreadable, clip, series};

const LONGEST_SIDE: usize = 36;

pub fn puzzle(json: Value) -> Read<Puzzle> {
    let Value::Object(mut keys) = json else { return Err(Unreadable::expected("an object", json)) };
    cosmetics::lift_metadata(&mut keys);
    let mut data = Data { keys, size: Size::default() };
    let cells = cells(&mut data)?;
    let (size, side) = (data.size, data.size.rows);

    let [title, author, prose] = ["title", "author", "ruleset"].map(|it| text_of(&data.take(it)));
    let has_own_title = !one_line(&title).is_empty();
    let title = if has_own_title { title } else { "Sudoku".to_owned() };
    let cosmetics = cosmetics::take(&mut data)?;
    let puzzle = Puzzle { title, has_own_title, author, prose, cosmetics, ..Puzzle::default() };
    let regions = regions(&cells, side)?;
    let boxes = (2..side)
        .rev()
        .filter(|&it| side.is_multiple_of(it))
        .map(|it| (it, side / it))
        .find(|&shape| numbered(&regions) == boxes_of(shape) && !regions.contains(&None));

    let mut reader = Reader { data, puzzle, regions, boxes };
    reader.puzzle.state(format!("var x[1..{side}, 1..{side}] in 1..{side}"));
    reader.base()?;
    reader.clues()?;
    reader.pairs()?;
    reader.cells(&cells)?;
    let Reader { mut data, mut puzzle, .. } = reader;
    match solution(&data.take("solution"), size) {
        Some(answer) if answer.is_blank() => {}
        Some(answer) => puzzle.solution = Some(("x", spec::boxed_diagram(&answer, boxes))),
        None => puzzle.cosmetics.push(format!("a solution that is no grid of 1 to {side}")),
    }
    data.keys.retain(|_, value| value.as_array().is_none_or(|entries| !entries.is_empty()));
    if !data.keys.is_empty() {
        let names = data.keys.keys().take(20).map(|key| format!("`{}`", clip(key, 40)));
        return Err(Unreadable::no_rule(series(names, "and")));
    }
    Ok(puzzle)
}

/// Takes the cells, row by row, and sets the size.
fn cells(data: &mut Data) -> Read<Vec<Value>> {
    let (rows, size) = (data.list("grid")?, data.take("size"));
    let side = rows.len();
    if side > LONGEST_SIDE {
        let (what, most) = (format!("a side of {side}"), LONGEST_SIDE.to_string());
        return Err(Unreadable::TooLarge { what, most });
    }
    if side < 2 || !(size.is_null() || text_of(&size) == side.to_string()) {
        return Err(Unreadable::expected("a `grid` with as many rows as its `size`", side));
    }
    let is_row = |row: &[Value]| row.len() == side && row.iter().all(Value::is_object);
    if let Some(row) = rows.iter().find(|row| !is_row(items(Some(row)))) {
        return Err(Unreadable::expected(format!("a row of {side} cells"), row));
    }
    data.size = Size::square(side);
    Ok(rows.iter().flat_map(|row| items(Some(row))).cloned().collect())
}

/// A cell says which region it is in only if that is not its box, and `null` if it is in none.
fn regions(cells: &[Value], side: usize) -> Read<Vec<Option<usize>>> {
    let region = |(cell, usual): (&Value, usize)| match cell.get("region") {
        None => Ok(Some(usual)),
        Some(Value::Null) => Ok(None),
        Some(own) => text_of(own)
            .parse()
            .map(Some)
            .map_err(|_| Unreadable::expected("a region's number", own)),
    };
    cells.iter().zip(boxes_of(usual_box(side))).map(region).collect()
}

fn digit(value: &Value, size: Size) -> Option<i64> {
    text_of(value).parse().ok().filter(|digit| (1..=size.rows as i64).contains(digit))
}

fn solution(value: &Value, size: Size) -> Option<Grid> {
    let words: Vec<Value> = match (value, text_of(value)) {
        (Value::Array(words), _) => words.clone(),
        (_, text) if text.contains(',') => text.split(',').map(Value::from).collect(),
        (_, text) => text.chars().map(|letter| letter.to_string().into()).collect(),
    };
    let cell = |word: &Value| match &*text_of(word) {
        "" | "." | "?" | "0" => Some(Plain::None),
        _ => digit(word, size).map(Plain::Int),
    };
    let grid = Grid { size, cells: words.iter().map(cell).collect::<Option<_>>()? };
    Some(grid).filter(|grid| grid.is_blank() || grid.cells.len() == size.cells())
}

impl Reader {
    /// The rule for rows, columns and regions, and the cages, which may be part of that rule.
    fn base(&mut self) -> Read<()> {
        let (size, side) = (self.data.size, self.data.size.rows);
        let mut cages = Vec::new();
        for mark in self.data.marks("killercage", &["cells", "value"])? {
            cages.push((mark.cells("cells")?, mark.number()?));
        }
        cages.sort_by_key(|cage| cage.0.iter().min().copied());
        let places: Vec<_> = cages.iter().map(|cage| &cage.0[..]).collect();
        let picture = labels(size, &places).filter(|_| !cages.is_empty());
        match (self.boxes, picture) {
            (Some(shape), Some(picture)) if shape == usual_box(side) => {
                let sums = cages.drain(..).map(|cage| cage.1.map_or(Plain::None, Plain::Int));
                self.puzzle.define("cages", spec::diagram(&picture));
                self.puzzle.define("sums", spec::labelled(&sums.collect::<Vec<_>>()));
                self.puzzle.apply("killer", "killer(x, cages, sums)");
            }
            (Some(shape), _) if shape == usual_box(side) => {
                self.puzzle.apply("sudoku", "sudoku(x)");
            }
            (Some((height, width)), _) => {
                self.puzzle.apply("sudoku", format!("sudoku_with_boxes(x, {height}, {width})"));
            }
            (None, _) => self.irregular_regions()?,
        }
        for (places, total) in cages {
            let total = spec::literal(&total.map_or(Plain::None, Plain::Int));
            self.puzzle.apply(VARIANTS, format!("cage(x, {}, {total})", spec::places(&places)));
        }
        Ok(())
    }

    fn irregular_regions(&mut self) -> Read<()> {
        let (size, side) = (self.data.size, self.data.size.rows);
        let all = members(&numbered(&self.regions))
            .into_iter()
            .filter(|it| self.regions[it[0]].is_some());
        let mut regions: Vec<Vec<_>> =
            all.map(|it| it.into_iter().map(|cell| size.place(cell)).collect()).collect();
        if let Some(large) = regions.iter().find(|region| region.len() > side) {
            let what = format!("the region at {:?}, which has more than {side} cells", large[0]);
            return Err(Unreadable::NoRule(what));
        }
        let is_in_a_row =
            |region: &Vec<(i64, i64)>| region.iter().all(|place| place.0 == region[0].0);
        let is_jigsaw = regions.len() == side
            && !self.regions.contains(&None)
            && !regions.iter().all(is_in_a_row);
        let picture = labels(size, &regions.iter().map(Vec::as_slice).collect::<Vec<_>>());
        if let Some(picture) = picture.filter(|_| is_jigsaw) {
            self.puzzle.define("regions", spec::diagram(&picture));
            self.puzzle.apply("jigsaw", "jigsaw(x, regions)");
            return Ok(());
        }
        self.puzzle.apply("latin", "latin(x)");
        regions.retain(|region| !is_in_a_row(region));
        for region in regions {
            self.puzzle.apply(VARIANTS, format!("extra_region(x, {})", spec::places(&region)));
        }
        Ok(())
    }

    /// The givens, and whatever else stands in the cells.
    fn cells(&mut self, cells: &[Value]) -> Read<()> {
        let size = self.data.size;
        let digit = |value: &Value| {
            digit(value, size).ok_or_else(|| {
                Unreadable::expected(format!("a digit from 1 to {}", size.rows), value)
            })
        };
        let mut givens = Grid::blank(size);
        let (mut shown, mut parities) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (at, cell) in cells.iter().enumerate() {
            let place = size.place(at);
            let fields = cell.as_object().into_iter().flatten();
            for (field, value) in
                fields.filter(|it| !matches!(&*text_of(it.1), "" | "[]" | "false"))
            {
                let mut show = |what: &str| shown.entry(what.to_owned()).or_default().push(place);
                match (&**field, text_of(value).to_lowercase()) {
                    ("region" | "given", _) => {}
                    ("value", text) if text == "0" => {}
                    ("value", _) if cell["given"] == true => {
                        givens.set(place, Plain::Int(digit(value)?));
                    }
                    ("value", _) => show("digits that a solver has entered"),
                    ("givenPencilMarks", _) if value.is_array() => {
                        let digits =
                            items(Some(value)).iter().map(digit).collect::<Read<Vec<_>>>()?;
                        self.puzzle.apply(MORE, format!("candidates(x, {place:?}, {digits:?})"));
                    }
                    ("centerPencilMarks", _) if *value == cell["givenPencilMarks"] => {}
                    ("centerPencilMarks" | "cornerPencilMarks" | "candidates", _) => {
                        show("pencil marks");
                    }
                    ("cArray", _) if items(Some(value)) == [cell["c"].clone()] => {}
                    ("c" | "cArray" | "highlight" | "highlightArray", colour) => {
                        show(&format!("the colour {}", clip(&colour, 60)));
                    }
                    ("parity", rule) if rule == "odd" || rule == "even" => {
                        parities.entry(rule).or_default().push(place);
                    }
                    _ => {
                        return Err(Unreadable::no_rule(format!(
                            "a cell with a `{}`",
                            clip(field, 40)
                        )));
                    }
                }
            }
        }
        for (rule, places) in parities {
            self.puzzle.apply(VARIANTS, format!("{rule}(x, {})", spec::places(&places)));
        }
        self.puzzle
            .cosmetics
            .extend(shown.iter().map(|(what, at)| format!("{what} at {}", spec::some_places(at))));
        self.puzzle.give(&givens, self.boxes);
        Ok(())
    }
}
