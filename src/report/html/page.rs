//! The page around the chapters: its summary, and how much of it is open at first.

use super::chapter::{Chapter, Entry, MAX_BYTES, MAX_ENTRIES};
use super::cut_note;
use crate::outcome::{Diagnostic, Sources, count, grouped};
use crate::report::markup::{Escaped, Worded, put};
use crate::report::{Tally, svg};

/// A page with more entries or bytes than this is folded: only its first faults start open.
const MAX_OPEN: usize = 60;
const MAX_OPEN_BYTES: usize = 3 << 20;
const MAX_IN_THE_SUMMARY: usize = 200;

/// The browser itself sees to it that the page fetches nothing.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub struct Page {
    pub title: String,
    pub chapters: Vec<Chapter>,
}

/// An entry, by its chapter and its place there.
type Id = (usize, usize);

impl Page {
    /// `faults` are those of the run as a whole.
    pub fn finish(self, faults: &[Diagnostic]) -> String {
        let mut page = head(&self.title);
        self.write_body(&mut page, faults);
        put!(page, "<script>\n{}</script></body></html>\n", include_str!("page.js"));
        page
    }

    /// What stands in the `body`, less the script.
    pub fn write_body(mut self, out: &mut String, faults: &[Diagnostic]) {
        let mut tally = Tally::default();
        self.chapters.iter().for_each(|chapter| tally += chapter.tally);
        let of_the_run = Entry::of_diagnostics("The run", faults, &Sources::default());
        if let Some(entry) = of_the_run {
            tally.count(faults);
            let (name, entries) = ("All files".to_owned(), vec![entry]);
            self.chapters.push(Chapter { name, entries, tally, ..Chapter::default() });
        }
        let left_out = self.cut_to_size();
        let ranked = self.ranked();
        let bytes = |&id: &Id| self.entry(id).body.as_ref().map_or(0, String::len);
        let is_folded =
            ranked.len() > MAX_OPEN || ranked.iter().map(bytes).sum::<usize>() > MAX_OPEN_BYTES;
        let is_listed = |&id: &Id| !is_folded || self.entry(id).badge.is_fault();
        let listed: Vec<Id> = ranked.iter().copied().filter(is_listed).collect();
        let mut used = 0;
        let open = listed.iter().take(MAX_OPEN).take_while(|id| {
            used += bytes(id);
            used <= MAX_OPEN_BYTES
        });
        let open: Vec<Id> = open.copied().collect();

        open_body(out, &self.title);
        counts(out, &tally);
        if ranked.len() > 1 {
            self.summary(out, &listed);
        }
        cut_note(out, left_out, "puzzle");
        if is_folded {
            let hint = "Find a puzzle by name";
            out.push_str("<p class=\"search\"><input type=\"search\" ");
            put!(out, "placeholder=\"{hint}\" aria-label=\"{hint}\">");
            out.push_str("<output class=\"faint\"></output></p>");
        }
        out.push_str("</header>\n<main>");
        (0..self.chapters.len()).for_each(|at| self.chapter(out, at, &open));
        out.push_str("</main>\n");
    }

    fn entry(&self, (chapter, at): Id) -> &Entry {
        &self.chapters[chapter].entries[at]
    }

    /// Every entry: the faults first, by gravity, and otherwise in the order run.
    fn ranked(&self) -> Vec<Id> {
        let ids_in =
            |chapter: usize| (0..self.chapters[chapter].entries.len()).map(move |at| (chapter, at));
        let mut ids: Vec<Id> = (0..self.chapters.len()).flat_map(ids_in).collect();
        ids.sort_by_key(|&id| Some(self.entry(id).badge).filter(|it| it.is_fault()).ok_or(()));
        ids
    }

    /// Drops the bodies, and then the entries, for which there is no room. Returns how many entries
    /// are left out.
    fn cut_to_size(&mut self) -> usize {
        let (mut ranked, mut bytes) = (self.ranked(), 0);
        let mut dropped = ranked.split_off(ranked.len().min(MAX_ENTRIES));
        for (chapter, at) in ranked {
            let body = &mut self.chapters[chapter].entries[at].body;
            bytes += body.as_ref().map_or(0, String::len);
            body.take_if(|_| bytes > MAX_BYTES);
        }
        dropped.sort_unstable();
        for &(chapter, at) in dropped.iter().rev() {
            self.chapters[chapter].entries.remove(at);
        }
        for chapter in &mut self.chapters {
            bytes += chapter.source.as_ref().map_or(0, String::len);
            chapter.source.take_if(|_| bytes > MAX_BYTES);
        }
        dropped.len() + self.chapters.iter().map(|chapter| chapter.entries_left_out).sum::<usize>()
    }

    fn summary(&self, out: &mut String, listed: &[Id]) {
        out.push_str("<nav aria-label=\"Summary\"><ul>");
        for &id in listed.iter().take(MAX_IN_THE_SUMMARY) {
            let (entry, (chapter, at)) = (self.entry(id), id);
            let (badge, title) = (entry.badge.markup(), entry.heading());
            put!(out, "<li>{badge}<span><a href=\"#p{chapter}-{at}\">{title}</a>");
            if entry.badge.is_fault() {
                put!(out, " {}", Worded(&entry.remark));
            }
            let file = Escaped(&self.chapters[chapter].name);
            put!(out, "</span><span class=\"faint\">{file}</span></li>\n");
        }
        out.push_str("</ul></nav>");
        cut_note(out, listed.len().saturating_sub(MAX_IN_THE_SUMMARY), "fault");
    }

    fn chapter(&self, out: &mut String, number: usize, open: &[Id]) {
        let chapter = &self.chapters[number];
        if chapter.entries.is_empty() {
            return;
        }
        put!(out, "<section><h2>{}</h2>\n", Escaped(&chapter.name));
        for (at, entry) in chapter.entries.iter().enumerate() {
            let (title, kind, badge) = (entry.heading(), entry.kind, entry.badge.markup());
            let summary = format!("<h3>{title}</h3><span class=\"faint\">{kind}</span>{badge}");
            let no_room = "<p class=\"cut\">Cut here: the page is full. Report this puzzle alone, with <code>--filter</code>.</p>";
            let attributes = format!("class=\"puzzle\" id=\"p{number}-{at}\"");
            let body = entry.body.as_deref().unwrap_or(no_room);
            details(out, &attributes, &summary, body, open.contains(&(number, at)));
        }
        if let Some(source) = &chapter.source {
            details(out, "class=\"whole\"", "The whole file", source, false);
        }
        out.push_str("</section>\n");
    }
}

/// Everything up to the `body`, which is left open.
pub fn head(title: &str) -> String {
    let (mut out, title) = (String::new(), Escaped(title));
    out.push_str("<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n");
    out.push_str("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n");
    put!(out, "<meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n");
    put!(out, "<link rel=\"icon\" href=\"data:,\"><title>{title}</title>\n");
    put!(out, "<style>\n{}</style></head>\n<body>", include_str!("page.css"));
    out
}

/// The body up to its heading, with the `header` left open.
pub fn open_body(out: &mut String, title: &str) {
    let title = Escaped(title);
    put!(out, "<svg class=\"shapes\" aria-hidden=\"true\">{}</svg>\n", svg::definitions(|_| true));
    put!(out, "<header><h1>{title}</h1>");
}

/// A browser that runs scripts reads `noscript` as bare text, which costs next to nothing, and the
/// script makes elements of it on demand. Any other browser shows it as it is.
fn details(out: &mut String, attributes: &str, summary: &str, body: &str, is_open: bool) {
    let (state, start, end) =
        if is_open { (" open", "", "") } else { ("", "<noscript>", "</noscript>") };
    put!(out, "<details {attributes}{state}><summary>{summary}</summary>");
    put!(out, "<div class=\"body\">{start}{body}{end}</div></details>\n");
}

fn counts(out: &mut String, tally: &Tally) {
    out.push_str("<p class=\"counts\">");
    let tones = ["bad", "bad", "warn", "good", "", "warn"];
    for (tone, (number, word)) in tones.iter().zip(tally.by_gravity()).filter(|(_, it)| it.0 > 0) {
        put!(out, "<b class=\"{tone}\">{} {word}</b>", grouped(number as u64));
    }
    let [puzzles, files] = [(tally.puzzles, "puzzle"), (tally.files, "file")]
        .map(|(number, noun)| count(grouped(number as u64), noun));
    put!(out, "<span class=\"faint\">{puzzles} in {files}</span></p>");
}
