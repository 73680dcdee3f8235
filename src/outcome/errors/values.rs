//! What can be wrong with values.
