//! Each primitive constraint as clauses, or as a propagator that explains itself.

use super::super::globals::Global;
use super::super::problem::{Constraint, Lit, Problem, Sum, Var, View, bits};
use super::encoding::{Encoding, MOST_PAIRED};
use super::linear::OrderedTerm;
use super::trail::Literal;

/// About how many literals a problem's encoding has; `u64::MAX` if it has none.
pub fn size(problem: &Problem) -> u64 {
    let values = |var: Var| problem.domain(var).size() as f64;
    let mut size: f64 = problem.vars().map(|var| 12.0 * values(var)).sum();
    for constraint in &problem.constraints {
        let mut all_values = 0.0;
        constraint.for_each_var(|var| all_values += values(var));
        size += match constraint {
            Constraint::Clause(lits) => lits.len() as f64,
            Constraint::Linear { sum, .. } => {
                let (least, most) = sum.bounds(problem);
                if most - least < 1 << 60 { 4.0 * all_values } else { f64::INFINITY }
            }
            Constraint::AllDifferent(items) => all_values * items.len().min(MOST_PAIRED) as f64,
            Constraint::Pairs { a, b, .. } => values(*a) * values(*b),
            Constraint::Element { entries, result, .. } => {
                3.0 * (all_values + entries.len() as f64 * values(*result))
            }
            Constraint::Extreme { items, result, .. } => {
                2.0 * all_values + items.len() as f64 * values(*result)
            }
            Constraint::Function { a, b, .. } => 4.0 * values(a.var) * values(b.var),
            Constraint::Global { cells, global: Global::Runs(runs), .. } => {
                (9 * runs.pattern.len() * (cells.len() + 3 - runs.pattern.len())) as f64
            }
            _ => 4.0 * all_values + 3.0 * constraint.size() as f64,
        };
    }
    size as u64
}

impl Encoding {
    pub fn constraint(&mut self, constraint: &Constraint, problem: &Problem) {
        match constraint {
            Constraint::Clause(lits) => {
                let literals = self.literals(lits);
                self.clause(&literals);
            }
            Constraint::Member { truth, var, set } => {
                let (truth, member) =
                    (self.literal(*truth), self.member(*var, |it| set.contains(it)));
                self.clause(&[!truth, member]);
                self.clause(&[truth, !member]);
            }
            &Constraint::Equal { truth, a, b } => {
                let truth = self.literal(truth);
                self.equal_if(truth, a, b);
                for (value, case) in self.cases(a) {
                    let other = self.is(b, value);
                    self.clause(&[truth, !case, !other]);
                }
            }
            Constraint::Linear { condition, sum, low, high } => {
                let condition = self.literal(*condition);
                self.at_most(condition, sum, *high);
                self.at_most(condition, &sum.scaled(-1), -low);
            }
            Constraint::AllDifferent(items) => self.all_different(items),
            Constraint::Combination { vars, base, sets } => self.combination(vars, *base, sets),
            Constraint::Pairs { a, b, supports } => self.pairs(*a, *b, supports, problem),
            Constraint::Table { vars, rows } => self.table(vars, rows),
            Constraint::Element { index, entries, result } => {
                for &(key, entry) in entries {
                    let chosen = self.is(*index, key);
                    self.equal_if(chosen, entry, (*result).into());
                }
            }
            Constraint::Extreme { greatest, items, result } => {
                self.extreme(*greatest, items, *result);
            }
            &Constraint::Function { operation, a, b, result, otherwise } => {
                let seconds = self.cases(b);
                for (x, first) in self.cases(a) {
                    for &(y, second) in &seconds {
                        let outcome = self.is(result, operation.apply(x, y).unwrap_or(otherwise));
                        self.clause(&[!first, !second, outcome]);
                    }
                }
            }
            Constraint::Global { truth, cells, global } => {
                let (truth, cells) = (self.literal(*truth), self.literals(cells));
                if let (Global::Runs(runs), Literal::TRUE) = (global, truth) {
                    return self.runs(&cells, &runs.pattern);
                }
                self.sat.globals.add(truth, cells, global.clone());
            }
        }
    }

    fn literals(&mut self, lits: &[Lit]) -> Vec<Literal> {
        lits.iter().map(|&lit| self.literal(lit)).collect()
    }

    fn equal_if(&mut self, condition: Literal, a: View, b: View) {
        for (from, to) in [(a, b), (b, a)].into_iter().filter(|_| condition != Literal::FALSE) {
            for (value, case) in self.cases(from) {
                let other = self.is(to, value);
                self.clause(&[!condition, !case, other]);
            }
        }
    }

    /// The parts of a sum in the order encoding, and the least that the sum can be.
    fn terms(&mut self, sum: &Sum) -> (Vec<OrderedTerm>, i128) {
        let (mut terms, mut least) = (Vec::new(), 0);
        for &(weight, lit) in &sum.lits {
            let literal = self.literal(lit).is(weight > 0);
            least += weight.min(0) + if literal == Literal::TRUE { weight.abs() } else { 0 };
            if literal.atom() != Literal::TRUE.atom() {
                terms.push(vec![(literal, weight.abs() as i64)]);
            }
        }
        for &(weight, var) in &sum.ints {
            let mut values = self.values(var).to_vec();
            if weight < 0 {
                values.reverse();
            }
            least += weight * i128::from(values[0]);
            let steps = values[1..].iter().map(|&value| {
                let literal = self.reaches(var, value, weight > 0);
                (literal, (weight * i128::from(value - values[0])) as i64)
            });
            terms.extend(Some(steps.collect::<OrderedTerm>()).filter(|term| !term.is_empty()));
        }
        (terms, least)
    }

    fn at_most(&mut self, condition: Literal, sum: &Sum, bound: i128) {
        let (mut terms, least) = self.terms(sum);
        let greatest = |term: &OrderedTerm| term[term.len() - 1].1;
        let most: i64 = terms.iter().map(greatest).sum();
        let bound = (bound - least).clamp(-1, most.into()) as i64;
        if bound == most || condition == Literal::FALSE {
            return;
        }
        let is_count = terms.iter().all(|term| matches!(term[..], [(_, 1)]));
        let firsts: Vec<Literal> = terms.iter().map(|term| term[0].0).collect();
        if bound < 0 {
            self.clause(&[!condition]);
        } else if is_count && bound == most - 1 {
            self.clause(&firsts.iter().chain([&condition]).map(|&it| !it).collect::<Vec<_>>());
        } else if is_count && bound == 1 && condition == Literal::TRUE {
            self.at_most_one(&firsts);
        } else if let [first, second] = &terms[..] {
            for &(step, value) in [(Literal::TRUE, 0)].iter().chain(first) {
                let too_high = second.get(second.partition_point(|other| value + other.1 <= bound));
                let other = too_high.map_or(Literal::FALSE, |it| it.0);
                let other = if value > bound { Literal::TRUE } else { other };
                self.clause(&[!condition, !step, !other]);
            }
        } else {
            // While the condition is false, there is room for everything.
            let room = if condition == Literal::TRUE { 0 } else { most - bound };
            terms.extend((room > 0).then(|| vec![(condition, room)]));
            self.sat.sums.add(terms, bound + room);
        }
    }

    fn all_different(&mut self, items: &[View]) {
        let mut cases: Vec<_> = items.iter().flat_map(|&item| self.cases(item)).collect();
        cases.sort_unstable();
        let is_permutation = cases.chunk_by(|a, b| a.0 == b.0).count() == items.len();
        for holders in cases.chunk_by(|a, b| a.0 == b.0) {
            let holders: Vec<Literal> = holders.iter().map(|case| case.1).collect();
            self.at_most_one(&holders);
            if is_permutation {
                self.clause(&holders);
            }
        }
    }

    fn combination(&mut self, vars: &[Var], base: i64, sets: &[u64]) {
        let chosen: Vec<Literal> = sets.iter().map(|_| self.auxiliary()).collect();
        self.clause(&chosen);
        for bit in bits(sets.iter().fold(0, |all, set| all | set)) {
            let holders: Vec<_> = vars.iter().map(|&var| self.is(var, base + bit as i64)).collect();
            let used = self.any(&holders);
            for truth in [true, false] {
                let agreeing =
                    sets.iter().zip(&chosen).filter(|it| (it.0 >> bit & 1 == 1) == truth);
                self.define_any(used.is(truth), &agreeing.map(|it| *it.1).collect::<Vec<_>>());
            }
        }
    }

    fn pairs(&mut self, a: Var, b: Var, supports: &[u64], problem: &Problem) {
        let mut cases = |var| -> Vec<_> {
            bits(problem.mask(var)).zip(self.cases(var)).map(|(bit, it)| (bit, it.1)).collect()
        };
        let (firsts, seconds) = (cases(a), cases(b));
        let allows = |first: usize, second: usize| supports[first] >> second & 1 == 1;
        let allowed = firsts.iter().map(|it| (supports[it.0] & problem.mask(b)).count_ones());
        if 3 * allowed.sum::<u32>() as usize > 2 * firsts.len() * seconds.len() {
            for first in &firsts {
                for second in seconds.iter().filter(|second| !allows(first.0, second.0)) {
                    self.clause(&[!first.1, !second.1]);
                }
            }
            return;
        }
        for (from, to, is_forwards) in [(&firsts, &seconds, true), (&seconds, &firsts, false)] {
            for &(bit, case) in from {
                let fits =
                    |other| if is_forwards { allows(bit, other) } else { allows(other, bit) };
                let partners = to.iter().filter(|it| fits(it.0));
                self.clause(&partners.map(|it| it.1).chain([!case]).collect::<Vec<_>>());
            }
        }
    }

    fn table(&mut self, vars: &[Var], rows: &[i64]) {
        let chosen: Vec<Literal> = rows.chunks(vars.len()).map(|_| self.auxiliary()).collect();
        for (column, &var) in vars.iter().enumerate() {
            let mut supports: Vec<_> = self.cases(var).iter().map(|case| vec![!case.1]).collect();
            for (row, &choice) in rows.chunks(vars.len()).zip(&chosen) {
                let case = self.is(var, row[column]);
                self.clause(&[!choice, case]);
                if let Ok(at) = self.values(var).binary_search(&row[column]) {
                    supports[at].push(choice);
                }
            }
            for clause in &supports {
                self.clause(clause);
            }
        }
    }

    /// The literal that a view is at least a value if `upwards`, and otherwise at most it.
    fn reaches(&mut self, view: impl Into<View>, value: i64, upwards: bool) -> Literal {
        if upwards { self.at_least(view, value) } else { !self.at_least(view, value + 1) }
    }

    fn extreme(&mut self, greatest: bool, items: &[View], result: Var) {
        for &item in items {
            for value in self.values(item.var).to_vec() {
                let [own, all] =
                    [item, result.into()].map(|it| self.reaches(it, value + item.offset, greatest));
                self.clause(&[!own, all]);
            }
        }
        for value in self.values(result).to_vec() {
            let mut clause: Vec<_> =
                items.iter().map(|&it| self.reaches(it, value, greatest)).collect();
            clause.push(!self.reaches(result, value, greatest));
            self.clause(&clause);
        }
    }

    /// An atom for each state of the line's automaton after each cell, where that is feasible.
    fn runs(&mut self, cells: &[Literal], pattern: &[bool]) {
        let mut layers = Vec::new();
        for read in 0..=cells.len() {
            let is_feasible =
                |state: usize| state <= read && pattern.len() <= state + 2 + (cells.len() - read);
            let atom = |state| if is_feasible(state) { self.auxiliary() } else { Literal::FALSE };
            layers.push((0..pattern.len()).map(atom).collect::<Vec<_>>());
        }
        for (&cell, pair) in cells.iter().zip(layers.windows(2)) {
            let (before, after) = (&pair[0], &pair[1]);
            let at = |layer: &[Literal], state: usize| *layer.get(state).unwrap_or(&Literal::FALSE);
            let mut supports = [vec![cell], vec![!cell]];
            for (state, &is_ink) in pattern.iter().enumerate() {
                let stay = |layer: &[Literal]| if is_ink { Literal::FALSE } else { layer[state] };
                self.clause(&[!after[state], cell.is(is_ink)]);
                self.clause(&[!after[state], stay(before), at(before, state.wrapping_sub(1))]);
                self.clause(&[!before[state], stay(after), at(after, state + 1)]);
                supports[usize::from(is_ink)].push(after[state]);
            }
            for clause in &supports {
                self.clause(clause);
            }
        }
    }
}
