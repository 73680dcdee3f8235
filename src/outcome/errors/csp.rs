//! What can be wrong with a `csp`.
