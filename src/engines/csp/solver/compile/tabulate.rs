//! Tabulation: a term over few variables is replaced by the table of its values.

use super::super::problem::{Lit, Var, View, bit_at};
use super::{Compiler, MOST_VARS, Scope, SmallScope, var_of};
use crate::model::{Node, TermId};

const MOST_ROWS: u64 = 8192;
const MOST_ENTRIES: u64 = 1024;

impl Compiler<'_> {
    pub(super) fn scope(&mut self, term: TermId) -> Scope {
        if let Some(known) = self.scopes[term.index()] {
            return known;
        }
        let node = self.terms.node(term);
        let (var, len) = match *node {
            Node::Var(id) if self.builder.problem.fixed(var_of(id)).is_none() => (var_of(id), 1),
            _ => (Var::ZERO, 0),
        };
        let nodes = u32::from(!matches!(node, Node::Const(_)));
        let mut scope = Some(SmallScope { vars: [var; MOST_VARS], len, nodes });
        node.for_each_child(|child| scope = scope.and_then(|it| it.join(self.scope(child)?)));
        self.scopes[term.index()] = Some(scope);
        scope
    }

    pub(super) fn is_unary(&mut self, term: TermId) -> bool {
        self.only_var(term).is_some()
    }

    /// Calls `visit` with each assignment to `vars` and the term's value under it.
    pub(super) fn evaluate(
        &self,
        term: TermId,
        vars: &[Var],
        mut visit: impl FnMut(&[i64], Option<i64>),
    ) {
        let problem = &self.builder.problem;
        let order = self.terms.reachable(&[term]);
        let nodes: Vec<&Node> = order.iter().map(|&term| self.terms.node(term)).collect();
        let domains: Vec<Vec<i64>> =
            vars.iter().map(|&var| problem.values(var).collect()).collect();
        let mut values = vec![None; order.len()];
        let (mut places, mut row) = ([0; MOST_VARS], [0; MOST_VARS]);
        let mut changing: Vec<usize> = (0..order.len()).collect();
        for turn in 0.. {
            for (at, domain) in domains.iter().enumerate() {
                row[at] = domain[places[at]];
            }
            for &at in &changing {
                let child = |child| values[order.partition_point(|&term| term < child)];
                values[at] = nodes[at].value(child, |id| {
                    let column = vars.iter().position(|&var| var == var_of(id));
                    column.map_or_else(|| problem.bounds(var_of(id)).0, |column| row[column])
                });
            }
            if turn == 0 {
                changing.retain(|&at| !matches!(nodes[at], Node::Const(_)));
            }
            visit(&row[..vars.len()], values[order.len() - 1]);
            let has_next = |&at: &usize| places[at] + 1 < domains[at].len();
            let Some(at) = (0..vars.len()).rfind(has_next) else { return };
            places[at] += 1;
            places[at + 1..].fill(0);
        }
    }

    /// The one variable of a term, or [`Var::ZERO`] if it has none.
    fn only_var(&mut self, term: TermId) -> Option<Var> {
        self.scope(term).filter(|scope| scope.len <= 1).map(|scope| scope.vars[0])
    }

    pub(super) fn tabulate_lit(&mut self, term: TermId) -> Option<Lit> {
        let var = self.only_var(term)?;
        let (base, _) = self.builder.problem.small(var)?;
        if let Node::Compare(comparison, a, b) = self.terms.node(term)
            && let (Node::Var(id), Node::Const(value)) = (self.terms.node(*a), self.terms.node(*b))
        {
            let allowed = super::accepted(*comparison, *value);
            return Some(self.builder.member(var_of(*id).into(), &allowed));
        }
        let mut mask = 0;
        self.evaluate(term, &[var], |row, value| {
            mask |= if value == Some(1) { bit_at(row[0] - base) } else { 0 };
        });
        Some(Lit { var, mask })
    }

    pub(super) fn tabulate_view(&mut self, term: TermId) -> Option<View> {
        let SmallScope { vars, len, nodes } = self.scope(term)?;
        let (vars, otherwise) = (&vars[..len.max(1)], self.terms.bounds(term).low);
        let sizes = vars.iter().map(|&var| self.builder.problem.domain(var).size());
        let size = sizes.fold(1, u64::saturating_mul);
        if let [var] = *vars
            && size <= 256
        {
            let mut pairs = Vec::new();
            self.evaluate(term, vars, |row, value| {
                pairs.push((row[0], value.unwrap_or(otherwise)));
            });
            return Some(self.builder.mapped(var, &pairs));
        }
        // An entry of a matrix, such as the distance between two places.
        (len == 2 && size <= MOST_ENTRIES && matches!(self.terms.node(term), Node::Element { .. }))
            .then_some(())?;
        self.tabulation_left = self.tabulation_left.checked_sub(size as usize * nodes as usize)?;
        let mut rows = Vec::new();
        self.evaluate(term, vars, |row, value| {
            rows.push([row[0], row[1], value.unwrap_or(otherwise)]);
        });
        let result = self.builder.var(&rows.iter().map(|row| row[2]).collect());
        self.builder.table(&[vars[0], vars[1], result].map(View::from), rows.as_flattened());
        Some(result.into())
    }

    /// Posts a constraint as a table, if that is cheap and rules out enough.
    pub(super) fn post_table(&mut self, term: TermId, truth: bool) -> bool {
        let Some(SmallScope { vars, len: len @ 1.., nodes }) = self.scope(term) else {
            return false;
        };
        let vars = &vars[..len];
        let sizes = vars.iter().map(|&var| self.builder.problem.domain(var).size());
        let size = sizes.fold(1, u64::saturating_mul);
        // A wide disjunction is usually loose, and then a clause says as much for far less.
        let is_flag = |&var: &Var| self.builder.problem.domain(var).size() == 2;
        let is_clause = len > 2
            && matches!(self.terms.node(term), Node::Or(_) | Node::And(_))
            && (size > MOST_ROWS / 8 || vars.iter().any(is_flag));
        if size > MOST_ROWS || is_clause {
            return false;
        }
        let listed =
            if let Node::Table { rows, .. } = self.terms.node(term) { rows.len() / 8 } else { 0 };
        let work = size as usize * (nodes as usize + listed);
        let Some(left) = self.tabulation_left.checked_sub(work) else { return false };
        self.tabulation_left = left;
        let mut rows = Vec::new();
        self.evaluate(term, vars, |row, value| {
            if (value == Some(1)) == truth {
                rows.extend_from_slice(row);
            }
        });
        let allowed = (rows.len() / len) as u64;
        if len > 2 && allowed < size && allowed > 32.max(size / 3) {
            return false;
        }
        if allowed < size {
            self.builder.table(&vars.iter().map(|&var| var.into()).collect::<Vec<_>>(), &rows);
        }
        true
    }
}
