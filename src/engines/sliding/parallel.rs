//! Work that rayon shares out only where there are threads to spare.

use rayon::iter::{ParallelBridge, ParallelIterator};

/// Starts the items in their order, until one fails. Each thread has a scratch value of its own.
pub fn try_for_each<T: Send, S: Default, E: Send>(
    mut items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(&mut S, T) -> Result<(), E> + Send + Sync,
) -> Result<(), E> {
    if threads > 1 {
        return items.par_bridge().try_for_each_init(S::default, work);
    }
    let mut scratch = S::default();
    items.try_for_each(|item| work(&mut scratch, item))
}
