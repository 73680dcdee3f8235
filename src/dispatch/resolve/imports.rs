//! Reads, parses and resolves a file, and each file that it imports, once.

use super::places::Place;
use super::{Resolver, library};
use crate::outcome::{CheckError, Diagnostic, NameError, Source, SourceId, Span};
use crate::syntax::ir::{Block, Slot, StmtKind};
use crate::syntax::parse_within;

/// How long a chain of imports may be.
pub const MAX_IMPORT_DEPTH: usize = 100;

impl Resolver<'_> {
    /// A file's statements, and the names that it declares at the top level.
    pub(super) fn file(&mut self, source: SourceId, in_import: bool) -> (Block, Vec<Slot>) {
        let (mut block, errors) = parse_within(source, &self.sources.get(source).text, self.budget);
        // A file that was not read may declare anything.
        self.scopes.incomplete |= block.is_empty() && !errors.is_empty();
        for error in errors {
            self.report(error);
        }
        let scopes = std::mem::take(&mut self.scopes);
        let place = std::mem::replace(&mut self.place, Place { in_import, ..Place::default() });
        self.scopes.open();
        self.statements(&mut block);
        let declared = self.scopes.close();
        let incomplete = self.scopes.incomplete;
        (self.scopes, self.place) = (scopes, place);
        self.scopes.incomplete |= incomplete;
        (block, declared)
    }

    pub(super) fn import(&mut self, path: &str, at: Span) {
        match self.read_import(path, at) {
            Ok((index, declared)) => {
                self.program.imported.insert(at, index);
                for slot in declared {
                    // The library may gain names in a later release, so a spec's own take their place.
                    let source = self.program.declarations[slot.index()].span.source;
                    self.reveal(slot, at, library::holds(&self.sources.get(source).name));
                }
            }
            Err(error) => {
                self.scopes.incomplete = true;
                self.report(error.or_at(at));
            }
        }
    }

    fn read_import(&mut self, path: &str, at: Span) -> Result<(usize, Vec<Slot>), Diagnostic> {
        let from = &self.sources.get(at.source).name;
        let file =
            if library::holds(path) { library::read(path) } else { self.host.read(from, path) }?;
        if let Some(finished) = self.files.finished.get(&file.identity) {
            return Ok(finished.clone());
        }
        if let Some(first) = self.files.open.iter().position(|open| open.0 == file.identity) {
            let names = self.files.open[first..].iter().map(|(_, name)| name.as_str());
            let names: Vec<&str> = names.chain([file.name.as_str()]).collect();
            return Err(Diagnostic::from(NameError::ImportCycle).note(names.join(" imports ")));
        }
        if self.files.open.len() >= MAX_IMPORT_DEPTH {
            return Err(CheckError::ImportsTooDeep { most: MAX_IMPORT_DEPTH }.into());
        }
        let source = self.sources.add(Source::new(file.name.clone(), file.text));
        self.files.open.push((file.identity.clone(), file.name));
        let (errors, expect) = (self.diagnostics.len(), self.expect);
        let (mut block, declared) = self.file(source, true);
        self.expect = expect;
        self.files.open.pop();
        if declared.is_empty() && self.diagnostics.len() == errors {
            return Err(NameError::NothingDeclared { path: path.to_owned() }.into());
        }
        block.retain(|it| {
            use StmtKind::{Def, Enum, Import, Let, Param, Piece, Rule};
            matches!(it.kind, Let(..) | Param(..) | Enum(..) | Import(..))
                || matches!(it.kind, Def { .. } | Rule { .. } | Piece { .. })
        });
        let finished = (self.program.imports.len(), declared);
        self.program.imports.push(block);
        self.files.finished.insert(file.identity, finished.clone());
        Ok(finished)
    }
}
