//! Values, their order and equality, and how they print.

mod answer;
mod aside;
mod basics;
mod call;
mod context;
mod identity;
mod json;
mod limits;
mod list;
mod listing;
mod map;
mod object;
mod order;
mod print;
mod set;
mod signature;
mod symbols;
mod types;

pub use aside::Aside;
pub use limits::{BYTES_TO_AN_ITEM, MAX_ITEMS};
pub use object::{Member, Subject};
pub use order::sort;
pub use signature::Signature;
pub use types::{
    Answer, Argument, Call, Cx, Form, List, Map, Network, Notation, Object, Piece, Result, Set,
    Sort, Spellings, Symbols, Text, Value,
};
