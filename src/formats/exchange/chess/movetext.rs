//! The form of a move in a published solution. Whether it is legal is for the spec to find.

use super::fairies::Fairy;

/// The move in a spelling that a spec reads, and the marks after it. Marks of check and mate are
/// left out, as an untrue one would hide the verdict behind an error.
pub fn read_move<'t>(word: &'t str, fairies: &[(&Fairy, char)]) -> Option<(String, &'t str)> {
    let mut bare = word;
    while let Some(rest) = ["e.p.", "ep.", "ep", "+", "#", "=", "!", "?", "‡", "†", "≠", "."]
        .into_iter()
        .find_map(|mark| bare.strip_suffix(mark))
    {
        bare = rest;
    }
    let marks = &word[bare.len()..];
    let castling = bare.replace(['0', 'o'], "O").replace('–', "-");
    if ["O-O", "O-O-O"].contains(&&*castling) {
        return Some((castling, marks));
    }
    let path = bare.trim_start_matches(|it: char| it.is_ascii_uppercase());
    let piece = letter(&bare[..bare.len() - path.len()], fairies)?;
    let (path, promotion) = path.split_at(path.rfind(|it: char| it.is_ascii_digit())? + 1);
    let promotion = letter(promotion.trim_start_matches('='), fairies)?;
    let path = path.replace(['*', ':', '×'], "x").replace('–', "-");
    let origin = path
        .strip_suffix(|it| matches!(it, '1'..='8'))?
        .strip_suffix(|it| matches!(it, 'a'..='h'))?;
    let origin = origin.strip_suffix(['x', '-']).unwrap_or(origin);
    let origin = origin.strip_suffix(|it| matches!(it, '1'..='8')).unwrap_or(origin);
    let is_move = origin.strip_suffix(|it| matches!(it, 'a'..='h')).unwrap_or(origin).is_empty();
    let sign = if promotion.is_empty() { "" } else { "=" };
    is_move.then(|| (format!("{piece}{path}{sign}{promotion}"), marks))
}

/// The spec's letter for an English code of Popeye's. `N` is a knight unless there are nightriders.
fn letter(code: &str, fairies: &[(&Fairy, char)]) -> Option<String> {
    let fairy = fairies.iter().find(|(fairy, _)| fairy.codes[0].eq_ignore_ascii_case(code));
    match (fairy, code) {
        (Some((_, letter)), _) => Some(letter.to_string()),
        (None, "" | "P") => Some(String::new()),
        (None, "S") => Some("N".to_owned()),
        (None, "K" | "Q" | "R" | "B" | "N") => Some(code.to_owned()),
        _ => None,
    }
}
