//! The account that a writer keeps of a puzzle: whatever it does not take is refused by name.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::grid::{Grid, usual_box};
use super::{Written, with_help};
use crate::formats::exchange::Conversion;
use crate::formats::exchange::spec_text::one_line;
use crate::model::IntSet;
use crate::outcome::rules::{Given, Plain, RuleUse, RuleUses};
use crate::outcome::{ExchangeError, FileOutcome, Locate, Span, Unwritable, clip};

pub struct Stated<'a> {
    /// The puzzle's name, on one line, or nothing.
    pub title: String,
    whole: &'a RuleUses,
    uses: Vec<&'a RuleUse>,
    givens: BTreeMap<usize, Vec<Given>>,
    is_claimed: Vec<bool>,
    /// What was looked at last, which is where a refusal points.
    at: Span,
}

impl<'a> Stated<'a> {
    fn new(title: String, whole: &'a RuleUses, at: Span) -> Self {
        let mut givens = BTreeMap::<_, Vec<_>>::new();
        for given in &whole.givens {
            givens.entry(given.variable).or_default().push(*given);
        }
        let is_claimed = vec![false; whole.variables.len()];
        Self { title, whole, uses: whole.uses.iter().collect(), givens, is_claimed, at }
    }

    /// The arguments of the first use of a rule that is not yet taken.
    pub fn take(&mut self, rule: &str) -> Option<&'a [Plain]> {
        let used = self.uses.remove(self.uses.iter().position(|it| it.rule == rule)?);
        self.at = used.span;
        Some(&used.arguments)
    }

    /// The other arguments of a use of a rule on these variables.
    pub fn take_on(&mut self, rule: &str, variables: &Plain) -> Option<&'a [Plain]> {
        let fits = |it: &&RuleUse| it.rule == rule && it.arguments.first() == Some(variables);
        let used = self.uses.remove(self.uses.iter().position(fits)?);
        self.at = used.span;
        Some(&used.arguments[1..])
    }

    /// Takes the variables that the format stands for, each of which has these values there.
    pub fn claim(&mut self, variables: &Plain, values: RangeInclusive<i64>) -> Written<()> {
        let wanted = IntSet::range(*values.start(), *values.end());
        self.claim_if(variables, &values, &|domain| *domain == wanted)
    }

    /// The same for a rule that rules out any further values itself.
    pub fn claim_at_least(
        &mut self,
        variables: &Plain,
        values: RangeInclusive<i64>,
    ) -> Written<()> {
        let wanted = IntSet::range(*values.start(), *values.end());
        self.claim_if(variables, &values, &|domain| wanted.difference(domain).is_empty())
    }

    fn claim_if(
        &mut self,
        variables: &Plain,
        values: &RangeInclusive<i64>,
        fits: &dyn Fn(&IntSet) -> bool,
    ) -> Written<()> {
        let &Plain::Variable(id) = variables else {
            let members = variables.members().ok_or(Unwritable::NotVariables)?;
            return members.into_iter().try_for_each(|it| self.claim_if(it, values, fits));
        };
        let variable = &self.whole.variables[id];
        if std::mem::replace(&mut self.is_claimed[id], true) || variable.hidden {
            return Err(Unwritable::NotVariables);
        }
        if !fits(&variable.domain) {
            self.at = variable.span;
            let wanted = match (values.start(), values.end()) {
                (0, 1) => "bool".to_owned(),
                (low, high) => format!("{low}..{high}"),
            };
            return Err(Unwritable::Domain { name: variable.name.clone(), wanted });
        }
        Ok(())
    }

    /// Takes the givens among these values. Of two for one variable, the second is left over.
    pub fn givens(&mut self, variables: &Grid, values: RangeInclusive<i64>) -> Grid {
        let mut take = |cell: &Plain| {
            let Plain::Variable(id) = cell else { return None };
            let givens = self.givens.get_mut(id)?;
            let value = givens.iter().map(|it| it.value).find(|it| values.contains(it))?;
            givens.retain(|it| it.value != value);
            Some(Plain::Int(value))
        };
        let cells = variables.cells.iter().map(|cell| take(cell).unwrap_or_default()).collect();
        Grid { size: variables.size, cells }
    }

    /// The givens of a sudoku. `boxes` are the further arguments of `sudoku_with_boxes`, if any.
    pub fn sudoku_givens(&mut self, variables: &Plain, boxes: &[Plain]) -> Written<Grid> {
        let grid = Grid::of_lines(variables)?;
        let (height, width) = usual_box(grid.size.rows);
        if let [rows, cols] = boxes
            && (height == 1 || *boxes != [height, width].map(|it| Plain::Int(it as i64)))
        {
            return Err(Unwritable::no_place(format!("boxes of {rows} by {cols}")));
        }
        Ok(self.givens(&grid, 1..=grid.size.rows as i64))
    }

    fn finish(&mut self) -> Written<()> {
        let variables = &self.whole.variables;
        let rules = self.uses.iter().map(|it| (format!("this use of `{}`", it.rule), it.span));
        let constraints = (self.whole.constraints.iter())
            .map(|(name, span)| (format!("the constraint `{}`", clip(name, 60)), *span));
        let givens = self.givens.values().flatten().map(|given| {
            (
                format!("the given `{} == {}`", variables[given.variable].name, given.value),
                given.span,
            )
        });
        let objective = self.whole.objective.map(|span| ("an objective".to_owned(), span));
        // A hidden variable that nothing else mentions changes no solution.
        let unclaimed = variables.iter().zip(&self.is_claimed).filter(|it| !it.1 && !it.0.hidden);
        let unclaimed = unclaimed.map(|(it, _)| (format!("the variable `{}`", it.name), it.span));
        let left = rules.chain(constraints).chain(givens).chain(objective).chain(unclaimed).next();
        let Some((what, span)) = left else { return Ok(()) };
        self.at = span;
        Err(Unwritable::NoPlace(what))
    }
}

/// Writes each puzzle that `write` can state in full. `join` makes the file of their titles and texts.
pub fn write_each(
    outcome: &FileOutcome,
    write: impl Fn(&mut Stated) -> Written<String>,
    join: impl FnOnce(Vec<(String, String)>) -> String,
) -> Conversion {
    let (mut written, mut diagnostics) = (Vec::new(), Vec::new());
    let nothing = RuleUses::default();
    for (index, puzzle) in outcome.puzzles.iter().filter(|it| it.kind.is_some()).enumerate() {
        let title = one_line(puzzle.name.as_deref().unwrap_or_default());
        let mut stated =
            Stated::new(title, puzzle.rules.as_deref().unwrap_or(&nothing), puzzle.span);
        match write(&mut stated).and_then(|text| stated.finish().map(|()| text)) {
            Ok(text) => written.push((stated.title, text)),
            Err(fault) => {
                let name = match &*stated.title {
                    "" => format!("puzzle {}", index + 1),
                    title => format!("\"{}\"", clip(title, 60)),
                };
                let error = ExchangeError::CannotWrite { name, reason: fault.to_string() };
                diagnostics.push(with_help(error.at(stated.at), &fault));
            }
        }
    }
    Conversion { puzzles: written.len(), text: join(written), diagnostics }
}

/// An address to a line. Where there are several, each comes after its title.
pub fn list_of_addresses(puzzles: Vec<(String, String)>) -> String {
    let is_alone = puzzles.len() == 1;
    let entry = |(title, address): (String, String)| {
        if is_alone || title.is_empty() {
            address + "\n"
        } else {
            format!("# {title}\n{address}\n")
        }
    };
    puzzles.into_iter().map(entry).collect()
}
