//! Bytes to text, however the file was saved.

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::MAX_FILE_BYTES;
use crate::outcome::{Diagnostic, codes};

/// How many bytes at the start of a file are looked at to tell its kind.
const SAMPLE: usize = 4096;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Charset {
    Utf8,
    Utf16Little,
    Utf16Big,
    Windows1252,
}

/// How a file's text is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    charset: Charset,
    mark: &'static [u8],
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        const MARKS: [(&[u8], Charset); 3] = [
            (b"\xEF\xBB\xBF", Charset::Utf8),
            (b"\xFF\xFE", Charset::Utf16Little),
            (b"\xFE\xFF", Charset::Utf16Big),
        ];
        match MARKS.into_iter().find(|(mark, _)| bytes.starts_with(mark)) {
            Some((mark, charset)) => Self { charset, mark },
            None => Self { charset: guess(bytes), mark: b"" },
        }
    }

    pub fn can_hold(self, character: char) -> bool {
        self.charset != Charset::Windows1252
            || !WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).2
    }

    /// The inverse of [`decode`], for a text whose characters this encoding can hold.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut bytes = self.mark.to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend(text.as_bytes()),
            Charset::Utf16Little => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Big => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
            Charset::Windows1252 => bytes.extend(&*WINDOWS_1252.encode(text).0),
        }
        bytes
    }
}

fn guess(bytes: &[u8]) -> Charset {
    // In UTF-16, every other byte of mostly Latin text is zero.
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    match (zeros(0), zeros(1)) {
        (even, odd) if odd > sample.len() / 4 && even <= odd / 8 => return Charset::Utf16Little,
        (even, odd) if even > sample.len() / 4 && odd <= even / 8 => return Charset::Utf16Big,
        _ => {}
    }
    // Damaged UTF-8 is still mostly valid, which Windows-1252 is only by chance.
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xC0).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    if invalid == 0 || valid > invalid { Charset::Utf8 } else { Charset::Windows1252 }
}

/// Decodes a spec or a data file. The error has no place, since there is no text to point at.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    check_kind(bytes)?;
    let Encoding { charset, mark } = Encoding::of(bytes);
    let body = &bytes[mark.len()..];
    let decoder = match charset {
        Charset::Utf8 => encoding_rs::UTF_8,
        Charset::Utf16Little => UTF_16LE,
        Charset::Utf16Big => UTF_16BE,
        Charset::Windows1252 => WINDOWS_1252,
    };
    let (text, is_damaged) = decoder.decode_without_bom_handling(body);
    if looks_binary(&text) {
        return Err(not_text("this is a binary file, not text"));
    }
    if is_damaged {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = before.matches('\n').count() + 1;
        let name = decoder.name();
        return Err(not_text(&format!(
            "this file is {name}, but line {line} holds bytes that are not"
        )));
    }
    Ok(text.into_owned())
}

fn check_kind(bytes: &[u8]) -> Result<(), Diagnostic> {
    const CROSSWORD: &[u8] = b"ACROSS&DOWN\0";
    let sample = &bytes[..bytes.len().min(SAMPLE)];
    let is_text_crossword = sample.trim_ascii_start().starts_with(b"<ACROSS PUZZLE");
    if is_text_crossword || sample.windows(CROSSWORD.len()).any(|window| window == CROSSWORD) {
        let message = "this is an Across Lite crossword, not a puz spec";
        return Err(Diagnostic::error(&codes::syntax::CROSSWORD, message)
            .help("the two share an extension: open it in a crossword program, or list it under `exclude` in puz.yaml"));
    }
    if let Some((_, kind)) = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(not_text(&format!("this is {kind}: a binary file, not plain text")));
    }
    if bytes.len() > MAX_FILE_BYTES {
        let message = format!("this file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        return Err(Diagnostic::error(&codes::checks::TOO_LARGE, message)
            .help("split it into several files"));
    }
    Ok(())
}

/// Text has no zero, and few other control characters.
fn looks_binary(text: &str) -> bool {
    let is_odd = |c: &char| c.is_control() && !c.is_whitespace() && *c != '\u{1b}';
    let odd = text.chars().take(SAMPLE).filter(is_odd).count();
    text.contains('\0') || (odd > 3 && odd * 16 > text.len().min(SAMPLE))
}

fn not_text(message: &str) -> Diagnostic {
    Diagnostic::error(&codes::syntax::NOT_TEXT, message)
        .help("save it as plain text in UTF-8, or a table as CSV")
}
