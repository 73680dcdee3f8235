//! States problems as a spec, which expects each to be sound and to have its published solution.

use super::problem::{Kind, Part, Problem};
use crate::formats::exchange::spec_text::{comment, one_line, quoted};
use crate::formats::exchange::{Conversion, Input};
use crate::model::{Duplex, Stipulation};
use crate::outcome::{ExchangeError, Locate, clip, count};

/// How far to look for a mate whose length a file does not give.
pub const LONGEST_UNSTATED_MATE: u8 = 10;

pub fn state<'t>(input: Input, problems: impl IntoIterator<Item = Problem<'t>>) -> Conversion {
    let mut specs = Conversion::default();
    for (number, mut problem) in (1..).zip(problems) {
        let heading = [&problem.title, &problem.authors].into_iter().find(|it| !it.is_empty());
        let heading = heading.map(|words| format!(". {}", clip(&one_line(&words.join("; ")), 80)));
        let title = format!("{number}{}", heading.unwrap_or_default());
        let (name, first_line) = (format!("problem {title}"), problem.text.trim().lines().next());
        let start = input.span_of(first_line.unwrap_or_default());
        let board = board(&title, &mut problem);
        if let Some((part, reason)) = problem.fault {
            specs.add_text(&comment(
                &format!("Left out: {name}, as {reason}.\n{}", problem.text),
                "",
            ));
            let place = Some(input.span_of(part)).filter(|span| span.end > 0).unwrap_or(start);
            specs.diagnostics.push(ExchangeError::CannotState { name, reason }.at(place));
            continue;
        }
        specs.add(&board);
        if problem.has_unread_solution {
            specs.diagnostics.push(ExchangeError::UnreadSolution { name }.at(start));
        }
    }
    specs
}

fn board(title: &str, problem: &mut Problem) -> String {
    let mut lines = Vec::new();
    for (keyword, credits) in [("author", &problem.authors), ("source", &problem.source)] {
        lines.extend(credits.iter().map(|credit| format!("{keyword} {}", quoted(credit))));
    }
    let lists = [true, false].map(|is_white| piece_list(problem, is_white));
    let pieces = problem.fairies.iter();
    lines.extend(
        pieces.map(|(it, letter)| format!("piece {} = \"{}\" as \"{letter}\"", it.name, it.betza)),
    );
    lines.extend(problem.fen.iter().map(|fen| format!("position {}", quoted(fen))));
    let lists = ["white", "black"].into_iter().zip(lists).filter(|(_, list)| !list.is_empty());
    lines.extend(lists.map(|(side, list)| format!("{side} \"{list}\"")));
    if !problem.lost_castling.is_empty() {
        let rights = "KQkq".replace(|right| problem.lost_castling.contains(right), "");
        lines.push(format!("castling \"{}\"", if rights.is_empty() { "-" } else { &rights }));
    }
    lines.extend(problem.en_passant.iter().map(|square| format!("en_passant {square}")));
    let mut text = format!("board {} {{\n", quoted(title));
    text.extend(lines.iter().flat_map(|line| ["  ", line, "\n"]));
    text.extend(problem.notes.iter().map(|note| comment(note, "  ")));
    for (index, part) in problem.parts.iter().enumerate() {
        let has_twins = problem.parts.len() > 1 || !part.changes.is_empty();
        let lines = questions(part, has_twins.then_some(index), problem.intended);
        text.push('\n');
        text.extend(lines.iter().flat_map(|line| ["  ", line, "\n"]));
    }
    text + "}\n"
}

/// The king first, and the pawns last.
fn piece_list(problem: &mut Problem, is_white: bool) -> String {
    let own = problem.men.iter().filter(|(_, man)| man.0 == is_white);
    let mut men: Vec<_> = own.map(|(square, man)| (man.1, square.clone())).collect();
    men.sort_by_key(|(kind, _)| match kind {
        Kind::Chess(letter) => "KQRBN P".find(*letter),
        Kind::Fairy(_) => "KQRBN P".find(' '),
    });
    let mut entries = Vec::new();
    for (kind, square) in men {
        match problem.letter(kind) {
            Ok(letter) => entries.push(format!("{letter}{square}")),
            Err(reason) => problem.refuse(("", reason)),
        }
    }
    entries.join(" ")
}

/// The letter of a twin: `a` to `z`, and then `z1` and so on, as Popeye has it.
pub fn twin_letter(index: usize) -> String {
    ('a'..='z').nth(index).map_or_else(|| format!("z{}", index - 25), String::from)
}

fn questions(part: &Part, twin: Option<usize>, intended: Option<u64>) -> Vec<String> {
    let letter = twin.map(twin_letter);
    let name = letter.as_ref().map_or("it".to_owned(), |letter| format!("twin_{letter}"));
    let label = letter.map(|letter| format!("{letter}) ")).unwrap_or_default();
    let changes = part.changes.join(", ");
    let board = if changes.is_empty() { String::new() } else { format!("twin(\"{changes}\").") };
    let mut lines = Vec::new();
    let stipulation = if let Some(stipulation) = part.stipulation {
        stipulation.to_string()
    } else {
        lines.push(format!("let moves = shortest_mate({LONGEST_UNSTATED_MATE})"));
        lines.push("expect \"there is a mate\": moves != none".to_owned());
        "#{if moves == none then 1 else moves}".to_owned()
    };
    lines.push(format!("let {name} = {board}problem(\"{stipulation}\")"));
    let heading = if part.stipulation.is_some() { &stipulation } else { "#{moves}" };
    let gap = if changes.is_empty() { "" } else { ": " };
    lines.push(format!("ask \"{label}{changes}{gap}{heading}\": {name}"));
    let is_battle = part.stipulation.is_none_or(Stipulation::is_battle);
    let field = if is_battle { "keys" } else { "lines" };
    let solutions = part.published.iter().flatten().map(|moves| {
        let moves = moves.iter().map(|it| quoted(it)).collect::<Vec<_>>().join(", ");
        if is_battle { moves } else { format!("[{moves}]") }
    });
    let solutions: Vec<_> = solutions.collect();
    let published = format!("expect \"{label}as published\": {name}.{field} == {{");
    if is_battle || solutions.len() == 1 {
        lines.extend(
            part.published.as_ref().map(|_| format!("{published}{}}}", solutions.join(", "))),
        );
    } else if part.published.is_some() {
        lines.push(published);
        lines.extend(solutions.iter().map(|line| format!("  {line},")));
        lines.push("}".to_owned());
    }
    // A diagram that names no number has one solution, and a duplex one for each side.
    let sides = 1 + u64::from(part.stipulation.is_some_and(|it| it.duplex == Duplex::Full));
    let wanted = intended.map(|it| it * sides).or(part.published.is_none().then_some(sides));
    if let Some(wanted) = wanted.filter(|&wanted| wanted != solutions.len() as u64) {
        let solutions = count(wanted, "solution");
        lines.push(format!("expect \"{label}{solutions}\": len({name}.{field}) == {wanted}"));
    }
    if part.stipulation.is_some() {
        lines.push(format!("expect \"{label}nothing shorter\": {name}.shorter == {{}}"));
    }
    lines
}
