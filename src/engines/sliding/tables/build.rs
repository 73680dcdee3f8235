//! Fills a table by breadth-first search from the goal, moving a block of 24 states at a time.

use super::cohorts::Cohorts;
use super::format::{self, HEADER};
use super::orders::{BLOCK, BLOCK_BYTES, Orders};
use super::table::Pattern;
use crate::ground::budget::{Budget, Undecided};

/// A set of the orders in one block, a bit to each.
type Bits = u32;

/// The table's file. `progress` hears of each batch of states that is settled.
pub fn build(
    pattern: Pattern,
    cohorts: &Cohorts,
    budget: &Budget,
    progress: &dyn Fn(u64),
) -> Result<Vec<u8>, Undecided> {
    let blocks = cohorts.orders.blocks();
    let _scratch = budget.reserve(2 * size_of::<Bits>() * blocks * cohorts.count())?;
    let shifts = BlockShifts::new(&cohorts.orders);
    let mut bytes = vec![0; format::length(cohorts)];
    let mut seen: Vec<Bits> = vec![0; blocks * cohorts.count()];
    // A cohort is reached at even depths only or at odd ones only, so one set serves for both.
    let mut reached: Vec<Bits> = vec![0; blocks * cohorts.count()];
    let mut waiting = vec![false; cohorts.count()];
    let mut waiting_next = waiting.clone();
    let mut unsettled = vec![cohorts.orders.count as u32; cohorts.count()];
    let mut fresh = vec![(0, 0); blocks + 1];

    let goal = cohorts.cohort(pattern.homes, pattern.blank);
    reached[goal * blocks] = 1;
    waiting[goal] = true;
    for depth in 0.. {
        let mut settled = 0;
        for cohort in 0..cohorts.count() {
            if !std::mem::take(&mut waiting[cohort]) {
                continue;
            }
            budget.check()?;
            let own = cohort * blocks..(cohort + 1) * blocks;
            let fresh = take_fresh(&reached[own.clone()], &mut seen[own.clone()], &mut fresh);
            if fresh.is_empty() {
                continue;
            }
            let states: u32 = fresh.iter().map(|(_, bits)| bits.count_ones()).sum();
            unsettled[cohort] -= states;
            settled += u64::from(states);
            if depth & 2 != 0 {
                let stored = &mut bytes[HEADER..].as_chunks_mut::<BLOCK_BYTES>().0[own];
                for &(block, bits) in fresh {
                    let stored = stored[block as usize].iter_mut();
                    stored.zip(bits.to_le_bytes()).for_each(|(stored, byte)| *stored |= byte);
                }
            }
            for next in cohorts.exits(cohort).filter(|next| unsettled[next.cohort()] > 0) {
                waiting_next[next.cohort()] = true;
                shifts.spread(
                    next.shift(),
                    fresh,
                    &mut reached[next.cohort() * blocks..][..blocks],
                );
            }
        }
        if settled == 0 {
            break;
        }
        progress(settled);
        std::mem::swap(&mut waiting, &mut waiting_next);
    }
    format::seal(pattern, &mut bytes);
    Ok(bytes)
}

/// Marks what is reached as seen, and lists the blocks with anything new in them.
fn take_fresh<'a>(
    reached: &[Bits],
    seen: &mut [Bits],
    list: &'a mut [(u32, Bits)],
) -> &'a [(u32, Bits)] {
    let mut count = 0;
    for (block, (reached, seen)) in (0..).zip(reached.iter().zip(seen)) {
        let fresh = reached & !*seen;
        *seen |= fresh;
        list[count] = (block, fresh);
        count += usize::from(fresh != 0);
    }
    &list[..count]
}

/// What each shift does to whole blocks.
struct BlockShifts {
    /// By shift, then by block: the new block, and which shuffle its bits undergo.
    moves: Vec<Vec<(u16, u16)>>,
    /// For each byte of a block, the bits that each of its values becomes.
    shuffles: Vec<[[Bits; 256]; BLOCK_BYTES]>,
}

impl BlockShifts {
    fn new(orders: &Orders) -> Self {
        let mut known: Vec<Vec<usize>> = Vec::new();
        let mut describe = |block: &[u16]| {
            let places = || block.iter().map(|&order| usize::from(order) % BLOCK);
            let shuffle = known.iter().position(|known| places().eq(known.iter().copied()));
            let shuffle = shuffle.unwrap_or_else(|| {
                known.push(places().collect());
                known.len() - 1
            });
            (block[0] / BLOCK as u16, shuffle as u16)
        };
        let by_shift = orders.shifted.chunks(orders.count);
        let moves =
            by_shift.map(|shifted| shifted.chunks(BLOCK).map(&mut describe).collect()).collect();
        let tabulate = |places: &Vec<usize>| {
            let image = |bits: usize| {
                places.iter().enumerate().map(|(old, new)| (bits >> old & 1) << new).sum::<usize>()
            };
            std::array::from_fn(|byte| {
                std::array::from_fn(|value| image(value << (8 * byte)) as Bits)
            })
        };
        Self { moves, shuffles: known.iter().map(tabulate).collect() }
    }

    fn spread(&self, shift: usize, fresh: &[(u32, Bits)], into: &mut [Bits]) {
        if shift == 0 {
            return fresh.iter().for_each(|&(block, bits)| into[block as usize] |= bits);
        }
        let moves = &self.moves[shift][..into.len()];
        for &(block, bits) in fresh {
            let (block, shuffle) = moves[block as usize];
            let images = self.shuffles[usize::from(shuffle)].iter().zip(bits.to_le_bytes());
            into[usize::from(block)] |=
                images.fold(0, |bits, (image, byte)| bits | image[usize::from(byte)]);
        }
    }
}
