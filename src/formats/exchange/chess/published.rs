//! Reads the solutions out of a text in the style of Popeye's output or of a magazine.

use super::fairies::Fairy;
use super::movetext::read_move;
use super::problem::Problem;
use super::spec::twin_letter;
use crate::model::{Duplex, Stipulation};

enum Token {
    /// Whether it has the dots of a second half move.
    Number(usize, bool),
    /// With its marks.
    Move(String, String),
    /// Like a move, but none that can be stated, such as `S~` or `Qa1/Qb2`.
    Unread,
}

/// Gives each part its solutions, or none of them any.
pub fn read(problem: &mut Problem, text: &str) {
    // A database lists the cooks after the composer's intention.
    let lines = text.lines().take_while(|line| !line.to_lowercase().contains("cook"));
    let text = without_remarks(&lines.collect::<Vec<_>>().join("\n"));
    let mut sections = vec![Vec::new()];
    for word in text.split_whitespace() {
        let next = format!("{})", twin_letter(sections.len()));
        match word.trim_start_matches('+').strip_prefix(&next) {
            Some(rest) if sections.len() < problem.parts.len() => sections.push(vec![rest]),
            _ => sections.last_mut().into_iter().for_each(|section| section.push(word)),
        }
    }
    let solutions = problem.parts.iter().zip(&sections).map(|(part, words)| {
        let (stipulation, tokens) = (part.stipulation?, tokens(words, &problem.fairies));
        let mut found =
            if stipulation.is_battle() { keys(&tokens) } else { lines_of(&tokens, stipulation) }?;
        let mut seen = std::collections::BTreeSet::new();
        found.retain(|solution| seen.insert(solution.clone()));
        Some(found).filter(|found| !found.is_empty())
    });
    match solutions.collect::<Option<Vec<_>>>().filter(|all| all.len() == problem.parts.len()) {
        Some(all) => {
            problem.parts.iter_mut().zip(all).for_each(|(part, it)| part.published = Some(it));
        }
        None => problem.has_unread_solution = true,
    }
}

/// Blanks out what stands in brackets of any kind. A lone `)` ends the letter of a twin, and stays.
fn without_remarks(text: &str) -> String {
    let mut depth = 0_usize;
    let shown = |letter| {
        depth += usize::from("([{".contains(letter));
        let is_hidden = depth > 0;
        depth = depth.saturating_sub(usize::from(")]}".contains(letter)));
        if is_hidden || ",;".contains(letter) { ' ' } else { letter }
    };
    text.replace('…', "...").chars().map(shown).collect()
}

fn tokens(words: &[&str], fairies: &[(&Fairy, char)]) -> Vec<Token> {
    let mut tokens = Vec::new();
    for &word in words {
        let mut word = word.strip_prefix("a)").unwrap_or(word);
        if let Some((number, rest)) = word.split_once('.')
            && let Ok(number) = number.parse()
        {
            word = rest.trim_start_matches(['.', '-', '–']);
            tokens.push(Token::Number(number, word.len() < rest.len()));
        }
        let is_dots = !word.is_empty() && word.chars().all(|it| ".-–".contains(it));
        let marks = word.trim_end_matches(|it: char| it.is_alphabetic() || it == ':');
        match (read_move(word, fairies), tokens.last_mut()) {
            (Some((played, marks)), _) => tokens.push(Token::Move(played, marks.to_owned())),
            (None, Some(Token::Number(_, is_second))) if is_dots => *is_second = true,
            (None, Some(Token::Move(_, own))) if marks.chars().all(|it| "+#=!?".contains(it)) => {
                own.push_str(marks);
            }
            _ if word.contains(|it: char| it.is_ascii_digit() || it == '~') => {
                tokens.push(Token::Unread);
            }
            _ => {}
        }
    }
    tokens
}

/// The first moves that are marked `!`, or where none is, those that are not marked as tries.
fn keys(tokens: &[Token]) -> Option<Vec<Vec<String>>> {
    let firsts = tokens.windows(2).filter(|pair| matches!(pair[0], Token::Number(1, false)));
    let firsts: Vec<_> = firsts.map(|pair| &pair[1]).collect();
    let marked = |is_key: fn(&str) -> bool| {
        let key = |token: &&Token| match token {
            Token::Move(played, marks) if is_key(marks) => Some(vec![played.clone()]),
            _ => None,
        };
        firsts.iter().filter_map(key).collect::<Vec<_>>()
    };
    let keys = marked(|marks| marks.contains('!') && !marks.contains('?'));
    let is_all_read = firsts.iter().all(|token| matches!(token, Token::Move(..)));
    if keys.is_empty() { is_all_read.then(|| marked(|it| !it.contains('?'))) } else { Some(keys) }
}

/// A number that goes back starts a variation. Set play and tries are passed over.
fn lines_of(tokens: &[Token], stipulation: Stipulation) -> Option<Vec<Vec<String>>> {
    let (plies, half) = (stipulation.plies(), usize::from(stipulation.has_half));
    let (mut lines, mut line) = (Vec::new(), Vec::new());
    let mut is_solution = false;
    for token in tokens {
        match *token {
            Token::Number(number, is_second) => {
                let place = match number {
                    // The forced move after a reply to the series has a number of its own.
                    _ if stipulation.is_series && number > stipulation.moves.into() => {
                        line.len() + 1
                    }
                    _ if stipulation.is_series => number + usize::from(is_second),
                    _ => (number.checked_mul(2)? + usize::from(is_second)).checked_sub(1 + half)?,
                };
                let place = place.checked_sub(1).filter(|_| number > 1 || is_second == (half == 1));
                let goes_back = place.is_none_or(|place| place < line.len());
                if is_solution && goes_back && line.len() < plies {
                    return None;
                }
                line.truncate(place.unwrap_or(0));
                is_solution = place == Some(0) || is_solution && place == Some(line.len());
            }
            Token::Move(_, ref marks) if marks.contains('?') => is_solution = false,
            Token::Move(ref played, _) if is_solution => {
                line.push(played.clone());
                lines.extend((line.len() == plies).then(|| line.clone()));
            }
            Token::Unread if is_solution && line.len() < plies => return None,
            _ => {}
        }
    }
    let is_whole = !is_solution || line.len() >= plies;
    let sides = 1 + usize::from(stipulation.duplex == Duplex::Full);
    (is_whole && lines.len() >= sides).then_some(lines)
}
