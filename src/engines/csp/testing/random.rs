//! Small random models that use every node, in both polarities.

use std::fmt;

use fastrand::Rng;

use super::brute::holds;
use crate::engines::csp::{Model, Objective};
use crate::model::{
    Automaton, Budget, Comparison, EdgeShape, Graph, Groups, IntSet, Node, Regex, TermId, Terms,
    Variable,
};

/// Brute force has to visit this many assignments at most.
const MAX_ASSIGNMENTS: u64 = 640;

pub struct RandomModel {
    pub seed: u64,
    pub terms: Terms,
    pub constraints: Vec<TermId>,
    pub objective: Option<Objective>,
}

impl RandomModel {
    pub fn new(seed: u64) -> Self {
        let mut generator = Generator::new(seed);
        // Most models are steered to have a solution: unsteered, most would have none.
        let planted = (generator.rng.u8(..4) > 0).then(|| generator.assignment());
        let count = generator.rng.usize(1..=5);
        let constraints = (0..count).map(|_| generator.constraint(planted.as_deref())).collect();
        let objective = match generator.rng.u8(..8) {
            0 => Some(Objective::Minimize(generator.compound(2))),
            1 => Some(Objective::Maximize(generator.compound(2))),
            _ => None,
        };
        Self { seed, terms: generator.terms, constraints, objective }
    }

    pub fn model(&self) -> Model<'_> {
        Model { terms: &self.terms, constraints: &self.constraints, objective: self.objective }
    }
}

/// The seed and the whole model, for the message of a failed assertion.
impl fmt::Display for RandomModel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "PUZ_FIRST_SEED={}", self.seed)?;
        for (index, variable) in self.terms.variables().iter().enumerate() {
            writeln!(out, "  variable {index}: {variable:?}")?;
        }
        for term in self.model().reachable() {
            writeln!(out, "  term {}: {:?}", term.0, self.terms.node(term))?;
        }
        write!(out, "  require {:?}, objective {:?}", self.constraints, self.objective)
    }
}

/// What a model's variables are like, which decides the constraints that can bite.
#[derive(Clone, Copy, PartialEq)]
enum Flavor {
    Mixed,
    Booleans,
    Permutation,
    Wide,
}

struct Generator {
    rng: Rng,
    flavor: Flavor,
    terms: Terms,
    variables: Vec<TermId>,
    booleans: Vec<TermId>,
}

impl Generator {
    fn new(seed: u64) -> Self {
        use Flavor::{Booleans, Mixed, Permutation, Wide};
        let mut rng = Rng::with_seed(seed);
        let flavors = [Mixed, Mixed, Mixed, Booleans, Booleans, Permutation, Permutation, Wide];
        let flavor = flavors[rng.usize(..flavors.len())];
        let count = if flavor == Booleans { rng.i64(3..=9) } else { rng.i64(1..=5) };
        let hides = rng.u8(..3) == 0;
        let mut generator =
            Self { rng, flavor, terms: Terms::default(), variables: vec![], booleans: vec![] };
        let mut size = 1;
        for _ in 0..count {
            let mut domain = generator.domain(count);
            while size * domain.len() > MAX_ASSIGNMENTS {
                let dropped = generator.member(&domain);
                domain = domain.difference(&IntSet::range(dropped, dropped));
            }
            size *= domain.len();
            let is_boolean = domain == IntSet::range(0, 1);
            let variable = Variable { domain, hidden: hides && generator.rng.u8(..3) == 0 };
            let (_, term) = generator.terms.declare(variable).expect("a small domain");
            generator.variables.push(term);
            generator.booleans.extend(is_boolean.then_some(term));
        }
        generator
    }

    fn domain(&mut self, variables: i64) -> IntSet {
        match (self.flavor, self.rng.u8(..6)) {
            (Flavor::Booleans, _) | (Flavor::Mixed, 0) => IntSet::range(0, 1),
            (Flavor::Permutation, 0) => (0..=variables + 1).filter(|v| v % 3 != 2).collect(),
            (Flavor::Permutation, 1) => (0..3).map(|_| self.rng.i64(1..=variables)).collect(),
            (Flavor::Permutation, _) => IntSet::range(1, variables),
            (Flavor::Wide, 0) => IntSet::range(self.rng.i64(-9..=0), self.rng.i64(55..=80)),
            (Flavor::Wide, 1 | 2) => {
                let scale = [30, 5000, 1_000_000_007][self.rng.usize(..3)];
                (0..4).map(|_| self.rng.i64(-2..=2) * scale + self.rng.i64(0..=2)).collect()
            }
            (_, 1..=3) => (0..self.rng.u8(1..=5)).map(|_| self.small()).collect(),
            _ => {
                let low = self.rng.i64(-3..=2);
                IntSet::range(low, low + self.rng.i64(1..=4))
            }
        }
    }

    fn small(&mut self) -> i64 {
        self.rng.i64(-3..=5)
    }

    fn member(&mut self, set: &IntSet) -> i64 {
        set.iter().nth(self.rng.usize(..set.len() as usize)).expect("a member")
    }

    fn assignment(&mut self) -> Vec<i64> {
        let variables = self.terms.variables().to_vec();
        variables.iter().map(|variable| self.member(&variable.domain)).collect()
    }

    /// A node that could overflow gives way to a constant.
    fn add(&mut self, node: Node) -> TermId {
        self.terms.add(node).or_else(|_| self.terms.add(Node::Const(1))).expect("a constant")
    }

    fn constraint(&mut self, planted: Option<&[i64]>) -> TermId {
        let (form, negated) = (self.form(), self.rng.u8(..4) == 0);
        let mut tries = 0;
        loop {
            let depth = self.rng.u8(1..=3);
            let term = self.predicate(form, depth);
            let term = if negated { self.add(Node::Not(term)) } else { term };
            tries += 1;
            if tries == 8 || planted.is_none_or(|planted| holds(&self.terms, &[term], planted)) {
                return term;
            }
        }
    }

    /// The arguments of a global constraint: mostly distinct variables, as people write them.
    fn arguments(&mut self, count: usize, truths: bool, depth: u8) -> Box<[TermId]> {
        let mut unused = if truths { self.booleans.clone() } else { self.variables.clone() };
        self.rng.shuffle(&mut unused);
        let plain = self.rng.bool();
        let argument = |_| match unused.pop() {
            Some(variable) if plain || self.rng.u8(..3) > 0 => variable,
            _ if truths => self.truth(depth),
            _ => self.integer(depth),
        };
        (0..count).map(argument).collect()
    }

    fn integer(&mut self, depth: u8) -> TermId {
        let node = match self.rng.u8(..40) {
            0 if self.rng.u8(..4) == 0 => Node::Undefined,
            0..=6 => Node::Const(self.small()),
            7..=22 if depth > 0 => return self.compound(depth),
            _ => return self.variables[self.rng.usize(..self.variables.len())],
        };
        self.add(node)
    }

    fn compound(&mut self, depth: u8) -> TermId {
        let next = depth - 1;
        let count = self.rng.usize(1..=4);
        let node = match self.rng.u8(..18) {
            17 => {
                let groups = Box::new(self.groups(next / 2));
                let points = groups.graph.points() as u32;
                let among =
                    self.rng.bool().then(|| (0..points).filter(|_| self.rng.bool()).collect());
                Node::GroupSize { groups, point: self.rng.u32(..points), among }
            }
            16 => Node::Gcd(self.integer(next), self.integer(next)),
            0 => Node::Mul(self.integer(next), self.integer(next)),
            1 => Node::Div(self.integer(next), self.integer(next)),
            2 => Node::Mod(self.integer(next), self.integer(next)),
            3 => Node::Pow(self.integer(next), self.integer(0)),
            4 => Node::Abs(self.integer(next)),
            5 => Node::Min(self.arguments(count, false, next)),
            6 => Node::Max(self.arguments(count, false, next)),
            7 => Node::If(self.truth(next), self.integer(next), self.integer(next)),
            8 | 9 => {
                let keys: IntSet = (0..=count).map(|_| self.rng.i64(-1..=4)).collect();
                let index = self.integer(next);
                let entries = keys.iter().map(|key| (key, self.integer(next))).collect();
                Node::Element { index, entries }
            }
            10 => return self.truth(depth),
            11 => {
                let truths = self.arguments(count + 1, true, next);
                Node::Linear { parts: truths.iter().map(|&term| (1, term)).collect(), constant: 0 }
            }
            12 => Node::Linear { parts: [(1, self.integer(0))].into(), constant: self.small() },
            _ => {
                let items = self.arguments(count, false, next);
                let parts = items.iter().map(|&term| (self.rng.i64(-3..=3), term)).collect();
                Node::Linear { parts, constant: self.small() }
            }
        };
        self.add(node)
    }

    fn truth(&mut self, depth: u8) -> TermId {
        let node = if self.rng.u8(..16) == 0 {
            Node::Const(self.rng.i64(0..=1))
        } else if !self.booleans.is_empty() && (depth == 0 || self.rng.bool()) {
            return self.booleans[self.rng.usize(..self.booleans.len())];
        } else if depth == 0 {
            Node::Compare(self.comparison(), self.integer(0), self.integer(0))
        } else {
            let form = self.form();
            return self.predicate(form, depth);
        };
        self.add(node)
    }

    fn comparison(&mut self) -> Comparison {
        use Comparison::{Eq, Ge, Gt, Le, Lt, Ne};
        [Eq, Eq, Ne, Ne, Lt, Le, Gt, Ge][self.rng.usize(..8)]
    }

    /// A case of [`Self::predicate`].
    fn form(&mut self) -> u8 {
        match (self.flavor, self.rng.u8(..3)) {
            (Flavor::Booleans, 0) => self.rng.u8(0..=2),
            (Flavor::Permutation, 0) => [3, 3, 4, 4, 23][self.rng.usize(..5)],
            _ => self.rng.u8(..25),
        }
    }

    fn predicate(&mut self, form: u8, depth: u8) -> TermId {
        let next = depth - 1;
        let count = self.rng.usize(1..=3);
        let node = match form {
            0 => {
                let length = self.rng.usize(0..=8);
                let lengths = (0..self.rng.u8(0..=3)).map(|_| self.rng.usize(1..=count)).collect();
                Node::Runs { cells: self.arguments(length, true, next / 2), lengths }
            }
            1 => {
                let cols = self.rng.usize(1..=3);
                Node::Connected { cols, cells: self.arguments(cols * count, true, next / 2) }
            }
            2 => self.edges(next / 2),
            24 => {
                let groups = Box::new(self.groups(next / 2));
                let points = [(); 2].map(|()| self.rng.u32(..groups.graph.points() as u32));
                Node::SameGroup(groups, points)
            }
            3 => {
                let length = if self.rng.bool() { self.variables.len().min(5) } else { count };
                Node::Circuit(self.arguments(length, false, next))
            }
            4 | 5 => {
                let width = 1 + usize::from(self.rng.u8(..4) == 0);
                let tuples = self.rng.usize(0..=6 / width).min(self.variables.len() + 1);
                Node::AllDifferent { width, items: self.arguments(width * tuples, false, next) }
            }
            6 => {
                let rows = (0..count * self.rng.usize(0..=9)).map(|_| self.rng.i64(-1..=3));
                Node::Table { rows: rows.collect(), items: self.arguments(count, false, next) }
            }
            7 => {
                let set = (0..self.rng.u8(0..=5)).map(|_| self.small()).collect();
                Node::Member(self.integer(next), set)
            }
            8 => {
                let pairs = (0..count).map(|_| (self.integer(next), self.integer(next))).collect();
                Node::Lex(self.comparison(), pairs)
            }
            20 => {
                let count = self.rng.usize(0..=4);
                let starts = self.arguments(count, false, next);
                let task = |&start| [start, self.amount(next), self.amount(next)];
                Node::Cumulative {
                    tasks: starts.iter().map(task).collect(),
                    capacity: self.amount(next),
                }
            }
            21 => {
                let axes = [1, 1, 2, 2, 3][self.rng.usize(..5)];
                let count = self.rng.usize(0..=4).min(6 / axes);
                let starts = self.arguments(axes * count, false, next);
                Node::NoOverlap {
                    axes,
                    boxes: starts.iter().map(|&it| (it, self.amount(next))).collect(),
                }
            }
            22 => self.regular(next),
            23 => {
                let count = [count - 1, self.variables.len().div_ceil(2), self.variables.len()]
                    [self.rng.usize(..3)];
                let items = self.arguments(2 * count, false, next);
                let (f, g) = items.split_at(count);
                Node::Inverse(f.into(), if self.rng.u8(..3) == 0 { f } else { g }.into())
            }
            9 => Node::Not(self.truth(next)),
            10 | 11 => Node::And((0..self.rng.usize(0..=3)).map(|_| self.truth(next)).collect()),
            12 | 13 => Node::Or((0..self.rng.usize(0..=4)).map(|_| self.truth(next)).collect()),
            14 | 15 => Node::Compare(self.comparison(), self.compound(depth), self.integer(next)),
            _ => Node::Compare(self.comparison(), self.integer(next), self.integer(next)),
        };
        self.add(node)
    }

    /// A duration, a size or a demand: mostly a small constant, as people write them.
    fn amount(&mut self, depth: u8) -> TermId {
        let constant = match self.rng.u8(..12) {
            0..=2 => return self.integer(depth),
            3 => 0,
            _ => self.rng.i64(1..=3),
        };
        self.add(Node::Const(constant))
    }

    fn regular(&mut self, depth: u8) -> Node {
        let inner = Box::new(Regex::random(&mut self.rng, 2));
        let regex = Regex::Sequence(vec![
            Regex::Repeat { inner, least: 0, most: None },
            Regex::random(&mut self.rng, 2),
        ]);
        let automaton = Automaton::new(&regex, &IntSet::range(-1, 3), &Budget::unlimited(1));
        let count = self.rng.usize(0..=5);
        let items = self.arguments(count, false, depth / 2);
        Node::Regular { items, automaton: automaton.expect("a small expression") }
    }

    fn graph(&mut self) -> Graph {
        let points = self.rng.usize(2..=6);
        let mut pairs: Vec<_> = (0..points).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
        self.rng.shuffle(&mut pairs);
        pairs.truncate(self.rng.usize(3..=9));
        for pair in &mut pairs {
            self.rng.shuffle(pair);
        }
        Graph::new(points, pairs)
    }

    fn edges(&mut self, depth: u8) -> Node {
        let shape = [EdgeShape::Loop, EdgeShape::Forest, EdgeShape::Connected][self.rng.usize(..3)];
        let graph = self.graph();
        let drawn = self.arguments(graph.ends.len(), true, depth);
        let edges = graph.ends.iter().zip(drawn).map(|(&[a, b], term)| (a, b, term)).collect();
        Node::Edges { shape, points: graph.points(), edges }
    }

    fn groups(&mut self, depth: u8) -> Groups {
        let (graph, by_edges) = (self.graph(), self.rng.bool());
        let count = if by_edges { graph.ends.len() } else { graph.points() };
        let items = self.arguments(count, by_edges, depth).into();
        Groups { graph: graph.into(), by_edges, items }
    }
}
