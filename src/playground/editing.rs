//! Completion, hover and formatting, in the page's terms.

use serde_json::{Value, json};

use super::host::Spec;
use super::offsets::{self, Offsets};
use crate::editor::{Icon, Markup, format};

pub fn completions(spec: &Spec, offset: usize) -> Value {
    let document = spec.analyse();
    let offers = document.completions(offsets::byte(&spec.text, offset), Markup::Markdown);
    let offers = offers.into_iter().map(|(label, (icon, markdown))| {
        let icon = match icon {
            Icon::Function => "function",
            Icon::Variable => "variable",
            Icon::Property => "property",
            Icon::Keyword => "keyword",
            Icon::Word => "enum",
        };
        json!({ "label": label, "icon": icon, "markdown": markdown })
    });
    offers.collect()
}

pub fn hover(spec: &Spec, offset: usize) -> Value {
    let found = spec.analyse().hover(offsets::byte(&spec.text, offset), Markup::Markdown);
    found.map_or(Value::Null, |(span, markdown)| {
        let (offsets, range) = (Offsets::of(&spec.text), span.range());
        let (from, to) = (offsets.units(range.start), offsets.units(range.end));
        json!({ "from": from, "to": to, "markdown": markdown })
    })
}

/// Null if the text does not parse.
pub fn formatted(text: &str) -> Value {
    format::format(text).ok().into()
}
