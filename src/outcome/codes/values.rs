//! Codes about values.

codes! {}
