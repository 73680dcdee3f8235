//! Between our spans and paths, and the protocol's positions and addresses.

use std::path::{Path, PathBuf};

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString,
    Position, Range, Uri,
};
use percent_encoding::{percent_decode_str, percent_encode_byte};
use url::Url;

use crate::editor::Finding;
use crate::outcome::{Severity, Source, Span};

/// Escapes what RFC 3986 forbids in a path, but editors and [`Url`] let through.
pub fn escaped(address: &str) -> String {
    let is_allowed = |byte: u8| byte.is_ascii_graphic() && !br#""<>[\]^`{|}"#.contains(&byte);
    let spell =
        |(at, byte)| if is_allowed(byte) { &address[at..=at] } else { percent_encode_byte(byte) };
    address.bytes().enumerate().map(spell).collect()
}

/// `None` for a document that is no file, such as one not yet saved.
pub fn path(uri: &Uri) -> Option<PathBuf> {
    let url = Url::parse(uri.as_str()).ok().filter(|url| url.scheme() == "file")?;
    // Only on Windows does `url` give a share its path. Elsewhere it is `//server/share`.
    url.to_file_path().ok().or_else(|| {
        let path = percent_decode_str(url.path()).decode_utf8().ok()?;
        Some(format!("//{}{path}", url.host()?).into())
    })
}

/// `None` in the library's rules, which are no file.
pub fn location(source: &Source, span: Span) -> Option<Location> {
    let url = Url::from_file_path(Path::new(&source.name)).ok()?;
    Some(Location::new(escaped(url.as_str()).parse().ok()?, range(source, span)))
}

/// Lines count from 0, and a line is counted in UTF-16 units.
pub fn position(source: &Source, offset: u32) -> Position {
    let line = source.line(offset) - 1;
    let before = source.text.get(source.line_starts()[line] as usize..offset as usize);
    Position::new(line as u32, before.map_or(0, |before| before.encode_utf16().count()) as u32)
}

/// A position past the end of its line, or of the text, is taken as that end.
pub fn offset(source: &Source, position: Position) -> u32 {
    let Some(&start) = source.line_starts().get(position.line as usize) else {
        return source.text.len() as u32;
    };
    let mut units = 0;
    let line = source.text[start as usize..].chars().take_while(|&character| {
        units += character.len_utf16() as u32;
        units <= position.character && !matches!(character, '\n' | '\r')
    });
    start + line.map(char::len_utf8).sum::<usize>() as u32
}

pub fn range(source: &Source, span: Span) -> Range {
    Range::new(position(source, span.start), position(source, span.end))
}

/// `locate` gives the address of a label, if the client takes those and it has one.
pub fn diagnostic(
    finding: &Finding,
    range: Range,
    locate: impl Fn(Span) -> Option<Location>,
) -> Diagnostic {
    let others = finding.diagnostic.labels.iter().filter(|label| label.span != finding.place);
    let related = others.filter_map(|label| {
        let message = if label.text.is_empty() { "here" } else { &label.text }.to_owned();
        Some(DiagnosticRelatedInformation { location: locate(label.span)?, message })
    });
    let severity = match finding.diagnostic.severity {
        Severity::Error | Severity::Failure => DiagnosticSeverity::ERROR,
        Severity::Warning | Severity::Undecided => DiagnosticSeverity::WARNING,
    };
    Diagnostic {
        range,
        severity: Some(severity),
        code: Some(NumberOrString::String(finding.diagnostic.code.name.to_owned())),
        source: Some("puz".into()),
        message: finding.message(),
        related_information: Some(related.collect::<Vec<_>>()).filter(|all| !all.is_empty()),
        ..Diagnostic::default()
    }
}
