//! A random partition of a grid into regions. Each grows from the most enclosed free cell, and one
//! that comes out too small joins a neighbour, or is grown again together with one.

use super::size::Size;
use crate::model::{Budget, Decided, Random};

/// How often regions are grown again before the sizes are given up.
const ROUNDS: usize = 2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    #[default]
    Any,
    Rectangle,
    /// The same after a half turn about a point inside it.
    Centred,
    /// A path that does not touch itself.
    Snake,
}

/// What the regions have to be like.
pub struct Partition {
    pub size: Size,
    /// Each region aims for one of these, and may end with any.
    pub sizes: Vec<usize>,
    pub shape: Shape,
    /// Where each motion of a symmetry takes each cell.
    pub images: Vec<Vec<usize>>,
    /// A number for each cell. No region holds one twice.
    pub numbers: Vec<usize>,
    /// Whether each cell counts towards the size of its region.
    pub counts: Vec<bool>,
}

/// Each cell's region is named by one of its cells.
struct Growth<'a> {
    rules: &'a Partition,
    labels: Vec<usize>,
    is_free: Vec<bool>,
    random: &'a mut Random,
}

impl Partition {
    /// A label for each cell. Given the labels of `old` regions and a cell, only those near it change.
    pub fn random(
        &self,
        old: Option<(&[usize], usize)>,
        random: &mut Random,
        budget: &Budget,
    ) -> Decided<Option<Vec<usize>>> {
        let cells = self.size.cells();
        let (labels, is_free) = ((0..cells).collect(), vec![old.is_none(); cells]);
        let mut growth = Growth { rules: self, labels, is_free, random };
        if let Some((labels, near)) = old {
            let first = |label| labels.iter().position(|it| it == label).unwrap_or_default();
            growth.labels = labels.iter().map(first).collect();
            growth.dissolve_near(near);
        }
        for _ in 0..ROUNDS {
            while let Some(start) = growth.most_enclosed(0..cells) {
                budget.check_after(cells as u64)?;
                growth.grow(start);
            }
            growth.misfits().into_iter().for_each(|cell| growth.merge(cell));
            let misfits = growth.misfits();
            if misfits.is_empty() {
                return Ok(Some(growth.labels));
            }
            for cell in misfits {
                growth.dissolve_near(cell);
            }
        }
        Ok(None)
    }

    /// Whether each cell is its own first image, and every motion keeps neighbours together.
    pub fn is_symmetric(&self) -> bool {
        let (images, size) = (&self.images, self.size);
        let stay_beside = |one: usize, other: usize| {
            images[one].len() == images[other].len()
                && images[one]
                    .iter()
                    .zip(&images[other])
                    .all(|(&a, &b)| size.neighbors(a).any(|it| it == b))
        };
        (0..size.cells()).all(|cell| {
            images[cell].first() == Some(&cell)
                && size.neighbors(cell).all(|it| stay_beside(cell, it))
        })
    }

    fn weight(&self, region: &[usize]) -> usize {
        region.iter().filter(|&&cell| self.counts[cell]).count()
    }

    fn opposite(&self, cell: usize, region: &[usize]) -> Option<usize> {
        let ([low, high], (row, col)) = (self.size.bounds(region), self.size.place(cell));
        self.size.cell((low.0 + high.0 - row, low.1 + high.1 - col))
    }

    /// Whether some joined cells could be a region, or a part of one.
    fn admits(&self, region: &[usize]) -> bool {
        let holds = |cell: Option<usize>| cell.is_some_and(|it| region.contains(&it));
        let degree =
            |&cell: &usize| self.size.neighbors(cell).filter(|it| region.contains(it)).count();
        let repeats =
            |at: usize| region[..at].iter().any(|&it| self.numbers[it] == self.numbers[region[at]]);
        self.sizes.iter().any(|&size| size >= self.weight(region))
            && !(0..region.len()).any(repeats)
            && match self.shape {
                Shape::Any => true,
                Shape::Rectangle => self.size.hull(region).len() == region.len(),
                Shape::Centred => {
                    let [low, high] = self.size.bounds(region);
                    let (rows, cols) = (low.0 + high.0, low.1 + high.1);
                    let core = [(rows / 2, cols / 2), (rows / 2, (cols + 1) / 2)];
                    core.into_iter().all(|place| holds(self.size.cell(place)))
                        && region.iter().all(|&cell| holds(self.opposite(cell, region)))
                }
                Shape::Snake => {
                    region.iter().all(|cell| degree(cell) <= 2)
                        && region.iter().map(degree).sum::<usize>() == 2 * (region.len() - 1)
                }
            }
    }
}

impl Growth<'_> {
    fn region(&self, cell: usize) -> Vec<usize> {
        (0..self.labels.len()).filter(|&it| self.labels[it] == self.labels[cell]).collect()
    }

    /// The cells beside a region, in a random order.
    fn border(&mut self, region: &[usize]) -> Vec<usize> {
        let beside = region.iter().flat_map(|&cell| self.rules.size.neighbors(cell));
        let outside: Vec<usize> = beside.filter(|cell| !region.contains(cell)).collect();
        self.random.shuffled(&outside)
    }

    fn room(&self, cell: usize) -> usize {
        self.rules.size.neighbors(cell).filter(|&it| self.is_free[it]).count()
    }

    fn most_enclosed(&mut self, cells: impl Iterator<Item = usize>) -> Option<usize> {
        let free: Vec<_> =
            cells.filter(|&it| self.is_free[it]).map(|it| (self.room(it), it)).collect();
        let least = free.iter().min()?.0;
        let tied: Vec<usize> = free.iter().filter(|it| it.0 == least).map(|it| it.1).collect();
        self.random.choose(&tied)
    }

    /// Makes one region of those of these cells, and likewise of their images, if that is allowed.
    fn join(&mut self, cells: &[usize]) -> bool {
        let (before, images) = (self.labels.clone(), &self.rules.images);
        for &cell in &cells[1..] {
            for (&one, &other) in images[cells[0]].iter().zip(&images[cell]) {
                let (kept, lost) = (self.labels[one], self.labels[other]);
                self.labels.iter_mut().filter(|it| **it == lost).for_each(|it| *it = kept);
            }
        }
        if !images[cells[0]].iter().all(|&it| self.rules.admits(&self.region(it))) {
            self.labels = before;
            return false;
        }
        cells.iter().flat_map(|&cell| &images[cell]).for_each(|&it| self.is_free[it] = false);
        true
    }

    /// The cells that have to come with one more, for a region to keep its shape.
    fn extension(&mut self, region: &[usize], cell: usize) -> Vec<usize> {
        let rules = self.rules;
        let moves_centre = region.len() <= 2 && self.random.index(1 + region.len()) == 0;
        let cells = match rules.shape {
            Shape::Centred if !moves_centre => {
                [cell].into_iter().chain(rules.opposite(cell, region)).collect()
            }
            Shape::Centred | Shape::Rectangle => rules.size.hull(&[region, &[cell]].concat()),
            Shape::Any | Shape::Snake => vec![cell],
        };
        cells.into_iter().filter(|it| !region.contains(it)).collect()
    }

    fn grow(&mut self, start: usize) {
        let target = self.random.choose(&self.rules.sizes).unwrap_or(1);
        self.rules.images[start].iter().for_each(|&it| self.is_free[it] = false);
        'growing: loop {
            let region = self.region(start);
            if self.rules.weight(&region) >= target {
                return;
            }
            let mut border = self.border(&region);
            border.retain(|&cell| self.is_free[cell]);
            // A cell that would be cut off comes first.
            border.sort_by_key(|&cell| self.room(cell) > 0);
            for cell in border {
                let added = self.extension(&region, cell);
                if added.iter().all(|&it| self.is_free[it])
                    && self.join(&[&[start], &added[..]].concat())
                {
                    continue 'growing;
                }
            }
            return;
        }
    }

    /// A cell of each region whose size is not allowed.
    fn misfits(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.labels.len()];
        self.labels
            .iter()
            .zip(&self.rules.counts)
            .for_each(|(&label, &counts)| sizes[label] += usize::from(counts));
        (0..sizes.len())
            .filter(|&it| self.labels[it] == it && !self.rules.sizes.contains(&sizes[it]))
            .collect()
    }

    fn merge(&mut self, cell: usize) {
        let region = self.region(cell);
        if !self.rules.sizes.contains(&self.rules.weight(&region)) {
            self.border(&region).into_iter().any(|other| self.join(&[cell, other]));
        }
    }

    /// Frees the cells of one region, and of one beside it.
    fn dissolve_near(&mut self, cell: usize) {
        let mut cells = self.region(cell);
        if let Some(&other) = self.border(&cells).first() {
            cells.extend(self.region(other));
        }
        let images = cells.iter().flat_map(|&cell| &self.rules.images[cell]);
        // Old regions need not have had the symmetry.
        let whole: Vec<usize> = images.flat_map(|&image| self.region(image)).collect();
        for cell in whole {
            (self.labels[cell], self.is_free[cell]) = (cell, true);
        }
    }
}
