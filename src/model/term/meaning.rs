//! What each node means: the definition that every propagator is tested against.

use super::{Graph, Groups, Node, TermId, VarId};

impl Node {
    /// The node's value from those of its children and variables; `None` is undefined.
    pub fn value(
        &self,
        child: impl Fn(TermId) -> Option<i64>,
        variable: impl Fn(VarId) -> i64,
    ) -> Option<i64> {
        match self {
            Self::Const(value) => Some(*value),
            Self::Var(id) => Some(variable(*id)),
            Self::Undefined => None,
            Self::Linear { parts, constant } => parts
                .iter()
                .try_fold(*constant, |sum, &(weight, term)| Some(sum + weight * child(term)?)),
            Self::Mul(a, b) => Some(child(*a)? * child(*b)?),
            Self::Div(a, b) => floor_div(child(*a)?, child(*b)?),
            Self::Mod(a, b) => floor_mod(child(*a)?, child(*b)?),
            Self::Pow(a, b) => power(child(*a)?, child(*b)?),
            Self::Abs(a) => Some(child(*a)?.abs()),
            Self::Gcd(a, b) => gcd(child(*a)?, child(*b)?),
            Self::Min(items) => {
                items.iter().try_fold(i64::MAX, |least, &item| Some(least.min(child(item)?)))
            }
            Self::Max(items) => {
                items.iter().try_fold(i64::MIN, |most, &item| Some(most.max(child(item)?)))
            }
            Self::If(condition, a, b) => child(if child(*condition)? == 1 { *a } else { *b }),
            Self::Element { index, entries } => {
                let at = entries.binary_search_by_key(&child(*index)?, |entry| entry.0).ok()?;
                child(entries[at].1)
            }
            Self::GroupSize { groups, point, among } => {
                let is_member = groups.around(*point, &child)?;
                Some(match among {
                    Some(among) => among.iter().filter(|&&it| is_member[it as usize]).count(),
                    None => is_member.iter().filter(|&&it| it).count(),
                } as i64)
            }
            _ => Some(i64::from(self.holds(&child) == Some(true))),
        }
    }

    fn holds(&self, child: &impl Fn(TermId) -> Option<i64>) -> Option<bool> {
        let truth = |term: &TermId| child(*term) == Some(1);
        let values =
            |items: &[TermId]| items.iter().map(|&item| child(item)).collect::<Option<Vec<i64>>>();
        Some(match self {
            Self::Not(a) => !truth(a),
            Self::And(items) => items.iter().all(truth),
            Self::Or(items) => items.iter().any(truth),
            Self::Compare(comparison, a, b) => comparison.accepts(child(*a)?.cmp(&child(*b)?)),
            Self::Lex(comparison, pairs) => {
                let mut ordering = std::cmp::Ordering::Equal;
                for &(a, b) in pairs {
                    ordering = ordering.then(child(a)?.cmp(&child(b)?));
                }
                comparison.accepts(ordering)
            }
            Self::Member(a, set) => set.contains(child(*a)?),
            Self::Table { items, rows } => {
                let wanted = values(items)?;
                rows.chunks(items.len()).any(|row| row == wanted)
            }
            Self::AllDifferent { width, items } => {
                // Values that differ in their last six bits differ, and most do.
                let add = |seen: u64, &item: &TermId| Some(seen | 1 << (child(item)? & 63));
                if items.iter().try_fold(0, add)?.count_ones() as usize == items.len() {
                    return Some(true);
                }
                let values = values(items)?;
                let mut tuples: Vec<&[i64]> = values.chunks(*width).collect();
                tuples.sort_unstable();
                tuples.windows(2).all(|pair| pair[0] != pair[1])
            }
            Self::Runs { cells, lengths } => run_lengths(cells.iter().map(truth)) == **lengths,
            Self::Connected { cols, cells } => {
                is_connected(*cols, &cells.iter().map(truth).collect::<Vec<_>>())
            }
            Self::Edges { shape, points, edges } => {
                let graph = Graph::new(*points, edges.iter().map(|it| [it.0, it.1]).collect());
                graph.forms(*shape, |edge| truth(&edges[edge].2))
            }
            Self::SameGroup(groups, [a, b]) => groups.around(*a, child)?[*b as usize],
            Self::Circuit(next) => is_circuit(&values(next)?),
            Self::Cumulative { tasks, capacity } => {
                is_within_capacity(values(tasks.as_flattened())?.as_chunks().0, child(*capacity)?)
            }
            Self::NoOverlap { axes, boxes } => {
                let sides = boxes.iter().map(|&(start, size)| child(start).zip(child(size)));
                are_apart(*axes, &sides.collect::<Option<Vec<_>>>()?)
            }
            Self::Regular { items, automaton } => automaton.accepts(&values(items)?),
            Self::Inverse(f, g) => {
                let (f, g) = (values(f)?, values(g)?);
                let back = |j: i64| g.get(usize::try_from(j).ok()?.checked_sub(1)?);
                (1..).zip(f).all(|(i, j)| back(j) == Some(&i))
            }
            _ => return None,
        })
    }
}

impl Groups {
    /// For each point, whether it is in this one's group; `None` if any item is undefined.
    fn around(&self, point: u32, child: &impl Fn(TermId) -> Option<i64>) -> Option<Vec<bool>> {
        self.items.iter().try_for_each(|&item| child(item).map(drop))?;
        let value = |at: usize| child(self.items[at]);
        Some(self.graph.reached(point as usize, |edge| {
            let [a, b] = self.graph.ends[edge];
            if self.by_edges { value(edge) == Some(1) } else { value(a) == value(b) }
        }))
    }
}

/// Python's `//`. `None` for a divisor of 0, and on overflow.
pub fn floor_div(dividend: i64, divisor: i64) -> Option<i64> {
    let quotient = dividend.checked_div(divisor)?;
    Some(quotient - i64::from(dividend % divisor != 0 && (dividend < 0) != (divisor < 0)))
}

/// Python's `%`. `None` for a divisor of 0.
pub fn floor_mod(dividend: i64, divisor: i64) -> Option<i64> {
    let rest = (divisor != 0).then(|| dividend.wrapping_rem(divisor))?;
    Some(if rest != 0 && (rest < 0) != (divisor < 0) { rest + divisor } else { rest })
}

/// `None` for a negative exponent, and on overflow.
pub fn power(base: i64, exponent: i64) -> Option<i64> {
    // Past 64 only the bases -1, 0 and 1 fit, and for those only the parity matters.
    let exponent = if exponent > 64 { 64 + exponent % 2 } else { exponent };
    base.checked_pow(u32::try_from(exponent).ok()?)
}

/// `None` on overflow.
pub fn gcd(a: i64, b: i64) -> Option<i64> {
    let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
    while b > 0 {
        (a, b) = (b, a % b);
    }
    a.try_into().ok()
}

fn is_within_capacity(tasks: &[[i64; 3]], capacity: i64) -> bool {
    if capacity < 0 || tasks.iter().any(|&[_, duration, demand]| duration < 0 || demand < 0) {
        return false;
    }
    let ends = |task: &[i64; 3]| {
        let [start, duration, demand] = task.map(i128::from);
        [(start, demand), (start + duration, -demand)]
    };
    // At any one time, what ends sorts before what starts.
    let mut changes: Vec<(i128, i128)> = tasks.iter().flat_map(ends).collect();
    changes.sort_unstable();
    let mut load = 0;
    changes.iter().all(|change| {
        load += change.1;
        load <= capacity.into()
    })
}

fn are_apart(axes: usize, sides: &[(i64, i64)]) -> bool {
    let ends_after =
        |side: &(i64, i64), point: i64| i128::from(side.0) + i128::from(side.1) > point.into();
    let mut boxes: Vec<_> = sides.chunks(axes).filter(|it| it.iter().all(|it| it.1 > 0)).collect();
    boxes.sort_unstable();
    let meets_a_later_one = |(at, first): (usize, &&[(i64, i64)])| {
        let mut near = boxes[at + 1..].iter().take_while(|it| ends_after(&first[0], it[0].0));
        near.any(|it| first.iter().zip(*it).all(|(a, b)| ends_after(a, b.0) && ends_after(b, a.0)))
    };
    sides.iter().all(|side| side.1 >= 0) && !boxes.iter().enumerate().any(meets_a_later_one)
}

pub fn run_lengths(cells: impl Iterator<Item = bool>) -> Vec<usize> {
    let mut lengths = vec![0];
    for cell in cells {
        match lengths.last_mut() {
            Some(length) if cell => *length += 1,
            _ => lengths.push(0),
        }
    }
    lengths.retain(|&length| length > 0);
    lengths
}

pub fn is_connected(cols: usize, cells: &[bool]) -> bool {
    let mut unvisited = cells.to_vec();
    let mut stack: Vec<usize> = cells.iter().position(|&cell| cell).into_iter().collect();
    while let Some(cell) = stack.pop() {
        if unvisited.get(cell) == Some(&true) {
            unvisited[cell] = false;
            stack.push(cell + cols);
            stack.extend(cell.checked_sub(cols));
            stack.extend((cell % cols > 0).then(|| cell - 1));
            stack.extend((cell % cols + 1 < cols).then_some(cell + 1));
        }
    }
    !unvisited.contains(&true)
}

pub fn is_circuit(next: &[i64]) -> bool {
    let mut at = 1;
    for step in 1..=next.len() {
        at = next[at as usize - 1];
        if at <= 1 || at > next.len() as i64 {
            return at == 1 && step == next.len();
        }
    }
    false
}
