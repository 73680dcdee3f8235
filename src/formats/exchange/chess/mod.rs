//! The files that chess problemists keep. Each reader gives `Problem`s, which one writer states.

pub mod epd;
mod exported;
mod fairies;
mod movetext;
pub mod olive;
pub mod pgn;
mod pgn_game;
pub mod pgn_writer;
pub mod popeye;
mod problem;
mod published;
mod spec;
