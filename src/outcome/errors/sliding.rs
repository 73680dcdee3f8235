//! What can be wrong with a `sliding` puzzle.
