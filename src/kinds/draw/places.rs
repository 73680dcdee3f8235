//! The places in the argument of a `draw`, each with the value that stands there.

use super::words::Shape;
use crate::eval::{Argument, Cx, Result, Value};
use crate::outcome::drawing::{Point, ends_of_edge};
use crate::outcome::{Diagnostic, Locate, ShapeError};

const FURTHEST: i64 = 100_000_000;

/// Takes the points of one shape, and its value. That is `true` for a place that stands alone.
type Visit<'a> = &'a mut dyn FnMut(&[Point], &Value) -> Result<()>;

pub struct Places<'a> {
    pub shape: Shape,
    pub argument: &'a Argument,
    pub cx: &'a Cx<'a>,
}

impl Places<'_> {
    pub fn for_each(&self, visit: Visit) -> Result<()> {
        let (whole, points) = (&self.argument.value, &mut Vec::new());
        let mut keyed = |key: &Value, value: &Value, visit: Visit| {
            points.clear();
            self.points(key, points)?;
            visit(points, value)
        };
        let is_path = |items: &[Value]| items.first().is_some_and(|it| it.as_pair().is_some());
        let yes = &Value::Bool(true);
        match whole {
            _ if whole.is_tuple() => keyed(whole, yes, visit),
            Value::List(list) if self.takes_paths() && is_path(list.items()) => {
                keyed(whole, yes, visit)
            }
            Value::Set(set) => set.iter().try_for_each(|key| keyed(&key, yes, visit)),
            Value::List(list) if self.takes_paths() || list.items().iter().any(Value::is_tuple) => {
                list.items().iter().try_for_each(|key| keyed(key, yes, visit))
            }
            Value::Map(map) if self.takes_paths() || map.keys().any(Value::is_tuple) => {
                map.iter().try_for_each(|(key, value)| keyed(key, value, visit))
            }
            Value::List(_) | Value::Map(_) => self.cells(whole, visit),
            _ => Err(self.not_a_place(whole)),
        }
    }

    fn takes_paths(&self) -> bool {
        matches!(self.shape, Shape::Line | Shape::Arrow | Shape::Border | Shape::Wall)
    }

    /// Of a grid, or of a single row.
    fn cells(&self, grid: &Value, visit: Visit) -> Result<()> {
        self.numbered(grid, &mut |row, cells| match cells {
            Value::List(_) | Value::Map(_) => {
                self.numbered(cells, &mut |col, value| visit(&[self.cell((row, col))?], value))
            }
            value => visit(&[self.cell((1, row))?], value),
        })
    }

    fn numbered(
        &self,
        items: &Value,
        visit: &mut dyn FnMut(i64, &Value) -> Result<()>,
    ) -> Result<()> {
        let Value::Map(map) = items else {
            let items = items.as_slice().unwrap_or_default();
            return (1..).zip(items).try_for_each(|(at, item)| visit(at, item));
        };
        let number = |key: &Value| key.as_int().ok_or_else(|| self.not_a_place(key));
        map.iter().try_for_each(|(key, item)| visit(number(key)?, item))
    }

    fn cell(&self, (row, col): (i64, i64)) -> Result<Point> {
        if [row, col].iter().all(|at| (-FURTHEST..=FURTHEST).contains(at)) {
            return Ok((2 * row as i32, 2 * col as i32));
        }
        let error = ShapeError::TooFar { place: format!("({row}, {col})"), most: FURTHEST };
        Err(error.at(self.argument.span))
    }

    /// Adds the points that one place, pair or path stands for.
    fn points(&self, key: &Value, points: &mut Vec<Point>) -> Result<()> {
        let wrong = || self.not_a_place(key);
        if let Some(place) = key.as_pair().filter(|_| !self.takes_paths()) {
            points.push(self.cell(place)?);
            return Ok(());
        }
        for place in key.as_slice().ok_or_else(wrong)? {
            points.push(self.cell(place.as_pair().ok_or_else(wrong)?)?);
        }
        let between = |a: Point, b: Point| (a.0.midpoint(b.0), a.1.midpoint(b.1));
        match (self.shape, &mut points[..]) {
            (Shape::Line | Shape::Arrow, _) => {}
            (Shape::Border, corners) => {
                for corner in corners {
                    *corner = (corner.0 - 1, corner.1 - 1);
                }
            }
            (Shape::Wall, [a, b]) if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 2 => {
                [*a, *b] = ends_of_edge(between(*a, *b));
            }
            (Shape::Symbol(_) | Shape::Text, [a, b]) => {
                *a = between(*a, *b);
                points.pop();
            }
            _ => return Err(wrong()),
        }
        Ok(())
    }

    fn not_a_place(&self, found: &Value) -> Diagnostic {
        if found.has_variables() {
            return ShapeError::MovingPlace.at(self.argument.span);
        }
        let wanted = match self.shape {
            Shape::Line | Shape::Arrow | Shape::Border => "lists of places such as (1, 2)",
            Shape::Wall => "pairs of cells that share a side",
            Shape::Symbol(_) | Shape::Text => "places such as (1, 2), or between two of them",
            _ => "cells such as (1, 2)",
        };
        let (shape, found) = (self.shape.name(), self.cx.describe(found));
        ShapeError::NotAPlace { shape, wanted, found }.at(self.argument.span)
    }
}
