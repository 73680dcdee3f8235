//! How the constraints use each variable, which decides how it is encoded.

use super::super::problem::{Constraint, Definition, Definitions, Problem, Var};
use super::literal::MAX_SPAN;

/// The most values of a variable that each get a literal, unless a table lists them anyway.
const MOST_LISTED: u64 = 2048;
/// The most literals that one constraint may take in order to reason on values and not on bounds.
const MOST_LITERALS: u64 = 1 << 18;

#[derive(Clone, Default)]
pub struct Usage {
    /// Whether it gets a literal for each value.
    pub is_listed: bool,
    /// Whether a constraint reasons on its bounds, and whether as those of a start time.
    pub is_bounded: bool,
    pub is_start: bool,
    pub definition: Option<Definition>,
}

pub struct Plan {
    pub usages: Vec<Usage>,
    /// For each constraint, whether it is encoded value by value, and whether it is a definition.
    pub by_value: Vec<bool>,
    pub is_definition: Vec<bool>,
    /// About how many literals the encoding has.
    pub size: u64,
}

impl Plan {
    /// `None` if the problem's numbers are too large for the engine.
    pub fn new(problem: &Problem) -> Option<Self> {
        let Definitions { of_vars, is_definition } = Definitions::find(problem);
        let usages = of_vars.into_iter().map(|definition| Usage { definition, ..Usage::default() });
        let by_value = vec![false; problem.constraints.len()];
        let mut plan = Self { usages: usages.collect(), by_value, is_definition, size: 0 };
        problem.objective.inspect(|var| plan.usages[var.index()].is_bounded = true);
        let mut members = vec![0; problem.domains.len()];
        for constraint in &problem.constraints {
            plan.note_bounds(constraint, problem)?;
            if let Constraint::Member { var, set, .. } = constraint {
                members[var.index()] +=
                    if set.ranges().len() > 1 || set.len() == 1 { 8 } else { 0 };
            }
        }
        for (var, usage) in problem.vars().zip(&mut plan.usages) {
            let ((low, high), domain) = (problem.bounds(var), problem.domain(var));
            (high - low <= MAX_SPAN).then_some(())?;
            let has_holes = domain.size() < (high - low) as u64 / 2;
            usage.is_listed |= domain.size() <= MOST_LISTED
                && (has_holes || members[var.index()] >= domain.size());
        }
        // Those that could go either way follow those that cannot.
        let is_flexible = |it: &Constraint| {
            matches!(
                it,
                Constraint::Equal { .. } | Constraint::Element { .. } | Constraint::Function { .. }
            )
        };
        for flexible in [false, true] {
            let constraints = problem.constraints.iter().enumerate();
            for (at, constraint) in constraints.filter(|it| is_flexible(it.1) == flexible) {
                let literals = plan.literals_by_value(constraint, problem);
                plan.size += literals.unwrap_or(0) + 4 * constraint.size() as u64;
                plan.by_value[at] = literals.is_some();
                if literals.is_some() {
                    constraint.for_each_var(|var| plan.usages[var.index()].is_listed = true);
                }
            }
        }
        let listed = |(var, usage): (Var, &Usage)| {
            if usage.is_listed { problem.domain(var).size() } else { 2 }
        };
        plan.size += 12 * problem.vars().zip(&plan.usages).map(listed).sum::<u64>();
        Some(plan)
    }

    fn note_bounds(&mut self, constraint: &Constraint, problem: &Problem) -> Option<()> {
        match constraint {
            Constraint::Linear { sum, .. } => {
                let (least, most) = sum.bounds(problem);
                (most - least < 1 << 60).then_some(())?;
                sum.ints.iter().for_each(|part| self.usages[part.1.index()].is_bounded = true);
            }
            Constraint::Extreme { .. }
            | Constraint::Disjunctive(_)
            | Constraint::GroupSizes { .. }
            | Constraint::Cumulative { .. } => {
                constraint.for_each_var(|var| self.usages[var.index()].is_bounded = true);
            }
            _ => {}
        }
        constraint.starts().for_each(|start| self.usages[start.var.index()].is_start = true);
        Some(())
    }

    /// The size of the constraint's encoding value by value, if it is to have that.
    fn literals_by_value(&self, constraint: &Constraint, problem: &Problem) -> Option<u64> {
        let size = |var: Var| problem.domain(var).size();
        let (mut values, mut widest) = (0_u64, 0);
        constraint.for_each_var(|var| {
            (values, widest) = (values.saturating_add(size(var)), widest.max(size(var)));
        });
        let prefers_values = |var: Var| {
            let Usage { is_listed, is_bounded, .. } = self.usages[var.index()];
            is_listed || !is_bounded && size(var) <= 256
        };
        let literals = match constraint {
            Constraint::Pairs { a, b, .. } => return Some(size(*a) * size(*b)),
            Constraint::Table { .. } | Constraint::Combination { .. } | Constraint::Inverse(..) => {
                return Some(4 * values);
            }
            _ if widest > MOST_LISTED => return None,
            Constraint::AllDifferent(_) => values,
            Constraint::Equal { a, b, .. }
                if widest <= 16 || prefers_values(a.var) && prefers_values(b.var) =>
            {
                6 * values
            }
            Constraint::Element { entries, result, .. } if prefers_values(*result) => {
                3 * (values + entries.len() as u64 * size(*result))
            }
            Constraint::Function { a, b, .. } if size(a.var) * size(b.var) <= 256 => {
                3 * size(a.var) * size(b.var)
            }
            _ => return None,
        };
        (literals <= MOST_LITERALS).then_some(literals)
    }
}
