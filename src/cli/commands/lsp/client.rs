//! What the client has said that it can do.

use serde_json::Value;

use crate::editor::Markup;

/// Each is looked up by itself, so that one of an unknown shape does not lose the others.
#[derive(Default)]
pub struct Client(pub Value);

impl Client {
    pub fn shows_progress(&self) -> bool {
        self.0["window"]["workDoneProgress"] == true
    }

    pub fn refreshes_hints(&self) -> bool {
        self.0["workspace"]["inlayHint"]["refreshSupport"] == true
    }

    pub fn watches_files(&self) -> bool {
        self.0["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"] == true
    }

    pub fn shows_related_places(&self) -> bool {
        self.0["textDocument"]["publishDiagnostics"]["relatedInformation"] == true
    }

    pub fn hover_markup(&self) -> Markup {
        preferred(&self.0["textDocument"]["hover"]["contentFormat"])
    }

    pub fn completion_markup(&self) -> Markup {
        preferred(&self.0["textDocument"]["completion"]["completionItem"]["documentationFormat"])
    }
}

fn preferred(formats: &Value) -> Markup {
    if formats[0] == "markdown" { Markup::Markdown } else { Markup::Plain }
}
