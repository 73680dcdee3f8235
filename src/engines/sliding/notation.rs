//! Directions as people write them.

use super::grid::Direction;

/// In the order of [`Direction::ALL`].
pub const DIRECTIONS: [&str; 4] = ["Up", "Down", "Left", "Right"];
const ARROWS: [&str; 4] = ["↑⬆⇧⇑", "↓⬇⇩⇓", "←⬅⇦⇐", "→➡⮕⇨⇒"];
/// What follows an arrow that was typed as an emoji.
const EMOJI_STYLE: char = '\u{fe0f}';

pub fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;".contains(character)
}

/// Each run's direction and length, from words, initials or arrows, each with an optional count, or
/// from the digits 0 to 3 alone. The error is the part that cannot be read.
pub fn parse_runs(text: &str) -> Result<Vec<(Direction, usize)>, &str> {
    // In `L → U` the arrow is more likely a separator than a move.
    if text.contains(char::is_alphabetic) && text.contains(|it| ARROWS[3].contains(it)) {
        return Err(text);
    }
    let (text, is_gap) =
        (text.trim_end().trim_end_matches('.'), |it| is_separator(it) || "[]".contains(it));
    let code = |digit: char| Some((*Direction::ALL.get(digit.to_digit(10)? as usize)?, 1));
    if let Some(codes) = text.chars().filter(|&it| !is_gap(it)).map(code).collect() {
        return Ok(codes);
    }
    let mut runs = Vec::new();
    for word in text.split(|it| is_gap(it) || it == '-') {
        let mut rest = word;
        while !rest.is_empty() {
            let strip = |way| Some((way, strip_direction(rest, way)?));
            let (direction, tail) = Direction::ALL.into_iter().find_map(strip).ok_or(word)?;
            rest = tail.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let times = match &tail[..tail.len() - rest.len()] {
                "" => 1,
                digits => digits.parse().ok().filter(|&times| times > 0).ok_or(word)?,
            };
            runs.push((direction, times));
        }
    }
    Ok(runs)
}

fn strip_direction(text: &str, direction: Direction) -> Option<&str> {
    let name = DIRECTIONS[direction as usize];
    let strip = |spelling: &str| {
        let (start, rest) = text.split_at_checked(spelling.len())?;
        start.eq_ignore_ascii_case(spelling).then_some(rest)
    };
    let arrow = || text.strip_prefix(|it| ARROWS[direction as usize].contains(it));
    strip(name).or(strip(&name[..1])).or_else(|| Some(arrow()?.trim_start_matches(EMOJI_STYLE)))
}
