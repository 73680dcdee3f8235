//! A puzzle's constraints, as uses of the library's rules.

use std::collections::BTreeSet;

use super::constraints::{
    CONSTRAINTS, Constraint, DIRECTIONS, Form, MORE, VARIANTS, parts_by_region,
};
use super::data::{Data, Mark, items, text_of};
use crate::formats::exchange::pencil::Read;
use crate::formats::exchange::pencil::grid::{Grid, Place, Size};
use crate::formats::exchange::pencil::spec::{self, Puzzle, places};
use crate::outcome::Unreadable;
use crate::outcome::rules::Plain;

pub struct Reader {
    pub data: Data,
    pub puzzle: Puzzle,
    /// The region of each cell, if it has one.
    pub regions: Vec<Option<usize>>,
    /// Their height and width, if the regions are boxes.
    pub boxes: Option<(usize, usize)>,
}

/// A diagram of the groups, if they are apart and each is in one piece.
pub fn labels(size: Size, groups: &[&[Place]]) -> Option<Grid> {
    let mut grid = Grid::blank(size);
    for (index, group) in groups.iter().enumerate() {
        for &place in *group {
            grid.get(place).filter(|mark| mark.is_none())?;
            grid.set(place, Plain::Text(spec::label(index, groups.len())));
        }
    }
    let pieces = size.regions(&size.walls(&grid.cells));
    let labelled = pieces.iter().zip(&grid.cells).filter(|it| !it.1.is_none());
    (labelled.map(|it| it.0).collect::<BTreeSet<_>>().len() == groups.len()).then_some(grid)
}

/// Where digits are summed, programs differ on whether a cell counts twice.
fn once_each(mark: &Mark, line: &[Place]) -> Read<()> {
    if line.iter().collect::<BTreeSet<_>>().len() < line.len() {
        return Err(Unreadable::no_rule(format!("a `{}` that visits a cell twice", mark.key)));
    }
    Ok(())
}

impl Reader {
    pub fn clues(&mut self) -> Read<()> {
        if self.data.keys.get("diagonal+").zip(self.data.keys.get("diagonal-"))
            == Some((&true.into(), &true.into()))
        {
            self.data.keys.retain(|key, _| !matches!(&**key, "diagonal+" | "diagonal-"));
            self.puzzle.apply(VARIANTS, "diagonal(x)");
        }
        if self.data.switch("disjointgroups")? {
            let irregular = || Unreadable::no_rule("`disjointgroups` without boxes");
            let (height, width) = self.boxes.ok_or_else(irregular)?;
            self.puzzle.apply(MORE, format!("disjoint_groups(x, {height}, {width})"));
        }
        CONSTRAINTS.iter().try_for_each(|constraint| self.constraint(constraint))?;
        self.lines()?;
        self.groups()?;
        self.sums_outside()
    }

    fn constraint(&mut self, constraint: &Constraint) -> Read<()> {
        let &Constraint { key, module, rule, form, .. } = constraint;
        let mut arguments = Vec::new();
        match form {
            Form::Switch => arguments.extend(self.data.switch(key)?.then(String::new)),
            Form::Cell | Form::Cells => {
                let mut cells = BTreeSet::new();
                for mark in
                    self.data.marks(key, if form == Form::Cell { &["cell"] } else { &["cells"] })?
                {
                    cells.extend(if form == Form::Cell {
                        vec![mark.cell()?]
                    } else {
                        mark.cells("cells")?
                    });
                }
                let cells = Vec::from_iter(cells);
                arguments.extend((!cells.is_empty()).then(|| format!(", {}", places(&cells))));
            }
            Form::Lines(shortest) => {
                for mark in self.data.marks(key, &["lines"])? {
                    for line in mark.lines()? {
                        if line.len() < shortest {
                            return Err(Unreadable::no_rule(format!(
                                "a `{key}` with no cell between its ends"
                            )));
                        } else if matches!(rule, "double_arrow" | "nabner" | "zipper") {
                            once_each(&mark, &line)?;
                        } else if rule == "entropic_line" && !self.data.size.rows.is_multiple_of(3)
                        {
                            return Err(Unreadable::no_rule(format!(
                                "an `{key}` whose digits do not fall into thirds"
                            )));
                        }
                        arguments.push(format!(", {}", places(&line)));
                    }
                }
            }
            Form::Outside => {
                for mark in self.data.marks(key, &["cell", "value"])? {
                    let place = self.line_end(&mark)?;
                    arguments
                        .extend(self.total(&mark, place)?.map(|it| format!(", {place:?}, {it}")));
                }
            }
        }
        for rest in arguments {
            self.puzzle.apply(module, format!("{rule}(x{rest})"));
        }
        Ok(())
    }

    /// The place of a clue at the end of a row or a column.
    fn line_end(&self, mark: &Mark) -> Read<Place> {
        let (place, lines) = (mark.outside()?, 1..=self.data.size.rows as i64);
        let is_at_a_line = lines.contains(&place.0) || lines.contains(&place.1);
        is_at_a_line
            .then_some(place)
            .ok_or_else(|| mark.wrong("the end of a line", mark.field("cell")))
    }

    /// A clue's number. One that has none is listed, since a rule in words may give it a meaning.
    fn total(&mut self, mark: &Mark, place: Place) -> Read<Option<i64>> {
        let total = mark.number()?;
        if total.is_none() {
            self.puzzle.cosmetics.push(format!("a `{}` without a number at {place:?}", mark.key));
        }
        Ok(total)
    }

    fn lines(&mut self) -> Read<()> {
        let size = self.data.size;
        let half = size.rows.div_ceil(2) as i64;
        for (key, usual) in
            [("whispers", half), ("germanwhispers", half), ("dutchwhispers", half - 1)]
        {
            for mark in self.data.marks(key, &["lines", "value"])? {
                for line in mark.lines()? {
                    match (mark.number()?.unwrap_or(usual), places(&line)) {
                        (gap, line) if gap == half => {
                            self.puzzle.apply(VARIANTS, format!("whispers(x, {line})"));
                        }
                        (gap, line) => {
                            self.puzzle.apply(MORE, format!("whispers_with_gap(x, {line}, {gap})"));
                        }
                    }
                }
            }
        }
        for mark in self.data.marks("regionsumline", &["lines"])? {
            for line in mark.lines()? {
                once_each(&mark, &line)?;
                let parts = parts_by_region(&line, |place| self.regions[size.cell(place)?]);
                let parts = parts
                    .ok_or_else(|| Unreadable::no_rule("a `regionsumline` outside the regions"))?;
                let parts = spec::list(parts.iter().map(|part| format!("{part:?}")));
                self.puzzle.apply(MORE, format!("region_sum_line(x, {parts})"));
            }
        }
        for mark in self.data.marks("arrow", &["lines", "cells"])? {
            // The digits of a long bulb are read from the left or the top.
            let mut bulb = mark.cells("cells")?;
            bulb.sort_unstable();
            let (bulb, mut lines) = (mark.unbroken(bulb)?, mark.lines()?);
            lines.retain(|line| line.len() > 1);
            if lines.is_empty() {
                self.puzzle.cosmetics.push(format!("a bulb without an arrow at {:?}", bulb[0]));
            }
            for line in lines {
                if !bulb.contains(&line[0]) {
                    return Err(Unreadable::no_rule(format!(
                        "the `arrow` from {:?}, which is not in its bulb",
                        line[0]
                    )));
                }
                once_each(&mark, &line[1..])?;
                self.puzzle.apply(VARIANTS, format!("arrow(x, {bulb:?}, {})", places(&line[1..])));
            }
        }
        Ok(())
    }

    fn groups(&mut self) -> Read<()> {
        for mark in self.data.marks("extraregion", &["cells"])? {
            self.puzzle
                .apply(VARIANTS, format!("extra_region(x, {})", places(&mark.cells("cells")?)));
        }
        for mark in self.data.marks("clone", &["cells", "cloneCells"])? {
            let (cells, copies) = (mark.cells("cells")?, mark.cells("cloneCells")?);
            if cells.len() != copies.len() {
                return Err(mark.wrong("as many `cloneCells` as `cells`", mark.field("cloneCells")));
            }
            self.puzzle.apply(MORE, format!("clone(x, {cells:?}, {copies:?})"));
        }
        for mark in self.data.marks("quadruple", &["cells", "values"])? {
            let (mut cells, values) = (mark.cells("cells")?, mark.field("values"));
            cells.sort_unstable();
            let digits: Option<Vec<u8>> =
                items(Some(values)).iter().map(|it| text_of(it).parse::<u8>().ok()).collect();
            match digits.filter(|_| values.is_array() || values.is_null()) {
                None => return Err(mark.wrong("a list of digits", values)),
                Some(digits) if digits.is_empty() => {
                    self.puzzle
                        .cosmetics
                        .push(format!("a `quadruple` without digits at {:?}", cells[0]));
                }
                Some(digits) => {
                    self.puzzle.apply(MORE, format!("quadruple(x, {cells:?}, {digits:?})"));
                }
            }
        }
        Ok(())
    }

    fn sums_outside(&mut self) -> Read<()> {
        let side = self.data.size.rows;
        for mark in self.data.marks("littlekillersum", &["cell", "cells", "direction", "value"])? {
            let (place, direction) = (mark.outside()?, mark.field("direction"));
            let points_in =
                |step: &Place| self.data.size.cell((place.0 + step.0, place.1 + step.1)).is_some();
            let step =
                DIRECTIONS.iter().find(|it| *direction == it.0).map(|it| it.1).filter(points_in);
            let step = step.ok_or_else(|| mark.wrong("a direction into the grid", direction))?;
            if let Some(total) = self.total(&mark, place)? {
                self.puzzle
                    .apply(VARIANTS, format!("little_killer(x, {place:?}, {step:?}, {total})"));
            }
        }
        let mut sums = vec![Plain::None; 2 * side];
        for mark in self.data.marks("sandwichsum", &["cell", "value"])? {
            let place = self.line_end(&mark)?;
            let Some(total) = self.total(&mark, place)?.map(Plain::Int) else { continue };
            let is_row = (1..=side as i64).contains(&place.0);
            let sum =
                &mut sums[if is_row { place.0 as usize } else { side + place.1 as usize } - 1];
            if !sum.is_none() && *sum != total {
                return Err(Unreadable::no_rule(format!(
                    "two `sandwichsum`s for the line at {place:?}"
                )));
            }
            *sum = total;
        }
        if !sums.iter().all(Plain::is_none) {
            self.puzzle.define("across", spec::literal(&Plain::List(sums[..side].to_vec())));
            self.puzzle.define("down", spec::literal(&Plain::List(sums[side..].to_vec())));
            self.puzzle.apply(VARIANTS, "sandwich(x, across, down)");
        }
        Ok(())
    }
}
