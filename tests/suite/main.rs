//! The binary, from outside: a module to a feature, all in one test program because linking is slow.

mod accidents;
mod bless;
mod board;
mod common;
mod csp;
mod data;
mod desk;
mod documentation;
mod fmt;
mod formats;
mod library;
mod limits;
mod lsp;
mod pictures;
mod random_models;
mod report_page;
mod running;
mod safety;
mod sandbox;
mod settings;
mod sliding;
mod stopping;
mod tables;
