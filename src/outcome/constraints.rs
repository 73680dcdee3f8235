//! The exhibits of a constraint puzzle. Values are text, as a person would write them.

use super::drawing::Drawing;
use crate::model::Undecided;

/// Some values of one variable, in the order declared. In a large set, a run is one item: `5..900`.
pub type Values = Vec<String>;

/// Solutions, or anything else that is shaped like one, such as the values still possible.
#[derive(Clone, Debug, Default)]
pub struct Assignments {
    /// Each holds the same declarations, in the order written.
    pub shown: Vec<Shown>,
    /// Sentences to set below: how many there are, how many were left out, what the marks mean.
    pub caption: Vec<String>,
    pub subject: Subject,
}

/// What some [`Assignments`] are of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    /// The puzzle as it is set.
    SetUp,
    /// One solution or more.
    Solutions,
    /// All that there is to know of its solutions: none, the only one, or two with their differences.
    Key(Result<usize, Undecided>),
    #[default]
    Other,
}

/// One solution, or one state on the way to it.
#[derive(Clone, Debug)]
pub struct Shown {
    pub drawing: Option<Drawing>,
    /// The variables that the drawing leaves out.
    pub declared: Vec<Declared>,
}

/// The steps by which a person could solve a puzzle.
#[derive(Clone, Debug)]
pub struct SolvingPath {
    /// A sentence for each step.
    pub steps: Vec<String>,
    /// Where pictures are wanted: the start, and the puzzle after each step, as far as there is room.
    pub frames: Vec<Shown>,
}

/// The variables that one name stands for.
#[derive(Clone, Debug)]
pub struct Declared {
    pub name: String,
    pub layout: Layout,
    /// Row by row.
    pub cells: Vec<Cell>,
    /// Set where keyed cells are truth values for the lines between neighbouring points.
    pub lattice: Option<Lattice>,
}

/// Points in rows and columns, as in Slitherlink.
#[derive(Clone, Debug)]
pub struct Lattice {
    pub rows: usize,
    pub cols: usize,
    /// For each cell, the `(row, col)` from 0 of its two ends, the upper or left one first.
    pub lines: Vec<[(usize, usize); 2]>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Layout {
    Single,
    List,
    /// The key of each cell.
    Keyed(Vec<String>),
    Grid {
        cols: usize,
        /// The height and width of the boxes that `all_different` tiles it with, as in a sudoku.
        boxes: Option<(usize, usize)>,
    },
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Empty for a blank.
    pub text: String,
    /// Set for a boolean, which a picture may show as a filled or an empty square.
    pub truth: Option<bool>,
    /// No variable stands here, as on a black square of a kakuro.
    pub is_gap: bool,
    /// Fixed by `givens`.
    pub given: bool,
    /// Not the same in the other solution.
    pub marked: bool,
}

/// Variables, and the constraints on them as AC-3 sees them.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub variables: Vec<Variable>,
    /// Ordered by their first variable, then by their second.
    pub edges: Vec<Edge>,
    pub wide: Vec<Wide>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// As declared.
    pub domain: Values,
    pub hidden: bool,
    /// The names of the constraints on it alone.
    pub constraints: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Edge {
    /// Positions in [`Graph::variables`], the lower first.
    pub ends: [usize; 2],
    pub constraints: Vec<String>,
    /// Left out where it, or the whole graph, is too large to read.
    pub relation: Option<Relation>,
}

/// A constraint on three variables or more.
#[derive(Clone, Debug)]
pub struct Wide {
    pub name: String,
    /// Positions in [`Graph::variables`].
    pub scope: Vec<usize>,
}

/// The allowed pairs of two variables' declared values.
#[derive(Clone, Debug)]
pub struct Relation {
    pub names: [String; 2],
    pub domains: [Values; 2],
    /// Positions in `domains`, ascending.
    pub pairs: Vec<(usize, usize)>,
}

/// A run of AC-3, from its start to its end or to where it was cut.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub graph: Graph,
    /// What the constraints on one variable removed first.
    pub unary: Vec<Removal>,
    /// Every arc that joined the queue, in order. At the start the queue is the first
    /// `first_queue` of them. Step `i` revises `arcs[i]` and leaves `arcs[i + 1..queue_end]`.
    pub arcs: Vec<DirectedArc>,
    pub first_queue: usize,
    pub steps: Vec<Revision>,
    /// How many steps come after those that are here.
    pub steps_left_out: usize,
    /// Each variable's domain at the very end.
    pub domains: Vec<Values>,
    /// What the run achieved, a sentence each.
    pub comment: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct DirectedArc {
    /// The position of the variable that is pruned.
    pub from: usize,
    pub to: Target,
}

#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// A position in [`Graph::variables`].
    Variable(usize),
    /// A position in [`Graph::wide`].
    Wide(usize),
}

#[derive(Clone, Debug)]
pub struct Revision {
    pub removal: Option<Removal>,
    pub queue_end: usize,
}

#[derive(Clone, Debug)]
pub struct Removal {
    /// A position in [`Graph::variables`].
    pub variable: usize,
    pub removed: Values,
    pub remaining: Values,
    /// Such as "no value of B in {1, 3} allows it". Empty in a search tree.
    pub because: String,
}

/// A run of the textbook search, from its start to its end or to where it was cut.
#[derive(Clone, Debug, Default)]
pub struct SearchTree {
    pub graph: Graph,
    /// Such as "Forward checking, variables in the order declared."
    pub method: String,
    /// What was removed before the first assignment.
    pub root: Vec<Removal>,
    /// In preorder: a node's parent is the last one before it that is less deep.
    pub nodes: Vec<SearchNode>,
    /// How many assignments come after those that are here.
    pub nodes_left_out: usize,
    /// What the run found and what it took, a sentence each.
    pub comment: Vec<String>,
}

/// One assignment.
#[derive(Clone, Debug)]
pub struct SearchNode {
    /// From 0.
    pub depth: usize,
    /// A position in [`Graph::variables`].
    pub variable: usize,
    pub value: String,
    /// What inference then removed: one entry for each variable that lost values.
    pub removals: Vec<Removal>,
    /// Why the search goes no further from here, such as "B has no value left".
    pub dead_end: Option<String>,
    pub is_solution: bool,
}

impl Declared {
    /// The name of the variable in a cell, such as `x[1, 2]`.
    pub fn name_of(&self, at: usize) -> String {
        let name = &self.name;
        match &self.layout {
            Layout::Single => name.clone(),
            Layout::List => format!("{name}[{}]", at + 1),
            Layout::Keyed(keys) => format!("{name}[{}]", keys[at]),
            Layout::Grid { cols, .. } => format!("{name}[{}, {}]", at / cols + 1, at % cols + 1),
        }
    }
}

impl Graph {
    /// Such as `A → B`.
    pub fn arc_text(&self, arc: DirectedArc) -> String {
        let target = match arc.to {
            Target::Variable(at) => &self.variables[at].name,
            Target::Wide(at) => &format!("W{}", at + 1),
        };
        format!("{} → {target}", self.variables[arc.from].name)
    }
}

/// Such as `{1, 3}`, or `1..900`.
pub fn braced(values: &Values) -> String {
    let is_one_run = matches!(values.as_slice(), [only] if is_run(only));
    if is_one_run { values[0].clone() } else { format!("{{{}}}", values.join(", ")) }
}

/// Whether a text stands for several values, as those of [`braced`] do.
pub fn is_set(text: &str) -> bool {
    text.starts_with('{') || is_run(text)
}

fn is_run(text: &str) -> bool {
    text.split_once("..")
        .is_some_and(|(low, high)| low.parse::<i64>().and(high.parse::<i64>()).is_ok())
}

/// `A = 2` or `A ∈ {1, 3}`.
pub fn domain_text(name: &str, values: &Values) -> String {
    match values.as_slice() {
        [] => format!("{name} ∈ ∅"),
        [only] if !is_run(only) => format!("{name} = {only}"),
        _ => format!("{name} ∈ {}", braced(values)),
    }
}
