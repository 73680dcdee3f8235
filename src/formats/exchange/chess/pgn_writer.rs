//! Problems as games in Portable Game Notation, with their solutions as the moves.

use super::exported::each_problem;
use crate::formats::exchange::Conversion;
use crate::formats::exchange::spec_text::one_line;
use crate::outcome::FileOutcome;
use crate::outcome::board::{Attack, Export, Line, Ply, Solved, Stated};

/// The standard's limit.
const WIDTH: usize = 79;

pub fn write(outcome: &FileOutcome) -> Conversion {
    each_problem(outcome, game)
}

/// A move, and those that may follow it. The first of them is the main line.
struct Node {
    san: String,
    next: Vec<Node>,
}

fn game(title: &str, export: &Export, problem: &Stated) -> Result<String, String> {
    let count = |is_white| {
        problem.diagram.men.iter().filter(|it| it.letter == 'K' && it.is_white == is_white).count()
    };
    if !problem.fairies.is_empty() || [count(true), count(false)] != [1, 1] {
        return Err("PGN has only the chess pieces, and one king a side".to_owned());
    }
    let (authors, source) = (export.authors.join("; "), export.source.join("; "));
    let roster = [
        ("Event", title),
        ("Site", &source),
        ("Date", "????.??.??"),
        ("Round", ""),
        ("White", &authors),
        ("Black", ""),
        ("Result", "*"),
    ];
    let fields: Vec<_> = problem.fen.split(' ').collect();
    let is_chess960 = fields.get(2).is_some_and(|it| it.contains(|right| !"KQkq-".contains(right)));
    let stipulation = problem.stipulation.map(|it| it.to_string());
    let tags = (roster.into_iter().chain([("SetUp", "1"), ("FEN", &problem.fen)]))
        .chain(stipulation.as_deref().map(|it| ("Stipulation", it)))
        .chain(is_chess960.then_some(("Variant", "Chess960")));
    let tag = |(name, value): (&str, &str)| {
        let value = one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
        format!("[{name} \"{}\"]\n", if value.is_empty() { "?" } else { &value })
    };
    let (mut words, mut firsts) = (Vec::new(), Vec::new());
    match &problem.solution {
        Some(Solved::Keys(solution)) => {
            firsts.extend(solution.keys.iter().map(|key| attack(key, " $1")));
            let tries = solution.tries.iter().filter(|_| !solution.keys.is_empty());
            firsts.extend(tries.map(|it| {
                node(&it.attack.ply, " $2", vec![node(&it.refutation, " $1", Vec::new())])
            }));
        }
        Some(Solved::Lines(score)) => {
            score.solutions.shown.iter().for_each(|line| add_line(&mut firsts, line));
            let more = score.solutions.left_out;
            words.extend((more > 0).then(|| format!("{{{more} more solutions are left out.}}")));
        }
        None => {
            words.extend(stipulation.as_ref().map(|_| "{The solution is undecided.}".to_owned()));
        }
    }
    let number: usize = fields.last().and_then(|it| it.parse().ok()).unwrap_or(1);
    write_moves(&firsts, 2 * number + usize::from(fields.get(1) == Some(&"b")), true, &mut words);
    words.push("*".to_owned());
    Ok(format!("{}\n{}", tags.map(tag).collect::<String>(), wrapped(&words)))
}

fn node(ply: &Ply, mark: &str, next: Vec<Node>) -> Node {
    Node { san: format!("{}{mark}", ply.san.trim_end_matches('=')), next }
}

fn attack(played: &Attack, mark: &str) -> Node {
    let mut defences: Vec<_> = played.defences.iter().flatten().collect();
    defences.sort_by_key(|defence| defence.allows_threat);
    let defences = defences.into_iter().map(|defence| {
        node(&defence.ply, "", defence.continuations.iter().map(|next| attack(next, "")).collect())
    });
    node(&played.ply, mark, defences.collect())
}

/// In a series the other side passes, which PGN programs write as `--`.
fn add_line(mut choices: &mut Vec<Node>, line: &Line) {
    let is_white = |ply: &Ply| ply.after.iter().any(|man| man.square == ply.to && man.is_white);
    for (index, (_, ply)) in line.iter().enumerate() {
        let passes = index > 0 && is_white(&line[index - 1].1) == is_white(ply);
        let pass = passes.then(|| Node { san: "--".to_owned(), next: Vec::new() });
        for step in pass.into_iter().chain([node(ply, "", Vec::new())]) {
            let known = choices.iter().position(|it| it.san == step.san).unwrap_or(choices.len());
            choices.extend((known == choices.len()).then_some(step));
            choices = &mut choices[known].next;
        }
    }
}

/// `ply` is even for White. Black's move has its number only at a start, or after a variation.
fn write_moves(choices: &[Node], ply: usize, needs_number: bool, words: &mut Vec<String>) {
    let Some((main, others)) = choices.split_first() else { return };
    let number = match ply % 2 {
        0 => format!("{}. ", ply / 2),
        _ if needs_number => format!("{}... ", ply / 2),
        _ => String::new(),
    };
    words.push(number + &main.san);
    for other in others {
        let start = words.len();
        write_moves(std::slice::from_ref(other), ply, true, words);
        words[start].insert(0, '(');
        words.last_mut().into_iter().for_each(|last| last.push(')'));
    }
    write_moves(&main.next, ply + 1, !others.is_empty(), words);
}

fn wrapped(words: &[String]) -> String {
    let (mut text, mut column) = (String::new(), 0);
    for word in words {
        if column > 0 {
            let fits = column + 1 + word.len() <= WIDTH;
            text.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        text += word;
        column += word.len();
    }
    text + "\n"
}
