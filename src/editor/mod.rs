//! What an editor asks about a spec, answered in the shapes of the Language Server Protocol.

pub mod bless;
mod completion;
mod findings;
pub mod format;
mod hover;
mod outline;
mod position;
pub mod uri;

use serde_json::{Value, json};

use crate::editor::format::format;
use crate::outcome::FileOutcome;
use crate::outcome::source::{Source, SourceId, Sources, Span};
pub use outline::Outline;
use position::{Position, Range};

/// One version of an open spec.
pub struct Document {
    pub uri: String,
    pub outline: Outline,
    /// The run of this very text, once there is one.
    pub run: Option<FileOutcome>,
}

impl Document {
    fn source(&self) -> &Source {
        self.outline.analysis.sources.get(SourceId(0))
    }

    /// `None` in the library's rules, which are no file.
    fn location(&self, sources: &Sources, span: Span) -> Option<Value> {
        let source = sources.get(span.source);
        let uri = if span.source == SourceId(0) {
            self.uri.clone()
        } else {
            uri::from_name(&source.name)?
        };
        Some(json!({ "uri": uri, "range": Range::of(source, span) }))
    }

    /// Where the name at a position is declared, or the start of the file that an `import` names.
    pub fn definition(&self, position: Position) -> Option<Value> {
        let offset = position.offset(self.source());
        let declared = self.outline.declaration_at(offset).map(|(_, declaration)| declaration.span);
        self.location(
            &self.outline.analysis.sources,
            declared.or_else(|| self.outline.import_at(offset))?,
        )
    }

    /// The edits of `puz fmt`: none for a text that does not parse.
    pub fn formatting(&self) -> Vec<Value> {
        let old = &self.source().text;
        let whole = Range::of(self.source(), Span::new(SourceId(0), 0..old.len()));
        // The editor owns the line ends.
        let with_its_ends =
            |new: String| if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new };
        let new = format(old).ok().map(with_its_ends).filter(|new| new != old);
        new.into_iter().map(|new| json!({ "range": whole, "newText": new })).collect()
    }
}

/// A block of code in Markdown.
fn fenced(language: &str, code: &str) -> String {
    let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}
