//! What parsing will take, known beforehand, since pest cannot be stopped within a statement.

/// Measured on one long sum, for pest's tree and the IR together.
const BYTES_PER_TOKEN: usize = 150;

/// About how much memory the longest top-level statement takes to parse.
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
