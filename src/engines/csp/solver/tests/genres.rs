//! Random puzzles with the structure that presolve and the larger propagators look for.

use fastrand::Rng;

use super::builder::pairs;
use crate::engines::csp::{Objective, OwnedModel};
use crate::model::{
    Comparison::{Eq, Ge, Le, Lt, Ne},
    IntSet, Node, TermId, run_lengths,
};

pub fn puzzle(seed: u64) -> OwnedModel {
    let genres = [
        coloring, packing, cages, spacing, arithmetic, picture, tour, words, board, ruler, killer,
        balance,
    ];
    let mut builder = OwnedModel::default();
    genres[seed as usize % genres.len()](&mut builder, &mut Rng::with_seed(seed));
    builder
}

/// A graph of `!=` in which some variables lack the lowest colours, or the highest.
pub fn list_coloring(seed: u64) -> OwnedModel {
    let (mut builder, mut rng) = (OwnedModel::default(), Rng::with_seed(seed));
    let (colors, density) = (rng.i64(3..=4), rng.u8(45..85));
    let mut lacks = || i64::from(rng.u8(..8) == 0);
    let hues =
        [(); 8].map(|()| builder.declare(IntSet::range(1 + lacks(), colors - lacks()), false));
    for (a, b) in pairs(hues.len()).filter(|_| rng.u8(..100) < density) {
        builder.relate(hues[a], Ne, hues[b]);
    }
    let most = builder.term(Node::Max(hues.into()));
    builder.objective = Some(Objective::Minimize(most));
    builder
}

/// A Latin square with some constraints left out and some on pairs added, as suits a bitboard.
pub fn exclusions(seed: u64) -> OwnedModel {
    let (mut builder, mut rng) = (OwnedModel::default(), Rng::with_seed(seed));
    let lines = builder.lines(3, 1, rng.i64(3..=4));
    for line in &lines[rng.usize(..2)..] {
        builder.distinct(line);
    }
    for _ in 0..rng.u8(..3) {
        let pair = some(&lines[..3].concat(), 2, &mut rng);
        let product = builder.term(Node::Mul(pair[0], pair[1]));
        if rng.bool() {
            builder.bound(product, Le, 6);
        } else {
            builder.relate(pair[0], Ne, pair[1]);
        }
    }
    builder
}

fn some(items: &[TermId], count: usize, rng: &mut Rng) -> Vec<TermId> {
    let mut items = items.to_vec();
    rng.shuffle(&mut items);
    items.truncate(count);
    items
}

fn coloring(builder: &mut OwnedModel, rng: &mut Rng) {
    let colors = rng.i64(2..=4);
    let hues = [(); 6].map(|()| {
        let high = colors + i64::from(rng.u8(..12) == 0);
        builder.declare(IntSet::range(1, high), rng.u8(..10) == 0)
    });
    for (a, b) in pairs(hues.len()) {
        match rng.u8(..40) {
            0 => builder.distinct(&some(&hues, 3, rng)),
            1 => {
                let other = some(&hues, 1, rng)[0];
                let alike = [hues[b], other].map(|it| builder.term(Node::Compare(Eq, hues[a], it)));
                builder.post(Node::Or(alike.into()));
            }
            2..20 => builder.relate(hues[a], Ne, hues[b]),
            _ => {}
        }
    }
    let most = builder.term(Node::Max(some(&hues, rng.usize(5..=8), rng).into()));
    match rng.u8(..8) {
        0 => builder.bound(most, Ge, colors),
        1 => builder.bound(most, Ne, 3),
        2 => builder.bound(hues[0], Eq, 2),
        _ => {}
    }
    builder.objective =
        [None, Some(Objective::Minimize(most)), Some(Objective::Maximize(most))][rng.usize(..3)];
}

fn packing(builder: &mut OwnedModel, rng: &mut Rng) {
    let mut on = builder.vars(10, 0, 1);
    let parts: Vec<_> =
        on.iter().map(|&it| (if rng.u8(..6) == 0 { rng.i64(-2..=3) } else { 1 }, it)).collect();
    if rng.bool() {
        on = on.iter().map(|&it| builder.term(Node::Not(it))).collect();
    }
    for (a, b) in pairs(on.len()) {
        match rng.u8(..60) {
            0 | 1 => builder.post(Node::Or(some(&on, 4, rng).into())),
            2 => {
                let few = builder.sum(&some(&on, 4, rng));
                builder.bound(few, Le, 1);
            }
            3..18 => builder.not_both(on[a], on[b]),
            _ => {}
        }
    }
    let sum = builder.linear(&parts, 0);
    match rng.u8(..4) {
        0 => builder.objective = Some(Objective::Minimize(sum)),
        1 => builder.objective = Some(Objective::Maximize(sum)),
        _ => builder.bound(sum, [Eq, Le, Ge][rng.usize(..3)], rng.i64(2..=8)),
    }
}

/// Long sums that share most of their parts.
fn balance(builder: &mut OwnedModel, rng: &mut Rng) {
    let on = builder.vars(11, 0, 1);
    let shared = builder.sum(&on[..8]);
    let rest = builder.sum(&some(&on[6..], 4, rng));
    let both = builder.linear(&[(1, shared), (rng.i64(-2..=2), rest)], 0);
    builder.bound(both, [Eq, Le][rng.usize(..2)], rng.i64(0..=5));
    for _ in 0..6 {
        let pair = some(&on, 2, rng);
        builder.not_both(pair[0], pair[1]);
    }
    if rng.bool() {
        builder.total(&on[..8], 3);
    }
    builder.objective = Some(Objective::Maximize(shared));
}

fn cages(builder: &mut OwnedModel, rng: &mut Rng) {
    let (low, spare) = (rng.i64(-2..=2), rng.i64(0..=1));
    let cells = builder.vars(6, low, low + 5 + spare);
    let mut planted: Vec<i64> = (low..=low + 5 + spare).collect();
    rng.shuffle(&mut planted);
    builder.distinct(&cells);
    for (&cell, &value) in cells.iter().zip(&planted) {
        let kept = (0..rng.u8(1..12)).map(|_| rng.i64(low..low + 7)).chain([value]).collect();
        builder.post(Node::Member(cell, kept));
    }
    for _ in 0..rng.u8(1..=3) {
        let cage = some(&cells, rng.usize(2..=4), rng);
        let total: i64 = cage.iter().map(|cell| planted[cell.index()]).sum();
        builder.total(&cage, total + i64::from(rng.u8(..10) == 0));
    }
    if rng.bool() {
        // A table whose rows hold few sets of values, as that of a renban line does.
        let items = some(&cells, 3, rng);
        let mut set: Vec<i64> = items.iter().map(|cell| planted[cell.index()]).collect();
        let mut rows = std::collections::BTreeSet::from([set.clone()]);
        for row in 1..15 {
            if row % 5 == 0 {
                set[0] = rng.i64(low..low + 7);
            }
            rng.shuffle(&mut set);
            rows.insert(set.clone());
        }
        let rows = rows.into_iter().flatten().collect();
        builder.post(Node::Table { items: items.into(), rows });
    }
}

/// A Latin square of order 3, cut into cages.
fn killer(builder: &mut OwnedModel, rng: &mut Rng) {
    let lines = builder.lines(3, 1, 3);
    for line in &lines {
        builder.distinct(line);
    }
    let (cells, turn) = (some(&lines[..3].concat(), rng.usize(6..=9), rng), rng.usize(1..=2));
    for cage in cells.chunks(rng.usize(2..=4)) {
        let total: usize =
            cage.iter().map(|cell| 1 + (cell.index() / 3 + turn * cell.index()) % 3).sum();
        builder.total(cage, total as i64);
    }
}

/// Differences that must differ, over domains of one word or of several.
fn spacing(builder: &mut OwnedModel, rng: &mut Rng) {
    let step = [1, 1, 23, 5000][rng.usize(..4)];
    let mut value = || step * rng.i64(0..6) + rng.i64(0..2);
    let marks = [(); 5].map(|()| builder.declare((0..6).map(|_| value()).collect(), false));
    for _ in 0..rng.u8(1..=3) {
        let mut items = Vec::new();
        let (are_gaps, offset) = (rng.bool(), step * rng.i64(-1..=1));
        for at in 0..rng.usize(3..=6) {
            let [a, b] = some(&marks, 2, rng)[..] else { unreachable!() };
            let (shifted, gap) = ([(1, marks[at % 5])], [(1, a), (-1, b)]);
            items.push(builder.linear(if are_gaps { &gap } else { &shifted }, offset * at as i64));
        }
        if rng.u8(..4) == 0 {
            items = items.iter().map(|&item| builder.term(Node::Abs(item))).collect();
        }
        if rng.u8(..3) > 0 {
            builder.distinct(&items);
        } else {
            pairs(items.len()).for_each(|(a, b)| builder.relate(items[a], Ne, items[b]));
        }
    }
    builder.objective = rng.bool().then(|| Objective::Minimize(builder.sum(&marks)));
}

/// Marks in order, with different distances between some of them.
fn ruler(builder: &mut OwnedModel, rng: &mut Rng) {
    let marks = builder.vars(5, 0, rng.i64(7..=11));
    let mut gaps = Vec::new();
    for (a, b) in pairs(marks.len()).filter(|pair| pair.1 == pair.0 + 1 || pair.0 % 2 == 0) {
        builder.relate(marks[a], Lt, marks[b]);
        gaps.push(builder.linear(&[(1, marks[b]), (-1, marks[a])], i64::from(rng.u8(..6) == 0)));
    }
    builder.distinct(&some(&gaps, rng.usize(4..=9), rng));
    builder.objective = Some(Objective::Minimize(marks[rng.usize(2..5)]));
}

/// Too many pairs of operands for a table.
fn arithmetic(builder: &mut OwnedModel, rng: &mut Rng) {
    let mut declare = |size: i64| {
        let low = rng.i64(-size..=3);
        builder.vars(1, low, low + size)[0]
    };
    let (a, b) = (declare(130), declare(66));
    let small = builder.term(Node::Const(rng.i64(-9..=9)));
    let (a, b) = [(a, b), (b, a), (a, small), (a, a)][rng.usize(..4)];
    let exponent = builder.term(Node::Const(5));
    let exponent = builder.term(Node::Mod(b, exponent));
    let nodes = [Node::Mul(a, b), Node::Div(a, b), Node::Mod(a, b), Node::Pow(a, exponent)];
    let result = builder.term(nodes[rng.usize(..4)].clone());
    let result = builder.linear(&[(1, result), (rng.i64(-1..=1), b)], 0);
    let result = if rng.bool() { builder.term(Node::Abs(result)) } else { result };
    builder.bound(result, Eq, rng.i64(-20..=40));
    builder.objective = rng.bool().then_some(Objective::Maximize(a));
}

fn picture(builder: &mut OwnedModel, rng: &mut Rng) {
    let cells = if rng.bool() {
        builder.lattice_loop(3, 3).iter().map(|edge| edge.2).collect()
    } else {
        let cells = builder.vars(12, 0, 1);
        builder.post(Node::Connected { cols: rng.usize(3..=4), cells: cells.as_slice().into() });
        cells
    };
    if rng.u8(..4) == 0 {
        let global = builder.constraints.remove(0);
        builder.relate(global, Eq, cells[0]);
    }
    for _ in 0..rng.u8(1..=2) {
        let line = some(&cells, rng.usize(4..=8), rng);
        let lengths = run_lengths(line.iter().map(|_| rng.bool())).into();
        builder.post(Node::Runs { cells: line.into(), lengths });
    }
}

fn tour(builder: &mut OwnedModel, rng: &mut Rng) {
    let next: Vec<_> =
        (0..6).map(|_| builder.declare((0..8).map(|_| rng.i64(1..=6)).collect(), false)).collect();
    builder.post(Node::Circuit(next.as_slice().into()));
    let mut leg = |&index: &TermId| {
        let entries =
            (1..=6).map(|stop| (stop, builder.term(Node::Const(rng.i64(1..200))))).collect();
        builder.term(Node::Element { index, entries })
    };
    let legs: Vec<_> = next.iter().map(&mut leg).collect();
    builder.objective = Some(Objective::Minimize(builder.sum(&legs)));
}

/// Tables of more rows than one word has bits.
fn words(builder: &mut OwnedModel, rng: &mut Rng) {
    let letters = builder.vars(5, 0, 5);
    for _ in 0..3 {
        let rows = (0..3 * rng.usize(30..150)).map(|_| rng.i64(0..=5)).collect();
        builder.post(Node::Table { items: some(&letters, 3, rng).into(), rows });
    }
}

/// Rules that are the same all round a ring of cells, which makes for symmetries.
fn board(builder: &mut OwnedModel, rng: &mut Rng) {
    let (size, high) = [(9, 1), (8, 1), (6, 2), (6, 3), (5, 4)][rng.usize(..5)];
    let period = if rng.u8(..4) == 0 { 2 } else { size + 1 };
    let cells: Vec<_> =
        (1..=size).map(|at| builder.declare(IntSet::range(0, high), at % period == 0)).collect();
    for _ in 0..rng.u8(1..=2) {
        let (form, step, bound) = (rng.u8(..6), rng.usize(1..=3), rng.i64(1..=2 * high));
        for at in 0..size {
            let [a, b, c] = [0, step, 4].map(|ahead| cells[(at + ahead) % size]);
            let (sum, gap) = (builder.sum(&[a, b, c]), builder.linear(&[(1, a), (-1, b)], 0));
            let alike = [b, c].map(|it| builder.term(Node::Compare(Eq, a, it)));
            let size = builder.term(Node::Abs(gap));
            match form {
                0 => builder.bound(sum, Ge, bound),
                1 => builder.bound(sum, Ne, bound),
                2 => builder.bound(size, Ne, bound / 2),
                3 => builder.post(Node::Or(alike.into())),
                4 => builder.not_both(alike[0], alike[1]),
                _ => builder.distinct(&[a, b]),
            }
        }
    }
    match rng.u8(..6) {
        0 => builder.bound(cells[0], Ne, 0),
        1 => builder.relate(cells[0], Le, cells[2]),
        _ => {}
    }
    builder.objective = rng.bool().then(|| Objective::Minimize(builder.sum(&cells)));
}
