//! State a puzzle and what should be true of it; `puzspec` checks it.

mod data;
mod engines;
mod ground;
mod host;
mod ir;
mod outcome;
mod report;
mod source;
mod syntax;
