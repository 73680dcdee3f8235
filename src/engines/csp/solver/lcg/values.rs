//! The constraints that become clauses over the literals of values.

use super::super::problem::{Constraint, Problem, Var, View, bits};
use super::encoding::Encoding;
use super::literal::Literal;

impl Encoding {
    pub fn by_values(&mut self, constraint: &Constraint, problem: &Problem) {
        match constraint {
            _ if let Some((a, b, pairs)) = problem.as_relation(constraint) => {
                self.relation(a, b, &pairs);
            }
            Constraint::Table { vars, rows } => self.table(vars, rows),
            Constraint::AllDifferent(items) => self.all_different(items),
            Constraint::Combination { vars, base, sets, .. } => self.combination(vars, *base, sets),
            Constraint::Inverse(forwards, backwards) => self.inverse(forwards, backwards),
            &Constraint::Equal { truth, a, b } => {
                let truth = self.literal(truth);
                self.equal_if(truth, a, b);
                for (value, case) in self.cases(a) {
                    let other = self.is(b, value);
                    self.clause(&[truth, !case, !other]);
                }
            }
            Constraint::Element { index, entries, result } => {
                for &(key, entry) in entries {
                    let chosen = self.is(*index, key);
                    self.equal_if(chosen, entry, (*result).into());
                }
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
            _ => unreachable!("the others are never planned by value"),
        }
    }

    fn equal_if(&mut self, condition: Literal, a: View, b: View) {
        for (from, to) in [(a, b), (b, a)].into_iter().filter(|_| condition != Literal::FALSE) {
            for (value, case) in self.cases(from) {
                let other = self.is(to, value);
                self.clause(&[!condition, !case, other]);
            }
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

    /// Each variable of the second list shares the literals of the first, if it has none yet.
    fn inverse(&mut self, forwards: &[View], backwards: &[View]) {
        for (position, &view) in (1..).zip(backwards) {
            let literals: Vec<Literal> = forwards.iter().map(|&it| self.is(it, position)).collect();
            let own = &self.vars[view.var.index()];
            if own.cases.is_empty() && own.usage.definition.is_none() {
                let literal =
                    |value: i64| literals.get((value + view.offset - 1) as usize).copied();
                let cases =
                    own.domain.values().map(|it| (it, literal(it).unwrap_or(Literal::FALSE)));
                let cases: Vec<_> = cases.collect();
                self.exactly_one(&cases.iter().map(|case| case.1).collect::<Vec<_>>());
                self.set_cases(view.var, cases);
            }
            for (value, literal) in (1..).zip(literals) {
                let same = self.is(view, value);
                self.clause(&[!literal, same]);
                self.clause(&[literal, !same]);
            }
        }
    }

    fn combination(&mut self, vars: &[Var], base: i64, sets: &[u64]) {
        let rows = self.rows.take();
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
        self.rows = rows;
    }

    /// By the pairs that are forbidden if they are few, and otherwise by each value's supports.
    fn relation(&mut self, a: Var, b: Var, pairs: &[(i64, i64)]) {
        let (firsts, seconds) = (self.cases(a), self.cases(b));
        if 3 * pairs.len() > 2 * firsts.len() * seconds.len() {
            for &(x, first) in &firsts {
                for &(_, second) in
                    seconds.iter().filter(|it| pairs.binary_search(&(x, it.0)).is_err())
                {
                    self.clause(&[!first, !second]);
                }
            }
            return;
        }
        let supported = pairs.iter().map(|&(x, y)| ([x, y], [self.is(b, y), self.is(a, x)]));
        let supported: Vec<_> = supported.collect();
        for (side, cases) in [firsts, seconds].iter().enumerate() {
            self.require_supports(cases, supported.iter().map(|it| (it.0[side], it.1[side])));
        }
    }

    /// Requires of each value that is taken that one of the literals given for it is true.
    fn require_supports(
        &mut self,
        cases: &[(i64, Literal)],
        supports: impl Iterator<Item = (i64, Literal)>,
    ) {
        let mut clauses: Vec<_> = cases.iter().map(|case| vec![!case.1]).collect();
        for (value, support) in supports {
            if let Ok(at) = cases.binary_search_by_key(&value, |case| case.0) {
                clauses[at].push(support);
            }
        }
        for clause in &clauses {
            self.clause(clause);
        }
    }

    fn table(&mut self, vars: &[Var], rows: &[i64]) {
        let mut rows: Vec<&[i64]> = rows.chunks(vars.len()).collect();
        rows.sort_unstable();
        rows.dedup();
        let chosen: Vec<Literal> = rows.iter().map(|_| self.auxiliary()).collect();
        for (column, &var) in vars.iter().enumerate() {
            for (row, &choice) in rows.iter().zip(&chosen) {
                let case = self.is(var, row[column]);
                self.engine.add_clause(&[!choice, case]);
            }
            let cases = self.cases(var);
            // In a relaxation a value is then the sum of its rows, so a path of tables is a flow.
            for &(value, case) in
                cases.iter().filter(|case| case.1.signed().sign() > 0 && self.rows.is_some())
            {
                let own = rows.iter().zip(&chosen).filter(|it| it.0[column] == value);
                self.supports.entry(case).or_insert_with(|| own.map(|it| *it.1).collect());
            }
            self.require_supports(
                &cases,
                rows.iter().map(|row| row[column]).zip(chosen.iter().copied()),
            );
        }
        if self.rows.is_some() {
            self.exactly_one(&chosen);
        }
    }

    /// A literal for each state of the line's automaton after each cell, where that is feasible.
    pub fn runs(&mut self, cells: &[Literal], pattern: &[bool]) {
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
