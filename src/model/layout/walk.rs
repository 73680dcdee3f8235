//! A random path through every point of a graph, by backbite moves (Mansfield, 2006).

use crate::model::{Budget, Decided, Random};

const MOVES_PER_POINT: usize = 2000;

/// `None` if no such path was found.
pub fn random_path(
    neighbors: &[Vec<usize>],
    random: &mut Random,
    budget: &Budget,
) -> Decided<Option<Vec<usize>>> {
    let points = neighbors.len();
    let mut path = Vec::from_iter((points > 0).then(|| random.index(points)));
    for _ in 0..=MOVES_PER_POINT * points {
        if path.len() == points {
            return Ok(Some(path));
        }
        budget.check()?;
        if random.index(2) == 0 {
            path.reverse();
        }
        let Some(next) = random.choose(&neighbors[path[path.len() - 1]]) else { break };
        match path.iter().position(|&point| point == next) {
            Some(at) => path[at + 1..].reverse(),
            None => path.push(next),
        }
    }
    Ok(None)
}
