//! Params, enums, pieces and imports.

use std::rc::Rc;

use super::state::{Brought, Runner};
use crate::eval::{Held, Param, Piece, Result, Value, from_datum};
use crate::model::geometry::Movement;
use crate::outcome::{Locate, Severity, Span, ValueError};
use crate::syntax::ir::{Binding, Expr, Name};

/// How many pieces and words there were when a block began.
#[derive(Clone, Copy)]
pub struct Scope {
    pieces: usize,
    words: usize,
}

impl<'p> Runner<'p> {
    pub(super) fn open_scope(&self) -> Scope {
        Scope { pieces: self.cx.pieces.len(), words: self.world.words.len() }
    }

    pub(super) fn close_scope(&mut self, scope: Scope, drops_pieces: bool) {
        if drops_pieces {
            self.cx.pieces.truncate(scope.pieces);
        }
        while self.world.words.len() > scope.words
            && let Some(word) = self.world.words.pop()
        {
            match self.cx.spellings.words.get_mut(&word) {
                Some(times @ 2..) => *times -= 1,
                _ => drop(self.cx.spellings.words.remove(&word)),
            }
        }
    }

    fn add_word(&mut self, word: Rc<str>) {
        *self.cx.spellings.words.entry(Rc::clone(&word)).or_default() += 1;
        self.world.words.push(word);
    }

    fn declare_word(&mut self, name: &Name) -> Value {
        let value = Value::from(&*name.text);
        self.hold(name, Held::Value(value.clone()));
        self.add_word(Rc::clone(&name.text));
        value
    }

    pub(super) fn declare_enum(&mut self, name: &Name, members: &[Name]) {
        let members = Value::list(members.iter().map(|member| self.declare_word(member)));
        self.hold(name, Held::Value(members));
    }

    pub(super) fn param(&mut self, name: &Name, default: &'p Expr) -> Result<()> {
        let Binding::User(slot) = name.binding else { return Ok(()) };
        let written = self.world.program.overrides.get(&slot);
        let value = match (self.cx.host.param(&name.text), written) {
            (Some(Param::Data(data)), _) => Ok(self.like_default(from_datum(data, false), default)),
            (Some(Param::Text(text)), Some(written)) => match (self.eval(default), written) {
                (Ok(Value::Str(_)), _) => Ok(text.into()),
                // The default may be a string, and then the text is not at fault.
                (Err(error), Err(_)) if error.severity == Severity::Undecided => Err(error),
                (_, Ok(expr)) => self.eval(expr),
                (_, Err(error)) => Err(error.clone()),
            }
            .map_err(|error| error.label(name.span, "the value given for this param")),
            _ => self.eval(default),
        };
        self.hold(name, Held::Value(value?));
        Ok(())
    }

    /// Quotes in a YAML file do not make a string of a param that is a number.
    fn like_default(&mut self, given: Value, default: &'p Expr) -> Value {
        let spelt = |text: &str| text.parse().ok().filter(|it: &i64| it.to_string() == text);
        let number = given.as_str().and_then(spelt);
        number.filter(|_| matches!(self.eval(default), Ok(Value::Int(_)))).map_or(given, Value::Int)
    }

    pub(super) fn declare_piece(
        &mut self,
        name: &Name,
        betza: &'p Expr,
        letter: Option<&'p Expr>,
        span: Span,
    ) -> Result<()> {
        self.refuse_if_late(span)?;
        let betza = self.argument(betza)?;
        let movement = Movement::from_betza(betza.text(&self.cx)?);
        let movement = movement.map_err(|(bytes, error)| error.at(betza.span_of(bytes)))?;
        if Movement::orthodox(&name.text).is_some() {
            return Err(ValueError::BuiltInPiece { name: name.text.to_string() }.at(name.span));
        }
        let letter = letter.map(|letter| self.piece_letter(name, letter)).transpose()?;
        self.declare_word(name);
        self.cx.pieces.push(Rc::new(Piece { name: Rc::clone(&name.text), movement, letter, span }));
        Ok(())
    }

    fn piece_letter(&mut self, name: &Name, expr: &'p Expr) -> Result<char> {
        let given = self.argument(expr)?;
        let letter = given.text(&self.cx)?.parse::<char>().ok().filter(char::is_ascii_alphabetic);
        let letter =
            letter.ok_or_else(|| ValueError::NotALetter.at(given.span))?.to_ascii_uppercase();
        let taken = || ValueError::LetterTaken { letter }.at(given.span);
        let mut others = self.cx.pieces.iter().filter(|piece| piece.name != name.text);
        match others.find(|piece| piece.letter == Some(letter)) {
            Some(other) => Err(taken().label(other.span, "by this piece")),
            None if "KQRBNP".contains(letter) => Err(taken()),
            None => Ok(letter),
        }
    }

    /// Each import runs once, before the spec and outside any puzzle.
    pub(super) fn run_imports(&mut self) -> Result<()> {
        self.world.muted = true;
        for block in &self.world.program.imports {
            let scope = self.open_scope();
            self.statements(block)?;
            let (mut pieces, mut words) = (self.cx.pieces.clone(), self.world.words.clone());
            // Files that import one file along many paths would otherwise multiply its entries.
            pieces.sort_by_key(|piece| piece.span);
            pieces.dedup_by_key(|piece| piece.span);
            words.sort();
            words.dedup();
            self.world.brought.push(Brought { pieces, words });
            self.close_scope(scope, true);
        }
        self.world.muted = false;
        Ok(())
    }

    pub(super) fn take_import(&mut self, at: Span) {
        let brought =
            self.world.program.imported.get(&at).and_then(|&index| self.world.brought.get(index));
        if let Some(Brought { pieces, words }) = brought.cloned() {
            self.cx.pieces.extend(pieces);
            for word in words {
                self.add_word(word);
            }
        }
    }
}
