//! Bytes to text and back: UTF-8, or what a byte order mark or the user says.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::MAX_FILE_BYTES;
use crate::outcome::{DecodeError, Diagnostic, Source};

/// The first bytes of files that people take for text.
const SIGNATURES: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a ZIP archive, such as an Excel or Word file"),
    (b"\xD0\xCF\x11\xE0", "an old Excel or Word file"),
    (b"%PDF-", "a PDF document"),
    (b"{\\rtf", "a Rich Text document"),
    (b"\x89PNG", "a PNG image"),
    (b"\xFF\xD8\xFF", "a JPEG image"),
    (b"\x1F\x8B", "a gzip archive"),
    (b"\x7FELF", "a program"),
];

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: &'static encoding_rs::Encoding,
    has_mark: bool,
}

impl Default for Encoding {
    fn default() -> Self {
        Self { charset: UTF_8, has_mark: false }
    }
}

impl Encoding {
    /// By a label of the WHATWG Encoding Standard, such as `windows-1252`.
    pub fn named(label: &str) -> Option<Self> {
        let charset = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?;
        Some(Self { charset, has_mark: false })
    }

    /// This encoding, unless the bytes start with the mark of another.
    pub fn or_marked(self, bytes: &[u8]) -> Self {
        let marked = encoding_rs::Encoding::for_bom(bytes);
        marked.map_or(self, |(charset, _)| Self { charset, has_mark: true })
    }

    /// A byte order mark wins. The error has no place, since there is no text to point at.
    pub fn decode(self, bytes: &[u8]) -> Result<String, Diagnostic> {
        check_kind(bytes)?;
        let (text, charset, is_malformed) = self.charset.decode(bytes);
        let encoding = charset.name();
        let line_at = |at: usize| Source::new(String::new(), text[..at].to_owned()).line(at as u32);
        if let Some(at) = text.find('\0') {
            return Err(DecodeError::ZeroByte { line: line_at(at) }.into());
        }
        if is_malformed {
            let line = line_at(text.find(char::REPLACEMENT_CHARACTER).unwrap_or_default());
            return Err(DecodeError::Malformed { line, encoding }.into());
        }
        // A code page takes any bytes, so it would garble a UTF-8 file without a word. UTF-16 and
        // ISO-2022-JP, which has escapes, can be valid UTF-8 and still be meant as stated.
        if charset != UTF_8
            && let Ok(other) = str::from_utf8(bytes)
            && !other.contains(['\0', '\x1b'])
            && let Some(((at, _), _)) =
                text.char_indices().zip(other.chars()).find(|(a, b)| a.1 != *b)
        {
            return Err(DecodeError::AlsoUtf8 { line: line_at(at), encoding }.into());
        }
        Ok(text.into_owned())
    }

    /// The inverse of [`Self::decode`], for a text whose characters this encoding can hold.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { &format!("\u{feff}{text}") } else { text };
        // encoding_rs writes no UTF-16.
        match self.charset {
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            it => it.encode(text).0.into_owned(),
        }
    }

    pub fn can_hold(self, character: char) -> bool {
        let text = character.to_string();
        character.is_ascii() || self.charset.decode(&self.encode(&text)).0 == text
    }
}

/// Decodes a file for which no encoding is stated.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    Encoding::default().decode(bytes)
}

fn check_kind(bytes: &[u8]) -> Result<(), DecodeError> {
    const CROSSWORD: &[u8] = b"ACROSS&DOWN\0";
    let start = &bytes[..bytes.len().min(4096)];
    let is_text_crossword = start.trim_ascii_start().starts_with(b"<ACROSS PUZZLE");
    if is_text_crossword || start.windows(CROSSWORD.len()).any(|window| window == CROSSWORD) {
        return Err(DecodeError::Crossword);
    }
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(DecodeError::Binary { kind });
    }
    if bytes.len() > MAX_FILE_BYTES {
        return Err(DecodeError::TooLarge { megabytes: MAX_FILE_BYTES >> 20 });
    }
    Ok(())
}
