//! Takes out what students write around their moves.

use crate::syntax::is_invisible;

const LABELS: [&str; 5] = ["answer", "move", "moves", "path", "solution"];
const FILLERS: [&str; 5] = ["and", "then", "finally", "-", "–"];

/// The text without a label such as `Answer:`, numbers such as `1.`, quotes, square brackets, the
/// words and arrows between moves, and the marks that end a sentence.
pub fn tidy_moves(text: &str) -> String {
    let mut text = text.replace(is_invisible, "");
    if let Some((label, rest)) = text.split_once([':', '='])
        && LABELS.contains(&label.trim().to_lowercase().as_str())
    {
        text = rest.to_owned();
    }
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
