//! Codes about names and structure.

codes! {}
