//! The values that a recipe's puzzle reads: their grids, their symmetry, and the clues that may go.

use crate::eval::Value;
use crate::model::layout::{Size, Symmetry};

/// The cells of a value that is a grid at least as large as the puzzle.
pub fn grid_of(value: &Value, least: Size) -> Option<(Size, Vec<Value>)> {
    let (size, cells) = if let Value::Map(map) = value {
        let (rows, cols) = map.keys().max()?.as_pair()?;
        let size = Size { rows: rows.try_into().ok()?, cols: cols.try_into().ok()? };
        (size.rows.checked_mul(size.cols)? == map.len()).then_some(())?;
        let cell = |at| map.get(&Value::tuple(<[i64; 2]>::from(size.place(at)))).cloned();
        (size, (0..map.len()).map(cell).collect::<Option<Vec<_>>>()?)
    } else {
        let rows = value.as_slice()?.iter().map(|row| row.as_slice().filter(|_| !row.is_tuple()));
        let rows: Vec<_> = rows.collect::<Option<_>>()?;
        let size = Size { rows: rows.len(), cols: rows.first()?.len() };
        (size, rows.iter().all(|row| row.len() == size.cols).then(|| rows.concat())?)
    };
    let is_flat = cells.iter().all(|cell| cell.is_none() || cell.sort().is_some());
    (is_flat && size.rows >= least.rows && size.cols >= least.cols).then_some((size, cells))
}

pub fn rows(cells: &[Value], size: Size) -> Value {
    Value::list(cells.chunks(size.cols).map(|row| Value::list(row.to_vec())))
}

/// Whether a grid's blanks have a symmetry. In a grid with no blank, its borders must have it.
pub fn is_symmetric(size: Size, cells: &[Value], symmetry: Symmetry) -> bool {
    let blanks: Vec<usize> = (0..cells.len()).filter(|&it| cells[it].is_none()).collect();
    if blanks.is_empty() {
        let images = |cell| symmetry.images(cell, size).into_iter();
        let agrees = |p, q| {
            images(p).zip(images(q)).all(|(a, b)| (cells[a] == cells[b]) == (cells[p] == cells[q]))
        };
        return symmetry.fits(size)
            && (0..cells.len()).all(|p| size.neighbors(p).all(|q| agrees(p, q)));
    }
    // A margin with no blank, as for the sums of a kakuro, is no part of the pattern.
    let ([low, high], inner) = (size.bounds(&blanks), size.hull(&blanks));
    let size = Size { rows: (high.0 - low.0 + 1) as usize, cols: (high.1 - low.1 + 1) as usize };
    let is_even = |orbit: &Vec<usize>| {
        orbit.iter().all(|&it| cells[inner[it]].is_none() == cells[inner[orbit[0]]].is_none())
    };
    symmetry.fits(size) && symmetry.orbits(size).iter().all(is_even)
}

/// A grid, a list or a map, each of whose entries may be replaced by a blank.
pub struct Optional {
    /// Its position among the recipe's names.
    pub position: usize,
    pub size: Option<Size>,
    keys: Option<Vec<Value>>,
    entries: Vec<Value>,
    blanks: Vec<Value>,
    /// The entries that go together.
    pub orbits: Vec<Vec<usize>>,
}

impl Optional {
    /// `blank` may be a grid, with one for each cell. A clue whose image is no clue goes at once. `None` if the value has no entries.
    pub fn new(
        position: usize,
        value: &Value,
        blank: &Value,
        least: Size,
        symmetry: Symmetry,
    ) -> Option<Self> {
        let (size, keys, mut entries) = match (grid_of(value, least), value) {
            (Some((size, cells)), _) => (Some(size), None, cells),
            (_, Value::Map(map)) => {
                (None, Some(map.keys().cloned().collect()), map.values().cloned().collect())
            }
            _ => (None, None, value.as_slice()?.to_vec()),
        };
        let mut orbits = match size.filter(|&it| symmetry.fits(it)) {
            Some(size) => symmetry.orbits(size),
            None => (0..entries.len()).map(|at| vec![at]).collect(),
        };
        let own = grid_of(blank, least).filter(|it| Some(it.0) == size);
        let blanks = own.map_or_else(|| vec![blank.clone(); entries.len()], |it| it.1);
        let is_clue: Vec<bool> =
            entries.iter().zip(&blanks).map(|(it, blank)| !it.is_none() && it != blank).collect();
        for partial in orbits.extract_if(.., |orbit| !orbit.iter().all(|&at| is_clue[at])) {
            partial
                .into_iter()
                .filter(|&at| is_clue[at])
                .for_each(|at| entries[at] = blanks[at].clone());
        }
        Some(Self { position, size, keys, entries, blanks, orbits })
    }

    pub fn without(&self, orbits: impl Iterator<Item = usize>) -> Value {
        let mut entries = self.entries.clone();
        orbits
            .flat_map(|it| &self.orbits[it])
            .for_each(|&at| entries[at] = self.blanks[at].clone());
        match (self.size, &self.keys) {
            (Some(size), _) => rows(&entries, size),
            (_, Some(keys)) => Value::map(keys.iter().cloned().zip(entries)),
            _ => Value::list(entries),
        }
    }
}
