//! A set of squares as a student writes it, against the right one.

use std::collections::BTreeSet;

use crate::engines::attack::Square;
use crate::eval::{Answer, Argument, Cx, Result, Value};
use crate::kinds::board::puzzle::Puzzle;
use crate::kinds::board::reading::{Written, square_value};
use crate::kinds::grade::{self, Verdict, tidy_moves};
use crate::outcome::some_of;

type Squares = BTreeSet<(i64, i64)>;

pub fn grade(puzzle: &Puzzle, answer: &Argument, aim: &Argument, cx: &Cx) -> Result<Answer> {
    let right = Written::read_several(aim, cx)?.into_iter();
    let right =
        right.map(|it| it.within(puzzle.size()).map(|_| it.pair)).collect::<Result<Squares>>()?;
    let judge = || {
        let Some(given) = read(&answer.value, cx) else {
            let example = puzzle.names.of(Square::new(0, 0));
            let reason =
                format!("Cannot read {} as squares, such as {example}.", cx.brief(&answer.value));
            return Ok(Verdict::Unreadable.because(reason));
        };
        let name = |&(row, col): &(i64, i64)| {
            let square = Written { pair: (row, col), span: answer.span }.within(puzzle.size());
            square.map_or_else(|_| format!("({row}, {col})"), |it| puzzle.names.of(it))
        };
        let fault = |(lead, squares): (&str, Squares)| {
            (!squares.is_empty())
                .then(|| format!("{lead} {}.", some_of(squares.iter().map(name), 8, "and")))
        };
        let faults = [("It should not have", &given - &right), ("It leaves out", &right - &given)];
        Ok(match faults.into_iter().filter_map(fault).collect::<Vec<_>>().join(" ") {
            reason if reason.is_empty() => {
                Verdict::Best.because("These are just the right squares.")
            }
            reason => Verdict::Wrong.because(reason),
        })
    };
    grade::grade(answer, judge, || Ok(!right.is_empty()))
}

/// Names such as `c3`, and rows and columns such as `(3, 3)`.
fn read(answer: &Value, cx: &Cx) -> Option<Squares> {
    let text = cx.display(answer);
    let words = tidy_moves(&text.replace(['(', ')', '{', '}'], " ")).to_lowercase();
    let (mut words, mut squares) = (words.split_whitespace(), Squares::new());
    while let Some(word) = words.next() {
        squares.insert(match word.parse() {
            Ok(row) => (row, words.next()?.parse().ok()?),
            Err(_) => square_value(Square::named(word)?).as_pair()?,
        });
    }
    (!squares.is_empty() || ["[]", "{}"].contains(&text.trim())).then_some(squares)
}
