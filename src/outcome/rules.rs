//! A `csp` puzzle in terms of the library's rules, which is what another program's format can hold.

use super::Span;
use crate::model::IntSet;

/// An argument of a rule, evaluated.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain {
    #[default]
    None,
    Int(i64),
    Text(String),
    /// Also a tuple, or a set in its order.
    List(Vec<Self>),
    Map(Vec<(Self, Self)>),
    /// A variable over numbers or truth values, by its place in [`RuleUses::variables`].
    Variable(usize),
    Other,
}

#[derive(Clone, Debug, Default)]
pub struct RuleUses {
    pub variables: Vec<Variable>,
    /// Each `use` of a library rule that constrains anything, except those inside another.
    pub uses: Vec<RuleUse>,
    /// The other constraints that fix one variable.
    pub givens: Vec<Given>,
    /// The name and place of every constraint besides.
    pub constraints: Vec<(String, Span)>,
    pub objective: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub span: Span,
    pub domain: IntSet,
    pub hidden: bool,
}

#[derive(Clone, Debug)]
pub struct RuleUse {
    pub rule: String,
    pub span: Span,
    pub arguments: Vec<Plain>,
}

#[derive(Clone, Copy, Debug)]
pub struct Given {
    pub variable: usize,
    pub value: i64,
    pub span: Span,
}

impl Plain {
    pub fn as_int(&self) -> Option<i64> {
        if let Self::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[Self]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }

    pub fn as_pair(&self) -> Option<(i64, i64)> {
        let [first, second] = self.as_list()? else { return None };
        first.as_int().zip(second.as_int())
    }

    pub fn is_none(&self) -> bool {
        *self == Self::None
    }

    /// The items of a list, or the values of a map.
    pub fn members(&self) -> Option<Vec<&Self>> {
        match self {
            Self::List(items) => Some(items.iter().collect()),
            Self::Map(entries) => Some(entries.iter().map(|entry| &entry.1).collect()),
            _ => None,
        }
    }
}

/// As a cell of a diagram.
impl std::fmt::Display for Plain {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::None => f.write_str("."),
            Self::Int(number) => write!(f, "{number}"),
            Self::Text(text) => f.write_str(text),
            _ => f.write_str("…"),
        }
    }
}

impl From<&str> for Plain {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}
