//! The few plain types that the engines share with the layers above them.

pub mod budget;
pub mod geometry;
pub mod int_set;
pub mod term;
