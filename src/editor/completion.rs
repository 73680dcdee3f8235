//! The words that may stand at a place.

use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::{Document, Position, hover};
use crate::dispatch::resolve::Role;
use crate::eval::value::Signature;
use crate::kinds::{KindVocabulary, VOCABULARY};
use crate::syntax::KEYWORDS;
use crate::syntax::ir::RESERVED;

const MOST_DECLARED: usize = 2000;

/// The protocol's numbers for the icons beside completions.
#[derive(Clone, Copy)]
enum Icon {
    Function = 3,
    Variable = 6,
    Property = 10,
    Keyword = 14,
    Word = 20,
}

/// Items in the order of look-up, so that a name hides later ones of its spelling.
#[derive(Default)]
struct Offers {
    seen: FxHashSet<String>,
    items: Vec<Value>,
}

impl Offers {
    fn add(&mut self, label: &str, icon: Icon, markdown: Option<String>) {
        if self.seen.insert(label.to_owned()) {
            let mut item = json!({ "label": label, "kind": icon as u8 });
            if let Some(markdown) = markdown {
                item["documentation"] = json!({ "kind": "markdown", "value": markdown });
            }
            self.items.push(item);
        }
    }

    fn rows<'s>(&mut self, rows: impl IntoIterator<Item = &'s Signature>, icon: Icon) {
        rows.into_iter().for_each(|row| self.add(row.name(), icon, Some(hover::entry(row))));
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
    pub fn completions(&self, position: Position) -> Vec<Value> {
        let offset = position.offset(self.source());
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
        let mut offers = Offers::default();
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
            offers.add(&declaration.name, icon, Some(self.declared(declaration)));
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
