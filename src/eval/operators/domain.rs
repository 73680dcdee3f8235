//! The values that a variable may take, and the numbers that stand for them.

use super::select;
use crate::eval::value::{Argument, Cx, Result, Set, Sort, Value};
use crate::model::{IntSet, VarId, Variable};
use crate::outcome::{CheckError, Locate, ValueError};

/// How many variables one puzzle may have.
pub const MAX_VARIABLES: usize = 1_000_000;

#[derive(Debug, Default)]
pub struct Domain {
    numbers: IntSet,
    /// `None` where the numbers are places in `members`, as for tuples.
    sort: Option<Sort>,
    /// Each member with its number, in the order written. Empty for a set of integers.
    members: Vec<(i64, Value)>,
    by_value: rustc_hash::FxHashMap<Value, i64>,
    by_number: rustc_hash::FxHashMap<i64, Value>,
}

impl Domain {
    pub fn new(given: &Argument, cx: &Cx) -> Result<Self> {
        let mut domain = Self { sort: Some(Sort::Int), ..Self::default() };
        match given.constant()? {
            Value::Set(set) if let Some(ints) = set.as_ints() => domain.numbers = ints.clone(),
            Value::Set(_) | Value::List(_) if given.value.is_plain() => {
                let members = given.items(cx)?;
                if let [Value::Set(set)] = &members[..]
                    && let Some([(low, high)]) = set.as_ints().map(IntSet::ranges)
                {
                    return Err(ValueError::RangeInBrackets { range: format!("{low}..{high}") }
                        .at(given.span));
                }
                domain.list(members, cx);
            }
            other => {
                let label = format!("this is {}", cx.describe(other));
                return Err(ValueError::NotADomain.label(given.span, label));
            }
        }
        if domain.numbers.is_empty() {
            return Err(ValueError::EmptyDomain.label(given.span, "no values"));
        }
        Ok(domain)
    }

    fn list(&mut self, members: Vec<Value>, cx: &Cx) {
        let all = |sort| members.iter().all(|member| member.sort() == Some(sort));
        self.sort = [Sort::Bool, Sort::Str].into_iter().find(|&sort| all(sort));
        self.sort = self.sort.or(members.iter().all(Value::is_numeric).then_some(Sort::Int));
        let strings = members.iter().filter(|member| member.as_str().is_some()).cloned();
        cx.symbols.borrow_mut().domain_strings.extend(strings);
        let whole: std::rc::Rc<[Value]> = members.into();
        for member in whole.iter().cloned() {
            let number =
                self.sort.and_then(|_| cx.encode(&member)).unwrap_or(self.members.len() as i64);
            let decoded = self.sort.and_then(|sort| cx.decode(number, sort));
            let member = decoded.unwrap_or(member).in_domain(&whole);
            if !self.by_value.contains_key(&member) {
                self.by_value.insert(member.clone(), number);
                self.by_number.insert(number, member.clone());
                self.members.push((number, member));
            }
        }
        self.numbers = self.by_number.keys().copied().collect();
    }

    /// Adds a variable to the running puzzle, and returns it with the value that stands for it.
    pub fn declare(&self, name: String, hidden: bool, cx: &Cx) -> Result<(VarId, Value)> {
        cx.budget.check()?;
        let mut symbols = cx.symbols.borrow_mut();
        if symbols.names.len() >= MAX_VARIABLES {
            return Err(CheckError::TooManyVariables { most: MAX_VARIABLES }.into());
        }
        let domain = self.numbers.clone();
        let (variable, term) = symbols.terms.declare(Variable { domain, hidden })?;
        symbols.names.push(name);
        drop(symbols);
        if let Some(sort) = self.sort {
            return Ok((variable, Value::Term(term, sort)));
        }
        let value = select(term, self.members.clone(), cx)?;
        cx.symbols.borrow_mut().listed.insert(term, value.clone());
        Ok((variable, value))
    }

    /// The numbers of the members, in the order written; `None` for a set of integers, which ascend.
    pub fn written_order(&self) -> Option<Vec<i64>> {
        (!self.members.is_empty()).then(|| self.members.iter().map(|member| member.0).collect())
    }

    /// The member that a number stands for.
    pub fn decode(&self, number: i64) -> Value {
        self.by_number.get(&number).cloned().unwrap_or(Value::Int(number))
    }

    /// The set of members that some numbers stand for.
    pub fn decode_all(&self, numbers: &IntSet) -> Value {
        match self.sort {
            Some(Sort::Int) => numbers.clone().into(),
            _ => Set::new(numbers.iter().map(|number| self.decode(number)).collect()).into(),
        }
    }

    /// The number of a member; `None` for a value outside the domain.
    pub fn encode(&self, value: &Value) -> Option<i64> {
        match self.sort {
            Some(Sort::Int) => value.as_int().filter(|&number| self.numbers.contains(number)),
            _ => self.by_value.get(value).copied(),
        }
    }
}
