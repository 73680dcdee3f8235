//! Source text that is also a value. A constraint without a label is named by its text, and so is a
//! cell of `givens` that is no plain variable. A spec can compute with such a name or compare it
//! with loaded data, so the text may change only where no name can be read at all.

use std::ops::Range;

use crate::kinds::VOCABULARY;
use crate::syntax::{Token, TokenKind};

/// The answers of a `csp` that hold no constraint's name. Any other is taken to hold one.
const NAMELESS: [&str; 13] = [
    "satisfiable",
    "unique",
    "solution_count",
    "optimum",
    "solution",
    "solutions",
    "assuming",
    "possible",
    "relation",
    "relations",
    "generate",
    "random_solution",
    "difficulty",
];

/// The runs of tokens whose text must stay as it is, in order.
pub fn pinned(text: &str, tokens: &[Token]) -> Vec<Range<usize>> {
    let word = |at: usize| tokens.get(at).map_or("", |token| &text[token.range.clone()]);
    let is_keyword = |at: usize, keyword| tokens[at].statement_end.is_some() && word(at) == keyword;
    let statement_end = |at: usize| {
        tokens.partition_point(|token| Some(token.range.start) < tokens[at].statement_end)
    };
    let is_answer =
        |word| VOCABULARY.kinds.iter().any(|it| it.kind.name == "csp" && it.answer(word).is_some());
    let is_library = |path: &str| path.starts_with("std/") && !path.contains('.');
    let reads_names = |at: usize| match tokens[at].kind {
        TokenKind::Operand => is_answer(word(at)) && !NAMELESS.contains(&word(at)),
        // A function or rule of another file may read them. Those of the library do not.
        _ => is_keyword(at, "import") && !is_library(word(at + 2)),
    };

    // A puzzle that is a statement can be read only from within, and by what it calls.
    let puzzles =
        (0..tokens.len()).filter(|&at| is_keyword(at, "csp")).map(|at| at..statement_end(at));
    let puzzles: Vec<Range<usize>> = puzzles.collect();
    let mut is_readable = vec![true; tokens.len()];
    for puzzle in &puzzles {
        is_readable[puzzle.clone()].fill(false);
    }
    let is_read_outside = (0..tokens.len()).any(|at| is_readable[at] && reads_names(at));
    for puzzle in puzzles.into_iter().filter(|it| is_read_outside || it.clone().any(reads_names)) {
        is_readable[puzzle].fill(true);
    }

    let mut pinned: Vec<Range<usize>> = Vec::new();
    for at in (0..tokens.len()).filter(|&at| is_readable[at]) {
        let is_constraint = is_keyword(at, "require") || is_keyword(at, "clue");
        let named = if pinned.last().is_some_and(|last| at < last.end) {
            continue;
        } else if is_constraint {
            at + 1..statement_end(at)
        } else if word(at) == "givens"
            && tokens.get(at + 1).is_some_and(|it| it.kind == TokenKind::Attached)
        {
            at + 2..at + 2 + first_item(&tokens[at + 2..])
        } else {
            continue;
        };
        let has_label = first_item(&tokens[named.clone()]) < named.len();
        let is_code = |at: &usize| tokens[*at].kind != TokenKind::Comment;
        if let (Some(first), Some(last)) = (named.clone().find(is_code), named.rev().find(is_code))
        {
            pinned.extend((!has_label).then_some(first..last + 1));
        }
    }
    pinned
}

/// How many tokens come before the first comma, colon or closing bracket outside their brackets.
fn first_item(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let is_inside = |token: &&Token| {
        match token.kind {
            TokenKind::Open | TokenKind::Attached | TokenKind::OpenBlock => depth += 1,
            TokenKind::Close | TokenKind::CloseBlock => depth -= 1,
            _ => {}
        }
        depth > 0 || (depth == 0 && token.kind != TokenKind::Separator)
    };
    tokens.iter().take_while(is_inside).count()
}
