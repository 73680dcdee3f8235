//! `runs`: a line of a nonogram as a `regular` constraint (Pesant, 2004), whose automaton is run
//! forwards and backwards.
//!
//! The states are the places in the shortest pattern, such as `0 1 1 0 1 0` for `[2, 1]`. A cell
//! moves to the next place if it matches that, and a false cell may also stay on a `0`.

use super::{Deductions, Truths};

#[derive(Clone, Debug)]
pub struct Runs {
    /// The cell that leads into each state.
    pub pattern: Vec<bool>,
    /// The states that are a `0`, and those that are a `1`.
    states: [Vec<u64>; 2],
    reached: Vec<u64>,
    alive: Vec<u64>,
}

impl Runs {
    pub fn new(lengths: &[usize]) -> Self {
        let mut pattern = vec![false];
        for &length in lengths {
            pattern.extend(std::iter::repeat_n(true, length).chain([false]));
        }
        let words = pattern.len().div_ceil(64);
        let mut states = [vec![0; words], vec![0; words]];
        for (place, &cell) in pattern.iter().enumerate() {
            states[usize::from(cell)][place / 64] |= 1 << (place % 64);
        }
        Self { pattern, states, reached: Vec::new(), alive: vec![0; words] }
    }

    pub fn deduce(&mut self, cells: &Truths, out: &mut Deductions) -> bool {
        out.because(|causes| causes.extend((0..cells.len()).filter(|&at| cells[at].is_some())));
        let Self { pattern, states: [gaps, inks], reached, alive } = self;
        let words = alive.len();
        reached.clear();
        reached.resize((cells.len() + 1) * words, 0);
        reached[0] = 1;
        for (at, &cell) in cells.iter().enumerate() {
            let may = |value: bool| if cell == Some(!value) { 0 } else { u64::MAX };
            let mut carry = 0;
            for word in 0..words {
                let before = reached[at * words + word];
                let moved = before << 1 | carry;
                carry = before >> 63;
                reached[(at + 1) * words + word] =
                    (moved | before) & gaps[word] & may(false) | moved & inks[word] & may(true);
            }
        }
        alive.fill(0);
        for place in pattern.len().saturating_sub(2)..pattern.len() {
            alive[place / 64] |= reached[cells.len() * words + place / 64] & 1 << (place % 64);
        }
        if alive.iter().all(|&word| word == 0) {
            return false;
        }
        for (at, cell) in cells.iter().enumerate().rev() {
            let (mut as_gap, mut as_ink, mut carry) = (0, 0, 0);
            for word in (0..words).rev() {
                let after = alive[word];
                as_gap |= after & gaps[word];
                as_ink |= after & inks[word];
                alive[word] =
                    (after >> 1 | carry | after & gaps[word]) & reached[at * words + word];
                carry = after << 63;
            }
            if cell.is_none() && (as_gap == 0 || as_ink == 0) {
                out.conclude(at, as_gap == 0);
            }
        }
        true
    }
}
