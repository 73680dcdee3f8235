//! An assignment as people type it, cut into words and signs.

use crate::outcome::narrow_digit;
use crate::syntax::{is_invisible, is_minus};

/// What stands between a name and its value, however it was typed.
pub const IS: &str = "=";
const SPELLINGS_OF_IS: [&str; 9] = [":=", "==", "->", "<-", "=", ":", "→", "←", "＝"];
const GAPS: &str = ",;，、()[]{}/|_-−–&\"'`“”‘’";

/// Words, numbers with their signs, [`IS`], and each other sign by itself.
pub fn tokens(text: &str) -> Vec<String> {
    let text: String = text.chars().filter(|&it| !is_invisible(it)).map(narrow_digit).collect();
    let (mut tokens, mut rest, mut follows_word) = (Vec::new(), text.as_str(), false);
    while let Some(first) = rest.chars().next() {
        let after = &rest[first.len_utf8()..];
        // In `2-4-1` no number is negative.
        let is_sign = is_minus(first) && !follows_word && after.starts_with(char::is_numeric);
        follows_word = is_sign || first.is_alphanumeric();
        if let Some(tail) = SPELLINGS_OF_IS.iter().find_map(|it| rest.strip_prefix(it)) {
            // In `a <-1` it is a comparison.
            let compares = rest.starts_with("<-") && tail.starts_with(char::is_numeric);
            tokens.push(if compares { "<" } else { IS }.to_owned());
            rest = tail;
        } else if follows_word {
            rest = after.trim_start_matches(char::is_alphanumeric);
            let first = if is_sign { '-' } else { first };
            tokens.push(format!("{first}{}", &after[..after.len() - rest.len()]));
        } else {
            tokens.extend((!first.is_whitespace() && !GAPS.contains(first)).then(|| first.into()));
            rest = after;
        }
    }
    tokens
}

/// Things by the tokens of their names. A name that two have finds neither.
pub struct Lexicon<T> {
    entries: rustc_hash::FxHashMap<Vec<String>, Option<T>>,
    longest: usize,
}

impl<T: PartialEq> Lexicon<T> {
    pub fn new(named: impl IntoIterator<Item = (Vec<String>, T)>) -> Self {
        let mut lexicon = Self { entries: rustc_hash::FxHashMap::default(), longest: 0 };
        for (name, thing) in named {
            lexicon.longest = lexicon.longest.max(name.len());
            if let Some(known) = lexicon.entries.get_mut(&name) {
                known.take_if(|known| *known != thing);
            } else {
                lexicon.entries.insert(name, Some(thing));
            }
        }
        lexicon
    }

    /// The longest name that the tokens start with, and how many tokens it has.
    pub fn find(&self, tokens: &[String]) -> Option<(usize, &T)> {
        let named = |length: usize| Some((length, self.entries.get(&tokens[..length])?));
        let (length, thing) = (1..=self.longest.min(tokens.len())).rev().find_map(named)?;
        Some((length, thing.as_ref()?))
    }
}
