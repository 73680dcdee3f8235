//! The games of a file in Portable Game Notation (Edwards, 1994), as tags and lines of moves.

use super::problem::Fault;

const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
const MOST_NESTED: usize = 500;
/// Of all the lines of one game together.
const MOST_MOVES: usize = 1 << 20;

#[derive(Default)]
pub struct Game<'t> {
    pub text: &'t str,
    pub tags: Vec<(&'t str, &'t str)>,
    /// The comments before the first move.
    pub preface: Vec<&'t str>,
    /// From the first move on, as written. The main line is the first.
    pub lines: Vec<Vec<String>>,
    pub fault: Option<Fault<'t>>,
}

impl<'t> Game<'t> {
    /// Takes one game from the text. It ends with its result, or where the next one's tags start.
    pub fn read(rest: &mut &'t str) -> Self {
        let (start, mut game) = (*rest, Self { lines: vec![Vec::new()], ..Self::default() });
        let (mut open, mut copied) = (vec![0], 0);
        loop {
            *rest = rest
                .trim_start_matches(|it: char| it.is_whitespace() || "\u{feff}\u{1a}".contains(it));
            let Some(first) = rest.chars().next() else { break };
            let line_end = || rest.find(['\n', '\r']).unwrap_or(rest.len());
            let length = match first {
                ';' | '%' => line_end(),
                '[' => tag_length(rest).unwrap_or_else(line_end),
                '{' => rest.find('}').map_or(rest.len(), |end| end + 1),
                '(' | ')' | '}' => 1,
                _ => rest
                    .char_indices()
                    .skip(1)
                    .find(|(_, it)| it.is_whitespace() || "(){};[$".contains(*it))
                    .map_or(rest.len(), |it| it.0),
            };
            let token = &rest[..length];
            if first == '[' && game.ends_before(token) {
                break;
            }
            *rest = &rest[length..];
            let line = open.last().copied().unwrap_or(0);
            match first {
                '[' => game.add_tag(token),
                '{' if !token.ends_with('}') => {
                    game.refuse(&token[..1], "this comment is never closed");
                }
                '{' | ';' if !game.has_moves() => {
                    game.preface.push(token.trim_matches(['{', '}', ';', ' ']));
                }
                '{' | ';' | '%' => {}
                '(' if open.len() < MOST_NESTED && copied < MOST_MOVES => {
                    let before = game.lines[line].split_last().map_or(&[][..], |it| it.1).to_vec();
                    copied += before.len();
                    open.push(game.lines.len());
                    game.lines.push(before);
                }
                '(' => game.refuse(token, "it has too many variations"),
                ')' if open.len() > 1 => _ = open.pop(),
                ')' | '}' => game.refuse(token, "this bracket has no partner"),
                _ if RESULTS.contains(&token) && open.len() == 1 && !game.tags.is_empty() => break,
                _ => add_word(&mut game.lines[line], token),
            }
        }
        game.text = &start[..start.len() - rest.len()];
        if open.len() > 1 {
            game.refuse("", "a variation is never closed");
        }
        game
    }

    pub fn has_moves(&self) -> bool {
        !self.lines[0].is_empty()
    }

    /// A game without moves may lack its result too.
    fn ends_before(&self, tag: &str) -> bool {
        let name = tag[1..].split('"').next().unwrap_or_default().trim();
        self.has_moves()
            || ["Event", "FEN"].contains(&name) && self.tags.iter().any(|it| it.0 == name)
    }

    fn refuse(&mut self, part: &'t str, reason: &str) {
        self.fault.get_or_insert((part, reason.to_owned()));
    }

    fn add_tag(&mut self, token: &'t str) {
        let inside = token[1..].strip_suffix(']').and_then(|it| it.trim_end().strip_suffix('"'));
        match inside.and_then(|it| it.split_once('"')) {
            Some((name, value)) => self.tags.push((name.trim(), value.trim())),
            None => self.refuse(token, "this is not a tag pair"),
        }
    }

    /// Unless it is unknown.
    pub fn tag(&self, name: &str) -> Option<&'t str> {
        let value = self.tags.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?.1;
        Some(value).filter(|value| value.contains(|it| !"?.- ".contains(it)))
    }
}

/// Up to the first `"]` of the line.
fn tag_length(text: &str) -> Option<usize> {
    let mut letters = text.char_indices().take_while(|(_, it)| !matches!(it, '\n' | '\r'));
    let ends_tag = |at: usize| {
        text[..at].trim_end().strip_suffix('"').is_some_and(|before| {
            before.contains('"') && (!before.ends_with('\\') || before.ends_with("\\\\"))
        })
    };
    letters.find(|&(at, letter)| letter == ']' && ends_tag(at)).map(|(at, _)| at + 1)
}

/// A move goes on the line without its number, and a mark goes on the move before it.
fn add_word(line: &mut Vec<String>, word: &str) {
    let numbered = word.trim_start_matches(|it: char| it.is_ascii_digit());
    let is_numbered = numbered.is_empty() || numbered.starts_with(['.', '…']);
    let word = match if is_numbered { numbered.trim_start_matches(['.', '…']) } else { word } {
        "$1" | "$3" => "!",
        "$2" | "$4" | "$6" => "?",
        glyph if glyph.starts_with('$') || glyph == "e.p." || RESULTS.contains(&glyph) => "",
        word => word,
    };
    match line.last_mut() {
        Some(last) if word.chars().all(|it| "!?+#=".contains(it)) => last.push_str(word),
        _ if word.is_empty() => {}
        _ => line.push(word.to_owned()),
    }
}
