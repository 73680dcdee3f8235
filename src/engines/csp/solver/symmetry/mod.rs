//! Symmetries of a problem, such as the turns and reflections of a board.
//!
//! They are found as automorphisms of a graph of the values and constraints (Puget, 2005), and
//! used by the depth-first search to visit one solution of each kind.

mod automorphisms;
mod graph;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::problem::{Lit, Problem, Var, bits};
use crate::model::{Budget, Decided};
use graph::Graph;

/// The most symmetries that are used. A larger group gives way to a subgroup.
const MOST_SYMMETRIES: usize = 400;
/// The most images that are stored in all.
const MOST_IMAGES: usize = 1 << 20;

/// A group of permutations of the declared variables' values, each of which maps solutions to
/// solutions of the same cost.
#[derive(Debug)]
pub struct Symmetries {
    /// The variable and bit of each value of the open declared variables.
    values: Vec<Lit>,
    /// For each variable, the number of the value at each of its bits.
    numbers: Vec<Vec<u32>>,
    /// For each symmetry but the identity, the image of each value.
    images: Vec<Vec<u32>>,
}

impl Symmetries {
    /// Those that about `effort` finds, if any.
    pub fn find(problem: &Problem, effort: u64, budget: &Budget) -> Decided<Option<Arc<Self>>> {
        let Some(graph) = Graph::new(problem, effort as usize / 16) else { return Ok(None) };
        let (mut values, mut numbers) = (Vec::new(), vec![Vec::new(); problem.hidden.len() + 1]);
        for var in problem.declared().filter(|&var| problem.fixed(var).is_none()) {
            for bit in bits(problem.mask(var)) {
                numbers[var.index()].resize(bit + 1, values.len() as u32);
                values.push(Lit { var, mask: 1 << bit });
            }
        }
        let (mut generators, mut images) = (Vec::new(), Vec::new());
        for mut generator in automorphisms::generators(&graph, effort, budget)? {
            budget.check()?;
            generator.truncate(values.len());
            generators.push(generator);
            match closure(&generators, MOST_SYMMETRIES.min(MOST_IMAGES / values.len().max(1))) {
                Some(group) => images = group,
                None => drop(generators.pop()),
            }
        }
        Ok((!images.is_empty()).then(|| Arc::new(Self { values, numbers, images })))
    }

    /// How many there are, without the identity.
    pub fn len(&self) -> usize {
        self.images.len()
    }

    /// Whether a declared variable was open when they were found.
    pub fn covers(&self, var: Var) -> bool {
        !self.numbers[var.index()].is_empty()
    }

    /// The image of a literal that has only values of the problem, and at least one.
    #[inline]
    pub fn image(&self, symmetry: usize, lit: Lit) -> Lit {
        let (numbers, images) = (&self.numbers[lit.var.index()], &self.images[symmetry]);
        bits(lit.mask).fold(Lit { var: Var::ZERO, mask: 0 }, |all, bit| {
            let image = self.values[images[numbers[bit] as usize] as usize];
            Lit { var: image.var, mask: all.mask | image.mask }
        })
    }
}

/// The group that some permutations generate, less the identity, unless it is larger than `limit`.
fn closure(generators: &[Vec<u32>], limit: usize) -> Option<Vec<Vec<u32>>> {
    let mut group = vec![(0..generators[0].len() as u32).collect::<Vec<_>>()];
    let mut known: FxHashSet<Vec<u32>> = group.iter().cloned().collect();
    let mut next = 0;
    while next < group.len() {
        for generator in generators {
            let product: Vec<_> = group[next].iter().map(|&it| generator[it as usize]).collect();
            if !known.contains(&product) {
                known.insert(product.clone());
                group.push(product);
            }
        }
        (group.len() <= limit).then_some(())?;
        next += 1;
    }
    group.remove(0);
    Some(group)
}
