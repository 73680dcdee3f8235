//! What can be wrong with a spec's text.
