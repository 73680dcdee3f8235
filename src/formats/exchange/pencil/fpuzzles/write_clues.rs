//! The uses of the variants' rules, as keys of the data and as rules in words.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::constraints::{CONSTRAINTS, Constraint, DIRECTIONS, Form, parts_by_region};
use crate::formats::exchange::pencil::Written;
use crate::formats::exchange::pencil::grid::{Place, Size, places_in};
use crate::formats::exchange::pencil::stated::Stated;
use crate::outcome::Unwritable;
use crate::outcome::rules::Plain;

pub struct Writer<'a, 'p> {
    pub stated: &'a mut Stated<'p>,
    pub x: &'p Plain,
    pub size: Size,
    /// The region of each cell, unless there are none.
    pub regions: Option<Vec<usize>>,
    pub boxes: Option<(usize, usize)>,
    pub keys: Map<String, Value>,
    /// The rules, a sentence each.
    pub words: Vec<String>,
}

fn name((row, col): Place) -> String {
    format!("R{row}C{col}")
}

pub fn names(places: &[Place]) -> Value {
    places.iter().copied().map(name).collect()
}

fn place(argument: &Plain) -> Written<Place> {
    argument.as_pair().ok_or(Unwritable::NotAGrid)
}

/// The digits of a clue that is at least `least`.
pub fn number(clue: &Plain, least: i64) -> Written<String> {
    let fits = clue.as_int().filter(|&number| number >= least);
    fits.map(|it| it.to_string()).ok_or_else(|| Unwritable::no_place(format!("the clue `{clue}`")))
}

fn once_each(places: Vec<Place>) -> Written<Vec<Place>> {
    let has_repeats = places.iter().collect::<BTreeSet<_>>().len() < places.len();
    if has_repeats { Err(Unwritable::no_place("a cell that counts twice")) } else { Ok(places) }
}

impl<'p> Writer<'_, 'p> {
    pub fn next(&mut self, rule: &str) -> Option<&'p [Plain]> {
        self.stated.take_on(rule, self.x)
    }

    fn say(&mut self, words: &str) {
        if !words.is_empty() && !self.words.iter().any(|said| said == words) {
            self.words.push(words.to_owned());
        }
    }

    pub fn push(&mut self, key: &str, entry: Value, words: &str) {
        if let Value::Array(entries) = self.keys.entry(key).or_insert_with(|| json!([])) {
            entries.push(entry);
        }
        self.say(words);
    }

    pub fn switch(&mut self, key: &str, words: &str) {
        self.keys.insert(key.to_owned(), true.into());
        self.say(words);
    }

    /// Only the user script knows the constraint, so the line is also drawn as a cosmetic one.
    fn draw_line(&mut self, line: &[Place], (from, colour): (&str, &str)) {
        let twin = json!({"lines": [names(line)], "outlineC": colour, "width": 0.25, "fromConstraint": from});
        self.push("line", twin, "");
    }

    fn digits(&self, argument: &Plain) -> Written<Vec<i64>> {
        let is_digit = |digit: &i64| (1..=self.size.rows as i64).contains(digit);
        let digits = argument
            .as_list()
            .and_then(|all| all.iter().map(|it| it.as_int().filter(is_digit)).collect());
        let wrong =
            || Unwritable::no_place("a list of digits that is empty, or has one that no cell can");
        digits.filter(|digits: &Vec<i64>| !digits.is_empty()).ok_or_else(wrong)
    }

    pub fn cage(&mut self, places: &[Place], total: &Plain) -> Written<()> {
        let mut cage = json!({"cells": names(&once_each(places.to_vec())?)});
        if !total.is_none() {
            cage["value"] = number(total, 1)?.into();
        }
        self.push("killercage", cage, "Digits in a cage do not repeat, and add up to its number.");
        Ok(())
    }

    pub fn candidates(&mut self, cells: &mut [Map<String, Value>]) -> Written<()> {
        while let Some([at, digits]) = self.next("candidates") {
            let (at, digits) = (place(at)?, json!(self.digits(digits)?));
            let cell = &mut cells[self.size.cell(at).ok_or(Unwritable::NotAGrid)?];
            if cell.insert("givenPencilMarks".to_owned(), digits.clone()).is_some() {
                return Err(Unwritable::no_place(format!("two lists of candidates at {at:?}")));
            }
            cell.insert("centerPencilMarks".to_owned(), digits);
            self.say("A cell with small digits holds one of them.");
        }
        Ok(())
    }

    pub fn clues(&mut self) -> Written<()> {
        while self.next("diagonal").is_some() {
            for diagonal in CONSTRAINTS.iter().filter(|it| it.key.starts_with("diagonal")) {
                self.switch(diagonal.key, diagonal.words);
            }
        }
        while let Some(shape) = self.next("disjoint_groups") {
            if self
                .boxes
                .is_none_or(|(rows, cols)| *shape != [rows, cols].map(|it| Plain::Int(it as i64)))
            {
                return Err(Unwritable::no_place("disjoint groups of other boxes than the grid's"));
            }
            self.switch(
                "disjointgroups",
                "Cells at the same place in their boxes hold different digits.",
            );
        }
        for constraint in CONSTRAINTS {
            while let Some(arguments) = self.next(constraint.rule) {
                self.constraint(constraint, arguments)?;
            }
        }
        self.lines()?;
        self.groups()?;
        self.sums_outside()
    }

    fn constraint(&mut self, constraint: &Constraint, arguments: &[Plain]) -> Written<()> {
        let &Constraint { key, rule, form, script, words, .. } = constraint;
        let (from, colour) = script.unwrap_or_default();
        match form {
            Form::Switch => self.switch(key, words),
            // The cells of one use free each other, and those of two do not.
            Form::Cell if matches!(rule, "minimum" | "maximum") && self.keys.contains_key(key) => {
                return Err(Unwritable::no_place(format!("a second use of `{rule}`")));
            }
            Form::Cell => {
                for cell in places_in(&arguments[0])? {
                    self.push(key, json!({"cell": name(cell)}), words);
                }
            }
            Form::Cells => {
                let cells = names(&places_in(&arguments[0])?);
                self.push(key, json!({"cells": cells}), words);
                self.push(
                    "cage",
                    json!({"cells": cells, "outlineC": colour, "fromConstraint": from}),
                    "",
                );
            }
            Form::Lines(_) => {
                let drawn = places_in(&arguments[0])?;
                let (mut line, mut seen) = (drawn.clone(), BTreeSet::new());
                match rule {
                    "renban" => line.retain(|&place| seen.insert(place)),
                    "double_arrow" | "nabner" | "zipper" => line = once_each(line)?,
                    _ => {}
                }
                self.push(key, json!({"lines": [names(&line)]}), words);
                script.inspect(|&script| self.draw_line(&drawn, script));
                let circles = match rule {
                    "slow_thermometer" => 1,
                    "double_arrow" => 2,
                    _ => 0,
                };
                for &end in line.first().into_iter().chain(line.last()).take(circles) {
                    let circle = json!({"cells": [name(end)], "baseC": colour, "outlineC": colour, "width": 0.8, "height": 0.8, "fromConstraint": from});
                    self.push("circle", circle, "");
                }
            }
            Form::Outside => {
                let (cell, value) = (name(place(&arguments[0])?), number(&arguments[1], 1)?);
                self.push(key, json!({"cell": cell, "value": value}), words);
                let text = json!({"cells": [cell], "value": value, "fontC": colour, "size": 0.7, "fromConstraint": from});
                self.push("text", text, "");
            }
        }
        Ok(())
    }

    fn lines(&mut self) -> Written<()> {
        let half = Plain::Int(self.size.rows.div_ceil(2) as i64);
        while let Some([line, gap @ ..]) =
            self.next("whispers").or_else(|| self.next("whispers_with_gap"))
        {
            let (line, gap) = (places_in(line)?, gap.first().unwrap_or(&half));
            let entry = json!({"lines": [names(&line)], "value": number(gap, 1)?});
            let (words, colour) = if *gap == half {
                (format!("Neighbours on a green line differ by at least {gap}."), "#67F067")
            } else {
                (
                    format!(
                        "Neighbours on the red line from {} differ by at least {gap}.",
                        name(line[0])
                    ),
                    "#F08080",
                )
            };
            self.push("whispers", entry, &words);
            self.draw_line(&line, ("Whispers", colour));
        }
        while let Some([parts]) = self.next("region_sum_line") {
            let parts = parts.as_list().ok_or(Unwritable::NotAGrid)?;
            let parts: Vec<_> = parts.iter().map(places_in).collect::<Written<_>>()?;
            let line = once_each(parts.concat())?;
            let region = |place| Some(self.regions.as_ref()?[self.size.cell(place)?]);
            if parts_by_region(&line, region) != Some(parts) {
                return Err(Unwritable::no_place(
                    "a region sum line whose parts do not follow the regions",
                ));
            }
            let words =
                "The borders of the regions cut a light blue line into parts with equal sums.";
            self.push("regionsumline", json!({"lines": [names(&line)]}), words);
            self.draw_line(&line, ("Region Sum Line", "#2ECBFF"));
        }
        while let Some([bulb, shaft]) = self.next("arrow") {
            let (bulb, shaft) = (places_in(bulb)?, once_each(places_in(shaft)?)?);
            if !bulb.is_sorted_by(|one, next| one < next) {
                return Err(Unwritable::no_place(
                    "a bulb that is read from the right or from below",
                ));
            }
            let distance =
                |cell: &&Place| (cell.0 - shaft[0].0).pow(2) + (cell.1 - shaft[0].1).pow(2);
            let start = bulb.iter().filter(|cell| distance(cell) > 0).min_by_key(distance);
            let line: Vec<Place> = start.into_iter().chain(&shaft).copied().collect();
            let words = "Digits on an arrow add up to the number in its bulb.";
            self.push("arrow", json!({"lines": [names(&line)], "cells": names(&bulb)}), words);
        }
        Ok(())
    }

    fn groups(&mut self) -> Written<()> {
        while let Some([places, total]) = self.next("cage") {
            self.cage(&places_in(places)?, total)?;
        }
        while let Some([places]) = self.next("extra_region") {
            let entry = json!({"cells": names(&once_each(places_in(places)?)?)});
            self.push("extraregion", entry, "Digits do not repeat in a shaded region.");
        }
        while let Some([places, copies]) = self.next("clone") {
            let entry = json!({"cells": names(&places_in(places)?), "cloneCells": names(&places_in(copies)?)});
            self.push(
                "clone",
                entry,
                "Shaded areas of the same shape hold the same digits in the same places.",
            );
        }
        while let Some([places, digits]) = self.next("quadruple") {
            let cells = Vec::from_iter(BTreeSet::from_iter(places_in(places)?));
            let (row, col) = cells[0];
            if cells != [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)] {
                return Err(Unwritable::no_place(
                    "a quadruple whose cells are not around one corner",
                ));
            }
            let entry = json!({"cells": names(&cells), "values": self.digits(digits)?});
            self.push(
                "quadruple",
                entry,
                "The digits in a circle at a corner stand in the four cells around it.",
            );
        }
        Ok(())
    }

    fn sums_outside(&mut self) -> Written<()> {
        while let Some([outside, step, total]) = self.next("little_killer") {
            let ((row, col), step) = (place(outside)?, place(step)?);
            let direction =
                DIRECTIONS.iter().find(|it| it.1 == step).ok_or(Unwritable::NotAGrid)?.0;
            let cells = (1..).map(|far| (row + far * step.0, col + far * step.1));
            let cells: Vec<Place> = cells.take_while(|&it| self.size.cell(it).is_some()).collect();
            let entry = json!({"cell": name((row, col)), "cells": names(&cells), "direction": direction, "value": number(total, 1)?});
            self.push(
                "littlekillersum",
                entry,
                "A number with an arrow is the sum of the diagonal that it points along.",
            );
        }
        while let Some([across, down]) = self.next("sandwich") {
            for (sums, (row, col)) in [(across, (1, 0)), (down, (0, 1))] {
                for (total, line) in sums
                    .as_list()
                    .ok_or(Unwritable::NotAGrid)?
                    .iter()
                    .zip(1..)
                    .filter(|it| !it.0.is_none())
                {
                    let entry =
                        json!({"cell": name((row * line, col * line)), "value": number(total, 0)?});
                    let words = "A black number outside is the sum of the digits between the least and the greatest of its line.";
                    self.push("sandwichsum", entry, words);
                }
            }
        }
        Ok(())
    }
}
