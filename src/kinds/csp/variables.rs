//! The declared variables, and values shaped like them.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::constraint::with_loops;
use crate::eval::operators::Domain;
use crate::eval::value::{Argument, Cx, Result, Value};
use crate::kinds::Declaration;
use crate::model::int_set::IntSet;
use crate::model::term::VarId;
use crate::outcome::source::Span;
use crate::outcome::{Diagnostic, codes};

/// What one variable takes, with its name, its term and its value.
const ITEMS_PER_VARIABLE: u64 = 8;

#[derive(Default)]
pub struct Variables {
    pub arrays: Vec<Array>,
    /// Each variable by the value that its name stands for.
    by_value: FxHashMap<Value, VarId>,
    /// How many arrays have each name.
    names: FxHashMap<String, usize>,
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
        let error = |message: &str| Diagnostic::error(&codes::csp::BAD_INDEX_SET, message);
        match index_set.constant()? {
            Value::Set(_) | Value::List(_) if index_set.value.is_plain() => {}
            other => {
                let help = match other {
                    Value::Int(size) => format!("for {size} variables, write `1..{size}`"),
                    Value::Map(_) => "for one variable to a key, write `keys(...)`".to_owned(),
                    _ => "write a range such as `1..9`, an enum, or a list of keys".to_owned(),
                };
                let label = format!("this is {}", cx.describe(other));
                return Err(error("a dimension is a set or list of indexes")
                    .label(index_set.span, label)
                    .help(help));
            }
        }
        let parts = index_set.parts(cx)?;
        let mut seen = FxHashSet::default();
        if let Some(twice) = parts.iter().find(|part| !seen.insert(&part.value)) {
            return Err(error(&format!("the index {} stands twice", cx.brief(&twice.value)))
                .label(twice.span, "")
                .help(
                    "give each variable an index of its own, or write `set(...)` to merge them",
                ));
        }
        let keys: Vec<Value> = parts.into_iter().map(|part| part.value).collect();
        let is_list =
            keys.iter().zip(1..).all(|(key, n)| matches!(key, Value::Int(key) if *key == n));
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

    /// What stands between the brackets in the name of the array's variable number `at`.
    pub fn index_text(&self, at: usize, cx: &Cx) -> String {
        index_text(&self.dimensions, at, cx)
    }

    /// Whether its domain is a set of integers, and so ascends.
    pub fn is_integers(&self) -> bool {
        self.listed.is_none()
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
        Value::list(entries.map(|entry| entry.1))
    } else {
        Value::map(entries.map(|(key, value)| (key.clone(), value)))
    }
}

fn index_text(dimensions: &[Dimension], mut at: usize, cx: &Cx) -> String {
    let mut keys = Vec::new();
    for dimension in dimensions.iter().rev() {
        keys.push(&dimension.keys[at % dimension.keys.len()]);
        at /= dimension.keys.len();
    }
    keys.reverse();
    // `x[(1, 2)]` may be written `x[1, 2]`.
    if let [only] = keys[..]
        && let Some(items @ [_, _, ..]) = only.as_slice()
    {
        keys = items.iter().collect();
    }
    keys.iter().map(|key| cx.display(key)).collect::<Vec<_>>().join(", ")
}

impl Variables {
    /// Declares the variables of one name, and returns what the name stands for.
    pub fn declare(&mut self, declaration: &Declaration, cx: &mut Cx) -> Result<Value> {
        let dimensions =
            declaration.dimensions.iter().map(|index_set| Dimension::new(index_set, cx));
        let dimensions = dimensions.collect::<Result<Vec<_>>>()?;
        let sizes = dimensions.iter().map(|dimension| dimension.keys.len() as u64);
        let room =
            sizes.clone().fold(ITEMS_PER_VARIABLE, |room, size| room.saturating_mul(size.max(1)));
        cx.make_room(room).map_err(|error| error.or_at(declaration.span))?;
        let count = sizes.product::<u64>() as u32;

        let domain = Domain::new(&declaration.domain, cx)?;
        let suffix = self.distinguish(declaration, cx)?;
        let first = cx.symbols.borrow().terms.variables().len() as u32;
        let mut leaves = Vec::new();
        for at in 0..count {
            let index = match dimensions[..] {
                [] => String::new(),
                _ => format!("[{}]", index_text(&dimensions, at as usize, cx)),
            };
            let name = format!("{}{index}{suffix}", declaration.name);
            let (variable, value) = domain
                .declare(name, declaration.hidden, cx)
                .map_err(|error| error.or_at(declaration.domain.span))?;
            self.by_value.insert(value.clone(), variable);
            leaves.push(value);
        }
        let value = nest(&dimensions, &mut leaves.into_iter());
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
                return Err(Diagnostic::error(
                    &codes::names::DECLARED_TWICE,
                    format!("the puzzle has two variables named `{name}`"),
                )
                .label(declaration.span, "declared again here")
                .label(earlier.span, "first declared here")
                .help(
                    "a solution names each variable once: rename one, or make it a `hidden var`",
                ));
            }
            earlier.name += " #1";
            for variable in earlier.variables() {
                cx.symbols.borrow_mut().names[variable.index()] += " #1";
            }
        }
        Ok(suffix)
    }

    pub fn visible(&self) -> impl Iterator<Item = &Array> {
        self.arrays.iter().filter(|array| !array.hidden)
    }

    pub fn array_of(&self, variable: VarId) -> &Array {
        &self.arrays[self.arrays.partition_point(|array| array.ids.end <= variable.0)]
    }

    pub fn decode(&self, variable: VarId, number: i64) -> Value {
        self.array_of(variable).domain.decode(number)
    }

    /// The variable that a value is, if it is just that.
    pub fn find(&self, value: &Value) -> Option<VarId> {
        self.by_value.get(value).copied()
    }

    /// The variable that an argument has to be.
    pub fn expect(&self, argument: &Argument, cx: &Cx) -> Result<VarId> {
        self.find(&argument.value).ok_or_else(|| {
            Diagnostic::error(
                &codes::csp::NOT_A_VARIABLE,
                "expected a single variable, as it was declared",
            )
            .label(argument.span, format!("this is {}", cx.describe(&argument.value)))
            .help("name one, as in `a` or `x[1, 2]`")
        })
    }

    /// A map from each visible name to its values in an assignment.
    pub fn solution(&self, assignment: &[i64]) -> Value {
        let values = |array: &Array| array.shaped(|x| array.domain.decode(assignment[x.index()]));
        Value::map(self.visible().map(|array| (array.name.as_str(), values(array))))
    }
}

/// A map shaped like a solution, with a set of values for each variable.
pub fn shaped_sets<'a>(arrays: impl Iterator<Item = &'a Array>, sets: &[IntSet]) -> Value {
    let values = |array: &Array| array.shaped(|x| array.domain.decode_all(&sets[x.index()]));
    Value::map(arrays.map(|array| (array.name.as_str(), values(array))))
}
