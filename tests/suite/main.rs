//! The binary, from outside: a module to a feature, all in one test program because linking is slow.

mod architecture;
mod bless;
mod common;
mod documentation;
mod fmt;
mod limits;
mod lsp;
