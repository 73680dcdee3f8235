//! Keeps text from a spec from steering the terminal, or the CI system that reads the log.

use std::borrow::Cow;

use unicode_width::UnicodeWidthChar;

/// A control character, a line separator, or a mark that reorders the text around it.
pub fn is_unsafe(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The character itself, or a visible stand-in for an unsafe one.
pub fn visible(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\t' => ' ',
        '\0'..' ' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or('\u{fffd}'),
        _ if is_unsafe(character) => '\u{fffd}',
        _ => character,
    }
}

/// One line of text, with no unsafe character.
pub fn clean(text: &str) -> Cow<'_, str> {
    if text.contains(is_unsafe) { text.chars().map(visible).collect() } else { Cow::Borrowed(text) }
}

/// What starts a command to GitHub Actions, Azure Pipelines or `TeamCity` anywhere in a line.
const COMMAND_MARKS: [&str; 3] = ["##[", "##vso[", "##teamcity["];

/// Writes the first `#` of each command mark as `stand_in`.
pub fn break_command_marks(mut text: String, stand_in: &str) -> String {
    if text.contains("##") {
        for mark in COMMAND_MARKS {
            text = text.replace(mark, &format!("{stand_in}{}", &mark[1..]));
        }
    }
    text
}

/// Breaks up whatever a CI system would obey in these lines: a command mark, or a leading `::`.
pub fn defuse(text: String) -> String {
    let text = break_command_marks(text, "# ");
    if !text.contains("::") {
        return text;
    }
    let is_visible = |it: char| !it.is_whitespace() && UnicodeWidthChar::width(it) != Some(0);
    let defuse_line = |line: &str| match line.find("::") {
        Some(at) if !line[..at].contains(is_visible) => line.replacen("::", "\\::", 1),
        _ => line.to_owned(),
    };
    text.split_inclusive('\n').map(defuse_line).collect()
}
