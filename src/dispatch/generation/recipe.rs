//! A genre's recipe: a rule called `new_GENRE`, whose `let`s lay a puzzle out for the `csp` at its end.

use crate::dispatch::resolve::Program;
use crate::eval::Result;
use crate::outcome::{GenerationError, Locate, Span};
use crate::syntax::ir::{Binding, Expr, Name, Pattern, Puzzle, Stmt, StmtKind};

pub struct Recipe<'p> {
    pub parameters: &'p [Name],
    /// All but the puzzle.
    pub steps: &'p [Stmt],
    pub puzzle: &'p Puzzle,
    pub span: Span,
    /// The parameters, and then the names of the `let`s.
    pub names: Vec<Name>,
    /// Each place where the puzzle reads one of `names`, in the order written.
    pub reads: Vec<(Span, usize)>,
}

impl<'p> Recipe<'p> {
    /// The one that is named for the genre, or else the only one, in the file imported last.
    pub fn find(program: &'p Program, genre: &str) -> Result<Self> {
        let rules = program.imports.last().into_iter().flatten().filter_map(|it| match &it.kind {
            StmtKind::Rule { name, parameters, body } => {
                Some((name.text.strip_prefix("new_")?, name.span, parameters, body))
            }
            _ => None,
        });
        let rules: Vec<_> = rules.collect();
        let found =
            rules.iter().find(|it| it.0 == genre).or(rules.first().filter(|_| rules.len() == 1));
        let &(_, heading, parameters, body) =
            found.ok_or_else(|| GenerationError::NoRecipe { genre: genre.to_owned() })?;
        let Some((Stmt { kind: StmtKind::Puzzle(puzzle), span }, steps)) = body.split_last() else {
            return Err(GenerationError::NoPuzzle.at(heading));
        };
        let mut names = parameters.clone();
        for step in steps {
            if let StmtKind::Let(pattern, _) = &step.kind {
                pattern.for_each_name(&mut |name| names.push(name.clone()));
            }
        }
        let inside = program.uses.iter().filter(|it| span.contains(it.0));
        let position = |slot| names.iter().position(|it| it.binding == Binding::User(slot));
        let mut reads: Vec<_> =
            inside.filter_map(|&(at, slot)| Some((at, position(slot)?))).collect();
        reads.sort_unstable();
        reads.dedup();
        Ok(Self { parameters, steps, puzzle, span: *span, names, reads })
    }

    /// What `let NAME = ...` says.
    pub fn setting(&self, wanted: &str) -> Option<&'p Expr> {
        self.steps.iter().find_map(|step| match &step.kind {
            StmtKind::Let(Pattern::Name(name), expr) if &*name.text == wanted => Some(expr),
            _ => None,
        })
    }

    /// The parameters and the body of `def mend(doubt, seed)`.
    pub fn mend(&self) -> Option<(&'p [Name], &'p Expr)> {
        self.steps.iter().find_map(|step| match &step.kind {
            StmtKind::Def { name, parameters, body } if &*name.text == "mend" => {
                Some((&parameters[..], body))
            }
            _ => None,
        })
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.names.iter().rposition(|it| &*it.text == name)
    }

    pub fn is_read(&self, position: usize) -> bool {
        self.reads.iter().any(|it| it.1 == position)
    }
}
