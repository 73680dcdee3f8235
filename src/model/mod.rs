//! The few plain types that the engines share with the layers above them.

pub mod budget;
pub mod geometry;
pub mod int_set;
pub mod layout;
mod random;
mod stipulation;
pub mod term;

pub use budget::{Budget, Decided, Reservation, Resources, Undecided};
pub use int_set::IntSet;
pub use random::Random;
pub use stipulation::{Duplex, Goal, MAX_MOVES, Play, Stipulation, StipulationFault};
pub use term::{
    Automaton, AutomatonError, Comparison, EdgeShape, Graph, Groups, MAX_DEPTH, MAX_STATES, Node,
    Regex, Square, TermError, TermId, Terms, VarId, Variable, floor_div, floor_mod, gcd,
    is_circuit, is_connected, power, run_lengths,
};
