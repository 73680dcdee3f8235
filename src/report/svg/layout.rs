//! Places the nodes of a graph, by stress majorization (Gansner, Koren and North, 2004) from a few
//! fixed starts. The placing with the fewest crossings wins.

use std::f64::consts::TAU;

use petgraph::algo::dijkstra;
use petgraph::graph::{NodeIndex, UnGraph};

pub type Spot = (f64, f64);

const ROUNDS: usize = 80;

/// A spot for each node, with linked nodes about 1 apart.
pub fn arrange(nodes: usize, links: &[[usize; 2]]) -> Vec<Spot> {
    let is_dense = links.len() > 3 * nodes || 2 * links.len() == nodes * nodes.saturating_sub(1);
    if nodes == 2 {
        return vec![(0.0, 0.0), (1.0, 0.0)];
    } else if is_dense {
        return circle(nodes);
    }
    let distances = distances(nodes, links);
    let starts = (400 / nodes).clamp(2, 16);
    let placings = (0..starts).map(|start| {
        let mut spots = if start == 0 { circle(nodes) } else { scattered(nodes, start) };
        (0..ROUNDS).for_each(|_| relax(&mut spots, &distances));
        spots
    });
    // Rounding the stress lets the first of several like placings win on every machine.
    let cost =
        |spots: &Vec<Spot>| (crossings(spots, links), (stress(spots, &distances) * 20.0) as u64);
    lay_flat(&placings.min_by_key(cost).unwrap_or_default())
}

/// Clockwise from the top, or from the top left where that leaves the figure standing on a side.
fn circle(nodes: usize) -> Vec<Spot> {
    let turn = TAU / nodes.max(2) as f64;
    let radius = 0.5 / (turn / 2.0).sin();
    let first = if nodes.is_multiple_of(2) { -turn / 2.0 } else { 0.0 };
    let spot = |node: usize| (first + turn * node as f64).sin_cos();
    (0..nodes).map(spot).map(|(sin, cos)| (radius * sin, -radius * cos)).collect()
}

fn scattered(nodes: usize, seed: usize) -> Vec<Spot> {
    let spot = |node: usize| {
        let bits = xxhash_rust::xxh3::xxh3_64_with_seed(&(node as u64).to_le_bytes(), seed as u64);
        ((bits & 0xffff) as f64 / 16384.0, (bits >> 48) as f64 / 16384.0)
    };
    (0..nodes).map(spot).collect()
}

/// The fewest links between each two nodes. Nodes that no path joins are set a short way apart.
fn distances(nodes: usize, links: &[[usize; 2]]) -> Vec<Vec<f64>> {
    let mut graph = UnGraph::<(), ()>::from_edges(links.iter().map(|&[a, b]| (a as u32, b as u32)));
    (graph.node_count()..nodes).for_each(|_| _ = graph.add_node(()));
    let from = |start: NodeIndex| {
        let reached = dijkstra(&graph, start, None, |_| 1);
        graph.node_indices().map(|node| reached.get(&node).copied()).collect()
    };
    let steps: Vec<Vec<Option<u32>>> = graph.node_indices().map(from).collect();
    let longest = steps.iter().flatten().flatten().max().map_or(0.0, |&most| f64::from(most));
    let apart = 1.0 + longest / 3.0;
    steps.iter().map(|row| row.iter().map(|it| it.map_or(apart, f64::from)).collect()).collect()
}

fn length(a: Spot, b: Spot) -> f64 {
    ((a.0 - b.0).powi(2) + (a.1 - b.1).powi(2)).sqrt().max(1e-6)
}

/// Moves each node to the weighted mean of where the others would have it.
fn relax(spots: &mut [Spot], distances: &[Vec<f64>]) {
    for (node, wanted) in distances.iter().enumerate() {
        let (here, mut sum, mut weights) = (spots[node], (0.0, 0.0), 0.0);
        for (&other, &wanted) in spots.iter().zip(wanted).filter(|(_, wanted)| **wanted > 0.0) {
            let (weight, stretch) = (wanted.powi(-2), wanted / length(here, other));
            sum.0 += weight * (other.0 + stretch * (here.0 - other.0));
            sum.1 += weight * (other.1 + stretch * (here.1 - other.1));
            weights += weight;
        }
        spots[node] = (sum.0 / weights, sum.1 / weights);
    }
}

fn stress(spots: &[Spot], distances: &[Vec<f64>]) -> f64 {
    let strain = |(a, b): (usize, usize)| length(spots[a], spots[b]) / distances[a][b] - 1.0;
    pairs(spots.len()).map(|pair| strain(pair).powi(2)).sum()
}

fn pairs(nodes: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b)))
}

fn crossings(spots: &[Spot], links: &[[usize; 2]]) -> usize {
    let separates = |[a, b]: [usize; 2], ends: [usize; 2]| {
        let (a, b) = (spots[a], spots[b]);
        let [c, d] =
            ends.map(|end| (b.0 - a.0) * (spots[end].1 - a.1) - (b.1 - a.1) * (spots[end].0 - a.0));
        c * d < -1e-9
    };
    let crossed = |(at, &link): (usize, &[usize; 2])| {
        let crosses = |&&other: &&[usize; 2]| separates(link, other) && separates(other, link);
        links[..at].iter().filter(crosses).count()
    };
    links.iter().enumerate().map(crossed).sum()
}

/// Turns the figure so that it is wider than tall, with its first node towards the top left.
fn lay_flat(spots: &[Spot]) -> Vec<Spot> {
    let count = spots.len() as f64;
    let mean =
        spots.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0 / count, sum.1 + it.1 / count));
    let centred = || spots.iter().map(|it| (it.0 - mean.0, it.1 - mean.1));
    let skew: f64 = centred().map(|(x, y)| 2.0 * x * y).sum();
    let spread: f64 = centred().map(|(x, y)| x * x - y * y).sum();
    let (sin, cos) = (skew.atan2(spread) / 2.0).sin_cos();
    let turned: Vec<Spot> =
        centred().map(|(x, y)| (x * cos + y * sin, y * cos - x * sin)).collect();
    let flip = turned.first().map_or((1.0, 1.0), |first| (-first.0.signum(), -first.1.signum()));
    turned.iter().map(|it| (it.0 * flip.0, it.1 * flip.1)).collect()
}

/// Scales spots up to pixels, until linked nodes are `reach` apart and no two boxes come within
/// `gap` of each other. Boxes that would take a much larger scale are pushed apart instead.
pub fn spread(spots: &[Spot], sizes: &[Spot], reach: Spot, gap: f64) -> Vec<Spot> {
    let mut spots: Vec<Spot> = spots.iter().map(|it| (it.0 * reach.0, it.1 * reach.1)).collect();
    let room = |a: usize, b: usize| {
        (f64::midpoint(sizes[a].0, sizes[b].0) + gap, f64::midpoint(sizes[a].1, sizes[b].1) + gap)
    };
    let apart = |a: Spot, b: Spot| (a.0 - b.0, a.1 - b.1);
    let needed = pairs(sizes.len()).map(|(a, b)| {
        let (room, apart) = (room(a, b), apart(spots[a], spots[b]));
        (room.0 / apart.0.abs()).min(room.1 / apart.1.abs())
    });
    let scale = needed.fold(1.0, f64::max).min(1.4);
    for spot in &mut spots {
        *spot = (spot.0 * scale, spot.1 * scale);
    }
    for (a, b) in (0..ROUNDS).flat_map(|_| pairs(sizes.len())) {
        let (room, apart) = (room(a, b), apart(spots[a], spots[b]));
        let lack = (room.0 - apart.0.abs(), room.1 - apart.1.abs());
        if lack.0 > 1.0 && lack.1 > 1.0 {
            let (x, y) = (lack.0.copysign(apart.0) / 2.0, lack.1.copysign(apart.1) / 2.0);
            let push = if lack.0 < lack.1 { (x, 0.0) } else { (0.0, y) };
            spots[a] = (spots[a].0 + push.0, spots[a].1 + push.1);
            spots[b] = (spots[b].0 - push.0, spots[b].1 - push.1);
        }
    }
    spots
}
