//! YAML 1.2, read from `saphyr_parser`'s events, which have places and leave aliases to us.

use rustc_hash::{FxHashMap, FxHashSet};
use saphyr_parser::{Event, Parser, ScalarStyle, Tag};

use super::datum::{Datum, DatumKind, Result};
use super::scalar::{bad_number, whole_number};
use super::tree::{Meter, Subtree, Tree, within};
use crate::outcome::{DataError, Diagnostic, Locate, SourceId, Span, clip};

/// How many values the aliases of one file may stand for.
pub const MAX_ALIASED: usize = 1_000_000;

/// A plain scalar under the top-level key `verbatim` stays text, even if it is a fraction.
pub fn read(source: SourceId, text: &str, verbatim: Option<&str>, meter: Meter) -> Result<Datum> {
    let offsets = Offsets::new(text);
    let (tree, anchors, open_anchors) = Default::default();
    let mut reader = Reader { text, verbatim, meter, tree, anchors, open_anchors, aliased: 0 };
    if let Some(at) = text.find('\0') {
        // The parser would take it for the end of the file.
        return Err(invalid("a null character", Span::new(source, at..at + 1)));
    }
    // The parser scans a list in brackets to its end before the first event, so the budget has to
    // be able to cut off its input.
    let budget = reader.meter.budget;
    for event in Parser::new_from_iter(text.chars().take_while(|_| budget.check().is_ok())) {
        budget.check().map_err(|reason| Diagnostic::from(reason).or_at(Span::new(source, 0..0)))?;
        let (event, place) = event.map_err(|error| {
            let at = offsets.byte(error.marker().index());
            let span = Span::new(source, at..text.ceil_char_boundary(at + 1));
            let fault = invalid(error.info(), span);
            // The parser may notice a line later.
            let line_end = text[at..].find('\n').map_or(text.len(), |length| at + length);
            let start = text[..at].rmatch_indices('\n').nth(1).map_or(0, |(start, _)| start);
            refuse_hard_space(&text[start..line_end], source, start).err().unwrap_or(fault)
        })?;
        let start = offsets.byte(place.start.index());
        let end = offsets.byte(place.end.index()).max(start);
        let length = text[start..end].trim_ascii_end().len();
        reader.take(event, Span::new(source, start..start + length))?;
    }
    Ok(reader.tree.root.unwrap_or(Datum { kind: DatumKind::None, span: Span::new(source, 0..0) }))
}

struct Reader<'a> {
    text: &'a str,
    verbatim: Option<&'a str>,
    meter: Meter<'a>,
    tree: Tree,
    anchors: FxHashMap<usize, Subtree>,
    /// The anchor of each open collection, or 0, and whether it began with a bracket.
    open_anchors: Vec<(usize, bool)>,
    aliased: usize,
}

impl Reader<'_> {
    fn take(&mut self, event: Event, span: Span) -> Result<()> {
        let is_map = matches!(event, Event::MappingStart(..) | Event::MappingEnd);
        if self.tree.root.is_some() {
            return match event {
                Event::Scalar(text, ScalarStyle::Plain, ..) if is_null(&text) => Ok(()),
                Event::Scalar(..) | Event::SequenceStart(..) | Event::MappingStart(..) => {
                    Err(DataError::SeveralDocuments.label(span, "the second starts here"))
                }
                _ => Ok(()),
            };
        }
        match event {
            Event::Scalar(text, style, anchor, tag) => {
                let is_verbatim = self.verbatim.is_some_and(|key| self.tree.awaits(key));
                let is_text = style != ScalarStyle::Plain || (is_verbatim && !is_null(&text));
                let kind = if tag.as_ref().map_or(is_text, |tag| tag.suffix == "str") {
                    DatumKind::Text(text.to_string())
                } else {
                    refuse_hard_space(&self.text[span.range()], span.source, span.start as usize)?;
                    plain(&text, span)?
                };
                check_tag(tag.as_deref(), &kind, &text, span)?;
                let leaf = Subtree::leaf(kind, span);
                self.meter.count(leaf.weight, span)?;
                self.add(leaf, anchor)
            }
            Event::SequenceStart(anchor, tag) | Event::MappingStart(anchor, tag) => {
                if is_map {
                    check_tag(tag.as_deref(), &DatumKind::Map(Vec::new()), "{…}", span)?;
                } else {
                    check_tag(tag.as_deref(), &DatumKind::List(Vec::new()), "[…]", span)?;
                }
                self.meter.count(1, span)?;
                let bracketed = self.text[span.range()].ends_with(['[', '{']);
                self.open_anchors.push((anchor, bracketed));
                self.tree.open(span)
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let (anchor, bracketed) = self.open_anchors.pop().unwrap_or_default();
                let mut closed = self.tree.close(is_map, bracketed.then_some(span))?;
                self.merge(&mut closed.datum)?;
                self.add(closed, anchor)
            }
            Event::Alias(anchor) => self.copy(anchor, span),
            _ => Ok(()),
        }
    }

    fn add(&mut self, subtree: Subtree, anchor: usize) -> Result<()> {
        if anchor != 0 {
            self.meter.count(subtree.weight, subtree.datum.span)?;
            self.anchors.insert(anchor, subtree.clone());
        }
        self.tree.add(subtree)
    }

    fn copy(&mut self, anchor: usize, span: Span) -> Result<()> {
        let Some(original) = self.anchors.get(&anchor) else {
            return Err(invalid("this alias stands inside its own anchor", span));
        };
        self.aliased += original.weight;
        within(self.aliased, MAX_ALIASED, |limit| DataError::TooManyAliased { limit }, span)?;
        self.meter.count(original.weight, span)?;
        let mut copy = original.clone();
        copy.datum.span = span;
        self.tree.add(copy)
    }

    /// Replaces a map's `<<` entry by those entries of the maps under it that the map lacks.
    fn merge(&self, map: &mut Datum) -> Result<()> {
        let DatumKind::Map(entries) = &mut map.kind else { return Ok(()) };
        let is_merge = |(key, _): &(Datum, Datum)| self.text.get(key.span.range()) == Some("<<");
        let Some(at) = entries.iter().position(is_merge) else { return Ok(()) };
        let (_, value) = entries.remove(at);
        let parents = if let DatumKind::List(parents) = value.kind { parents } else { vec![value] };
        let mut keys: FxHashSet<String> = entries.iter().map(|(key, _)| key.to_string()).collect();
        let mut inherited = Vec::new();
        for parent in parents {
            let DatumKind::Map(more) = parent.kind else {
                return Err(invalid("`<<` merges only maps", parent.span));
            };
            inherited.extend(more.into_iter().filter(|(key, _)| keys.insert(key.to_string())));
        }
        entries.splice(at..at, inherited);
        Ok(())
    }
}

/// Refuses a tag that is not of the core schema, or that is not true of its value.
fn check_tag(tag: Option<&Tag>, kind: &DatumKind, written: &str, span: Span) -> Result<()> {
    let Some(tag) = tag else { return Ok(()) };
    let (is_true, noun) = match (tag.is_yaml_core_schema(), tag.suffix.as_str()) {
        (true, "str") => (matches!(kind, DatumKind::Text(_)), "a string"),
        (true, "int") => (matches!(kind, DatumKind::Int(_)), "an integer"),
        (true, "bool") => (matches!(kind, DatumKind::Bool(_)), "true or false"),
        (true, "null") => (matches!(kind, DatumKind::None), "null"),
        (true, "seq") => (matches!(kind, DatumKind::List(_)), "a list"),
        (true, "map") => (matches!(kind, DatumKind::Map(_)), "a map"),
        (_, other) => {
            let error = DataError::UnknownTag { tag: clip(other, 40) };
            return Err(error.label(span, "this value has it"));
        }
    };
    if is_true {
        return Ok(());
    }
    Err(DataError::FalseTag { written: clip(written, 40), tag: tag.suffix.clone(), noun }.at(span))
}

fn is_null(text: &str) -> bool {
    matches!(text, "" | "~" | "null" | "Null" | "NULL")
}

/// An unquoted scalar by the core schema, except that digits with a leading zero stay a string:
/// as a number, the board `012345678` would lose a tile.
fn plain(text: &str, span: Span) -> Result<DatumKind> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (number, digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, digits, 16),
        Some(("0o", digits)) => (digits, digits, 8),
        _ => (text, unsigned, 10),
    };
    if !digits.is_empty() && digits.chars().all(|digit| digit.is_digit(radix)) {
        if radix == 10 && digits.len() > 1 && digits.starts_with('0') {
            return Ok(DatumKind::Text(text.to_owned()));
        }
        let number = i64::from_str_radix(number, radix).map_err(|_| bad_number(text, true, span));
        return number.map(DatumKind::Int);
    }
    let is_fraction = matches!(unsigned, ".inf" | ".Inf" | ".INF" | ".nan" | ".NaN" | ".NAN")
        || (text.contains(|digit: char| digit.is_ascii_digit()) && text.parse::<f64>().is_ok());
    if is_fraction {
        let number = whole_number(text, '.').ok_or_else(|| bad_number(text, false, span));
        return number.map(DatumKind::Int);
    }
    match text {
        _ if is_null(text) => Ok(DatumKind::None),
        "true" | "True" | "TRUE" => Ok(DatumKind::Bool(true)),
        "false" | "False" | "FALSE" => Ok(DatumKind::Bool(false)),
        _ => Ok(DatumKind::Text(text.to_owned())),
    }
}

/// Web pages put no-break spaces where YAML needs plain ones, and YAML takes them for letters.
fn refuse_hard_space(part: &str, source: SourceId, start: usize) -> Result<()> {
    let separates = |&(at, space): &(usize, &str)| {
        let (before, after) = (part[..at].chars().next_back(), &part[at + space.len()..]);
        after.is_empty() || before.is_none_or(|before| ":- \r\n".contains(before))
    };
    let Some((at, space)) = part.match_indices('\u{a0}').find(separates) else { return Ok(()) };
    let span = Span::new(source, start + at..start + at + space.len());
    Err(DataError::NoBreakSpace.label(span, "here"))
}

fn invalid(reason: &str, span: Span) -> Diagnostic {
    DataError::InvalidYaml.label(span, reason)
}

/// Turns the parser's counts of characters into counts of bytes.
struct Offsets {
    /// For each character of several bytes: how many characters end with it, and how many bytes.
    wide_ends: Vec<(u32, u32)>,
    length: usize,
}

impl Offsets {
    fn new(text: &str) -> Self {
        let wide = (1..).zip(text.char_indices()).filter(|(_, (_, it))| !it.is_ascii());
        let wide_ends = wide.map(|(count, (at, it))| (count, (at + it.len_utf8()) as u32));
        Self { wide_ends: wide_ends.collect(), length: text.len() }
    }

    fn byte(&self, index: usize) -> usize {
        let before = self.wide_ends.partition_point(|&(end, _)| end as usize <= index);
        let (characters, bytes) = self.wide_ends[..before].last().copied().unwrap_or_default();
        (bytes as usize + index - characters as usize).min(self.length)
    }
}
