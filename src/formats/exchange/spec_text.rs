//! A stranger's words in the text of a spec, where they must stay words.

use crate::syntax::{is_invisible, is_line_end};

fn is_hidden(letter: char) -> bool {
    let is_bidirectional = matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || is_line_end(letter) || is_invisible(letter) || is_bidirectional
}

/// The words on one line, without the characters that cannot be seen.
pub fn one_line(text: &str) -> String {
    let visible: String = text.chars().filter(|&it| it.is_whitespace() || !is_hidden(it)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A string literal of the words, on one line.
pub fn quoted(text: &str) -> String {
    let escaped = one_line(text).replace('\\', "\\\\").replace('"', "\\\"").replace('{', "\\{");
    format!("\"{escaped}\"")
}

/// A comment for each line that is not empty.
pub fn comment(text: &str, indent: &str) -> String {
    let lines = text.split(is_line_end).map(one_line).filter(|line| !line.is_empty());
    lines.flat_map(|line| [indent.to_owned(), "# ".to_owned(), line, "\n".to_owned()]).collect()
}
