//! What one run of one `draw` says.

use std::ops::Range;

use super::places::Places;
use super::words::{self, Shape};
use crate::eval::{Argument, Aside, Cx, Result, Sort, Value, compare, operators};
use crate::model::Comparison;
use crate::outcome::Span;
use crate::outcome::drawing::{Point, Style};
use crate::syntax::ir::Name;

pub struct Layer {
    pub shape: Shape,
    pub(super) style: Style,
    /// Of its first argument.
    pub(super) span: Span,
    /// A condition, a label or a text for each place. Only these may depend on variables.
    pub(super) items: Vec<(Range<usize>, Value)>,
    pub(super) points: Vec<Point>,
    /// The terms that only this layer needs.
    pub aside: Aside,
}

impl Layer {
    /// `before` is the size that the puzzle's symbols had before the arguments were evaluated.
    pub fn read(
        words: &[Name],
        arguments: &[Argument],
        before: (usize, usize),
        cx: &Cx,
    ) -> Result<Self> {
        let (row, style) = words::read(words)?;
        Self::new(row.shape, style, arguments, before, cx)
    }

    /// A shape with no style, on a value that is at hand.
    pub fn plain(shape: Shape, argument: Argument, cx: &Cx) -> Result<Self> {
        let size = cx.symbols.borrow().size();
        Self::new(shape, Style::default(), &[argument], size, cx)
    }

    fn new(
        shape: Shape,
        style: Style,
        arguments: &[Argument],
        before: (usize, usize),
        cx: &Cx,
    ) -> Result<Self> {
        let (argument, mut items, mut points) = (&arguments[0], Vec::new(), Vec::new());
        let mut keep = |own: &[Point], value: &Value| {
            cx.budget.check()?;
            let value = item(shape, value, arguments, cx)?;
            if !value.is_none() && (shape == Shape::Caption || !own.is_empty()) {
                let first = points.len();
                match own {
                    [a, b, ..] if style.is_half => {
                        points
                            .extend([*a, (a.0 + (b.0 - a.0).signum(), a.1 + (b.1 - a.1).signum())]);
                    }
                    _ => points.extend_from_slice(own),
                }
                items.push((first..points.len(), value));
            }
            Ok(())
        };
        match shape {
            Shape::Caption => keep(&[], &argument.value)?,
            _ => Places { shape, argument, cx }.for_each(&mut keep)?,
        }
        let aside = cx.symbols.borrow_mut().set_aside(before);
        Ok(Self { shape, style, span: argument.span, items, points, aside })
    }

    pub fn has_variables(&self) -> bool {
        self.items.iter().any(|item| item.1.has_variables())
    }
}

/// What to keep of the value at a place: `none` if it never shows anything.
fn item(shape: Shape, value: &Value, arguments: &[Argument], cx: &Cx) -> Result<Value> {
    let wrong = |wanted| Argument::new(value.clone(), arguments[0].span).mismatch(wanted, cx);
    match (shape, value, arguments.get(1)) {
        (Shape::Grid, ..) => Ok(true.into()),
        (Shape::Text | Shape::Caption | Shape::Regions | Shape::Cages, _, None) => {
            Ok(value.clone())
        }
        (_, Value::None | Value::Bool(false) | Value::Int(..=0), _) => Ok(Value::None),
        _ if !value.is_numeric() => Err(wrong("true or false at each place")
            .help("for the cells that hold one mark, write `find(grid, mark)`")),
        (_, _, None) => Ok(value.clone()),
        (_, &Value::Term(term, sort), Some(text)) => {
            let is_positive = || cx.term(&compare(Comparison::Gt, value, &Value::Int(0), cx)?);
            let condition = if sort == Sort::Bool { term } else { is_positive()? };
            operators::choose(condition, text.value.clone(), Value::None, cx)
        }
        (_, _, Some(text)) => Ok(text.value.clone()),
    }
}
