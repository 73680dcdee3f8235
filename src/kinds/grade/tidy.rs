//! Takes out what students write around their moves.

use crate::syntax::is_invisible;

const LABELS: [&str; 7] = ["answer", "it", "key", "move", "moves", "path", "solution"];
const FILLERS: [&str; 5] = ["and", "then", "finally", "-", "–"];

/// What follows `Answer:`, `The code is` or `It is`, or else the whole text.
pub fn without_label(text: &str) -> &str {
    let mut splits =
        [":", "=", " is ", " are "].into_iter().filter_map(|sign| text.split_once(sign));
    splits.find(|(label, _)| is_label(label)).map_or(text, |(_, rest)| rest)
}

fn is_label(text: &str) -> bool {
    match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
        [word] => LABELS.contains(&word),
        ["the" | "my", _] | ["the" | "my", _, "is" | "are"] => true,
        _ => false,
    }
}

/// The text without a label, numbers such as `1.`, quotes, square brackets, the
/// words and arrows between moves, and the marks that end a sentence.
pub fn tidy_moves(text: &str) -> String {
    let mut text = without_label(text).replace(is_invisible, "");
    // Among other arrows, `→` is a move.
    if text.contains(char::is_alphanumeric) && !text.contains(['←', '↑', '↓']) {
        text = text.replace('→', " ");
    }
    let mut text = text.replace("->", " ").replace("=>", " ");
    if text.trim_start().starts_with("1.") {
        text = text.replace('.', ". ");
    }
    let is_gap = |it: char| it.is_whitespace() || ",;，、/|>[]\"'`“”‘’".contains(it);
    let is_mark = |it: char| is_gap(it) || ".!".contains(it);
    let is_numbering = |word: &str| {
        word.strip_suffix(['.', ')', ':']).is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let words: Vec<&str> = text.trim_end_matches(is_mark).split(is_gap).collect();
    // In `(1, 2)` the `2)` numbers nothing.
    let is_numbered = words.iter().find(|it| !it.is_empty()).is_some_and(|it| is_numbering(it));
    let words = words.into_iter().filter(|word| !(is_numbered && is_numbering(word)));
    let is_filler = |word: &str| FILLERS.iter().any(|it| word.eq_ignore_ascii_case(it));
    let words = words.map(|word| word.trim_end_matches('.'));
    words.filter(|word| !word.is_empty() && !is_filler(word)).collect::<Vec<_>>().join(" ")
}
