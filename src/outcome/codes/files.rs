//! Codes about files and options.

codes! {}
