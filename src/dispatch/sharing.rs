//! Does once what the puzzles of a loop have in common.
//!
//! A set-up statement's effect follows from the values of the names that it reads. When a puzzle
//! runs again, it starts from the terms of its first run, and a statement that finds the same values
//! as then is not evaluated: its constraints and bindings are taken from the recording. This holds
//! only if the variables are the recorded ones, so a run that declares others starts again alone.

use std::cell::RefCell;
use std::iter::zip;
use std::rc::Rc;

use super::inputs::inputs;
use super::recording::{Recording, Sharing, Step};
use super::state::{Runner, Running};
use crate::eval::{Detail, Held, Result, Value};
use crate::outcome::Span;
use crate::syntax::ir::{Name, Stmt, StmtKind};

/// A recording stays in memory while other puzzles run, so a large one is not kept.
const MOST_TERMS: usize = 100_000;
const MOST_STEPS: usize = 500;
const LONGEST_PAUSE: u32 = 64;

/// Visits the names that a statement binds for those after it.
pub fn for_each_output(statement: &Stmt, visit: &mut dyn FnMut(&Name)) {
    match &statement.kind {
        StmtKind::Let(pattern, _) => pattern.for_each_name(visit),
        StmtKind::Var(declaration) => declaration.names.iter().for_each(|it| visit(&it.0)),
        _ => {}
    }
}

impl<'p> Runner<'p> {
    /// Gives the puzzle at `site` its terms, and tells how it shares them.
    pub(super) fn start_sharing(&mut self, site: Span) -> Sharing<'p> {
        // Only what stands inside something else can run again. A replay would skip each `use`.
        if self.depth == 0 || self.cx.host.detail() == Detail::Rules {
            self.cx.symbols = Rc::default();
            return Sharing::Off;
        }
        let history = self.world.histories.entry(site).or_default();
        if let Some(recording) = &history.recording {
            let mut symbols = recording.symbols.borrow_mut();
            // A puzzle that is kept as a value still needs the terms that it added.
            if Rc::strong_count(&symbols) > 1 {
                let copy = symbols.borrow().clone();
                *symbols = Rc::new(RefCell::new(copy));
            }
            symbols.borrow_mut().rewind();
            self.cx.symbols = Rc::clone(&symbols);
            return Sharing::Replaying(Rc::clone(recording));
        }
        self.cx.symbols = Rc::default();
        self.cx.symbols.borrow_mut().may_repeat = true;
        if history.pause > 0 {
            history.pause -= 1;
            return Sharing::Off;
        }
        Sharing::Recording { steps: rustc_hash::FxHashMap::default(), taken: 0, builder: None }
    }

    /// Keeps what the run has recorded, and tells whether it has to start again.
    pub(super) fn end_sharing(&mut self, site: Span) -> bool {
        let history = self.world.histories.get_mut(&site);
        let Some((history, running)) = history.zip(self.world.running.as_mut()) else {
            return false;
        };
        let declarations = running.declarations;
        match std::mem::replace(&mut running.sharing, Sharing::Off) {
            Sharing::Recording { steps, builder: Some(builder), .. }
                if self.cx.symbols.borrow().terms.len() <= MOST_TERMS =>
            {
                self.cx.symbols.borrow_mut().mark();
                let symbols = RefCell::new(Rc::clone(&self.cx.symbols));
                history.recording =
                    Some(Rc::new(Recording { steps, builder, declarations, symbols }));
            }
            Sharing::Replaying(_) => history.misses = 0,
            Sharing::Stale => {
                history.recording = None;
                history.pause = (2_u32.saturating_pow(history.misses) - 1).min(LONGEST_PAUSE);
                history.misses += 1;
                return true;
            }
            _ => {}
        }
        false
    }

    /// Runs a statement through `run`, unless a recording has its effect.
    #[inline]
    pub(super) fn shared(
        &mut self,
        statement: &'p Stmt,
        run: fn(&mut Self, &'p Stmt) -> Result<()>,
    ) -> Result<()> {
        // The turns of a loop are recorded as one, since a constraint's name has the loop's values.
        let running = self.world.running.as_ref().filter(|_| self.world.loops.is_empty());
        match running.filter(|it| it.builder.is_some()) {
            Some(Running { sharing: Sharing::Replaying(recording), .. }) => {
                let recording = Rc::clone(recording);
                if self.replay(statement, &recording).is_some() {
                    Ok(())
                } else {
                    run(self, statement)
                }
            }
            Some(Running { sharing: Sharing::Recording { taken: ..MOST_STEPS, .. }, .. }) => {
                self.record(statement, run)
            }
            _ => run(self, statement),
        }
    }

    fn replay(&mut self, statement: &'p Stmt, recording: &Recording<'p>) -> Option<()> {
        let (names, steps) = recording.steps.get(&statement.span)?;
        let declared = self.world.running.as_ref()?.declarations;
        let is_unchanged = |(name, then): (&&Name, &Value)| {
            self.plain_slot(name).is_some_and(|now| now.is_interchangeable(then))
        };
        let step = steps.iter().find(|step| {
            (step.declared.is_empty() || step.declared.start == declared)
                && step.used_at == self.world.uses.first().copied()
                && step.pieces.iter().map(Rc::as_ptr).eq(self.cx.pieces.iter().map(Rc::as_ptr))
                && zip(names, &step.inputs).all(is_unchanged)
        })?;
        let running = self.world.running.as_mut()?;
        running.builder.as_mut()?.restate(step.stated.clone());
        running.declarations += step.declared.len();
        self.merge_literals(&step.literals);
        let mut outputs = step.outputs.iter().cloned();
        for_each_output(statement, &mut |name| self.hold(name, Held::Value(outputs.next().into())));
        Some(())
    }

    /// How far the set-up has come, and counts of all the effects that a step cannot hold.
    fn progress(&self) -> Option<(usize, usize, [usize; 3])> {
        let running = self.world.running.as_ref()?;
        let givens = self.cx.symbols.borrow().itemised_uses;
        let others = [running.given.len(), running.outcome.diagnostics.len(), givens];
        Some((running.declarations, running.builder.as_ref()?.stated()?, others))
    }

    /// The value of a name, unless it holds an answer or a puzzle, whose reading is an effect.
    fn recordable(&self, name: &Name) -> Option<Value> {
        self.plain_slot(name).filter(|value| !value.has_objects()).cloned()
    }

    fn record(
        &mut self,
        statement: &'p Stmt,
        run: fn(&mut Self, &'p Stmt) -> Result<()>,
    ) -> Result<()> {
        let is_definition = matches!(statement.kind, StmtKind::Def { .. } | StmtKind::Rule { .. });
        let start = self.progress().filter(|_| !is_definition).and_then(|before| {
            let names = inputs(statement, self)?;
            let values = names.iter().map(|name| self.recordable(name));
            Some((before, values.collect::<Option<Vec<_>>>()?, names))
        });
        let Some((before, inputs, names)) = start else { return run(self, statement) };

        // What it finds out about literals must not depend on what others found before.
        let earlier = self.swap_literals(crate::eval::Literals::default());
        let ran = run(self, statement);
        let literals = self.swap_literals(earlier);
        self.merge_literals(&literals);
        ran?;

        let mut outputs = Vec::new();
        for_each_output(statement, &mut |name| outputs.push(self.recordable(name)));
        if let Some(outputs) = outputs.into_iter().collect()
            && let Some(after) = self.progress().filter(|after| after.2 == before.2)
            && let Some(running) = &mut self.world.running
            && let Sharing::Recording { steps, taken, .. } = &mut running.sharing
        {
            let (pieces, used_at) = (self.cx.pieces.clone(), self.world.uses.first().copied());
            let (declared, stated) = (before.0..after.0, before.1..after.1);
            let step = Step { inputs, pieces, used_at, outputs, literals, declared, stated };
            let known = steps.entry(statement.span).or_insert_with(|| (names, Vec::new()));
            known.1.push(step);
            *taken += 1;
        }
        Ok(())
    }
}

impl Running<'_> {
    /// To be called before a variable is declared by running its statement.
    pub(super) fn note_declaration(&mut self) -> Result<()> {
        self.declarations += 1;
        self.go_stale_if(matches!(self.sharing, Sharing::Replaying(_)))
    }

    /// To be called as the set-up ends.
    pub(super) fn note_finish(&mut self) -> Result<()> {
        match &mut self.sharing {
            Sharing::Recording { builder, .. } => {
                *builder = self.builder.as_ref().and_then(|it| it.again());
            }
            Sharing::Replaying(recording) => {
                let lacks_variables = recording.declarations != self.declarations;
                return self.go_stale_if(lacks_variables);
            }
            _ => {}
        }
        self.go_stale_if(false)
    }

    fn go_stale_if(&mut self, differs: bool) -> Result<()> {
        if differs {
            self.sharing = Sharing::Stale;
        }
        if matches!(self.sharing, Sharing::Stale) { Err(Held::echo()) } else { Ok(()) }
    }
}
