//! Codes about constraint puzzles.

codes! {}
