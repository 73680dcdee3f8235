//! Variables joined into classes.

use petgraph::unionfind::UnionFind;

use super::problem::Var;

pub struct Partition(UnionFind<u32>);

impl Partition {
    pub fn new(vars: usize) -> Self {
        Self(UnionFind::new(vars))
    }

    pub fn join(&mut self, a: Var, b: Var) {
        self.0.union(a.0, b.0);
    }

    /// These variables, by class.
    pub fn classes(&mut self, vars: impl Iterator<Item = Var>) -> Vec<Vec<Var>> {
        let mut vars: Vec<(u32, Var)> = vars.map(|var| (self.0.find_mut(var.0), var)).collect();
        vars.sort_unstable();
        vars.chunk_by(|a, b| a.0 == b.0)
            .map(|class| class.iter().map(|it| it.1).collect())
            .collect()
    }
}
