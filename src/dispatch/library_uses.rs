//! Notes each use of a rule from the library, for a host that wants them.

use std::rc::Rc;

use super::resolve::library;
use super::state::Runner;
use crate::eval::{Detail, Held, Value};
use crate::kinds::LibraryUse;
use crate::outcome::Span;
use crate::syntax::ir::{Binding, Name};

impl Runner<'_> {
    fn stated(&self) -> Option<usize> {
        self.world.running.as_ref()?.builder.as_ref()?.stated()
    }

    /// To be called once the parameters hold their arguments.
    pub(super) fn begin_library_use(
        &self,
        name: &Name,
        parameters: &[Name],
        span: Span,
    ) -> Option<LibraryUse> {
        let Binding::User(slot) = name.binding else { return None };
        let is_in_library = |span: Span| library::is_module(self.cx.sources.get(span.source));
        let declared = self.world.program.declarations[slot.index()].span;
        if self.cx.host.detail() != Detail::Rules || !is_in_library(declared) || is_in_library(span)
        {
            return None;
        }
        let argument = |parameter| match self.held(parameter) {
            Ok(Held::Value(value) | Held::Answered(value, ..)) => Some(Value::clone(value)),
            _ => None,
        };
        let (arguments, start) =
            (parameters.iter().map(argument).collect::<Option<_>>()?, self.stated()?);
        Some(LibraryUse { rule: Rc::clone(&name.text), span, arguments, stated: start..start })
    }

    pub(super) fn end_library_use(&mut self, used: Option<LibraryUse>) {
        if let Some(used) = used
            && let Some(end) = self.stated()
            && let Some(running) = &mut self.world.running
        {
            running.library_uses.push(LibraryUse { stated: used.stated.start..end, ..used });
        }
    }
}
