//! What one constraint forces by itself.

use super::lazy::LazySolver;
use super::state::{Narrowings, State, Step, Technique};

use crate::engines::csp::{OwnedModel, possible};
use crate::model::{Budget, Decided, IntSet, Node, TermId, VarId};

/// A constraint on more variables than this is not taken in at a glance.
const MOST_GLANCED: usize = 4;
/// Nobody tries every way to meet a constraint with more variables than this, or more open ones.
const MOST_VARIABLES: usize = 40;
const MOST_OPEN: usize = 16;
/// Nor one in which a variable has more values than this.
const MOST_VALUES: u64 = 1024;

fn step(state: &State, at: usize, technique: Technique, narrowed: Narrowings) -> Option<Step> {
    let involved = || state.open_in(at).collect();
    (!narrowed.is_empty()).then(|| Step {
        narrowed,
        because: vec![at],
        technique,
        involved: involved(),
    })
}

/// The variables of an `all_different` over nothing but visible variables.
fn distinct(state: &State, at: usize) -> Option<Vec<VarId>> {
    let terms = state.model.terms;
    let Node::AllDifferent { width: 1, items } = terms.node(state.model.constraints[at]) else {
        return None;
    };
    let is_variable = |&item: &TermId| matches!(terms.node(item), Node::Var(_));
    let vars = &state.scopes[at].0;
    (items.iter().all(is_variable) && items.len() == vars.len()).then(|| vars.clone())
}

/// One glance at a constraint. An `all_different` is taken one technique at a time, as a person would.
pub fn propagate<'a>(
    state: &State<'a>,
    at: usize,
    prober: &mut LazySolver<'a>,
    budget: &'a Budget,
) -> Decided<Option<Step>> {
    if state.open_in(at).next().is_none() {
        return Ok(None);
    }
    if let Some(vars) = distinct(state, at) {
        let taken: IntSet = vars.iter().filter_map(|&x| state.value(x)).collect();
        let left = |x: VarId| state.domains[x.index()].difference(&taken);
        let eliminated =
            || step(state, at, Technique::Elimination, state.narrowings(state.open_in(at), left));
        return Ok(step(state, at, Technique::HiddenSingle, hidden_single(state, &vars))
            .or_else(eliminated));
    }
    let Some(prober) = prober.get(state, budget)? else { return Ok(None) };
    prober.select(&[at])?;
    // A rule for the whole grid, such as one loop, acts on a few cells at a time.
    let length = state.scopes[at].1;
    let is_line = length > MOST_GLANCED && length <= MOST_VARIABLES;
    let is_last = state.open_in(at).nth(1).is_none();
    let technique = if is_line && !is_last { Technique::Scan } else { Technique::Propagation };
    Ok(step(state, at, technique, state.narrowings(state.open_in(at), |x| prober.domain(x))))
}

fn hidden_single(state: &State, vars: &[VarId]) -> Narrowings {
    let domain = |x: &VarId| &state.domains[x.index()];
    let values =
        IntSet::from_ranges(vars.iter().flat_map(|x| domain(x).ranges()).copied().collect());
    let only_place = |value: i64| {
        let mut places = vars.iter().filter(|x| domain(x).contains(value));
        let first = places.next().filter(|x| domain(x).len() > 1)?;
        places.next().is_none().then(|| (*first, IntSet::range(value, value)))
    };
    let is_permutation = values.len() == vars.len() as u64;
    values.iter().take_while(|_| is_permutation).find_map(only_place).into_iter().collect()
}

/// Generalised arc consistency, for a constraint that is small enough.
pub fn try_cases(state: &State, at: usize, budget: &Budget) -> Decided<Option<Step>> {
    if state.scopes[at].1 > MOST_VARIABLES || !(1..=MOST_OPEN).contains(&state.open_in(at).count())
    {
        return Ok(None);
    }
    let (terms, term) = (state.model.terms, state.model.constraints[at]);
    let scope = terms.scope(term);
    if scope.iter().any(|x| state.domains[x.index()].len() > MOST_VALUES) {
        return Ok(None);
    }
    let alone = OwnedModel::excerpt(terms, &[term], |x| &state.domains[x.index()])?;
    let supported = possible(alone.model(), budget)?;
    let left = |x: VarId| supported[scope.partition_point(|&other| other < x)].clone();
    Ok(step(state, at, Technique::Cases, state.narrowings(state.open_in(at), left)))
}
