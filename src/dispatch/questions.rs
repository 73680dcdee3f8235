//! `ask` and `expect`.

use super::resolve::Role;
use super::state::Runner;
use crate::eval::{Argument, Detail, Read, Result, Value, is_echo};
use crate::outcome::{
    CheckError, Diagnostic, Exhibit, Label, Locate, QuestionOutcome, Severity, Span, Status,
    ValueError, clip, one_line,
};
use crate::syntax::ir::{Expr, Question};

impl<'p> Runner<'p> {
    pub(super) fn skips_questions(&self) -> bool {
        self.world.muted
            || self.world.is_dry_run
            || (self.world.running.is_none() && !self.cx.host.wants_loose_questions())
    }

    pub(super) fn question(
        &mut self,
        question: &'p Question,
        expects: bool,
        span: Span,
    ) -> Result<()> {
        self.world.coverage.expected |= expects && !self.world.muted;
        if self.skips_questions() {
            return Ok(());
        }
        let outer_loops = self.world.running.as_ref().map(|running| &running.outer_loops);
        let mut result = QuestionOutcome {
            is_expectation: expects,
            span,
            text: one_line(self.cx.sources.text(question.expr.span)),
            loops: self.world.loops.describe(&self.cx),
            repeats: !self.world.loops.is_empty()
                || !self.world.uses.is_empty()
                || outer_loops.is_some_and(|loops| !loops.is_empty()),
            ..QuestionOutcome::default()
        };
        self.count_result()?;
        let in_question = std::mem::replace(&mut self.world.in_question, true);
        let answered = self.label(question.label.as_ref()).and_then(|label| {
            result.label = label;
            let answer = if expects { Self::expect } else { Self::ask };
            answer(self, &question.expr, &mut result)
        });
        self.world.in_question = in_question;
        if !self.world.is_setting_up() {
            // What is left comes from explaining a failure, or from work that was cut short.
            let _ = self.check_literals();
        }
        if let Err(error) = answered {
            let is_undecided = error.severity == Severity::Undecided;
            result.status = if is_undecided { Status::Undecided } else { Status::Error };
            result.value = None;
            let cause = |error: Diagnostic| self.with_cause(error.or_at(question.expr.span));
            result.diagnostics.extend((!is_echo(&error)).then(|| cause(error)));
        }
        for diagnostic in &mut result.diagnostics {
            *diagnostic = self.in_context(diagnostic.clone());
            let outermost = self.world.uses.first();
            diagnostic.labels.extend(outermost.map(|&span| Label::new(span, "inside this `use`")));
        }
        // Most puzzles have one question, and a file may have a million puzzles.
        let results = &mut self.current_outcome().results;
        results.reserve_exact(usize::from(results.is_empty()));
        results.push(result);
        // The loop around may go on to puzzles, each of which has its own time.
        if self.world.running.is_none() && self.world.puzzles_follow {
            self.world.puzzles_follow &= !self.restart_clock();
        }
        Ok(())
    }

    fn ask(&mut self, expr: &'p Expr, result: &mut QuestionOutcome) -> Result<()> {
        let answer = self.constant(expr)?;
        if self.cx.host.printed_label() == Some(result.title()) {
            result.listing = Some(Box::new(self.cx.listing(&answer, result.repeats)?));
        }
        let value = answer.value;
        result.value = Some(self.cx.printed(&value)?);
        let reads = std::mem::take(&mut self.reads);
        if self.cx.host.detail() != Detail::Values {
            // The value stands, even where there is no time left to draw it.
            result.exhibits = match self.exhibits(&value, expr, &reads) {
                Err(error) if error.severity == Severity::Undecided => Vec::new(),
                exhibits => exhibits?,
            };
        }
        if self.cx.host.detail() == Detail::Certainty {
            result.one_of_several = reads.iter().any(|read| {
                read.may_vary() && read.is_one_of_several(&mut self.cx).unwrap_or(true)
            });
        }
        Ok(())
    }

    fn exhibits(&mut self, value: &Value, expr: &Expr, reads: &[Read]) -> Result<Vec<Exhibit>> {
        let whole = reads.iter().rfind(|read| read.span == expr.span && read.path.is_empty());
        let mut exhibits = whole.map_or(Ok(Vec::new()), |read| read.show(&mut self.cx))?;
        if exhibits.is_empty() {
            exhibits = match (value, &self.cx.puzzle) {
                (Value::Object(puzzle), _) => puzzle.exhibits(&mut self.cx)?,
                (_, Some(puzzle)) => puzzle.illustrate(value, &self.cx),
                _ => Vec::new(),
            };
        }
        Ok(if exhibits.is_empty() { self.as_grid(value).into_iter().collect() } else { exhibits })
    }

    /// Rows of single values, as a diagram would show them.
    fn as_grid(&self, value: &Value) -> Option<Exhibit> {
        const SIDES: std::ops::RangeInclusive<usize> = 2..=100;
        let rows =
            value.as_slice().filter(|rows| !value.is_tuple() && SIDES.contains(&rows.len()))?;
        let width = rows[0].as_slice().map(<[_]>::len).filter(|width| SIDES.contains(width))?;
        let is_word = |text: &String| !text.is_empty() && !text.contains(char::is_whitespace);
        let cell = |cell: &Value| match cell {
            Value::None => Some(".".to_owned()),
            _ => cell.sort().map(|_| self.cx.display(cell)).filter(is_word),
        };
        let row = |row: &Value| {
            let cells = row.as_slice().filter(|cells| !row.is_tuple() && cells.len() == width)?;
            cells.iter().map(cell).collect()
        };
        rows.iter().map(row).collect::<Option<_>>().map(Exhibit::Grid)
    }

    fn expect(&mut self, expr: &'p Expr, result: &mut QuestionOutcome) -> Result<()> {
        let holds = self.constant(expr)?.truth(&self.cx)?.as_int() == Some(1);
        let reads = std::mem::take(&mut self.reads);
        result.value = Some(self.cx.printed(&holds.into())?);
        result.status = if holds { Status::Passed } else { Status::Failed };
        if !holds {
            let was_muted = std::mem::replace(&mut self.world.muted, true);
            result.sides = self.sides(expr);
            result.diagnostics.push(self.failure(expr, result));
            self.world.muted = was_muted;
        }
        for read in reads.iter().filter(|read| read.may_vary() && (read.is_pinned() || !holds)) {
            let is_several = read.is_one_of_several(&mut self.cx);
            result.one_of_several |= is_several.as_ref().map_or(true, |several| *several);
            if read.is_pinned() && is_several.unwrap_or(false) {
                let warning = CheckError::OneOfSeveral { name: read.name.to_string() };
                let warning = warning.label(read.span, "a later release may give another");
                result.diagnostics.push(warning);
                break;
            }
        }
        Ok(())
    }

    fn failure(&mut self, expr: &'p Expr, result: &QuestionOutcome) -> Diagnostic {
        let mut failure: Diagnostic =
            CheckError::ExpectFailed { title: clip(result.title(), 80) }.into();
        // It has failed, whether or not there is time left to say why.
        let _ = self.explain(expr, &mut failure);
        match failure.labels.iter().position(|label| expr.span.contains(label.span)) {
            Some(own) => failure.labels.swap(0, own),
            None => failure.labels.insert(0, Label::new(expr.span, "this is false")),
        }
        let mut said = rustc_hash::FxHashSet::default();
        failure.notes.retain(|note| said.insert(note.clone()));
        failure
    }

    fn sides(&mut self, expr: &'p Expr) -> Option<[String; 2]> {
        let [left, right] = expr.sides_of_equality()?;
        let mut printed = |side| {
            let value = self.argument(side).ok()?.value;
            value.is_plain().then(|| self.cx.print(&value))
        };
        Some([printed(left)?, printed(right)?])
    }

    /// The value of a question, in which a variable has no place.
    fn constant(&mut self, expr: &'p Expr) -> Result<Argument> {
        let argument = self.argument(expr)?;
        if !argument.value.has_variables() {
            if !self.world.is_setting_up() {
                self.check_literals()?;
            }
            return Ok(argument);
        }
        let mut answers = self.world.running.iter().flat_map(|it| (it.vocabulary.kind.answers)());
        if answers.any(|answer| answer.name() == "state") {
            return Err(ValueError::AsksState.label(expr.span, "this depends on the state"));
        }
        let uses = self.world.program.uses.iter().filter(|(span, _)| expr.span.contains(*span));
        let mut uses =
            uses.map(|(span, slot)| (*span, &self.world.program.declarations[slot.index()]));
        let variable = uses.find(|(_, declared)| declared.role == Role::Variable);
        let anonymous = || ValueError::AsksVariable.label(expr.span, "this depends on a variable");
        let (span, declared) = variable.ok_or_else(anonymous)?;
        let name = declared.name.to_string();
        Err(ValueError::AsksVariableNamed { name }.label(span, "this is a variable"))
    }
}
