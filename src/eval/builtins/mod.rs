//! The built-in functions, a table to a topic.

mod aggregates;
mod builtin;
mod chance;
mod choices;
mod collections;
mod files;
mod graphs;
mod grids;
mod layout;
mod numbers;
mod patterns;
mod pieces;
mod random_layouts;
mod regex;
mod regular;
mod rules;
mod schedules;
mod text;

use builtin::{Body, case_by_case};
pub use builtin::{Builtin, Gist};
pub use chance::seeded;
pub use files::from_datum;
pub use layout::{Layout, from_diagram};
pub use pieces::piece_named;

/// Each topic's title and functions, in the order of the manual.
pub static TOPICS: [(&str, &[Builtin]); 14] = [
    ("Aggregates", aggregates::FUNCTIONS),
    ("Numbers", numbers::FUNCTIONS),
    ("Collections", collections::FUNCTIONS),
    ("Choices", choices::FUNCTIONS),
    ("Grids", grids::FUNCTIONS),
    ("Patterns", patterns::FUNCTIONS),
    ("Regions and paths", graphs::FUNCTIONS),
    ("Schedules", schedules::FUNCTIONS),
    ("Pieces", pieces::FUNCTIONS),
    ("Writing rules", rules::FUNCTIONS),
    ("Chance", chance::FUNCTIONS),
    ("Random layouts", random_layouts::FUNCTIONS),
    ("Text", text::FUNCTIONS),
    ("Files", files::FUNCTIONS),
];
