//! From the values at a layer's places to marks.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::layer::Layer;
use super::words::Shape;
use crate::eval::{Cx, Value};
use crate::outcome::clip;
use crate::outcome::drawing::{Figure, Mark, Point, SIDES, Style, ends_of_edge};

const LONGEST_TEXT: usize = 30;
const LONGEST_CAPTION: usize = 300;
const MOST_PARTS: usize = 9;
const MOST_LINES: i64 = 4;

/// One place of a layer.
pub struct Entry<'a> {
    pub points: &'a [Point],
    /// What its value can still be. Empty if that is not known.
    pub values: Vec<Value>,
    pub is_solved: bool,
}

#[derive(Default)]
pub struct Marks {
    pub all: Vec<Mark>,
    pub captions: Vec<String>,
    /// Where in `all` the text is that has each point and shift.
    texts: FxHashMap<(Point, Point), usize>,
}

impl Entry<'_> {
    fn value(&self) -> Option<&Value> {
        if let [only] = &self.values[..] { Some(only) } else { None }
    }

    /// The label of a region; `none` outside them all.
    fn label(&self) -> Option<&Value> {
        self.value().map(|it| if matches!(it, Value::Bool(false)) { &Value::None } else { it })
    }

    /// How many of its shape there are at least.
    fn count(&self) -> i64 {
        self.values.iter().map(|it| it.as_int().unwrap_or(0)).min().unwrap_or(0)
    }

    fn mark(&self, figure: Figure, style: Style) -> Mark {
        Mark { figure, style, points: self.points.to_vec(), is_solved: self.is_solved }
    }
}

impl Marks {
    pub fn add(&mut self, layer: &Layer, entries: &[Entry], cx: &Cx) {
        let style = layer.style;
        let mut each = |figure: &dyn Fn(i64) -> Figure| {
            let shown = entries.iter().filter(|entry| entry.count() > 0);
            self.all.extend(shown.map(|entry| entry.mark(figure(entry.count()), style)));
        };
        match layer.shape {
            Shape::Shade => each(&|_| Figure::Shade),
            Shape::Symbol(symbol) => each(&|_| Figure::Symbol(symbol)),
            Shape::Arrow => each(&|_| Figure::Arrow),
            Shape::Line | Shape::Border | Shape::Wall => {
                each(&|count| Figure::Line(count.min(MOST_LINES) as u8));
            }
            Shape::Grid => self.groups(&Figure::Grid, style, entries),
            Shape::Cages => self.groups(&Figure::Cage, style, entries),
            Shape::Regions => self.borders(style, entries),
            Shape::Text => entries.iter().for_each(|entry| self.text(entry, style, cx)),
            Shape::Caption => {
                let values = entries.iter().filter_map(Entry::value).filter(|it| !it.is_none());
                for caption in values.map(|it| clip(&cx.display(it), LONGEST_CAPTION)) {
                    if !self.captions.contains(&caption) {
                        self.captions.push(caption);
                    }
                }
            }
        }
    }

    /// One mark for all the cells of each label.
    fn groups(&mut self, figure: &Figure, style: Style, entries: &[Entry]) {
        let mut groups = IndexMap::<&Value, Mark>::new();
        for entry in entries {
            let Some(label) = entry.label().filter(|it| !it.is_none()) else { continue };
            let grow = |mark: &mut Mark| {
                mark.points.extend(entry.points);
                mark.is_solved |= entry.is_solved;
            };
            groups
                .entry(label)
                .and_modify(grow)
                .or_insert_with(|| entry.mark(figure.clone(), style));
        }
        self.all.extend(groups.into_values());
    }

    /// One line for each straight run of edges.
    fn borders(&mut self, style: Style, entries: &[Entry]) {
        let by_cell: FxHashMap<Point, &Entry> =
            entries.iter().map(|it| (it.points[0], it)).collect();
        let mut edges = Vec::new();
        for entry in entries {
            let (Some(label), cell) = (entry.label(), entry.points[0]) else { continue };
            for step in SIDES {
                let other = by_cell.get(&(cell.0 + 2 * step.0, cell.1 + 2 * step.1));
                let differs = other.map_or(!label.is_none(), |other| {
                    step > (0, 0) && other.label().is_some_and(|its| its != label)
                });
                if differs {
                    let [from, to] = ends_of_edge((cell.0 + step.0, cell.1 + step.1));
                    // The outline of the whole is there in every solution.
                    let is_solved = other.is_some_and(|other| other.is_solved || entry.is_solved);
                    let line = if from.0 == to.0 { (0, from.0) } else { (1, from.1) };
                    edges.push((is_solved, line, from, to));
                }
            }
        }
        edges.sort_unstable();
        for run in edges.chunk_by(|a, b| (a.0, a.1, a.3) == (b.0, b.1, b.2)) {
            let (is_solved, points) = (run[0].0, vec![run[0].2, run[run.len() - 1].3]);
            self.all.push(Mark { figure: Figure::Line(1), style, points, is_solved });
        }
    }

    /// A solved text takes the place of one that differs from it, and two clues share the place.
    fn text(&mut self, entry: &Entry, style: Style, cx: &Cx) {
        let text = |value: &Value| clip(&cx.display(value), LONGEST_TEXT);
        let figure = match &entry.values[..] {
            values if values.is_empty() || values.iter().any(Value::is_none) => return,
            [list @ Value::List(_)] if !list.is_tuple() => {
                Figure::Text(list.members().take(MOST_PARTS).map(text).collect())
            }
            [only] => Figure::Text(vec![text(only)]),
            several => Figure::Pencil(several.iter().map(text).collect()),
        };
        let mark = entry.mark(figure, style);
        let at = *self.texts.entry((entry.points[0], style.shift)).or_insert(self.all.len());
        let Some(old) = self.all.get_mut(at) else { return self.all.push(mark) };
        match (&mut old.figure, &mark.figure) {
            (_, Figure::Pencil(_)) => {}
            (Figure::Text(parts), Figure::Text(more)) if !old.is_solved && !mark.is_solved => {
                let new: Vec<_> = more.iter().filter(|it| !parts.contains(it)).cloned().collect();
                parts.extend(new);
            }
            (Figure::Text(parts), Figure::Text(more)) if (parts == more) != old.is_solved => {}
            _ => *old = mark,
        }
    }
}
