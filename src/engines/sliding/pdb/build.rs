//! Fills a table by breadth-first search from the goal, moving a block of 24 states at a time.

use std::array::from_fn;
use std::ops::Range;

use super::database::PatternDatabase;
use super::format::{self, HEADER};
use super::permutations::{BLOCK, BLOCK_BYTES, Permutations};
use super::placements::Placements;
use crate::engines::sliding::stopped::Result;
use crate::model::Budget;

/// A set of the orders in one block, a bit to each.
type Bits = u32;
/// A block's number, and some of its orders.
type Block = (u32, Bits);

/// The table's file. `progress` hears of each batch of states that is settled.
pub fn build(table: &PatternDatabase, budget: &Budget, progress: &dyn Fn(u64)) -> Result<Vec<u8>> {
    let (pattern, placements) = (table.pattern, &*table.placements);
    let blocks = placements.orders.blocks();
    // A placement is reached at even depths only or at odd ones only, so two layers list it once.
    let _scratch =
        budget.reserve((size_of::<Bits>() + size_of::<Block>()) * blocks * placements.count())?;
    let shifts = BlockShifts::new(&placements.orders);
    let mut bytes = vec![0; format::length(placements)];
    let mut seen: Vec<Bits> = vec![0; blocks * placements.count()];
    let mut unsettled = vec![placements.orders.count as u32; placements.count()];
    let (mut last, mut layer) = (Layer::new(placements), Layer::new(placements));
    let mut reached: Vec<Bits> = vec![0; blocks];
    let mut fresh = vec![(0, 0); blocks + 1];

    reached[0] = 1;
    last.borders[placements.placement(pattern.homes, pattern.blank)] = true;
    for depth in 0.. {
        let mut settled = 0;
        for (placement, unsettled) in unsettled.iter_mut().enumerate() {
            if !std::mem::take(&mut last.borders[placement]) || *unsettled == 0 {
                continue;
            }
            budget.check()?;
            // Pulling from the neighbours keeps every write in the processor's nearest cache.
            for exit in placements.exits(placement) {
                let undoing = placements.orders.inverses[exit.shift()];
                shifts.spread(usize::from(undoing), last.of(exit.placement()), &mut reached);
            }
            let own = placement * blocks..(placement + 1) * blocks;
            let (count, states) = take_fresh(&mut reached, &mut seen[own.clone()], &mut fresh);
            let fresh = &fresh[..count];
            if fresh.is_empty() {
                continue;
            }
            *unsettled -= states;
            settled += u64::from(states);
            let start = layer.blocks.len() as u32;
            layer.blocks.extend_from_slice(fresh);
            layer.spans[placement] = start..layer.blocks.len() as u32;
            placements.exits(placement).for_each(|exit| layer.borders[exit.placement()] = true);
            if depth & 2 != 0 {
                let stored = &mut bytes[HEADER..].as_chunks_mut::<BLOCK_BYTES>().0[own];
                for &(block, bits) in fresh {
                    let stored = stored[block as usize].iter_mut();
                    stored.zip(bits.to_le_bytes()).for_each(|(stored, byte)| *stored |= byte);
                }
            }
        }
        if settled == 0 {
            break;
        }
        progress(settled);
        std::mem::swap(&mut last, &mut layer);
        layer.blocks.clear();
        layer.spans.fill(0..0);
    }
    format::write_header(pattern, &mut bytes);
    Ok(bytes)
}

/// The states at one distance from the goal.
struct Layer {
    blocks: Vec<Block>,
    /// Each placement's share of the blocks.
    spans: Vec<Range<u32>>,
    /// Whether each placement is one move from any of them.
    borders: Vec<bool>,
}

impl Layer {
    fn new(placements: &Placements) -> Self {
        let count = placements.count();
        Self { blocks: Vec::new(), spans: vec![0..0; count], borders: vec![false; count] }
    }

    fn of(&self, placement: usize) -> &[Block] {
        &self.blocks[self.spans[placement].start as usize..self.spans[placement].end as usize]
    }
}

/// Moves what is reached into what is seen, lists the new blocks, and counts them and their states.
fn take_fresh(reached: &mut [Bits], seen: &mut [Bits], list: &mut [Block]) -> (usize, u32) {
    let mut states = 0;
    for (reached, seen) in reached.iter_mut().zip(seen) {
        *reached &= !*seen;
        *seen |= *reached;
        states += reached.count_ones();
    }
    let mut count = 0;
    if states > 0 {
        for (block, &fresh) in (0..).zip(&*reached) {
            list[count] = (block, fresh);
            count += usize::from(fresh != 0);
        }
        reached.fill(0);
    }
    (count, states)
}

/// What each shift does to whole blocks.
struct BlockShifts {
    /// By shift, then by block: the new block, and which shuffle its bits undergo.
    moves: Vec<Vec<(u16, u16)>>,
    /// For each byte of a block, the bits that each of its values becomes.
    shuffles: Vec<[[Bits; 256]; BLOCK_BYTES]>,
}

impl BlockShifts {
    fn new(orders: &Permutations) -> Self {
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
            let bits = || places.iter().enumerate();
            let image =
                |set: usize| bits().map(|(old, new)| (set >> old & 1) << new).sum::<usize>();
            from_fn(|byte| from_fn(|value| image(value << (8 * byte)) as Bits))
        };
        Self { moves, shuffles: known.iter().map(tabulate).collect() }
    }

    fn spread(&self, shift: usize, fresh: &[Block], into: &mut [Bits]) {
        if shift == 0 {
            for &(block, bits) in fresh {
                into[block as usize] |= bits;
            }
            return;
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
