//! The binary, from outside: a module to a feature, all in one test program because linking is slow.

mod architecture;
mod bless;
mod common;
mod documentation;
mod desk;
mod fmt;
mod limits;
mod formats;
mod lsp;
mod running;
mod sandbox;
mod settings;
mod stopping;
