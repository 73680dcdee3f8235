//! Values, operators, built-ins and expressions. Nothing here knows a kind of puzzle.

pub mod builtins;
mod expression;
pub mod host;
pub mod operators;
pub mod value;

pub use builtins::{Builtin, Layout, from_datum, piece_named, seeded};
pub use expression::{Evaluator, Held, Literals, Loops, Read, World, is_echo};
pub use host::{Detail, File, Host, Param, Questions};
pub use operators::{Domain, compare};
pub use value::{
    Answer, Argument, Aside, Call, Cx, Form, MAX_ITEMS, Map, Member, Notation, Object, Piece,
    Result, Signature, Sort, Spellings, Subject, Symbols, Value,
};
