//! The types that hold one another: values hold puzzles, and a puzzle answers calls with values, in a
//! context. Their methods are in the files beside this one.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Signature;
use crate::eval::host::Host;
use crate::model::{Budget, IntSet, TermId, Terms, geometry::Movement};
use crate::outcome::{Diagnostic, Exhibit, Sources, Span};

pub type Result<T> = std::result::Result<T, Diagnostic>;

/// Cheap to clone. `==` and `cmp` are total, for sets and map keys; the language's own comparisons,
/// which refuse shapes that can never be equal, are in `operators`.
#[derive(Clone, Debug)]
pub enum Value {
    None,
    Bool(bool),
    Int(i64),
    Str(Rc<Text>),
    /// A list or a tuple.
    List(Rc<List>),
    Set(Rc<Set>),
    Map(Rc<Map>),
    /// One number, truth value or string that depends on variables.
    Term(TermId, Sort),
    /// A value whose very shape depends on variables.
    Open(Rc<Open>),
    /// A puzzle, or a record whose fields are worked out when read.
    Object(Rc<Object>),
}

/// What a term's number stands for. A `Bool` term is always defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Bool,
    Int,
    Str,
}

#[derive(Clone, Debug)]
#[expect(clippy::struct_field_names, reason = "the string itself has no better name")]
pub struct Text {
    pub text: Box<str>,
    /// Where it was written, if it was.
    pub origin: Option<Span>,
    /// How a string is read when it is compared with this one.
    pub notation: Option<Rc<dyn Notation>>,
    /// For a value of a variable, all the values that it was declared over.
    pub domain: Option<Rc<[Value]>>,
    pub(super) measure: Measure,
}

/// Strings that have several spellings, such as the moves of one position.
pub trait Notation: std::fmt::Debug {
    /// The spelling that answers use for `text`. One that is well formed but not there to be had,
    /// as an illegal move is, must differ from them all. The error has no place yet.
    fn read(&self, text: &str) -> Result<String>;
}

/// The integers that a collection's strings could be read as, each with such a string, once known.
pub(super) type Numerals = OnceCell<Box<FxHashMap<i64, Value>>>;

#[derive(Debug)]
pub struct List {
    pub(super) items: Vec<Value>,
    pub(super) is_tuple: bool,
    /// Where each item was written, for a literal, a diagram or a data file.
    pub(super) spans: Option<Box<[Span]>>,
    pub(super) measure: Measure,
    pub(super) notation: Option<Rc<dyn Notation>>,
    pub(super) searches: Cell<u8>,
    /// Each item's first position, once the list has been searched often.
    pub(super) positions: OnceCell<Box<FxHashMap<Value, usize>>>,
    pub(super) numerals: Numerals,
}

#[derive(Clone, Debug)]
pub struct Set {
    /// `none` sorts before the integers, and all else after them.
    pub(super) has_none: bool,
    pub(super) ints: IntSet,
    /// Whether the integers are all truth values.
    pub(super) of_bools: bool,
    pub(super) others: Vec<Value>,
    pub(super) numerals: Numerals,
    pub(super) measure: Measure,
    pub(super) notation: Option<Rc<dyn Notation>>,
}

#[derive(Debug)]
pub struct Map {
    pub(super) entries: IndexMap<Value, Value, FxBuildHasher>,
    pub(super) by_key: OnceCell<Box<[u32]>>,
    pub(super) numerals: Numerals,
    pub(super) measure: Measure,
    pub(super) notation: Option<Rc<dyn Notation>>,
}

#[derive(Debug)]
pub struct Open {
    pub form: Form,
    pub(super) measure: Measure,
}

#[derive(Debug)]
pub enum Form {
    /// The option whose key equals `index`; undefined if there is none. Keys ascend.
    Choice { index: TermId, options: Vec<(i64, Value)> },
    /// `runs` of these truth values.
    Runs(Vec<Value>),
    /// The set of these values.
    Set(Vec<Value>),
}

/// Kept with each collection, since sharing lets a value be far larger than its memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Measure {
    pub items: u32,
    pub depth: u16,
    /// What it holds at any depth, a bit to each of the constants below.
    pub(super) contents: u8,
}

pub struct Object {
    pub name: &'static str,
    pub is_puzzle: bool,
    pub(super) subject: Box<dyn AnySubject>,
    /// The terms that its variables belong to.
    pub(super) symbols: Rc<RefCell<Symbols>>,
    pub(super) answers: RefCell<Memo>,
}

pub(super) trait AnySubject: std::any::Any {
    /// The signature of its member number `at`.
    fn signature(&self, at: usize) -> Option<&Signature>;
    fn run(&self, member: usize, call: &Call, cx: &mut Cx) -> Result<Answer>;
    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>>;
    fn illustrate(&self, value: &Value, cx: &Cx) -> Vec<Exhibit>;
    fn spell(&self, value: &Value) -> Option<String>;
    fn is_bulky(&self, field: &str) -> bool;
    fn is_in_whole(&self, field: &str) -> bool;
}

/// One call of a built-in, or one reading of an answer. Its arity has been checked.
#[derive(Clone, Debug)]
pub struct Call {
    pub span: Span,
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub value: Value,
    pub span: Span,
}

type Show = dyn Fn(&mut Cx) -> Result<Vec<Exhibit>>;
type Evidence = dyn Fn(&mut Diagnostic, &mut Cx) -> Result<()>;
type Several = dyn Fn(&[Value], &mut Cx) -> Result<bool>;

pub struct Answer {
    pub value: Value,
    pub show: Option<Box<Show>>,
    pub evidence: Option<Box<Evidence>>,
    pub several: Option<Box<Several>>,
    pub why_none: Option<String>,
}

pub struct Cx<'h> {
    pub host: &'h dyn Host,
    pub sources: Sources,
    /// The running puzzle's, or else the file's.
    pub budget: Budget,
    /// The running puzzle's terms. A puzzle that needs them later keeps a handle.
    pub symbols: Rc<RefCell<Symbols>>,
    /// The pieces declared in the blocks around here, the innermost last.
    pub pieces: Vec<Rc<Piece>>,
    pub spellings: Spellings,
    /// The running puzzle once it is set up, which may spell values its own way.
    pub puzzle: Option<Rc<Object>>,
    /// What `load` has read, by the file that named it and the path.
    pub loaded: FxHashMap<(String, String), Value>,
    /// A rule asks about the groups of one grid once for each cell, so the last one read is kept.
    pub last_network: RefCell<Option<Rc<Network>>>,
}

/// A grid, or a map from edges, read as a graph.
pub struct Network {
    pub source: Value,
    pub graph: std::sync::Arc<crate::model::Graph>,
    pub points: indexmap::IndexSet<Value, FxBuildHasher>,
    /// Whether `items` has a truth value for each edge, or else a cell for each point.
    pub by_edges: bool,
    pub items: Vec<Value>,
    /// The terms that the items last came to, for the next node to share.
    pub terms: RefCell<std::sync::Arc<[TermId]>>,
}

/// A piece that the spec declares.
#[derive(Debug)]
pub struct Piece {
    pub name: Rc<str>,
    pub movement: Movement,
    /// In upper case.
    pub letter: Option<char>,
    pub span: Span,
}

/// Which strings may print as bare names and still read back the same.
#[derive(Debug, Default)]
pub struct Spellings {
    /// The names in scope that stand for their own spelling, and how often each is declared.
    pub words: FxHashMap<Rc<str>, u32>,
    /// Names that stand for some other constant somewhere in the spec.
    pub constants: FxHashSet<Rc<str>>,
    /// Names that stand for a variable, a function or a rule somewhere in the spec.
    pub others: FxHashSet<Rc<str>>,
}

#[derive(Clone, Debug, Default)]
pub struct Symbols {
    pub terms: Terms,
    /// Each variable's name, such as `x[1, 2]`, in the order of declaration.
    pub names: Vec<String>,
    /// Conjunctions whose parts count as constraints of their own, with each part's place and name.
    /// A part that equates a variable and an integer needs no name.
    pub itemised: FxHashMap<TermId, Vec<(TermId, Span, Option<String>)>>,
    /// How often `itemised` has been added to or drawn on.
    pub itemised_uses: usize,
    /// What stands for each variable whose values are of mixed shapes, and so numbered by place.
    pub listed: FxHashMap<TermId, Value>,
    /// The strings that some variable can be.
    pub domain_strings: FxHashSet<Value>,
    /// A string's number is its place here.
    pub(super) strings: IndexSet<Value, FxBuildHasher>,
    /// Whether other runs of the puzzle may have added terms, or be going to.
    pub may_repeat: bool,
    /// How many terms and strings those runs share.
    pub(super) mark: Option<(usize, usize)>,
}

type Memo = FxHashMap<(usize, Vec<Value>), Rc<Answer>>;
