//! Looks a name up: in the user's scopes, among the puzzle's answers, then among the built-ins.

use std::rc::Rc;

use super::places::Kinds;
use super::{Resolver, Role};
use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::outcome::wording::count;
use crate::outcome::{Diagnostic, codes::names as codes};
use crate::syntax::ir::{Binding, Name, Slot};

/// How a name is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Read,
    /// With this many arguments.
    Call(usize),
    Use(usize),
}

impl Resolver<'_> {
    pub(super) fn name(&mut self, name: &mut Name, usage: Usage) {
        if let Some(slot) = self.scopes.lookup(&name.text) {
            name.binding = Binding::User(slot);
            self.program.uses.push((name.span, slot));
            return self.check_user_name(name, slot, usage);
        }
        let given = match usage {
            Usage::Read => None,
            Usage::Call(given) => Some(given),
            Usage::Use(_) => return self.unknown(name, usage),
        };
        let text = &*name.text;
        let misuse = if let Some(kinds) = Kinds::such_that(|kind| kind.answer(text).is_some()) {
            name.binding = Binding::Answer;
            self.need(kinds, name);
            let here = self.place.puzzle.and_then(|(kind, _)| VOCABULARY.kinds[kind].answer(text));
            let elsewhere = VOCABULARY
                .kinds
                .iter()
                .filter_map(|kind| kind.answer(text))
                .filter(|_| here.is_none());
            here.into_iter()
                .chain(elsewhere)
                .map(|answer| answer.misuse(given))
                .min_by_key(Option::is_some)
                .flatten()
        } else if let Some(number) = VOCABULARY.function(text) {
            name.binding = Binding::Function(number);
            VOCABULARY.functions[usize::from(number)].signature.misuse(given)
        } else if text == "bool" || VOCABULARY.words.contains(&text) {
            name.binding = Binding::Word;
            given.map(|_| not_a_function(text))
        } else if let Some(kinds) = Kinds::such_that(|entry| (entry.kind.local)(text).is_some())
            .filter(|_| self.may_be_local(text))
        {
            name.binding = Binding::Local;
            self.need(kinds, name);
            given.map(|_| not_a_function(text))
        } else {
            return self.unknown(name, usage);
        };
        if let Some(error) = misuse {
            self.report(error.label(name.span, ""));
        }
    }

    /// Anywhere else, a name such as `x1` is more likely a slip than a square.
    fn may_be_local(&self, name: &str) -> bool {
        match self.place.puzzle {
            Some((kind, _)) => (VOCABULARY.kinds[kind].kind.local)(name).is_some(),
            None => !self.place.within.is_empty(),
        }
    }

    fn check_user_name(&mut self, name: &Name, slot: Slot, usage: Usage) {
        let (text, declaration) = (&name.text, &self.program.declarations[slot.index()]);
        let wrong_role = |message: String, help: String| {
            Diagnostic::error(&codes::WRONG_ROLE, message).help(help)
        };
        let error = match (declaration.role, usage) {
            (Role::Function(wanted), Usage::Call(given))
            | (Role::Rule(wanted), Usage::Use(given)) => {
                if wanted == given {
                    return self.inherit_needs(slot, name);
                }
                Diagnostic::error(
                    &codes::WRONG_ARGUMENTS,
                    format!("`{text}` takes {}, not {given}", count(wanted, "argument")),
                )
                .help("give one argument for each parameter")
            }
            (Role::Function(_), Usage::Read) => wrong_role(
                format!("`{text}` is a function, not a value"),
                format!("call it, as in `{text}(...)`"),
            ),
            (Role::Function(_), Usage::Use(_)) => wrong_role(
                format!("`{text}` is a function, not a rule"),
                format!("write `require {text}(...)` or `expect {text}(...)`"),
            ),
            (Role::Rule(_), _) => wrong_role(
                format!("`{text}` is a rule, which has no value"),
                format!("write `use {text}(...)` as a statement"),
            ),
            (Role::Broken, _) | (_, Usage::Read) => return,
            (_, Usage::Use(_)) => wrong_role(
                format!("`{text}` is a value, not a rule"),
                "declare a rule with `rule name(...) { ... }`".to_owned(),
            ),
            (_, Usage::Call(_)) if is_built_in(text) => not_a_function(text)
                .help(format!("this `{text}` hides the built-in one, so give it another name")),
            (_, Usage::Call(_)) => not_a_function(text),
        };
        self.report(error.label(name.span, "").label(declaration.span, "declared here"));
    }

    fn unknown(&mut self, name: &Name, usage: Usage) {
        let text = &*name.text;
        let declared = |slot: &Slot| &self.program.declarations[slot.index()];
        if let Some(own) =
            self.place.within.iter().map(declared).find(|around| &*around.name == text)
        {
            let message = if matches!(own.role, Role::Rule(_)) {
                "a rule cannot use itself"
            } else {
                "a function cannot call itself"
            };
            let error = Diagnostic::error(&codes::RECURSION, message)
                .label(name.span, "")
                .label(own.span, "inside its own definition");
            return self.report(error.help(
                "nothing recurses, so that every spec ends: repeat with a comprehension or a `for`",
            ));
        }
        if self.scopes.incomplete || !self.has_room() {
            return;
        }
        let noun = match usage {
            Usage::Read => "name",
            Usage::Call(_) => "function",
            Usage::Use(_) => "rule",
        };
        let error = Diagnostic::error(&codes::UNKNOWN_NAME, format!("unknown {noun} `{text}`"))
            .label(name.span, "not declared here");
        let error = match (usage, from_elsewhere(text)) {
            (Usage::Use(_), _) => error
                .help("declare it with `rule`, or `import` the file that does")
                .suggest(text, self.scopes.names()),
            (_, Some(help)) => error.help(help),
            (Usage::Call(_), _) => {
                error.help("declare it first, with `def`").suggest(text, self.candidates())
            }
            (Usage::Read, _) => {
                let is_square =
                    Kinds::such_that(|entry| (entry.kind.local)(text).is_some()).is_some();
                let help = if is_square {
                    "declare it first; only inside a `board` do such names stand for squares"
                } else {
                    "declare it first, with `let`, or put it in quotes if it is text"
                };
                error.help(help).suggest(text, self.candidates())
            }
        };
        self.unknown.push((self.diagnostics.len(), Rc::clone(&name.text)));
        self.report(error);
    }

    fn candidates(&self) -> impl Iterator<Item = &str> {
        let in_reach = |at: usize| {
            self.place.puzzle.map_or(!self.place.within.is_empty(), |(kind, _)| kind == at)
        };
        let kinds = VOCABULARY
            .kinds
            .iter()
            .enumerate()
            .filter(move |(at, _)| in_reach(*at))
            .map(|(_, kind)| kind);
        let answers = kinds.flat_map(|kind: &KindVocabulary| &kind.answers);
        let signatures =
            answers.chain(VOCABULARY.functions.iter().map(|function| &function.signature));
        let words = VOCABULARY.words.iter().copied().chain(["bool", "true", "false", "none"]);
        self.scopes
            .names()
            .chain(signatures.map(|signature| -> &str { signature.name() }))
            .chain(words.map(|word| -> &str { word }))
    }

    /// Once the whole spec is read, an unknown name may turn out to be declared out of sight.
    pub(super) fn point_out_hidden_declarations(&mut self) {
        for (at, name) in std::mem::take(&mut self.unknown) {
            let Some(used) = self.diagnostics[at].span() else { continue };
            let namesakes = self
                .program
                .declarations
                .iter()
                .filter(|other| other.name == name && other.span.source == used.source);
            if let Some(other) = namesakes.min_by_key(|other| other.span.start.abs_diff(used.start))
            {
                let (label, help) = if other.span.start > used.start {
                    (
                        "declared later, here",
                        "a name is visible from its declaration on, so move that up",
                    )
                } else {
                    (
                        "declared here, out of reach",
                        "a name is visible from the end of its declaration to the end of its block",
                    )
                };
                self.diagnostics[at] =
                    self.diagnostics[at].clone().label(other.span, label).help(help);
            }
        }
    }
}

fn is_built_in(name: &str) -> bool {
    VOCABULARY.function(name).is_some()
        || VOCABULARY.kinds.iter().any(|kind| kind.answer(name).is_some())
}

fn not_a_function(name: &str) -> Diagnostic {
    Diagnostic::error(&codes::WRONG_ROLE, format!("`{name}` is a value, not a function"))
        .help(format!("to take an item, write `{name}[...]`"))
}

/// The way to say what other languages call by this name.
fn from_elsewhere(name: &str) -> Option<&'static str> {
    Some(match name {
        "_" => "`_` drops a value, so it cannot be read; give it a name",
        "range" => "write `a..b`, which includes both ends",
        "null" | "nil" | "None" => "write `none`",
        "forall" => "write `all(... for x in xs)`, or a `for` statement",
        "exists" => "write `any(... for x in xs)`",
        "alldifferent" | "alldiff" | "distinct" | "AllDifferent" => "did you mean `all_different`?",
        "enumerate" => "write `zip(1..len(xs), xs)`",
        "str" => "fill the value into a string: \"{value}\"",
        "reversed" => "did you mean `reverse`?",
        "length" | "card" => "did you mean `len`?",
        _ => return None,
    })
}
