//! The small pieces of English that messages share.

/// "1 row", "2 rows". For nouns that take a plain `s`.
pub fn count(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = if number == "1" { "" } else { "s" };
    format!("{number} {noun}{ending}")
}

/// "1,234,567".
pub fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "a", "a and b", "a, b and c".
pub fn series<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let items: Vec<T> = items.into_iter().collect();
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    let Some((last, rest @ [_, ..])) = items.split_last() else { return items.concat() };
    format!("{} {conjunction} {last}", rest.join(", "))
}

/// A series of at most so many items: "a, b and 7 more".
pub fn some_of(items: impl ExactSizeIterator<Item = String>, most: usize, joint: &str) -> String {
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    series(items.take(most).chain(more), joint)
}

/// The plain form of a full-width digit. Any other character stays as it is.
pub fn narrow_digit(character: char) -> char {
    match character {
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        _ => character,
    }
}

/// At most `most` characters, with an ellipsis where some were cut.
pub fn clip(text: &str, most: usize) -> String {
    let cut = text.char_indices().nth(most);
    cut.map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

/// The candidate that a misspelt word most likely meant. Ties go to the first in the alphabet.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    let length = word.chars().count();
    if length > LONGEST_WORD {
        return None;
    }
    let lower = word.to_lowercase();
    let allowed = if length < 3 { 0 } else { (length / 3).max(1) };
    let others = candidates.into_iter().filter(|it| *it != word && it.len() <= 4 * LONGEST_WORD);
    let measured = others.map(|it| (strsim::osa_distance(&lower, &it.to_lowercase()), it));
    let (distance, nearest) = measured.min()?;
    (distance <= allowed).then_some(nearest)
}

/// Source text on one line, without its comments. A diagram's rows are separated by `/`.
pub fn one_line(source: &str) -> String {
    if !source.contains(['\n', '\r']) {
        return source.to_owned();
    }
    let has_diagram = source.contains("diagram");
    let mut joined = String::new();
    for line in source.split(['\n', '\r']) {
        let line = if has_diagram { line } else { without_comment(line) }.trim();
        let opens = joined.is_empty() || joined.ends_with(['(', '[', '{']);
        if line.starts_with([')', ']', '}']) {
            joined.truncate(joined.trim_end_matches(',').len());
        } else if !opens && !line.is_empty() {
            joined.push_str(if has_diagram && !joined.ends_with(',') { " / " } else { " " });
        }
        joined.push_str(line);
    }
    joined
}

fn without_comment(line: &str) -> &str {
    let (mut in_string, mut escaped) = (false, false);
    for (at, letter) in line.char_indices() {
        match letter {
            '"' if !escaped => in_string = !in_string,
            '#' if !in_string => return &line[..at],
            _ => {}
        }
        escaped = letter == '\\' && !escaped;
    }
    line
}
