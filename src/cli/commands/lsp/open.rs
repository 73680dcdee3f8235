//! A document that the client has open.

use lsp_types::notification::PublishDiagnostics;
use lsp_types::{Location, PublishDiagnosticsParams, Range, TextDocumentContentChangeEvent, Uri};

use super::client::Client;
use super::convert;
use super::runs::Run;
use super::transport::notify;
use crate::cli::find::{self, Spec};
use crate::cli::host::SpecHost;
use crate::cli::options::Paths;
use crate::cli::runner::Runner;
use crate::dispatch;
use crate::editor::{Document, Finding, Outline};
use crate::outcome::{FileOutcome, Source, SourceId, Sources, Span, bug::catch_bugs};

pub struct Open {
    pub uri: Uri,
    pub text: String,
    pub version: Option<i32>,
    /// Whether an edit may have been lost. Formatting our text would then undo it.
    pub may_be_stale: bool,
    /// `None` until the text is analysed, which waits for a pause in the typing.
    pub document: Option<Document>,
    /// The faults of its `puz.yaml`, which keep it from running.
    pub settings_faults: Vec<FileOutcome>,
    pub run: Option<Run>,
}

impl Open {
    pub fn new(uri: Uri, text: String, version: Option<i32>) -> Self {
        let (document, settings_faults) = (None, Vec::new());
        Self { uri, text, version, may_be_stale: false, document, settings_faults, run: None }
    }

    /// The document as a spec in its folder, with the faults of its `puz.yaml`. One that is no file
    /// counts as in the current folder.
    pub fn spec(&self) -> Option<(Spec, Vec<FileOutcome>)> {
        let path = convert::path(&self.uri).filter(|path| !path.is_dir());
        let path = path.or_else(|| std::path::absolute("untitled.puz").ok())?;
        let mut found = find::find(&Paths { paths: vec![path] });
        Some((found.specs.pop()?, found.faults))
    }

    /// Checks the text without running it.
    pub fn analyse(&mut self, reader: &Runner, client: &Client) {
        let Some((spec, faults)) = self.spec() else { return };
        let (host, text) = (SpecHost::new(reader, &spec), || self.text.clone());
        let outline = catch_bugs(|| Outline::of(dispatch::analyse(&spec.name, text(), &host)));
        let outline = outline.unwrap_or_else(|bug| Outline::refused(&spec.name, text(), bug));
        (self.document, self.settings_faults) = (Some(Document { outline, run: None }), faults);
        self.publish(client);
    }

    /// We ask for the whole text, but some clients send a range whatever they are told.
    pub fn edit(&mut self, change: TextDocumentContentChangeEvent) {
        if let Some(range) = change.range {
            let old = Source::new(String::new(), self.text.clone());
            let offset = |at| convert::offset(&old, at) as usize;
            let start = offset(range.start);
            self.text.replace_range(start..offset(range.end).max(start), &change.text);
        } else {
            (self.text, self.may_be_stale) = (change.text, false);
        }
    }

    /// A span of this document, or of a file that it reads.
    pub fn locate(&self, sources: &Sources, span: Span) -> Option<Location> {
        let source = sources.get(span.source);
        if span.source == SourceId(0) {
            return Some(Location::new(self.uri.clone(), convert::range(source, span)));
        }
        convert::location(source, span)
    }

    pub fn publish(&self, client: &Client) {
        let Some(document) = &self.document else { return };
        let has_related = client.shows_related_places;
        let mut all = Vec::new();
        for FileOutcome { sources, diagnostics, .. } in &self.settings_faults {
            let file = sources.get(SourceId(0));
            let path = std::path::absolute(&file.name).unwrap_or_default().display().to_string();
            let source = Source::new(path, file.text.clone());
            all.extend(diagnostics.iter().map(|diagnostic| {
                let finding = Finding { diagnostic, sources, place: Span::default() };
                let locate = |span| convert::location(&source, span).filter(|_| has_related);
                let mut shown = convert::diagnostic(&finding, Range::default(), locate);
                let line = file.line(diagnostic.span().unwrap_or_default().start);
                shown.message = format!("{}:{line}: {}", file.name, shown.message);
                shown
            }));
        }
        all.extend(document.findings().iter().map(|finding| {
            let locate = |span| self.locate(finding.sources, span).filter(|_| has_related);
            convert::diagnostic(finding, convert::range(document.source(), finding.place), locate)
        }));
        let params = PublishDiagnosticsParams::new(self.uri.clone(), all, self.version);
        notify::<PublishDiagnostics>(params);
    }
}
