//! `text`.

use super::state::Runner;
use crate::eval::{Detail, Result};
use crate::outcome::Prose;
use crate::syntax::ir::Expr;

impl<'p> Runner<'p> {
    pub(super) fn prose(&mut self, expr: &'p Expr) -> Result<()> {
        if self.skips_questions() {
            return Ok(());
        }
        self.count_result()?;
        let argument = self.argument(expr)?;
        let help = "fill a value into a string, as in `text \"There are {n}.\"`";
        let text = argument.text(&self.cx).map_err(|error| error.help(help))?.to_owned();
        if matches!(self.cx.host.detail(), Detail::Exhibits | Detail::Pictures) {
            let outcome = self.current_outcome();
            outcome.prose.push(Prose { text, results_before: outcome.results.len() });
        }
        Ok(())
    }
}
