//! A problem as the exhaustive searches see it.

use std::sync::Arc;

use super::super::problem::Problem;
use super::super::symmetry::Symmetries;
use super::mirrors::Mirrors;
use super::{Search, Tactic};
use crate::model::budget::{Budget, Undecided};

pub struct Setting {
    pub problem: Problem,
    /// Whether solutions have to differ in their visible variables.
    pub is_distinct: bool,
    /// With these, one solution stands for all its images.
    pub symmetries: Option<Arc<Symmetries>>,
}

impl Setting {
    pub fn search(&self, tactic: Tactic, budget: &Budget) -> Result<Search, Undecided> {
        let mut search = Search::new(&self.problem, tactic, self.is_distinct, budget)?;
        let store = &mut search.network.store;
        search.mirrors = self
            .symmetries
            .clone()
            .map(|symmetries| Mirrors::new(symmetries, &self.problem, store));
        Ok(search)
    }

    /// A search that counts its solutions.
    pub fn counter(&self, tactic: Tactic, budget: &Budget) -> Result<Search, Undecided> {
        let mut search = self.search(tactic, budget)?;
        search.is_counting = true;
        Ok(search)
    }
}
