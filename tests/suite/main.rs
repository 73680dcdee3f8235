//! The binary, from outside: a module to a feature, all in one test program because linking is slow.

mod bless;
mod common;
mod fmt;
mod lsp;
