//! State a puzzle and what should be true of it; `puzspec` checks it.

mod engines;
mod ground;
