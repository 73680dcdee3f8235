//! `scrambled`.

use std::rc::Rc;

use super::puzzle::Sliding;
use super::reasons::sentence;
use crate::engines::sliding as engine;
use crate::eval::{Answer, Call, Cx, Object, Result, seeded};
use crate::outcome::{Locate, SlidingError};

pub fn scrambled(sliding: &Rc<Sliding>, call: &Call, cx: &mut Cx) -> Result<Answer> {
    let distance = call[0].int_within(0, 1_000_000, "the distance", cx)?;
    let (mut random, solvability) = (seeded(&call[1], cx)?, sliding.solvability(call.span, cx)?);
    let none_so_far = || SlidingError::NoSuchDistance { distance }.at(call[0].span);
    if !solvability.is_solvable() {
        let help = "start from a board that can be solved, such as the goal";
        return Err(none_so_far().note(sentence(sliding, solvability, cx)).help(help));
    }
    let Sliding { puzzle, naming, tables, .. } = &**sliding;
    let found = engine::scrambled(puzzle, distance, &mut random, tables, &cx.budget)?;
    let next = Sliding::new(found.ok_or_else(none_so_far)?, Rc::clone(naming), tables.clone());
    Ok(Answer::new(Object::new(next, cx)))
}
