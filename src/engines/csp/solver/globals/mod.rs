//! Global constraints on true-or-false cells.
//!
//! They are written once for both kinds of search: each reads the cells and lists what follows,
//! with the cells that explain it. Once all cells are known, each is exact.

mod circuit;
mod connected;
mod cycles;
mod deductions;
mod runs;

pub use circuit::Circuit;
pub use connected::Connected;
pub use cycles::Cycles;
pub use deductions::{Deductions, Truths};
pub use runs::Runs;

#[derive(Clone, Debug)]
pub enum Global {
    Runs(Runs),
    Connected(Connected),
    Cycles(Cycles),
    Circuit(Circuit),
}

impl Global {
    /// Fills `out`, and returns false if the constraint cannot hold.
    pub fn deduce(&mut self, cells: &Truths, out: &mut Deductions) -> bool {
        out.clear();
        out.work = 5 * cells.len() as u64;
        match self {
            Self::Runs(it) => it.deduce(cells, out),
            Self::Connected(it) => it.deduce(cells, out),
            Self::Cycles(it) => it.deduce(cells, out),
            Self::Circuit(it) => it.deduce(cells, out),
        }
    }
}
