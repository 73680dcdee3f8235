//! The few plain types that the engines share with the layers above them.

pub mod budget;
pub mod geometry;
pub mod int_set;
pub mod term;

pub use budget::{Budget, Decided, Reservation, Resources, Undecided};
pub use int_set::IntSet;
pub use term::{
    Comparison, MAX_DEPTH, Node, TermError, TermId, Terms, VarId, Variable, floor_div, floor_mod,
    is_circuit, is_connected, is_loop, power, run_lengths,
};
