//! The words that may stand at a place.

use indexmap::IndexMap;

use super::{Document, Markup, hover};
use crate::dispatch::resolve::Role;
use crate::eval::Signature;
use crate::kinds::{VOCABULARY, draw};
use crate::syntax::KEYWORDS;
use crate::syntax::ir::RESERVED;

const MOST_DECLARED: usize = 2000;

#[derive(Clone, Copy)]
pub enum Icon {
    Function,
    Variable,
    Property,
    Keyword,
    Word,
}

/// Each word with its icon and its documentation, in the order of look-up.
type Completions<'d> = IndexMap<&'d str, (Icon, Option<String>)>;

/// Whether the end of a line's start lies in a comment, or in a string and not in a part to fill in.
fn is_prose(line: &str) -> bool {
    let mut open = Vec::new();
    let mut characters = line.chars();
    while let Some(character) = characters.next() {
        match (open.last(), character) {
            (Some('"'), '\\') => _ = characters.next(),
            (Some('"'), '"') | (Some('{'), '}') => _ = open.pop(),
            (Some(_), '{') | (_, '"') => open.push(character),
            (None, '#') => return true,
            _ => {}
        }
    }
    open.last() == Some(&'"')
}

impl Document {
    pub fn completions(&self, offset: u32, markup: Markup) -> Completions<'_> {
        let line =
            self.source().text[..offset as usize].rsplit(['\n', '\r']).next().unwrap_or_default();
        let before = line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        let mut offers = Completions::new();
        if is_prose(line) || line.ends_with("..") {
            return offers;
        }
        // A name hides later ones of its spelling.
        let mut add =
            |word, icon, documentation| _ = offers.entry(word).or_insert((icon, documentation));
        let entry = |row: &Signature| Some(hover::entry(row, markup));
        let mut words =
            before.rsplit(['{', '}', ';']).next().unwrap_or_default().split_whitespace();
        if words.next() == Some("draw") && words.all(|word| draw::styles().any(|it| it == word)) {
            let shapes = draw::SHAPES.iter().map(|row| &row.signature);
            shapes.for_each(|row| add(row.name(), Icon::Function, entry(row)));
            draw::styles().for_each(|word| add(word, Icon::Word, None));
            return offers;
        }
        let is_field = before.ends_with('.') && !before.ends_with("..");
        let kinds = match self.outline.kind_at(offset) {
            Some(kind) => std::slice::from_ref(kind),
            None if is_field || self.outline.is_nested(offset) => &VOCABULARY.kinds[..],
            None => &[],
        };
        let answers = kinds.iter().flat_map(|kind| &kind.answers);
        let statements = kinds.iter().flat_map(|kind| &kind.statements);
        let declared =
            self.outline.visible_at(offset).filter(|it| &*it.name != "_").take(MOST_DECLARED);
        if is_field {
            // A solution's fields are the variables, and a puzzle's are its answers.
            let variables = declared.filter(|it| it.role == Role::Variable);
            variables.for_each(|it| add(&*it.name, Icon::Variable, None));
            answers.for_each(|row| add(row.name(), Icon::Property, entry(row)));
            return offers;
        }
        if matches!(before.trim_end().chars().next_back(), None | Some('{' | '}' | ';')) {
            let signatures = statements.clone().map(|row| &row.signature);
            signatures.for_each(|row| add(row.name(), Icon::Keyword, entry(row)));
            let is_setup = |word| VOCABULARY.kinds.iter().any(|it| it.statement(word).is_some());
            KEYWORDS.iter().filter(|it| !is_setup(it)).for_each(|it| add(it, Icon::Keyword, None));
        }
        let keyword = before.split_whitespace().next_back();
        let rows = statements.filter(|row| Some(row.signature.name()) == keyword);
        rows.flat_map(|row| row.words).for_each(|word| add(word, Icon::Word, None));
        for declaration in declared {
            let icon = match declaration.role {
                Role::Function(_) | Role::Rule(_) => Icon::Function,
                Role::Word => Icon::Word,
                _ => Icon::Variable,
            };
            add(&declaration.name, icon, Some(self.declared(declaration, markup)));
        }
        answers.for_each(|row| add(row.name(), Icon::Property, entry(row)));
        let functions = VOCABULARY.functions.iter().map(|function| &function.signature);
        functions.for_each(|row| add(row.name(), Icon::Function, entry(row)));
        VOCABULARY.words.iter().for_each(|word| add(word, Icon::Word, None));
        let inner_words = RESERVED.iter().filter(|word| !KEYWORDS.contains(word));
        inner_words.chain(&["if", "for", "bool"]).for_each(|word| add(word, Icon::Keyword, None));
        offers
    }
}
