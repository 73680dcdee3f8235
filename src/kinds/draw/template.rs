//! A puzzle's layers with their variables still open, ready to be drawn in any number of states.

use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::Formula;
use super::layer::Layer;
use super::marks::{Entry, Marks};
use super::state::{Knowledge, State};
use super::words::Shape;
use crate::eval::{Cx, Symbols, Value};
use crate::model::VarId;
use crate::outcome::drawing::{Drawing, Figure, Mark, Point, Style};

const MOST_CELLS: i64 = 40_000;
/// Of all the places, the lines between them, and the terms in their values.
const MOST_WORK: usize = 10_000_000;

pub struct Template<'a> {
    layers: Vec<(&'a Layer, Vec<Formula<'a>>)>,
    extent: [Point; 2],
    /// Where each variable shows: a layer and an item. Those of the variable alone, if it has any.
    places: FxHashMap<VarId, Vec<(usize, usize)>>,
}

impl<'a> Template<'a> {
    /// `None` if there is nothing to draw, if it is too large, or if two grids of variables would
    /// lie on top of each other.
    pub fn new(all: impl Iterator<Item = &'a Layer>, symbols: &'a Symbols) -> Option<Self> {
        let (mut layers, mut work) = (Vec::new(), 0);
        for layer in all {
            let formulas = layer.items.iter().map(|(points, value)| {
                let formula = Formula::new(value, &layer.aside, symbols);
                let stretches = layer.points[points.clone()].windows(2);
                let length =
                    stretches.map(|it| it[0].0.abs_diff(it[1].0) + it[0].1.abs_diff(it[1].1));
                work += 10 * points.len()
                    + length.map(|it| it as usize).sum::<usize>()
                    + formula.terms.len();
                (work <= MOST_WORK).then_some(formula)
            });
            layers.push((layer, formulas.collect::<Option<Vec<_>>>()?));
        }
        let extent = extent(layers.iter().map(|it| it.0))?;
        let mut template = Self { layers, extent, places: FxHashMap::default() };
        template.find_places()?;
        Some(template)
    }

    fn find_places(&mut self) -> Option<()> {
        let (mut shared, mut taken) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for (at, (layer, formulas)) in self.layers.iter().enumerate() {
            for (item, formula) in formulas.iter().enumerate() {
                let &[x] = &formula.scope[..] else {
                    formula
                        .scope
                        .iter()
                        .for_each(|&x| shared.entry(x).or_default().push((at, item)));
                    continue;
                };
                self.places.entry(x).or_default().push((at, item));
                // Two statements may mean their shapes to overlap, but not their texts.
                let statement = (layer.shape != Shape::Text).then_some(layer.span);
                let points = &layer.points[layer.items[item].0.clone()];
                (*taken.entry((statement, layer.style.shift, points)).or_insert(x) == x)
                    .then_some(())?;
            }
        }
        for (x, places) in shared {
            self.places.entry(x).or_insert(places);
        }
        Some(())
    }

    /// Whether anything in the drawing depends on this variable.
    pub fn shows(&self, x: VarId) -> bool {
        self.places.contains_key(&x)
    }

    /// A shape appears once what is known of the variables settles that it is there.
    pub fn draw(&self, state: &State, cx: &Cx) -> Drawing {
        let entries = |(layer, formulas): &(&'a Layer, Vec<Formula>)| -> Vec<Entry<'a>> {
            // Regions that are to be found would begin to show between the givens.
            let is_withheld = matches!(state.knowledge, Knowledge::Givens)
                && matches!(layer.shape, Shape::Regions | Shape::Cages)
                && formulas.iter().flat_map(|it| &it.scope).any(|x| !state.givens.contains_key(x));
            let entry = |((points, _), formula): (&(std::ops::Range<usize>, _), &Formula)| Entry {
                points: &layer.points[points.clone()],
                values: if is_withheld { Vec::new() } else { formula.values(state) },
                is_solved: formula.scope.iter().any(|x| !state.givens.contains_key(x)),
            };
            layer.items.iter().zip(formulas).map(entry).collect()
        };
        let entries: Vec<Vec<Entry>> = self.layers.iter().map(entries).collect();
        let mut marks = Marks::default();
        for ((layer, _), entries) in self.layers.iter().zip(&entries) {
            marks.add(layer, entries, cx);
        }
        let Marks { all: mut marks, captions, .. } = marks;
        if !matches!(state.knowledge, Knowledge::Solution(_)) {
            self.mark_empty(&entries, &mut marks);
        }
        let mut seen = FxHashSet::default();
        for &(x, highlight) in state.highlights {
            for &(layer, item) in self.places.get(&x).into_iter().flatten() {
                let entry = &entries[layer][item];
                if !entry.points.is_empty() && seen.insert((entry.points, highlight as u8)) {
                    marks.push(unstyled(Figure::Highlight(highlight), entry));
                }
            }
        }
        Drawing { extent: self.extent, marks, captions }
    }

    /// Marks each place of a variable at which no shape stands, and none can any more.
    fn mark_empty(&self, entries: &[Vec<Entry>], marks: &mut Vec<Mark>) {
        let is_thing = |mark: &&Mark| !matches!(mark.figure, Figure::Grid | Figure::Cage);
        let mut taken: FxHashSet<Point> = marks.iter().filter(is_thing).map(Mark::middle).collect();
        let mut empty = Vec::new();
        for ((layer, formulas), entries) in self.layers.iter().zip(entries) {
            if matches!(layer.shape, Shape::Regions | Shape::Cages | Shape::Caption) {
                continue;
            }
            let of_one =
                formulas.iter().zip(entries).filter(|(formula, _)| formula.scope.len() == 1);
            for (_, entry) in of_one {
                let is_nothing = |value: &Value| {
                    value.is_none() || (layer.shape != Shape::Text && value.as_int() <= Some(0))
                };
                let mark = unstyled(Figure::Empty, entry);
                if !entry.values.is_empty() && entry.values.iter().all(is_nothing) {
                    empty.push(mark);
                } else {
                    taken.insert(mark.middle());
                }
            }
        }
        marks.extend(empty.into_iter().filter(|mark| taken.insert(mark.middle())));
    }
}

fn unstyled(figure: Figure, entry: &Entry) -> Mark {
    let (points, is_solved) = (entry.points.to_vec(), entry.is_solved);
    Mark { figure, style: Style::default(), points, is_solved }
}

/// The corners around all the places, whether or not anything turns out to stand there.
fn extent<'a>(layers: impl Iterator<Item = &'a Layer>) -> Option<[Point; 2]> {
    let corners = |layer: &'a Layer| {
        // What stands on an edge reaches into the cells on both sides.
        let reach = i32::from(matches!(layer.shape, Shape::Symbol(_) | Shape::Text));
        let (before, after) = (
            move |at: i32| (at - 1 - reach * (at & 1)) | 1,
            move |at: i32| (at + reach * (at & 1)) | 1,
        );
        layer
            .points
            .iter()
            .map(move |&(row, col)| [(before(row), before(col)), (after(row), after(col))])
    };
    let both = |[a, b]: [Point; 2], [c, d]: [Point; 2]| {
        [(a.0.min(c.0), a.1.min(c.1)), (b.0.max(d.0), b.1.max(d.1))]
    };
    let [first, last] = layers.flat_map(corners).reduce(both)?;
    let cells = |low: i32, high: i32| i64::from((high - low) / 2).max(1);
    (cells(first.0, last.0) * cells(first.1, last.1) <= MOST_CELLS).then_some([first, last])
}
