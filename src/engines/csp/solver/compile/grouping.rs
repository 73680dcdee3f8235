//! What a model says outright about the groups of each of its graphs.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::super::problem::{Lit, Var, View};
use crate::engines::csp::Model;
use crate::model::{Comparison, Groups, Node, TermId};

/// For each point that could be in a group, whether it is.
pub type Members = Rc<BTreeMap<usize, Lit>>;

/// What is known of one graph's groups, and what has been built for them.
#[derive(Default)]
pub struct Grouping {
    /// The points whose size is asked for.
    pub measured: FxHashSet<usize>,
    /// What the constraints say outright of a point's size: its most, and a variable that it equals.
    pub most: FxHashMap<usize, i64>,
    pub equals: FxHashMap<usize, Var>,
    pub members: FxHashMap<usize, Members>,
    pub sizes: Vec<View>,
}

/// Reads the constraints, given as terms and their truths, for what they say of the sizes of groups.
pub fn survey<'a>(
    model: Model<'a>,
    parts: &[(TermId, bool)],
    soft: &[TermId],
) -> FxHashMap<&'a Groups, Grouping> {
    let terms = model.terms;
    let size_of = |term: TermId| match terms.node(term) {
        Node::GroupSize { groups, point, among: None } => Some((&**groups, *point as usize)),
        _ => None,
    };
    let mut all = FxHashMap::<_, Grouping>::default();
    if !(0..terms.len() as u32).any(|term| size_of(TermId(term)).is_some()) {
        return all;
    }
    let used = Model { constraints: &[model.constraints, soft].concat(), ..model }.reachable();
    for (groups, point) in used.into_iter().filter_map(size_of) {
        all.entry(groups).or_default().measured.insert(point);
    }
    for &(term, _) in parts.iter().filter(|part| part.1) {
        let &Node::Compare(comparison, a, b) = terms.node(term) else { continue };
        for (comparison, size, other) in [(comparison, a, b), (comparison.reversed(), b, a)] {
            let is_limit = matches!(comparison, Comparison::Eq | Comparison::Le | Comparison::Lt);
            let Some((groups, point)) = size_of(size).filter(|_| is_limit) else { continue };
            let known = all.entry(groups).or_default();
            let most = known.most.entry(point).or_insert(i64::MAX);
            *most = terms.bounds(other).high.min(*most).max(1);
            if let (Comparison::Eq, Node::Var(id)) = (comparison, terms.node(other)) {
                known.equals.insert(point, Var::declared(id.index()));
            }
        }
    }
    all
}
