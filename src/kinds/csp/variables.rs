//! The declared variables, and values shaped like them.

use std::cell::{OnceCell, RefCell};
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::constraint::with_loops;
use super::names::Names;
use crate::engines::csp::Series;
use crate::eval::{Argument, Cx, Domain, Result, Value};
use crate::kinds::Declaration;
use crate::model::{IntSet, VarId};
use crate::outcome::{CspError, Locate, Span};

/// What one variable takes, with its name, its term and its value.
const ITEMS_PER_VARIABLE: u64 = 8;

#[derive(Default)]
pub struct Variables {
    pub arrays: Vec<Array>,
    /// The value that each variable's name stands for, and the reverse.
    values: Vec<Value>,
    by_value: OnceCell<FxHashMap<Value, VarId>>,
    /// How many arrays have each name.
    names: FxHashMap<String, usize>,
    /// What the puzzles over these variables have in common.
    pub series: RefCell<Series>,
}

/// The variables that one name in a `var` stands for: one, or one for each index.
pub struct Array {
    /// Its key in a solution, or in `ac3.domains`.
    pub name: String,
    pub span: Span,
    pub hidden: bool,
    pub dimensions: Vec<Dimension>,
    pub domain: Domain,
    /// The numbers of its values in the order written, unless that is ascending by nature.
    pub listed: Option<Vec<i64>>,
    /// The numbers of its variables; the last index changes fastest.
    pub ids: Range<u32>,
}

pub struct Dimension {
    pub keys: Vec<Value>,
    pub is_list: bool,
}

impl Dimension {
    fn new(index_set: &Argument, cx: &Cx) -> Result<Self> {
        let found = || format!("this is {}", cx.describe(&index_set.value));
        let refuse = |error: CspError| Err(error.label(index_set.span, found()));
        let parts = match index_set.constant()? {
            Value::Set(_) | Value::List(_) if index_set.value.is_plain() => index_set.parts(cx)?,
            &Value::Int(size) => return refuse(CspError::SizeAsIndexSet { size }),
            Value::Map(_) => return refuse(CspError::MapAsIndexSet),
            _ => return refuse(CspError::NotAnIndexSet),
        };
        let mut seen = FxHashSet::default();
        if let Some(twice) = parts.iter().find(|part| !seen.insert(&part.value)) {
            return Err(CspError::IndexTwice { index: cx.brief(&twice.value) }.at(twice.span));
        }
        let keys: Vec<Value> = parts.into_iter().map(|part| part.value).collect();
        let is_list = keys.iter().zip(1..).all(|(key, n)| matches!(*key, Value::Int(k) if k == n));
        Ok(Self { keys, is_list })
    }
}

impl Array {
    pub fn variables(&self) -> impl ExactSizeIterator<Item = VarId> + Clone + use<> {
        self.ids.clone().map(VarId)
    }

    /// Nests one value for each variable as the declaration nests the variables.
    pub fn shaped(&self, leaf: impl FnMut(VarId) -> Value) -> Value {
        nest(&self.dimensions, &mut self.variables().map(leaf))
    }

    /// The variables that are left after indexing by `keys`, as far as those can be followed.
    pub fn part(&self, keys: &[Value]) -> Range<u32> {
        let (mut ids, mut keys) = (self.ids.clone(), keys.iter().rev().collect::<Vec<_>>());
        let mut dimensions = self.dimensions.iter().peekable();
        while let (Some(dimension), Some(key)) = (dimensions.peek(), keys.pop()) {
            if let Some(at) = dimension.keys.iter().position(|other| other == key) {
                let size = (ids.len() / dimension.keys.len()) as u32;
                ids = ids.start + at as u32 * size..ids.start + (at as u32 + 1) * size;
                dimensions.next();
            } else if let Some(items) = key.as_slice() {
                keys.extend(items.iter().rev());
            } else {
                break;
            }
        }
        ids
    }
}

fn nest(dimensions: &[Dimension], leaves: &mut impl Iterator<Item = Value>) -> Value {
    let Some((first, rest)) = dimensions.split_first() else { return leaves.next().into() };
    let entries = first.keys.iter().map(|key| (key, nest(rest, leaves)));
    if first.is_list {
        return Value::list(entries.map(|entry| entry.1));
    }
    Value::map(entries.map(|(key, value)| (key.clone(), value)))
}

/// What stands between the brackets in the name of each variable of an array.
pub fn index_texts(dimensions: &[Dimension], cx: &Cx) -> Vec<String> {
    let text = |key: &Value| match key.as_slice() {
        // `x[(1, 2)]` may be written `x[1, 2]`.
        Some(items @ [_, _, ..]) if dimensions.len() == 1 => {
            items.iter().map(|item| cx.display(item)).collect::<Vec<_>>().join(", ")
        }
        _ => cx.display(key),
    };
    let texts = dimensions.iter().map(|it| it.keys.iter().map(text).collect::<Vec<_>>());
    let product = texts.reduce(|outer, inner| {
        outer.iter().flat_map(|a| inner.iter().map(move |b| [a, ", ", b].concat())).collect()
    });
    product.unwrap_or_else(|| vec![String::new()])
}

impl Variables {
    /// Declares the variables of one name, and returns what the name stands for.
    pub fn declare(&mut self, declaration: &Declaration, cx: &mut Cx) -> Result<Value> {
        let dimensions = declaration.dimensions.iter().map(|it| Dimension::new(it, cx));
        let dimensions = dimensions.collect::<Result<Vec<_>>>()?;
        let sizes = dimensions.iter().map(|dimension| dimension.keys.len() as u64);
        let room =
            sizes.clone().map(|size| size.max(1)).fold(ITEMS_PER_VARIABLE, u64::saturating_mul);
        cx.make_room(room).map_err(|error| error.or_at(declaration.span))?;
        let count = sizes.product::<u64>() as u32;

        let domain = Domain::new(&declaration.domain, cx)?;
        let suffix = self.distinguish(declaration, cx)?;
        self.by_value.take();
        let first = self.values.len() as u32;
        let (open, close) = if dimensions.is_empty() { ("", "") } else { ("[", "]") };
        for index in index_texts(&dimensions, cx) {
            let name = [&declaration.name, open, &index, close, &suffix].concat();
            let declared = domain.declare(name, declaration.hidden, cx);
            self.values.push(declared.map_err(|error| error.or_at(declaration.domain.span))?.1);
        }
        let value = nest(&dimensions, &mut self.values[first as usize..].iter().cloned());
        self.arrays.push(Array {
            name: format!("{}{suffix}", declaration.name),
            span: declaration.span,
            hidden: declaration.hidden,
            dimensions,
            listed: domain.written_order(),
            domain,
            ids: first..first + count,
        });
        value.within_limits()
    }

    /// What to add to a name so that no other array has it. Only a hidden one may need that.
    fn distinguish(&mut self, declaration: &Declaration, cx: &Cx) -> Result<String> {
        let name = with_loops(declaration.name.to_string(), &declaration.loops, cx);
        let mut suffix = name[declaration.name.len()..].to_owned();
        let count = *self.names.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if count == 1 {
            return Ok(suffix);
        }
        if declaration.hidden {
            suffix = format!("{suffix} #{count}");
        } else if let Some(earlier) = self.arrays.iter_mut().find(|array| array.name == name) {
            if !earlier.hidden {
                let error = CspError::VariableTwice { name };
                let error = error.label(declaration.span, "declared again here");
                return Err(error.label(earlier.span, "first declared here"));
            }
            earlier.name += " #1";
            for variable in earlier.variables() {
                cx.symbols.borrow_mut().names[variable.index()] += " #1";
            }
        }
        Ok(suffix)
    }

    pub fn all(&self) -> impl Iterator<Item = VarId> + use<> {
        (0..self.values.len() as u32).map(VarId)
    }

    pub fn visible(&self) -> impl Iterator<Item = &Array> {
        self.arrays.iter().filter(|array| !array.hidden)
    }

    pub fn array_of(&self, variable: VarId) -> &Array {
        &self.arrays[self.arrays.partition_point(|array| array.ids.end <= variable.0)]
    }

    /// For each variable, its values in the order written, unless that is ascending by nature.
    pub fn listed(&self) -> Vec<Option<&[i64]>> {
        self.all().map(|x| self.array_of(x).listed.as_deref()).collect()
    }

    pub fn decode(&self, variable: VarId, number: i64) -> Value {
        self.array_of(variable).domain.decode(number)
    }

    pub fn decode_all(&self, variable: VarId, numbers: &IntSet) -> Value {
        self.array_of(variable).domain.decode_all(numbers)
    }

    /// The value that a variable's name stands for.
    pub fn value(&self, variable: VarId) -> Value {
        self.values[variable.index()].clone()
    }

    /// The variable that a value is, if it is just that.
    pub fn find(&self, value: &Value) -> Option<VarId> {
        let all = || self.values.iter().cloned().zip((0..).map(VarId)).collect();
        self.by_value.get_or_init(all).get(value).copied()
    }

    /// The variable that an argument has to be.
    pub fn expect(&self, argument: &Argument, cx: &Cx) -> Result<VarId> {
        let found = || format!("this is {}", cx.describe(&argument.value));
        self.find(&argument.value)
            .ok_or_else(|| CspError::NotAVariable.label(argument.span, found()))
    }

    /// A map from each visible name to its values in an assignment.
    pub fn solution(&self, assignment: &[i64]) -> Value {
        let values = |array: &Array| array.shaped(|x| array.domain.decode(assignment[x.index()]));
        Value::map(self.visible().map(|array| (array.name.as_str(), values(array))))
    }

    /// Makes it an error to compare a map's keys with a name that was not declared.
    pub fn guard(&self, map: Value) -> Value {
        Names::new("variable", self.arrays.iter().map(|array| &array.name)).guard(map)
    }
}
