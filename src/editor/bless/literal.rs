//! What counts as a literal, and writing a grid as a diagram.

use unicode_width::UnicodeWidthStr;

use crate::editor::format::diagram::cells;
use crate::outcome::{SourceId, Span};
use crate::syntax;
use crate::syntax::ir::{BinaryOp, CellValue, Expr, ExprKind, MapKey, TextPart};

/// Whether an expression only spells a value out, as printing a value does.
pub fn is_literal(expr: &Expr, is_constant: &dyn Fn(Span) -> bool) -> bool {
    let literal = |expr| is_literal(expr, is_constant);
    match &expr.kind {
        ExprKind::None | ExprKind::Bool(_) | ExprKind::Int(_) | ExprKind::Diagram(_) => true,
        ExprKind::Text(parts) => parts.iter().all(|part| matches!(part, TextPart::Literal(_))),
        ExprKind::Name(name) => is_constant(name.span),
        ExprKind::List(items) | ExprKind::Tuple(items) | ExprKind::Set(items) => {
            items.iter().all(literal)
        }
        ExprKind::Map(entries) => entries.iter().all(|(key, value)| match key {
            MapKey::Bare(_) => literal(value),
            MapKey::Computed(key) => literal(key) && literal(value),
        }),
        // Long runs of integers are printed as `1..40 | {50}`.
        ExprKind::Binary(first, links) => {
            let spells_set = |op| matches!(op, BinaryOp::Range | BinaryOp::Union);
            literal(first) && links.iter().all(|(op, _, right)| spells_set(*op) && literal(right))
        }
        _ => false,
    }
}

/// A printed value as a diagram in the manner of the old one, if one reads as that value.
pub fn drawn(value: &str, old: &str, indent: &str) -> Option<String> {
    let grid = grid(&syntax::parse_expression(SourceId(0), value).ok()?)?;
    let spell = |cell: &CellValue| match cell {
        CellValue::Blank => ".".to_owned(),
        CellValue::Int(number) => number.to_string(),
        CellValue::Text(text) => text.to_string(),
    };
    let widest = grid.iter().flatten().map(|cell| spell(cell).width()).max()?;
    let rows = grid.iter().map(|row| {
        let padded = row.iter().map(spell).map(|cell| " ".repeat(widest - cell.width()) + &cell);
        padded.collect::<Vec<_>>().join(" ")
    });
    let drawn = match ["\r\n", "\n", "\r"].into_iter().find(|end| old.contains(end)) {
        Some(end) => {
            let rows: Vec<String> = rows.map(|row| format!("{indent}  {row}{end}")).collect();
            format!("{{{end}{}{indent}}}", rows.concat())
        }
        None => format!("{{ {} }}", rows.collect::<Vec<_>>().join(" / ")),
    };
    (cells(&drawn)? == grid).then(|| format!("diagram {drawn}"))
}

fn grid(value: &Expr) -> Option<Vec<Vec<CellValue>>> {
    fn each<T>(list: &Expr, item: impl Fn(&Expr) -> Option<T>) -> Option<Vec<T>> {
        let ExprKind::List(items) = &list.kind else { return None };
        items.iter().map(item).collect()
    }
    let cell = |cell: &Expr| match &cell.kind {
        ExprKind::None => Some(CellValue::Blank),
        ExprKind::Int(number) => Some(CellValue::Int(*number)),
        ExprKind::Name(word) => Some(CellValue::Text(word.text.clone())),
        ExprKind::Text(parts) if let [TextPart::Literal(text)] = &parts[..] => {
            Some(CellValue::Text(text.clone()))
        }
        _ => None,
    };
    each(value, |row| each(row, cell))
}
