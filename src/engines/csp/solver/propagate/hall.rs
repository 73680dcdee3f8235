//! `all_different` made consistent on bounds, by Hall intervals.
//!
//! Items are taken in the order of their high bounds, and each is given the first free value from
//! its low bound. When the value at an item's high bound is taken, the block of taken values that
//! ends there is a Hall interval (López-Ortiz, Quimper, Tromp and van Beek, 2003).

use super::super::problem::View;
use super::{Fail, Outcome, Propagator, Store};

pub struct HallIntervals {
    /// For each direction, the items and their bounds in that direction. The order changes little
    /// from call to call.
    sorted: [Vec<(View, i64, i64)>; 2],
    /// Ascending blocks of taken values that do not touch, and the same for Hall intervals.
    taken: Vec<(i64, i64)>,
    halls: Vec<(i64, i64)>,
}

impl HallIntervals {
    pub fn new(items: &[View]) -> Self {
        let sorted: Vec<_> = items.iter().map(|&item| (item, 0, 0)).collect();
        Self { sorted: [sorted.clone(), sorted], taken: Vec::new(), halls: Vec::new() }
    }

    /// Raises low bounds, or if `mirrored` lowers high ones.
    fn sweep(&mut self, mirrored: bool, store: &mut Store) -> Outcome {
        let Self { sorted, taken, halls } = self;
        let sorted = &mut sorted[usize::from(mirrored)];
        for at in 0..sorted.len() {
            let (item, (low, high)) = (sorted[at].0, store.bounds(sorted[at].0));
            let entry = if mirrored { (item, -high, -low) } else { (item, low, high) };
            let mut place = at;
            while place > 0 && sorted[place - 1].2 > entry.2 {
                sorted[place] = sorted[place - 1];
                place -= 1;
            }
            sorted[place] = entry;
        }
        taken.clear();
        halls.clear();
        for &(item, low, high) in &*sorted {
            if let Some(&(_, end)) = halls.iter().rfind(|it| it.0 <= low).filter(|it| low <= it.1) {
                let left = if mirrored { (i64::MIN, -end - 1) } else { (end + 1, i64::MAX) };
                store.narrow(item, left.0, left.1)?;
            }
            let mut at = taken.iter().rposition(|block| block.0 <= low).map_or(0, |at| at + 1);
            if at > 0 && taken[at - 1].1 + 1 >= low {
                at -= 1;
                taken[at].1 += 1;
            } else {
                taken.insert(at, (low, low));
            }
            if taken.get(at + 1).is_some_and(|next| next.0 == taken[at].1 + 1) {
                taken[at].1 = taken.remove(at + 1).1;
            }
            let block = taken[at];
            if block.1 > high {
                return Err(Fail);
            }
            if block.1 == high {
                halls.truncate(halls.partition_point(|hall| hall.0 < block.0));
                halls.push(block);
            }
        }
        Ok(())
    }
}

impl Propagator for HallIntervals {
    fn propagate(&mut self, store: &mut Store) -> Outcome {
        store.work += 10 * self.sorted[0].len() as u64;
        self.sweep(false, store)?;
        self.sweep(true, store)
    }
}
