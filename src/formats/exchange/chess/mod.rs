//! The files that chess problemists keep.

pub mod epd;
pub mod write_pgn;
