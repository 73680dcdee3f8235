//! The names whose values may hold an answer: those that a question reads, and all that they are
//! made from. Names are told apart by spelling alone, which errs towards keeping too much back.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::outcome::{SourceId, Sources};
use crate::report::html::listing::Listing;
use crate::syntax;
use crate::syntax::ir::{Expr, Stmt, StmtKind};

#[derive(Default)]
pub struct Secrets {
    names: FxHashSet<String>,
    functions: FxHashSet<String>,
    /// Of each rule.
    parameters: FxHashMap<String, Vec<String>>,
}

/// For each name, the names that its value is made from. The empty name stands for the questions.
type Origins = FxHashMap<String, Vec<String>>;

impl Secrets {
    pub fn of(sources: &Sources) -> Self {
        let is_a_spec = |name: &str| Path::new(name).extension().is_some_and(|it| it == "puz");
        let specs = sources.iter().enumerate().filter(|(at, it)| *at == 0 || is_a_spec(&it.name));
        let parsed = |text| (Listing::new(text), syntax::parse(SourceId(0), text).0);
        let specs: Vec<_> = specs.map(|(_, source)| parsed(&source.text)).collect();
        let (mut secrets, mut origins) = (Self::default(), Origins::default());
        for (_, spec) in &specs {
            Stmt::walk(spec, &mut |statement| secrets.declare(statement));
        }
        for (listing, spec) in &specs {
            Stmt::walk(spec, &mut |statement| secrets.trace(statement, listing, &mut origins));
        }
        let mut waiting = vec![String::new()];
        while let Some(name) = waiting.pop() {
            waiting.extend(origins.remove(&name).unwrap_or_default());
            secrets.names.insert(name);
        }
        secrets
    }

    pub fn holds(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether a question reads what a `use` passes to a rule in this place.
    pub fn holds_argument(&self, rule: &str, at: usize) -> bool {
        self.parameters.get(rule).and_then(|names| names.get(at)).is_some_and(|it| self.holds(it))
    }

    pub fn is_a_function(&self, name: &str) -> bool {
        self.functions.contains(name)
    }

    fn declare(&mut self, statement: &Stmt) {
        if let StmtKind::Rule { name, parameters, .. } = &statement.kind {
            let parameters = parameters.iter().map(|it| it.text.to_string()).collect();
            self.parameters.insert(name.text.to_string(), parameters);
        } else if let StmtKind::Def { name, .. } = &statement.kind {
            self.functions.insert(name.text.to_string());
        }
    }

    fn trace(&self, statement: &Stmt, listing: &Listing, origins: &mut Origins) {
        let mut made = |name: &str, from: &Expr| {
            let names = listing.names_in(&from.span.range()).map(str::to_owned);
            origins.entry(name.to_owned()).or_default().extend(names);
        };
        match &statement.kind {
            StmtKind::Let(pattern, value) if statement.puzzle().is_none() => {
                pattern.for_each_name(&mut |name| made(&name.text, value));
            }
            StmtKind::For(clauses, _) => {
                for it in clauses {
                    it.pattern.for_each_name(&mut |name| made(&name.text, &it.source));
                }
            }
            StmtKind::Ask(question) | StmtKind::Expect(question) => made("", &question.expr),
            StmtKind::Param(name, value) => made(&name.text, value),
            StmtKind::Def { name, body, .. } => made(&name.text, body),
            StmtKind::Use(rule, arguments) => {
                let parameters = self.parameters.get(&*rule.text).into_iter().flatten();
                parameters.zip(arguments).for_each(|(name, argument)| made(name, argument));
            }
            _ => {}
        }
    }
}
