//! What the dispatcher needs from a kind of puzzle.

use std::rc::Rc;
use std::sync::Arc;

use super::draw::Layer;
use crate::engines::sliding::Tables;
use crate::eval::{Argument, Builtin, Cx, Loops, Object, Result, Signature, Value};
use crate::outcome::rules::RuleUses;
use crate::outcome::{Locate, NameError, Span};

pub struct Kind {
    /// The keyword that opens such a puzzle.
    pub name: &'static str,
    pub statements: fn() -> Vec<Grammar>,
    pub answers: fn() -> Vec<Signature>,
    /// Functions that work anywhere, in a puzzle or not.
    pub functions: &'static [Builtin],
    /// Built-in names for the strings of their own spelling, also anywhere.
    pub words: &'static [&'static str],
    /// The value of a name that means something only inside such a puzzle, as `e4` does.
    pub local: fn(&str) -> Option<Value>,
    pub begin: fn(&Caches) -> Box<dyn PuzzleBuilder>,
}

/// What the puzzles of a run share, because it is slow to build.
#[derive(Default)]
pub struct Caches {
    /// The pattern databases of sliding puzzles.
    pub tables: Arc<Tables>,
}

/// A puzzle that is being set up.
pub trait PuzzleBuilder {
    /// Takes the statement that is row number `row` of its kind's table.
    fn apply(&mut self, row: usize, statement: Statement, cx: &mut Cx) -> Result<()>;

    /// Takes one name of a `var` statement, and returns what the name then stands for.
    fn declare(&mut self, declaration: Declaration, _cx: &mut Cx) -> Result<Value> {
        Err(NameError::NoVariables.at(declaration.span))
    }

    /// Takes a `draw` statement.
    fn draw(&mut self, _layer: Layer) {}

    /// How much has been stated so far, if the kind can state it again.
    fn stated(&self) -> Option<usize> {
        None
    }

    /// A builder for another run of the puzzle. It has these variables, and nothing stated yet.
    fn again(&self) -> Option<Box<dyn PuzzleBuilder>> {
        None
    }

    /// States a part of what the first run did, as [`Self::stated`] measured it.
    fn restate(&mut self, _part: std::ops::Range<usize>) {}

    /// A record of the answers that stand for terms, such as `mover`.
    fn terms(&self, _cx: &Cx) -> Option<Rc<Object>> {
        None
    }

    /// Whether the block of a `move` is open.
    fn is_in_move(&self) -> bool {
        false
    }

    /// Opens a block, inside a move, that counts only in the states where a condition holds.
    fn open_branch(&mut self, _condition: Value) {}

    /// Closes the innermost branch, or else the move.
    fn close_block(&mut self) {}

    /// What has been stated, given the uses of the library's rules, if the kind has any.
    fn rule_uses(&self, _uses: &[LibraryUse], _cx: &Cx) -> Option<RuleUses> {
        None
    }

    /// Checks the set-up as a whole. `heading` is the puzzle's keyword.
    fn finish(self: Box<Self>, heading: Span, cx: &mut Cx) -> Result<Rc<Object>>;
}

type Text = &'static str;
type Apply<D> = fn(&mut D, Statement, &mut Cx) -> Result<()>;

/// One row of the table of a kind's set-up statements.
pub struct SetupRow<D> {
    pub grammar: Grammar,
    pub run: Apply<D>,
}

impl<D> SetupRow<D> {
    pub const fn new(usage: Text, summary: Text, example: Text, run: Apply<D>) -> Self {
        let signature = Signature::new(usage, summary, example);
        Self { grammar: Grammar { signature, once: None, words: &[] }, run }
    }

    pub const fn once(self, name: Text) -> Self {
        Self { grammar: Grammar { once: Some(name), ..self.grammar }, ..self }
    }

    pub const fn words(self, words: &'static [Text]) -> Self {
        Self { grammar: Grammar { words, ..self.grammar }, ..self }
    }
}

#[derive(Clone, Copy)]
pub struct Grammar {
    /// Its usage starts with the keyword: `size rows, cols`.
    pub signature: Signature,
    /// Statements that share this name may stand only once in a puzzle, taken together.
    pub once: Option<&'static str>,
    /// Bare words that arrive as strings of their own spelling, as in `metric moves`.
    pub words: &'static [&'static str],
}

/// A set-up statement with its arguments evaluated.
pub struct Statement {
    pub span: Span,
    pub label: Option<String>,
    pub arguments: Vec<Argument>,
    /// The loops around it, inside the puzzle.
    pub loops: Loops,
    /// The outermost `use` that it runs inside.
    pub used_at: Option<Span>,
}

/// A `use` of one of the library's rules, with its arguments evaluated.
pub struct LibraryUse {
    pub rule: Rc<str>,
    pub span: Span,
    pub arguments: Vec<Value>,
    /// What it stated, as [`PuzzleBuilder::stated`] measures that.
    pub stated: std::ops::Range<usize>,
}

pub struct Declaration {
    pub name: Rc<str>,
    pub span: Span,
    pub hidden: bool,
    /// The index set of each dimension.
    pub dimensions: Vec<Argument>,
    pub domain: Argument,
    pub loops: Loops,
}
