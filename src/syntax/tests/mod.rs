//! The parser's tests, and short written forms of what it makes.

mod decoding;
mod diagrams;
mod errors;
mod expressions;
mod limits;

use crate::outcome::SourceId;
use crate::syntax::ir::{
    CellValue, Clause, Collect, Diagram, Expr, ExprKind, MapKey, Pattern, Relation, TextPart,
};

const SOURCE: SourceId = SourceId(0);

fn error_codes(text: &str) -> Vec<&'static str> {
    super::parse(SOURCE, text).1.iter().map(|error| error.code.name).collect()
}

fn joined<T>(items: &[T], between: &str, show: impl Fn(&T) -> String) -> String {
    items.iter().map(show).collect::<Vec<_>>().join(between)
}

/// Rows separated by `/`, with `.` for a blank and quotes around text.
fn grid(diagram: &Diagram) -> String {
    joined(&diagram.rows, "/", |row| {
        joined(row, " ", |cell| match &cell.value {
            CellValue::Blank => ".".to_owned(),
            CellValue::Int(number) => number.to_string(),
            CellValue::Text(text) => format!("'{text}'"),
        })
    })
}

fn pattern(shape: &Pattern) -> String {
    match shape {
        Pattern::Name(name) => name.text.to_string(),
        Pattern::Tuple(items, _) => format!("<{}>", joined(items, ", ", pattern)),
    }
}

fn clause(clause: &Clause) -> String {
    let filter = clause.filter.as_ref().map(|filter| format!(" if {}", shape(filter)));
    format!(
        "for {} in {}{}",
        pattern(&clause.pattern),
        shape(&clause.source),
        filter.unwrap_or_default()
    )
}

/// An expression with round brackets around every operator, and angle brackets around tuples.
fn shape(expr: &Expr) -> String {
    let all = |items: &[Expr]| joined(items, ", ", shape);
    match &expr.kind {
        ExprKind::None => "none".to_owned(),
        ExprKind::Bool(value) => value.to_string(),
        ExprKind::Int(value) => value.to_string(),
        ExprKind::Name(name) => name.text.to_string(),
        ExprKind::Text(parts) => joined(parts, "", |part| match part {
            TextPart::Literal(text) => format!("'{text}'"),
            TextPart::Filled(expr) => shape(expr),
        }),
        ExprKind::List(items) => format!("[{}]", all(items)),
        ExprKind::Tuple(items) => format!("<{}>", all(items)),
        ExprKind::Set(items) => format!("set[{}]", all(items)),
        ExprKind::Map(entries) => {
            let entries = joined(entries, ", ", |(key, value)| match key {
                MapKey::Bare(name) => format!("'{}': {}", name.text, shape(value)),
                MapKey::Computed(key) => format!("{}: {}", shape(key), shape(value)),
            });
            format!("map[{entries}]")
        }
        ExprKind::Comprehension(collect, clauses) => {
            let clauses = joined(clauses, " ", clause);
            match &**collect {
                Collect::List(item) => format!("[{} {clauses}]", shape(item)),
                Collect::Set(item) => format!("set[{} {clauses}]", shape(item)),
                Collect::Map(key, value) => {
                    format!("map[{}: {} {clauses}]", shape(key), shape(value))
                }
            }
        }
        ExprKind::Diagram(diagram) => grid(diagram),
        ExprKind::Puzzle(puzzle) => format!("{} of {}", puzzle.kind.text, puzzle.body.len()),
        ExprKind::Negate(inner) => format!("(- {})", shape(inner)),
        ExprKind::Not(inner) => format!("(not {})", shape(inner)),
        ExprKind::Binary(first, links) => {
            let links =
                joined(links, " ", |(op, _, right)| format!("{} {}", op.symbol(), shape(right)));
            format!("({} {links})", shape(first))
        }
        ExprKind::Compare(first, links) => {
            let links = joined(links, " ", |(relation, _, right)| match relation {
                Relation::Is(comparison) => format!("{comparison:?} {}", shape(right)),
                _ => format!("{relation:?} {}", shape(right)),
            });
            format!("({} {links})", shape(first))
        }
        ExprKind::If { condition, then, otherwise } => {
            format!("({} ? {} : {})", shape(condition), shape(then), shape(otherwise))
        }
        ExprKind::Call(name, arguments) => format!("{}({})", name.text, all(arguments)),
        ExprKind::Index(base, indexes) => format!("{}[{}]", shape(base), all(indexes)),
        ExprKind::Field(base, name, None) => format!("{}.{}", shape(base), name.text),
        ExprKind::Field(base, name, Some(arguments)) => {
            format!("{}.{}({})", shape(base), name.text, all(arguments))
        }
    }
}
