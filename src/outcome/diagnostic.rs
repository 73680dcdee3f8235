//! Something wrong, with its place and a way forward.

use std::ops::{Deref, DerefMut};

use super::{Code, Exhibit, Severity, Span, codes};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub span: Span,
    pub text: String,
}

impl Label {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }
}

/// Boxed, so that a `Result` stays small on the paths that succeed.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub code: &'static Code,
    pub severity: Severity,
    /// Lower case, with no full stop.
    pub message: String,
    /// The first is the diagnostic's place. They may lie in several sources.
    pub labels: Vec<Label>,
    /// Facts that bear on it, a sentence each.
    pub notes: Vec<String>,
    /// Evidence to draw, such as two solutions side by side.
    pub exhibits: Vec<Exhibit>,
    /// The way forward.
    pub help: Option<String>,
}

impl Diagnostic {
    /// For what no user sees. Everything else is made from one of [`super::errors`].
    pub fn of_code(code: &'static Code, message: String) -> Self {
        let (severity, (labels, notes, exhibits, help)) = (code.severity, Default::default());
        Self(Box::new(Details { code, severity, message, labels, notes, exhibits, help }))
    }

    pub fn label(mut self, span: Span, text: impl Into<String>) -> Self {
        self.labels.push(Label { span, text: text.into() });
        self
    }

    /// Gives it a place, unless it has one.
    pub fn or_at(self, span: Span) -> Self {
        if self.labels.is_empty() { self.label(span, "") } else { self }
    }

    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the candidate nearest to a misspelt word, if any is near, in place of other help.
    pub fn suggest<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        let Some(nearest) = super::wording::nearest(word, candidates) else { return self };
        self.offer(nearest)
    }

    pub fn offer(self, meant: &str) -> Self {
        self.help(format!("did you mean `{meant}`?"))
    }

    pub fn span(&self) -> Option<Span> {
        self.labels.first().map(|label| label.span)
    }
}

impl<E: miette::Diagnostic> From<E> for Diagnostic {
    fn from(error: E) -> Self {
        let name = error.code().map(|name| name.to_string()).unwrap_or_default();
        let code = codes::named(&name).unwrap_or(&codes::checks::INTERNAL);
        let mut diagnostic = Self::of_code(code, error.to_string());
        diagnostic.help = error.help().map(|help| help.to_string());
        diagnostic
    }
}

/// Makes a diagnostic of an error by saying where it lies.
pub trait Locate: Into<Diagnostic> {
    fn at(self, span: Span) -> Diagnostic {
        self.label(span, "")
    }

    fn label(self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.into().label(span, text)
    }
}

impl<E: miette::Diagnostic> Locate for E {}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}
