//! Codes about sliding puzzles.

codes! {}
