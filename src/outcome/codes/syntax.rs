//! Codes about syntax.

codes! {}
