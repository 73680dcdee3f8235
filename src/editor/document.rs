//! One version of a spec that is being edited.

use super::format::format;
use super::outline::Outline;
use crate::outcome::{FileOutcome, Source, SourceId, Span};

pub struct Document {
    pub outline: Outline,
    /// The run of this very text, once there is one.
    pub run: Option<FileOutcome>,
}

impl Document {
    pub fn source(&self) -> &Source {
        self.outline.analysis.sources.get(SourceId(0))
    }

    /// Where the name at an offset is declared, or the start of the file that an `import` names.
    pub fn definition(&self, offset: u32) -> Option<Span> {
        let declared = self.outline.declaration_at(offset).map(|(_, declaration)| declaration.span);
        declared.or_else(|| self.outline.import_at(offset))
    }

    /// The text after `puz fmt`, if it parses and would change. The editor owns the line ends.
    pub fn formatted(&self) -> Option<String> {
        let old = &self.source().text;
        let new = format(old).ok()?;
        Some(if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
            .filter(|new| new != old)
    }
}

/// How explanations are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Markup {
    Plain,
    Markdown,
}

impl Markup {
    pub(super) fn code(self, language: &str, code: &str) -> String {
        if self == Self::Plain {
            return code.trim_end().to_owned();
        }
        let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        format!("{fence}{language}\n{}\n{fence}", code.trim_end())
    }
}
