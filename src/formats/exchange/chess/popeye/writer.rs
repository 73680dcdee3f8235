//! Problems as input for Popeye, in English.

use crate::formats::exchange::Conversion;
use crate::formats::exchange::chess::exported::each_problem;
use crate::formats::exchange::chess::fairies::{FAIRIES, Fairy};
use crate::formats::exchange::spec_text::one_line;
use crate::model::geometry::Movement;
use crate::outcome::FileOutcome;
use crate::outcome::board::{Export, Man, Stated};

/// Popeye stops at a line of more than 255 bytes.
const LONGEST_TEXT: usize = 200;

pub fn write(outcome: &FileOutcome) -> Conversion {
    let mut opening = "BeginProblem";
    let mut input = each_problem(outcome, |title, export, problem| {
        let commands = commands(title, export, problem)?.join("\n");
        Ok(format!("{}\n{commands}\n", std::mem::replace(&mut opening, "NextProblem")))
    });
    input.add_text("EndProblem\n");
    input
}

fn commands(title: &str, export: &Export, problem: &Stated) -> Result<Vec<String>, String> {
    let stipulation = problem.stipulation.ok_or("the spec asks no `problem` of it")?;
    let mut lines = Vec::new();
    let title = [title.to_owned()];
    for (command, texts) in
        [("Title", &title[..]), ("Author", &export.authors), ("Origin", &export.source)]
    {
        for text in texts.iter().map(|text| one_line(text)) {
            let mut rest = text.as_str();
            while !rest.is_empty() {
                let (line, more) = rest.split_at(rest.floor_char_boundary(LONGEST_TEXT));
                lines.push(format!("{command} {line}"));
                rest = more;
            }
        }
    }
    let mut options = Vec::from_iter(stipulation.is_battle().then(|| "Variations".to_owned()));
    for (is_white, colour, no_king) in [(true, "White", "NoWk"), (false, "Black", "NoBk")] {
        let mut men: Vec<_> =
            problem.diagram.men.iter().filter(|man| man.is_white == is_white).collect();
        men.sort_by_key(|man| "KQRBN P".find(man.letter).or("KQRBN P".find(' ')));
        match men.iter().filter(|man| man.letter == 'K').count() {
            0 => options.push(no_king.to_owned()),
            1 => {}
            _ => return Err("Popeye takes one king a side".to_owned()),
        }
        let entries =
            men.into_iter().map(|man| entry(*man, problem)).collect::<Result<Vec<_>, _>>()?;
        lines.extend(
            (!entries.is_empty()).then(|| format!("Pieces {colour} {}", entries.join(" "))),
        );
    }
    lines.push(format!("Stipulation {stipulation}"));
    options.extend(rights(problem, stipulation.black_starts())?);
    lines.extend((!options.is_empty()).then(|| format!("Option {}", options.join(" "))));
    Ok(lines)
}

fn entry(man: Man, problem: &Stated) -> Result<String, String> {
    let code = match problem.fairies.iter().find(|(letter, _)| *letter == man.letter) {
        Some((letter, movement)) => {
            let is_alike =
                |it: &&Fairy| Movement::from_betza(it.betza).is_ok_and(|it| it == *movement);
            let fairy = FAIRIES.iter().find(is_alike);
            fairy.ok_or(format!("puz knows no code of Popeye's for the piece {letter}"))?.codes[0]
                .to_uppercase()
        }
        None => man.letter.to_string().replace('N', "S"),
    };
    Ok(format!("{code}{}{}", char::from(b'a' + man.square.1 - 1), man.square.0))
}

/// The options for who starts, who may castle and who may capture en passant.
fn rights(problem: &Stated, black_starts: bool) -> Result<Vec<String>, String> {
    let fields: Vec<_> = problem.fen.split(' ').collect();
    let [_, turn, castling, passed, ..] = fields[..] else { return Ok(Vec::new()) };
    if castling.contains(|right| !"KQkq-".contains(right)) {
        return Err("Popeye has no castling of Chess960".to_owned());
    }
    let mut options =
        Vec::from_iter(((turn == "b") != black_starts).then(|| "HalfDuplex".to_owned()));
    let holds = |square, letter| {
        problem.diagram.men.contains(&Man { square, is_white: square.0 == 1, letter })
    };
    let rooks =
        [('Q', (1, 1), "a1"), ('K', (1, 8), "h1"), ('q', (8, 1), "a8"), ('k', (8, 8), "h8")];
    let is_barred = |&(right, at, _): &(char, (u8, u8), &str)| {
        !castling.contains(right) && holds(at, 'R') && holds((at.0, 5), 'K')
    };
    let barred: String = rooks.into_iter().filter(is_barred).map(|(.., name)| name).collect();
    options.extend((!barred.is_empty()).then(|| format!("NoCastling {barred}")));
    if let Some((file, rank @ ("3" | "6"))) = passed.split_at_checked(1) {
        let [from, to] = if rank == "3" { [2, 4] } else { [7, 5] };
        options.push(format!("EnPassant {file}{from}{passed}{file}{to}"));
    }
    Ok(options)
}
