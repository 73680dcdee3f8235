//! What can be wrong with the data that a spec loads.
