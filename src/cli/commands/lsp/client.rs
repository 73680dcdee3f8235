//! What the client has said that it can do.

use serde_json::Value;

use crate::editor::Markup;

#[expect(clippy::struct_excessive_bools, reason = "the capabilities are independent")]
pub struct Client {
    pub shows_progress: bool,
    pub refreshes_hints: bool,
    pub watches_files: bool,
    pub shows_related_places: bool,
    pub hover_markup: Markup,
    pub completion_markup: Markup,
}

impl Client {
    /// Each is looked up by itself, so that one of an unknown shape does not lose the others.
    pub fn new(capabilities: &Value) -> Self {
        let (workspace, text) = (&capabilities["workspace"], &capabilities["textDocument"]);
        Self {
            shows_progress: capabilities["window"]["workDoneProgress"] == true,
            refreshes_hints: workspace["inlayHint"]["refreshSupport"] == true,
            watches_files: workspace["didChangeWatchedFiles"]["dynamicRegistration"] == true,
            shows_related_places: text["publishDiagnostics"]["relatedInformation"] == true,
            hover_markup: markup(&text["hover"]["contentFormat"]),
            completion_markup: markup(&text["completion"]["completionItem"]["documentationFormat"]),
        }
    }
}

/// The one that the client prefers.
fn markup(formats: &Value) -> Markup {
    if formats[0] == "markdown" { Markup::Markdown } else { Markup::Plain }
}
