//! The limits on a text, and what parsing it will take.

use crate::outcome::{Diagnostic, SyntaxError};

/// The most bytes in any file that is read, data included.
pub const MAX_FILE_BYTES: usize = 64 << 20;
/// The most bytes in a spec, or in a string that is read as a diagram.
pub const MAX_SPEC_BYTES: usize = 16 << 20;
/// How deep blocks, brackets, prefixes, suffixes and operators that group right may nest.
pub const MAX_NESTING: usize = 256;
/// The most syntax errors reported for one file.
pub const MAX_ERRORS: usize = 20;

/// Measured on one long sum, for pest's tree and the IR together.
const BYTES_PER_TOKEN: usize = 150;

pub fn check_size(text: &str) -> Result<(), Diagnostic> {
    let error = SyntaxError::TooLarge { megabytes: MAX_SPEC_BYTES >> 20 };
    if text.len() > MAX_SPEC_BYTES { Err(error.into()) } else { Ok(()) }
}

/// About how much memory the longest top-level statement takes to parse. It must be known
/// beforehand, since pest cannot be stopped within a statement.
pub fn peak_bytes(text: &str) -> usize {
    let (mut depth, mut tokens, mut most) = (0_usize, 0, 0);
    for line in text.split(['\n', '\r']) {
        if depth == 0 && line.starts_with(char::is_alphabetic) {
            tokens = 0;
        }
        let (mut in_word, mut in_string) = (false, false);
        for byte in line.bytes() {
            match byte {
                b'"' => in_string = !in_string,
                _ if in_string => continue,
                b'#' => break,
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            let is_letter = byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii();
            tokens += usize::from(!(byte.is_ascii_whitespace() || is_letter && in_word));
            in_word = is_letter;
        }
        most = most.max(tokens);
    }
    most * BYTES_PER_TOKEN
}
