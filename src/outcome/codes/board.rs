//! Codes about boards.

codes! {}
