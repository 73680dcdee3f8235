//! Moves as a spec writes them: reading, playing and naming them.

use std::rc::Rc;

use super::picture::{Mark, called, cell_at, place};
use super::puzzle::{Naming, Sliding};
use crate::engines::sliding::{
    Content, DIRECTIONS, Direction, Puzzle, Step, is_separator, parse_runs,
};
use crate::eval::{Answer, Argument, Call, Cx, Notation, Object, Result, Value};
use crate::outcome::{Exhibit, IllegalMove, Locate, MoveError, Obstacle, Span, clip, count};

#[derive(Debug)]
struct Directions;

impl Notation for Directions {
    fn read(&self, text: &str) -> Result<String> {
        match parse_runs(text).as_deref() {
            // A lone digit could as well be the number of a tile.
            Ok(&[(direction, 1)]) if !text.trim_start().starts_with(char::is_numeric) => {
                Ok(DIRECTIONS[direction as usize].to_owned())
            }
            _ => Err(MoveError::NotADirection { written: clip(text, 30) }.into()),
        }
    }
}

/// The name in a `(piece, direction)`.
impl Notation for Naming {
    fn read(&self, text: &str) -> Result<String> {
        let name = text.trim();
        let is_piece = |name: Value| !self.pieces_named(&name).is_empty();
        if is_piece(name.into()) || name.parse().is_ok_and(|number| is_piece(Value::Int(number))) {
            return Ok(name.to_owned());
        }
        Err(MoveError::UnknownPiece { written: format!("`{}`", clip(text, 30)) }.into())
    }
}

pub fn direction_named(name: &str) -> Option<Value> {
    DIRECTIONS.contains(&name).then(|| Value::in_notation(name, Rc::new(Directions)))
}

/// One move, or several alike in a row.
pub struct Written {
    /// A piece's name, or one of its cells.
    piece: Option<Value>,
    pub direction: Direction,
    times: usize,
    span: Span,
}

/// Moves that were played up to the first that is not legal.
pub struct Played {
    pub position: Puzzle,
    steps: usize,
    /// In the puzzle's metric.
    pub moves: usize,
    pub illegal: Option<(IllegalMove, Span)>,
}

/// Steps as the spec's own values.
pub fn to_values(sliding: &Sliding, steps: &[Step], in_turn: bool, cx: &Cx) -> Result<Vec<Value>> {
    let directions = DIRECTIONS.map(|name| Value::in_notation(name, Rc::new(Directions)));
    if sliding.puzzle.blanks().len() == 1 {
        cx.make_room(steps.len() as u64)?;
        let ways = steps.iter().map(|step| sliding.naming.translate(step.direction));
        return Ok(ways.map(|way| directions[way as usize].clone()).collect());
    }
    cx.make_room(2 * steps.len() as u64)?;
    let mut position = sliding.puzzle.clone();
    let named = |&step: &Step| {
        cx.budget.check()?;
        let name = sliding.naming.name(step.piece);
        // Tiles that share a number are told apart by where they stand.
        let piece = match (sliding.naming.pieces_named(name), name.as_str()) {
            ([_], Some(word)) => Value::in_notation(word, sliding.naming.clone()),
            ([_], None) => name.clone(),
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
    let moves = Value::set(to_values(sliding, &sliding.puzzle.legal_steps(), false, cx)?);
    Ok(Answer::new(as_moves(sliding, moves)))
}

/// Marks a list or a set of moves, so that it reads a direction even when it is empty.
pub fn as_moves(sliding: &Sliding, moves: Value) -> Value {
    let has_one_blank = sliding.puzzle.blanks().len() == 1;
    if has_one_blank { moves.with_notation(Rc::new(Directions)) } else { moves }
}

pub fn solves(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    sliding.with_goal(call.span)?;
    let Played { position, steps, illegal, .. } = play(sliding, &call[0], cx)?;
    let is_solved = illegal.is_none() && position.is_solved();
    let sliding = Rc::clone(sliding);
    Ok(Answer::new(is_solved).evidenced(move |diagnostic, cx| {
        let mut frames =
            vec![sliding.frame(&position, format!("after {}", count(steps, "move")), cx)];
        diagnostic.notes.push(match &illegal {
            Some((illegal, _)) => format!("Move {illegal}."),
            None if is_solved => "The moves are legal, and end at the goal.".to_owned(),
            None => "The moves are legal, but do not end at the goal.".to_owned(),
        });
        frames.extend((illegal.is_none() && !is_solved).then(|| sliding.goal_frame(cx)));
        diagnostic.exhibits.extend((!is_solved).then_some(Exhibit::Sliding(frames)));
        Ok(())
    }))
}

pub fn after(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    let position = play_legally(sliding, &call[0], cx)?.position;
    let next = Sliding::new(position, Rc::clone(&sliding.naming), sliding.tables.clone());
    Ok(Answer::new(Object::new(next, cx)))
}

pub fn move_count(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    Ok(Answer::new(play_legally(sliding, &call[0], cx)?.moves))
}

fn play_legally(sliding: &Sliding, given: &Argument, cx: &Cx) -> Result<Played> {
    let mut played = play(sliding, given, cx)?;
    let Some((illegal, span)) = played.illegal.take() else { return Ok(played) };
    let caption = format!("after {}", count(played.steps, "move"));
    let names_tiles = !sliding.naming.blank_notation && played.position.blanks().len() == 1;
    let mut error = MoveError::Illegal { illegal, names_tiles }.at(span);
    error.exhibits.push(Exhibit::Sliding(vec![sliding.frame(&played.position, caption, cx)]));
    Err(error)
}

fn play(sliding: &Sliding, given: &Argument, cx: &Cx) -> Result<Played> {
    play_written(sliding, &read(sliding, given, cx)?, cx)
}

pub fn play_written(sliding: &Sliding, all: &[Written], cx: &Cx) -> Result<Played> {
    let (mut position, metric) = (sliding.puzzle.clone(), sliding.puzzle.rules().metric);
    let (mut steps, mut moves, mut last) = (0, 0, None);
    for written in all {
        let mut step = None;
        for _ in 0..written.times {
            cx.budget.check()?;
            // A piece that is named by its cell is the same piece on each repeat.
            if step.is_none() || written.piece.is_none() {
                step = written.step(&sliding.naming, &position, cx)?;
            }
            let Some(step) = step.filter(|&step| position.allows(step)) else {
                let way = written.direction as usize;
                let obstacle = match step {
                    Some(step) => Obstacle::Blocked(called(sliding.naming.name(step.piece), cx)),
                    None if written.piece.is_some() => Obstacle::NoPiece,
                    None if sliding.naming.blank_notation => Obstacle::Blocked("the blank".into()),
                    None => Obstacle::NoTile(["below", "above", "right of", "left of"][way]),
                };
                let (number, direction) = (steps + 1, DIRECTIONS[way]);
                let illegal = Some((IllegalMove { number, direction, obstacle }, written.span));
                return Ok(Played { position, steps, moves, illegal });
            };
            position.take(step);
            steps += 1;
            moves += usize::from(!last.replace(step).is_some_and(|last| metric.joins(last, step)));
        }
    }
    Ok(Played { position, steps, moves, illegal: None })
}

impl Written {
    fn step(&self, naming: &Naming, position: &Puzzle, cx: &Cx) -> Result<Option<Step>> {
        let direction = self.direction;
        let Some(name) = &self.piece else {
            return Ok(position.entering(position.blanks()[0], naming.translate(direction)));
        };
        if let Some(cell) = name.as_pair().and_then(|pair| cell_at(position.rules().grid, pair)) {
            let Content::Piece(piece) = position.contents()[cell] else { return Ok(None) };
            return Ok(Some(Step { piece, direction }));
        }
        let steps = naming.pieces_named(name).iter().map(|&piece| Step { piece, direction });
        match steps.clone().filter(|&step| position.allows(step)).collect::<Vec<_>>()[..] {
            [] => Ok(steps.clone().next()),
            [step] => Ok(Some(step)),
            _ => Err(MoveError::Ambiguous { piece: called(name, cx) }.at(self.span)),
        }
    }
}

pub fn read(sliding: &Sliding, given: &Argument, cx: &Cx) -> Result<Vec<Written>> {
    let several_blanks = sliding.puzzle.blanks().len() > 1;
    let is_step = |items: &[Value]| several_blanks && matches!(items, [_, Value::Str(_)]);
    let items = match given.constant()? {
        Value::Str(_) => vec![given.clone()],
        // A table gives the codes `202` as a number.
        Value::Int(codes @ 0..) => vec![Argument::new(codes.to_string().into(), given.span)],
        Value::List(list) if list.is_tuple() && is_step(list.items()) => vec![given.clone()],
        Value::List(_) => given.parts(cx)?,
        _ => return Err(given.mismatch("a list of moves, or text such as `\"LLU\"`", cx)),
    };
    let mut moves = Vec::with_capacity(items.len());
    for item in &items {
        cx.budget.check()?;
        let mut add = |piece: Option<&Value>, way: &Value| -> Result<()> {
            let piece = piece.map(|name| read_piece(sliding, name, cx)).transpose()?;
            if piece.is_none() && several_blanks {
                return Err(MoveError::NoPiece.into());
            }
            for (direction, times) in read_directions(way, cx)? {
                moves.push(Written { piece: piece.clone(), direction, times, span: item.span });
            }
            Ok(())
        };
        match (item.value.as_slice(), item.value.as_str()) {
            (Some([piece, way]), _) => add(Some(piece), way),
            (_, Some(text))
                if several_blanks
                    || (sliding.puzzle.rules().rails
                        && text
                            .split(is_separator)
                            .any(|it| read_signed(sliding, it).is_some())) =>
            {
                let words = text.split(is_separator).filter(|word| !word.is_empty());
                let signed = |word| read_signed(sliding, word);
                let words = words
                    .flat_map(|word| signed(word).map_or_else(|| vec![word.into()], Vec::from));
                match words.collect::<Vec<Value>>().as_chunks() {
                    (pairs, []) => pairs.iter().try_for_each(|[piece, way]| add(Some(piece), way)),
                    _ => Err(MoveError::NoPiece.into()),
                }
            }
            _ => add(None, &item.value),
        }
        .map_err(|error| error.or_at(item.span))?;
    }
    Ok(moves)
}

/// Rush Hour's `A+1` as a piece and a run: plus is right or down, and minus left or up.
fn read_signed(sliding: &Sliding, word: &str) -> Option<[Value; 2]> {
    let rules = sliding.puzzle.rules();
    let (name, cells) =
        word.trim_end_matches('.').rsplit_once(['+', '-', '−']).filter(|_| rules.rails)?;
    let cells: usize = cells.parse().ok()?;
    let piece = sliding.naming.pieces_named(&name.into()).first();
    let is_upright = piece.map(|&it| &rules.class(it).shape).is_some_and(|it| it.height > it.width);
    let way = 2 * usize::from(!is_upright) + usize::from(word[name.len()..].starts_with('+'));
    Some([name.into(), format!("{}{cells}", DIRECTIONS[way]).into()])
}

fn read_piece(sliding: &Sliding, name: &Value, cx: &Cx) -> Result<Value> {
    if name.as_pair().is_some_and(|pair| cell_at(sliding.puzzle.rules().grid, pair).is_some()) {
        return Ok(name.clone());
    }
    match Mark::read(&Argument::new(name.clone(), Span::default()), false, cx) {
        Ok(Mark::Name(name)) if !sliding.naming.pieces_named(&name).is_empty() => Ok(name),
        _ => Err(MoveError::UnknownPiece { written: cx.brief(name) }.into()),
    }
}

/// A number from 0 to 3, or text.
fn read_directions(given: &Value, cx: &Cx) -> Result<Vec<(Direction, usize)>> {
    let runs = match given {
        Value::Int(number @ 0..4) => Ok(vec![(Direction::ALL[*number as usize], 1)]),
        Value::Str(text) => parse_runs(&text.text).map_err(|part| format!("`{}`", clip(part, 30))),
        _ => Err(cx.brief(given)),
    };
    Ok(runs.map_err(|written| MoveError::NotAMove { written })?)
}
