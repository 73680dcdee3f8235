//! A run of min-conflicts, to show.

use super::constraints::Graph;

/// From its start to its end, or to where it was cut.
#[derive(Clone, Debug)]
pub struct Repairs {
    pub graph: Graph,
    /// Each variable's first value; empty if the run could not start.
    pub start: Vec<String>,
    pub conflicts: Conflicts,
    pub steps: Vec<Step>,
    pub steps_left_out: usize,
    pub comment: String,
}

#[derive(Clone, Debug)]
pub struct Conflicts {
    pub count: usize,
    /// The lines of the graph that are broken. Nodes are numbered as the variables are, and then
    /// come the wide constraints.
    pub lines: Vec<[usize; 2]>,
}

#[derive(Clone, Debug)]
pub struct Step {
    /// A position in [`Graph::variables`].
    pub variable: usize,
    pub value: String,
    /// Each value with the variable's conflicts under it, unless there are too many to read.
    pub scores: Vec<(String, usize)>,
    /// What is broken afterwards.
    pub conflicts: Conflicts,
}

impl Step {
    /// `red: 1, green: 0`.
    pub fn scores_text(&self) -> String {
        let scores = self.scores.iter().map(|(value, score)| format!("{value}: {score}"));
        scores.collect::<Vec<_>>().join(", ")
    }
}
