//! The sliding-puzzle searches.
