//! The chess attack evaluator and the problem searches.
