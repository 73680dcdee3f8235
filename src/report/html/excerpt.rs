//! The source lines that a diagnostic points at. The terminal draws its labels with lines, which
//! need the whole width; here they are marks and a list, which wrap on a narrow screen.

use std::collections::BTreeMap;
use std::ops::Range;

use super::cut_note;
use crate::outcome::{Label, Source, Sources, clip, one_line};
use crate::report::Place;
use crate::report::markup::{Escaped, Worded, put};

const MAX_LABELS: usize = 100;
/// Of a label over more lines, only so many are shown.
const TALLEST_LABEL: usize = 12;
/// In bytes: a longer stretch of a line, marked or not, loses its middle.
const LONGEST_STRETCH: usize = 200;

pub fn write(out: &mut String, labels: &[Label], sources: &Sources) {
    let shown = &labels[..labels.len().min(MAX_LABELS)];
    let mut by_source = indexmap::IndexMap::<_, Vec<&Label>>::new();
    for label in shown {
        by_source.entry(label.span.source).or_default().push(label);
    }
    for (id, labels) in by_source {
        let Place { path, line, column, .. } = Place::of(labels[0].span, sources);
        put!(
            out,
            "<figure class=\"excerpt\"><figcaption>{}:{line}:{column}</figcaption>",
            Escaped(path)
        );
        lines(out, &labels, sources.get(id));
        out.push_str("</figure>");
    }
    cut_note(out, labels.len() - shown.len(), "place");
}

fn lines(out: &mut String, labels: &[&Label], source: &Source) {
    let text = &source.text;
    // For each line: what is marked in it, and the labels that end there.
    let mut lines = BTreeMap::<usize, (Vec<Range<usize>>, Vec<(Range<usize>, &str)>)>::new();
    for label in labels {
        let [start, end] =
            [label.span.start, label.span.end].map(|at| text.floor_char_boundary(at as usize));
        let start = start.min(text.trim_end().len());
        let bytes = start..start + text[start..end.max(start)].trim_end().len();
        let first = source.line(bytes.start as u32);
        let last = source.line(bytes.end as u32).min(first + TALLEST_LABEL - 1);
        (first..=last).for_each(|line| lines.entry(line).or_default().0.push(bytes.clone()));
        lines.entry(last).or_default().1.push((bytes, &label.text));
    }
    for (number, (marks, mut ending)) in lines {
        put!(out, "<div class=\"line\"><span class=\"faint\">{number}</span><code>");
        marked(out, text, source.line_bytes(number), &marks);
        out.push_str("</code></div>");
        ending.sort_by_key(|label| label.0.start);
        for (bytes, caption) in ending {
            let quoted = clip(&one_line(&text[bytes]), 40);
            if caption.is_empty() || caption == quoted {
                continue;
            }
            put!(
                out,
                "<p class=\"label\"><mark>{}</mark> → {}</p>",
                Escaped(&quoted),
                Worded(&clip(caption, 2_000))
            );
        }
    }
}

fn marked(out: &mut String, text: &str, line: Range<usize>, marks: &[Range<usize>]) {
    let ends = marks.iter().flat_map(|mark| [mark.start, mark.end]);
    let mut cuts: Vec<usize> =
        ends.map(|at| at.clamp(line.start, line.end)).chain([line.start, line.end]).collect();
    cuts.sort_unstable();
    cuts.dedup();
    for &[start, end] in cuts.array_windows() {
        let stretch = &text[start..end];
        let stretch = if stretch.len() > LONGEST_STRETCH {
            let (head, tail) =
                (stretch.floor_char_boundary(60), stretch.ceil_char_boundary(stretch.len() - 60));
            format!("{} … {}", &stretch[..head], &stretch[tail..])
        } else {
            stretch.to_owned()
        };
        if marks.iter().any(|mark| mark.contains(&start)) {
            put!(out, "<mark>{}</mark>", Escaped(&stretch));
        } else {
            put!(out, "{}", Escaped(&stretch));
        }
        // A place between two characters, as where something is missing.
        if marks.contains(&(end..end)) {
            out.push_str("<mark></mark>");
        }
    }
}
