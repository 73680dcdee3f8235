//! Each answer of the engine against brute force, on seeded random models.

mod answers;
mod attempts;
mod consistency;
mod path;
mod search;
mod wide_domains;
