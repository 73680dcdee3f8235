//! Things to show a person, as data that each report draws in its own way.

#[derive(Clone, Debug)]
pub enum Exhibit {
    /// A sentence to a line.
    Lines(Vec<String>),
    /// Rows of cells, to be set in aligned columns.
    Grid(Vec<Vec<String>>),
    /// Positions of a sliding puzzle, side by side.
    Sliding(Vec<super::sliding::Frame>),
    Board(Box<super::board::Picture>),
    /// A problem with keys and variations.
    Problem(Box<super::board::Solution>),
    /// Help play or series play.
    Helpmate(Box<super::board::Helpmate>),
    Assignments(super::constraints::Assignments),
    /// A grid of givens, as text to paste into a spec, and the puzzle drawn with them.
    Diagram(super::constraints::Declared, Option<Box<super::drawing::Drawing>>),
    SolvingPath(super::constraints::SolvingPath),
    ConstraintGraph(super::constraints::Graph),
    Relation(super::constraints::Relation),
    Ac3(Box<super::constraints::Trace>),
    SearchTree(Box<super::constraints::SearchTree>),
    Repairs(Box<super::repairs::Repairs>),
    /// States of a space or a game, each after the move that its caption names.
    Play(Vec<super::space::Frame>),
    StateGraph(Box<super::space::Graph>),
    Search(Box<super::space::Search>),
    GameTree(Box<super::space::Tree>),
}

impl Exhibit {
    /// The exhibit, if it is of a `csp`'s variables.
    pub fn assignments(&self) -> Option<&super::constraints::Assignments> {
        if let Self::Assignments(assignments) = self { Some(assignments) } else { None }
    }

    /// Whether it shows a solution of a `csp`.
    pub fn has_solution(&self) -> bool {
        self.assignments().is_some_and(|it| it.subject == super::constraints::Subject::Solutions)
    }
}
