//! Moves as a spec writes them: reading, playing and naming them.

use std::rc::Rc;

use super::picture::{Mark, called, cell_at, place};
use super::puzzle::Sliding;
use crate::engines::sliding::{Content, Direction, Puzzle, Step};
use crate::eval::value::{Answer, Argument, Call, Cx, Object, Result, Value};
use crate::outcome::source::Span;
use crate::outcome::wording::{clip, count};
use crate::outcome::{Diagnostic, Exhibit, codes::sliding::BAD_SLIDE};

/// In the order of [`Direction::ALL`].
pub const DIRECTIONS: [&str; 4] = ["Up", "Down", "Left", "Right"];
const ARROWS: [&str; 4] = ["↑", "↓", "←", "→"];

/// One move, or several alike in a row.
struct Written {
    /// A piece's name, or one of its cells.
    piece: Option<Value>,
    direction: Direction,
    times: usize,
    span: Span,
}

/// The first move that is not legal.
struct Blocked {
    sentence: String,
    span: Span,
}

/// Steps as the spec's own values.
pub fn to_values(sliding: &Sliding, steps: &[Step], in_turn: bool, cx: &Cx) -> Result<Vec<Value>> {
    let directions = DIRECTIONS.map(Value::from);
    if sliding.puzzle.blanks().len() == 1 {
        cx.make_room(steps.len() as u64)?;
        let named =
            |step: &Step| directions[sliding.legend.translate(step.direction) as usize].clone();
        return Ok(steps.iter().map(named).collect());
    }
    cx.make_room(2 * steps.len() as u64)?;
    let mut position = sliding.puzzle.clone();
    let named = |&step: &Step| {
        cx.budget.check()?;
        let name = sliding.legend.name(step.piece);
        // Tiles that share a number are told apart by where they stand.
        let piece = match sliding.legend.pieces_named(name) {
            [_] => name.clone(),
            _ => place(position.rules().grid, position.anchors()[step.piece.0]),
        };
        if in_turn {
            position.take(step);
        }
        Ok(Value::tuple([piece, directions[step.direction as usize].clone()]))
    };
    steps.iter().map(named).collect()
}

pub fn legal_moves(sliding: &Rc<Sliding>, _: &Call, cx: &mut Cx) -> Result<Answer> {
    Ok(Answer::new(Value::set(to_values(sliding, &sliding.puzzle.legal_steps(), false, cx)?)))
}

pub fn solves(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    sliding.with_goal(call.span)?;
    let (position, played, blocked) = play(sliding, &call[0], cx)?;
    let is_solved = blocked.is_none() && position.is_solved();
    let sliding = Rc::clone(sliding);
    Ok(Answer::new(is_solved).evidenced(move |diagnostic, cx| {
        let here = sliding.frame(&position, format!("after {}", count(played, "move")), None, cx);
        let (note, frames) = match &blocked {
            Some(blocked) => (format!("Move {}.", blocked.sentence), vec![here]),
            None if is_solved => {
                ("The moves are legal, and end at the goal.".to_owned(), Vec::new())
            }
            None => (
                "The moves are legal, but do not end at the goal.".to_owned(),
                vec![here, sliding.goal_frame(cx)],
            ),
        };
        diagnostic.notes.push(note);
        diagnostic.exhibits.extend((!frames.is_empty()).then_some(Exhibit::Sliding(frames)));
        Ok(())
    }))
}

pub fn after(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    let (position, played, blocked) = play(sliding, &call[0], cx)?;
    if let Some(Blocked { sentence, span }) = blocked {
        let mut error = Diagnostic::error(&BAD_SLIDE, format!("move {sentence}")).or_at(span);
        let frame = sliding.frame(&position, format!("after {}", count(played, "move")), None, cx);
        error.exhibits.push(Exhibit::Sliding(vec![frame]));
        let by_tile = sliding.legend.translate(Direction::Up) == Direction::Up
            && position.blanks().len() == 1;
        return Err(error.help(if by_tile {
            "a move names where the tile goes; for where the blank goes, state `notation blank`"
        } else {
            "`legal_moves` lists what can be played"
        }));
    }
    Ok(Answer::new(Object::new(
        Sliding::new(position, Rc::clone(&sliding.legend), sliding.tables.clone()),
        cx,
    )))
}

/// The position after the moves, or before the first that is not legal, and how many were played.
fn play(sliding: &Sliding, given: &Argument, cx: &Cx) -> Result<(Puzzle, usize, Option<Blocked>)> {
    let mut position = sliding.puzzle.clone();
    let mut played = 0;
    for written in read(sliding, given, cx)? {
        let mut step = None;
        for _ in 0..written.times {
            cx.budget.check()?;
            // A piece that is named by its cell is the same piece on each repeat.
            step = match step.filter(|_| written.piece.is_some()) {
                Some(step) => Some(step),
                None => find_step(sliding, &position, &written, cx)?,
            };
            let Some(step) = step.filter(|&step| position.allows(step)) else {
                let way = DIRECTIONS[written.direction as usize];
                let why = match step {
                    Some(step) => format!(
                        "{} cannot go that way",
                        called(sliding.legend.name(step.piece), cx)
                    ),
                    None if written.piece.is_some() => "no such piece can go that way".to_owned(),
                    None if sliding.legend.translate(written.direction) != written.direction => {
                        "the blank cannot go that way".to_owned()
                    }
                    None => format!(
                        "no tile is {} the blank",
                        ["below", "above", "right of", "left of"][written.direction as usize]
                    ),
                };
                let sentence = format!("{}, {way}, is not legal: {why}", played + 1);
                return Ok((position, played, Some(Blocked { sentence, span: written.span })));
            };
            position.take(step);
            played += 1;
        }
    }
    Ok((position, played, None))
}

fn find_step(
    sliding: &Sliding,
    position: &Puzzle,
    written: &Written,
    cx: &Cx,
) -> Result<Option<Step>> {
    let direction = written.direction;
    let Some(name) = &written.piece else {
        return Ok(position.entering(position.blanks()[0], sliding.legend.translate(direction)));
    };
    if let Some(cell) = name.as_pair().and_then(|pair| cell_at(position.rules().grid, pair)) {
        let Content::Piece(piece) = position.contents()[cell] else { return Ok(None) };
        return Ok(Some(Step { piece, direction }));
    }
    let steps = sliding.legend.pieces_named(name).iter().map(|&piece| Step { piece, direction });
    match steps.clone().filter(|&step| position.allows(step)).collect::<Vec<_>>()[..] {
        [] => Ok(steps.clone().next()),
        [step] => Ok(Some(step)),
        _ => Err(Diagnostic::error(
            &BAD_SLIDE,
            format!("more than one {} can go that way", called(name, cx)),
        )
        .or_at(written.span)
        .help("name it by its cell, as in `((2, 1), Down)`")),
    }
}

fn read(sliding: &Sliding, given: &Argument, cx: &Cx) -> Result<Vec<Written>> {
    let several_blanks = sliding.puzzle.blanks().len() > 1;
    let items = match given.constant()? {
        Value::Str(_) => vec![given.clone()],
        Value::List(list)
            if several_blanks && list.is_tuple() && matches!(list.items(), [_, Value::Str(_)]) =>
        {
            vec![given.clone()]
        }
        Value::List(_) => given.parts(cx)?,
        _ => return Err(given.mismatch("a list of moves, or text such as `\"LLU\"`", cx)),
    };
    let mut moves = Vec::with_capacity(items.len());
    for item in &items {
        cx.budget.check()?;
        let mut add = |piece: Option<&Value>, way: &Value| {
            let piece = piece.map(|name| read_piece(sliding, name, cx)).transpose()?;
            if piece.is_none() && several_blanks {
                return Err(no_piece_named());
            }
            let runs = read_directions(way, cx)?.into_iter();
            moves.extend(runs.map(|(direction, times)| Written {
                piece: piece.clone(),
                direction,
                times,
                span: item.span,
            }));
            Ok(())
        };
        match (item.value.as_slice(), item.value.as_str()) {
            (Some([piece, way]), _) => add(Some(piece), way),
            (_, Some(text)) if several_blanks => {
                let words: Vec<Value> = text
                    .split(is_separator)
                    .filter(|word| !word.is_empty())
                    .map(Value::from)
                    .collect();
                let (pairs, rest) = words.as_chunks();
                if rest.is_empty() {
                    pairs.iter().try_for_each(|[piece, way]| add(Some(piece), way))
                } else {
                    Err(no_piece_named())
                }
            }
            _ => add(None, &item.value),
        }
        .map_err(|error| error.or_at(item.span))?;
    }
    Ok(moves)
}

fn no_piece_named() -> Diagnostic {
    Diagnostic::error(&BAD_SLIDE, "with more than one blank, each move names its piece")
        .help("write a list such as `[(\"A\", Down), (\"B\", Left)]`, or text such as `\"A down, B left2\"`")
}

fn read_piece(sliding: &Sliding, name: &Value, cx: &Cx) -> Result<Value> {
    if name.as_pair().is_some_and(|pair| cell_at(sliding.puzzle.rules().grid, pair).is_some()) {
        return Ok(name.clone());
    }
    match Mark::read(&Argument::new(name.clone(), Span::default()), false, cx) {
        Ok(Mark::Name(name)) if !sliding.legend.pieces_named(&name).is_empty() => Ok(name),
        _ => Err(Diagnostic::error(
            &BAD_SLIDE,
            format!("{} is neither a piece nor a cell of this board", cx.brief(name)),
        )
        .help("a move is `(piece, direction)`; `legal_moves` lists some")),
    }
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",;".contains(character)
}

/// A number from 0 to 3, or text of words, initials or arrows, each with an optional count.
fn read_directions(given: &Value, cx: &Cx) -> Result<Vec<(Direction, usize)>> {
    let not_a_move = |what: String| {
        Diagnostic::error(&BAD_SLIDE, format!("{what} is not a move")).help(
            "write `Up`, `Down`, `Left` or `Right`, text such as `\"L2 U\"`, or in a list 0 to 3",
        )
    };
    let text = match given {
        Value::Int(number @ 0..4) => return Ok(vec![(Direction::ALL[*number as usize], 1)]),
        Value::Str(text) => &text.text,
        _ => return Err(not_a_move(cx.brief(given))),
    };
    let mut runs = Vec::new();
    for word in text.split(|character| is_separator(character) || character == '-') {
        let mut rest = word;
        while !rest.is_empty() {
            let spelling = |way: Direction| {
                let name = DIRECTIONS[way as usize];
                let opens = |spelling: &&str| {
                    rest.get(..spelling.len())
                        .is_some_and(|start| start.eq_ignore_ascii_case(spelling))
                };
                Some((way, [name, &name[..1], ARROWS[way as usize]].into_iter().find(opens)?.len()))
            };
            let unreadable = || not_a_move(format!("`{}`", clip(word, 30)));
            let (direction, length) =
                Direction::ALL.into_iter().find_map(spelling).ok_or_else(unreadable)?;
            let after = rest[length..].trim_start_matches(|digit: char| digit.is_ascii_digit());
            let digits = &rest[length..rest.len() - after.len()];
            let times = if digits.is_empty() {
                Some(1)
            } else {
                digits.parse().ok().filter(|&times| times > 0)
            };
            runs.push((direction, times.ok_or_else(unreadable)?));
            rest = after;
        }
    }
    Ok(runs)
}
