//! The source lines under a diagnostic's labels, drawn by miette.
//!
//! miette passes control characters on, panics far along a long line, counts columns in bytes and
//! loses a label at the very end of a text. So it gets a cleaned and clipped copy of the lines.

use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};

use super::{Page, Text};
use crate::outcome::{Label, Source, Sources};
use crate::report::clean::{clean, visible};

const MOST_LABELS: usize = 100;
/// A label over more lines than this marks only its first.
const TALLEST_LABEL: usize = 12;
/// Labels with at most this many lines between them share an excerpt.
const LINES_BETWEEN: usize = 2;
/// A line of more bytes than this is cut down to the surroundings of its labels' ends.
const LONGEST_LINE: usize = 160;
const SURROUNDINGS: usize = 40;

/// A label's bytes and lines in its source.
struct Mark<'a> {
    /// Its position among the diagnostic's labels.
    rank: usize,
    label: &'a Label,
    bytes: Range<usize>,
    first_line: usize,
    last_line: usize,
}

pub fn draw(page: &mut Page, labels: &[Label], sources: &Sources) {
    let mut marks: Vec<Mark> = (labels.iter().take(MOST_LABELS).enumerate())
        .map(|(rank, label)| Mark::new(rank, label, sources.get(label.span.source)))
        .collect();
    marks.sort_by_key(|mark| (mark.label.span.source, mark.bytes.start));
    let mut groups: Vec<Vec<Mark>> = Vec::new();
    for mark in marks {
        let is_near = |other: &Mark| {
            other.label.span.source == mark.label.span.source
                && mark.first_line <= other.last_line + LINES_BETWEEN + 1
        };
        match groups.last_mut() {
            Some(group) if group.iter().any(is_near) => group.push(mark),
            _ => groups.push(vec![mark]),
        }
    }
    groups.sort_by_key(|group| group.iter().map(|mark| mark.rank).min());
    for group in groups {
        Excerpt::new(&group, sources.get(group[0].label.span.source), page.width()).draw(page);
    }
    if labels.len() > MOST_LABELS {
        page.line(format!("  … and {} more places", labels.len() - MOST_LABELS));
    }
}

impl<'a> Mark<'a> {
    fn new(rank: usize, label: &'a Label, source: &Source) -> Self {
        let text = &source.text;
        let mut start = text.floor_char_boundary(label.span.start as usize);
        if start == text.len() {
            start = text.trim_end().len();
        }
        let end = text.floor_char_boundary(label.span.end as usize).max(start);
        let mut end = start + text[start..end].trim_end().len();
        let first_line = source.line(start as u32);
        let mut last_line = source.line(end as u32);
        if last_line - first_line >= TALLEST_LABEL {
            (end, last_line) = (source.line_bytes(first_line).end.max(start), first_line);
        }
        Self { rank, label, bytes: start..end, first_line, last_line }
    }
}

/// What miette's handler draws. A diagnostic has one for each group of labels, since the handler
/// takes one source, and its own heading has no form such as `error[code]: message`.
#[derive(Debug, thiserror::Error, miette::Diagnostic)]
#[error("")]
struct Excerpt {
    #[source_code]
    lines: Lines,
    #[label(collection)]
    labels: Vec<LabeledSpan>,
}

#[derive(Debug)]
struct Lines {
    /// The path, line and column of the chief label.
    heading: String,
    text: String,
    numbers: Range<usize>,
}

impl Excerpt {
    fn new(marks: &[Mark], source: &Source, width: usize) -> Self {
        let last_line = marks.iter().map(|mark| mark.last_line).max().unwrap_or(1);
        let lines = marks[0].first_line..last_line + 1;
        let ends: Vec<usize> = marks.iter().flat_map(|it| [it.bytes.start, it.bytes.end]).collect();
        let mut text = String::new();
        // Each byte offset of the source that was copied, and its offset in `text`.
        let mut moved = Vec::new();
        for line in lines.clone() {
            let bytes = source.line_bytes(line);
            let mut copied = bytes.start;
            for kept in kept_parts(&bytes, &ends, &source.text) {
                if kept.start > copied {
                    text.push_str(" … ");
                }
                for (at, character) in source.text[kept.clone()].char_indices() {
                    moved.push((kept.start + at, text.len()));
                    text.push(if character == '\t' { character } else { visible(character) });
                }
                copied = kept.end;
            }
            moved.push((bytes.end, text.len()));
            // The space is there for a label at the line's end to point at.
            text.push_str(if copied < bytes.end { " …\n" } else { " \n" });
        }
        let new_offset = |old| moved[moved.partition_point(|&(at, _)| at <= old).max(1) - 1].1;
        let label = |mark: &Mark| {
            let (start, end) = (new_offset(mark.bytes.start), new_offset(mark.bytes.end));
            LabeledSpan::new(caption(&mark.label.text, width), start, end - start)
        };
        let labels = marks.iter().map(label).collect();
        let chief = marks.iter().min_by_key(|mark| mark.rank).unwrap_or(&marks[0]);
        let column = source.column(chief.bytes.start as u32);
        let heading = format!("{}:{}:{column}", clean(&source.name), chief.first_line);
        Self { lines: Lines { heading, text, numbers: lines }, labels }
    }

    fn draw(&self, page: &mut Page) {
        let theme = if page.screen.color {
            GraphicalTheme::unicode
        } else {
            GraphicalTheme::unicode_nocolor
        };
        let handler = GraphicalReportHandler::new_themed(theme());
        let handler = handler.without_primary_span_start().without_syntax_highlighting();
        let mut drawn = String::new();
        let _ = handler.render_report(&mut drawn, self);
        // The first line is for the message, which stands above all the excerpts instead.
        drawn.lines().skip(1).for_each(|line| page.line(Text::drawn(line)));
    }
}

/// The parts of a line that are shown, in order.
fn kept_parts(line: &Range<usize>, label_ends: &[usize], text: &str) -> Vec<Range<usize>> {
    if line.len() <= LONGEST_LINE {
        return vec![line.clone()];
    }
    let mut centres: Vec<usize> =
        label_ends.iter().copied().filter(|at| (line.start..=line.end).contains(at)).collect();
    centres.sort_unstable();
    if centres.is_empty() {
        centres.push(line.start + SURROUNDINGS);
    }
    let mut parts: Vec<Range<usize>> = Vec::new();
    for centre in centres {
        let start = text.floor_char_boundary(centre.saturating_sub(SURROUNDINGS)).max(line.start);
        let end = text.ceil_char_boundary(centre + SURROUNDINGS).min(line.end);
        match parts.last_mut() {
            Some(last) if start <= last.end => last.end = end,
            _ => parts.push(start..end),
        }
    }
    parts
}

/// A label's text, in lines narrow enough to stand to the right of what it points at.
fn caption(text: &str, width: usize) -> Option<String> {
    const LONGEST: usize = 2_000;
    let mut caption = String::new();
    let clipped = crate::outcome::wording::clip(text, LONGEST);
    let parts = clipped.lines().flat_map(|line| Text::from(line).wrap(width * 2 / 3));
    parts.for_each(|part| part.write_line(false, &mut caption));
    Some(caption.trim_end().to_owned()).filter(|caption| !caption.is_empty())
}

impl SourceCode for Lines {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let Self { heading, text, numbers } = self;
        let (name, bytes, span) = (heading.clone(), text.as_bytes(), (0, text.len()).into());
        let (line, line_count) = (numbers.start - 1, numbers.len());
        Ok(Box::new(MietteSpanContents::new_named(name, bytes, span, line, 0, line_count)))
    }
}
