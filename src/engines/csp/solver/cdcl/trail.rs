//! Atoms, their values, and the order and the reasons in which they got them.

/// An atom or its negation: twice the atom's number, plus 1 if negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Literal(pub u32);

pub type Clause = Vec<Literal>;

impl Literal {
    /// Atom 0 is always true.
    pub const TRUE: Self = Self(0);
    pub const FALSE: Self = Self(1);

    pub fn new(atom: usize, truth: bool) -> Self {
        Self(2 * atom as u32 + u32::from(!truth))
    }

    pub fn atom(self) -> usize {
        self.0 as usize / 2
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn is_positive(self) -> bool {
        self.0 & 1 == 0
    }

    /// The literal itself, or its negation.
    pub fn is(self, truth: bool) -> Self {
        Self(self.0 ^ u32::from(!truth))
    }
}

impl std::ops::Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Decision,
    /// The other, false, literal of a clause of two.
    Binary(Literal),
    /// Where a clause starts. The literal that it implies is its first.
    Clause(u32),
    /// A sum, and the step of it that was ruled out.
    Sum(u32, u32),
    /// A range of [`Trail::causes`].
    Listed(u32, u32),
}

#[derive(Clone, Copy)]
pub struct VarData {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

#[derive(Default)]
pub struct Trail {
    /// For each literal: 1 if true, -1 if false, and otherwise 0.
    values: Vec<i8>,
    /// For each atom that has a value.
    pub data: Vec<VarData>,
    pub literals: Vec<Literal>,
    /// False literals that reasons refer to.
    pub causes: Vec<Literal>,
    /// Where each level begins, in `literals` and in `causes`.
    pub levels: Vec<(usize, usize)>,
    /// A measure of effort, in the steps of the other searches.
    pub work: u64,
}

impl Trail {
    pub fn add_atom(&mut self) -> Literal {
        self.values.extend([0, 0]);
        self.data.push(VarData { level: 0, position: 0, reason: Reason::Decision });
        Literal::new(self.data.len() - 1, true)
    }

    #[inline]
    pub fn is_true(&self, literal: Literal) -> bool {
        self.values[literal.index()] > 0
    }

    #[inline]
    pub fn is_false(&self, literal: Literal) -> bool {
        self.values[literal.index()] < 0
    }

    #[inline]
    pub fn truth(&self, literal: Literal) -> Option<bool> {
        let value = self.values[literal.index()];
        (value != 0).then_some(value > 0)
    }

    pub fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline]
    pub fn level_of(&self, literal: Literal) -> u32 {
        self.data[literal.atom()].level
    }

    /// The causes of a [`Reason::Listed`].
    pub fn listed(&self, start: u32, end: u32) -> &[Literal] {
        &self.causes[start as usize..end as usize]
    }

    pub fn open_level(&mut self) {
        self.levels.push((self.literals.len(), self.causes.len()));
    }

    /// Makes true a literal that has no value.
    #[inline]
    pub fn assign(&mut self, literal: Literal, reason: Reason) {
        self.values[literal.index()] = 1;
        self.values[(!literal).index()] = -1;
        self.data[literal.atom()] =
            VarData { level: self.level(), position: self.literals.len() as u32, reason };
        self.literals.push(literal);
    }

    /// Takes back the levels above `level`, which is below the current one.
    pub fn undo(&mut self, level: u32, mut undone: impl FnMut(Literal)) {
        let (literals, causes) = self.levels[level as usize];
        for literal in self.literals.drain(literals..) {
            self.values[literal.index()] = 0;
            self.values[(!literal).index()] = 0;
            undone(literal);
        }
        self.causes.truncate(causes);
        self.levels.truncate(level as usize);
    }
}
