//! The words that may stand at a place.

use rustc_hash::FxHashSet;

use super::{Document, Markup, hover};
use crate::dispatch::resolve::Role;
use crate::eval::value::Signature;
use crate::kinds::{KindVocabulary, VOCABULARY};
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

pub struct Completion {
    pub label: String,
    pub icon: Icon,
    pub documentation: Option<String>,
}

/// Items in the order of look-up, so that a name hides later ones of its spelling.
struct Offers {
    markup: Markup,
    seen: FxHashSet<String>,
    items: Vec<Completion>,
}

impl Offers {
    fn add(&mut self, label: &str, icon: Icon, documentation: Option<String>) {
        if self.seen.insert(label.to_owned()) {
            self.items.push(Completion { label: label.to_owned(), icon, documentation });
        }
    }

    fn rows<'s>(&mut self, rows: impl IntoIterator<Item = &'s Signature>, icon: Icon) {
        rows.into_iter()
            .for_each(|row| self.add(row.name(), icon, Some(hover::entry(row, self.markup))));
    }

    fn words<'w>(&mut self, words: impl IntoIterator<Item = &'w &'static str>, icon: Icon) {
        words.into_iter().for_each(|word| self.add(word, icon, None));
    }
}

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
    pub fn completions(&self, offset: u32, markup: Markup) -> Vec<Completion> {
        let line =
            self.source().text[..offset as usize].rsplit(['\n', '\r']).next().unwrap_or_default();
        let before = line.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
        if is_prose(line) || line.ends_with("..") {
            return Vec::new();
        }
        let kinds: Vec<&KindVocabulary> = match self.outline.kind_at(offset) {
            Some(kind) => vec![kind],
            None if self.outline.is_nested(offset) => VOCABULARY.kinds.iter().collect(),
            None => Vec::new(),
        };
        let mut offers = Offers { markup, seen: FxHashSet::default(), items: Vec::new() };
        let declared =
            self.outline.visible_at(offset).filter(|it| &*it.name != "_").take(MOST_DECLARED);
        if before.ends_with('.') && !before.ends_with("..") {
            // A solution's fields are the variables, and a puzzle's are its answers.
            declared
                .filter(|it| it.role == Role::Variable)
                .for_each(|it| offers.add(&it.name, Icon::Variable, None));
            let kinds = if kinds.is_empty() { VOCABULARY.kinds.iter().collect() } else { kinds };
            offers.rows(kinds.iter().flat_map(|kind| &kind.answers), Icon::Property);
            return offers.items;
        }
        let statements = || kinds.iter().flat_map(|kind| &kind.statements);
        if before.trim_end().chars().next_back().is_none_or(|last| matches!(last, '{' | '}' | ';'))
        {
            offers.rows(statements().map(|row| &row.signature), Icon::Keyword);
            let is_setup =
                |word: &str| VOCABULARY.kinds.iter().any(|kind| kind.statement(word).is_some());
            offers.words(KEYWORDS.iter().filter(|word| !is_setup(word)), Icon::Keyword);
        }
        if let Some(keyword) = before.split_whitespace().next_back() {
            let rows = statements().filter(|row| row.signature.name() == keyword);
            offers.words(rows.flat_map(|row| row.words), Icon::Word);
        }
        for declaration in declared {
            let icon = match declaration.role {
                Role::Function(_) | Role::Rule(_) => Icon::Function,
                Role::Word => Icon::Word,
                _ => Icon::Variable,
            };
            offers.add(&declaration.name, icon, Some(self.declared(declaration, markup)));
        }
        offers.rows(kinds.iter().flat_map(|kind| &kind.answers), Icon::Property);
        offers
            .rows(VOCABULARY.functions.iter().map(|function| &function.signature), Icon::Function);
        offers.words(&VOCABULARY.words, Icon::Word);
        offers.words(
            RESERVED.iter().filter(|word| !KEYWORDS.contains(word)).chain(&["if", "for", "bool"]),
            Icon::Keyword,
        );
        offers.items
    }
}
