//! The built-in functions, a table to a topic.

mod aggregates;
mod builtin;
mod collections;
mod files;
mod grids;
mod layout;
mod patterns;
mod pieces;
mod rules;
mod text;

use builtin::{Body, case_by_case};
pub use builtin::{Builtin, Gist};
pub use files::from_datum;
pub use layout::{Layout, from_diagram};
pub use pieces::piece_named;

/// Each topic's title and functions, in the order of the manual.
pub static TOPICS: [(&str, &[Builtin]); 8] = [
    ("Aggregates", aggregates::FUNCTIONS),
    ("Collections", collections::FUNCTIONS),
    ("Grids", grids::FUNCTIONS),
    ("Patterns", patterns::FUNCTIONS),
    ("Pieces", pieces::FUNCTIONS),
    ("Writing rules", rules::FUNCTIONS),
    ("Text", text::FUNCTIONS),
    ("Files", files::FUNCTIONS),
];
