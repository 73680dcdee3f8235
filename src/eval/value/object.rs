//! Puzzles and records as values: their fields are worked out when first read, and once.

use std::cell::RefCell;
use std::rc::Rc;

use super::types::{AnySubject, Measure};
use super::{Answer, Call, Cx, Object, Result, Signature, Value};
use crate::outcome::{Diagnostic, Exhibit, Locate, Span, ValueError, series};

/// One row of the table of a puzzle's answers, or of a record's fields.
pub struct Member<T> {
    pub signature: Signature,
    run: Answering<T>,
}

type Answering<T> = fn(&Rc<T>, &Call, &mut Cx) -> Result<Answer>;
type Text = &'static str;

impl<T> Member<T> {
    pub const fn new(usage: Text, summary: Text, example: Text, run: Answering<T>) -> Self {
        Self { signature: Signature::new(usage, summary, example), run }
    }
}

/// What a kind implements for its puzzle, and for each record such as `ac3` or `mate(2)`.
pub trait Subject: Sized + 'static {
    /// `board`, or `ac3`.
    const NAME: &'static str;
    /// A record prints and compares as the map of its fields; a puzzle does neither.
    const IS_PUZZLE: bool;
    const MEMBERS: &'static [Member<Self>];

    /// A picture of the puzzle as it stands.
    fn exhibits(&self, _cx: &mut Cx) -> Result<Vec<Exhibit>> {
        Ok(Vec::new())
    }

    /// What to show for a value asked for inside this puzzle, in place of its text, if anything.
    fn illustrate(&self, _value: &Value, _cx: &Cx) -> Vec<Exhibit> {
        Vec::new()
    }

    /// A name for a list or tuple inside this puzzle, as `e4` is for `(4, 5)`.
    fn spell(&self, _value: &Value) -> Option<String> {
        None
    }

    /// Whether a field is too long to spell out whenever the whole record is. It is then left
    /// unread there, and can neither be printed nor compared.
    fn is_bulky(&self, _field: &str) -> bool {
        false
    }

    /// Whether a field is a part of the map that the record prints and compares as.
    fn is_in_whole(&self, _field: &str) -> bool {
        true
    }

    fn signatures() -> Vec<Signature> {
        Self::MEMBERS.iter().map(|member| member.signature).collect()
    }
}

impl<T: Subject> AnySubject for Rc<T> {
    fn signature(&self, at: usize) -> Option<&Signature> {
        T::MEMBERS.get(at).map(|member| &member.signature)
    }

    fn run(&self, member: usize, call: &Call, cx: &mut Cx) -> Result<Answer> {
        (T::MEMBERS[member].run)(self, call, cx)
    }

    fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        T::exhibits(self, cx)
    }

    fn illustrate(&self, value: &Value, cx: &Cx) -> Vec<Exhibit> {
        T::illustrate(self, value, cx)
    }

    fn spell(&self, value: &Value) -> Option<String> {
        T::spell(self, value)
    }

    fn is_bulky(&self, field: &str) -> bool {
        T::is_bulky(self, field)
    }

    fn is_in_whole(&self, field: &str) -> bool {
        T::is_in_whole(self, field)
    }
}

impl Object {
    pub fn new<T: Subject>(subject: T, cx: &Cx) -> Rc<Self> {
        Rc::new(Self {
            name: T::NAME,
            is_puzzle: T::IS_PUZZLE,
            subject: Box::new(Rc::new(subject)),
            symbols: Rc::clone(&cx.symbols),
            answers: RefCell::default(),
        })
    }

    /// The puzzle or record itself, if it is of this type.
    pub fn subject<T: Subject>(&self) -> Option<&Rc<T>> {
        (&*self.subject as &dyn std::any::Any).downcast_ref()
    }

    fn signatures(&self) -> impl Iterator<Item = &Signature> {
        (0..).map_while(|at| self.subject.signature(at))
    }

    pub fn has(&self, member: &str) -> bool {
        self.signatures().any(|signature| signature.name() == member)
    }

    pub fn exhibits(&self, cx: &mut Cx) -> Result<Vec<Exhibit>> {
        self.at_home(cx, |cx| self.subject.exhibits(cx))
    }

    pub fn illustrate(&self, value: &Value, cx: &Cx) -> Vec<Exhibit> {
        self.subject.illustrate(value, cx)
    }

    pub fn spell(&self, value: &Value) -> Option<String> {
        self.subject.spell(value)
    }

    /// Reads an answer or a field. `bracketed` tells `x.f()` from `x.f`.
    pub fn read(
        &self,
        name: &str,
        call: &Call,
        bracketed: bool,
        cx: &mut Cx,
    ) -> Result<Rc<Answer>> {
        let is_named = |(_, it): &(_, &Signature)| it.usage.starts_with(name) && it.name() == name;
        let found = self.signatures().enumerate().find(is_named);
        let (member, signature) = found.ok_or_else(|| self.no_such_field(name))?;
        let spans: Vec<Span> = call.arguments.iter().map(|argument| argument.span).collect();
        if let Some(error) = signature.misuse(bracketed.then_some(&spans), &cx.sources) {
            return Err(error);
        }
        if !Rc::ptr_eq(&self.symbols, &cx.symbols)
            && let Some(foreign) = call.arguments.iter().find(|it| it.value.has_variables())
        {
            return Err(ValueError::ForeignVariables.at(foreign.span));
        }
        let key = (member, call.arguments.iter().map(|argument| argument.value.clone()).collect());
        if let Some(known) = self.answers.borrow().get(&key) {
            return Ok(Rc::clone(known));
        }
        let answer = Rc::new(self.at_home(cx, |cx| self.subject.run(member, call, cx))?);
        self.answers.borrow_mut().insert(key, Rc::clone(&answer));
        Ok(answer)
    }

    /// Runs `work` with this object's own terms in `cx`, as when it is read outside its puzzle.
    pub fn at_home<T>(&self, cx: &mut Cx, work: impl FnOnce(&mut Cx) -> T) -> T {
        let visitor = std::mem::replace(&mut cx.symbols, Rc::clone(&self.symbols));
        let result = work(cx);
        cx.symbols = visitor;
        result
    }

    /// A record as the map of its fields.
    pub fn to_map(self: &Rc<Self>, span: Span, cx: &mut Cx) -> Result<Value> {
        let call = Call { span, arguments: Vec::new() };
        let mut entries = Vec::new();
        let is_in_whole =
            |it: &&Signature| it.arity().is_none() && self.subject.is_in_whole(it.name());
        for field in self.signatures().filter(is_in_whole) {
            if self.subject.is_bulky(field.name()) {
                entries.push((field.name(), Value::Object(Rc::clone(self))));
                continue;
            }
            let value = self.read(field.name(), &call, false, cx)?.value.clone();
            entries.push((field.name(), value.settled(span, cx)?));
        }
        Ok(Value::map(entries))
    }

    fn no_such_field(&self, name: &str) -> Diagnostic {
        let names: Vec<&str> = self.signatures().map(Signature::name).collect();
        let known = series(names.iter().map(|name| format!("`{name}`")), "and");
        let (owner, is_puzzle, field) = (self.name, self.is_puzzle, name.to_owned());
        Diagnostic::from(ValueError::NoSuchField { owner, is_puzzle, field, known })
            .suggest(name, names)
    }
}

impl std::fmt::Debug for Object {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "<{}>", self.name)
    }
}

impl From<Rc<Object>> for Value {
    fn from(object: Rc<Object>) -> Self {
        Self::Object(object)
    }
}

impl Value {
    /// The value with each record in it worked out in full, as a map.
    #[inline]
    pub fn settled(self, span: Span, cx: &mut Cx) -> Result<Self> {
        let has_objects = self.measure().holds(Measure::OBJECTS);
        if has_objects { self.settle_records(span, cx) } else { Ok(self) }
    }

    fn settle_records(self, span: Span, cx: &mut Cx) -> Result<Self> {
        let mut settle = |value: &Self| value.clone().settled(span, cx);
        match &self {
            Self::List(list) => {
                Ok(list.with_items(list.items().iter().map(settle).collect::<Result<_>>()?))
            }
            Self::Map(map) => {
                let values: Vec<Self> = map.values().map(&mut settle).collect::<Result<_>>()?;
                Ok(Self::map(map.keys().cloned().zip(values)))
            }
            Self::Object(object) if !object.is_puzzle => object.to_map(span, cx),
            _ => Ok(self),
        }
    }
}
